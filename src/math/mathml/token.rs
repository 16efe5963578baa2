//! Letters, words and operators.

use super::{Sides, Writer, length};
use crate::math::alphabet::styled;
use crate::math::spacing::{MEDIUM, THICK, THIN};
use crate::math::tree::{Class, Face, Family, PRIMES};
use crate::text::escape_xml;

impl Writer {
    pub(super) fn letter(&mut self, letter: char, face: Face) {
        // A browser slants a lone letter by itself.
        let (start, letter) = match (face.family, face.bold, face.italic) {
            (Family::Serif, false, true) => ("<mi>", letter),
            _ if styled(letter, face) == letter => ("<mi mathvariant=\"normal\">", letter),
            _ => ("<mi>", styled(letter, face)),
        };
        self.put(start);
        self.0.push(letter);
        self.put("</mi>");
    }

    pub(super) fn token(&mut self, start: &str, text: &str, face: Face, end: &str) {
        self.put(start);
        escape_xml(text.chars().map(|letter| styled(letter, face)), &mut self.0);
        self.put(end);
    }

    /// Text stays text, where a name would take Unicode's styled letters: it can be searched and read aloud.
    pub(super) fn text(&mut self, text: &str, face: Face) {
        let classes = [
            (face.bold, "b"),
            (face.italic, "i"),
            (face.family == Family::Sans, "sf"),
            (face.family == Family::Mono, "tt"),
        ];
        let classes: Vec<_> = classes.iter().filter(|class| class.0).map(|class| class.1).collect();
        if classes.is_empty() {
            self.put("<mtext>")
        } else {
            self.format(format_args!("<mtext class=\"{}\">", classes.join(" ")))
        }
        // A browser strips ordinary spaces from both ends.
        let edge = |at: usize| at == 0 || at + 1 == text.len();
        escape_xml(
            text.char_indices().map(|(at, letter)| if letter == ' ' && edge(at) { '\u{a0}' } else { letter }),
            &mut self.0,
        );
        self.put("</mtext>");
    }

    pub(super) fn symbol(&mut self, symbol: char, class: Class, sides: Sides) {
        match (symbol, class) {
            ('(' | ')' | '[' | ']' | '{' | '}' | '⟨' | '⟩', Class::Open | Class::Close) => {
                self.mo(" stretchy=\"false\"", symbol)
            }
            _ if PRIMES.contains(&symbol) => {
                self.0.extend(["<mi class=\"prime\">", symbol.encode_utf8(&mut [0; 4]), "</mi>"])
            }
            ('+' | '−' | '±', _) => self.operator(symbol, "", sides),
            (_, Class::Binary | Class::Relation | Class::Punctuation) => {
                let stretches = matches!(symbol, '↑' | '↓' | '↕' | '⇑' | '⇓' | '|' | '‖' | '←'..='⇿' | '⟵'..='⟿');
                self.operator(symbol, if stretches { " stretchy=\"false\"" } else { "" }, sides);
            }
            _ => self.token("<mi>", symbol.encode_utf8(&mut [0; 4]), Face::default(), "</mi>"),
        }
    }

    /// Spacing is written only where it differs from what a browser's dictionary gives.
    pub(super) fn operator(&mut self, symbol: char, attributes: &str, sides: Sides) {
        let usual = match symbol {
            '=' | '<' | '>' | '≤' | '≥' | '≠' | '∼' | '≈' | '≡' | '∝' | '∈' | '∣' | '→' => {
                Some((THICK, THICK))
            }
            '+' | '−' | '±' => Some((MEDIUM, MEDIUM)),
            ',' => Some((0, THIN)),
            _ => None,
        };
        if sides.infix && usual == Some((sides.left, sides.right)) {
            return self.mo(attributes, symbol);
        }
        self.mo(
            &[attributes, " lspace=\"", length(sides.left), "\" rspace=\"", length(sides.right), "\""].concat(),
            symbol,
        );
    }

    pub(super) fn mo(&mut self, attributes: &str, symbol: char) {
        self.0.extend(["<mo", attributes, ">"]);
        escape_xml([symbol], &mut self.0);
        self.put("</mo>");
    }

    /// Chromium leaves room for the widest form of a delimiter that may grow, even if it does not.
    pub(super) fn fence(&mut self, mark: Option<char>, grows: bool) {
        match mark {
            Some(mark) if !grows => self.symbol(mark, Class::Open, Sides::default()),
            Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | '⟨' | '⟩')) => self.mo("", mark),
            Some(mark) => self.operator(mark, " stretchy=\"true\" symmetric=\"true\"", Sides::default()),
            None => {}
        }
    }
}
