//! The author's names, changed only where the other language would refuse them.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::Language;
use crate::bayes::scope::Scope;

const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega";
const RESERVED_IN_STAN: &str = "for in while repeat until if then else true false target functions data transformed parameters model \
    generated quantities int real complex vector simplex ordered matrix array tuple void return break continue print reject profile \
    lower upper offset multiplier var auto struct typedef export extern static jacobian";
/// With the words that R, which reads the data, keeps for itself.
const RESERVED_IN_JAGS: &str =
    "T I var data model for in if else function NA NULL TRUE FALSE Inf NaN repeat while next break c";

pub struct Names {
    /// By the author's name, or by what a name was made up for.
    given: HashMap<String, String>,
    taken: BTreeSet<String>,
}

impl Names {
    pub fn new(scope: &Scope, language: Language) -> Self {
        let reserved = if language == Language::Stan { RESERVED_IN_STAN } else { RESERVED_IN_JAGS };
        let mut names = Self { given: HashMap::new(), taken: reserved.split_whitespace().map(str::to_owned).collect() };
        let own = scope.program.definitions.iter().filter(|own| !own.is_range).map(|own| own.name.as_str());
        let (plain, others): (Vec<&str>, Vec<&str>) = own.partition(|name| spelt(name) == *name);
        for name in plain.into_iter().chain(others) {
            names.of(name, scope.checked.part_of(name).map_or(name, |(_, column)| column));
        }
        names
    }

    /// The name for `key`, which is as near to `wanted` as is free.
    pub fn of(&mut self, key: &str, wanted: &str) -> String {
        if let Some(name) = self.given.get(key) {
            return name.clone();
        }
        let wanted = spelt(wanted);
        let mut candidates = [wanted.clone()].into_iter().chain((1..).map(|k| format!("{wanted}_{k}")));
        let name = candidates.find(|name| self.taken.insert(name.clone())).expect("there is always another number");
        self.given.insert(key.to_owned(), name.clone());
        name
    }

    pub fn key_of(&self, name: &str) -> Option<&str> {
        self.given.iter().find(|(_, own)| *own == name).map(|(key, _)| key.as_str())
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name)
    }
}

/// In ASCII letters, digits and single underscores, starting with a letter.
fn spelt(name: &str) -> String {
    let letter = |c: char| match c.to_lowercase().next().unwrap_or(c) {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        small @ 'α'..='ω' => {
            let word = GREEK.split(' ').nth(small as usize - 'α' as usize).unwrap_or_default();
            if small == c { word.to_owned() } else { word[..1].to_uppercase() + &word[1..] }
        }
        '\u{300}'..='\u{36f}' => String::new(),
        _ => "_".into(),
    };
    let letters: String = name.nfkd().map(letter).collect();
    let name = Vec::from_iter(letters.split('_').filter(|part| !part.is_empty())).join("_");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("x{name}") }
}
