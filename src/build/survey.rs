//! A build of text that is not yet saved, for an editor.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::prepare::Prepared;
use super::{Builder, Edition, Options, Progress, Step};
use crate::display::Shelf;
use crate::document::Lesson;
use crate::resolve;
use crate::source::{Bytes, CoursePath, Diagnostic, Diagnostics, Files};

/// What the editor holds of each file that it has open.
pub type Unsaved = BTreeMap<CoursePath, Bytes>;

/// One lesson, evaluated and numbered.
#[derive(Clone)]
pub struct Surveyed(pub(super) Step<Prepared>);

impl Surveyed {
    /// Equal for the same lesson made from the same files, by any builder.
    pub fn id(&self) -> u128 {
        self.0.id
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.0.numbered.as_ref().map(|numbered| &numbered.lesson)
    }

    pub fn shelf(&self) -> Option<&Shelf> {
        self.0.shelf.as_deref()
    }

    /// Those that need no other lesson.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

struct Silent;

impl Progress for Silent {
    fn start(&self, _: &'static str, _: usize) {}
    fn advance(&self) {}
}

impl Builder {
    /// It sees solutions and drafts too, and runs no code.
    pub fn for_editor(course: PathBuf) -> Result<Self, Diagnostic> {
        Self::new(Options { course, edition: Edition::Instructor, annotate: true, ..Options::default() })
    }

    pub fn survey(&mut self, unsaved: Unsaved) -> (Vec<Surveyed>, Diagnostics) {
        self.unsaved = unsaved;
        let diagnostics = self.build(&Silent).diagnostics;
        (std::mem::take(&mut self.surveyed), diagnostics)
    }

    /// As the last build saw them.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The key of each work that a lesson may cite.
    pub fn citation_keys(&self, lesson: &Lesson) -> Vec<String> {
        resolve::citation_keys(lesson, &self.files, &self.cache.resolved)
    }
}
