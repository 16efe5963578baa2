//! Which data bear on an unknown.

use std::collections::BTreeSet;

use super::expression::items;
use super::{Notation, Presenter};
use crate::bayes::scope::Place;
use crate::bayes::syntax::{Expr, ExprKind};
use crate::bayes::value::Array;
use crate::stats::{Dist, Term};

impl<'a> Presenter<'a> {
    /// A test of whether values from a distribution would bear on these terms.
    pub fn bearing_on(self, terms: &[Term]) -> impl Fn(&Dist) -> bool + use<'a> {
        let inference = &self.scope.inference;
        let component_of = move |id: usize| inference.component(id)?.variables.keys().next();
        let ancestry = inference.model().ancestry(terms.iter().flat_map(Term::variables));
        let components: BTreeSet<&usize> = ancestry.into_iter().filter_map(component_of).collect();
        move |dist| dist.parents().into_iter().filter_map(component_of).any(|component| components.contains(component))
    }

    /// The observed names that inform these terms.
    pub fn observed(self, terms: &[Term]) -> Vec<&'a str> {
        let (scope, bears) = (self.scope, self.bearing_on(terms));
        let names = scope.program.definitions.iter().filter(|definition| scope.has_data(definition));
        let names = names.map(|definition| definition.name.as_str());
        names.filter(|name| scope.distribution(name).is_ok_and(|all| all.dists.iter().any(&bears))).collect()
    }

    /// What stands after the bar in a statement about these terms.
    pub fn data(self, terms: &[Term]) -> Option<Notation> {
        match &self.observed(terms)[..] {
            [] => None,
            names @ ([_] | [_, _]) => Some(Notation::list(names.iter().map(|name| self.name(name)))),
            _ => Some(Notation::word("data")),
        }
    }

    /// What each entry of an expression is called. Those of `[theta, mu]` keep their own names.
    pub fn entries(self, expr: &Expr, terms: &Array<Term>) -> Vec<Notation> {
        let parts = items(expr);
        if !std::ptr::eq(parts[0], expr) {
            let own = |part: &&Expr| Some(self.entries(part, &self.scope.terms(part, Place::default()).ok()?));
            let names = parts.iter().map(own).collect::<Option<Vec<_>>>().map(|names| names.concat());
            if let Some(names) = names.filter(|names| names.len() == terms.len()) {
                return names;
            }
        }
        let name = self.notation(expr);
        let entry = |(index, term): (usize, &Term)| match (term, &expr.kind) {
            _ if terms.scalar => name.clone(),
            (Term::Var(id), ExprKind::Index(..)) if let Some(own) = self.variable(*id) => own,
            _ => self.entry(name.clone(), &terms.label(index)),
        };
        terms.iter().enumerate().map(entry).collect()
    }

    /// The name of one value of a variable whose states have names.
    pub fn state(self, _term: &Term, _value: f64) -> Option<String> {
        None
    }

    /// Whether the term is under `prior()`.
    pub fn is_prior(self, term: &Term) -> bool {
        term.variables().into_iter().any(|id| self.scope.inference.original(id) != id)
    }

    /// What the term's distribution is called before the data and after.
    pub fn stage_names(self, term: &Term) -> [&'static str; 2] {
        let inference = &self.scope.inference;
        let is_outcome =
            |id: usize| inference.component(id).is_none() && !inference.model().variables[&id].parents().is_empty();
        match term {
            Term::Var(id) if is_outcome(inference.original(*id)) => ["Prior predictive", "Posterior predictive"],
            _ => ["Prior", "Posterior"],
        }
    }
}
