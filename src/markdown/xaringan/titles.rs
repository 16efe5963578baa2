//! Only `---` starts a slide, and the lines of properties below it are the attributes of the slide's title.

use std::ops::Range;

use super::edits::Edits;
use super::property;
use crate::markdown::text::lines_with_code;
use crate::source::Snippet;

/// What a slide with `layout: true` gives to those after it.
#[derive(Default)]
struct Layout<'a> {
    attrs: Vec<String>,
    title: &'a str,
}

pub fn respelt(body: &Snippet) -> Snippet {
    let (text, mut edits, mut layout) = (body.text(), Edits::default(), Layout::default());
    let lines: Vec<_> = lines_with_code(text).collect();
    let is_break = |(line, is_code): &(Range<usize>, bool)| !is_code && text[line.clone()].trim_end() == "---";
    for slide in lines.split(is_break) {
        respell(text, slide, &mut layout, &mut edits);
    }
    // Straight below text, the dashes would underline a heading.
    for (line, _) in lines.iter().filter(|line| is_break(line)) {
        edits.insert(line.start, "\n");
    }
    edits.applied(body)
}

fn respell<'a>(text: &'a str, lines: &[(Range<usize>, bool)], layout: &mut Layout<'a>, edits: &mut Edits) {
    let written = lines.iter().filter(|(line, _)| !text[line.clone()].trim().is_empty());
    let mut written =
        written.map(|(line, is_code)| (line.clone(), if *is_code { "```" } else { &text[line.clone()] })).peekable();
    let (mut attrs, mut is_layout, mut top) = (Vec::new(), false, None);
    while let Some((name, value, line)) =
        written.peek().and_then(|(line, words)| known(words).map(|(name, value)| (name, value, line.clone())))
    {
        written.next();
        top = Some(line.end);
        match name {
            "exclude" => continue,
            "layout" => (is_layout, *layout) = (value == "true", Layout::default()),
            _ => attrs.extend(attributes(name, value)),
        }
        edits.replace(line, "");
    }
    let title = written.next_if(|(_, words)| heading_level(words).is_some());
    let words = title.as_ref().map(|(_, words)| words.trim_start_matches('#').trim());
    if is_layout {
        *layout = Layout { attrs: std::mem::take(&mut attrs), title: words.unwrap_or_default() };
        if written.peek().is_none() {
            return title.into_iter().for_each(|(line, _)| edits.replace(line, ""));
        }
    }
    attrs.extend(layout.attrs.iter().cloned());
    let list = if attrs.is_empty() { String::new() } else { format!(" {{{}}}", attrs.join(" ")) };
    match (title, written.peek()) {
        (Some((line, words)), below) => {
            let marks = words.len() - words.trim_start_matches('#').len();
            edits.replace(line.start..line.start + marks, if marks == 1 && below.is_none() { "#" } else { "##" });
            edits.insert(line.end, list);
        }
        (None, Some((line, _))) if !list.is_empty() || !layout.title.is_empty() => {
            edits.insert(top.unwrap_or(line.start), format!("\n\n## {}{list}\n\n", layout.title));
        }
        (None, _) => {}
    }
    for (line, words) in written {
        if let Some(level @ 1..=2) = heading_level(words) {
            edits.insert(line.start, "#".repeat(3 - level));
        }
    }
}

/// One of remark's properties. Any other line with a colon is text.
fn known(line: &str) -> Option<(&str, &str)> {
    let names = ["class", "name", "layout", "exclude", "count", "template"];
    property(line.trim_end()).filter(|(name, _)| names.contains(name) || name.starts_with("background-"))
}

fn attributes(name: &str, value: &str) -> Vec<String> {
    match name {
        // For reveal.js and for us, `center` is what remark calls `middle`.
        "class" => value
            .split([',', ' '])
            .filter(|class| !class.is_empty())
            .map(|class| format!(".{}", if class == "center" { "centered" } else { class }))
            .collect(),
        "name" => vec![format!("#{value}")],
        _ => {
            let value = value.strip_prefix("url(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(value);
            vec![format!("{name}=\"{}\"", value.trim_matches(['"', '\'']))]
        }
    }
}

fn heading_level(line: &str) -> Option<usize> {
    let words = line.trim_start_matches('#');
    Some(line.len() - words.len()).filter(|level| *level > 0 && words.starts_with(' '))
}
