//! Terms compiled to a graph in which equal parts are one node, for values and derivatives.
//!
//! A [`Formula`] keeps a term's arithmetic as it was written, and runs it at one point. The sampler
//! instead [lowers](Graph::lower) terms through [`algebra`]: sums stay open as [`Form`]s until a
//! nonlinear operation needs them, so that a regression's predictor becomes one row of a matrix and
//! `(mean + offset) - mean` cancels exactly. A [`Program`] runs such a graph at several points at once.

mod algebra;
mod batch;
mod formula;
pub mod kernel;
mod node;
mod program;
mod tangent;

use rustc_hash::FxHashMap;

pub use formula::Formula;
pub use node::Node;
pub use program::{Program, Slots};
pub use tangent::{Tangent, Tangents};

use super::VarId;
use super::term::{Affine, Binary, Unary};

/// A constant plus multiples of nodes.
pub type Form = Affine;

/// Operands come before the nodes that use them.
#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// At the typical point, which the leaves were given.
    pub values: Vec<f64>,
    facts: Vec<Facts>,
    seen: FxHashMap<Node, usize>,
    /// Of products, which may be shared.
    logarithms: FxHashMap<usize, Form>,
}

#[derive(Clone, Copy)]
struct Facts {
    positive: bool,
    /// Whether it depends on a leaf that is not a switch.
    continuous: bool,
    degree: Degree,
}

/// How a node depends on the pending variables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    Level,
    Straight,
    Curved,
}

pub fn constant(value: f64) -> Form {
    Form { constant: value, ..Form::default() }
}

pub fn as_constant(form: &Form) -> Option<f64> {
    form.slopes.is_empty().then_some(form.constant)
}

pub fn unit(node: usize) -> Form {
    Form { constant: 0.0, slopes: [(node, 1.0)].into() }
}

/// `a + factor · b`.
pub fn plus(mut a: Form, factor: f64, b: &Form) -> Form {
    if factor != 0.0 {
        a.add(b, factor);
    }
    if a.constant.is_finite() { a } else { constant(a.constant) }
}

pub fn scaled(factor: f64, form: &Form) -> Form {
    plus(Form::default(), factor, form)
}

/// The factor and the node of a form that is a multiple of one node.
fn multiple(form: &Form) -> Option<(f64, usize)> {
    let (node, factor) = form.slopes.first_key_value().filter(|_| form.slopes.len() == 1 && form.constant == 0.0)?;
    Some((*factor, *node))
}

impl Graph {
    /// Each kind of leaf is given a typical value.
    pub fn input(&mut self, index: usize, value: f64) -> Form {
        self.leaf(Node::Input(index), value, Facts { positive: false, continuous: true, degree: Degree::Level })
    }

    /// An input that takes only separate values.
    pub fn switch(&mut self, index: usize, value: f64) -> Form {
        self.leaf(Node::Input(index), value, Facts { positive: false, continuous: false, degree: Degree::Level })
    }

    pub fn pending(&mut self, id: VarId, value: f64) -> Form {
        self.leaf(Node::Pending(id), value, Facts { positive: false, continuous: true, degree: Degree::Straight })
    }

    fn leaf(&mut self, node: Node, value: f64, facts: Facts) -> Form {
        unit(self.push(node, value, facts))
    }

    fn push(&mut self, node: Node, value: f64, facts: Facts) -> usize {
        self.seen.insert(node.clone(), self.nodes.len());
        self.nodes.push(node);
        self.values.push(value);
        self.facts.push(facts);
        self.nodes.len() - 1
    }

    fn operation(&mut self, node: Node) -> usize {
        match self.seen.get(&node) {
            Some(known) => *known,
            None => {
                let (value, facts) = (node.value(&self.values), self.facts_of(&node));
                self.push(node, value, facts)
            }
        }
    }

    fn facts_of(&self, node: &Node) -> Facts {
        let of = |node: &usize| self.facts[*node];
        let highest = node.operands().map(|operand| of(&operand).degree).max().unwrap_or(Degree::Level);
        let degree = match node {
            Node::Linear(..) => highest,
            Node::Binary(Binary::Mul, a, b) | Node::Gate(a, b) if of(a).degree.min(of(b).degree) == Degree::Level => {
                highest
            }
            _ if highest == Degree::Level => highest,
            _ => Degree::Curved,
        };
        let positive = match node {
            Node::Linear(constant, parts) => {
                f64::from_bits(*constant) >= 0.0
                    && parts.iter().all(|(part, factor)| f64::from_bits(*factor) > 0.0 && of(part).positive)
            }
            Node::Power(x, _) => of(x).positive,
            Node::Unary(op, _) => matches!(op, Unary::Exp | Unary::InvLogit | Unary::Phi),
            Node::Binary(Binary::Mul, a, b) => of(a).positive && of(b).positive,
            _ => false,
        };
        Facts { positive, continuous: node.operands().any(|operand| of(&operand).continuous), degree }
    }

    /// The value at the typical point.
    pub fn value(&self, form: &Form) -> f64 {
        form.slopes.iter().fold(form.constant, |sum, (node, factor)| sum + factor * self.values[*node])
    }

    pub fn degree(&self, node: usize) -> Degree {
        self.facts[node].degree
    }

    pub fn is_continuous(&self, node: usize) -> bool {
        self.facts[node].continuous
    }

    pub fn is_pending(&self, form: &Form) -> bool {
        form.slopes.keys().any(|node| self.degree(*node) > Degree::Level)
    }

    /// The node that computes a form.
    pub fn node(&mut self, form: &Form) -> usize {
        if let Some((1.0, node)) = multiple(form) {
            return node;
        }
        let parts = form.slopes.iter().map(|(node, factor)| (*node, factor.to_bits())).collect();
        self.operation(Node::Linear(form.constant.to_bits(), parts))
    }

    /// The same value with at most one node, for a form that will be used many times.
    pub fn closed(&mut self, form: &Form) -> Form {
        if form.slopes.len() <= 1 { form.clone() } else { unit(self.node(form)) }
    }

    /// The reverse of [`Self::node`].
    pub fn opened(&self, node: usize) -> Form {
        match &self.nodes[node] {
            Node::Linear(constant, parts) => Form {
                constant: f64::from_bits(*constant),
                slopes: parts.iter().map(|(node, factor)| (*node, f64::from_bits(*factor))).collect(),
            },
            _ => unit(node),
        }
    }

    /// Which nodes the given ones need, themselves included.
    pub fn needed_by(&self, outputs: &[usize]) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        outputs.iter().for_each(|output| needed[*output] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if needed[index] {
                node.operands().for_each(|operand| needed[operand] = true);
            }
        }
        needed
    }
}
