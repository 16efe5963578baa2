//! Rough widths in ems, good enough to choose where a long formula breaks.

use super::tree::{Atom, Class, Kind, Layout, Level, Style, Table};

const SCRIPT: f32 = 0.73;

pub fn run(atoms: &[Atom]) -> f32 {
    atoms.iter().map(|atom| f32::from(atom.gap) / 18.0 + of(&atom.kind)).sum()
}

/// The width of each column, without the space between them.
pub fn columns(table: &Table) -> Vec<f32> {
    let widest = |column| {
        table
            .lines
            .iter()
            .filter_map(|line| line.cells.get(column))
            .map(|cell: &Vec<Atom>| run(cell))
            .fold(0.0, f32::max)
    };
    (0..table.align.len()).map(widest).collect()
}

/// The space before a column.
pub fn column_gap(layout: Layout, column: usize) -> f32 {
    match layout {
        _ if column == 0 => 0.0,
        Layout::Display if column % 2 == 1 => 0.0,
        Layout::Display => 1.5,
        Layout::Grid => 0.9,
        Layout::Small => 0.3,
    }
}

pub fn table(table: &Table) -> f32 {
    columns(table).iter().enumerate().map(|(column, width)| column_gap(table.layout, column) + width).sum()
}

fn of(kind: &Kind) -> f32 {
    match kind {
        Kind::Letter(letter, _) if letter.is_uppercase() => 0.72,
        Kind::Letter(..) | Kind::Big(..) => 0.54,
        Kind::Number(text, _) | Kind::Word(text, _) => 0.5 * text.chars().count() as f32,
        Kind::Text(text, _) | Kind::Flaw(text) => 0.45 * text.chars().count() as f32,
        Kind::Symbol('(' | ')' | '[' | ']' | '{' | '}' | '/' | '!') | Kind::Middle(_) => 0.37,
        Kind::Symbol(',' | '.' | ';' | ':' | '|' | '∣' | '⋅' | '′') => 0.27,
        Kind::Symbol(_) => 0.75,
        Kind::Large(_) => 1.15,
        Kind::Space(ems) => *ems,
        Kind::Scripts(scripts) => {
            let (base, small) = (of(&scripts.base.kind), SCRIPT * run(&scripts.sub).max(run(&scripts.sup)));
            if scripts.limits { base.max(small) } else { base + small + 0.04 }
        }
        Kind::Fraction { over, under, .. } => run(over).max(run(under)) + 0.2,
        Kind::Root { body, .. } => run(body) + 0.9,
        Kind::Fenced { body, .. } => run(body) + 0.95,
        Kind::Span { base, label, .. } => run(base).max(SCRIPT * run(label)),
        Kind::Arrow { over, under, .. } => SCRIPT * run(over).max(run(under)) + 0.8,
        Kind::Table(inner) => table(inner),
        Kind::Styled(Style::Scale(scale), body) => scale * run(body),
        Kind::Styled(Style::Level(Level::Script | Level::ScriptScript), body) => SCRIPT * run(body),
        Kind::Styled(Style::Strut, _) => 0.0,
        Kind::Group(body) | Kind::Styled(_, body) | Kind::Accent { base: body, .. } => run(body),
    }
}

/// Cuts a run into pieces that a line may break between: at relations and operators outside
/// brackets, and after wide spaces. A piece wider than `widest` is cut wherever TeX would allow.
///
/// A display starts its next line with the operator, and text ends its line with it.
pub fn pieces(atoms: &[Atom], widest: f32, display: bool) -> Vec<&[Atom]> {
    let mut out = Vec::new();
    cut(atoms, widest, display, 0, &mut out);
    out
}

/// Each round of cutting is less choosy than the one before.
const ROUNDS: u8 = 4;

fn cut<'a>(atoms: &'a [Atom], widest: f32, display: bool, round: u8, out: &mut Vec<&'a [Atom]>) {
    if round == ROUNDS || run(atoms) <= widest {
        return out.push(atoms);
    }
    let (mut start, mut depth) = (0, 0_usize);
    for (at, pair) in atoms.windows(2).enumerate() {
        match pair[0].class {
            Class::Open => depth += 1,
            Class::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        if first_round(&pair[0], &pair[1], depth, display).is_some_and(|first| first <= round) {
            cut(&atoms[start..=at], widest, display, round + 1, out);
            start = at + 1;
        }
    }
    cut(&atoms[start..], widest, display, round + 1, out);
}

/// The first round that may cut between two atoms, which stand inside `depth` brackets.
fn first_round(left: &Atom, right: &Atom, depth: usize, display: bool) -> Option<u8> {
    let (operator, operand) = if display { (right, left) } else { (left, right) };
    let starts_term = !matches!(right.class, Class::Glue | Class::Close | Class::Punctuation);
    let outside = match (operator.class, &left.kind) {
        _ if !starts_term || left.class == Class::Open || operand.class == Class::Relation => return None,
        (_, Kind::Space(ems)) if *ems >= 1.0 => 0,
        (Class::Relation, _) => 0,
        (Class::Binary, _) => 1,
        _ if left.class == Class::Punctuation => 1,
        (_, Kind::Text(text, _)) if text.ends_with(' ') => 1,
        // Between the factors of a product.
        _ if depth == 0 && ends_factor(left) && right.class != Class::Binary => 2,
        _ => return None,
    };
    Some(if depth == 0 { outside } else { ROUNDS - 1 })
}

fn ends_factor(atom: &Atom) -> bool {
    matches!(atom.class, Class::Close | Class::Inner) || matches!(atom.kind, Kind::Fraction { .. } | Kind::Space(_))
}
