//! The author's macros.

use super::{reads, refuses, warns};
use crate::harness::Course;

#[test]
fn every_style_of_definition() {
    reads(&[
        ("\\def\\a{x}\\def\\f#1#2{#2-#1}\n\n$\\f{\\a}b$", "p(math[b-x])"),
        ("\\newcommand*{\\a}[1]{(#1)}\n\\newcommand\\b{\\alpha}\n\n$\\a\\b\\b x$", "p(math[(\\alpha)\\alpha x])"),
        ("\\newcommand{\\E}[2][X]{E_#1(#2)}\n\n$\\E{a} \\E[Y]{b}$", "p(math[E_X(a) E_Y(b)])"),
        ("\\DeclareMathOperator*{\\am}{arg\\,max}\n\n$\\am_x$", "p(math[\\operatorname*{arg\\,max}_x])"),
        ("\\DeclarePairedDelimiter\\abs{\\lvert}{\\rvert}\n\n$\\abs*{x}$", "p(math[\\left\\lvert x\\right\\rvert])"),
        ("\\def\\ba#1\\ea{(#1)}\n\n$\\ba x \\ea$", "p(math[( x )])"),
        (
            "\\newenvironment{m}{\\begin{matrix}}{\\end{matrix}}\n\n$\\begin{m}a\\end{m}$",
            "p(math[\\begin{matrix}a\\end{matrix}])",
        ),
        (
            "\\definecolor{ink}{RGB}{1,2,3}\n\n$\\textcolor{ink}{x}$ \\textcolor{ink}{y}",
            "p(math[\\textcolor{#010203}{x}] #010203[y])",
        ),
    ]);
}

#[test]
fn the_author_wins_over_built_ins() {
    reads(&[
        ("\\providecommand{\\set}[1]{S#1}\\newcommand{\\R}{r}\n\n$\\set1\\R$", "p(math[S1r])"),
        ("\\def\\a{x}\\providecommand{\\a}{y}\n\n$\\a$", "p(math[x])"),
        ("\\let\\old\\vec\\renewcommand{\\vec}[1]{\\old{\\bf #1}}\n\n$\\vec x$", "p(math[\\vec{\\bf x}])"),
        ("\\def\\a{x}\n\n$\\a$\n\n\\renewcommand{\\a}{y}\n\n$\\a$", "p(math[x]) p(math[y])"),
    ]);
}

#[test]
fn definitions_count_wherever_they_stand_and_leave_nothing() {
    reads(&[
        ("$$\n\\newcommand{\\a}{x}\n$$\n\n$\\def\\b{y}$ $\\a\\b$", "p(math[xy])"),
        ("::: hidden\n\\def\\a{x}\n:::\n\n$\\a$", "p(math[x])"),
        (
            "---\nheader-includes:\n  - \\usepackage{bm}\n  - \\def\\a{x}\nmacros:\n  b: '(#1)'\n---\n$\\b\\a$",
            "p(math[(x)])",
        ),
    ]);
    warns("<!-- \\def\\mine{x} -->\n\n$\\mine$", "p(math[\\mine])", "\\mine");
}

#[test]
fn macros_in_prose() {
    reads(&[
        ("\\newcommand{\\key}[1]{\\textbf{#1}}\n\na \\key{b $c$}", "p(a Strong[b math[c]])"),
        ("\\def\\xb{\\bar{x}_n}\\def\\R{\\mathbb{R}}\n\n\\xb in \\R", "p(math[\\bar{x}_n] in math[\\mathbb{R}])"),
        (
            "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n\n\\be a_1 * b \\ee",
            "eq=1(\\begin{equation} a_1 * b \\end{equation})",
        ),
        (
            "\\def\\cb{\\begin{columns}}\\def\\ce{\\end{columns}}\n\n\\cb\n\\column{.5\\textwidth}\n- a ~ b\n\n\\column{.5\\textwidth}\nc\n\\ce",
            "columns(0.5: list(a ~ b) | 0.5: p(c))",
        ),
        ("\\newenvironment{pair}[2]{#1 and #2}\n\n\\pair{a}\n{b}", "p(a and b)"),
        ("\\newtheorem{defn}{Definition}\n\n\\begin{defn}a\\end{defn}", "Definition=1(p(a))"),
    ]);
}

#[test]
fn inline_values_in_a_formula_stay_whole() {
    let reading = super::Reading::of("\\def\\f#1{(#1)}\n\n$\\f`{bayes a} round(d$x, 2) % \\f`$");
    assert_eq!(reading.outline(), "p(math[(`{bayes a} round(d$x, 2) % \\f`)])");
}

#[test]
fn a_macro_that_never_ends_is_refused() {
    refuses("\\def\\a{\\a}\n\n$\\a$", "`\\a` expands past the limit of 50000 tokens");
    refuses("\\def\\a#1{\\a{#1#1}}\n\n$\\a x$", "limit of 50000 tokens");
    refuses("\\def\\a{\\a\\a}\n\n\\a", "limit of 64 levels");
    refuses("\\def\\a#1{\\a{#1#1#1#1#1#1#1#1}}\n\n\\a{x}", "limit of 16 MB");
}

#[test]
fn macros_come_from_the_course_and_includes_and_stay_in_their_lesson() {
    let course = Course::new()
        .file("content/_course.yml", "macros: notation.md")
        .file("content/notation.md", "\\def\\shared{\\text{everywhere}}")
        .file("content/_own.md", "\\gdef\\own{\\text{included}}")
        .file("content/a.md", "{{< include _own.md >}}\n\n$\\shared\\own$")
        .file("content/b.md", "$\\shared$ $\\own$");
    let run = course.build().exits(0).says("b.md:1:12");
    assert_eq!(run.stderr.matches("warning:").count(), 1, "{}", run.stderr);
    assert!(["everywhere", "included"].iter().all(|word| course.read("output/a.html").contains(word)));
    assert!(course.read("output/b.html").contains("everywhere") && !course.path("output/notation.html").exists());
}

#[test]
fn a_bookdown_book_shares_the_macros_of_its_index() {
    let course = Course::new()
        .file("_bookdown.yml", "new_session: yes")
        .file("index.Rmd", "---\nsite: bookdown::bookdown_site\n---\n\\newcommand{\\No}{\\text{Normal}}")
        .file("01-one.Rmd", "# One\n\n$\\No$");
    course.build().clean();
    assert!(course.read("output/01-one.html").contains("Normal"));
}
