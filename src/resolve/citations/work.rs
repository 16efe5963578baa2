//! A cited work, in the terms of the Citation Style Language.

use std::collections::BTreeMap;

use super::rich::Rich;

/// Each map is by the name of a CSL variable, and holds nothing empty.
#[derive(Debug, Default)]
pub struct Work {
    pub key: String,
    /// Such as `article-journal`.
    pub kind: String,
    pub texts: BTreeMap<String, Rich>,
    pub names: BTreeMap<String, Vec<Name>>,
    pub dates: BTreeMap<String, Date>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    /// All of an organisation's name.
    pub family: String,
    pub given: String,
    /// "van" in "Beethoven, Ludwig van".
    pub dropping_particle: String,
    /// "de" in "de Gaulle, Charles".
    pub particle: String,
    pub suffix: String,
}

#[derive(Clone, Debug)]
pub enum Date {
    /// Year, month and day, of which the last two may be 0. A range has an end.
    Parts([i32; 3], Option<[i32; 3]>),
    /// Such as "in press".
    Literal(String),
}

impl Work {
    pub fn set(&mut self, variable: &str, text: Rich) {
        if !text.is_empty() {
            self.texts.insert(variable.to_owned(), text);
        }
    }

    /// Only English titles change their case.
    pub fn is_english(&self, usual: bool) -> bool {
        self.texts.get("language").map_or(usual, |language| {
            let language = language.plain().to_lowercase();
            language.split(['-', '_']).next() == Some("en")
                || ["english", "american", "british"].iter().any(|name| language.ends_with(name))
        })
    }
}

impl Name {
    /// BibTeX's way to say "et al.".
    pub fn is_others(&self) -> bool {
        self.family == "others" && self.given.is_empty()
    }
}

impl Date {
    /// `2004`, `2004-05-06` or `2004-05/2004-06`. Anything else stays as written.
    pub fn read(text: &str) -> Option<Self> {
        let parts = |text: &str| {
            let mut numbers = text.split('T').next()?.split('-').map(|part| part.trim().parse::<u16>().map(i32::from));
            Some([numbers.next()?.ok()?, numbers.next().unwrap_or(Ok(0)).ok()?, numbers.next().unwrap_or(Ok(0)).ok()?])
                .filter(|[_, month, day]| *month <= 12 && *day <= 31)
        };
        let known = match text.split_once(['/', '–']) {
            Some((start, end)) => parts(start).zip(parts(end)).map(|(start, end)| Self::Parts(start, Some(end))),
            None => parts(text).map(|start| Self::Parts(start, None)),
        };
        (!text.is_empty()).then(|| known.unwrap_or_else(|| Self::Literal(text.to_owned())))
    }
}
