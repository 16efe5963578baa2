//! One brand for every format, and templates that a course edits.

use super::{assert_has, between};
use crate::harness::Course;
use crate::print::docx_parts;

const LOGO: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"90\" height=\"30\"><circle r=\"9\"/></svg>";
const LESSON: &str =
    "---\ntitle: Lesson\n---\n\n## A\n\n```bayes\np ~ Beta(2, 2)\ny ~ Binomial(4, p)\ny = 1\nplot(p)\n```\n";

fn branded(settings: &str) -> Course {
    Course::with_lesson(LESSON).file("content/_course.yml", settings).file("content/logo.svg", LOGO)
}

#[test]
fn a_brand_reaches_pages_slides_and_word() {
    let course = branded(
        "brand:\n  logo: logo.svg\n  color: \"#8c1d40\"\n  fonts: {text: Georgia, headings: A & B}\n  footer: Dept. of *Chance*\n",
    );
    course.run(&["build", "--format", "html,slides,docx"]).clean();
    for page in ["lesson.html", "lesson-slides.html", "index.html"] {
        let page = course.read(&format!("output/{page}"));
        assert_has(&page, "src=\"notes-assets/static/brand-logo.svg\"");
        assert_has(&page, "Dept. of <em>Chance</em>");
    }
    assert_eq!(course.read("output/notes-assets/static/brand-logo.svg"), LOGO);
    let style = course.read("output/notes-assets/slides.css");
    for rule in ["--accent: light-dark(#8c1d40, ", "--series-0: light-dark(#8c1d40, ", "--text-font: \"Georgia\""] {
        assert_has(&style, rule);
    }
    let parts = docx_parts(&course, "output/lesson.docx");
    let part = |name: &str| String::from_utf8_lossy(&parts.iter().find(|part| part.0 == name).unwrap().1).into_owned();
    for value in ["\"8C1D40\"", "\"Georgia\"", "\"A &amp; B\"", "\"Consolas\""] {
        assert_has(&part("word/styles.xml"), value);
    }
    assert_has(&part("word/footer.xml"), "Dept. of Chance");
    assert_eq!(part("word/document.xml").matches("<w:drawing>").count(), 2);
    assert!(
        parts.iter().any(|(name, bytes)| name.ends_with(".svg") && String::from_utf8_lossy(bytes).contains("#8c1d40"))
    );
}

#[test]
#[cfg(feature = "pdf")]
#[ignore = "needs pdftotext; tests/run runs it"]
fn a_brand_reaches_the_pdf_with_the_courses_own_font() {
    let font = include_bytes!("../../../templates/fonts/JetBrainsMono-Regular.ttf");
    let course = branded(
        "brand:\n  logo: logo.svg\n  color: teal\n  fonts: {headings: JetBrains Mono}\n  footer: Dept. of Chance\n",
    )
    .file("templates/fonts/own font.ttf", font);
    course.run(&["build", "--format", "html,pdf"]).clean();
    let printed = |program: &str, arguments: &[&str]| {
        let output = std::process::Command::new(program).args(arguments).current_dir(course.root()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_has(&printed("pdftotext", &["output/lesson.pdf", "-"]), "Dept. of Chance");
    assert_has(&printed("pdffonts", &["output/lesson.pdf"]), "JetBrainsMono");
    assert_has(&course.read("output/notes-assets/handout.css"), "url(\"fonts/own%20font.ttf\"); font-weight: 400");
    assert!(course.path("output/notes-assets/fonts/own font.ttf").is_file());
}

/// In a green brand, a definition must not look like an example.
#[test]
#[cfg(feature = "pdf")]
#[ignore = "needs pdftocairo; tests/run runs it"]
fn definitions_have_one_colour_in_every_format() {
    for (colors, hex, red) in
        [("{primary: green}", "17548f", "9.0"), ("{primary: green, info: \"#800080\"}", "800080", "50.1")]
    {
        let course = Course::with_lesson("::: {#def-odds}\nA ratio.\n:::\n")
            .file("content/_course.yml", format!("brand: {{color: {colors}}}"));
        course.run(&["build", "--format", "html,pdf,docx"]).clean();
        let style = course.read("output/notes-assets/handout.css");
        assert!(style.rsplit("--blue: light-dark(#").next().unwrap().starts_with(hex));
        let parts = docx_parts(&course, "output/lesson.docx");
        let styles = String::from_utf8_lossy(&parts.iter().find(|part| part.0 == "word/styles.xml").unwrap().1);
        assert_has(between(&styles, "\"TheoremBox\"", "</w:style>"), &hex.to_uppercase());
        let mut drawing = std::process::Command::new("pdftocairo");
        let drawn = drawing.args(["-svg", "output/lesson.pdf", "-"]).current_dir(course.root()).output().unwrap();
        assert_has(&String::from_utf8(drawn.stdout).unwrap(), &format!("rgb({red}"));
    }
}

#[test]
fn quartos_brand_logo_and_footers_are_read() {
    let brand = "color:\n  palette: {forest: \"#1b5e20\"}\n  primary: forest\n\
                 logo:\n  images: {mark: {path: logo.svg, alt: A mark}}\n  medium: mark\n\
                 typography:\n  base: {family: Lato}\n";
    let course = Course::new()
        .file("_quarto.yml", "website:\n  page-footer:\n    left: Left\n    right: Right\n")
        .file("_brand.yml", brand)
        .file("logo.svg", LOGO)
        .file("week/own.svg", LOGO)
        .file("week/a.qmd", "---\ntitle: A\nfooter: Spoken\nlogo: own.svg\n---\n\nText.\n");
    course.build().clean();
    let (handout, slides) = (course.read("output/week/a.html"), course.read("output/week/a-slides.html"));
    assert_has(&handout, "brand-logo.svg\" alt=\"A mark\"");
    assert_eq!(between(&handout, "<footer class=\"site-footer\">", "</footer>"), "Left · Right");
    assert_has(between(&slides, "deck-footer\">", "</div>"), "<img src=\"own.svg\" alt=\"\"><small>Spoken</small>");
    let style = course.read("output/notes-assets/handout.css");
    // The third series is green too, and so takes the first's blue.
    for rule in ["--accent: light-dark(#1b5e20, ", "--series-2: var(--series-blue)", "--text-font: \"Lato\""] {
        assert_has(&style, rule);
    }
}

#[test]
fn each_setting_of_quartos_brand_is_used_or_listed() {
    let brand = "meta: {name: A}\n\
                 color:\n  palette: {night: \"#101020\", plum: \"#602060\"}\n  primary: plum\n  secondary: gold\n  \
                 foreground: night\n  background: {light: \"#fff8f0\", dark: night}\n  success: \"#005030\"\n\
                 typography:\n  fonts: [{family: Lato, source: google}]\n  base: {size: 20px}\n  \
                 headings: {color: primary}\n  link: {color: {light: navy, dark: \"#ccccff\"}}\n";
    let course = Course::new().file("_quarto.yml", "").file("_brand.yml", brand).file("a.qmd", "## A\n");
    course.run(&["build", "--format", "html,docx"]).clean();
    let style = course.read("output/notes-assets/handout.css");
    // Ink as dark as this is for the light theme alone.
    for rule in [
        "--ink: light-dark(#101020, #e4e2dc)",
        "--paper: light-dark(#fff8f0, #101020)",
        "--link: light-dark(#000080, #ccccff)",
        "--heading: light-dark(#602060, ",
        "--green: light-dark(#005030, ",
    ] {
        assert_has(&style, rule);
    }
    let parts = docx_parts(&course, "output/a.docx");
    let styles = String::from_utf8_lossy(&parts.iter().find(|part| part.0 == "word/styles.xml").unwrap().1);
    ["\"000080\"", "\"005030\"", "<w:b/><w:color w:val=\"602060\"/>"]
        .iter()
        .for_each(|value| assert_has(&styles, value));
    let check = course.run(&["check"]).clean();
    let listed =
        Vec::from_iter(check.stderr.lines().filter_map(|line| line.strip_prefix("  brand: ")?.split("  ").next()));
    assert_eq!(listed, ["color: secondary", "meta", "typography: base: size"]);
}

#[test]
fn a_brand_may_have_a_file_for_each_theme() {
    let course = branded("brand: {light: day.yml, dark: night.yml, logo: logo.svg}")
        .file(
            "content/day.yml",
            "color: {primary: navy}\ntypography: {base: Lato, fonts: [{family: Lato, source: google}]}",
        )
        .file("content/night.yml", "color: {primary: \"#ffcc00\"}");
    course.build().exits(0).says("`Lato` is not downloaded");
    assert_has(&course.read("output/notes-assets/handout.css"), "--accent: light-dark(#000080, #ffcc00)");
    assert_has(&course.read("output/lesson.html"), "brand-logo.svg");
}

#[test]
fn a_golden_posterior_does_not_stand_beside_an_orange_prior() {
    let course = branded("brand: {color: \"#fca311\"}");
    course.build().clean();
    assert_has(&course.read("output/notes-assets/handout.css"), "--series-1: var(--series-blue)");
}

#[test]
fn faults_in_a_brand_are_named() {
    branded("brand:\n  color: #8c1d40\n").build().exits(1).says("cannot read this colour").says("in quotes");
    branded("brand:\n  logo: absent.png\n  fotner: x\n").build().exits(0).says("absent.png").says("`footer`");
    branded("brand:\n  color: {secondary: red, link: link}\n")
        .build()
        .exits(0)
        .says("color: secondary")
        .says("this colour");
}

#[test]
fn a_style_sheets_imports_work_in_every_spelling() {
    let remote = "@import url('https://fonts.example/css?wght@400;700');";
    let custom = format!("{remote}\n@import url(a.css); @import 'b.css' print;\n/*\n@import \"gone.css\";\n*/\n");
    let course = Course::with_lesson("Text.")
        .file("templates/styles/custom.css", custom)
        .file("templates/styles/a.css", ".a {}")
        .file("templates/styles/b.css", ".b {}");
    course.build().clean();
    let style = course.read("output/notes-assets/handout.css");
    assert!(style.starts_with(remote));
    assert_has(&style, ".a {}\n@media print {\n.b {}\n}\n");
}

#[test]
fn a_template_is_copied_once_and_then_used() {
    let course = Course::with_lesson("Text.");
    course.run(&["templates", "footer.html"]).exits(0).says("Wrote");
    assert_eq!(course.read("templates/partials/footer.html"), include_str!("../../../templates/partials/footer.html"));
    course.write("templates/partials/footer.html", "Mine");
    course.run(&["templates", "partials/footer.html"]).exits(1).says("is there already");
    course.run(&["templates", "desing.typ"]).exits(1).says("`design.typ`");
    course.run(&["templates", "tabs.js"]).exits(1).says("scripts/deck/tabs.js");
    course.build().clean();
    assert_has(&course.read("output/lesson.html"), "Mine");
}

#[test]
#[cfg(feature = "pdf")]
fn a_typst_template_finds_a_logo_among_the_templates() {
    for place in ["templates/logo.svg", "templates/static/logo.svg", "templates/print/logo.svg"] {
        let course = Course::with_lesson("One.\n\n---\n\nTwo.")
            .file("templates/print/design.typ", "#let rule() = image(\"logo.svg\")")
            .file(place, LOGO);
        course.run(&["build", "--format", "pdf"]).clean();
    }
}
