//! Seeded mutations of blocks. None may panic, and none may give a number that is not one.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use notes::source::{CoursePath, Files, Source};
use notes::stats::Random;
use serde_json::Value as Json;

use crate::harness::Course;

const WORDS: &str = "\n¦\n¦ ¦(¦)¦[¦]¦,¦=¦==¦<-¦<¦>¦~¦-¦+¦*¦/¦^¦:¦.¦#¦\"¦'¦é¦θ¦≤¦−¦%¦$¦!¦ and ¦ or ¦0¦1¦2¦0.5¦-1¦1e9¦1e-9¦1e300¦Inf¦\
    p¦y¦mu¦j¦[j]¦[1]¦[y]¦\"a\"¦[\"a\", \"b\"]¦[1, 2]¦[]¦d.x¦csv(\"d.csv\")¦n = ¦sd = ¦level = ¦prior(¦mean(¦mode(¦hpd(¦prob(¦mle(¦sum(¦\
    exp(¦log(¦logit(¦rep(¦round(¦percent(¦stats(¦simulate(¦Flat()¦Beta(1, 1)¦Poisson(2)¦Discrete([0, 1])¦Dirichlet([1, 2])¦\
    Mixture([0.5, 0.5], 1, Beta(2, 1))¦|¦ | ¦NA¦ in ¦%*%¦[, 1]¦[t - 1]¦1:3¦lower = ¦cov = ¦right = ¦matrix(¦cbind(¦diag(¦transpose(¦inverse(¦\
    censored(¦sample_mean(¦max(¦ifelse(¦linear(¦Kernel(¦Ordered(¦MVNormal([0, 0], sd = 1, cor = 0.5)¦LKJ(2, eta = 2)¦\
    OrderedLogit(0, [-1, 1])¦Discrete([\"a\", \"b\"])";

const OUTPUTS: &str = "mean(@)¦sd(@)¦mode(@)¦hpd(@)¦interval(prior(@))¦density(@, 1)¦prob(@ > 1)¦confint(@)¦bayes_factor(@ == 1)¦\
    simulate(@, n = 3)¦log_evidence()¦@¦plot(@)¦summary(@)¦distribution(@)¦derivation(@)¦updates(@)¦model()¦\
    mean(@ | @ > 1)¦mean(@[1])¦cor(@, @)¦loo()¦waic()¦dag()¦plot_predictive(@)¦code(stan)¦code(jags)";

struct Mutator(Random);

impl Mutator {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.uniform() * bound as f64) as usize
    }

    fn one<'a>(&mut self, items: &[&'a str]) -> &'a str {
        items[self.below(items.len())]
    }

    /// A model that works, a question about one of its names, and a few words changed.
    fn block(&mut self, models: &[&str]) -> String {
        let model = self.one(models);
        let names: Vec<&str> = model.lines().filter_map(|line| line.split([' ', '[']).next()).collect();
        let output = self.one(&Vec::from_iter(OUTPUTS.split('¦'))).replace('@', self.one(&names));
        let text = format!("{model}\n{output}");
        let is_word = |c: char| c.is_alphanumeric() || c == '.';
        let characters: Vec<char> = text.chars().collect();
        let mut words: Vec<String> =
            characters.chunk_by(|a, b| is_word(*a) && is_word(*b)).map(String::from_iter).collect();
        for _ in 0..self.below(4) {
            let (place, word) = (self.below(words.len()), self.one(&Vec::from_iter(WORDS.split('¦'))));
            words[place] = if self.below(3) == 0 { format!("{}{word}", words[place]) } else { word.to_owned() };
        }
        words.concat()
    }
}

/// Those that are quick to solve.
fn reference_models() -> Vec<String> {
    let cases = [super::reference::INFERENCE, super::reference::HARDER]
        .map(|file| serde_json::from_str::<Vec<Json>>(file).unwrap())
        .concat();
    let quick = cases.iter().filter(|case| case["method"] == "exact" || case["method"] == "error");
    quick.filter_map(|case| case["model"].as_str()).map(str::to_owned).collect()
}

/// The manual has an example of every form and every display.
fn examples() -> Vec<String> {
    let pages = [super::manual::PAGES.concat(), super::displays::PAGES.concat()].concat().replace('\r', "");
    let code = |example: &str| Vec::from_iter(example.lines().filter_map(|line| line.split('#').next())).join("\n");
    super::manual::fences(&pages, "bayes").into_iter().map(code).collect()
}

fn mutate(models: &[String], seeds: Range<u64>) {
    let models: Vec<&str> = models.iter().map(String::as_str).collect();
    let course = Course::new().file("d.csv", "x,g\n1,a\n0,b\n");
    let files = Files::new(course.root()).unwrap();
    let eval =
        |block: &String, json| notes::display::eval(&Source::new(CoursePath::default(), block, None), &files, json);
    let is_sound = |block: &String| match eval(block, true) {
        // JSON has null for all that is not finite. A density may be infinite, and data may be missing.
        Ok(json) if json.contains("null") => {
            let is_excused = ["density", "NA", "Inf"].iter().any(|word| block.contains(word));
            let is_listed = json.contains("[null") || json.contains("null]");
            (is_excused || !is_listed) && eval(block, false).is_ok_and(|text| !text.contains("NaN"))
        }
        Ok(json) => !json.contains("NaN"),
        Err(faults) => {
            !faults.is_empty()
                && faults
                    .iter()
                    .all(|fault| fault.span.is_some() && !fault.hints.is_empty() && !fault.to_string().is_empty())
        }
    };
    let fails = |block: &String| !catch_unwind(AssertUnwindSafe(|| is_sound(block))).unwrap_or(false);
    let blocks = seeds.map(|seed| Mutator(Random::new(seed, 0)).block(&models));
    assert_eq!(blocks.filter(fails).inspect(|block| eprintln!("{block:?}")).take(40).count(), 0);
}

#[test]
fn mutated_blocks() {
    mutate(&reference_models(), 0..400);
}

#[test]
fn mutated_examples() {
    mutate(&examples(), 0..100);
}

mod long {
    /// The mode takes a sum over 100,001 counts for each of them.
    #[test]
    #[ignore = "takes about a minute"]
    fn many_sums_count_towards_the_limit_of_work() {
        let block = "p ~ Beta(21, 411e-9); Discrete([0, 1]) * Binomial(100000, p)";
        crate::blocks::eval(block).exits(1).says("passes its limit").says("#| method: mcmc");
    }

    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_blocks() {
        super::mutate(&super::reference_models(), 400..1_200_000);
    }

    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_examples() {
        super::mutate(&super::examples(), 100..1_000_000);
    }
}
