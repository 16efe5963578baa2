//! Pipe tables that Pandoc accepts and CommonMark does not: rows of unequal length, or `+` in the rule.

use std::ops::Range;

use super::reader::Reader;
use super::tables::{self, MAX_COLUMNS};
use super::text::{lines_from, part, trimmed};
use crate::document::{Block, Cell};
use crate::source::Snippet;

/// Whether `line` is the rule under a pipe table's head.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.contains('|') && line.bytes().all(|byte| b"|+-: \t>".contains(&byte))
}

/// Whether the masked text of a block starts as a pipe table does.
pub fn starts(block: &str) -> bool {
    block.lines().nth(1).is_some_and(is_rule)
}

/// The end of the last line that has a bar. In a quotation, the lines below it stay in the table.
pub fn end(masked: &str, range: Range<usize>) -> usize {
    let last = masked[range.clone()].rfind('|').map_or(range.start, |at| range.start + at);
    let mut below = lines_from(&masked[..range.end], last).skip(1);
    below.next().filter(|line| !masked[line.clone()].trim_start().starts_with('>')).map_or(range.end, |line| line.start)
}

/// The cells of each row, the rule being the second.
pub fn rows(masked: &str, range: Range<usize>) -> Vec<Vec<Range<usize>>> {
    let lines = lines_from(&masked[..range.end], range.start).enumerate();
    lines.map(|(index, line)| cells(masked, line, index == 1)).collect()
}

fn cells(text: &str, line: Range<usize>, is_rule: bool) -> Vec<Range<usize>> {
    let line = trimmed(text, line.end - text[line.clone()].trim_start_matches([' ', '>']).len()..line.end);
    let is_bar = |at: &usize| {
        (text.as_bytes()[*at] == b'|' && !text[..*at].ends_with('\\')) || (is_rule && text.as_bytes()[*at] == b'+')
    };
    let mut start = line.start;
    let ends = line.clone().filter(is_bar).take(MAX_COLUMNS).chain([line.end]);
    let cells = ends.map(|end| std::mem::replace(&mut start, end + 1)..end);
    cells.filter(|cell| !cell.is_empty() || (cell.start != line.start && cell.end != line.end)).collect()
}

impl Reader<'_> {
    pub fn pipe_table(&mut self, text: &Snippet, mut rows: Vec<Vec<Range<usize>>>, range: Range<usize>) -> Block {
        let span = self.span(text, range);
        let align = rows.remove(1).into_iter().map(|rule| tables::marked_alignment(text.text()[rule].trim())).collect();
        let mut cell = |range| self.cell(&part(text, trimmed(text.text(), range)), 1, &span);
        let mut body: Vec<Vec<Cell>> = rows.into_iter().map(|row| row.into_iter().map(&mut cell).collect()).collect();
        let head = Some(body.remove(0)).filter(|row| row.iter().any(|cell| !cell.blocks.is_empty()));
        tables::table(align, Vec::from_iter(head), body, &span)
    }
}
