//! The keys of `_course.yml`, `_quarto.yml` and `_bookdown.yml` that concern the course as a whole.

use super::patterns::{Pattern, Patterns};
use crate::markdown::yaml::{self, Node, Value};
use crate::source::{CoursePath, Diagnostic, Diagnostics, Source};

/// The keys under which a list of lessons nests, here or in Quarto and bookdown.
const NESTED: [&str; 9] = ["lessons", "chapters", "contents", "menu", "left", "right", "href", "file", "html"];

const BOOK: &str = "book.pdf";

/// Lessons in course order, each with the heading that it is listed under.
type Order = Vec<(Pattern, Option<String>)>;

#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub description: Option<String>,
    pub lang: Option<String>,
    pub order: Order,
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

impl Settings {
    /// Takes what `source` sets. A value replaces that of an earlier file, and a list adds to it.
    pub fn read(&mut self, source: &Source, diagnostics: &mut Diagnostics) -> Result<(), Diagnostic> {
        let file = yaml::parse(&source.span(0..source.text().len()))?;
        let nodes = |keys: &[&str]| keys.iter().filter_map(|key| file.lookup(key)).collect::<Vec<_>>();
        let text = |keys: &[&str]| nodes(keys).into_iter().find_map(Node::scalar).map(str::to_owned);
        self.title = text(&["title", "website.title", "book.title", "project.title"]).or(self.title.take());
        self.description =
            text(&["description", "website.description", "book.description"]).or(self.description.take());
        self.lang = text(&["lang"]).or(self.lang.take());
        let output = text(&["project.output-dir", "output_dir"]);
        self.foreign_outputs.extend(output.and_then(|folder| source.path().parent().join(&folder)));
        if let Some(node) = file.get("pdf-book") {
            self.book = book(node)?;
        }

        self.render.0.extend(patterns(&nodes(&["render", "project.render"]), diagnostics));
        self.drafts.0.extend(patterns(&nodes(&["drafts", "website.drafts", "book.drafts"]), diagnostics));
        self.resources.0.extend(patterns(&nodes(&["resources", "project.resources"]), diagnostics));

        let chapters = nodes(&["book.chapters", "book.appendices", "rmd_files"]);
        self.order_limits |= !chapters.is_empty();
        let mut order = Order::new();
        for node in [nodes(&["lessons"]), chapters, nodes(&["website.sidebar", "website.navbar"])].concat() {
            flatten(node, None, &mut order);
        }
        self.order.splice(0..0, order);
        Ok(())
    }
}

fn book(node: &Node) -> Result<Option<CoursePath>, Diagnostic> {
    if let Some(wanted) = node.flag() {
        return Ok(CoursePath::new(BOOK).filter(|_| wanted));
    }
    node.scalar().and_then(CoursePath::new).filter(|path| path.extension() == "pdf").map(Some).ok_or_else(|| {
        Diagnostic::error(&node.span, "`pdf-book` must name a PDF inside the output folder")
            .hint("write `pdf-book: course.pdf`, or `pdf-book: true`")
    })
}

/// An entry that cannot be read is an error, since it may have been meant to keep a file private.
fn patterns(lists: &[&Node], diagnostics: &mut Diagnostics) -> Vec<Pattern> {
    let read = |entry: &Node| match entry.scalar() {
        Some(text) => Pattern::new(text, entry.span.clone()),
        None => Err(Diagnostic::error(&entry.span, "this entry is not a file name")
            .hint("put quotes around an entry that starts with `!`, as in - \"!drafts/\"")),
    };
    let entries = lists.iter().flat_map(|list| list.items());
    entries.filter_map(|entry| read(entry).map_err(|error| diagnostics.push(error)).ok()).collect()
}

/// Collects the names in a nested list, each with the heading nearest above it.
/// A menu may also hold web addresses and separators, which name no lesson.
fn flatten(node: &Node, part: Option<&str>, order: &mut Order) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| flatten(item, part, order)),
        Value::Map(entries) => {
            let is_group = node.get("menu").or(node.get("contents")).is_some();
            let mut heading = node.get("part").or(node.get("section")).or(node.get("text").filter(|_| is_group));
            // Quarto lets a part be named by the lesson that opens it.
            let is_lesson = |name: &str| name.ends_with(".qmd") || name.ends_with(".md");
            if let Some(opening) = heading.take_if(|heading| heading.scalar().is_some_and(is_lesson)) {
                flatten(opening, None, order);
            }
            let nested = entries.iter().filter(|(key, _)| key.scalar().is_some_and(|key| NESTED.contains(&key)));
            nested.for_each(|(_, value)| flatten(value, heading.and_then(Node::scalar).or(part), order));
        }
        Value::Scalar { .. } => {
            let name = node.scalar().filter(|name| !name.contains(':') && !name.trim_matches(['/', '.']).is_empty());
            let pattern = name.and_then(|name| Pattern::new(name, node.span.clone()).ok());
            order.extend(pattern.map(|pattern| (pattern, part.map(str::to_owned))));
        }
    }
}
