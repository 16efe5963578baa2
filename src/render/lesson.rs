//! What a lesson's handout and its slides have in common.

use tera::Context;

use super::html::Writer;
use super::page::{Site, format_anchors};
use crate::document::{Block, BlockKind, Format, Lesson, Role, plain_text};
use crate::source::CoursePath;

/// Where this format of the lesson goes.
pub fn output_path(lesson: &Lesson, format: Format) -> CoursePath {
    lesson.outputs.get(&format).cloned().unwrap_or_default()
}

/// The template variables that come from the front matter.
pub fn context(lesson: &Lesson, site: &Site, path: &CoursePath, writer: &mut Writer) -> Context {
    let meta = &lesson.meta;
    let mut context = site.context(path, &meta.lang);
    context.insert("title", &lesson.name());
    context.insert("description", &plain_text(&meta.summary));
    context.insert("title_html", &writer.line(&meta.title));
    context.insert("subtitle_html", &writer.line(&meta.subtitle));
    context.insert("authors_html", &meta.authors.iter().map(|author| writer.line(author)).collect::<Vec<_>>());
    context.insert("date_html", &writer.line(&meta.date));
    context.insert("draft", &meta.draft);
    context.insert("formats", &format_anchors(&lesson.outputs, path));
    context
}

/// The blocks that `format` shows at the top level, with conditional content unwrapped.
pub fn top_level(blocks: &[Block], format: Format) -> Vec<&Block> {
    let mut shown = Vec::with_capacity(blocks.len());
    for block in blocks {
        match &block.kind {
            BlockKind::Container(container) => match &container.role {
                Role::Only(formats) if !formats.contains(&format) => {}
                Role::Only(_) if container.attrs.id.is_none() => shown.extend(top_level(&container.blocks, format)),
                _ => shown.push(block),
            },
            _ => shown.push(block),
        }
    }
    shown
}
