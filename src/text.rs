//! Text on its way out: how wide the embedded fonts set it, and how XML holds it.

use std::sync::{LazyLock, OnceLock};

use crate::assets::TEMPLATES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Regular,
    Italic,
    Bold,
    Math,
    Code,
}

/// In the order of [`Font`].
const FILES: [&str; 5] =
    ["STIXTwoText-Regular", "STIXTwoText-Italic", "STIXTwoText-Bold", "STIXTwoMath-Regular", "JetBrainsMono-Regular"];

static FACES: LazyLock<[ttf_parser::Face; 5]> = LazyLock::new(|| {
    FILES.map(|name| {
        let file = TEMPLATES.get_file(format!("fonts/{name}.ttf")).expect("the fonts are embedded");
        ttf_parser::Face::parse(file.contents(), 0).expect("the embedded fonts are sound")
    })
});

/// The width of a character in ems. One that the embedded fonts lack gets what is usual for its script.
pub fn advance(letter: char, font: Font) -> f32 {
    static ASCII: [OnceLock<Vec<f32>>; 5] = [const { OnceLock::new() }; 5];
    let ascii = ASCII[font as usize].get_or_init(|| ('\0'..='\x7f').map(|letter| looked_up(letter, font)).collect());
    ascii.get(letter as usize).copied().unwrap_or_else(|| looked_up(letter, font))
}

fn looked_up(letter: char, font: Font) -> f32 {
    let in_font = |font: Font| {
        let face = &FACES[font as usize];
        Some(f32::from(face.glyph_hor_advance(face.glyph_index(letter)?)?) / f32::from(face.units_per_em()))
    };
    in_font(font).or_else(|| in_font(Font::Math)).unwrap_or(if letter >= '\u{2e80}' { 1.0 } else { 0.6 })
}

/// The width of a line in ems, without kerning.
pub fn width(text: &str, font: Font) -> f32 {
    text.chars().map(|letter| advance(letter, font)).sum()
}

/// Appends text as the content of XML or HTML, or as an attribute's value, without the characters that XML forbids.
pub fn escape_xml(text: impl IntoIterator<Item = char>, out: &mut String) {
    for character in text {
        match character {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '"' => out.push_str("&quot;"),
            '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {}
            _ => out.push(character),
        }
    }
}

pub fn escaped_xml(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    escape_xml(text.chars(), &mut out);
    out
}
