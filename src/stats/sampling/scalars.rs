//! A component in the form that the sampler takes.

use std::collections::BTreeMap;

use super::condense::condensed;
use crate::stats::term::Binary;
use crate::stats::{Dist, Family, Model, Term, VarId};

/// A component with its vectors taken apart, its data condensed, and its ids again counting from 0.
#[derive(Default)]
pub struct Scalars {
    pub model: Model,
    /// The component's id of each variable.
    pub ids: Vec<VarId>,
    /// Each of the component's variables.
    pub terms: Vec<Term>,
}

impl Scalars {
    pub fn of(component: &Model) -> Self {
        let (unfolded, entries) = component.unfolded();
        let (mut scalars, mut new) = (Self::default(), BTreeMap::new());
        for (id, dist) in &unfolded.variables {
            let term = scalars.add(*id, dist.substitute(&|parent| new.get(&parent).cloned()));
            new.insert(*id, term);
        }
        let renumber = |id| new.get(&id).cloned();
        scalars.model.factors =
            condensed(&Vec::from_iter(unfolded.factors.iter().map(|factor| factor.substitute(&renumber))));
        let term = |id: &VarId| entries.get(id).unwrap_or(&Term::Var(*id)).substitute(&renumber);
        Self { terms: component.variables.keys().map(term).collect(), ..scalars }
    }

    /// A prior that mixes single values with a density has no density of its own. It becomes a
    /// variable for each part, and one that chooses among them.
    fn add(&mut self, id: VarId, dist: Dist) -> Term {
        if !dist.is_discrete() && has_atoms(&dist) {
            let labels = (0..dist.parts.len()).map(|label| Term::Const(label as f64));
            let choice = self.add(id, Dist::new(Family::Discrete, labels.clone().chain(dist.args.iter().cloned())));
            let part = |(label, part)| Term::binary(Binary::Equal, choice.clone(), label) * self.add(id, part);
            return Term::sum(labels.zip(dist.parts).map(part));
        }
        self.model.variables.insert(self.ids.len(), dist);
        self.ids.push(id);
        Term::Var(self.ids.len() - 1)
    }

    /// The variable that stands for one of the component's. The last entry of a vector has none of its
    /// own, and goes by the one before.
    pub fn standing_for(&self, id: VarId) -> usize {
        self.ids.partition_point(|own| *own <= id) - 1
    }

    /// The component's variables, given these.
    pub fn restored(&self, values: &[f64]) -> Vec<f64> {
        self.terms.iter().map(|term| term.eval(&|id| values[id])).collect()
    }
}

fn has_atoms(dist: &Dist) -> bool {
    dist.is_discrete() || dist.parts.iter().any(has_atoms)
}
