//! A term flattened into steps, for evaluating it many times.

use std::collections::HashMap;

use super::{Binary, Function, Shape, Term, Unary, Visited};

/// Operands are slots. The inputs take the first slots, and each step takes the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The bits of a float.
    Const(u64),
    Unary(Unary, u32),
    Binary(Binary, u32, u32),
    /// The operands are a row of the tape's `lists`.
    Call(&'static Function, u32),
}

/// Equal parts of the term are computed once.
#[derive(Clone, Debug)]
pub struct Tape {
    pub inputs: usize,
    pub steps: Vec<Step>,
    pub result: usize,
    lists: Vec<Vec<u32>>,
}

impl Tape {
    /// `inputs` lists the ids of all the term's variables, in the order they will be given.
    pub fn new(term: &Term, inputs: &[usize]) -> Self {
        let slots = inputs.iter().enumerate().map(|(slot, id)| (*id, slot as u32)).collect();
        let mut recorder = Recorder { slots, steps: Vec::new(), seen: HashMap::new(), lists: Vec::new() };
        let result = recorder.term(term, &mut Visited::default()) as usize;
        Self { inputs: inputs.len(), steps: recorder.steps, result, lists: recorder.lists }
    }

    fn gather(&self, list: u32, read: impl Fn(usize) -> f64) -> Vec<f64> {
        self.lists[list as usize].iter().map(|slot| read(*slot as usize)).collect()
    }

    /// Leaves the value of every slot in `slots`.
    pub fn eval(&self, inputs: &[f64], slots: &mut Vec<f64>) -> f64 {
        slots.resize(self.inputs + self.steps.len(), 0.0);
        slots[..self.inputs].copy_from_slice(inputs);
        for (index, step) in self.steps.iter().enumerate() {
            slots[self.inputs + index] = match *step {
                Step::Const(bits) => f64::from_bits(bits),
                Step::Unary(op, x) => op.apply(slots[x as usize]),
                Step::Binary(op, a, b) => op.apply(slots[a as usize], slots[b as usize]),
                Step::Call(function, list) => (function.value)(&self.gather(list, |slot| slots[slot])),
            };
        }
        slots[self.result]
    }

    /// A bound on the rounding error of the result, at the point for which `slots` were filled.
    pub fn rounding(&self, slots: &[f64]) -> f64 {
        let mut errors: Vec<f64> = slots[..self.inputs].iter().map(|x| x.abs()).collect();
        let carried = |derivative: f64, error: f64| {
            if error == 0.0 || derivative == 0.0 || derivative.is_nan() { 0.0 } else { derivative.abs() * error }
        };
        for (step, y) in self.steps.iter().zip(&slots[self.inputs..]) {
            errors.push(match *step {
                Step::Const(_) => 0.0,
                Step::Call(function, list) => {
                    let derivatives = function.derivatives(&self.gather(list, |slot| slots[slot]));
                    let errors = self.gather(list, |slot| errors[slot]);
                    y.abs() + derivatives.into_iter().zip(errors).map(|(d, error)| carried(d, error)).sum::<f64>()
                }
                Step::Unary(op, x) => y.abs() + carried(op.derivative(slots[x as usize], *y), errors[x as usize]),
                Step::Binary(op, a, b) => {
                    let derivatives = op.derivatives(slots[a as usize], slots[b as usize], *y);
                    y.abs() + carried(derivatives[0], errors[a as usize]) + carried(derivatives[1], errors[b as usize])
                }
            });
        }
        errors[self.result] * f64::EPSILON / 4.0
    }

    /// The derivative in input `i`, and the second derivative in inputs `i` and `j`, at the
    /// point for which [`eval`](Self::eval) filled `slots`.
    pub fn derivatives(&self, slots: &[f64], i: usize, j: usize) -> (f64, f64) {
        let mut rates: Vec<[f64; 3]> = (0..self.inputs).map(|k| [f64::from(k == i), f64::from(k == j), 0.0]).collect();
        // A derivative may be infinite in an operand that does not move.
        let times = |derivative: f64, rate: f64| if rate == 0.0 { 0.0 } else { derivative * rate };
        for (step, y) in self.steps.iter().zip(&slots[self.inputs..]) {
            let (u, v, [du, dv], [duu, duv, dvv]) = match *step {
                Step::Call(function, list) => {
                    let (operands, moves) = (
                        self.gather(list, |slot| slots[slot]),
                        [0, 1, 2].map(|k| self.gather(list, |slot| rates[slot][k])),
                    );
                    let along =
                        |ds: &[f64], rates: &[f64]| ds.iter().zip(rates).map(|(d, r)| times(*d, *r)).sum::<f64>();
                    let derivatives = function.derivatives(&operands);
                    let mut next = moves.each_ref().map(|rates| along(&derivatives, rates));
                    next[2] += along(&function.second_derivatives(&operands, &moves[1]), &moves[0]);
                    rates.push(next);
                    continue;
                }
                Step::Const(_) => ([0.0; 3], [0.0; 3], [0.0; 2], [0.0; 3]),
                Step::Unary(op, x) => {
                    let value = slots[x as usize];
                    (
                        rates[x as usize],
                        [0.0; 3],
                        [op.derivative(value, *y), 0.0],
                        [op.second_derivative(value, *y), 0.0, 0.0],
                    )
                }
                Step::Binary(op, a, b) => {
                    let (first, second) = (slots[a as usize], slots[b as usize]);
                    (
                        rates[a as usize],
                        rates[b as usize],
                        op.derivatives(first, second, *y),
                        op.second_derivatives(first, second, *y),
                    )
                }
            };
            let mut next = [0, 1, 2].map(|k| times(du, u[k]) + times(dv, v[k]));
            next[2] += times(duu, u[0] * u[1]) + times(duv, u[0] * v[1] + u[1] * v[0]) + times(dvv, v[0] * v[1]);
            rates.push(next);
        }
        (rates[self.result][0], rates[self.result][2])
    }
}

struct Recorder {
    slots: HashMap<usize, u32>,
    steps: Vec<Step>,
    seen: HashMap<Step, u32>,
    lists: Vec<Vec<u32>>,
}

impl Recorder {
    fn term(&mut self, term: &Term, visited: &mut Visited<u32>) -> u32 {
        let mut record = |part: &Term, operands: Vec<u32>| {
            let step = match part {
                Term::Var(id) => return self.slots[id],
                Term::Const(value) => Step::Const(value.to_bits()),
                Term::Op(node) => match &node.shape {
                    Shape::Unary(op, _) => Step::Unary(*op, operands[0]),
                    Shape::Binary(op, _) => Step::Binary(*op, operands[0], operands[1]),
                    Shape::Sum(_) => return self.sum(&operands),
                    Shape::Call(function, _) => {
                        self.lists.push(operands);
                        Step::Call(function, self.lists.len() as u32 - 1)
                    }
                },
            };
            self.step(step)
        };
        term.fold_with(&mut record, visited)
    }

    /// Summed in halves, which keeps the rounding error of a long sum small.
    fn sum(&mut self, slots: &[u32]) -> u32 {
        if let [slot] = slots {
            return *slot;
        }
        let (left, right) = slots.split_at(slots.len() / 2);
        let step = Step::Binary(Binary::Add, self.sum(left), self.sum(right));
        self.step(step)
    }

    fn step(&mut self, step: Step) -> u32 {
        *self.seen.entry(step).or_insert_with(|| {
            self.steps.push(step);
            (self.slots.len() + self.steps.len() - 1) as u32
        })
    }
}
