//! One expression of Stan or JAGS, which put brackets in the same places.

use std::fmt;
use std::ops;

pub use crate::bayes::syntax::Precedence;

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    precedence: Precedence,
    /// To Stan, which would drop the remainder in dividing two of them.
    pub is_integer: bool,
    pub number: Option<f64>,
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: Precedence::Atom, is_integer: false, number: None }
    }

    pub fn integer(self, is_integer: bool) -> Self {
        Self { is_integer, ..self }
    }

    pub fn call(name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{name}({})", list(args)))
    }

    /// The argument, if this is a call of the function with one.
    pub fn inside(&self, function: &str) -> Option<Self> {
        let inner = self.text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
        (self.precedence == Precedence::Atom).then(|| Self { precedence: Precedence::Or, ..Self::atom(inner) })
    }

    pub fn subscripted(self, subscripts: &[Self]) -> Self {
        match subscripts {
            [] => self,
            _ => Self { text: format!("{self}[{}]", list(subscripts.iter().cloned())), number: None, ..self },
        }
    }

    /// In brackets if it binds more loosely than `least`.
    pub fn operand(&self, least: Precedence) -> String {
        if self.precedence < least { format!("({self})") } else { self.text.clone() }
    }

    pub fn joined(&self, sign: &str, other: &Self, precedence: Precedence) -> Self {
        let (left, right) = match precedence {
            Precedence::Given | Precedence::Or | Precedence::And => (precedence, precedence),
            Precedence::Comparison => (Precedence::Sum, Precedence::Sum),
            Precedence::Sum => (precedence, Precedence::Product),
            Precedence::Product => (precedence, Precedence::Power),
            Precedence::Power | Precedence::Atom => (Precedence::Atom, Precedence::Atom),
        };
        let text = format!("{}{sign}{}", self.operand(left), other.operand(right));
        let is_integer = precedence <= Precedence::Comparison
            || (precedence < Precedence::Power && self.is_integer && other.is_integer);
        Self { text, precedence, is_integer, number: None }
    }

    pub fn pow(&self, exponent: impl Into<Self>) -> Self {
        self.joined("^", &exponent.into(), Precedence::Power)
    }

    pub fn sqrt(&self) -> Self {
        self.number.and_then(|x| short(x.sqrt())).unwrap_or_else(|| Self::call("sqrt", [self.clone()]))
    }

    pub fn squared(&self) -> Self {
        self.number.and_then(|x| short(x * x)).unwrap_or_else(|| self.pow(2.0))
    }

    /// With a whole number added, as to a subscript.
    pub fn shifted(self, by: f64) -> Self {
        match (self.number, by) {
            (_, 0.0) => self,
            (Some(number), _) => (number + by).into(),
            (_, ..0.0) => self - -by,
            _ => self + by,
        }
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    }
}

pub fn list(items: impl IntoIterator<Item = Code>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.text)).join(", ")
}

/// The number, if a few digits give it exactly.
fn short(x: f64) -> Option<Code> {
    let rounded: f64 = format!("{x:.4e}").parse().ok()?;
    ((rounded - x).abs() <= 1e-14 * x.abs()).then(|| rounded.into())
}

pub fn number(x: f64) -> String {
    if x == 0.0 || (1e-4..1e9).contains(&x.abs()) { (x + 0.0).to_string() } else { format!("{x:e}") }
}

impl From<f64> for Code {
    fn from(x: f64) -> Self {
        let precedence = if x < 0.0 { Precedence::Sum } else { Precedence::Atom };
        Self { text: number(x), precedence, is_integer: x.fract() == 0.0 && x.abs() < 1e9, number: Some(x) }
    }
}

impl From<&Code> for Code {
    fn from(code: &Code) -> Self {
        code.clone()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl ops::Neg for Code {
    type Output = Self;

    fn neg(self) -> Self {
        let negated = || Self {
            text: format!("-{}", self.operand(Precedence::Atom)),
            precedence: Precedence::Sum,
            ..self.clone()
        };
        self.number.map_or_else(negated, |x| (-x).into())
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident $sign:literal $precedence:ident),*) => {$(
        impl<T: Into<Code>> ops::$op<T> for Code {
            type Output = Code;

            fn $method(self, other: T) -> Code {
                self.joined($sign, &other.into(), Precedence::$precedence)
            }
        }
    )*};
}

arithmetic!(Add add " + " Sum, Sub sub " - " Sum, Mul mul " * " Product);

impl super::Translator<'_> {
    /// The `max` or the `min` of two real numbers.
    pub fn extreme(&self, pick: &str, a: Code, b: Code) -> Code {
        Code::call(&format!("{}{pick}", if self.language == super::Language::Stan { "f" } else { "" }), [a, b])
    }

    /// A true division, worked out if that makes it shorter.
    pub fn ratio(&self, a: impl Into<Code>, b: impl Into<Code>) -> Code {
        let (a, b): (Code, Code) = (a.into(), b.into());
        if let Some(quotient) = a.number.zip(b.number).and_then(|(a, b)| short(a / b)) {
            return quotient;
        }
        let real = |whole: Code| Code { text: format!("{whole}.0"), is_integer: false, ..whole };
        let (a, b) = match (a.number, b.number) {
            _ if !(self.language == super::Language::Stan && a.is_integer && b.is_integer) => (a, b),
            (Some(_), _) => (real(a), b),
            (_, Some(_)) => (a, real(b)),
            _ => (real(1.0.into()) * a, b),
        };
        a.joined(" / ", &b, Precedence::Product)
    }
}
