//! Reasons to leave an output folder alone.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::Contents;
use super::manifest::{Manifest, may_write};
use crate::source::{CoursePath, Diagnostic};

/// The files that earlier builds wrote in `folder`, unless writing `contents` there would do harm.
pub fn claimed(folder: &Path, contents: &Contents) -> Result<BTreeSet<CoursePath>, Diagnostic> {
    if folder.exists() && !folder.is_dir() {
        let message = format!("the output folder `{}` is a file", folder.display());
        return Err(Diagnostic::failure(message).hint("choose another folder with --output"));
    }
    let claimed = Manifest::read(folder)?.map(|manifest| manifest.files()).unwrap_or_default();
    if contents.instructor {
        keep_editions_apart(folder)?;
    }
    if let Some(path) = contents.files.keys().find(|path| !may_write(path)) {
        let message = format!("`{path}` is not a name that a build may write");
        return Err(Diagnostic::failure(message).hint("rename the file, or remove the link to it"));
    }
    refuse_collisions(folder, contents, &claimed)?;
    Ok(claimed)
}

/// A folder inside the students' one gets published with it.
fn keep_editions_apart(folder: &Path) -> Result<(), Diagnostic> {
    let is_students = |folder: &&Path| matches!(Manifest::read(folder), Ok(Some(manifest)) if !manifest.instructor);
    folder.ancestors().find(is_students).map_or(Ok(()), |students| {
        Err(Diagnostic::failure(format!("`{}` holds the student edition", students.display()))
            .hint("the instructor edition would be published with it; leave out --output, or name another folder"))
    })
}

fn refuse_collisions(folder: &Path, contents: &Contents, claimed: &BTreeSet<CoursePath>) -> Result<(), Diagnostic> {
    let mut parents = HashSet::new();
    let mut in_new_folders = contents.files.keys().filter(|path| parents.insert(path.parent()));
    if let Some(link) = in_new_folders.find_map(|path| linked_folder(folder, path)) {
        let message =
            format!("`{}` is a link, and a build writes only inside its folder", link.under(folder).display());
        return Err(Diagnostic::failure(message).hint("replace the link with a folder"));
    }
    let stale = claimed.iter().filter(|path| !contents.files.contains_key(path));
    let leaving: HashSet<String> = stale.flat_map(CoursePath::ancestors).map(|path| path.folded()).collect();
    let in_the_way = |path: &CoursePath| {
        let is_dir = |path: &CoursePath| path.under(folder).symlink_metadata().map(|metadata| metadata.is_dir()).ok();
        match is_dir(path) {
            Some(false) if claimed.contains(path) => None,
            Some(_) => Some(path.clone()),
            None => path.parent().ancestors().find(|above| is_dir(above) == Some(false)),
        }
    };
    let foreign: BTreeSet<_> =
        contents.files.keys().filter_map(in_the_way).filter(|path| !leaving.contains(&path.folded())).collect();
    let Some(first) = foreign.first() else { return Ok(()) };
    let others = match foreign.len() - 1 {
        0 => String::new(),
        more => format!(" (and {more} more)"),
    };
    let name = first.under(folder);
    Err(Diagnostic::failure(format!("`{}`{others} is in the way, and no build wrote it", name.display()))
        .hint("move or delete it, or choose another folder with --output"))
}

/// A folder on the way to `path` that is a link, and so may lead anywhere.
pub fn linked_folder(folder: &Path, path: &CoursePath) -> Option<CoursePath> {
    path.parent().ancestors().find(|above| above.under(folder).is_symlink())
}
