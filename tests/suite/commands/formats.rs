//! Which files a lesson becomes, and their names.

use super::{mentions, picture, published};
use crate::harness::Course;

fn with_slides_named(name: &str) -> String {
    format!("---\nformat:\n  html: default\n  revealjs:\n    output-file: {name}\n---\nText\n")
}

#[test]
fn the_option_overrides_the_lessons_own_formats() {
    let course = Course::with_lesson("---\nformat: revealjs\n---\nText\n").file("content/plain.md", "Text");
    course.build().clean();
    assert_eq!(published(&course, "output"), ["lesson-slides.html", "plain-slides.html", "plain.html"]);
    course.run(&["build", "--format", "html", "--output", "site"]).clean();
    assert_eq!(published(&course, "site"), ["lesson.html", "plain.html"]);
}

#[test]
fn other_formats_stay_only_while_they_are_current() {
    let course = Course::with_lesson("ANSWER ![A](a.svg)\n")
        .file("content/a.svg", picture("ANSWER"))
        .file("content/same.md", "Text");
    course.build().clean();
    let before = course.tree("output");
    course.run(&["build", "--format", "html"]).clean();
    assert_eq!(course.tree("output"), before);

    course.write("content/lesson.md", "::: solution\nANSWER ![A](a.svg)\n:::\n");
    course.run(&["build", "--format", "html"]).clean();
    assert_eq!(published(&course, "output"), ["lesson.html", "same-slides.html", "same.html"]);
    assert!(!mentions(&course, "output", "ANSWER") && !mentions(&course, "output", "lesson-slides.html"));
}

#[test]
fn an_output_file_is_named_from_its_lessons_folder() {
    let course = Course::new()
        .file("content/w/a.md", with_slides_named("deck"))
        .file("content/w/b.md", with_slides_named("../top.html"));
    course.build().clean();
    assert_eq!(published(&course, "output"), ["top.html", "w/a.html", "w/b.html", "w/deck.html"]);
}

#[test]
fn an_output_file_that_escapes_repeats_or_differs_by_case_is_a_positioned_error() {
    for (name, cause) in [
        ("../out.html", "outside the output folder"),
        ("/tmp/out.html", "outside the output folder"),
        ("..\\out.html", "outside the output folder"),
        (".git/x.html", "hidden file"),
        ("lesson.html", "two outputs are named `lesson.html`"),
        ("other.html", "two outputs are named `other.html`"),
        ("OTHER.html", "only by case"),
        ("index.html", "the site itself"),
        ("other.html/deck.html", "folder"),
    ] {
        let course = Course::with_lesson(&with_slides_named(name)).file("content/other.md", "Text");
        let run = course.build().exits(1).says(cause);
        assert!(run.stderr.contains("output-file: ") && run.stderr.contains("content/lesson.md:5:"), "{}", run.stderr);
        assert!(!course.path("output").exists());
    }
}

#[test]
fn two_lessons_with_one_stem_are_both_named() {
    let course = Course::new().file("content/a.md", "One").file("content/a.qmd", "Two");
    course.build().exits(1).says("content/a.md:1:1").says("content/a.qmd:1:1");
    let homes = Course::new().file("content/index.md", "One").file("content/index.qmd", "Two");
    homes.build().exits(1).says("content/index.md:1:1").says("content/index.qmd:1:1");
}

#[test]
fn an_old_rendering_beside_the_lesson_does_not_replace_the_new() {
    let course = Course::with_lesson("New")
        .file("content/lesson.html", "STALE")
        .file("content/_course.yml", "resources: [\"*.html\"]");
    course.build().clean();
    assert!(!mentions(&course, "output", "STALE"));
}

#[cfg(feature = "pdf")]
#[test]
fn print_alone_makes_no_pages_and_a_course_may_ask_for_a_book() {
    let course = Course::with_lesson("Text").file("content/_course.yml", "pdf-book: all/course.pdf");
    course.run(&["build", "--format", "pdf,docx"]).clean();
    let names: Vec<_> = course.tree("output").into_keys().filter(|name| !name.starts_with('.')).collect();
    assert_eq!(names, ["all/course.pdf", "lesson.docx", "lesson.pdf"]);
    course.write("content/_course.yml", "pdf-book: ../course.pdf");
    course.build().exits(1).says("content/_course.yml:1:11");
}
