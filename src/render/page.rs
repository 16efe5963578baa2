//! What templates are told about the course and about a page's place in it.

use serde::Serialize;
use tera::Context;

use super::theme::ASSETS;
use super::url::relative_url;
use crate::document::{Edition, Format, Outputs};
use crate::source::CoursePath;

/// The settings that show on every page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub title: String,
    /// Shown on the index. May be empty.
    pub description: String,
    /// A BCP 47 tag, for the pages that belong to no lesson.
    pub lang: String,
    pub edition: Edition,
    /// The whole course as one PDF, which the index links to.
    pub book: Option<CoursePath>,
}

/// All that a lesson's page shows of the rest of the course.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    pub site: &'a Site,
    pub previous: Option<Neighbour>,
    pub next: Option<Neighbour>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Neighbour {
    pub title: String,
    pub subtitle: String,
    pub path: CoursePath,
}

#[derive(Serialize)]
pub(super) struct Anchor<'a> {
    title: &'a str,
    url: String,
}

impl Site {
    /// The variables of every template, for the page at `path`.
    pub(super) fn context(&self, path: &CoursePath, lang: &str) -> Context {
        let root = "../".repeat(path.parent().parts().count());
        let mut context = Context::new();
        context.insert("course", &self.title);
        context.insert("instructor", &(self.edition == Edition::Instructor));
        context.insert("lang", [lang, &self.lang].into_iter().find(|tag| !tag.is_empty()).unwrap_or("en"));
        context.insert("assets", &format!("{root}{ASSETS}"));
        context.insert("root", &root);
        context
    }
}

impl Neighbour {
    /// A link from the page `from`. Where that has the same title, the subtitle tells the two apart.
    pub(super) fn anchor(&self, from: &CoursePath, own_title: &str) -> Anchor<'_> {
        let title = if self.title == own_title && !self.subtitle.is_empty() { &self.subtitle } else { &self.title };
        Anchor { title, url: relative_url(from, &self.path) }
    }
}

/// Links from the page `from` to a lesson's other files.
pub(super) fn format_anchors(outputs: &Outputs, from: &CoursePath) -> Vec<Anchor<'static>> {
    let title = |format: &Format| match format {
        Format::Html => "Handout",
        Format::Slides => "Slides",
        Format::Pdf => "PDF",
        Format::Docx => "Word",
    };
    let others = outputs.iter().filter(|(_, path)| *path != from);
    others.map(|(format, path)| Anchor { title: title(format), url: relative_url(from, path) }).collect()
}
