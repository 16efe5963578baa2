//! Arguments and reporting.

mod arguments;
mod build;
mod eval;
mod progress;
mod report;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use report::Failed;

/// Room for the deepest nesting that the readers accept. Untouched pages of a stack cost nothing.
const STACK_BYTES: usize = 64 << 20;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let command = Arguments::parse().command;
    let workers = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
    workers.expect("nothing has started the workers before");
    match dispatch(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failed) => ExitCode::FAILURE,
    }
}

/// `rayon::scope` moves the work from this thread's small stack to a worker's.
fn dispatch(command: Command) -> Result<(), Failed> {
    match command {
        Command::Build(course) => rayon::scope(|_| build::build(course.into())),
        Command::Check(course) => rayon::scope(|_| build::check(course.into())),
        Command::Eval { file, json } => rayon::scope(|_| eval::run(&file, json)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "notes", &mut script);
            report::print(&String::from_utf8_lossy(&script));
            Ok(())
        }
    }
}
