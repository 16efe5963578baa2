//! Laws that must hold for all parameters.

use notes::stats::law::Tail;
use notes::stats::{Dist, Family, Inference, Method, Model, Observation, Sample, Settings, Term};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1763), failure_persistence: None, ..Config::default() }
}

fn power_of_ten(exponents: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    exponents.prop_map(|exponent| 10f64.powf(exponent))
}

fn shape() -> impl Strategy<Value = f64> {
    power_of_ten(-3.0..9.0)
}

fn continuous() -> impl Strategy<Value = Dist> {
    (0..5usize, shape(), shape()).prop_map(|(family, a, b)| match family {
        0 | 1 => Dist::known(Family::Beta, &[a, b]),
        2 => Dist::known(Family::Gamma, &[a, b]),
        3 => Dist::known(Family::InvGamma, &[a, b]),
        _ => Dist::known(Family::StudentT, &[a, 0.0, 1.0]),
    })
}

/// A prior, and the distribution of data given variable 0, with values that it can give.
fn conjugate(shapes: impl Strategy<Value = (f64, f64)>) -> impl Strategy<Value = (Dist, Dist, Vec<f64>)> {
    (0..7usize, shapes, prop::collection::vec(0..20u8, 2..9)).prop_map(|(pair, (a, b), counts)| {
        let x = Term::Var(0);
        let counts: Vec<f64> = counts.into_iter().map(f64::from).collect();
        let amounts = counts.iter().map(|count| 0.1 + count / 7.0).collect();
        let known = |family| Dist::known(family, &[a, b]);
        match pair {
            0 => (known(Family::Beta), Dist::new(Family::Binomial, [25.0.into(), x]), counts),
            1 => (known(Family::Beta), Dist::new(Family::NegBinomial, [3.0.into(), x]), counts),
            2 => (known(Family::Gamma), Dist::new(Family::Poisson, [x * 2.5]), counts),
            3 => (known(Family::Gamma), Dist::new(Family::Gamma, [1.0.into(), x]), amounts),
            4 => (known(Family::Normal), Dist::new(Family::Normal, [x, 2.0.into()]), amounts),
            5 => (known(Family::Gamma), Dist::new(Family::Normal, [1.0.into(), x.pow(-0.5)]), amounts),
            _ => (known(Family::InvGamma), Dist::new(Family::Normal, [1.0.into(), x.pow(0.5)]), amounts),
        }
    })
}

fn fit(priors: &[Dist], dist: &Dist, values: &[f64], best: Method) -> Inference {
    let observations = vec![Observation { dist: dist.clone(), sample: Sample::of(values) }];
    Inference::of(
        Model {
            variables: priors.iter().cloned().enumerate().collect(),
            factors: observations.into_iter().map(Into::into).collect(),
        },
        Settings { best, ..Settings::default() },
    )
}

fn updated(prior: &Dist, dist: &Dist, values: &[f64]) -> Dist {
    fit(std::slice::from_ref(prior), dist, values, Method::Exact).marginal(&Term::Var(0)).named().unwrap().unwrap()
}

/// Forced quadrature gives the exact method's summaries of each unknown, and its evidence.
fn assert_methods_agree(priors: &[Dist], dist: &Dist, values: &[f64]) -> Result<(), TestCaseError> {
    let [exact, numeric] = [Method::Exact, Method::Quadrature].map(|best| fit(priors, dist, values, best));
    let (want, got) = (exact.ln_evidence().unwrap(), numeric.ln_evidence().unwrap());
    prop_assert_eq!((want.method, got.method), (Method::Exact, Method::Quadrature));
    prop_assert!((got.value - want.value).abs() < 1e-6, "evidence {got:?} for {want:?}");
    for (id, prior) in priors.iter().enumerate() {
        let [want, got] = [&exact, &numeric].map(|inference| {
            let marginal = inference.marginal(&Term::Var(id));
            [marginal.mean(), marginal.sd(), marginal.quantile(0.025), marginal.median(), marginal.quantile(0.999_999)]
                .map(|answer| answer.map(|estimate| estimate.value))
        });
        // A value near zero is measured against the distribution's width.
        let width = if prior.family == Family::Normal {
            (want[3].clone().unwrap() - want[2].clone().unwrap()) / 100.0
        } else {
            0.0
        };
        for (want, got) in want.into_iter().zip(got) {
            let agree = match (&want, &got) {
                (Ok(want), Ok(got)) => (got - want).abs() <= 1e-6 * want.abs().max(width),
                _ => want == got,
            };
            prop_assert!(agree, "got {got:?} for {want:?}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_floats_beside_a_quantile_bracket_its_probability(dist in continuous(), p in power_of_ten(-12.0..-0.3), upper: bool) {
        let law = dist.known_law().unwrap();
        let x = law.invert(if upper { Tail::Upper(p) } else { Tail::Lower(p) });
        // A quantile that underflows is 0, and one that overflows is infinite.
        let (before, after) = (x.next_down().min(f64::MAX), if x == 0.0 { f64::MIN_POSITIVE } else { x.next_up() });
        let [less, more] = if upper { [after, before].map(|x| law.tails(x).upper) } else { [before, after].map(|x| law.tails(x).lower) };
        prop_assert!(less <= p * (1.0 + 1e-9) && p * (1.0 - 1e-9) <= more, "{x}: {less} and {more}");
    }

    #[test]
    fn a_discrete_quantile_is_the_least_count_that_reaches_its_probability(size in shape(), chance in 0.001..0.999, p in 0.001..0.999) {
        let families = [(Family::Binomial, vec![size.ceil(), chance]), (Family::Poisson, vec![size]), (Family::NegBinomial, vec![size, chance])];
        for (family, args) in families {
            let law = Dist::known(family, &args).known_law().unwrap();
            let k = law.quantile(p);
            prop_assert!(law.tails(k - 1.0).lower < p && p <= law.tails(k).lower, "{family:?}: {k}");
        }
    }

    #[test]
    fn updating_in_two_steps_equals_updating_in_one((prior, dist, values) in conjugate((shape(), shape()))) {
        let (first, rest) = values.split_at(values.len() / 2);
        let (once, twice) = (updated(&prior, &dist, &values), updated(&updated(&prior, &dist, first), &dist, rest));
        prop_assert_eq!((once.family, twice.family), (prior.family, prior.family));
        for (a, b) in once.numbers().unwrap().into_iter().zip(twice.numbers().unwrap()) {
            prop_assert!((a - b).abs() <= 1e-12 * a.abs(), "{once:?} and {twice:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn quadrature_agrees_with_the_exact_method((prior, dist, values) in conjugate((power_of_ten(-1.0..5.0), power_of_ten(-1.0..5.0)))) {
        assert_methods_agree(&[prior], &dist, &values)?;
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn quadrature_agrees_on_a_mean_and_a_precision(
        (shape, rate, weight) in (power_of_ten(-1.0..2.0), power_of_ten(-2.0..2.0), power_of_ten(-3.0..2.0)),
        values in prop::collection::vec(-30.0..90.0, 3..9),
    ) {
        let sd = Term::Var(0).pow(-0.5);
        let priors = [Dist::known(Family::Gamma, &[shape, rate]), Dist::new(Family::Normal, [1.0.into(), &sd / weight.sqrt()])];
        assert_methods_agree(&priors, &Dist::new(Family::Normal, [Term::Var(1), sd]), &values)?;
    }
}
