//! A processor for the Citation Style Language, after its specification 1.0.2 and, where that leaves a choice, Pandoc.

mod cite;
mod disambiguate;
mod locale;
mod names;
mod numbers;
mod render;
mod sort;

use std::collections::HashMap;

use hayagriva::citationberg::taxonomy::{Kind, StandardVariable, Variable};
use hayagriva::citationberg::{
    IndependentStyle, LayoutRenderingElement as Element, TextTarget, ToAffixes, ToFormatting,
};

pub use self::cite::{Cited, History};
use self::locale::Locales;
use self::names::Given;
use self::render::{Occasion, Renderer, dressed};
use super::rich::{Quotes, Rich};
use super::work::{Date, Name, Work};

pub struct Processor<'a> {
    style: &'a IndependentStyle,
    macros: HashMap<&'a str, &'a [Element]>,
    locales: Locales<'a>,
    /// The style says where the letter of "2004a" goes.
    places_year_suffix: bool,
    /// In the order of the list.
    entries: Vec<Entry<'a>>,
}

/// A work, with what it takes to cite it among the others.
struct Entry<'a> {
    work: &'a Work,
    kind: Option<Kind>,
    number: usize,
    names_needed: usize,
    given_needed: HashMap<Name, Given>,
    year_suffix: Option<String>,
    is_ambiguous: bool,
}

/// An entry of the list of references.
pub struct Listed<'a> {
    pub key: &'a str,
    /// Such as "\[1\]".
    pub marker: Rich,
    pub text: Rich,
}

impl<'a> Processor<'a> {
    /// `works` are in the order in which they are first cited.
    pub fn new(style: &'a IndependentStyle, lang: &str, works: &[&'a Work]) -> Self {
        let mut this = Self {
            style,
            macros: style.macros.iter().map(|own| (own.name.as_str(), own.children.as_slice())).collect(),
            locales: Locales::new(style, lang),
            places_year_suffix: style
                .macros
                .iter()
                .map(|own| &own.children)
                .chain([&style.citation.layout.elements])
                .flatten()
                .any(has_year_suffix),
            entries: works.iter().zip(1..).map(|(work, number)| Entry::new(work, number)).collect(),
        };
        if let Some((list, sort)) = style.bibliography.as_ref().and_then(|list| Some((list, list.sort.as_ref()?))) {
            let mut order = Vec::from_iter(0..works.len());
            this.sort(&mut order, |at| *at, sort, &list.name_options);
            this.entries = order.into_iter().zip(1..).map(|(at, number)| Entry::new(works[at], number)).collect();
        }
        this.disambiguate();
        this
    }

    pub fn quotes(&self) -> Quotes<'a> {
        self.locales.quotes()
    }

    pub fn list(&self) -> Vec<Listed<'a>> {
        let Some(list) = &self.style.bibliography else { return Vec::new() };
        let mut last_author = None;
        let listed = |entry: &Entry<'a>| {
            // Given names are added to citations alone.
            let entry = Entry {
                year_suffix: entry.year_suffix.clone(),
                names_needed: entry.names_needed,
                ..Entry::new(entry.work, entry.number)
            };
            let render = |instead_of_author| {
                let mut renderer = Renderer::new(
                    self,
                    &entry,
                    &list.name_options,
                    Occasion { instead_of_author, ..Occasion::default() },
                );
                (renderer.parts(&list.layout.elements), renderer.author)
            };
            let (mut parts, author) = render(None);
            if author.is_some() && author == last_author && list.subsequent_author_substitute.is_some() {
                parts = render(list.subsequent_author_substitute.as_deref()).0;
            }
            last_author = author;
            let marker =
                if list.second_field_align.is_some() && parts.len() > 1 { parts.remove(0) } else { Rich::default() };
            let text = dressed(Rich::joined(parts, ""), list.layout.to_formatting(), &list.layout.to_affixes());
            Listed { key: &entry.work.key, marker: trimmed(marker), text: trimmed(text) }
        };
        self.entries.iter().map(listed).collect()
    }
}

impl<'a> Entry<'a> {
    fn new(work: &'a Work, number: usize) -> Self {
        let (kind, given_needed) = (work.kind.parse().ok(), HashMap::new());
        Self { work, kind, number, names_needed: 0, given_needed, year_suffix: None, is_ambiguous: false }
    }

    fn year(&self) -> Option<i32> {
        if let Some(Date::Parts([year, ..], _)) = self.work.dates.get("issued") { Some(*year) } else { None }
    }

    /// "Jeff61" or "KaRa95", for styles that cite by such labels.
    fn label(&self) -> String {
        let names = self.work.names.get("author").or(self.work.names.get("editor")).map_or(&[][..], Vec::as_slice);
        let each = (4 / names.len().max(1)).max(1);
        let letters: String = names.iter().take(4).flat_map(|name| name.family.chars().take(each)).collect();
        let year = self.year().map(|year| format!("{:02}", year % 100)).unwrap_or_default();
        format!("{letters}{year}{}", self.year_suffix.as_deref().unwrap_or_default())
    }
}

fn has_year_suffix(element: &Element) -> bool {
    match element {
        Element::Text(text) => {
            matches!(text.target, TextTarget::Variable { var: Variable::Standard(StandardVariable::YearSuffix), .. })
        }
        Element::Group(group) => group.children.iter().any(has_year_suffix),
        Element::Choose(choose) => {
            let otherwise = choose.otherwise.iter().map(|branch| &branch.children);
            choose.branches().map(|branch| &branch.children).chain(otherwise).flatten().any(has_year_suffix)
        }
        _ => false,
    }
}

fn trimmed(mut text: Rich) -> Rich {
    text.0.first_mut().into_iter().for_each(|first| first.text = first.text.trim_start().to_owned());
    text.0.last_mut().into_iter().for_each(|last| last.text.truncate(last.text.trim_end().len()));
    text
}
