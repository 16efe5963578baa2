//! A course's own files in `templates/`.

use super::{assert_has, built};
use crate::harness::Course;

fn course_with(name: &str, text: &str) -> Course {
    Course::with_lesson("---\ntitle: A & B\n---\n\nText.\n").file(&format!("templates/{name}"), text)
}

#[test]
fn custom_styles_come_last_on_every_page() {
    let course = course_with("styles/custom.css", "\u{feff}@import \"brand.css\";\r\n")
        .file("templates/styles/brand.css", ":root { --accent: teal; }");
    course.build().clean();
    for sheet in ["handout.css", "slides.css"] {
        assert!(course.read(&format!("output/notes-assets/{sheet}")).ends_with(":root { --accent: teal; }\n"));
    }
    assert_has(&course.read("output/404.html"), "--accent: teal");
}

#[test]
fn a_template_is_replaced_and_may_include_a_partial() {
    let course = course_with("handout.html", "{% include \"partials/own.html\" %}{{ body_html | safe }}")
        .file("templates/partials/own.html", "<h1>{{ title }}</h1>");
    course.build().clean();
    assert_eq!(course.read("output/lesson.html"), "<h1>A &amp; B</h1><p>Text.</p>\n");
}

#[test]
fn only_fonts_and_static_files_are_published() {
    let course = course_with("static/logo.svg", "<svg/>")
        .file("templates/fonts/own.woff2", "font")
        .file("templates/exam.html", "{% not for us");
    course.build().clean();
    let output = course.tree("output/notes-assets");
    assert!(output.contains_key("static/logo.svg") && output.contains_key("fonts/own.woff2"));
    assert!(!output.keys().any(|name| name.contains("exam") || name.ends_with(".ttf")));
}

#[test]
fn a_fault_in_a_template_is_placed() {
    course_with("partials/footer.html", "\n{% if %}").build().exits(1).says("templates/partials/footer.html:2:");
    course_with("partials/footer.html", "\n\n{{ titel }}").build().exits(1).says("templates/partials/footer.html:3:4");
    course_with("styles/custom.css", "@import \"absent.css\";")
        .build()
        .exits(1)
        .says("templates/styles/custom.css:1:10");
}

#[test]
fn styles_that_import_each_other_are_joined_once() {
    let course = course_with("styles/custom.css", "@import \"custom.css\";\n.own {}");
    course.build().clean();
    assert_eq!(course.read("output/notes-assets/handout.css").matches(".own").count(), 1);
}

#[test]
fn a_lesson_that_sets_its_own_colours_opens_in_the_light_theme() {
    let is_light = |body| built(body).read("output/lesson.html").contains(" data-theme=\"light\">");
    assert!(is_light("<style>tr { background: #ddd }</style>"));
    assert!(is_light("::: {style=\"color: navy\"}\nText.\n:::"));
    assert!(!is_light("\\textcolor{blue}{Text} about `color: red`."));
}
