//! Dirichlet and multinomial vectors, taken apart into single numbers.

use std::collections::BTreeMap;

use super::Family;
use crate::stats::special::ln_binomial;
use crate::stats::term::Binary;
use crate::stats::{Dist, Term, VarId};

/// The log probability of `counts`.
pub fn ln_multinomial(counts: &[f64], chances: &[Term]) -> Term {
    // The coefficient is the probability at the observed shares, less their kernel.
    let total: f64 = counts.iter().sum();
    let mut left = total;
    Term::sum(counts.iter().zip(chances).filter(|(count, _)| **count > 0.0).map(|(count, chance)| {
        let peak = ln_binomial(*count, left - count, count / left, (left - count) / left);
        left -= count;
        (chance * (total / count)).ln() * *count + peak
    }))
}

/// Rewrites the entries of vectors among `variables` as chains of betas and binomials. Entries
/// that are absent are summed out, so the first entry present has its own marginal distribution.
///
/// A Dirichlet entry's id then stands for its share of what the earlier entries left. The result
/// gives each such entry in terms of those shares, and is already applied to `variables`.
pub fn unfold(variables: &mut BTreeMap<VarId, Dist>) -> BTreeMap<VarId, Term> {
    let mut vectors: BTreeMap<VarId, Vec<usize>> = BTreeMap::new();
    for (id, dist) in variables.iter() {
        if let Family::Dirichlet(slot) | Family::Multinomial(slot) = dist.family {
            vectors.entry(id - slot).or_default().push(slot);
        }
    }
    let mut entries = BTreeMap::new();
    for (first, slots) in vectors {
        let dist = variables[&(first + slots[0])].clone();
        if matches!(dist.family, Family::Dirichlet(_)) {
            break_sticks(first, &slots, &dist.args, variables, &mut entries);
        } else {
            deal_counts(first, &slots, &dist.args, variables);
        }
    }
    for dist in variables.values_mut().filter(|_| !entries.is_empty()) {
        *dist = dist.substitute(&|id| entries.get(&id).cloned());
    }
    entries
}

fn break_sticks(
    first: VarId,
    slots: &[usize],
    shapes: &[Term],
    variables: &mut BTreeMap<VarId, Dist>,
    entries: &mut BTreeMap<VarId, Term>,
) {
    let mut left = Term::from(1.0);
    for (done, slot) in slots.iter().enumerate() {
        let id = first + slot;
        if done + 1 == shapes.len() {
            variables.remove(&id);
            entries.insert(id, left.clone());
        } else {
            let rest =
                (0..shapes.len()).filter(|other| !slots[..=done].contains(other)).map(|other| shapes[other].clone());
            variables.insert(id, Dist::new(Family::Beta, [shapes[*slot].clone(), Term::sum(rest)]));
            entries.insert(id, &left * Term::Var(id));
            left = left * Term::Var(id).complement();
        }
    }
}

fn deal_counts(first: VarId, slots: &[usize], args: &[Term], variables: &mut BTreeMap<VarId, Dist>) {
    let (mut trials, mut mass) = (args[0].clone(), Term::from(1.0));
    for (done, slot) in slots.iter().enumerate() {
        let own = &args[1 + slot];
        let chance = match done {
            0 => own.clone(),
            _ if done + 2 == args.len() => 1.0.into(),
            _ => Term::binary(Binary::Min, Term::binary(Binary::Max, own / &mass, 0.0.into()), 1.0.into()),
        };
        variables.insert(first + slot, Dist::new(Family::Binomial, [trials.clone(), chance]));
        (trials, mass) = (trials - Term::Var(first + slot), mass - own);
    }
}
