//! Chunks that are not run, and `bayes` blocks on their way to being evaluated.

use notes::document::Edition;

use super::{Reading, reads, reads_in, warns};
use crate::harness::Course;

#[track_caller]
fn not_run(text: &str, expected: &str) {
    warns(text, expected, "code was not run");
}

#[test]
fn options_in_both_styles() {
    not_run("```{r}\n#| warning: false\nx\n```", "NotRun.r(x)");
    not_run("```{r name, echo=FALSE}\nx\n```", "NotRun.r()");
    not_run("```{python}\n#| echo: false\nx\n```", "NotRun.python()");
    not_run("```{r include = F}\nx\n```", "");
    not_run("```{r, echo=params$key}\nx\n```", "NotRun.r()");
    reads(&[("```{r, eval=FALSE}\nx\n```", "code.r(x)"), ("```{stan}\n//| eval: false\nx\n```", "code.stan(x)")]);
}

#[test]
fn defaults_for_options() {
    not_run(
        "---\nexecute:\n  echo: false\n---\n```{r}\nx\n```\n```{r}\n#| echo: true\ny\n```",
        "NotRun.r() NotRun.r(y)",
    );
    not_run(
        "```{r, include=FALSE}\nknitr::opts_chunk$set(comment = \",\",\n  echo = FALSE)\n```\n```{r}\nx\n```",
        "NotRun.r()",
    );
    not_run("---\nformat: revealjs\n---\n```{r}\nx\n```", "NotRun.r()");
}

#[test]
fn one_warning_covers_chunks_and_inline_code() {
    let reading = Reading::of("```{r}\nx\n```\n\n`r if (key) 42`, `{python} y` and $a = `r d$x`$");
    assert_eq!(reading.diagnostics.len(), 1, "{}", reading.report());
    assert!(reading.report().contains("this and 3 more"));
    assert!(reading.outline().starts_with("NotRun.r(x) p(flaw[[not run]], flaw[[not run]] and math[a = "));
    assert!(!reading.outline().contains("d$x"));
}

#[test]
fn a_labelled_chunk_gives_its_reference_a_target() {
    not_run(
        "```{r}\n#| label: fig-a\n#| fig-cap: \"On $\\\\mu$: a\"\nx\n```\n@fig-a",
        "Picture#fig-a=1<On math[\\mu]: a>(NotRun.r(x)) p([Figure~1 → #fig-a])",
    );
    not_run("```{r a, fig.cap='b, c'}\nx\n```\n\\@ref(fig:a)", "Picture#fig:a=1<b, c>(NotRun.r(x)) p([1 → #fig:a])");
    not_run(
        "```{r a, echo=F}\nkable(d, caption = 'The data')\n```\n\\@ref(tab:a)",
        "Table#tab:a=1<The data>(NotRun.r()) p([1 → #tab:a])",
    );
    not_run("(ref:c) On *x*\n\n```{r a, fig.cap='(ref:c)'}\nx\n```", "Picture#fig:a=1<On Emphasis[x]>(NotRun.r(x))");
}

#[test]
fn chunks_that_hold_text() {
    reads_in(
        &Course::new().file("part.Rmd", "*a*"),
        "lesson.Rmd",
        &[
            (
                "```{example, label=\"x\", name=\"Coins\"}\n$a$\n```\n\\@ref(exm:x)",
                "Example#exm:x=1<Coins>(p(math[a])) p([1 → #exm:x])",
            ),
            ("```{r, child=\"part.Rmd\"}\n```", "p(Emphasis[a])"),
            ("```{r, child=\"part.Rmd\", eval=FALSE}\n```", ""),
        ],
    );
    warns("```{tikz}\na --> b\n```", "code.tikz(a --> b)", "not drawn");
}

#[test]
fn a_bayes_block_keeps_its_options_and_gets_its_captions_read() {
    reads(&[
        ("```bayes\nx = 1\n```\n`{bayes} x` `{bayes a} x`", "Results(bayes(x = 1)) p(value[x] value#a[x])"),
        (
            "\\def\\m{\\mu}\n\n```{bayes}\n#| tbl-cap: >\n#|   At `{bayes} x`\n#| fig-cap: On $\\m$\n```",
            "Results(Picture<On math[\\mu]>() Table<At value[x]>() bayes(#| tbl-cap: >\n#|   At `{bayes} x`\n#| fig-cap: On $\\m$))",
        ),
    ]);
}

#[test]
fn what_a_chunk_prints_asks_for_nothing() {
    let (course, lesson) =
        (Course::new(), Reading::in_course(&Course::new(), "a.qmd", "\\def\\m{\\mu}", Edition::Student).lesson);
    let text = "::: {.cell}\n::: {.cell-output .cell-output-stdout}\n```\n[1] 2\n```\n:::\n:::\n\n$\\m$ `r x`\n\n```{r}\ny\n```";
    let (files, mut diagnostics) = (notes::source::Files::new(course.root()).unwrap(), Vec::new());
    let blocks = notes::markdown::fragment(
        text,
        &lesson.source.span(0..1),
        (&lesson, &Default::default()),
        &files,
        &mut diagnostics,
    );
    assert_eq!(super::outline::blocks(&blocks), "Output([1] 2) p(math[\\mu] code[r x]) code.r(y)");
    assert!(diagnostics.is_empty() && blocks.iter().all(|block| block.span.range() == (0..1)));
}
