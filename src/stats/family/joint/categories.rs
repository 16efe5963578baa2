//! Dirichlet and multinomial vectors, taken apart into single numbers.

use super::{JointSpec, Unfolding, Vector};
use crate::stats::family::{Domain, Family, unit_interval, up_to_first};
use crate::stats::special::ln_binomial;
use crate::stats::term::Binary;
use crate::stats::{Dist, Term};

pub const DIRICHLET: JointSpec = JointSpec {
    name: "Dirichlet",
    counts: false,
    is_matrix: false,
    entries: <[Term]>::len,
    domain: |_, _| Domain::Positive,
    slack: |_| Vec::new(),
    support: |_, args| unit_interval(args),
    marginal: |slot, args| Some(stick(slot, &[slot], args)),
    ln_density: Some(|shares, shapes| {
        let own = shares.iter().zip(shapes).map(|(share, shape)| (shape - 1.0) * share.ln() - shape.ln_gamma());
        Term::sum(own) + Term::sum(shapes.iter().cloned()).ln_gamma()
    }),
    unfold: break_sticks,
};

pub const MULTINOMIAL: JointSpec = JointSpec {
    name: "Multinomial",
    counts: true,
    is_matrix: false,
    entries: |args| args.len() - 1,
    domain: |index, _| if index == 0 { Domain::Count } else { Domain::Probability },
    slack: |_| Vec::new(),
    support: |_, args| up_to_first(args),
    marginal: |slot, args| Some(Dist::new(Family::Binomial, [args[0].clone(), args[1 + slot].clone()])),
    ln_density: Some(|counts, args| ln_multinomial(counts, &args[1..])),
    unfold: deal_counts,
};

/// The log probability of `counts`.
fn ln_multinomial(counts: &[f64], chances: &[Term]) -> Term {
    // The coefficient is the probability at the observed shares, less their kernel.
    let total: f64 = counts.iter().sum();
    let mut left = total;
    Term::sum(counts.iter().zip(chances).filter(|(count, _)| **count > 0.0).map(|(count, chance)| {
        let peak = ln_binomial(*count, left - count, count / left, (left - count) / left);
        left -= count;
        (chance * (total / count)).ln() * *count + peak
    }))
}

/// An entry's share of what is left when it and the others that are `taken` are set aside.
fn stick(slot: usize, taken: &[usize], shapes: &[Term]) -> Dist {
    let rest = (0..shapes.len()).filter(|other| !taken.contains(other)).map(|other| shapes[other].clone());
    Dist::new(Family::Beta, [shapes[slot].clone(), Term::sum(rest)])
}

/// An entry's id comes to stand for its share of what the earlier entries left.
fn break_sticks(&Vector { first, slots, args }: &Vector, unfolding: &mut Unfolding) {
    let mut left = Term::from(1.0);
    for (done, slot) in slots.iter().enumerate() {
        let id = first + slot;
        if done + 1 == args.len() {
            unfolding.entries.insert(id, left.clone());
        } else {
            unfolding.scalars.insert(id, stick(*slot, &slots[..=done], args));
            unfolding.entries.insert(id, &left * Term::Var(id));
            left = left * Term::Var(id).complement();
        }
    }
}

fn deal_counts(&Vector { first, slots, args }: &Vector, unfolding: &mut Unfolding) {
    let (mut trials, mut mass) = (args[0].clone(), Term::from(1.0));
    for (done, slot) in slots.iter().enumerate() {
        let own = &args[1 + slot];
        let chance = match done {
            0 => own.clone(),
            _ if done + 2 == args.len() => 1.0.into(),
            _ => Term::binary(Binary::Min, Term::binary(Binary::Max, own / &mass, 0.0.into()), 1.0.into()),
        };
        unfolding.scalars.insert(first + slot, Dist::new(Family::Binomial, [trials.clone(), chance]));
        (trials, mass) = (trials - Term::Var(first + slot), mass - own);
    }
}
