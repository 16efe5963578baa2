//! The operations of a term: their values and their derivatives.

use statrs::function::gamma::{digamma, ln_gamma};

use crate::stats::special::{
    LN_SQRT_TAU, deviance, inv_logit, ln_add_exp, ln_rising, ln_rising_derivative, logit, phi, trigamma,
};

/// Seeds depend on the numbers of the operations, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Exp = 1,
    Ln = 2,
    Ln1p = 3,
    Abs = 4,
    Logit = 5,
    InvLogit = 6,
    LnInvLogit = 7,
    LnGamma = 8,
    /// The standard normal distribution function.
    Phi = 9,
    LnPhi = 10,
    Sin = 11,
    Cos = 12,
    Expm1 = 13,
    /// `ln(1 - exp(x))`
    Ln1mExp = 14,
}

/// Comparisons give 1 or 0, so `Min` serves as "and" and `Max` as "or".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add = 1,
    Sub = 2,
    Mul = 3,
    Div = 4,
    Pow = 5,
    Min = 6,
    Max = 7,
    Less = 8,
    LessOrEqual = 9,
    Equal = 10,
    LnAddExp = 11,
    /// `a ln(a / b) + b - a`, for a known count `a`.
    Deviance = 12,
    /// `ln Γ(a + b) - ln Γ(a)`
    LnRising = 13,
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
            Self::LnPhi => ln_phi(x),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Expm1 => x.exp_m1(),
            Self::Ln1mExp if x > -std::f64::consts::LN_2 => (-x.exp_m1()).ln(),
            Self::Ln1mExp => (-x.exp()).ln_1p(),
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
            Self::LnPhi if x < FAR_TAIL => -x / mills_series(x),
            Self::LnPhi => (-0.5 * x * x - LN_SQRT_TAU - y).exp(),
            Self::Sin => x.cos(),
            Self::Cos => -x.sin(),
            Self::Expm1 => x.exp(),
            Self::Ln1mExp => -1.0 / (-x).exp_m1(),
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
            Self::LnPhi => -derivative * (x + derivative),
            Self::Sin | Self::Cos => -y,
            Self::Expm1 => derivative,
            Self::Ln1mExp => derivative * (1.0 - derivative),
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

/// Below this the normal distribution function nears the least float, and its series is exact.
const FAR_TAIL: f64 = -35.0;

fn ln_phi(x: f64) -> f64 {
    match x {
        ..FAR_TAIL => -0.5 * x * x - LN_SQRT_TAU + (mills_series(x) / -x).ln(),
        0.0.. => (-phi(-x)).ln_1p(),
        _ => phi(x).ln(),
    }
}

/// `|x| Φ(x) / φ(x)`, far out on the left.
fn mills_series(x: f64) -> f64 {
    [13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0].into_iter().fold(1.0, |sum, k| 1.0 - k * sum / (x * x))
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
