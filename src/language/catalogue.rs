//! One language's messages: English, under the built-in translation, under the course's own.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::{KEYS, Slot, Word};
use crate::memo::fingerprint;

macro_rules! catalogues {
    ($($code:literal),*) => { [$(($code, include_str!(concat!("../../templates/words/", $code, ".ftl")))),*] };
}

/// English comes first.
pub const BUILT_IN: [(&str, &str); 7] = catalogues!("en", "de", "es", "fr", "it", "pt", "zh");

/// How a language is written, as far as its layout must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Alphabetic,
    RightToLeft,
    Ideographic,
}

/// Where a region writes otherwise than the rest of its language, as Unicode's CLDR has it.
const REGIONAL: [(&str, &str); 2] = [
    (
        "de-ch de-li it-ch es-419 es-cu es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us",
        "decimal-mark = {\".\"}",
    ),
    ("pt-pt", "quote-open = «\nquote-close = »\ninner-quote-open = “\ninner-quote-close = ”"),
];

static ENGLISH_MESSAGES: LazyLock<Arc<FluentResource>> = LazyLock::new(|| resource(BUILT_IN[0].1));
static ENGLISH: LazyLock<Language> = LazyLock::new(|| Language::new("en", &[]));

/// Cheap to clone.
#[derive(Clone)]
pub struct Language(Arc<Inner>);

struct Inner {
    tag: String,
    messages: FluentBundle<Arc<FluentResource>>,
    has_words: bool,
    /// Every number asks for it.
    decimal_mark: OnceLock<String>,
    script: Script,
    id: u128,
}

impl Language {
    /// `tag` is BCP 47's. Each of `own` is a text of messages, which replace those before it.
    pub fn new(tag: &str, own: &[String]) -> Self {
        let (code, tag) = (Self::code_of(tag), &tag.replace('_', "-"));
        let built_in = BUILT_IN[1..].iter().find(|(own, _)| *own == code).map(|(_, text)| *text);
        let mut messages = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        messages.set_use_isolating(false);
        messages.add_resource_overriding(ENGLISH_MESSAGES.clone());
        let is_here = |tags: &str| tags.split(' ').any(|own| own.eq_ignore_ascii_case(tag));
        let regional = REGIONAL.into_iter().filter(|(tags, _)| is_here(tags)).map(|(_, text)| text);
        for text in built_in.into_iter().chain(regional).chain(own.iter().map(String::as_str)) {
            messages.add_resource_overriding(resource(text));
        }
        let has_words = code == "en" || built_in.is_some() || !own.is_empty();
        let script = match code.as_str() {
            "ar" | "fa" | "he" | "ur" => Script::RightToLeft,
            "ja" | "zh" => Script::Ideographic,
            _ => Script::Alphabetic,
        };
        let id = fingerprint(&(tag, own));
        Self(Arc::new(Inner { tag: tag.to_owned(), messages, has_words, decimal_mark: OnceLock::new(), script, id }))
    }

    /// "pt" for "pt-BR".
    pub fn code_of(tag: &str) -> String {
        tag.split(['-', '_']).next().unwrap_or_default().to_lowercase()
    }

    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// False if nothing is known of the language, and the words are English.
    pub fn has_words(&self) -> bool {
        self.0.has_words
    }

    pub fn script(&self) -> Script {
        self.0.script
    }

    pub fn is_right_to_left(&self) -> bool {
        self.script() == Script::RightToLeft
    }

    pub(super) fn decimal_mark(&self) -> &str {
        self.0.decimal_mark.get_or_init(|| self.format(Word::DecimalMark.key(), Vec::new()).unwrap_or_default())
    }

    /// `None` if there is no such message.
    pub fn format(&self, key: &str, slots: Vec<(&str, Slot)>) -> Option<String> {
        let (messages, slots) = (&self.0.messages, FluentArgs::from_iter(slots));
        Some(messages.format_pattern(messages.get_message(key)?.value()?, Some(&slots), &mut Vec::new()).into_owned())
    }

    /// The messages whose keys start with `prefix`: the rest of each key, and the key.
    pub fn keys_under(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        KEYS.iter().filter_map(move |key| Some((key.strip_prefix(prefix)?, *key)))
    }

    /// The names of the slots that a message may use.
    pub fn slots_of(key: &str) -> BTreeSet<&'static str> {
        static MESSAGES: LazyLock<Vec<(&str, &str)>> =
            LazyLock::new(|| BUILT_IN.iter().flat_map(|(_, text)| messages(text)).collect());
        MESSAGES.iter().filter(|(own, _)| *own == key).flat_map(|(_, text)| slots(text)).collect()
    }
}

/// The messages that can be read.
fn resource(text: &str) -> Arc<FluentResource> {
    Arc::new(FluentResource::try_new(text.to_owned()).unwrap_or_else(|(resource, _)| resource))
}

/// Each key, with the text from it to the next message or comment.
pub(super) fn messages(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let starts =
        lines.filter(|at| text[*at..].starts_with(|first: char| first.is_ascii_alphabetic() || "#-".contains(first)));
    let starts: Vec<usize> = starts.chain([text.len()]).collect();
    let entries = (1..starts.len())
        .map(move |at| &text[starts[at - 1]..starts[at]])
        .filter(|entry| !entry.starts_with(['#', '-']));
    entries.filter_map(|entry| Some((entry.split_once('=')?.0.trim_end(), entry)))
}

pub(super) fn slots(message: &str) -> impl Iterator<Item = &str> {
    let placeables = message.split('{').skip(1).filter_map(|rest| rest.trim_start().strip_prefix('$'));
    placeables.filter_map(|rest| rest.split([' ', '}']).next())
}

/// What is wrong in a course's text of messages.
pub enum Fault<'a> {
    Syntax(Range<usize>),
    UnknownKey(&'a str),
    UnknownSlot { key: &'a str, slot: &'a str },
}

pub fn faults(text: &str) -> Vec<Fault<'_>> {
    let errors = FluentResource::try_new(text.to_owned()).err().map(|(_, errors)| errors).unwrap_or_default();
    let mut faults: Vec<Fault> =
        errors.into_iter().map(|error| Fault::Syntax(error.slice.unwrap_or(error.pos))).collect();
    for (key, message) in messages(text) {
        if !KEYS.contains(&key.strip_suffix("-reference").unwrap_or(key)) && !KEYS.contains(&key) {
            faults.push(Fault::UnknownKey(key));
            continue;
        }
        // Any message with a count may choose its form by it.
        let is_unknown = |slot: &&str| *slot != "plural" && !Language::slots_of(key).contains(slot);
        faults.extend(slots(message).filter(is_unknown).map(|slot| Fault::UnknownSlot { key, slot }));
    }
    faults
}

impl Default for Language {
    fn default() -> Self {
        ENGLISH.clone()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Language {}

impl Hash for Language {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.tag())
    }
}
