//! Modes and highest-density regions of draws.

use super::edge::Edge;
use super::smooth::Smooth;
use super::{Draws, simulated};
use crate::stats::law::{Atoms, Law, highest_density, highest_point};
use crate::stats::roots::maximise;
use crate::stats::{Answer, Estimate, Fault};

/// Quantiles at which the density is looked at.
const POINTS: usize = 400;
/// An interval of a region, or a gap in one, is noise if it holds less probability than this and
/// is narrower than this many kernels.
const LEAST_INTERVAL: (f64, f64) = (0.015, 3.0);

impl Draws {
    /// Evenly spread by probability, with each end that the density reaches.
    fn outline(&self) -> Vec<f64> {
        let mut points: Vec<f64> = (0..=POINTS).map(|k| self.at(k as f64 / POINTS as f64)).collect();
        for (index, edge) in [0, POINTS].into_iter().zip(self.smooth().edges) {
            points[index] = edge.reached().unwrap_or(points[index]);
        }
        points
    }

    pub fn estimate_mode(&self) -> Answer<Estimate> {
        if self.is_discrete() {
            let mode = highest_point(self)?;
            // A value that may really be the likelier one is within the error.
            let least = self.density(mode) - 2.0 * self.chance(|x| x == mode).error;
            let ties = self.sorted.chunk_by(|a, b| a == b).filter(|tie| tie.len() as f64 >= least * self.count());
            return simulated(mode, ties.map(|tie| (tie[0] - mode).abs() / 2.0).fold(0.0, f64::max));
        }
        let points = self.outline();
        let mode = self.smoothed(|smooth| peak(smooth, &points))?;
        Ok(Estimate { error: mode.error.max(self.error_of_end(mode.value)), ..mode })
    }

    /// An end that only the draws show is known to within a few of their gaps.
    fn error_of_end(&self, x: f64) -> f64 {
        let is_hidden = |edge: Edge| edge.reached() == Some(x) && x != self.support.0 && x != self.support.1;
        let mut ends = self.smooth().edges.into_iter().zip([2.0 / self.effective, 1.0 - 2.0 / self.effective]);
        ends.find(|(edge, _)| is_hidden(*edge)).map_or(0.0, |(_, p)| (self.at(p) - x).abs())
    }

    pub fn estimate_region(&self, level: f64) -> Answer<Vec<[Estimate; 2]>> {
        let intervals = match self.atoms {
            _ if (1.0 - level) * self.count() < 20.0 => return Err(Fault::BeyondDraws),
            Atoms::Some => return Err(Fault::NoDensity),
            Atoms::None => self.dense_intervals(level),
            _ => highest_density(self, level)?,
        };
        // An end moves with the other ends too, so it is less certain than a quantile.
        let caution = 1.5 * intervals.len() as f64;
        let end = |x: f64| match self.estimate_quantile(self.tails(x).lower.clamp(0.002, 0.998)) {
            _ if x == self.support.0 || x == self.support.1 => simulated(x, 0.0),
            quantile => simulated(x, caution * quantile?.error),
        };
        intervals.into_iter().map(|[lo, hi]| Ok([end(lo)?, end(hi)?])).collect()
    }

    fn dense_intervals(&self, level: f64) -> Vec<[f64; 2]> {
        let points = self.outline();
        let middle = |k: usize| self.at((k as f64 + 0.5) / POINTS as f64);
        let mut cells: Vec<(f64, usize)> = (0..POINTS).map(|k| (self.smooth().density(middle(k)), k)).collect();
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut chosen: Vec<usize> =
            cells.iter().take((level * POINTS as f64).ceil() as usize).map(|cell| cell.1).collect();
        chosen.sort_unstable();
        let is_noise = |from: usize, to: usize| {
            ((to - from) as f64) < LEAST_INTERVAL.0 * POINTS as f64
                && self.smooth().distance(points[from], points[to]) < LEAST_INTERVAL.1
        };
        let runs = chosen.chunk_by(|a, b| is_noise(a + 1, *b)).map(|run| [run[0], run[run.len() - 1] + 1]);
        let runs: Vec<[usize; 2]> = runs.collect();
        let longest = runs.iter().map(|[from, to]| to - from).max().unwrap_or(0);
        match Vec::from_iter(runs.into_iter().filter(|[from, to]| to - from == longest || !is_noise(*from, *to)))[..] {
            [[from, to]] => {
                // One interval holds exactly the level, and keeps an end of the support that it reaches.
                let below = match (from, to) {
                    (0, _) => 0.0,
                    (_, POINTS) => 1.0 - level,
                    _ => ((from + to) as f64 / POINTS as f64 - level) / 2.0,
                };
                let [lo, hi] = [self.at(below), self.at(below + level)];
                vec![[
                    if from == 0 { points[0] } else { lo },
                    if to == POINTS && from > 0 { points[POINTS] } else { hi },
                ]]
            }
            ref several => several.iter().map(|ends| ends.map(|end| points[end])).collect(),
        }
    }
}

fn peak(smooth: &Smooth, points: &[f64]) -> f64 {
    let densities = points.iter().map(|x| smooth.density(*x)).enumerate();
    match densities.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index) {
        end @ (0 | POINTS) => points[end],
        k => maximise(|x| smooth.density(x), points[k - 1], points[k], points[k + 1]),
    }
}
