//! The words of every lesson, as a script: a page opened from `file://` cannot fetch data.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::lesson::is_shown;
use super::site::index_path;
use super::theme::asset_path;
use super::url::{fragment, relative_url};
use crate::document::{
    Block, BlockKind, Format, Heading, Html, Inline, Lesson, Math, Role, Style, Theorem, Visit, plain_text,
};
use crate::source::{Bytes, CoursePath};

/// One lesson's share of the index: the text of its handout, or else of its slides.
/// Empty for a lesson with neither.
pub fn search_entry(lesson: &Lesson) -> String {
    let Some((&format, path)) = lesson.outputs.first_key_value().filter(|(format, _)| **format <= Format::Slides)
    else {
        return String::new();
    };
    let mut words =
        Words { format, done: Vec::new(), section: Section::default(), field: Field::Text, open_details: 0 };
    words.inlines(&lesson.meta.summary);
    words.blocks(&lesson.blocks);
    words.done.push(words.section);
    for text in words.done.iter_mut().flat_map(|section| section.fields.values_mut()) {
        text.truncate(text.trim_end().len());
    }
    let sections: Vec<_> = words.done.iter().map(|part| (&part.anchor, &part.heading, &part.fields)).collect();
    let subtitle = plain_text(&lesson.meta.subtitle);
    let title = if subtitle.is_empty() { lesson.name() } else { format!("{}: {subtitle}", lesson.name()) };
    let entry = (title, relative_url(&index_path(), path), sections);
    serde_json::to_string(&entry).expect("strings are JSON")
}

/// Joins the results of [`search_entry`], given in course order.
pub fn search_index<'a>(entries: impl IntoIterator<Item = &'a str>) -> (CoursePath, Bytes) {
    let lines = entries.into_iter().filter(|entry| !entry.is_empty()).flat_map(|entry| [entry, ",\n"]);
    let parts = Vec::from_iter(["window.notesSearch = [\n"].into_iter().chain(lines).chain(["];\n"]));
    // The other cores wait for this, the largest file, so it is written in place and not copied there.
    let mut script = Bytes::from_iter(std::iter::repeat_n(0, parts.iter().map(|part| part.len()).sum()));
    let mut room = Bytes::make_mut(&mut script);
    parts.iter().for_each(|part| room.write_all(part.as_bytes()).expect("there is room for every part"));
    (asset_path("search.js"), script)
}

struct Words {
    format: Format,
    done: Vec<Section>,
    section: Section,
    /// Where words go at present.
    field: Field,
    /// How many of the author's own `<details>` are open.
    open_details: usize,
}

#[derive(Default)]
struct Section {
    anchor: String,
    heading: String,
    fields: BTreeMap<Field, String>,
}

/// The kinds of words in a section. Where two apply, the later one holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Field {
    Text,
    /// A second copy of words in bold, and of the titles of definitions and their kin.
    Terms,
    /// The list of references.
    Cited,
    /// Found, but never shown in an excerpt: whatever is folded or private, and displayed formulas.
    Unquoted,
}

impl Words {
    fn field(&self) -> Field {
        if self.open_details > 0 { Field::Unquoted } else { self.field }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.section.fields.entry(self.field()).or_default().push_str(text);
        }
    }

    fn gap(&mut self) {
        if self.section.fields.get(&self.field()).is_some_and(|text| !text.ends_with(' ')) {
            self.push(" ");
        }
    }

    fn within(&mut self, field: Field, read: impl FnOnce(&mut Self)) {
        let outer = self.field;
        self.field = outer.max(field);
        read(self);
        self.gap();
        self.field = outer;
    }

    fn term(&mut self, content: &[Inline]) {
        if self.field() == Field::Text {
            self.within(Field::Terms, |words| words.inlines(content));
        }
    }

    fn raw(&mut self, html: &Html) {
        let markup = html.markup.to_ascii_lowercase();
        self.open_details += markup.matches("<details").count();
        self.inlines(&html.fallback);
        self.open_details = self.open_details.saturating_sub(markup.matches("</details").count());
    }

    fn start_section(&mut self, heading: &Heading) {
        let anchor = heading.attrs.id.as_deref().map(fragment).unwrap_or_default();
        self.done.push(std::mem::replace(&mut self.section, Section { anchor, ..Section::default() }));
        self.inlines(&heading.content);
        self.section.heading = self.section.fields.remove(&Field::Text).unwrap_or_default();
    }
}

impl Visit for Words {
    fn block(&mut self, block: &Block) {
        self.gap();
        match &block.kind {
            BlockKind::Heading(heading) if self.field() == Field::Text => self.start_section(heading),
            BlockKind::Container(container) => match &container.role {
                _ if !is_shown(container, self.format) => {}
                Role::Notes | Role::Instructor if self.format == Format::Slides => {}
                Role::Method => {}
                role if is_unquoted(role) => self.within(Field::Unquoted, |words| words.inside_block(block)),
                role => {
                    if matches!(role, Role::Theorem(kind) if !matches!(kind, Theorem::Example | Theorem::Exercise)) {
                        self.term(&container.title);
                    }
                    self.inside_block(block);
                }
            },
            BlockKind::Definitions(definitions) => {
                definitions.iter().for_each(|definition| self.term(&definition.term));
                self.inside_block(block);
            }
            BlockKind::Code(code) if code.attrs.get("code-fold") == Some("true") => {
                self.within(Field::Unquoted, |words| words.push(&code.text));
            }
            BlockKind::Code(code) => self.push(&code.text),
            BlockKind::Interactive(interactive) => self.blocks(&interactive.blocks),
            BlockKind::Equation(_) => self.within(Field::Unquoted, |words| words.inside_block(block)),
            BlockKind::Bibliography(_) => self.within(Field::Cited, |words| words.inside_block(block)),
            BlockKind::Html(html) => self.raw(html),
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
            Inline::Html(html) => self.raw(html),
            Inline::Styled(Style::Only(formats), _) if !formats.contains(&self.format) => {}
            Inline::Styled(style, content) if style.restriction().as_ref().is_some_and(is_unquoted) => {
                self.within(Field::Unquoted, |words| words.inlines(content));
            }
            Inline::Styled(Style::Strong, content) => {
                self.term(content);
                self.inlines(content);
            }
            _ => self.inside_inline(inline),
        }
    }

    fn math(&mut self, math: &Math) {
        if let Some(formula) = &math.formula {
            self.push(&formula.plain_text());
        }
    }
}

fn is_unquoted(role: &Role) -> bool {
    matches!(role, Role::Solution | Role::Instructor | Role::Callout { folded: true, .. })
}
