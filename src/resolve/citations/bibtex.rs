//! BibTeX files, read an entry at a time so that a bad one costs only itself.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use hayagriva::Entry;

use crate::source::{Diagnostic, Source};

pub struct Bibliography {
    source: Source,
    /// The `@string` definitions, which any entry may use.
    strings: String,
    records: BTreeMap<String, Record>,
}

struct Record {
    range: Range<usize>,
    /// A later entry with the same key and other content.
    rival: Option<Range<usize>>,
    /// Parsed when first cited: a shared file may hold thousands of works that the course never names.
    parsed: OnceLock<(Option<Entry>, Option<Diagnostic>)>,
}

impl Bibliography {
    pub fn new(source: Source) -> Self {
        let (text, mut strings, mut records) = (source.text(), String::new(), BTreeMap::<String, Record>::new());
        let starts = text.match_indices('@').map(|(at, _)| at).filter(|at| {
            let before = text[..*at].trim_end_matches([' ', '\t']);
            (before.is_empty() || before.ends_with(['\n', '}'])) && head(&text[*at..]).is_some()
        });
        let starts: Vec<_> = starts.chain([text.len()]).collect();
        for range in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            let Some((kind, key)) = head(&text[range.clone()]) else { continue };
            match (kind.to_lowercase().as_str(), records.get_mut(key)) {
                ("string", _) if hayagriva::io::from_biblatex_str(&text[range.clone()]).is_ok() => {
                    strings.push_str(&text[range])
                }
                ("string" | "comment" | "preamble", _) => {}
                (_, Some(first)) if text[first.range.clone()].trim() == text[range.clone()].trim() => {}
                (_, Some(first)) => first.rival = Some(range),
                (_, None) => {
                    drop(records.insert(key.to_owned(), Record { range, rival: None, parsed: OnceLock::new() }))
                }
            }
        }
        Self { source, strings, records }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.records.keys().map(String::as_str)
    }

    /// The entry, if it can be read at all, and a warning if anything is wrong with it. `None` for an unknown key.
    pub fn get(&self, key: &str) -> Option<&(Option<Entry>, Option<Diagnostic>)> {
        let record = self.records.get(key)?;
        Some(record.parsed.get_or_init(|| self.parse(key, record)))
    }

    fn parse(&self, key: &str, record: &Record) -> (Option<Entry>, Option<Diagnostic>) {
        let span = self.source.span(record.range.clone());
        let parent = span
            .text()
            .split_once("crossref")
            .and_then(|(_, rest)| self.records.get(rest.split(['{', '}', '"']).nth(1)?));
        let parent = parent
            .filter(|parent| parent.range != record.range)
            .map_or("", |parent| &self.source.text()[parent.range.clone()]);
        let read = |text: &str| {
            hayagriva::io::from_biblatex_str(&format!("{}{}\n{parent}", self.strings, adjusted(text)))
                .map(|all| all.get(key).cloned())
        };
        let cause = match read(span.text()) {
            Ok(entry) => {
                let warning = record.rival.clone().map(|range| {
                    let twice = Diagnostic::warning(&self.source.span(range), format!("the key `{key}` is used twice"));
                    twice.related(&span, "this entry is the one cited").hint("rename or remove one")
                });
                return (entry, warning);
            }
            Err(faults) => faults.first().map(ToString::to_string).unwrap_or_default(),
        };
        // A field that cannot be read, such as `year = {in press}`, need not take the whole work with it.
        let fields = fields(span.text());
        let without =
            |field: &Range<usize>| read(&[&span.text()[..field.start], &span.text()[field.end..]].concat()).ok()?;
        let (entry, place, message) = match fields.iter().take(50).find_map(|field| Some((without(field)?, field))) {
            Some((entry, field)) => (
                Some(entry),
                span.find(span.text()[field.clone()].trim()),
                format!("`{key}` is cited without this field"),
            ),
            None => (None, span.clone(), format!("cannot read the entry `{key}`")),
        };
        let cause = cause
            .split_once("error: ")
            .map_or(cause.as_str(), |(_, cause)| cause)
            .trim_end_matches(|c: char| !c.is_alphabetic());
        (
            entry,
            Some(
                Diagnostic::warning(&place, message)
                    .label(cause)
                    .hint("write each field as `name = {value},` and give the year in digits"),
            ),
        )
    }
}

/// The entry as hayagriva must have it to print it as BibTeX would.
fn adjusted(entry: &str) -> String {
    let mut out = entry.to_owned();
    for field in fields(entry).into_iter().rev() {
        let Some((name, value)) = entry[field.clone()].split_once('=') else { continue };
        let value = value.trim_end_matches(',').trim();
        let between = |open, close| value.strip_prefix(open)?.strip_suffix(close);
        let Some(text) = between('{', '}').or(between('"', '"')).filter(|text| !text.contains('#')) else { continue };
        let protected = match name.trim().to_lowercase().as_str() {
            // A change of case would turn "Series A" into "Series a".
            "journal" | "journaltitle" => format!("{{{text}}}"),
            // Title case would capitalise these after a comma.
            "title" | "booktitle" => ["and", "or", "but", "with", "the"]
                .iter()
                .fold(text.to_owned(), |text, word| text.replace(&format!(", {word} "), &format!(", {{{word}}} "))),
            _ => continue,
        };
        out.replace_range(field, &format!("{name}= {{{protected}}},"));
    }
    // hayagriva gives these the title of their book twice, as the container's and as the volume's.
    if let Some((kind, _)) =
        head(entry).filter(|(kind, _)| matches!(&*kind.to_lowercase(), "inproceedings" | "conference" | "incollection"))
    {
        out.replace_range(1..=kind.len(), "inbook");
    }
    out
}

/// The kind and the key in `@book{key,`.
fn head(text: &str) -> Option<(&str, &str)> {
    let (kind, rest) = text[1..].split_at(text[1..].bytes().take_while(u8::is_ascii_alphabetic).count());
    let inside = rest.trim_start().strip_prefix(['{', '('])?;
    Some((kind, inside.split([',', '=', '}']).next()?.trim()))
}

/// Each field of an entry, with its comma.
fn fields(entry: &str) -> Vec<Range<usize>> {
    let (mut edges, mut depth, mut quoted) = (Vec::new(), 0_usize, false);
    for (at, byte) in entry.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => {
                edges.push(at);
                break;
            }
            b'}' => depth = depth.saturating_sub(1),
            b'"' if depth == 1 => quoted = !quoted,
            b',' if depth == 1 && !quoted => edges.push(at + 1),
            _ => {}
        }
    }
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
