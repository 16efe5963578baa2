//! A distribution by name, in the author's parameterisation.

use super::expression::tuple;
use super::{Notation, Precision};
use crate::bayes::value::Spelling;
use crate::display::phrase::sentence;
use crate::stats::family::MVNormal;
use crate::stats::term::same;
use crate::stats::{Dist, Family, Joint};

/// Writes distributions as the author wrote one. Each argument on which books disagree is named.
#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub spelling: Option<&'a Spelling>,
    pub precision: Precision,
}

impl Speller<'_> {
    pub fn uses(self, parameter: &str) -> bool {
        self.spelling.is_some_and(|spelling| spelling.parameters.contains(&parameter))
    }

    fn is(self, name: &str) -> bool {
        self.spelling.is_some_and(|spelling| spelling.name == name)
    }

    /// In the author's form, and then in the usual one if the author's goes by moments.
    pub fn in_full(self, dist: &Dist) -> Notation {
        let usual = self.usual(dist);
        self.by_moments(dist).into_iter().fold(usual, |usual, own| own.equals(usual))
    }

    /// The forms that an update passes through: with shapes and rates, and then the author's if that differs.
    pub fn forms(self, dist: &Dist) -> Vec<Notation> {
        let canonical =
            matches!(dist.family, Family::Beta | Family::Gamma).then(|| Self { spelling: None, ..self }.usual(dist));
        let mut forms = Vec::from_iter(canonical.into_iter().chain([self.write(dist)]));
        forms.dedup_by_key(|form| form.plain());
        forms
    }

    pub fn write(self, dist: &Dist) -> Notation {
        self.by_moments(dist).unwrap_or_else(|| self.usual(dist))
    }

    fn number(self, value: f64) -> Notation {
        self.precision.parameter(value).into()
    }

    fn named(self, name: &str, value: f64) -> Notation {
        Notation::parameter(name).equals(self.number(value))
    }

    /// With enough digits to tell it from values a fraction of `scale` away.
    fn location(self, value: f64, scale: f64) -> Notation {
        let noise = value.abs() < 1e-12 * scale;
        self.precision.within(scale / 10.0).parameter(if noise { 0.0 } else { value }).into()
    }

    /// A standard deviation, as whichever measure of spread the author used.
    pub fn spread(self, sd: f64) -> Notation {
        let others = [("var", sd * sd), ("precision", 1.0 / (sd * sd))];
        let (name, value) = others.into_iter().find(|(name, _)| self.uses(name)).unwrap_or(("sd", sd));
        self.named(name, value)
    }

    fn by_moments(self, dist: &Dist) -> Option<Notation> {
        let name = [(Family::Beta, "Beta"), (Family::Gamma, "Gamma")].into_iter().find(|own| own.0 == dist.family)?.1;
        let law = dist.known_law().filter(|_| self.is(name) && self.uses("mean"))?;
        let (mean, sd) = (law.mean().ok()?, law.variance().ok()?.sqrt());
        let second = if self.uses("size") { self.named("size", dist.numbers()?.iter().sum()) } else { self.spread(sd) };
        Some(Notation::call(name, [Notation::parameter("mean").equals(self.location(mean, 10.0 * sd)), second]))
    }

    /// An unknown argument is written as a dot.
    fn usual(self, dist: &Dist) -> Notation {
        let Some(args) = dist.numbers() else { return Notation::new(r"\cdot", "·") };
        let numbers = |values: &[f64]| Vec::from_iter(values.iter().map(|value| self.number(*value)));
        let list = |values: &[f64]| tuple(values, |value| self.number(*value));
        let (name, written) = match (dist.family, &args[..]) {
            (Family::Normal, [mean, sd]) => ("Normal", vec![self.location(*mean, *sd), self.spread(*sd)]),
            (Family::LogNormal, [mean, sd]) => ("LogNormal", vec![self.location(*mean, *sd), self.spread(*sd)]),
            (Family::LogitNormal, [mean, sd]) => ("LogitNormal", vec![self.location(*mean, *sd), self.spread(*sd)]),
            (Family::HalfNormal, [sd]) => ("HalfNormal", vec![self.spread(*sd)]),
            (Family::StudentT, [1.0, rest @ ..]) if self.is("Cauchy") => ("Cauchy", numbers(rest)),
            (Family::StudentT, [df, location, scale]) => {
                let location = Notation::parameter("location").equals(self.location(*location, *scale));
                ("StudentT", vec![self.number(*df), location, self.named("scale", *scale)])
            }
            (Family::HalfStudentT, [1.0, scale]) => ("HalfCauchy", vec![self.number(*scale)]),
            (Family::HalfStudentT, [df, scale]) => {
                ("HalfStudentT", vec![self.number(*df), self.named("scale", *scale)])
            }
            (Family::Gamma, [shape, rate]) => self.gamma(*shape, *rate),
            (Family::InvGamma, [shape, scale]) if self.is("ScaledInvChiSquared") => {
                ("ScaledInvChiSquared", vec![self.number(2.0 * shape), self.named("var", scale / shape)])
            }
            (Family::BetaPrime, [a, b, scale]) if self.is("F") && same(*scale, b / a) => {
                ("F", numbers(&[2.0 * a, 2.0 * b]))
            }
            (Family::InvGamma, [shape, scale]) => ("InvGamma", vec![self.number(*shape), self.named("scale", *scale)]),
            (Family::BetaPrime, [1.0, b, scale]) => ("Lomax", vec![self.number(*b), self.named("scale", *scale)]),
            (Family::BetaPrime, [a, b, scale]) => {
                ("BetaPrime", vec![self.number(*a), self.number(*b), self.named("scale", *scale)])
            }
            (Family::Flat, [lower, upper]) => {
                let bounds = [("lower", *lower), ("upper", *upper)].into_iter().filter(|bound| bound.1.is_finite());
                ("Flat", bounds.map(|(name, value)| self.named(name, value)).collect())
            }
            (Family::Binomial, [1.0, p]) => ("Bernoulli", vec![self.number(*p)]),
            (Family::BetaBinomial, [1.0, a, b]) => ("Bernoulli", vec![self.number(a / (a + b))]),
            (Family::NegBinomial, [1.0, p]) if self.is("Geometric") => ("Geometric", vec![self.number(*p)]),
            (Family::NegBinomial, [size, p]) => {
                let second =
                    if self.uses("mean") { self.named("mean", size * (1.0 - p) / p) } else { self.named("prob", *p) };
                ("NegBinomial", vec![self.number(*size), second])
            }
            (Family::Entry(Joint::Multinomial, _), [n, chances @ ..]) => {
                ("Multinomial", vec![self.number(*n), list(chances)])
            }
            (Family::Discrete, _) => {
                let (values, chances) = args.split_at(args.len() / 2);
                (
                    "Discrete",
                    vec![
                        Notation::parameter("values").equals(list(values)),
                        Notation::parameter("probs").equals(list(chances)),
                    ],
                )
            }
            (Family::Weibull, [shape, scale]) => ("Weibull", vec![self.number(*shape), self.named("scale", *scale)]),
            (Family::Pareto, [shape, least]) => ("Pareto", vec![self.number(*shape), self.named("minimum", *least)]),
            (Family::Hypergeometric, _) => {
                let named = ["successes", "failures", "draws"].into_iter().zip(&args);
                ("Hypergeometric", named.map(|(name, count)| self.named(name, *count)).collect())
            }
            (Family::Entry(Joint::MVNormal, _), _) => {
                let normal = MVNormal::of(&dist.args);
                let size = normal.means.len();
                let entries = (0..size * size).filter_map(|k| normal.covariance(k / size, k % size).constant());
                let covariance = Vec::from_iter(entries);
                let spread = Notation::parameter("cov").equals(self.matrix(&covariance));
                return tall_call("MVNormal", [self.column(&args[..size], &covariance), spread]);
            }
            (Family::Entry(Joint::Wishart | Joint::InvWishart, _), [df, scale @ ..]) => {
                let scale = Notation::parameter("scale").equals(self.matrix(scale));
                return tall_call(dist.family.name(), [self.number(*df), scale]);
            }
            (Family::Entry(Joint::Lkj, _), [rows, eta]) => ("LKJ", vec![self.number(*rows), self.named("eta", *eta)]),
            (Family::Truncated, [lower, upper]) => {
                let start = if lower.is_finite() {
                    Notation::sign("[").then(self.number(*lower))
                } else {
                    Notation::new(r"(-\infty", "(−∞")
                };
                let end = if upper.is_finite() {
                    self.number(*upper).then(Notation::sign("]"))
                } else {
                    Notation::new(r"\infty)", "∞)")
                };
                return sentence!(TruncatedTo, law = self.usual(&dist.parts[0]), range = Notation::list([start, end]))
                    .notation();
            }
            (Family::Mixture, weights) => return self.mixture(weights, &dist.parts),
            (Family::Entry(Joint::Dirichlet, _), _) => return Notation::operator("Dirichlet").then(list(&args)),
            // The other families have the same name in the code as in a block, and no argument to name.
            (family, _) => return Notation::call(family.name(), numbers(&args)),
        };
        Notation::call(name, written)
    }

    /// A symmetric matrix that is given by rows. What is zero but for rounding shows as 0.
    pub fn matrix(self, entries: &[f64]) -> Notation {
        let size = entries.len().isqrt();
        let scale = |k: usize| (entries[k / size * (size + 1)] * entries[k % size * (size + 1)]).abs().sqrt();
        let cells =
            entries.iter().enumerate().map(|(k, x)| self.number(if x.abs() < 1e-12 * scale(k) { 0.0 } else { *x }));
        grid(&Vec::from_iter(cells), size)
    }

    /// The mean of a normal vector with this covariance.
    pub fn column(self, means: &[f64], covariance: &[f64]) -> Notation {
        let variances = covariance.iter().step_by(means.len() + 1);
        grid(
            &Vec::from_iter(means.iter().zip(variances).map(|(mean, variance)| self.location(*mean, variance.sqrt()))),
            1,
        )
    }

    fn gamma(self, shape: f64, rate: f64) -> (&'static str, Vec<Notation>) {
        let by_mean = self.is("Exponential") && self.uses("mean");
        match shape {
            1.0 if by_mean => ("Exponential", vec![self.named("mean", 1.0 / rate)]),
            1.0 if self.is("Exponential") => ("Exponential", vec![self.named("rate", rate)]),
            _ if self.is("ChiSquared") && rate == 0.5 => ("ChiSquared", vec![self.number(2.0 * shape)]),
            _ if by_mean || self.uses("scale") => ("Gamma", vec![self.number(shape), self.named("scale", 1.0 / rate)]),
            _ => ("Gamma", vec![self.number(shape), self.named("rate", rate)]),
        }
    }

    /// The speller for one part of a mixture.
    pub fn part(self, index: usize) -> Self {
        Self { spelling: self.spelling.and_then(|spelling| spelling.parts.get(index)), ..self }
    }

    /// As a term in a mixture, where a single value is a point mass.
    pub fn component(self, dist: &Dist) -> Notation {
        match (dist.family, dist.numbers().as_deref()) {
            (Family::Discrete, Some([point, _])) => Notation::name("delta", &|_| false).indexed(self.number(*point)),
            (Family::Mixture, _) => self.write(dist).bracketed(),
            _ => self.write(dist),
        }
    }

    fn mixture(self, weights: &[f64], parts: &[Dist]) -> Notation {
        let term = |(index, (weight, part)): (usize, (&f64, &Dist))| {
            self.number(*weight).then(Notation::new(r"\,", " ")).then(self.part(index).component(part))
        };
        let terms = weights.iter().zip(parts).enumerate().map(term);
        terms.reduce(|sum, term| sum.then(Notation::sign(" + ")).then(term)).unwrap_or_default()
    }
}

/// A matrix in brackets, from its cells by rows. As plain text its rows are parted by semicolons.
pub fn grid(cells: &[Notation], columns: usize) -> Notation {
    let rows = || cells.chunks(columns);
    let tex = Vec::from_iter(rows().map(|row| Vec::from_iter(row.iter().map(Notation::to_string)).join(" & ")));
    let plain =
        rows().map(|row| Notation::list(row.iter().cloned())).reduce(|a, b| a.then(Notation::sign("; ")).then(b));
    Notation::new(
        format!(r"\begin{{pmatrix}} {} \end{{pmatrix}}", tex.join(r" \\ ")),
        plain.unwrap_or_default().bracketed().label(),
    )
}

/// A call whose brackets grow with its arguments.
pub fn tall_call(name: &str, arguments: impl IntoIterator<Item = Notation>) -> Notation {
    let inside = Notation::list(arguments);
    Notation::operator(name).then(Notation::new(format!(r"\left({inside}\right)"), inside.bracketed().label()))
}
