//! A formula as one line of plain text, for titles, bookmarks, alt text and search.

use super::alphabet::styled;
use super::tree::{Atom, Family, Kind, PRIMES, Scripts, Style, Table};
use crate::language::say;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const RAISED_SIGNS: [(char, char); 6] = [('+', '⁺'), ('−', '⁻'), ('(', '⁽'), (')', '⁾'), ('n', 'ⁿ'), ('i', 'ⁱ')];

pub fn table(table: &Table) -> String {
    let (mut out, mut spaced) = (String::with_capacity(64 * table.lines.len()), String::with_capacity(128));
    for (number, line) in table.lines.iter().enumerate() {
        out.push_str(if number > 0 { "; " } else { "" });
        let start = out.len();
        for cell in std::iter::once(&line.prose).chain(&line.cells) {
            spaced.clear();
            write_run(cell, &mut spaced);
            for word in spaced.split_whitespace() {
                out.extend([if out.len() > start { " " } else { "" }, word]);
            }
        }
    }
    out
}

pub fn run(atoms: &[Atom]) -> String {
    let mut out = String::with_capacity(8 * atoms.len());
    write_run(atoms, &mut out);
    out
}

fn write_run(atoms: &[Atom], out: &mut String) {
    let start = out.len();
    for atom in atoms {
        if atom.gap > 0 && out.len() > start && !out.ends_with(' ') {
            out.push(' ');
        }
        write(&atom.kind, out);
    }
}

fn write(kind: &Kind, out: &mut String) {
    match kind {
        // Bold and italic letters stay plain, so that a search for them finds them.
        Kind::Letter(letter, face) if matches!(face.family, Family::DoubleStruck | Family::Script) => {
            out.push(styled(*letter, *face))
        }
        Kind::Number(digits, face) if face.family == Family::DoubleStruck => {
            out.extend(digits.chars().map(|digit| styled(digit, *face)))
        }
        Kind::Letter(mark, _) | Kind::Symbol(mark) | Kind::Large(mark) | Kind::Middle(mark) | Kind::Big(mark, _) => {
            out.push(*mark)
        }
        Kind::Word(text, _) | Kind::Number(text, _) | Kind::Text(text, _) | Kind::Flaw(text) => out.push_str(text),
        Kind::Space(ems) if *ems > 0.0 && !out.ends_with(' ') => out.push(' '),
        Kind::Space(_) | Kind::Styled(Style::Phantom | Style::Strut, _) => {}
        Kind::Group(body) | Kind::Styled(_, body) => write_run(body, out),
        Kind::Scripts(scripts) => write_scripts(scripts, out),
        Kind::Fraction { over, under, bar: true } => out.extend([&operand(over), "/", &operand(under)]),
        Kind::Fraction { over, under, bar: false } => {
            out.push_str(&say!(AltChoose, over = operand(over), under = operand(under)))
        }
        Kind::Root { body, index } => {
            write_script("", index, raised, out);
            out.extend(["√", &operand(body)]);
        }
        Kind::Fenced { open, body, close } => {
            out.extend(*open);
            write_run(body, out);
            out.extend(*close);
        }
        Kind::Accent { base, mark, .. } => out.extend(operand(base).chars().chain([*mark])),
        Kind::Span { base, mark: None, over: true, .. } => out.push_str(&format!("{}\u{304}", operand(base))),
        Kind::Span { base, label, .. } => out.push_str(&(run(base) + &remark(label))),
        Kind::Arrow { mark, over, under } => out.push_str(&format!("{mark}{}{}", remark(over), remark(under))),
        Kind::Table(inner) => out.push_str(&table(inner)),
    }
}

fn write_scripts(scripts: &Scripts, out: &mut String) {
    write(&scripts.base.kind, out);
    write_script("_", &scripts.sub, lowered, out);
    write_script("^", &scripts.sup, raised, out);
}

/// In small characters if `shrink` has one for each, and otherwise after `sign`.
fn write_script(sign: &str, atoms: &[Atom], shrink: fn(char) -> Option<char>, out: &mut String) {
    let shrink = |letter| shrink(letter).or(PRIMES.contains(&letter).then_some(letter));
    match run(atoms) {
        text if text.chars().all(|letter| shrink(letter).is_some()) => out.extend(text.chars().filter_map(shrink)),
        text => out.extend([sign, &enclosed(atoms, text)]),
    }
}

fn lowered(letter: char) -> Option<char> {
    char::from_u32(u32::from('₀') + letter.to_digit(10)?)
}

fn raised(letter: char) -> Option<char> {
    let sign = || RAISED_SIGNS.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
    letter.to_digit(10).map(|digit| RAISED_DIGITS[digit as usize]).or_else(sign)
}

fn operand(atoms: &[Atom]) -> String {
    enclosed(atoms, run(atoms))
}

/// The text of `atoms` in parentheses, unless they are one thing already.
fn enclosed(atoms: &[Atom], text: String) -> String {
    match atoms {
        [only] if !matches!(only.kind, Kind::Fraction { .. } | Kind::Group(_) | Kind::Table(_)) => text,
        _ => ["(", &text, ")"].concat(),
    }
}

fn remark(label: &[Atom]) -> String {
    if label.is_empty() { String::new() } else { format!(" [{}]", run(label)) }
}
