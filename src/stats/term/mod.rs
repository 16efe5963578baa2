//! Scalar expressions in a model's variables.

mod forms;
mod invert;
mod op;
mod range;
mod tape;

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops;
use std::sync::Arc;

pub use forms::Affine;
pub use op::{Binary, Unary, same};
pub use tape::{Step, Tape};

/// Names a variable of a model. It also indexes a point, which has a value for each variable.
pub type VarId = usize;

/// Building a term folds constants, so a term with no variable is always a `Const`.
#[derive(Clone, Debug)]
pub enum Term {
    Const(f64),
    Var(VarId),
    Op(Arc<Node>),
}

#[derive(Debug)]
pub struct Node {
    pub shape: Shape,
    size: usize,
    depth: usize,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Unary(Unary, Term),
    Binary(Binary, [Term; 2]),
    Sum(Vec<Term>),
}

impl Shape {
    pub fn operands(&self) -> &[Term] {
        match self {
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => operands,
            Self::Sum(operands) => operands,
        }
    }
}

impl Term {
    fn node(shape: Shape) -> Self {
        let size = shape.operands().iter().fold(1, |size: usize, operand| size.saturating_add(operand.size()));
        let depth = 1 + shape.operands().iter().map(Self::depth).max().unwrap_or(0);
        Self::Op(Arc::new(Node { shape, size, depth }))
    }

    /// Logarithms are pushed inside where that avoids underflow.
    pub fn unary(op: Unary, x: Self) -> Self {
        match (op, x.shape()) {
            _ if let Self::Const(x) = x => Self::Const(op.apply(x)),
            (Unary::Ln, Some(Shape::Unary(Unary::Exp, inner))) => inner.clone(),
            (Unary::Logit, Some(Shape::Unary(Unary::InvLogit, inner))) => inner.clone(),
            (Unary::Abs, Some(Shape::Unary(Unary::Exp, _))) => x,
            (Unary::Ln, Some(Shape::Unary(Unary::InvLogit, inner))) => Self::unary(Unary::LnInvLogit, inner.clone()),
            (Unary::Ln, Some(Shape::Binary(Binary::Sub, [Self::Const(1.0), p]))) => {
                Self::unary(Unary::Ln1p, -p.clone())
            }
            (Unary::Ln, Some(Shape::Binary(Binary::Mul, [Self::Const(c), inner]))) if *c > 0.0 => inner.ln() + c.ln(),
            _ => Self::node(Shape::Unary(op, x)),
        }
    }

    pub fn binary(op: Binary, a: Self, b: Self) -> Self {
        use Binary::{Add, Div, Mul, Pow, Sub};
        use Term::Const;
        match (op, &a, &b) {
            (_, Const(a), Const(b)) => Const(op.apply(*a, *b)),
            (Add, Const(0.0), _) | (Mul, Const(1.0), _) => b,
            (Add | Sub, _, Const(0.0)) | (Div | Pow, _, Const(1.0)) | (Mul, Const(0.0), _) => a,
            (Pow, _, Const(0.0)) => Const(1.0),
            (Binary::LnRising, _, Const(0.0)) => b,
            (Mul, _, Const(_)) => Self::binary(Mul, b, a),
            // The complement of a probability, kept accurate when the probability is near 1.
            (Sub, Const(1.0), _) => match b.shape() {
                Some(Shape::Unary(link @ (Unary::InvLogit | Unary::Phi), x)) => Self::unary(*link, -x.clone()),
                Some(Shape::Binary(Sub, [Const(1.0), p])) => p.clone(),
                _ => Self::node(Shape::Binary(op, [a, b])),
            },
            _ => Self::node(Shape::Binary(op, [a, b])),
        }
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let (mut constant, mut rest) = (0.0, Vec::new());
        for term in terms {
            match term {
                Self::Const(value) => constant += value,
                term => rest.push(term),
            }
        }
        if rest.len() > 2 {
            Self::node(Shape::Sum(rest)) + constant
        } else {
            rest.into_iter().fold(Self::Const(constant), ops::Add::add)
        }
    }

    pub fn ln(&self) -> Self {
        Self::unary(Unary::Ln, self.clone())
    }

    pub fn ln_gamma(&self) -> Self {
        Self::unary(Unary::LnGamma, self.clone())
    }

    /// `ln Γ(self + steps) - ln Γ(self)`, which stays accurate however large this is.
    pub fn ln_rising(&self, steps: &Self) -> Self {
        Self::binary(Binary::LnRising, self.clone(), steps.clone())
    }

    pub fn pow(&self, exponent: f64) -> Self {
        Self::binary(Binary::Pow, self.clone(), Self::Const(exponent))
    }

    /// One minus this: the other probability, or the opposite event.
    pub fn complement(&self) -> Self {
        Self::Const(1.0) - self
    }

    pub fn constant(&self) -> Option<f64> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    pub fn shape(&self) -> Option<&Shape> {
        if let Self::Op(node) = self { Some(&node.shape) } else { None }
    }

    pub fn operands(&self) -> &[Term] {
        self.shape().map_or(&[], Shape::operands)
    }

    /// The number of nodes when shared parts are counted each time, which bounds the cost of a walk.
    pub fn size(&self) -> usize {
        if let Self::Op(node) = self { node.size } else { 1 }
    }

    pub fn depth(&self) -> usize {
        if let Self::Op(node) = self { node.depth } else { 0 }
    }

    /// Calls `visit` on this term and on every part of it.
    pub fn walk(&self, visit: &mut impl FnMut(&Term)) {
        visit(self);
        self.operands().iter().for_each(|operand| operand.walk(visit));
    }

    pub fn variables(&self) -> BTreeSet<VarId> {
        let mut found = BTreeSet::new();
        self.walk(&mut |part| found.extend(if let Self::Var(id) = part { Some(*id) } else { None }));
        found
    }

    pub fn uses(&self, variable: VarId) -> bool {
        matches!(self, Self::Var(id) if *id == variable) || self.operands().iter().any(|operand| operand.uses(variable))
    }

    /// Replaces each variable for which `replace` gives a term.
    pub fn substitute(&self, replace: &impl Fn(VarId) -> Option<Term>) -> Self {
        match self {
            Self::Const(_) => self.clone(),
            Self::Var(id) => replace(*id).unwrap_or(Self::Var(*id)),
            Self::Op(node) => match &node.shape {
                Shape::Unary(op, x) => Self::unary(*op, x.substitute(replace)),
                Shape::Binary(op, [a, b]) => Self::binary(*op, a.substitute(replace), b.substitute(replace)),
                Shape::Sum(terms) => Self::sum(terms.iter().map(|term| term.substitute(replace))),
            },
        }
    }

    /// The value, given that of each variable.
    pub fn eval(&self, value: &impl Fn(VarId) -> f64) -> f64 {
        match self {
            Self::Const(constant) => *constant,
            Self::Var(id) => value(*id),
            Self::Op(node) => match &node.shape {
                Shape::Unary(op, x) => op.apply(x.eval(value)),
                Shape::Binary(op, [a, b]) => op.apply(a.eval(value), b.eval(value)),
                Shape::Sum(terms) => terms.iter().map(|term| term.eval(value)).sum(),
            },
        }
    }

    /// The value and the derivative in one variable.
    pub fn eval_with_derivative(&self, variable: VarId, value: &impl Fn(VarId) -> f64) -> (f64, f64) {
        let chain = |derivative: f64, inner: f64| if inner == 0.0 { 0.0 } else { derivative * inner };
        match self.shape() {
            None => (self.eval(value), f64::from(self.uses(variable))),
            Some(Shape::Unary(op, x)) => {
                let (x, dx) = x.eval_with_derivative(variable, value);
                let y = op.apply(x);
                (y, chain(op.derivative(x, y), dx))
            }
            Some(Shape::Binary(op, operands)) => {
                let [(a, da), (b, db)] =
                    operands.each_ref().map(|operand| operand.eval_with_derivative(variable, value));
                let y = op.apply(a, b);
                let derivatives = op.derivatives(a, b, y);
                (y, chain(derivatives[0], da) + chain(derivatives[1], db))
            }
            Some(Shape::Sum(terms)) => terms
                .iter()
                .map(|term| term.eval_with_derivative(variable, value))
                .fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1)),
        }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Const(a), Self::Const(b)) => a.to_bits() == b.to_bits(),
            (Self::Var(a), Self::Var(b)) => a == b,
            (Self::Op(a), Self::Op(b)) => Arc::ptr_eq(a, b) || a.shape == b.shape,
            _ => false,
        }
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Const(value) => (0u8, value.to_bits()).hash(state),
            Self::Var(id) => (1u8, *id as u64).hash(state),
            Self::Op(node) => (2u8, &node.shape).hash(state),
        }
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Self {
        Self::Const(value)
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl ops::Neg for Term {
    type Output = Term;

    fn neg(self) -> Term {
        Term::binary(Binary::Mul, Term::Const(-1.0), self)
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident),*) => {$(
        impl<T: Into<Term>> ops::$op<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                Term::binary(Binary::$op, self, other.into())
            }
        }

        impl<T: Into<Term>> ops::$op<T> for &Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                Term::binary(Binary::$op, self.clone(), other.into())
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div);
