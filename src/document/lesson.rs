//! A lesson, its settings and the files made from it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Block, BlockKind, Inline, Showing, Variants, plain_text};
use crate::language::Language;
use crate::math::macros::Macros;
use crate::source::{CoursePath, Snippet, Source, Span};

#[derive(Clone, Debug)]
pub struct Lesson {
    pub source: Source,
    pub meta: Meta,
    pub blocks: Vec<Block>,
    /// Every file that this lesson includes, at any depth.
    pub includes: Vec<CoursePath>,
    /// Labels that were removed with withheld content, so that naming one is a clear fault.
    pub withheld_labels: BTreeSet<String>,
    /// The files that this build makes from the lesson.
    pub outputs: Outputs,
    /// Empty unless the build is for an editor.
    pub annotations: Annotations,
}

#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub all: Vec<Annotation>,
    /// Blocks that take long were postponed.
    pub are_partial: bool,
}

/// What an output or an inline value comes to, as plain text.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub span: Span,
    pub text: String,
    /// As opposed to a table, a formula or the description of a plot.
    pub is_value: bool,
    pub method: Option<&'static str>,
}

impl Lesson {
    /// The title, or else the first heading, or else the file's name.
    pub fn name(&self) -> String {
        let headings = self.blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Heading(heading) => Some(&heading.content),
            _ => None,
        });
        let mut names = std::iter::once(&self.meta.title).chain(headings).map(|content| plain_text(content));
        names.find(|name| !name.is_empty()).unwrap_or_else(|| self.source.path().stem().to_owned())
    }
}

/// Front matter, with the course's defaults applied.
#[derive(Clone, Debug, Default)]
pub struct Meta {
    pub title: Vec<Inline>,
    pub subtitle: Vec<Inline>,
    pub authors: Vec<Vec<Inline>>,
    pub date: Vec<Inline>,
    /// `description` or `abstract`.
    pub summary: Vec<Inline>,
    /// The line at the foot of each page or slide, in the formats that have one.
    pub footers: Vec<(Format, Vec<Inline>)>,
    /// Quarto's `logo`, which takes the place of the brand's on slides.
    pub slide_logo: Vec<Inline>,
    pub language: Language,
    /// The lesson's own `format:`. Empty when it names none.
    pub formats: BTreeMap<Format, FormatOptions>,
    pub draft: bool,
    /// The day before which the lesson counts as a draft.
    pub release: Option<time::Date>,
    /// The formats in which every solution is released.
    pub shows_solutions: BTreeSet<Format>,
    pub variants: Option<Variants>,
    /// It is one student's exam paper, whose every page says how many there are.
    pub is_paper: bool,
    pub number_sections: bool,
    pub contents: bool,
    /// Lists on slides appear item by item.
    pub incremental: bool,
    /// From `method-line: false`.
    pub hides_exact_method: bool,
    pub paper: Paper,
    pub bibliography: Vec<(CoursePath, Span)>,
    /// A style's name, or the path of a `.csl` file.
    pub citation_style: Option<(String, Span)>,
    /// Works to list without citing them. `*` means all.
    pub uncited: Vec<String>,
    /// From `execute:`, or from knitr's `opts_chunk`.
    pub chunk_defaults: Showing,
    /// An object with the `execute`, `knitr` and `params` settings that are given, for running chunks.
    pub execution: serde_json::Value,
    /// The author's macros, as they stand at the end of the lesson.
    pub macros: Arc<Macros>,
    /// What each of bookdown's `(ref:label)` stands for, as a chunk's caption may use one.
    pub text_references: Vec<(String, Snippet)>,
    pub consulted: Consulted,
    /// The keys of the front matter that nothing reads.
    pub unread: Vec<(String, Span)>,
}

/// What a lesson's conditions and shortcodes have asked about.
#[derive(Clone, Debug, Default)]
pub struct Consulted {
    /// The first key of every path.
    pub keys: BTreeSet<String>,
    /// The whole paths that conditions test.
    pub conditions: BTreeSet<String>,
    pub profiles: BTreeSet<String>,
}

impl Meta {
    pub fn footer(&self, format: Format) -> &[Inline] {
        self.footers.iter().find(|(own, _)| *own == format).map_or(&[], |(_, footer)| footer)
    }
}

#[derive(Clone, Debug, Default)]
pub struct FormatOptions {
    pub output_file: Option<(String, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    Html,
    Slides,
    Pdf,
    Docx,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Html, Self::Slides, Self::Pdf, Self::Docx];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    #[default]
    Student,
    Instructor,
}

/// Where each format of a lesson goes, below the output folder.
pub type Outputs = BTreeMap<Format, CoursePath>;
