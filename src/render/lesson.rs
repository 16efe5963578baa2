//! What the writers of a lesson's formats have in common.

use tera::Context;

use super::html::Writer;
use super::page::{Site, format_anchors};
use crate::document::{Attrs, Block, BlockKind, Container, Format, Heading, Lesson, Role, plain_text};
use crate::source::CoursePath;

/// Where this format of the lesson goes.
pub fn output_path(lesson: &Lesson, format: Format) -> CoursePath {
    lesson.outputs.get(&format).cloned().unwrap_or_default()
}

/// The template variables that come from the front matter.
pub fn context(lesson: &Lesson, site: &Site, path: &CoursePath, writer: &mut Writer) -> Context {
    let meta = &lesson.meta;
    let mut context = site.context(path);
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

/// The template variables that are known only once the whole page is written.
pub fn add_gathered(context: &mut Context, writer: &Writer) {
    context.insert("frames", &writer.frames());
    context.insert("light_only", &writer.light_only);
}

/// Whether a writer of `format` shows the container.
pub fn is_shown(container: &Container, format: Format) -> bool {
    match &container.role {
        Role::Hidden => false,
        Role::Only(formats) => formats.contains(&format),
        _ => true,
    }
}

/// The blocks that `format` shows at the top level, with conditional content unwrapped.
pub fn top_level(blocks: &[Block], format: Format) -> Vec<&Block> {
    let mut shown = Vec::with_capacity(blocks.len());
    for block in blocks {
        match &block.kind {
            BlockKind::Container(container) if !is_shown(container, format) => {}
            BlockKind::Container(container) if only_groups(container) && container.attrs == Attrs::default() => {
                shown.extend(top_level(&container.blocks, format));
            }
            _ => shown.push(block),
        }
    }
    shown
}

/// The headings of the running text, as against those inside a box or a tab.
pub fn sections(blocks: &[Block], format: Format) -> Vec<&Heading> {
    let mut headings = Vec::new();
    for block in blocks {
        match &block.kind {
            BlockKind::Heading(heading) if !heading.content.is_empty() => headings.push(heading),
            BlockKind::Container(inner)
                if is_shown(inner, format) && (only_groups(inner) || inner.role == Role::Notes) =>
            {
                headings.extend(sections(&inner.blocks, format));
            }
            _ => {}
        }
    }
    headings
}

fn only_groups(container: &Container) -> bool {
    matches!(container.role, Role::Div | Role::Only(_)) && container.title.is_empty() && !container.private
}
