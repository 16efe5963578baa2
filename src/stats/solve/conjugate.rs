//! Conjugate updates of one unknown, recognised from the form of the likelihood's arguments.

use super::vectors;
use crate::stats::{Answer, Dist, Factor, FactorKind, Family, Fault, Model, Observation, Sample, Side, Term, VarId};

/// Distributions of a component's unknowns, parents first.
pub type Posterior = Vec<(VarId, Dist)>;

/// `None` when the model is not conjugate in one of these ways.
pub fn update(model: &Model) -> Option<Answer<Posterior>> {
    let Some((id, prior)) = model.variables.first_key_value() else { return Some(Ok(Vec::new())) };
    if model.variables.len() != prior.entries() {
        return None;
    }
    if let Some(joint) = prior.joint() {
        let posterior = vectors::update(joint, *id, &prior.numbers()?, &model.observations()?)?;
        return Some(Ok((0..prior.entries()).map(|slot| (id + slot, posterior.sibling(slot))).collect()));
    }
    // Bounds on a prior are bounds on its posterior.
    let whole = if prior.family == Family::Truncated { &prior.parts[0] } else { prior };
    let posterior = beta(*id, whole, model).or_else(|| gamma(*id, whole, &model.factors))?;
    if posterior.known_law().is_none() {
        return Some(Err(Fault::Improper(*id)));
    }
    let posterior = match prior.family {
        Family::Truncated => {
            posterior.truncated(&prior.args[0], &prior.args[1]).filter(|cut| cut.known_law().is_some())?
        }
        _ => posterior,
    };
    Some(Ok(vec![(*id, posterior)]))
}

/// The shapes of a prior that is a beta, under whatever name.
pub fn as_beta(prior: &Dist) -> Option<[f64; 2]> {
    match (prior.family, &prior.numbers()?[..]) {
        (Family::Beta, [a, b]) => Some([*a, *b]),
        (Family::Uniform, [0.0, 1.0]) => Some([1.0, 1.0]),
        _ => None,
    }
}

/// Whether a chance is the variable itself (`true`) or one minus it (`false`).
pub fn chance_of(chance: &Term, id: VarId) -> Option<bool> {
    let line = chance.affine().filter(|line| line.slopes.len() == 1)?;
    match (line.constant, *line.slopes.get(&id)?) {
        (0.0, 1.0) => Some(true),
        (1.0, -1.0) => Some(false),
        _ => None,
    }
}

fn beta(id: VarId, prior: &Dist, model: &Model) -> Option<Dist> {
    let [mut a, mut b] = as_beta(prior)?;
    for Observation { dist, sample } in model.observations()? {
        let (successes, failures, chance) = match (dist.family, &dist.args[..]) {
            (Family::Binomial, [Term::Const(n), p]) => (sample.sum, sample.n * n - sample.sum, p),
            (Family::NegBinomial, [Term::Const(size), p]) => (sample.n * size, sample.sum, p),
            (Family::Discrete, [Term::Const(first), _, p, _]) => {
                let hits = sample.values.as_ref()?.iter().filter(|x| *x == first).count() as f64;
                (hits, sample.n - hits, p)
            }
            _ => return None,
        };
        (a, b) = if chance_of(chance, id)? { (a + successes, b + failures) } else { (a + failures, b + successes) };
    }
    Some(Dist::known(Family::Beta, &[a, b]))
}

/// A prior under which `x^power` is gamma, as `(power, shape, rate)`.
pub fn scale_power(prior: &Dist) -> Option<(f64, f64, f64)> {
    match (prior.family, &prior.numbers()?[..]) {
        (Family::Gamma, [shape, rate]) => Some((1.0, *shape, *rate)),
        (Family::InvGamma, [shape, scale]) => Some((-1.0, *shape, *scale)),
        _ => None,
    }
}

/// The ways to read a prior as in [`scale_power`]. A flat one is the limit of either family.
pub fn scale_powers(prior: &Dist) -> Vec<(f64, f64, f64)> {
    let flat = *prior == Dist::known(Family::Flat, &[0.0, f64::INFINITY]);
    if flat { vec![(1.0, 1.0, 0.0), (-1.0, -1.0, 0.0)] } else { Vec::from_iter(scale_power(prior)) }
}

pub fn scale_dist(power: f64, shape: f64, rate: f64) -> Dist {
    Dist::known(if power > 0.0 { Family::Gamma } else { Family::InvGamma }, &[shape, rate])
}

fn gamma(id: VarId, prior: &Dist, factors: &[Factor]) -> Option<Dist> {
    scale_powers(prior).into_iter().find_map(|(power, mut shape, mut rate)| {
        let multiple = |term: &Term| term.monomial(id).filter(|(c, p)| *c > 0.0 && *p == power).map(|(c, _)| c);
        for factor in factors {
            let Observation { dist, sample } = factor.data()?;
            let (more_shape, more_rate) = match (dist.family, &dist.args[..]) {
                // An exponential lifetime that has not ended adds its exposure, and no event.
                (Family::Gamma, [Term::Const(1.0), rate])
                    if matches!(factor.kind, FactorKind::Censored(_, Side::Right)) =>
                {
                    (0.0, mapped(sample, |x| x.max(0.0))?.sum * multiple(rate)?)
                }
                _ if factor.observed().is_none() => return None,
                (Family::Pareto, [own, Term::Const(least)]) => {
                    (sample.n, (mapped(sample, f64::ln)?.sum - sample.n * least.ln()) * multiple(own)?)
                }
                (Family::Poisson, [mean]) => (sample.sum, sample.n * multiple(mean)?),
                (Family::Gamma, [Term::Const(own), mean]) => (sample.n * own, sample.sum * multiple(mean)?),
                (Family::InvGamma, [Term::Const(own), scale]) => {
                    (sample.n * own, mapped(sample, f64::recip)?.sum * multiple(scale)?)
                }
                _ => return None,
            };
            (shape, rate) = (shape + more_shape, rate + more_rate);
        }
        Some(scale_dist(power, shape, rate))
    })
}

pub fn mapped(sample: &Sample, f: fn(f64) -> f64) -> Option<Sample> {
    Some(Sample::of(sample.values.as_ref()?.iter().copied().map(f).collect::<Vec<_>>()))
}
