//! The displays and options of sampling.

use super::displays::{NESTS, assert_prints};
use super::lesson::{Evaluated, block};
use super::mcmc::SCHOOLS;
use super::{eval, outputs};

const LINE: &str = "a ~ Flat(); b ~ Flat(); s ~ HalfCauchy(1); y ~ Normal(a + b * x, sd = s); \
    x = [0, 1, 2, 3, 4, 5, 6, 7]; y = [11, 19, 29, 41, 51, 59, 69, 81]";

#[test]
fn diagnostics_show_a_run_that_meets_its_checks() {
    let got = outputs(eval(&format!("#| draws: 9000; {LINE}; diagnostics()")));
    let unknowns = got[0]["value"]["unknowns"].as_array().unwrap();
    assert_eq!(Vec::from_iter(unknowns.iter().map(|row| &row["name"])), ["a", "b", "s"]);
    for row in unknowns {
        let [r_hat, bulk, tail] = ["r_hat", "ess_bulk", "ess_tail"].map(|key| row[key].as_f64().unwrap());
        assert!(r_hat <= 1.01 && bulk >= 9000.0 && tail >= 9000.0, "{row}");
    }
}

#[test]
fn a_bad_run_is_labelled_wherever_it_shows() {
    let bad = format!("#| unchecked: 200; {SCHOOLS}; trace(tau); diagnostics(mu)");
    assert_prints(&bad, &["Dots mark", "4 chains of 200 draws each", "Bad run, shown for teaching ("]);
    let lesson = format!("{}`{{bayes}} mean(mu)`", block(&format!("#| unchecked: 20; {SCHOOLS}")));
    assert!(Evaluated::of(&lesson).clean().text().contains("(unchecked)"));
}

#[test]
fn the_shrinkage_plot_has_the_raw_estimates_and_the_population() {
    let plots = Evaluated::of(&block(&format!("{SCHOOLS}; plot(theta)"))).clean().plots();
    assert!(plots[0].alt.contains("would run from -3 to 28"), "{}", plots[0].alt);
    assert!(["Own data alone", "Population median"].iter().all(|key| plots[0].drawing.svg.contains(key)));
}

#[test]
fn a_fit_is_the_least_squares_line_and_a_check_counts_its_replicates() {
    let shown = format!("{LINE}; plot_fit(x, y); plot_predictive(y); plot_predictive(y, stat = mean)");
    assert_prints(&shown, &["The line runs from 10.0 at 0 to 80.0 at 7", "of 2000 replicated data sets, mean(y) is"]);
}

#[test]
fn groups_get_a_line_each_and_other_predictors_must_be_held() {
    let groups = "a[j] ~ Normal(0, sd = 9); b ~ Normal(0, sd = 9); y[i] ~ Normal(a[g[i]] + b * x[i], sd = 1); \
        g = [\"north\", \"north\", \"south\", \"south\"]; x = [0, 1, 0, 2]; y = [1, 2, 5, 7]; plot_fit(x, y)";
    let plots = Evaluated::of(&block(groups)).clean().plots();
    assert!(plots[0].alt.contains("each of 2 groups") && plots[0].drawing.svg.contains("south"));
    let two = "b ~ Normal(0, sd = 9); c ~ Normal(0, sd = 9); x = seq(1, 12); z = rep([1, 9], 6); \
        y ~ Normal(b * x + c * z, sd = 1); y = x + z";
    eval(&format!("{two}; plot_fit(x, y)")).exits(1).says("depends on more than `x`");
    eval(&format!("{two}; plot_fit(x, y, line = b * x + c * mean(z))")).exits(0);
}

#[test]
fn only_draws_from_chains_are_called_mcmc() {
    assert_prints(&format!("{NESTS}; plot_predictive(y)"), &["Method: simulation."]);
    assert_prints(&format!("#| method: mcmc; {NESTS}; updates(p)"), &["Method: MCMC (simulation)."]);
}

#[test]
fn misuse_is_explained() {
    eval(&format!("{NESTS}; trace(p)")).exits(1).says("add `#| method: mcmc`");
    eval(&format!("{NESTS}; diagnostics()")).exits(1).says("none were needed");
    eval(&format!("{NESTS}; plot_predictive(p)")).exits(1).says("`p` is not an observed outcome");
    eval(&format!("{NESTS}; plot_predictive(y, stat = skew)")).exits(1).says("name one of mean");
    eval(&format!("#| draws: 100; {NESTS}")).exits(1).says("from 2000");
}
