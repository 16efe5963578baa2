//! Densities estimated from draws.

use crate::stats::quantile;
use crate::stats::sampling::diagnostics::variance;
use crate::stats::special::{LN_SQRT_TAU, phi};

/// Far from the bulk the kernel is widened until it holds about this share of the draws.
const NEIGHBOURS: f64 = 0.02;
/// Kernel widths beyond which a draw counts for nothing.
const REACH: f64 = 5.0;

/// A local likelihood estimate with a quadratic log density. It has no bias for a normal
/// distribution, so its kernel can be wide and its curve smooth.
pub struct Smooth {
    /// Draws that lie close together, as their mean and their number, in increasing order.
    clusters: Vec<(f64, f64)>,
    count: f64,
    pub width: f64,
    support: (f64, f64),
}

/// A standard deviation that neither heavy tails nor separate modes inflate.
pub fn spread(sorted: &[f64]) -> f64 {
    let at = |p: f64| quantile(sorted, p);
    let quarter = sorted.len() / 4;
    let densest = sorted.iter().zip(&sorted[quarter..]).map(|(low, high)| high - low).fold(f64::INFINITY, f64::min);
    let spreads = [variance(sorted).sqrt(), (at(0.75) - at(0.25)) / 1.349, densest / 0.55];
    spreads.into_iter().filter(|spread| spread.is_normal()).reduce(f64::min).unwrap_or(1.0)
}

/// The kernel width that suits this many effective draws.
pub fn width(sorted: &[f64], effective: f64) -> f64 {
    spread(sorted) * effective.powf(-1.0 / 9.0)
}

impl Smooth {
    pub fn new(sorted: &[f64], width: f64, support: (f64, f64)) -> Self {
        let (mut clusters, mut rest) = (Vec::new(), sorted);
        while let Some(first) = rest.first() {
            let (cluster, later) = rest.split_at(rest.partition_point(|x| *x <= first + width / 8.0).max(1));
            clusters.push((cluster.iter().sum::<f64>() / cluster.len() as f64, cluster.len() as f64));
            rest = later;
        }
        clusters.retain(|cluster| cluster.0.is_finite());
        Self { clusters, count: sorted.len() as f64, width, support }
    }

    /// The width at `x`, which grows where draws are sparse.
    fn width_at(&self, x: f64) -> f64 {
        let place = self.clusters.partition_point(|cluster| cluster.0 < x);
        let (mut left, mut right) =
            (self.clusters[..place].iter().rev().peekable(), self.clusters[place..].iter().peekable());
        let (mut held, mut distance) = (0.0, 0.0);
        while held < NEIGHBOURS * self.count {
            let gap = |next: Option<&&(f64, f64)>| next.map_or(f64::INFINITY, |cluster| (cluster.0 - x).abs());
            let Some(next) = (if gap(left.peek()) < gap(right.peek()) { left.next() } else { right.next() }) else {
                break;
            };
            (held, distance) = (held + next.1, (next.0 - x).abs());
        }
        self.width.hypot(distance / 1.5)
    }

    pub fn density(&self, x: f64) -> f64 {
        let (Some(first), Some(last)) = (self.clusters.first(), self.clusters.last()) else { return 0.0 };
        if !(self.support.0..=self.support.1).contains(&x) || !x.is_finite() {
            return 0.0;
        }
        // Nothing is known beyond the outermost draws, so the estimate fades there.
        let beyond = (first.0 - x).max(x - last.0).max(0.0) / self.width;
        let near = |end: f64, draw: f64| if (end - draw).abs() < self.width { end } else { f64::INFINITY };
        let (lo, hi) = (near(self.support.0, first.0), near(self.support.1, last.0));
        let (width, mut sums) = (self.width_at(x), [0.0; 3]);
        // Draws are mirrored in an end of the support that they reach, where the estimate would otherwise sag.
        for (centre, sign) in [(x, 1.0), (2.0 * lo - x, -1.0), (2.0 * hi - x, -1.0)] {
            let start = self.clusters.partition_point(|cluster| cluster.0 < centre - REACH * width);
            for (at, count) in self.clusters[start..].iter().take_while(|cluster| cluster.0 <= centre + REACH * width) {
                let z = sign * (at - centre) / width;
                let weight = count * (-0.5 * z * z).exp();
                sums = [sums[0] + weight, sums[1] + weight * z, sums[2] + weight * z * z];
            }
        }
        let shift = sums[1] / sums[0];
        let variance = (sums[2] / sums[0] - shift * shift).max(0.05);
        let density = sums[0] / (self.count * width * variance.sqrt())
            * (-0.5 * (shift * shift / variance + beyond * beyond) - LN_SQRT_TAU).exp();
        if density.is_finite() { density } else { 0.0 }
    }
}

/// A kernel estimate of the joint density of two terms at each `(x, y)`, a row for each `y`. The
/// kernel leans as the draws do.
pub fn joint_density(draws: [&[f64]; 2], supports: [(f64, f64); 2], xs: &[f64], ys: &[f64]) -> Vec<Vec<f64>> {
    let pairs: Vec<[f64; 2]> = draws[0].iter().zip(draws[1]).map(|(x, y)| [*x, *y]).collect();
    let outline = |f: &dyn Fn(&[f64; 2]) -> f64| {
        let mut values: Vec<f64> = pairs.iter().map(f).collect();
        values.sort_unstable_by(f64::total_cmp);
        spread(&values)
    };
    let (across, down) = (outline(&|[x, _]| *x), outline(&|[_, y]| *y));
    let [along, against] = [1.0, -1.0].map(|sign| outline(&|[x, y]| x / across + sign * y / down).powi(2));
    let slope = (along - against) / (along + against) * down / across;
    let factor = 1.5 * (pairs.len() as f64).powf(-1.0 / 6.0);
    let (width, depth) = (factor * across, factor * outline(&|[x, y]| y - slope * x));
    let mut grid = vec![vec![0.0; xs.len()]; ys.len()];
    let near = |axis: &[f64], centre: f64, width: f64| {
        axis.partition_point(|x| *x < centre - 4.0 * width)..axis.partition_point(|x| *x <= centre + 4.0 * width)
    };
    let unit = (-2.0 * LN_SQRT_TAU).exp() / (pairs.len() as f64 * width * depth);
    for [x, y] in pairs {
        for column in near(xs, x, width) {
            let (centre, first) = (y + slope * (xs[column] - x), ((xs[column] - x) / width).powi(2));
            for row in near(ys, centre, depth) {
                grid[row][column] += unit * (-0.5 * (first + ((ys[row] - centre) / depth).powi(2))).exp();
            }
        }
    }
    // Near an end of a support, part of the kernel has no draws under it.
    let covered = |x: f64, (lo, hi): (f64, f64), width: f64| {
        if (lo..=hi).contains(&x) { phi((hi - x) / width) - phi((lo - x) / width) } else { f64::INFINITY }
    };
    for (row, y) in grid.iter_mut().zip(ys) {
        let share = covered(*y, supports[1], depth.hypot(slope * width));
        row.iter_mut().zip(xs).for_each(|(cell, x)| *cell /= share * covered(*x, supports[0], width));
    }
    grid
}
