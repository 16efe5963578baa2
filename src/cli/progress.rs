//! A progress bar for builds that take long enough to need one.

use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::build::Progress;

/// A quicker build would only make the bar flicker.
const PATIENCE: Duration = Duration::from_millis(300);

/// Drawn only on a terminal, and erased when dropped.
pub struct Bar {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:9} [{bar:30}] {pos}/{len} {elapsed}");
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        Self { bar, started: Instant::now(), shown: Once::new() }
    }

    fn show(&self) {
        self.shown.call_once(|| {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(Duration::from_millis(200));
        });
    }
}

impl Progress for Bar {
    fn start(&self, stage: &'static str, steps: usize) {
        self.bar.set_message(stage);
        self.bar.set_position(0);
        self.bar.set_length(steps as u64);
    }

    fn advance(&self) {
        self.bar.inc(1);
        if self.started.elapsed() > PATIENCE {
            self.show();
        }
    }
}
