//! The copy of each variable that no data inform.

use super::{Component, Inference};
use crate::stats::{Factor, Role, Term, VarId};

impl Inference {
    /// The same term under the prior.
    pub fn prior(&self, term: &Term) -> Term {
        let ancestry = self.model().ancestry(term.variables());
        let prior_copy = |id| self.prior_copies.borrow().get(&id).copied().map(Term::Var);
        for id in ancestry.into_iter().filter(|id| prior_copy(*id).is_none()) {
            let dist = self.model().variables[&id].substitute(&prior_copy);
            let copy = self.add(dist);
            self.prior_copies.borrow_mut().extend([(id, copy), (copy, copy)]);
        }
        term.substitute(&prior_copy)
    }

    /// The variable of which this one is the copy under the prior, or else itself.
    pub fn original(&self, id: VarId) -> VarId {
        self.prior_copies
            .borrow()
            .iter()
            .find(|(original, copy)| **copy == id && **original != id)
            .map_or(id, |(original, _)| *original)
    }

    /// A prior with a factor in it cannot be drawn forward, so its copy must be a component too.
    pub(super) fn copy_prior_factors(&self) {
        let is_new = |factor: &&Factor| {
            let is_copied = |id: &VarId| self.prior_copies.borrow().contains_key(id);
            factor.tag.role == Role::Prior && !factor.parents().iter().all(is_copied)
        };
        let factors: Vec<Factor> = self.model().factors.iter().filter(is_new).cloned().collect();
        for factor in factors {
            self.prior(&Term::sum(factor.parents().into_iter().map(Term::Var)));
            self.add_factor(factor.substitute(&|id| Some(Term::Var(self.prior_copies.borrow()[&id]))));
        }
    }

    /// Whether a component is the copy of a prior, which no data inform.
    pub(super) fn is_prior_copy(&self, component: &Component) -> bool {
        component.model.variables.keys().next().is_some_and(|id| self.prior_copies.borrow().get(id) == Some(id))
    }
}
