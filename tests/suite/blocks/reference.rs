//! Answers computed outside the project.

use serde_json::Value as Json;

use super::{close, eval, outputs};

const METHODS: [&str; 3] = ["exact", "quadrature", "mcmc"];

fn cases(file: &str, method: &str) -> Vec<Json> {
    all(file).into_iter().filter(|case| case["method"] == method).collect()
}

/// A case may be solved by a better method than it names, never by a worse one. One that is
/// ambiguous as written may be refused instead.
fn misses(case: &Json) -> Vec<String> {
    if case["method"] == "error" {
        return unexplained(case);
    }
    let expected = case["expect"].as_array().unwrap();
    let lines = [&case["model"]].into_iter().chain(expected.iter().map(|want| &want["expr"]));
    let run = eval(&lines.map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n"));
    if run.stdout.is_empty() {
        let run = run.exits(1);
        return Vec::from_iter((case["or_error"] != true).then(|| format!("{}: {}", case["name"], run.stderr)));
    }
    let got = outputs(run);
    assert_eq!(got.len(), expected.len(), "{}", case["name"]);
    let rank = |entry: &Json| METHODS.iter().position(|method| entry["method"] == *method).unwrap();
    let holds = |(got, want): &(&Json, &Json)| {
        let [rtol, atol] = ["rtol", "atol"].map(|key| want[key].as_f64().unwrap_or(0.0));
        close(&got["value"], &want["value"], rtol, atol) && rank(got) <= rank(case)
    };
    got.iter()
        .zip(expected)
        .filter(|pair| !holds(pair))
        .map(|(got, want)| format!("{}: {got}, expected {want}", case["name"]))
        .collect()
}

/// What the refusal of a faulty case fails to mention.
fn unexplained(case: &Json) -> Vec<String> {
    let model = case["model"].as_str().unwrap();
    let line = case["line"].as_u64().map_or(String::new(), |line| format!("{line}:"));
    let run = eval(model).exits(1).says(&format!("block.txt:{line}"));
    // An echo of the source explains nothing.
    let message = model.lines().fold(run.stderr, |message, statement| message.replacen(statement, "", 1));
    // A mention is alternatives between bars, of which one between `\b`s is a whole word.
    let has = |text: &str| match text.strip_prefix(r"\b").and_then(|text| text.strip_suffix(r"\b")) {
        Some(word) => message.split(|c: char| !c.is_alphanumeric()).any(|own| own == word),
        None => message.contains(text),
    };
    let mentions = case["mentions"].as_array().unwrap().iter().map(|mention| mention.as_str().unwrap());
    let missing = mentions.filter(|mention| !mention.split('|').any(has));
    missing.map(|mention| format!("{}: {mention} is not in:\n{message}", case["name"])).collect()
}

#[track_caller]
fn assert_hold(cases: &[Json], at_least: usize) {
    assert!(cases.len() >= at_least, "only {} cases", cases.len());
    assert_eq!(cases.iter().flat_map(misses).collect::<Vec<_>>(), Vec::<String>::new());
}

pub const INFERENCE: &str = include_str!("../../reference/inference.json");
pub const HARDER: &str = include_str!("../../reference/harder.json");

#[test]
fn exact_cases_hold() {
    assert_hold(&cases(INFERENCE, "exact"), 22);
}

#[test]
fn quadrature_cases_hold() {
    assert_hold(&cases(INFERENCE, "quadrature"), 8);
}

#[test]
fn mcmc_cases_hold() {
    assert_hold(&cases(INFERENCE, "mcmc"), 2);
}

#[test]
fn harder_exact_cases_hold() {
    assert_hold(&cases(HARDER, "exact"), 20);
}

#[test]
fn harder_quadrature_cases_hold() {
    assert_hold(&cases(HARDER, "quadrature"), 20);
}

#[test]
fn faulty_cases_are_refused_at_their_line_with_their_cause() {
    assert_hold(&cases(INFERENCE, "error"), 10);
}

fn all(file: &str) -> Vec<Json> {
    serde_json::from_str(file).unwrap()
}

#[test]
fn blocks_mean_what_the_blackboard_means() {
    assert_hold(&all(include_str!("../../reference/meaning.json")), 31);
}

#[test]
fn models_with_vectors_lags_and_bounds_hold() {
    assert_hold(&all(include_str!("../../reference/models.json")), 17);
}

#[test]
fn each_family_holds_by_itself_truncated_and_censored() {
    assert_hold(&all(include_str!("../../reference/families.json")), 98);
}

#[test]
fn the_models_of_the_textbooks_hold() {
    assert_hold(&all(include_str!("../../reference/textbook.json")), 26);
}

#[test]
fn a_smooth_curve_with_smooth_noise_agrees_with_stan() {
    assert_hold(&all(include_str!("../../reference/smooth.json")), 1);
}

#[test]
fn states_formulas_and_repetitions_hold() {
    assert_hold(&all(include_str!("../../reference/teaching.json")), 3);
}
