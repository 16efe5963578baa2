//! `notes templates`: lists the built-in templates, or copies one into a course for editing.

use std::io;
use std::path::Path;

use super::new::create;
use super::report::{self, Failed};
use crate::build::{TEMPLATES, built_in_templates};
use crate::source::{CoursePath, Diagnostic, nearest};

pub fn run(name: Option<&str>, course: &Path) -> Result<(), Failed> {
    let templates = built_in_templates();
    let Some(asked) = name else {
        report::print(&templates.keys().flat_map(|name| [name, "\n"]).collect::<String>());
        return Ok(());
    };
    let asked = asked.replace('\\', "/");
    let asked = asked.strip_prefix(&format!("{TEMPLATES}/")).unwrap_or(&asked);
    let name = chosen(asked, &templates.keys().copied().collect::<Vec<_>>())?;
    if !course.is_dir() {
        let error = Diagnostic::failure(format!("there is no course folder `{}`", course.display()));
        return Err(error.hint("name the folder that holds the course").into());
    }
    let path = CoursePath::new(&format!("{TEMPLATES}/{name}")).unwrap_or_default().under(course);
    create(&path, templates[name]).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Diagnostic::failure(format!("`{}` is there already", path.display()))
            .hint("edit it, or move it away to start again from the built-in one"),
        _ => Diagnostic::failure(format!("cannot write `{}`: {error}", path.display()))
            .hint("name a course where you may write"),
    })?;
    report::status(&format!("Wrote {}. The course now uses it; delete it to go back.", path.display()));
    Ok(())
}

/// A template goes by its path, or by its file's name if no other has that.
fn chosen<'a>(asked: &str, names: &[&'a str]) -> Result<&'a str, Diagnostic> {
    let file = |name: &'a str| name.rsplit('/').next().unwrap_or(name);
    let found: Vec<_> = names.iter().copied().filter(|name| *name == asked || file(name) == asked).collect();
    match found[..] {
        [only] => Ok(only),
        [] => {
            let hint = match nearest(asked, names.iter().flat_map(|name| [*name, file(name)])) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`notes templates` lists them".to_owned(),
            };
            Err(Diagnostic::failure(format!("there is no template `{asked}`")).hint(hint))
        }
        _ => Err(Diagnostic::failure(format!("more than one template is named `{asked}`"))
            .hint(format!("write one of `{}`", found.join("`, `")))),
    }
}
