//! Generated projects, rendered by Quarto and by us. No marker word may be in a file of ours and not in Quarto's.

mod long {
    use std::collections::BTreeSet;
    use std::io::Read;
    use std::process::Command;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;
    use serde_json::{Value, json};

    use crate::harness::{Course, Run};

    /// Each holds about 100 cases. `NOTES_PROJECTS=3..5` runs others.
    const PROJECTS: &str = "0..24";
    const STEMS: [&str; 6] = ["intro", "means", "labs/first", "labs/deep/second", "later/models", "spare/resit"];
    /// What Quarto leaves out unasked.
    const PASSED_OVER: [&str; 8] = [
        "labs/README.md",
        "CLAUDE.md",
        "env/x.md",
        "_part.qmd",
        "intro.html.md",
        "means-gfm.md",
        "x.llms.md",
        "labs/renv/x.md",
    ];
    const PROFILES: [&str; 3] = ["class", "home", "evening"];
    const FLAGS: [&str; 4] = ["worked", "brief", "extra.proofs", "absent"];

    struct Generator {
        random: Pcg32,
        markers: usize,
        course: Course,
    }

    impl Generator {
        fn below(&mut self, limit: usize) -> usize {
            self.random.next_u32() as usize % limit
        }

        fn chance(&mut self, one_in: usize) -> bool {
            self.below(one_in) == 0
        }

        fn pick<'a>(&mut self, items: &[&'a str]) -> &'a str {
            items[self.below(items.len())]
        }

        fn marker(&mut self) -> String {
            self.markers += 1;
            format!("zq{}qz", self.markers)
        }

        /// Settings that select content, for any level.
        fn switches(&mut self) -> Value {
            let mut map = json!({});
            for key in ["worked", "brief"] {
                let value =
                    [json!(true), json!(true), json!(false), json!(false), json!("hide")][self.below(5)].clone();
                if self.chance(3) {
                    map[key] = value;
                }
            }
            if self.chance(4) {
                map["extra"] = json!({"proofs": self.chance(2)});
            }
            if self.chance(3) {
                let (key, value) = (self.pick(&["echo", "echo", "eval", "include", "output"]), self.chance(2));
                match self.below(3) {
                    // At the top level, `output` names R Markdown's formats.
                    0 if key != "output" => map[key] = json!(value),
                    1 if key != "output" => map["knitr"] = json!({"opts_chunk": {key: value}}),
                    _ => map["execute"] = json!({key: value}),
                }
            }
            map
        }

        /// As [`Self::switches`], with some that select files.
        fn selection(&mut self) -> Value {
            let mut map = self.switches();
            if self.chance(2) {
                let excluded =
                    self.pick(&["!later/", "!spare", "!/labs/deep", "!**/first.qmd", "!me*.qmd", "!labs/*.qmd"]);
                map["project"] =
                    json!({"render": [self.pick(&["*.qmd", "**/*.qmd", "/*.qmd", "labs/", "*md"]), excluded]});
            }
            if self.chance(3) {
                map["website"] = json!({"drafts": [format!("{}.qmd", self.pick(&STEMS))]});
            }
            map
        }

        fn condition(&mut self) -> String {
            let (sense, subject) = (self.pick(&["when", "unless"]), self.below(3));
            let mut values = Vec::new();
            for _ in 0..1 + usize::from(self.chance(4)) {
                values.push(match subject {
                    0 => format!("format=\"{}\"", self.pick(&["html", "revealjs", "docx", "pdf", "beamer", "html:js"])),
                    1 => format!("profile=\"{}\"", self.pick(&PROFILES)),
                    _ => format!("meta=\"{}\"", self.pick(&FLAGS)),
                });
            }
            values.iter().map(|value| format!(" {sense}-{value}")).collect()
        }

        fn conditional(&mut self, depth: usize) -> String {
            let class = self.pick(&["content-visible", "content-hidden"]);
            let (first, marker) = (self.condition(), self.marker());
            match self.below(6) {
                // Quarto reads only the first of a repeated attribute on a span.
                0 => format!("Text [{marker}]{{.{class} {}}}.\n", first.split(' ').nth(1).unwrap()),
                1 if depth < 2 => format!("::: {{.{class}{first}}}\n{marker}\n\n{}:::\n", self.conditional(depth + 1)),
                2 => format!("::: {{.{class}{first}{}}}\n{marker}\n:::\n", self.condition()),
                _ => format!("::: {{.{class}{first}}}\n{marker}\n:::\n"),
            }
        }

        /// What it prints is a marker that its code does not hold.
        fn chunk(&mut self) -> String {
            let option = self.pick(&[
                "",
                "",
                "",
                "#| echo: true\n",
                "#| echo: false\n",
                "#| eval: true\n",
                "#| include: true\n",
            ]);
            let (listed, printed) = (self.marker(), self.marker());
            format!("```{{r}}\n{option}cat(paste0('{}', 'z')) # {listed}\n```\n", printed.strip_suffix('z').unwrap())
        }

        fn lesson(&mut self, stem: &str, has_code: bool) {
            let name = stem.rsplit('/').next().unwrap();
            let mut front = self.switches();
            front["title"] = json!(self.marker());
            front["format"] = json!({"html": self.switches()});
            match self.below(3) {
                0 => front["format"]["docx"] = self.switches(),
                1 => {
                    front["format"]["revealjs"] = self.switches();
                    front["format"]["revealjs"]["output-file"] = json!(format!("{name}-slides.html"));
                }
                _ => {}
            }
            if self.chance(12) {
                front["draft"] = json!(true);
            }
            if self.chance(4) {
                front["metadata-files"] = json!([format!("_{name}.yml")]);
                let more = self.switches();
                self.course.write(&stem.replace(name, &format!("_{name}.yml")), more.to_string());
            }
            let mut parts: Vec<_> = (0..10).map(|_| self.conditional(0)).collect();
            parts.extend((0..3).filter(|_| has_code).map(|_| self.chunk()));
            // JSON is YAML, but front matter starts with a key.
            let lines: Vec<_> =
                front.as_object().unwrap().iter().map(|(key, value)| format!("{key}: {value}\n")).collect();
            self.course.write(&format!("{stem}.qmd"), format!("---\n{}---\n\n{}", lines.concat(), parts.join("\n")));
        }

        /// Returns the options that both programs get.
        fn project(&mut self) -> Vec<&'static str> {
            let mut top = self.selection();
            top["project"]["type"] = json!("website");
            top["website"]["search"] = json!(false);
            // Compiling a theme is most of Quarto's time.
            top["format"] = json!({"html": {"theme": "none"}});
            top["profile"] = match self.below(4) {
                0 => json!({"default": self.pick(&PROFILES)}),
                1 => json!({"group": [["class", "home"]]}),
                2 => json!({"default": ["evening"], "group": ["home", "class"]}),
                _ => json!({}),
            };
            if self.chance(3) {
                top["metadata-files"] = json!(["more.yml"]);
            }
            self.course.write("_quarto.yml", top.to_string());
            let others = PROFILES.map(|name| format!("_quarto-{name}.yml"));
            for name in others.iter().map(String::as_str).chain(["more.yml"]) {
                let map = self.selection();
                self.course.write(name, map.to_string());
            }
            if self.chance(3) {
                let mut local = self.selection();
                local["profile"] = json!({"default": self.pick(&PROFILES)});
                self.course.write("_quarto.yml.local", local.to_string());
            }
            for folder in ["labs", "labs/deep"] {
                let map = self.switches();
                self.course.write(&format!("{folder}/_metadata.yml"), map.to_string());
            }
            for (index, stem) in STEMS.iter().enumerate() {
                self.lesson(stem, index % 3 == 0);
            }
            for name in PASSED_OVER {
                let marker = self.marker();
                self.course.write(name, marker);
            }
            if self.chance(4) { vec!["--profile", self.pick(&["home", "evening,class"])] } else { Vec::new() }
        }
    }

    fn markers(name: &str, bytes: &[u8]) -> BTreeSet<String> {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if name.ends_with(".docx") {
            let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
            archive.by_name("word/document.xml").unwrap().read_to_string(&mut text).unwrap();
        }
        let numbers = text.split("zq").filter_map(|rest| rest.split_once("qz")?.0.parse::<usize>().ok());
        numbers.map(|number| format!("zq{number}qz")).collect()
    }

    #[test]
    #[ignore = "needs Quarto and takes minutes; tests/run --long runs it"]
    fn we_publish_no_word_that_quarto_holds_back() {
        let seeds = std::env::var("NOTES_PROJECTS").unwrap_or(PROJECTS.to_owned());
        let (first, end) = seeds.split_once("..").unwrap();
        let (mut cases, mut held_back, mut quartos, mut ours, mut leaks) = (0, 0, 0, 0, Vec::new());
        for seed in first.parse().unwrap()..end.parse().unwrap() {
            let mut generator = Generator { random: Pcg32::new(seed, 14), markers: 0, course: Course::new() };
            let options = generator.project();
            let course = generator.course;
            let run = Run::of(course.command(&["build", "--execute", "--output", "_ours"]).args(&options));
            if !run.stderr.contains("there are no lessons") {
                run.exits(0);
            }
            let mut quarto = Command::new(std::env::var_os("QUARTO").unwrap_or("quarto".into()));
            Run::of(quarto.arg("render").args(&options).current_dir(course.root())).exits(0);

            let theirs = course.tree("_site");
            let anywhere: BTreeSet<_> = theirs.iter().flat_map(|(name, bytes)| markers(name, bytes)).collect();
            let mut published = BTreeSet::new();
            for (name, bytes) in course.tree("_ours") {
                // The index, the search and the links between lessons draw on every page.
                let is_page = name != "index.html" && theirs.contains_key(&name);
                let mut allowed = if is_page { markers(&name, &theirs[&name]) } else { anywhere.clone() };
                let sources = course.tree("").into_iter().filter(|(name, _)| name.ends_with(".qmd"));
                let titles = sources.flat_map(|(_, text)| {
                    let text = String::from_utf8(text).unwrap();
                    markers("", text.lines().find(|line| line.starts_with("title:")).unwrap_or_default().as_bytes())
                });
                allowed.extend(titles.filter(|title| anywhere.contains(title)));
                let found = markers(&name, &bytes);
                leaks.extend(found.difference(&allowed).map(|marker| format!("project {seed}: {marker} in {name}")));
                published.extend(found);
            }
            if let Some(folder) = std::env::var_os("NOTES_KEEP") {
                let kept = std::path::Path::new(&folder).join(seed.to_string());
                std::fs::rename(course.root(), kept).unwrap();
            }
            (cases, held_back) = (cases + generator.markers, held_back + generator.markers - anywhere.len());
            (quartos, ours) = (quartos + anywhere.len(), ours + published.len());
        }
        println!("{cases} cases: Quarto holds back {held_back} and publishes {quartos}; we publish {ours}");
        assert!(leaks.is_empty(), "{leaks:#?}");
        // Withholding everything would pass the test above.
        assert!(held_back * 4 > cases && ours * 10 > quartos * 7);
    }
}
