//! Where the author's slides start.

use super::{article, assert_has, between, built};
use crate::harness::Course;

/// Each slide after the title slide, from just inside its opening tag.
fn slides(body: &str) -> Vec<String> {
    let page = built(body).read("output/lesson-slides.html");
    between(&page, "<main", "</main>").split("<section ").skip(2).map(str::to_owned).collect()
}

#[test]
fn two_levels_of_heading_and_rules_start_slides() {
    let slides = slides("Before.\n\n# Part\n\n## A\n\n### Within\n\n---\n\nUntitled.\n\n---\n\n## B {.smaller}");
    let expected =
        ["Before.", "slide part divider", "<h3 id=\"within\">", "Untitled.", "class=\"slide smaller\" id=\"b\""];
    assert_eq!(slides.len(), expected.len());
    for (slide, part) in slides.iter().zip(expected) {
        assert_has(slide, part);
    }
}

#[test]
fn a_heading_inside_a_div_starts_no_slide() {
    assert_eq!(slides("## A\n\n::: wide\n## Inner\n:::").len(), 1);
}

#[test]
fn conditional_content_may_hold_whole_slides() {
    let body = "## A\n\n::: {.content-visible when-format=\"revealjs\"}\n## B\n:::\n\n\
                ::: {.content-hidden when-format=\"revealjs\"}\nProse.\n:::";
    let slides = slides(body);
    assert_eq!(slides.len(), 2);
    assert!(!slides.concat().contains("Prose."));
    assert_has(&article(body), "Prose.");
}

#[test]
fn a_hidden_slide_is_left_out() {
    assert!(slides("## A {visibility=\"hidden\"}\n\nText.").is_empty());
}

#[test]
fn notes_before_the_first_heading_belong_to_the_title_slide() {
    let page = built("::: notes\nWelcome.\n:::\n\n## A").read("output/lesson-slides.html");
    assert_has(between(between(&page, "id=\"notes-title\"", "</section>"), "<aside", "</aside>"), "Welcome.");
    assert_eq!(page.matches("<section").count(), 2);
}

#[test]
fn the_instructors_text_is_only_in_notes_and_solutions_are_folded() {
    let lesson = "## A\n\nAsk [Hint^[Foot]]{.instructor} [Two]{.solution}.\n\n::: instructor\nWait.\n:::\n\n::: solution\nFour.\n:::";
    let course = Course::with_lesson(lesson);
    course.run(&["build", "--edition", "instructor"]).clean();
    let page = course.read("output-instructor/lesson-slides.html");
    let mut parts = between(&page, "<main", "</main>").split("<aside class=\"speaker-notes\" hidden>");
    let first = parts.next().unwrap().to_owned();
    let shown = parts.fold(first, |shown, rest| shown + rest.split_once("</aside>").unwrap().1);
    for word in ["Hint", "Foot", "Wait."] {
        assert!(page.contains(word) && !shown.contains(word), "{word}");
    }
    assert_has(between(&shown, "<span class=\"fragment", "</span>"), "Two");
    assert_has(between(&shown, "<details class=\"box solution\">", "</details>"), "Four.");
}

#[test]
fn a_background_image_is_published_for_the_slide_alone() {
    let course = Course::with_lesson("## A {background-image=\"sky.svg\"}\n\nText.")
        .file("content/sky.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    course.build().clean();
    assert_has(&course.read("output/lesson-slides.html"), "<img src=\"sky.svg\" class=\"backdrop\"");
    assert!(course.path("output/sky.svg").is_file() && !course.read("output/lesson.html").contains("sky.svg"));
}

#[test]
fn a_column_takes_its_width_from_its_style_and_keeps_the_rest() {
    let body = ":::: columns\n::: {.column style=\"width: 30%; text-align: right\"}\nA\n:::\n::: column\nB\n:::\n::::";
    assert_has(&article(body), "style=\"--share:30\"><div style=\" text-align: right\">");
}

#[test]
fn a_xaringan_deck_keeps_its_slides_pauses_and_columns() {
    let lesson = "---\ntitle: Coins\noutput: xaringan::moon_reader\n---\nclass: inverse, center, middle\n\n# Part\n\n---\n\
                  name: toss\n# Toss\n## Twice\n\nFirst .red[warm] d.f[1] `.x[y]`\n--\nSecond\n\n\
                  .pull-left[\n- Left [link](https://example.org)\n]\n\n--\n\n.pull-right[Right]\n\nEnd\n---\n\
                  layout: true\n\n# Shared\n\n---\n\nOne\n\n---\n\nTwo\n";
    let course = Course::new().file("content/lesson.Rmd", lesson);
    course.build().clean();
    let page = course.read("output/lesson-slides.html");
    let slides: Vec<_> = between(&page, "<main", "</main>").split("<section ").skip(2).collect();
    assert_eq!(slides.len(), 4, "{slides:#?}");
    assert_has(slides[0], "class=\"slide inverse centered middle part divider\"");
    let mut rest = slides[1];
    for part in [
        "id=\"toss\"",
        "Twice</h3>",
        "<span class=\"red\">warm</span> d.f[1] <code>.x[y]</code>",
        "class=\"pause\"",
        "Second",
        "class=\"columns\"",
        "link</a>",
        "class=\"pause\"",
        "class=\"column\"",
        "Right",
        "<p>End</p>",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {rest}")).1;
    }
    for (slide, text) in slides[2..].iter().zip(["One", "Two"]) {
        assert_has(between(slide, "<h2>Shared</h2>", "</section>"), text);
    }
}
