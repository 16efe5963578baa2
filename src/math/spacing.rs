//! TeX's spacing between atoms. It is worked out once, so that every format agrees.

use super::tree::{Atom, Class, Kind, Level};

pub const THIN: u8 = 3;
pub const MEDIUM: u8 = 4;
pub const THICK: u8 = 5;

/// Sets each atom's gap. `before` is the class of what stands left of the run, if anything does.
pub fn space(run: &mut [Atom], level: Level, before: Option<Class>) {
    settle_signs(run, before);
    let mut left = before;
    for atom in run.iter_mut().filter(|atom| atom.class != Class::Glue) {
        // TeX would part `p` from `\left(`, which authors go out of their way to undo.
        let fenced = atom.class == Class::Inner && matches!(atom.nucleus(), Kind::Fenced { open: Some(_), .. });
        let right = if fenced { Class::Open } else { atom.class };
        atom.gap = left.map_or(0, |left| gap(left, right, level >= Level::Script));
        left = Some(atom.class);
    }
}

/// A binary operator that lacks an operand is a sign, as in `-1`.
fn settle_signs(run: &mut [Atom], mut left: Option<Class>) {
    use Class::*;
    let mut atoms = run.iter_mut().filter(|atom| atom.class != Glue).peekable();
    while let Some(atom) = atoms.next() {
        let right = atoms.peek().map(|next| next.class);
        let has_left = matches!(left, Some(Ordinary | Close | Inner));
        if atom.class == Binary && (!has_left || matches!(right, Some(Relation | Close | Punctuation))) {
            atom.class = Ordinary;
        }
        left = Some(atom.class);
    }
}

/// The table in chapter 18 of The TeXbook.
fn gap(left: Class, right: Class, in_script: bool) -> u8 {
    use Class::*;
    match (left, right) {
        (Ordinary | Operator | Close | Inner, Operator) | (Operator, Ordinary) => THIN,
        _ if in_script => 0,
        (Open, _) => 0,
        (Punctuation, _) => THIN,
        (Relation, Relation | Close | Punctuation) => 0,
        (Relation, _) | (_, Relation) => THICK,
        (Binary, _) | (_, Binary) => MEDIUM,
        (_, Close | Punctuation) => 0,
        (Inner, _) | (_, Inner) => THIN,
        _ => 0,
    }
}
