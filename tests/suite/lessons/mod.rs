//! Reading lessons: the dialect, macros, references, citations and editions.

mod chunks;
mod citations;
mod diagrams;
mod dialect;
mod editions;
mod faults;
mod macros;
mod manual;
mod mutations;
mod outline;
mod references;
mod tex;

use std::sync::Arc;

use notes::document::{Edition, Format, Lesson, Outputs};
use notes::markdown::{self, Defaults};
use notes::resolve::{self, Cache, Index};
use notes::source::{CoursePath, Diagnostics, Files, Source};
use time::macros::date;

use crate::harness::Course;

/// One lesson, taken through every step but `bayes` and the writers.
struct Reading {
    lesson: Lesson,
    diagnostics: Diagnostics,
}

impl Reading {
    fn of(text: &str) -> Self {
        Self::in_course(&Course::new(), "lesson.qmd", text, Edition::Student)
    }

    fn in_course(course: &Course, name: &str, text: &str, edition: Edition) -> Self {
        let (files, cache, mut diagnostics) = (Files::new(course.root()).unwrap(), Cache::default(), Vec::new());
        let source = |text| Source::new(CoursePath::new(name).unwrap(), text, None);
        let mut read = |text| markdown::read_source(source(text), &Defaults::default(), &files, &mut diagnostics);
        let mut lesson = read(text).or_else(|| read("")).unwrap();
        resolve::withhold(&mut lesson, edition, date!(2027 - 02 - 01));
        markdown::mark_not_run(&mut lesson, &files, "", &mut diagnostics);
        lesson.outputs = Outputs::from([(Format::Html, CoursePath::new("lesson.html").unwrap())]);
        let labels = Arc::new(resolve::number(&mut lesson, &cache, &mut diagnostics));
        let answers = Index::new(&CoursePath::default(), std::slice::from_ref(&labels)).answers(&labels);
        resolve::link(&mut lesson, &answers, &files, &cache, &mut diagnostics);
        Self { lesson, diagnostics }
    }

    fn outline(&self) -> String {
        outline::blocks(&self.lesson.blocks)
    }

    fn report(&self) -> String {
        self.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
    }

    fn fails(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
    }
}

/// Each text gives its outline and no diagnostic.
#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    reads_in(&Course::new(), "lesson.qmd", cases);
}

#[track_caller]
fn reads_in(course: &Course, name: &str, cases: &[(&str, &str)]) {
    let misread = |(text, expected): &(&str, &str)| {
        let reading = Reading::in_course(course, name, text, Edition::Student);
        let (found, report) = (reading.outline(), reading.report());
        (found != *expected || !report.is_empty())
            .then(|| format!("{text}\n  gives {found}\n    not {expected}\n{report}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(misread).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The text gives its outline, with warnings only, one of which holds `message`.
#[track_caller]
fn warns(text: &str, expected: &str, message: &str) {
    let reading = Reading::of(text);
    assert!(!reading.fails() && reading.report().contains(message), "{text}\n{}", reading.report());
    assert_eq!(reading.outline(), expected);
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    let reading = Reading::of(text);
    let report = reading.report();
    assert!(reading.fails() && report.contains(message), "{:.300}\n{report:.1000}", text);
}
