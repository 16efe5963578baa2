//! A class list, read as any CSV file is.

use crate::bayes::data::{Gaps, Sheet};
use crate::source::{Diagnostic, Source, Span};

/// The names of the columns, and each row with its place.
pub type ClassList = (Vec<String>, Vec<(Vec<String>, Span)>);

pub fn class_list(source: Source) -> Result<ClassList, Diagnostic> {
    let sheet = Sheet::read(source.clone(), None, Gaps::Keep)?;
    let (heading, names) = (sheet.heading(), sheet.names());
    // In one column, a student above the first number looks just like a title.
    let above = &source.text()[..heading.range().start];
    if names.len() == 1 && !above.is_empty() && !above.trim_end_matches(' ').ends_with("\n\n") {
        return Err(Diagnostic::error(&heading, "cannot tell whether this is a student or the name of the column")
            .hint("add a second column, or leave a blank line under any title"));
    }
    let is_student = |cell: &String| cell.contains('@') || cell.chars().filter(char::is_ascii_digit).count() > 3;
    if names.first().is_some_and(is_student) {
        return Err(Diagnostic::error(&heading, "this looks like a student, who would get no paper")
            .hint("put the name of each column in the first row"));
    }
    Ok((names.to_vec(), sheet.records()))
}
