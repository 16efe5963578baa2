//! A graph compiled into batches of like operations, with exact gradients by a reverse pass.
//!
//! A program runs at `N` points at once. Each slot holds a lane for each, so that one vector
//! instruction serves them all. No lane's result depends on another's, or on the processor.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::batch::Batch;
use super::node::times;
use super::{Graph, Node};
use crate::stats::digest::Digest;
use crate::stats::term::{Binary, Function, Unary};

/// Repeats a statement for each lane. Unlike a `for` loop, it is quick in an unoptimised build too.
macro_rules! lanes {
    ($lane:ident => $statement:expr) => {{
        let mut $lane = 0;
        while $lane < N {
            $statement;
            $lane += 1;
        }
    }};
}

/// The inputs take the first slots. No slot of a batch depends on another of the same batch.
pub struct Program {
    batches: Vec<(Kind, Range<usize>)>,
    /// For each slot its operands, or for a sum or a call its range of `parts`.
    operands: Vec<[u32; 2]>,
    constants: Vec<f64>,
    parts: Vec<(u32, f64)>,
    outputs: Vec<usize>,
    level: Level,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Linear,
    Power(f64),
    Unary(Unary),
    Binary(Binary),
    Gate,
    Call(&'static Function),
}

/// The memory for running one program.
pub struct Slots<const N: usize> {
    values: Vec<[f64; N]>,
    /// The derivatives of each slot in its first and second operands, where they are not plain to see.
    derivatives: [Vec<[f64; N]>; 2],
    /// The derivative of the first output in each slot.
    adjoints: Vec<[f64; N]>,
}

impl<const N: usize> Slots<N> {
    pub fn set_inputs(&mut self, lane: usize, first: usize, inputs: &[f64]) {
        self.values[first..].iter_mut().zip(inputs).for_each(|(slot, input)| slot[lane] = *input);
    }

    /// The derivative in each input, after [`Program::reverse`].
    pub fn read_gradient(&self, lane: usize, gradient: &mut [f64]) {
        gradient.iter_mut().zip(&self.adjoints).for_each(|(derivative, slot)| *derivative = slot[lane]);
    }
}

impl Kind {
    fn of(node: &Node) -> Self {
        match node {
            Node::Power(_, exponent) => Self::Power(f64::from_bits(*exponent)),
            Node::Unary(op, _) => Self::Unary(*op),
            Node::Binary(op, ..) => Self::Binary(*op),
            Node::Linear(..) => Self::Linear,
            Node::Gate(..) => Self::Gate,
            Node::Call(function, _) => Self::Call(function),
            Node::Input(_) | Node::Pending(_) => unreachable!("leaves are not computed"),
        }
    }

    fn rank(self) -> (u8, u64) {
        match self {
            Self::Linear => (0, 0),
            Self::Power(exponent) => (1, exponent.to_bits()),
            Self::Unary(op) => (2, op as u64),
            Self::Binary(op) => (3, op as u64),
            Self::Gate => (4, 0),
            Self::Call(function) => (5, Digest::default().text(function.name).0 as u64),
        }
    }

    /// Of one slot with this many parts, roughly in multiplications.
    fn cost(self, parts: usize) -> usize {
        match self {
            Self::Linear => 2 + parts,
            Self::Binary(Binary::Mul) | Self::Gate => 2,
            Self::Unary(Unary::LnGamma) | Self::Binary(Binary::LnRising) => 30,
            Self::Unary(Unary::Phi | Unary::LnPhi) | Self::Binary(Binary::Pow) => 60,
            Self::Call(_) => 1000 + parts * (10 + parts.isqrt()),
            Self::Power(_) | Self::Unary(_) | Self::Binary(_) => 12,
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
        order.sort_by_key(|(batch, _)| *batch);
        let mut program = Self {
            batches: Vec::new(),
            operands: vec![[0; 2]; inputs],
            constants: vec![0.0; inputs],
            parts: Vec::new(),
            outputs: Vec::new(),
            level: Level::new(),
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
        let (mut operands, mut constant, start) = ([0; 2], 0.0, self.parts.len() as u32);
        match node {
            Node::Linear(bits, parts) => {
                self.parts.extend(parts.iter().map(|(part, factor)| (slots[*part], f64::from_bits(*factor))));
                (operands, constant) = ([start, self.parts.len() as u32], f64::from_bits(*bits));
            }
            Node::Call(_, parts) => {
                self.parts.extend(parts.iter().map(|part| (slots[*part], 1.0)));
                operands = [start, self.parts.len() as u32];
            }
            _ => operands.iter_mut().zip(node.operands()).for_each(|(slot, operand)| *slot = slots[operand]),
        }
        self.operands.push(operands);
        self.constants.push(constant);
    }

    #[inline(always)]
    fn parts(&self, range: [u32; 2]) -> &[(u32, f64)] {
        &self.parts[range[0] as usize..range[1] as usize]
    }

    /// The work of one gradient in one lane, roughly in multiplications.
    pub fn cost(&self) -> usize {
        let of_batch = |(kind, slots): &(Kind, Range<usize>)| {
            self.operands[slots.clone()]
                .iter()
                .map(|[start, end]| kind.cost(end.saturating_sub(*start) as usize))
                .sum::<usize>()
        };
        self.batches.iter().map(of_batch).sum()
    }

    pub fn slots<const N: usize>(&self) -> Slots<N> {
        let zeros = || vec![[0.0; N]; self.operands.len()];
        Slots { values: zeros(), derivatives: [zeros(), zeros()], adjoints: zeros() }
    }

    /// After [`Self::forward`].
    pub fn output<const N: usize>(&self, index: usize, slots: &Slots<N>) -> [f64; N] {
        slots.values[self.outputs[index]]
    }

    /// Computes every slot from the inputs.
    pub fn forward<const N: usize>(&self, slots: &mut Slots<N>) {
        dispatch!(self.level, _ => self.forward_pass(slots));
    }

    /// Computes the gradient of the first output, after [`Self::forward`].
    pub fn reverse<const N: usize>(&self, slots: &mut Slots<N>) {
        dispatch!(self.level, _ => self.reverse_pass(slots));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forward_pass<const N: usize>(&self, slots: &mut Slots<N>) {
        for (kind, range) in &self.batches {
            let (known, values) = slots.values[..range.end].split_at_mut(range.start);
            let operands = &self.operands[range.clone()];
            match *kind {
                Kind::Linear => {
                    for ((value, parts), constant) in
                        values.iter_mut().zip(operands).zip(&self.constants[range.clone()])
                    {
                        let mut sum = [*constant; N];
                        for (part, factor) in self.parts(*parts) {
                            let x = known[*part as usize];
                            lanes!(k => sum[k] += factor * x[k]);
                        }
                        *value = sum;
                    }
                }
                Kind::Binary(Binary::Mul) => {
                    for (value, [a, b]) in values.iter_mut().zip(operands) {
                        let (a, b) = (known[*a as usize], known[*b as usize]);
                        lanes!(k => value[k] = a[k] * b[k]);
                    }
                }
                Kind::Gate => {
                    for (value, [a, b]) in values.iter_mut().zip(operands) {
                        let (a, b) = (known[*a as usize], known[*b as usize]);
                        lanes!(k => value[k] = times(a[k], b[k]));
                    }
                }
                Kind::Call(function) => {
                    for (value, parts) in values.iter_mut().zip(operands) {
                        lanes!(k => value[k] = (function.value)(&gathered(self.parts(*parts), known, k)));
                    }
                }
                Kind::Power(_) | Kind::Unary(_) | Kind::Binary(_) => {
                    let [first, second] = &mut slots.derivatives;
                    let (first, second) = (&mut first[range.clone()], &mut second[range.clone()]);
                    Batch { known, operands, values, first, second }.run(*kind);
                }
            }
        }
    }

    /// A part of a mixture that has no weight may have an infinite derivative, so products are taken by [`times`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reverse_pass<const N: usize>(&self, slots: &mut Slots<N>) {
        let Slots { values, derivatives, adjoints } = slots;
        adjoints.fill([0.0; N]);
        adjoints[self.outputs[0]] = [1.0; N];
        for (kind, range) in self.batches.iter().rev() {
            let (earlier, own) = adjoints[..range.end].split_at_mut(range.start);
            let own = own.iter().zip(&self.operands[range.clone()]);
            match *kind {
                Kind::Linear => {
                    for (&adjoint, parts) in own {
                        for (part, factor) in self.parts(*parts) {
                            let mut sum = earlier[*part as usize];
                            lanes!(k => sum[k] += adjoint[k] * factor);
                            earlier[*part as usize] = sum;
                        }
                    }
                }
                Kind::Binary(Binary::Mul) | Kind::Gate => {
                    for (&adjoint, [a, b]) in own {
                        pass(&mut earlier[*a as usize], adjoint, values[*b as usize]);
                        pass(&mut earlier[*b as usize], adjoint, values[*a as usize]);
                    }
                }
                Kind::Binary(op) if op.compares() => {}
                Kind::Binary(_) => {
                    for ((&adjoint, [a, b]), slot) in own.zip(range.clone()) {
                        pass(&mut earlier[*a as usize], adjoint, derivatives[0][slot]);
                        pass(&mut earlier[*b as usize], adjoint, derivatives[1][slot]);
                    }
                }
                Kind::Power(_) | Kind::Unary(_) => {
                    for ((&adjoint, [x, _]), derivative) in own.zip(&derivatives[0][range.clone()]) {
                        pass(&mut earlier[*x as usize], adjoint, *derivative);
                    }
                }
                Kind::Call(function) => {
                    for (adjoint, parts) in own {
                        let parts = self.parts(*parts);
                        lanes!(k => for ((part, _), d) in parts.iter().zip(function.derivatives(&gathered(parts, values, k))) {
                            earlier[*part as usize][k] += times(adjoint[k], d);
                        });
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn pass<const N: usize>(target: &mut [f64; N], adjoint: [f64; N], derivative: [f64; N]) {
    let mut sum = *target;
    lanes!(k => sum[k] += times(adjoint[k], derivative[k]));
    *target = sum;
}

fn gathered<const N: usize>(parts: &[(u32, f64)], values: &[[f64; N]], lane: usize) -> Vec<f64> {
    parts.iter().map(|(part, _)| values[*part as usize][lane]).collect()
}
