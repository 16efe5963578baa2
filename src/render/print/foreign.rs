//! SVG files whose labels are HTML in a `foreignObject`, as Mermaid exports them. Only a browser draws those.

use std::fmt::Write;

use roxmltree::{Document, Node, ParsingOptions};

use crate::source::Bytes;
use crate::text::{Font, escaped_xml, width};

/// Mermaid's own, in pixels and ems.
const TEXT_SIZE: f32 = 16.0;
const LEADING: f32 = 1.5;

/// The picture with SVG's own text for each such label. Any other file comes back as it is.
pub fn with_plain_labels(bytes: &Bytes) -> Bytes {
    let rewritten = || {
        let svg = std::str::from_utf8(bytes).ok().filter(|svg| svg.contains("<foreignObject"))?;
        let document =
            Document::parse_with_options(svg, ParsingOptions { allow_dtd: true, ..Default::default() }).ok()?;
        // One in a `switch` has a stand-in already.
        let has_stand_in = |node: &Node| {
            node.parent().is_some_and(|parent| parent.has_tag_name("switch")) && node.next_sibling_element().is_some()
        };
        let (mut out, mut done) = (String::new(), 0);
        for label in document.descendants().filter(|node| node.has_tag_name("foreignObject") && !has_stand_in(node)) {
            if let Some(before) = svg.get(done..label.range().start) {
                out.extend([before, &as_text(label)]);
                done = label.range().end;
            }
        }
        Some(Bytes::from((out + &svg[done..]).into_bytes()))
    };
    rewritten().unwrap_or_else(|| bytes.clone())
}

/// Centred in the label's box.
fn as_text(label: Node) -> String {
    let pixels = |text: &str| text.trim_end_matches("px").parse::<f32>().ok();
    let [x, y, room, height] =
        ["x", "y", "width", "height"].map(|name| label.attribute(name).and_then(pixels).unwrap_or(0.0));
    let size = declared(label, "font-size").and_then(pixels).unwrap_or(TEXT_SIZE);
    let (ink, lines) = (escaped_xml(declared(label, "color").unwrap_or("#333")), lines(label, room / size));
    let mut out = format!("<g transform=\"{}\">", escaped_xml(label.attribute("transform").unwrap_or_default()));
    for (at, line) in lines.iter().enumerate() {
        let baseline = y + height / 2.0 + size * (LEADING * (at as f32 - (lines.len() - 1) as f32 / 2.0) + 0.33);
        let style = format!("font-family:'STIX Two Text';font-size:{size}px;text-anchor:middle;fill:{ink};stroke:none");
        let _ = write!(
            out,
            "<text x=\"{}\" y=\"{baseline}\" style=\"{style}\">{}</text>",
            x + room / 2.0,
            escaped_xml(line)
        );
    }
    out + "</g>"
}

/// The value of a CSS property in the innermost `style` that sets it.
fn declared<'a>(label: Node<'a, '_>, property: &str) -> Option<&'a str> {
    let rules = label.descendants().filter_map(|node| node.attribute("style")).flat_map(|style| style.split(';'));
    let (_, value) = rules.filter_map(|rule| rule.split_once(':')).rfind(|(name, _)| name.trim() == property)?;
    Some(value.trim_end_matches("!important").trim())
}

/// The words, broken where the HTML breaks them and at `room` ems.
fn lines(label: Node, room: f32) -> Vec<String> {
    let pieces = label.descendants().map(|node| match node.tag_name().name() {
        "br" | "p" | "div" | "li" => "\n".to_owned(),
        _ => node.text().filter(|_| node.is_text()).unwrap_or_default().replace('\n', " "),
    });
    let mut lines: Vec<String> = Vec::new();
    for paragraph in pieces.collect::<String>().lines() {
        for (at, word) in paragraph.split_whitespace().enumerate() {
            match lines.last_mut().filter(|line| at > 0 && width(&format!("{line} {word}"), Font::Regular) <= room) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
    }
    lines
}
