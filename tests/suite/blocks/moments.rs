//! Moments that are infinite only along several unknowns together, beside their neighbours that exist.

use serde_json::json;

use super::{assert_values, eval, outputs};

const COUNTS: &str = "y = [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 4, 5, 6, 6, 8, 9, 11, 14]";
const SHAPES: &str = "a ~ HalfCauchy(1); b ~ HalfCauchy(1)";

#[track_caller]
fn assert_moments(model: &str, absent: &[&str], present: &[&str]) {
    let run = eval(&format!("{model}; {}; {}", absent.join("; "), present.join("; "))).exits(1);
    let run = absent.iter().fold(run, |run, expr| run.says(&format!("`{expr}` does not exist")));
    assert_eq!(run.stderr.matches("error: ").count(), absent.len(), "{}", run.stderr);
}

/// The values are R's, by `integrate()`.
#[test]
fn a_zero_that_the_numerator_cancels_is_no_pole() {
    let normal = "x ~ Normal(0, sd = 1); y ~ Normal(0, sd = 1)";
    let means =
        "mean(sin(x) / x); mean((exp(x) - 1) / x); mean(2 * sin(x / 2)^2 / x^2); mean((x^2 - y^2) / (x - y) + 1)";
    assert_values(eval(&format!("{normal}; {means}")), json!([0.855624391892, 1.194957661910, 0.462155051605, 1]));
    let poles = ["mean(sin(x) / x^2)", "mean((x + 1e-9) / x)", "mean((x + 1e4 * x^2) / x^2)", "mean((y > 5) / x)"];
    assert_moments(normal, &poles, &["sd(sin(x) / x)"]);
    assert_moments(
        normal,
        &["mean(sin(x) / (x * y))", "mean(sin(x) / x + 1 / x)", "mean(x * exp(1 / x))"],
        &["mean(x)"],
    );
}

/// As both shapes grow the groups become alike, and the likelihood levels off. The density of their
/// sum then falls as the prior has it: as the power 3/2 in the first model, and 3 in the others.
#[test]
fn the_shapes_of_a_population_grow_together() {
    let rates = format!("p[j] ~ Beta(a, b); y[j] ~ Binomial(20, p[j]); {COUNTS}");
    assert_moments(
        &format!("a ~ Flat(lower = 0); b ~ Kernel((a + b)^-2.5, lower = 0); {rates}"),
        &["mean(a)", "mean(a + b)"],
        &["mean(a / (a + b))", "mean(log(a + b))", "sd(p[1])"],
    );
    for data in [
        rates,
        format!("r[j] ~ Gamma(a, rate = b); y[j] ~ Poisson(r[j]); {COUNTS}"),
        format!("y ~ BetaBinomial(20, a, b); {COUNTS}"),
    ] {
        assert_moments(&format!("{SHAPES}; {data}"), &["sd(a)", "mean(a * b)"], &["mean(a)", "mean(b)"]);
    }
}

/// Under flat priors on the location and the log scale, the location's density falls as the power of the sample size.
#[test]
fn a_location_goes_out_with_its_scale() {
    let model =
        |family: &str, y: &str| format!("#| method: mcmc; m ~ Flat(); l ~ Flat(); y ~ {family}m, exp(l)); y = {y}");
    assert_moments(&model("StudentT(4, ", "[1, 2, 4]"), &["sd(m)"], &["mean(m)", "mean(l)"]);
    for family in ["StudentT(4, ", "Logistic(", "Laplace("] {
        assert_moments(&model(family, "[1, 2, 4, 3, 2, 5, 1, 3]"), &["mean(m^8)", "mean(exp(m))"], &["sd(m)"]);
    }
}

/// The predictor separates the outcomes, so the intercept and slope keep their priors' tails in a whole cone.
#[test]
fn separated_outcomes_leave_cauchy_priors_no_spread() {
    let model = "a ~ Cauchy(0, 2.5); b ~ Cauchy(0, 2.5); c ~ Cauchy(0, 2.5); y ~ Bernoulli(inv_logit(a + b * x + c * z)); \
        x = [1, 2, 2.5, 3.5, 4, 5]; z = [1, 0, 1, 1, 0, 1]; y = [0, 0, 0, 1, 1, 1]";
    assert_moments(model, &["sd(a)", "sd(b)"], &["mean(b)"]);
}

#[test]
fn a_product_in_an_exponent_outgrows_light_tails() {
    let waits = "a ~ Exponential(rate = 10); b ~ Exponential(rate = 10)";
    for method in ["", "#| method: mcmc; "] {
        assert_moments(&format!("{method}{waits}"), &["mean(exp(a * b))"], &["mean(exp(a + b))", "sd(a * b)"]);
    }
    let three = "#| method: mcmc; a ~ Normal(0, sd = 0.1); b ~ Normal(0, sd = 0.1); c ~ Normal(0, sd = 0.1)";
    for data in ["", "; s ~ Uniform(1, 2); y ~ Normal(a + b + c, sd = s); y = [1, 2]"] {
        assert_moments(&format!("{three}{data}"), &["mean(exp(a * b * c))"], &["mean(exp(a * b + c))"]);
    }
}

/// A new group's rate has the mean exp(m + s² / 2), which an exponential tail on `s` cannot hold down.
#[test]
fn the_prior_on_a_scale_decides_whether_a_new_rate_has_a_mean() {
    let rest = "m ~ Normal(0, sd = 1); a[j] ~ Normal(m, sd = s); y[j] ~ Poisson(exp(a[j])); y = [3, 4, 2, 5, 3, 4, 6, 3]; \
        new ~ Normal(m, sd = s)";
    let means = ["mean(exp(new))", "mean(exp(m + s^2 / 2))"];
    assert_moments(&format!("s ~ Exponential(rate = 5); {rest}"), &means, &["mean(exp(a[1]))", "sd(new)"]);
    eval(&format!("s ~ HalfNormal(sd = 0.5); {rest}; {}", means.join("; "))).exits(0);
}

/// Their tails look like heavy power laws for a long way, but every moment is finite.
#[test]
fn wide_log_normals_keep_their_moments() {
    let model = "a ~ LogNormal(0, sd = 3); b ~ Gamma(0.01, rate = 1); c ~ Gamma(0.2, rate = 1)";
    let got = outputs(eval(&format!("{model}; mean(b / a); mean(a * log(c))")));
    // The digamma function at 0.2 is -5.2890399.
    for (got, factor) in got.iter().zip([0.01, -5.289_039_9]) {
        assert!((got["value"].as_f64().unwrap() / (factor * 4.5_f64.exp()) - 1.0).abs() < 1e-5, "{got}");
    }
}

/// The exponential's generating function is r / (r - 1), and E log |z| is -(γ + log 2) / 2.
#[test]
fn neither_an_overflow_nor_a_logarithms_pole_is_a_divergence() {
    let block = "x ~ Exponential(rate = 1.1); z ~ Normal(0, sd = 1); mean(exp(x)); mean(log(abs(z)))";
    let found = outputs(eval(block));
    for (output, expected) in found.iter().zip([11.0, -0.635_181_422_730_739]) {
        assert!((output["value"].as_f64().unwrap() - expected).abs() < 1e-6, "{output}");
    }
    assert_eq!(found.len(), 2);
    let model = "x ~ Exponential(rate = 1); z ~ Normal(0, sd = 1)";
    assert_moments(model, &["mean(exp(x))", "mean(1 / abs(z))", "mean(1 / z)"], &["mean(exp(x / 2))"]);
}

/// With four observations whose squared deviations add up to 14.75, the variance is inverse gamma with shape 3/2.
#[test]
fn a_flat_prior_on_a_log_scale_leaves_the_scale_its_moments() {
    let model = "m ~ Flat(); l ~ Flat(); y ~ Normal(m, sd = exp(l)); y = [1, 2, 6, 4]";
    let found = outputs(eval(&format!("{model}; mean(exp(l)); mean(exp(2 * l))")));
    let values = [0, 1].map(|k| found[k]["value"].as_f64().unwrap());
    assert!((values[0] - (29.5 / std::f64::consts::PI).sqrt()).abs() + (values[1] - 14.75).abs() < 1e-5, "{values:?}");
    assert_moments(model, &["mean(exp(3 * l))", "mean(exp(4 * l))"], &["sd(exp(l))"]);
}

#[test]
fn a_count_that_may_be_zero_has_no_mean_reciprocal_however_unlikely_that_is() {
    let model = "x ~ Poisson(50); y ~ Poisson(60); k ~ Poisson(50, lower = 1)";
    assert_moments(model, &["mean(1 / x)", "mean(log(x))"], &["mean(1 / (x + 1))", "mean(1 / k)", "median(1 / x)"]);
}

/// The generating function of a geometric count is p / (1 - (1 - p) s), and is infinite from s = 1 / (1 - p) on.
#[test]
fn a_sum_over_counts_goes_on_while_its_terms_matter() {
    let found = outputs(eval("x ~ Geometric(0.5); mean(1.99^x); mean(1.999^x)"));
    for (k, expected) in [100.0, 1000.0].into_iter().enumerate() {
        assert!((found[k]["value"].as_f64().unwrap() / expected - 1.0).abs() < 1e-9, "{found:?}");
    }
    let absent = ["mean(2^(x + 1))", "mean(3^x)", "mean(exp(x))", "var(1.5^x)", "mean(2^x * z^2)"];
    let present = ["mean(1.5^x)", "var(1.4^x)", "mean(x^6)", "mean(min(2^x, 1e6))", "median(2^x)"];
    for count in [
        "x ~ Geometric(0.5)",
        "x ~ NegBinomial(2, prob = 0.5)",
        "l ~ Exponential(rate = 1); x ~ Poisson(l)",
        "x ~ Mixture([0.5, 0.5], 0, Geometric(0.5))",
    ] {
        assert_moments(&format!("{count}; z ~ Normal(0, sd = 1)"), &absent, &present);
    }
    assert_moments("x ~ Poisson(3)", &["mean(exp(x^2 / 1000))"], &["mean(exp(x))", "sd(2^x)"]);
}

/// Given y = 2, n - 2 is negative binomial with size 3 and failures at 0.2 × 0.7.
#[test]
fn a_term_may_outrun_the_listed_counts_of_a_posterior() {
    let model = "n ~ Geometric(0.8); y ~ Binomial(n, 0.3); y = 2";
    let found = outputs(eval(&format!("{model}; mean(3^n)")));
    let expected = 9.0 * (0.86_f64 / (1.0 - 0.14 * 3.0)).powi(3);
    assert!((found[0]["value"].as_f64().unwrap() / expected - 1.0).abs() < 1e-9, "{found:?}");
    assert_moments(model, &["var(3^n)"], &["var(2^n)", "sd(n)", "mean(n > 250)"]);
    let unknown_chance = "n ~ Geometric(0.5); p ~ Beta(2, 2); y ~ Binomial(n, inv_logit(p)); y = 2";
    assert_moments(unknown_chance, &["mean(9^n)"], &["mean(1.2^n)", "sd(n)"]);
}

/// Each is infinite, and the argument overflows while it still matters.
#[test]
fn a_mean_is_not_cut_off_where_an_argument_overflows() {
    for model in ["x ~ Exponential(rate = 1); v ~ Poisson(exp(x))", "x ~ Geometric(0.5); v ~ Normal(2^x, sd = 1)"] {
        eval(&format!("{model}; mean(v)")).exits(1).says("`mean(v)`");
    }
    let found = outputs(eval("x ~ Exponential(rate = 2); v ~ Poisson(exp(x)); mean(v)"));
    assert!((found[0]["value"].as_f64().unwrap() - 2.0).abs() < 1e-6, "{found:?}");
}

/// So far out, the count is its rate to six digits, and the rate's quantile is exp(2.5 tan(0.475 π)).
#[test]
fn a_cauchy_prior_on_a_log_rate_gives_a_count_quantiles_but_no_mean() {
    let model = "x ~ Cauchy(0, 2.5); v ~ Poisson(exp(x))";
    assert_moments(model, &["mean(v)"], &["median(v)"]);
    let found = outputs(eval(&format!("{model}; quantile(v, 0.975)")));
    let expected = (2.5 * (0.475 * std::f64::consts::PI).tan()).exp();
    assert!((found[0]["value"].as_f64().unwrap() / expected - 1.0).abs() < 1e-4, "{found:?}");
}
