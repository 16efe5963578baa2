//! Seeded mutations of lessons and macros. None may panic, and none may let a solution out.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use notes::document::Edition;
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

/// Tries each seed's texts, and lists the first few that panic or fail `is_sound`.
fn survive(seeds: Range<u64>, cases: impl Fn(&mut Mutator) -> Vec<String>, is_sound: impl Fn(&str, &Reading) -> bool) {
    let course = Course::new().file("_a.md", "- a[^n]\n\n[^n]: $b$");
    let fails = |(seed, text): &(u64, String)| {
        let name = if seed % 2 == 0 { "a.qmd" } else { "a.Rmd" };
        let sound = || is_sound(text, &Reading::in_course(&course, name, text, Edition::Student));
        !catch_unwind(AssertUnwindSafe(sound)).unwrap_or(false)
    };
    let texts = seeds.flat_map(|seed| cases(&mut Mutator::new(seed)).into_iter().map(move |text| (seed, text)));
    let faults: Vec<_> = texts.filter(fails).inspect(|fault| eprintln!("{fault:?}")).take(12).collect();
    assert_eq!(faults.len(), 0);
}

const SOLUTION: &str = "\n::: solution\n";

fn mutate_lessons(seeds: Range<u64>) {
    let cases = |mutator: &mut Mutator| {
        let [before, inside, after] = [(); 3].map(|()| mutator.words(MARKDOWN, 12));
        let among_marks = format!("{before}{SOLUTION}{}\nSECRET\n:::\n{after}", inside.replace("::", ""));
        vec![mutator.lesson().replace("SECRET", "text"), among_marks]
    };
    survive(seeds, cases, |text, reading| {
        // A fence in a code block is text, and a comment may take the opening fence away.
        let before = text.split(SOLUTION).next().unwrap_or_default();
        let is_disarmed = ["```", "~~~", "<!--", "\\iffalse"].iter().any(|mark| before.contains(mark));
        is_disarmed || !text.contains("\nSECRET\n") || reading.fails() || !holds_secret(reading)
    });
}

fn mutate_macros(seeds: Range<u64>) {
    let cases = |mutator: &mut Mutator| {
        let (body, other, tex) = (mutator.words(MACROS, 5), mutator.words(MACROS, 20), mutator.words(MACROS, 10));
        vec![format!("\\newcommand{{\\a}}[2][x]{{{body}}}{other}\n\n$${other}$$ ${tex}$ {tex}")]
    };
    survive(seeds, cases, |_, reading| reading.outline().len() < 20_000_000);
}

#[test]
fn mutated_lessons() {
    mutate_lessons(0..500);
}

#[test]
fn mutated_macros() {
    mutate_macros(0..500);
}

mod long {
    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_lessons() {
        super::mutate_lessons(500..800_000);
    }

    #[test]
    #[ignore = "takes about ten minutes"]
    fn mutated_macros() {
        super::mutate_macros(500..200_000);
    }
}
