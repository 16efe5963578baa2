//! What the values of DOT's attributes stand for.

use kurbo::Point;

use super::lexer::{Kind, Token};
use crate::diagram::{Paint, Shape, Text, Tip};

pub fn number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok().filter(|number: &f64| (0.0..=1e4).contains(number))
}

pub fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" | "shape" => Some(true),
        "false" | "no" | "0" | "none" => Some(false),
        _ => None,
    }
}

/// `x,y`, with `y` upwards and perhaps a `!` after it.
pub fn position(text: &str) -> Option<Point> {
    let mut numbers = text.trim().trim_end_matches('!').split(',').map(|part| part.trim().parse::<f64>().ok());
    Some(Point::new(numbers.next()??, -numbers.next()??)).filter(|point| point.to_vec2().length() < 1e5)
}

/// Of a list of colours, the first.
pub fn paint(text: &str) -> Option<Paint> {
    let name = text.split([':', ';']).next()?.trim().to_lowercase();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match (stem, name[stem.len()..].parse::<u8>()) {
        ("invis", _) => Some(Paint::Clear),
        ("gray" | "grey", Ok(level @ 0..=100)) => Paint::named(&format!("rgb({level}%,{level}%,{level}%)")),
        // X11's four shades of a colour, each darker than the last.
        (_, Ok(shade @ 1..=4)) if !stem.starts_with('#') => match Paint::named(stem)? {
            Paint::Own([red, green, blue, alpha]) => {
                let dimmed = |part: u8| (f64::from(part) * [1.0, 0.93, 0.8, 0.55][usize::from(shade) - 1]) as u8;
                Some(Paint::Own([dimmed(red), dimmed(green), dimmed(blue), alpha]))
            }
            other => Some(other),
        },
        _ => Paint::named(&name.replace(' ', "")),
    }
}

pub fn shape(name: &str) -> Option<Shape> {
    Some(match name.to_lowercase().as_str() {
        "ellipse" | "oval" | "egg" => Shape::Ellipse,
        "circle" | "mcircle" => Shape::Circle,
        "doublecircle" => Shape::DoubleCircle,
        "box" | "rect" | "rectangle" | "record" | "note" | "tab" | "folder" | "box3d" | "component" => Shape::Box,
        "mrecord" => Shape::Rounded,
        "square" | "msquare" => Shape::Square,
        "diamond" | "mdiamond" => Shape::Diamond,
        "triangle" => Shape::Triangle,
        "invtriangle" => Shape::InvertedTriangle,
        "pentagon" | "house" => Shape::Polygon(5),
        "hexagon" => Shape::Hexagon,
        "septagon" => Shape::Polygon(7),
        "octagon" => Shape::Polygon(8),
        "parallelogram" => Shape::Parallelogram,
        "trapezium" => Shape::Trapezium,
        "invtrapezium" => Shape::InvertedTrapezium,
        "cylinder" => Shape::Cylinder,
        "plaintext" | "plain" | "none" => Shape::Plain,
        "point" => Shape::Point,
        _ => return None,
    })
}

pub fn tip(name: &str) -> Option<Tip> {
    Some(match name.to_lowercase().as_str() {
        "none" => Tip::None,
        "normal" => Tip::Arrow,
        "empty" | "onormal" => Tip::Hollow,
        "vee" | "open" => Tip::Vee,
        "dot" => Tip::Dot,
        "odot" => Tip::Ring,
        "tee" => Tip::Bar,
        "diamond" => Tip::Diamond,
        _ => return None,
    })
}

/// `\N` stands for `name`. In a `record`, each field is a line.
pub fn text(value: &Token, name: &str, record: bool) -> Text {
    if value.kind == Kind::Html {
        return Text::html(&value.text, f64::INFINITY);
    }
    let (mut out, mut letters) = (String::new(), value.text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => match letters.next() {
                Some('n' | 'l' | 'r') => out.push('\n'),
                Some('N' | 'G') => out.push_str(name),
                other => out.extend(other),
            },
            '|' if record => out.push('\n'),
            '<' if record => drop(letters.find(|letter| *letter == '>')),
            '{' | '}' if record => {}
            _ => out.push(letter),
        }
    }
    Text::literal(&out)
}
