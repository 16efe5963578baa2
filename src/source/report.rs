//! A diagnostic as text, with the line that it points at.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term;

use super::{Diagnostic, Severity, Source, Span};

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut shown = Shown(Vec::new());
        let mut report = match self.severity {
            Severity::Error => codespan::Diagnostic::error(),
            Severity::Warning => codespan::Diagnostic::warning(),
        };
        report.message.clone_from(&self.message);
        if let Some(span) = &self.span {
            report.labels.push(Label::primary(shown.id(span), first_line(span)).with_message(&self.label));
            let chain = std::iter::successors(span.source().included_at(), |at| at.source().included_at());
            report.notes.extend(chain.map(|at| format!("included from {at}")));
        }
        for (span, label) in &self.related {
            report.labels.push(Label::secondary(shown.id(span), first_line(span)).with_message(label));
        }
        report.notes.extend(self.hints.iter().cloned());
        let text = term::emit_into_string(&term::Config::default(), &shown, &report).map_err(|_| fmt::Error)?;
        f.write_str(text.trim_end())
    }
}

/// A span over a whole div would bury the message.
fn first_line(span: &Span) -> Range<usize> {
    let start = span.range().start;
    start..start + span.text().find('\n').unwrap_or(span.text().len())
}

/// The sources of one diagnostic.
struct Shown(Vec<Source>);

impl Shown {
    fn id(&mut self, span: &Span) -> usize {
        self.0.iter().position(|source| source == span.source()).unwrap_or_else(|| {
            self.0.push(span.source().clone());
            self.0.len() - 1
        })
    }
}

impl<'a> Files<'a> for Shown {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(self.0[id].path().as_str())
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(self.0[id].text())
    }

    fn line_index(&'a self, id: usize, at: usize) -> Result<usize, Error> {
        Ok(self.0[id].line_index(at))
    }

    fn line_range(&'a self, id: usize, line: usize) -> Result<Range<usize>, Error> {
        let source = &self.0[id];
        let start = |line| source.line_starts().get(line).copied().unwrap_or(source.text().len());
        Ok(start(line)..start(line + 1))
    }
}
