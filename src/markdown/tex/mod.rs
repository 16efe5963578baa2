//! The TeX that authors write in prose, turned into ordinary nodes so that every format shows it.

mod blanks;
mod call;
mod commands;
mod environments;
mod lists;
mod tabular;
mod vocabulary;

use std::ops::Range;

pub use self::lists::Enumerations;
use super::flow::{self, Piece};
use super::reader::Reader;
use super::scan::{Boundary, Mode};
use crate::document::Inline;
use crate::math::macros::{Cursor, starts_comment};
use crate::source::Snippet;

/// What a `figure` or `table` environment has been told about itself.
#[derive(Default)]
pub struct Float {
    caption: Vec<Inline>,
    label: Option<String>,
}

impl Reader<'_> {
    /// The inside of a group, which is as far as a declaration such as `\bf` reaches.
    pub fn tex(&mut self, text: &Snippet) -> Vec<Piece> {
        flow::switched(self.in_mode(Mode::Tex, |reader| reader.pieces(text)))
    }
}

/// Cuts `text` at each `separator` (such as `\item` or `&`) that is outside all groups, environments,
/// comments and code. The first part is what stands before the first separator.
fn split(text: &str, range: Range<usize>, separators: &[&str]) -> Vec<Range<usize>> {
    let text = &text[..range.end];
    let (mut parts, mut start, mut depth) = (Vec::new(), range.start, 0_usize);
    let mut cursor = Cursor::new(text, range.start);
    while let Some(offset) = cursor.rest().find(['\\', '{', '}', '&', '%', '`', '<']) {
        cursor.at += offset;
        let (at, rest) = (cursor.at, cursor.rest());
        let through = |close: &str| rest[close.len()..].find(close).map_or(rest.len(), |end| end + 2 * close.len());
        cursor.at += match rest.as_bytes()[0] {
            b'\\' if rest.len() > 1 => 0,
            b'%' if starts_comment(text, at) => rest.find('\n').unwrap_or(rest.len()),
            b'`' if rest.starts_with("```") => through("```"),
            b'<' if rest.starts_with("<!--") => through("-->"),
            _ => 1,
        };
        let boundary = (cursor.at == at).then(|| Boundary::at(&mut cursor)).flatten();
        let found = &text[at..cursor.at];
        if depth == 0 && separators.contains(&found) {
            parts.push(std::mem::replace(&mut start, cursor.at)..at);
        }
        match (found, boundary) {
            ("{", _) | (_, Some(Boundary { opens: true, .. })) => depth += 1,
            ("}", _) | (_, Some(_)) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    parts.push(start..text.len());
    parts
}

/// A length such as `0.4\textwidth`, as a share of the line.
fn share(length: &str) -> Option<f64> {
    let (factor, unit) = length.trim().split_once('\\')?;
    let factor = if factor.trim().is_empty() { 1.0 } else { factor.trim().parse().ok()? };
    (unit.ends_with("width") && factor > 0.0).then(|| f64::min(factor, 1.0))
}
