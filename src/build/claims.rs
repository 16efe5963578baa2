//! One owner for each output path, on every file system.

use std::collections::{BTreeMap, HashMap};

use super::formats::output_file;
use super::site::Content;
use crate::document::{Format, Lesson};
use crate::source::{Bytes, CoursePath, Diagnostic, Diagnostics, Severity, Span};

#[derive(Clone)]
pub enum Owner {
    /// With the place that names the output.
    Lesson(Span),
    /// A page, style or script of the whole site.
    Site,
    /// A file copied from the course.
    Copy,
}

impl Owner {
    pub fn of(lesson: &Lesson, format: Format) -> Self {
        Self::Lesson(output_file(lesson, format).map_or_else(|| lesson.source.span(0..0), |(_, span)| span.clone()))
    }
}

#[derive(Default)]
pub struct Claims {
    files: BTreeMap<CoursePath, Content>,
    /// By folded path.
    owners: HashMap<String, (CoursePath, Owner)>,
    clashes: Diagnostics,
}

impl Claims {
    pub fn claim(&mut self, path: CoursePath, content: Content, owner: Owner) {
        if let Some((earlier, first)) = self.owners.get(&path.folded()) {
            let message = if *earlier == path {
                format!("two outputs are named `{path}`")
            } else {
                format!("the outputs `{earlier}` and `{path}` differ only by case, so one would replace the other")
            };
            self.clashes.push(clash(message, first, &owner));
        } else {
            self.owners.insert(path.folded(), (path.clone(), owner));
            self.files.insert(path, content);
        }
    }

    pub fn unless_claimed(&mut self, path: CoursePath, content: Content) {
        if !self.owners.contains_key(&path.folded()) {
            self.claim(path, content, Owner::Site);
        }
    }

    /// Claims `path` for a file of the course. Many lessons may use one file, under any spelling.
    ///
    /// A file that has the name of a lesson's output is an old rendering of it, which may show
    /// what is now withheld. The new one takes its place.
    pub fn copy(&mut self, path: &CoursePath, bytes: &Bytes) {
        let content = Content::Ready(bytes.clone());
        let is_same = |held: &Bytes| Bytes::ptr_eq(held, bytes) || held == bytes;
        match self.owners.get(&path.folded()) {
            Some((earlier, Owner::Copy)) if self.files[earlier].ready().is_some_and(is_same) => {
                self.files.insert(path.clone(), content);
            }
            Some((earlier, Owner::Lesson(_))) if earlier == path => {}
            _ => self.claim(path.clone(), content, Owner::Copy),
        }
    }

    pub fn settle(mut self, diagnostics: &mut Diagnostics) -> BTreeMap<CoursePath, Content> {
        for path in self.files.keys() {
            if let Some((file, first)) = path.parent().ancestors().find_map(|up| self.owners.get(&up.folded())) {
                let message = format!("the output `{file}` has the name of the folder that `{path}` needs");
                self.clashes.push(clash(message, first, &self.owners[&path.folded()].1));
            }
        }
        diagnostics.append(&mut self.clashes);
        self.files
    }
}

fn clash(message: String, first: &Owner, second: &Owner) -> Diagnostic {
    let error = match (first, second) {
        (Owner::Lesson(first), Owner::Lesson(second)) if first != second => {
            Diagnostic::error(second, message).label("the second").related(first, "the first")
        }
        (Owner::Lesson(span), Owner::Site) | (Owner::Site, Owner::Lesson(span)) => {
            Diagnostic::error(span, message).label("the site itself needs this name")
        }
        (Owner::Lesson(span), _) | (_, Owner::Lesson(span)) => Diagnostic::error(span, message),
        _ => Diagnostic::new(Severity::Error, None, message),
    };
    error.hint("rename one of the files, or give its format another `output-file`")
}
