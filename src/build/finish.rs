//! The steps that need the rest of the course: link one lesson, and write it in each format.

use std::sync::Arc;

use super::prepare::Numbered;
use super::schedule::{self, Row};
use super::shared::{HOME, Look};
use super::site::Content;
use super::{Member, Pass, Step};
use crate::document::{Format, Lesson, Resource};
use crate::memo::fingerprint;
use crate::render::{self, Navigation, Theme};
use crate::resolve::{self, Answers};
use crate::source::{Diagnostic, Diagnostics};

#[derive(Default)]
pub struct Finished {
    pub files: Vec<(Format, Content)>,
    pub resources: Vec<Resource>,
    pub search: String,
    /// Its handout is the home page, which is made later, with the list of lessons.
    pub is_home: bool,
    /// Kept only for the home page and the book.
    pub lesson: Option<Arc<Lesson>>,
    pub diagnostics: Diagnostics,
}

impl Pass<'_> {
    pub(super) fn finish(
        &self,
        (member, numbered): (&Member, &Numbered),
        answers: &Answers,
        navigation: &Navigation,
        schedule: &[Row],
        look: &Arc<Look>,
    ) -> Step<Finished> {
        let in_book = self.book_path().is_some();
        let schedule = member.prepared.has_schedule.then_some(schedule);
        let key = fingerprint(&(member.prepared.id, answers, navigation, schedule, look.id, in_book));
        self.step(&self.cache.finished, key, |files| {
            let mut finished = Finished::default();
            let mut lesson = numbered.lesson.clone();
            if let Some(rows) = schedule {
                schedule::fill(&mut lesson, rows);
            }
            resolve::link(&mut lesson, answers, files, &self.cache.resolved, &mut finished.diagnostics);
            // After an error the tree may still hold requests, which no writer accepts.
            if !member.prepared.diagnostics.iter().chain(&finished.diagnostics).any(Diagnostic::is_error) {
                let lesson = Arc::new(lesson);
                let handout = lesson.outputs.get(&Format::Html);
                finished.is_home = member.listed.is_home() && handout.is_some_and(|path| path.as_str() == HOME);
                finished.write(&lesson, navigation, look);
                finished.lesson = (finished.is_home || in_book).then_some(lesson);
            }
            finished
        })
    }
}

impl Finished {
    fn write(&mut self, lesson: &Arc<Lesson>, navigation: &Navigation, look: &Arc<Look>) {
        self.resources = resolve::resources(lesson);
        self.search = render::search_entry(lesson);
        let later = |print: fn(&Lesson, &render::Site, &Theme, &mut Diagnostics) -> Option<Vec<u8>>| {
            let (lesson, site, look) = (lesson.clone(), navigation.site.clone(), look.clone());
            Content::later(move |diagnostics| print(&lesson, &site, &look.theme, diagnostics))
        };
        for &format in lesson.outputs.keys() {
            let content = match format {
                Format::Html if self.is_home => continue,
                Format::Html => render::handout(lesson, navigation, &look.theme).map(Content::Ready),
                Format::Slides => render::slides(lesson, navigation, &look.theme).map(Content::Ready),
                Format::Pdf => Ok(later(render::pdf::handout)),
                Format::Docx => Ok(later(render::docx::handout)),
            };
            match content {
                Ok(content) => self.files.push((format, content)),
                Err(error) => self.diagnostics.push(error),
            }
        }
    }
}
