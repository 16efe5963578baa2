//! Office Math, as Word stores a formula.
//!
//! LibreOffice reads it by turning it into a formula of its own and parsing that, and shows `¿`
//! for an operator without operands or a bracket without a partner. So brackets are paired here,
//! and an operator that stands alone is written as text.

mod brackets;
mod layout;

use brackets::paired;

use super::alphabet::styled;
use super::color;
use super::tree::{Atom, Class, Face, Family, Kind, Scripts, Style};
use crate::text::escape_xml;

/// Brackets and sums nest in Office Math, where TeX had them side by side. This bounds the depth.
const DEEPEST: usize = 16;
const RUN_END: &str = "</m:t></m:r>";
const NOTHING: &str = "\u{200b}";

pub fn write(atoms: &[Atom], size: Option<u32>) -> String {
    let mut writer = Writer { out: String::new(), size, color: None, last_text: None };
    writer.run(atoms);
    writer.out
}

struct Writer {
    out: String,
    size: Option<u32>,
    color: Option<[u8; 3]>,
    /// Where the latest run of text ended, and how it looked.
    last_text: Option<(usize, Face, Option<[u8; 3]>)>,
}

impl Writer {
    fn put(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// `<m:name>` with its properties and its arguments.
    fn element(&mut self, name: &str, properties: &str, arguments: &[(&str, &[Atom])]) {
        self.out.extend(["<m:", name, ">"]);
        if !properties.is_empty() {
            self.out.extend(["<m:", name, "Pr>", properties, "</m:", name, "Pr>"]);
        }
        arguments.iter().for_each(|(name, atoms)| self.argument(name, atoms));
        self.out.extend(["</m:", name, ">"]);
    }

    fn argument(&mut self, name: &str, atoms: &[Atom]) {
        self.out.extend(["<m:", name, ">"]);
        // LibreOffice pushes a numerator that starts with text to the left.
        if matches!(name, "num" | "den") && atoms.first().is_some_and(starts_with_text) {
            self.math(true, NOTHING.chars());
        }
        if !(atoms.is_empty() && matches!(name, "sub" | "sup" | "deg")) {
            self.run(atoms);
        }
        self.out.extend(["</m:", name, ">"]);
    }

    fn run(&mut self, atoms: &[Atom]) {
        // Word shows a dotted box for an empty argument.
        if atoms.iter().all(|atom| matches!(atom.kind, Kind::Space(ems) if ems <= 0.0)) {
            return self.text(NOTHING, Face::default());
        }
        let atoms = paired(atoms);
        let mut at = 0;
        while let Some(atom) = atoms.get(at) {
            let (before, after) = (atoms[..at].last(), &atoms[at + 1..]);
            let spaced_by_word = is_operator(atom) || before.is_some_and(is_operator);
            if atom.gap > 0 && !spaced_by_word {
                self.space(f32::from(atom.gap) / 18.0);
            }
            at += 1;
            match atom.nucleus() {
                // LibreOffice knows only these as large operators.
                Kind::Large(symbol @ ('∑' | '∏' | '∐' | '∫'..='∰')) => at += self.large(*symbol, atom, after),
                _ if is_operator(atom) => self.operator(atom, before, after.first()),
                // Unfenced, LibreOffice would pull all that follows into the lower half.
                Kind::Fraction { bar: false, .. } if atoms.len() > 1 => {
                    self.atom(&Kind::Fenced { open: None, body: vec![Atom::ordinary(atom.kind.clone())], close: None });
                }
                _ => self.atom(&atom.kind),
            }
        }
    }

    fn token(&mut self, properties: &str, font: &str, text: impl IntoIterator<Item = char>) {
        self.put("<m:r>");
        if !properties.is_empty() {
            self.out.extend(["<m:rPr>", properties, "</m:rPr>"]);
        }
        self.out.extend(["<w:rPr>", font]);
        self.out.extend(self.color.map(|ink| format!("<w:color w:val=\"{}\"/>", color::hex(ink))));
        self.out.extend(self.size.map(|size| format!("<w:sz w:val=\"{size}\"/>")));
        self.put("</w:rPr><m:t xml:space=\"preserve\">");
        escape_xml(text, &mut self.out);
        self.put(RUN_END);
    }

    fn math(&mut self, upright: bool, text: impl IntoIterator<Item = char>) {
        let font = "<w:rFonts w:ascii=\"Cambria Math\" w:hAnsi=\"Cambria Math\"/>";
        self.token(if upright { "<m:sty m:val=\"p\"/>" } else { "" }, font, text);
    }

    /// Joins the text before it if it can, as LibreOffice puts space between any two.
    fn text(&mut self, text: &str, face: Face) {
        // LibreOffice puts text between straight quotes without escaping those inside.
        let letters = text.chars().map(|letter| if letter == '"' { '”' } else { letter });
        if self.last_text == Some((self.out.len(), face, self.color)) {
            self.out.truncate(self.out.len() - RUN_END.len());
            escape_xml(letters, &mut self.out);
            self.put(RUN_END);
        } else {
            let font = match face.family {
                Family::Mono => "<w:rFonts w:ascii=\"Consolas\" w:hAnsi=\"Consolas\"/>",
                Family::Sans => "<w:rFonts w:ascii=\"Arial\" w:hAnsi=\"Arial\"/>",
                _ => "<w:rFonts w:ascii=\"Cambria\" w:hAnsi=\"Cambria\"/>",
            };
            let look = [font, if face.bold { "<w:b/>" } else { "" }, if face.italic { "<w:i/>" } else { "" }];
            self.token("<m:nor/>", &look.concat(), letters);
        }
        self.last_text = Some((self.out.len(), face, self.color));
    }

    fn space(&mut self, ems: f32) {
        let rest = match (ems.fract() * 18.0).round() as i32 {
            ..=0 => "",
            1..=3 => "\u{2009}",
            4..=6 => "\u{2005}",
            _ => "\u{2002}",
        };
        if ems > 0.0 {
            self.text(&("\u{2003}".repeat(ems as usize) + rest), Face::default());
        }
    }

    /// Word spaces an operator by itself, and LibreOffice wants something on each side of it.
    fn operator(&mut self, atom: &Atom, before: Option<&Atom>, after: Option<&Atom>) {
        let Kind::Symbol(symbol) = atom.kind else { return };
        let needs_operands = atom.class != Class::Punctuation;
        if needs_operands && before.is_none_or(|before| is_operator(before) || is_sign(before)) {
            self.text(NOTHING, Face::default());
        }
        self.math(true, [symbol]);
        if needs_operands && after.is_none_or(|after| after.class == Class::Punctuation) {
            self.text(NOTHING, Face::default());
        }
    }

    /// Word wants the summand inside the sum. Returns how many of the following atoms that took.
    fn large(&mut self, symbol: char, atom: &Atom, after: &[Atom]) -> usize {
        let ends = |atom: &Atom| match atom.kind {
            Kind::Symbol('×' | '⋅') => false,
            Kind::Space(ems) => ems >= 1.0,
            _ => matches!(atom.class, Class::Relation | Class::Binary | Class::Punctuation),
        };
        let sums = after.iter().enumerate().filter(|(_, atom)| matches!(atom.nucleus(), Kind::Large(_)));
        let deepest = sums.map(|(at, _)| at).nth(DEEPEST).unwrap_or(after.len());
        let operand = &after[..after[..deepest].iter().position(ends).unwrap_or(deepest)];
        let (sub, sup, limits): (&[Atom], &[Atom], _) = match &atom.kind {
            Kind::Scripts(scripts) => (&scripts.sub, &scripts.sup, scripts.limits),
            _ => (&[], &[], false),
        };
        let properties = [
            property("chr", symbol),
            property("limLoc", if limits { "undOvr" } else { "subSup" }),
            property("subHide", u8::from(sub.is_empty())),
            property("supHide", u8::from(sup.is_empty())),
        ];
        let mut body = operand.to_vec();
        body.first_mut().into_iter().for_each(|first| first.gap = 0);
        self.element("nary", &properties.concat(), &[("sub", sub), ("sup", sup), ("e", &body)]);
        operand.len()
    }

    fn atom(&mut self, kind: &Kind) {
        match kind {
            // A name of one letter, which LibreOffice would slant if it were maths.
            Kind::Letter(letter, face) if *face == Face::default() && letter.is_ascii() => {
                self.text(&letter.to_string(), *face)
            }
            Kind::Letter(letter, Face { family: Family::Serif, bold: false, italic }) => self.math(!italic, [*letter]),
            Kind::Letter(letter, face) => self.math(!face.italic, [styled(*letter, *face)]),
            Kind::Number(number, face) => self.math(true, number.chars().map(|digit| styled(digit, *face))),
            Kind::Word(text, face) | Kind::Text(text, face) => self.text(text, *face),
            Kind::Symbol(symbol @ ('∞' | '…' | '⋯' | '⋮' | '⋱')) => self.math(true, [*symbol]),
            Kind::Symbol(mark) | Kind::Large(mark) | Kind::Middle(mark) | Kind::Big(mark, _) => {
                self.text(mark.encode_utf8(&mut [0; 4]), Face::default());
            }
            Kind::Space(ems) => self.space(*ems),
            Kind::Group(atoms) => self.run(atoms),
            Kind::Scripts(scripts) => self.scripts(scripts),
            Kind::Fraction { over, under, bar } => {
                self.element(
                    "f",
                    &property("type", if *bar { "bar" } else { "noBar" }),
                    &[("num", over), ("den", under)],
                );
            }
            Kind::Root { body, index } => {
                self.element("rad", &property("degHide", u8::from(index.is_empty())), &[("deg", index), ("e", body)]);
            }
            Kind::Fenced { open, body, close } => {
                let mark = |name, mark: &Option<char>| property(name, mark.map(String::from).unwrap_or_default());
                self.element("d", &(mark("begChr", open) + &mark("endChr", close)), &[("e", body)]);
            }
            Kind::Accent { base, mark, .. } => {
                let mark = if *mark == '\u{304}' { '\u{305}' } else { *mark };
                self.element("acc", &property("chr", mark), &[("e", base)]);
            }
            Kind::Span { base, mark, over, label } => self.span(base, *mark, *over, label),
            Kind::Arrow { mark, over, under } => {
                let base = Atom::ordinary(Kind::Symbol(*mark));
                self.scripts(&Scripts { base, sub: under.clone(), sup: over.clone(), limits: true });
            }
            Kind::Table(table) => self.table(table),
            Kind::Styled(style, atoms) => self.styled(*style, atoms),
            Kind::Flaw(name) => self
                .styled(Style::Color([0xb0, 0x1e, 0x1e]), &[Atom::ordinary(Kind::Text(name.clone(), Face::default()))]),
        }
    }
}

fn property(name: &str, value: impl ToString) -> String {
    let mut markup = format!("<m:{name} m:val=\"");
    escape_xml(value.to_string().chars(), &mut markup);
    markup + "\"/>"
}

/// A bare symbol that Word spaces as TeX does.
fn is_operator(atom: &Atom) -> bool {
    matches!((&atom.kind, atom.class), (Kind::Symbol(_), Class::Binary | Class::Relation | Class::Punctuation))
}

fn starts_with_text(atom: &Atom) -> bool {
    matches!(atom.nucleus(), Kind::Text(..) | Kind::Word(..) | Kind::Symbol(_)) && atom.class != Class::Open
}

fn is_sign(atom: &Atom) -> bool {
    matches!(atom.kind, Kind::Symbol('+' | '−' | '±'))
}
