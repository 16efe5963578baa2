//! Works in CSL's own form, as JSON or YAML.

use serde_json::Value;

use super::biblatex;
use super::tex::rich;
use crate::resolve::citations::rich::{Kind, Rich};
use crate::resolve::citations::work::{Date, Name, Work};

/// CSL's tags, with the TeX that means the same.
const TAGS: [(&str, &str); 12] = [
    ("<i>", "\\emph{"),
    ("<b>", "\\textbf{"),
    ("<sup>", "\\textsuperscript{"),
    ("<sub>", "\\textsubscript{"),
    ("<span class=\"nocase\">", "{"),
    ("<span style=\"font-variant:small-caps;\">", "\\textsc{"),
    ("</i>", "}"),
    ("</b>", "}"),
    ("</sup>", "}"),
    ("</sub>", "}"),
    ("</span>", "}"),
    ("]{.nocase}", "}"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Tags,
    /// In YAML, Pandoc reads emphasis and formulas too.
    Markdown,
}

/// `None` for an item with no `id`.
pub fn work(item: &Value, markup: Markup) -> Option<Work> {
    let mut work = Work { key: scalar(&item["id"])?, ..Work::default() };
    for (variable, value) in item.as_object()? {
        let variable = match variable.as_str() {
            "doi" | "url" | "isbn" | "issn" | "pmid" => &variable.to_uppercase(),
            "shortTitle" => "title-short",
            "journalAbbreviation" => "container-title-short",
            other => other,
        };
        let text = scalar(value).unwrap_or_default();
        match variable {
            "type" => work.kind = text,
            "URL" => work.set(variable, Rich::url(&text)),
            "DOI" | "page" => work.set(variable, Rich::of(&text, Kind::Protected)),
            "issued" | "accessed" | "submitted" | "event-date" | "original-date" | "available-date" => {
                work.dates.extend(date(value).map(|date| (variable.to_owned(), date)));
            }
            _ if text.is_empty() || matches!(variable, "author" | "editor" | "translator") => {
                let names: Vec<Name> = items(value).iter().filter_map(name).collect();
                work.names.extend((!names.is_empty()).then(|| (variable.to_owned(), names)));
            }
            _ => work.set(variable, rich(&as_tex(&text, markup))),
        }
    }
    Some(work)
}

fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(|text| text.trim().to_owned()).or(value.as_number().map(ToString::to_string))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn as_tex(mut text: &str, markup: Markup) -> String {
    let (mut tex, mut emphasised) = (String::new(), false);
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let (written, meant) = match first {
            _ if let Some(tag) = TAGS.into_iter().find(|(tag, _)| text.starts_with(tag)) => tag,
            '$' if markup == Markup::Markdown
                && let Some(end) = rest.find('$') =>
            {
                [&text[..end + 2]; 2].into()
            }
            '*' if markup == Markup::Markdown && (emphasised || rest.contains('*')) => {
                emphasised = !emphasised;
                ("*", if emphasised { "\\emph{" } else { "}" })
            }
            '[' if rest.find(']').is_some_and(|end| rest[end..].starts_with("]{.nocase}")) => ("[", "{"),
            '\\' => ("\\", "\\textbackslash{}"),
            '~' => ("~", "\\textasciitilde{}"),
            _ => {
                tex.extend(matches!(first, '{' | '}' | '$').then_some('\\'));
                [&text[..first.len_utf8()]; 2].into()
            }
        };
        tex.push_str(meant);
        text = &text[written.len()..];
    }
    tex
}

fn name(value: &Value) -> Option<Name> {
    if let Some(text) = value.as_str() {
        return biblatex::names(text).into_iter().next();
    }
    let part = |key: &str| scalar(&value[key]).unwrap_or_default().replace('\'', "’");
    let family = ["family", "literal", "given"].into_iter().find(|key| !part(key).is_empty())?;
    Some(Name {
        given: if family == "family" { part("given") } else { String::new() },
        family: part(family),
        dropping_particle: part("dropping-particle"),
        particle: part("non-dropping-particle"),
        suffix: part("suffix"),
    })
}

fn date(value: &Value) -> Option<Date> {
    let parts = |date: &Value| {
        let part = |at: usize, key: &str| scalar(date.get(at).or(date.get(key))?)?.parse().ok();
        Some([part(0, "year")?, part(1, "month").unwrap_or(0), part(2, "day").unwrap_or(0)])
    };
    let mut ends = items(value.get("date-parts").unwrap_or(value)).iter().filter_map(parts);
    match ends.next() {
        Some(start) => Some(Date::Parts(start, ends.next())),
        None => Date::read(&[value, &value["literal"], &value["raw"]].into_iter().find_map(scalar)?),
    }
}
