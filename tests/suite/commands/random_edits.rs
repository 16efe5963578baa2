//! After any edit, rename or deletion, a rebuild gives exactly what a clean build gives.

use std::fs;
use std::sync::Arc;

use notes::build::{Builder, Edition, Options, Progress};
use notes::publish::Folder;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::picture;
use crate::harness::Course;

const LESSONS: [&str; 6] = ["index.md", "a.md", "b.md", "c.qmd", "week/d.md", "week/e.Rmd"];
const PARTS: [&str; 3] = ["_part.md", "_macros.md", "maybe.md"];

struct Silent;

impl Progress for Silent {
    fn start(&self, _stage: &'static str, _steps: usize) {}
    fn advance(&self) {}
}

struct Editor {
    course: Course,
    random: Pcg32,
}

impl Editor {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn pick<'a>(&mut self, names: &[&'a str]) -> &'a str {
        names[self.below(names.len())]
    }

    /// `own` keeps labels apart within a lesson, and lets them repeat between lessons.
    fn paragraph(&mut self, own: usize) -> String {
        let (n, other) = (self.below(5), self.pick(&LESSONS));
        match self.below(15) {
            0 => format!("## Part {n} {{#sec-{own}}}"),
            1 => format!("$$x^{n} + \\mine$$ {{#eq-{own}}}"),
            2 => format!("See @eq-{n}, @fig-{n} and @sec-{n}."),
            3 => format!("[Elsewhere](/content/{other}#sec-{n})"),
            4 => format!("![Picture {n}](/content/p.svg){{#fig-{own}}}"),
            5 => format!("{{{{< include /content/{} >}}}}", self.pick(&PARTS)),
            6 => format!("::: solution\nAnswer {n}. ![Only here](/content/q.svg)\n:::"),
            7 => format!("```bayes\np ~ Beta({n} + 1, 2)\nplot(p)\n```\n\nMean `{{bayes}} mean(p)`."),
            8 => "```bayes\nd = csv(\"d.csv\")\nmean(d.y)\n```".to_owned(),
            9 => format!("As in [@work{}].", n % 2),
            10 => format!("```{{r}}\n{n} + 1\n```"),
            11 => "[The data](/content/d.csv)".to_owned(),
            _ => format!("Plain words {n}."),
        }
    }

    fn lesson(&mut self) -> String {
        let setting = self.pick(&["", "", "", "draft: true", "format: revealjs", "format: docx", "solutions: show"]);
        let head = format!("---\ntitle: Title {}\n{setting}\n---\n", self.below(3));
        (0..5).fold(head, |text, own| text + "\n" + &self.paragraph(own) + "\n")
    }

    fn text_for(&mut self, name: &str) -> String {
        let n = self.below(9);
        match name {
            "_part.md" | "maybe.md" => format!("Included {n}.\n"),
            "_macros.md" => format!("\\newcommand{{\\mine}}{{{n}}}\n"),
            "p.svg" | "q.svg" => picture(&n.to_string()),
            "d.csv" | "week/d.csv" => format!("y\n1\n{n}\n"),
            "works.bib" => {
                format!("@book{{work{}, author = {{Bayes, T.}}, title = {{Essay {n}}}, year = 1763}}", n % 2)
            }
            "_course.yml" => {
                let extra = self.pick(&["", "number-sections: true", "resources: [d.csv]", "render: [\"!b.md\"]"]);
                format!(
                    "title: Course {}\nbibliography: works.bib\nlessons: [{}]\n{extra}\n",
                    n % 2,
                    self.pick(&LESSONS)
                )
            }
            "week/_metadata.yml" => format!("subtitle: Week {n}\n"),
            "../templates/static/own.css" => format!("p {{ order: {n} }}"),
            _ => self.lesson(),
        }
    }

    fn rewrite(&mut self, name: &str) {
        let text = self.text_for(name);
        self.course.write(&format!("content/{name}"), text);
    }

    fn edit(&mut self, names: &[&str]) {
        let (name, lesson, other) = (self.pick(names), self.pick(&LESSONS), self.pick(&LESSONS));
        let place = |course: &Course, name| course.path(&format!("content/{name}"));
        match self.below(12) {
            0 => drop(fs::remove_file(place(&self.course, name))),
            1 => drop(fs::rename(place(&self.course, lesson), place(&self.course, other))),
            2..6 => self.rewrite(lesson),
            _ => self.rewrite(name),
        }
        // Brings a missing file back now and then, or most builds would end in an error.
        let missing = names.iter().find(|name| !LESSONS.contains(name) && !place(&self.course, name).exists());
        if let Some(name) = missing.filter(|_| self.below(2) == 0) {
            self.rewrite(name);
        }
    }
}

/// Builds and publishes, and returns the diagnostics as text, with whether there was a site.
fn build(builder: &mut Builder, folder: &mut Folder) -> (Vec<String>, bool) {
    let mut outcome = builder.build(&Silent);
    if let Some(site) = &outcome.site {
        site.complete(&Silent);
        outcome.diagnostics.extend(site.print_diagnostics());
        folder.publish(&site.contents(), || {}).unwrap();
    }
    (outcome.diagnostics.iter().map(ToString::to_string).collect(), outcome.site.is_some())
}

fn open(course: &Course, output: &Course, edition: Edition) -> (Builder, Folder) {
    let options =
        Options { course: course.root().into(), output: Some(output.root().into()), edition, ..Options::default() };
    let mut builder = Builder::new(options).unwrap();
    let folder = builder.folder();
    (builder, folder)
}

fn assert_rebuilds_equal_clean_builds(seed: u64, edits: usize) {
    let others = [
        "p.svg",
        "q.svg",
        "d.csv",
        "week/d.csv",
        "works.bib",
        "_course.yml",
        "week/_metadata.yml",
        "../templates/static/own.css",
    ];
    let names = [&LESSONS[..], &PARTS, &others].concat();
    let mut editor = Editor { course: Course::new(), random: Pcg32::new(seed, 1) };
    names.iter().for_each(|name| editor.rewrite(name));
    let edition = if seed.is_multiple_of(2) { Edition::Student } else { Edition::Instructor };
    let kept = Course::new();
    let (mut builder, mut folder) = open(&editor.course, &kept, edition);
    let (mut expected, mut successes) = (kept.tree(""), 0);
    for edit in 0..edits {
        editor.edit(&names);
        let clean = Course::new();
        let (mut fresh_builder, mut fresh_folder) = open(&editor.course, &clean, edition);
        let fresh = build(&mut fresh_builder, &mut fresh_folder);
        assert_eq!(build(&mut builder, &mut folder), fresh, "seed {seed}, edit {edit}");
        if fresh.1 {
            (expected, successes) = (clean.tree(""), successes + 1);
        }
        assert!(kept.tree("") == expected, "seed {seed}, edit {edit}");
    }
    assert!(successes > edits / 2, "seed {seed}: only {successes} builds had no error");
}

#[test]
fn rebuilds_equal_clean_builds() {
    (0..2).for_each(|seed| assert_rebuilds_equal_clean_builds(seed, 100));
}

#[test]
fn a_rebuild_makes_only_what_changed() {
    let course = Course::with_lesson("First").file("content/other.md", "Same");
    let (mut builder, _) = open(&course, &Course::new(), Edition::Student);
    let mut other_page = || {
        let path = notes::source::CoursePath::new("other.html").unwrap();
        builder.build(&Silent).site.unwrap().files[&path].ready().unwrap().clone()
    };
    let before = other_page();
    course.write("content/lesson.md", "Second");
    assert!(Arc::ptr_eq(&before, &other_page()));
}

mod long {
    #[test]
    #[ignore = "takes minutes; tests/run --long runs it"]
    fn rebuilds_equal_clean_builds() {
        (2..22).for_each(|seed| super::assert_rebuilds_equal_clean_builds(seed, 250));
    }
}
