//! The `#|` lines of a block.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::MOST_FIGURES;
use super::small_print::Naming;
use crate::document::ChunkOptions;
use crate::source::{Diagnostic, Diagnostics, Snippet, Span, nearest};
use crate::stats::{Length, Method, Runs, Settings};

pub const KEYS: [&str; 16] = [
    "label",
    "from",
    "fig-cap",
    "tbl-cap",
    "fig-alt",
    "echo",
    "eval",
    "include",
    "output",
    "digits",
    "seed",
    "method",
    "method-line",
    "release",
    "draws",
    "unchecked",
];

/// Options of Quarto that are spelt nearly like one of ours.
const QUARTO_KEYS: [&str; 5] = ["fig-scap", "fig-asp", "fig-env", "fig-ext", "fig-dpi"];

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
    pub naming: Option<Naming>,
    seed: Option<u64>,
    method: Option<Method>,
    length: Option<Length>,
}

impl Computing {
    pub fn or(self, earlier: Self) -> Self {
        Self {
            digits: self.digits.or(earlier.digits),
            naming: self.naming.or(earlier.naming),
            seed: self.seed.or(earlier.seed),
            method: self.method.or(earlier.method),
            length: self.length.or(earlier.length),
        }
    }

    /// For one draw of one variant. Papers that were sat depend on how the seeds are mixed.
    pub fn dealt(self, deal: u64) -> Self {
        Self { seed: Some(xxh3_64_with_seed(&deal.to_le_bytes(), self.seed.unwrap_or_default())), ..self }
    }

    pub fn settings(self, runs: Arc<Runs>) -> Settings {
        let length = self.length.unwrap_or_default();
        let best = if matches!(length, Length::Unchecked(_)) { Method::Mcmc } else { self.method.unwrap_or_default() };
        Settings { best, seed: self.seed.unwrap_or_default(), length, runs }
    }
}

impl Options {
    pub fn read(body: &Snippet, diagnostics: &mut Diagnostics) -> Self {
        let written = ChunkOptions::of_body(body);
        refuse_slips(&written, body, diagnostics);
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
                naming: reader.parsed("method-line", "true or false", |text| text.parse().ok().map(Naming::new)),
                seed: reader.parsed("seed", "a whole number, not negative", |text| text.parse().ok()),
                method: reader.parsed("method", "exact, quadrature or mcmc", method),
                length: reader.length(),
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

    /// `unchecked: false` undoes the option of a block that this one continues.
    fn length(&mut self) -> Option<Length> {
        let count = |text: &str, least, most| text.parse().ok().filter(|count| (least..=most).contains(count));
        let draws = self.parsed("draws", "a whole number of effective draws, from 2000 to 1000000", |text| {
            count(text, 2_000, 1_000_000).map(Length::Effective)
        });
        let unchecked =
            self.parsed("unchecked", "the number of draws in each chain, from 10 to 100000", |text| match text {
                "true" => Some(Length::Unchecked(1000)),
                "false" => Some(draws.unwrap_or_default()),
                _ => count(text, 10, 100_000).map(Length::Unchecked),
            });
        unchecked.or(draws)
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

/// Keys that resemble none of ours are taken to be meant for another tool.
fn refuse_slips(written: &ChunkOptions, body: &Snippet, diagnostics: &mut Diagnostics) {
    let header = &body.text()[..written.code_start];
    let keys = Vec::from_iter(written.keys());
    for (index, key) in keys.iter().enumerate() {
        let at = || {
            let start = header.rfind(&format!("{key}:")).or_else(|| header.find(key));
            start.map_or_else(|| body.span(0..header.len()), |start| body.span(start..start + key.len()))
        };
        let is_slip =
            |meant: &&str| strsim::osa_distance(&key.to_lowercase(), meant) <= if meant.len() >= 6 { 2 } else { 1 };
        if KEYS.contains(key) {
            if keys[..index].contains(key) {
                diagnostics
                    .push(Diagnostic::error(&at(), format!("the option `{key}` is given twice")).hint("remove one"));
            }
        } else if let Some(meant) = nearest(key, KEYS).filter(is_slip).filter(|_| !QUARTO_KEYS.contains(key)) {
            let fault = Diagnostic::error(&at(), format!("a block has no option `{key}`"));
            diagnostics.push(fault.hint(format!("did you mean `{meant}`?")));
        }
    }
}
