//! The limits that keep a hostile or runaway lesson from hanging a build.

use crate::math::macros::MAX_TOKENS;
use crate::source::{Diagnostic, Span};

/// How deeply divs, lists, brackets, includes and macros may nest.
pub const MAX_DEPTH: usize = 64;
pub const MAX_INCLUDES: usize = 2000;
/// The text that includes, macros and footnotes may add to one lesson, in bytes.
pub const MAX_ADDED: usize = 16_000_000;

#[derive(Clone, Debug)]
pub enum Limit {
    Depth,
    Includes,
    Added,
    Unclosed,
    /// A macro, with its backslash.
    Expansion(String),
}

impl Limit {
    pub fn diagnostic(&self, span: &Span) -> Diagnostic {
        let (message, hint) = match self {
            Self::Depth => (
                format!("this is nested past the limit of {MAX_DEPTH} levels"),
                "look for a div or bracket that is not closed, or a macro or footnote that uses itself",
            ),
            Self::Includes => (
                format!("the lesson goes past the limit of {MAX_INCLUDES} includes"),
                "look for files that include each other many times over",
            ),
            Self::Added => (
                format!("includes and macros go past the limit of {} MB for a lesson", MAX_ADDED / 1_000_000),
                "look for a file or macro that is repeated many times over",
            ),
            Self::Unclosed => (
                "the lesson goes past the limit on marks that are never closed".to_owned(),
                "close the `$`, `{`, `(`, backticks, tags and environments, or put the text in a code block",
            ),
            Self::Expansion(name) => (
                format!("`{name}` expands past the limit of {MAX_TOKENS} tokens in a formula"),
                "a macro cannot use itself: to build on the old meaning, save it first with `\\let`",
            ),
        };
        Diagnostic::error(span, message).hint(hint)
    }
}
