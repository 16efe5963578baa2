//! Sufficient statistics for linear models, so that a gradient costs the same however many rows there are.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use rustc_hash::FxHashMap;

use crate::stats::{Dist, Factor, Family, Observation, Sample, Term};

/// Larger means come from recursive definitions, whose rows have nothing to share.
const MAX_SIZE: usize = 10_000;

/// Normal data that share their spread. Each mean is a constant plus multiples of regressors.
struct Regression<'a> {
    sd: &'a Term,
    data: Vec<(&'a Factor, Summands<'a>, &'a Sample)>,
}

type Summands<'a> = Vec<(f64, &'a Term)>;

/// Says that multiples of regressors add up to `target`, but for one error.
struct Row<'a> {
    slopes: Vec<f64>,
    target: f64,
    /// `None` for a row of a triangle.
    source: Option<(&'a Factor, &'a Sample)>,
}

/// Factors with the same product, constants included.
pub fn condensed(factors: &[Factor]) -> Vec<Factor> {
    let (mut places, mut regressions, mut others) = (FxHashMap::default(), Vec::new(), Vec::new());
    for factor in factors {
        match factor.observed().map(|seen| (seen.dist.family, &seen.dist.args[..], &seen.sample)) {
            Some((Family::Normal, [mean, sd], sample)) if mean.size() < MAX_SIZE => {
                let place = *places.entry(sd).or_insert_with(|| {
                    regressions.push(Regression { sd, data: Vec::new() });
                    regressions.len() - 1
                });
                regressions[place].data.push((factor, mean.summands(), sample));
            }
            _ => others.push(factor.clone()),
        }
    }
    regressions.iter().flat_map(Regression::condensed).chain(others).collect()
}

impl<'a> Regression<'a> {
    /// The rarest first, so that a group's own effect leads its rows.
    fn regressors(&self) -> Vec<&'a Term> {
        let (mut counts, mut regressors) = (FxHashMap::default(), Vec::new());
        for (_, part) in self.data.iter().flat_map(|datum| &datum.1).filter(|(_, part)| part.constant().is_none()) {
            let count = counts.entry(*part).or_insert_with(|| {
                regressors.push(*part);
                0
            });
            *count += 1;
        }
        regressors.sort_by_cached_key(|part| counts[part]);
        regressors
    }

    /// The rows, by the positions of the regressors that they use.
    fn rows(&self, regressors: &[&Term]) -> BTreeMap<Vec<usize>, Vec<Row<'a>>> {
        let places: FxHashMap<&Term, usize> = regressors.iter().copied().zip(0..).collect();
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (factor, parts, sample) in &self.data {
            let (mut slopes, mut target, weight) = (BTreeMap::<usize, f64>::new(), sample.mean(), sample.n.sqrt());
            for (slope, part) in parts {
                match part.constant() {
                    Some(value) => target -= slope * value,
                    None => *slopes.entry(places[part]).or_default() += weight * slope,
                }
            }
            let (used, slopes): (Vec<usize>, Vec<f64>) = slopes.into_iter().unzip();
            groups.entry(used).or_default().push(Row {
                slopes,
                target: weight * target,
                source: Some((factor, sample)),
            });
        }
        groups
    }

    /// A sparse QR factorisation. Rows that outnumber their regressors become a triangle, whose
    /// later rows join the others that use the same regressors. One observation holds all the residuals.
    fn condensed(&self) -> Vec<Factor> {
        let regressors = self.regressors();
        let (mut groups, mut factors, mut left, mut squares) = (self.rows(&regressors), Vec::new(), 0.0, 0.0);
        while let Some((used, rows)) = groups.pop_first() {
            let width = used.len();
            let factor = |row: &Row| {
                let mean = Term::sum(used.iter().zip(&row.slopes).map(|(place, slope)| regressors[*place] * *slope));
                self.summarised(mean, 1.0, row.target, 0.0)
            };
            if rows.len() <= width {
                factors.extend(rows.iter().map(|row| row.source.map_or_else(|| factor(row), |own| own.0.clone())));
                continue;
            }
            let entry = |row: usize, column: usize| *rows[row].slopes.get(column).unwrap_or(&rows[row].target);
            let triangle = DMatrix::from_fn(rows.len(), width + 1, entry).qr().unpack_r();
            let samples = || rows.iter().filter_map(|row| Some(row.source?.1));
            left += (rows.len() - width) as f64 + samples().map(|sample| sample.n - 1.0).sum::<f64>();
            squares += triangle[(width, width)].powi(2) + samples().filter_map(|sample| sample.squares).sum::<f64>();
            for k in 0..width {
                let slopes = (k..width).map(|column| triangle[(k, column)]).collect();
                let row = Row { slopes, target: triangle[(k, width)], source: None };
                match k {
                    0 => factors.push(factor(&row)),
                    _ => groups.entry(used[k..].to_vec()).or_default().push(row),
                }
            }
        }
        factors.extend((left > 0.0).then(|| self.summarised(0.0.into(), left, 0.0, squares)));
        factors
    }

    fn summarised(&self, mean: Term, n: f64, sum: f64, squares: f64) -> Factor {
        let sample = Sample { n, sum, squares: Some(squares), values: None };
        Observation { dist: Dist::new(Family::Normal, [mean, self.sd.clone()]), sample }.into()
    }
}
