//! Navigation, the index and the search index.

use super::{assert_has, between, built};
use crate::harness::Course;

fn course_of(count: usize) -> Course {
    let course = Course::new().file("content/_course.yml", "title: Inference\n");
    for number in 1..=count {
        course.write(&format!("content/week{number}/l.md"), format!("---\ntitle: Lesson {number}\n---\n\nText.\n"));
    }
    course.build().clean();
    course
}

#[test]
fn a_handout_links_to_its_neighbours_its_slides_and_the_index() {
    let page = course_of(3).read("output/week2/l.html");
    assert_has(&page, "<title>Lesson 2 · Inference</title>");
    assert_has(&page, "rel=\"prev\" href=\"../week1/l.html\"");
    assert_has(&page, "rel=\"next\" href=\"../week3/l.html\"");
    assert_has(&page, "<a href=\"l-slides.html\">Slides</a>");
    assert_has(&page, "href=\"../index.html\">Inference</a>");
}

#[test]
fn a_page_does_not_grow_with_the_course() {
    let (small, large) = (course_of(3), course_of(9));
    for page in ["output/week2/l.html", "output/week2/l-slides.html"] {
        assert_eq!(small.read(page), large.read(page));
    }
}

#[test]
fn every_address_in_a_page_is_relative_and_leads_to_a_file() {
    let course = course_of(2);
    for (folder, name) in [("output", "index.html"), ("output/week1", "l.html"), ("output/week1", "l-slides.html")] {
        let page = course.read(&format!("{folder}/{name}"));
        let values = page.split(" href=\"").skip(1).chain(page.split(" src=\"").skip(1));
        for url in values.map(|rest| &rest[..rest.find('"').unwrap()]) {
            let is_file = !url.starts_with('/') && course.path(folder).join(url).is_file();
            assert!(is_file || url.starts_with('#') || url.starts_with("data:"), "{name}: {url}");
        }
    }
    for font in course.read("output/notes-assets/handout.css").split("url(\"").skip(1) {
        assert!(course.path("output/notes-assets").join(&font[..font.find('"').unwrap()]).is_file(), "{font}");
    }
}

#[test]
fn an_index_lesson_stands_above_the_list_of_lessons() {
    let course = course_of(2).file("content/index.md", "---\ntitle: Welcome\n---\n\nOffice hours.\n");
    course.build().clean();
    assert_has(between(&course.read("output/index.html"), "Office hours.", "Lesson 2"), "href=\"week1/l.html\"");
}

#[test]
fn the_search_index_holds_the_handouts_text_by_section() {
    let course =
        built("Start.\n\n## Odds\n\n- a *b*\n- c\n\n::: {.content-visible when-format=\"revealjs\"}\nAsk.\n:::");
    assert_has(
        &course.read("output/notes-assets/search.js"),
        r##"["Lesson","lesson.html",[["","",{"text":"Start."}],["#odds","Odds",{"text":"a b c"}]]]"##,
    );
}

#[test]
fn the_404_page_loads_no_style_sheet() {
    let page = course_of(1).read("output/404.html");
    assert_has(between(&page, "<style>", "</style>"), "--paper");
    assert!(!page.contains("stylesheet") && !page.contains("@import"));
}

#[test]
fn lessons_that_share_a_title_go_by_their_subtitles() {
    let lesson = |subtitle| format!("---\ntitle: Bayes\nsubtitle: {subtitle}\n---\n");
    let course = Course::new().file("content/a.md", lesson("Priors")).file("content/b.md", lesson("Chains"));
    course.build().clean();
    assert_has(&course.read("output/index.html"), "href=\"b.html\">Chains</a>");
    assert_has(&course.read("output/a.html"), "Next</small> Chains</a>");
    assert_has(&course.read("output/notes-assets/course.js"), r#"[["Priors","a.html"],["Chains","b.html"]]"#);
}
