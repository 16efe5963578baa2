//! MathML Core. `templates/print/math.css` does what Core leaves to CSS.

mod atom;
mod table;
mod token;

use std::fmt::Write;

use super::spacing::{MEDIUM, THICK, THIN};
use super::tree::{Atom, Class, Kind, Table};
use super::{Tag, breaks, width};

/// In ems. What is no wider than this fits a phone, and is never cut.
const UNBROKEN_LINE: f32 = 16.0;
const UNBROKEN_PIECE: f32 = 10.0;

pub fn write(table: &Table, display: bool, tags: &[Option<Tag>]) -> String {
    let mut writer = Writer(String::with_capacity(if display { 1024 } else { 256 }));
    writer.put(if display { "<math display=\"block\"" } else { "<math" });
    match table.only_cell().filter(|_| tags.iter().all(Option::is_none)) {
        Some(cell) => writer.breakable(cell, if display { UNBROKEN_LINE } else { UNBROKEN_PIECE }, display),
        None if display => {
            writer.put(" class=\"rows\">");
            writer.rows(table, tags);
        }
        None => {
            writer.put(">");
            writer.table(table);
        }
    }
    writer.put("</math>");
    writer.0
}

struct Writer(String);

/// The space that an operator carries on each side.
#[derive(Clone, Copy, Default)]
struct Sides {
    left: u8,
    right: u8,
    /// A browser takes the operator to stand between two operands.
    infix: bool,
}

impl Writer {
    fn put(&mut self, markup: &str) {
        self.0.push_str(markup);
    }

    fn format(&mut self, markup: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(markup);
    }

    /// Ends the start tag that is open, and fills the element with pieces that CSS can wrap.
    fn breakable(&mut self, atoms: &[Atom], unbroken: f32, display: bool) {
        if width::run(atoms) <= unbroken {
            return self.wrap(">", atoms, "");
        }
        self.cut(atoms, unbroken, display);
    }

    /// Likewise, for atoms that are wider than `unbroken`.
    fn cut(&mut self, atoms: &[Atom], unbroken: f32, display: bool) {
        let opened = breaks::unfenced(atoms, UNBROKEN_LINE);
        // Where a wide space parts two statements, each stays whole if it can.
        let is_wide_space = |atom: &Atom| display && matches!(atom.kind, Kind::Space(ems) if ems >= 1.0);
        let clauses = opened.chunk_by(|left, right| !is_wide_space(left) || right.class == Class::Glue);
        let cut = |clause| {
            let is_short = display && width::run(clause) <= unbroken;
            breaks::pieces(clause, if is_short { unbroken } else { UNBROKEN_PIECE }, display)
        };
        let pieces: Vec<_> = clauses.flat_map(cut).collect();
        if pieces.len() < 2 {
            return self.wrap(">", atoms, "");
        }
        self.put(" class=\"long\">");
        for (at, piece) in pieces.iter().enumerate() {
            // The gap at a cut stays with the operator.
            let leading = if display || at == 0 { piece[0].gap } else { 0 };
            let trailing = pieces.get(at + 1).filter(|_| !display).map_or(0, |next| next[0].gap);
            self.put("<mrow>");
            self.spaced(piece, leading, trailing);
            self.put("</mrow>");
        }
    }

    fn run(&mut self, atoms: &[Atom]) {
        self.spaced(atoms, atoms.first().map_or(0, |first| first.gap), 0);
    }

    /// Each gap goes to an operator beside it if there is one, and otherwise becomes a space.
    fn spaced(&mut self, atoms: &[Atom], leading: u8, trailing: u8) {
        let mut owed = leading;
        for (at, atom) in atoms.iter().enumerate() {
            let after = atoms.get(at + 1).map_or(trailing, |next| next.gap);
            if carries_space(atom) {
                let solid = |atom: Option<&Atom>| atom.is_some_and(|atom| !is_space_like(atom));
                let infix = solid(atoms[..at].last()) && solid(atoms.get(at + 1));
                self.atom(atom, Sides { left: owed, right: after, infix });
                owed = 0;
            } else {
                self.gap(owed);
                self.atom(atom, Sides::default());
                owed = after;
            }
        }
        self.gap(owed);
        // A browser takes a row with one operator and no operand for an operator, and drops its spacing.
        let mut solid = atoms.iter().filter(|atom| !is_space_like(atom));
        if solid.next().is_some_and(carries_space)
            && solid.next().is_none()
            && (atoms.len() > 1 || leading + trailing > 0)
        {
            self.put("<mi></mi>");
        }
    }

    fn gap(&mut self, gap: u8) {
        if gap > 0 {
            self.format(format_args!("<mspace width=\"{}\"></mspace>", length(gap)));
        }
    }

    /// Exactly one element.
    fn argument(&mut self, atoms: &[Atom]) {
        match atoms {
            [only] => self.atom(only, Sides::default()),
            _ => self.wrap("<mrow>", atoms, "</mrow>"),
        }
    }

    fn wrap(&mut self, start: &str, atoms: &[Atom], end: &str) {
        self.put(start);
        self.run(atoms);
        self.put(end);
    }

    fn element(&mut self, start: &str, arguments: &[&[Atom]], end: &str) {
        self.put(start);
        arguments.iter().for_each(|atoms| self.argument(atoms));
        self.put(end);
    }
}

/// The atom is written as an `<mo>` whose spacing we set. One with scripts carries none, as WebKit would
/// put the space between it and them.
fn carries_space(atom: &Atom) -> bool {
    match atom.kind {
        Kind::Large(_) | Kind::Middle(_) => true,
        Kind::Symbol(_) => matches!(atom.class, Class::Binary | Class::Relation | Class::Punctuation),
        _ => false,
    }
}

fn is_space_like(atom: &Atom) -> bool {
    match &atom.kind {
        Kind::Text(..) | Kind::Space(_) | Kind::Flaw(_) => true,
        Kind::Group(atoms) | Kind::Styled(_, atoms) => atoms.iter().all(is_space_like),
        _ => false,
    }
}

fn length(gap: u8) -> &'static str {
    match gap {
        THIN => ".17em",
        MEDIUM => ".22em",
        THICK => ".28em",
        _ => "0",
    }
}
