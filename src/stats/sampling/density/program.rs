//! A graph compiled into batches of like operations, with exact gradients by a reverse pass.

use std::ops::Range;

use super::graph::{Graph, Node};
use crate::stats::term::{Binary, Unary};

/// The inputs take the first slots. No slot of a batch depends on another of the same batch.
pub struct Program {
    inputs: usize,
    batches: Vec<(Kind, Range<usize>)>,
    /// For each slot its operands, or for a linear one its range of `parts`.
    operands: Vec<[u32; 2]>,
    constants: Vec<f64>,
    parts: Vec<(u32, f64)>,
    outputs: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Linear,
    Power(f64),
    Unary(Unary),
    Binary(Binary),
}

/// The memory for running one program.
pub struct Slots {
    values: Vec<f64>,
    /// The derivative of each one-operand slot in its operand.
    derivatives: Vec<f64>,
    /// The derivative of the first output in each slot.
    adjoints: Vec<f64>,
}

impl Kind {
    fn of(node: &Node) -> Self {
        match node {
            Node::Power(_, exponent) => Self::Power(f64::from_bits(*exponent)),
            Node::Unary(op, _) => Self::Unary(*op),
            Node::Binary(op, ..) => Self::Binary(*op),
            Node::Linear(..) => Self::Linear,
            Node::Input(_) | Node::Pending(_) => unreachable!("leaves are not computed"),
        }
    }

    fn rank(self) -> (u8, u64) {
        match self {
            Self::Linear => (0, 0),
            Self::Power(exponent) => (1, exponent.to_bits()),
            Self::Unary(op) => (2, op as u64),
            Self::Binary(op) => (3, op as u64),
        }
    }

    /// Roughly, in multiplications.
    fn cost(self) -> usize {
        match self {
            Self::Linear | Self::Binary(Binary::Mul) => 2,
            Self::Unary(Unary::LnGamma) => 60,
            _ => 12,
        }
    }
}

impl Program {
    pub fn new(graph: &Graph, inputs: usize, outputs: &[usize]) -> Self {
        let needed = graph.needed_by(outputs);
        let (mut levels, mut slots, mut order) = (vec![0; needed.len()], vec![0; needed.len()], Vec::new());
        for (index, node) in graph.nodes.iter().enumerate().filter(|(index, _)| needed[*index]) {
            if let Node::Input(coordinate) = node {
                slots[index] = *coordinate as u32;
            } else {
                levels[index] = 1 + node.operands().map(|operand| levels[operand]).max().unwrap_or(0);
                order.push(((levels[index], Kind::of(node).rank()), index));
            }
        }
        order.sort_unstable();
        let mut program = Self {
            inputs,
            batches: Vec::new(),
            operands: vec![[0; 2]; inputs],
            constants: vec![0.0; inputs],
            parts: Vec::new(),
            outputs: Vec::new(),
        };
        for batch in order.chunk_by(|a, b| a.0 == b.0) {
            let start = program.operands.len();
            program.batches.push((Kind::of(&graph.nodes[batch[0].1]), start..start + batch.len()));
            for (_, index) in batch {
                slots[*index] = program.operands.len() as u32;
                program.push(&graph.nodes[*index], &slots);
            }
        }
        program.outputs = outputs.iter().map(|output| slots[*output] as usize).collect();
        program
    }

    fn push(&mut self, node: &Node, slots: &[u32]) {
        let (mut operands, mut constant) = ([0; 2], 0.0);
        if let Node::Linear(bits, parts) = node {
            let start = self.parts.len() as u32;
            self.parts.extend(parts.iter().map(|(part, factor)| (slots[*part], f64::from_bits(*factor))));
            (operands, constant) = ([start, self.parts.len() as u32], f64::from_bits(*bits));
        } else {
            operands.iter_mut().zip(node.operands()).for_each(|(slot, operand)| *slot = slots[operand]);
        }
        self.operands.push(operands);
        self.constants.push(constant);
    }

    /// The work of one gradient, roughly in multiplications.
    pub fn cost(&self) -> usize {
        self.parts.len() + self.batches.iter().map(|(kind, slots)| kind.cost() * slots.len()).sum::<usize>()
    }

    pub fn slots(&self) -> Slots {
        let zeros = || vec![0.0; self.operands.len()];
        Slots { values: zeros(), derivatives: zeros(), adjoints: zeros() }
    }

    /// After [`Self::run`].
    pub fn output(&self, index: usize, slots: &Slots) -> f64 {
        slots.values[self.outputs[index]]
    }

    pub fn run(&self, point: &[f64], slots: &mut Slots) {
        slots.values[..self.inputs].copy_from_slice(point);
        for (kind, range) in &self.batches {
            let (known, values) = slots.values[..range.end].split_at_mut(range.start);
            let batch = Batch { known, values, operands: &self.operands[range.clone()] };
            let derivatives = &mut slots.derivatives[range.clone()];
            match *kind {
                Kind::Linear => batch.linear(&self.constants[range.clone()], &self.parts),
                Kind::Binary(Binary::Mul) => batch.binary(|a, b| a * b),
                Kind::Binary(op) => batch.binary(|a, b| op.apply(a, b)),
                Kind::Power(-1.0) => batch.unary(derivatives, |x| (1.0 / x, -(1.0 / x) * (1.0 / x))),
                Kind::Power(-0.5) => {
                    batch.unary(derivatives, |x| with_derivative(1.0 / x.sqrt(), |y| -0.5 * y * y * y))
                }
                Kind::Power(power) => batch
                    .unary(derivatives, |x| (Binary::Pow.apply(x, power), power * Binary::Pow.apply(x, power - 1.0))),
                Kind::Unary(Unary::Exp) => batch.unary(derivatives, |x| with_derivative(x.exp(), |y| y)),
                Kind::Unary(Unary::Ln) => batch.unary(derivatives, |x| (x.ln(), 1.0 / x)),
                Kind::Unary(Unary::LnInvLogit) => batch.unary(derivatives, ln_inv_logit),
                Kind::Unary(op) => batch.unary(derivatives, |x| with_derivative(op.apply(x), |y| op.derivative(x, y))),
            }
        }
    }

    /// The gradient of the first output, after [`Self::run`].
    pub fn gradient<'a>(&self, slots: &'a mut Slots) -> &'a [f64] {
        let Slots { values, derivatives, adjoints } = slots;
        adjoints.fill(0.0);
        adjoints[self.outputs[0]] = 1.0;
        for (kind, range) in self.batches.iter().rev() {
            let (earlier, own) = adjoints[..range.end].split_at_mut(range.start);
            // A part of a mixture that has no weight may have an infinite derivative.
            let live = own.iter().zip(&self.operands[range.clone()]).zip(range.clone());
            let live = live.filter(|((adjoint, _), _)| **adjoint != 0.0);
            let live = live.map(|((adjoint, [a, b]), slot)| (*adjoint, *a as usize, *b as usize, slot));
            match *kind {
                Kind::Linear => live.for_each(|(adjoint, start, end, _)| {
                    self.parts[start..end]
                        .iter()
                        .for_each(|(part, factor)| earlier[*part as usize] += adjoint * factor);
                }),
                Kind::Binary(Binary::Mul) => live.for_each(|(adjoint, a, b, _)| {
                    earlier[a] += adjoint * values[b];
                    earlier[b] += adjoint * values[a];
                }),
                Kind::Binary(op) if op.compares() => {}
                Kind::Binary(op) => live.for_each(|(adjoint, a, b, slot)| {
                    let [first, second] = op.derivatives(values[a], values[b], values[slot]);
                    earlier[a] += adjoint * first;
                    earlier[b] += adjoint * second;
                }),
                Kind::Power(_) | Kind::Unary(_) => {
                    live.for_each(|(adjoint, x, _, slot)| earlier[x] += adjoint * derivatives[slot]);
                }
            }
        }
        &adjoints[..self.inputs]
    }
}

struct Batch<'a> {
    known: &'a [f64],
    values: &'a mut [f64],
    operands: &'a [[u32; 2]],
}

impl Batch<'_> {
    fn linear(self, constants: &[f64], parts: &[(u32, f64)]) {
        for ((value, [start, end]), constant) in self.values.iter_mut().zip(self.operands).zip(constants) {
            let parts = parts[*start as usize..*end as usize].iter();
            *value = parts.fold(*constant, |sum, (part, factor)| sum + factor * self.known[*part as usize]);
        }
    }

    fn unary(self, derivatives: &mut [f64], f: impl Fn(f64) -> (f64, f64)) {
        for ((value, derivative), [x, _]) in self.values.iter_mut().zip(derivatives).zip(self.operands) {
            (*value, *derivative) = f(self.known[*x as usize]);
        }
    }

    fn binary(self, f: impl Fn(f64, f64) -> f64) {
        for (value, [a, b]) in self.values.iter_mut().zip(self.operands) {
            *value = f(self.known[*a as usize], self.known[*b as usize]);
        }
    }
}

fn with_derivative(value: f64, derivative: impl Fn(f64) -> f64) -> (f64, f64) {
    (value, derivative(value))
}

/// The value and the derivative from one exponential. A log density needs only absolute accuracy, so
/// the faster `ln` serves for `ln_1p`.
fn ln_inv_logit(x: f64) -> (f64, f64) {
    let small = (-x.abs()).exp();
    (x.min(0.0) - (1.0 + small).ln(), (if x < 0.0 { 1.0 } else { small }) / (1.0 + small))
}
