//! One form for a model, whatever the order of its statements and wherever it stands in a block.

use std::collections::BTreeMap;

use crate::stats::digest::Digest;
use crate::stats::term::{Visited, with_stack};
use crate::stats::{Dist, Factor, FactorKind, Model, Sample, Side, Term, VarId};

/// The model with its ids counting from 0, and the id that each variable had.
pub fn canonical(model: &Model) -> (Model, Vec<VarId>) {
    // A variable's mark depends on its prior and its ancestors' priors, and not on any id.
    let (mut marks, mut visited) = (BTreeMap::new(), Visited::default());
    for (id, dist) in &model.variables {
        marks.insert(*id, of_dist(dist, &mut |term| marked(term, &marks, &mut visited)));
    }
    let mut factors: Vec<&Factor> = model.factors.iter().collect();
    // Formulas go first, so that variables that must increase are numbered in that order.
    factors.sort_by_cached_key(|factor| {
        (factor.data().is_some(), of_factor(factor, &mut |term| marked(term, &marks, &mut visited)))
    });
    let mut numbering = Numbering { model, new: BTreeMap::new(), old: Vec::new() };
    factors.iter().for_each(|factor| numbering.parents(factor.terms()));
    let (renumber, mut visited) = (|id| Some(Term::Var(numbering.new[&id])), Visited::default());
    let mut renumbered = |term: &Term| term.substitute_with(&renumber, &mut visited);
    let variables = numbering.old.iter().map(|id| model.variables[id].map(&mut renumbered)).enumerate().collect();
    let factors = factors.iter().map(|factor| factor.map(&mut renumbered)).collect();
    (Model { variables, factors }, numbering.old)
}

/// Of a canonical model. Its draws rest on this, so what goes into it must never change.
pub fn digest(model: &Model) -> Digest {
    let variables = model.variables.values().map(|dist| of_dist(dist, &mut Term::digest));
    let factors = model.factors.iter().map(|factor| of_factor(factor, &mut Term::digest));
    variables.chain(factors).fold(Digest::default(), Digest::and)
}

/// A term's digest with marks in place of its variables.
fn marked(term: &Term, marks: &BTreeMap<VarId, Digest>, visited: &mut Visited<Digest>) -> Digest {
    visited.once(term, |visited| match term {
        Term::Const(_) => term.digest(),
        Term::Var(id) => marks[id],
        Term::Op(node) => {
            term.operands().iter().fold(node.shape.operation(), |digest, part| digest.and(marked(part, marks, visited)))
        }
    })
}

fn of_dist(dist: &Dist, of_term: &mut impl FnMut(&Term) -> Digest) -> Digest {
    let family = Digest::of(dist.slot() as u64, dist.parts.len() as u64).text(dist.family.name());
    let own = dist.args.iter().map(&mut *of_term).fold(family, Digest::and);
    dist.parts.iter().fold(own, |digest, part| digest.and(of_dist(part, of_term)))
}

fn of_factor(factor: &Factor, of_term: &mut impl FnMut(&Term) -> Digest) -> Digest {
    let (kind, seen) = match &factor.kind {
        FactorKind::Observed(seen) => ("observed", seen),
        FactorKind::Censored(seen, Side::Left) => ("left", seen),
        FactorKind::Censored(seen, Side::Right) => ("right", seen),
        FactorKind::Formula(ln) => return of_term(ln).text("formula"),
    };
    let Sample { n, sum, squares, values } = &seen.sample;
    let summaries = [*n, *sum, squares.unwrap_or(-1.0)];
    of_dist(&seen.dist, of_term).text(kind).numbers(values.as_deref().unwrap_or(&summaries))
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
            let mut met = Vec::new();
            term.walk(&mut |part| met.extend(if let Term::Var(id) = part { Some(*id) } else { None }));
            met.into_iter().for_each(|id| self.variable(id));
        }
    }

    fn variable(&mut self, id: VarId) {
        if !self.new.contains_key(&id) {
            with_stack(|| self.parents(self.model.variables[&id].terms()));
            for sibling in self.model.siblings(id) {
                self.new.insert(sibling, self.old.len());
                self.old.push(sibling);
            }
        }
    }
}
