//! The words of every lesson, as a script: a page opened from `file://` cannot fetch data.

use super::lesson::is_shown;
use super::site::index_path;
use super::theme::asset_path;
use super::url::{fragment, relative_url};
use crate::document::{Block, BlockKind, Format, Inline, Lesson, Math, Role, Style, Visit, plain_text};
use crate::source::CoursePath;

/// One lesson's share of the index: the text of its handout, or else of its slides.
/// Empty for a lesson with neither.
pub fn search_entry(lesson: &Lesson) -> String {
    let Some((&format, path)) = lesson.outputs.first_key_value().filter(|(format, _)| **format <= Format::Slides)
    else {
        return String::new();
    };
    let mut words = Words { format, done: Vec::new(), section: Section::default() };
    words.inlines(&lesson.meta.summary);
    words.blocks(&lesson.blocks);
    words.done.push(words.section);
    let sections: Vec<_> = words.done.iter().map(|part| (&part.anchor, &part.heading, part.text.trim_end())).collect();
    let subtitle = plain_text(&lesson.meta.subtitle);
    let title = if subtitle.is_empty() { lesson.name() } else { format!("{}: {subtitle}", lesson.name()) };
    let entry = (title, relative_url(&index_path(), path), sections);
    serde_json::to_string(&entry).expect("strings are JSON")
}

/// Joins the results of [`search_entry`], given in course order.
pub fn search_index<'a>(entries: impl IntoIterator<Item = &'a str>) -> (CoursePath, String) {
    let mut script = String::from("window.notesSearch = [\n");
    script.extend(entries.into_iter().filter(|entry| !entry.is_empty()).flat_map(|entry| [entry, ",\n"]));
    (asset_path("search.js"), script + "];\n")
}

struct Words {
    format: Format,
    done: Vec<Section>,
    section: Section,
}

#[derive(Default)]
struct Section {
    anchor: String,
    heading: String,
    text: String,
}

impl Words {
    fn push(&mut self, text: &str) {
        self.section.text.push_str(text);
    }

    fn gap(&mut self) {
        if !self.section.text.is_empty() && !self.section.text.ends_with(' ') {
            self.push(" ");
        }
    }
}

impl Visit for Words {
    fn block(&mut self, block: &Block) {
        self.gap();
        match &block.kind {
            BlockKind::Heading(heading) => {
                let anchor = heading.attrs.id.as_deref().map(fragment).unwrap_or_default();
                let section = Section { anchor, heading: plain_text(&heading.content), text: String::new() };
                self.done.push(std::mem::replace(&mut self.section, section));
            }
            BlockKind::Container(container) => match &container.role {
                _ if !is_shown(container, self.format) => {}
                Role::Notes if self.format == Format::Slides => {}
                Role::Method => {}
                _ => self.inside_block(block),
            },
            BlockKind::Code(code) => self.push(&code.text),
            BlockKind::Interactive(interactive) => self.blocks(&interactive.blocks),
            // Nobody types a displayed formula into a search box, and it would clutter the excerpts.
            BlockKind::Equation(_) => {}
            _ => self.inside_block(block),
        }
        self.gap();
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(text) | Inline::Code(text) => self.push(text),
            Inline::LineBreak => self.gap(),
            Inline::Image(image) => self.push(&image.alt),
            Inline::Varying(varying) => self.inlines(&varying.content),
            Inline::Styled(Style::Only(formats), _) if !formats.contains(&self.format) => {}
            _ => self.inside_inline(inline),
        }
    }

    fn math(&mut self, math: &Math) {
        if let Some(formula) = &math.formula {
            self.push(&formula.plain_text());
        }
    }
}
