//! A flowchart's link as written, such as `-->`, `-. text .->` or `<==>|text|`.

use super::{label, nodes};
use crate::diagram::{Edge, Stroke, Tip};

/// The link at the start of `text`, as an edge with no ends yet, and the text after it.
pub fn link(text: &str) -> Option<(Edge, &str)> {
    let mut edge = Edge::new(0, 0);
    let (start, mut rest) = tip(text, '<');
    let mut shaft = shaft(rest);
    if shaft.len() < 2 || shaft.starts_with('.') {
        return None;
    }
    let pen = shaft;
    rest = &rest[shaft.len()..];
    if matches!(shaft, "--" | "==" | "-.") && !closes(rest) {
        let (words, after) = words(rest, if shaft == "-." { ".-" } else { shaft })?;
        (edge.label, shaft) = (label(words), self::shaft(after));
        rest = &after[shaft.len()..];
    }
    // After a shaft that is whole already, an `o` or `x` with more letters starts a name.
    let is_name = shaft.len() > 2 && !closes(rest);
    let (end, mut rest) = if is_name { (Tip::None, rest) } else { tip(rest, '>') };
    if let Some(after) = rest.trim_start_matches(' ').strip_prefix('|') {
        let (words, after) = nodes::until(after, "|")?;
        (edge.label, rest) = (label(words), after);
    }
    let dots = shaft.matches('.').count();
    edge.length = Some(if dots > 0 { dots } else { shaft.len() - 1 - usize::from(end == Tip::None) }.max(1));
    edge.tips = [start, end];
    edge.look.stroke = if pen.contains('.') { Stroke::Dashed } else { Stroke::Solid };
    edge.look.thickness = pen.starts_with('=').then_some(2.4);
    edge.look.invisible = pen.starts_with('~');
    Some((edge, rest))
}

fn shaft(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(['-', '=', '.', '~']).len()]
}

fn tip(text: &str, arrow: char) -> (Tip, &str) {
    let tips = [(arrow, Tip::Arrow), ('o', Tip::Dot), ('x', Tip::Cross)];
    tips.into_iter().find_map(|(sign, tip)| Some((tip, text.strip_prefix(sign)?))).unwrap_or((Tip::None, text))
}

fn closes(text: &str) -> bool {
    text.starts_with('>') || text.strip_prefix(['o', 'x']).is_some_and(|rest| rest.starts_with([' ', '|']))
}

/// The words in the middle of a link, and the text from its second half on.
fn words<'a>(text: &'a str, second_half: &str) -> Option<(&'a str, &'a str)> {
    let (words, _) = nodes::until(text, second_half)?;
    let words = if second_half == ".-" { words.trim_end_matches(['.', '-']) } else { words };
    Some((words, &text[words.len()..]))
}
