//! Where the author's slides start.

use super::{article, assert_has, between, built};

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
