//! What to write in place of a function that a block does not have.

use super::spellings;
use crate::bayes::check::Checked;
use crate::bayes::syntax::Call;
use crate::source::{Diagnostic, nearest};

/// Names from R, JAGS and Stan, with ours.
const RENAMED: &[(&[&str], &str)] = &[
    (&["dnorm", "norm", "N", "Gaussian"], "Normal"),
    (&["dbeta", "Be"], "Beta"),
    (&["dgamma", "Ga"], "Gamma"),
    (&["dbin", "dbinom", "Bin", "Binom"], "Binomial"),
    (&["dbern", "Bern"], "Bernoulli"),
    (&["dpois", "Pois", "Po"], "Poisson"),
    (&["dunif", "U", "Unif"], "Uniform"),
    (&["dexp", "Exp"], "Exponential"),
    (&["dt", "Student", "student_t"], "StudentT"),
    (&["dlnorm"], "LogNormal"),
    (&["dcat"], "Categorical"),
    (&["ddirch", "ddirich", "Dir"], "Dirichlet"),
    (&["dmulti", "dmultinom", "Mult"], "Multinomial"),
    (&["dmnorm", "dmvnorm", "multi_normal", "MVN"], "MVNormal"),
    (&["dweib", "dweibull"], "Weibull"),
    (&["NegativeBinomial", "dnegbin", "dnbinom", "NegBin"], "NegBinomial"),
    (&["InverseGamma", "inv_gamma", "IG"], "InvGamma"),
    (&["P", "Pr"], "prob"),
    (&["plogis", "expit", "logistic", "ilogit", "invlogit"], "inv_logit"),
    (&["qlogis"], "logit"),
    (&["phi", "Phi"], "inv_probit"),
    (&["read.csv", "read_csv", "read.table"], "csv"),
    (&["E"], "mean"),
    (&["variance", "V"], "var"),
    (&["ln"], "log"),
    (&["hdi", "HDI", "HPDI", "HPDinterval"], "hpd"),
    (&["PI", "ci", "CI"], "interval"),
    (&["is.na"], "is_na"),
    (&["rbind"], "matrix"),
    (&["len", "size"], "length"),
    (&["ceil"], "ceiling"),
    (&["t.test"], "t_test"),
    (&["binom.test"], "binom_test"),
    (&["hist", "curve", "barplot", "lines"], "plot"),
    (&["traceplot"], "trace"),
];

/// Functions from elsewhere, with the form that does their job.
const FORMS: &[(&[&str], &str)] = &[
    (
        &["pnorm", "pbeta", "pgamma", "pbinom", "ppois", "pt", "pexp", "pchisq", "punif", "cdf"],
        "write prob(Normal(0, sd = 1) <= 1.96), with the family that you need",
    ),
    (
        &["qnorm", "qbeta", "qgamma", "qbinom", "qpois", "qt", "qexp", "qchisq", "qunif"],
        "write quantile(Normal(0, sd = 1), 0.975), with the family that you need",
    ),
    (
        &["rnorm", "rbeta", "rgamma", "rbinom", "rpois", "rt", "rexp", "rchisq", "runif"],
        "write simulate(Normal(0, sd = 1), n = 20), with the family that you need",
    ),
    (&["sample"], "write simulate(Discrete(values), n = 20), which draws with replacement"),
    (&["set.seed"], "give simulate() a `seed = `, or the block a line `#| seed: 1`"),
    (&["t"], "write StudentT(df) for the distribution, or transpose(X) for a matrix"),
    (&["lm", "glm", "brm", "stan_glm"], "write y ~ Normal(linear(x + group, prior = Normal(0, sd = 10)), sd = s)"),
    (&["inprod", "dot_product"], "write sum(a * b), or X %*% b"),
    (&["pow"], "write x^y"),
    (
        &["step", "I"],
        "a condition is 1 or 0 already, as in (x > 0); to truncate, give the distribution `lower = ` or `upper = `",
    ),
    (&["equals"], "write a == b"),
    (&["scale", "standardize"], "write (x - mean(x)) / sd(x)"),
    (&["range"], "write [min(x), max(x)]"),
    (&["IQR"], "write quantile(x, 0.75) - quantile(x, 0.25)"),
    (&["weighted.mean"], "write sum(w * x) / sum(w)"),
    (&["cov", "Cov"], "write cor(x, y) * sd(x) * sd(y)"),
    (
        &["tapply", "aggregate", "by"],
        "write summary(y, by = group), or m[group] = mean(y | g == group) with a copy g of the groups",
    ),
    (
        &["apply", "sapply", "lapply", "rowMeans", "colMeans", "rowSums", "colSums", "outer", "for"],
        "write an indexed statement, as in m[i] = sample_mean(X[i, ])",
    ),
    (&["which", "subset", "filter"], "pick entries with a condition, as in y[x > 0]"),
    (&["if"], "write ifelse(condition, yes, no)"),
    (&["function"], "define a function as f(x) = x^2"),
    (&["print", "cat"], "an expression on a line of its own is shown"),
    (&["library", "require_package", "source"], "a block needs no packages, and runs no other code"),
];

pub fn unknown(checked: &Checked, call: &Call) -> Diagnostic {
    let (name, at) = (call.name.text.as_str(), &call.name.span);
    if checked.display(name).is_some() {
        return Diagnostic::error(at, format!("`{name}()` shows something, and has no value"))
            .hint("put it on a line of its own in a block");
    }
    let own = checked.program.functions.iter().map(|function| function.name.text.as_str());
    let builtins = super::all().map(|builtin| builtin.signature.name);
    let known = builtins.chain(checked.displays.iter().map(|display| display.name)).chain(spellings::names());
    let known: Vec<&str> = known.map(|name| -> &str { name }).chain(own).collect();
    let lookup = |table: &[(&[&str], &'static str)]| table.iter().find(|row| row.0.contains(&name)).map(|row| row.1);
    // A slip of the finger keeps most of a name; `head` is not a slip for `hpd`.
    let is_slip = |other: &&str| {
        strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()) <= (name.len() / 4).min(2)
    };
    let hint = match (lookup(FORMS), lookup(RENAMED).or_else(|| nearest(name, known).filter(is_slip))) {
        (Some(form), _) => form.to_owned(),
        _ if checked.node(name).is_some() => {
            format!("`{name}` is a name of this block: write {name}[j] for an entry, or {name} * (...) to multiply")
        }
        (_, Some(ours)) => format!("did you mean `{ours}`?"),
        _ if name.starts_with(char::is_uppercase) => {
            format!("the distributions are {}", Vec::from_iter(spellings::names()).join(", "))
        }
        _ => "no built-in does this; the manual lists them all, and you can define your own, as in f(x) = x^2".into(),
    };
    Diagnostic::error(at, format!("there is no function or distribution `{name}`")).hint(hint)
}
