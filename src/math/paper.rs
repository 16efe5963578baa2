//! A formula laid out for a page of known width. All lengths are rough, and in ems.

use super::tree::{Align, Atom, Class, Kind, Layout, Line, Run, Table};
use super::{Formula, breaks, omml, text, typst, width};

/// The most of the room that the left sides of broken lines may take.
const LEFT_SHARE: f32 = 0.4;

/// An inline formula no wider than this stays on one line.
const UNBROKEN: f32 = 7.0;

/// A stretch of a formula that is set in one piece.
#[derive(Debug)]
pub struct Part(Run);

/// A displayed formula whose long lines are broken.
#[derive(Debug)]
pub struct Fitted {
    table: Table,
    /// For each line, the line of the formula that it completes.
    ends: Vec<Option<usize>>,
}

#[derive(Debug)]
pub struct FittedLine {
    /// Words that stand above the line.
    pub prose: Option<Part>,
    /// One for each column.
    pub cells: Vec<Part>,
    /// The row whose number stands beside the line.
    pub row: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    align: Align,
    /// The space before the column.
    pub gap: f32,
    width: f32,
}

impl Column {
    /// The part of a cell's spare width that goes to its left.
    pub fn lead(&self) -> f32 {
        match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }
}

impl Part {
    /// Typst maths, without its dollar signs. It calls the functions of `templates/print/math.typ`.
    pub fn typst(&self) -> String {
        typst::write(&self.0)
    }

    /// The content of an `m:oMath` element. `size` is in half-points, where it differs from the text's.
    pub fn omml(&self, size: Option<u32>) -> String {
        omml::write(&self.0, size)
    }

    pub fn plain_text(&self) -> String {
        text::run(&self.0)
    }

    pub fn width(&self) -> f32 {
        width::run(&self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Splits prose into its words and the maths between them.
    pub fn stretches(&self) -> impl Iterator<Item = Self> {
        breaks::stretches(&self.0).map(|atoms| Self(atoms.to_vec()))
    }

    /// The text of a part that is nothing else.
    pub fn words(&self) -> Option<&str> {
        match &self.0[..] {
            [Atom { kind: Kind::Text(text, _), .. }] => Some(text),
            _ => None,
        }
    }
}

impl Formula {
    pub fn whole(&self) -> Part {
        whole(&self.table)
    }

    /// The pieces that a line of text may break between, each with the space before it.
    pub fn pieces(&self) -> Vec<(f32, Part)> {
        let Part(atoms) = self.whole();
        let piece = |atoms: &[Atom]| {
            let mut run = atoms.to_vec();
            let gap = run.first_mut().map_or(0, |first| std::mem::take(&mut first.gap));
            (f32::from(gap) / 18.0, Part(run))
        };
        breaks::pieces(&breaks::unfenced(&atoms, 2.0 * UNBROKEN), UNBROKEN, false).into_iter().map(piece).collect()
    }

    /// Breaks lines to fit `room`, unless the formula is at most `tolerance` times as wide, and can
    /// be shrunk instead. What cannot be broken may still be wider.
    pub fn fit(&self, room: f32, tolerance: f32) -> Fitted {
        let mut table = self.table.clone();
        let mut ends = (0..table.lines.len()).map(Some).collect();
        if width::table(&table) > room * tolerance {
            fold_remarks(&mut table);
            rearrange(&mut table, room);
            ends = break_lines(&mut table, room);
        }
        Fitted { table, ends }
    }
}

impl Fitted {
    /// Everything as one piece.
    pub fn whole(&self) -> Part {
        whole(&self.table)
    }

    /// Each line as one piece, with the indent that lines it up with the others as well as
    /// rough widths can. This is for a writer that cannot align cells on their baseline.
    pub fn joined_lines(&self) -> Vec<(f32, Part)> {
        let columns = self.columns();
        let joined = |line: &Line| {
            let (mut run, mut indent, mut owed) = (Run::new(), 0.0, 0.0);
            for (cell, column) in line.cells.iter().zip(&columns) {
                let spare = column.width - width::run(cell);
                owed += column.gap + column.lead() * spare;
                if run.is_empty() {
                    indent += owed;
                } else if owed > 0.0 {
                    run.push(Atom::space(owed));
                }
                run.extend_from_slice(cell);
                owed = (1.0 - column.lead()) * spare;
            }
            (indent, Part(run))
        };
        self.table.lines.iter().map(joined).collect()
    }

    pub fn columns(&self) -> Vec<Column> {
        let column =
            |(at, width)| Column { align: self.table.align[at], gap: width::column_gap(Layout::Display, at), width };
        width::columns(&self.table).into_iter().enumerate().map(column).collect()
    }

    pub fn lines(&self) -> Vec<FittedLine> {
        let line = |(line, row): (&Line, &Option<usize>)| FittedLine {
            prose: (!line.prose.is_empty()).then(|| Part(line.prose.clone())),
            cells: (0..self.table.align.len())
                .map(|at| Part(line.cells.get(at).cloned().unwrap_or_default()))
                .collect(),
            row: *row,
        };
        self.table.lines.iter().zip(&self.ends).map(line).collect()
    }
}

fn whole(table: &Table) -> Part {
    Part(table.only_cell().cloned().unwrap_or_else(|| vec![Atom::ordinary(Kind::Table(Box::new(table.clone())))]))
}

/// Moves what stands right of the second column, usually a remark, to the end of that column.
fn fold_remarks(table: &mut Table) {
    for line in table.lines.iter_mut().filter(|line| line.cells.len() > 2) {
        for pair in line.cells.split_off(2).chunks(2).map(<[Run]>::concat).filter(|pair| !pair.is_empty()) {
            line.cells[1].push(Atom::space(2.0));
            line.cells[1].extend(pair);
        }
    }
    table.align.truncate(2);
}

/// Chooses the columns of a formula that must be broken: two if its left side is short, or else one.
fn rearrange(table: &mut Table, room: f32) {
    if let Some(cell) = table.only_cell() {
        let pieces = breaks::pieces(cell, room, true);
        let left = pieces[0].len();
        let short = width::run(pieces[0]) < room * LEFT_SHARE;
        table.align = vec![Align::Left];
        if short && table.lines[0].cells[0].get(left).is_some_and(|atom| atom.class == Class::Relation) {
            let right = table.lines[0].cells[0].split_off(left);
            table.lines[0].cells.push(right);
            table.align.insert(0, Align::Right);
        }
    } else if table.align.len() == 2 && width::columns(table)[0] > room * LEFT_SHARE {
        table.align = vec![Align::Left];
        for line in &mut table.lines {
            if line.cells[0].is_empty() {
                line.cells[0].push(Atom::space(1.0));
            }
            line.cells = vec![line.cells.concat()];
        }
    }
}

/// Breaks the last column, and returns the old line that each new one completes.
fn break_lines(table: &mut Table, room: f32) -> Vec<Option<usize>> {
    let last = table.align.len() - 1;
    let room = room - if last > 0 { width::columns(table)[0] } else { 0.0 };
    let mut ends = Vec::new();
    for (index, mut line) in std::mem::take(&mut table.lines).into_iter().enumerate() {
        line.cells.resize(last + 1, Run::new());
        let mut parts = packed(&line.cells[last], room, last > 0).into_iter();
        line.cells[last] = parts.next().unwrap_or_default();
        for part in parts {
            let mut next = Line { cells: vec![Run::new(); last], ..Line::default() };
            next.cells.push(part);
            table.lines.push(std::mem::replace(&mut line, next));
            ends.push(None);
        }
        table.lines.push(line);
        ends.push(Some(index));
    }
    ends
}

/// Fills lines with pieces. Later lines are indented, unless their relation lines up with the first.
fn packed(cell: &[Atom], room: f32, aligned: bool) -> Vec<Run> {
    const INDENT: f32 = 1.5;
    let mut lines = vec![Run::new()];
    let mut used = 0.0;
    for piece in breaks::pieces(&breaks::unfenced(cell, 0.8 * room), room - INDENT, true) {
        let wide = width::run(piece);
        if used > INDENT + 1.0 && used + wide > room {
            let lines_up = aligned && piece.first().is_some_and(|atom| atom.class == Class::Relation);
            lines.push(if lines_up { Run::new() } else { vec![Atom::space(INDENT)] });
            used = INDENT;
        }
        used += wide;
        lines.last_mut().into_iter().for_each(|line| line.extend_from_slice(piece));
    }
    lines
}
