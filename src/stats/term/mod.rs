//! Scalar expressions in a model's variables.

mod events;
mod forms;
mod function;
mod invert;
mod op;
mod range;
mod walk;

use std::hash::{Hash, Hasher};
use std::ops;
use std::sync::Arc;

pub use events::inside;
pub use forms::Affine;
pub use function::Function;
pub use op::{Binary, Unary, same};
pub use walk::{Substitution, Visited, with_stack};

use super::digest::Digest;

/// The kinds of part, as their digests name them.
const CONSTANT: u64 = 1;
const VARIABLE: u64 = 2;
const UNARY: u64 = 3;
const BINARY: u64 = 4;
const SUM: u64 = 5;
const CALL: u64 = 6;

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
    /// Stands for the whole shape when terms are compared or hashed.
    digest: u128,
}

#[derive(Debug)]
pub enum Shape {
    Unary(Unary, Term),
    Binary(Binary, [Term; 2]),
    Sum(Vec<Term>),
    Call(&'static Function, Vec<Term>),
}

impl Shape {
    pub fn operands(&self) -> &[Term] {
        match self {
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => operands,
            Self::Sum(operands) | Self::Call(_, operands) => operands,
        }
    }

    /// The digest of the operation alone.
    pub fn operation(&self) -> Digest {
        match self {
            Self::Unary(op, _) => Digest::of(UNARY, *op as u64),
            Self::Binary(op, _) => Digest::of(BINARY, *op as u64),
            Self::Sum(_) => Digest::of(SUM, 0),
            Self::Call(function, _) => Digest::of(CALL, 0).text(function.name),
        }
    }

    fn digest(&self) -> u128 {
        self.operands().iter().fold(self.operation(), |digest, operand| digest.and(operand.digest())).0
    }
}

impl Term {
    fn node(shape: Shape) -> Self {
        let size = shape.operands().iter().fold(1, |size: usize, operand| size.saturating_add(operand.size()));
        let depth = 1 + shape.operands().iter().map(Self::depth).max().unwrap_or(0);
        Self::Op(Arc::new(Node { digest: shape.digest(), shape, size, depth }))
    }

    /// Equal for equal terms, on every platform and in every release.
    pub fn digest(&self) -> Digest {
        match self {
            Self::Const(value) => Digest::of(CONSTANT, value.to_bits()),
            Self::Var(id) => Digest::of(VARIABLE, *id as u64),
            Self::Op(node) => Digest(node.digest),
        }
    }

    /// Logarithms are pushed inside where that avoids underflow.
    pub fn unary(op: Unary, x: Self) -> Self {
        match (op, x.shape()) {
            _ if let Self::Const(x) = x => Self::Const(op.apply(x)),
            (Unary::Ln, Some(Shape::Unary(Unary::Exp, inner))) => inner.clone(),
            (Unary::Logit, Some(Shape::Unary(Unary::InvLogit, inner))) => inner.clone(),
            (Unary::Abs, Some(Shape::Unary(Unary::Exp, _))) => x,
            (Unary::Ln, Some(Shape::Unary(Unary::InvLogit, inner))) => Self::unary(Unary::LnInvLogit, inner.clone()),
            (Unary::Ln, Some(Shape::Unary(Unary::Phi, inner))) => Self::unary(Unary::LnPhi, inner.clone()),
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

    pub fn call(function: &'static Function, operands: Vec<Self>) -> Self {
        match operands.iter().map(Self::constant).collect::<Option<Vec<f64>>>() {
            Some(known) => Self::Const((function.value)(&known)),
            None => Self::node(Shape::Call(function, operands)),
        }
    }

    /// The option whose position, counted from 1, is `index`.
    pub fn lookup(index: &Self, options: &[Self]) -> Self {
        let picked = |(option, k)| Self::binary(Binary::Equal, index.clone(), f64::from(k).into()) * option;
        Self::sum(options.iter().zip(1_u32..).map(picked))
    }

    /// The same operation on other operands.
    pub fn rebuilt(&self, operands: Vec<Self>) -> Self {
        match self.shape() {
            None => self.clone(),
            Some(Shape::Unary(op, _)) => Self::unary(*op, operands[0].clone()),
            Some(Shape::Binary(op, _)) => Self::binary(*op, operands[0].clone(), operands[1].clone()),
            Some(Shape::Sum(_)) => Self::sum(operands),
            Some(Shape::Call(function, _)) => Self::call(function, operands),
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

    /// The number of nodes when shared parts are counted each time, which saturates.
    pub fn size(&self) -> usize {
        if let Self::Op(node) = self { node.size } else { 1 }
    }

    pub fn depth(&self) -> usize {
        if let Self::Op(node) = self { node.depth } else { 0 }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Const(a), Self::Const(b)) => a.to_bits() == b.to_bits(),
            (Self::Var(a), Self::Var(b)) => a == b,
            (Self::Op(a), Self::Op(b)) => a.digest == b.digest,
            _ => false,
        }
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest().0.hash(state);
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
