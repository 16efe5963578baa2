//! The joint density of two terms, from their draws.

use super::smooth::spread;
use crate::stats::special::{LN_SQRT_TAU, phi};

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
