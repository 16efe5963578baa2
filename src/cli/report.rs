//! What the user reads in the terminal.

use std::io::{self, Write};

use crate::source::Diagnostic;

/// Writes to standard output. A reader that has gone away, as `head` does, is no fault.
pub fn print(text: &str) {
    let _ = writeln!(io::stdout(), "{}", text.trim_end());
}

pub fn diagnostics(diagnostics: &[Diagnostic]) {
    let mut out = io::stderr().lock();
    for diagnostic in diagnostics {
        let _ = writeln!(out, "{diagnostic}\n");
    }
}
