//! A progress bar for builds that take long enough to need one.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::build::Progress;

/// A quicker build would only make the bar flicker.
const PATIENCE: Duration = Duration::from_millis(300);

/// Drawn only on a terminal, and erased when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:9} [{bar:30}] {pos}/{len} {elapsed}");
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        if io::stderr().is_terminal() {
            let waiting = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(PATIENCE);
                if let Some(bar) = waiting.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(PATIENCE);
                }
            });
        }
        Self(bar)
    }
}

impl Progress for Bar {
    fn start(&self, stage: &'static str, steps: usize) {
        self.0.set_message(stage);
        self.0.set_position(0);
        self.0.set_length(steps as u64);
    }

    fn advance(&self) {
        self.0.inc(1);
    }
}
