//! Changes to a text, made so that what stays keeps its place in the source.

use std::ops::Range;

use crate::markdown::text::append;
use crate::source::Snippet;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// The ranges of two edits must not overlap.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn applied(mut self, text: &Snippet) -> Snippet {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut out, mut done) = (Snippet::empty(&text.span(0..0)), 0);
        for (range, new) in self.0 {
            append(&mut out, text, done..range.start);
            out.push(&new, text.span(range.start..range.start).range().start);
            done = range.end;
        }
        append(&mut out, text, done..text.text().len());
        out
    }
}
