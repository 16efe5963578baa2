//! Random correlation and covariance matrices, which are made from the entries of their factors.

use std::rc::Rc;

use super::ldl::{self, Ldl, dot, symmetric};
use super::{JointSpec, Unfolding, Vector};
use crate::stats::family::{Domain, Family, half_line, whole_line};
use crate::stats::{Dist, Term, VarId};

pub const LKJ: JointSpec = JointSpec {
    name: "LKJ",
    counts: false,
    is_matrix: true,
    entries: |args| correlation_rows(args).pow(2),
    domain: |index, _| [Domain::Count, Domain::Positive][index],
    slack: |_| Vec::new(),
    support: |slot, args| [if slot % (correlation_rows(args) + 1) == 0 { 1.0 } else { -1.0 }.into(), 1.0.into()],
    marginal: |slot, args| (slot % (correlation_rows(args) + 1) == 0).then(|| Dist::point(1.0)),
    ln_density: None,
    unfold: correlation,
};

pub const WISHART: JointSpec = JointSpec {
    name: "Wishart",
    counts: false,
    is_matrix: true,
    entries: |args| args.len() - 1,
    domain: |index, _| if index == 0 { Domain::Positive } else { Domain::Real },
    slack: |args| [vec![&args[0] - (rows(args) - 1) as f64], ldl::slack(&args[1..])].concat(),
    support: |slot, args| if is_diagonal(slot, args) { half_line(args) } else { whole_line(args) },
    marginal: |slot, args| {
        is_diagonal(slot, args).then(|| Dist::new(Family::Gamma, [&args[0] / 2.0, args[1 + slot].pow(-1.0) / 2.0]))
    },
    ln_density: None,
    unfold: wishart,
};

pub const INVERSE_WISHART: JointSpec = JointSpec {
    name: "InvWishart",
    marginal: |slot, args| {
        let shape = (&args[0] - (rows(args) - 1) as f64) / 2.0;
        is_diagonal(slot, args).then(|| Dist::new(Family::InvGamma, [shape, &args[1 + slot] / 2.0]))
    },
    unfold: inverse_wishart,
    ..WISHART
};

fn correlation_rows(args: &[Term]) -> usize {
    args[0].constant().unwrap_or_default() as usize
}

fn rows(args: &[Term]) -> usize {
    (args.len() - 1).isqrt()
}

fn is_diagonal(slot: usize, args: &[Term]) -> bool {
    slot.is_multiple_of(rows(args) + 1)
}

/// Hands out a matrix's ids, in order, to the variables that it is made from.
struct Maker<'a> {
    first: VarId,
    made: usize,
    unfolding: &'a mut Unfolding,
}

impl Maker<'_> {
    fn variable(&mut self, family: Family, args: [Term; 2]) -> Term {
        let id = self.first + self.made;
        self.unfolding.scalars.insert(id, Dist::new(family, args));
        self.made += 1;
        Term::Var(id)
    }

    fn finish(self, matrix: Vec<Term>, ldl: Ldl) {
        self.unfolding.entries.extend((self.first..).zip(matrix.iter().cloned()));
        self.unfolding.factorisations.insert(matrix, Rc::new(ldl));
    }
}

/// From independent partial correlations, each a beta stretched over (-1, 1) (Lewandowski, Kurowicka and Joe, 2009).
fn correlation(vector: &Vector, unfolding: &mut Unfolding) {
    let (size, mut maker) = (correlation_rows(vector.args), Maker { first: vector.first, made: 0, unfolding });
    if let [slot] = vector.slots {
        // Every correlation by itself is like the first.
        let (id, shape) = (vector.first + slot, &vector.args[1] + (size - 2) as f64 / 2.0);
        maker.unfolding.scalars.insert(id, Dist::new(Family::Beta, [shape.clone(), shape]));
        maker.unfolding.entries.insert(id, Term::Var(id) * 2.0 - 1.0);
        return;
    }
    let (mut ldl, mut cholesky) = (Ldl::default(), Vec::<Vec<Term>>::new());
    for row in 0..size {
        let (mut entries, mut left) = (Vec::new(), Term::from(1.0));
        for column in 0..row {
            let shape = &vector.args[1] + (size - 2 - column) as f64 / 2.0;
            let share = maker.variable(Family::Beta, [shape.clone(), shape]);
            entries.push((&share * 2.0 - 1.0) * left.pow(0.5));
            left = left * (share.complement() * share * 4.0);
        }
        ldl.lower
            .push(entries.iter().zip(&ldl.variances).map(|(entry, variance)| entry * variance.pow(-0.5)).collect());
        entries.push(left.pow(0.5));
        ldl.variances.push(left);
        cholesky.push(entries);
    }
    let entry =
        |row: usize, column: usize| if row == column { 1.0.into() } else { dot(&cholesky[row], &cholesky[column]) };
    maker.finish(symmetric(size, entry), ldl);
}

/// Bartlett's decomposition, with the entries of `L` and `D` themselves as the variables.
fn wishart(vector: &Vector, unfolding: &mut Unfolding) {
    let (df, scale) = (&vector.args[0], unfolding.factorised(&vector.args[1..]));
    let (mut ldl, mut maker) = (Ldl::default(), Maker { first: vector.first, made: 0, unfolding });
    // For each column of `L`, from its diagonal down: what the rows above do not explain.
    let mut own_parts: Vec<Vec<Term>> = Vec::new();
    for (row, unit) in scale.variances.iter().enumerate() {
        let mut entries = Vec::new();
        for (column, parts) in own_parts.iter_mut().enumerate() {
            let mean = dot(&scale.lower[row][column..], parts);
            let entry = maker.variable(Family::Normal, [mean.clone(), (unit / &ldl.variances[column]).pow(0.5)]);
            parts.push(&entry - mean);
            entries.push(entry);
        }
        own_parts.push(vec![1.0.into()]);
        ldl.lower.push(entries);
        ldl.variances.push(maker.variable(Family::Gamma, [(df - row as f64) / 2.0, unit.pow(-1.0) / 2.0]));
    }
    maker.finish(ldl.matrix(), ldl);
}

/// Each entry's regression on those before it has an inverse-gamma variance, and normal slopes given that.
fn inverse_wishart(vector: &Vector, unfolding: &mut Unfolding) {
    let (df, scale) = (&vector.args[0], unfolding.factorised(&vector.args[1..]));
    let (size, mut maker) = (scale.variances.len(), Maker { first: vector.first, made: 0, unfolding });
    let (mut slopes, mut variances) = (Vec::new(), Vec::new());
    for (row, unit) in scale.variances.iter().enumerate() {
        let variance = maker.variable(Family::InvGamma, [(df - (size - 1 - row) as f64) / 2.0, unit / 2.0]);
        let mut own = vec![Term::from(0.0); row];
        for column in (0..row).rev() {
            let explained = Term::sum((column + 1..row).map(|later| scale.at(later, column) * &own[later]));
            let sd = (&variance / &scale.variances[column]).pow(0.5);
            own[column] = maker.variable(Family::Normal, [scale.at(row, column) - explained, sd]);
        }
        slopes.push(own);
        variances.push(variance);
    }
    let ldl = Ldl::from_slopes(&slopes, variances);
    maker.finish(ldl.matrix(), ldl);
}
