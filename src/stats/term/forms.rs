//! The algebraic forms by which conjugacy is recognised, however a term was written.

use std::collections::BTreeMap;

use super::{Binary, Shape, Term, VarId};

/// A constant plus a multiple of each variable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Affine {
    pub constant: f64,
    /// None is zero.
    pub slopes: BTreeMap<VarId, f64>,
}

impl Affine {
    pub fn add(&mut self, other: &Self, factor: f64) {
        self.constant += factor * other.constant;
        for (id, slope) in &other.slopes {
            let sum = self.slopes.get(id).unwrap_or(&0.0) + factor * slope;
            if sum == 0.0 {
                self.slopes.remove(id)
            } else {
                self.slopes.insert(*id, sum)
            };
        }
    }

    pub fn term(&self) -> Term {
        Term::sum(self.slopes.iter().map(|(id, slope)| Term::Var(*id) * *slope)) + self.constant
    }
}

impl Term {
    pub fn affine(&self) -> Option<Affine> {
        let mut form = Affine::default();
        for (factor, part) in self.summands() {
            match part {
                Self::Const(value) => form.constant += factor * value,
                Self::Var(id) => *form.slopes.entry(*id).or_default() += factor,
                Self::Op(_) => return None,
            }
        }
        form.slopes.retain(|_, slope| *slope != 0.0);
        Some(form)
    }

    /// The term as a weighted sum of parts that are not sums themselves.
    pub fn summands(&self) -> Vec<(f64, &Term)> {
        let mut parts = Vec::new();
        let mut pending = vec![(1.0, self)];
        while let Some((factor, term)) = pending.pop() {
            match term.shape() {
                Some(Shape::Sum(terms)) => pending.extend(terms.iter().map(|term| (factor, term))),
                Some(Shape::Binary(Binary::Add, [a, b])) => pending.extend([(factor, a), (factor, b)]),
                Some(Shape::Binary(Binary::Sub, [a, b])) => pending.extend([(factor, a), (-factor, b)]),
                Some(Shape::Binary(Binary::Mul, [Self::Const(c), x])) => pending.push((factor * c, x)),
                Some(Shape::Binary(Binary::Div, [x, Self::Const(c)])) if *c != 0.0 => pending.push((factor / c, x)),
                _ => parts.push((factor, term)),
            }
        }
        parts
    }

    /// `(c, p)` such that the term is `c · x^p` for a positive variable `x`.
    pub fn monomial(&self, variable: VarId) -> Option<(f64, f64)> {
        let like = |a: (f64, f64), b: (f64, f64)| (a.1 == b.1).then_some((a.0 + b.0, a.1));
        match self {
            Self::Const(value) => Some((*value, 0.0)),
            Self::Var(id) => (*id == variable).then_some((1.0, 1.0)),
            Self::Op(node) => match &node.shape {
                Shape::Unary(..) => None,
                Shape::Sum(terms) => terms.iter().map(|term| term.monomial(variable)).reduce(|a, b| like(a?, b?))?,
                Shape::Binary(op, [a, b]) => match (op, a.monomial(variable)?, b.monomial(variable)?) {
                    (Binary::Add, a, b) => like(a, b),
                    (Binary::Mul, a, b) => Some((a.0 * b.0, a.1 + b.1)),
                    (Binary::Div, a, b) => Some((a.0 / b.0, a.1 - b.1)),
                    (Binary::Pow, a, (exponent, 0.0)) => Some((Binary::Pow.apply(a.0, exponent), a.1 * exponent)),
                    _ => None,
                },
            },
        }
    }

    /// Whether the term is a straight line in one variable when the others are held fixed.
    pub fn is_linear_in(&self, variable: VarId) -> bool {
        let linear = |term: &Term| term.is_linear_in(variable);
        match self.shape() {
            None => true,
            Some(shape @ (Shape::Sum(_) | Shape::Binary(Binary::Add | Binary::Sub, _))) => {
                shape.operands().iter().all(linear)
            }
            Some(Shape::Binary(Binary::Mul, [a, b])) if !a.uses(variable) => linear(b),
            Some(Shape::Binary(Binary::Mul | Binary::Div, [a, b])) if !b.uses(variable) => linear(a),
            Some(_) => !self.uses(variable),
        }
    }

    /// Whether the term is a condition, which is 1 or 0.
    pub fn is_event(&self) -> bool {
        match self.shape() {
            None => matches!(self, Self::Const(0.0 | 1.0)),
            Some(Shape::Binary(Binary::Min | Binary::Max, operands)) => operands.iter().all(Self::is_event),
            Some(Shape::Binary(Binary::Sub, [Self::Const(1.0), event])) => event.is_event(),
            Some(shape) => matches!(shape, Shape::Binary(op, _) if op.compares()),
        }
    }
}
