//! The syntax of BibTeX files, read an entry at a time so that a bad one costs only itself.

use std::collections::BTreeMap;
use std::ops::Range;

/// By their names in lower case, with abbreviations expanded and the outer braces gone.
pub type Fields = BTreeMap<String, String>;

/// An abbreviation that repeats others may grow no longer than this.
const LONGEST_VALUE: usize = 100_000;

pub struct Entry {
    /// In lower case.
    pub kind: String,
    pub key: String,
    pub range: Range<usize>,
}

/// Each entry ends where the next starts.
pub fn entries(text: &str) -> Vec<Entry> {
    let starts = text.match_indices('@').map(|(at, _)| at).filter(|at| {
        let before = text[..*at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '}', ','])) && head(&text[*at..]).is_some()
    });
    let starts: Vec<_> = starts.chain([text.len()]).collect();
    let entry = |range: Range<usize>| {
        let (kind, inside) = head(&text[range.clone()])?;
        let key = inside.split([',', '=', '}']).next()?.trim();
        Some(Entry { kind: kind.to_lowercase(), key: key.to_owned(), range })
    };
    starts.windows(2).filter_map(|pair| entry(pair[0]..pair[1])).collect()
}

/// The kind in `@book{`, and what follows.
fn head(text: &str) -> Option<(&str, &str)> {
    let (kind, rest) = text[1..].split_at(text[1..].bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((kind, rest.trim_start().strip_prefix(['{', '('])?))
}

/// The fields of an entry, or the text from where it cannot be read.
pub fn fields<'a>(entry: &'a str, abbreviations: &Fields) -> Result<Fields, &'a str> {
    let (kind, inside) = head(entry).ok_or(entry)?;
    let mut rest =
        if kind.eq_ignore_ascii_case("string") { inside } else { &inside[inside.find([',', '}']).ok_or(entry)?..] };
    let mut fields = Fields::new();
    loop {
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ',');
        if rest.starts_with(['}', ')']) {
            return Ok(fields);
        }
        if rest.starts_with('%') {
            rest = rest.split_once('\n').ok_or(rest)?.1;
            continue;
        }
        let (name, after) = rest.split_once('=').filter(|(name, _)| !name.contains([',', '{', '}'])).ok_or(rest)?;
        let (value, after) = value(after, abbreviations).ok_or(rest)?;
        fields.entry(name.trim().to_lowercase()).or_insert(value);
        rest = after;
    }
}

/// Pieces joined by `#`, and the text after them.
fn value<'a>(mut rest: &'a str, abbreviations: &Fields) -> Option<(String, &'a str)> {
    let mut value = String::new();
    while value.len() < LONGEST_VALUE {
        rest = rest.trim_start();
        let (piece, after) = match rest.chars().next()? {
            '{' => until(&rest[1..], '}')?,
            '"' => until(&rest[1..], '"')?,
            _ => {
                let (word, after) = rest.split_at(rest.find([',', '}', ')', '#', '\n'])?);
                (abbreviations.get(&word.trim().to_lowercase()).map_or(word.trim(), String::as_str), after)
            }
        };
        value.push_str(piece);
        match after.trim_start().strip_prefix('#') {
            Some(more) => rest = more,
            None => return Some((value, after)),
        }
    }
    None
}

/// The text before and after the first `close` outside braces.
fn until(text: &str, close: char) -> Option<(&str, &str)> {
    let (at, _) = outside_braces(text).find(|(_, letter)| *letter == close)?;
    Some((&text[..at], &text[at + 1..]))
}

/// The characters that no braces enclose and no backslash escapes, with their places.
pub fn outside_braces(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut escaped) = (0_usize, false);
    text.char_indices().filter(move |(_, letter)| {
        let is_outside = depth == 0 && !escaped;
        match letter {
            '{' if !escaped => depth += 1,
            '}' if !escaped => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = !escaped && *letter == '\\';
        is_outside
    })
}
