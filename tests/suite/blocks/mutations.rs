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
    Mixture([0.5, 0.5], 1, Beta(2, 1))";

const OUTPUTS: &str = "mean(@)¦sd(@)¦mode(@)¦hpd(@)¦interval(prior(@))¦density(@, 1)¦prob(@ > 1)¦confint(@)¦bayes_factor(@ == 1)¦\
    simulate(@, n = 3)¦log_evidence()¦@¦plot(@)¦summary(@)¦distribution(@)¦derivation(@)¦updates(@)¦model()";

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

fn mutate(seeds: Range<u64>) {
    let cases = [super::reference::INFERENCE, super::reference::HARDER]
        .map(|file| serde_json::from_str::<Vec<Json>>(file).unwrap())
        .concat();
    let models: Vec<&str> = cases
        .iter()
        .filter(|case| case["method"] == "exact" || case["method"] == "error")
        .filter_map(|case| case["model"].as_str())
        .collect();
    let course = Course::new().file("d.csv", "x,g\n1,a\n0,b\n");
    let files = Files::new(course.root()).unwrap();
    let is_sound =
        |block: &String| match notes::display::eval(&Source::new(CoursePath::default(), block, None), &files, true) {
            Ok(json) => !json.contains("NaN") && !json.contains("[null") && !json.contains("null]"),
            Err(faults) => {
                !faults.is_empty()
                    && faults
                        .iter()
                        .all(|fault| fault.span.is_some() && !fault.hints.is_empty() && !fault.to_string().is_empty())
            }
        };
    let blocks = seeds.map(|seed| Mutator(Random::new(seed, 0)).block(&models));
    let faults: Vec<String> =
        blocks.filter(|block| !catch_unwind(AssertUnwindSafe(|| is_sound(block))).unwrap_or(false)).take(12).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn mutated_blocks() {
    mutate(0..400);
}

mod long {
    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_blocks() {
        super::mutate(400..1_200_000);
    }
}
