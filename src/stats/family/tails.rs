//! The logarithms of `P(X ≤ x)` and `P(X > x)` as terms, for truncation and censoring.

use std::f64::consts::LN_2;

use super::Family;
use crate::stats::special::{inv_logit, ln_beta_kernel, ln_incomplete_beta, ln_incomplete_gamma, ln_poisson};
use crate::stats::term::{Function, Unary};
use crate::stats::{Dist, Term};

pub const LOG_CHANCES: (f64, f64) = (f64::NEG_INFINITY, 0.0);

/// Both tails, from the upper one.
pub fn from_upper(upper: Term) -> [Term; 2] {
    [Term::unary(Unary::Ln1mExp, upper.clone()), upper]
}

/// Both tails of a symmetric distribution at `z`, from the formula for the lower one.
pub fn symmetric(z: Term, lower: impl Fn(Term) -> Term) -> [Term; 2] {
    [z.clone(), -z].map(lower)
}

pub fn flipped([lower, upper]: [Term; 2]) -> [Term; 2] {
    [upper, lower]
}

/// Of a gamma distribution with rate 1, at the value with this logarithm.
pub fn gamma(shape: &Term, ln_x: Term) -> [Term; 2] {
    [&GAMMA_LOWER, &GAMMA_UPPER].map(|tail| Term::call(tail, vec![shape.clone(), ln_x.clone()]))
}

/// Of a beta distribution, at the value with these log-odds.
pub fn beta(a: &Term, b: &Term, log_odds: Term) -> [Term; 2] {
    [vec![a.clone(), b.clone(), log_odds.clone()], vec![b.clone(), a.clone(), -log_odds]]
        .map(|operands| Term::call(&BETA_LOWER, operands))
}

pub fn student(df: &Term, z: Term) -> [Term; 2] {
    symmetric(z, |z| Term::call(&STUDENT_LOWER, vec![df.clone(), z]))
}

/// For counts whose tails have no formula. `function` must be one that calls [`summed_tail`].
pub fn summed(function: &'static Function, x: &Term, args: &[Term]) -> [Term; 2] {
    [0.0, 1.0].map(|side| Term::call(function, [&[side.into(), x.clone()], args].concat()))
}

/// The operands are 0 for the lower tail or 1 for the upper, the count, and the family's arguments.
pub fn summed_tail(family: Family, operands: &[f64]) -> f64 {
    Dist::known(family, &operands[2..]).known_law().map_or(f64::NAN, |law| {
        let tails = law.tails(operands[1].round());
        (if operands[0] < 0.5 { tails.lower } else { tails.upper }).ln()
    })
}

static GAMMA_LOWER: Function = Function {
    name: "ln_gamma_lower",
    range: LOG_CHANCES,
    value: gamma_tail::<0>,
    gradient: Some(|x, out| gradient(gamma_tail::<0>, x, ln_poisson(x[0], x[1].exp()) + x[0].ln(), 1.0, out)),
};

static GAMMA_UPPER: Function = Function {
    name: "ln_gamma_upper",
    range: LOG_CHANCES,
    value: gamma_tail::<1>,
    gradient: Some(|x, out| gradient(gamma_tail::<1>, x, ln_poisson(x[0], x[1].exp()) + x[0].ln(), -1.0, out)),
};

static BETA_LOWER: Function = Function {
    name: "ln_beta_lower",
    range: LOG_CHANCES,
    value: beta_lower,
    gradient: Some(|x, out| {
        gradient(beta_lower, x, ln_beta_kernel(x[0], x[1], inv_logit(x[2]), inv_logit(-x[2])), 1.0, out);
    }),
};

static STUDENT_LOWER: Function = Function {
    name: "ln_student_lower",
    range: LOG_CHANCES,
    value: student_lower,
    gradient: Some(|x, out| {
        let law = super::student::Student { df: x[0], location: 0.0, scale: 1.0 };
        gradient(student_lower, x, crate::stats::law::Law::ln_density(&law, x[1]), 1.0, out);
    }),
};

fn gamma_tail<const SIDE: usize>(x: &[f64]) -> f64 {
    ln_incomplete_gamma(x[0], x[1].exp())[SIDE]
}

fn beta_lower(x: &[f64]) -> f64 {
    ln_incomplete_beta(x[0], x[1], inv_logit(x[2]), inv_logit(-x[2]))
}

fn student_lower(x: &[f64]) -> f64 {
    let ratio = x[1] * x[1] / x[0];
    let smaller = ln_incomplete_beta(x[0] / 2.0, 0.5, 1.0 / (1.0 + ratio), 1.0 / (1.0 + 1.0 / ratio)) - LN_2;
    if x[1] < 0.0 { smaller } else { (-smaller.exp()).ln_1p() }
}

/// The derivatives of a log tail. That in the last operand, the place, is the density over the tail;
/// those in the shapes have no short formula, and are differences.
fn gradient(tail: fn(&[f64]) -> f64, operands: &[f64], ln_density: f64, sign: f64, derivatives: &mut [f64]) {
    const STEP: f64 = 1e-5;
    let place = operands.len() - 1;
    for (k, derivative) in derivatives.iter_mut().enumerate() {
        let moved = |factor: f64| {
            let mut moved = operands.to_vec();
            moved[k] *= factor;
            tail(&moved)
        };
        let found = match k == place {
            true => sign * (ln_density - tail(operands)).exp(),
            false => (moved(1.0 + STEP) - moved(1.0 - STEP)) / (2.0 * STEP * operands[k]),
        };
        *derivative = if found.is_finite() { found } else { 0.0 };
    }
}
