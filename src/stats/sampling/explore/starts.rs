//! Scattered points from which to look for modes.

use crate::stats::law::SharedLaw;
use crate::stats::sampling::density::{Evaluator, Plan};
use crate::stats::sampling::metric::Metric;
use crate::stats::{Random, VarId, sorted};

const MAX_TRIES: usize = 300;
/// Observed values that are kept as hints.
const MAX_HINTS: usize = 500;
/// Coordinates along which to look for the far side of a valley, and the steps along each.
const SCAN: (usize, i32) = (20, 24);

pub struct Starts<'a> {
    plan: &'a Plan<'a>,
    priors: Vec<Option<SharedLaw>>,
    /// Observed values, in increasing order.
    data: Vec<f64>,
}

impl<'a> Starts<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let samples = plan.model.factors.iter().filter_map(|factor| Some(&factor.data()?.sample));
        let data = sorted(samples.flat_map(|sample| sample.values.as_deref().map_or(vec![sample.mean()], Vec::from)));
        Self {
            plan,
            priors: plan.model.variables.values().map(|dist| dist.known_law()).collect(),
            data: data.iter().copied().step_by(1 + data.len() / MAX_HINTS).collect(),
        }
    }

    /// A point at which the density is not zero, if one can be found.
    pub fn next(&self, evaluator: &mut Evaluator, random: &mut Random) -> Option<Vec<f64>> {
        let density = evaluator.density;
        (0..MAX_TRIES).find_map(|_| {
            let (plain, rest) = density.ids.split_at(self.plan.plain_count());
            // One source for all at times, since a model may need them all from the same.
            let source = random.uniform() * 6.0;
            let mut point: Vec<f64> = plain.iter().map(|id| self.coordinate(*id, source as usize, random)).collect();
            point.extend(rest.iter().map(|_| random.normal()));
            let is_usable = evaluator.ln_density(&point).is_finite()
                && evaluator.gradient().iter().all(|derivative| derivative.is_finite());
            is_usable.then_some(point)
        })
    }

    /// From the prior, from the data, or near the middle of the range.
    fn coordinate(&self, id: VarId, source: usize, random: &mut Random) -> f64 {
        let bounds = &self.plan.bounds[id];
        let source = if source < 3 { source } else { (random.uniform() * 3.0) as usize };
        let mut datum = || self.data.get((random.uniform() * self.data.len() as f64) as usize).copied();
        let value = match source {
            0 if bounds.numbers().is_some_and(|(lo, _)| lo == 0.0) => datum().zip(datum()).map(|(a, b)| (a - b).abs()),
            0 => datum(),
            // Vague priors on scales put most of their mass where floats give out.
            1 => self.priors[id].as_ref().map(|prior| prior.draw(random)).filter(|x| (1e-30..1e30).contains(&x.abs())),
            _ => None,
        };
        value.and_then(|x| bounds.coordinate(x)).unwrap_or_else(|| 4.0 * random.uniform() - 2.0)
    }
}

/// The places where the density rises again, on the way out from a mode along each plain coordinate.
pub fn beyond_valleys(evaluator: &mut Evaluator, mode: &Metric) -> Vec<Vec<f64>> {
    let mut found = Vec::new();
    for (k, sign) in (0..evaluator.density.plan.plain_count().min(SCAN.0)).flat_map(|k| [(k, -1.0), (k, 1.0)]) {
        let mut last = evaluator.ln_density(&mode.centre);
        let points = (0..SCAN.1).map(|step| {
            let mut point = mode.centre.clone();
            point[k] += sign * mode.spread(k) * 1.3_f64.powi(step);
            (evaluator.ln_density(&point), point)
        });
        let mut rises = points.filter(|(ln_density, _)| *ln_density > std::mem::replace(&mut last, *ln_density) + 0.01);
        found.extend(rises.next().map(|(_, point)| point));
    }
    found
}
