//! Handouts, decks and the pages of the site, as files. `tests/browser` drives them in Chromium.

mod brand;
mod decks;
mod markup;
mod schedule;
mod site;
mod themes;

use crate::harness::Course;

/// The text between the first `open` and the `close` after it.
#[track_caller]
fn between<'a>(text: &'a str, open: &str, close: &str) -> &'a str {
    let found = text.split_once(open).and_then(|(_, rest)| rest.split_once(close));
    found.unwrap_or_else(|| panic!("no {open}…{close} in:\n{text}")).0
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// A built course whose one lesson has this body.
fn built(body: &str) -> Course {
    let course = Course::with_lesson(&format!("---\ntitle: Lesson\n---\n\n{body}\n"));
    course.build().clean();
    course
}

/// The running text of the handout of `body`.
fn article(body: &str) -> String {
    between(&built(body).read("output/lesson.html"), "<article class=\"text\">", "</article>").trim().to_owned()
}
