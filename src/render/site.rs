//! The pages and the list of lessons that make a course one site.

use serde::Serialize;

use super::html::Writer;
use super::page::{Anchor, format_anchors};
use super::theme::asset_path;
use super::url::{main_output, relative_url};
use super::{Neighbour, Place, Site, Theme, handout};
use crate::document::{Format, Lesson, Outputs};
use crate::source::{CoursePath, Diagnostic};

/// What the rest of the course shows of a lesson.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The heading that the lesson is listed under.
    pub part: Option<String>,
    title: String,
    title_html: String,
    summary_html: String,
    draft: bool,
    outputs: Outputs,
}

#[derive(Serialize)]
struct Part<'a, T> {
    title: &'a str,
    lessons: Vec<T>,
}

#[derive(Serialize)]
struct Listing<'a> {
    title: &'a str,
    title_html: &'a str,
    summary_html: &'a str,
    draft: bool,
    url: String,
    formats: Vec<Anchor<'a>>,
}

impl Entry {
    pub fn new(lesson: &Lesson) -> Self {
        let (meta, index) = (&lesson.meta, index_path());
        let summary = if meta.summary.is_empty() { &meta.subtitle } else { &meta.summary };
        let mut writer = Writer::new(&index, Format::Html);
        Self {
            part: None,
            title: lesson.name(),
            title_html: writer.quoted(|writer| writer.line(&meta.title)),
            summary_html: writer.quoted(|writer| writer.line(summary)),
            draft: meta.draft,
            outputs: lesson.outputs.clone(),
        }
    }

    /// `None` for a lesson that this build makes no file of.
    pub fn neighbour(&self) -> Option<Neighbour> {
        Some(Neighbour { title: self.title.clone(), path: main_output(&self.outputs)?.clone() })
    }

    fn listing(&self, url: String) -> Listing<'_> {
        let Self { title, title_html, summary_html, draft, .. } = self;
        Listing {
            title,
            title_html,
            summary_html,
            draft: *draft,
            url,
            formats: format_anchors(&self.outputs, &index_path()),
        }
    }
}

/// `index.html`: the home lesson, if there is one, and then the others in course order.
pub fn index(home: Option<&Lesson>, entries: &[&Entry], site: &Site, theme: &Theme) -> Result<String, Diagnostic> {
    let path = index_path();
    let mut context = match home {
        Some(lesson) => handout::context(lesson, &Place { site, previous: None, next: None }, &path),
        None => {
            let mut context = site.context(&path, "");
            context.insert("title", &site.title);
            context.insert("description", &site.description);
            context
        }
    };
    context.insert("book", &site.book.as_ref().map(|book| relative_url(&path, book)));
    context.insert("home", &home.is_some());
    context.insert("parts", &parts(entries, Entry::listing));
    theme.render("index.html", &context)
}

/// `404.html`. A host serves it under any address, so it holds its own styles.
pub fn not_found(site: &Site, theme: &Theme) -> Result<String, Diagnostic> {
    let mut context = site.context(&index_path(), "en");
    context.insert("title", "Page not found");
    context.insert("style", &theme.style("styles/404.css")?);
    theme.render("404.html", &context)
}

/// The list of lessons, as one script that every handout loads, so that no page repeats it.
pub fn navigation(entries: &[&Entry]) -> (CoursePath, String) {
    let parts = parts(entries, |entry, url| (&entry.title, url));
    (asset_path("course.js"), format!("window.notesCourse = {};\n", serde_json::json!(parts)))
}

/// Runs of lessons under one heading. `describe` gets each with its address from the top.
fn parts<'a, T>(entries: &[&'a Entry], describe: impl Fn(&'a Entry, String) -> T) -> Vec<Part<'a, T>> {
    let index = index_path();
    let lesson = |entry: &&'a Entry| Some(describe(entry, relative_url(&index, main_output(&entry.outputs)?)));
    let part = |run: &[&'a Entry]| Part {
        title: run[0].part.as_deref().unwrap_or_default(),
        lessons: run.iter().filter_map(lesson).collect(),
    };
    entries.chunk_by(|a, b| a.part == b.part).map(part).filter(|part| !part.lessons.is_empty()).collect()
}

pub(super) fn index_path() -> CoursePath {
    CoursePath::new("index.html").unwrap_or_default()
}
