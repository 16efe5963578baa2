//! Courses in other languages than English.

use std::collections::BTreeSet;

use crate::harness::Course;
use crate::print::{assert_holds, docx_parts, docx_text, pdf_text};

fn page(settings: &str, text: &str) -> String {
    page_in(&Course::new(), settings, text)
}

#[track_caller]
fn page_in(course: &Course, settings: &str, text: &str) -> String {
    course.write("content/lesson.md", format!("---\n{settings}\n---\n{text}"));
    course.build().clean();
    course.read("output/lesson.html").replace('\u{a0}', " ")
}

const FIGURE: &str = "::: {#fig-a}\nA\n\nCaption\n:::\n\nSee @fig-a.";

#[test]
fn labels_dates_and_quotation_marks() {
    let text = format!("{FIGURE} \"Er sagt 'ja', geht's?\" „So“.");
    let expected = ["Abbildung 1", "1. März 2027", "„Er sagt ‚ja‘, geht’s?“ „So“.", "Suche"];
    assert_holds(&page("lang: de-CH\ndate: 2027-03-01", &text), &expected);
    assert_holds(&page("lang: fr", "Dire \"oui\"."), &["Dire « oui »."]);
    assert_holds(&page("date: 2027-03-01", "Say \"it's\"."), &["2027-03-01", "Say “it’s”."]);
}

#[test]
fn a_course_changes_words_or_adds_a_language() {
    assert_holds(&page("crossref: {fig-title: Plate, fig-prefix: Pl.}", FIGURE), &["Plate 1", "Pl. 1"]);
    let quarto = "lang: de\nlanguage:\n  crossref-fig-title: Bild\n  title-block-published: X\n  fr: {figure: Non}\n  de: {page-search: Finden}";
    assert_holds(&page(quarto, FIGURE), &["Bild 1", "Finden"]);
    let dutch = Course::new().file("templates/words/nl.ftl", "figure = Figuur\n");
    assert_holds(&page_in(&dutch, "lang: nl", FIGURE), &["Figuur 1", "Search"]);
    dutch.write("templates/words/nl.ftl", "figuur = Figuur\nnumbered = { $naam }\n");
    dutch.build().says("did you mean `figure`?").says("has no slot `$naam`").says("nl.ftl:2");
}

#[test]
fn an_unknown_language_is_english_with_one_warning() {
    let course = Course::with_lesson(FIGURE).file("content/other.md", "Text").file("content/_course.yml", "lang: fi");
    assert_eq!(course.build().exits(0).stderr.matches("there are no words for `fi`").count(), 1);
    assert_holds(&course.read("output/lesson.html"), &["<html lang=\"fi\"", "Figure"]);
}

#[test]
fn chinese_takes_bold_and_joins_its_lines() {
    let html = page("lang: zh", "这是**先验。**然后\n他说\"你好\"和**“后验”**分布。");
    assert_holds(&html, &["这是<strong>先验。</strong>然后他说“你好”和<strong>“后验”</strong>分布。"]);
}

#[test]
fn word_is_told_which_text_runs_from_the_right() {
    let course = Course::with_lesson("---\nlang: he\n---\nשלום **עולם** with R סוף\n\n| א |\n|---|\n| ב |");
    course.run(&["build", "--format", "docx"]).exits(0);
    let (_, xml) =
        docx_parts(&course, "output/lesson.docx").into_iter().find(|part| part.0 == "word/document.xml").unwrap();
    let expected =
        ["<w:bidi/>", "<w:b/><w:bCs/><w:rtl/>", "<w:r><w:t xml:space=\"preserve\">with R</w:t>", "<w:bidiVisual/>"];
    assert_holds(&String::from_utf8(xml).unwrap(), &expected);
}

#[test]
fn computed_numbers_take_the_decimal_comma() {
    let block = "```bayes\np ~ Beta(2.5, 1.25)\ndistribution(p)\nplot(p)\n```\n\n\
                 `{bayes} mean(p)`, `{bayes} interval(p)`, `{bayes} percent(mean(p))`, $`{bayes} mean(p)`$, 0.5";
    let expected =
        ["0,667, [0,199; 0,978], 66,7 %", "<mn>0,667</mn>", "Dichte von p", ">0,2<", "<mn>2,5</mn>", " 0.5</p>"];
    assert_holds(&page("lang: de", block), &expected);
}

/// The English catalogue, with every letter of its words made an `ø`.
fn pseudo_language() -> String {
    let disguised = |line: &str| {
        let start = line.find(['=', ']']).unwrap_or(line.len());
        let pieces = line[start..].split_inclusive(['{', '}']).enumerate();
        let pieces = pieces.map(|(index, piece)| match index % 2 {
            0 => piece.replace(|letter: char| letter.is_ascii_alphabetic(), "ø"),
            _ => piece.to_owned(),
        });
        format!("{}{}\n", &line[..start], pieces.collect::<String>())
    };
    include_str!("../../templates/words/en.ftl").lines().map(disguised).collect()
}

/// What a page shows or has read aloud.
fn perceived(html: &str) -> String {
    let mut text = String::new();
    for (tag, after) in html.split('<').filter_map(|piece| piece.split_once('>')) {
        for attribute in [" alt=\"", " title=\"", " aria-label=\"", " aria-valuetext=\"", " placeholder=\""] {
            text.extend(tag.split_once(attribute).and_then(|(_, rest)| rest.split_inclusive('"').next()));
        }
        if !["script", "style", "annotation"].iter().any(|name| tag.starts_with(name)) {
            text += &format!(" {after} ");
        }
    }
    text
}

#[test]
fn no_format_has_a_word_from_outside_the_catalogue() {
    const NOTATION: &str = "Bernoulli Beta Gamma Normal StudentT Pr exp PDF Word Alt amp";
    // In Word a name runs into the letter after it.
    let is_notation = |word: &str| NOTATION.split(' ').any(|name| name == word || name == &word[..word.len() - 1]);
    let course = Course::with_lesson(include_str!("wordless.md"))
        .file("content/_course.yml", "title: Q\nlang: qaa")
        .file("templates/words/qaa.ftl", pseudo_language());
    course.run(&["build", "--format", "html,slides,pdf,docx"]).clean();
    let pages = course.tree("output").into_iter().filter(|(name, _)| name.ends_with(".html"));
    let mut texts = Vec::from_iter(pages.map(|(name, html)| (name, perceived(&String::from_utf8_lossy(&html)))));
    texts.extend([("PDF".into(), pdf_text(&course, "output/lesson.pdf")), ("Word".into(), docx_text(&course))]);
    for (name, text) in texts {
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
        let english = BTreeSet::from_iter(words.filter(|word| word.len() > 2 && !is_notation(word)));
        assert!(english.is_empty(), "{name} has {english:?}");
    }
}
