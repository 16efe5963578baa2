//! Plots: their alt text, their ranges and their refusals. Expected numbers are SciPy's, or worked by hand.

use super::displays::{NESTS, NORMAL_GAMMA, SCEPTIC, assert_prints};
use super::eval;
use super::lesson::{Evaluated, block};

/// The numbers on the horizontal axis, the numbers on the vertical one, and the other words.
pub fn axes(svg: &str) -> (Vec<f64>, Vec<f64>, Vec<String>) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let (mut across, mut up, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for label in document.descendants().filter(|node| node.has_tag_name("text")) {
        let text: String = label.descendants().filter(roxmltree::Node::is_text).filter_map(|run| run.text()).collect();
        match (text.replace('−', "-").parse(), label.attribute("text-anchor")) {
            (Ok(tick), None) => across.push(tick),
            (Ok(tick), Some("end")) => up.push(tick),
            _ => words.push(text),
        }
    }
    (across, up, words)
}

fn drawn(statements: &str) -> (Vec<f64>, Vec<f64>, Vec<String>) {
    axes(&Evaluated::of(&block(statements)).clean().plots()[0].drawing.svg)
}

fn ends(ticks: &[f64]) -> (f64, f64) {
    (ticks[0], ticks[ticks.len() - 1])
}

#[test]
fn an_update_shows_its_three_curves_and_the_interval() {
    let (across, _, words) = drawn(&format!("{NESTS}; plot(p)"));
    assert_eq!(ends(&across), (0.0, 1.0));
    assert_eq!(words, ["p", "Density", "Prior", "Likelihood (scaled)", "Posterior", "95% interval"]);
    let (.., words) =
        drawn(&format!("{NESTS}; plot(p, show = posterior, shade = none, xlab = \"$\\theta$ < 1\", ylab = mu_0)"));
    assert_eq!(words, ["θ < 1", "μ0", "Posterior"]);
    let (.., words) = drawn(&format!("{NESTS}; ci = interval(p); plot(p, shade = ci)"));
    assert_eq!(words[words.len() - 1], "[0.227,\u{a0}0.460]");
    assert_prints("plot([1, 2], [3, 5], xlab = \"Dose\")", &["against 2 values of Dose"]);
}

#[test]
fn labels_name_samples_and_laws_in_their_order() {
    let block = "plot(Beta(1, 1), [0.2, 0.5], Beta(2, 2), labels = [\"A\", \"B\", \"C\"])";
    assert_prints(block, &["2 values of B", "A: flat", "C: median 0.5"]);
}

#[test]
fn the_range_suits_the_problem() {
    let (across, up, _) = drawn("p ~ Beta(1, 1); y ~ Binomial(493472, p); y = 241945; plot(p)");
    assert!(across[0] >= 0.486 && ends(&across).1 <= 0.495 && ends(&up).1 == 500.0, "{across:?} {up:?}");

    let (across, up, _) = drawn("plot(Beta(0.5, 0.5))");
    assert!(ends(&across) == (0.0, 1.0) && (2.0..=5.0).contains(&ends(&up).1), "{across:?} {up:?}");

    let (across, ..) = drawn("mu ~ StudentT(3); x ~ Normal(mu, sd = 1); x = stats(n = 25, mean = 40); plot(mu)");
    assert!(across[0] < 0.0 && ends(&across).1 == 40.0, "{across:?}");

    let (across, ..) = drawn(&format!("{NESTS}; plot(p, xlim = [0.2, 0.5])"));
    assert_eq!(ends(&across), (0.2, 0.5));
}

#[test]
fn a_prior_too_far_to_show_is_said_to_be_so() {
    let (.., words) = drawn("mu ~ Normal(0, sd = 1); x ~ Normal(mu, sd = 1); x = stats(n = 1e6, mean = 40); plot(mu)");
    assert!(words.contains(&"Prior, out of view".to_owned()), "{words:?}");
}

#[test]
fn alt_text_tells_the_shape_and_the_numbers() {
    assert_prints(
        "plot(Beta(0.5, 0.5), Beta(1, 1))",
        &["U-shaped, highest at 0 and 1, median 0.5", "Beta(1, 1): flat"],
    );
    let humps = "p ~ Mixture([0.5, 0.5], Beta(8, 32), Beta(32, 8)); y ~ Binomial(4, p); y = 2; plot(p, shade = hpd)";
    assert_prints(humps, &["peaks near 0.21", "95% HPD region, [0.110, 0.351] and [0.649, 0.890]"]);
    assert_prints(
        "p ~ Discrete([0.2, 0.6], [0.5, 0.5]); y ~ Bernoulli(p); y = 1; plot(p)",
        &["Posterior: 0.25 at 0.2, 0.75 at 0.6"],
    );
    assert_prints(
        &format!("{SCEPTIC}; plot(mu, tau = [0.1, 10])"),
        &["τ = 0.1: median 0.333, 95% between 0.154 and 0.512"],
    );
    assert_prints(
        &format!("{NORMAL_GAMMA}; plot(mu, tau)"),
        &["joint posterior of μ and τ", "μ is between 5.36 and 6.87"],
    );
    assert_prints(
        "x = [1, 2, 4, 9.5]; plot(x); plot(x, -x)",
        &["Histogram of 4 values of x, from 1 to 9.5, with median 3", "correlation is -1.00"],
    );
    assert_prints("g = [\"b\", \"a\", \"b\"]; plot(g)", &["counts of g: b 2, a 1"]);
}

#[test]
fn a_condition_on_a_derived_unknown_is_shaded() {
    assert_prints(&format!("{NESTS}; eta = logit(p); plot(eta, shade = eta > 0)"), &["Pr(η > 0 | y) = 0.00493"]);
    assert_prints(&format!("{NESTS}; plot(prior(p), shade = p > 0.5)"), &["Pr(p > 0.5) = 0.000885"]);
}

#[test]
fn values_are_plotted_against_a_known_name_or_in_their_order() {
    let block = format!("{SCEPTIC}; plot(mean(mu), interval(mu), tau = [10, 0.1, 1])");
    assert_prints(
        &block,
        &["As τ goes from 0.1 to 10, E(μ | x) goes from 0.333 to 2.00", "from [0.154, 0.512] to [1.56, 2.44]"],
    );
    assert_eq!(drawn(&block).0, [0.1, 1.0, 10.0]);
    assert_eq!(drawn("plot([5, 5, 7], line = TRUE)").0, [1.0, 2.0, 3.0]);
}

#[test]
fn a_discrete_and_a_continuous_unknown_give_conditional_densities() {
    let block = "x ~ Discrete([1, 2, 3]); y ~ Uniform(0, x); plot(x, y)";
    assert_prints(block, &["Density of y.", "Given x = 3 (probability 0.33): flat, median 1.5"]);
    eval("x ~ Poisson(50); y ~ Normal(x, sd = 1); plot(y, x)").exits(1).says("overlay = TRUE");
}

#[test]
fn updates_take_the_observations_in_order() {
    // The medians of Beta(1, 2), Beta(2, 2) and Beta(3, 2). The other group's value is no step.
    let block = "p[j] ~ Beta(1, 1); y[i] ~ Bernoulli(p[g[i]]); g = [1, 2, 1, 1]; y = [0, 0, 1, 1]; updates(p[1])";
    assert_prints(
        block,
        &[
            "observation 1: falling away from 0, median 0.293",
            "observation 2: median 0.5,",
            "observation 3: median 0.614",
        ],
    );
    eval(&format!("{SCEPTIC}; updates(mu)")).exits(1).says("known only by summaries");
}

#[test]
fn extreme_plots_are_well_formed_and_small() {
    let subjects = [
        "Poisson(0)",
        "Poisson(1e12)",
        "Gamma(0.001, rate = 0.001)",
        "InvGamma(0.001, scale = 0.001)",
        "Beta(0.001, 0.001)",
        "Beta(1e9, 1e9), log_y = TRUE",
        "Cauchy(0, 1), xlim = [1e6, 2e6]",
        "Mixture([0.5, 0.5], 0, Normal(0, sd = 1))",
        "Binomial(20, 0.3), Normal(6, var = 4.2)",
        "[1, 1, 1]",
        "[0.5, 0.5]",
        "[0, 1e17]",
        "simulate(Cauchy(0, 1), n = 1000)",
    ];
    let evaluated = Evaluated::of(&block(&subjects.map(|subject| format!("plot({subject})")).join("; "))).clean();
    assert_eq!(evaluated.plots().len(), subjects.len());
    for (plot, subject) in evaluated.plots().iter().zip(subjects) {
        assert!(
            plot.drawing.svg.len() < 8000 && !axes(&plot.drawing.svg).2.is_empty() && !plot.alt.contains("NaN"),
            "{subject}"
        );
    }
}

#[test]
fn a_bad_option_is_refused_with_its_cure() {
    let cases = [
        ("plot(p, shade = hdp)", "interval, hpd, none"),
        ("plot(p, show = posteror)", "prior, likelihood or posterior"),
        ("plot(p, xlim = [1, 0])", "the smaller first"),
        ("plot(p, xlin = [0, 1])", "did you mean `xlim`"),
        ("plot(p, bins = 5)", "no use for `bins`"),
        ("plot(p, labels = [\"one\"])", "each curve, 3 in all"),
        ("plot(y)", "prior(y)"),
        ("plot([1, 2], [1, 2, 3])", "different lengths"),
        ("plot(Beta(1:31, 1))", "limit of 30 curves"),
        ("q ~ Beta(1, 1); plot(p, shade = p > q)", "more than what is plotted"),
    ];
    for (call, message) in cases {
        eval(&format!("{NESTS}; {call}")).exits(1).says(message);
    }
}
