//! The steps that need the rest of the course: link one lesson, and write it in each format.

use std::sync::Arc;

use super::assemble::Look;
use super::prepare::Numbered;
use super::site::Content;
use super::{Member, Pass, Step};
use crate::document::{Format, Lesson, Resource};
use crate::memo::fingerprint;
use crate::render::{self, Place};
use crate::resolve::{self, Answers};
use crate::source::{Diagnostic, Diagnostics};

#[derive(Default)]
pub struct Finished {
    pub files: Vec<(Format, Content)>,
    pub resources: Vec<Resource>,
    pub search: String,
    /// Kept only when a page of the whole course is made from it.
    pub lesson: Option<Arc<Lesson>>,
    pub diagnostics: Diagnostics,
}

impl Pass<'_> {
    pub(super) fn finish(
        &self,
        (member, numbered): (&Member, &Numbered),
        answers: &Answers,
        place: &Place,
        look: &Arc<Look>,
    ) -> Step<Finished> {
        self.step(&self.cache.finished, fingerprint(&(member.prepared.id, answers, place, look.id)), |files| {
            let mut finished = Finished::default();
            let mut lesson = numbered.lesson.clone();
            resolve::link(&mut lesson, answers, files, &self.cache.resolved, &mut finished.diagnostics);
            // After an error the tree may still hold requests, which no writer accepts.
            if !member.prepared.diagnostics.iter().chain(&finished.diagnostics).any(Diagnostic::is_error) {
                finished.write(Arc::new(lesson), member.listed.is_home(), place, look);
            }
            finished
        })
    }
}

impl Finished {
    fn write(&mut self, lesson: Arc<Lesson>, is_home: bool, place: &Place, look: &Arc<Look>) {
        self.resources = resolve::resources(&lesson);
        self.search = render::search_entry(&lesson);
        for (&format, path) in &lesson.outputs {
            let page = match format {
                Format::Html if is_home && path.as_str() == super::assemble::HOME => {
                    self.lesson = Some(lesson.clone());
                    continue;
                }
                Format::Html => render::handout(&lesson, place, &look.theme),
                Format::Slides => render::slides(&lesson, place, &look.theme),
                Format::Pdf | Format::Docx => continue,
            };
            match page {
                Ok(page) => self.files.push((format, Content::text(page))),
                Err(error) => self.diagnostics.push(error),
            }
        }
    }
}
