//! Densities estimated from draws.

use super::edge::Edge;
use crate::stats::quantile;
use crate::stats::sampling::diagnostics::variance;
use crate::stats::special::LN_SQRT_TAU;

/// Far from the bulk the kernel is widened until it holds about this share of the draws.
const NEIGHBOURS: f64 = 0.02;
/// Kernel widths beyond which a draw counts for nothing.
const REACH: f64 = 5.0;
/// The share of the draws, next to an end that the density meets as a power, for which that power stands.
const EXTRAPOLATED: f64 = 0.005;
/// The least variance of the draws under a kernel, in squared widths.
const LEAST_VARIANCE: f64 = 0.05;
/// Points at which a kernel that a wall cuts is integrated, and the steps of Newton's method on it.
const NODES: usize = 48;
const NEWTON_STEPS: usize = 20;

/// A local likelihood estimate with a quadratic log density. It has no bias for a normal
/// distribution, whole or cut by a wall, so its kernel can be wide and its curve smooth. It works
/// in the logarithm of the distance to an end that the density meets as a power.
pub struct Smooth {
    /// Draws that lie close together, as their mean coordinate and their number, in increasing order.
    clusters: Vec<(f64, f64)>,
    count: f64,
    width: f64,
    pub edges: [Edge; 2],
    /// The values beyond which the powers stand.
    joins: [f64; 2],
}

/// A standard deviation that neither heavy tails nor separate modes inflate.
pub fn spread(sorted: &[f64]) -> f64 {
    let at = |p: f64| quantile(sorted, p);
    let quarter = sorted.len() / 4;
    let densest = sorted.iter().zip(&sorted[quarter..]).map(|(low, high)| high - low).fold(f64::INFINITY, f64::min);
    let spreads = [variance(sorted).sqrt(), (at(0.75) - at(0.25)) / 1.349, densest / 0.55];
    spreads.into_iter().filter(|spread| spread.is_normal()).reduce(f64::min).unwrap_or(1.0)
}

impl Smooth {
    /// With the kernel that suits this many effective draws.
    pub fn new(sorted: &[f64], support: (f64, f64), effective: f64) -> Self {
        let (edges, (lo, hi)) = (Edge::of(sorted, support, effective), support);
        let inner = &sorted[sorted.partition_point(|x| *x <= lo)..];
        let inner =
            Some(&inner[..inner.partition_point(|x| *x < hi)]).filter(|rest| !rest.is_empty()).unwrap_or(sorted);
        let joins = [quantile(inner, EXTRAPOLATED), quantile(inner, 1.0 - EXTRAPOLATED)];
        let unfitted = Self { clusters: Vec::new(), count: 0.0, width: 1.0, edges, joins };
        let coordinates = Vec::from_iter(inner.iter().map(|x| unfitted.coordinate(*x).0));
        unfitted.refitted(sorted, spread(&coordinates) * effective.powf(-1.0 / 9.0))
    }

    /// To other draws, with the same edges and a multiple of the kernel.
    pub fn refitted(&self, sorted: &[f64], widening: f64) -> Self {
        let (coordinates, width) =
            (Vec::from_iter(sorted.iter().map(|x| self.coordinate(*x).0)), widening * self.width);
        let (mut clusters, mut rest) = (Vec::new(), &coordinates[..]);
        while let Some(first) = rest.first() {
            let (cluster, later) = rest.split_at(rest.partition_point(|x| *x <= first + width / 8.0).max(1));
            clusters.push((cluster.iter().sum::<f64>() / cluster.len() as f64, cluster.len() as f64));
            rest = later;
        }
        clusters.retain(|cluster| cluster.0.is_finite());
        Self { clusters, count: sorted.len() as f64, width, ..*self }
    }

    /// The coordinate in which the kernel is laid, and its derivative.
    fn coordinate(&self, x: f64) -> (f64, f64) {
        match self.edges {
            [Edge::Power { end: lo, .. }, Edge::Power { end: hi, .. }] => {
                ((x - lo).ln() - (hi - x).ln(), 1.0 / (x - lo) + 1.0 / (hi - x))
            }
            [Edge::Power { end, .. }, _] => ((x - end).ln(), 1.0 / (x - end)),
            [_, Edge::Power { end, .. }] => (-(end - x).ln(), 1.0 / (end - x)),
            _ => (x, 1.0),
        }
    }

    /// How many kernel widths lie between two values.
    pub fn distance(&self, from: f64, to: f64) -> f64 {
        (self.coordinate(to).0 - self.coordinate(from).0).abs() / self.width
    }

    /// The width at a coordinate, which grows where draws are sparse, and doubles at a wall, where half of a kernel is lost.
    fn width_at(&self, u: f64) -> f64 {
        let place = self.clusters.partition_point(|cluster| cluster.0 < u);
        let (mut left, mut right) =
            (self.clusters[..place].iter().rev().peekable(), self.clusters[place..].iter().peekable());
        let (mut held, mut distance) = (0.0, 0.0);
        while held < NEIGHBOURS * self.count {
            let gap = |next: Option<&&(f64, f64)>| next.map_or(f64::INFINITY, |cluster| (cluster.0 - u).abs());
            let Some(next) = (if gap(left.peek()) < gap(right.peek()) { left.next() } else { right.next() }) else {
                break;
            };
            (held, distance) = (held + next.1, (next.0 - u).abs());
        }
        let walls = self.edges.iter().filter_map(|edge| if let Edge::Wall(end) = edge { Some(*end) } else { None });
        let nearness = walls.map(|end| (-0.125 * ((self.coordinate(end).0 - u) / self.width).powi(2)).exp());
        (self.width * (1.0 + nearness.fold(0.0, f64::max))).hypot(distance / 1.5)
    }

    pub fn density(&self, x: f64) -> f64 {
        let [lo, hi] = self.edges.map(Edge::end);
        if lo.is_some_and(|lo| x < lo) || hi.is_some_and(|hi| x > hi) || !x.is_finite() {
            return 0.0;
        }
        let (at, factor) = match (self.edges, self.joins) {
            ([Edge::Power { end, power }, _], [join, _]) if x < join => (join, ((x - end) / (join - end)).powf(power)),
            ([_, Edge::Power { end, power }], [_, join]) if x > join => (join, ((x - end) / (join - end)).powf(power)),
            _ => (x, 1.0),
        };
        let (u, derivative) = self.coordinate(at);
        // `max` passes over NaN.
        (factor * derivative * self.density_of_coordinate(u)).max(0.0)
    }

    fn density_of_coordinate(&self, u: f64) -> f64 {
        let (Some(first), Some(last)) = (self.clusters.first(), self.clusters.last()) else { return 0.0 };
        let (width, mut sums) = (self.width_at(u), [0.0; 3]);
        let start = self.clusters.partition_point(|cluster| cluster.0 < u - REACH * width);
        for (at, count) in self.clusters[start..].iter().take_while(|cluster| cluster.0 <= u + REACH * width) {
            let z = (at - u) / width;
            let weight = count * (-0.5 * z * z).exp();
            sums = [sums[0] + weight, sums[1] + weight * z, sums[2] + weight * z * z];
        }
        let shift = sums[1] / sums[0];
        let variance = (sums[2] / sums[0] - shift * shift).max(LEAST_VARIANCE);
        let wall = |edge: Edge, otherwise: f64| match edge {
            Edge::Wall(end) => ((self.coordinate(end).0 - u) / width).clamp(-REACH, REACH),
            Edge::Open | Edge::Power { .. } => otherwise,
        };
        let peak = match [wall(self.edges[0], -REACH), wall(self.edges[1], REACH)] {
            walls if walls == [-REACH, REACH] => {
                (-0.5 * shift * shift / variance - LN_SQRT_TAU).exp() / variance.sqrt()
            }
            walls => cut_normal_at_zero(walls, shift, variance),
        };
        // Nothing is known beyond the outermost draws, so the estimate fades there.
        let beyond = (first.0 - u).max(u - last.0).max(0.0) / self.width;
        let density = sums[0] / (self.count * width) * peak * (-0.5 * beyond * beyond).exp();
        if density.is_finite() { density } else { 0.0 }
    }
}

/// The density at 0 of the distribution between two walls that has this mean and variance, and a quadratic log density.
fn cut_normal_at_zero([lo, hi]: [f64; 2], mean: f64, variance: f64) -> f64 {
    let (step, sd) = ((hi - lo) / NODES as f64, variance.sqrt());
    // The log density is linear · t + square · t², in standard units t.
    let (mut linear, mut square, mut total) = (0.0, -0.25, 1.0);
    for _ in 0..NEWTON_STEPS {
        let mut sums = [0.0; 5];
        for node in 0..=NODES {
            let simpson = if node % NODES == 0 { 1.0 } else { [2.0, 4.0][node % 2] };
            let t = (lo + node as f64 * step - mean) / sd;
            let weight = simpson * step / 3.0 * (t * (linear + square * t)).exp();
            sums.iter_mut().zip(0..).for_each(|(sum, power)| *sum += weight * t.powi(power));
        }
        total = sums[0];
        let [_, m1, m2, m3, m4] = sums.map(|sum| sum / total);
        if m1.abs() + (m2 - 1.0).abs() < 1e-7 {
            break;
        }
        let (a, b, c) = (m2 - m1 * m1, m3 - m1 * m2, m4 - m2 * m2);
        let moves = [-c * m1 - b * (1.0 - m2), a * (1.0 - m2) + b * m1].map(|sum| sum / (a * c - b * b));
        // Newton's decrement damps a step that could overshoot.
        let damping = 1.0 + (moves[1] * (1.0 - m2) - moves[0] * m1).abs().sqrt();
        (linear, square) = (linear + moves[0] / damping, square + moves[1] / damping);
    }
    let t = -mean / sd;
    (t * (linear + square * t)).exp() / total
}
