//! Lines to write on, in the several ways that TeX's users draw them.

use super::call::Call;
use super::share;
use crate::document::{Inline, Length};
use crate::markdown::flow::Piece;
use crate::math::macros::Cursor;

/// If the call draws a blank, its pieces. A rule of no width is a strut, and has none.
pub fn blank(call: &mut Call) -> Option<Vec<Piece>> {
    let mut cursor = call.cursor;
    let length = match call.name {
        "hrulefill" | "dotfill" | "hrule" => None,
        "rule" => {
            let (_, width, _) = (cursor.option(), cursor.argument_text()?, cursor.argument());
            call.cursor = cursor;
            return Some(Vec::from_iter(length(width).map(|length| Piece::Inline(Inline::Blank(Some(length))))));
        }
        "underline" | "uline" | "ul" => spaces(cursor.argument_text()?)?,
        "makebox" => {
            let (width, _) = (length(cursor.option_text()?)?, cursor.option());
            matches!(cursor.argument_text()?.trim(), "\\hrulefill" | "\\dotfill").then_some(Some(width))?
        }
        _ => return None,
    };
    call.cursor = cursor;
    Some(vec![Piece::Inline(Inline::Blank(length))])
}

fn length(text: &str) -> Option<Length> {
    share(text).map(|share| Length::Share(share as f32)).or_else(|| Length::read(text))
}

/// The length of a text that is nothing but space, or `Some(None)` if it stretches.
fn spaces(text: &str) -> Option<Option<Length>> {
    let (mut cursor, mut points) = (Cursor::new(text.trim_start(), 0), 0.0);
    while !cursor.rest().trim().is_empty() {
        let name = if cursor.eat("~") || cursor.eat(" ") { " " } else { cursor.command()? };
        points += match name {
            "hfill" => return Some(None),
            " " | "," | ";" | ":" => Length::EM / 3.0,
            "quad" => Length::EM,
            "qquad" => 2.0 * Length::EM,
            "phantom" | "hphantom" => cursor.argument_text()?.chars().count() as f32 * Length::EM / 2.0,
            "hspace" => match (cursor.eat("*"), length(cursor.argument_text()?)).1 {
                Some(Length::Points(points)) => points,
                other => return Some(other),
            },
            _ => return None,
        };
    }
    (points > 0.0).then_some(Some(Length::Points(points)))
}
