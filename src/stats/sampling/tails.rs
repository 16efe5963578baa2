//! How a distribution behaves far beyond any draw, which decides whether a moment exists.

use super::density::Gauge;
use super::frame::Frame;
use crate::stats::Random;

/// The logarithms of the distances at which a ray is looked at.
const REACHES: [f64; 4] = [7.0, 10.0, 13.0, 40.0];
/// By how much the tail's power may pass the moment's over each stretch and still be called equal.
/// Over the last, rounding spoils everything but the sight of a wall.
const SLACK: [f64; 3] = [0.05, 0.05, 3.0];
/// Coordinates along which rays are sent.
const MAX_RAYS: usize = 40;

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

/// Both ways along each of the first coordinates, from the top of a hump. Standardised variables
/// follow their conditional means, so the mass is roughly the marginal one.
pub fn rays(gauge: &mut Gauge, frame: &Frame) -> Vec<(usize, Ray)> {
    let density = gauge.density;
    let mut ray = |k: usize, sign: f64| {
        let is_line = k >= density.blueprint.plain_count() || density.blueprint.bounds[density.ids[k]].is_line();
        let points = REACHES.map(|reach| {
            // Off centre, where a variable that spreads along the ray shows it.
            let mut point = frame.centre.clone();
            point[density.blueprint.plain_count()..].iter_mut().zip(1..).for_each(|(z, k)| *z += f64::from(k).sin());
            point[k] += sign * if is_line { frame.spread(k) * reach.exp() } else { reach };
            let mut values = vec![0.0; density.blueprint.bounds.len()];
            gauge.values(&point, &mut Random::new(0, 0), &mut values);
            (gauge.height(&point) + if is_line { reach } else { 0.0 }, values)
        });
        (density.ids[k], Ray(points.into()))
    };
    (0..density.dimension().min(MAX_RAYS)).flat_map(|k| [(k, -1.0), (k, 1.0)]).map(|(k, sign)| ray(k, sign)).collect()
}

/// A variable with a flat prior that leaves the posterior with infinite mass, if one is seen.
pub fn improper(gauge: &mut Gauge, frame: &Frame, rays: &[(usize, Ray)]) -> Option<usize> {
    let density = gauge.density;
    let is_flat = |id: &usize| density.blueprint.has_flat_prior(*id);
    let any_flat = density.ids.iter().copied().find(is_flat)?;
    if let Some((id, _)) = rays.iter().find(|(_, ray)| ray.diverges(0.0, |_| 1.0)) {
        return Some(Some(*id).filter(is_flat).unwrap_or(any_flat));
    }
    // A variable that is used inside `exp` overflows on a ray, but shows its plateau nearer by.
    let mut levels_off = |k: usize, sign: f64| {
        let [near, far] = [30.0, 60.0].map(|distance| {
            let mut point = frame.centre.clone();
            point[k] += sign * distance * (1.0 + frame.spread(k));
            gauge.height(&point)
        });
        (near - far).abs() < 0.01
    };
    let flat = density.ids.iter().enumerate().filter(|(_, id)| is_flat(id));
    flat.take(MAX_RAYS).find(|(k, _)| levels_off(*k, -1.0) || levels_off(*k, 1.0)).map(|(_, id)| *id)
}
