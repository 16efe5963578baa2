//! R-hat and effective sample sizes, as defined by Vehtari, Gelman, Simpson, Carpenter and Bürkner
//! (2021), "Rank-normalization, folding, and localization".
//!
//! Draws are given one chain after another, and each chain has an even number of them.

use std::hint::select_unpredictable;

use super::CHAINS;
use super::metric::dot;
use crate::stats::family::standard_normal_quantile;
use crate::stats::quantile;

/// Chains whose autocorrelation lasts longer are hopeless anyway, and would be slow to measure.
const MAX_LAG: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diagnostics {
    /// The greater of the rank-normalised and the folded split R-hat.
    pub r_hat: f64,
    pub bulk: f64,
    pub tail: f64,
}

/// The normal scores of the ranks of a given number of draws, and of the halves between them.
pub struct Scores(Vec<f64>);

impl Scores {
    pub fn new(count: usize) -> Self {
        let lower: Vec<f64> = (0..count - 1).map(|twice| score(twice as f64 / 2.0, count)).collect();
        Self(lower.iter().copied().chain([0.0]).chain(lower.iter().rev().map(|z| -z)).collect())
    }

    /// `sorted` holds each value with its position. Ties share their mean rank.
    fn of(&self, sorted: &[(f64, usize)]) -> Vec<f64> {
        // Ties are common and fall anywhere, so they are found without a branch.
        let (mut firsts, mut first) = (vec![0; sorted.len()], 0);
        for rank in 1..sorted.len() {
            first = select_unpredictable(sorted[rank].0 == sorted[rank - 1].0, first, rank);
            firsts[rank] = first;
        }
        let (mut scores, mut last) = (vec![0.0; sorted.len()], sorted.len() - 1);
        for rank in (0..sorted.len()).rev() {
            scores[sorted[rank].1] = self.0[firsts[rank] + last];
            last = select_unpredictable(firsts[rank] == rank, rank.saturating_sub(1), last);
        }
        scores
    }
}

/// The distances from the median, in increasing order.
fn folded(sorted: &[(f64, usize)], median: f64) -> Vec<(f64, usize)> {
    let (mut folded, mut low, mut high) = (vec![(0.0, 0); sorted.len()], 0, sorted.len() - 1);
    for place in folded.iter_mut().rev() {
        let is_low = median - sorted[low].0 > sorted[high].0 - median;
        let (x, position) = sorted[select_unpredictable(is_low, low, high)];
        *place = ((x - median).abs(), position);
        (low, high) = (low + usize::from(is_low), high.saturating_sub(usize::from(!is_low)));
    }
    folded
}

/// Ranks count from 0.
fn score(rank: f64, count: usize) -> f64 {
    standard_normal_quantile((rank + 0.625) / (count as f64 + 0.25))
}

impl Diagnostics {
    pub fn of(draws: &[f64], scores: &Scores) -> Self {
        let sorted = ranked(draws);
        let values: Vec<f64> = sorted.iter().map(|(x, _)| *x).collect();
        let at = |p: f64| quantile(&values, p);
        let (median, ends) = (at(0.5), [at(0.05), at(0.95)]);
        let tails = ends.map(|end| effective_size(&Vec::from_iter(draws.iter().map(|x| f64::from(*x <= end)))));
        let bulk = Halves::of(&scores.of(&sorted));
        let r_hat = bulk.r_hat().max(Halves::of(&scores.of(&folded(&sorted, median))).r_hat());
        Self { r_hat, bulk: bulk.effective_size(), tail: tails[0].min(tails[1]) }
    }

    pub fn effective(self) -> f64 {
        self.bulk.min(self.tail)
    }
}

pub fn mean(values: &[f64]) -> f64 {
    // In lanes that the compiler can run at once.
    let (first, (fours, rest)) = (values[0], values.as_chunks::<4>());
    let add = |[p, q, r, s]: [f64; 4], x: &[f64; 4]| {
        [p + (x[0] - first), q + (x[1] - first), r + (x[2] - first), s + (x[3] - first)]
    };
    let sums = fours.iter().fold([0.0; 4], add);
    first + rest.iter().map(|x| x - first).chain(sums).sum::<f64>() / values.len() as f64
}

pub fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64
}

/// The number of independent draws whose mean would be as precise as the mean of these.
pub fn effective_size(draws: &[f64]) -> f64 {
    Halves::of(draws).effective_size()
}

/// The Monte Carlo standard error of the mean.
pub fn standard_error(draws: &[f64]) -> f64 {
    (variance(draws) / effective_size(draws)).sqrt()
}

/// The chains split in two, each half less its own mean.
struct Halves {
    centred: Vec<f64>,
    length: usize,
    within: f64,
    /// The variance of the halves' means.
    between: f64,
}

impl Halves {
    fn of(draws: &[f64]) -> Self {
        let length = draws.len() / (2 * CHAINS);
        let means: Vec<f64> = draws.chunks(length).map(mean).collect();
        let mut centred = draws.to_vec();
        centred.chunks_mut(length).zip(&means).for_each(|(half, mean)| half.iter_mut().for_each(|x| *x -= mean));
        let within = dot(&centred, &centred) / (2 * CHAINS * (length - 1)) as f64;
        Self { centred, length, within, between: variance(&means) }
    }

    fn pooled(&self) -> f64 {
        self.within * (1.0 - 1.0 / self.length as f64) + self.between
    }

    fn r_hat(&self) -> f64 {
        if self.pooled() == 0.0 { 1.0 } else { (self.pooled() / self.within).sqrt() }
    }

    fn autocorrelation(&self, lag: usize) -> f64 {
        let sum: f64 = self.centred.chunks(self.length).map(|half| dot(&half[lag..], half)).sum();
        1.0 - (self.within - sum / self.centred.len() as f64) / self.pooled()
    }

    /// By Geyer's initial monotone sequence of sums of pairs of autocorrelations.
    fn effective_size(&self) -> f64 {
        let count = self.centred.len() as f64;
        if !self.pooled().is_normal() {
            return count;
        }
        let (mut even, mut odd) = (1.0, self.autocorrelation(1));
        let (mut sum, mut least, mut lag) = (0.0, f64::INFINITY, 1);
        while lag + 3 < self.length.min(MAX_LAG) && even + odd > 0.0 {
            least = least.min(even + odd);
            sum += least;
            (even, odd) = (self.autocorrelation(lag + 1), self.autocorrelation(lag + 2));
            lag += 2;
        }
        let last = if even + odd >= 0.0 { even } else { even.max(0.0) };
        count / (2.0 * sum - 1.0 + last).max(1.0 / count.log10())
    }
}

/// Each draw with its position, in increasing order. Whole numbers sort much faster than pairs do, so
/// each is the leading bits of a draw followed by its position.
fn ranked(draws: &[f64]) -> Vec<(f64, usize)> {
    let mask = draws.len().next_power_of_two() as u64 - 1;
    let key = |(x, position): (&f64, u64)| {
        let bits = (x + 0.0).to_bits();
        (if x.is_sign_negative() && *x != 0.0 { !bits } else { bits | 1 << 63 }) & !mask | position
    };
    let mut keys: Vec<u64> = draws.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    let mut sorted = Vec::from_iter(keys.iter().map(|key| (draws[(key & mask) as usize], (key & mask) as usize)));
    if !sorted.is_sorted_by(|a, b| a.0 <= b.0) {
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Autoregressive chains from Lehmer's generator, each shifted and widened more than the last.
    fn series(length: usize, correlation: f64, shift: f64, widening: f64, map: fn(f64) -> f64) -> Vec<f64> {
        let (mut state, mut draws) = (1_u64, Vec::new());
        for chain in [0.0, 1.0, 2.0, 3.0] {
            let mut x = 0.0;
            draws.extend((0..length).map(|_| {
                state = state * 48_271 % 2_147_483_647;
                x = correlation * x + state as f64 / 2_147_483_647.0 - 0.5;
                map(x * (1.0 + widening * chain) + shift * chain)
            }));
        }
        draws
    }

    /// Expected: `rhat`, `ess` (bulk and tail) and `mcse` (mean) of ArviZ 0.23.4 on the same series.
    #[test]
    fn diagnostics_match_arviz() {
        let cases = [
            (series(500, 0.0, 0.0, 0.0, |x| x), [0.9992011508, 2096.250048, 1979.275094, 0.006406726401]),
            (series(500, 0.9, 0.0, 0.0, |x| x), [1.030631291, 116.7676699, 235.4585518, 0.06000546012]),
            (series(500, -0.6, 0.0, 0.0, |x| x), [1.002250229, 6602.059991, 1737.876175, 0.004603727319]),
            (series(200, 0.5, 0.1, 0.0, |x| x), [1.06754375, 53.00214626, 373.933769, 0.04737725831]),
            (series(200, 0.3, 0.0, 1.0, |x| x), [1.188350136, 446.1499197, 115.1830805, 0.03904295751]),
            (series(300, 0.7, 0.0, 0.0, |x| (3.0 * x).floor()), [1.018365232, 209.1570569, 470.5586717, 0.08707708192]),
            (series(500, 0.5, 0.0, 0.0, |x| (8.0 * x).exp()), [1.003016034, 690.5807738, 1076.480488, 1.601998674]),
        ];
        for (draws, expected) in cases {
            let Diagnostics { r_hat, bulk, tail } = Diagnostics::of(&draws, &Scores::new(draws.len()));
            let found = [r_hat, bulk, tail, standard_error(&draws)];
            let agree = found.iter().zip(expected).all(|(found, expected)| (found / expected - 1.0).abs() < 1e-7);
            assert!(agree, "{found:?} is not {expected:?}");
        }
    }
}
