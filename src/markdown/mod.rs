//! Text to tree: front matter, includes and the Pandoc dialect.

use crate::document::{Block, Lesson, Meta};
use crate::source::{CoursePath, Diagnostics, Files, Source, Span};

/// Front matter that the course gives to every lesson.
#[derive(Clone, Debug, Default, Hash)]
pub struct Defaults {}

impl Defaults {
    /// These defaults, overridden by a YAML file such as `_course.yml` or `_metadata.yml`.
    pub fn with_settings(&self, _source: &Source, _files: &Files, _diagnostics: &mut Diagnostics) -> Self {
        self.clone()
    }

    /// These defaults, with what a bookdown book shares from its `index.Rmd`.
    pub fn with_book_index(&self, _path: &CoursePath, _files: &Files) -> Self {
        self.clone()
    }
}

/// `None` when the file or its front matter cannot be read.
pub fn read(path: &CoursePath, _defaults: &Defaults, files: &Files, diagnostics: &mut Diagnostics) -> Option<Lesson> {
    let source = files.source(path, None).map_err(|error| diagnostics.push(error)).ok()?;
    Some(Lesson {
        source,
        meta: Meta::default(),
        blocks: Vec::new(),
        includes: Vec::new(),
        withheld_labels: Default::default(),
        outputs: Default::default(),
    })
}

/// Reads the Markdown that a chunk at `at` produced, with the lesson's macros and dialect.
pub fn fragment(
    _text: &str,
    _at: &Span,
    _lesson: &Lesson,
    _files: &Files,
    _diagnostics: &mut Diagnostics,
) -> Vec<Block> {
    Vec::new()
}

/// Turns the chunks and inline expressions that are left into listings marked as not run.
pub fn mark_not_run(_lesson: &mut Lesson, _files: &Files, _hint: &str, _diagnostics: &mut Diagnostics) {}
