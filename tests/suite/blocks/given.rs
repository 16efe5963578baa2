//! A model given an event, by each method.

use notes::stats::term::Binary;
use notes::stats::{Dist, Family, Fault, Inference, Method, Observation, Settings, Term};

fn less(a: impl Into<Term>, b: impl Into<Term>) -> Term {
    Term::binary(Binary::Less, a.into(), b.into())
}

fn equal(a: &Term, b: f64) -> Term {
    Term::binary(Binary::Equal, a.clone(), b.into())
}

fn draw(inference: &Inference, family: Family, args: impl IntoIterator<Item = Term>) -> Term {
    Term::Var(inference.add(Dist::new(family, args)))
}

fn normal(inference: &Inference, mean: impl Into<Term>) -> Term {
    draw(inference, Family::Normal, [mean.into(), 1.0.into()])
}

#[track_caller]
fn assert_mean(inference: &Inference, term: &Term, event: &Term, want: f64, method: Method) {
    let mean = inference.given(event).unwrap().marginal(term).mean().unwrap();
    assert_eq!(mean.method, method);
    assert!((mean.value - want).abs() <= 1e-6 * want.abs() + 4.0 * mean.error, "{mean:?}, expected {want}");
    assert!(mean.error < 0.05);
}

/// The mean of a standard normal above 1, which is φ(1) / Φ(-1).
const ABOVE_ONE: f64 = 1.525_135_276_160_981;

#[test]
fn a_tail_is_integrated_however_far_out() {
    let inference = Inference::new(Settings::default());
    let x = normal(&inference, 0.0);
    inference.seal();
    assert_mean(&inference, &x, &less(1.0, &x), ABOVE_ONE, Method::Quadrature);
    assert_mean(&inference, &x, &less(20.0, &x), 20.049_753_068_527_85, Method::Quadrature);
    let outside = Term::binary(Binary::Max, less(1.0, &x), less(&x, -1.0));
    assert_mean(&inference, &x.pow(2.0), &outside, 1.0 + ABOVE_ONE, Method::Quadrature);
}

#[test]
fn a_continuous_value_is_observed() {
    let inference = Inference::new(Settings::default());
    let x = normal(&inference, 0.0);
    let y = normal(&inference, &x);
    inference.seal();
    assert_mean(&inference, &x, &equal(&y, 3.0), 1.5, Method::Exact);
    assert_mean(&inference, &x, &less(2f64.sqrt(), &y), ABOVE_ONE / 2f64.sqrt(), Method::Quadrature);
    assert_eq!(inference.given(&equal(&x.pow(3.0), 1.0)).err(), Some(Fault::NullEvent));
}

#[test]
fn an_event_on_a_count_may_have_gaps() {
    let inference = Inference::new(Settings::default());
    let rate = draw(&inference, Family::Gamma, [1.0.into(), 1.0.into()]);
    let count = draw(&inference, Family::Poisson, [rate.clone()]);
    inference.seal();
    // The count is geometric, so 1 is four times as likely as 3, and the rate is Gamma(1 + count, 2).
    let either = Term::binary(Binary::Max, equal(&count, 1.0), equal(&count, 3.0));
    assert_mean(&inference, &rate, &either, 0.8 * 1.0 + 0.2 * 2.0, Method::Exact);
    assert_mean(&inference, &rate, &less(4.5, &count), 3.5, Method::Exact);
    assert_eq!(inference.given(&less(&count, -1.0)).err(), Some(Fault::NullEvent));
}

#[test]
fn draws_are_selected() {
    let inference = Inference::new(Settings::default());
    let parts = [0; 4].map(|_| normal(&inference, 0.0));
    inference.seal();
    assert_mean(&inference, &parts[0], &less(2.0, Term::sum(parts.clone())), ABOVE_ONE / 2.0, Method::Mcmc);

    let sampled = Inference::new(Settings { best: Method::Mcmc, ..Settings::default() });
    let x = normal(&sampled, 0.0);
    sampled.add_factor(Observation::single(Dist::new(Family::Normal, [x.clone(), 1.0.into()]), 0.0).into());
    sampled.seal();
    assert_mean(&sampled, &x, &less(0.5f64.sqrt(), &x), ABOVE_ONE * 0.5f64.sqrt(), Method::Mcmc);
    assert_eq!(sampled.given(&less(9.0, &x)).err(), Some(Fault::BeyondDraws));
}
