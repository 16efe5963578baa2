//! Mermaid. Flowcharts and plain state diagrams become a [`Graph`](super::Graph), and a crate draws the other kinds.

mod flowchart;
mod links;
mod nodes;
mod others;

use super::{Diagram, Fault, Text};
use crate::math::Formula;

/// Where Mermaid wraps a label, in pixels.
const MEASURE: f64 = 200.0;

pub fn draw(text: &str) -> Result<Diagram, Fault> {
    let (title, start) = front_matter(text);
    let kind = text[start..].split([' ', '\t', '\n', ';']).next().unwrap_or_default();
    if !matches!(kind, "graph" | "flowchart" | "flowchart-elk") {
        return others::draw(text);
    }
    let chart = flowchart::read(text, start + kind.len(), title)?;
    let diagram = chart.graph.diagram(chart.blemishes)?;
    Ok(Diagram { description: chart.description.unwrap_or(diagram.description), ..diagram })
}

/// The title, and where the diagram starts after its settings and comments.
fn front_matter(text: &str) -> (&str, usize) {
    let (mut title, mut rest) = ("", text.trim_start());
    if let Some((settings, after)) = rest.strip_prefix("---").and_then(|rest| rest.split_once("\n---")) {
        title = settings.lines().find_map(|line| line.strip_prefix("title:")).unwrap_or_default().trim();
        rest = after.trim_start();
    }
    while rest.starts_with("%%") {
        let end = if rest.starts_with("%%{") { "}%%" } else { "\n" };
        rest = rest.split_once(end).map_or("", |(_, after)| after).trim_start();
    }
    (title.trim_matches(['"', '\'']), text.len() - rest.len())
}

/// A label as written: quoted or not, with tags, `#codes;`, Markdown in backticks and `$$formulas$$`.
fn label(written: &str) -> Text {
    let inside = |text: &'_ str, mark: char| Some(text.strip_prefix(mark)?.strip_suffix(mark)?.to_owned());
    let text = inside(written.trim(), '"').unwrap_or_else(|| written.trim().to_owned());
    let markup = inside(&text, '`').map_or(text, |markdown| tagged(&tagged(&markdown, "**", "b"), "*", "i"));
    let pieces = markup.split("$$").enumerate().map(|(at, piece)| match at % 2 {
        0 => with_references(piece).replace("\\n", "<br>").replace('\n', "<br>"),
        _ => Formula::parse(piece, false).map_or_else(|_| piece.to_owned(), |formula| scripted(&formula.plain_text())),
    });
    Text::html(&pieces.collect::<String>(), MEASURE)
}

/// With a tag around what stands between two of `mark`.
fn tagged(text: &str, mark: &str, tag: &str) -> String {
    let piece =
        |(at, piece): (usize, &str)| if at % 2 == 0 { piece.to_owned() } else { format!("<{tag}>{piece}</{tag}>") };
    text.split(mark).enumerate().map(piece).collect()
}

/// Mermaid writes `&quot;` as `#quot;`, and `&#9829;` as `#9829;`.
fn with_references(text: &str) -> String {
    let mut parts = text.split('#');
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = part.split_once(';').map_or("", |(name, _)| name);
        let is_name = !name.is_empty() && !out.ends_with('&') && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        out.push_str(match is_name {
            true if name.starts_with(|first: char| first.is_ascii_digit()) => "&#",
            true => "&",
            false => "#",
        });
        out.push_str(part);
    }
    out
}

/// A formula's plain text, such as `y_(ij)`, with tags for its scripts.
fn scripted(plain: &str) -> String {
    let mut out = String::new();
    let mut letters = plain.chars();
    while let Some(letter) = letters.next() {
        let tag = match letter {
            '_' => "sub",
            '^' => "sup",
            _ => {
                out.push(letter);
                continue;
            }
        };
        let script: String = match letters.next() {
            Some('(') => letters.by_ref().take_while(|letter| *letter != ')').collect(),
            single => single.into_iter().collect(),
        };
        out.push_str(&format!("<{tag}>{script}</{tag}>"));
    }
    out
}
