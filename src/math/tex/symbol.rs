//! Single symbols: their characters, their faces, and how they join into numbers, names and text.

use katex::parser::parse_node::ParseNode;
use katex::spacing_data::MeasurementOwned;
use katex::symbols::Atom as Role;
use katex::types::Mode;

use super::dialect::CONTEXT;
use crate::math::tree::{Atom, Class, Face, Family, Kind, PRIMES, Run};

/// No page is wider, and a larger space could overflow a writer's numbers.
const WIDEST_SPACE: f64 = 30.0;

/// The faces that font commands have chosen.
#[derive(Clone, Copy, Default)]
pub struct Fonts {
    /// `None` for the usual mix of italic letters and upright capital Greek.
    letters: Option<Face>,
    bold: bool,
    in_operator: bool,
    pub prose: Face,
}

impl Fonts {
    pub fn math(self, command: &str) -> Self {
        let family = match command {
            "boldsymbol" => return Self { bold: true, ..self },
            "mathnormal" => return Self { letters: None, ..self },
            "mathsf" | "mathsfit" => Family::Sans,
            "mathtt" => Family::Mono,
            "mathcal" | "mathscr" => Family::Script,
            "mathfrak" => Family::Fraktur,
            "mathbb" => Family::DoubleStruck,
            _ => Family::Serif,
        };
        let face = Face { family, bold: command == "mathbf", italic: command.ends_with("it") };
        // `\bf` and `\it` also reach text, as in `\text{\bf yes}`.
        Self { letters: Some(face), prose: face, ..self }
    }

    pub fn operator(self) -> Self {
        Self { letters: Some(Face::default()), in_operator: true, ..self }
    }

    pub fn text(self, command: Option<&str>) -> Self {
        let mut prose = self.prose;
        match command.unwrap_or_default() {
            "\\textbf" => prose.bold = true,
            "\\textmd" => prose.bold = false,
            "\\textit" => prose.italic = true,
            "\\textup" => prose.italic = false,
            "\\emph" => prose.italic = !prose.italic,
            "\\textsf" => prose.family = Family::Sans,
            "\\texttt" => prose.family = Family::Mono,
            "\\textnormal" => prose = Face::default(),
            _ => prose.family = Family::Serif,
        }
        Self { prose, letters: None, ..self }
    }

    fn face(self, character: char) -> Face {
        let slanted = matches!(character, 'A'..='Z' | 'a'..='z' | 'α'..='ω' | 'ϐ'..='ϵ' | '∂' | 'ı' | 'ȷ');
        let mut face = self.letters.unwrap_or(Face { italic: slanted, ..Face::default() });
        // No font command of LaTeX's sets small Greek upright, and readers expect the usual shape.
        face.italic |= slanted && !character.is_ascii() && !self.in_operator;
        face.bold |= self.bold;
        face
    }
}

/// Adds the symbol called `name` to the run.
pub fn push(run: &mut Run, name: &str, node: &ParseNode, fonts: Fonts) {
    let character = character(name, node.mode());
    match node {
        ParseNode::Spacing(_) if matches!(name, "\\nobreak" | "\\allowbreak") => {}
        ParseNode::Spacing(_) if node.mode() == Mode::Math => run.push(Atom::space(0.25)),
        ParseNode::Spacing(_) => push_text(run, ' ', fonts.prose),
        _ if node.mode() == Mode::Text => push_text(run, character, fonts.prose),
        _ if fonts.in_operator && name == "-" => push_letter(run, '-', fonts),
        ParseNode::Atom(atom) => {
            run.push(Atom::new(class(atom.family), Kind::Symbol(bar(character, atom.family == Role::Rel))))
        }
        _ if character.is_ascii_digit() => push_digit(run, character, fonts.face(character)),
        _ if character.is_alphabetic() || matches!(character, '∂' | '∇') => push_letter(run, character, fonts),
        _ => push_ordinary(run, bar(character, false)),
    }
}

fn character(name: &str, mode: Mode) -> char {
    let first = name.chars().next().unwrap_or(' ');
    // KaTeX turns styled letters back into plain ones, for want of a font that has them.
    if first.is_alphanumeric() {
        return first;
    }
    CONTEXT
        .symbols
        .get(mode, name)
        .and_then(|symbol| symbol.replace)
        .unwrap_or_else(|| name.chars().last().unwrap_or(first))
}

/// KaTeX gives every upright bar the character of the relation.
fn bar(character: char, relation: bool) -> char {
    match character {
        '∣' if !relation => '|',
        '∥' if !relation => '‖',
        other => other,
    }
}

fn class(role: Role) -> Class {
    match role {
        Role::Bin => Class::Binary,
        Role::Rel => Class::Relation,
        Role::Open => Class::Open,
        Role::Close => Class::Close,
        Role::Punct => Class::Punctuation,
        Role::Inner => Class::Inner,
    }
}

fn push_text(run: &mut Run, character: char, face: Face) {
    match run.last_mut() {
        Some(Atom { kind: Kind::Text(text, own), class: Class::Ordinary, .. }) if *own == face => text.push(character),
        _ => run.push(Atom::ordinary(Kind::Text(character.into(), face))),
    }
}

fn push_letter(run: &mut Run, letter: char, fonts: Fonts) {
    let face = fonts.face(letter);
    let spells = fonts.letters.is_some()
        && letter.is_ascii()
        && !face.bold
        && matches!(face.family, Family::Serif | Family::Sans | Family::Mono);
    match run.last_mut().filter(|last| spells && last.class == Class::Ordinary).map(|last| &mut last.kind) {
        Some(Kind::Word(word, own)) if *own == face => word.push(letter),
        Some(kind @ &mut Kind::Letter(first, own)) if own == face => {
            *kind = Kind::Word([first, letter].iter().collect(), face)
        }
        _ => run.push(Atom::ordinary(Kind::Letter(letter, face))),
    }
}

fn push_digit(run: &mut Run, digit: char, face: Face) {
    match &mut run[..] {
        [.., Atom { kind: Kind::Number(number, own), .. }] if *own == face => number.push(digit),
        // A comma is ordinary only in braces, as in `0{,}5`.
        [
            ..,
            Atom { kind: Kind::Number(number, own), .. },
            Atom { kind: Kind::Symbol(mark @ ('.' | ',')), class: Class::Ordinary, .. },
        ] if *own == face => {
            number.extend([*mark, digit]);
            run.pop();
        }
        _ => run.push(Atom::ordinary(Kind::Number(digit.into(), face))),
    }
}

fn push_ordinary(run: &mut Run, character: char) {
    if let (Some(Atom { kind: Kind::Symbol(last), .. }), '′') = (run.last_mut(), character)
        && let Some(pair) = PRIMES.windows(2).find(|pair| pair[0] == *last)
    {
        *last = pair[1];
    } else {
        run.push(Atom::ordinary(Kind::Symbol(character)));
    }
}

pub fn operator(name: &str, is_symbol: bool, fonts: Fonts) -> Atom {
    let kind = if is_symbol {
        Kind::Large(character(name, Mode::Math))
    } else {
        Kind::Word(name.trim_start_matches('\\').to_owned(), Face { bold: fonts.bold, ..Face::default() })
    };
    Atom::new(Class::Operator, kind)
}

/// `None` for the invisible delimiter.
pub fn delimiter(name: &str) -> Option<char> {
    match character(name, Mode::Math) {
        '.' => None,
        '<' => Some('⟨'),
        '>' => Some('⟩'),
        other => Some(bar(other, false)),
    }
}

/// Authors write `\big(` for `\bigl(`, and still expect it to open.
pub fn sided(delimiter: char, class: Class) -> Class {
    match delimiter {
        '(' | '[' | '{' | '⟨' if class == Class::Ordinary => Class::Open,
        ')' | ']' | '}' | '⟩' if class == Class::Ordinary => Class::Close,
        _ => class,
    }
}

/// The combining character of an accent, in maths or in text.
pub fn accent(command: &str) -> Option<char> {
    Some(match command.trim_start_matches('\\').trim_start_matches("wide") {
        "grave" | "`" => '\u{300}',
        "acute" | "'" => '\u{301}',
        "hat" | "^" => '\u{302}',
        "tilde" | "~" => '\u{303}',
        "bar" | "=" => '\u{304}',
        "breve" | "u" => '\u{306}',
        "dot" | "." => '\u{307}',
        "ddot" | "\"" => '\u{308}',
        "mathring" | "r" => '\u{30a}',
        "H" => '\u{30b}',
        "check" | "v" => '\u{30c}',
        "c" => '\u{327}',
        "vec" => '\u{20d7}',
        _ => return None,
    })
}

pub fn add_text_accent(run: &mut Run, command: &str) {
    let (Some(last), Some(mark)) = (run.last_mut(), accent(command)) else { return };
    if let Kind::Letter(letter, face) = last.kind {
        last.kind = Kind::Text(letter.into(), face);
    }
    if let Kind::Text(text, _) = &mut last.kind {
        // KaTeX takes the dot off an accented i, which fonts do by themselves.
        if let Some(stem) = text.strip_suffix('ı') {
            *text = format!("{stem}i");
        }
        text.push(mark);
    }
}

/// The character that stretches for a brace or an extensible arrow.
pub fn wide_mark(command: &str) -> char {
    const MARKS: [(&str, char); 18] = [
        ("overbrace", '⏞'),
        ("underbrace", '⏟'),
        ("overbracket", '⎴'),
        ("underbracket", '⎵'),
        ("overgroup", '⏜'),
        ("undergroup", '⏝'),
        ("tilde", '˜'),
        ("Leftrightarrow", '⇔'),
        ("leftrightarrow", '↔'),
        ("Leftarrow", '⇐'),
        ("Rightarrow", '⇒'),
        ("Overrightarrow", '⇒'),
        ("leftarrow", '←'),
        ("mapsto", '↦'),
        ("equal", '='),
        ("harpoons", '⇌'),
        ("leftharpoon", '↼'),
        ("rightharpoon", '⇀'),
    ];
    MARKS.iter().find(|mark| command.contains(mark.0)).map_or('→', |mark| mark.1)
}

pub fn ems(length: &MeasurementOwned) -> f32 {
    let per_unit = match length.unit.as_str() {
        "em" => 1.0,
        "ex" => 0.43,
        "mu" => 1.0 / 18.0,
        "mm" => 0.2845,
        "cm" => 2.845,
        "in" => 7.227,
        "pc" => 1.2,
        _ => 0.1,
    };
    (length.number * per_unit).clamp(-WIDEST_SPACE, WIDEST_SPACE) as f32
}
