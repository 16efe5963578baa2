//! The named families. Each has one file, and one row in [`Family::spec`].

mod beta;
mod binomial;
mod categories;
mod compound;
mod elicit;
mod gamma;
mod half;
mod negative_binomial;
mod normal;
mod poisson;
mod student;
mod transformed;
mod uniform;

pub use elicit::{beta_from_quantiles, gamma_from_quantiles};
pub use normal::standard_quantile as standard_normal_quantile;

use super::law::SharedLaw;
use super::term::Term;

/// Arguments are in one parameterisation, shown beside each family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// mean, sd
    Normal,
    /// mean and sd of the logarithm
    LogNormal,
    /// mean and sd of the log-odds
    LogitNormal,
    /// sd
    HalfNormal,
    /// df, location, scale. Cauchy has one degree of freedom.
    StudentT,
    /// df, scale
    HalfStudentT,
    /// a, b
    Beta,
    /// shape, rate. Exponential has shape 1.
    Gamma,
    /// shape, scale
    InvGamma,
    /// a, b, scale: the predictive of gamma data. Lomax has `a` = 1.
    BetaPrime,
    /// lo, hi
    Uniform,
    /// lo, hi, of which one or both are infinite
    Flat,
    /// n, p. Bernoulli has `n` = 1.
    Binomial,
    /// rate
    Poisson,
    /// size, p; counts failures. Geometric has size 1.
    NegBinomial,
    /// n, a, b
    BetaBinomial,
    /// size, a, b
    BetaNegBinomial,
    /// The values, then as many probabilities.
    Discrete,
    /// All the concentrations. The variable is the entry at this index; the entries of one
    /// vector are variables with consecutive ids.
    Dirichlet(usize),
    /// n, then all the probabilities. The variable is one entry, as for `Dirichlet`.
    Multinomial(usize),
    /// The weights of the distribution's parts.
    Mixture,
}

/// The values that an argument may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Real,
    /// Infinite values too.
    Bound,
    Positive,
    NonNegative,
    Probability,
    /// A probability above 0.
    Chance,
    Count,
}

impl Domain {
    pub fn holds(self, x: f64) -> bool {
        let (lo, hi) = self.bounds();
        match self {
            Self::Bound => !x.is_nan(),
            Self::Positive | Self::Chance if x == 0.0 => false,
            Self::Count if x.fract() != 0.0 => false,
            _ => x.is_finite() && lo <= x && x <= hi,
        }
    }

    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Real | Self::Bound => LINE,
            Self::Positive | Self::NonNegative | Self::Count => POSITIVE,
            Self::Probability | Self::Chance => (0.0, 1.0),
        }
    }
}

pub const LINE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
pub const POSITIVE: (f64, f64) = (0.0, f64::INFINITY);

/// All that the methods need to know of a family of single numbers.
pub struct Spec {
    pub domains: &'static [Domain],
    /// The bounds of the support, from the arguments.
    pub support: fn(&[Term]) -> [Term; 2],
    pub counts: bool,
    /// The argument for which, when the others are known, the sample mean is sufficient.
    pub carrier: Option<usize>,
    /// From arguments within their domains.
    pub law: fn(&[f64]) -> SharedLaw,
    /// The log density of a value within the support.
    pub ln_density: fn(&Term, &[Term]) -> Term,
}

impl Family {
    /// `None` for the families whose arguments are lists, and for `Flat`, which has no law.
    pub fn spec(self) -> Option<&'static Spec> {
        Some(match self {
            Self::Normal => &normal::SPEC,
            Self::LogNormal => &transformed::LOG_NORMAL,
            Self::LogitNormal => &transformed::LOGIT_NORMAL,
            Self::HalfNormal => &half::NORMAL,
            Self::StudentT => &student::SPEC,
            Self::HalfStudentT => &half::STUDENT,
            Self::Beta => &beta::SPEC,
            Self::Gamma => &gamma::SPEC,
            Self::InvGamma => &gamma::INVERSE,
            Self::BetaPrime => &beta::PRIME,
            Self::Uniform => &uniform::SPEC,
            Self::Binomial => &binomial::SPEC,
            Self::Poisson => &poisson::SPEC,
            Self::NegBinomial => &negative_binomial::SPEC,
            Self::BetaBinomial => &compound::BETA_BINOMIAL,
            Self::BetaNegBinomial => &compound::BETA_NEGATIVE_BINOMIAL,
            Self::Flat | Self::Discrete | Self::Dirichlet(_) | Self::Multinomial(_) | Self::Mixture => return None,
        })
    }
}

pub use categories::{ln_multinomial, unfold};

fn whole_line(_: &[Term]) -> [Term; 2] {
    [LINE.0.into(), LINE.1.into()]
}

fn half_line(_: &[Term]) -> [Term; 2] {
    [0.0.into(), LINE.1.into()]
}

fn unit_interval(_: &[Term]) -> [Term; 2] {
    [0.0.into(), 1.0.into()]
}

fn up_to_first(args: &[Term]) -> [Term; 2] {
    [0.0.into(), args[0].clone()]
}

fn ln_beta(a: &Term, b: &Term) -> Term {
    let (free, other) = if a.constant().is_some() { (b, a) } else { (a, b) };
    other.ln_gamma() - free.ln_rising(other)
}

/// The log of `(a + b)! / (a! b!)`.
fn ln_ways(a: &Term, b: &Term) -> Term {
    (b + 1.0).ln_rising(a) - (a + 1.0).ln_gamma()
}

/// The log of `(size + count - 1)! / (count! (size - 1)!)`, for any positive size.
fn ln_waits(count: &Term, size: &Term) -> Term {
    size.ln_rising(count) - (count + 1.0).ln_gamma()
}

/// The log density at an end where it behaves as `gap^(shape - 1)`.
fn at_edge(shape: f64, ln_when_flat: f64) -> f64 {
    if shape == 1.0 { ln_when_flat } else { f64::INFINITY * (1.0 - shape) }
}

/// The count that `x` is but for rounding, if it is one no greater than `most`.
fn as_count(x: f64, most: f64) -> Option<f64> {
    (x >= 0.0 && x.round() <= most && super::term::same(x, x.round())).then(|| x.round())
}

/// A moment that exists only when `exists`.
fn moment(exists: bool, value: f64) -> super::Answer<f64> {
    if exists { Ok(value) } else { Err(super::Fault::NoMoment) }
}

/// Counts above this use the deviance form of a likelihood, whose terms do not cancel.
const LARGE_COUNT: f64 = 1e4;
