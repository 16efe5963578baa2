//! Front matter: finding it, and the settings that it gives a lesson.

use std::collections::BTreeSet;

use super::reader::Reader;
use super::settings::{Settings, text_and_span, with_formats};
use super::text::{lines_from, placed};
use super::yaml::{self, Node, Value};
use super::{conditions, keys};
use crate::document::{Format, Inline, Meta, Paper};
use crate::language::{self, Language};
use crate::source::{CoursePath, Diagnostic, Diagnostics, Snippet, Source, Span};

/// The front matter, if there is any, and the text below it. `None` when it cannot be read.
pub fn split(source: &Source, diagnostics: &mut Diagnostics) -> Option<(Option<Node>, Snippet)> {
    let text = source.text();
    let body = |start: usize| Snippet::of(&source.span(start..text.len()));
    let mut lines = lines_from(text, text.len() - text.trim_start().len());
    let Some(opening) = lines.next().filter(|line| text[line.clone()].trim_end() == "---") else {
        return Some((None, body(0)));
    };
    let closing = lines.find(|line| matches!(text[line.clone()].trim_end(), "---" | "..."));
    let inside = &text[opening.end..closing.as_ref().map_or(text.len(), |closing| closing.start)];
    let has_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.trim().contains(' '));
    let mut written = inside.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).peekable();
    let is_prose = match inside.trim_start_matches(' ').starts_with("\n\n") {
        true => !inside.trim_start().lines().next().is_some_and(has_key),
        false => written.peek().is_some() && !written.any(has_key),
    };
    // Above prose, the dashes are a rule.
    if is_prose {
        return Some((None, body(0)));
    }
    let fail = |span: &Span, message: &str, hint: &str| Diagnostic::error(span, message).hint(hint);
    let parsed = match closing {
        None => Err(fail(&source.span(opening), "the front matter is never closed", "end it with a line of `---`")),
        Some(closing) => yaml::parse(&source.span(opening.end..closing.start)).and_then(|node| match node.value {
            Value::Map(_) => Ok((Some(node), body(closing.end))),
            _ => Err(fail(
                &node.span,
                "cannot read the front matter",
                "write `key: value`, with a space after the colon",
            )),
        }),
    };
    parsed.map_err(|fault| diagnostics.push(fault)).ok()
}

/// A near miss such as `Draft` counts, and so does what any one format says.
pub fn is_draft(settings: &Settings, diagnostics: &mut Diagnostics) -> bool {
    for (depth, layer) in settings.layers().enumerate() {
        let mut verdict = None;
        for (key, value) in with_formats(layer).flat_map(Node::entries) {
            let is_own = depth == 0 && settings.own().is_some();
            let Some(name) = key.scalar().filter(|name| *name == "draft" || (is_own && keys::is_near(name, "draft")))
            else {
                continue;
            };
            if value.flag().is_none() {
                let span = if value.span.text().is_empty() { &key.span } else { &value.span };
                let fault = Diagnostic::error(span, "cannot tell whether this lesson is a draft");
                let hint = "write `draft: true` or `draft: false`; a course file lists lessons under `drafts`";
                diagnostics.push(fault.hint(hint));
            } else if name != "draft" {
                diagnostics.push(
                    Diagnostic::warning(&key.span, format!("`{name}` is taken to mean `draft`")).hint("write `draft`"),
                );
            }
            verdict = verdict.max(Some(value.flag() == Some(true)));
        }
        // `draft: false` under one format does not speak for the others.
        if let Some(verdict) = verdict.filter(|verdict| *verdict || layer.get("draft").is_some()) {
            return verdict;
        }
    }
    false
}

impl Reader<'_> {
    pub fn meta(&mut self) -> Meta {
        let settings = self.settings;
        let own = |key: &str| settings.own().and_then(|own| own.get(key));
        let text = |key: &str| settings.lookup(key).and_then(Node::scalar).map(str::to_lowercase);
        let authors = [settings.lookup("author").or(settings.lookup("authors")), settings.lookup("institute")];
        let authors = authors.into_iter().flatten().flat_map(Node::items);
        let is_book = settings.lookup("site").and_then(Node::scalar).is_some_and(|site| site.contains("bookdown"))
            || text("project.type").as_deref() == Some("book");
        // A date that is filled in at build time would make every build differ.
        let is_fixed = |date: &&Node| !matches!(date.scalar(), Some("today" | "now" | "last-modified"));
        Meta {
            title: self.setting_text(own("title")),
            subtitle: self.setting_text(own("subtitle")),
            authors: authors.map(|author| self.author(author)).filter(|name| !name.is_empty()).collect(),
            date: self.date(settings.lookup("date").filter(is_fixed)),
            summary: self.setting_text(own("description").or(own("abstract"))),
            language: Language::spoken(),
            footers: self.footers(),
            slide_logo: self.slide_logo(),
            formats: settings.formats(),
            draft: is_draft(settings, &mut self.diagnostics),
            release: self.lesson_release(),
            shows_solutions: self.shows_solutions(),
            variants: self.variants(),
            is_paper: false,
            number_sections: settings.flag("number-sections").unwrap_or(is_book),
            contents: settings.flag("toc").unwrap_or(true),
            hides_exact_method: settings.flag("method-line") == Some(false),
            incremental: settings.flag("incremental").unwrap_or(false),
            paper: match text("papersize").or_else(|| text("paper")) {
                Some(size) if size.contains("letter") => Paper::Letter,
                _ => Paper::A4,
            },
            bibliography: self.bibliography(),
            citation_style: settings.lookup("csl").or(settings.lookup("citation-style")).and_then(text_and_span),
            uncited: uncited(settings),
            chunk_defaults: self.setup.initial.clone(),
            execution: execution(settings),
            macros: self.macros.clone(),
            text_references: self.names.public_texts(),
            unread: self.unread_keys(),
            consulted: self.consulted.clone(),
        }
    }

    pub fn setting_text(&mut self, node: Option<&Node>) -> Vec<Inline> {
        node.and_then(|node| Some(self.title(&placed(node.scalar()?.trim(), &node.span)))).unwrap_or_default()
    }

    fn date(&mut self, node: Option<&Node>) -> Vec<Inline> {
        let worded = node.and_then(Node::scalar).and_then(language::date);
        worded.map_or_else(|| self.setting_text(node), |date| vec![Inline::Text(date)])
    }

    fn author(&mut self, author: &Node) -> Vec<Inline> {
        let name = author.get("name").unwrap_or(author);
        let parts: Vec<_> = ["literal", "given", "family"].iter().filter_map(|key| name.get(key)?.scalar()).collect();
        let mut text = name.scalar().map_or_else(|| parts.join(" "), str::to_owned);
        let listed = author.get("affiliation").or(author.get("affiliations")).map_or(&[][..], Node::items);
        let places: Vec<_> = listed.iter().filter_map(|place| place.get("name").unwrap_or(place).scalar()).collect();
        if !places.is_empty() {
            text += &format!(" ({})", places.join("; "));
        }
        self.title(&placed(&text, &name.span))
    }

    fn unread_keys(&mut self) -> Vec<(String, Span)> {
        let Some(own) = self.settings.own() else { return Vec::new() };
        // R code reads the front matter as `rmarkdown::metadata`.
        let (text, mark) = (own.span.source().text(), "metadata$");
        let read_by_r = memchr::memmem::find_iter(text.as_bytes(), mark).map(|at| &text[at + mark.len()..]);
        let names = read_by_r.filter_map(|rest| rest.split(|next: char| !next.is_alphanumeric() && next != '_').next());
        self.consulted.keys.extend(names.map(str::to_owned));
        keys::review(own, keys::Level::Lesson, &self.consulted.keys, &mut self.diagnostics)
    }

    /// The latest that applies to any format.
    fn lesson_release(&mut self) -> Option<time::Date> {
        let settings = self.settings;
        let targets = Format::ALL.into_iter().flat_map(|format| settings.targets_of(format));
        let read = |node: &Node| {
            let date = conditions::release_date(node.scalar().unwrap_or_default(), &node.span);
            date.map_err(|error| self.diagnostics.push(error)).ok()
        };
        targets.filter_map(|target| settings.lookup_for(target, "release")).filter_map(read).max()
    }

    fn shows_solutions(&mut self) -> BTreeSet<Format> {
        let settings = self.settings;
        let is_unclear = |node: &&Node| !matches!(node.scalar(), Some("show" | "hide"));
        if let Some(node) = settings.lookup("solutions").filter(is_unclear) {
            let hint = "write `solutions: show` or `solutions: hide`";
            self.warn(&node.span, "solutions stay withheld, as this is not `show`", hint);
        }
        settings.formats_where(|target| settings.lookup_for(target, "solutions").and_then(Node::scalar) == Some("show"))
    }

    /// The lesson's files and then the course's.
    fn bibliography(&mut self) -> Vec<(CoursePath, Span)> {
        let listing =
            self.settings.all("references").filter(|node| node.items().iter().any(|item| item.get("id").is_some()));
        let mut files: Vec<_> = listing.map(|node| (node.span.source().path().clone(), node.span.clone())).collect();
        for (name, span) in self.settings.all("bibliography").flat_map(Node::items).filter_map(text_and_span) {
            match self.files.named(&name, span.source().path()) {
                Some(path) if files.iter().any(|(known, _)| *known == path) => {}
                Some(path) => files.push((path, span)),
                None => {
                    self.warn(&span, format!("`{name}` is outside the course"), "copy the file into the course folder")
                }
            }
        }
        files
    }
}

fn uncited(settings: &Settings) -> Vec<String> {
    let texts = settings.all("nocite").flat_map(Node::items).filter_map(Node::scalar);
    let words = texts.flat_map(|text| text.split(|c: char| c.is_whitespace() || ",;[]".contains(c)));
    words.filter_map(|word| word.strip_prefix('@')).map(str::to_owned).collect()
}

fn execution(settings: &Settings) -> serde_json::Value {
    /// Fills in what `strong` leaves out.
    fn merge(mut strong: serde_json::Value, weak: serde_json::Value) -> serde_json::Value {
        if let (Some(entries), serde_json::Value::Object(others)) = (strong.as_object_mut(), weak) {
            for (key, other) in others {
                let own = entries.entry(key).or_insert_with(|| other.clone());
                *own = merge(own.take(), other);
            }
        }
        strong
    }
    let merged = |key: &'static str| Some((key, settings.all(key).map(Node::to_json).reduce(merge)?));
    ["execute", "knitr", "params"].into_iter().filter_map(merged).collect()
}
