//! Functions of any number of operands, which a term calls as one step.

use std::hash::{Hash, Hasher};

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::Term;
use crate::stats::special::LN_SQRT_TAU;

/// The share of an operand by which it is moved to find a derivative.
const STEP: f64 = 6e-6;

/// Writes the derivative in each operand.
pub type Gradient = fn(&[f64], &mut [f64]);

#[derive(Debug)]
pub struct Function {
    /// Tells functions apart. Seeds depend on it.
    pub name: &'static str,
    /// Holds every value.
    pub range: (f64, f64),
    pub value: fn(&[f64]) -> f64,
    /// Without it, derivatives are central differences.
    pub gradient: Option<Gradient>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Function {
    pub fn derivatives(&self, operands: &[f64]) -> Vec<f64> {
        let mut derivatives = vec![0.0; operands.len()];
        match self.gradient {
            Some(gradient) => gradient(operands, &mut derivatives),
            None => (0..).zip(&mut derivatives).for_each(|(k, derivative)| *derivative = self.difference(operands, k)),
        }
        derivatives
    }

    /// It is 0 in an operand that cannot be moved, such as a count.
    fn difference(&self, operands: &[f64], k: usize) -> f64 {
        let (mut moved, step) = (operands.to_vec(), STEP * if operands[k] == 0.0 { 1.0 } else { operands[k].abs() });
        let [behind, ahead] = [-step, step].map(|step| {
            moved[k] = operands[k] + step;
            (self.value)(&moved)
        });
        Some((ahead - behind) / (2.0 * step)).filter(|derivative| derivative.is_finite()).unwrap_or(0.0)
    }

    /// How fast each derivative changes as the operands move at these `rates`.
    pub fn second_derivatives(&self, operands: &[f64], rates: &[f64]) -> Vec<f64> {
        let speeds = operands.iter().zip(rates).map(|(x, rate)| rate.abs() / x.abs().max(1e-3));
        let step = STEP.powf(0.75) / speeds.fold(f64::MIN_POSITIVE, f64::max);
        let [behind, ahead] = [-step, step]
            .map(|step| self.derivatives(&Vec::from_iter(operands.iter().zip(rates).map(|(x, rate)| x + step * rate))));
        ahead.iter().zip(behind).map(|(ahead, behind)| (ahead - behind) / (2.0 * step)).collect()
    }
}

/// The operands are the residuals, and then the lower triangle of the covariance by rows.
static LN_MV_NORMAL: Function = Function {
    name: "ln_mv_normal",
    range: (f64::NEG_INFINITY, f64::INFINITY),
    value: |operands| {
        let Some((mut residuals, factor)) = factorised(operands) else { return f64::NEG_INFINITY };
        factor.l_dirty().solve_lower_triangular_mut(&mut residuals);
        -0.5 * (residuals.norm_squared() + factor.ln_determinant()) - residuals.len() as f64 * LN_SQRT_TAU
    },
    gradient: Some(|operands, derivatives| {
        let Some((residuals, factor)) = factorised(operands) else { return derivatives.fill(0.0) };
        let (pull, precision, n) = (factor.solve(&residuals), factor.inverse(), residuals.len());
        let entry = |(i, j): (usize, usize)| (pull[i] * pull[j] - precision[(i, j)]) * if i == j { 0.5 } else { 1.0 };
        let all = pull.iter().map(|pull| -pull).chain(lower_triangle(n).map(entry));
        derivatives.iter_mut().zip(all).for_each(|(derivative, found)| *derivative = found);
    }),
};

fn lower_triangle(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(|i| (0..=i).map(move |j| (i, j)))
}

fn factorised(operands: &[f64]) -> Option<(DVector<f64>, Cholesky<f64, Dyn>)> {
    // There are n (n + 3) / 2 operands.
    let n = ((8 * operands.len() + 9).isqrt() - 3) / 2;
    let mut covariance = DMatrix::zeros(n, n);
    lower_triangle(n).zip(&operands[n..]).for_each(|(place, entry)| covariance[place] = *entry);
    Some((DVector::from_column_slice(&operands[..n]), covariance.cholesky()?))
}

impl Term {
    /// The log density of a normal vector that lies at `residuals` from its mean. It is minus
    /// infinity unless the covariance is positive definite.
    pub fn ln_mv_normal(mut residuals: Vec<Self>, covariance: impl Fn(usize, usize) -> Self) -> Self {
        residuals.extend(lower_triangle(residuals.len()).map(|(i, j)| covariance(i, j)));
        Self::call(&LN_MV_NORMAL, residuals)
    }
}
