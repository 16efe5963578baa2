//! A bibliography file: BibTeX, CSL-JSON or CSL-YAML.

mod biblatex;
mod bibtex;
mod json;
mod tex;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use serde_json::Value;

use self::bibtex::Fields;
use self::json::Markup;
use super::work::Work;
use crate::source::{Diagnostic, Source};

/// The work, if it can be read at all, and a warning if anything is wrong with it.
pub type Reading = (Option<Work>, Option<Diagnostic>);

pub struct Bibliography {
    source: Source,
    /// The `@string` definitions, which any entry may use.
    abbreviations: Fields,
    records: BTreeMap<String, Record>,
    /// Why the file as a whole cannot be read.
    pub fault: Option<Diagnostic>,
}

#[derive(Default)]
struct Record {
    place: usize,
    kind: String,
    range: Range<usize>,
    /// A later entry with the same key and other content.
    rival: Option<Range<usize>>,
    /// BibTeX is parsed when first cited: a shared file may hold thousands of works that the course never names.
    parsed: OnceLock<Reading>,
}

impl Bibliography {
    pub fn new(source: Source) -> Self {
        let mut this = Self { source, abbreviations: Fields::new(), records: BTreeMap::new(), fault: None };
        let text = this.source.text();
        match this.source.path().extension().as_str() {
            "json" => this.add_items(serde_json::from_str(text).map_err(|fault| fault.to_string()), Markup::Tags),
            "yaml" | "yml" | "md" | "qmd" | "rmd" => {
                let first = text
                    .split_inclusive('\n')
                    .enumerate()
                    .take_while(|(at, line)| *at == 0 || !matches!(line.trim_end(), "---" | "..."));
                let items = serde_saphyr::from_str(&first.map(|(_, line)| line).collect::<String>());
                this.add_items(items.map_err(|fault| fault.to_string()), Markup::Markdown);
            }
            _ => this.add_entries(),
        }
        this
    }

    fn add_items(&mut self, parsed: Result<Value, String>, markup: Markup) {
        let items = parsed.as_ref().map_err(|cause| cause.lines().next().unwrap_or_default()).and_then(|value| {
            value.get("references").unwrap_or(value).as_array().ok_or("it holds no list of references")
        });
        match items {
            Ok(items) => {
                for (place, work) in items.iter().filter_map(|item| json::work(item, markup)).enumerate() {
                    let key = work.key.clone();
                    self.records.entry(key).or_insert(Record {
                        place,
                        parsed: (Some(work), None).into(),
                        ..Record::default()
                    });
                }
            }
            Err(cause) => {
                let warning =
                    Diagnostic::warning(&self.source.span(0..0), format!("cannot read this bibliography: {cause}"));
                self.fault = Some(warning.hint("export it again as CSL JSON, CSL YAML or BibTeX"));
            }
        }
    }

    fn add_entries(&mut self) {
        let text = self.source.text();
        for (place, bibtex::Entry { kind, key, range }) in bibtex::entries(text).into_iter().enumerate() {
            match (kind.as_str(), self.records.get_mut(&key)) {
                ("string", _) => {
                    let defined = bibtex::fields(&text[range], &self.abbreviations);
                    self.abbreviations.extend(defined.unwrap_or_default());
                }
                ("comment" | "preamble", _) => {}
                (_, Some(first)) if text[first.range.clone()].trim() == text[range.clone()].trim() => {}
                (_, Some(first)) => first.rival = Some(range),
                (_, None) => drop(self.records.insert(key, Record { place, kind, range, ..Record::default() })),
            }
        }
    }

    /// In the order of the file.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let mut records = Vec::from_iter(&self.records);
        records.sort_by_key(|(_, record)| record.place);
        records.into_iter().map(|(key, _)| key.as_str())
    }

    /// `None` for an unknown key.
    pub fn get(&self, key: &str) -> Option<&Reading> {
        let record = self.records.get(key)?;
        Some(record.parsed.get_or_init(|| self.parse(key, record)))
    }

    fn parse(&self, key: &str, record: &Record) -> Reading {
        let fields = |record: &Record| bibtex::fields(&self.source.text()[record.range.clone()], &self.abbreviations);
        let mut own = match fields(record) {
            Ok(own) => own,
            Err(rest) => {
                let place = self.source.span(record.range.end - rest.len()..record.range.end);
                let warning = Diagnostic::warning(&place, format!("cannot read the entry `{key}`"));
                return (None, Some(warning.hint("write each field as `name = {value},` and close every brace")));
            }
        };
        if let Some(Ok(parent)) = own.get("crossref").and_then(|parent| self.records.get(parent.trim())).map(fields) {
            biblatex::inherit(&mut own, parent);
        }
        let warning = record.rival.clone().map(|range| {
            let twice = Diagnostic::warning(&self.source.span(range), format!("the key `{key}` is used twice"));
            twice
                .related(&self.source.span(record.range.clone()), "this entry is the one cited")
                .hint("rename or remove one")
        });
        (Some(biblatex::work(key, &record.kind, &own)), warning)
    }
}
