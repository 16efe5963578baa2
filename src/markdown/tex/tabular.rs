//! TeX's `tabular`.

use std::ops::Range;

use super::environments::Body;
use super::split;
use crate::document::{Align, Block, Cell};
use crate::markdown::reader::Reader;
use crate::markdown::tables::{self, MAX_COLUMNS};
use crate::markdown::text::{part, trimmed};
use crate::math::macros::Cursor;

impl Reader<'_> {
    pub(super) fn tabular(&mut self, name: &str, body: &mut Body) -> Block {
        body.option();
        let mut layout = body.cursor.group_text().unwrap_or_default();
        if name == "tabularx" || layout.ends_with("width") {
            layout = body.cursor.group_text().unwrap_or_default();
        }
        self.forbid_marks(body.text, 0..body.cursor.at);
        let text = body.text.text();
        let (mut head, mut rows) = (Vec::new(), Vec::new());
        for range in split(text, body.range(), &["\\\\", "\\tabularnewline"]) {
            let (start, ruled) = after_rules(Cursor::new(&text[..range.end], range.start));
            let cells = split(text, start..range.end, &["&"]);
            let row: Vec<Cell> = cells.into_iter().map(|cell| self.tex_cell(body, trimmed(text, cell))).collect();
            if row.len() > 1 || row.iter().any(|cell| !cell.blocks.is_empty()) {
                // The rows above the first rule within the table are its head.
                if ruled && head.is_empty() && rows.len() <= 2 {
                    head = std::mem::take(&mut rows);
                }
                rows.push(row);
            }
        }
        tables::table(alignments(layout), head, rows, body.span)
    }

    fn tex_cell(&mut self, body: &Body, range: Range<usize>) -> Cell {
        let mut cursor = Cursor::new(body.text.text(), range.start);
        let count = cursor.eat("\\multicolumn").then(|| cursor.argument_text()?.trim().parse::<usize>().ok()).flatten();
        let rows = body.text.text()[range.clone()].split_once("\\multirow").and_then(|(_, rest)| {
            let mut cursor = Cursor::new(rest, 0);
            cursor.option();
            cursor.argument_text()?.trim().parse::<usize>().ok()
        });
        let cell = self.cell(&part(body.text, range), count.unwrap_or(1).clamp(1, MAX_COLUMNS), body.span);
        Cell { rows: rows.unwrap_or(1).max(1), ..cell }
    }
}

/// Where a row's first cell starts, and whether a rule stands above the row.
fn after_rules(mut cursor: Cursor) -> (usize, bool) {
    let mut after_gap = cursor;
    let is_gap = |length: &str| {
        !length.contains(',') && length.contains(char::is_numeric) && length.ends_with(char::is_alphabetic)
    };
    if after_gap.option_text().is_some_and(is_gap) {
        cursor = after_gap;
    }
    let mut ruled = false;
    loop {
        let mut next = Cursor::new(cursor.text, cursor.text.len() - cursor.rest().trim_start().len());
        match next.command() {
            Some("hline" | "toprule" | "midrule" | "bottomrule") => ruled = true,
            Some("cline" | "cmidrule") => next.at += next.rest().find('}').map_or(0, |end| end + 1),
            _ => return (cursor.at, ruled),
        }
        cursor = next;
    }
}

/// From a layout such as `|l|*{2}{c}|p{3cm}|`.
fn alignments(layout: &str) -> Vec<Align> {
    let align = |letter: char| match letter {
        'c' | 'S' => Some(Align::Center),
        'r' => Some(Align::Right),
        other => other.is_ascii_alphabetic().then_some(Align::Left),
    };
    let (mut out, mut cursor) = (Vec::new(), Cursor::new(layout, 0));
    while let Some(letter) = cursor.rest().chars().next().filter(|_| out.len() < MAX_COLUMNS) {
        if cursor.group().is_some() {
            continue;
        }
        cursor.at += letter.len_utf8();
        if letter == '*' {
            let count = cursor.argument_text().and_then(|count| count.parse().ok()).unwrap_or(1);
            let repeated = cursor.argument_text().unwrap_or_default().chars().find_map(align);
            out.extend(repeated.into_iter().cycle().take(MAX_COLUMNS.min(count)));
        }
        out.extend(align(letter));
    }
    out
}
