//! A lesson's language, with the words that the course changes or adds.

use super::settings::Settings;
use super::yaml::{self, Node};
use crate::language::{self, BUILT_IN, Fault, KEYS, Language};
use crate::source::{CoursePath, Diagnostic, Diagnostics, Files, ReadError, Span, nearest};

/// Quarto's names for what is numbered, with ours.
const SERIES: &str = "fig figure tbl table lst listing sec section eq equation thm theorem lem lemma cor corollary \
    prp proposition cnj conjecture def definition exm example exr exercise alg algorithm rem remark sol solution";

/// Quarto's other keys, with ours.
const QUARTO: &str = "toc-title-document page-contents toc-title-website page-contents section-title-references references \
    section-title-footnotes page-footnotes code-summary code search-label page-search search-no-results-text script-no-results \
    search-text-placeholder script-search-course toggle-dark-mode page-switch-theme draft page-draft";

/// Quarto's keys for words that we never show start with one of these.
const UNSHOWN: &str = "related source other code launch article notebook manuscript section appendix title tools copy repo \
    back search toggle crossref listing";

pub fn of(settings: &Settings, files: &Files, diagnostics: &mut Diagnostics) -> Language {
    let setting = settings.lookup("lang").filter(|lang| lang.scalar().is_some());
    let tag = setting.and_then(Node::scalar).unwrap_or("en");
    let mut words = Words { tag, files, own: Vec::new(), diagnostics };
    let code = Language::code_of(tag);
    let mut names =
        vec![format!("templates/words/{code}.ftl"), format!("templates/words/{tag}.ftl"), "_language.yml".to_owned()];
    names.dedup();
    names
        .iter()
        .filter_map(|name| CoursePath::new(name))
        .filter(|path| files.bytes(path).is_ok())
        .for_each(|path| words.file(&path, None));
    for node in Vec::from_iter(settings.all("language")).into_iter().rev() {
        words.setting(node);
    }
    for (key, value) in Vec::from_iter(settings.all("crossref")).into_iter().rev().flat_map(Node::entries) {
        words.word(key.scalar().and_then(|key| from_quarto(&format!("crossref-{key}"))), value);
    }
    for (setting, key) in [("toc-title", "page-contents"), ("reference-section-title", "references")] {
        settings.lookup(setting).into_iter().for_each(|value| words.word(Some(key.to_owned()), value));
    }
    if tag == "en" && words.own.is_empty() {
        return Language::default();
    }
    let language = Language::new(tag, &words.own);
    if let Some(setting) = setting.filter(|_| !language.has_words()) {
        let known = BUILT_IN.map(|(code, _)| code).join(", ");
        let warning =
            Diagnostic::warning(&setting.span, format!("there are no words for `{tag}`, so labels are in English"));
        diagnostics.push(
            warning.hint(format!("choose one of {known}, or put your own words in `templates/words/{code}.ftl`")),
        );
    }
    language
}

struct Words<'a> {
    tag: &'a str,
    files: &'a Files,
    /// Texts of messages, the strongest last.
    own: Vec<String>,
    diagnostics: &'a mut Diagnostics,
}

impl Words<'_> {
    /// A map of words, or the name of a file of them.
    fn setting(&mut self, node: &Node) {
        let Some(name) = node.scalar() else { return self.map(node) };
        match self.files.named(name, node.span.source().path()) {
            Some(path) if name.contains('.') => self.file(&path, Some(&node.span)),
            Some(_) => self.warn(
                &node.span,
                "`language` takes a map of words, or a file of them".to_owned(),
                format!("to choose a language, write `lang: {name}`"),
            ),
            None => self.diagnostics.push(ReadError::Outside.diagnostic(name, Some(&node.span))),
        }
    }

    fn file(&mut self, path: &CoursePath, wanted_at: Option<&Span>) {
        let whole = self.files.source(path, wanted_at).map(|source| source.span(0..source.text().len()));
        match whole {
            Ok(whole) if path.extension() == "ftl" => self.add(whole.text().to_owned(), &whole),
            _ => match whole.and_then(|whole| yaml::parse(&whole)) {
                Ok(node) => self.map(&node),
                Err(fault) => self.diagnostics.push(fault),
            },
        }
    }

    /// Our keys and Quarto's. Those under a language's tag hold for that language alone.
    fn map(&mut self, node: &Node) {
        for (key, value) in node.entries().iter().filter(|(_, value)| value.scalar().is_some()) {
            let name = key.scalar().unwrap_or_default();
            let is_unshown = !KEYS.contains(&name)
                && !name.ends_with("-reference")
                && UNSHOWN.split(' ').any(|start| name.starts_with(start));
            self.word(from_quarto(name).or((!is_unshown).then(|| name.to_owned())), value);
        }
        let tags = [Language::code_of(self.tag), self.tag.to_owned()];
        tags.iter().filter_map(|tag| node.get(tag)).for_each(|own| self.map(own));
    }

    fn word(&mut self, key: Option<String>, value: &Node) {
        if let Some((key, text)) = key.zip(value.scalar()) {
            // Fluent takes a first sign such as `[` or `.` for syntax, unless something stands before it.
            self.add(format!("{key} = {{\"\"}}{}", text.trim().replace('\n', "\n ")), &value.span);
        }
    }

    /// `text` was written at `place`.
    fn add(&mut self, text: String, place: &Span) {
        for fault in language::faults(&text) {
            let (written, message, hint) = match fault {
                Fault::Syntax(range) => (
                    text.get(range).unwrap_or_default().trim(),
                    "this message cannot be read".to_owned(),
                    "write it as `key = Words with a { $slot }`".to_owned(),
                ),
                Fault::UnknownKey(key) => {
                    let near = nearest(key, KEYS.iter().copied()).map(|near| format!("did you mean `{near}`?"));
                    (
                        key,
                        format!("there is no word `{key}`"),
                        near.unwrap_or("the keys are those of `templates/words/en.ftl`".to_owned()),
                    )
                }
                Fault::UnknownSlot { key, slot } => {
                    let known = Vec::from_iter(Language::slots_of(key)).join(", $");
                    (
                        slot,
                        format!("`{key}` has no slot `${slot}`"),
                        if known.is_empty() { "remove it".to_owned() } else { format!("it has ${known}") },
                    )
                }
            };
            self.warn(&place.find(written), message, hint);
        }
        self.own.push(text);
    }

    fn warn(&mut self, span: &Span, message: String, hint: String) {
        self.diagnostics.push(Diagnostic::warning(span, message).hint(hint));
    }
}

/// Our key for one of Quarto's.
fn from_quarto(key: &str) -> Option<String> {
    let paired = |table: &'static str, name: &str| {
        let mut words = table.split_whitespace();
        std::iter::from_fn(|| words.next().zip(words.next())).find(|(theirs, _)| *theirs == name).map(|(_, ours)| ours)
    };
    match key.split('-').collect::<Vec<_>>()[..] {
        ["crossref", series, "title"] => paired(SERIES, series).map(str::to_owned),
        ["crossref", series, "prefix"] => paired(SERIES, series).map(|ours| format!("{ours}-reference")),
        ["callout" | "environment", kind, "title"] => Some(kind.to_owned()),
        _ => paired(QUARTO, key).map(str::to_owned),
    }
}
