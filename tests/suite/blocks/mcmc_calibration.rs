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
}
