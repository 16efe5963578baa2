//! The functions that a block can call, other than displays.

mod arguments;
mod check;
mod distribution;
mod evidence;
mod forms;
mod numbers;
pub mod sample;
mod simulate;
mod solve;
mod spellings;
mod summaries;
mod vectors;

pub use arguments::Arguments;
pub use check::check;
pub use vectors::{concatenate, counting};

use super::data;
use super::scope::{Evaluated, Place, Scope};
use super::syntax::Call;
use crate::source::{Diagnostic, nearest};
use crate::stats::term::{Binary, Unary};

/// Statements that show something and have no value.
pub const DISPLAYS: &[&str] = &[
    "acf",
    "boxplot",
    "check",
    "forest",
    "head",
    "plot_residuals",
    "qqnorm",
    "tree",
    "derivation",
    "diagnostics",
    "distribution",
    "model",
    "plot",
    "plot_fit",
    "plot_predictive",
    "slider",
    "summary",
    "table",
    "trace",
    "updates",
];

type Function = fn(&Arguments) -> Evaluated;

/// Each function with its parameters. A `?` marks an optional one, and `...` takes any number.
const FUNCTIONS: &[(&str, &[&str], Function)] = &[
    ("exp", &["x"], |args| numbers::unary(args, Unary::Exp)),
    ("log", &["x"], |args| numbers::unary(args, Unary::Ln)),
    ("abs", &["x"], |args| numbers::unary(args, Unary::Abs)),
    ("logit", &["x"], |args| numbers::unary(args, Unary::Logit)),
    ("inv_logit", &["x"], |args| numbers::unary(args, Unary::InvLogit)),
    ("inv_probit", &["x"], |args| numbers::unary(args, Unary::Phi)),
    ("sqrt", &["x"], numbers::sqrt),
    ("log10", &["x"], numbers::log10),
    ("floor", &["x"], |args| numbers::whole(args, f64::floor)),
    ("ceiling", &["x"], |args| numbers::whole(args, f64::ceil)),
    ("choose", &["n", "k"], numbers::choose),
    ("ifelse", &["condition", "yes", "no"], numbers::ifelse),
    ("round", &["x", "digits?"], numbers::round),
    ("percent", &["x", "digits?"], numbers::percent),
    ("c", &["..."], |args| concatenate(args.scope, &args.rest, &args.call.span, args.place)),
    ("seq", &["from", "to", "by?", "length?"], vectors::seq),
    ("rep", &["x", "times"], vectors::rep),
    ("length", &["x"], vectors::length),
    ("sum", &["x"], vectors::sum),
    ("min", &["..."], |args| vectors::extreme(args, Binary::Min)),
    ("max", &["..."], |args| vectors::extreme(args, Binary::Max)),
    ("stats", &["n", "mean?", "sd?", "sum?", "var?"], data::stats),
    ("csv", &["file", "decimal?", "missing?"], data::csv),
    ("simulate", &["x", "n?", "seed?"], simulate::simulate),
    ("prior", &["x"], |args| args.scope.before_data(args.expr("x"), args.place)),
    ("mean", &["x"], |args| summaries::single(args, |marginal| marginal.mean(), sample::mean)),
    ("median", &["x"], |args| summaries::single(args, |marginal| marginal.median(), sample::median)),
    ("mode", &["x"], |args| summaries::single(args, |marginal| marginal.mode(), sample::mode)),
    ("sd", &["x"], |args| summaries::single(args, |marginal| marginal.sd(), sample::sd)),
    ("var", &["x"], |args| summaries::single(args, |marginal| marginal.variance(), sample::variance)),
    ("cor", &["x", "y"], summaries::correlation),
    ("quantile", &["x", "probs"], summaries::quantile),
    ("density", &["x", "at"], summaries::density),
    ("prob", &["condition"], summaries::prob),
    ("interval", &["x", "level?"], summaries::interval),
    ("hpd", &["x", "level?"], summaries::hpd),
    ("mle", &["x"], evidence::mle),
    ("se", &["x"], evidence::se),
    ("confint", &["x", "level?"], evidence::confint),
    ("log_evidence", &[], evidence::log_evidence),
    ("bayes_factor", &["hypothesis"], evidence::bayes_factor),
    ("solve", &["name", "equation", "between"], solve::solve),
];

/// Names from R, JAGS and Stan, with ours.
const ELSEWHERE: &[(&[&str], &str)] = &[
    (&["dnorm", "norm", "N", "Gaussian"], "Normal"),
    (&["dbeta", "Be"], "Beta"),
    (&["dgamma", "Ga"], "Gamma"),
    (&["dbin", "dbinom", "Bin", "Binom"], "Binomial"),
    (&["dbern", "Bern"], "Bernoulli"),
    (&["dpois", "Pois", "Po"], "Poisson"),
    (&["dunif", "U", "Unif"], "Uniform"),
    (&["dexp", "Exp"], "Exponential"),
    (&["dt", "t", "Student", "student_t"], "StudentT"),
    (&["NegativeBinomial", "dnegbin", "NegBin"], "NegBinomial"),
    (&["InverseGamma", "inv_gamma", "IG"], "InvGamma"),
    (&["qnorm", "qbeta", "qgamma"], "quantile"),
    (&["pnorm", "pbeta", "pgamma", "P", "Pr"], "prob"),
    (&["rnorm", "rbeta", "rgamma", "rbinom", "sample"], "simulate"),
    (&["plogis", "expit", "logistic", "ilogit"], "inv_logit"),
    (&["read.csv", "read_csv"], "csv"),
    (&["E"], "mean"),
    (&["variance"], "var"),
    (&["ln"], "log"),
    (&["hdi"], "hpd"),
];

pub fn call(scope: &Scope, call: &Call, place: Place) -> Evaluated {
    let name = call.name.text.as_str();
    if let Some((_, parameters, function)) = FUNCTIONS.iter().find(|function| function.0 == name) {
        return function(&Arguments::bind(scope, call, parameters, place)?);
    }
    distribution::call(scope, call, place).unwrap_or_else(|| Err(unknown(call)))
}

fn unknown(call: &Call) -> Diagnostic {
    let name = call.name.text.as_str();
    if DISPLAYS.contains(&name) {
        return Diagnostic::error(&call.name.span, format!("`{name}()` shows something, and has no value"))
            .hint("put it on a line of its own in a block");
    }
    let known = FUNCTIONS.iter().map(|function| function.0).chain(DISPLAYS.iter().copied()).chain(spellings::names());
    let borrowed = ELSEWHERE.iter().find(|(theirs, _)| theirs.contains(&name)).map(|(_, ours)| *ours);
    let hint = match borrowed.or_else(|| nearest(name, known)) {
        Some(ours) => format!("did you mean `{ours}`?"),
        None => format!("the distributions are {}", spellings::names().collect::<Vec<_>>().join(", ")),
    };
    Diagnostic::error(&call.name.span, format!("there is no function or distribution `{name}`")).hint(hint)
}
