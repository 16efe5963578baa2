//! One form for a model, whatever the order of its statements and wherever it stands in a block.

use std::collections::BTreeMap;

use crate::memo::fingerprint;
use crate::stats::{Dist, Factor, Model, Term, VarId};

/// The model with its ids counting from 0, and the id that each variable had.
pub fn canonical(model: &Model) -> (Model, Vec<VarId>) {
    // A variable's mark depends on its prior and its ancestors' priors, and not on any id.
    let mut marks: BTreeMap<usize, usize> = BTreeMap::new();
    let mark =
        |dist: &Dist, marks: &BTreeMap<usize, usize>| fingerprint(&dist.substitute(&|id| Some(Term::Var(marks[&id]))));
    for (id, dist) in &model.variables {
        marks.insert(*id, mark(dist, &marks) as u32 as usize);
    }
    let mut factors: Vec<&Factor> = model.factors.iter().collect();
    factors.sort_by_cached_key(|factor| fingerprint(&factor.substitute(&|id| Some(Term::Var(marks[&id])))));
    let mut numbering = Numbering { model, new: BTreeMap::new(), old: Vec::new() };
    factors.iter().for_each(|factor| numbering.parents(factor.terms()));
    let renumber = |id| Some(Term::Var(numbering.new[&id]));
    let variables = numbering.old.iter().map(|id| model.variables[id].substitute(&renumber)).enumerate().collect();
    let factors = factors.iter().map(|factor| factor.substitute(&renumber)).collect();
    (Model { variables, factors }, numbering.old)
}

/// Numbers variables as they are first met, after their parents.
struct Numbering<'a> {
    model: &'a Model,
    new: BTreeMap<VarId, VarId>,
    old: Vec<VarId>,
}

impl Numbering<'_> {
    fn parents(&mut self, terms: Vec<&Term>) {
        for term in terms {
            term.walk(&mut |part| {
                if let Term::Var(id) = part {
                    self.variable(*id);
                }
            });
        }
    }

    fn variable(&mut self, id: VarId) {
        if !self.new.contains_key(&id) {
            self.parents(self.model.variables[&id].terms());
            for sibling in self.model.siblings(id) {
                self.new.insert(sibling, self.old.len());
                self.old.push(sibling);
            }
        }
    }
}
