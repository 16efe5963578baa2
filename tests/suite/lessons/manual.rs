//! The examples in `docs/lessons.md` and `docs/from-quarto.md`.

use std::process::Command;

use serde_json::Value;

use crate::harness::{Course, Run};

const LESSONS: &str = include_str!("../../../docs/lessons.md");
const FROM_QUARTO: &str = include_str!("../../../docs/from-quarto.md");

/// The content of each block of `page` that opens with `fence` and `language`.
fn examples(page: &str, fence: &str, language: &str) -> Vec<String> {
    let (page, start, end) = (page.replace("\r\n", "\n"), format!("\n{fence}{language}\n"), format!("\n{fence}\n"));
    let found: Vec<_> = page.split(&start).skip(1).map(|rest| rest.split(&end).next().unwrap().to_owned()).collect();
    assert!(found.len() >= 5, "too few `{language}` examples");
    found
}

/// The numbers on the `#>` lines of an R example.
fn printed(example: &str) -> Vec<&str> {
    example.lines().filter_map(|line| line.strip_prefix("#> ")).flat_map(str::split_whitespace).collect()
}

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(|| Vec::from_iter(value.as_f64()), |items| items.iter().flat_map(numbers).collect())
}

#[test]
fn every_example_lesson_builds_without_a_warning() {
    let course =
        Course::new().file("content/curve.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>").file(
            "content/works.bib",
            super::citations::WORKS.replace("{jeffreys,", "{jeffreys1961,").replace("kass:", "kass"),
        );
    for (index, example) in examples(LESSONS, "````", "markdown").iter().enumerate() {
        course.write(&format!("content/example{index}.md"), example);
    }
    course.run(&["build", "--strict"]).clean();
    course.run(&["build", "--strict", "--edition", "instructor"]).clean();
}

#[test]
fn each_block_gives_the_numbers_of_the_chunk_that_it_replaces() {
    for (chunk, block) in examples(FROM_QUARTO, "```", "r").iter().zip(examples(FROM_QUARTO, "```", "bayes")) {
        let run = Course::new().file("block", &block).run(&["eval", "--json", "block"]).clean();
        let outputs: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
        let found: Vec<f64> = outputs.iter().flat_map(|output| numbers(&output["value"])).collect();
        for expected in printed(chunk) {
            let expected: f64 = expected.parse().unwrap();
            // R prints seven figures.
            assert!(
                found.iter().any(|value| (value / expected - 1.0).abs() < 1e-6),
                "{expected} from\n{block}\n{found:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs R; tests/run runs it"]
fn r_prints_what_the_page_says() {
    for chunk in examples(FROM_QUARTO, "```", "r") {
        let course = Course::new().file("chunk.R", &chunk);
        let run = Run::of(Command::new("Rscript").arg(course.path("chunk.R"))).exits(0);
        assert_eq!(run.stdout.split_whitespace().filter(|word| *word != "[1]").collect::<Vec<_>>(), printed(&chunk));
    }
}
