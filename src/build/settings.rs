//! The keys of `_course.yml`, `_quarto.yml` and `_bookdown.yml` that concern the course as a whole.

use serde_json::Value;

use super::patterns::{Pattern, Patterns};
use crate::source::{CoursePath, Diagnostic, Diagnostics, Source, Span};

/// The keys under which a list of lessons nests, here or in Quarto.
const NESTED: [&str; 9] = ["lessons", "chapters", "appendices", "contents", "menu", "left", "right", "href", "file"];

const BOOK: &str = "book.pdf";

#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub description: Option<String>,
    pub lang: Option<String>,
    /// Lessons in course order, each with the heading that it is listed under.
    pub order: Vec<(Pattern, Option<String>)>,
    /// Only the lessons in `order` are published, as in a Quarto book or under `rmd_files`.
    pub order_limits: bool,
    pub render: Patterns,
    pub drafts: Patterns,
    pub resources: Patterns,
    /// Where the whole course goes as one PDF, below the output folder.
    pub book: Option<CoursePath>,
    /// Where Quarto or bookdown writes.
    pub foreign_outputs: Vec<CoursePath>,
}

struct Reader<'a> {
    source: &'a Source,
    yaml: Value,
    diagnostics: &'a mut Diagnostics,
}

impl Settings {
    /// Takes what `source` sets, in place of what earlier files set.
    pub fn read(&mut self, source: &Source, diagnostics: &mut Diagnostics) -> Result<(), Diagnostic> {
        let mut file = Reader { source, yaml: parse(source)?, diagnostics };
        self.title = file.text(&["/title", "/website/title", "/book/title", "/project/title"]).or(self.title.take());
        self.description =
            file.text(&["/description", "/website/description", "/book/description"]).or(self.description.take());
        self.lang = file.text(&["/lang"]).or(self.lang.take());
        let output = file.text(&["/project/output-dir", "/output_dir"]);
        self.foreign_outputs.extend(output.and_then(|folder| source.path().parent().join(&folder)));
        self.render.0.extend(file.patterns(&["/render", "/project/render"]));
        self.drafts.0.extend(file.patterns(&["/drafts", "/website/drafts", "/book/drafts"]));
        self.resources.0.extend(file.patterns(&["/resources", "/project/resources"]));

        match file.yaml.get("pdf-book") {
            Some(Value::Bool(wanted)) => self.book = CoursePath::new(BOOK).filter(|_| *wanted),
            Some(name) => self.book = Some(file.book(name)?),
            None => {}
        }

        let own = file.order(&["/lessons"]);
        let book = file.order(&["/book/chapters", "/book/appendices", "/rmd_files", "/rmd_files/html"]);
        let site = file.order(&["/website/sidebar", "/website/navbar"]);
        self.order_limits |= !book.is_empty();
        self.order.splice(0..0, own.into_iter().chain(book).chain(site));
        Ok(())
    }
}

fn parse(source: &Source) -> Result<Value, Diagnostic> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
    };
    serde_saphyr::from_str_with_options(source.text(), options).map_err(|error| {
        let at = error.location().and_then(|at| at.span().byte_offset()).unwrap_or(0) as usize;
        Diagnostic::error(&source.span(at..at + 1), format!("cannot read this YAML: {}", error.without_snippet()))
            .hint("check the indentation, and put quotes around text with `: ` in it or `*` or `!` at its start")
    })
}

impl Reader<'_> {
    fn text(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| scalar(self.yaml.pointer(key)?))
    }

    fn values(&self, keys: &[&str]) -> Vec<Value> {
        keys.iter().filter_map(|key| self.yaml.pointer(key)).filter(|value| !value.is_null()).cloned().collect()
    }

    fn span(&self, text: &str) -> Span {
        self.source.span(0..self.source.text().len()).find(text)
    }

    fn pattern(&mut self, text: &str) -> Option<Pattern> {
        Pattern::new(text, self.span(text)).map_err(|error| self.diagnostics.push(error)).ok()
    }

    /// An entry that cannot be read is an error, since it may have been meant to keep a file private.
    fn patterns(&mut self, keys: &[&str]) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for key in keys {
            let values = self.values(&[key]);
            for entry in values.iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), |all| all))
            {
                match scalar(entry).filter(|text| !text.is_empty()) {
                    Some(text) => patterns.extend(self.pattern(&text)),
                    None => self.diagnostics.push(self.not_a_name(key)),
                }
            }
        }
        patterns
    }

    fn not_a_name(&self, key: &str) -> Diagnostic {
        let key = key.rsplit('/').next().unwrap_or(key);
        Diagnostic::error(&self.span(&format!("{key}:")), format!("an entry of `{key}` is not a file name"))
            .hint("put each entry in quotes, as in - \"!drafts/\"")
    }

    fn book(&self, name: &Value) -> Result<CoursePath, Diagnostic> {
        name.as_str().and_then(CoursePath::new).filter(|path| path.extension() == "pdf").ok_or_else(|| {
            Diagnostic::error(&self.span("pdf-book"), "`pdf-book` must name a PDF inside the output folder")
                .hint("write `pdf-book: course.pdf`, or `pdf-book: true`")
        })
    }

    fn order(&mut self, keys: &[&str]) -> Vec<(Pattern, Option<String>)> {
        let mut names = Vec::new();
        self.values(keys).iter().for_each(|value| flatten(value, None, &mut names));
        let local = names.into_iter().filter(|(name, _)| !name.contains(':'));
        local.filter_map(|(name, part)| Some((self.pattern(&name)?, part))).collect()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Collects the names in a nested list, each with the heading nearest above it.
fn flatten(value: &Value, part: Option<&str>, names: &mut Vec<(String, Option<String>)>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| flatten(item, part, names)),
        Value::Object(entry) => {
            let is_group = entry.contains_key("menu") || entry.contains_key("contents");
            let heading = entry.get("part").or(entry.get("section")).or(entry.get("text").filter(|_| is_group));
            let mut heading = heading.and_then(scalar);
            // Quarto lets a part be named by the lesson that opens it.
            if let Some(opening) = heading.take_if(|name| name.ends_with(".qmd") || name.ends_with(".md")) {
                names.push((opening, None));
            }
            let nested = entry.iter().filter(|(key, _)| NESTED.contains(&key.as_str()));
            nested.for_each(|(_, value)| flatten(value, heading.as_deref().or(part), names));
        }
        _ => names.extend(scalar(value).map(|name| (name, part.map(str::to_owned)))),
    }
}
