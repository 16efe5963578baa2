use std::process::ExitCode;

fn main() -> ExitCode {
    notes::cli::run()
}
