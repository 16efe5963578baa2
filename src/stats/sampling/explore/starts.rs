//! Scattered points from which to look for humps.

use crate::stats::law::SharedLaw;
use crate::stats::sampling::density::{Blueprint, Gauge};
use crate::stats::sampling::frame::Frame;
use crate::stats::{Random, sorted};

const MAX_TRIES: usize = 300;
/// Observed values that are kept as hints.
const MAX_HINTS: usize = 500;
/// Coordinates along which to look for the far side of a valley, and the steps along each.
const SCAN: (usize, i32) = (20, 24);

pub struct Starts<'a> {
    blueprint: &'a Blueprint<'a>,
    priors: Vec<Option<SharedLaw>>,
    /// Observed values, in increasing order.
    data: Vec<f64>,
}

impl<'a> Starts<'a> {
    pub fn new(blueprint: &'a Blueprint<'a>) -> Self {
        let samples = blueprint.model.observations.iter().map(|seen| &seen.sample);
        let data = sorted(samples.flat_map(|sample| sample.values.as_deref().map_or(vec![sample.mean()], Vec::from)));
        Self {
            blueprint,
            priors: blueprint.model.variables.values().map(|dist| dist.known_law()).collect(),
            data: data.iter().copied().step_by(1 + data.len() / MAX_HINTS).collect(),
        }
    }

    /// A point at which the density is not zero, if one can be found.
    pub fn next(&self, gauge: &mut Gauge, random: &mut Random) -> Option<Vec<f64>> {
        let density = gauge.density;
        (0..MAX_TRIES).find_map(|_| {
            let (plain, rest) = density.ids.split_at(self.blueprint.plain_count());
            // One source for all at times, since a model may need them all from the same.
            let source = random.uniform() * 6.0;
            let mut point: Vec<f64> = plain.iter().map(|id| self.coordinate(*id, source as usize, random)).collect();
            point.extend(rest.iter().map(|_| random.normal()));
            let is_usable = gauge.height(&point).is_finite() && gauge.gradient().iter().all(|slope| slope.is_finite());
            is_usable.then_some(point)
        })
    }

    /// From the prior, from the data, or near the middle of the range.
    fn coordinate(&self, id: usize, source: usize, random: &mut Random) -> f64 {
        let bounds = &self.blueprint.bounds[id];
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

/// The places where the density rises again, on the way out from a hump along each plain coordinate.
pub fn beyond_valleys(gauge: &mut Gauge, hump: &Frame) -> Vec<Vec<f64>> {
    let mut found = Vec::new();
    for (k, sign) in (0..gauge.density.blueprint.plain_count().min(SCAN.0)).flat_map(|k| [(k, -1.0), (k, 1.0)]) {
        let mut last = gauge.height(&hump.centre);
        let points = (0..SCAN.1).map(|step| {
            let mut point = hump.centre.clone();
            point[k] += sign * hump.spread(k) * 1.3_f64.powi(step);
            (gauge.height(&point), point)
        });
        let mut rises = points.filter(|(height, _)| *height > std::mem::replace(&mut last, *height) + 0.01);
        found.extend(rises.next().map(|(_, point)| point));
    }
    found
}
