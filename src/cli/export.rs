//! `notes export`: one block's model and data, for Stan or JAGS.

use std::fs;
use std::path::Path;

use super::arguments::LanguageName;
use super::report::{self, Failed};
use crate::display;
use crate::export::Language;
use crate::source::Diagnostic;

pub fn run(file: &Path, language: LanguageName, folder: &Path) -> Result<(), Failed> {
    let language = match language {
        LanguageName::Stan => Language::Stan,
        LanguageName::Jags => Language::Jags,
    };
    let (source, files) = super::eval::open(file)?;
    let written = display::export(&source, &files, language)?;
    // A file that differs may be one that the user has worked on.
    let differs = |(name, text): &&(&str, String)| fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes());
    if let Some((name, _)) = written.iter().find(differs) {
        let fault = Diagnostic::failure(format!("{} exists already, with other contents", folder.join(name).display()));
        return Err(fault.hint("move it away, or give --output another folder").into());
    }
    for (name, text) in written {
        let path = folder.join(name);
        let unwritable = |error| {
            Diagnostic::failure(format!("cannot write {}: {error}", path.display()))
                .hint("give --output a folder that you can write in")
        };
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, text)).map_err(unwritable)?;
        report::print(&format!("{}\n", path.display()));
    }
    Ok(())
}
