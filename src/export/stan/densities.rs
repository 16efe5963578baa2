//! Each family in Stan: as a sampling statement, a log density and a random draw.

use crate::bayes::scope::Evaluated;
use crate::bayes::value::Axis;
use crate::export::Translator;
use crate::export::code::{Code, Precedence, list};
use crate::export::families::{Covariance, Distribution, Family, Link};
use crate::export::lines::{Body, Line};

/// One of Stan's own distributions, with its arguments.
type Named = (&'static str, Vec<Code>);

impl Distribution {
    pub fn is_discrete(&self) -> bool {
        match &self.family {
            Family::Mixture(parts) => parts.iter().all(|(_, part)| part.is_discrete()),
            family => matches!(
                family,
                Family::Bernoulli(_)
                    | Family::Binomial(..)
                    | Family::Poisson(_)
                    | Family::NegBinomial { .. }
                    | Family::NegBinomialByMean { .. }
                    | Family::BetaBinomial(..)
                    | Family::Hypergeometric { .. }
                    | Family::Categorical(_)
                    | Family::Discrete { .. }
                    | Family::Range(..)
                    | Family::Ordinal { .. }
                    | Family::Multinomial(..)
                    | Family::Point(_)
            ),
        }
    }

    pub fn has_point_mass(&self) -> bool {
        matches!(&self.family, Family::Mixture(parts) if parts.iter().any(|(_, part)| part.is_discrete()))
    }
}

impl Translator<'_> {
    fn named_in_stan(&self, family: &Family) -> Option<Named> {
        let named = |name, args: &[&Code]| Some((name, args.iter().copied().cloned().collect()));
        match family {
            Family::Normal(mean, spread) => named("normal", &[mean, &self.sd(spread)]),
            Family::LogNormal(mean, spread) => named("lognormal", &[mean, &self.sd(spread)]),
            Family::Beta(a, b) => named("beta", &[a, b]),
            Family::Gamma { shape, rate } => named("gamma", &[shape, rate]),
            Family::InvGamma { shape, scale } => named("inv_gamma", &[shape, scale]),
            Family::Exponential { rate } => named("exponential", &[rate]),
            Family::ChiSquared(df) => named("chi_square", &[df]),
            Family::Weibull { shape, scale } => named("weibull", &[shape, scale]),
            Family::Pareto { shape, minimum } => named("pareto", &[minimum, shape]),
            Family::Laplace(location, scale) => named("double_exponential", &[location, scale]),
            Family::Logistic(location, scale) => named("logistic", &[location, scale]),
            Family::StudentT { df: Code { number: Some(1.0), .. }, location, scale } => {
                named("cauchy", &[location, scale])
            }
            Family::StudentT { df, location, scale } => named("student_t", &[df, location, scale]),
            Family::Uniform(lo, hi) => named("uniform", &[lo, hi]),
            Family::Bernoulli(p) => named("bernoulli", &[p]),
            Family::Binomial(n, p) => named("binomial", &[n, p]),
            Family::Poisson(rate) => named("poisson", &[rate]),
            Family::NegBinomial { size, prob } => {
                named("neg_binomial", &[size, &self.ratio(prob, Code::from(1.0) - prob)])
            }
            Family::NegBinomialByMean { size, mean } => named("neg_binomial_2", &[mean, size]),
            Family::BetaBinomial(n, a, b) => named("beta_binomial", &[n, a, b]),
            Family::Hypergeometric { successes, failures, draws } => {
                named("hypergeometric", &[draws, successes, failures])
            }
            Family::Categorical(probs) => named("categorical", &[probs]),
            Family::Range(from, to) => named("discrete_range", &[from, to]),
            Family::Ordinal { link: Link::Logit, eta, cuts, .. } => named("ordered_logistic", &[eta, cuts]),
            Family::Ordinal { link: Link::Probit, eta, cuts, .. } => named("ordered_probit", &[eta, cuts]),
            Family::Dirichlet(alpha) => named("dirichlet", &[alpha]),
            Family::Multinomial(_, probs) => named("multinomial", &[probs]),
            Family::MVNormal(mean, Covariance::Matrix(covariance)) => named("multi_normal", &[mean, covariance]),
            Family::MVNormal(mean, Covariance::Precision(precision)) => named("multi_normal_prec", &[mean, precision]),
            Family::MVNormal(mean, Covariance::Scaled { sds, correlation }) => {
                named("multi_normal", &[mean, &Code::call("quad_form_diag", [correlation.clone(), sds.clone()])])
            }
            Family::Lkj(eta) => named("lkj_corr", &[eta]),
            Family::Wishart(df, scale) => named("wishart", &[df, scale]),
            Family::InvWishart(df, scale) => named("inv_wishart", &[df, scale]),
            Family::LogitNormal(..)
            | Family::F(..)
            | Family::Flat
            | Family::Kernel(_)
            | Family::Discrete { .. }
            | Family::Point(_)
            | Family::Mixture(_)
            | Family::Ordered(_) => None,
        }
    }

    /// `None` where Stan has no generator for it. `draw` holds the axes of a vector or a matrix.
    pub fn random_draw(&self, distribution: &Distribution, draw: &[Axis]) -> Option<Code> {
        let generate = |(name, args): Named| Code::call(&format!("{name}_rng"), args);
        let value = match &distribution.family {
            Family::LogitNormal(mean, spread) => {
                Code::call("inv_logit", [generate(("normal", vec![mean.clone(), self.sd(spread)]))])
            }
            Family::Multinomial(n, probs) => generate(("multinomial", vec![probs.clone(), n.clone()])),
            Family::Lkj(eta) => {
                generate(("lkj_corr", vec![(draw.first().map_or(2, |axis| axis.len()) as f64).into(), eta.clone()]))
            }
            Family::Discrete { values, probs, is_whole: true, .. } => Code::call(
                "to_int",
                [Code::atom(format!("({values})")).subscripted(&[generate(("categorical", vec![probs.clone()]))])],
            ),
            Family::Discrete { values, probs, .. } => {
                Code::atom(format!("({values})")).subscripted(&[generate(("categorical", vec![probs.clone()]))])
            }
            family => generate(self.named_in_stan(family)?),
        };
        match distribution.bounds {
            _ if distribution.is_half => Some(Code::call("abs", [value])),
            [None, None] => Some(value),
            _ => None,
        }
    }

    fn function_of(&self, suffix: &str, x: &Code, (name, args): Named) -> Code {
        Code::atom(format!("{name}_{suffix}({x} | {})", list(args)))
    }

    /// With all its constants, as a mixture needs.
    fn ln_density(&self, x: &Code, distribution: &Distribution) -> Evaluated<Code> {
        let log = |x: Code| Code::call("log", [x]);
        let refusal = || self.refusal(&distribution.span, &format!("`{}`", distribution.span.text()));
        let plain = match &distribution.family {
            Family::LogitNormal(mean, spread) => {
                let odds = Code::call("logit", [x.clone()]);
                self.function_of("lpdf", &odds, ("normal", vec![mean.clone(), self.sd(spread)]))
                    - log(x.clone())
                    - Code::call("log1m", [x.clone()])
            }
            Family::Kernel(density) => return Ok(log(density.clone())),
            Family::Point(value) => self.choice(
                &x.joined(" == ", value, Precedence::Comparison),
                0.0.into(),
                Code::call("negative_infinity", []),
            ),
            Family::Mixture(parts) => self.mixture_density(x, parts, distribution.is_discrete())?,
            family => self.function_of(
                if distribution.is_discrete() { "lpmf" } else { "lpdf" },
                x,
                self.named_in_stan(family).ok_or_else(refusal)?,
            ),
        };
        match distribution.bounds {
            _ if distribution.is_half => Ok(plain + log(2.0.into())),
            [None, None] => Ok(plain),
            _ => Err(refusal()),
        }
    }

    fn mixture_density(&self, x: &Code, parts: &[(Code, Distribution)], is_discrete: bool) -> Evaluated<Code> {
        let (points, rest): (Vec<_>, Vec<_>) =
            parts.iter().partition(|(_, part)| !is_discrete && matches!(part.family, Family::Point(_)));
        if let Some((_, part)) = rest.iter().find(|(_, part)| part.is_discrete() != is_discrete) {
            return Err(self.refusal(&part.span, "a mixture of counts and continuous values"));
        }
        let term = |(weight, part): &&(Code, Distribution)| {
            Ok(Code::call("log", [weight.clone()]) + self.ln_density(x, part)?)
        };
        let mut terms = rest.iter().map(term).collect::<Evaluated<Vec<Code>>>()?;
        let spread = if terms.len() == 1 {
            terms.remove(0)
        } else {
            Code::call("log_sum_exp", [Code::atom(format!("{{{}}}", list(terms)))])
        };
        // A value at a point came from the point.
        let hurdle = |rest: Code, (weight, part): &(Code, Distribution)| match &part.family {
            Family::Point(value) => {
                self.choice(&x.joined(" == ", value, Precedence::Comparison), Code::call("log", [weight.clone()]), rest)
            }
            _ => rest,
        };
        Ok(points.into_iter().fold(spread, hurdle))
    }

    pub fn sampling_statement(&self, line: &Line, distribution: &Distribution, body: &mut Body) -> Evaluated<()> {
        let left = line.left();
        match (&distribution.family, self.named_in_stan(&distribution.family)) {
            (Family::Flat, _) => {}
            (Family::Ordered(each), _) => {
                let entry = |k: usize| {
                    line.name.clone().subscripted(&[&line.subscripts[..], &[(k as f64 + 1.0).into()]].concat())
                };
                let terms = each
                    .iter()
                    .enumerate()
                    .map(|(k, own)| Ok(format!("target += {};", self.ln_density(&entry(k), own)?)));
                body.push(&line.loops, terms.collect::<Evaluated<Vec<_>>>()?);
            }
            (_, None) => body.push(&line.loops, [format!("target += {};", self.ln_density(&left, distribution)?)]),
            (_, Some(named)) if distribution.is_half || distribution.bounds.iter().all(Option::is_none) => {
                let (name, args) = on_link_scale(named);
                match vectorised(line, name, &args) {
                    Some(args) => body.push(&[], [format!("{} ~ {};", line.name, Code::call(name, args))]),
                    None => body.push(&line.loops, [format!("{left} ~ {};", Code::call(name, args))]),
                }
            }
            (_, Some((name, args))) => {
                let bounds = distribution.bounds.iter().map(|bound| bound.clone().unwrap_or(Code::atom("")));
                body.push(&line.loops, [format!("{left} ~ {} T[{}];", Code::call(name, args), list(bounds))]);
            }
        }
        Ok(())
    }

    /// `side` is 1 where the value is a lower bound, −1 where it is an upper one, and otherwise 0.
    pub fn censored_statements(
        &self,
        line: &Line,
        distribution: &Distribution,
        side: &Code,
        has_left: bool,
    ) -> Evaluated<Vec<String>> {
        let named =
            self.named_in_stan(&distribution.family).filter(|_| distribution.bounds.iter().all(Option::is_none));
        let named = named.ok_or_else(|| {
            self.refusal(&distribution.span, &format!("censored data from `{}`", distribution.span.text()))
        })?;
        let above = line.left().shifted(-f64::from(distribution.is_discrete()));
        let mut statements =
            vec![format!("if ({side} == 1) target += {};", self.function_of("lccdf", &above, named.clone()))];
        statements.extend(has_left.then(|| {
            format!("else if ({side} == -1) target += {};", self.function_of("lcdf", &line.left(), named.clone()))
        }));
        statements.push(format!("else {} ~ {};", line.left(), Code::call(named.0, named.1)));
        Ok(statements)
    }
}

/// `bernoulli_logit(eta)` for `bernoulli(inv_logit(eta))`, which keeps its digits.
fn on_link_scale((name, mut args): Named) -> Named {
    let (linked, inverse, place) = match name {
        "bernoulli" => ("bernoulli_logit", "inv_logit", 0),
        "binomial" => ("binomial_logit", "inv_logit", 1),
        "poisson" => ("poisson_log", "exp", 0),
        "neg_binomial_2" => ("neg_binomial_2_log", "exp", 0),
        "categorical" => ("categorical_logit", "softmax", 0),
        _ => return (name, args),
    };
    let Some(inner) = args[place].inside(inverse) else { return (name, args) };
    args[place] = inner;
    (linked, args)
}

/// The arguments for the whole vector at once, if each is one number or a whole vector.
fn vectorised(line: &Line, name: &str, args: &[Code]) -> Option<Vec<Code>> {
    let ([only], [subscript]) = (&line.loops[..], &line.subscripts[..]) else { return None };
    let takes_vector = name.starts_with("categorical") || name.starts_with("ordered") || name == "hypergeometric";
    let variable = &only.variable.text;
    let whole = |arg: &Code| match arg.text.strip_suffix(&format!("[{variable}]")) {
        Some(vector) if vector.chars().all(|c| c.is_alphanumeric() || c == '_') => Some(Code::atom(vector)),
        _ => (!arg.mentions(variable)).then(|| arg.clone()),
    };
    let is_plain = only.is_whole && subscript.text == *variable && line.draw.is_empty() && line.node.draws.len() <= 1;
    (is_plain && !takes_vector).then(|| args.iter().map(whole).collect())?
}
