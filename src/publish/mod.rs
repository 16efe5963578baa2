//! The only code that writes or deletes in the output folder.
//!
//! The manifest claims a file before it is written and until it is deleted, and a file is put in
//! place by renaming. So wherever a run is killed, each file is whole and the next run can prune it.

mod edited;
mod guard;
mod manifest;
mod sharing;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use crate::source::{Bytes, CoursePath, Diagnostic, MANIFEST, plain_path};
pub use edited::Rescued;
use manifest::{Claimed, Manifest};
use sharing::patiently;

const LOCK: &str = ".notes-lock";
const TEMPORARY: &str = ".notes-partial-";

/// What the folder is to hold.
pub struct Contents {
    /// `None` stands for a file that is still being made. An earlier one stays only if no lesson has changed.
    pub files: BTreeMap<CoursePath, Option<Bytes>>,
    pub instructor: bool,
    pub title: String,
    /// By name. Kept in the manifest for the next build.
    pub lessons: serde_json::Value,
    /// The names of all the course's lessons, drafts included. They are not kept.
    pub sources: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    pub written: usize,
    pub removed: usize,
}

/// Where an output folder is.
#[derive(Clone)]
pub struct Location {
    pub path: PathBuf,
    /// The user has not named it.
    pub is_default: bool,
    pub is_in_course: bool,
    /// Takes the copies of files that were edited by hand.
    pub edited: PathBuf,
}

/// An output folder, which need not exist yet.
pub struct Folder {
    location: Location,
    /// Files as this process last saw them, so that a rebuild need not read or hash them again.
    seen: HashMap<CoursePath, Seen>,
    rescued: Vec<Rescued>,
}

struct Seen {
    bytes: Bytes,
    hash: String,
    modified: SystemTime,
}

impl Folder {
    pub fn new(location: Location) -> Self {
        Self { location, seen: HashMap::new(), rescued: Vec::new() }
    }

    pub fn path(&self) -> &Path {
        &self.location.path
    }

    /// The [`Contents::lessons`] of the last build, if there was one.
    pub fn lessons(&self) -> serde_json::Value {
        Manifest::read(self.path()).ok().flatten().map(|manifest| manifest.lessons).unwrap_or_default()
    }

    /// The copies that have been made since this was last asked, even by a run that then failed.
    pub fn take_rescued(&mut self) -> Vec<Rescued> {
        std::mem::take(&mut self.rescued)
    }

    /// Gives the refusal that [`Self::publish`] would give, and changes nothing.
    pub fn check(&self, contents: &Contents) -> Result<(), Diagnostic> {
        guard::admit(&self.location, contents).map(drop)
    }

    /// Makes the folder hold `contents`. Calls `waiting` first if another build is writing there.
    pub fn publish(&mut self, contents: &Contents, waiting: impl FnOnce()) -> Result<Changes, Diagnostic> {
        let lock = self.path().join(LOCK);
        if !lock.exists() {
            // A refused folder must not even gain a lock file. One that appears meanwhile is another build's.
            self.check(contents).or_else(|refusal| lock.exists().then_some(()).ok_or(refusal))?;
        }
        let locked = fs::create_dir_all(self.path()).and_then(|()| sharing::lock(&lock, waiting));
        let _lock = locked.map_err(|error| cannot_write(&lock, &error))?;
        let earlier = guard::admit(&self.location, contents)?;
        let changes = self.replace(contents, &earlier);
        self.clear_temporaries();
        changes
    }

    fn replace(&mut self, contents: &Contents, earlier: &Manifest) -> Result<Changes, Diagnostic> {
        self.clear_temporaries();
        let claimed = earlier.claimed();
        let ready: Vec<_> = contents.files.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref()?))).collect();
        let hashes: Vec<String> = ready.par_iter().map(|(path, bytes)| self.hash(path, bytes)).collect();
        let mut kept: Claimed =
            ready.iter().zip(&hashes).map(|(own, hash)| (own.0.clone(), [hash.clone()].into())).collect();
        if earlier.lessons == contents.lessons && earlier.instructor == contents.instructor {
            let pending = claimed.iter().filter(|(path, _)| contents.files.get(path) == Some(&None));
            kept.extend(pending.map(|(path, hashes)| (path.clone(), hashes.clone())));
        }
        let stale: Vec<_> = claimed.keys().filter(|path| !kept.contains_key(path)).collect();
        let (in_the_way, rest) = split_in_the_way(&stale, &kept);
        // Where case is ignored, removing `Plot.png` would take an unchanged `plot.png` with it.
        let displaced: HashSet<String> = in_the_way.iter().map(|path| path.folded()).collect();
        let is_due =
            |(path, bytes): &&(&CoursePath, &Bytes)| !self.holds(path, bytes) || displaced.contains(&path.folded());
        let changed: Vec<_> = ready.par_iter().filter(is_due).collect();
        // Everything is on the disk before anything is replaced, so a full disk changes nothing.
        changed.par_iter().enumerate().try_for_each(|(index, (path, bytes))| {
            fs::write(self.temporary(index), bytes).map_err(|error| cannot_write(&path.under(self.path()), &error))
        })?;

        // A file that is held open stops neither the others nor the removal of what is withdrawn.
        let doomed = changed.iter().map(|(path, _)| *path).chain(stale.iter().copied());
        let rescue = |(path, hashes): (&CoursePath, _)| Some((path.folded(), self.rescue(path, hashes).err()?));
        let spared: HashMap<_, _> = doomed.filter_map(|path| claimed.get_key_value(path)).filter_map(rescue).collect();
        let may_touch = |path: &CoursePath| spared.get(&path.folded()).cloned().map_or(Ok(()), Err);

        let mut meanwhile = claimed.clone();
        kept.iter().for_each(|(path, hashes)| meanwhile.entry(path.clone()).or_default().extend(hashes.clone()));
        // Until the old files have gone, the folder is still that of the earlier build.
        self.write_manifest(&Manifest::new(contents, &meanwhile).replacing(earlier))?;
        let remove = |path: &&CoursePath| may_touch(path).and_then(|()| self.remove(path));
        let install = |(index, (path, _)): (usize, &&(&CoursePath, _))| {
            may_touch(path).and_then(|()| self.install(index, &path.under(self.path())))
        };
        let steps = in_the_way.iter().map(remove).chain(changed.iter().enumerate().map(install));
        steps.chain(rest.iter().map(remove)).fold(Ok(()), Result::and)?;
        self.write_manifest(&Manifest::new(contents, &kept))?;

        let seen = |(&(path, bytes), hash): (&(&CoursePath, &Bytes), String)| {
            Some((path.clone(), Seen { bytes: bytes.clone(), hash, modified: self.modified(path)? }))
        };
        self.seen = ready.par_iter().zip(hashes).filter_map(seen).collect();
        Ok(Changes { written: changed.len(), removed: stale.len() })
    }

    /// Copies a file that is not as a build left it.
    fn rescue(&mut self, path: &CoursePath, hashes: &BTreeSet<String>) -> Result<(), Diagnostic> {
        if self.modified(path).is_none() || guard::linked_folder(self.path(), path).is_some() {
            return Ok(());
        }
        let file = path.under(self.path());
        let held = patiently(|| fs::read(&file)).map_err(|error| cannot_write(&file, &error))?;
        if !hashes.contains(&manifest::hash(&held)) {
            let folder = &self.location.edited;
            let copy = edited::keep(path, &held, folder).map_err(|error| cannot_write(folder, &error))?;
            self.rescued.push(Rescued { path: path.clone(), copy, is_precaution: hashes.is_empty() });
        }
        Ok(())
    }

    fn holds(&self, path: &CoursePath, bytes: &Bytes) -> bool {
        let Some(modified) = self.modified(path) else { return false };
        match self.seen.get(path) {
            Some(seen) if seen.modified == modified => Bytes::ptr_eq(&seen.bytes, bytes) || seen.bytes == *bytes,
            _ => fs::read(path.under(self.path())).is_ok_and(|held| held == **bytes),
        }
    }

    fn hash(&self, path: &CoursePath, bytes: &Bytes) -> String {
        let seen = self.seen.get(path).filter(|seen| Bytes::ptr_eq(&seen.bytes, bytes));
        seen.map_or_else(|| manifest::hash(bytes), |seen| seen.hash.clone())
    }

    fn modified(&self, path: &CoursePath) -> Option<SystemTime> {
        path.under(self.path()).symlink_metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()
    }

    fn temporary(&self, name: impl std::fmt::Display) -> PathBuf {
        self.path().join(format!("{TEMPORARY}{name}"))
    }

    fn install(&self, temporary: impl std::fmt::Display, path: &Path) -> Result<(), Diagnostic> {
        let folder = path.parent().filter(|folder| *folder != self.path());
        let rename = || fs::rename(self.temporary(&temporary), path);
        let moved = folder.map_or(Ok(()), fs::create_dir_all).and_then(|()| patiently(rename));
        moved.map_err(|error| cannot_write(path, &error))
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<(), Diagnostic> {
        let (path, text) = (self.path().join(MANIFEST), manifest.to_json());
        if fs::read(&path).is_ok_and(|held| held == text.as_bytes()) {
            return Ok(());
        }
        fs::write(self.temporary("manifest"), text).map_err(|error| cannot_write(&path, &error))?;
        self.install("manifest", &path)
    }

    /// Deletes a file, and the folders that this leaves empty.
    fn remove(&self, path: &CoursePath) -> Result<(), Diagnostic> {
        if guard::linked_folder(self.path(), path).is_some() {
            return Ok(());
        }
        let file = path.under(self.path());
        if file.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
            patiently(|| fs::remove_file(&file)).map_err(|error| cannot_write(&file, &error))?;
        }
        let _ = path.parent().ancestors().try_for_each(|folder| fs::remove_dir(folder.under(self.path())));
        Ok(())
    }

    fn clear_temporaries(&self) {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Separates the stale files that must go before new ones arrive: those with a new file's name in
/// another case, those where a folder is needed, and those in a folder where a file is needed.
fn split_in_the_way<'a>(stale: &[&'a CoursePath], kept: &Claimed) -> (Vec<&'a CoursePath>, Vec<&'a CoursePath>) {
    if stale.is_empty() {
        return Default::default();
    }
    let files: HashSet<String> = kept.keys().map(CoursePath::folded).collect();
    let folders: HashSet<String> = kept.keys().flat_map(CoursePath::ancestors).map(|path| path.folded()).collect();
    stale
        .iter()
        .partition(|path| folders.contains(&path.folded()) || path.ancestors().any(|up| files.contains(&up.folded())))
}

fn shown(path: &Path) -> String {
    plain_path(path).display().to_string()
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::failure(format!("cannot write `{}`: {error}", shown(path)))
        .hint("close the file if Word or a PDF viewer has it open; else check that the disk has room and that you may write there")
}
