//! List markers: bullets, numbers, letters, Roman numerals and numbered examples.

use super::names::Name;
use super::reader::Reader;
use crate::document::{Block, BlockKind, Delimiter, List, Numerals, Ordering};
use crate::source::{Snippet, Span};

/// Whether `marker`, followed by `rest`, starts an item in Pandoc's Markdown.
pub fn starts_item(marker: &str, rest: &str) -> bool {
    let Some((label, delimiter)) = split(marker) else { return false };
    // "A. Smith" and "p. 5" start sentences.
    let is_initial = label.len() == 1 && label.starts_with(char::is_uppercase) && !rest.starts_with("  ");
    let is_page = label == "p" && rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_example = label.strip_prefix('@').is_some_and(|name| {
        delimiter == Delimiter::Parens
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && !super::citations::is_reference(name)
    });
    let is_prose = delimiter == Delimiter::Period && (is_initial || is_page);
    is_example || (ordering(marker, None).is_some() && !is_prose && marker.len() < 10)
}

fn split(marker: &str) -> Option<(&str, Delimiter)> {
    match marker.strip_suffix(')') {
        Some(rest) => Some(rest.strip_prefix('(').map_or((rest, Delimiter::Paren), |label| (label, Delimiter::Parens))),
        None => Some((marker.strip_suffix('.')?, Delimiter::Period)),
    }
}

/// How a list that starts with `marker` counts. `current` settles whether `i` and `v` are letters or numerals.
pub fn ordering(marker: &str, current: Option<Numerals>) -> Option<Ordering> {
    let (label, delimiter) = split(marker)?;
    let upper = label.starts_with(char::is_uppercase);
    let (letters, romans) =
        if upper { (Numerals::UpperAlpha, Numerals::UpperRoman) } else { (Numerals::LowerAlpha, Numerals::LowerRoman) };
    let is_roman = current == Some(romans) || (current != Some(letters) && label.eq_ignore_ascii_case("i"));
    let (start, numerals) = match (label.as_bytes(), roman(label)) {
        (b"#", _) => (1, current.unwrap_or(Numerals::Decimal)),
        ([b'0'..=b'9', ..], _) => {
            (label.parse().ok().filter(|n| *n < 1000 || delimiter != Delimiter::Parens)?, Numerals::Decimal)
        }
        (_, Some(value)) if is_roman || label.len() > 1 => (value, romans),
        ([letter], _) if letter.is_ascii_alphabetic() => (u64::from(letter.to_ascii_lowercase() - b'a') + 1, letters),
        _ => return None,
    };
    Some(Ordering { start, numerals, delimiter })
}

/// Up to 39, so that words such as "mix." and "MD." are not numerals.
fn roman(label: &str) -> Option<u64> {
    let lower = label.to_ascii_lowercase();
    let units = lower.trim_start_matches('x');
    let value =
        ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"].iter().position(|known| *known == units)?;
    let total = 10 * (lower.len() - units.len()) + value;
    ((1..40).contains(&total) && (label == lower || label == label.to_ascii_uppercase())).then_some(total as u64)
}

/// Adjacent items, which make a new list wherever their style changes.
#[derive(Default)]
pub struct Lists(Vec<List>);

impl Lists {
    pub fn start_item(&mut self, reader: &mut Reader, marker: &str, span: &Span) {
        let current = self.0.last().and_then(|list| list.ordering);
        let own = match marker.strip_prefix("(@") {
            Some(label) => {
                reader.names.examples += 1;
                let mut number = Snippet::empty(span);
                number.push(&reader.names.examples.to_string(), span.range().start);
                reader.names.define(Name::Example(label.trim_end_matches(')').to_owned()), number);
                Some(Ordering {
                    start: reader.names.examples,
                    numerals: Numerals::Decimal,
                    delimiter: Delimiter::Parens,
                })
            }
            None => ordering(marker, current.map(|current| current.numerals)),
        };
        self.start(own);
    }

    pub fn start(&mut self, ordering: Option<Ordering>) {
        let style = |ordering: Option<Ordering>| ordering.map(|own| (own.numerals, own.delimiter));
        if self.0.last().is_none_or(|list| style(list.ordering) != style(ordering)) {
            self.0.push(List { ordering, items: Vec::new(), incremental: None });
        }
    }

    /// As [`Self::start`], for an item whose number holds even if it is not the next.
    pub fn start_at(&mut self, ordering: Option<Ordering>) {
        if self.0.is_empty() || self.next() != ordering {
            self.0.push(List { ordering, items: Vec::new(), incremental: None });
        }
    }

    fn next(&self) -> Option<Ordering> {
        let list = self.0.last()?;
        list.ordering.map(|first| Ordering { start: first.start.saturating_add(list.items.len() as u64), ..first })
    }

    pub fn fill_item(&mut self, blocks: Vec<Block>) {
        if let Some(list) = self.0.last_mut() {
            list.items.push(blocks);
        }
    }

    pub fn finish(self, span: &Span) -> impl Iterator<Item = Block> {
        self.0.into_iter().map(|list| Block::new(BlockKind::List(list), span))
    }
}
