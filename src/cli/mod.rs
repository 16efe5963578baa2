//! Arguments and reporting.

use std::process::ExitCode;

pub fn run() -> ExitCode {
    ExitCode::from(2)
}
