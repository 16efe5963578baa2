//! The operations of a term: their values and their derivatives.

use statrs::function::gamma::{digamma, ln_gamma};

use crate::stats::special::{
    LN_SQRT_TAU, deviance, inv_logit, ln_add_exp, ln_rising, ln_rising_derivative, logit, phi, trigamma,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Exp,
    Ln,
    Ln1p,
    Abs,
    Logit,
    InvLogit,
    LnInvLogit,
    LnGamma,
    /// The standard normal distribution function.
    Phi,
}

/// Comparisons give 1 or 0, so `Min` serves as "and" and `Max` as "or".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    LnAddExp,
    /// `a ln(a / b) + b - a`, for a known count `a`.
    Deviance,
    /// `ln Γ(a + b) - ln Γ(a)`
    LnRising,
}

/// Equal but for rounding, so that `0.1 + 0.2` is the `0.3` of a grid.
pub fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-13 * a.abs().min(b.abs())
}

impl Unary {
    #[inline]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Exp => x.exp(),
            Self::Ln => x.ln(),
            Self::Ln1p => x.ln_1p(),
            Self::Abs => x.abs(),
            Self::Logit => logit(x),
            Self::InvLogit => inv_logit(x),
            Self::LnInvLogit => x.min(0.0) - (-x.abs()).exp().ln_1p(),
            Self::LnGamma if x > 0.0 => ln_gamma(x),
            Self::LnGamma => f64::NAN,
            Self::Phi => phi(x),
        }
    }

    /// The derivative at `x`, where the value is `y`.
    #[inline]
    pub fn derivative(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Exp => y,
            Self::Ln => 1.0 / x,
            Self::Ln1p => 1.0 / (1.0 + x),
            Self::Abs => x.signum(),
            Self::Logit => 1.0 / (x * (1.0 - x)),
            Self::InvLogit => y * inv_logit(-x),
            Self::LnInvLogit => inv_logit(-x),
            Self::LnGamma if x > 0.0 => digamma(x),
            Self::LnGamma => f64::NAN,
            Self::Phi => (-0.5 * x * x - LN_SQRT_TAU).exp(),
        }
    }

    /// The second derivative.
    pub fn second_derivative(self, x: f64, y: f64) -> f64 {
        let derivative = self.derivative(x, y);
        match self {
            Self::Exp => y,
            Self::Ln | Self::Ln1p => -derivative * derivative,
            Self::Abs => 0.0,
            Self::Logit => (2.0 * x - 1.0) * derivative * derivative,
            Self::InvLogit => derivative * (1.0 - 2.0 * y),
            Self::LnInvLogit => -derivative * inv_logit(x),
            Self::LnGamma => trigamma(x),
            Self::Phi => -x * derivative,
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Pow => power(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => f64::from(a < b && !same(a, b)),
            Self::LessOrEqual => f64::from(a < b || same(a, b)),
            Self::Equal => f64::from(same(a, b)),
            Self::LnAddExp => ln_add_exp(a, b),
            Self::Deviance => deviance(a, b),
            Self::LnRising => ln_rising(a, b),
        }
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Equal)
    }

    /// The derivatives in `a` and in `b`, where the value is `y`. One that does not exist, such
    /// as that in the exponent of a negative base, is given as 0.
    #[inline]
    pub fn derivatives(self, a: f64, b: f64, y: f64) -> [f64; 2] {
        match self {
            Self::Add => [1.0, 1.0],
            Self::Sub => [1.0, -1.0],
            Self::Mul => [b, a],
            Self::Div => [1.0 / b, -y / b],
            Self::Pow => [b * power(a, b - 1.0), if a > 0.0 { y * a.ln() } else { 0.0 }],
            Self::Min | Self::Max => [f64::from(y == a), f64::from(y != a)],
            Self::Less | Self::LessOrEqual | Self::Equal => [0.0, 0.0],
            Self::LnAddExp => [(a - y).exp(), (b - y).exp()],
            Self::Deviance => [0.0, 1.0 - a / b],
            Self::LnRising => [ln_rising_derivative(a, b), Unary::LnGamma.derivative(a + b, y)],
        }
    }

    /// The second derivatives: in `a` twice, in both, and in `b` twice.
    pub fn second_derivatives(self, a: f64, b: f64, y: f64) -> [f64; 3] {
        match self {
            Self::Mul => [0.0, 1.0, 0.0],
            Self::Div => [0.0, -1.0 / (b * b), 2.0 * y / (b * b)],
            Self::Pow => {
                let ln = if a > 0.0 { a.ln() } else { 0.0 };
                [b * (b - 1.0) * power(a, b - 2.0), power(a, b - 1.0) * (1.0 + b * ln), y * ln * ln]
            }
            Self::LnAddExp => {
                let both = (a + b - 2.0 * y).exp();
                [both, -both, both]
            }
            Self::Deviance => [0.0, 0.0, a / (b * b)],
            Self::LnRising => [trigamma(a + b) - trigamma(a), trigamma(a + b), trigamma(a + b)],
            _ => [0.0; 3],
        }
    }
}

#[inline]
fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        1.0 => base,
        2.0 => base * base,
        0.5 => base.sqrt(),
        -1.0 => 1.0 / base,
        _ => base.powf(exponent),
    }
}
