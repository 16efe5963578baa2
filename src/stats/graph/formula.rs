//! A term's arithmetic as it was written, for evaluating it many times at one point after another.

use super::node::times;
use super::{Graph, Node};
use crate::stats::term::{Binary, Shape};
use crate::stats::{Term, VarId};

#[derive(Clone, Debug)]
pub struct Formula {
    inputs: usize,
    /// The inputs and the constants come first, and then a value for each step.
    start: Vec<f64>,
    steps: Vec<(usize, Node)>,
    result: usize,
}

impl Formula {
    /// `inputs` lists all the term's variables, in the order in which their values will be given.
    pub fn new(term: &Term, inputs: &[VarId]) -> Self {
        let mut graph = Graph::default();
        (0..inputs.len()).for_each(|index| drop(graph.input(index, f64::NAN)));
        let result = term.fold(&mut |part, operands: Vec<usize>| {
            let node = match part {
                Term::Var(id) => return inputs.iter().position(|own| own == id).expect("every variable is an input"),
                Term::Const(value) => Node::Linear(value.to_bits(), Box::default()),
                Term::Op(node) => match &node.shape {
                    Shape::Unary(op, _) => Node::Unary(*op, operands[0]),
                    Shape::Binary(op, _) => Node::Binary(*op, operands[0], operands[1]),
                    Shape::Sum(_) => return sum(&mut graph, &operands),
                    Shape::Call(function, _) => Node::Call(function, operands.into()),
                },
            };
            graph.operation(node)
        });
        let steps = graph.nodes.into_iter().enumerate().filter(|(_, node)| node.operands().next().is_some());
        Self { inputs: inputs.len(), start: graph.values, steps: steps.collect(), result }
    }

    /// The work of one evaluation, in steps.
    pub fn cost(&self) -> usize {
        self.start.len() - self.inputs
    }

    /// Leaves the value of every node in `values`, which must be empty or have served this formula.
    pub fn eval(&self, inputs: &[f64], values: &mut Vec<f64>) -> f64 {
        if values.is_empty() {
            values.extend(&self.start);
        }
        values[..self.inputs].copy_from_slice(inputs);
        for (index, node) in &self.steps {
            values[*index] = node.value(values);
        }
        values[self.result]
    }

    /// A bound on the rounding error of the result, at the point for which `values` were filled.
    pub fn rounding(&self, values: &[f64]) -> f64 {
        let mut errors = vec![0.0; values.len()];
        errors.iter_mut().zip(&values[..self.inputs]).for_each(|(error, x)| *error = x.abs());
        for (index, node) in &self.steps {
            let mut error = values[*index].abs();
            node.derivatives(values, values[*index], |operand, derivative| {
                // `max` passes over NaN.
                error += times(errors[operand], derivative.abs()).max(0.0);
            });
            errors[*index] = error;
        }
        errors[self.result] * f64::EPSILON / 4.0
    }

    /// The derivative in input `i`, and the second derivative in inputs `i` and `j`, at the
    /// point for which [`eval`](Self::eval) filled `values`.
    pub fn derivatives(&self, values: &[f64], i: usize, j: usize) -> (f64, f64) {
        let mut rates = vec![[0.0; 3]; values.len()];
        (rates[i][0], rates[j][1]) = (1.0, 1.0);
        for (index, node) in &self.steps {
            let mut own = [0.0, 0.0, node.second_derivative(values, values[*index], |x| [rates[x][0], rates[x][1]])];
            node.derivatives(values, values[*index], |operand, derivative| {
                own.iter_mut().zip(rates[operand]).for_each(|(own, rate)| *own += times(rate, derivative));
            });
            rates[*index] = own;
        }
        (rates[self.result][0], rates[self.result][2])
    }
}

/// Summed in halves, which keeps the rounding error of a long sum small.
fn sum(graph: &mut Graph, nodes: &[usize]) -> usize {
    if let [only] = nodes {
        return *only;
    }
    let (left, right) = nodes.split_at(nodes.len() / 2);
    let node = Node::Binary(Binary::Add, sum(graph, left), sum(graph, right));
    graph.operation(node)
}
