//! The words and markers that every format puts around the author's text.

use crate::document::{Callout, Container, Delimiter, Numerals, Ordering, Role};

/// Marks a chunk whose results are missing.
pub const NOT_RUN: &str = "This code was not run, so its results are missing.";

/// Marks content that students do not get.
pub const PRIVATE: &str = "Instructor only";

/// What stands before a container's own title: "Definition 2", "Proof", "Solution".
/// A callout's title takes the place of its name.
pub fn container_label(container: &Container) -> Option<String> {
    if let Some(number) = &container.number {
        return Some(format!("{}\u{a0}{}", number.name, number.value));
    }
    let name = match &container.role {
        Role::Theorem(theorem) => theorem.title(),
        Role::Callout { kind, .. } if container.title.is_empty() => callout_name(*kind),
        Role::Solution => "Solution",
        Role::Instructor => "For the instructor",
        _ => return None,
    };
    Some(name.to_owned())
}

pub fn callout_name(callout: Callout) -> &'static str {
    match callout {
        Callout::Note => "Note",
        Callout::Tip => "Tip",
        Callout::Important => "Important",
        Callout::Warning => "Warning",
        Callout::Caution => "Caution",
    }
}

/// The marker of a list's item, counted from 0: "3.", "c)" or "(iii)".
pub fn list_marker(ordering: Ordering, index: usize) -> String {
    let number = ordering.start.saturating_add(index as u64);
    let numeral = match ordering.numerals {
        Numerals::LowerAlpha if number > 0 => letters(number),
        Numerals::UpperAlpha if number > 0 => letters(number).to_uppercase(),
        Numerals::LowerRoman if (1..4000).contains(&number) => roman(number),
        Numerals::UpperRoman if (1..4000).contains(&number) => roman(number).to_uppercase(),
        _ => number.to_string(),
    };
    match ordering.delimiter {
        Delimiter::Period => format!("{numeral}."),
        Delimiter::Paren => format!("{numeral})"),
        Delimiter::Parens => format!("({numeral})"),
    }
}

fn letters(number: u64) -> String {
    let (rest, last) = ((number - 1) / 26, (number - 1) % 26);
    let mut text = if rest > 0 { letters(rest) } else { String::new() };
    text.push(char::from(b'a' + last as u8));
    text
}

fn roman(mut number: u64) -> String {
    const VALUES: [u64; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    const SIGNS: [&str; 13] = ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"];
    let mut text = String::new();
    for (value, sign) in VALUES.into_iter().zip(SIGNS) {
        text.push_str(&sign.repeat((number / value) as usize));
        number %= value;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_count_on_from_the_start() {
        let marker = |start, numerals, delimiter, index| list_marker(Ordering { start, numerals, delimiter }, index);
        assert_eq!(marker(3, Numerals::Decimal, Delimiter::Period, 1), "4.");
        assert_eq!(marker(1, Numerals::LowerAlpha, Delimiter::Parens, 25), "(z)");
        assert_eq!(marker(1, Numerals::UpperAlpha, Delimiter::Paren, 27), "AB)");
        assert_eq!(marker(1994, Numerals::UpperRoman, Delimiter::Period, 0), "MCMXCIV.");
        assert_eq!(marker(0, Numerals::LowerRoman, Delimiter::Period, 0), "0.");
    }
}
