//! `notes eval`: one block, outside any lesson.

use std::io::{self, Read};
use std::path::Path;

use super::progress::Bar;
use super::report::{self, Failed};
use crate::display;
use crate::source::{CoursePath, Diagnostic, Files, ReadError, Source};

pub fn run(file: &Path, json: bool) -> Result<(), Failed> {
    let (source, files) = open(file)?;
    let bar = Bar::of_block();
    let text = display::eval(&source, &files, json);
    drop(bar);
    report::print(&text?);
    Ok(())
}

pub fn open(file: &Path) -> Result<(Source, Files), Diagnostic> {
    let unreadable = |error: io::Error| ReadError::from(error).diagnostic(&file.to_string_lossy(), None);
    let mut bytes = Vec::new();
    let (root, path) = if file == Path::new("-") {
        io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
        (Path::new("."), CoursePath::new("<stdin>"))
    } else {
        bytes = std::fs::read(file).map_err(unreadable)?;
        locate(file)
    };
    Ok((Source::decode(path.unwrap_or_default(), &bytes, None)?, Files::new(root).map_err(unreadable)?))
}

/// The folder that stands for the course, and the file's path in it. Below the working folder a
/// file keeps the name that was typed, so that messages can be followed from there.
fn locate(file: &Path) -> (&Path, Option<CoursePath>) {
    match (CoursePath::new(&file.to_string_lossy()), file.parent(), file.file_name()) {
        (None, Some(folder), Some(name)) => (folder, CoursePath::new(&name.to_string_lossy())),
        (path, ..) => (Path::new("."), path),
    }
}
