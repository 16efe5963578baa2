//! Numbers, references and links, within a lesson and between lessons.

use notes::document::Edition;

use super::{Reading, reads, warns};
use crate::harness::Course;

#[test]
fn sections() {
    reads(&[
        (
            "---\nnumber-sections: true\n---\n## A\n### B {#sec-b}\n## C {-}\n## D\n@sec-b",
            "h2#a=1(A) h3#sec-b=1.1(B) h2#c.unnumbered(C) h2#d=2(D) p([Section~1.1 → #sec-b])",
        ),
        ("# Priors {#sec-a}\n@sec-a, [up](#sec-a)", "h1#sec-a(Priors) p([Section “Priors” → #sec-a], [up → #sec-a])"),
    ]);
}

#[test]
fn equations() {
    reads(&[
        (
            "$$a$$\n\n$$b$$ {#eq-b}\n\n@eq-b. [-@eq-b], @Eq-b",
            "eq(a) eq#eq-b=1(b) p([Equation~1 → #eq-b]. [1 → #eq-b], [Equation~1 → #eq-b])",
        ),
        (
            "\\begin{align}a\\\\b\\nonumber\\\\c\\label{c}\\end{align}\n\\eqref{c} $\\ref{c}$",
            "eq=1=-=2(\\begin{align}a\\\\b\\nonumber\\\\c\\label{c}\\end{align}) p([(2) → #c] math[\\text{2}])",
        ),
        (
            "\\begin{equation}a (\\#eq:a)\\end{equation}\n\\@ref(eq:a) \\@ref{eq:a}",
            "eq#eq:a=1(\\begin{equation}a \\label{eq:a}\\end{equation}) p([(1) → #eq:a] [(1) → #eq:a])",
        ),
        ("\\begin{equation}a\\end{equation}", "eq=1(\\begin{equation}a\\end{equation})"),
        ("$$a \\tag{*}$$ {#eq-a}\n\n$$b$$ {#eq-b}", "eq#eq-a=*(a \\tag{*}) eq#eq-b=1(b)"),
    ]);
}

#[test]
fn each_kind_has_its_own_series() {
    reads(&[
        (
            "::: {#def-a}\n#### Prior\na\n:::\n::: {#exm-a}\n:::\n::: {.definition #b}\n:::\n[@def-a; @exm-a], \\@ref(def:b)",
            "Definition#def-a=1<Prior>(p(a)) Example#exm-a=1() Definition#b=2() p([Definition~1 → #def-a], [Example~1 → #exm-a], [2 → #b])",
        ),
        (
            "::: {#fig-a}\n::: {#fig-b}\nx\n:::\nAll\n:::\n[Fig. @fig-b]",
            "Picture#fig-a=1<All>(Picture#fig-b=(a)(p(x))) p(Fig.~[1(a) → #fig-b])",
        ),
        ("```{#lst-a .r lst-cap=\"Fit\"}\nx\n```\n@lst-a", "Listing#lst-a=1<Fit>(code.r(x)) p([Listing~1 → #lst-a])"),
    ]);
}

#[test]
fn versions_for_different_formats_share_a_label_and_a_number() {
    let version = |condition| format!("::: {{.content-visible {condition}-format=\"html\"}}\n$$a$$ {{#eq-a}}\n:::\n");
    let text = version("when") + &version("unless") + "$$b$$ {#eq-b}";
    reads(&[(&text, "only{Html, Slides}(eq#eq-a=1(a)) only{Pdf, Docx}(eq#eq-a=1(a)) eq#eq-b=2(b)")]);
}

#[test]
fn both_editions_give_public_content_the_same_numbers() {
    let text = "::: {#exr-a}\n:::\n::: {#sol-a}\n$$a$$ {#eq-a}\n:::\n$$b$$ {#eq-b}";
    reads(&[(text, "Exercise#exr-a=1() eq#eq-b=1(b)")]);
    let instructors = Reading::in_course(&Course::new(), "lesson.md", text, Edition::Instructor);
    assert_eq!(instructors.outline(), "Exercise#exr-a=1() Solution#sol-a!=1(eq#eq-a=S1(a)) eq#eq-b=1(b)");
}

#[test]
fn faulty_labels() {
    warns("$$a$$ {#eq-mean}\n\n@eq-maen", "eq#eq-mean=1(a) p(flaw[?@eq-maen])", "did you mean `eq-mean`?");
    warns("[a](#gone) [b](gone.qmd)", "p([a → ?#gone] [b → ?gone.qmd])", "this link is dead");
    let twice = Reading::of("$$a$$ {#eq-a}\n\n$$b$$ {#eq-a}");
    assert!(["defined twice", "lesson.qmd:3:", "lesson.qmd:1:"].iter().all(|part| twice.report().contains(part)));
    assert_eq!(twice.outline(), "eq#eq-a=1(a) eq=2(b)");
}

#[test]
fn references_cross_lessons_and_prefer_their_own() {
    let course = Course::new()
        .file("content/week 1/a.qmd", "---\ntitle: First\n---\n# Top {#sec-a}\n\n$$x$$ {#eq-both}\n\n$$y$$ {#eq-far}")
        .file("content/data/ducks.csv", "1")
        .file("content/data/unused.csv", "1")
        .file(
            "content/b.md",
            "$$z$$ {#eq-both}\n\n@eq-both @eq-far [1](week%201/a.qmd#sec-a) [2](</week 1/a.html>) \
             [3](week%201/a-slides.html) [4](data/ducks.csv) [5](index.html)",
        );
    course.build().clean();
    let page = course.read("output/b.html");
    for address in
        ["#eq-both", "week%201/a.html#eq-far", "week%201/a.html#sec-a", "week%201/a-slides.html", "data/ducks.csv"]
    {
        assert!(page.contains(&format!("href=\"{address}\"")), "{address} in {page}");
    }
    assert!(page.contains("Equation\u{a0}2 of <em>First</em>"));
    assert!(course.path("output/data/ducks.csv").exists() && !course.path("output/data/unused.csv").exists());
}

#[test]
fn doubtful_links_between_lessons_are_reported() {
    let course = Course::new()
        .file("content/a.md", "# Top {#sec-top}")
        .file("content/b.md", "# Top {#sec-top}")
        .file("content/c.md", "@sec-top [x](a.md#sec-tip)");
    course.build().exits(0).says("more than one lesson has the label `sec-top`").says("did you mean `sec-top`?");
}

#[test]
fn the_frames_of_a_slider_count_once() {
    let block = "```bayes\n#| label: fig-a\n#| fig-cap: First\na = 2\np ~ Beta(a, 2)\nslider(a, 1, 3)\nplot(p)\n```";
    let course = Course::with_lesson(&format!("{block}\n\n::: {{#fig-b}}\nx\n:::\n\n@fig-a @fig-b"));
    course.build().clean();
    let page = course.read("output/lesson.html");
    assert!(page.contains("Figure\u{a0}1</a>") && page.contains("Figure\u{a0}2</a>"), "{page}");
}
