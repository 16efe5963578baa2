//! Statements, operators, vectors and indices.

use serde_json::json;

use super::{assert_values, eval, outputs};

const NESTS: &str = "p ~ Beta(15, 37); y ~ Binomial(10, p); y = 6";

#[test]
fn operators_bind_as_on_a_blackboard() {
    let block =
        "-2^2; 2^-1; 2^3^2; 1 + 2 * 3; 1:3 + 1; 8 / 4 / 2; 1 < 2 < 3; 1 < 3 < 2; not 1 > 2 and 1 > 2; 0.1 + 0.2 == 0.3";
    assert_values(eval(block), json!([-4, 0.5, 512, 7, [2, 3, 4], 1, true, false, false, true]));
}

#[test]
fn an_arrow_assigns_only_after_the_leading_name() {
    // The standard normal distribution function at -1.
    assert_values(eval("m <- c(0); mu ~ Normal(m[1], sd = 1); prob(mu<-1)"), json!([0.158_655_253_931_457_05]));
}

#[test]
fn a_block_as_people_type_and_paste_it_means_the_same() {
    let typed = "\u{feff}# The nests\r\ny <- 6   # parasitized\r\n\r\n\ty ~ Binomial(n = 10,\r\n   p = θ,\r\n)\r\nθ\u{a0}∼ Beta(16 − 1, 37)\r\nmean(θ) × 62";
    assert_values(eval(typed), json!([21]));
}

#[test]
fn every_order_of_the_statements_gives_one_posterior() {
    let lines =
        ["t ~ Gamma(3, rate = 4)", "m ~ Normal(5, precision = t * 2)", "y ~ Normal(m, sd = 1 / sqrt(t))", "y = [4, 8]"];
    for shift in 0..lines.len() {
        for step in [1, 3] {
            let block: Vec<_> = (0..4).map(|k| lines[(shift + step * k) % 4]).collect();
            let run = eval(&format!("mean(m); {}; mean(t)", block.join("; ")));
            assert!(run.stdout.contains("exact") && !run.stdout.contains("quadrature"), "{}", run.stdout);
            // The rate is 4 + (8 + 2·2/4 · 1²) / 2.
            assert_values(run, json!([5.5, 4.0 / 8.5]));
        }
    }
}

#[test]
fn summaries_of_known_values_are_those_of_the_sample() {
    let block = "x = [2, 4, 4, 4, 5, 5, 7, 9]; mean(x); var(x); median(x); mode(x); quantile(x, 0.9); prob(x > 4); hpd(x, level = 0.5); max(x)";
    assert_values(eval(block), json!([5, 32.0 / 7.0, 4.5, 4, 7.6, 0.5, [[4, 5]], 9]));
    assert_values(eval("s = stats(n = 4, sum = 10, sd = 3); mean(s); var(s); length(s)"), json!([2.5, 9, 4]));
}

#[test]
fn vectors_are_built_and_picked() {
    let block = r#"x = seq(0, 1, by = 0.25); g = rep(["a", "b"], [2, 3]); x[g == "b"]; x[[5, 1]]; rep(1:2, 2); sum(x^2); ifelse(x > 0.5, 1, x)"#;
    assert_values(eval(block), json!([[0.5, 0.75, 1], [1, 0], [1, 2, 1, 2], 1.875, [0, 0.25, 0.5, 1, 1]]));
}

#[test]
fn halves_round_away_from_zero() {
    assert_values(
        eval("round(2.675, 2); round(-0.5); round(1250, -2); round([0.126, 1], 2)"),
        json!([2.68, -1, 1300, [0.13, 1]]),
    );
}

#[test]
fn groups_may_be_numbered_by_any_codes() {
    let block = "theta[j] ~ Beta(1, 1); y[i] ~ Bernoulli(theta[year[i]]); year = [2020, 2010, 2020]; y = [1, 0, 1]; mean(theta); mean(theta[2020])";
    assert_values(eval(block), json!([[1.0 / 3.0, 0.75], 0.75]));
}

#[test]
fn an_index_takes_its_range_through_derived_names() {
    let block =
        "r[j] ~ Gamma(1, rate = 1); m[j] = r[j] * t[j]; y[j] ~ Poisson(m[j]); t = [1, 3]; y = [4, 7]; mean(r); mean(m)";
    assert_values(eval(block), json!([[2.5, 2], [2.5, 6]]));
}

#[test]
fn two_columns_of_groups_share_their_levels() {
    let block = r#"a[k] ~ Normal(0, sd = 1); y[i] ~ Normal(a[home[i]] - a[away[i]], sd = 1); home = ["x", "x"]; away = ["z", "z"]; y = [2, 3]; mean(a["z"])"#;
    assert_values(eval(block), json!([-1]));
}

#[test]
fn a_total_suffices_for_counts_with_exposures() {
    assert_values(
        eval("r ~ Gamma(3, rate = 5); y ~ Poisson(r * [2, 3]); y = stats(n = 2, sum = 6); mean(r)"),
        json!([0.9]),
    );
}

#[test]
fn a_prediction_may_plug_in_a_posterior_summary() {
    assert_values(
        eval(&format!("{NESTS}; z ~ Binomial(62, mean(p)); mean(z); prior(mean(p))")),
        json!([21, 15.0 / 52.0]),
    );
}

#[test]
fn simple_functions_of_a_named_distribution_stay_exact() {
    let run = eval(
        "t ~ Gamma(3, rate = 4); p ~ Beta(2, 5); z ~ Normal(0, sd = 1); mean(2 / t); mode(3 * t); mode(1 - p); mode(exp(z))",
    );
    assert!(!run.stdout.contains("quadrature"), "{}", run.stdout);
    assert_values(run, json!([4, 1.5, 0.8, (-1f64).exp()]));
}

#[test]
fn the_centre_of_a_symmetric_posterior_is_exactly_zero() {
    assert_values(
        eval("m ~ Cauchy(0, 2); y ~ Normal(m, sd = 1); y = [-1, 1]; mean(m); median(m); mode(m)"),
        json!([0, 0, 0]),
    );
}

#[test]
fn a_mode_against_a_bound_is_that_bound() {
    let run = eval("s ~ Uniform(0, 10); y ~ Normal(0, sd = s); y = [30, -40]; mode(s)");
    assert_eq!(outputs(run)[0]["value"], 10.0);
}

#[test]
fn a_discrete_value_that_leaves_no_room_has_no_weight() {
    let block = "k ~ Discrete([0, 2]); x ~ Beta(2, 2); m ~ Uniform(k, x); y ~ Normal(m, sd = 1); y = 1; prob(k == 0)";
    assert_values(eval(block), json!([1]));
}

#[test]
fn a_true_claim_shows_nothing() {
    assert_values(
        eval(&format!("{NESTS}; check(0.33 < mean(p) < 0.34); check(round(mean(p), 3) == 0.339)")),
        json!([]),
    );
}

#[test]
fn solving_for_a_sample_size_passes_through_fractions() {
    let block = "n = 3; m ~ Normal(0, sd = 1); y ~ Normal(m, sd = 1); y = stats(n = n, mean = 1); solve(n, sd(m) == 0.1, between = [1, 1000])";
    assert_values(eval(block), json!([99]));
}

#[test]
fn a_seed_fixes_the_draws_whatever_else_the_block_holds() {
    let draws = |rest: &str, seed: u8| {
        outputs(eval(&format!("{rest}; simulate(Gamma(2, rate = 1), n = 5, seed = {seed})")))[0]["value"].clone()
    };
    assert_eq!(draws("", 1), draws(NESTS, 1));
    assert_ne!(draws("", 1), draws("", 2));
}

#[test]
fn draws_have_the_distribution_that_they_come_from() {
    let families = [
        "Normal(2, sd = 3)",
        "Beta(0.3, 2)",
        "Gamma(0.4, rate = 2)",
        "InvGamma(3, scale = 2)",
        "StudentT(3, 1, 2)",
        "HalfCauchy(2)",
        "LogNormal(0, sd = 1)",
        "LogitNormal(1, sd = 2)",
        "Uniform(-1, 4)",
        "Binomial(1000, 0.3)",
        "Poisson(400)",
        "Poisson(2)",
        "NegBinomial(2.5, mean = 9)",
        "BetaBinomial(30, 2, 3)",
        "Mixture([0.3, 0.7], Beta(1, 9), Beta(9, 1))",
    ];
    // With 4,000 draws, a share is within 0.032 of its probability: four standard errors.
    for family in families {
        let claims = [0.1, 0.5, 0.9]
            .map(|p| format!("check(abs(prob(x <= quantile(d, {p})) - prob(d <= quantile(d, {p}))) < 0.032)"));
        eval(&format!("d = {family}; x = simulate(d, n = 4000, seed = 3); {}", claims.join("; "))).exits(0);
    }
}

#[test]
fn draws_of_two_unknowns_are_draws_of_the_pair() {
    // Two entries of Dirichlet(2, 2, 2) have correlation -1/2, and independent unknowns none.
    let draws = "p ~ Dirichlet([2, 2, 2]); q ~ Beta(2, 4); a = simulate(p[1], n = 4000); b = simulate(p[3], n = 4000); c = simulate(q, n = 4000)";
    eval(&format!("{draws}; check(abs(cor(a, b) + 0.5) < 0.05); check(abs(cor(a, c)) < 0.06)")).exits(0);
}
