//! Copies of generated files that someone has changed, made before a build replaces or deletes them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::source::CoursePath;

/// A file of the output, and where it was copied.
#[derive(Clone, Debug)]
pub struct Rescued {
    pub path: CoursePath,
    pub copy: PathBuf,
    /// The manifest has no record of what was written, so the file may well be as a build left it.
    pub is_precaution: bool,
}

/// Writes `bytes` as `path` below `folder`, with a number in its name if an earlier copy differs.
pub fn keep(path: &CoursePath, bytes: &[u8], folder: &Path) -> io::Result<PathBuf> {
    let inner = path.parent().under(folder);
    fs::create_dir_all(&inner)?;
    // The copies may hold answers, and a course's repository may be public.
    fs::write(folder.join(".gitignore"), "*\n")?;
    let (mut name, mut number) = (path.name().to_owned(), 1);
    loop {
        let copy = inner.join(&name);
        match File::create_new(&copy) {
            Ok(mut file) => return file.write_all(bytes).and_then(|()| file.sync_all()).map(|()| copy),
            Err(error) if !copy.exists() => return Err(error),
            Err(_) if fs::read(&copy).is_ok_and(|held| held == bytes) => return Ok(copy),
            Err(_) => number += 1,
        }
        name = format!("{} ({number}){}", path.stem(), &path.name()[path.stem().len()..]);
    }
}
