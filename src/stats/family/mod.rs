//! The named families. Each has one file with its description, and one row in [`Family::kind`].

mod beta;
mod binomial;
mod compound;
mod elicit;
mod gamma;
mod half;
mod hypergeometric;
mod joint;
mod negative_binomial;
mod normal;
mod ordinal;
mod pareto;
mod poisson;
mod student;
mod symmetric;
mod tails;
mod transformed;
mod truncated;
mod uniform;
mod weibull;

pub use elicit::{beta_from_quantiles, gamma_from_quantiles};
pub use joint::{Covariance, Joint, JointSpec, MVNormal, inverse, is_positive_definite, unfold};
pub use normal::standard_quantile as standard_normal_quantile;
pub use ordinal::{ordered_logit, ordered_probit};
pub use truncated::Truncated;

use super::Sample;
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
    /// successes, failures, draws
    Hypergeometric,
    /// lo, hi: each whole number from one to the other
    DiscreteUniform,
    /// shape, scale
    Weibull,
    /// location, scale
    Laplace,
    /// location, scale
    Logistic,
    /// shape, minimum
    Pareto,
    /// The values, then as many probabilities.
    Discrete,
    /// The weights of the distribution's parts.
    Mixture,
    /// lo, hi, between which the distribution's one part is kept. That part has a [`Spec`].
    Truncated,
    /// The entry at this index of a vector or matrix, with the arguments of the whole. The entries of
    /// one vector are variables with consecutive ids.
    Entry(Joint, usize),
}

/// How a family is described. Code that must treat every family matches on this.
#[derive(Clone, Copy)]
pub enum Kind {
    Scalar(&'static Spec),
    Flat,
    Discrete,
    Mixture,
    Truncated,
    Entry(&'static JointSpec, usize),
}

/// Which values within the bounds of its support a distribution gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Whole numbers.
    Counts,
    /// All, the bounds included.
    Closed,
    /// All but the bounds, where the density may be zero or infinite.
    Open,
}

impl Values {
    fn open_unless(is_closed: bool) -> Self {
        if is_closed { Self::Closed } else { Self::Open }
    }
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
    /// Negative ones too.
    Whole,
}

impl Domain {
    pub fn holds(self, x: f64) -> bool {
        let (lo, hi) = self.bounds();
        match self {
            Self::Bound => !x.is_nan(),
            Self::Positive | Self::Chance if x == 0.0 => false,
            Self::Count | Self::Whole if x.fract() != 0.0 => false,
            _ => x.is_finite() && lo <= x && x <= hi,
        }
    }

    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Real | Self::Bound | Self::Whole => LINE,
            Self::Positive | Self::NonNegative | Self::Count => POSITIVE,
            Self::Probability | Self::Chance => (0.0, 1.0),
        }
    }
}

pub const LINE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
pub const POSITIVE: (f64, f64) = (0.0, f64::INFINITY);

/// Two terms, from a distribution's arguments.
type Pair = fn(&[Term]) -> [Term; 2];

/// All that the methods and the displays need to know of a family of single numbers.
pub struct Spec {
    /// Seeds depend on it.
    pub name: &'static str,
    pub domains: &'static [Domain],
    /// A term that is positive, or for counts not negative, when the arguments fit together.
    pub slack: Option<fn(&[Term]) -> Term>,
    /// The bounds of the support, from the arguments.
    pub support: Pair,
    pub values: fn(&[Term]) -> Values,
    /// The argument for which, when the others are known, the sample mean is sufficient.
    pub carrier: Option<usize>,
    /// Whether an outlier can give the likelihood a mode of its own.
    pub heavy_tails: bool,
    /// From arguments within their domains.
    pub law: fn(&[f64]) -> SharedLaw,
    /// The log density of a value within the support.
    pub ln_density: fn(&Term, &[Term]) -> Term,
    /// The logarithms of `P(X ≤ x)` and `P(X > x)`, at a value within the support or a count just below it.
    pub ln_tails: fn(&Term, &[Term]) -> [Term; 2],
    /// What a regression line follows: the mean, the median of a transformed normal, or the chance of success.
    pub centre: Option<fn(&[Term]) -> Term>,
    /// The mean and precision of the normal approximation, on the scale where the variable has no bounds.
    pub gaussian: Option<Pair>,
    /// A value for each argument under which data like these are likely.
    pub suggest: fn(&Sample, &[Term]) -> Vec<f64>,
}

impl Family {
    pub fn kind(self) -> Kind {
        Kind::Scalar(match self {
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
            Self::Hypergeometric => &hypergeometric::SPEC,
            Self::DiscreteUniform => &uniform::DISCRETE,
            Self::Weibull => &weibull::SPEC,
            Self::Laplace => &symmetric::LAPLACE,
            Self::Logistic => &symmetric::LOGISTIC,
            Self::Pareto => &pareto::SPEC,
            Self::Flat => return Kind::Flat,
            Self::Discrete => return Kind::Discrete,
            Self::Mixture => return Kind::Mixture,
            Self::Truncated => return Kind::Truncated,
            Self::Entry(joint, slot) => return Kind::Entry(joint.spec(), slot),
        })
    }

    /// `None` for the families that are made of lists or of other distributions, and for `Flat`.
    pub fn spec(self) -> Option<&'static Spec> {
        if let Kind::Scalar(spec) = self.kind() { Some(spec) } else { None }
    }

    /// The same in every release, since seeds depend on it.
    pub fn name(self) -> &'static str {
        match self.kind() {
            Kind::Scalar(spec) => spec.name,
            Kind::Flat => "Flat",
            Kind::Discrete => "Discrete",
            Kind::Mixture => "Mixture",
            Kind::Truncated => "Truncated",
            Kind::Entry(spec, _) => spec.name,
        }
    }
}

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

/// The log of a power, which is 0 for the power 0 even of 0.
fn ln_power(base: &Term, exponent: Term) -> Term {
    if exponent == Term::Const(0.0) { exponent } else { exponent * base.ln() }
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
