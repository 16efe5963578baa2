//! Content classes: `.pull-left[ ... ]` becomes a div, and `.red[words]` a span.

use std::ops::Range;

use super::edits::Edits;
use crate::markdown::layout::is_side;
use crate::markdown::text::lines_with_code;
use crate::source::Snippet;

/// Classes that place their content, even when it is one line.
const BLOCKS: [&str; 4] = ["center", "left", "right", "footnote"];

pub fn respelt(body: &Snippet) -> Snippet {
    let (text, mut edits) = (body.text(), Edits::default());
    // For each open bracket, the classes before it and the bracket. A plain one has none.
    let mut open: Vec<Range<usize>> = Vec::new();
    for (line, _) in lines_with_code(text).filter(|(_, is_code)| !is_code) {
        if text[line.clone()].trim_end() == "---" {
            open.clear();
        }
        let mut in_code = false;
        for (offset, mark) in text[line.clone()].match_indices(['`', '[', ']']) {
            let at = line.start + offset;
            match mark {
                "`" => in_code = !in_code,
                _ if in_code => {}
                "[" => open.push(at - classes_ending(&text[line.start..at]).len()..at + 1),
                _ => open.pop().into_iter().for_each(|opening| respell(text, opening, at, &mut edits)),
            }
        }
    }
    edits.applied(body)
}

/// The `.a.b` that ends `text`, unless it goes on from a word, as in `data.frame[1]`.
fn classes_ending(text: &str) -> &str {
    let before = text.trim_end_matches(|next: char| next.is_ascii_alphanumeric() || "-_.".contains(next));
    let classes = &text[before.len()..];
    let is_name = |name: &str| name.starts_with(|first: char| first.is_ascii_alphabetic());
    let are_names = classes.strip_prefix('.').is_some_and(|names| names.split('.').all(is_name));
    if are_names && !before.ends_with(char::is_alphanumeric) { classes } else { "" }
}

fn respell(text: &str, opening: Range<usize>, close: usize, edits: &mut Edits) {
    let names: Vec<_> = text[opening.start..opening.end - 1].split('.').skip(1).collect();
    if names.is_empty() {
        return;
    }
    let attrs = format!("{{.{}}}", names.join(" ."));
    let line_start = text[..opening.start].rsplit('\n').next().unwrap_or_default();
    let leads = line_start.trim().is_empty()
        || (!line_start.starts_with(['#', '-', '*', '|']) && line_start.ends_with(['[', ']']));
    let is_placed = names.iter().any(|name| BLOCKS.contains(name) || is_side(name));
    if leads && (is_placed || text[opening.end..close].contains('\n')) {
        edits.replace(opening, format!("\n\n::: {attrs}\n"));
        edits.replace(close..close + 1, "\n:::\n\n");
    } else {
        edits.replace(opening, "[");
        edits.insert(close + 1, attrs);
    }
}
