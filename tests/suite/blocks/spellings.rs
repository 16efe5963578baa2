//! Random small models, each written in several ways. All agree with each other and with a plain simulator.

use std::ops::Range;

use super::{eval, outputs};

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((z ^ (z >> 31)) >> 11) as f64 + 0.5) / (1u64 << 53) as f64
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * self.uniform().ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

#[derive(Clone, Copy, Debug)]
enum Outcome {
    Normal,
    Poisson,
    Bernoulli,
    Exponential,
}

/// How the two unknowns make the predictor.
#[derive(Clone, Copy, Debug)]
enum Predictor {
    Centred,
    Hinge,
    Groups,
}

#[derive(Debug)]
struct Model {
    outcome: Outcome,
    predictor: Predictor,
    prior_means: [f64; 2],
    prior_sd: f64,
    x: Vec<f64>,
    y: Vec<f64>,
}

const NOISE: f64 = 2.0;

impl Model {
    fn random(dice: &mut Dice, seed: u64) -> Self {
        let outcome = [Outcome::Normal, Outcome::Poisson, Outcome::Bernoulli, Outcome::Exponential][seed as usize % 4];
        let predictor = [Predictor::Centred, Predictor::Hinge, Predictor::Groups][seed as usize % 3];
        let rows = 3 + dice.below(3);
        let x = (0..rows).map(|row| if row < 2 { 2.0 - row as f64 } else { dice.one_of(&[1.0, 2.0]) }).collect();
        let value = |dice: &mut Dice| match outcome {
            Outcome::Normal => dice.one_of(&[-1.5, 0.25, 1.0, 2.5]),
            Outcome::Poisson => dice.one_of(&[0.0, 1.0, 2.0, 3.0]),
            Outcome::Bernoulli => dice.one_of(&[0.0, 1.0]),
            Outcome::Exponential => dice.one_of(&[0.25, 1.0, 2.5]),
        };
        let y = (0..rows).map(|_| value(dice)).collect();
        let prior_means = [dice.one_of(&[-0.5, 0.0, 0.5]), dice.one_of(&[-0.25, 0.25])];
        Self { outcome, predictor, prior_means, prior_sd: dice.one_of(&[0.5, 1.0]), x, y }
    }

    fn likelihood(&self, [a, b]: [f64; 2]) -> f64 {
        let centre = self.x.iter().sum::<f64>() / self.x.len() as f64;
        let row = |(x, y): (&f64, &f64)| {
            let eta = match self.predictor {
                Predictor::Centred => a + b * (x - centre),
                Predictor::Hinge => a + b * (x - 1.5).max(0.0),
                Predictor::Groups if *x == 1.0 => a,
                Predictor::Groups => b,
            };
            match self.outcome {
                Outcome::Normal => (-0.5 * ((y - eta) / NOISE).powi(2)).exp(),
                Outcome::Poisson => (y * eta - eta.exp()).exp(),
                Outcome::Bernoulli => (y * eta).exp() / (1.0 + eta.exp()),
                Outcome::Exponential => (eta - y * eta.exp()).exp(),
            }
        };
        self.x.iter().zip(&self.y).map(row).product()
    }

    /// The three answers with their standard errors, from draws of the prior weighted by the likelihood.
    fn simulated(&self, dice: &mut Dice) -> [(f64, f64); 3] {
        let draws: Vec<[f64; 2]> =
            (0..60_000).map(|_| self.prior_means.map(|mean| mean + self.prior_sd * dice.normal())).collect();
        let weights: Vec<f64> = draws.iter().map(|draw| self.likelihood(*draw)).collect();
        let average = |value: fn([f64; 2]) -> f64, counts: fn([f64; 2]) -> bool| {
            let kept = || draws.iter().zip(&weights).filter(|(draw, _)| counts(**draw));
            let total: f64 = kept().map(|(_, weight)| weight).sum();
            let mean = kept().map(|(draw, weight)| weight * value(*draw)).sum::<f64>() / total;
            (mean, kept().map(|(draw, weight)| (weight * (value(*draw) - mean)).powi(2)).sum::<f64>().sqrt() / total)
        };
        [
            average(|[a, _]| a, |_| true),
            average(|[a, b]| f64::from(b > a), |_| true),
            average(|[a, _]| a, |[_, b]| b > 0.0),
        ]
    }

    fn spelt(&self, dice: &mut Dice, method: &str) -> String {
        let (sd, [first, second]) = (self.prior_sd, self.prior_means);
        let spread = |dice: &mut Dice, sd: f64| {
            dice.one_of(&[format!("sd = {sd}"), format!("var = {}", sd * sd), format!("precision = 1 / {sd}^2")])
        };
        let (priors, [a, b]) = match dice.below(4) {
            0 => (
                format!("a ~ Normal({first}, {}); b ~ Normal({second}, {})", spread(dice, sd), spread(dice, sd)),
                ["a", "b"],
            ),
            1 => (format!("m = [{first}, {second}]; v[k] ~ Normal(m[k], {})", spread(dice, sd)), ["v[1]", "v[2]"]),
            2 => (format!("v ~ Normal([{first}, {second}], {})", spread(dice, sd)), ["v[1]", "v[2]"]),
            _ => (
                format!("k in 1:2; z[k] ~ Normal(0, sd = 1); a = {first} + {sd} * z[1]; b = {second} + {sd} * z[2]"),
                ["a", "b"],
            ),
        };
        let index = dice.one_of(&["", "[i]"]);
        let x = format!("x{}", dice.one_of(&["", index]));
        let eta = dice.one_of(&match self.predictor {
            Predictor::Centred => {
                [format!("{a} + {b} * ({x} - mean(x))"), format!("cbind(1, x - sample_mean(x)) %*% [{a}, {b}]")]
            }
            Predictor::Hinge if x.len() > 1 => {
                [format!("{a} + {b} * max(0, {x} - 1.5)"), format!("{a} + {b} * ({x} > 1.5) * ({x} - 1.5)")]
            }
            Predictor::Hinge => [
                format!("{a} + {b} * pmax(0, {x} - 1.5)"),
                format!("{a} + {b} * hinge({x}); hinge(u) = pmax(u, 1.5) - 1.5"),
            ],
            Predictor::Groups => [format!("[{a}, {b}][{x}]"), format!("ifelse({x} == 1, {a}, {b})")],
        });
        let (eta, function) = eta.split_once("; ").unwrap_or((&eta, ""));
        let (link, inverse) = match self.outcome {
            Outcome::Normal => ("", ""),
            Outcome::Poisson | Outcome::Exponential => ("log", "exp"),
            Outcome::Bernoulli => ("logit", "inv_logit"),
        };
        let (definition, mean) = dice.one_of(&[
            (String::new(), format!("{inverse}({eta})")),
            (format!("eta{index} = {eta}"), format!("{inverse}(eta{index})")),
            (
                if link.is_empty() { format!("mu{index} <- {eta}") } else { format!("{link}(mu{index}) = {eta}") },
                format!("mu{index}"),
            ),
        ]);
        let family = dice.one_of(&match self.outcome {
            Outcome::Normal => [format!("Normal({mean}, sd = {NOISE})"), format!("Normal({mean}, var = {NOISE}^2)")],
            Outcome::Poisson => [format!("Poisson({mean})"), format!("Poisson(lambda = {mean})")],
            Outcome::Bernoulli => [format!("Bernoulli({mean})"), format!("Binomial(1, {mean})")],
            Outcome::Exponential => [format!("Exponential(rate = {mean})"), format!("Gamma(1, scale = 1 / {mean})")],
        });
        let mut statements = [
            priors,
            definition,
            function.into(),
            format!("y{index} ~ {family}"),
            format!("x = {:?}; y = {:?}", self.x, self.y),
        ];
        statements.rotate_left(dice.below(5));
        format!("{method}; {}; mean({a}); prob({b} > {a}); mean({a} | {b} > 0)", statements.join("; "))
    }
}

fn agree(seeds: Range<u64>) {
    for seed in seeds {
        let mut dice = Dice(seed);
        let model = Model::random(&mut dice, seed);
        let (simulated, mut solved) = (model.simulated(&mut dice), [None; 3]);
        for method in ["", "", "#| method: quadrature", "#| method: mcmc"] {
            let block = model.spelt(&mut dice, method);
            let answers = outputs(eval(&block));
            assert_eq!(answers.len(), 3, "{block}");
            for ((answer, (want, error)), solved) in answers.iter().zip(simulated).zip(&mut solved) {
                let (got, mcse) = (answer["value"].as_f64().unwrap(), answer["mcse"].as_f64().unwrap_or(0.0));
                assert!(
                    (got - want).abs() < 5.0 * error.hypot(mcse),
                    "{block}\ngives {answer}, and the simulator {want} ± {error}"
                );
                let first: f64 = *if mcse == 0.0 { solved.get_or_insert(got) } else { solved.as_ref().unwrap_or(&got) };
                assert!(
                    (got - first).abs() < 1e-5 + 5.0 * mcse,
                    "{block}\ngives {answer}, and another spelling {first}"
                );
            }
        }
    }
}

#[test]
fn every_spelling_of_a_model_gives_the_simulator_s_answer() {
    agree(0..6);
}

mod long {
    #[test]
    #[ignore = "takes some minutes"]
    fn every_spelling_of_many_models() {
        super::agree(6..300);
    }
}
