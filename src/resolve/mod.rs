//! Editions, numbering, references and citations.

use std::sync::Arc;

use crate::document::{Edition, Lesson, Resource};
use crate::source::{CoursePath, Diagnostics, Files};

/// What students do not get from one lesson.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Withheld {
    /// The whole lesson is a draft.
    pub draft: bool,
    pub solutions: usize,
    pub instructor_notes: usize,
    pub speaker_notes: usize,
}

/// Removes what `edition` must not hold on the day `today`.
pub fn withhold(_lesson: &mut Lesson, _edition: Edition, _today: time::Date) -> Withheld {
    Withheld::default()
}

/// Formulas and bibliographies, shared by all lessons and kept between rebuilds.
#[derive(Default)]
pub struct Cache {}

impl Cache {
    /// Drops whatever was not asked for since the last sweep.
    pub fn sweep(&self) {}
}

/// What one lesson offers to the others, and what it needs from them.
#[derive(Debug, Default)]
pub struct Labels {}

/// Typesets the lesson's formulas and numbers its parts. `Lesson::outputs` must be set.
pub fn number(_lesson: &mut Lesson, _cache: &Cache, _diagnostics: &mut Diagnostics) -> Labels {
    Labels::default()
}

/// The labels of every published lesson.
pub struct Index {}

/// The part of the index that one lesson uses.
#[derive(Debug, Default, Hash)]
pub struct Answers {}

impl Index {
    /// `content` is the content folder, and `lessons` are in course order.
    pub fn new(_content: &CoursePath, _lessons: &[Arc<Labels>]) -> Self {
        Self {}
    }

    pub fn answers(&self, _lesson: &Labels) -> Answers {
        Answers::default()
    }
}

/// Replaces references, citations and written addresses with what they point at.
pub fn link(_lesson: &mut Lesson, _answers: &Answers, _files: &Files, _cache: &Cache, _diagnostics: &mut Diagnostics) {}

/// The files that the formats being built from a linked lesson need in the output folder.
pub fn resources(_lesson: &Lesson) -> Vec<Resource> {
    Vec::new()
}
