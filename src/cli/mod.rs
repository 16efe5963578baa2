//! Arguments and reporting.

mod arguments;
mod eval;
mod report;

use std::process::ExitCode;

use clap::Parser;

use crate::source::Diagnostics;
use arguments::{Arguments, Command};

/// Room for the deepest nesting that the readers accept. Untouched pages of a stack cost nothing.
const STACK_BYTES: usize = 64 << 20;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let command = Arguments::parse().command;
    let workers = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
    workers.expect("nothing has started the workers before");
    match rayon::scope(|_| dispatch(command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(diagnostics) => {
            report::diagnostics(&diagnostics);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> Result<(), Diagnostics> {
    match command {
        Command::Eval { file, json } => eval::run(&file, json),
    }
}
