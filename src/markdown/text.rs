//! Cutting pieces from a text while keeping their places in the source.

use std::ops::Range;

use crate::source::{Snippet, Span};

/// What stands before the content on each line of a nested block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margin {
    /// How many `>` marks.
    pub quotes: usize,
    /// How many columns of white space after them.
    pub indent: usize,
}

impl Margin {
    /// `line` without as much of this margin as it has.
    pub fn strip(self, mut line: &str) -> &str {
        for _ in 0..self.quotes {
            let Some(rest) = line.trim_start_matches([' ', '\t']).strip_prefix('>') else { break };
            line = rest.strip_prefix(' ').unwrap_or(rest);
        }
        let mut column = 0;
        while column < self.indent && line.starts_with([' ', '\t']) {
            column = next_column(column, line.as_bytes()[0]);
            line = &line[1..];
        }
        line
    }
}

pub fn next_column(column: usize, byte: u8) -> usize {
    if byte == b'\t' { column / 4 * 4 + 4 } else { column + 1 }
}

/// The width of the white space that starts `line`.
pub fn indentation(line: &str) -> usize {
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).fold(0, next_column)
}

/// The end of the line that holds `at`, before its line feed.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |offset| at + offset)
}

/// The ranges of the lines from `start` on, without their line feeds.
pub fn lines_from(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    let line = move |start: usize| (start < text.len()).then(|| start..line_end(text, start));
    std::iter::successors(line(start), move |last| line(last.end + 1))
}

/// `range` without the white space at its ends.
pub fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[start..range.end].trim_end().len()
}

/// A part of `text`, with `margin` taken off every whole line.
pub fn cut(text: &Snippet, range: Range<usize>, margin: Margin) -> Snippet {
    let mut out = Snippet::empty(&text.span(range.start..range.start));
    let mut at = range.start;
    for line in text.text()[range].split_inclusive('\n') {
        let whole = at == 0 || text.text().as_bytes()[at - 1] == b'\n';
        let kept = if whole { margin.strip(line) } else { line };
        at += line.len();
        append(&mut out, text, at - kept.len()..at);
    }
    out
}

pub fn part(text: &Snippet, range: Range<usize>) -> Snippet {
    cut(text, range, Margin::default())
}

/// Adds a stretch of one line of `text` to `out`.
pub fn append(out: &mut Snippet, text: &Snippet, range: Range<usize>) {
    out.push(&text.text()[range.clone()], text.span(range.start..range.start).range().start);
}

/// `value`, which came from `span` but may not stand there letter for letter.
pub fn placed(value: &str, span: &Span) -> Snippet {
    let mut out = Snippet::empty(span);
    out.push(value, span.find(value).range().start);
    out
}

/// A part of `text`, without the indentation that TeX and HTML ignore and Markdown would not.
pub fn unindented(text: &Snippet, range: Range<usize>) -> Snippet {
    let lines = text.text()[range.clone()].lines().skip(1).filter(|line| !line.trim().is_empty());
    let start = range.end - text.text()[range.clone()].trim_start_matches([' ', '\t']).len();
    cut(text, start..range.end, Margin { quotes: 0, indent: lines.map(indentation).min().unwrap_or(0) })
}

/// The rest of `tex` from each backslash on.
pub fn commands(tex: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b'\\', tex.as_bytes()).map(|at| &tex[at..])
}

/// Whether `name` is one of the words of `list`.
pub fn listed(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == name)
}

/// The ranges of the lines, each with whether it belongs to a fenced code block.
pub fn lines_with_code(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    lines_from(text, 0).scan(None::<&str>, |open, range| {
        let line = text[range.clone()].trim();
        let run = |mark: char| &line[..line.len() - line.trim_start_matches(mark).len()];
        let fence =
            ['`', '~'].map(run).into_iter().find(|fence| fence.len() >= 3 && !line[fence.len()..].contains('`'));
        let is_code = open.is_some() || fence.is_some();
        *open = match *open {
            Some(opening) => Some(opening).filter(|_| fence != Some(line) || !line.starts_with(opening)),
            None => fence,
        };
        Some((range, is_code))
    })
}
