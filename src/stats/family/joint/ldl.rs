//! Symmetric matrices of terms, factorised as `L D Lᵀ`.

use crate::stats::Term;

/// What is left of a variance, relative to it, below which a matrix is singular but for rounding.
const SINGULAR: f64 = 1e-14;

/// As a covariance: entry `k` of a vector is `lower[k]` times the earlier entries' own parts, plus
/// an independent part of its own with variance `variances[k]`.
#[derive(Default)]
pub struct Ldl {
    /// Each row up to the diagonal, which is 1 and is left out.
    pub lower: Vec<Vec<Term>>,
    pub variances: Vec<Term>,
}

impl Ldl {
    /// Reads the lower triangle of a square matrix that is given by rows.
    pub fn of(matrix: &[Term]) -> Self {
        let mut ldl = Self::default();
        for (k, row) in matrix.chunks(matrix.len().isqrt()).enumerate() {
            // The covariances of this entry with the earlier entries' own parts.
            let mut shared: Vec<Term> = Vec::new();
            for (entry, earlier) in row.iter().zip(&ldl.lower) {
                shared.push(entry - dot(&shared, earlier));
            }
            let lower = Vec::from_iter(shared.iter().zip(&ldl.variances).map(|(shared, variance)| match shared {
                Term::Const(0.0) => shared.clone(),
                _ => shared / variance,
            }));
            ldl.variances.push(&row[k] - dot(&shared, &lower));
            ldl.lower.push(lower);
        }
        ldl
    }

    /// The entry of `L` in a row and a column.
    pub fn at(&self, row: usize, column: usize) -> Term {
        self.lower[row].get(column).cloned().unwrap_or(f64::from(row == column).into())
    }

    /// The matrix, by rows.
    pub fn matrix(&self) -> Vec<Term> {
        let entry = |row: usize, column: usize| {
            Term::sum((0..=column).map(|k| self.at(row, k) * (self.at(column, k) * &self.variances[k])))
        };
        symmetric(self.variances.len(), entry)
    }

    /// `(I - slopes)⁻¹`: the `L` of entries that are each regressed on the earlier entries themselves.
    pub fn from_slopes(slopes: &[Vec<Term>], variances: Vec<Term>) -> Self {
        let mut ldl = Self { lower: Vec::new(), variances };
        for slopes in slopes {
            let entry = |column: usize| Term::sum((column..slopes.len()).map(|k| &slopes[k] * ldl.at(k, column)));
            ldl.lower.push((0..slopes.len()).map(entry).collect());
        }
        ldl
    }
}

pub fn dot(a: &[Term], b: &[Term]) -> Term {
    Term::sum(a.iter().zip(b).map(|(a, b)| a * b))
}

/// A matrix by rows, from the entries whose row is not less than their column.
pub fn symmetric(size: usize, entry: impl Fn(usize, usize) -> Term) -> Vec<Term> {
    let lower: Vec<Vec<Term>> = (0..size).map(|row| (0..=row).map(|column| entry(row, column)).collect()).collect();
    (0..size * size).map(|k| (k / size, k % size)).map(|(i, j)| lower[i.max(j)][i.min(j)].clone()).collect()
}

/// Of a positive definite matrix, by rows.
pub fn inverse(matrix: &[Term]) -> Vec<Term> {
    let Ldl { lower, variances } = Ldl::of(matrix);
    let slopes: Vec<Vec<Term>> = lower.iter().map(|row| row.iter().map(|entry| -entry.clone()).collect()).collect();
    let (size, undone) = (lower.len(), Ldl::from_slopes(&slopes, variances));
    symmetric(size, |row, column| {
        Term::sum((row..size).map(|k| undone.at(k, row) * undone.at(k, column) * undone.variances[k].pow(-1.0)))
    })
}

/// Of a symmetric matrix, by rows.
pub fn is_positive_definite(matrix: &[f64]) -> bool {
    let Ldl { variances, .. } = Ldl::of(&Vec::from_iter(matrix.iter().copied().map(Term::Const)));
    let diagonal = matrix.iter().step_by(variances.len() + 1);
    variances
        .iter()
        .zip(diagonal)
        .all(|(left, whole)| left.constant().is_some_and(|left| left > SINGULAR * whole.abs()))
}

/// The variances of a small matrix that the author built from unknowns, which must all be positive.
/// Those of a larger one are costly, and each draw checks them instead.
pub fn slack(matrix: &[Term]) -> Vec<Term> {
    const MAX_ROWS: usize = 4;
    let is_known = matrix.iter().all(|entry| entry.constant().is_some());
    let is_random =
        matches!(matrix[0], Term::Var(first) if matrix.iter().zip(first..).all(|(x, id)| *x == Term::Var(id)));
    if is_known || is_random || matrix.len() > MAX_ROWS * MAX_ROWS { Vec::new() } else { Ldl::of(matrix).variances }
}
