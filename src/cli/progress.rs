//! A progress bar for builds that take long enough to need one.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};

use crate::build::Progress;
use crate::stats::Underway;

/// A quicker build would only make the bar flicker.
const PATIENCE: Duration = Duration::from_millis(300);

/// Drawn only on a terminal, and erased when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:9} [{bar:30}] {pos}/{len} {elapsed}{block}");
        Self::styled(style.expect("the template is valid").progress_chars("=> "))
    }

    /// For one block on its own.
    pub fn of_block() -> Self {
        Self::styled(ProgressStyle::with_template("{elapsed}{block}").expect("the template is valid"))
    }

    fn styled(style: ProgressStyle) -> Self {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_style(style.with_key("block", write_block));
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

/// How far a long block has come.
fn write_block(_: &ProgressState, line: &mut dyn Write) {
    // A line that cannot be written is only a bar that is not drawn.
    let _ = match Underway::now() {
        Some(Underway::Frames { done, total }) => write!(line, "  slider frame {done} of {total}"),
        Some(Underway::Draws { done, total }) => write!(line, "  draw {done} of {total}"),
        None => Ok(()),
    };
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
