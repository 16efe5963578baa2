//! The only code that writes or deletes in the output folder.
//!
//! The manifest claims a file before it is written and until it is deleted, and a file is put in
//! place by renaming. So wherever a run is killed, each file is whole and the next run can prune it.

mod guard;
mod manifest;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use crate::source::{Bytes, CoursePath, Diagnostic, MANIFEST};
use manifest::Manifest;

const LOCK: &str = ".notes-lock";
const TEMPORARY: &str = ".notes-partial-";

/// What the folder is to hold.
pub struct Contents {
    /// `None` stands for a file that is still being made: an earlier one stays for now.
    pub files: BTreeMap<CoursePath, Option<Bytes>>,
    pub instructor: bool,
    /// Kept in the manifest for the next build.
    pub lessons: serde_json::Value,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    pub written: usize,
    pub removed: usize,
}

/// An output folder, which need not exist yet.
pub struct Folder {
    path: PathBuf,
    /// Files as this process last saw them, so that a rebuild need not read them again.
    seen: HashMap<CoursePath, (Bytes, SystemTime)>,
}

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_path_buf(), seen: HashMap::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The [`Contents::lessons`] of the last build, if there was one.
    pub fn lessons(&self) -> serde_json::Value {
        Manifest::read(&self.path).ok().flatten().map(|manifest| manifest.lessons).unwrap_or_default()
    }

    /// Gives the refusal that [`Self::publish`] would give, and changes nothing.
    pub fn check(&self, contents: &Contents) -> Result<(), Diagnostic> {
        guard::claimed(&self.path, contents).map(drop)
    }

    /// Makes the folder hold `contents`. Calls `waiting` first if another build is writing there.
    pub fn publish(&mut self, contents: &Contents, waiting: impl FnOnce()) -> Result<Changes, Diagnostic> {
        if !self.path.join(LOCK).exists() {
            // A refused folder must not even gain a lock file. One that appears meanwhile is another build's.
            self.check(contents).or_else(|refusal| self.path.join(LOCK).exists().then_some(()).ok_or(refusal))?;
        }
        let _lock = self.lock(waiting).map_err(|error| cannot_write(&self.path, &error))?;
        let claimed = guard::claimed(&self.path, contents)?;
        let changes = self.replace(contents, &claimed);
        self.clear_temporaries();
        changes
    }

    fn lock(&self, waiting: impl FnOnce()) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        let file = File::options().append(true).create(true).open(self.path.join(LOCK))?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                waiting();
                file.lock()?;
            }
            // Some network drives have no locks, and must still be usable.
            Ok(()) | Err(fs::TryLockError::Error(_)) => {}
        }
        Ok(file)
    }

    fn replace(&mut self, contents: &Contents, claimed: &BTreeSet<CoursePath>) -> Result<Changes, Diagnostic> {
        self.clear_temporaries();
        let ready: Vec<_> = contents.files.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref()?))).collect();
        let changed: Vec<_> = ready.par_iter().filter(|(path, bytes)| !self.holds(path, bytes)).collect();
        // Everything is on the disk before anything is replaced, so a full disk changes nothing.
        changed.par_iter().enumerate().try_for_each(|(index, (path, bytes))| {
            fs::write(self.temporary(index), bytes).map_err(|error| cannot_write(&path.under(&self.path), &error))
        })?;

        let kept = contents.files.iter().filter(|(path, bytes)| bytes.is_some() || claimed.contains(path));
        let kept: BTreeSet<CoursePath> = kept.map(|(path, _)| path.clone()).collect();
        self.write_manifest(contents, claimed.union(&kept))?;
        let stale: Vec<_> = claimed.difference(&kept).collect();
        let (in_the_way, rest) = split_in_the_way(&stale, &kept);
        self.remove(&in_the_way)?;
        for (index, (path, _)) in changed.iter().enumerate() {
            self.install(index, &path.under(&self.path))?;
        }
        self.remove(&rest)?;
        self.write_manifest(contents, kept.iter())?;

        let seen =
            |(path, bytes): &(&CoursePath, &Bytes)| Some(((*path).clone(), ((*bytes).clone(), self.modified(path)?)));
        self.seen = ready.iter().filter_map(seen).collect();
        Ok(Changes { written: changed.len(), removed: stale.len() })
    }

    fn holds(&self, path: &CoursePath, bytes: &Bytes) -> bool {
        let Some(modified) = self.modified(path) else { return false };
        match self.seen.get(path) {
            Some((seen, then)) if *then == modified => Bytes::ptr_eq(seen, bytes) || seen == bytes,
            _ => fs::read(path.under(&self.path)).is_ok_and(|held| held == **bytes),
        }
    }

    fn modified(&self, path: &CoursePath) -> Option<SystemTime> {
        path.under(&self.path).symlink_metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()
    }

    fn temporary(&self, name: impl std::fmt::Display) -> PathBuf {
        self.path.join(format!("{TEMPORARY}{name}"))
    }

    fn install(&self, temporary: impl std::fmt::Display, path: &Path) -> Result<(), Diagnostic> {
        let folder = path.parent().filter(|folder| *folder != self.path);
        let moved =
            folder.map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(self.temporary(temporary), path));
        moved.map_err(|error| cannot_write(path, &error))
    }

    fn write_manifest<'a>(
        &self,
        contents: &Contents,
        files: impl Iterator<Item = &'a CoursePath>,
    ) -> Result<(), Diagnostic> {
        let (path, text) = (self.path.join(MANIFEST), Manifest::new(contents, files).to_json());
        if fs::read(&path).is_ok_and(|held| held == text.as_bytes()) {
            return Ok(());
        }
        fs::write(self.temporary("manifest"), text).map_err(|error| cannot_write(&path, &error))?;
        self.install("manifest", &path)
    }

    /// Deletes files, and the folders that this leaves empty.
    fn remove(&self, paths: &[&CoursePath]) -> Result<(), Diagnostic> {
        for path in paths.iter().filter(|path| guard::linked_folder(&self.path, path).is_none()) {
            let file = path.under(&self.path);
            if file.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
                fs::remove_file(&file).map_err(|error| cannot_write(&file, &error))?;
            }
            let _ = path.parent().ancestors().try_for_each(|folder| fs::remove_dir(folder.under(&self.path)));
        }
        Ok(())
    }

    fn clear_temporaries(&self) {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Separates the stale files that must go before new ones arrive: those with a new file's name in
/// another case, those where a folder is needed, and those in a folder where a file is needed.
fn split_in_the_way<'a>(
    stale: &[&'a CoursePath],
    kept: &BTreeSet<CoursePath>,
) -> (Vec<&'a CoursePath>, Vec<&'a CoursePath>) {
    if stale.is_empty() {
        return Default::default();
    }
    let files: HashSet<String> = kept.iter().map(CoursePath::folded).collect();
    let folders: HashSet<String> = kept.iter().flat_map(CoursePath::ancestors).map(|path| path.folded()).collect();
    stale
        .iter()
        .partition(|path| folders.contains(&path.folded()) || path.ancestors().any(|up| files.contains(&up.folded())))
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::failure(format!("cannot write `{}`: {error}", path.display()))
        .hint("check that the disk has room, that you may write there and that no program holds the file open")
}
