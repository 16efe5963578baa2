//! Normal models whose means are straight lines in the unknowns, and whose variances are known
//! or are all multiples of one unknown with a gamma prior.
//!
//! That covers the normal mean, the normal precision, normal-gamma and their regressions. Every
//! prior and observation is one row of a least-squares problem.

use super::conjugate::{Posterior, mapped, scale_dist, scale_powers};
use crate::stats::family::LINE;
use crate::stats::term::Affine;
use crate::stats::{Answer, Dist, Family, Fault, Model, Sample, Term, VarId};

const MAX_MEANS: usize = 200;

pub(super) fn is_mean(dist: &Dist) -> bool {
    dist.family == Family::Normal || *dist == Dist::known(Family::Flat, &[LINE.0, LINE.1])
}

/// The mean, the standard deviation and the values of each row: first the normal priors, then the data.
pub(super) fn rows(model: &Model) -> Option<Vec<(Affine, &Term, Sample)>> {
    let priors = model.variables.iter().filter(|(_, dist)| dist.family == Family::Normal);
    let priors =
        priors.map(|(id, dist)| Some(((Term::Var(*id) - &dist.args[0]).affine()?, &dist.args[1], Sample::of([0.0]))));
    let data = model.observations()?.into_iter().map(|seen| {
        let sample = match seen.dist.family {
            Family::Normal => seen.sample.clone(),
            Family::LogNormal => mapped(&seen.sample, f64::ln)?,
            _ => return None,
        };
        Some((seen.dist.args[0].affine()?, &seen.dist.args[1], sample))
    });
    priors.chain(data).collect()
}

/// `None` when the model is not of this form.
pub fn update(model: &Model) -> Option<Answer<Posterior>> {
    let (means, others): (Vec<VarId>, Vec<VarId>) =
        model.variables.keys().rev().partition(|id| is_mean(&model.variables[id]));
    if means.len() > MAX_MEANS {
        return None;
    }
    match others[..] {
        [] => Some(Squares::of(model, &means, |sd| sd.constant())?.means(model, &1.0.into())),
        [id] => scale_powers(&model.variables[&id]).into_iter().find_map(|(power, shape, rate)| {
            let squares =
                Squares::of(model, &means, |sd| sd.monomial(id).filter(|(_, p)| *p == -power / 2.0).map(|(c, _)| c))?;
            let scale =
                scale_dist(power, shape + (squares.count - means.len() as f64) / 2.0, rate + squares.residual / 2.0);
            Some(match scale.known_law() {
                Some(_) => squares
                    .means(model, &Term::Var(id).pow(-power / 2.0))
                    .map(|means| [vec![(id, scale)], means].concat()),
                None => Err(Fault::Improper(id)),
            })
        }),
        _ => None,
    }
}

/// A least-squares problem kept triangular by Givens rotations, which lose no accuracy to
/// predictors that are far from zero.
struct Squares<'a> {
    /// The columns, children first.
    ids: &'a [VarId],
    /// Each row ends with its right-hand side.
    triangle: Vec<Vec<f64>>,
    column_sizes: Vec<f64>,
    residual: f64,
    count: f64,
}

impl<'a> Squares<'a> {
    /// `spread` gives a standard deviation as a multiple of the common one.
    fn of(model: &Model, ids: &'a [VarId], spread: impl Fn(&Term) -> Option<f64>) -> Option<Self> {
        let n = ids.len();
        let mut squares =
            Self { ids, triangle: vec![vec![0.0; n + 1]; n], column_sizes: vec![0.0; n], residual: 0.0, count: 0.0 };
        for (mean, sd, sample) in rows(model)? {
            squares.add(&mean, spread(sd)?, &sample)?;
        }
        Some(squares)
    }

    fn add(&mut self, mean: &Affine, sd: f64, sample: &Sample) -> Option<()> {
        let (n, weight) = (self.ids.len(), (sd > 0.0).then(|| sample.n.sqrt() / sd)?);
        let mut row = vec![0.0; n + 1];
        for (id, slope) in &mean.slopes {
            let column = self.ids.iter().position(|own| own == id)?;
            row[column] = weight * slope;
            self.column_sizes[column] = self.column_sizes[column].hypot(row[column]);
        }
        row[n] = weight * (sample.mean() - mean.constant);
        for (k, pivot) in self.triangle.iter_mut().enumerate() {
            if row[k] != 0.0 {
                let length = pivot[k].hypot(row[k]);
                let (cos, sin) = (pivot[k] / length, row[k] / length);
                for (kept, new) in pivot[k..].iter_mut().zip(&mut row[k..]) {
                    (*kept, *new) = (cos * *kept + sin * *new, cos * *new - sin * *kept);
                }
            }
        }
        self.residual += row[n] * row[n] + sample.squares.unwrap_or(0.0) / (sd * sd);
        self.count += sample.n;
        Some(())
    }

    /// Each mean given those before it, when the common standard deviation is `unit`.
    fn means(&self, model: &Model, unit: &Term) -> Answer<Posterior> {
        let n = self.ids.len();
        let conditional = |k: usize| {
            let row = &self.triangle[k];
            let flat = self.ids.iter().find(|id| model.variables[id].family == Family::Flat);
            if let Some(flat) = flat.filter(|_| row[k] <= 1e-12 * self.column_sizes[k]) {
                return Err(Fault::Improper(*flat));
            }
            let slopes = (k + 1..n).filter(|j| row[*j] != 0.0).map(|j| (self.ids[j], -row[j] / row[k])).collect();
            Ok((
                self.ids[k],
                Dist::new(Family::Normal, [Affine { constant: row[n] / row[k], slopes }.term(), unit * (1.0 / row[k])]),
            ))
        };
        (0..n).rev().map(conditional).collect()
    }
}
