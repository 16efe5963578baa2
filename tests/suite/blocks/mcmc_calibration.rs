//! Simulation-based calibration (Talts and others, 2018). When unknowns are drawn from the prior and
//! data from them, the posterior probability below each true value is uniform.

mod long {
    use notes::stats::Random;

    use crate::blocks::{eval, outputs};

    const REPEATS: usize = 500;

    /// A block with its data, and the true value of each of some quantities.
    type Trial = (String, Vec<(&'static str, f64)>);

    fn assert_calibrated(trial: impl Fn(&mut Random) -> Trial) {
        let chances = |repeat: usize| -> Vec<f64> {
            let (block, truths) = trial(&mut Random::new(1, repeat as u64));
            let asked = truths.iter().fold(block, |block, (name, truth)| format!("{block}; prob({name} < {truth})"));
            outputs(eval(&asked)).iter().map(|output| output["value"].as_f64().unwrap()).collect()
        };
        let table: Vec<Vec<f64>> = (0..REPEATS).map(chances).collect();
        for quantity in 0..table[0].len() {
            let mut column: Vec<f64> = table.iter().map(|row| row[quantity]).collect();
            column.sort_by(f64::total_cmp);
            let gaps = column.iter().enumerate().map(|(rank, p)| (p - (rank as f64 + 0.5) / REPEATS as f64).abs());
            let gap = gaps.fold(0.0, f64::max);
            // Kolmogorov's critical value at 0.001.
            assert!(gap < 1.95 / (REPEATS as f64).sqrt(), "quantity {quantity} is {gap} from uniform");
        }
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn a_hierarchy_is_calibrated() {
        assert_calibrated(|random| {
            let (mu, tau) = (5.0 * random.normal(), (5.0 * random.normal() / random.normal()).abs());
            let errors = [15.0, 10.0, 16.0, 1.0, 9.0, 0.1, 10.0, 18.0];
            let theta = errors.map(|_| mu + tau * random.normal());
            let y = Vec::from_iter(theta.iter().zip(errors).map(|(theta, error)| theta + error * random.normal()));
            let block = format!(
                "mu ~ Normal(0, sd = 5); tau ~ HalfCauchy(5); theta[j] ~ Normal(mu, sd = tau); \
                y[j] ~ Normal(theta[j], sd = s[j]); y = {y:?}; s = {errors:?}"
            );
            (block, vec![("mu", mu), ("tau", tau), ("theta[1]", theta[0]), ("theta[6]", theta[5])])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn a_regression_on_years_is_calibrated() {
        assert_calibrated(|random| {
            let (a, b, s) = (100.0 * random.normal(), random.normal(), -random.uniform().ln());
            let y = Vec::from_iter((2001..=2008).map(|x| a + b * f64::from(x) + s * random.normal()));
            let block = format!(
                "a ~ Normal(0, sd = 100); b ~ Normal(0, sd = 1); s ~ Exponential(rate = 1); \
                y ~ Normal(a + b * seq(2001, 2008), sd = s); y = {y:?}"
            );
            (block, vec![("a", a), ("b", b), ("s", s), ("a + 2004 * b", a + 2004.0 * b)])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn a_logistic_regression_with_varying_intercepts_is_calibrated() {
        assert_calibrated(|random| {
            let (mu, tau, b) = (random.normal(), random.normal().abs(), random.normal());
            let a = [(); 5].map(|()| mu + tau * random.normal());
            let chance = |row: usize| 1.0 / (1.0 + (-a[row / 2] - b * (row % 2) as f64).exp());
            let y = Vec::from_iter((0..10).map(|row| random.binomial(8.0, chance(row))));
            let block = format!(
                "mu ~ Normal(0, sd = 1); tau ~ HalfNormal(sd = 1); b ~ Normal(0, sd = 1); a[j] ~ Normal(mu, sd = tau); \
                y[i] ~ Binomial(8, inv_logit(a[g[i]] + b * x[i])); g = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]; \
                x = rep([0, 1], 5); y = {y:?}"
            );
            (block, vec![("mu", mu), ("tau", tau), ("b", b), ("a[1]", a[0])])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn varying_slopes_are_calibrated() {
        assert_calibrated(|random| {
            let (s, r) = ([(); 2].map(|()| -random.uniform().ln()), 2.0 * random.beta(2.0, 2.0) - 1.0);
            let b = [(); 5].map(|()| {
                let z = random.normal();
                [s[0] * z, s[1] * (r * z + (1.0 - r * r).sqrt() * random.normal())]
            });
            let y = Vec::from_iter(
                (0..15).map(|row| b[row / 3][0] + b[row / 3][1] * (row % 3) as f64 + 0.5 * random.normal()),
            );
            let block = format!(
                "s ~ Exponential(rate = [1, 1]); R ~ LKJ(2, eta = 2); b[j] ~ MVNormal(0, sd = s, cor = R); \
                y[i] ~ Normal(b[g[i], 1] + b[g[i], 2] * x[i], sd = 0.5); g = rep(1:5, rep(3, 5)); x = rep(0:2, 5); y = {y:?}"
            );
            (block, vec![("s[1]", s[0]), ("s[2]", s[1]), ("R[1, 2]", r), ("b[1, 2]", b[0][1])])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn an_ordered_outcome_is_calibrated() {
        assert_calibrated(|random| {
            let (b, mut cuts) = (random.normal(), [(); 3].map(|()| 1.5 * random.normal()));
            cuts.sort_by(f64::total_cmp);
            let y = Vec::from_iter((0..21).map(|row| {
                let hidden = b * f64::from(row % 3 - 1) + (1.0 / random.uniform() - 1.0).ln();
                1 + cuts.partition_point(|cut| *cut < hidden)
            }));
            let block = format!(
                "b ~ Normal(0, sd = 1); cuts ~ Ordered(Normal(0, sd = 1.5), 3); y ~ OrderedLogit(b * x, cuts); \
                x = rep([-1, 0, 1], 7); y = {y:?}"
            );
            (block, vec![("b", b), ("cuts[1]", cuts[0]), ("cuts[3] - cuts[2]", cuts[2] - cuts[1])])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn censored_lifetimes_are_calibrated() {
        assert_calibrated(|random| {
            let (k, a, b) = ((0.4 * random.normal()).exp(), 0.5 * random.normal(), 0.5 * random.normal());
            let lifetime = |row: i32| (a + b * f64::from(row % 2)).exp() * (-random.uniform().ln()).powf(1.0 / k);
            let t = Vec::from_iter((0..12).map(lifetime).map(|time| time.min(1.25)));
            let block = format!(
                "k ~ LogNormal(0, sd = 0.4); a ~ Normal(0, sd = 0.5); b ~ Normal(0, sd = 0.5); x = rep([0, 1], 6); \
                y ~ Weibull(k, scale = exp(a + b * x)); t = {t:?}; y = censored(t, right = t == 1.25)"
            );
            (block, vec![("k", k), ("a", a), ("b", b)])
        });
    }

    #[test]
    #[ignore = "long; tests/run --long runs it"]
    fn a_selection_among_many_predictors_is_calibrated() {
        assert_calibrated(|random| {
            let (s, x) =
                (random.gamma(4.0) / 4.0, [(); 10].map(|()| [(); 15].map(|()| (9.0 * random.normal()).round() / 10.0)));
            let b = [(); 10].map(|()| f64::from(random.uniform() < 0.3) * 3.0 * random.normal());
            let y = Vec::from_iter((0..15).map(|i| (0..10).map(|k| b[k] * x[k][i]).sum::<f64>() + s * random.normal()));
            let priors = (0..10).map(|k| format!("b{k} ~ Mixture([0.7, 0.3], 0, Normal(0, sd = 3)); "));
            let mean = Vec::from_iter((0..10).map(|k| format!("b{k} * {:?}", x[k]))).join(" + ");
            let block =
                format!("{}s ~ Gamma(4, rate = 4); y ~ Normal({mean}, sd = s); y = {y:?}", String::from_iter(priors));
            (block, vec![("s", s), ("b0 + b1 + b2 + s", b[0] + b[1] + b[2] + s)])
        });
    }
}
