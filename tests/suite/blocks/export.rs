//! Models that are exported, run in JAGS or Stan, and compared with our posterior.

use std::process::Command;

use serde_json::Value as Json;

use super::{assert_refused, eval, eval_in, outputs};
use crate::harness::{Course, Run};

/// Between them, these use most of what a listing must convert.
const MODELS: [&str; 16] = [
    "m ~ Normal(0, sd = 1); a ~ HalfNormal(sd = 1, lower = -1); b ~ HalfNormal(sd = 1, lower = m); p ~ Beta(2, 2, upper = 2); y ~ Normal(a + b + p, sd = 1); y = 0.5",
    "m[j] ~ Normal(0, sd = 5); s ~ Exponential(mean = 1); y[j] ~ Normal(m[j], sd = s); y = stats(n = [4, 9], mean = [1.5, 0.7], sd = [1, 2]); r ~ Gamma(2, rate = 1); z ~ Poisson(r); z = stats(n = 5, sum = 12)",
    r#"θ[j] ~ Beta(mean = 0.4, size = 5); y[i] ~ Bernoulli(θ[site[i]]); site = ["north", "south", "north", "north"]; y = [1, 0, 1, 1]"#,
    "v ~ InvGamma(3, scale = 4); m ~ Normal(1, var = v / 2); y ~ Normal(m, var = v); y = [2.5, NA, 0.5, 4]; y_new ~ Normal(m, sd = sqrt(v))",
    "a ~ Normal(0, sd = 2); b ~ Cauchy(0, 1); log(m) = a + b * pmax(0, x - mean(x)); x = [1, 2, 4, 5]; y ~ NegBinomial(3, mean = m); y = [1, 0, 4, 9]",
    "s ~ HalfNormal(sd = 2); r ~ Uniform(-1, 1); t in 2:length(y); y[t] ~ Normal(r * y[t - 1], sd = s); y = [1, 0.8, 1.1, 0.2, -0.5, -0.3]",
    r#"arm = ["b", "a", "b", "a", "b"]; y = [3, 1, 4, 2, 6]; mu = linear(arm, prior = Normal(0, sd = 3), intercept = Normal(1, precision = 0.25)); y ~ Normal(mu, sd = 1)"#,
    "k ~ Gamma(4, scale = 0.5); s ~ Gamma(mean = 4, sd = 2); y ~ Weibull(k, scale = s); y = censored([2, 3, 5, 5, 1], right = [1, 1, 0, 0, 1] == 0)",
    "w ~ Beta(2, 2); m ~ Normal(3, sd = 1, lower = 1); y ~ Mixture([w, 1 - w], Normal(0, sd = 1), Normal(m, sd = 0.5)); y = [0.2, 3.1, 2.7, -1]",
    "p[j] ~ Dirichlet([1, 2, 1]); y[j] ~ Multinomial(sum(y[j]), p[j]); y = matrix([3, 1, 0], [0, 2, 5])",
    "top ~ Pareto(2, minimum = 1); y ~ Uniform(0, top); y = [2.2, 7.3]; year = [2010, 2020]; e[j] ~ Laplace(0, 2); z ~ Logistic(e[year], 1 / 2); z = [1, 3]",
    "b ~ Normal(0, sd = 1); cuts ~ Ordered(Normal(0, sd = 1.5), 2); x = [-1, 0, 1, 2]; y ~ OrderedLogit(b * x, cuts); y = [1, 2, 3, 2]",
    "p ~ Mixture([0.5, 0.5], Beta(8, 32), Beta(32, 8)); y ~ Binomial(4, p); y = 2",
    "S ~ InvWishart(4, scale = diag([1, 1])); y ~ MVNormal(0, cov = S); y = matrix([1, 2], [-1, 0], [0.5, 1.5])",
    "c ~ MVNormal([0, 1, 2], sd = 2, cor = 0.8); y ~ Normal(c, sd = 1); y = [3, 2, 0]",
    "r ~ Uniform(-1, 1); y ~ MVNormal(1, sd = [1, 2], cor = r); y = matrix([2, 3], [0, 0], [1.5, 2.5])",
];

fn export(course: &Course, model: &str, language: &str) -> Run {
    course.write("model.txt", model.replace("; ", "\n"));
    course.run(&["export", "model.txt", "--to", language, "--output", "out"])
}

/// The last entry of the first row of a nest of lists, with its subscripts.
fn corner(value: &Json) -> (String, &Json) {
    match value.as_array().map(|items| (items, items[0].as_array())) {
        None => (String::new(), value),
        Some((items, None)) => (format!("[{}]", items.len()), &items[items.len() - 1]),
        Some((_, Some(row))) => (format!("[1,{}]", row.len()), &row[row.len() - 1]),
    }
}

/// The names that have a distribution and no value.
fn unknowns(model: &str) -> Vec<&str> {
    let statements = || model.split(['\n', ';']).map(str::trim);
    let drawn = statements().filter(|line| line.contains(" ~ ")).filter_map(|line| line.split(['[', ' ']).next());
    let mut names: Vec<&str> =
        drawn.filter(|name| !statements().any(|line| line.starts_with(&format!("{name} = ")))).collect();
    names.dedup();
    names
}

/// Runs the model that is in `out`, and compares one entry of each unknown with our posterior.
fn assert_agrees(course: &Course, model: &str, run_stan: impl FnOnce()) {
    let names = unknowns(model);
    let ask = |question: &dyn Fn(usize, &str) -> String| {
        let questions = names.iter().enumerate().map(|(k, name)| question(k, name));
        outputs(eval_in(course, &format!("{model}; {}", Vec::from_iter(questions).join("; "))))
    };
    let quantiles = ask(&|_, name| format!("quantile({name}, 0.35)"));
    let limits: Vec<f64> = quantiles.iter().map(|own| corner(&own["value"]).1.as_f64().unwrap() + 1e-9).collect();
    let chances = ask(&|k, name| format!("prob({name} <= {})", limits[k]));
    let listing = course.read(if course.path("out/model.jags").exists() { "out/model.jags" } else { "out/model.stan" });
    let spelt = |name: &str| {
        let mut words = listing.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.find(|word| word.strip_suffix("_1") == Some(name)).unwrap_or(name).replace('θ', "theta")
    };
    let row = |k: usize| format!("{}{}\t{}\n", spelt(names[k]), corner(&quantiles[k]["value"]).0, limits[k]);
    course.write("out/asked.tsv", (0..names.len()).map(row).collect::<String>());
    course.write("run.R", include_str!("run_export.R"));
    run_stan();
    let run = Run::of(Command::new("Rscript").arg(course.path("run.R")).arg(course.path("out")));
    assert_eq!(run.stdout.lines().count(), names.len(), "{model}\n{}", run.stderr);
    for (line, ours) in run.stdout.lines().zip(&chances) {
        let [theirs, error] = [0, 1].map(|k| line.split(' ').nth(k).unwrap().parse::<f64>().unwrap());
        let mcse = ours.get("mcse").map_or(0.0, |mcse| corner(mcse).1.as_f64().unwrap());
        let gap = (theirs - corner(&ours["value"]).1.as_f64().unwrap()).abs();
        assert!(gap <= 5.0 * error.hypot(mcse) + 1e-3, "{model}\ngives {ours}, and its export {theirs} ± {error}");
    }
}

#[test]
#[ignore = "needs R and JAGS; tests/run runs it"]
fn exported_models_give_our_posterior_in_jags() {
    for model in MODELS {
        let course = Course::new();
        export(&course, model, "jags").exits(0);
        assert_agrees(&course, model, || ());
    }
}

#[test]
fn a_listing_reads_as_a_teacher_would_write_it() {
    let schools = "mu ~ Normal(0, var = 25); tau ~ HalfCauchy(5); θ[j] ~ Normal(mu, sd = tau); y[j] ~ Normal(θ[j], sd = s[j]); y = [28, 8, -3]; s = [15, 10, 16]; best = max(θ)";
    let listings = outputs(eval(&format!("{schools}; code(stan); code(jags)")));
    let stan = "\
data {
  int J;
  vector[J] s;
  vector[J] y;
}
parameters {
  real mu;
  real<lower=0> tau;
  vector[J] theta;
}
model {
  mu ~ normal(0, 5);
  tau ~ cauchy(0, 5);
  theta ~ normal(mu, tau);
  y ~ normal(theta, s);
}
generated quantities {
  real best;
  best = max(theta);
}";
    let jags = "\
model {
  mu ~ dnorm(0, 0.04)
  tau ~ dt(0, 0.04, 1) T(0, )
  for (j in 1:J) {
    theta[j] ~ dnorm(mu, 1 / tau^2)
    y[j] ~ dnorm(theta[j], 1 / s[j]^2)
  }
  best <- max(theta)
}";
    assert_eq!([&listings[0]["value"], &listings[1]["value"]], [stan, jags]);
}

#[test]
fn stan_never_divides_two_integers() {
    let model = "p ~ Beta(1, 1); y ~ Binomial(n, p * k / n); y = 2; n = 7; k = 3; j in 1:3; m[j] ~ Normal(j / n + 1 / 3, sd = 1); code(stan)";
    let listing = outputs(eval(model))[0]["value"].as_str().unwrap().to_owned();
    assert!(listing.contains("normal_rng(1.0 * j / n + 1.0 / 3, 1)"), "{listing}");
}

#[test]
fn stan_makes_integers_only_of_whole_values() {
    for (values, is_whole) in [("[0.5, 1.5]", false), ("[2, 5]", true)] {
        let listings = outputs(eval(&format!("v = {values}; z ~ Discrete(v); mean(z); code(stan)")));
        assert_eq!(listings[1]["value"].as_str().unwrap().contains("to_int("), is_whole, "{values}");
    }
}

#[test]
fn a_negation_in_jags_is_a_difference_from_one() {
    let listings = outputs(eval("z ~ Bernoulli(0.5); y ~ Normal((not z == 1) * 2 + 3, sd = 1); y = 1; code(jags)"));
    assert!(listings[0]["value"].as_str().unwrap().contains("dnorm((1 - (z == 1)) * 2 + 3, 1)"), "{listings:?}");
}

#[test]
fn what_a_language_cannot_state_is_refused_by_name() {
    assert_refused(&[
        (
            "k ~ Poisson(3); y ~ Normal(k, sd = 1); y = 2; code(stan)",
            "1:1",
            "the discrete unknown `k` cannot be written in Stan",
        ),
        ("m ~ Flat(); y ~ Normal(m, sd = 1); y = 2; code(jags)", "1:5", "`Flat()` cannot be written in JAGS"),
        ("m ~ Flat(); y ~ Normal(m, sd = 1); y = 1; z = sort([m, 0]); code(stan)", "4:5", "`sort([m, 0])` cannot"),
        (
            "m ~ Normal(0, sd = 1); y ~ Mixture([0.5, 0.5], Normal(m, sd = 1), Normal(2, sd = 1), lower = 0); y = 1; code(jags)",
            "2:5",
            "a truncated Mixture cannot",
        ),
        ("p ~ Beta(1, 1); code(pymc)", "2:1", "code(stan)"),
    ]);
}

#[test]
fn an_export_never_replaces_other_work() {
    let course = Course::new();
    export(&course, MODELS[0], "stan").exits(0);
    export(&course, MODELS[0], "stan").exits(0);
    course.write("out/model.stan", "// mine");
    export(&course, MODELS[0], "stan").exits(1).says("exists already");
    assert_eq!(course.read("out/model.stan"), "// mine");
}

mod long {
    use super::*;

    fn reference_models() -> Vec<String> {
        let files = [
            include_str!("../../reference/inference.json"),
            include_str!("../../reference/models.json"),
            include_str!("../../reference/meaning.json"),
            include_str!("../../reference/textbook.json"),
        ];
        let cases = files.into_iter().flat_map(|file| serde_json::from_str::<Vec<Json>>(file).unwrap());
        let sound = cases.filter(|case| case["method"] != "error" && case["or_error"] != true);
        sound
            .map(|case| case["model"].as_str().unwrap().to_owned())
            .filter(|model| !unknowns(model).is_empty())
            .collect()
    }

    /// A model is either run and agrees, or is refused as one that the language cannot state.
    fn run_all(language: &str, models: &[String], run_stan: impl Fn(&Course)) -> usize {
        let run = |model: &&String| {
            let course = Course::new();
            let exported = export(&course, model, language);
            if exported.stdout.is_empty() {
                exported.exits(1).says("cannot be written in");
                return false;
            }
            assert_agrees(&course, model, || run_stan(&course));
            true
        };
        models.iter().filter(run).count()
    }

    #[test]
    #[ignore = "takes some minutes, and needs R and JAGS"]
    fn reference_models_in_jags() {
        assert!(run_all("jags", &reference_models(), |_| ()) >= 40);
    }

    #[test]
    #[ignore = "takes half an hour, and needs CmdStan in the folder that CMDSTAN names"]
    fn reference_models_in_stan() {
        let cmdstan = std::env::var("CMDSTAN").expect("set CMDSTAN to CmdStan's folder");
        let run_stan = |course: &Course| {
            let (program, out) = (course.path("out/model"), course.path("out"));
            Run::of(Command::new("make").arg(&program).current_dir(&cmdstan)).exits(0);
            let arguments = "sample num_chains=4 num_samples=2500 adapt delta=0.99 random seed=1 data file=data.json output file=draws.csv sig_figs=12";
            Run::of(Command::new(program).args(arguments.split(' ')).current_dir(out)).exits(0);
        };
        let models: Vec<String> = MODELS.map(str::to_owned).into_iter().chain(reference_models()).collect();
        assert!(run_all("stan", &models, run_stan) >= 40);
    }
}
