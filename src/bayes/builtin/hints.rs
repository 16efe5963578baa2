//! What to write in place of a function that a block does not have.

use super::spellings;
use super::translations::translations;
use crate::bayes::check::Checked;
use crate::bayes::syntax::Call;
use crate::source::{Diagnostic, nearest};

/// Names from R, JAGS and Stan, with ours.
const RENAMED: &[(&[&str], &str)] = &[
    (&["norm", "N", "Gaussian"], "Normal"),
    (&["Be"], "Beta"),
    (&["Ga"], "Gamma"),
    (&["Bin", "Binom"], "Binomial"),
    (&["dbern", "Bern"], "Bernoulli"),
    (&["Pois", "Po"], "Poisson"),
    (&["U", "Unif"], "Uniform"),
    (&["Exp"], "Exponential"),
    (&["Student", "student_t"], "StudentT"),
    (&["dcat"], "Categorical"),
    (&["ddirch", "ddirich", "Dir"], "Dirichlet"),
    (&["dmultinom", "Mult"], "Multinomial"),
    (&["dmvnorm", "MVN"], "MVNormal"),
    (&["NegativeBinomial", "NegBin"], "NegBinomial"),
    (&["InverseGamma", "inv_gamma", "IG"], "InvGamma"),
    (&["P", "Pr"], "prob"),
    (&["plogis", "expit", "logistic", "ilogit", "invlogit"], "inv_logit"),
    (&["qlogis"], "logit"),
    (&["phi", "Phi"], "inv_probit"),
    (&["read.csv", "read_csv", "read.table"], "csv"),
    (&["E"], "mean"),
    (&["variance", "V", "Var"], "var"),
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
    (&["cdf"], "write prob(Normal(0, sd = 1) <= 1.96), with the family that you need"),
    (&["sample"], "write simulate(Discrete(values), n = 20), which draws with replacement"),
    (&["DiscreteUniform", "dunifd"], "write Discrete(1:6), with the values that you need"),
    (&["set.seed"], "give simulate() a `seed = `, or the block a line `#| seed: 1`"),
    (&["t"], "write StudentT(df) for the distribution, or transpose(X) for a matrix"),
    (&["lm", "glm", "brm", "stan_glm"], "write y ~ Normal(linear(x + group, prior = Normal(0, sd = 10)), sd = s)"),
    (&["inprod", "dot_product"], "write sum(a * b), or X %*% b"),
    (&["pow"], "write x^y"),
    (&["step"], "write (x >= 0), since a condition is 1 or 0 already"),
    (
        &["I"],
        "a condition is 1 or 0 already, as in (x > 0); to truncate, give the distribution `lower = ` or `upper = `",
    ),
    (&["mad"], "write 1.4826 * median(abs(x - median(x))), as R scales it"),
    (&["rank"], "write r[i] = sum(x < x[i]) + (sum(x == x[i]) + 1) / 2"),
    (&["odds"], "write prob(A) / prob(not A)"),
    (&["evidence", "marginal_likelihood"], "write exp(log_evidence())"),
    (&["likelihood"], "write density(Binomial(10, 0.4), 6) for its value at one point, or plot(p) to see it"),
    (&["predict", "predictive"], "state an outcome with no value, as in y_new ~ Binomial(10, p), and ask about that"),
    (&["p_value"], "write test = t_test(x) or test = binom_test(x, n), and then test.p"),
    (&["prop.test"], "write test = binom_test(x, n), which is exact where R's prop.test approximates"),
    (
        &["chisq.test"],
        "for counts o and expected counts e, the p-value is prob(ChiSquared(df) >= sum((o - e)^2 / e)), without R's correction of a 2 by 2 table",
    ),
    (&["which.max"], "write min((1:length(x))[x == max(x)])"),
    (&["which.min"], "write min((1:length(x))[x == min(x)])"),
    (&["order"], "write sort(x) for the values in order"),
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
    (&["library", "source"], "a block needs no packages, and runs no other code"),
];

fn lookup(table: &[(&[&str], &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|row| row.0.contains(&name)).map(|row| row.1)
}

/// The summary that books write with square brackets, as in `E[X]`.
pub fn meant(name: &str) -> Option<&'static str> {
    lookup(RENAMED, name).filter(|ours| ["mean", "var", "prob"].contains(ours))
}

pub fn unknown(checked: &Checked, call: &Call) -> Diagnostic {
    let (name, at) = (call.name.text.as_str(), &call.name.span);
    if checked.display(name).is_some() {
        return Diagnostic::error(at, format!("`{name}()` shows something, and has no value"))
            .hint("put it on a line of its own in a block");
    }
    let fault = Diagnostic::error(at, format!("there is no function or distribution `{name}`"));
    let translations = translations(name);
    if !translations.is_empty() && checked.node(name).is_none() {
        return translations.into_iter().fold(fault, Diagnostic::hint);
    }
    let own = checked.program.functions.iter().map(|function| function.name.text.as_str());
    let builtins = super::all().map(|builtin| builtin.signature.name);
    let known = builtins.chain(checked.displays.iter().map(|display| display.name)).chain(spellings::names());
    let known: Vec<&str> = known.map(|name| -> &str { name }).chain(own).collect();
    // A slip of the finger keeps most of a name; `head` is not a slip for `hpd`.
    let is_slip = |other: &&str| {
        strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()) <= (name.len() / 4).min(2)
    };
    let hint = match (lookup(FORMS, name), lookup(RENAMED, name).or_else(|| nearest(name, known).filter(is_slip))) {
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
    fault.hint(hint)
}
