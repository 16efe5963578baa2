//! A style's words and date formats in one language.

use std::sync::LazyLock;

use hayagriva::citationberg::taxonomy::{OtherTerm, Term};
use hayagriva::citationberg::{Date, DateForm, IndependentStyle, Locale, LocaleCode, TermForm};

use crate::resolve::citations::rich::Quotes;

/// Unpacking them takes longer than building a small course, so it waits for the first citation.
static LOCALES: LazyLock<Vec<Locale>> = LazyLock::new(hayagriva::archive::locales);

pub struct Locales<'a> {
    /// The first to know a thing decides it.
    chain: Vec<&'a Locale>,
    pub is_english: bool,
}

impl<'a> Locales<'a> {
    /// Plain English leaves the choice to the style.
    pub fn new(style: &'a IndependentStyle, lang: &str) -> Self {
        let wanted =
            style.default_locale.clone().filter(|_| matches!(lang, "en" | "")).unwrap_or(LocaleCode(lang.to_owned()));
        let base = wanted.0.split('-').next().unwrap_or_default();
        let named = |locales: &'a [Locale], code: Option<&str>| {
            locales.iter().find(|locale| locale.lang.as_ref().map(|own| own.0.as_str()) == code)
        };
        let usual = wanted.fallback();
        let own = [Some(wanted.0.as_str()), Some(base), None].map(|code| named(&style.locale, code));
        let general = [Some(wanted.0.as_str()), usual.as_ref().map(|code| code.0.as_str()), Some("en-US")];
        let chain = own.into_iter().chain(general.map(|code| named(&LOCALES, code))).flatten().collect();
        Self { chain, is_english: matches!(base, "en" | "") }
    }

    pub fn term(&self, term: impl Into<Term>, form: TermForm, plural: bool) -> &'a str {
        let term = term.into();
        let mut forms = std::iter::successors(Some(form), |form| form.fallback());
        let found = forms.find_map(|form| self.chain.iter().find_map(|locale| locale.term(term, form)));
        found.and_then(|found| if plural { found.multiple() } else { found.single() }).unwrap_or_default()
    }

    pub fn word(&self, term: OtherTerm) -> &'a str {
        self.term(term, TermForm::Long, false)
    }

    /// "2nd".
    pub fn ordinal(&self, number: i32) -> String {
        let ending = self.chain.iter().find_map(|locale| locale.ordinals()?.lookup(number, None));
        format!("{number}{}", ending.unwrap_or_default())
    }

    /// "second".
    pub fn long_ordinal(&self, number: i32) -> String {
        let word = self.chain.iter().find_map(|locale| locale.ordinals()?.lookup_long(number));
        word.map_or_else(|| self.ordinal(number), str::to_owned)
    }

    pub fn date(&self, form: DateForm) -> Option<&'a Date> {
        self.chain.iter().find_map(|locale| locale.date.iter().find(|date| date.form == Some(form)))
    }

    pub fn quotes(&self) -> Quotes<'a> {
        let marks =
            [[OtherTerm::OpenQuote, OtherTerm::CloseQuote], [OtherTerm::OpenInnerQuote, OtherTerm::CloseInnerQuote]];
        let holds = self.chain.iter().find_map(|locale| locale.style_options.as_ref()?.punctuation_in_quote);
        Quotes { marks: marks.map(|pair| pair.map(|mark| self.word(mark))), hold_punctuation: holds.unwrap_or(false) }
    }
}
