//! Results that Quarto or an earlier run has frozen. None of this needs R.

use md5::{Digest, Md5};

use super::{mentions, picture};
use crate::harness::{Course, Run};

const QUARTO: &str = "_freeze/week/a/execute-results/html.json";

fn chunk(code: &str) -> String {
    format!("```{{r}}\n{code}\n```\n")
}

fn cell(code: &str, printed: &str) -> String {
    let output = format!("::: {{.cell-output .cell-output-stdout}}\n\n```\n{printed}\n```\n\n\n:::");
    format!("\n::: {{.cell}}\n\n```{{.r .cell-code}}\n{code}\n```\n\n{output}\n:::\n\n")
}

fn plot(name: &str) -> String {
    format!(
        "\n::: {{.cell}}\n::: {{.cell-output-display}}\n![](a_files/figure-html/{name}.svg){{width=672}}\n:::\n:::\n\n"
    )
}

/// A course whose lesson `week/a.qmd` Quarto has turned into `executed`.
fn frozen(source: &str, executed: &str) -> Course {
    let hash: String = Md5::digest(source).iter().map(|byte| format!("{byte:02x}")).collect();
    let stored = serde_json::json!({"hash": hash, "result": {"engine": "knitr", "markdown": executed}});
    Course::new().file("week/a.qmd", source).file(QUARTO, stored.to_string())
}

#[test]
fn quartos_results_and_figures_are_shown_without_r() {
    let lesson =
        |sum: &str, plot: &str, value: &str| format!("Before\n\n{sum}\n{plot}\nIt is {value}, or $x = {value}$.\n");
    let source = lesson(&chunk("600 + 54"), &chunk("#| echo: false\nplot(1)"), "`r 6 * 700`");
    let course = frozen(&source, &lesson(&cell("600 + 54", "[1] 654"), &plot("p"), "4200"))
        .file("_freeze/week/a/figure-html/p.svg", picture("drawn"));
    let before = course.tree("_freeze");
    Run::of(course.command(&["build", "--strict", "--format", "html,slides,pdf,docx"]).env("PATH", "")).clean();
    for page in ["a.html", "a-slides.html"] {
        let page = course.read(&format!("output/week/{page}"));
        for text in ["[1] 654", "It is 4200,", "<mn>4200</mn>", "src=\"a_files/figure-html/p.svg\""] {
            assert!(page.contains(text), "{text}");
        }
    }
    assert_eq!(course.read("output/week/a_files/figure-html/p.svg"), picture("drawn"));
    assert_eq!(course.tree("_freeze"), before);
}

#[test]
fn each_result_finds_its_own_chunk() {
    let source = format!(
        "{}{}<!--\n{}-->\n\n- Item\n\n  ```{{r}}\n  3\n  ```\n\nEnd\n",
        chunk("#| include: false\n0"),
        chunk("1"),
        chunk("2")
    );
    let in_list: String = cell("3", "THREE").lines().map(|line| format!("  {line}\n")).collect();
    let executed = format!("{}<!--\n{}-->\n\n- Item\n\n{in_list}\nEnd\n", cell("1", "ONE"), cell("2", "COMMENTED"));
    let course = frozen(&source, &executed);
    course.build().clean();
    let page = course.read("output/week/a.html");
    assert!(["ONE", "Item", "THREE", "End<"].map(|text| page.find(text).expect(text)).is_sorted());
    assert!(!mentions(&course, "output", "COMMENTED"));
}

#[test]
fn stale_or_damaged_results_are_never_shown() {
    let course = frozen(&chunk("600 + 54"), &cell("600 + 54", "[1] 654"));
    course.write("week/a.qmd", chunk("600 + 55"));
    course.build().exits(0).says("week/a.qmd:1:1").says("stale").says("--execute").says("1 warning");
    assert!(!mentions(&course, "output/week", "[1] 654"));
    course.write(QUARTO, "{");
    course.build().exits(0).says("cannot be read");
}

#[test]
fn an_edited_include_makes_them_stale_though_quartos_hash_holds() {
    let course = frozen("{{< include _part.qmd >}}\n", &format!("Text\n{}", cell("600 + 54", "[1] 654")));
    course.write("week/_part.qmd", format!("Text\n\n{}", chunk("600 + 54")));
    course.build().clean();
    assert!(mentions(&course, "output/week", "[1] 654"));
    for edited in ["600 + 5", "600 + 54\n1", "#| echo: false\n600"] {
        course.write("week/_part.qmd", format!("Text\n\n{}", chunk(edited)));
        course.build().exits(0).says("stale");
        assert!(!mentions(&course, "output/week", "[1] 654"));
    }
}

#[test]
fn the_results_in_a_solution_are_withheld_with_it() {
    let lesson = |secret: String, public: String| format!("::: solution\n{secret}:::\n\n{public}\nSee @fig-none.\n");
    let source = lesson(chunk("answer <- f()") + &chunk("plot(answer)"), chunk("1 + 1"));
    let course = frozen(&source, &lesson(cell("answer <- f()", "SECRET") + &plot("key"), cell("1 + 1", "PUBLIC")))
        .file("_freeze/week/a/figure-html/key.svg", picture("SECRET"));
    course.build().exits(0).says("week/a.qmd:14:5").says("1 warning");
    assert!(mentions(&course, "output", "PUBLIC") && !mentions(&course, "output", "SECRET"));
    course.run(&["build", "--edition", "instructor"]).exits(0);
    assert!(mentions(&course, "output-instructor/week/a_files", "SECRET"));
}

#[test]
fn results_that_may_come_of_a_solution_are_not_shown_to_students() {
    let lesson = |secret: String, public: String| format!("::: solution\n{secret}:::\n\n{public}");
    for (public, leaks) in [("answer + 1", true), ("answer <- answer * 2", true), ("answer <- 1\nanswer", false)] {
        let source = lesson(chunk("answer <- 42"), chunk(public));
        let course = frozen(&source, &lesson(cell("answer <- 42", ""), cell(public, "OUTCOME")));
        let run = course.build().exits(0);
        assert_eq!(
            (run.stderr.contains("`answer`"), mentions(&course, "output", "OUTCOME")),
            (leaks, !leaks),
            "{public}"
        );
    }
}

/// A course as release 0.1.0 left it after `build --execute`. That release listed code under a bare `echo: false`.
pub fn of_version_1() -> Course {
    Course::new()
        .file("content/a.qmd", include_str!("../../stored/0.1.0/a.qmd"))
        .file("content/d.csv", include_str!("../../stored/0.1.0/d.csv"))
        .file("_freeze/content/a/notes.json", include_str!("../../stored/0.1.0/notes.json"))
}

#[test]
fn our_own_file_of_version_1_is_read_without_r() {
    let course = of_version_1();
    let before = course.tree("_freeze");
    Run::of(course.command(&["build"]).env("PATH", "")).clean();
    assert!(["[1] 654", "The size is 321."].iter().all(|text| course.read("output/a.html").contains(text)));
    assert!(course.read("output/a_files/figure/unnamed-chunk-3-1.svg").contains("<svg"));
    assert!(!mentions(&course, "output", "UNLISTED") && !mentions(&course, "output", "31654"));
    Run::of(course.command(&["build", "--edition", "instructor"]).env("PATH", "")).clean();
    assert!(mentions(&course, "output-instructor", "[1] 31654"));
    assert_eq!(course.tree("_freeze"), before);
}

#[test]
fn quartos_results_for_print_serve_too() {
    for writer in ["tex", "docx", "typ"] {
        let course = frozen(&chunk("600 + 54"), &cell("600 + 54", "[1] 654"));
        std::fs::rename(course.path(QUARTO), course.path(&QUARTO.replace("html", writer))).unwrap();
        course.build().clean();
        assert!(mentions(&course, "output/week", "[1] 654"));
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_plot_that_was_frozen_for_beamer_is_drawn_on_the_page() {
    let executed = plot("p").replace("figure-html/p.svg){width=672}", "figure-beamer/p.pdf){fig-pos='H'}");
    let course = frozen(&chunk("#| echo: false\nplot(1)"), &executed)
        .file("_freeze/week/a/figure-beamer/p.pdf", include_bytes!("../../stored/plot.pdf"));
    course.run(&["build", "--format", "html,pdf,docx"]).clean();
    assert!(course.read("output/week/a.html").contains("src=\"a_files/figure-beamer/p.svg\""));
    assert!(course.read("output/week/a_files/figure-beamer/p.svg").contains("<path"));
}

#[test]
fn each_format_shows_only_its_own_share_of_the_results() {
    for (formats, on_slides) in [
        ("[html, revealjs]", [false, true]),
        ("{html: default, revealjs: {echo: true, eval: false}}", [true, false]),
        ("{html: default, revealjs: {execute: {echo: true, include: false}}}", [false, false]),
    ] {
        let front = format!("---\nformat: {formats}\n---\n");
        let course = frozen(&(front.clone() + &chunk("LISTED")), &(front + &cell("LISTED", "PRINTED")));
        course.build().clean();
        let holds = |page| ["LISTED", "PRINTED"].map(|word| course.read(page).contains(word));
        assert_eq!([holds("output/week/a.html"), holds("output/week/a-slides.html")], [[true; 2], on_slides]);
    }
}

#[cfg(unix)]
#[test]
fn no_program_runs_without_the_option() {
    use std::os::unix::fs::PermissionsExt;

    let tools = Course::new();
    for name in ["Rscript", "R", "sh", "bash", "python", "python3"] {
        tools.write(name, format!("#!/bin/sh\n: > '{}'\n", tools.path("ran").display()));
        std::fs::set_permissions(tools.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let settings =
        "execute: {enabled: true, eval: true, freeze: false}\nproject: {pre-render: Rscript x.R}\nfilters: [x.lua]";
    let course = Course::new().file("_quarto.yml", settings).file("a.qmd", chunk("1") + "```{bash}\nls\n```\n`r 2`");
    for command in ["build", "check"] {
        Run::of(course.command(&[command]).env("PATH", tools.root())).exits(0).says("--execute");
    }
    assert!(!tools.path("ran").exists());
    Run::of(course.command(&["build", "--execute"]).env("PATH", tools.root())).exits(1).says("R stopped");
    assert!(tools.path("ran").exists());
}

/// On other systems R is also looked for where its installer puts it.
#[cfg(target_os = "linux")]
#[test]
fn missing_r_says_what_to_install() {
    let course = Course::with_lesson(&chunk("1")).file("content/other.md", chunk("2"));
    Run::of(course.command(&["build", "--execute"]).env("PATH", "")).exits(1).says("install R").says("1 error;");
    assert!(!course.path("output").exists() && !course.path("_freeze").exists());
    let without_code = Course::with_lesson(&chunk("#| eval: false\n1"));
    Run::of(without_code.command(&["build", "--execute"]).env("PATH", "")).clean();
}

#[test]
fn text_that_code_would_comment_out_is_not_published() {
    for opening in ["```{r}\nif (hide) cat('<!--')\n```", "```{r results='asis'}\ncat('\\\\begin{comment}')\n```"] {
        let course = Course::with_lesson(&format!("{opening}\n\nSECRET\n"));
        course.build().exits(1).says("code cannot hide").says("::: solution");
    }
}
