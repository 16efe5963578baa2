//! Pandoc's grid tables, whose cells may span columns and rows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::reader::Reader;
use super::tables::{self, MAX_COLUMNS, add_line, is_grid_border, marked_alignment};
use super::text::{Margin, indentation, trimmed};
use crate::document::{Block, BlockKind, Cell};
use crate::source::{Snippet, Span};

/// What lies between two bars of a line.
struct Segment {
    /// The column that it starts in.
    column: usize,
    range: Range<usize>,
    is_rule: bool,
}

/// A cell's lines, and how many rows it has reached into. One of no lines stands below a cell that spans rows.
#[derive(Default)]
struct Draft {
    lines: Vec<Range<usize>>,
    rows: usize,
}

/// Rows of cells, each by the column that it starts in.
#[derive(Default)]
struct Grid {
    rows: Vec<BTreeMap<usize, Draft>>,
    /// By column, the row of the cell that no rule has closed.
    open: BTreeMap<usize, usize>,
    row_is_open: bool,
}

impl Grid {
    fn add(&mut self, segments: Vec<Segment>) {
        let is_border = segments.iter().any(|segment| segment.is_rule);
        if is_border {
            self.open.retain(|column, _| segments.iter().any(|segment| segment.column == *column && !segment.is_rule));
        } else if !self.row_is_open {
            for (column, row) in &self.open {
                self.rows[*row].entry(*column).or_default().rows += 1;
            }
            self.rows.push(self.open.keys().map(|column| (*column, Draft::default())).collect());
        }
        self.row_is_open = !is_border;
        let Some(last) = self.rows.len().checked_sub(1) else { return };
        for Segment { column, range, .. } in segments.into_iter().filter(|segment| !segment.is_rule) {
            self.rows[*self.open.entry(column).or_insert(last)].entry(column).or_default().lines.push(range);
        }
    }
}

impl Reader<'_> {
    pub fn grid_table(&mut self, text: &Snippet, lines: &[Range<usize>], span: &Span) -> Block {
        let lines: Vec<_> = lines.iter().map(|range| trimmed(text.text(), range.clone())).collect();
        let line = |range: &Range<usize>| &text.text()[range.clone()];
        let mut corners: Vec<_> = lines.iter().map(line).flat_map(corners).collect();
        corners.sort_unstable();
        corners.dedup();
        corners.truncate(MAX_COLUMNS);
        let (mut grid, mut head_rows) = (Grid::default(), 0);
        for range in &lines {
            grid.add(segments(text.text(), range, &corners));
            if head_rows == 0 && is_grid_border(line(range)) && line(range).contains('=') {
                head_rows = grid.rows.len();
            }
        }
        let mut row = |drafts: &BTreeMap<usize, Draft>| -> Vec<Cell> {
            let ends = drafts.keys().skip(1).copied().chain([corners.len().saturating_sub(1)]);
            let cell = |((start, draft), end): ((&usize, &Draft), usize)| Cell {
                blocks: self.grid_cell(text, &draft.lines, span),
                columns: end.saturating_sub(*start).max(1),
                rows: 1 + draft.rows,
            };
            drafts.iter().zip(ends).map(cell).collect()
        };
        let mut head: Vec<_> = grid.rows.iter().map(&mut row).collect();
        let body = head.split_off(head_rows);
        let marked = lines.iter().map(line).find(|line| is_grid_border(line) && line.contains(':')).unwrap_or_default();
        tables::table(marked.split('+').skip(1).map(marked_alignment).collect(), head, body, span)
    }

    fn grid_cell(&mut self, text: &Snippet, lines: &[Range<usize>], span: &Span) -> Vec<Block> {
        let written = lines.iter().map(|range| &text.text()[range.clone()]).filter(|line| !line.trim().is_empty());
        let margin = Margin { quotes: 0, indent: written.map(indentation).min().unwrap_or(0) };
        let mut content = Snippet::empty(span);
        for range in lines {
            let kept = margin.strip(&text.text()[range.clone()]);
            add_line(&mut content, text, range.end - kept.len()..range.end - kept.len() + kept.trim_end().len());
        }
        let mut blocks = self.blocks(&content);
        if let [Block { kind: BlockKind::Paragraph(content), .. }] = blocks.as_mut_slice() {
            blocks = vec![Block::new(BlockKind::Plain(std::mem::take(content)), span)];
        }
        blocks
    }
}

fn is_rule(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| b"-=:".contains(&byte))
}

/// The places, in characters, of each `+` that ends a rule.
fn corners(line: &str) -> Vec<usize> {
    let signs: Vec<usize> = line.match_indices('+').map(|(at, _)| at).collect();
    let rules = signs
        .windows(2)
        .filter(|pair| is_rule(&line[pair[0] + 1..pair[1]]) && (pair[1] - pair[0] > 3 || is_grid_border(line)));
    rules.take(MAX_COLUMNS).flatten().map(|at| line[..*at].chars().count()).collect()
}

fn segments(text: &str, range: &Range<usize>, corners: &[usize]) -> Vec<Segment> {
    let line = &text[range.clone()];
    let bars: Vec<_> = line.char_indices().enumerate().filter(|(_, (_, c))| matches!(c, '|' | '+')).collect();
    // Wide characters shift the bars, which does no harm while there is one for each corner.
    let upright: Vec<_> = bars.iter().filter(|(_, (_, c))| *c == '|').map(|(_, (at, _))| *at).collect();
    let mut edges: Vec<(usize, usize)> = match upright.len() == corners.len() {
        true => upright.into_iter().enumerate().collect(),
        false => bars.iter().filter_map(|(column, (at, _))| Some((corners.binary_search(column).ok()?, *at))).collect(),
    };
    edges.push((corners.len(), line.trim_end_matches(['|', '+']).len()));
    let segment = |pair: &[(usize, usize)]| {
        let ((column, start), (_, end)) = (pair[0], pair[1]);
        let is_rule = line[start..].starts_with('+') && is_rule(&line[start + 1..end]);
        Segment { column, range: range.start + start + 1..range.start + end, is_rule }
    };
    edges.windows(2).filter(|pair| pair[0].1 < pair[1].1).map(segment).collect()
}
