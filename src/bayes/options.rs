//! The `#|` lines of a block.

use super::display::MOST_FIGURES;
use crate::document::ChunkOptions;
use crate::source::{Diagnostic, Diagnostics, Snippet, Span, nearest};
use crate::stats::{Method, Settings};

const KEYS: [&str; 13] = [
    "label", "from", "fig-cap", "tbl-cap", "fig-alt", "echo", "eval", "include", "output", "digits", "seed", "method",
    "release",
];

#[derive(Clone, Debug)]
pub struct Options {
    pub label: Option<(String, Span)>,
    pub from: Option<(String, Span)>,
    pub alt: Option<String>,
    /// The statements, when `echo` asks for them to be listed.
    pub listing: Option<String>,
    pub evaluated: bool,
    pub shows_results: bool,
    pub computing: Computing,
}

/// The options that change the results. A block that continues another inherits them.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Computing {
    pub digits: Option<i32>,
    seed: Option<u64>,
    method: Option<Method>,
}

impl Computing {
    pub fn or(self, earlier: Self) -> Self {
        Self {
            digits: self.digits.or(earlier.digits),
            seed: self.seed.or(earlier.seed),
            method: self.method.or(earlier.method),
        }
    }

    pub fn settings(self) -> Settings {
        Settings { best: self.method.unwrap_or_default(), seed: self.seed.unwrap_or_default() }
    }
}

impl Options {
    pub fn read(body: &Snippet, diagnostics: &mut Diagnostics) -> Self {
        let written = ChunkOptions::of_body(body);
        warn_of_slips(&written, body, diagnostics);
        let mut reader = Reader { written: &written, diagnostics };
        let mut flag = |key: &str, default: bool| {
            let read = |text: &str| {
                [("false", false), ("true", true), ("fenced", true)]
                    .into_iter()
                    .find(|own| own.0.eq_ignore_ascii_case(text))
            };
            reader.parsed(key, "true or false", read).map_or(default, |(_, on)| on)
        };
        let (included, echo, evaluated, output) =
            (flag("include", true), flag("echo", false), flag("eval", true), flag("output", true));
        let digits = |text: &str| text.parse().ok().filter(|digits| (1..=MOST_FIGURES).contains(digits));
        let method = |text: &str| Method::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(text));
        Self {
            label: reader.word("label"),
            from: reader.word("from"),
            alt: written.get("fig-alt").map(str::to_owned),
            listing: (echo && included).then(|| body.text()[written.code_start..].trim_matches('\n').to_owned()),
            evaluated,
            shows_results: included && output,
            computing: Computing {
                digits: reader.parsed("digits", "a whole number of significant figures, from 1 to 15", digits),
                seed: reader.parsed("seed", "a whole number, not negative", |text| text.parse().ok()),
                method: reader.parsed("method", "exact, quadrature or mcmc", method),
            },
        }
    }
}

struct Reader<'a> {
    written: &'a ChunkOptions,
    diagnostics: &'a mut Diagnostics,
}

impl Reader<'_> {
    /// A value without any comment after it.
    fn word(&self, key: &str) -> Option<(String, Span)> {
        let value = self.written.value(key)?;
        let text = value.text().split(" #").next()?.trim_end();
        Some((text.to_owned(), value.span(0..text.len())))
    }

    fn parsed<T>(&mut self, key: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (text, span) = self.word(key)?;
        let value = parse(&text);
        if value.is_none() {
            self.diagnostics
                .push(Diagnostic::error(&span, format!("`{key}` cannot be `{text}`")).hint(format!("give {wanted}")));
        }
        value
    }
}

/// Other keys are taken to be meant for another tool.
fn warn_of_slips(written: &ChunkOptions, body: &Snippet, diagnostics: &mut Diagnostics) {
    for key in written.keys().filter(|key| !KEYS.contains(key)) {
        if let Some(meant) = nearest(key, KEYS).filter(|meant| strsim::osa_distance(&key.to_lowercase(), meant) <= 1) {
            let at = body.span(0..written.code_start).find(key);
            diagnostics.push(
                Diagnostic::warning(&at, format!("a block has no option `{key}`"))
                    .hint(format!("did you mean `{meant}`?")),
            );
        }
    }
}
