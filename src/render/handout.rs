//! A lesson as one page to read.

use serde::Serialize;
use tera::Context;

use super::html::Writer;
use super::lesson::{self, output_path, sections, top_level};
use super::url::fragment;
use super::{Navigation, Theme};
use crate::document::{Block, BlockKind, Format, Heading, Lesson};
use crate::source::{Bytes, CoursePath, Diagnostic};

#[derive(Serialize)]
struct ContentsEntry {
    url: String,
    title_html: String,
    nested: bool,
}

/// The page for the lesson's `Html` output.
pub fn handout(lesson: &Lesson, navigation: &Navigation, theme: &Theme) -> Result<Bytes, Diagnostic> {
    let _speaking = lesson.meta.language.speak();
    theme.render("handout.html", context(lesson, navigation, &output_path(lesson, Format::Html)))
}

pub(super) fn context(lesson: &Lesson, navigation: &Navigation, path: &CoursePath) -> Context {
    let mut blocks = top_level(&lesson.blocks, Format::Html);
    let mut headings = sections(&lesson.blocks, Format::Html);
    let mut writer = Writer::new(path, Format::Html);
    let mut context = lesson::context(lesson, navigation.site, path, &mut writer);
    if lesson.meta.title.is_empty() && opens_with_title(&blocks, &headings) {
        blocks.remove(0);
        let title = headings.remove(0);
        context.insert("title_id", &title.attrs.id);
        context.insert("title_html", &writer.heading_line(title));
    }
    writer.top_level = headings.iter().map(|heading| heading.level).min().unwrap_or(2);
    context.insert("summary_html", &writer.line(&lesson.meta.summary));
    context.insert("body_html", &writer.body(blocks));
    context.insert("footer_html", &writer.line(lesson.meta.footer(Format::Html)));
    context.insert("contents", &contents(if lesson.meta.contents { &headings } else { &[] }, &mut writer));
    context.insert("footnotes", &writer.take_footnotes());
    lesson::add_gathered(&mut context, &writer);
    for (name, neighbour) in [("previous", &navigation.previous), ("next", &navigation.next)] {
        context.insert(name, &neighbour.as_ref().map(|neighbour| neighbour.anchor(path, &lesson.name())));
    }
    context
}

/// The first block is a heading above all the others, as in a bookdown chapter.
fn opens_with_title(blocks: &[&Block], headings: &[&Heading]) -> bool {
    let Some(BlockKind::Heading(first)) = blocks.first().map(|block| &block.kind) else { return false };
    !first.content.is_empty() && headings[1..].iter().all(|heading| heading.level > first.level)
}

fn contents(headings: &[&Heading], writer: &mut Writer) -> Vec<ContentsEntry> {
    let top = writer.top_level;
    let listed = headings.iter().filter(|heading| heading.level <= top + 1 && !heading.attrs.has_class("unlisted"));
    let entry = |heading: &&Heading| {
        Some(ContentsEntry {
            url: fragment(heading.attrs.id.as_deref()?),
            title_html: writer.quoted(|writer| writer.heading_line(heading)),
            nested: heading.level > top,
        })
    };
    listed.filter_map(entry).collect()
}
