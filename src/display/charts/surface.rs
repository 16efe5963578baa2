//! A joint density on a grid.

use super::Stretch;
use crate::plot::{Grid, Point};
use crate::stats::{Answer, Inference, Method, Term};

/// Cells along each side.
const CELLS: usize = 72;

/// Above this correlation a ridge is only a few cells wide, and its contours would break into beads.
const RIDGE: f64 = 0.9;

/// The density of `x` and `y - slope × x`, which is that of `x` and `y` on a sheared grid.
pub struct Surface {
    views: [Stretch; 2],
    slope: f64,
    /// At the middles of the cells, since a density may be infinite at an edge. A row for each `y`.
    densities: Vec<f64>,
    pub correlation: f64,
    pub method: Method,
}

fn middle(view: Stretch, cell: usize) -> f64 {
    view.at((cell as f64 + 0.5) / CELLS as f64)
}

impl Surface {
    pub fn new(inference: &Inference, [x, y]: [&Term; 2], views: [Stretch; 2]) -> Answer<Self> {
        let upright = Self::sample(inference, [x, y], views)?;
        let (correlation, slope) = upright.trend();
        let sheared = || {
            let residual = y - x * slope;
            let bulk = Stretch::bulk(&*inference.marginal(&residual).law().ok()?)?;
            Some(Self { slope, ..Self::sample(inference, [x, &residual], [views[0], bulk.padded(0.1)]).ok()? })
        };
        Ok(Self { correlation, ..(correlation.abs() > RIDGE).then(sheared).flatten().unwrap_or(upright) })
    }

    fn sample(inference: &Inference, terms: [&Term; 2], views: [Stretch; 2]) -> Answer<Self> {
        let [xs, ys] = views.map(|view| Vec::from_iter((0..CELLS).map(|cell| middle(view, cell))));
        let (rows, method) = inference.joint_density(terms, &xs, &ys)?;
        Ok(Self { views, slope: 0.0, densities: rows.concat(), correlation: 0.0, method })
    }

    fn point(&self, cell: usize) -> Point {
        self.unsheared((middle(self.views[0], cell % CELLS), middle(self.views[1], cell / CELLS)))
    }

    fn unsheared(&self, (x, residual): Point) -> Point {
        (x, residual + self.slope * x)
    }

    /// The correlation, and the slope of `y` on `x`.
    fn trend(&self) -> (f64, f64) {
        let total: f64 = self.densities.iter().sum();
        let mean = |of: &dyn Fn(Point) -> f64| {
            self.densities.iter().enumerate().map(|(cell, density)| density * of(self.point(cell))).sum::<f64>() / total
        };
        let (x0, y0) = (mean(&|(x, _)| x), mean(&|(_, y)| y));
        let (xx, yy) = (mean(&|(x, _)| (x - x0).powi(2)), mean(&|(_, y)| (y - y0).powi(2)));
        let xy = mean(&|(x, y)| (x - x0) * (y - y0));
        (xy / xx.sqrt() / yy.sqrt(), xy / xx)
    }

    pub fn peak(&self) -> Point {
        let cells = 0..self.densities.len();
        self.point(cells.max_by(|a, b| self.densities[*a].total_cmp(&self.densities[*b])).unwrap_or(0))
    }

    /// The outline of the smallest region that holds `share` of the grid's total.
    pub fn region(&self, share: f64) -> Vec<Vec<Point>> {
        // The outer nodes move out to the edges, so that a region that meets one leaves no gap.
        let nodes = |view: Stretch| {
            [view.low].into_iter().chain((1..CELLS - 1).map(|cell| middle(view, cell))).chain([view.high]).collect()
        };
        // The logarithm is nearly straight between nodes, so its contours come out smooth.
        let heights = self.densities.iter().map(|density| density.ln()).collect();
        let grid = Grid { xs: nodes(self.views[0]), ys: nodes(self.views[1]), heights };
        let mut loops = grid.contour(self.height_around(share).ln());
        loops.iter_mut().flatten().for_each(|point| *point = self.unsheared(*point));
        loops
    }

    fn height_around(&self, share: f64) -> f64 {
        let mut descending = self.densities.clone();
        descending.sort_by(|a, b| b.total_cmp(a));
        let mut left = share * descending.iter().sum::<f64>();
        let last = descending.into_iter().find(|density| {
            left -= density;
            left <= 0.0
        });
        last.unwrap_or(f64::MIN_POSITIVE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Dist, Family};

    /// Half of a bivariate normal lies within a Mahalanobis distance of √(2 ln 2).
    #[test]
    fn the_region_of_a_normal_is_its_ellipse_however_thin() {
        for noise in [2.0, 0.01] {
            let inference = Inference::default();
            let x = Term::Var(inference.add(Dist::known(Family::Normal, &[0.0, 1.0])));
            let y = Term::Var(inference.add(Dist::new(Family::Normal, [x.clone(), noise.into()])));
            inference.seal();
            let views = [1.0, f64::hypot(1.0, noise)].map(|sd| Stretch { low: -4.0 * sd, high: 4.0 * sd });
            let loops = Surface::new(&inference, [&x, &y], views).unwrap().region(0.5);
            assert_eq!(loops.len(), 1);
            let radius = (2.0 * 2_f64.ln()).sqrt();
            assert!(loops[0].iter().all(|(x, y)| (x.hypot((y - x) / noise) - radius).abs() < 0.02), "{loops:?}");
        }
    }
}
