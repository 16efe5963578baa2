//! Arithmetic as a graph in which equal parts are one node.
//!
//! Sums stay open as [`Form`]s until a nonlinear operation needs them, so that a regression's
//! predictor becomes one row of a matrix and `(mean + offset) - mean` cancels exactly.

use std::collections::HashMap;

use crate::stats::term::{Affine, Binary, Shape, Unary};
use crate::stats::{Term, VarId};

/// A constant plus multiples of nodes.
pub type Form = Affine;

/// Floats are held as their bits, so that nodes can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A coordinate of the sampler.
    Input(usize),
    /// Stands for a variable whose formula is not known yet. No program may reach one.
    Pending(VarId),
    Linear(u64, Vec<(usize, u64)>),
    Power(usize, u64),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

impl Node {
    pub fn operands(&self) -> impl Iterator<Item = usize> {
        let (parts, pair): (&[(usize, u64)], _) = match self {
            Self::Input(_) | Self::Pending(_) => (&[], [None, None]),
            Self::Linear(_, parts) => (parts, [None, None]),
            Self::Power(x, _) | Self::Unary(_, x) => (&[], [Some(*x), None]),
            Self::Binary(_, a, b) => (&[], [Some(*a), Some(*b)]),
        };
        parts.iter().map(|part| part.0).chain(pair.into_iter().flatten())
    }
}

/// Operands come before the nodes that use them.
#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    facts: Vec<Facts>,
    seen: HashMap<Node, usize>,
}

#[derive(Clone, Copy)]
struct Facts {
    /// At the point given to [`Graph::leaf`].
    value: f64,
    positive: bool,
    pending: bool,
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
    /// An input or a pending variable, with a typical value.
    pub fn leaf(&mut self, node: Node, value: f64) -> Form {
        let pending = matches!(node, Node::Pending(_));
        unit(self.intern(node, Facts { value, positive: false, pending }))
    }

    fn intern(&mut self, node: Node, facts: Facts) -> usize {
        *self.seen.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.facts.push(facts);
            self.nodes.len() - 1
        })
    }

    fn operation(&mut self, node: Node, value: f64, positive: bool) -> usize {
        let pending = node.operands().any(|operand| self.facts[operand].pending);
        self.intern(node, Facts { value, positive, pending })
    }

    /// The value at the typical point.
    pub fn value(&self, form: &Form) -> f64 {
        form.slopes.iter().fold(form.constant, |sum, (node, factor)| sum + factor * self.facts[*node].value)
    }

    pub fn is_pending(&self, form: &Form) -> bool {
        form.slopes.keys().any(|node| self.facts[*node].pending)
    }

    /// The node that computes a form.
    pub fn node(&mut self, form: &Form) -> usize {
        if let Some((1.0, node)) = multiple(form) {
            return node;
        }
        let parts = form.slopes.iter().map(|(node, factor)| (*node, factor.to_bits())).collect();
        let positive = form.constant >= 0.0
            && form.slopes.iter().all(|(node, factor)| *factor > 0.0 && self.facts[*node].positive);
        self.operation(Node::Linear(form.constant.to_bits(), parts), self.value(form), positive)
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

    fn factored(&mut self, form: &Form) -> (f64, usize) {
        multiple(form).unwrap_or_else(|| (1.0, self.node(form)))
    }

    pub fn mul(&mut self, a: &Form, b: &Form) -> Form {
        match (as_constant(a), as_constant(b)) {
            (Some(factor), _) if b.constant != 0.0 || !b.slopes.is_empty() => scaled(factor, b),
            (_, Some(factor)) => scaled(factor, a),
            _ => {
                let [(c, a), (d, b)] = [a, b].map(|form| self.factored(form));
                let [first, second] = [a, b].map(|node| self.facts[node]);
                let product = Node::Binary(Binary::Mul, a.min(b), a.max(b));
                let node = self.operation(product, first.value * second.value, first.positive && second.positive);
                scaled(c * d, &unit(node))
            }
        }
    }

    pub fn power(&mut self, base: &Form, exponent: f64) -> Form {
        let raise = |x: f64| Binary::Pow.apply(x, exponent);
        if let Some(base) = as_constant(base) {
            return constant(raise(base));
        }
        let whole = exponent.fract() == 0.0;
        let (factor, x) = multiple(base).filter(|(c, _)| whole || *c > 0.0).unwrap_or_else(|| (1.0, self.node(base)));
        let raised = match self.nodes[x] {
            _ if exponent == 1.0 => unit(x),
            Node::Unary(Unary::Exp, inner) => self.unary(Unary::Exp, &scaled(exponent, &self.opened(inner))),
            Node::Power(inner, first) if self.facts[inner].positive => {
                self.power(&unit(inner), f64::from_bits(first) * exponent)
            }
            _ if exponent == 2.0 => self.mul(&unit(x), &unit(x)),
            _ => {
                let Facts { value, positive, .. } = self.facts[x];
                unit(self.operation(Node::Power(x, exponent.to_bits()), raise(value), positive))
            }
        };
        scaled(raise(factor), &raised)
    }

    pub fn unary(&mut self, op: Unary, x: &Form) -> Form {
        if let Some(x) = as_constant(x) {
            return constant(op.apply(x));
        }
        let simpler = match (op, multiple(x)) {
            (Unary::Ln, Some((factor, node))) if factor > 0.0 && factor != 1.0 => {
                Some(plus(self.unary(Unary::Ln, &unit(node)), 1.0, &constant(factor.ln())))
            }
            (Unary::Ln, Some((1.0, node))) => self.ln_of(node),
            (Unary::Ln1p, Some((-1.0, node))) => {
                self.log_odds(node).map(|u| self.unary(Unary::LnInvLogit, &scaled(-1.0, &u)))
            }
            (Unary::Logit, Some((1.0, node))) => self.log_odds(node),
            _ => None,
        };
        simpler.unwrap_or_else(|| {
            let (node, value) = (Node::Unary(op, self.node(x)), op.apply(self.value(x)));
            unit(self.operation(node, value, matches!(op, Unary::Exp | Unary::InvLogit | Unary::Phi)))
        })
    }

    /// The logarithm of a node without computing the node, which might underflow.
    fn ln_of(&mut self, node: usize) -> Option<Form> {
        Some(match self.nodes[node] {
            Node::Unary(Unary::Exp, x) => self.opened(x),
            Node::Unary(Unary::InvLogit, x) => self.unary(Unary::LnInvLogit, &unit(x)),
            Node::Power(x, exponent) if self.facts[x].positive => {
                scaled(f64::from_bits(exponent), &self.unary(Unary::Ln, &unit(x)))
            }
            Node::Binary(Binary::Mul, a, b) if self.facts[node].positive => {
                plus(self.unary(Unary::Ln, &unit(a)), 1.0, &self.unary(Unary::Ln, &unit(b)))
            }
            _ => return None,
        })
    }

    fn log_odds(&self, node: usize) -> Option<Form> {
        if let Node::Unary(Unary::InvLogit, x) = self.nodes[node] { Some(self.opened(x)) } else { None }
    }

    pub fn binary(&mut self, op: Binary, a: Form, b: &Form) -> Form {
        match (op, as_constant(&a), as_constant(b)) {
            (_, Some(a), Some(b)) => constant(op.apply(a, b)),
            (Binary::Add, ..) => plus(a, 1.0, b),
            (Binary::Sub, Some(1.0), _)
                if let Some(u) = multiple(b).filter(|(c, _)| *c == 1.0).and_then(|(_, p)| self.log_odds(p)) =>
            {
                self.unary(Unary::InvLogit, &scaled(-1.0, &u))
            }
            (Binary::Sub, ..) => plus(a, -1.0, b),
            (Binary::Mul, ..) => self.mul(&a, b),
            (Binary::Div, ..) => {
                let inverse = self.power(b, -1.0);
                self.mul(&a, &inverse)
            }
            (Binary::Pow, _, Some(exponent)) => self.power(&a, exponent),
            (Binary::LnAddExp, Some(f64::NEG_INFINITY), _) => b.clone(),
            (Binary::LnAddExp, _, Some(f64::NEG_INFINITY)) => a,
            _ => {
                let value = op.apply(self.value(&a), self.value(b));
                let node = Node::Binary(op, self.node(&a), self.node(b));
                unit(self.operation(node, value, false))
            }
        }
    }

    /// A term, given the form of each of its variables.
    pub fn lower(&mut self, term: &Term, variables: &[Form]) -> Form {
        match term {
            Term::Const(value) => constant(*value),
            Term::Var(id) => variables[*id].clone(),
            Term::Op(node) => match &node.shape {
                Shape::Unary(op, x) => {
                    let x = self.lower(x, variables);
                    self.unary(*op, &x)
                }
                Shape::Binary(op, operands) => {
                    let [a, b] = operands.each_ref().map(|operand| self.lower(operand, variables));
                    self.binary(*op, a, &b)
                }
                Shape::Call(..) => constant(f64::NAN),
                Shape::Sum(terms) => {
                    terms.iter().fold(Form::default(), |sum, term| plus(sum, 1.0, &self.lower(term, variables)))
                }
            },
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
