//! The pre-pass. It finds what pulldown-cmark does not know or would mangle, and masks each such island with
//! filler of the same length, so that every position in the masked text is also right in the original.
//!
//! An island that holds Markdown is read on its own later. A div therefore holds exactly the bytes between its
//! fences, whatever lists or quotations they stand in, and nothing inside it can slip out.

mod brackets;
mod html;
mod inline;
mod leaves;
mod lines;
mod math;
mod tex;

use std::collections::BTreeMap;
use std::ops::Range;

pub use html::Tag;
pub use inline::citation_key;
pub use tex::{Boundary, is_math_environment, overlay_length};

use super::limits::Limit;
use super::secret;
use super::text::Margin;
use crate::document::Attrs;
use crate::source::{Diagnostic, Diagnostics, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Markdown,
    /// Inside a TeX command or environment, where `%`, `~`, `\\` and braces mean what they do there.
    Tex,
    /// Inside raw HTML, where only tags, entities and maths mean anything.
    Html,
}

/// How a text is to be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub mode: Mode,
    /// `\[` and `\(` always open maths.
    pub r_markdown: bool,
    /// The text continues a line, so it cannot start with a list or a heading.
    pub inline: bool,
    /// Only the HTML tags that style text count as tags, as in titles and captions.
    pub tame_html: bool,
}

#[derive(Clone, Debug)]
pub struct Island {
    pub range: Range<usize>,
    pub margin: Margin,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Div {
        info: Range<usize>,
        body: Range<usize>,
    },
    Fence {
        info: Range<usize>,
        body: Range<usize>,
    },
    IndentedCode,
    GridTable,
    SimpleTable,
    LineBlock,
    /// After `:`, `~` or `Table:`: a definition or a caption.
    Colon {
        body: Range<usize>,
    },
    NoteDefinition {
        label: Range<usize>,
        body: Range<usize>,
    },
    LinkDefinition {
        label: Range<usize>,
        destination: Range<usize>,
    },
    /// bookdown's `(ref:label) text`.
    TextDefinition {
        label: Range<usize>,
        body: Range<usize>,
    },
    TextReference,
    Pause,
    /// `(a)`, `iv.` or `(@label)`, masked as a numbered item.
    ListMarker,
    Code(Range<usize>),
    Math {
        tex: Range<usize>,
        display: bool,
    },
    Command,
    Definition,
    /// From a test such as `\ifworked` to its `\fi`.
    Conditional,
    Environment {
        name: String,
        body: Range<usize>,
        by_macro: bool,
    },
    Group,
    Shortcode,
    Tag,
    Element {
        body: Range<usize>,
    },
    Span {
        body: Range<usize>,
        attrs: Attrs,
    },
    Attrs(Attrs),
    /// Between the parentheses of a link or an image.
    Destination,
    InlineNote,
    NoteReference,
    Citation,
    /// `@key`, perhaps with `[a locator]`.
    At,
    Superscript,
    Subscript,
    /// Stands for itself.
    Literal,
    /// Stands for other text, or for none.
    Symbol(&'static str),
}

/// How an island is masked.
#[derive(Clone, Copy)]
enum Mask {
    /// As a word, which may stand in a paragraph, a heading or a cell.
    Word,
    /// As a thematic break, which ends the paragraph or table above it.
    Rule,
    Space,
}

pub struct Scan {
    pub masked: String,
    /// In order, and never overlapping.
    pub islands: Vec<Island>,
}

/// What the scanner needs from the reader.
pub struct Context<'a> {
    pub dialect: Dialect,
    /// The author's macros that open or close an environment.
    pub boundaries: &'a BTreeMap<String, Boundary>,
    pub locate: &'a dyn Fn(Range<usize>) -> Span,
}

pub fn scan(text: &str, context: &Context, diagnostics: &mut Diagnostics) -> Result<Scan, (Limit, usize)> {
    let mut scanner = Scanner {
        text,
        context,
        diagnostics,
        at: 0,
        found: Vec::new(),
        lines: lines::State::default(),
        brackets: Vec::new(),
        allowance: 20 * text.len() + 1_000_000,
        refusal: None,
    };
    while scanner.at < text.len() && scanner.refusal.is_none() {
        scanner.line();
    }
    if let Some(refusal) = scanner.refusal {
        return Err(refusal);
    }
    scanner.close_open_divs();
    Ok(Scan { masked: masked(text, &scanner.found), islands: scanner.found.into_iter().map(|found| found.0).collect() })
}

struct Scanner<'a> {
    text: &'a str,
    context: &'a Context<'a>,
    diagnostics: &'a mut Diagnostics,
    at: usize,
    found: Vec<(Island, Mask)>,
    lines: lines::State,
    brackets: Vec<brackets::Open>,
    /// The bytes that searches which find no closing mark may still cover. It keeps the pass linear.
    allowance: usize,
    refusal: Option<(Limit, usize)>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn mode(&self) -> Mode {
        self.context.dialect.mode
    }

    /// Records an island in place of any found inside it, and goes on after it.
    fn add(&mut self, range: Range<usize>, kind: Kind, mask: Mask) {
        // A stray brace or tag must not take the opening fence away from the text that it withholds.
        let is_literal = matches!(
            kind,
            Kind::Div { .. } | Kind::Fence { .. } | Kind::Code(_) | Kind::IndentedCode | Kind::Symbol(_)
        );
        if !is_literal && let Some(at) = secret::find_open_fence(&self.text[range.clone()]) {
            let (fence, around) =
                ((self.context.locate)(range.start + at..range.end), (self.context.locate)(range.clone()));
            self.diagnostics
                .push(secret::misplaced(&fence).related(&around, "it is taken as part of this, which ends too soon"));
        }
        while self.found.pop_if(|(inner, _)| inner.range.start >= range.start).is_some() {}
        self.at = range.end;
        self.found.push((Island { range, margin: self.lines.margin, kind }, mask));
    }

    /// Records an inline island from here to `end`.
    fn word(&mut self, end: usize, kind: Kind) {
        self.add(self.at..end, kind, Mask::Word);
    }

    /// Accounts for a search from here that gave up at `reached`.
    fn wasted(&mut self, reached: usize) {
        match self.allowance.checked_sub(reached.saturating_sub(self.at)) {
            Some(left) => self.allowance = left,
            None => self.refusal = Some((Limit::Unclosed, self.at)),
        }
    }

    fn error(&mut self, range: Range<usize>, message: &str, hint: &str) {
        self.diagnostics.push(Diagnostic::error(&(self.context.locate)(range), message).hint(hint));
    }

    fn warn(&mut self, range: Range<usize>, message: &str, hint: &str) {
        self.diagnostics.push(Diagnostic::warning(&(self.context.locate)(range), message).hint(hint));
    }
}

/// Neither space nor punctuation to pulldown-cmark, and never part of an author's word.
const FILLER: char = '\u{1}';

fn masked(text: &str, found: &[(Island, Mask)]) -> String {
    let mut out = String::with_capacity(text.len());
    for (island, mask) in found {
        out.push_str(&text[out.len()..island.range.start]);
        let length = island.range.len();
        let (start, filler) = match (&island.kind, mask) {
            (_, Mask::Rule) => ("___", ' '),
            (_, Mask::Space) => ("", ' '),
            (Kind::Destination, _) => ("", 'x'),
            // An example list is indented by four, however long its label.
            (Kind::ListMarker, _) if text[island.range.clone()].contains('@') && length > 3 => ("01. ", FILLER),
            (Kind::ListMarker, _) => (&"00000001."[9 - length.min(9)..], FILLER),
            _ => ("", FILLER),
        };
        out.push_str(start);
        out.extend(std::iter::repeat_n(filler, length - start.len()));
    }
    out + &text[found.last().map_or(0, |(island, _)| island.range.end)..]
}
