//! Answers computed outside the project.

use serde_json::Value as Json;

use super::{close, eval, outputs};

const METHODS: [&str; 3] = ["exact", "quadrature", "mcmc"];

fn cases(file: &str, method: &str) -> Vec<Json> {
    let all: Vec<Json> = serde_json::from_str(file).unwrap();
    all.into_iter().filter(|case| case["method"] == method).collect()
}

/// A case may be solved by a better method than it names, never by a worse one.
fn misses(case: &Json) -> Vec<String> {
    let expected = case["expect"].as_array().unwrap();
    let lines = [&case["model"]].into_iter().chain(expected.iter().map(|want| &want["expr"]));
    let got = outputs(eval(&lines.map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n")));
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
    let cases = cases(INFERENCE, "error");
    assert_eq!(cases.len(), 10);
    for case in cases {
        let model = case["model"].as_str().unwrap();
        let line = case["line"].as_u64().map_or(String::new(), |line| format!("{line}:"));
        let run = eval(model).exits(1).says(&format!("block.txt:{line}"));
        // An echo of the source explains nothing.
        let message = model.lines().fold(run.stderr, |message, statement| message.replacen(statement, "", 1));
        for word in case["mentions"].as_array().unwrap() {
            assert!(message.contains(word.as_str().unwrap()), "{word} is not in:\n{message}");
        }
    }
}
