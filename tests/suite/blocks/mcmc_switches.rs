//! Indicators and spike-and-slab priors, against sums over every model that they choose between.

use std::f64::consts::TAU;

use super::eval;
use super::mcmc::assert_within_error;

const X: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
const Y: [f64; 8] = [3.1, 2.3, 3.2, 2.9, 4.1, 3.1, 3.8, 3.9];

/// By the midpoint rule.
fn integral(from: f64, to: f64, steps: u32, f: impl Fn(f64) -> f64) -> f64 {
    let step = (to - from) / f64::from(steps);
    (0..steps).map(|k| f(from + (f64::from(k) + 0.5) * step) * step).sum()
}

fn normal(x: f64, sd: f64) -> f64 {
    (-0.5 * (x / sd).powi(2)).exp() / (sd * TAU.sqrt())
}

/// Of a regression whose coefficients have these prior standard deviations, with errors whose own
/// has a standard exponential prior. Each column in turn is integrated out of the sums of products.
fn evidence(y: &[f64], columns: &[(&[f64], f64)]) -> f64 {
    let all =
        Vec::from_iter(columns.iter().map(|(x, sd)| Vec::from_iter(x.iter().map(|x| x * sd))).chain([y.to_vec()]));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let products = Vec::from_iter(all.iter().map(|a| Vec::from_iter(all.iter().map(|b| product(a, b)))));
    integral(-3.0, 2.0, 50, |ln_sigma| {
        let (mut sums, last, variance) = (products.clone(), columns.len(), (2.0 * ln_sigma).exp());
        let mut ln = ln_sigma - ln_sigma.exp() - 0.5 * y.len() as f64 * (TAU * variance).ln();
        for k in 0..last {
            let (pivot, own) = (sums[k][k] + variance, sums[k].clone());
            ln -= 0.5 * (pivot / variance).ln();
            for (row, share) in sums.iter_mut().zip(&own).skip(k + 1) {
                row.iter_mut().zip(&own).for_each(|(sum, other)| *sum -= share * other / pivot);
            }
        }
        (ln - 0.5 * sums[last][last] / variance).exp()
    })
}

fn line(sd: f64) -> f64 {
    evidence(&Y, &[(&[1.0; 8], 10.0), (&X, sd)])
}

fn regression(priors: &str, slope: &str) -> String {
    format!(
        "a ~ Normal(0, sd = 10); sigma ~ Exponential(rate = 1); {priors}; y ~ Normal(a + {slope} * x, sd = sigma); \
        x = {X:?}; y = {Y:?}"
    )
}

#[test]
fn every_spelling_of_one_indicator_weighs_the_two_models() {
    for sd in [1.0, 10.0, 1000.0] {
        let (with, without) = (line(sd), line(0.0));
        let (chance, ln_evidence) = (with / (with + without), with.midpoint(without).ln());
        let slab = format!("Normal(0, sd = {sd})");
        for (priors, slope, question) in [
            (format!("g ~ Bernoulli(0.5); b ~ {slab}"), "g * b", "prob(g == 1)"),
            (format!("p ~ Beta(3, 3); g ~ Bernoulli(p); b ~ {slab}"), "ifelse(g == 1, b, 0)", "prob(g == 1)"),
            (format!("b ~ Mixture([0.5, 0.5], Discrete([0], [1]), {slab})"), "b", "prob(b != 0)"),
        ] {
            let expected = [(question, chance), ("log_evidence()", ln_evidence)];
            assert_within_error(&regression(&priors, slope), &expected, 0.03);
        }
    }
}

#[test]
fn a_narrow_spike_is_not_stepped_over() {
    let (spike, slab) = (line(0.001), line(10.0));
    let by_scale = regression("g ~ Bernoulli(0.5); b ~ Normal(0, sd = ifelse(g == 1, 10, 0.001))", "b");
    assert_within_error(&by_scale, &[("prob(g == 1)", slab / (spike + slab))], 0.01);
    let mixed = regression("b ~ Mixture([0.5, 0.5], Normal(0, sd = 0.001), Normal(0, sd = 10))", "b");
    assert_within_error(&mixed, &[("log_evidence()", spike.midpoint(slab).ln())], 0.03);
}

/// A Cauchy distribution is a normal one whose precision is the square of a standard normal.
#[test]
fn a_slab_that_is_not_normal_is_weighed_too() {
    let with = integral(0.0, 6.0, 300, |z| 2.0 * normal(z, 1.0) * line(5.0 / z));
    let model = regression("g ~ Bernoulli(0.5); b ~ Cauchy(0, 5)", "g * b");
    assert_within_error(&model, &[("prob(g == 1)", with / (with + line(0.0)))], 0.01);
    eval(&format!("{model}; mean(b)")).exits(1).says("`mean(b)` does not exist");
}

/// Under the vague prior, `exp` overflows for a coefficient that is switched off.
#[test]
fn an_indicator_in_a_count_model_keeps_the_whole_prior_of_what_it_drops() {
    let counts = [1.0, 0.0, 2.0, 3.0, 2.0, 6.0, 5.0, 9.0];
    let likelihood =
        |a: f64, b: f64| X.iter().zip(counts).map(|(x, y)| y * (a + b * x) - (a + b * x).exp()).sum::<f64>();
    let given = |b: f64| integral(-6.0, 4.0, 200, |a| normal(a, 5.0) * likelihood(a, b).exp());
    let with = integral(-0.5, 1.2, 200, |b| normal(b, 100.0) * given(b));
    for mean in ["exp(a + g * b * x)", "ifelse(g == 1, exp(a + b * x), exp(a))"] {
        let model = format!(
            "#| method: mcmc; a ~ Normal(0, sd = 5); b ~ Normal(0, sd = 100); g ~ Bernoulli(0.5); y ~ Poisson({mean}); \
            x = {X:?}; y = {counts:?}"
        );
        assert_within_error(&model, &[("prob(g == 1)", with / (with + given(0.0)))], 0.015);
    }
}

/// With four predictors every model is searched, and with nine the chains flip the indicators.
#[test]
fn variable_selection_gives_each_predictor_its_chance() {
    let wave =
        |rate: f64| Vec::from_iter((1..=24).map(|row| (100.0 * (rate * f64::from(row * row)).sin()).round() / 100.0));
    for count in [4, 9] {
        let columns = Vec::from_iter((1..=count).map(|k| wave(0.37 * k as f64)));
        let y = Vec::from_iter(
            (0..24).map(|i| columns[0][i] + 0.35 * columns[1][i] - 0.25 * columns[2][i] + 0.5 * wave(5.1)[i]),
        );
        let weight = |set: usize| {
            evidence(&y, &Vec::from_iter((0..count).filter(|k| set >> k & 1 == 1).map(|k| (&columns[k][..], 3.0))))
        };
        let weights = Vec::from_iter((0..1 << count).map(weight));
        let total: f64 = weights.iter().sum();
        let chance =
            |k: usize| weights.iter().enumerate().filter(|(set, _)| set >> k & 1 == 1).map(|own| own.1).sum::<f64>();
        let mut expected = Vec::from_iter((1..4).map(|k| (format!("prob(g{k} == 1)"), chance(k) / total)));
        expected.push(("log_evidence()".to_owned(), (total / weights.len() as f64).ln()));
        let own = |(k, x): (usize, &Vec<f64>)| format!("g{k} ~ Bernoulli(0.5); b{k} ~ Normal(0, sd = 3); x{k} = {x:?}");
        let model = format!(
            "{}; sigma ~ Exponential(rate = 1); y ~ Normal({}, sd = sigma); y = {y:?}",
            Vec::from_iter(columns.iter().enumerate().map(own)).join("; "),
            Vec::from_iter((0..count).map(|k| format!("g{k} * b{k} * x{k}"))).join(" + "),
        );
        assert_within_error(&model, &expected, 0.04);
    }
}

#[test]
fn a_flat_prior_on_what_an_indicator_drops_is_improper() {
    let model = regression("g ~ Bernoulli(0.5); b ~ Flat()", "g * b");
    eval(&format!("{model}; prob(g == 1)")).exits(1).says("improper");
}
