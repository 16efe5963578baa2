//! Where a long formula may be cut.

use std::borrow::Cow;

use super::tree::{Atom, Class, Kind, Run};
use super::width;

/// A fence cannot be cut, so one wider than `widest` gives way to two delimiters of a fixed size.
/// A long text gives way to its words.
pub fn unfenced(atoms: &[Atom], widest: f32) -> Cow<'_, [Atom]> {
    let (mut run, mut done) = (Run::new(), 0);
    for (at, inside) in atoms.iter().enumerate().filter_map(|(at, atom)| Some((at, opened(atom, widest)?))) {
        run.extend(atoms[done..at].iter().cloned().chain(inside));
        done = at + 1;
    }
    if done == 0 {
        return Cow::Borrowed(atoms);
    }
    run.extend_from_slice(&atoms[done..]);
    Cow::Owned(run)
}

fn opened(atom: &Atom, widest: f32) -> Option<Run> {
    let (open, body, close) = match &atom.kind {
        Kind::Fenced { open, body, close } => (*open, body, *close),
        Kind::Group(body) => (None, body, None),
        Kind::Text(text, face) if width::of(&atom.kind) > widest => {
            let mut words: Run =
                text.split_inclusive(' ').map(|word| Atom::ordinary(Kind::Text(word.to_owned(), *face))).collect();
            words.first_mut()?.gap = atom.gap;
            return Some(words);
        }
        _ => return None,
    };
    let rigid = body.iter().any(|atom| matches!(atom.kind, Kind::Table(_) | Kind::Middle(_)));
    if rigid || width::run(body) <= widest {
        return None;
    }
    let tall = width::is_tall(body);
    let delimiter = |class, mark| Atom::new(class, if tall { Kind::Big(mark, 2.4) } else { Kind::Symbol(mark) });
    let mut run: Run = open.map(|mark| delimiter(Class::Open, mark)).into_iter().collect();
    run.extend(unfenced(body, widest).into_owned());
    run.extend(close.map(|mark| delimiter(Class::Close, mark)));
    run.first_mut()?.gap = atom.gap;
    Some(run)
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
    if round == ROUNDS || atoms.len() == 1 || width::run(atoms) <= widest {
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
        // The comma of 1,000 is no place for a break.
        _ if left.class == Class::Punctuation
            && !matches!(&right.kind, Kind::Number(digits, _) if digits.len() == 3) =>
        {
            1
        }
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

/// Splits prose into its texts and the maths between them.
pub fn stretches(atoms: &[Atom]) -> impl Iterator<Item = &[Atom]> {
    let is_text = |atom: &Atom| matches!(atom.kind, Kind::Text(..));
    atoms.chunk_by(move |left, right| !is_text(left) && !is_text(right))
}
