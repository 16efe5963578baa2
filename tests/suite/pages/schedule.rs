//! `{{< schedule >}}`.

use super::{assert_has, between};
use crate::harness::Course;

fn term(shortcode: &str) -> Course {
    let lesson = |front: &str| format!("---\n{front}\n---\n\n## SECRET heading\n");
    Course::new()
        .file("content/_course.yml", "lessons:\n  - part: Basics\n    lessons: [a.md, b.md, c.md, d.md, e.md]\n")
        .file("content/index.md", format!("---\ntitle: Home\n---\n\n{shortcode}\n"))
        .file("content/a.md", "---\ntitle: Odds\ndate: Week one\n---\n")
        .file("content/b.md", "---\ntitle: Priors\nformat: revealjs\n---\n")
        .file("content/c.md", lesson("title: \"Chains [SECRET]{.instructor}\"\nrelease: 2999-02-01"))
        .file("content/d.md", lesson("title: SECRET\ndraft: true\nrelease: 2999-02-01"))
        .file("content/e.md", lesson("release: 2999-02-01"))
}

/// The text of each row's cells.
fn rows(course: &Course) -> Vec<String> {
    let page = course.read("output/index.html");
    let text = |row: &str| {
        let words = row.replace("</td>", "|").replace("</th>", "|");
        words.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect::<String>()
    };
    between(&page, "<table>", "</table>")
        .split("<tr>")
        .skip(1)
        .map(|row| text(row).trim().replace('\u{a0}', " "))
        .collect()
}

#[test]
fn it_lists_and_links_what_is_released() {
    let course = term("{{< schedule >}}");
    course.run(&["build", "--format", "html,slides,docx"]).clean();
    assert_eq!(
        rows(&course),
        ["Part|Date|Lesson|Other formats|", "Basics|Week one|Odds|Slides, Word|", "||Priors|Slides, Word|"]
    );
    assert_has(&course.read("output/index.html"), "<td><a href=\"a.html\">Odds</a></td><td><a href=\"a-slides.html\">");
    assert!(!course.tree("output").values().any(|bytes| String::from_utf8_lossy(bytes).contains("Chains")));
}

#[test]
fn an_unreleased_lesson_shows_its_title_and_date_when_asked_and_a_draft_never() {
    let course = term("{{< schedule unreleased=true >}}");
    course.build().clean();
    let rows = rows(&course);
    assert_eq!(rows.len(), 4, "{rows:?}");
    assert!(rows[3].contains("2999") && rows[3].contains("|Chains"), "{rows:?}");
    assert!(!course.read("output/index.html").contains("c.html"));
    assert!(!course.tree("output").values().any(|bytes| String::from_utf8_lossy(bytes).contains("SECRET")));
}

#[test]
fn an_option_that_is_misspelt_shows_no_more() {
    let course = term("{{< schedule unrelased=true >}}");
    course.build().exits(0).says("lists only what is released");
    assert_eq!(rows(&course).len(), 3);
}
