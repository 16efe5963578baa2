//! What the author keeps back stays back, however it is said. `SECRET` marks it, and `PUBLIC` what must still show.

use super::mentions;
use crate::harness::{Course, Run};

/// A course with these files, and a public lesson in the folder of the first.
fn course(files: &[(&str, &str)]) -> Course {
    let lesson = if files[0].0.starts_with("content/") { "content/open.md" } else { "open.Rmd" };
    files.iter().fold(Course::new().file(lesson, "PUBLIC"), |course, (path, text)| course.file(path, text))
}

#[track_caller]
fn withholds(files: &[(&str, &str)]) -> Run {
    let course = course(files);
    let run = course.build().exits(0);
    assert!(
        !mentions(&course, "output", "SECRET") && mentions(&course, "output", "PUBLIC"),
        "{files:?}\n{}",
        run.stderr
    );
    run
}

#[track_caller]
fn publishes(files: &[(&str, &str)]) -> Run {
    let course = course(files);
    let run = course.build().exits(0);
    assert!(mentions(&course, "output", "SHOWN"), "{files:?}\n{}", run.stderr);
    run
}

#[track_caller]
fn stops(files: &[(&str, &str)], message: &str) {
    let course = course(files);
    let run = course.build();
    assert!(run.status == Some(1) && run.stderr.contains(message), "{files:?}\n{}", run.stderr);
    assert!(!course.path("output").exists());
}

#[test]
fn a_course_file_that_might_be_misread_stops_the_build() {
    for (settings, message) in [
        ("title:Spring\n", "not a map"),
        ("- drafts: [exam.md]\n", "not a map"),
        ("drafts: [exam.md]\ntitle: A\ndrafts: [b.md]\n", "given twice"),
        ("title: A\n---\ndrafts: [exam.md]\n", "cut off"),
        ("darfts: [exam.md]", "did you mean `drafts`?"),
        ("Render: [open.md]", "did you mean `render`?"),
        ("titel: A", "did you mean `title`?"),
        ("draft: [exam.md]", "under `drafts`"),
        ("exclude: [exam.md]", "keep nothing back"),
        ("private_files: [exam.md]", "keep nothing back"),
        ("do-not-publish: [exam.md]", "keep nothing back"),
        ("published: [open.md]", "keep nothing back"),
        ("project:\n  drafts: [exam.md]", "keep nothing back"),
        ("website:\n  drafts:exam.md", "under `website`"),
        ("lessons:\n  - file: exam.md\n    draft: true", "keep nothing back"),
        ("render:\n  - ! exam.md", "quotes"),
        ("render: []", "lists no lesson"),
        ("render: ['!@(exam|key).md']", "cannot read the pattern"),
        ("format: [html, revaeljs]", "did you mean `revealjs`?"),
        ("execute: {ecoh: false}", "did you mean `echo`?"),
        ("metadata-files: [unready.yml]", "no file"),
        ("timezone: New York", "did you mean `America/New_York`?"),
    ] {
        stops(&[("content/_course.yml", settings), ("content/exam.md", "SECRET")], message);
    }
    stops(&[("content/_course.yml", "title: A"), ("content/_course.yaml", "drafts: [a.md]")], "both settings files");
    for name in ["content/_course.yml.txt", "content/course.yml", "content/w/_metdata.yml"] {
        stops(&[(name, "drafts: [open.md]")], "is not read");
    }
    stops(&[("content/w/_metadata.yml", "drafts: [a.md]"), ("content/w/a.md", "SECRET")], "content/w/_metadata.yml:1");
}

#[test]
fn an_entry_that_nearly_matches_stops_the_build() {
    let lessons = [("content/spares/exam_02.qmd", "SECRET"), ("content/week1.md", "")];
    let build = |settings| [&[("content/_course.yml", settings)], &lessons[..]].concat();
    for settings in [
        "render: ['!spare/']",
        "render: ['!spare/*.qmd']",
        "render: ['!exam*.md']",
        "drafts: [spares/exam_02.md]",
        "drafts: [spares/exam-2.qmd]",
        "drafts: [spares/exam_02]",
        "drafts: [exam_02.qmd]",
        "drafts: [content/spares/exam_02.qmd]",
        "drafts: 'week1.md, spares/exam_02.qmd'",
    ] {
        stops(&build(settings), "would be published");
    }
    for settings in ["render: ['!marking/']", "render: ['!week2.md', '!*.ipynb', '!week1.csv']", "drafts: [week10]"] {
        course(&build(settings)).build().clean();
    }
}

#[test]
fn front_matter_that_might_be_misread_stops_the_build() {
    for (front, message) in [
        ("published: false", "keep nothing back"),
        ("private: true", "keep nothing back"),
        ("status: draft", "keep nothing back"),
        ("release-date: 2999-01-01", "keep nothing back"),
        ("relase: 2999-01-01", "did you mean `release`?"),
        ("release: next week", "cannot read the release date"),
        ("draft: true\ndraft: false", "given twice"),
        ("timezone: UTC", "course file"),
    ] {
        stops(&[("content/a.md", &format!("---\n{front}\n---\nSECRET"))], message);
    }
    let honest = "---\ndata: cars\ninstructor: Bayes\npublished: true\nhide: true\nkeep-hidden: true\n---\n\
        [SECRET]{.content-hidden when-meta=\"hide\"} SHOWN";
    publishes(&[("content/a.md", honest)]).clean();
}

#[test]
fn settings_that_nothing_reads_are_named() {
    let own = course(&[("content/_course.yml", "term: Spring\ncolour: red\n"), ("content/a.md", "{{< meta term >}}")]);
    own.build().exits(0).says("nothing reads the setting `colour`").says("1 warning");
    let quarto = course(&[
        ("_quarto.yml", "project: {pre-render: x.R}\nfilters: [x.lua]\nformat:\n  html: {theme: cosmo, toc: true}\n"),
        ("a.qmd", "---\ncategories: [x]\n---\n"),
    ]);
    assert!(!quarto.build().clean().stderr.contains("carry over"));
    let run = quarto.run(&["check", "--strict"]).clean().says("project: pre-render").says("_quarto.yml:4:10");
    assert!(!run.says("categories").says("would remove is published").stderr.contains("toc"));
}

const FOR_CLASS: &str =
    "[SHOWN]{.content-visible when-profile=\"class\"} [SECRET]{.content-hidden when-profile=\"class\"}";

#[test]
fn profiles_are_chosen_as_quarto_chooses() {
    let shared =
        [("a.qmd", FOR_CLASS), ("_quarto-class.yml", "project: {render: ['!later/']}"), ("later/b.qmd", "SECRET")];
    for choice in [
        &[("_quarto.yml", "profile: {default: class}")][..],
        &[("_quarto.yml", "profile: {group: [class, home]}")],
        &[("_quarto.yml", "profile: {default: x, group: [[x, y], [class, home]]}")],
        &[("_quarto.yml", "profile: {default: home}"), ("_quarto.yml.local", "profile: {default: class}")],
        &[("_quarto.yml", "profile: {default: home}"), ("_environment", "QUARTO_PROFILE=\"class\"\n")],
    ] {
        let files = [choice, &shared].concat();
        withholds(&files).clean();
        publishes(&files);
    }
    let course = course(&[&[("_quarto.yml", "profile: {default: home}")], &shared[..]].concat());
    course.run(&["build", "--profile", "clas"]).exits(1).says("no profile `clas`").says("`class`?");
    course.run(&["build", "--profile", "class"]).clean();
    assert!(!mentions(&course, "output", "SECRET"));
    Run::of(course.command(&["build"]).env("QUARTO_PROFILE", "class")).clean().says("0 files written");
}

#[test]
fn an_instructors_profile_is_never_the_students_default() {
    let course = course(&[("_quarto.yml", "profile: {group: [solutions, class]}")]);
    course.build().exits(1).says("`solutions` is active by default");
    course.run(&["build", "--edition", "instructor"]).clean();
    course.run(&["build", "--profile", "solutions"]).clean();
}

#[test]
fn every_file_of_settings_counts() {
    let hidden = "[SECRET]{.content-hidden when-meta=\"a.shut\"}";
    for files in [
        &[
            ("_quarto.yml", "metadata-files: [x/more.yml]"),
            ("x/more.yml", "website: {drafts: [b.qmd]}"),
            ("b.qmd", "SECRET"),
        ][..],
        &[("_quarto.yml", ""), ("_quarto.yml.local", "website: {drafts: [b.qmd]}"), ("b.qmd", "SECRET")],
        &[("b.qmd", "---\nmetadata-files: [more.yml]\n---\nSECRET"), ("more.yml", "draft: true")],
        &[
            ("_quarto.yml", "a: {shut: false}\nmetadata-files: [more.yml]"),
            ("more.yml", "a: {shut: true}"),
            ("b.qmd", hidden),
        ],
        &[
            ("_quarto.yml", "profile: {default: x}\nmetadata-files: [more.yml]"),
            ("more.yml", "a: {shut: false}"),
            ("_quarto-x.yml", "a: {shut: true}"),
            ("b.qmd", hidden),
        ],
        &[
            ("b.qmd", &format!("---\na: {{shut: true}}\nmetadata-files: [x.yml]\n---\n{hidden}")),
            ("x.yml", "a: {shut: false}"),
        ],
        &[("site/_quarto.yml", "project: {render: [a.qmd]}"), ("site/a.qmd", ""), ("site/b.qmd", "SECRET")],
        &[("w/_metadata.yml", "release: 2999-01-01"), ("w/x/b.qmd", "SECRET")],
    ] {
        withholds(files).clean();
    }
    stops(
        &[("b.qmd", &format!("{{{{< include _x.qmd >}}}}\n\n{hidden}")), ("_x.qmd", "---\na: {shut: true}\n---\n")],
        "_x.qmd:2",
    );
    stops(
        &[("b.qmd", "<!-- Week 9 -->\n\n---\nrelease: 2999-01-01\n---\n\nSECRET")],
        "outside the lesson's front matter",
    );
}

#[test]
fn what_the_courses_own_tool_passes_over_is_no_lesson() {
    let book = ("index.Rmd", "---\nsite: bookdown::bookdown_site\n---\n");
    for (settings, secrets) in [
        (("_quarto.yml", ""), "w/README.qmd CLAUDE.local.md a.llms.md env/x.md w/rsconnect/x.md open-html.md"),
        (book, "later/b.Rmd ideas.md _main.Rmd"),
        (("_bookdown.yml", "book_filename: all\nrmd_subdir: [parts]"), "later/b.Rmd all.Rmd parts/x.md"),
        (("_site.yml", "exclude: [b.Rmd]"), "later/a.Rmd b.Rmd"),
        (("a.qmd", "---\ndraft: true\n---"), "a.md a.html.md gone.knit.md open.md"),
    ] {
        withholds(&[settings].into_iter().chain(secrets.split(' ').map(|name| (name, "SECRET"))).collect::<Vec<_>>())
            .clean();
    }
    publishes(&[("_bookdown.yml", "rmd_files: [open.Rmd]\nrmd_subdir: true"), ("parts/a.Rmd", "SHOWN")]);
    let index = ("index.Rmd", "---\ntitle: A\n---\n```{r}\nknitr::opts_chunk$set(echo = FALSE)\n```");
    withholds(&[("_bookdown.yml", ""), index, ("a.Rmd", "```{r}\nSECRET\n```")]);
    publishes(&[("_bookdown.yml", "new_session: yes"), index, ("a.Rmd", "```{r}\nSHOWN\n```")]);
    publishes(&[("_bookdown.yml", "include_md: true"), ("a.md", "SHOWN")]);
    publishes(&[book, ("_course.yml", "lessons: [new]"), ("new/a.md", "SHOWN")]);
    publishes(&[("_quarto.yml", ""), ("index.qmd", "SHOWN"), ("content/a.qmd", "")]);
    withholds(&[("a.Rmd", "```{r, child=if (key) 'b.Rmd'}\n```"), ("b.Rmd", "SECRET")]);
}

#[test]
fn a_private_name_withholds_a_lesson_until_the_course_names_it() {
    for name in [
        "practical_2_ANSWERS.Rmd",
        "solutions/one.qmd",
        "Tutorial2_soln.qmd",
        "hw1solutions.md",
        "AnswerKey.md",
        "exam-key-2026.md",
        "w/private/a.md",
        "instructor-notes.md",
        "Lösungen 3.md",
    ] {
        withholds(&[(name, "SECRET")]).says("marks it as private").says("lessons: [");
        withholds(&[(name, "SECRET"), ("_course.yml", "render: ['*.*md']")]);
        withholds(&[(name, "SECRET"), ("_course.yml", &format!("drafts: [{name}]"))]).clean();
        publishes(&[(name, "SHOWN"), ("_course.yml", &format!("lessons: [{name}]"))]).clean();
    }
    publishes(&[("solutions/one.qmd", "SHOWN"), ("_course.yml", "lessons: [solutions]")]).clean();
    for name in ["key-ideas.qmd", "resolution.md", "answering-questions.md", "analytic-solutions.md", "instructor.md"] {
        publishes(&[(name, "SHOWN")]).clean();
    }
    let course = course(&[("hw-solutions.md", "SECRET")]);
    course.run(&["build", "--edition", "instructor"]).clean();
    assert!(mentions(&course, "output-instructor", "SECRET"));
}

#[test]
fn what_git_ignores_is_withheld() {
    let rules = (".gitignore", "scratch/\n/w/*.md\n!kept.md\n");
    withholds(&[rules, ("x/scratch/a.md", "SECRET"), ("x/scratch/kept.md", "SECRET")])
        .says("`x/scratch`")
        .says("1 warning");
    withholds(&[rules, ("w/a.md", "SECRET")]).says("Git ignores it");
    withholds(&[("w/.gitignore", "a.*"), ("w/a.md", "SECRET")]);
    withholds(&[(".git/info/exclude", "a.md"), ("a.md", "SECRET")]);
    publishes(&[rules, ("w/kept.md", "SHOWN")]).clean();
    publishes(&[rules, ("w/a.md", "SHOWN"), ("_course.yml", "lessons: [w/a.md]")]).clean();
    publishes(&[rules, ("w/a.md", "SHOWN"), (".git/index", "DIRC\0\u{6}w/a.md\0")]).clean();

    let repository = Course::new().file(".git/HEAD", "").file("term/a.md", "PUBLIC").file("term/b.md", "SECRET");
    for (rules, is_withheld) in [("/term/b.md", true), ("*", false)] {
        repository.write(".gitignore", rules);
        repository.run(&["build", "term"]).exits(0);
        assert_eq!(repository.path("term/output/b.html").exists(), !is_withheld);
    }
}

#[test]
fn resources_hold_nothing_that_is_withheld() {
    let settings = "render: ['!w/b.qmd', '!later/']\ndrafts: [next]\nresources: [w, next, shut, '*.R']";
    let mut files = vec![
        ("content/_course.yml", settings),
        ("content/w/a.qmd", "::: solution\nSECRET\n:::"),
        ("content/w/exam.qmd", "---\ndraft: true\n---"),
        ("content/w/plain.qmd", "[The exam](exam.pdf)"),
        ("content/w/plain.R", "SHOWN"),
        ("content/shut/_metadata.yml", "draft: true"),
        ("content/shut/a.md", ""),
    ];
    let secrets = "w/a.qmd~ w/#a.qmd# w/a.qmd.bak w/a.bak w/a.knit.md w/a.tex w/a.pdf w/a.R w/b.qmd w/b.html w/exam.pdf \
        w/exam_files/x.svg w/exam-slides.html w/hw-solutions.pdf later/b.R next/data.csv shut/data.csv";
    let secrets: Vec<_> = secrets.split(' ').map(|name| format!("content/{name}")).collect();
    files.extend(secrets.iter().map(|name| (name.as_str(), "SECRET")));
    withholds(&files).says("`content/w/exam.pdf` is not published");
    publishes(&files);
    publishes(&[("content/_course.yml", "resources: [hw-solutions]"), ("content/hw-solutions/1.pdf", "SHOWN")]).clean();
}

#[test]
fn a_lesson_appears_on_its_day_in_the_courses_time_zone() {
    withholds(&[("a.md", "---\nrelease: 2999-03-08\n---\nSECRET")]).clean().says("1 unreleased lesson");
    // These zones are 26 hours apart, so they never share a date.
    let (east, west) = ("Pacific/Kiritimati", "Etc/GMT+12");
    let day = jiff::Timestamp::now().in_tz(east).unwrap().date();
    let lessons =
        [format!("---\nrelease: {day}\n---\nTIMED"), format!("::: {{.solution release=\"{day}\"}}\nTIMED\n:::")];
    for lesson in lessons {
        for (own, computers, is_shown) in [(east, west, true), (west, east, false)] {
            let course = course(&[("a.md", &lesson), ("_course.yml", &format!("timezone: {own}"))]);
            Run::of(course.command(&["build"]).env("TZ", computers)).clean();
            assert_eq!(mentions(&course, "output", "TIMED"), is_shown);
        }
    }
}

#[test]
fn one_formats_options_apply_to_it_alone() {
    let front = "---\nformat:\n  html: default\n  revealjs: {worked: true, solutions: show, word: DECK}\n---\n";
    for body in [
        "[DECK]{.content-visible when-meta=\"worked\"}",
        "::: solution\nDECK\n:::",
        "[DECK]{.solution}",
        "{{< meta word >}}",
    ] {
        let course = Course::with_lesson(&format!("{front}{body}"));
        course.build().clean();
        assert!(course.read("output/lesson-slides.html").contains("DECK"), "{body}");
        assert!(!course.read("output/lesson.html").contains("DECK"), "{body}");
    }
}

#[test]
fn a_style_sheet_withholds_what_it_hides() {
    let sheet = "/* marking */ .reveal .scheme, #later { display: none !important }\n.tip { display: none }\n\
        .tip.open { display: block }\n@media print { .web { display: none } }";
    let lesson = "::: scheme\nSECRET\n:::\n\n[SECRET]{#later}\n\n::: {.tip .web}\nSHOWN\n:::\n\n## SECRET {.scheme}\n";
    for files in [
        &[("_quarto.yml", "format: {html: {css: own.css}}"), ("own.css", sheet), ("a.qmd", lesson)][..],
        &[("a.qmd", &format!("<style>\n{sheet}\n</style>\n\n{lesson}"))],
    ] {
        withholds(files);
        publishes(files);
    }
    stops(&[("a.qmd", "<style>.x{display:none}</style>\n\n<div class=\"x\">\nSECRET\n</div>")], "style sheet hides");
}

#[test]
fn a_preamble_file_sets_switches() {
    let preamble = "\\newif\\ifkey % \\keytrue\n\\ifkey\\includecomment{extra}\\else\\excludecomment{extra}\\fi";
    let lesson = "\\begin{extra}\nSECRET\n\\end{extra}";
    withholds(&[
        ("_output.yml", "pdf_document: {includes: {in_header: p.tex}}"),
        ("p.tex", preamble),
        ("a.Rmd", lesson),
    ])
    .clean();
}

#[test]
fn code_that_has_not_run_hides_nothing_unseen() {
    for code in [
        "`r if (hide) \"::: {.content-hidden}\"`",
        "```{r results='asis'}\nif (hide) cat(':::', '{.hidden}\\n')\n```",
        "```{r}\nshut <- function() cat('::: solution\\n')\nopen <- function() cat(':::\\n')\n```\n`r shut()`",
        "`r if (hide) '<div class=solution>'`",
    ] {
        stops(&[("a.Rmd", &format!("{code}\n\nSECRET"))], "code cannot hide");
    }
    for text in [
        "```{r}\nif (!key) knitr::knit_exit()\n```\n\nSECRET",
        "a[^n]\n\n::: hidden\n`r knitr::knit_exit()`\n:::\n\nSECRET\n\n[^n]: SECRET",
        "```{r, opts.label='key'}\nSECRET\n```\n\n```{asis, opts.label='key'}\nSECRET\n```",
        "::: hidden\n```{r}\nknitr::opts_chunk$set(echo = FALSE)\n```\n:::\n```{r}\nSECRET\n```",
        "```{r}\nsource('_common.R')\n```\n```{r}\nSECRET\n```\n```{asis}\nSECRET\n```",
        "```{r}\nopts_chunk$set(echo = F)\nif (key)\n  opts_chunk$set(echo = T)\n```\n```{r}\nSECRET\n```",
        "```{r}\nknitr::opts_hooks$set(key = function(o) o)\n```\n```{r, key=TRUE}\nSECRET\n```",
    ] {
        withholds(&[("a.Rmd", text), ("_common.R", "knitr::opts_chunk$set(\n  echo = params$key # why\n)")]);
    }
    let harmless = "```{r results='asis'}\ncat('::: box\\n')\ncat(':::\\n') # knit_exit()\npkg:::f('-->')\n```\n\
        ```{r eval=FALSE}\nknit_exit()\n```\nSHOWN";
    publishes(&[("a.Rmd", harmless)]);
}

#[test]
fn a_photograph_loses_its_location_and_keeps_its_orientation() {
    let entry = |tag: u16, kind: u16, count: u32, value: [u8; 4]| {
        [&tag.to_be_bytes()[..], &kind.to_be_bytes(), &count.to_be_bytes(), &value].concat()
    };
    let orientation = entry(0x0112, 3, 1, [0, 6, 0, 0]);
    let (pointer, latitude) = (entry(0x8825, 4, 1, [0, 0, 0, 38]), entry(2, 5, 3, [0, 0, 0, 56]));
    let exif = [
        b"MM\0*\0\0\0\x08\0\x02",
        &orientation[..],
        &pointer,
        &[0; 4],
        &[0, 1],
        &latitude,
        &[0; 4],
        b"SECRET-SECRET-SECRET-SEC",
    ]
    .concat();
    let xmp = b"<x:xmpmeta xmlns:x='adobe:ns:meta/'><a exif:GPSLatitude='SECRET'/></x:xmpmeta>";
    let segment = |data: &[u8]| [&[0xff, 0xe1][..], &(data.len() as u16 + 2).to_be_bytes(), data].concat();
    let jpeg = [&[0xff, 0xd8][..], &segment(&[b"Exif\0\0", &exif[..]].concat()), &segment(xmp), &[0xff, 0xd9]].concat();

    let mut picture = Vec::new();
    let mut writer = png::Encoder::new(&mut picture, 1, 1).write_header().unwrap();
    writer.write_chunk(png::chunk::eXIf, &exif).unwrap();
    writer.write_image_data(&[7]).unwrap();
    writer.finish().unwrap();

    let course =
        Course::with_lesson("[A](a.JPG) ![B](b.png)").file("content/a.JPG", &jpeg).file("content/b.png", picture);
    course.build().clean();
    assert!(!mentions(&course, "output", "SECRET"));
    let copies = course.tree("output");
    assert!(copies["a.JPG"].len() == jpeg.len() && copies["a.JPG"].windows(12).any(|bytes| bytes == orientation));
    let decoded = png::Decoder::new(std::io::Cursor::new(&copies["b.png"])).read_info().unwrap();
    assert_eq!(decoded.info().exif_metadata.as_ref().unwrap().len(), exif.len());
}

#[test]
fn alt_text_holds_no_comment() {
    let lesson = "![A](a.svg){fig-alt=\"Of $a % SECRET$, 5% SHOWN <!-- SECRET -->\"}\n\n\
        ```bayes\n#| fig-alt: On $p % SECRET$\nplot(Beta(1, 2))\n```";
    let files = [("a.md", lesson), ("a.svg", "<svg/>")];
    withholds(&files);
    publishes(&files);
}
