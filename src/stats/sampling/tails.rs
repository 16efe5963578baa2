//! How a distribution behaves far beyond any draw, which decides whether a moment exists.

use super::density::Evaluator;
use super::explore::Mode;
use super::metric::Metric;
use crate::stats::special::ln_sum_exp;
use crate::stats::{Answer, Fault};

/// The logarithms of the distances at which a ray is looked at.
const REACHES: [f64; 4] = [7.0, 10.0, 13.0, 40.0];
/// By how much the tail's power may pass the moment's over each stretch and still be called equal.
/// Over the last, rounding spoils everything but the sight of a wall.
const SLACK: [f64; 3] = [0.05, 0.05, 3.0];
/// A variable whose standard deviation is less than this is far out at each reach, even taken as a logarithm.
const LOGARITHM_SPREAD: f64 = 1.5;
/// Coordinates along which rays are sent.
const MAX_RAYS: usize = 40;
/// Other settings of the switches at which they are sent too.
const MAX_SETTINGS: usize = 8;

/// Points further and further out. Each has the log of the mass around it, and a value for each variable.
#[derive(Clone, Debug)]
pub struct Ray(pub Vec<(f64, Vec<f64>)>);

impl Ray {
    /// Whether the mass along the ray fails to fade when it is weighted by a power of a function.
    pub fn diverges(&self, power: f64, function: impl Fn(&[f64]) -> f64) -> bool {
        let sizes: Vec<f64> = self.0.iter().map(|(_, values)| function(values).abs().ln()).collect();
        let is_heavy = |k: usize| {
            let fall = self.0[k].0 - self.0[k + 1].0;
            if sizes[k + 1] == f64::INFINITY {
                // An overflow is outweighed only by a density that falls as steeply.
                return fall < 500.0;
            }
            let (excess, growth) = (fall - power * (sizes[k + 1] - sizes[k]), (sizes[k + 1] - sizes[k]).max(1.0));
            excess <= SLACK[k] * growth || (k == 2 && excess.is_nan())
        };
        (0..self.0.len() - 1).all(is_heavy)
    }
}

/// What lies where the chains seldom or never go. Each point has a value for each variable.
#[derive(Clone, Debug, Default)]
pub struct TailProbes {
    pub rays: Vec<Ray>,
    /// The top of each lesser mode, with its approximate share of the mass.
    pub modes: Vec<(f64, Vec<f64>)>,
}

impl TailProbes {
    /// Fails if a flat prior is seen to leave the posterior with infinite mass.
    pub fn of(evaluator: &mut Evaluator, modes: &[Mode]) -> Answer<Self> {
        let (density, top) = (evaluator.density, &modes[0].metric);
        evaluator.switch_to(&modes[0].setting);
        let own = rays(evaluator, top);
        let is_flat = |k: &usize| density.plan.has_flat_prior(density.ids[*k]);
        let flat: Vec<usize> = (0..density.dimension()).filter(is_flat).take(MAX_RAYS).collect();
        if let Some(first) = flat.first() {
            let heavy = own.iter().find(|(_, ray)| ray.diverges(0.0, |_| 1.0)).map(|(k, _)| *k);
            let culprit = heavy
                .map(|k| Some(k).filter(is_flat).unwrap_or(*first))
                .or_else(|| {
                    flat.iter().copied().find(|k| has_plateau(evaluator, top, *k) || is_redundant(evaluator, top, *k))
                })
                .or_else(|| flat_pair(evaluator, top, &flat))
                .or_else(|| runs_away(evaluator, top, &flat).then_some(*first));
            culprit.map_or(Ok(()), |k| Err(Fault::Improper(density.ids[k])))?;
        }
        let mut all = Vec::from_iter(own.into_iter().map(|(_, ray)| ray));
        for setting in density.plan.switches.neighbours(&modes[0].setting).take(MAX_SETTINGS) {
            evaluator.switch_to(&setting);
            all.extend(rays(evaluator, top).into_iter().map(|(_, ray)| ray));
        }
        let total = ln_sum_exp(modes.iter().map(|mode| mode.ln_mass));
        let lesser = modes[1..].iter().map(|mode| {
            evaluator.switch_to(&mode.setting);
            ((mode.ln_mass - total).exp(), evaluator.values(&mode.metric.centre))
        });
        Ok(Self { rays: all, modes: lesser.collect() })
    }

    /// With other values at each point.
    pub fn map(&self, f: impl Fn(&[f64]) -> Vec<f64>) -> Self {
        let points = |points: &[(f64, Vec<f64>)]| points.iter().map(|(mass, values)| (*mass, f(values))).collect();
        Self { rays: self.rays.iter().map(|ray| Ray(points(&ray.0))).collect(), modes: points(&self.modes) }
    }
}

/// Each with its coordinate. A variable that spreads along a ray shows it only off centre, and a
/// function of it may grow on either side.
fn rays(evaluator: &mut Evaluator, top: &Metric) -> Vec<(usize, Ray)> {
    let density = evaluator.density;
    let (plain, dimension) = (density.plan.plain_count(), density.dimension());
    let mut rays = Vec::new();
    for (k, sign) in (0..dimension.min(MAX_RAYS)).flat_map(|k| [(k, -1.0), (k, 1.0)]) {
        let sides: &[f64] = if k < plain && plain < dimension { &[1.0, -1.0] } else { &[1.0] };
        let is_line = k >= plain || density.plan.bounds[density.ids[k]].is_line();
        for side in sides {
            let pace = if is_line { Pace::Line(top.spread(k)) } else { Pace::Logarithm };
            rays.push((k, ray(evaluator, top, (&[k], sign), pace, *side)));
            // A variable with no bounds may be the logarithm of a scale, which would overflow on the other ray.
            if is_line && k < plain && top.spread(k) < LOGARITHM_SPREAD {
                rays.push((k, ray(evaluator, top, (&[k], sign), Pace::Logarithm, *side)));
            }
        }
    }
    rays
}

/// How a ray reaches a distance with a given logarithm.
#[derive(Clone, Copy)]
enum Pace {
    /// In multiples of this standard deviation.
    Line(f64),
    /// Its coordinates are logarithms already.
    Logarithm,
}

/// Along some coordinates from the top of a mode. Standardised variables follow their conditional
/// means, so the mass is roughly the marginal one.
fn ray(evaluator: &mut Evaluator, top: &Metric, (along, sign): (&[usize], f64), pace: Pace, side: f64) -> Ray {
    let plain = evaluator.density.plan.plain_count();
    let points = REACHES.map(|reach| {
        let (distance, ln_width) = match pace {
            Pace::Line(spread) => (spread * reach.exp(), reach),
            Pace::Logarithm => (reach, 0.0),
        };
        let mut point = top.centre.clone();
        if evaluator.density.exact {
            // Their top is at 0, and far out the least miss of it would be magnified past rounding.
            point[plain..].fill(0.0);
        }
        along.iter().for_each(|k| point[*k] += sign * distance);
        let ln_mass = evaluator.ln_density(&point) + ln_width;
        point[plain..].iter_mut().zip(1..).for_each(|(z, k)| *z += side * f64::from(k).sin());
        (ln_mass, evaluator.values(&point))
    });
    Ray(points.into())
}

/// The first of two flat scales that can grow or shrink in proportion at no cost, as the shapes of a
/// beta population can.
fn flat_pair(evaluator: &mut Evaluator, top: &Metric, flat: &[usize]) -> Option<usize> {
    let density = evaluator.density;
    let is_scale = |k: &usize| !density.plan.bounds[density.ids[*k]].is_line() || top.spread(*k) < LOGARITHM_SPREAD;
    let scales = Vec::from_iter(flat.iter().copied().filter(|k| *k < density.plan.plain_count()).filter(is_scale));
    let mut pairs = scales.iter().enumerate().flat_map(|(place, a)| scales[place + 1..].iter().map(move |b| [*a, *b]));
    let is_heavy = |pair: &[usize; 2]| {
        [-1.0, 1.0].into_iter().any(|sign| {
            // At the last reach, rounding spoils the difference of the two.
            let mut ray = ray(evaluator, top, (pair, sign), Pace::Logarithm, 1.0);
            ray.0.pop();
            ray.diverges(0.0, |_| 1.0)
        })
    };
    pairs.find(is_heavy).map(|[first, _]| first)
}

/// A variable that is used inside `exp` overflows on a ray, but shows a plateau on one side nearer by.
fn has_plateau(evaluator: &mut Evaluator, top: &Metric, k: usize) -> bool {
    let [left, right] = [-1.0, 1.0].map(|sign| {
        [100.0, 200.0].map(|distance| {
            let mut point = top.centre.clone();
            point[k] = sign * distance;
            evaluator.ln_density(&point)
        })
    });
    let is_level = |[near, far]: [f64; 2]| (near - far).abs() < 1e-6;
    let is_steep = |[near, far]: [f64; 2]| near - far > 1.0 || !far.is_finite();
    (is_level(left) && is_steep(right)) || (is_level(right) && is_steep(left))
}

/// Whether a standardised variable can move ten thousand of its supposed standard deviations at no
/// cost, as when two coefficients enter only through their sum.
fn is_redundant(evaluator: &mut Evaluator, top: &Metric, k: usize) -> bool {
    let mut point = top.centre.clone();
    point[k] += 1e4;
    k >= evaluator.density.plan.plain_count()
        && (evaluator.ln_density(&point) - evaluator.ln_density(&top.centre)).abs() < 0.01
}

/// Whether the density stays at its top as the flat coordinates grow together, as when a predictor
/// separates successes from failures.
fn runs_away(evaluator: &mut Evaluator, top: &Metric, flat: &[usize]) -> bool {
    let ln_density = evaluator.ln_density(&top.centre);
    let stays_high = |factor: f64| {
        let mut point = top.centre.clone();
        flat.iter().for_each(|k| point[*k] *= factor);
        evaluator.ln_density(&point) > ln_density - 0.01
    };
    flat.iter().any(|k| top.centre[*k].abs() > 1.0) && [1e4, 1e12].into_iter().all(stays_high)
}
