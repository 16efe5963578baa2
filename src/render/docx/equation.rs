//! Displayed formulas. Word has no place for a number beside one, so a borderless table holds both.

use super::writer::{EM, Scope, Writer};
use crate::document::Equation;
use crate::math::{Align, Fitted, Part, Tag};

/// The width of the column of numbers.
const NUMBER: u32 = 3 * EM;

/// Word sets formulas a little wider than our estimates, which are for the font of the PDF.
const WIDER: f32 = 1.12;

/// The size of the text, in half-points.
const TEXT_SIZE: f32 = 22.0;

const CENTRED: &str = "<w:vAlign w:val=\"center\"/>";

impl Writer<'_> {
    pub fn equation(&mut self, equation: &Equation) {
        let Some(formula) = &equation.math.formula else {
            self.anchor(equation.id.as_deref());
            let number = equation.number.as_ref().map(|number| format!(" ({number})")).unwrap_or_default();
            return self.paragraph("Equation", |writer| writer.flaw(&(equation.math.tex.clone() + &number)));
        };
        let number = equation.number.clone().map(|text| Tag { id: equation.id.clone(), text });
        if number.is_none() {
            self.anchor(equation.id.as_deref());
        }
        let numbered = number.is_some() || equation.row_tags.iter().any(Option::is_some);
        let room = self.scope.room().saturating_sub(if numbered { NUMBER } else { 0 }).max(EM);
        let fitted = formula.fit(room as f32 / EM as f32 / WIDER);
        if !numbered && fitted.is_one_piece() {
            let whole = fitted.whole();
            let scale = room as f32 / twips(whole.width());
            return self.paragraph("Equation", |writer| writer.display(&whole, "center", scale));
        }
        self.lines(&fitted, room, number.as_ref(), &equation.row_tags);
    }

    /// A `scale` below 1 shrinks the formula.
    pub fn display(&mut self, part: &Part, side: &str, scale: f32) {
        let size = (scale < 1.0).then(|| (TEXT_SIZE * scale).max(8.0) as u32).or(self.look.size);
        let properties = format!("<m:oMathPara><m:oMathParaPr><m:jc m:val=\"{side}\"/></m:oMathParaPr><m:oMath>");
        self.part.xml.extend([&properties, &part.omml(size), "</m:oMath></m:oMathPara>"]);
    }

    /// A row for each line and a cell for each column, so that a page can break between lines.
    fn lines(&mut self, fitted: &Fitted, room: u32, number: Option<&Tag>, row_tags: &[Option<Tag>]) {
        let columns = fitted.columns();
        let natural: Vec<f32> = columns.iter().map(|column| twips(column.gap + column.width)).collect();
        let scale = room as f32 / natural.iter().sum::<f32>().max(1.0);
        let mut widths = spread(&natural, room, self.scope.room() - room);
        widths.extend((self.scope.room() > room).then_some(NUMBER));
        let lines = fitted.lines();
        self.open_table("EquationTable", &widths, false);
        for (at, line) in lines.iter().enumerate() {
            if let Some(prose) = &line.prose {
                self.row(false, |writer| writer.cell(&widths, "", Scope::PAGE, |writer| writer.prose(prose)));
            }
            let last = at + 1 == lines.len();
            let own = line.row.and_then(|row| row_tags.get(row)?.as_ref());
            self.row(false, |writer| {
                let scope = Scope { align: None, ..writer.scope.kept(!last && lines.len() <= 4) };
                for ((cell, column), width) in line.cells.iter().zip(&columns).zip(&widths) {
                    writer.cell(&[*width], CENTRED, scope, |writer| {
                        writer.formula_cell(cell, column.align, columns.len(), scale)
                    });
                }
                if let Some(width) = widths.get(columns.len()) {
                    let tags = own.into_iter().chain(number.filter(|_| last));
                    writer.cell(&[*width], CENTRED, scope, |writer| {
                        writer.paragraph("EquationNumber", |writer| tags.for_each(|tag| writer.equation_number(tag)));
                    });
                }
            });
        }
        self.close_table();
    }

    fn formula_cell(&mut self, cell: &Part, align: Align, columns: usize, scale: f32) {
        let side = match align {
            Align::Right if columns > 1 => "right",
            Align::Left => "left",
            _ => "center",
        };
        self.scope.align = Some(side);
        self.paragraph("EquationLine", |writer| {
            if !cell.is_empty() {
                writer.display(cell, side, scale);
            }
        });
    }

    fn equation_number(&mut self, tag: &Tag) {
        self.text("(");
        self.counted("Equation", &tag.text, tag.id.as_deref());
        self.text(")");
    }

    fn prose(&mut self, prose: &Part) {
        self.paragraph("Compact", |writer| {
            for stretch in prose.stretches() {
                match stretch.words() {
                    Some(words) => writer.text(words),
                    None => writer.part.xml.extend(["<m:oMath>", &stretch.omml(None), "</m:oMath>"]),
                }
            }
        });
    }
}

fn twips(ems: f32) -> f32 {
    (ems.max(0.5) * WIDER + 0.3) * EM as f32
}

/// Widths that fill `room`. What is spare goes to the outer columns, so that the formula is centred
/// on the page, which also holds a column of width `beside`.
fn spread(natural: &[f32], room: u32, beside: u32) -> Vec<u32> {
    let total: f32 = natural.iter().sum();
    let mut widths: Vec<f32> = natural.iter().map(|width| width * (room as f32 / total).min(1.0)).collect();
    let spare = (room as f32 - total).max(0.0);
    let left = ((spare + beside as f32) / 2.0).min(0.6 * spare);
    widths[0] += left;
    widths[natural.len() - 1] += spare - left;
    widths.iter().map(|width| *width as u32).collect()
}
