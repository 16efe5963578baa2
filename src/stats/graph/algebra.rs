//! Arithmetic on forms, simplified as it goes.

use super::{Degree, Form, Graph, Node, as_constant, constant, multiple, plus, scaled, unit};
use crate::stats::Term;
use crate::stats::term::{Binary, Shape, Unary, Visited, with_stack};

impl Graph {
    fn factored(&mut self, form: &Form) -> (f64, usize) {
        multiple(form).unwrap_or_else(|| (1.0, self.node(form)))
    }

    pub fn is_positive(&self, form: &Form) -> bool {
        let parts_are = form.slopes.iter().all(|(node, factor)| *factor > 0.0 && self.facts[*node].positive);
        parts_are && (form.constant > 0.0 || form.constant == 0.0 && !form.slopes.is_empty())
    }

    pub fn mul(&mut self, a: &Form, b: &Form) -> Form {
        match (as_constant(a), as_constant(b)) {
            (Some(factor), _) if b.constant != 0.0 || !b.slopes.is_empty() => scaled(factor, b),
            (_, Some(factor)) => scaled(factor, a),
            _ => {
                let [(c, a), (d, b)] = [a, b].map(|form| self.factored(form));
                let product = match (self.is_continuous(a), self.is_continuous(b)) {
                    (false, true) => Node::Gate(a, b),
                    (true, false) => Node::Gate(b, a),
                    _ => Node::Binary(Binary::Mul, a.min(b), a.max(b)),
                };
                scaled(c * d, &unit(self.operation(product)))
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
            // A tangent follows a level factor only from outside the power, as it must for `sd = s / sqrt(w)`.
            Node::Binary(Binary::Mul, a, b)
                if self.facts[x].positive && (self.degree(a) == Degree::Level) != (self.degree(b) == Degree::Level) =>
            {
                let [a, b] = [a, b].map(|factor| with_stack(|| self.power(&unit(factor), exponent)));
                self.mul(&a, &b)
            }
            _ if exponent == 2.0 => self.mul(&unit(x), &unit(x)),
            _ => unit(self.operation(Node::Power(x, exponent.to_bits()))),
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
            let node = Node::Unary(op, self.node(x));
            unit(self.operation(node))
        })
    }

    /// The logarithm of a node without computing the node, which might underflow.
    fn ln_of(&mut self, node: usize) -> Option<Form> {
        Some(match self.nodes[node] {
            Node::Unary(Unary::Exp, x) => self.opened(x),
            Node::Unary(Unary::InvLogit, x) => self.unary(Unary::LnInvLogit, &unit(x)),
            Node::Unary(Unary::Phi, x) => self.unary(Unary::LnPhi, &unit(x)),
            Node::Power(x, exponent) if self.facts[x].positive => {
                scaled(f64::from_bits(exponent), &self.unary(Unary::Ln, &unit(x)))
            }
            Node::Binary(Binary::Mul, a, b) if self.facts[node].positive => {
                if let Some(known) = self.logarithms.get(&node) {
                    return Some(known.clone());
                }
                let [a, b] = [a, b].map(|factor| with_stack(|| self.unary(Unary::Ln, &unit(factor))));
                self.logarithms.entry(node).or_insert(plus(a, 1.0, &b)).clone()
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
            (Binary::Pow, ..) if self.is_positive(&a) => {
                let ln = self.unary(Unary::Ln, &a);
                let ln = self.mul(&ln, b);
                self.unary(Unary::Exp, &ln)
            }
            (Binary::LnAddExp, Some(f64::NEG_INFINITY), _) => b.clone(),
            (Binary::LnAddExp, _, Some(f64::NEG_INFINITY)) => a,
            _ => {
                let node = Node::Binary(op, self.node(&a), self.node(b));
                unit(self.operation(node))
            }
        }
    }

    /// A term, given the form of each of its variables.
    pub fn lower(&mut self, term: &Term, variables: &[Form]) -> Form {
        self.lower_with(term, variables, &mut Visited::default())
    }

    /// `visited` holds the parts that were lowered with the same variables.
    pub fn lower_with(&mut self, term: &Term, variables: &[Form], visited: &mut Visited<Form>) -> Form {
        match term {
            Term::Const(value) => constant(*value),
            Term::Var(id) => variables[*id].clone(),
            Term::Op(node) => visited.once(term, |visited| match &node.shape {
                Shape::Unary(op, x) => {
                    let x = self.lower_with(x, variables, visited);
                    self.unary(*op, &x)
                }
                Shape::Binary(op, operands) => {
                    let [a, b] = operands.each_ref().map(|operand| self.lower_with(operand, variables, visited));
                    self.binary(*op, a, &b)
                }
                Shape::Sum(terms) => {
                    let forms = terms.iter().map(|term| self.lower_with(term, variables, visited));
                    forms.fold(Form::default(), |sum, form| plus(sum, 1.0, &form))
                }
                Shape::Call(function, terms) => {
                    let forms = Vec::from_iter(terms.iter().map(|term| self.lower_with(term, variables, visited)));
                    if let Some(known) = forms.iter().map(as_constant).collect::<Option<Vec<f64>>>() {
                        return constant((function.value)(&known));
                    }
                    let call = Node::Call(function, forms.iter().map(|form| self.node(form)).collect());
                    unit(self.operation(call))
                }
            }),
        }
    }
}
