//! Citations and the list of references, formatted by hayagriva.

mod bibtex;
mod shelf;
mod styles;

use std::collections::BTreeMap;

use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::citationberg::{CitationFormat, IndependentStyle, LocaleCode, StyleCategory, StyleClass};
use hayagriva::{
    BibliographyDriver, BibliographyItem, BibliographyRequest, CitationItem, CitationRequest, CitePurpose, Elem,
    ElemMeta, Entry, LocatorPayload, RenderedCitation, SpecificLocator,
};

pub use self::bibtex::Bibliography;
use self::shelf::Shelf;
use super::Cache;
use crate::document::{
    Attrs, BibliographyEntry, Block, BlockKind, Citation, Cite, Heading, Inline, Lesson, Style, Target, Visit,
    VisitMut, plain_text,
};
use crate::source::{Diagnostics, Files, Span};

pub fn cite(lesson: &mut Lesson, files: &Files, cache: &Cache, diagnostics: &mut Diagnostics) {
    let mut found = Citations::default();
    found.lesson(lesson);
    if found.all.is_empty() && lesson.meta.uncited.is_empty() {
        return;
    }
    let shelf = Shelf::of(lesson, files, cache, diagnostics);
    let mut works = BTreeMap::new();
    for citation in &found.all {
        works.extend(
            citation
                .items
                .iter()
                .filter_map(|item| Some((item.key.as_str(), shelf.entry(item, citation, diagnostics)?))),
        );
    }
    let is_listed = |key: &&str| lesson.meta.uncited.iter().any(|wanted| wanted == "*" || wanted == key);
    let uncited: Vec<_> = shelf.keys().filter(is_listed).filter_map(|key| shelf.get(key)?.0.as_ref()).collect();
    let style =
        (!works.is_empty() || !uncited.is_empty()).then(|| styles::style(lesson, files, cache, diagnostics)).flatten();
    let (rendered, entries) = match &style {
        Some(style) => render(&found.all, &works, &uncited, style, lesson),
        None => (vec![Vec::new(); found.all.len()], Vec::new()),
    };
    let complete = |(citation, content)| with_unknown_keys(citation, content, &works, shelf.is_empty());
    let rendered: Vec<_> = found.all.iter().zip(rendered).map(complete).collect();
    if !found.has_list && !entries.is_empty() {
        add_list(lesson);
    }
    Filler { citations: rendered.into_iter(), entries }.lesson(lesson);
}

#[derive(Default)]
struct Citations {
    all: Vec<Citation>,
    has_list: bool,
}

impl Visit for Citations {
    fn block(&mut self, block: &Block) {
        self.has_list |= matches!(block.kind, BlockKind::Bibliography(_));
        self.inside_block(block);
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Citation(citation) => self.all.push(Citation::clone(citation)),
            _ => self.inside_inline(inline),
        }
    }
}

/// Each citation's known works as text, and the list of references.
fn render(
    citations: &[Citation],
    works: &BTreeMap<&str, &Entry>,
    uncited: &[&Entry],
    style: &IndependentStyle,
    lesson: &Lesson,
) -> (Vec<Vec<Inline>>, Vec<BibliographyEntry>) {
    let (locales, locale) =
        (styles::locales(), Some(LocaleCode(lesson.meta.lang.clone())).filter(|code| code.0 != "en"));
    let is_numeric = style
        .info
        .category
        .iter()
        .any(|category| matches!(category, StyleCategory::CitationFormat { format: CitationFormat::Numeric }));
    let known = |citation: &'_ Citation| -> Vec<Cite> {
        citation.items.iter().filter(|item| works.contains_key(&*item.key)).cloned().collect()
    };
    let cited: Vec<Vec<Cite>> = citations.iter().map(known).collect();
    let mut driver = BibliographyDriver::new();
    for (citation, items) in citations.iter().zip(&cited).filter(|(_, items)| !items.is_empty()) {
        let items = items.iter().map(|item| {
            let locator = locator(item).0.map(|(kind, place)| SpecificLocator(kind, LocatorPayload::Str(place)));
            let year_only = (item.suppress_author && !is_numeric).then_some(CitePurpose::Year);
            CitationItem::new(
                works[&*item.key],
                locator,
                None,
                false,
                citation.in_text.then_some(CitePurpose::Prose).or(year_only),
            )
        });
        driver.citation(CitationRequest::new(items.collect(), style, locale.clone(), locales, None));
    }
    for entry in uncited {
        driver.citation(CitationRequest::new(
            vec![CitationItem::new(*entry, None, None, true, None)],
            style,
            locale.clone(),
            locales,
            None,
        ));
    }
    let rendered = driver.finish(BibliographyRequest::new(style, locale, locales));
    let mut texts = rendered.citations.iter();
    let text = |(citation, items): (&Citation, &Vec<Cite>)| {
        let text = (!items.is_empty()).then(|| texts.next()).flatten();
        text.map(|text| citation_text(text, citation, items, style)).unwrap_or_default()
    };
    let span = lesson.source.span(0..0);
    let entries = rendered
        .bibliography
        .iter()
        .flat_map(|list| &list.items)
        .map(|item| list_entry(item, &lesson.meta.lang, &span));
    (citations.iter().zip(&cited).map(text).collect(), entries.collect())
}

fn citation_text(
    text: &RenderedCitation,
    citation: &Citation,
    items: &[Cite],
    style: &IndependentStyle,
) -> Vec<Inline> {
    let linked = |element: &Elem, content: Vec<Inline>| {
        let Some(item) =
            element.meta.as_ref().and_then(|meta| if let ElemMeta::Entry(at) = meta { items.get(*at) } else { None })
        else {
            return content;
        };
        let before = (!item.prefix.is_empty()).then(|| Inline::text(format!("{} ", item.prefix)));
        let link = styles::link(content, Target::Here(format!("ref-{}", item.key)), &citation.span);
        let rest = locator(item).1;
        let gap = if rest.starts_with(char::is_alphanumeric) { " " } else { "" };
        before
            .into_iter()
            .chain([link])
            .chain((!rest.is_empty()).then(|| Inline::text(format!("{gap}{rest}"))))
            .collect()
    };
    let mut content = styles::inlines(&text.citation.0, &citation.span, &linked);
    if style.settings.class == StyleClass::Note && !citation.in_text {
        return vec![Inline::Footnote(vec![Block::new(BlockKind::Paragraph(content), &citation.span)])];
    }
    if items.iter().any(|item| item.suppress_author) && !plain_text(&content).ends_with([')', ']']) {
        content.insert(0, Inline::text("("));
        content.push(Inline::text(")"));
    }
    content
}

fn list_entry(item: &BibliographyItem, lang: &str, span: &Span) -> BibliographyEntry {
    let inlines = |children| styles::inlines(children, span, &|_, content| content);
    BibliographyEntry {
        id: format!("ref-{}", item.key),
        marker: inlines(item.first_field.as_slice()),
        content: styles::punctuated(inlines(&item.content.0), lang),
    }
}

/// The locator that starts a suffix such as `, pp. 3-5, and elsewhere`, and the rest of the suffix.
fn locator(Cite { suffix, suppress_author, .. }: &Cite) -> (Option<(Locator, &str)>, &str) {
    let text = suffix.trim_start_matches([',', ' ', '\u{a0}']);
    let (word, after) = text.split_at(text.find(|c: char| !c.is_alphabetic() && c != '§').unwrap_or(text.len()));
    let kind = match word.to_lowercase().trim_end_matches('s') {
        // hayagriva gives a year with no locator, so the author's own words follow it.
        _ if *suppress_author => return (None, suffix),
        "" | "p" | "pp" | "page" => Locator::Page,
        "ch" | "chap" | "chapter" => Locator::Chapter,
        "sec" | "section" | "§" => Locator::Section,
        "fig" | "figure" => Locator::Figure,
        "vol" | "volume" => Locator::Volume,
        _ => return (None, suffix),
    };
    let after = after.trim_start_matches(['.', ' ', '\u{a0}']);
    let length = after.find(|c: char| !c.is_ascii_digit() && !"-–., ".contains(c)).unwrap_or(after.len());
    let place = after[..length].trim_end_matches(|c: char| !c.is_ascii_digit());
    let rest = &after[place.len()..];
    if place.is_empty() || rest.starts_with(char::is_alphanumeric) {
        (None, suffix)
    } else {
        (Some((kind, place)), rest)
    }
}

fn with_unknown_keys(
    citation: &Citation,
    mut content: Vec<Inline>,
    works: &BTreeMap<&str, &Entry>,
    no_shelf: bool,
) -> Vec<Inline> {
    for Cite { key, prefix, suffix, .. } in citation.items.iter().filter(|item| !works.contains_key(&*item.key)) {
        content.extend((!content.is_empty()).then(|| Inline::text(" ")));
        let (gap, space) = (
            if prefix.is_empty() { "" } else { " " },
            if suffix.starts_with(char::is_alphanumeric) { " " } else { "" },
        );
        content.push(match citation.in_text {
            true if no_shelf => Inline::text(citation.span.text()),
            true => Inline::Flaw(format!("@{key}{space}{suffix}")),
            false => Inline::Flaw(format!("[{prefix}{gap}@{key}{space}{suffix}]")),
        });
    }
    content
}

/// Ends the lesson with its references, under the author's last heading if nothing else is there.
fn add_list(lesson: &mut Lesson) {
    let span = lesson.source.span(lesson.source.text().len()..lesson.source.text().len());
    let levels = lesson
        .blocks
        .iter()
        .filter_map(|block| if let BlockKind::Heading(heading) = &block.kind { Some(heading.level) } else { None });
    let level = levels.min().unwrap_or(2);
    if !lesson.blocks.last().is_some_and(|last| matches!(last.kind, BlockKind::Heading(_))) {
        let attrs =
            Attrs { id: Some("cited-works".to_owned()), classes: vec!["unnumbered".to_owned()], pairs: Vec::new() };
        let heading = Heading { level, attrs, content: vec![Inline::text("References")], number: None };
        lesson.blocks.push(Block::new(BlockKind::Heading(heading), &span));
    }
    lesson.blocks.push(Block::new(BlockKind::Bibliography(Vec::new()), &span));
}

/// Puts the citations back in the order in which they were found, and fills the first list.
struct Filler {
    citations: std::vec::IntoIter<Vec<Inline>>,
    entries: Vec<BibliographyEntry>,
}

impl VisitMut for Filler {
    fn block(&mut self, block: &mut Block) {
        match &mut block.kind {
            BlockKind::Bibliography(entries) => *entries = std::mem::take(&mut self.entries),
            _ => self.inside_block(block),
        }
    }

    fn inline(&mut self, inline: &mut Inline) {
        match inline {
            Inline::Citation(_) => {
                let attrs = Attrs { classes: vec!["citation".to_owned()], ..Attrs::default() };
                *inline = Inline::Styled(Style::Span(Box::new(attrs)), self.citations.next().unwrap_or_default());
            }
            _ => self.inside_inline(inline),
        }
    }
}
