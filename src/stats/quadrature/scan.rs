//! A first look for the modes of a log density, one evaluation at a time.

use crate::stats::sorted;

/// A mode is found when its neighbours are within this of it.
const NEAR: f64 = 150.0;
/// A mode's panels reach to where the density has dropped this far.
const FOOT: f64 = 20.0;
const MAX_ROUNDS: usize = 70;
const MAX_POINTS: usize = 600;

/// Coordinates at the top and the feet of each mode that an optimisation from `starts` reaches.
/// Empty when the density is zero at every start. The highest top comes second.
pub fn modes(f: &impl Fn(f64) -> f64, starts: &[f64], [lo, hi]: [f64; 2]) -> (Vec<f64>, Option<f64>) {
    let mut points: Vec<(f64, f64)> = starts.iter().map(|u| (*u, f(*u))).collect();
    for _ in 0..MAX_ROUNDS {
        let probes = tops(&points).flat_map(|top| [probe(&points, top, -1), probe(&points, top, 1)]).flatten();
        let probes = sorted(probes.map(|u| u.clamp(lo, hi)).filter(|u| points.iter().all(|point| point.0 != *u)));
        if probes.is_empty() || points.len() > MAX_POINTS {
            break;
        }
        points.extend(probes.into_iter().map(|u| (u, f(u))));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    let foot = |top: usize, mut way: Box<dyn Iterator<Item = usize>>, end: usize| {
        points[way.find(|k| points[*k].1 < points[top].1 - FOOT).unwrap_or(end)].0
    };
    let last = points.len().saturating_sub(1);
    let breaks = sorted(tops(&points).flat_map(|top| {
        [foot(top, Box::new((0..top).rev()), 0), points[top].0, foot(top, Box::new(top..=last), last)]
    }));
    (breaks, tops(&points).map(|top| points[top]).max_by(|a, b| a.1.total_cmp(&b.1)).map(|top| top.0))
}

/// The points that are higher than their neighbours; of a level stretch, only the first.
fn tops(points: &[(f64, f64)]) -> impl Iterator<Item = usize> {
    let ln_density = |k: Option<usize>| k.and_then(|k| points.get(k)).map_or(f64::NEG_INFINITY, |point| point.1);
    (0..points.len())
        .filter(move |k| points[*k].1 > ln_density(k.checked_sub(1)) && points[*k].1 >= ln_density(Some(k + 1)))
}

/// Where to look next on one side of a top, if anywhere.
fn probe(points: &[(f64, f64)], top: usize, way: isize) -> Option<f64> {
    let neighbour = |way: isize| points.get(top.checked_add_signed(way)?);
    let (place, ln_density) = points[top];
    match neighbour(way) {
        Some(next) => (ln_density - next.1 > NEAR + 1e-9 * ln_density.abs()).then(|| place.midpoint(next.0)),
        None => Some(place + way as f64 * neighbour(-way).map_or(1.0, |other| 2.0 * (place - other.0).abs().max(1e-3))),
    }
}
