//! A conjugate normal linear model in the matrices of the textbooks, for writing its update out.

use nalgebra::{DMatrix, DVector};

use super::gaussian::{is_mean, rows};
use crate::stats::{Family, Model, Term, VarId};

/// A sum of squares in the coefficients `β`: `squares - 2 pullᵀβ + βᵀ precision β`.
pub struct Quadratic {
    pub precision: DMatrix<f64>,
    pub pull: DVector<f64>,
    pub squares: f64,
    /// How many squares were added up.
    pub count: f64,
}

/// With an unknown scale, every square is in units of it.
pub struct LinearModel {
    pub coefficients: Vec<VarId>,
    /// The unknown variance or precision that all the others are multiples of.
    pub scale: Option<VarId>,
    pub prior: Quadratic,
    pub data: Quadratic,
}

impl LinearModel {
    /// Of a component that the exact method has solved. `None` unless it is of this form.
    pub fn of(component: &Model) -> Option<Self> {
        let model = component.unfolded().0;
        let (coefficients, others): (Vec<VarId>, Vec<VarId>) =
            model.variables.keys().partition(|id| is_mean(&model.variables[id]));
        let scale = (others.len() <= 1).then(|| others.first().copied())?;
        let multiple = |sd: &Term| scale.map_or(sd.constant(), |id| Some(sd.monomial(id)?.0));
        let size = coefficients.len();
        let mut sums = [0; 2].map(|_| Quadratic {
            precision: DMatrix::zeros(size, size),
            pull: DVector::zeros(size),
            squares: 0.0,
            count: 0.0,
        });
        let priors = model.variables.values().filter(|dist| dist.family == Family::Normal).count();
        for (index, (mean, sd, sample)) in rows(&model)?.into_iter().enumerate() {
            let (sum, weight) = (&mut sums[usize::from(index >= priors)], multiple(sd)?.powi(-2));
            let slopes = DVector::from_fn(size, |k, _| mean.slopes.get(&coefficients[k]).copied().unwrap_or(0.0));
            let gap = sample.mean() - mean.constant;
            sum.precision += &slopes * slopes.transpose() * (sample.n * weight);
            sum.pull += slopes * (sample.n * weight * gap);
            sum.squares += weight * (sample.n * gap * gap + sample.squares.unwrap_or(0.0));
            sum.count += sample.n;
        }
        let [prior, data] = sums;
        Some(Self { coefficients, scale, prior, data })
    }

    pub fn posterior(&self) -> Quadratic {
        let (prior, data) = (&self.prior, &self.data);
        Quadratic {
            precision: &prior.precision + &data.precision,
            pull: &prior.pull + &data.pull,
            squares: prior.squares + data.squares,
            count: prior.count + data.count,
        }
    }
}

impl Quadratic {
    /// The mean and the covariance of the normal distribution that has this exponent, if it is proper.
    pub fn normal(&self) -> Option<(DVector<f64>, DMatrix<f64>)> {
        let factor = self.precision.clone().cholesky()?;
        Some((factor.solve(&self.pull), factor.inverse()))
    }
}
