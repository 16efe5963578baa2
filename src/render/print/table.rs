//! Column widths that keep a table within the margins.

use std::borrow::Cow;
use std::ops::Range;

use crate::document::{Align, Cell, Inline, Length, Math, Table, Visit};
use crate::text::{self, Font};

/// In ems: a footnote's mark, or a character of a formula that could not be read.
const CHARACTER: f32 = 0.52;
const PADDING: f32 = 1.1;

/// Longer words are broken.
const LONGEST_WORD: f32 = 16.0;
const PICTURE: f32 = 12.0;

/// A table of more than a few columns is split if its text would have to be smaller than this.
const SMALLEST_SCALE: f32 = 0.65;
const FEW_COLUMNS: usize = 4;

/// Word refuses a table with more.
pub const MOST_COLUMNS: usize = 63;

pub struct TableFit {
    /// In ems of the text around the table.
    pub widths: Vec<f32>,
    /// The size of the table's text. It is below 1 only if the longest words do not fit side by side.
    pub scale: f32,
}

/// The table, or else as many tables of some of its columns as it takes to keep the text legible in `room` ems.
/// Each starts with the first column.
pub fn split_table(table: &Table, room: f32) -> Vec<Cow<'_, Table>> {
    let (least, _) = column_widths(table);
    let fits = |columns: Range<usize>| {
        columns.len() < MOST_COLUMNS && (least[0] + least[columns].iter().sum::<f32>()) * SMALLEST_SCALE <= room
    };
    if least.len() <= FEW_COLUMNS || fits(1..least.len()) {
        return vec![Cow::Borrowed(table)];
    }
    let (mut parts, mut start) = (Vec::new(), 1);
    while start < least.len() {
        let end = (start + 2..=least.len()).take_while(|end| fits(start..*end)).last().unwrap_or(start + 1);
        let is_kept = |column: usize| column == 0 || (start..end).contains(&column);
        let row = |cells: &Vec<Cell>| {
            let mut next = 0;
            let cell = |cell: &Cell| {
                next += cell.columns;
                let columns = (next - cell.columns..next).filter(|column| is_kept(*column)).count();
                (columns > 0).then(|| Cell { columns, ..cell.clone() })
            };
            cells.iter().filter_map(cell).collect()
        };
        let align = table.align.iter().enumerate().filter(|(column, _)| is_kept(*column)).map(|(_, align)| *align);
        let (head, body) = (table.head.iter().map(row).collect(), table.body.iter().map(row).collect());
        parts.push(Cow::Owned(Table { align: align.collect(), head, body, ..*table }));
        start = end;
    }
    parts
}

/// For each column, the width of its longest word and that of its longest line.
fn column_widths(table: &Table) -> (Vec<f32>, Vec<f32>) {
    let rows = || table.head.iter().chain(&table.body);
    let count = rows().map(|row| row.iter().map(|cell| cell.columns.max(1)).sum()).max().unwrap_or(0).max(1);
    let (mut least, mut most) = (vec![PADDING; count], vec![PADDING; count]);
    for row in rows() {
        let mut column = 0;
        for cell in row {
            let (extent, covered) = (Extent::of(cell), cell.columns.max(1));
            for at in column..column + covered {
                least[at] = least[at].max(extent.word / covered as f32 + PADDING);
                most[at] = most[at].max(extent.line / covered as f32 + PADDING).max(least[at]);
            }
            column += covered;
        }
    }
    (least, most)
}

/// Shares `room` ems among the columns, as a browser does.
pub fn fit_table(table: &Table, room: f32) -> TableFit {
    let (least, most) = column_widths(table);
    let (narrowest, widest): (f32, f32) = (least.iter().sum(), most.iter().sum());
    if widest <= room {
        return TableFit { widths: most, scale: 1.0 };
    }
    let scale = (room / narrowest).min(1.0);
    let spare = (room - narrowest).max(0.0) / (widest - narrowest).max(f32::EPSILON);
    let widths = least.iter().zip(&most).map(|(least, most)| least * scale + (most - least) * spare).collect();
    TableFit { widths, scale }
}

/// A column's alignment, by the name that both Typst and Word use.
pub fn side(align: &[Align], column: usize) -> &'static str {
    match align.get(column).copied().unwrap_or_default() {
        Align::Left => "left",
        Align::Center => "center",
        Align::Right => "right",
    }
}

/// The width of a cell's longest word, and of its content on one line.
#[derive(Default)]
struct Extent {
    word: f32,
    line: f32,
}

impl Extent {
    fn of(cell: &Cell) -> Self {
        let mut extent = Self::default();
        extent.blocks(&cell.blocks);
        extent
    }

    fn add(&mut self, word: f32, line: f32) {
        self.word = self.word.max(word.min(LONGEST_WORD));
        self.line += line;
    }
}

impl Visit for Extent {
    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(text) | Inline::Code(text) | Inline::Flaw(text) => {
                // Any cell may be a header, or hold strong text.
                let font = if matches!(inline, Inline::Code(_)) { Font::Code } else { Font::Bold };
                let width = |text: &str| text::width(text, font);
                self.add(text.split(' ').map(width).fold(0.0, f32::max), width(text));
            }
            Inline::Image(_) => self.add(PICTURE / 2.0, PICTURE),
            Inline::Blank(Some(Length::Points(points))) => self.add(points / Length::EM, points / Length::EM),
            Inline::Answer(answer) => self.inline(&answer.printed()),
            Inline::Blank(_) => self.add(PICTURE / 2.0, PICTURE),
            Inline::Footnote(_) => self.add(0.0, CHARACTER),
            Inline::Varying(varying) => self.inlines(&varying.content),
            _ => self.inside_inline(inline),
        }
    }

    fn math(&mut self, math: &Math) {
        let width =
            math.formula.as_ref().map_or(CHARACTER * math.tex.len() as f32, |formula| 1.05 * formula.whole().width());
        self.add(width, width);
    }
}
