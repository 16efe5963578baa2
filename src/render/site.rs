//! The pages and the list of lessons that make a course one site.

use std::collections::BTreeMap;

use serde::Serialize;

use super::html::Writer;
use super::page::{Anchor, format_anchors};
use super::theme::asset_path;
use super::url::{main_output, relative_url};
use super::{Navigation, Neighbour, Site, Theme, handout};
use crate::document::{Format, Inline, Lesson, Outputs, plain_text};
use crate::language::say;
use crate::source::{Bytes, CoursePath, Diagnostic};

/// What the rest of the course shows of a lesson.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The heading that the lesson is listed under.
    pub part: Option<String>,
    title: Line,
    subtitle: Line,
    summary_html: String,
    footer_html: String,
    draft: bool,
    outputs: Outputs,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Line {
    text: String,
    html: String,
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
        let mut writer = Writer::new(&index, Format::Html);
        let mut html = |inlines: &[Inline]| writer.quoted(|writer| writer.line(inlines));
        Self {
            part: None,
            title: Line { text: lesson.name(), html: html(&meta.title) },
            subtitle: Line { text: plain_text(&meta.subtitle), html: html(&meta.subtitle) },
            summary_html: html(&meta.summary),
            footer_html: html(meta.footer(Format::Html)),
            draft: meta.draft,
            outputs: lesson.outputs.clone(),
        }
    }

    /// `None` for a lesson that this build makes no file of.
    pub fn neighbour(&self) -> Option<Neighbour> {
        let path = main_output(&self.outputs)?.clone();
        Some(Neighbour { title: self.title.text.clone(), subtitle: self.subtitle.text.clone(), path })
    }

    /// Some courses give every lecture the course's title, and name it in the subtitle.
    fn listing(&self, title_is_shared: bool) -> Option<Listing<'_>> {
        let index = index_path();
        let by_subtitle = title_is_shared && !self.subtitle.text.is_empty();
        let name = if by_subtitle { &self.subtitle } else { &self.title };
        let summary =
            if by_subtitle || !self.summary_html.is_empty() { &self.summary_html } else { &self.subtitle.html };
        Some(Listing {
            title: &name.text,
            title_html: &name.html,
            summary_html: summary,
            draft: self.draft,
            url: relative_url(&index, main_output(&self.outputs)?),
            formats: format_anchors(&self.outputs, &index),
        })
    }
}

/// `index.html`: the home lesson, if there is one, and then the others in course order.
pub fn index(home: Option<&Lesson>, entries: &[&Entry], site: &Site, theme: &Theme) -> Result<Bytes, Diagnostic> {
    let _speaking = home.map_or(&site.language, |home| &home.meta.language).speak();
    let path = index_path();
    let mut context = match home {
        Some(lesson) => handout::context(lesson, &Navigation { site, previous: None, next: None }, &path),
        None => {
            let mut context = site.context(&path);
            context.insert("title", &site.title);
            context.insert("description", &site.description);
            context.insert("footer_html", &entries.first().map(|entry| &entry.footer_html));
            context
        }
    };
    context.insert("book", &site.book.as_ref().map(|book| relative_url(&path, book)));
    context.insert("home", &home.is_some());
    context.insert("parts", &parts(entries, |listing| listing));
    theme.render("index.html", context)
}

/// `404.html`. A host serves it under any address, so it holds its own styles.
pub fn not_found(site: &Site, theme: &Theme) -> Result<Bytes, Diagnostic> {
    let _speaking = site.language.speak();
    let mut context = site.context(&index_path());
    context.insert("title", &say!(PageNotFound));
    context.insert("way_home", &say!(GoToCourse, course = &site.title));
    context.insert("style", &theme.style("styles/404.css")?);
    theme.render("404.html", context)
}

/// The list of lessons, as one script that every handout loads, so that no page repeats it.
pub fn navigation(entries: &[&Entry]) -> (CoursePath, Bytes) {
    let parts = parts(entries, |listing| (listing.title, listing.url));
    (asset_path("course.js"), format!("window.notesCourse = {};\n", serde_json::json!(parts)).into_bytes().into())
}

/// Runs of lessons under one heading, each with what `describe` keeps of its listing.
fn parts<'a, T>(entries: &[&'a Entry], describe: impl Fn(Listing<'a>) -> T) -> Vec<Part<'a, T>> {
    let mut uses = BTreeMap::<&str, usize>::new();
    for entry in entries {
        *uses.entry(&entry.title.text).or_default() += 1;
    }
    let lesson = |entry: &&'a Entry| entry.listing(uses[entry.title.text.as_str()] > 1).map(&describe);
    let part = |run: &[&'a Entry]| Part {
        title: run[0].part.as_deref().unwrap_or_default(),
        lessons: run.iter().filter_map(lesson).collect(),
    };
    entries.chunk_by(|a, b| a.part == b.part).map(part).filter(|part| !part.lessons.is_empty()).collect()
}

pub(super) fn index_path() -> CoursePath {
    CoursePath::new("index.html").unwrap_or_default()
}
