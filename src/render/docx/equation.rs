//! Displayed formulas. Word has no place for a number beside one, so a borderless table holds both.

use super::writer::{EM, Scope, Writer};
use crate::document::Equation;
use crate::math::{Fitted, Part, Tag};

/// The width of the column of numbers.
const NUMBER: u32 = 3 * EM;

/// Word and LibreOffice set formulas wider than our estimates, which are for the font of the PDF.
const WIDER: f32 = 1.12;

/// The size of the text, in half-points.
const TEXT_SIZE: f32 = 22.0;

/// A formula cannot break across pages, so one with more lines is written line by line.
const MOST_LINES: usize = 9;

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
        let fitted = formula.fit(room as f32 / EM as f32 / WIDER, 1.0);
        let (whole, lines) = (fitted.whole(), fitted.lines());
        let scale = room as f32 / twips(whole.width());
        let apart = lines.len() > MOST_LINES || lines.iter().any(|line| line.prose.is_some());
        if !numbered && !apart {
            return self.paragraph("Equation", |writer| writer.display(&whole, "center", scale));
        }
        // The margin on the left balances the numbers on the right, if there is room for it.
        let spare = room.saturating_sub(twips(whole.width()) as u32);
        let margin = (self.scope.room() - room).min(spare);
        let widths: Vec<u32> = [room].into_iter().chain(numbered.then_some(NUMBER)).collect();
        self.open_table("EquationTable", &widths, false);
        if apart || equation.row_tags.iter().any(Option::is_some) {
            self.lines(&fitted, &widths, (spare + margin) / 2, number.as_ref(), &equation.row_tags);
        } else {
            self.numbered_row(&widths, number.iter(), margin, |writer| writer.display(&whole, "center", scale));
        }
        self.close_table();
    }

    /// A `scale` below 1 shrinks the formula.
    pub fn formula(&mut self, part: &Part, scale: f32) {
        let size = (scale < 1.0).then(|| (TEXT_SIZE * scale).max(8.0) as u32).or(self.look.size);
        self.part.xml.extend(["<m:oMath>", &part.omml(size), "</m:oMath>"]);
    }

    pub fn display(&mut self, part: &Part, side: &str, scale: f32) {
        self.put(&format!("<m:oMathPara><m:oMathParaPr><m:jc m:val=\"{side}\"/></m:oMathParaPr>"));
        self.formula(part, scale);
        self.put("</m:oMathPara>");
    }

    /// A row of the table for each line. The number of the whole goes beside the last.
    fn lines(&mut self, fitted: &Fitted, widths: &[u32], margin: u32, number: Option<&Tag>, row_tags: &[Option<Tag>]) {
        let scale = widths[0] as f32 / twips(fitted.whole().width());
        let lines = fitted.lines();
        for (at, (line, (indent, part))) in lines.iter().zip(fitted.joined_lines()).enumerate() {
            if let Some(prose) = &line.prose {
                self.row(false, |writer| writer.cell(widths, "", Scope::PAGE, |writer| writer.prose(prose)));
            }
            let last = at + 1 == lines.len();
            let own = line.row.and_then(|row| row_tags.get(row)?.as_ref());
            let indent = margin + (indent * WIDER * scale.min(1.0) * EM as f32) as u32;
            self.within(Scope { align: Some("left"), ..self.scope.kept(!last && lines.len() <= 4) }, |writer| {
                let tags = own.into_iter().chain(number.filter(|_| last));
                writer.numbered_row(widths, tags, indent, |writer| writer.display(&part, "left", scale));
            });
        }
    }

    fn numbered_row<'t>(
        &mut self,
        widths: &[u32],
        tags: impl Iterator<Item = &'t Tag>,
        indent: u32,
        formula: impl FnOnce(&mut Self),
    ) {
        self.row(false, |writer| {
            writer.cell(&widths[..1], CENTRED, writer.scope, |writer| {
                writer.scope.indent = indent;
                writer.paragraph("EquationLine", formula);
            });
            if widths.len() > 1 {
                writer.cell(&widths[1..], CENTRED, Scope { align: None, ..writer.scope }, |writer| {
                    writer.paragraph("EquationNumber", |writer| tags.for_each(|tag| writer.equation_number(tag)));
                });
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
                    None => writer.formula(&stretch, 1.0),
                }
            }
        });
    }
}

fn twips(ems: f32) -> f32 {
    (ems.max(0.5) * WIDER + 0.3) * EM as f32
}
