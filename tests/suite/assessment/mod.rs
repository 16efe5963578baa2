//! Problem sheets, exams and practice.

mod banks;
mod papers;
mod secrecy;
mod writing;

use std::collections::BTreeMap;
use std::process::Command;

use crate::harness::{Course, Run};

const FOLDER: &str = "output-instructor/lesson-papers";

/// An exam whose every number can be found with a calculator.
const EXAM: &str = include_str!("exam.md");

fn exam(variants: &str) -> Course {
    Course::with_lesson(&EXAM.replace("variants: 6", &format!("variants: {variants}")))
}

fn papers(course: &Course, options: &[&str]) -> Run {
    course.run(&[&["papers", "content/lesson.md"], options].concat())
}

/// In reading order, with every run of white space as one space.
#[track_caller]
fn pdf_text(course: &Course, path: &str) -> String {
    let run = Run::of(Command::new("pdftotext").args(["-layout", path, "-"]).current_dir(course.root())).exits(0);
    run.stdout.replace(['\u{200b}', '\u{2060}'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The rows of a CSV file among the papers, by column.
fn sheet(course: &Course, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(course.path(&format!("{FOLDER}/{name}")))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[track_caller]
fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let rest = text.split_once(before).unwrap_or_else(|| panic!("no {before:?} in {text}")).1;
    rest.split_once(after).unwrap_or_else(|| panic!("no {after:?} in {rest}")).0
}
