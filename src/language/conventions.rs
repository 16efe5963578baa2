//! How the language being spoken writes numbers, lists, dates and quotations.

use super::{SPOKEN, Slot, Word, say};

/// `digits`, which have a point, with the language's decimal mark.
pub fn decimal(digits: &str) -> String {
    SPOKEN.with_borrow(|language| digits.replace(['.'], language.decimal_mark()))
}

/// Likewise in a formula, where a bare comma would get a space after it.
pub fn decimal_tex(digits: &str) -> String {
    decimal(digits).replace(',', "{,}")
}

/// What stands between the numbers of an interval or a vector.
pub fn separator() -> &'static str {
    if SPOKEN.with_borrow(|language| language.decimal_mark() == ",") { "; " } else { ", " }
}

/// The first of `items` and each later one, joined by a message that has the slots `first` and `last`.
pub fn joined(items: impl IntoIterator<Item = String>, word: Word) -> String {
    let join = |first: String, last: String| word.with(vec![("first", first.into()), ("last", last.into())]);
    items.into_iter().reduce(join).unwrap_or_default()
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    match items.into_iter().reduce(|first, last| say!(ListMiddle, first = first, last = last)) {
        Some(first) => say!(ListEnd, first = first, last = last),
        None => last,
    }
}

#[derive(Clone, Copy)]
pub enum QuoteLevel {
    Outer,
    Inner,
}

/// The opening one and the closing one.
pub fn quotation_marks(level: QuoteLevel) -> [String; 2] {
    match level {
        QuoteLevel::Outer => [say!(QuoteOpen), say!(QuoteClose)],
        QuoteLevel::Inner => [say!(InnerQuoteOpen), say!(InnerQuoteClose)],
    }
}

pub fn quoted(text: &str) -> String {
    quotation_marks(QuoteLevel::Outer).join(text)
}

/// `None` unless it is written as 2027-02-01.
pub fn date(written: &str) -> Option<String> {
    let date = time::Date::parse(written, time::macros::format_description!("[year]-[month]-[day]")).ok()?;
    let (month, names) = (u8::from(date.month()), say!(MonthNames));
    let name = names.split(',').nth(usize::from(month) - 1).unwrap_or_default().trim();
    let numbers = [("year", date.year()), ("month", month.into()), ("day", date.day().into())];
    let texts = [("written", written), ("month-name", name)].map(|(slot, text)| (slot, Slot::from(text)));
    Some(Word::Date.with(numbers.map(|(slot, number)| (slot, number.into())).into_iter().chain(texts).collect()))
}

/// Whether it is a character of the Hebrew or the Arabic script, or of their neighbours.
pub fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
