//! The result of a build: every output path with its bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use super::Progress;
use crate::document::Edition;
use crate::publish::Contents;
use crate::source::{Bytes, CoursePath, Diagnostics};

pub struct Site {
    pub files: BTreeMap<CoursePath, Content>,
    /// The images and other files of the course that each page uses.
    pub uses: BTreeMap<CoursePath, Vec<CoursePath>>,
    /// The styles and scripts that any page may have loaded.
    pub assets: Vec<CoursePath>,
    pub summary: Summary,
    pub unread: super::Unread,
    pub(super) title: String,
    /// What was built of each lesson, by name.
    pub(super) lessons: serde_json::Value,
    /// The names of all the lessons, drafts included.
    pub(super) sources: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub edition: Edition,
    pub lessons: usize,
    /// These count what students do not get.
    pub drafts: usize,
    pub unreleased: usize,
    pub solutions: usize,
    pub instructor_notes: usize,
    pub speaker_notes: usize,
    /// One for each lesson with questions whose answers are withheld.
    pub answer_keys: usize,
}

impl Summary {
    /// Whether the two editions differ.
    pub fn withholds(&self) -> bool {
        *self != Self { edition: self.edition, lessons: self.lessons, ..Self::default() }
    }
}

#[derive(Clone)]
pub enum Content {
    Ready(Bytes),
    /// A slow format, made the first time that it is asked for.
    Later(Arc<Printing>),
}

type Printed = (Option<Bytes>, Diagnostics);

pub struct Printing(LazyLock<Printed, Box<dyn FnOnce() -> Printed + Send>>);

impl Content {
    pub(super) fn later(print: impl FnOnce(&mut Diagnostics) -> Option<Vec<u8>> + Send + 'static) -> Self {
        Self::Later(Arc::new(Printing(LazyLock::new(Box::new(|| {
            let mut diagnostics = Diagnostics::new();
            (print(&mut diagnostics).map(Bytes::from), diagnostics)
        })))))
    }

    /// The bytes, if they have been made.
    pub fn ready(&self) -> Option<&Bytes> {
        match self {
            Self::Ready(bytes) => Some(bytes),
            Self::Later(printing) => LazyLock::get(&printing.0)?.0.as_ref(),
        }
    }
}

impl Printing {
    /// Makes the file, once. `None` when that fails.
    pub fn run(&self) -> Option<&Bytes> {
        self.0.0.as_ref()
    }
}

impl Site {
    /// What the output folder is to hold, as far as that has been made.
    pub fn contents(&self) -> Contents {
        Contents {
            files: self.files.iter().map(|(path, content)| (path.clone(), content.ready().cloned())).collect(),
            instructor: self.summary.edition == Edition::Instructor,
            title: self.title.clone(),
            lessons: self.lessons.clone(),
            sources: self.sources.clone(),
        }
    }

    fn printings(&self) -> impl Iterator<Item = &Arc<Printing>> {
        self.files.values().filter_map(|content| match content {
            Content::Later(printing) => Some(printing),
            Content::Ready(_) => None,
        })
    }

    /// The slow files that are yet to be made.
    pub fn pending(&self) -> Vec<Arc<Printing>> {
        self.printings().filter(|printing| LazyLock::get(&printing.0).is_none()).cloned().collect()
    }

    /// Makes the pending files, on every core.
    pub fn complete(&self, progress: &dyn Progress) {
        let pending = self.pending();
        progress.start("Printing", pending.len());
        // One loop for each worker. In a parallel iterator, a worker that waits inside Typst would start another
        // file on top of the first, until all of them were in memory at once.
        let next = AtomicUsize::new(0);
        rayon::broadcast(|_| {
            while let Some(printing) = pending.get(next.fetch_add(1, Ordering::Relaxed)) {
                printing.run();
                progress.advance();
            }
        });
    }

    /// What making the slow files has reported so far.
    pub fn print_diagnostics(&self) -> Diagnostics {
        self.printings().filter_map(|printing| LazyLock::get(&printing.0)).flat_map(|made| made.1.clone()).collect()
    }
}
