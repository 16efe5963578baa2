//! HTML's `<table>`, read as a table so that print formats have it too.

use std::ops::Range;

use super::definitions::take_bookdown_label;
use super::reader::Reader;
use super::scan::Tag;
use super::tables::{self, MAX_COLUMNS};
use super::text::{listed, part, trimmed, unindented};
use super::{flow, secret};
use crate::document::{Align, Attrs, Block, Cell, FigureKind};
use crate::source::{Snippet, Span};

impl Reader<'_> {
    /// The table, after any text that stands in it outside all cells, as a browser has it.
    pub fn html_table(&mut self, text: &Snippet, span: &Span) -> Vec<Block> {
        let (mut out, mut grid, mut caption) = (Vec::new(), Grid::default(), Vec::new());
        for (tag, range) in parts(text.text()) {
            let content = unindented(text, trimmed(text.text(), range.clone()));
            match tag {
                Some(tag) if !tag.closing && matches!(tag.name.as_str(), "td" | "th") => {
                    let blocks =
                        self.withholding(tag.marks_if_any(), span, |reader, _| reader.cell(&content, 1, span).blocks);
                    grid.add_cell(&tag, blocks);
                }
                Some(tag) if secret::is_marked(&tag.marks()) => {
                    self.forbid_marks(text, range.start - tag.length..range.start)
                }
                Some(tag) if !tag.closing && tag.name == "caption" => caption = self.title(&content),
                other => {
                    if other.is_some_and(|tag| !tag.closing && tag.name == "tr") {
                        grid.start_row();
                    }
                    out.extend(self.cell(&part(text, trimmed(text.text(), range)), 1, span).blocks);
                }
            }
        }
        let table = tables::table(grid.align, grid.head, grid.body, span);
        let attrs = Attrs { id: take_bookdown_label(&mut caption), ..Attrs::default() };
        out.push(if caption.is_empty() {
            table
        } else {
            flow::figure(FigureKind::Table, attrs, vec![table], caption, span)
        });
        out
    }
}

#[derive(Default)]
struct Grid {
    align: Vec<Align>,
    head: Vec<Vec<Cell>>,
    body: Vec<Vec<Cell>>,
    /// For each column, how many rows from this one on a cell above covers.
    covered: Vec<usize>,
    /// A `<td>` has been seen. The rows above the first are the head.
    has_data: bool,
}

impl Grid {
    fn start_row(&mut self) {
        self.head.extend(self.body.pop_if(|row| !self.has_data && !row.is_empty()));
        self.covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        self.body.push(Vec::new());
    }

    /// Empty cells stand below one that spans rows.
    fn add_cell(&mut self, tag: &Tag, blocks: Vec<Block>) {
        let attrs = tag.attrs();
        let count = |key| attrs.get(key).and_then(|count| count.parse().ok()).unwrap_or(1_usize).clamp(1, MAX_COLUMNS);
        self.has_data |= tag.name == "td";
        let mut row = self.body.pop().unwrap_or_default();
        let mut column: usize = row.iter().take(MAX_COLUMNS).map(|cell| cell.columns).sum();
        while self.covered.get(column).is_some_and(|rows| *rows > 0) && column < MAX_COLUMNS {
            row.push(Cell::new(Vec::new()));
            column += 1;
        }
        let end = (column + count("colspan")).min(MAX_COLUMNS).max(column + 1);
        self.covered.resize(self.covered.len().max(end), 0);
        self.covered[column..end].fill(count("rowspan"));
        self.align.resize(self.covered.len(), Align::Left);
        self.align[column] = alignment(&attrs);
        row.push(Cell { blocks, columns: end - column, rows: count("rowspan") });
        self.body.push(row);
    }
}

fn alignment(attrs: &Attrs) -> Align {
    let css = attrs.get("style").and_then(|style| style.split_once("text-align:")).map(|(_, value)| value.trim());
    match css.or(attrs.get("align")).unwrap_or_default() {
        value if value.starts_with("right") => Align::Right,
        value if value.starts_with("center") => Align::Center,
        _ => Align::Left,
    }
}

/// `text` cut at each of the table's own tags: the tag, and what follows it up to the next.
fn parts(text: &str) -> Vec<(Option<Tag<'_>>, Range<usize>)> {
    let (mut parts, mut at, mut depth) = (vec![(None, 0..text.len())], 0, 0_usize);
    while let Some(offset) = text[at..].find('<') {
        let (start, rest) = (at + offset, &text[at + offset..]);
        at = start + if rest.starts_with("<!--") { rest.find("-->").unwrap_or(rest.len()) } else { 1 };
        let Some(tag) = Tag::at(rest) else { continue };
        at = start + tag.length;
        if tag.name == "table" {
            depth = if tag.closing { depth.saturating_sub(1) } else { depth + 1 };
        } else if depth == 0 && listed("tr td th caption thead tbody tfoot colgroup col", &tag.name) {
            parts.last_mut().into_iter().for_each(|(_, content)| content.end = start);
            parts.push((Some(tag), at..text.len()));
        }
    }
    parts
}
