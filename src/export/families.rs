//! A distribution as it was written, in one standard parameterisation of its family.

use super::Translator;
use super::code::Code;
use super::lines::{Context, Line};
use crate::bayes::builtin::outline;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::{Argument, Call, Expr, ExprKind, Operator};
use crate::bayes::value::{Array, Value};
use crate::source::Span;

/// The spread of a normal, in the form that the author chose.
pub enum Spread {
    Sd(Code),
    Variance(Code),
    Precision(Code),
}

pub enum Covariance {
    Matrix(Code),
    Precision(Code),
    Scaled { sds: Code, correlation: Code },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Logit,
    Probit,
}

pub enum Family {
    Normal(Code, Spread),
    LogNormal(Code, Spread),
    LogitNormal(Code, Spread),
    Beta(Code, Code),
    Gamma {
        shape: Code,
        rate: Code,
    },
    InvGamma {
        shape: Code,
        scale: Code,
    },
    Exponential {
        rate: Code,
    },
    ChiSquared(Code),
    F(Code, Code),
    Weibull {
        shape: Code,
        scale: Code,
    },
    Pareto {
        shape: Code,
        minimum: Code,
    },
    Laplace(Code, Code),
    Logistic(Code, Code),
    StudentT {
        df: Code,
        location: Code,
        scale: Code,
    },
    Uniform(Code, Code),
    Flat,
    /// The density, up to a constant.
    Kernel(Code),
    Bernoulli(Code),
    Binomial(Code, Code),
    Poisson(Code),
    NegBinomial {
        size: Code,
        prob: Code,
    },
    NegBinomialByMean {
        size: Code,
        mean: Code,
    },
    BetaBinomial(Code, Code, Code),
    Hypergeometric {
        successes: Code,
        failures: Code,
        draws: Code,
    },
    /// On 1, 2, ….
    Categorical(Code),
    Discrete {
        values: Code,
        probs: Code,
        count: usize,
        /// Whether every value is known to be a whole number.
        is_whole: bool,
    },
    /// Equally likely whole numbers, from one to the other.
    Range(Code, Code),
    Ordinal {
        link: Link,
        eta: Code,
        cuts: Code,
        each: Vec<Code>,
    },
    Point(Code),
    Mixture(Vec<(Code, Distribution)>),
    Dirichlet(Code),
    Multinomial(Code, Code),
    MVNormal(Code, Covariance),
    Lkj(Code),
    Wishart(Code, Code),
    InvWishart(Code, Code),
    /// The distribution of each entry before they are put in order.
    Ordered(Vec<Distribution>),
}

impl Family {
    /// The ends of a continuous one, where it has any.
    fn range(&self) -> [Option<Code>; 2] {
        let zero = || Some(Code::from(0.0));
        match self {
            Self::Beta(..) | Self::LogitNormal(..) => [zero(), Some(1.0.into())],
            Self::LogNormal(..)
            | Self::Gamma { .. }
            | Self::InvGamma { .. }
            | Self::Exponential { .. }
            | Self::ChiSquared(_)
            | Self::F(..)
            | Self::Weibull { .. } => [zero(), None],
            Self::Pareto { minimum, .. } => [Some(minimum.clone()), None],
            Self::Uniform(lo, hi) => [Some(lo.clone()), Some(hi.clone())],
            Self::Mixture(parts) => [(0, f64::min as fn(f64, f64) -> f64), (1, f64::max)].map(|(end, widest)| {
                let ends =
                    parts.iter().map(|(_, part)| part.support()[end].as_ref()?.number).collect::<Option<Vec<f64>>>()?;
                ends.into_iter().reduce(widest).map(Code::from)
            }),
            _ => [None, None],
        }
    }
}

pub struct Distribution {
    pub family: Family,
    pub bounds: [Option<Code>; 2],
    /// Whether it is one side of a distribution that is symmetric about 0.
    pub is_half: bool,
    /// As the author called it.
    pub name: String,
    pub span: Span,
}

impl Distribution {
    /// The bounds of a parameter that has it.
    pub fn support(&self) -> [Option<Code>; 2] {
        let [lower, upper] = self.family.range();
        [self.bounds[0].clone().or(lower), self.bounds[1].clone().or(upper)]
    }
}

/// A call's arguments by the manual's names for them.
struct Written<'a> {
    translator: &'a Translator<'a>,
    call: &'a Call,
    names: Vec<&'static str>,
    at: &'a [Code],
    context: Context<'a>,
}

impl Written<'_> {
    fn expr(&self, name: &str) -> Option<&Expr> {
        self.names.iter().position(|own| *own == name).map(|place| &self.call.args[place].value)
    }

    fn has(&self, name: &str) -> bool {
        self.expr(name).is_some()
    }

    fn required(&self, name: &str) -> Evaluated<&Expr> {
        self.expr(name)
            .ok_or_else(|| self.translator.refusal(&self.call.span, &format!("this form of {}", self.call.name.text)))
    }

    fn real(&self, name: &str) -> Evaluated<Code> {
        self.translator.as_reals(|| self.translator.scalar(self.required(name)?, self.at, self.context))
    }

    fn or(&self, name: &str, default: f64) -> Evaluated<Code> {
        if self.has(name) { self.real(name) } else { Ok(default.into()) }
    }

    fn count(&self, name: &str) -> Evaluated<Code> {
        self.translator.as_integers(|| self.translator.scalar(self.required(name)?, self.at, self.context))
    }

    fn whole(&self, name: &str) -> Evaluated<Code> {
        self.translator.whole(self.required(name)?, self.context)
    }

    fn spread(&self) -> Evaluated<Spread> {
        match (self.has("sd"), self.has("var")) {
            (true, _) => self.real("sd").map(Spread::Sd),
            (_, true) => self.real("var").map(Spread::Variance),
            _ => self.real("precision").map(Spread::Precision),
        }
    }

    fn variance(&self) -> Evaluated<Code> {
        if self.has("var") { self.real("var") } else { self.real("sd").map(|sd| sd.squared()) }
    }

    /// The two numbers of a known distribution, such as one that was given by its quantiles.
    fn numbers(&self) -> Evaluated<[Code; 2]> {
        let expr = Expr { kind: ExprKind::Call(self.call.clone()), span: self.call.span.clone() };
        let varies = self.translator.type_of(&expr, self.context)?.varies;
        match self.translator.sample(&expr, self.context)? {
            Value::Distribution(own) if !varies && let Some(&[a, b]) = own.dists[0].numbers().as_deref() => {
                Ok([a.into(), b.into()])
            }
            _ => Err(self.translator.unwritable(&expr)),
        }
    }

    fn family(&self) -> Evaluated<Family> {
        let ratio = |a: Code, b: Code| self.translator.ratio(a, b);
        let name = self.call.name.text.as_str();
        if self.has("quantiles") {
            let [a, b] = self.numbers()?;
            return Ok(match name {
                "Normal" => Family::Normal(a, Spread::Sd(b)),
                "LogNormal" => Family::LogNormal(a, Spread::Sd(b)),
                "Beta" => Family::Beta(a, b),
                _ => Family::Gamma { shape: a, rate: b },
            });
        }
        let student = |df: Code, location: Code| Ok(Family::StudentT { df, location, scale: self.or("scale", 1.0)? });
        let ordinal = |link| {
            let each = self.translator.entries(self.required("cuts")?, self.context)?;
            Ok(Family::Ordinal { link, eta: self.real("eta")?, cuts: self.whole("cuts")?, each })
        };
        Ok(match name {
            "Normal" => Family::Normal(self.real("mean")?, self.spread()?),
            "HalfNormal" => Family::Normal(0.0.into(), self.spread()?),
            "LogNormal" => Family::LogNormal(self.real("mean")?, self.spread()?),
            "LogitNormal" => Family::LogitNormal(self.real("mean")?, self.spread()?),
            "Beta" if self.has("a") => Family::Beta(self.real("a")?, self.real("b")?),
            "Beta" => {
                let (mean, rest) = (self.real("mean")?, Code::from(1.0) - self.real("mean")?);
                let size = if self.has("size") {
                    self.real("size")?
                } else {
                    ratio(mean.clone() * &rest, self.variance()?) - 1.0
                };
                Family::Beta(mean * &size, rest * size)
            }
            "Gamma" if self.has("rate") => Family::Gamma { shape: self.real("shape")?, rate: self.real("rate")? },
            "Gamma" if self.has("scale") => {
                Family::Gamma { shape: self.real("shape")?, rate: ratio(1.0.into(), self.real("scale")?) }
            }
            "Gamma" => Family::Gamma {
                shape: ratio(self.real("mean")?.squared(), self.variance()?),
                rate: ratio(self.real("mean")?, self.variance()?),
            },
            "InvGamma" => Family::InvGamma { shape: self.real("shape")?, scale: self.real("scale")? },
            "ScaledInvChiSquared" => Family::InvGamma {
                shape: ratio(self.real("df")?, 2.0.into()),
                scale: ratio(self.real("df")? * self.real("var")?, 2.0.into()),
            },
            "Exponential" if self.has("rate") => Family::Exponential { rate: self.real("rate")? },
            "Exponential" => Family::Exponential { rate: ratio(1.0.into(), self.real("mean")?) },
            "ChiSquared" => Family::ChiSquared(self.real("df")?),
            "F" => Family::F(self.real("df1")?, self.real("df2")?),
            "Weibull" => Family::Weibull { shape: self.real("shape")?, scale: self.real("scale")? },
            "Pareto" => Family::Pareto { shape: self.real("shape")?, minimum: self.real("minimum")? },
            "Laplace" => Family::Laplace(self.real("location")?, self.real("scale")?),
            "Logistic" => Family::Logistic(self.real("location")?, self.real("scale")?),
            "StudentT" | "HalfStudentT" => return student(self.real("df")?, self.or("location", 0.0)?),
            "Cauchy" | "HalfCauchy" => return student(1.0.into(), self.or("location", 0.0)?),
            "Uniform" => Family::Uniform(self.real("lo")?, self.real("hi")?),
            "Flat" => Family::Flat,
            "Kernel" => Family::Kernel(self.real("")?),
            "Bernoulli" => Family::Bernoulli(self.real("p")?),
            "Binomial" => Family::Binomial(self.count("n")?, self.real("p")?),
            "Poisson" => Family::Poisson(self.real("rate")?),
            "Geometric" => Family::NegBinomial { size: 1.0.into(), prob: self.real("p")? },
            "NegBinomial" if self.has("prob") => {
                Family::NegBinomial { size: self.real("size")?, prob: self.real("prob")? }
            }
            "NegBinomial" => Family::NegBinomialByMean { size: self.real("size")?, mean: self.real("mean")? },
            "BetaBinomial" => Family::BetaBinomial(self.count("n")?, self.real("a")?, self.real("b")?),
            "Hypergeometric" => Family::Hypergeometric {
                successes: self.count("successes")?,
                failures: self.count("failures")?,
                draws: self.count("draws")?,
            },
            "Categorical" => Family::Categorical(self.whole("probs")?),
            "Discrete" => self.discrete()?,
            "OrderedLogit" => return ordinal(Link::Logit),
            "OrderedProbit" => return ordinal(Link::Probit),
            "Mixture" => self.mixture()?,
            "Dirichlet" => Family::Dirichlet(self.whole("alpha")?),
            "Multinomial" => Family::Multinomial(self.count("n")?, self.whole("probs")?),
            "MVNormal" => Family::MVNormal(self.vector("mean")?, self.covariance()?),
            "LKJ" => Family::Lkj(self.real("eta")?),
            "Wishart" => Family::Wishart(self.real("df")?, self.whole("scale")?),
            "InvWishart" => Family::InvWishart(self.real("df")?, self.whole("scale")?),
            _ => return Err(self.translator.refusal(&self.call.span, name)),
        })
    }

    fn is_one_number(&self, name: &str) -> Evaluated<bool> {
        Ok(self.translator.type_of(self.required(name)?, self.context)?.rank == 0)
    }

    /// How many entries a multivariate normal has.
    fn dimension(&self) -> Evaluated<usize> {
        let side = |arg: &Argument| {
            Ok(self.translator.sample(&arg.value, self.context)?.shape().axes().last().map_or(1, |axis| axis.len()))
        };
        self.call.args.iter().map(side).try_fold(1, |most, side: Evaluated<usize>| Ok(most.max(side?)))
    }

    /// A vector of a multivariate normal, for which one number may stand.
    fn vector(&self, name: &str) -> Evaluated<Code> {
        if self.is_one_number(name)? {
            return Ok(self.translator.repeated(self.real(name)?, self.dimension()?));
        }
        self.whole(name)
    }

    /// The matrix, for which one number may stand that every pair shares.
    fn correlation(&self) -> Evaluated<Code> {
        if !self.is_one_number("cor")? {
            return self.whole("cor");
        }
        let (shared, side) = (self.real("cor")?, self.dimension()?);
        let ones = (0..side * side).map(|k| f64::from(k % (side + 1) == 0));
        let identity = Array::over(&[Array::of_length(side), Array::of_length(side)]).with(ones);
        let identity = self.translator.as_reals(|| self.translator.datum(&format!("identity {side}"), "I", identity));
        Ok(Code::atom(format!("({})", (Code::from(1.0) - shared.clone()) * identity + shared)))
    }

    fn covariance(&self) -> Evaluated<Covariance> {
        match (self.has("cov"), self.has("precision")) {
            (true, _) => self.whole("cov").map(Covariance::Matrix),
            (_, true) => self.whole("precision").map(Covariance::Precision),
            _ => Ok(Covariance::Scaled { sds: self.vector("sd")?, correlation: self.correlation()? }),
        }
    }

    fn discrete(&self) -> Evaluated<Family> {
        let translator = self.translator;
        let Some(values) = self.expr("values") else {
            let chances = self.call.args.iter().map(|arg| translator.scalar(&arg.value, self.at, self.context));
            return Ok(Family::Categorical(translator.vector_of(chances.collect::<Evaluated<_>>()?)));
        };
        if let (ExprKind::Binary(Operator::Range, from, to), false) = (&values.kind, self.has("probs")) {
            let [from, to] =
                [from, to].map(|end| translator.as_integers(|| translator.scalar(end, self.at, self.context)));
            return Ok(Family::Range(from?, to?));
        }
        let listed = translator.sample(values, self.context)?;
        let count = listed.shape().len();
        let probs = if self.has("probs") { self.whole("probs")? } else { translator.equal_chances(count) };
        let is_whole =
            |value: &Value| value.terms().iter().all(|term| term.constant().is_some_and(|x| x.fract() == 0.0));
        let is_whole = translator.values(values, self.context)?.iter().flatten().all(is_whole);
        let counts_up = listed.estimates().iter().map(|x| x.value).eq((1..=count).map(|k| k as f64));
        Ok(
            match matches!(listed, Value::Texts(_)) || (counts_up && !translator.type_of(values, self.context)?.varies)
            {
                true => Family::Categorical(probs),
                false => Family::Discrete { values: self.whole("values")?, probs, count, is_whole },
            },
        )
    }

    fn mixture(&self) -> Evaluated<Family> {
        let mut own = self
            .call
            .args
            .iter()
            .zip(&self.names)
            .filter(|(_, name)| !["lower", "upper"].contains(name))
            .map(|(arg, _)| &arg.value);
        let weights = own.next().map(|weights| self.translator.entries(weights, self.context)).transpose()?;
        let part =
            |(weight, part): (Code, &Expr)| Ok((weight, self.translator.distribution_at(part, self.at, self.context)?));
        weights.unwrap_or_default().into_iter().zip(own).map(part).collect::<Evaluated<_>>().map(Family::Mixture)
    }
}

impl Translator<'_> {
    pub fn distribution(&self, line: &Line) -> Evaluated<Distribution> {
        if let Some((statistic, size)) = &line.statistic {
            return self.pooled(self.distribution_at(&line.value, &line.at, line.context())?, *statistic, size.clone());
        }
        let call = line.value.call_of("Ordered");
        let (Some(call), [axis]) = (call, &line.draw[..]) else {
            return self.distribution_at(&line.value, &line.at, line.context());
        };
        let each =
            (1..=axis.len()).map(|k| self.distribution_at(&call.args[0].value, &[(k as f64).into()], line.context()));
        let family = Family::Ordered(each.collect::<Evaluated<_>>()?);
        Ok(Distribution {
            family,
            bounds: [None, None],
            is_half: false,
            name: call.name.text.clone(),
            span: call.span.clone(),
        })
    }

    fn distribution_at(&self, expr: &Expr, at: &[Code], context: Context) -> Evaluated<Distribution> {
        let span = expr.span.clone();
        let Some((call, outline)) = expr.call().and_then(|call| Some((call, outline(call)?))) else {
            if self.type_of(expr, context)?.is_unknown() {
                return Err(self.unwritable(expr));
            }
            let family = Family::Point(self.scalar(expr, at, context)?);
            return Ok(Distribution {
                family,
                bounds: [None, None],
                is_half: false,
                name: "a point mass".into(),
                span,
            });
        };
        let written = Written { translator: self, call, names: outline?.names, at, context };
        let bound = |name: &str| {
            let is_finite = |expr: &&Expr| !expr.names().contains("Inf");
            written.expr(name).filter(is_finite).map(|_| written.real(name)).transpose()
        };
        let (is_half, [lower, upper]) = (call.name.text.starts_with("Half"), [bound("lower")?, bound("upper")?]);
        let family = written.family()?;
        let [floor, ceiling] = if is_half { [Some(0.0.into()), None] } else { family.range() };
        let bounds = [
            lower.map(|lower| self.tighter("max", lower, floor)).or(is_half.then(|| 0.0.into())),
            upper.map(|upper| self.tighter("min", upper, ceiling)),
        ];
        let is_half = is_half && !written.has("lower") && !written.has("upper");
        Ok(Distribution { family, bounds, is_half, name: call.name.text.clone(), span })
    }

    /// A bound that the author states cannot widen the family's own range. `pick` is `max` or `min`.
    fn tighter(&self, pick: &str, stated: Code, own: Option<Code>) -> Code {
        let Some(own) = own else { return stated };
        match stated.number.zip(own.number) {
            Some((a, b)) => {
                if (a > b) == (pick == "max") {
                    stated
                } else {
                    own
                }
            }
            None => self.extreme(pick, own, stated),
        }
    }

    pub fn equal_chances(&self, count: usize) -> Code {
        self.repeated(self.ratio(1.0, count as f64), count)
    }

    fn repeated(&self, entry: Code, count: usize) -> Code {
        let repeat = if self.language == super::Language::Stan { "rep_vector" } else { "rep" };
        Code::call(repeat, [entry, (count as f64).into()])
    }

    pub fn sd(&self, spread: &Spread) -> Code {
        match spread {
            Spread::Sd(sd) => sd.clone(),
            Spread::Variance(variance) => variance.sqrt(),
            Spread::Precision(precision) => self.ratio(1.0, precision.sqrt()),
        }
    }

    pub fn precision(&self, spread: &Spread) -> Code {
        match spread {
            Spread::Sd(sd) => self.ratio(1.0, sd.squared()),
            Spread::Variance(variance) => self.ratio(1.0, variance),
            Spread::Precision(precision) => precision.clone(),
        }
    }
}
