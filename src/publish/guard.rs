//! Reasons to leave an output folder alone.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::manifest::{Claimed, Manifest, may_write};
use super::{Contents, Location, shown};
use crate::source::{CoursePath, Diagnostic, MANIFEST, is_litter};

/// What a host or a repository wants in a site that has yet to be built.
const HOSTS_FILES: [&str; 6] = ["cname", "readme", "license", "robots", "_redirects", "_headers"];

/// What earlier builds wrote in the folder, unless writing `contents` there would do harm.
pub fn admit(location: &Location, contents: &Contents) -> Result<Manifest, Diagnostic> {
    let folder = &location.path;
    if folder.exists() && !folder.is_dir() {
        let message = format!("the output folder `{}` is a file", shown(folder));
        return Err(Diagnostic::failure(message).hint("choose another folder with --output"));
    }
    let earlier = Manifest::read(folder)?;
    match contents.instructor {
        true => refuse_students_folder(folder)?,
        false => refuse_instructors_within(folder)?,
    }
    let claimed = earlier.as_ref().map(Manifest::claimed).unwrap_or_default();
    if let Some(path) = contents.files.keys().find(|path| !may_write(path)) {
        let message = format!("`{path}` is not a name that a build may write");
        return Err(Diagnostic::failure(message).hint("rename the file, or remove the link to it"));
    }
    if let Some(path) = contents.files.keys().find(|path| cfg!(windows) && !path.suits_windows()) {
        return Err(Diagnostic::failure(format!("Windows does not allow a file named `{path}`"))
            .hint("choose a name without any of < > : \" | ? *, and none such as `aux` or `con`"));
    }
    refuse_collisions(folder, contents, &claimed)?;
    match &earlier {
        Some(manifest) => refuse_second_course(location, manifest, contents)?,
        None if location.is_default && !contents.instructor => refuse_other_work(folder)?,
        None => {}
    }
    Ok(earlier.unwrap_or_default())
}

/// The folder is published whole, and the author has never said that this one may be.
fn refuse_other_work(folder: &Path) -> Result<(), Diagnostic> {
    let is_work = |name: &String| {
        !name.starts_with('.')
            && !is_litter(name)
            && !HOSTS_FILES.contains(&name.to_lowercase().split('.').next().unwrap_or_default())
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| is_work(&entry.file_name().to_string_lossy().into_owned()));
    entries.flatten().find(|entry| !entry.file_type().is_dir()).map_or(Ok(()), |entry| {
        let message = format!("the output folder already holds `{}`, which no build wrote", shown(entry.path()));
        Err(Diagnostic::failure(message)
            .hint("it would be published with the course, so move it, or choose another folder with --output")
            .hint("if all that is there is meant for students, build once with `--output output`"))
    })
}

/// Building a second course there would delete the first.
fn refuse_second_course(location: &Location, earlier: &Manifest, contents: &Contents) -> Result<(), Diagnostic> {
    let built: Vec<&String> = earlier.lessons.as_object().into_iter().flat_map(|lessons| lessons.keys()).collect();
    // Every course has an `index.md`, so that shows kinship only in its own folder, or where there is nothing else.
    let is_telling =
        |name: &str| location.is_in_course || built.len() == 1 || !name.to_lowercase().starts_with("index.");
    let has_same_title = match &earlier.title {
        Some(title) => *title == contents.title,
        None => fs::read_to_string(location.path.join("index.html")).map_or(true, |page| {
            contents.title.split(|next: char| !next.is_alphanumeric() && next != ' ').all(|words| page.contains(words))
        }),
    };
    if has_same_title
        || built.is_empty()
        || built.iter().any(|name| is_telling(name) && contents.sources.contains(*name))
    {
        return Ok(());
    }
    let title = earlier.title.as_ref().map(|title| format!(", \"{title}\"")).unwrap_or_default();
    Err(Diagnostic::failure(format!("`{}` holds another course{title}", shown(&location.path)))
        .hint("give each course a folder of its own with --output; to replace that one, delete it first"))
}

fn refuse_instructors_within(folder: &Path) -> Result<(), Diagnostic> {
    let entries = WalkDir::new(folder).min_depth(2).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let manifests = entries.flatten().filter(|entry| entry.file_name() == MANIFEST);
    let mut folders = manifests.filter_map(|entry| Some(entry.path().parent()?.to_path_buf()));
    folders.find(|inner| matches!(Manifest::read(inner), Ok(Some(manifest)) if manifest.instructor)).map_or(
        Ok(()),
        |inner| {
            Err(Diagnostic::failure(format!("`{}` holds an instructor edition", shown(&inner)))
                .hint("it would be published with the students' folder around it; move it out, or delete it"))
        },
    )
}

/// A folder inside the students' one gets published with it.
fn refuse_students_folder(folder: &Path) -> Result<(), Diagnostic> {
    let is_students = |folder: &&Path| matches!(Manifest::read(folder), Ok(Some(manifest)) if !manifest.instructor);
    folder.ancestors().find(is_students).map_or(Ok(()), |students| {
        Err(Diagnostic::failure(format!("`{}` holds the student edition", shown(students)))
            .hint("the instructor edition would be published with it; leave out --output, or name another folder"))
    })
}

fn refuse_collisions(folder: &Path, contents: &Contents, claimed: &Claimed) -> Result<(), Diagnostic> {
    if !folder.exists() {
        return Ok(());
    }
    let mut parents = HashSet::new();
    let mut in_new_folders = contents.files.keys().filter(|path| parents.insert(path.parent()));
    if let Some(link) = in_new_folders.find_map(|path| linked_folder(folder, path)) {
        let message = format!("`{}` is a link, and a build writes only inside its folder", shown(&link.under(folder)));
        return Err(Diagnostic::failure(message).hint("replace the link with a folder"));
    }
    let stale = claimed.keys().filter(|path| !contents.files.contains_key(path));
    let leaving: HashSet<String> = stale.flat_map(CoursePath::ancestors).map(|path| path.folded()).collect();
    let in_the_way = |path: &CoursePath| {
        let is_dir = |path: &CoursePath| path.under(folder).symlink_metadata().map(|metadata| metadata.is_dir()).ok();
        match is_dir(path) {
            Some(false) if claimed.contains_key(path) => None,
            Some(_) => Some(path.clone()),
            None => path.parent().ancestors().find(|above| is_dir(above) == Some(false)),
        }
    };
    let blocking = contents.files.par_iter().filter_map(|(path, _)| in_the_way(path));
    let foreign: BTreeSet<_> = blocking.filter(|path| !leaving.contains(&path.folded())).collect();
    let Some(first) = foreign.first() else { return Ok(()) };
    let others = match foreign.len() - 1 {
        0 => String::new(),
        more => format!(" (and {more} more)"),
    };
    let name = first.under(folder);
    Err(Diagnostic::failure(format!("`{}`{others} is in the way, and no build wrote it", shown(&name)))
        .hint("move or delete it, or choose another folder with --output"))
}

/// A folder on the way to `path` that is a link, and so may lead anywhere.
pub fn linked_folder(folder: &Path, path: &CoursePath) -> Option<CoursePath> {
    path.parent().ancestors().find(|above| above.under(folder).is_symlink())
}
