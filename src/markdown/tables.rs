//! What all tables share, and Pandoc's simple and multiline tables.

use std::ops::Range;

use super::flow::{self, Setting};
use super::pipe_tables::is_rule;
use super::reader::Reader;
use super::scan::{Island, Kind};
use super::text::{append, cut, lines_from, trimmed};
use crate::document::{Align, Block, BlockKind, Cell, Table};
use crate::source::{Snippet, Span};

/// How many groups of dashes make up `line`. Zero when it holds anything else.
pub fn dashed_columns(line: &str) -> usize {
    let is_dashes = line.contains("--") && line.bytes().all(|byte| matches!(byte, b'-' | b' ' | b'\t'));
    if is_dashes { line.split_whitespace().count() } else { 0 }
}

pub fn is_grid_border(line: &str) -> bool {
    let line = line.trim();
    line.len() > 3 && line.starts_with('+') && line.ends_with('+') && line.bytes().all(|byte| b"+-=:".contains(&byte))
}

/// Whether a table of any kind is the first thing in `text`.
pub fn starts_table(text: &str) -> bool {
    text.trim_start()
        .lines()
        .take(2)
        .any(|line| line.starts_with('|') || is_rule(line) || is_grid_border(line) || dashed_columns(line) > 1)
}

/// A table with one alignment for each column, and every row filled out to the full width.
pub fn table(mut align: Vec<Align>, mut head: Vec<Vec<Cell>>, mut body: Vec<Vec<Cell>>, span: &Span) -> Block {
    head.iter_mut().chain(&mut body).for_each(limit_width);
    let width = |row: &Vec<Cell>| row.iter().map(|cell| cell.columns).sum::<usize>();
    let columns = head.iter().chain(&body).map(width).max().unwrap_or(0).max(1);
    for row in head.iter_mut().chain(&mut body) {
        row.resize(row.len() + columns - width(row), Cell::new(Vec::new()));
    }
    [&mut head, &mut body].into_iter().for_each(|rows| cover(rows));
    align.resize(columns, Align::Left);
    Block::new(BlockKind::Table(Table { align, head, body, ..Table::default() }), span)
}

/// Lets each cell span as many of the rows that it asks for as are empty below it.
fn cover(rows: &mut [Vec<Cell>]) {
    for top in 0..rows.len() {
        let (above, below) = rows.split_at_mut(top + 1);
        let mut start = 0;
        for cell in &mut above[top] {
            let columns = start..start + cell.columns;
            start = columns.end;
            if cell.rows > 1 {
                cell.rows = 1 + below.iter_mut().take(cell.rows - 1).map_while(|row| vacate(row, &columns)).count();
            }
        }
    }
}

/// Gives these columns of a row to the cell above, if they are empty.
fn vacate(row: &mut Vec<Cell>, columns: &Range<usize>) -> Option<()> {
    let index =
        |column: usize| (0..=row.len()).find(|at| row[..*at].iter().map(|cell| cell.columns).sum::<usize>() == column);
    let cells = index(columns.start)?..index(columns.end)?;
    let is_empty = row[cells.clone()].iter().all(|cell| cell.blocks.is_empty() && cell.rows == 1);
    is_empty.then(|| drop(row.splice(cells, [Cell { blocks: Vec::new(), columns: columns.len(), rows: 0 }])))
}

/// Whatever lies past the last column joins it, so that one huge row cannot make every row as long.
fn limit_width(row: &mut Vec<Cell>) {
    let mut width = 0;
    let fitting = row.iter().take_while(|cell| {
        width += cell.columns;
        width <= MAX_COLUMNS
    });
    let surplus = row.split_off(fitting.count());
    if let Some(last) = row.last_mut() {
        last.blocks.extend(surplus.into_iter().flat_map(|cell| cell.blocks));
    }
}

/// From the colons in a column's rule, such as `---:`.
pub fn marked_alignment(rule: &str) -> Align {
    match (rule.starts_with(':'), rule.ends_with(':')) {
        (true, true) => Align::Center,
        (false, true) => Align::Right,
        _ => Align::Left,
    }
}

pub const MAX_COLUMNS: usize = 100;

impl Reader<'_> {
    pub fn drawn_table(&mut self, text: &Snippet, island: &Island, span: &Span) -> Block {
        // Columns are counted from the start of the line, so the first keeps its indentation.
        let start = text.text()[..island.range.start].trim_end_matches(' ').len();
        let start = if start == 0 || text.text()[..start].ends_with('\n') { start } else { island.range.start };
        let margin = if start < island.range.start { super::text::Margin::default() } else { island.margin };
        let drawing = cut(text, start..island.range.end, margin);
        let lines: Vec<_> = lines_from(drawing.text(), 0).collect();
        match island.kind {
            Kind::GridTable => self.grid_table(&drawing, &lines, span),
            _ => self.simple_table(&drawing, &lines, span),
        }
    }

    pub fn cell(&mut self, text: &Snippet, columns: usize, span: &Span) -> Cell {
        Cell { columns, ..Cell::new(flow::blocks(self.pieces(text), Setting::Plain, span)) }
    }

    fn simple_table(&mut self, text: &Snippet, lines: &[Range<usize>], span: &Span) -> Block {
        let line = |range: &Range<usize>| &text.text()[range.clone()];
        let rule_at = lines.iter().position(|range| dashed_columns(line(range)) > 1).unwrap_or(0);
        let rule = line(&lines[rule_at]);
        let starts = rule.match_indices('-').map(|(at, _)| at).filter(|at| !rule[..*at].ends_with('-'));
        let dashes: Vec<_> =
            starts.take(MAX_COLUMNS).map(|at| at..rule[at..].find(' ').map_or(rule.len(), |end| at + end)).collect();
        let text_lines = |lines: &[Range<usize>]| {
            lines.iter().filter(|range| dashed_columns(line(range)) == 0).cloned().collect::<Vec<_>>()
        };
        let (head, body) = (text_lines(&lines[..rule_at]), text_lines(&lines[rule_at + 1..]));
        let is_blank = |range: &Range<usize>| line(range).trim().is_empty();
        let rows: Vec<&[Range<usize>]> = match body.iter().any(is_blank) {
            true => body.split(is_blank).filter(|row| !row.is_empty()).collect(),
            false => body.chunks(1).collect(),
        };
        let sample = head.first().or(body.first()).map_or("", line);
        let align = columns(sample, &dashes)
            .iter()
            .zip(&dashes)
            .map(|(cell, dashes)| alignment(sample, cell, dashes))
            .collect();
        let mut row = |lines: &[Range<usize>]| -> Vec<Cell> {
            let mut cells = vec![Snippet::empty(span); dashes.len()];
            for range in lines {
                for (cell, own) in
                    cells.iter_mut().zip(columns(line(range), &dashes)).filter(|(_, own)| !own.is_empty())
                {
                    add_line(cell, text, range.start + own.start..range.start + own.end);
                }
            }
            cells.iter().map(|cell| self.cell(cell, 1, span)).collect()
        };
        let head = Vec::from_iter((!head.is_empty()).then(|| row(&head)));
        table(align, head, rows.into_iter().map(row).collect(), span)
    }
}

pub fn add_line(cell: &mut Snippet, text: &Snippet, range: Range<usize>) {
    if !cell.text().is_empty() {
        cell.push("\n", text.span(range.start..range.start).range().start);
    }
    append(cell, text, range);
}

/// The text of each column in `line`. A word that runs over the start of a column stays whole.
fn columns(line: &str, dashes: &[Range<usize>]) -> Vec<Range<usize>> {
    let edge = |column: usize| {
        let at = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let in_word = !line[..at].ends_with(char::is_whitespace);
        if in_word { line[at..].find(char::is_whitespace).map_or(line.len(), |end| at + end) } else { at }
    };
    let edges: Vec<_> =
        [0].into_iter().chain(dashes.iter().skip(1).map(|own| edge(own.start))).chain([line.len()]).collect();
    edges.windows(2).map(|pair| trimmed(line, pair[0]..pair[1])).collect()
}

/// Text that is flush with its dashes on one side only is aligned to that side.
fn alignment(line: &str, cell: &Range<usize>, dashes: &Range<usize>) -> Align {
    let column = |at: usize| line[..at].chars().count();
    match (column(cell.start) > dashes.start && !cell.is_empty(), column(cell.end) < dashes.end) {
        (true, true) => Align::Center,
        (true, false) => Align::Right,
        _ => Align::Left,
    }
}
