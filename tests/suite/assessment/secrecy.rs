//! No answer, tick or tolerance reaches students, unless an exercise is for practice.

use super::{FOLDER, papers};
use crate::harness::Course;

const EVERY_FORMAT: [&str; 3] = ["build", "--format", "html,slides,pdf,docx"];

/// Two lessons that differ only in their secrets.
fn twins(front: &str, class: &str) -> [Course; 2] {
    [("0.3125", "0.001", ["x", " ", " "], "Halve it."), ("-86420.75 * k", "12", [" ", "x", "x"], "Other words, and more.")].map(
        |(value, tolerance, [a, b, c], solution)| {
            Course::with_lesson(&format!(
                "---\ntitle: Quiz\n{front}---\n\n## Part `{{bayes b}} answer({value})`\n\n```bayes\n#| label: b\nk = pick(1:9)\n```\n\n\
                 :::: {{#exr-a marks=2 {class}}}\nGiven `{{bayes}} k`: `{{bayes}} answer({value}, tolerance = {tolerance})`.\n\n\
                 | x |\n|---|\n| `{{bayes}} answer({value})` |\n\n\
                 ::: choices\n- [{a}] one\n- [{b}] two\n- [{c}] three\n:::\n\n\
                 ::: choices\n- [{a}] loose\n\n- [{b}] items\n:::\n::::\n\n::: solution\n{solution}\n:::\n"
            ))
        },
    )
}

#[test]
fn lessons_that_differ_only_in_their_answers_give_students_the_same_bytes() {
    let [first, second] = twins("variants: 3\n", "").map(|course| {
        course.run(&EVERY_FORMAT).clean();
        course.run(&[&EVERY_FORMAT[..], &["--edition", "instructor"]].concat()).clean();
        (course.tree("output"), course.tree("output-instructor"))
    });
    assert!(first.0.keys().eq(second.0.keys()));
    for (path, bytes) in &first.0 {
        assert!(*bytes == second.0[path], "{path}");
    }
    for path in ["lesson.html", "lesson-slides.html", "lesson.pdf", "lesson.docx"] {
        assert!(first.0.contains_key(path) && first.1[path] != second.1[path], "{path}");
    }
}

#[test]
fn a_blank_paper_is_blank_whatever_the_lesson_has_released() {
    let [first, second] = twins("solutions: show\nvariants: 2\n", ".practice").map(|course| {
        papers(&course, &["--format", "pdf,docx"]).clean();
        course.tree(FOLDER)
    });
    for path in ["papers/1.pdf", "papers/2.docx", "papers.pdf"] {
        assert!(first[path] == second[path], "{path}");
    }
    assert!(first["solutions/1.pdf"] != second["solutions/1.pdf"]);
}

#[test]
fn practice_publishes_its_own_key_and_solution_and_no_other() {
    let course = Course::with_lesson(
        "```bayes\nk = 2\n```\n\n:::: {#exr-a .practice}\n`{bayes} answer(k * 111)`\n\n::: solution\nInside.\n:::\n::::\n\n\
         ::: instructor\nSECRET note.\n:::\n\n::: solution\nAfter.\n:::\n\n::: {#sol-b}\nSECRET of b.\n:::\n\n\
         ::: {#exr-b}\n`{bayes} answer(k * 43210)`\n:::\n\n::: solution\nSECRET again.\n:::\n\n::: {#sol-a}\nBy label.\n:::\n\n\
         ::: {#exr-c .practice}\nLater.\n:::\n\n::: {.solution release=2999-01-01}\nSECRET until then.\n:::\n\n\
         Text.\n\n::: {.solution .practice}\nSECRET still.\n:::\n",
    );
    course.build().clean();
    let page = course.read("output/lesson.html");
    assert!(["data-value=\"222\"", "Inside.", "After.", "By label."].iter().all(|text| page.contains(text)), "{page}");
    for (path, bytes) in course.tree("output") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("SECRET") && !text.contains("86420"), "{path}");
    }
}

#[test]
fn an_answer_that_could_not_be_withheld_is_an_error() {
    let texts = [
        "```bayes\nanswer(2)\n```\n",
        "```bayes\nk = 2\nk\n```\n\n$x = `{bayes} answer(k)`$\n",
        "```bayes\nk = 2\nk\n```\n\n`{bayes} answer(k) + 1`\n",
        "```bayes\nk = 2\nk\n```\n\n`{bayes} 1 + answer(k)`\n",
        "```bayes\nk = 2\nk\n```\n\n`{bayes} (answer(k))`\n",
        "```bayes\nk = answer(2)\nk\n```\n",
    ];
    for text in texts {
        Course::with_lesson(text).build().exits(1).says("answer(");
    }
}

#[test]
fn ticks_are_withheld_under_a_mistaken_or_missing_fence() {
    for (open, close) in [("::: choice\n", ":::\n"), ("::: {.MCQ}\n", ":::\n"), ("", "")] {
        let course =
            Course::with_lesson(&format!(":::: {{#exr-a marks=1}}\nWhich?\n\n{open}- [ ] a\n- [x] b\n{close}::::\n"));
        course.build().exits(0).says("ticks are withheld");
        assert!(!course.read("output/lesson.html").contains('☒'));
    }
}

#[test]
fn a_class_list_is_never_published() {
    let lesson = "---\nvariants: class.csv\n---\n\nFor {{< variant name >}}.\n";
    let course = Course::with_lesson(lesson)
        .file("content/_course.yml", "resources: [\"*.csv\"]\n")
        .file("content/_resit.md", "---\nvariants: resit.csv\n---\n")
        .file("content/final.md", "---\ndraft: true\nvariants: final.csv\n---\n")
        .file("content/ducks.csv", "weight\n1\n");
    ["class", "resit", "final"]
        .iter()
        .for_each(|name| course.write(&format!("content/{name}.csv"), "name\nLovelace\n"));
    course.build().exits(0);
    let site = course.tree("output");
    assert!(
        site.contains_key("ducks.csv")
            && !site.values().any(|bytes| String::from_utf8_lossy(bytes).contains("Lovelace"))
    );
    course.write("content/lesson.md", format!("{lesson}\n[Who](final.csv)\n"));
    course.build().exits(1).says("is a class list");
}
