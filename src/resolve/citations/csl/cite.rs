//! A citation: its works in order, run together where the style collapses them.

use hayagriva::citationberg::taxonomy::{Locator, OtherTerm};
use hayagriva::citationberg::{Affixes, Collapse, StyleClass, ToFormatting};

use super::Processor;
use super::render::{Occasion, Position, Renderer, dressed};
use crate::document::Cite;
use crate::resolve::citations::rich::{Address, Rich};

/// A citation's text.
#[derive(Default)]
pub struct Cited {
    /// Of "Dobson (2018)", the name.
    pub author: Rich,
    pub rest: Rich,
}

/// What has been cited so far, which decides between a full citation, a short one and "ibid.".
#[derive(Default)]
pub struct History {
    seen: Vec<usize>,
    last: Option<(usize, Option<(Locator, String)>)>,
}

struct Item<'a> {
    cite: &'a Cite,
    entry: usize,
    occasion: Occasion<'a>,
    /// The author's words after the locator.
    suffix: &'a str,
    author: Rich,
}

impl Item<'_> {
    fn is_bare(&self) -> bool {
        self.cite.prefix.is_empty() && self.cite.suffix.is_empty()
    }
}

impl History {
    fn position(&mut self, entry: usize, locator: Option<(Locator, &str)>) -> Position {
        let locator = locator.map(|(kind, place)| (kind, place.to_owned()));
        let position = match self.last.replace((entry, locator.clone())) {
            Some(last) if last == (entry, locator.clone()) => Position::Ibid,
            Some((last, _)) if last == entry && locator.is_some() => Position::IbidWithLocator,
            _ if self.seen.contains(&entry) => Position::Subsequent,
            _ => Position::First,
        };
        self.seen.extend((position == Position::First).then_some(entry));
        position
    }
}

impl Processor<'_> {
    /// Works that the processor was not given are left out.
    pub fn cite(&self, cites: &[Cite], in_text: bool, history: &mut History) -> Cited {
        let layout = &self.style.citation.layout;
        let mut items = self.items(cites);
        for item in &mut items {
            item.occasion.position = history.position(item.entry, item.occasion.locator);
            item.author = self.rendered(item).1;
        }
        let mut author = Rich::default();
        if let Some(first) = items.first_mut().filter(|_| in_text) {
            first.occasion.instead_of_author = Some("");
            author = if first.author.is_empty() { self.surnames(first.entry) } else { first.author.clone() };
            author = self.linked(author, first.entry);
        }
        let whole = self.collapsed(items).between(layout.prefix.as_deref(), layout.suffix.as_deref());
        Cited { author, rest: dressed(whole, layout.to_formatting(), &Affixes::default()) }
    }

    pub fn cites_in_notes(&self) -> bool {
        self.style.settings.class == StyleClass::Note
    }

    fn items<'c>(&self, cites: &'c [Cite]) -> Vec<Item<'c>> {
        let item = |cite: &'c Cite| {
            let (locator, suffix) = locator(&cite.suffix);
            let occasion =
                Occasion { locator, instead_of_author: cite.suppress_author.then_some(""), ..Occasion::default() };
            let entry = self.entries.iter().position(|entry| entry.work.key == cite.key)?;
            Some(Item { cite, entry, occasion, suffix, author: Rich::default() })
        };
        let mut items: Vec<Item> = cites.iter().filter_map(item).collect();
        // The author's own words around a work fix its place.
        let is_free = items.len() > 1 && items.iter().all(|item| item.cite.prefix.is_empty() && item.suffix.is_empty());
        if let Some(sort) = self.style.citation.sort.as_ref().filter(|_| is_free) {
            self.sort(&mut items, |item| item.entry, sort, &self.style.citation.name_options);
        }
        items
    }

    /// The item's text, and its first names.
    fn rendered(&self, item: &Item) -> (Rich, Rich) {
        let citation = &self.style.citation;
        let mut renderer =
            Renderer::new(self, &self.entries[item.entry], &citation.name_options, item.occasion.clone());
        let mut text = Rich::joined(renderer.parts(&citation.layout.elements), "");
        if let Some(first) = text.0.first_mut().filter(|_| item.occasion.instead_of_author.is_some()) {
            first.text = first.text.trim_start_matches([' ', ',']).to_owned();
        }
        (text, renderer.author.unwrap_or_default())
    }

    fn linked(&self, text: Rich, entry: usize) -> Rich {
        text.marked(|marks| _ = marks.link.get_or_insert_with(|| Address::Work(self.entries[entry].work.key.clone())))
    }

    /// For `@key` in a style that cites by number.
    fn surnames(&self, entry: usize) -> Rich {
        let names = &self.entries[entry].work.names;
        let word = |term| self.locales.word(term);
        let text = match names.get("author").or(names.get("editor")).map_or(&[][..], Vec::as_slice) {
            [] => String::new(),
            [only] => only.family.clone(),
            [one, other] if !other.is_others() => format!("{} {} {}", one.family, word(OtherTerm::And), other.family),
            [first, ..] => format!("{} {}", first.family, word(OtherTerm::EtAl)),
        };
        text.as_str().into()
    }

    fn whole(&self, item: &Item) -> Rich {
        let gap = if item.suffix.starts_with(char::is_alphanumeric) { " " } else { "" };
        let text =
            Rich::joined([item.cite.prefix.as_str().into(), self.linked(self.rendered(item).0, item.entry)], " ");
        Rich::joined([text, item.suffix.into()], gap)
    }

    fn collapsed(&self, mut items: Vec<Item>) -> Rich {
        let citation = &self.style.citation;
        let delimiter = citation.layout.delimiter.as_deref().unwrap_or_default();
        let joins = |one: &Item, next: &Item| match citation.collapse {
            Some(Collapse::CitationNumber) => {
                one.is_bare() && next.is_bare() && self.entries[one.entry].number + 1 == self.entries[next.entry].number
            }
            Some(_) => {
                !one.author.is_empty()
                    && one.author == next.author
                    && next.cite.prefix.is_empty()
                    && one.suffix.is_empty()
            }
            None => false,
        };
        let (mut whole, mut between) = (Rich::default(), "");
        while !items.is_empty() {
            let mut group = vec![items.remove(0)];
            let reach =
                |items: &[Item]| if citation.collapse == Some(Collapse::CitationNumber) { 1 } else { items.len() };
            while let Some(at) = items.iter().take(reach(&items)).position(|next| joins(&group[group.len() - 1], next))
            {
                let mut next = items.remove(at);
                next.occasion.instead_of_author = Some("");
                group.push(next);
            }
            let text = match (citation.collapse, &group[..]) {
                (Some(Collapse::CitationNumber), [first, _, .., last]) => {
                    Rich::joined([self.whole(first), self.whole(last)], "–")
                }
                (Some(Collapse::CitationNumber), _) => {
                    Rich::joined(group.iter().map(|item| self.whole(item)), delimiter)
                }
                _ => self.of_one_author(&group),
            };
            whole = Rich::joined([whole, text], between);
            between = citation.after_collapse_delimiter.as_deref().filter(|_| group.len() > 1).unwrap_or(delimiter);
        }
        whole
    }

    /// "Qi 2004a, 2004b", or "Qi 2004a, b".
    fn of_one_author(&self, group: &[Item]) -> Rich {
        let citation = &self.style.citation;
        let mut whole = self.whole(&group[0]);
        for (before, item) in group.iter().zip(&group[1..]) {
            let (earlier, entry) = (&self.entries[before.entry], &self.entries[item.entry]);
            let by_letter = citation.collapse != Some(Collapse::Year)
                && before.is_bare()
                && item.is_bare()
                && earlier.year() == entry.year();
            let (text, between) = match entry.year_suffix.as_deref().filter(|_| by_letter) {
                Some(letter) => (self.linked(letter.into(), item.entry), citation.get_year_suffix_delimiter()),
                None if before.occasion.locator.is_some() => {
                    (self.whole(item), citation.get_after_collapse_delimiter())
                }
                None => (self.whole(item), citation.cite_group_delimiter.as_deref().unwrap_or(", ")),
            };
            whole = Rich::joined([whole, text], between);
        }
        whole
    }
}

/// The locator that starts a suffix such as `, pp. 3-5, and elsewhere`, and the rest of the suffix.
fn locator(suffix: &str) -> (Option<(Locator, &str)>, &str) {
    let text = suffix.trim_start_matches([',', ' ', '\u{a0}']);
    let (word, after) = text.split_at(text.find(|c: char| !c.is_alphabetic() && c != '§').unwrap_or(text.len()));
    let kind = match word.to_lowercase().trim_end_matches('s') {
        "" | "p" | "pp" | "page" => Locator::Page,
        "ch" | "chap" | "chapter" => Locator::Chapter,
        "sec" | "section" | "§" => Locator::Section,
        "fig" | "figure" => Locator::Figure,
        "vol" | "volume" => Locator::Volume,
        "para" | "paragraph" => Locator::Paragraph,
        "pt" | "part" => Locator::Part,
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
