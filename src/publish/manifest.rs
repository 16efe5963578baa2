//! The list of what builds have written in a folder.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Contents;
use crate::source::{CoursePath, Diagnostic, MANIFEST, ReadError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    pub instructor: bool,
    files: Vec<String>,
    #[serde(default)]
    pub lessons: serde_json::Value,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Manifest {
    pub fn new<'a>(contents: &Contents, files: impl Iterator<Item = &'a CoursePath>) -> Self {
        let files = files.map(CoursePath::to_string).collect();
        Self { version: VERSION, instructor: contents.instructor, files, lessons: contents.lessons.clone() }
    }

    /// A manifest that cannot be trusted is an error. Carrying on without it would leave
    /// old pages in the folder, and they may hold what is now withheld.
    pub fn read(folder: &Path) -> Result<Option<Self>, Diagnostic> {
        let path = folder.join(MANIFEST);
        let corrupt = |cause: &dyn std::fmt::Display| {
            Diagnostic::failure(format!("the manifest `{}` is corrupt: {cause}", path.display()))
                .hint("without it, files from earlier builds cannot be told from yours, so nothing was touched")
                .hint("restore it, or move your own files out of that folder and delete the folder")
        };
        let bytes = match std::fs::read(&path).map_err(ReadError::from) {
            Err(ReadError::Missing) => return Ok(None),
            read => read.map_err(|error| error.diagnostic(&path.to_string_lossy(), None))?,
        };
        if serde_json::from_slice::<Versioned>(&bytes).is_ok_and(|manifest| manifest.version > VERSION) {
            let message = format!("the manifest `{}` was written by a newer release of notes", path.display());
            return Err(Diagnostic::failure(message).hint("update notes, or build into another folder"));
        }
        let manifest: Self = serde_json::from_slice(&bytes).map_err(|error| corrupt(&error))?;
        let is_ours = |name: &str| CoursePath::new(name).is_some_and(|path| path.as_str() == name && may_write(&path));
        match manifest.files.iter().find(|name| !is_ours(name)) {
            Some(name) => Err(corrupt(&format!("it lists `{name}`, which no build writes"))),
            None => Ok(Some(manifest)),
        }
    }

    pub fn files(&self) -> BTreeSet<CoursePath> {
        self.files.iter().filter_map(|name| CoursePath::new(name)).collect()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has only string keys") + "\n"
    }
}

/// False for Git's files and for the folder's own bookkeeping.
pub fn may_write(path: &CoursePath) -> bool {
    let folded = path.folded();
    !folded.is_empty() && !folded.starts_with(".notes-") && !folded.split('/').any(|part| part == ".git")
}
