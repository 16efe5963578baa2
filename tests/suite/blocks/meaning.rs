//! Expressions that R and the blackboard read differently: each means the blackboard's, or stops.

use serde_json::json;

use super::{assert_refused, assert_values, eval};

const DICE: &str = "a ~ Discrete(1:6); b ~ Discrete(1:6)";
const SCREENING: &str = "d ~ Bernoulli(0.01); t ~ Bernoulli(ifelse(d == 1, 0.95, 0.05))";
const COIN: &str = "p ~ Beta(1, 1); y ~ Binomial(2, p); y = 2";
const FOUR: &str = "x ~ Normal([0, 1, 2, 3], sd = 1)";

#[test]
fn a_bar_means_given() {
    assert_values(eval(&format!("{SCREENING}; prob(d == 1 | t == 1)")), json!([0.0095 / (0.0095 + 0.0495)]));
    let asked =
        "prob(a == 6 | a + b >= 10); mean(a | a + b >= 10); prob(a == 6 | a > 3, b < a); quantile(a | a > 2, 0.5)";
    assert_values(eval(&format!("{DICE}; {asked}")), json!([0.5, 32.0 / 6.0, 5.0 / 12.0, 4]));
    assert_values(
        eval(&format!("{DICE}; prob(a == 1 || a == 2); prob(a == 1 or b == 1 | a == b)")),
        json!([1.0 / 3.0, 1.0 / 6.0]),
    );
}

#[test]
fn a_bar_reaches_only_its_own_question() {
    assert_values(eval(&format!("{DICE}; prob(a > mean(a) | a > 2)")), json!([0.75]));
}

#[test]
fn the_data_after_a_bar_are_the_posterior() {
    assert_values(eval(&format!("{COIN}; prob(p > 0.5 | y); mean(p | y == 2)")), json!([0.875, 0.75]));
}

#[test]
fn a_prediction_after_a_bar_makes_the_answer_unknown() {
    // The posterior mean becomes 4/5 with chance 3/4, and 3/5 otherwise.
    let block = format!("{COIN}; z ~ Bernoulli(p); prob(mean(p | z) > 0.7); mean(mean(p | z)); var(mean(p | z))");
    assert_values(eval(&block), json!([0.75, 0.75, 0.0075]));
}

#[test]
fn a_bar_after_data_picks_rows() {
    assert_values(
        eval(r#"y = [1, 2, 3, 6]; g = ["a", "b", "a", "b"]; mean(y | g == "b"); prob(y > 2 | y > 1)"#),
        json!([4, 2.0 / 3.0]),
    );
}

#[test]
fn a_bar_that_cannot_mean_given_is_refused() {
    assert_refused(&[
        ("x ~ Normal(0, sd = 1); prob(x < -2 | x > 2)", "2:1", "`or`"),
        ("x ~ Normal(0, sd = 1); far = x < -2 | x > 2; prob(far)", "2:7", "`or`"),
        (&format!("{DICE}; prob((a == 1 | b == 1) and a < b)"), "3:6", "`or`"),
        (&format!("{DICE}; prob(a == 1 | b == 7)"), "3:1", "probability 0"),
        (&format!("{COIN}; mean(p | y == 1)"), "4:10", "prior()"),
        (&format!("{COIN}; mean(p | y > 0)"), "4:10", "given all of them"),
        (&format!("{COIN}; z ~ Bernoulli(p); z = 0; mean(p | y)"), "6:10", "also given `z`"),
        (&format!("{COIN}; prob(prior(y) == 2 | p > 0.5)"), "4:22", "before the data"),
        (&format!("{COIN}; z ~ Bernoulli(p); mean(z | p)"), "5:10", "continuous"),
        (&format!("{COIN}; n = 2; mean(p | n)"), "5:10", "also given `y`"),
        ("mean(Exponential(rate = 2) | Exponential(rate = 2) > 1)", "1:30", "give it a name"),
        (&format!("{FOUR}; mean(x[1] | x > 0)"), "2:13", "all() or any()"),
        (&format!("{COIN}; z ~ Bernoulli(p); z = 1; interval(p | y, z)"), "6:17", "`level`"),
    ]);
}

#[test]
fn a_summary_of_unknowns_is_of_each_entry_only_where_that_is_plain() {
    let block = format!("{FOUR}; mean(x); 2 * mean(x) + 1; mean(x)[2]; mean(posterior_mean(x)); var(sample_mean(x))");
    assert_values(eval(&block), json!([[0, 1, 2, 3], [1, 3, 5, 7], 1, 1.5, 0.25]));
    assert_refused(&[
        (&format!("{FOUR}; prob(mean(x) > 0.5)"), "2:6", "sample_mean(x)"),
        (&format!("{FOUR}; m = sd(x); z = 2 * m; mean(z)"), "2:5", "posterior_sd(x)"),
        (&format!("{FOUR}; centred = x - mean(x)"), "2:15", "sample_mean(x)"),
        (&format!("{FOUR}; y ~ Normal(median(x), sd = 1)"), "2:12", "sample_median(x)"),
        (&format!("{FOUR}; plot(quantile(x, 0.9))"), "2:6", "sample_quantile(x, 0.9)"),
        (&format!("{FOUR}; f(v) = mean(v); prob(f(x) > 0)"), "2:8", "sample_mean"),
    ]);
}

#[test]
fn statistics_of_unknowns_are_unknowns() {
    let three = "x ~ Discrete(1:3); y ~ Discrete(1:3); z ~ Discrete(1:3); v = [x, y, z]";
    let asked =
        "prob(sample_median(v) == 2); prob(sort(v)[3] == 3); mean(sample_var(v)); prob(all(v > 1)); prob(any(v == 1))";
    assert_values(
        eval(&format!("{three}; {asked}")),
        json!([13.0 / 27.0, 19.0 / 27.0, 2.0 / 3.0, 8.0 / 27.0, 19.0 / 27.0]),
    );
}

#[test]
fn a_question_needs_something_uncertain() {
    assert_refused(&[
        (&format!("{COIN}; prob(y > 1)"), "4:1", "prior(y)"),
        (&format!("{COIN}; prob(prob(p > 0.5) > 0.9)"), "4:1", "nothing to be uncertain about"),
        (&format!("{COIN}; sd(mean(p))"), "4:1", "nothing to be uncertain about"),
        (&format!("{COIN}; z ~ Bernoulli(p); mean(abs(p - mean(Beta(3 + z, 2 - z))))"), "5:14", "with a bar"),
        (&format!("{COIN}; z ~ Bernoulli(p); prob(sum(z) > 1)"), "5:6", "y_rep[i]"),
        ("p ~ Beta(1, 1); y ~ Bernoulli(p); y = [1, 0, 1]; mean(sum(prior(y)))", "4:6", "y_rep[i]"),
    ]);
}

#[test]
fn an_indexed_statement_goes_one_entry_at_a_time() {
    let block = "x = [3, 6, 8]; hinge[i] = max(0, x[i] - 5); share[i] = x[i] / sum(x); both[i] = x - mean(x) + i; hinge; share; both";
    assert_values(
        eval(block),
        json!([[0, 1, 3], [3.0 / 17.0, 6.0 / 17.0, 8.0 / 17.0], [-5.0 / 3.0, 7.0 / 3.0, 16.0 / 3.0]]),
    );
    assert_values(
        eval("x = [3, 6]; pmax(0, x - 5); pmin(x, [4, 4], 3.5); max([0, x]); max(2, 7)"),
        json!([[0, 1], [3, 3.5], 6, 7]),
    );
    assert_refused(&[
        ("x = [3, 6]; max(0, x - 5)", "2:1", "pmax(0, x - 5)"),
        ("x = [3, 6]; y[i] = min(x, i)", "2:8", "min([x, i])"),
        ("x = [3, 6]; y[i] = x[i] - mean(x[i])", "2:15", "leave out the index"),
        ("x = [3, 6]; y[i] = x[i] / sum(x[i])", "2:15", "leave out the index"),
    ]);
}

#[test]
fn each_entry_has_its_own_noise() {
    let block = "i in 1:3; e[i] = 1 + Normal(0, sd = 1); var(sum(e))";
    assert_values(eval(block), json!([3]));
    let draws = "i in 1:50; a[i] = simulate(Normal(0, sd = 1)); b = simulate(Normal(0, sd = 1), n = 50) - simulate(Normal(0, sd = 1), n = 50)";
    eval(&format!("{draws}; check(sd(a) > 0.5 and sd(b) > 0.7)")).exits(0);
}

#[test]
fn simulated_data_are_the_same_with_an_index_and_without() {
    let draws = |statement: &str| super::outputs(eval(&format!("m = [1, 5, 9]; {statement}; y")))[0]["value"].clone();
    assert_eq!(draws("y[i] = simulate(Normal(m[i], sd = 1))"), draws("y = simulate(Normal(m, sd = 1))"));
}

#[test]
fn a_function_of_discrete_unknowns_with_a_value_is_observed() {
    assert_values(
        eval(&format!("{DICE}; s = a + b; s = 10; prob(a == 6); mean(prior(s)); log_evidence()")),
        json!([1.0 / 3.0, 7, -(12f64.ln())]),
    );
    assert_refused(&[("x ~ Normal(0, sd = 1); z = 2 * x; z = 1; mean(x)", "3:5", "continuous")]);
}

#[test]
fn data_that_are_only_summarised_do_not_pass_for_observed() {
    assert_refused(&[
        (
            "mu ~ Normal(0, sd = 10); height ~ Normal(mu, sd = sd(heights)); heights = [4, 5, 6]; mean(mu)",
            "3:1",
            "`height = ...`",
        ),
        ("p ~ Beta(1, 1); flips = [1, 1, 0]; n = length(flips); y ~ Binomial(n, p); mean(p)", "2:1", "`y = ...`"),
    ]);
    assert_values(
        eval("pilot = [1, 2, 3]; mu ~ Normal(5, sd = 1); y ~ Normal(mu, sd = sd(pilot)); var(y)"),
        json!([2]),
    );
}

#[test]
fn arithmetic_beside_a_range_needs_brackets() {
    assert_values(
        eval("n = 3; 1:(n - 1); (1:n) - 1; 0:2 / 2; 2 * 1:n"),
        json!([[1, 2], [0, 1, 2], [0, 0.5, 1], [2, 4, 6]]),
    );
    assert_refused(&[
        ("n = 3; 1:n - 1", "2:1", "1:(n - 1) or (1:n) - 1"),
        ("n = 3; 1:2 * n", "2:1", "1:(2 * n)"),
        ("k = 1; k + 1:5", "2:1", "(k + 1):5"),
    ]);
}

#[test]
fn deviations_add_up_to_zero() {
    assert_values(eval("x = [1012.3, 1009.1, 1014.9]; sum(x - mean(x)); sum([1e15, 1, -1e15])"), json!([0, 1]));
    assert_values(eval("sum([1e13 + 0.5, -1e13])"), json!([0.5]));
}

#[test]
fn an_expected_square_is_exact() {
    let run = eval("a ~ Normal(1, sd = 2); b ~ Normal(0, sd = 1); mean(sum(([0, 1] - a - b)^2))");
    assert!(!run.stdout.contains("quadrature"), "{}", run.stdout);
    assert_values(run, json!([11]));
}

#[test]
fn states_have_names() {
    let test = r#"D ~ Discrete(sick = 0.01, healthy = 0.99); p = [sick = 0.95, healthy = 0.05]; T ~ Discrete(positive = p[D], negative = 1 - p[D])"#;
    let chance = 0.0095 / (0.0095 + 0.0495);
    assert_values(
        eval(&format!(r#"{test}; prob(D == "sick" | T == "positive"); mode(D)"#)),
        json!([chance, "healthy"]),
    );
    assert_values(
        eval(&format!(r#"{test}; T = "positive"; prob(D != "healthy"); prob(prior(T) == "positive")"#)),
        json!([chance, 0.059]),
    );
    assert_values(
        eval(r#"a ~ Discrete(["H", "T"]); b ~ Discrete(T = 0.9, H = 0.1); prob(a == b and a == "T")"#),
        json!([0.45]),
    );
    assert_refused(&[
        (&format!(r#"{test}; prob(D == "sik")"#), "4:6", "did you mean \"sick\"?"),
        (&format!(r#"{test}; T = "postive"; mode(D)"#), "4:5", "did you mean \"positive\"?"),
        (&format!(r#"{test}; T = "positive"; T == "postive""#), "5:1", "did you mean \"positive\"?"),
        (&format!("{test}; mean(D)"), "4:6", "compare it with a name"),
        (&format!("{test}; prob(D == 1)"), "4:6", "named states"),
    ]);
}

#[test]
fn a_normal_is_found_from_two_quantiles() {
    // The 95% point of the standard normal is 1.6448536269514722.
    let block = "d ~ Normal(quantiles = [0, 2], probs = [0.5, 0.95]); mean(d); sd(d)";
    assert_values(eval(block), json!([0, 2.0 / 1.644_853_626_951_472_2]));
}

#[test]
fn an_unknown_function_is_answered_with_the_form_that_does_its_job() {
    assert_refused(&[
        ("pnorm(1.96)", "1:1", "prob(Normal(mean, sd = sd) <= q)"),
        ("dnorm(1, 0, 2)", "1:1", "density(Normal(mean, sd = sd), x)"),
        ("y ~ dnorm(0, 4)", "1:5", "BUGS's dnorm(mu, tau) is Normal(mu, precision = tau)"),
        ("y ~ dweib(2, 4)", "1:5", "Weibull(v, scale = lambda^(-1 / v))"),
        ("y ~ Pareto(2, 3)", "1:15", "check the order: Pareto(shape, minimum = )"),
        ("beta(2, 3)", "1:1", "factorial(a - 1)"),
        ("step(0)", "1:1", "(x >= 0)"),
        ("mean([1, 2, 9], trim = 0.2)", "1:17", "a formula of its own"),
        ("y = [1, NA, 3]; mean(y, na.rm = TRUE)", "2:9", "y[!is_na(y)]"),
        ("x = [1, 2]; mean(x[-1])", "2:8", "x[2:length(x)]"),
        ("density(1, Normal(0, sd = 2))", "1:1", "the distribution first"),
        ("x = [1, 2]; interval(mean(x))", "2:1", "t_test(x)"),
        ("k ~ Poisson(2) T(1, )", "1:16", "`lower = `"),
        ("x = [1, 2]; x(1)", "2:1", "x[j]"),
        ("x = [1, 2]; tail(x)", "2:1", "no built-in does this"),
        ("P(A) = 0.3", "1:3", "never uses"),
        ("x ~ Discrete(1:3); prob(x in [1, 2])", "2:8", "x == 1 or x == 2"),
    ]);
}

#[test]
fn the_notation_of_books_and_of_r_gets_its_own_cure() {
    assert_refused(&[
        ("x = [1, 2]; y = [2, 4]; lm(y ~ x)", "3:6", "linear(x + group"),
        ("X ~ Poisson(3); E[X]", "2:1", "write mean(...)"),
        ("X ~ Poisson(3); P[X > 2]", "2:1", "write prob(...)"),
        ("X, Y, Z ~ Normal(0, sd = 1)", "1:2", "a statement of its own"),
        ("for (i in 1:3) y[i] ~ Poisson(1)", "1:8", "no loops"),
        ("matrix([1, 2, 3, 4], nrow = 2)", "1:22", "cbind([1, 2], [3, 4])"),
    ]);
}

#[test]
fn the_cures_for_other_functions_give_their_numbers() {
    // R's mad() and rank().
    let data =
        "x = [2, 4, 4, 9]; 1.4826 * median(abs(x - median(x))); r[i] = sum(x < x[i]) + (sum(x == x[i]) + 1) / 2; r";
    assert_values(eval(data), json!([1.4826, [1, 2.5, 2.5, 4]]));
    // R's which.max() and chisq.test(c(3, 4, 5)), whose p-value is exp(-1/4).
    let counts = "o = [3, 4, 5]; e = 4; df = 2; prob(ChiSquared(df) >= sum((o - e)^2 / e))";
    let places = "x = [1, 5, 2, 5]; min((1:length(x))[x == max(x)])";
    assert_values(eval(&format!("{counts}; {places}")), json!([(-0.25_f64).exp(), 2]));
    // The posterior's distribution function is p³.
    let odds = "prob(p > 0.75) / prob(p < 0.5) / prior(prob(p > 0.75) / prob(p < 0.5))";
    assert_values(eval(&format!("{COIN}; {odds}")), json!([9.25]));
}

#[test]
fn a_bar_between_conditions_outside_prob_could_be_either() {
    assert_refused(&[
        ("z ~ Normal(0, sd = 1); mean(z < -2 | z > 2)", "2:1", "mean(z < -2 or z > 2)"),
        (&format!("{DICE}; mean((a == 6) | (b == 6))"), "3:1", "prob((a == 6) | (b == 6))"),
        ("x = [2, 4, 9]; w = [1, 3, 2]; big = x > 4; sd(big | w > 2)", "4:1", "sd(big or w > 2)"),
    ]);
    assert_values(eval(&format!("{DICE}; mean(a == 6 or b == 6)")), json!([11.0 / 36.0]));
    assert_values(eval(&format!("{COIN}; mean(p > 0.5 | y)")), json!([0.875]));
}

#[test]
fn arithmetic_on_a_distribution_says_which_draws_it_means() {
    assert_refused(&[
        ("x = [1, 2]; simulate(1 + 2 * x + Normal(0, sd = 3))", "2:10", "each have its own"),
        ("x = [1, 2]; e = Normal(0, sd = 1); y = 3 * e - x; sd(sum(y))", "3:5", "each have its own"),
        ("die = Discrete(1:6); prob(die + die == 7)", "2:6", "a ~ die and b ~ die"),
        ("z ~ 0.3 * Beta(1, 2) + 0.7 * Beta(2, 1)", "1:5", "Mixture([0.3, 0.7], Beta(1, 2), Beta(2, 1))"),
        ("y = 1/4 * 0 + 3/4 * Poisson(2); prob(y == 0)", "1:5", "Mixture([1/4, 3/4], 0, Poisson(2))"),
        ("w = 0.3; a = Beta(1, 2); y = w * a + (1 - w) * Beta(2, 1); mean(y)", "3:5", "could be a mixture"),
    ]);
    let sums = "var(2 * Normal(0, sd = 1) + 3 * Normal(0, sd = 1)); prob(Uniform(0, 4) < [1, 2])";
    assert_values(eval(sums), json!([13, [0.25, 0.5]]));
    assert_values(eval("x = [1, 2]; e ~ Normal(0, sd = 1); sd(sum(x + e))"), json!([2]));
}

#[test]
fn one_outcome_does_not_pass_for_a_sample() {
    assert_refused(&[
        ("p ~ Beta(1, 1); y ~ Bernoulli(p); y = [1, 1, 1]; prob(all(prior(y) == y))", "4:6", "an index"),
        ("p ~ Beta(1, 1); y ~ Bernoulli(p); mean(p | all(y == [1, 1, 1]))", "3:10", "an index"),
    ]);
    assert_values(eval("p ~ Beta(1, 1); i in 1:3; y[i] ~ Bernoulli(p); mean(p | all(y == [1, 1, 1]))"), json!([0.8]));
}

#[test]
fn a_gap_does_not_turn_a_statistic_into_a_list() {
    let model = "mu ~ Flat(); y ~ Normal(mu, sd = 1); y = [1, NA, 8]";
    assert_refused(&[
        (&format!("{model}; mean(y)"), "4:1", "y[!is_na(y)]"),
        (&format!("{model}; sd(log(y[1:2]))"), "4:1", "sample_sd(log(y[1:2]))"),
        (&format!("{model}; posterior_mean(y[[1, 3]])"), "4:16", "no posterior"),
    ]);
    let cures = "mean(y[!is_na(y)]); mean(sample_mean(y)); posterior_mean(y)";
    assert_values(eval(&format!("{model}; {cures}")), json!([4.5, 4.5, [1, 4.5, 8]]));
}

#[test]
fn what_only_looks_like_the_blackboard_is_refused() {
    assert_refused(&[
        ("5 +- 1.96 * 2", "1:3", "a + [-1, 1] * b"),
        ("5 ± 2", "1:3", "a + [-1, 1] * b"),
        ("p ~ Beta(1, 1); prob(p == 0.5:0.7)", "2:11", "0.5 < x < 0.7"),
        ("A = [[1, 2], [3, 4]]; A[2]", "1:5", "matrix([1, 2], [3, 4])"),
        ("median(LogNormal(mean = 100, sd = 20))", "1:25", "mu = log(100)"),
        ("mean(LogitNormal(mean = 0.3, sd = 0.1))", "1:25", "mu = logit(0.3)"),
    ]);
    assert_values(eval("median(LogNormal(meanlog = 0, sdlog = 2)); 5 + -2; 0.5:2.5"), json!([1, 3, [0.5, 1.5, 2.5]]));
}

#[test]
fn entries_are_never_paired_against_their_names() {
    let (u, v, cause) = ("u = [a = 1, b = 2]", "v = [b = 2, a = 1]", "names in different orders");
    assert_refused(&[
        (&format!("{u}; {v}; u - v"), "3:5", cause),
        (&format!("{u}; {v}; u %*% v"), "3:1", cause),
        (&format!("{u}; {v}; matrix(u, v)"), "3:11", cause),
        (&format!("{u}; {v}; table(u, v)"), "3:10", cause),
        (&format!("{u}; {v}; w[j] = u[j] * v[j]"), "3:15", cause),
        (&format!("{u}; {v}; p ~ Dirichlet(u); v ~ Multinomial(3, p)"), "2:5", cause),
        (r#"D ~ Discrete(["a", "b"], [b = 0.9, a = 0.1])"#, "1:14", cause),
        (r#"m = [1, 2]; g = ["a", "b"]; h = ["b", "a"]; m[g]; m[h]"#, "5:3", cause),
    ]);
    assert_values(eval(&format!("{u}; u + [a = 3, b = 4]; u + [c = 3, d = 4]")), json!([[4, 6], [4, 6]]));
    // Each posterior mean is halfway between the site's own prior mean and its one value.
    let model = "m = [south = 10, north = 0]; t[j] ~ Normal(m[j], sd = 1); y[i] ~ Normal(t[site[i]], sd = 1)";
    let data = r#"site = ["north", "south"]; y = [2, 14]; mean(t["north"]); mean(t["south"])"#;
    assert_values(eval(&format!("{model}; {data}")), json!([1, 12]));
}

#[test]
fn a_matrix_is_not_taken_for_one_long_vector() {
    for call in ["diff(X)", "cumsum(X)", "cumprod(X)", "rev(X)", "rep(X, 2)"] {
        assert_refused(&[(&format!("X = matrix([1, 2], [4, 8]); {call}"), "2:", "by rows or by columns")]);
    }
}

#[test]
fn a_value_that_would_be_dropped_or_misread_is_refused() {
    assert_refused(&[
        ("D ~ Discrete([sick = 0.1, well = 0.9])", "1:14", "Discrete(sick = 0.01, healthy = 0.99)"),
        ("c = 1 > 2; z ~ Normal(0, sd = 1); prob(z > 0 | c)", "3:14", "not a condition that holds"),
        ("round(percent(0.3391), 1)", "1:1", "percent(x, 1)"),
    ]);
}
