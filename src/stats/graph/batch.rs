//! One nonlinear operation over many slots, with its derivatives.

use super::kernel::{exp, ln, ln_1p, ln_gamma, logistic};
use super::program::Kind;
use crate::stats::term::{Binary, Unary};

pub struct Batch<'a, const N: usize> {
    /// The earlier slots.
    pub known: &'a [[f64; N]],
    pub operands: &'a [[u32; 2]],
    pub values: &'a mut [[f64; N]],
    /// The derivatives in each operand. Until they are found, they hold the operands side by side.
    pub first: &'a mut [[f64; N]],
    pub second: &'a mut [[f64; N]],
}

/// Gives each value and derivative from the operand, in a loop that the compiler can vectorise.
macro_rules! unary {
    ($batch:ident, |$x:ident| $result:expr) => {
        for (value, derivative) in $batch.values.as_flattened_mut().iter_mut().zip($batch.first.as_flattened_mut()) {
            let $x = *derivative;
            (*value, *derivative) = $result;
        }
    };
}

macro_rules! binary {
    ($batch:ident, |$a:ident, $b:ident| $result:expr) => {
        let derivatives = $batch.first.as_flattened_mut().iter_mut().zip($batch.second.as_flattened_mut());
        for (value, (first, second)) in $batch.values.as_flattened_mut().iter_mut().zip(derivatives) {
            let ($a, $b) = (*first, *second);
            (*value, *first, *second) = $result;
        }
    };
}

impl<const N: usize> Batch<'_, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(mut self, kind: Kind) {
        for (copy, [a, _]) in self.first.iter_mut().zip(self.operands) {
            *copy = self.known[*a as usize];
        }
        match kind {
            Kind::Power(exponent) => self.power(exponent),
            Kind::Unary(op) => self.unary(op),
            Kind::Binary(op) => self.binary(op),
            Kind::Linear | Kind::Gate | Kind::Call(_) => unreachable!("the program runs these itself"),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn power(&mut self, exponent: f64) {
        match exponent {
            -2.0 => unary!(self, |x| (1.0 / (x * x), -2.0 / (x * x * x))),
            -1.0 => unary!(self, |x| (1.0 / x, -(1.0 / x) * (1.0 / x))),
            -0.5 => unary!(self, |x| (1.0 / x.sqrt(), -0.5 / (x * x.sqrt()))),
            0.5 => unary!(self, |x| (x.sqrt(), 0.5 / x.sqrt())),
            _ => unary!(self, |x| (Binary::Pow.apply(x, exponent), exponent * Binary::Pow.apply(x, exponent - 1.0))),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unary(&mut self, op: Unary) {
        match op {
            Unary::Exp => unary!(self, |x| {
                let y = exp(x);
                (y, y)
            }),
            Unary::Ln => unary!(self, |x| (ln(x), 1.0 / x)),
            Unary::InvLogit => unary!(self, |x| {
                let (_, p, q) = logistic(x);
                (p, p * q)
            }),
            Unary::LnInvLogit => unary!(self, |x| {
                let (excess, _, q) = logistic(x);
                ((if x < 0.0 { x } else { 0.0 }) - excess, q)
            }),
            Unary::Ln1p => {
                unary!(self, |x| (ln_1p(x), 1.0 / (1.0 + x)));
                self.mend(&|x, _| slow_unary(op, x));
            }
            Unary::LnGamma => {
                unary!(self, |x| ln_gamma(x));
                self.mend(&|x, _| slow_unary(op, x));
            }
            _ => unary!(self, |x| {
                let (y, derivative, _) = slow_unary(op, x);
                (y, derivative)
            }),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn binary(&mut self, op: Binary) {
        for (copy, [_, b]) in self.second.iter_mut().zip(self.operands) {
            *copy = self.known[*b as usize];
        }
        match op {
            Binary::LnAddExp => {
                binary!(self, |a, b| {
                    // Two infinities have no difference.
                    let (excess, p, q) = logistic(if a == b { 0.0 } else { a - b });
                    ((if a < b { b } else { a }) + excess, p, q)
                });
            }
            Binary::LnRising => {
                binary!(self, |a, b| {
                    let (start, end) = (ln_gamma(a), ln_gamma(a + b));
                    (end.0 - start.0, end.1 - start.1, end.1)
                });
                self.mend(&|a, b| slow_binary(op, a, b));
            }
            _ => {
                binary!(self, |a, b| slow_binary(op, a, b));
            }
        }
    }

    /// Redoes the values that were beyond a kernel's range, which it left as NaN.
    #[inline]
    fn mend(&mut self, slow: &dyn Fn(f64, f64) -> (f64, f64, f64)) {
        for (slot, operands) in self.operands.iter().enumerate() {
            for lane in 0..N {
                if self.values[slot][lane].is_nan() {
                    let [a, b] = operands.map(|operand| self.known[operand as usize][lane]);
                    (self.values[slot][lane], self.first[slot][lane], self.second[slot][lane]) = slow(a, b);
                }
            }
        }
    }
}

fn slow_unary(op: Unary, x: f64) -> (f64, f64, f64) {
    let y = op.apply(x);
    (y, op.derivative(x, y), 0.0)
}

fn slow_binary(op: Binary, a: f64, b: f64) -> (f64, f64, f64) {
    let y = op.apply(a, b);
    let [first, second] = op.derivatives(a, b, y);
    (y, first, second)
}
