//! A block's model in Stan or JAGS, in the author's names.
//!
//! Every statement is written for one entry, inside loops. Known values that the other language
//! could not compute, such as comparisons of text, are worked out here and become data.

mod code;
mod data;
mod expression;
mod families;
mod jags;
mod lines;
mod names;
mod stan;
mod subscripts;
mod summaries;
mod vectors;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::bayes::scope::{Evaluated, Scope};
use crate::source::{Diagnostic, Span};
use data::Datum;
use names::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Stan,
    Jags,
}

/// A model in another language, with the data that it reads.
pub struct Listing {
    pub model: String,
    language: Language,
    data: IndexMap<String, Datum>,
    /// The names, in JAGS, of the unknowns that it draws directly, with the author's.
    stochastic: Vec<(String, String)>,
}

struct Translator<'a> {
    scope: &'a Scope<'a>,
    language: Language,
    names: RefCell<Names>,
    data: RefCell<IndexMap<String, Datum>>,
    /// The data that Stan must declare as integers.
    integers: RefCell<BTreeSet<String>>,
    /// Whether the expression in hand must be an integer.
    wants_integer: Cell<bool>,
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stan => "Stan",
            Self::Jags => "JAGS",
        }
    }
}

impl Listing {
    /// `at` is where a message points when no one statement is at fault.
    pub(crate) fn new(scope: &Scope, language: Language, at: &Span) -> Evaluated<Self> {
        let translator = |integers| Translator {
            scope,
            language,
            names: RefCell::new(Names::new(scope, language)),
            data: RefCell::default(),
            integers: RefCell::new(integers),
            wants_integer: Cell::new(false),
        };
        if scope.checked.nodes.iter().all(|node| !node.ty.is_unknown() && node.draws.is_empty()) {
            return Err(Diagnostic::error(at, "this block has no model to write")
                .hint("give a name a distribution, as in p ~ Beta(1, 1)"));
        }
        let mut last = translator(BTreeSet::new());
        let (model, stochastic) = match language {
            Language::Jags => last.jags()?,
            Language::Stan => {
                // How a division is written depends on which data are integers, which a first pass finds.
                last.stan()?;
                last = translator(last.integers.take());
                (last.stan()?, Vec::new())
            }
        };
        Ok(Self { model, language, data: last.data.take(), stochastic })
    }

    /// Each file's name and text.
    pub(crate) fn files(&self, scope: &Scope, at: &Span) -> Evaluated<Vec<(&'static str, String)>> {
        Ok(match self.language {
            Language::Stan => vec![("model.stan", self.model.clone()), ("data.json", data::json(&self.data))],
            Language::Jags => {
                let starts = jags::starts(scope, &self.stochastic, at)?;
                let inits = (!starts.is_empty()).then(|| ("inits.R", data::r_dump(&starts)));
                [("model.jags", self.model.clone()), ("data.R", data::r_dump(&self.data))]
                    .into_iter()
                    .chain(inits)
                    .collect()
            }
        })
    }
}

impl Translator<'_> {
    /// The error for something that has no form in the language.
    fn refusal(&self, at: &Span, what: &str) -> Diagnostic {
        let (language, other) = match self.language {
            Language::Stan => ("Stan", "JAGS"),
            Language::Jags => ("JAGS", "Stan"),
        };
        Diagnostic::error(at, format!("{what} cannot be written in {language}"))
            .hint(format!("state the model without it, or try {other}"))
    }
}
