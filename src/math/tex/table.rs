//! Environments as tables, and a whole formula as a table of lines.

use std::mem::take;

use katex::parser::parse_node::ParseNode;

use super::columns::alignment;
use super::convert::{Converter, State, children};
use super::fault;
use crate::math::spacing::space;
use crate::math::tree::{Atom, Class, Kind, Layout, Level, Line, Numbering, Run, Style, Table};
use crate::math::{Fault, Row};

/// What commands such as `\label` and `\hline` have said about the line being read.
#[derive(Default)]
pub struct Marks {
    pub label: Option<String>,
    pub tag: Option<String>,
    pub unnumbered: bool,
    pub rule: bool,
    pub prose: Run,
    pub pause: bool,
    /// A `\pause` that nothing has followed yet: it belongs to whichever line comes next.
    pub pause_ahead: bool,
    /// Columns that `\multicolumn` has covered.
    pub covered: usize,
}

impl Marks {
    fn absorb(&mut self, row: &Row) {
        self.label = self.label.take().or_else(|| row.label.clone());
        self.tag = self.tag.take().or_else(|| row.tag.clone());
        self.unnumbered |= !row.numbered;
    }

    fn row(&mut self) -> Row {
        Row { label: self.label.take(), tag: self.tag.take(), numbered: !take(&mut self.unnumbered) }
    }
}

pub fn formula(rows: &[ParseNode], display: bool) -> Result<(Table, Vec<Fault>), Fault> {
    let mut converter = Converter::default();
    let aligned = rows.iter().any(|row| children(row).len() > 1);
    let state = State::new(if display { Level::Display } else { Level::Text });
    let mut table = converter.table(if aligned { "aligned" } else { "gathered" }, "", rows, state);
    if converter.too_deep {
        return Err(fault::too_deep());
    }
    while lift(&mut table, display) {}
    Ok((table, converter.faults))
}

/// Strips one wrapper from a formula that is nothing but a group or an environment, so that its
/// lines can be numbered, broken and paused.
fn lift(table: &mut Table, display: bool) -> bool {
    let Some((first, rest)) = table.only_cell().and_then(|cell| cell.split_first()) else { return false };
    let liftable = match &first.kind {
        // A smaller size around a whole display is there to make it fit, which the writers see to.
        Kind::Styled(Style::Scale(scale), _) => display && *scale < 1.0 && rest.is_empty(),
        Kind::Group(_) => rest.is_empty(),
        Kind::Table(inner) => display && inner.layout == Layout::Display && rest.iter().all(is_punctuation),
        _ => false,
    };
    if !liftable {
        return false;
    }
    let cell = &mut table.lines[0].cells[0];
    match cell.remove(0).kind {
        Kind::Group(run) | Kind::Styled(_, run) => *cell = run,
        Kind::Table(mut inner) => {
            if let Some(last) = inner.lines.last_mut().and_then(|line| line.cells.last_mut()) {
                last.append(cell);
            }
            let outer = take(&mut table.lines[0].row);
            if inner.numbering == Numbering::Nothing {
                let numbered = matches!(table.numbering, Numbering::Whole | Numbering::Rows { starred: false });
                inner.numbering = if numbered && outer.numbered { Numbering::Whole } else { Numbering::Nothing };
            }
            inner.adopt(outer);
            *table = *inner;
        }
        _ => {}
    }
    true
}

fn is_punctuation(atom: &Atom) -> bool {
    matches!(atom.kind, Kind::Symbol('.' | ',' | ';') | Kind::Space(_))
}

impl Table {
    /// Gives the last line a label or tag that was written outside it, unless a line has its own.
    fn adopt(&mut self, Row { label, tag, .. }: Row) {
        let labelled = self.lines.iter().any(|line| line.row.label.is_some() && line.row.label == label);
        let tagged = self.lines.iter().any(|line| line.row.tag.is_some() && line.row.tag == tag);
        if let Some(Line { row, .. }) = self.lines.last_mut() {
            row.label = row.label.take().or(label.filter(|_| !labelled));
            row.tag = row.tag.take().or(tag.filter(|_| !tagged));
        }
    }
}

impl Converter {
    /// `name` is as the parser left it: `environment{columns`.
    pub fn environment(&mut self, name: &str, rows: &[ParseNode], state: State) -> Atom {
        let (name, columns) = name.split_once('{').unwrap_or((name, ""));
        let level = match name.trim_end_matches('*') {
            "smallmatrix" | "subarray" => state.level.max(Level::Script),
            "darray" | "dcases" | "drcases" => Level::Display,
            bare if layout(bare) == Layout::Display => Level::Display,
            _ => Level::Text,
        };
        let outer = take(&mut self.marks);
        let table = self.table(name, columns, rows, State { level, ..state });
        self.marks = outer;
        table.lines.iter().for_each(|line| self.marks.absorb(&line.row));
        let table = Atom::ordinary(Kind::Table(Box::new(table)));
        match fences(name.trim_end_matches('*')) {
            (None, None) => table,
            (open, close) => Atom::new(Class::Inner, Kind::Fenced { open, body: vec![table], close }),
        }
    }

    fn table(&mut self, name: &str, columns: &str, rows: &[ParseNode], state: State) -> Table {
        let bare = name.trim_end_matches('*');
        let mut table = Table {
            layout: layout(bare),
            numbering: numbering(name),
            lines: Vec::new(),
            ..Table::single(Run::new(), Row::default())
        };
        for (index, row) in rows.iter().enumerate() {
            let line = self.line(bare, children(row), state);
            if take(&mut self.marks.rule) {
                table.row_rules.push(table.lines.len());
            }
            let blank = line.prose.is_empty() && line.cells.iter().all(Run::is_empty);
            if blank && index > 0 && index + 1 == rows.len() {
                table.adopt(line.row);
            } else {
                table.lines.push(line);
            }
        }
        if bare.starts_with("multline") && table.lines.len() > 1 {
            table.lines.iter_mut().skip(1).for_each(|line| line.cells[0].insert(0, Atom::space(2.0)));
        }
        let count = table.lines.iter().map(|line| line.cells.len()).max().unwrap_or(1);
        (table.align, table.column_rules) = alignment(bare, columns, count);
        table
    }

    fn line(&mut self, environment: &str, nodes: &[ParseNode], state: State) -> Line {
        let mut cells: Vec<Run> = Vec::with_capacity(nodes.len());
        for (column, node) in nodes.iter().enumerate() {
            let mut cell = self.atoms(children(node), state);
            match cells.last_mut() {
                // With its relation and right side in one cell, `eqnarray` is spaced like `align`.
                Some(relation) if environment == "eqnarray" && column == 2 => relation.append(&mut cell),
                _ => cells.push(cell),
            }
            cells.resize(cells.len() + take(&mut self.marks.covered), Run::new());
        }
        space_cells(&mut cells, environment, state.level);
        if environment == "tabular" {
            cells.iter_mut().for_each(trim_text);
        }
        Line { cells, prose: take(&mut self.marks.prose), pause: take(&mut self.marks.pause), row: self.marks.row() }
    }
}

/// A right side is spaced as if it followed its left side, and so is a line that goes on with a sum.
fn space_cells(cells: &mut [Run], environment: &str, level: Level) {
    let mut left = None;
    for (column, cell) in cells.iter_mut().enumerate() {
        let right_side = column % 2 == 1 && layout(environment) == Layout::Display;
        let goes_on =
            environment.starts_with("multline") && cell.first().is_some_and(|atom| atom.class == Class::Binary);
        let before = left.filter(|class| *class == Class::Relation).unwrap_or(Class::Ordinary);
        space(cell, level, (right_side || goes_on).then_some(before));
        left = cell.last().map(|atom| atom.class);
    }
}

fn trim_text(cell: &mut Run) {
    if let Some(Kind::Text(text, _)) = cell.first_mut().map(|atom| &mut atom.kind) {
        *text = text.trim_start().to_owned();
    }
    if let Some(Kind::Text(text, _)) = cell.last_mut().map(|atom| &mut atom.kind) {
        text.truncate(text.trim_end().len());
    }
    cell.retain(|atom| !matches!(&atom.kind, Kind::Text(text, _) if text.is_empty()));
}

fn layout(environment: &str) -> Layout {
    match environment {
        "smallmatrix" | "subarray" => Layout::Small,
        "array" | "darray" | "tabular" => Layout::Grid,
        _ if environment.ends_with("matrix") || environment.ends_with("cases") => Layout::Grid,
        _ => Layout::Display,
    }
}

fn numbering(name: &str) -> Numbering {
    match name.trim_end_matches('*') {
        "align" | "flalign" | "alignat" | "eqnarray" | "gather" => Numbering::Rows { starred: name.ends_with('*') },
        _ if matches!(name, "equation" | "multline") => Numbering::Whole,
        _ => Numbering::Nothing,
    }
}

fn fences(environment: &str) -> (Option<char>, Option<char>) {
    match environment {
        "pmatrix" => (Some('('), Some(')')),
        "bmatrix" => (Some('['), Some(']')),
        "Bmatrix" => (Some('{'), Some('}')),
        "vmatrix" => (Some('|'), Some('|')),
        "Vmatrix" => (Some('‖'), Some('‖')),
        "cases" | "dcases" => (Some('{'), None),
        "rcases" | "drcases" => (None, Some('}')),
        _ => (None, None),
    }
}
