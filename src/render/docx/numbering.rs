//! Word's definitions of lists. Each list has its own, so that it counts from its own start.

use crate::document::{Delimiter, Numerals, Ordering};

/// How far a list indents its items.
pub const STEP: u32 = 440;

/// Word has nine levels, and counts no further than this.
const DEEPEST_LEVEL: usize = 8;
const LARGEST_START: u64 = 32_767;

#[derive(Default)]
pub struct Numbering {
    definitions: Vec<String>,
}

impl Numbering {
    /// Defines a list whose items start at `indent`, and returns the `w:numPr` for them.
    pub fn define(&mut self, ordering: Option<Ordering>, level: usize, indent: u32) -> String {
        let level = level.min(DEEPEST_LEVEL);
        let levels = (0..=DEEPEST_LEVEL).map(|at| {
            let left = (indent + STEP * at as u32).saturating_sub(STEP * level as u32).max(STEP);
            let (start, format, text) = marker(ordering, at);
            format!(
                "<w:lvl w:ilvl=\"{at}\"><w:start w:val=\"{start}\"/><w:numFmt w:val=\"{format}\"/>\
                 <w:lvlText w:val=\"{text}\"/><w:lvlJc w:val=\"right\"/>\
                 <w:pPr><w:ind w:left=\"{left}\" w:hanging=\"120\"/></w:pPr></w:lvl>"
            )
        });
        self.definitions.push(levels.collect());
        format!("<w:numPr><w:ilvl w:val=\"{level}\"/><w:numId w:val=\"{}\"/></w:numPr>", self.definitions.len())
    }

    pub fn xml(&self) -> String {
        let numbered = || (1..).zip(&self.definitions);
        let definitions = numbered().map(|(id, levels)| {
            format!(
                "<w:abstractNum w:abstractNumId=\"{id}\"><w:nsid w:val=\"{id:08X}\"/>\
                 <w:multiLevelType w:val=\"multilevel\"/>{levels}</w:abstractNum>"
            )
        });
        let lists =
            numbered().map(|(id, _)| format!("<w:num w:numId=\"{id}\"><w:abstractNumId w:val=\"{id}\"/></w:num>"));
        definitions.chain(lists).collect()
    }
}

/// The first number, the kind of numeral, and the pattern around it.
fn marker(ordering: Option<Ordering>, level: usize) -> (u64, &'static str, String) {
    let Some(Ordering { start, numerals, delimiter }) = ordering else {
        return (1, "bullet", ["•", "–"][level % 2].to_owned());
    };
    let format = match numerals {
        Numerals::Decimal => "decimal",
        Numerals::LowerAlpha => "lowerLetter",
        Numerals::UpperAlpha => "upperLetter",
        Numerals::LowerRoman => "lowerRoman",
        Numerals::UpperRoman => "upperRoman",
    };
    let pattern = match delimiter {
        Delimiter::Period => format!("%{}.", level + 1),
        Delimiter::Paren => format!("%{})", level + 1),
        Delimiter::Parens => format!("(%{})", level + 1),
    };
    (start.min(LARGEST_START), format, pattern)
}
