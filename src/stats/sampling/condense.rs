//! Sufficient statistics for linear models, so that a gradient costs the same however many rows there are.

use std::collections::HashMap;

use super::metric::{advance, dot};
use crate::stats::term::Affine;
use crate::stats::{Dist, Factor, Family, Observation, Sample, Term, VarId};

/// Normal data whose means are straight lines in the same unknowns, and that share their spread.
struct Regression<'a> {
    sd: &'a Term,
    ids: Vec<VarId>,
    rows: Vec<(Affine, &'a Observation)>,
}

/// Factors with the same product, constants included.
pub fn condensed(factors: &[Factor]) -> Vec<Factor> {
    let (mut places, mut regressions, mut others) = (HashMap::new(), Vec::new(), Vec::new());
    for factor in factors {
        match factor.observed().map(|seen| (seen, seen.dist.family, &seen.dist.args[..])) {
            Some((seen, Family::Normal, [mean, sd])) if let Some(mean) = mean.affine() => {
                let place =
                    *places.entry((sd, Vec::from_iter(mean.slopes.keys().copied()))).or_insert_with_key(|(_, ids)| {
                        regressions.push(Regression { sd, ids: ids.clone(), rows: Vec::new() });
                        regressions.len() - 1
                    });
                regressions[place].rows.push((mean, seen));
            }
            _ => others.push(factor.clone()),
        }
    }
    regressions.iter().flat_map(Regression::condensed).map(Factor::from).chain(others).collect()
}

impl Regression<'_> {
    /// The rows of the triangle in a QR factorisation, and one observation that holds the residuals.
    fn condensed(&self) -> Vec<Observation> {
        if self.rows.len() <= 2 * (self.ids.len() + 1) {
            return self.rows.iter().map(|(_, seen)| (*seen).clone()).collect();
        }
        let column = |entry: &dyn Fn(&Affine, &Sample) -> f64| -> Vec<f64> {
            self.rows.iter().map(|(mean, seen)| seen.sample.n.sqrt() * entry(mean, &seen.sample)).collect()
        };
        let mut columns: Vec<Vec<f64>> = self.ids.iter().map(|id| column(&|mean, _| mean.slopes[id])).collect();
        let mut residuals = column(&|mean, sample| sample.mean() - mean.constant);
        let mut observations = Vec::new();
        for k in 0..columns.len() {
            let pivot = std::mem::take(&mut columns[k]);
            let length = dot(&pivot, &pivot).sqrt();
            let take_out = |column: &mut Vec<f64>| {
                let along = if length > 0.0 { dot(&pivot, column) / length } else { return 0.0 };
                advance(column, -along / length, &pivot);
                along
            };
            let slopes = [length].into_iter().chain(columns[k + 1..].iter_mut().map(take_out));
            let mean = Term::sum(self.ids[k..].iter().zip(slopes).map(|(id, slope)| Term::Var(*id) * slope));
            observations.push(self.summarised(mean, 1.0, take_out(&mut residuals), 0.0));
        }
        let samples = || self.rows.iter().map(|(_, seen)| &seen.sample);
        let squares = dot(&residuals, &residuals) + samples().filter_map(|sample| sample.squares).sum::<f64>();
        let left = samples().map(|sample| sample.n).sum::<f64>() - columns.len() as f64;
        observations.push(self.summarised(0.0.into(), left, 0.0, squares));
        observations
    }

    fn summarised(&self, mean: Term, n: f64, sum: f64, squares: f64) -> Observation {
        let sample = Sample { n, sum, squares: Some(squares), values: None };
        Observation { dist: Dist::new(Family::Normal, [mean, self.sd.clone()]), sample }
    }
}
