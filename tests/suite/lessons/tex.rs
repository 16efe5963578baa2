//! TeX in prose.

use super::{Reading, reads, reads_in, warns};
use crate::harness::Course;

#[test]
fn commands() {
    reads(&[
        ("\\textbf{a \\emph{b}} \\texttt{x\\_y--z}", "p(Strong[a Emphasis[b]] code[x_y--z])"),
        ("\\textcolor{red}{{word $x$}} \\textcolor[RGB]{0,0,255}{b}", "p(#ff0000[word math[x]] #0000ff[b])"),
        ("{\\bf a} b {\\color{red} c} d", "p(Strong[ a] b #ff0000[ c] d)"),
        ("\\noindent a\\vspace*{3mm} \\small b\\ldots", "p(a b…)"),
        ("a\n\\pause\nb\n\n\\newpage", "p(a) Pause p(b) PageBreak"),
        ("\\emph{1. Poincar\\'e's ``x''~y, 95% sure}", "p(Emphasis[1. Poincaré’s “x”~y, 95% sure])"),
        ("a\\footnote{b} \\href{https://example.org/a\\_b}{c}", "p(anote[p(b)] [c → https://example.org/a_b])"),
        ("\\section*{A}", "h1#a.unnumbered(A)"),
        ("the mean \\mu is \\verb|a$b|", "p(the mean math[\\mu] is code[a$b])"),
        ("```{=latex}\n\\textbf{a}\\\\ b % c\n```", "p(Strong[a]⏎ b)"),
        ("``one'' and ``two''", "p(“one” and “two”)"),
    ]);
    warns("a \\shout{b}", "p(a flaw[\\shout] b)", "`\\shout` is not a known command");
    warns("\\textcolor{reddish}{b}", "p(b)", "not a known colour");
}

#[test]
fn lists_and_boxes() {
    reads(&[
        (
            "\\begin{itemize}\n  \\item a\n  % \\item no\n  \\begin{enumerate}[(a)]\n      \\item b\n  \\end{enumerate}\n  \\item<2-> c\n\\end{itemize}",
            "list(p(a) LowerAlphaParens1(p(b)) | p(c))",
        ),
        ("\\begin{itemize}\\item[1.] a\\item[2.] b\\end{itemize}", "DecimalPeriod1(p(a) | p(b))"),
        ("\\begin{description}\\item[A] b\\end{description}", "terms(A: p(b))"),
        ("\\begin{block}{T}\na\n\\end{block}", "Note<T>(p(a))"),
        ("\\begin{theorem}[T]\\label{t} a\\end{theorem} T~\\ref{t}", "Theorem=1<T>(p(span#t[] a)) p(T~[1 → #t])"),
        (
            "\\begin{columns}\\begin{column}{.4\\textwidth}a\\end{column}\\begin{column}{.6\\textwidth}b\\end{column}\\end{columns}",
            "columns(0.4: p(a) | 0.6: p(b))",
        ),
        ("\\begin{verbatim}\n  $x$\n\\end{verbatim}", "code(  $x$)"),
    ]);
    warns("\\begin{sidebar}a\\end{sidebar}", "p(a)", "not a known environment");
    warns("\\begin{center} a", "p(\\begin{center} a)", "never closed");
}

#[test]
fn floats() {
    reads_in(
        &Course::new().file("plot.png", ""),
        "lesson.Rmd",
        &[
            (
                "\\begin{table}[h]\n\\caption{\\label{t} Cap}\n\\begin{tabular}{|l|*{2}{r}|}\\hline\na & \\multicolumn{2}{c}{b} \\\\ \\hline\n\
             $x$ & 5\\% & A \\& B \\\\[2pt]\n\\end{tabular}\n\\end{table}",
                "Table#t=1<Cap>(table.LRR(a, b > = math[x], 5%, A & B))",
            ),
            (
                "\\begin{figure}\\centering\\includegraphics[width=.5\\textwidth]{plot}\\caption{Cap}\\label{f}\\end{figure}",
                "Picture#f=1<Cap>(p(image[ → plot.png 50%]))",
            ),
        ],
    );
}

/// The numbers are those that LaTeX prints.
#[test]
fn lists_count_as_in_latex() {
    let list = |options: &str, items: &str| format!("\\begin{{enumerate}}{options}\n{items}\n\\end{{enumerate}}\n\n");
    let last = "\\item\\label{x} Last";
    for (text, expected) in [
        (list("[start=4]", &format!("\\item A {last}")), "5"),
        (list("", "\\item A \\item B") + &list("[resume]", last), "3"),
        (list("[(a)]", &format!("\\setcounter{{enumi}}{{2}} {last}")), "c"),
        (list("", &format!("\\item A \\addtocounter{{enumi}}{{3}} {last}")), "5"),
        (
            list("", "\\item A \\setcounter{n}{\\value{enumi}}")
                + &list("", &format!("\\setcounter{{enumi}}{{\\value{{n}}}} {last}")),
            "2",
        ),
        (list("", "\\item[6.] A \\item[9.]\\label{x} B"), "9"),
        (list("", &format!("\\item A \\item {}", list("", &format!("\\item B {last}")))), "2b"),
    ] {
        let reading = Reading::of(&format!("{text}See \\ref{{x}}"));
        assert!(
            reading.outline().ends_with(&format!("p(See [{expected} → #x])")),
            "{text}{}{}",
            reading.outline(),
            reading.report()
        );
    }
}

#[test]
fn subequations_share_a_number() {
    let group = "\\begin{subequations}\\label{all}\n\\begin{align}a\\\\b\\label{b}\\end{align}\n\\end{subequations}";
    for written in [group.to_owned(), format!("$${group}$$")] {
        let outline = Reading::of(&format!(
            "$$x$$ {{#eq-x}}\n\n{written}\n\n$$y$$ {{#eq-y}}\n\n\\ref{{all}} \\ref{{b}} \\ref{{eq-y}}"
        ))
        .outline();
        assert!(outline.ends_with("p([2 → #all] [2b → #b] [3 → #eq-y])"), "{outline}");
    }
}

/// In points, on a line of 400.
#[test]
fn blanks_to_write_on() {
    reads(&[
        ("A \\underline{\\hspace{1in}} b", "p(A blank[72] b)"),
        ("A \\rule[-1pt]{0.5\\textwidth}{0.4pt}\\rule{0pt}{2ex}", "p(A blank[200])"),
        ("A \\underline{\\phantom{word}} \\makebox[2in]{\\hrulefill}", "p(A blank[22] blank[144])"),
        ("Name: \\hrulefill", "p(Name: blank[inf])"),
        ("\\hrulefill", "p(blank[400])"),
    ]);
}
