//! Seeded mutations of lessons and macros. None may panic, and none may let a solution out.

use std::ops::Range;

use notes::document::Edition;
use notes::math::macros::Macros;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Reading;
use super::editions::{WITHHELD, holds_secret};
use crate::harness::Course;

const MARKDOWN: &str = "\n¦\n¦\n\n¦ ¦    ¦\t¦é¦θ¦𝛼¦\u{a0}¦\u{1}¦\0¦a¦1¦:::¦::: a\n¦\n:::\n¦: ¦::¦> ¦- ¦1. ¦(a) ¦(@)¦(@x) ¦i. ¦#¦## ¦\
    ---¦--- ---\n¦===¦+--+--+\n¦+==+\n¦|¦| a | b |\n¦|--|--|\n¦Table: ¦. . .¦*¦**¦_¦~¦~~¦^¦`¦``¦```¦```{r}\n¦```{r a, x='¦~~~¦\
    #| fig-cap: \"¦#| label: fig-a\n¦```bayes\n¦```{=html}\n¦```{=tex}\n¦`r x`¦`{bayes} ¦$¦$$¦\\¦\\\\¦\\[¦\\]¦\\(¦\\)¦[¦]¦](¦(¦)¦![¦\
    ^[¦[^n]¦[^n]: ¦[b]: ¦{¦}¦{#eq-a}¦{#fig-a}¦{.a}¦{-}¦{.tabset}¦{=html}¦ k=\"¦\"¦'¦@¦@eq-a¦[@a, p. 1]¦;¦\\@ref(¦(ref:a)¦(\\#eq:a)¦\
    {{<¦>}}¦{{{<¦{{< meta a >}}¦{{< include _a.md >}}¦<¦>¦<!--¦-->¦<b>¦</b>¦<div>¦</div>¦<pre>¦</pre>¦<script>¦</script>¦\
    <table>¦<tr>¦<td colspan=3>¦</table>¦<img src=a ¦<a href='¦&¦&amp;¦%¦://¦\\textbf{¦\\texttt{¦\\color{red}¦\\url{¦\\label{¦\
    \\ref{¦\\cite[¦\\verb¦\\'¦\\item¦\\item[¦\\caption{¦\\column{¦\\multicolumn{2}¦\\hline¦\\iffalse¦\\fi¦\\begin{¦\
    \\begin{align}¦\\end{align}¦\\begin{itemize}¦\\end{itemize}¦\\begin{tabular}{l*¦\\end{tabular}¦\\begin{figure}¦\
    \\end{figure}¦\\begin{columns}¦\\end{columns}¦\\begin{verbatim}¦\\end{verbatim}¦\\def\\m#1{¦\\newcommand{\\m}{¦\\m¦#1";

const MACROS: &str = "\\a¦\\b¦\\a¦\\b¦{¦}¦{¦}¦[¦]¦[1]¦[2]¦[99]¦#¦#1¦#2¦#0¦##¦*¦=¦ ¦\n¦\n\n¦%¦x¦é¦\\¦\\é¦`¦`r x`¦@¦!¦,¦\\def¦\\def\\a¦\\def\\b#1¦\
    \\global¦\\let¦\\relax¦\\newcommand¦\\newcommand{\\a}¦\\providecommand\\b¦\\DeclareMathOperator¦\\DeclarePairedDelimiter¦\
    \\newenvironment{e}¦\\begin{e}¦\\end{e}¦\\begin¦\\newtheorem¦\\definecolor{c}¦{rgb}¦{HTML}¦\\colorlet¦\\color¦\\textcolor{c";

struct Mutator(TestRng);

impl Mutator {
    fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn words(&mut self, vocabulary: &str, most: usize) -> String {
        let words: Vec<_> = vocabulary.split('¦').collect();
        (0..self.below(most + 1)).map(|_| words[self.below(words.len())]).collect()
    }

    /// Known-good lessons, with stretches replaced by marks.
    fn lesson(&mut self) -> String {
        let mut text = [(); 2].map(|()| WITHHELD[self.below(WITHHELD.len())]).join("\n\n");
        for _ in 0..=self.below(6) {
            let start = text.floor_char_boundary(self.below(text.len() + 1));
            let end = text.floor_char_boundary(start + self.below(4));
            text.replace_range(start..end, &self.words(MARKDOWN, 4));
        }
        text
    }
}

/// Names the text when reading it panics.
fn read(course: &Course, name: &str, text: &str) -> Reading {
    let reading = || Reading::in_course(course, name, text, Edition::Student);
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(reading)).unwrap_or_else(|_| panic!("while reading {text:?}"))
}

fn mutate_lessons(seeds: Range<u64>) {
    let course = Course::new().file("_a.md", "- a[^n]\n\n[^n]: $b$");
    for seed in seeds {
        let (mut mutator, name) = (Mutator::new(seed), if seed % 2 == 0 { "a.qmd" } else { "a.Rmd" });
        read(&course, name, &mutator.lesson());
        let [before, inside, after] = [(); 3].map(|()| mutator.words(MARKDOWN, 12));
        let inside = inside.replace("::", "");
        let text = format!("{before}\n::: solution\n{inside}\nSECRET\n:::\n{after}");
        let reading = read(&course, name, &text);
        // A fence in a code block is text, and a comment may take the opening fence away.
        let is_disarmed = ["```", "~~~", "<!--", "\\iffalse"].iter().any(|mark| before.contains(mark));
        assert!(is_disarmed || reading.fails() || !holds_secret(&reading), "seed {seed}: {text:?}");
    }
}

fn mutate_macros(seeds: Range<u64>) {
    let course = Course::new();
    for seed in seeds {
        let mut mutator = Mutator::new(seed);
        let (body, other, tex) = (mutator.words(MACROS, 5), mutator.words(MACROS, 20), mutator.words(MACROS, 10));
        let definitions = format!("\\newcommand{{\\a}}[2][x]{{{body}}}{other}");
        let mut macros = Macros::default();
        macros.harvest(&definitions);
        if let Ok(expanded) = macros.expand(&tex) {
            assert!(expanded.len() < 2_000_000, "{definitions:?} {tex:?}");
        }
        read(&course, "a.qmd", &format!("{definitions}\n\n${tex}$ {tex}"));
    }
}

#[test]
fn mutated_lessons() {
    mutate_lessons(0..2_000);
}

#[test]
fn mutated_macros() {
    mutate_macros(0..1_000);
}

mod long {
    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_lessons() {
        super::mutate_lessons(2_000..1_000_000);
    }

    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_macros() {
        super::mutate_macros(1_000..1_000_000);
    }
}
