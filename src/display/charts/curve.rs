//! A density sampled where it bends.

use super::view::Stretch;
use crate::plot::Point;
use crate::stats::sorted;

/// A straight piece may miss the curve by this share of its height: a fraction of a pixel.
const TOLERANCE: f64 = 0.002;
const MOST_HALVINGS: usize = 6;

pub struct Curve {
    pub points: Vec<Point>,
    /// The height that the axis should reach. Beside a pole it is well short of the highest point.
    pub top: f64,
}

impl Curve {
    /// The `bulk` and the `landmarks` show where there may be detail too fine for an even sampling of the view.
    pub fn sample(
        density: &dyn Fn(f64) -> f64,
        view: Stretch,
        support: Stretch,
        bulk: Stretch,
        landmarks: impl Iterator<Item = f64>,
    ) -> Self {
        let Some(inside) = view.meet(support) else { return Self { points: level(view.low, view.high), top: 0.0 } };
        // Some methods cannot give a density at the very edge.
        let core = inside.padded(-1e-9);
        let height = |x: f64| density(x.clamp(core.low, core.high));
        let fine = (bulk.width() < inside.width() / 2.0).then(|| bulk.padded(0.2).steps(16)).into_iter().flatten();
        // A density that dies at an end of its support bends sharply there on a logarithmic axis.
        let near_ends =
            [0.001, 0.004, 0.01].into_iter().flat_map(|gap| [(support.low, gap), (support.high, 1.0 - gap)]);
        let near_ends = near_ends.filter(|(end, _)| view.holds(*end)).map(|(_, share)| inside.at(share));
        let seeds = sorted(inside.steps(24).chain(near_ends).chain(fine).chain(landmarks).filter(|x| inside.holds(*x)));
        let seeds: Vec<Point> = seeds.into_iter().map(|x| (x, height(x))).collect();

        let is_pole = |end: f64, near: f64| height(inside.at(end)) > 1.3 * height(inside.at(near));
        let clear = Stretch {
            low: inside.at(if is_pole(0.0, 1e-6) { 0.012 } else { 0.0 }),
            high: inside.at(if is_pole(1.0, 1.0 - 1e-6) { 0.988 } else { 1.0 }),
        };
        let top_of = |points: &[Point]| {
            let heights = points.iter().filter(|(x, _)| clear.holds(*x)).map(|(_, y)| *y);
            heights.chain([clear.low, clear.high].map(height)).filter(|y| y.is_finite()).fold(0.0, f64::max)
        };
        let slack = TOLERANCE * top_of(&seeds);
        let mut points = level(view.low, inside.low);
        points.push(seeds[0]);
        for pair in seeds.windows(2) {
            refine(&height, pair[0], pair[1], slack, MOST_HALVINGS, &mut points);
        }
        points.extend(level(inside.high, view.high));
        Self { top: top_of(&points), points }
    }

    /// The part of the curve over `stretch`.
    pub fn over(&self, stretch: Stretch) -> Vec<Point> {
        let end = |x: f64| {
            let pair = self.points.windows(2).find(|pair| pair[0].0 < x && x < pair[1].0)?;
            let [(left, from), (right, to)] = [pair[0], pair[1]];
            Some((x, from + (to - from) * (x - left) / (right - left)))
        };
        let within = self.points.iter().copied().filter(|(x, _)| stretch.holds(*x));
        end(stretch.low).into_iter().chain(within).chain(end(stretch.high)).collect()
    }
}

/// Along the axis, where a density is zero.
fn level(from: f64, to: f64) -> Vec<Point> {
    if from < to { vec![(from, 0.0), (to, 0.0)] } else { Vec::new() }
}

/// Adds the points after `from`, up to and including `to`.
fn refine(height: &impl Fn(f64) -> f64, from: Point, to: Point, slack: f64, halvings: usize, points: &mut Vec<Point>) {
    let x = from.0.midpoint(to.0);
    let middle = (x, height(x));
    if halvings > 0 && (middle.1 - from.1.midpoint(to.1)).abs() > slack {
        refine(height, from, middle, slack, halvings - 1, points);
        refine(height, middle, to, slack, halvings - 1, points);
    } else {
        points.extend([middle, to]);
    }
}
