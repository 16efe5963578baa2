//! One step of a graph: its value, and its derivatives in its operands.

use crate::stats::VarId;
use crate::stats::term::{Binary, Function, Unary};

/// Operands are the positions of earlier nodes. Floats are held as their bits, so that nodes can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Input(usize),
    /// Stands for a variable whose formula is not known yet. No program may reach one.
    Pending(VarId),
    /// A constant plus multiples of nodes.
    Linear(u64, Box<[(usize, u64)]>),
    Power(usize, u64),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    /// A product that is 0 whenever its first operand is, even if the second has overflowed.
    Gate(usize, usize),
    Call(&'static Function, Box<[usize]>),
}

impl Node {
    pub fn operands(&self) -> impl Iterator<Item = usize> {
        let (parts, list, pair): (&[(usize, u64)], &[usize], _) = match self {
            Self::Input(_) | Self::Pending(_) => (&[], &[], [None, None]),
            Self::Linear(_, parts) => (parts, &[], [None, None]),
            Self::Power(x, _) | Self::Unary(_, x) => (&[], &[], [Some(*x), None]),
            Self::Binary(_, a, b) | Self::Gate(a, b) => (&[], &[], [Some(*a), Some(*b)]),
            Self::Call(_, list) => (&[], list, [None, None]),
        };
        parts.iter().map(|part| part.0).chain(list.iter().copied()).chain(pair.into_iter().flatten())
    }

    pub fn compares(&self) -> bool {
        matches!(self, Self::Binary(op, ..) if op.compares())
    }

    /// Given the values of the earlier nodes. A leaf has none of its own.
    #[inline]
    pub fn value(&self, values: &[f64]) -> f64 {
        match self {
            Self::Input(_) | Self::Pending(_) => f64::NAN,
            Self::Linear(constant, parts) => parts
                .iter()
                .fold(f64::from_bits(*constant), |sum, (node, factor)| sum + f64::from_bits(*factor) * values[*node]),
            Self::Power(x, exponent) => Binary::Pow.apply(values[*x], f64::from_bits(*exponent)),
            Self::Unary(op, x) => op.apply(values[*x]),
            Self::Binary(op, a, b) => op.apply(values[*a], values[*b]),
            Self::Gate(a, b) => times(values[*a], values[*b]),
            Self::Call(function, list) => (function.value)(&gathered(list, values)),
        }
    }

    /// Gives `each` operand and the derivative in it, where the node's own value is `y`.
    pub fn derivatives(&self, values: &[f64], y: f64, mut each: impl FnMut(usize, f64)) {
        match self {
            Self::Input(_) | Self::Pending(_) => {}
            Self::Linear(_, parts) => parts.iter().for_each(|(node, factor)| each(*node, f64::from_bits(*factor))),
            Self::Power(x, exponent) => each(*x, Binary::Pow.derivatives(values[*x], f64::from_bits(*exponent), y)[0]),
            Self::Unary(op, x) => each(*x, op.derivative(values[*x], y)),
            Self::Binary(op, a, b) => {
                [*a, *b].into_iter().zip(op.derivatives(values[*a], values[*b], y)).for_each(|(x, d)| each(x, d));
            }
            Self::Gate(a, b) => [(*a, values[*b]), (*b, values[*a])].into_iter().for_each(|(x, d)| each(x, d)),
            Self::Call(function, list) => {
                list.iter().zip(function.derivatives(&gathered(list, values))).for_each(|(x, d)| each(*x, d));
            }
        }
    }

    /// The second derivative along two directions, in which each operand moves at its two `rates`.
    pub fn second_derivative(&self, values: &[f64], y: f64, rates: impl Fn(usize) -> [f64; 2]) -> f64 {
        let of_pair = |op: Binary, a: usize, b: usize| {
            let ([aa, ab, bb], u, v) = (op.second_derivatives(values[a], values[b], y), rates(a), rates(b));
            times(u[0] * u[1], aa) + times(u[0] * v[1] + u[1] * v[0], ab) + times(v[0] * v[1], bb)
        };
        match self {
            Self::Input(_) | Self::Pending(_) | Self::Linear(..) => 0.0,
            Self::Power(x, exponent) => {
                let second = Binary::Pow.second_derivatives(values[*x], f64::from_bits(*exponent), y)[0];
                times(rates(*x)[0] * rates(*x)[1], second)
            }
            Self::Unary(op, x) => times(rates(*x)[0] * rates(*x)[1], op.second_derivative(values[*x], y)),
            Self::Binary(op, a, b) => of_pair(*op, *a, *b),
            Self::Gate(a, b) => of_pair(Binary::Mul, *a, *b),
            Self::Call(function, list) => {
                let along = Vec::from_iter(list.iter().map(|x| rates(*x)[1]));
                let changes = function.second_derivatives(&gathered(list, values), &along);
                list.iter().zip(changes).map(|(x, change)| times(rates(*x)[0], change)).sum()
            }
        }
    }
}

/// A product in which a `weight` of 0 outweighs even an infinity.
#[inline(always)]
pub fn times(weight: f64, x: f64) -> f64 {
    let product = weight * x;
    if weight == 0.0 { 0.0 } else { product }
}

fn gathered(list: &[usize], values: &[f64]) -> Vec<f64> {
    list.iter().map(|node| values[*node]).collect()
}
