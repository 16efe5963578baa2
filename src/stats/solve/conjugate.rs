//! Conjugate updates of one unknown, recognised from the form of the likelihood's arguments.

use crate::stats::{Answer, Dist, Family, Fault, Model, Observation, Sample, Term, VarId};

/// Distributions of a component's unknowns, parents first.
pub type Posterior = Vec<(VarId, Dist)>;

/// `None` when the model is not conjugate in one of these ways.
pub fn update(model: &Model) -> Option<Answer<Posterior>> {
    let Some((id, prior)) = model.variables.first_key_value() else { return Some(Ok(Vec::new())) };
    let args = prior.numbers()?;
    if prior.family == Family::Dirichlet(0) && model.variables.len() == args.len() {
        return dirichlet(*id, args, &model.observations).map(Ok);
    }
    let posterior = match model.variables.len() {
        1 => beta(*id, prior, &model.observations).or_else(|| gamma(*id, prior, &model.observations))?,
        _ => return None,
    };
    Some(if posterior.known_law().is_some() { Ok(vec![(*id, posterior)]) } else { Err(Fault::Improper(*id)) })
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

fn beta(id: VarId, prior: &Dist, observations: &[Observation]) -> Option<Dist> {
    let [mut a, mut b] = as_beta(prior)?;
    for Observation { dist, sample } in observations {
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

fn gamma(id: VarId, prior: &Dist, observations: &[Observation]) -> Option<Dist> {
    scale_powers(prior).into_iter().find_map(|(power, mut shape, mut rate)| {
        let multiple = |term: &Term| term.monomial(id).filter(|(c, p)| *c > 0.0 && *p == power).map(|(c, _)| c);
        for Observation { dist, sample } in observations {
            let (more_shape, more_rate) = match (dist.family, &dist.args[..]) {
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

fn dirichlet(first: VarId, mut shapes: Vec<f64>, observations: &[Observation]) -> Option<Posterior> {
    let entries: Vec<Term> = (first..first + shapes.len()).map(Term::Var).collect();
    for Observation { dist, sample } in observations {
        let values = sample.values.as_ref()?;
        match dist.family {
            Family::Multinomial(_) if dist.args[1..] == entries => {
                shapes.iter_mut().zip(values.iter()).for_each(|(shape, count)| *shape += count)
            }
            Family::Discrete if dist.halves().1 == entries => {
                for value in values.iter() {
                    shapes[dist.halves().0.iter().position(|own| own.constant() == Some(*value))?] += 1.0;
                }
            }
            _ => return None,
        }
    }
    let posterior = Dist::known(Family::Dirichlet(0), &shapes);
    Some(
        (0..shapes.len())
            .map(|slot| (first + slot, Dist { family: Family::Dirichlet(slot), ..posterior.clone() }))
            .collect(),
    )
}
