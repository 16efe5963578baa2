//! A flowchart's node as written: its name, and the brackets that give its shape and label.

use crate::diagram::Shape;

/// Longer openings come first.
const BRACKETS: [(&str, &str, Shape); 14] = [
    ("(((", ")))", Shape::DoubleCircle),
    ("((", "))", Shape::Circle),
    ("([", "])", Shape::Stadium),
    ("[[", "]]", Shape::DoubleBox),
    ("[(", ")]", Shape::Cylinder),
    ("[/", "/]", Shape::Parallelogram),
    ("[/", "\\]", Shape::Trapezium),
    ("[\\", "\\]", Shape::Parallelogram),
    ("[\\", "/]", Shape::InvertedTrapezium),
    ("{{", "}}", Shape::Hexagon),
    ("[", "]", Shape::Box),
    ("(", ")", Shape::Rounded),
    ("{", "}", Shape::Diamond),
    (">", "]", Shape::Box),
];

/// The name at the start of `text`. A hyphen or a dot belongs to it unless it starts a link.
pub fn name(text: &str) -> &str {
    let ends = |(at, letter): &(usize, char)| match letter {
        '-' | '.' => !text[at + 1..].starts_with(char::is_alphanumeric),
        '_' | '\'' | '*' | '+' | '?' | '!' | '$' | '/' => false,
        _ => letter.is_whitespace() || letter.is_ascii_punctuation(),
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

pub fn opens_label(text: &str) -> bool {
    BRACKETS.iter().any(|(open, ..)| text.starts_with(open))
}

/// The shape, the label, and the text after the closing bracket.
pub fn bracketed(text: &str) -> Option<(Shape, &str, &str)> {
    BRACKETS.iter().find_map(|(open, close, shape)| {
        let (label, rest) = until(text.strip_prefix(open)?, close)?;
        // An unquoted bracket would be the start of another node's label.
        (label.trim_start().starts_with('"') || !label.contains(['[', ']'])).then_some((*shape, label, rest))
    })
}

/// The text before and after `close`, which does not count inside quotes. Only quoted text can hold a line end.
pub fn until<'a>(text: &'a str, close: &str) -> Option<(&'a str, &'a str)> {
    let start = text.len() - text.trim_start().len();
    let quoted = text[start..].strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| start + end + 2);
    let end = quoted + text[quoted..].split('\n').next()?.find(close)?;
    Some((&text[..end], &text[end + close.len()..]))
}

/// The value of `key` in the settings `shape: circle, label: "A, B"`.
pub fn setting<'a>(settings: &'a str, key: &str) -> Option<&'a str> {
    let value =
        settings.match_indices(key).find_map(|(at, _)| settings[at + key.len()..].trim_start().strip_prefix(':'))?;
    Some(until(value, ",").map_or(value.lines().next()?, |(value, _)| value).trim())
}

pub fn shape(name: &str) -> Option<Shape> {
    Some(match name {
        "rect" | "rectangle" | "proc" | "process" => Shape::Box,
        "rounded" | "event" => Shape::Rounded,
        "stadium" | "pill" | "terminal" => Shape::Stadium,
        "circle" | "circ" => Shape::Circle,
        "dbl-circ" | "double-circle" => Shape::DoubleCircle,
        "diam" | "diamond" | "decision" | "question" => Shape::Diamond,
        "hex" | "hexagon" | "prepare" => Shape::Hexagon,
        "cyl" | "cylinder" | "database" | "db" => Shape::Cylinder,
        "fr-rect" | "subproc" | "subroutine" => Shape::DoubleBox,
        "lean-r" | "lean-l" | "in-out" | "out-in" => Shape::Parallelogram,
        "trap-b" | "trapezoid" => Shape::Trapezium,
        "trap-t" | "inv-trapezoid" => Shape::InvertedTrapezium,
        "tri" | "triangle" => Shape::Triangle,
        "sm-circ" | "f-circ" | "start" | "junction" => Shape::Point,
        "text" => Shape::Plain,
        _ => return None,
    })
}
