//! Footnotes, link definitions and example labels, which may be used above the place that defines them.
//!
//! A lesson that does so is read a second time, with what the first reading learned.

use std::collections::{BTreeMap, BTreeSet};

use super::scan::Boundary;
use crate::math::macros::Macros;
use crate::source::{Snippet, Span};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Note(String),
    Link(String),
    Example(String),
    /// bookdown's `(ref:label)`.
    Text(String),
}

impl Name {
    pub fn link(label: &str) -> Self {
        Self::Link(label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
    }
}

struct Definition {
    text: Snippet,
    /// The innermost withheld part that holds the definition. Only text in there may use it.
    secret: Option<Span>,
    used: bool,
}

/// A withheld part that is being read.
struct Scope {
    span: Span,
    /// The level of the heading that starts it, if it is a section.
    level: Option<u8>,
}

#[derive(Default)]
pub struct Names {
    defined: BTreeMap<Name, Vec<Definition>>,
    missed: BTreeSet<Name>,
    boundaries: BTreeMap<String, Boundary>,
    /// Such a macro stood in prose, and the scanner did not know it.
    pub missed_boundary: bool,
    scopes: Vec<Scope>,
    /// How many scopes belong to containers around the current one.
    floor: usize,
    /// The number of the last `(@)` item.
    pub examples: u64,
}

/// What [`Names::leave`] restores.
pub struct Outer(usize);

impl Names {
    pub fn define(&mut self, name: Name, text: Snippet) {
        let secret = self.scopes.last().map(|scope| scope.span.clone());
        let definitions = self.defined.entry(name).or_default();
        if definitions.iter().all(|known| known.secret != secret) {
            definitions.push(Definition { text, secret, used: false });
        }
    }

    pub fn find(&mut self, name: Name) -> Option<Snippet> {
        let depth = |definition: &Definition| match &definition.secret {
            Some(secret) => self.scopes.iter().position(|scope| scope.span == *secret).map(|at| at + 1),
            None => Some(0),
        };
        let visible = self.defined.get_mut(&name).into_iter().flatten().filter(|known| depth(known).is_some());
        let Some(found) = visible.max_by_key(|known| depth(known)) else {
            self.missed.insert(name);
            return None;
        };
        found.used = true;
        Some(found.text.clone())
    }

    pub fn is_defined(&self, name: &Name) -> bool {
        self.defined.contains_key(name)
    }

    pub fn unused_notes(&self) -> Vec<(String, Span)> {
        let unused = self.defined.iter().filter_map(|(name, definitions)| match name {
            Name::Note(label) if !self.missed.contains(name) => {
                let unused = definitions.iter().find(|definition| !definition.used)?;
                Some((label.clone(), unused.text.span(0..unused.text.text().len())))
            }
            _ => None,
        });
        unused.collect()
    }

    pub fn public_texts(&self) -> Vec<(String, Snippet)> {
        let public = |(name, definitions): (&Name, &Vec<Definition>)| {
            let Name::Text(label) = name else { return None };
            Some((label.clone(), definitions.iter().find(|known| known.secret.is_none())?.text.clone()))
        };
        self.defined.iter().filter_map(public).collect()
    }

    pub fn boundaries(&self) -> &BTreeMap<String, Boundary> {
        &self.boundaries
    }

    /// Finds the macros that open or close an environment, which the scanner has to know.
    pub fn learn_boundaries(&mut self, macros: &Macros) {
        let found =
            macros.iter().filter_map(|(name, defined)| Some((name.to_owned(), Boundary::of_macro(defined.body())?)));
        self.boundaries.extend(found);
    }

    /// What a second reading starts from, if one would do better than this one.
    pub fn for_second_reading(&mut self) -> Option<Self> {
        let useful = self.missed_boundary || self.missed.iter().any(|name| self.defined.contains_key(name));
        useful.then(|| {
            let Self { defined, boundaries, .. } = std::mem::take(self);
            Self { defined, boundaries, ..Self::default() }
        })
    }

    pub fn enter(&mut self) -> Outer {
        Outer(std::mem::replace(&mut self.floor, self.scopes.len()))
    }

    /// The rest of the current container is withheld content that starts at `span`.
    pub fn withhold(&mut self, span: &Span) {
        self.scopes.push(Scope { span: span.clone(), level: None });
    }

    /// A heading ends the withheld sections at its level and below, and starts one if `secret` is given.
    pub fn heading(&mut self, level: u8, secret: Option<&Span>) {
        let ends = |scope: &mut Scope| scope.level.is_some_and(|own| own >= level);
        while self.scopes.len() > self.floor && self.scopes.pop_if(ends).is_some() {}
        self.scopes.extend(secret.map(|span| Scope { span: span.clone(), level: Some(level) }));
    }

    pub fn leave(&mut self, outer: Outer) {
        self.scopes.truncate(self.floor);
        self.floor = outer.0;
    }
}
