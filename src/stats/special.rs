//! Special functions, where those of statrs lose accuracy at large parameters or in far tails.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use statrs::function::gamma::{digamma, ln_gamma};

use super::law::Tails;

pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_8;

/// Above this shape, a uniform asymptotic expansion is exact to rounding and series are slow.
const HUGE_SHAPE: f64 = 1e8;
/// A tail below this is computed as its logarithm.
const FAINTEST: f64 = 1e-290;
const MAX_TERMS: usize = 400_000;

pub fn inv_logit(x: f64) -> f64 {
    if x < 0.0 { x.exp() / (1.0 + x.exp()) } else { 1.0 / (1.0 + (-x).exp()) }
}

pub fn logit(p: f64) -> f64 {
    p.ln() - (-p).ln_1p()
}

pub fn ln_add_exp(a: f64, b: f64) -> f64 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if low == f64::NEG_INFINITY || high == f64::INFINITY { high } else { high + (low - high).exp().ln_1p() }
}

pub fn ln_sum_exp(logs: impl IntoIterator<Item = f64>) -> f64 {
    logs.into_iter().fold(f64::NEG_INFINITY, ln_add_exp)
}

/// The standard normal distribution function.
pub fn phi(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

pub fn trigamma(mut x: f64) -> f64 {
    let mut sum = 0.0;
    while x > 0.0 && x < 20.0 {
        sum += 1.0 / (x * x);
        x += 1.0;
    }
    let r = 1.0 / (x * x);
    sum + r / 2.0 + (1.0 + r * (1.0 / 6.0 - r * (1.0 / 30.0 - r * (1.0 / 42.0 - r / 30.0)))) / x
}

/// What Stirling's formula leaves out of `ln n!`.
fn stirling_error(n: f64) -> f64 {
    if n < 16.0 {
        return ln_gamma(n + 1.0) - (n + 0.5) * n.ln() + n - LN_SQRT_TAU;
    }
    let r = 1.0 / (n * n);
    (1.0 / 12.0 - r * (1.0 / 360.0 - r * (1.0 / 1260.0 - r * (1.0 / 1680.0 - r / 1188.0)))) / n
}

/// `ln Γ(a + b) - ln Γ(a)`, without cancellation when `a` is large.
pub fn ln_rising(a: f64, b: f64) -> f64 {
    match (a, a + b) {
        (16.0.., 16.0..) => {
            (a - 0.5) * (b / a).ln_1p() + b * ((a + b).ln() - 1.0) + stirling_error(a + b) - stirling_error(a)
        }
        (a, sum) if a > 0.0 && sum > 0.0 => ln_gamma(sum) - ln_gamma(a),
        _ => f64::NAN,
    }
}

/// The derivative of [`ln_rising`] in `a`.
pub fn ln_rising_derivative(a: f64, b: f64) -> f64 {
    match (a, a + b) {
        (1e4.., sum @ 1e4..) => (b / a).ln_1p() + b / (a * sum) * (0.5 + (1.0 / a + 1.0 / sum) / 12.0),
        (a, sum) if a > 0.0 && sum > 0.0 => digamma(sum) - digamma(a),
        _ => f64::NAN,
    }
}

/// `x ln(x / m) + m - x`, without cancellation when `m` is near `x`.
pub fn deviance(x: f64, m: f64) -> f64 {
    if x == 0.0 || m == f64::INFINITY {
        m
    } else if (x - m).abs() < 0.1 * (x + m) {
        near_deviance(x, m - x)
    } else if (x / m).is_normal() {
        x * (x / m).ln() + m - x
    } else {
        x * (x.ln() - m.ln()) + m - x
    }
}

/// The deviance of `x` from `x + gap`, by a series for a small gap.
fn near_deviance(x: f64, gap: f64) -> f64 {
    let v = -gap / (2.0 * x + gap);
    let series = (1..=8).rev().fold(0.0, |sum, k| (sum + 1.0 / f64::from(2 * k + 1)) * v * v);
    v * (2.0 * x * series - gap)
}

/// The log Poisson probability of any real `x ≥ 0`, in saddle-point form.
pub fn ln_poisson(x: f64, mean: f64) -> f64 {
    if x == 0.0 { -mean } else { -stirling_error(x) - deviance(x, mean) - 0.5 * (TAU * x).ln() }
}

/// The log binomial probability of real counts, with chances `p` and `q = 1 - p`.
pub fn ln_binomial(successes: f64, failures: f64, p: f64, q: f64) -> f64 {
    let n = successes + failures;
    let ln = |p: f64, q: f64| if q < 0.5 { (-q).ln_1p() } else { p.ln() };
    match (successes == 0.0, failures == 0.0) {
        (true, true) => 0.0,
        (true, false) => n * ln(q, p),
        (false, true) => n * ln(p, q),
        (false, false) => {
            let stirling = stirling_error(n) - stirling_error(successes) - stirling_error(failures);
            stirling
                - deviance(successes, n * p)
                - deviance(failures, n * q)
                - 0.5 * (TAU * successes * (failures / n)).ln()
        }
    }
}

/// `ln(x^a y^b / B(a, b))` for `y = 1 - x`.
pub fn ln_beta_kernel(a: f64, b: f64, x: f64, y: f64) -> f64 {
    ln_binomial(a, b, x, y) + (a * (b / (a + b))).ln()
}

/// Both tails of the incomplete beta function at `x`. The caller gives `y = 1 - x` too,
/// because it often knows the smaller of the two more accurately.
pub fn incomplete_beta(a: f64, b: f64, x: f64, y: f64) -> Tails {
    if x <= 0.0 || y <= 0.0 {
        return Tails::from_lower(if x <= 0.0 { 0.0 } else { 1.0 });
    }
    if a.min(b) > HUGE_SHAPE {
        let (gap, spread) = (b * x - a * y, (a * (b / (a + b))).sqrt());
        let skew = (b - a) / (a + b) / spread;
        return saddle_point(gap / spread, skew, || near_deviance(a, gap) + near_deviance(b, -gap));
    }
    if x * (b + 1.0) < y * (a + 1.0) {
        Tails::from_lower(ln_beta_fraction(a, b, x, y).exp())
    } else {
        Tails::from_lower(ln_beta_fraction(b, a, y, x).exp()).flipped()
    }
}

/// The log of the lower tail, also where that underflows. A shape of 0 puts all the mass at one end.
pub fn ln_incomplete_beta(a: f64, b: f64, x: f64, y: f64) -> f64 {
    if a <= 0.0 || b <= 0.0 {
        return f64::from(a <= 0.0).ln();
    }
    let tails = incomplete_beta(a, b, x, y);
    if tails.lower < FAINTEST && x > 0.0 { ln_beta_fraction(a, b, x, y) } else { tails.ln()[0] }
}

/// The continued fraction of DiDonato and Morris, in which `x` near 1 causes no cancellation.
fn ln_beta_fraction(a: f64, b: f64, x: f64, y: f64) -> f64 {
    let lambda = a * y - b * x + 1.0;
    let fraction = continued_fraction(a * lambda / (a + 1.0), |m| {
        let odd = a + (2.0 * m - 1.0);
        let step = m * (b - m) * x / odd;
        (
            (a + (m - 1.0)) * (a + b + (m - 1.0)) * step * x / odd,
            m + step + (a + m) * (lambda + m * (1.0 + y)) / (odd + 2.0),
        )
    });
    ln_beta_kernel(a, b, x, y) - fraction.ln()
}

/// Both tails of the incomplete gamma function.
pub fn incomplete_gamma(a: f64, x: f64) -> Tails {
    if x <= 0.0 || x == f64::INFINITY {
        return Tails::from_lower(if x <= 0.0 { 0.0 } else { 1.0 });
    }
    if a > HUGE_SHAPE {
        return saddle_point((x - a) / a.sqrt(), 1.0 / a.sqrt(), || near_deviance(a, x - a));
    }
    if x < a + 1.0 {
        return Tails::from_lower(ln_poisson(a, x).exp() * gamma_series(a, x));
    }
    Tails::from_lower(ln_gamma_fraction(a, x).exp()).flipped()
}

/// The logs of both tails, also where one underflows. A shape of 0 puts all the mass at 0.
pub fn ln_incomplete_gamma(a: f64, x: f64) -> [f64; 2] {
    let tails = if a <= 0.0 { Tails::from_lower(1.0) } else { incomplete_gamma(a, x) };
    match a > 0.0 && x > 0.0 && x.is_finite() {
        true if tails.lower < FAINTEST => [ln_poisson(a, x) + gamma_series(a, x).ln(), 0.0],
        true if tails.upper < FAINTEST && x >= a + 1.0 => [0.0, ln_gamma_fraction(a, x)],
        _ => tails.ln(),
    }
}

/// The lower tail over its first term.
fn gamma_series(a: f64, x: f64) -> f64 {
    let (mut term, mut sum, mut n) = (1.0, 1.0, a);
    while term > sum * 1e-18 {
        n += 1.0;
        term *= x / n;
        sum += term;
    }
    sum
}

/// The log of the upper tail.
fn ln_gamma_fraction(a: f64, x: f64) -> f64 {
    let fraction = continued_fraction(x - a + 1.0, |m| (m * (a - m), x - a + 2.0 * m + 1.0));
    ln_poisson(a, x) + (a / fraction).ln()
}

/// The Lugannani–Rice formula at the standardised value `z`.
fn saddle_point(z: f64, skew: f64, deviance: impl Fn() -> f64) -> Tails {
    if z.abs() > 40.0 {
        return Tails::from_lower(if z < 0.0 { 0.0 } else { 1.0 });
    }
    let w = (2.0 * deviance()).sqrt().copysign(z);
    let correction = if z.abs() < 1e-3 { skew / 3.0 } else { 1.0 / w - 1.0 / z };
    let shift = (-0.5 * w * w - LN_SQRT_TAU).exp() * correction;
    Tails { lower: (phi(w) + shift).max(0.0), upper: (phi(-w) - shift).max(0.0) }
}

/// `first + a₁ / (b₁ + a₂ / (b₂ + …))` by Lentz's method.
fn continued_fraction(first: f64, term: impl Fn(f64) -> (f64, f64)) -> f64 {
    let nonzero = |x: f64| if x == 0.0 { 1e-300 } else { x };
    let mut value = nonzero(first);
    let (mut c, mut d) = (value, 0.0);
    for m in 1..MAX_TERMS {
        let (a, b) = term(m as f64);
        d = 1.0 / nonzero(b + a * d);
        c = nonzero(b + a / c);
        value *= c * d;
        if (c * d - 1.0).abs() <= f64::EPSILON || value.is_nan() {
            return value;
        }
    }
    f64::NAN
}
