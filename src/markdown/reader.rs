//! The state of reading one lesson, and the ways into the parser.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::flow::{self, Piece};
use super::limits::{Limit, MAX_ADDED, MAX_DEPTH};
use super::names::{Name, Names};
use super::scan::{self, Dialect, Mode};
use super::settings::Settings;
use super::showing::{self, Setup};
use super::styles::Invisible;
use super::switches::Switches;
use super::tex::{Enumerations, Float};
use super::yaml::Node;
use super::{Defaults, events, layout, secret, sections, staging};
use crate::document::{Block, BlockKind, Consulted, Inline, Meta};
use crate::math::macros::Macros;
use crate::memo::fingerprint;
use crate::source::{CoursePath, Diagnostic, Diagnostics, Files, Snippet, Span};

pub struct Reader<'a> {
    pub files: &'a Files,
    pub lesson: &'a CoursePath,
    pub settings: &'a Settings,
    pub macros: Arc<Macros>,
    pub switches: Switches,
    pub invisible: &'a Invisible,
    pub setup: Setup,
    pub consulted: Consulted,
    /// Maps of settings that stand below the front matter.
    pub stray: Vec<Node>,
    pub names: Names,
    pub dialect: Dialect,
    pub diagnostics: Diagnostics,
    /// Every include so far, with repeats.
    pub includes: Vec<CoursePath>,
    /// The `figure` or `table` environment being read, which a `\caption` belongs to.
    pub float: Option<Float>,
    pub enumerations: Enumerations,
    /// The place that stands for text which is in no file, such as a macro's expansion.
    pub pinned: Option<Span>,
    /// The text is what a chunk printed, so nothing in it is a request to run or include.
    pub printed: bool,
    depth: usize,
    added: usize,
    /// A limit was passed, and nothing more is read.
    refused: bool,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files, lesson: &'a CoursePath, defaults: &'a Defaults) -> Self {
        let r_markdown = matches!(&*lesson.extension(), "rmd" | "rmarkdown");
        Self {
            files,
            lesson,
            settings: &defaults.settings,
            macros: defaults.macros.clone(),
            switches: defaults.switches.clone(),
            invisible: &defaults.invisible,
            setup: Setup::new(showing::defaults(&defaults.settings, r_markdown)),
            consulted: Consulted::default(),
            stray: Vec::new(),
            names: Names::default(),
            dialect: Dialect { r_markdown, ..Dialect::default() },
            diagnostics: Vec::new(),
            includes: Vec::new(),
            float: None,
            enumerations: Enumerations::default(),
            pinned: None,
            printed: false,
            depth: 0,
            added: 0,
            refused: false,
        }
    }

    /// For text that joins a lesson which has been read already.
    pub fn resuming(files: &'a Files, lesson: &'a CoursePath, meta: &Meta, defaults: &'a Defaults) -> Self {
        let mut reader = Self { macros: meta.macros.clone(), ..Self::new(files, lesson, defaults) };
        for (label, text) in &meta.text_references {
            reader.names.define(Name::Text(label.clone()), text.clone());
        }
        reader
    }

    /// The content of a lesson or a container.
    pub fn blocks(&mut self, text: &Snippet) -> Vec<Block> {
        self.enclosed(|reader| reader.spliced(text))
    }

    /// Blocks that take their place among those around them, as an include's do.
    pub fn spliced(&mut self, text: &Snippet) -> Vec<Block> {
        self.with(Dialect { inline: false, ..self.dialect }, |reader| reader.parse(text))
    }

    /// Runs `read` for the inside of a container, where every section that starts also ends.
    pub fn enclosed(&mut self, read: impl FnOnce(&mut Self) -> Vec<Block>) -> Vec<Block> {
        let outer = self.names.enter();
        let blocks = read(self);
        self.names.leave(outer);
        sections::fold(self, staging::with_backdrops(layout::columns(blocks)))
    }

    /// Text that continues a line. It may still hold blocks, such as a displayed formula.
    pub fn pieces(&mut self, text: &Snippet) -> Vec<Piece> {
        let written = text.text();
        if written.chars().all(|c| c.is_alphanumeric() || c == ' ') {
            return Vec::from_iter((!written.is_empty()).then(|| Piece::text(written)));
        }
        let dialect = Dialect { inline: true, ..self.dialect };
        let mut blocks = self.with(dialect, |reader| reader.enclosed(|reader| reader.parse(text)));
        let [Block { kind: BlockKind::Paragraph(content), .. }] = blocks.as_mut_slice() else {
            return blocks.into_iter().map(Piece::from).collect();
        };
        let space = |present: bool| present.then(|| Piece::text(" "));
        let (before, after) = (written.starts_with([' ', '\n']), written.ends_with([' ', '\n']));
        space(before).into_iter().chain(content.drain(..).map(Piece::Inline)).chain(space(after)).collect()
    }

    /// A title or a caption, where markup that could break a page stays text.
    pub fn title(&mut self, text: &Snippet) -> Vec<Inline> {
        flow::inlines(self.with(Dialect { tame_html: true, ..self.dialect }, |reader| reader.pieces(text)))
    }

    pub fn in_mode<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> T) -> T {
        self.with(Dialect { mode, ..self.dialect }, read)
    }

    fn with<T>(&mut self, dialect: Dialect, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.dialect, dialect);
        let result = read(self);
        self.dialect = outer;
        result
    }

    /// Reads `text`, which was made at `span` and is in no file.
    pub fn generated<T: Default>(&mut self, text: &str, span: &Span, read: impl FnOnce(&mut Self, &Snippet) -> T) -> T {
        if !self.charge(text.len(), span) {
            return T::default();
        }
        let mut snippet = Snippet::empty(span);
        snippet.push(text, span.range().start);
        let outer = self.pinned.replace(span.clone());
        let result = read(self, &snippet);
        self.pinned = outer;
        result
    }

    fn parse(&mut self, text: &Snippet) -> Vec<Block> {
        if !self.descend(&self.span(text, 0..0)) {
            return Vec::new();
        }
        let pinned = self.pinned.clone();
        let locate = |range| pinned.clone().unwrap_or_else(|| text.span(range));
        let context = scan::Context { dialect: self.dialect, boundaries: self.names.boundaries(), locate: &locate };
        let blocks = match scan::scan(text.text(), &context, &mut self.diagnostics) {
            Ok(scan) => events::blocks(self, text, &scan),
            Err((limit, at)) => self.refuse(&limit, &locate(at..at + 1)),
        };
        self.ascend();
        blocks
    }

    /// Goes one level further in, unless that passes a limit.
    pub fn descend(&mut self, span: &Span) -> bool {
        if self.depth > MAX_DEPTH {
            self.refuse::<()>(&Limit::Depth, span);
        }
        self.depth += usize::from(!self.refused);
        !self.refused
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Accounts for text added to the lesson. Even an empty addition costs time, so each has a least size.
    pub fn charge(&mut self, bytes: usize, span: &Span) -> bool {
        self.added += bytes.max(100);
        if self.added > MAX_ADDED {
            self.refuse::<()>(&Limit::Added, span);
        }
        !self.refused
    }

    pub fn refuse<T: Default>(&mut self, limit: &Limit, span: &Span) -> T {
        if !std::mem::replace(&mut self.refused, true) {
            self.diagnostics.push(limit.diagnostic(span));
        }
        T::default()
    }

    pub fn is_refused(&self) -> bool {
        self.refused
    }

    pub fn span(&self, text: &Snippet, range: Range<usize>) -> Span {
        self.pinned.clone().unwrap_or_else(|| text.span(range))
    }

    pub fn warn(&mut self, span: &Span, message: impl Into<String>, hint: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(span, message).hint(hint));
    }

    pub fn error(&mut self, span: &Span, message: impl Into<String>, hint: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message).hint(hint));
    }

    /// Reports any mark in a stretch that is not read as Markdown, and where a mark can therefore withhold nothing.
    pub fn forbid_marks(&mut self, text: &Snippet, range: Range<usize>) {
        if let Some(at) = secret::find_mark(&text.text()[range.clone()]) {
            self.diagnostics.push(secret::misplaced(&self.span(text, range.start + at..range.end)));
        }
    }

    /// Refuses a mark in the options that are shown as plain text. `value_of` looks one up.
    pub fn forbid_marks_in_options<'v>(&mut self, value_of: impl Fn(&str) -> Option<&'v str>, span: &Span) {
        for value in ["alt", "fig-alt", "code-summary", "filename"].into_iter().filter_map(value_of) {
            self.diagnostics.extend(secret::find_mark(value).map(|at| secret::misplaced(&span.find(&value[at..]))));
        }
    }

    /// Hands over what was found. Nested text is scanned once for each level, so a fault may have been seen twice.
    pub fn report(&mut self, diagnostics: &mut Diagnostics) {
        let mut seen = HashSet::new();
        diagnostics.extend(self.diagnostics.drain(..).filter(|found| seen.insert(fingerprint(found))));
    }
}
