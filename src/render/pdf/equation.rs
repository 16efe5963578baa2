//! Displayed formulas, line by line. `displayed` in `templates/print/fit.typ` lines them up.

use super::inline::FORMULA;
use super::writer::Writer;
use crate::document::Equation;
use crate::math::{Fitted, Part};

/// What an equation's number takes from the room, in ems.
const NUMBER: f32 = 3.0;

/// A formula this much wider than its room is shrunk rather than broken.
const TOLERANCE: f32 = 1.12;

impl Writer<'_> {
    pub fn equation(&mut self, equation: &Equation) {
        let tags = || equation.row_tags.iter().flatten();
        self.anchor(equation.id.as_deref());
        let math = &equation.math;
        let Some(formula) = &math.formula else {
            self.put("centred({");
            self.flaw(&math.tex);
            equation.number.iter().for_each(|number| self.string("", &format!(" ({number})"), ";"));
            return self.put("});");
        };
        let numbered = equation.number.is_some() || tags().next().is_some();
        let fitted = formula.fit(self.scope.room - if numbered { NUMBER } else { 0.0 }, TOLERANCE);
        self.fragile(&math.span, FORMULA, &math.tex, |writer| writer.lines(&fitted, equation));
    }

    fn lines(&mut self, fitted: &Fitted, equation: &Equation) {
        self.put("displayed(columns: (");
        for column in fitted.columns() {
            self.put(&format!("(lead: {}, gap: {}em),", column.lead(), column.gap));
        }
        self.put("), ");
        equation.number.iter().for_each(|number| self.named_string("number", &format!("({number})")));
        for line in fitted.lines() {
            self.put("(cells: (");
            line.cells
                .iter()
                .for_each(|cell| if cell.is_empty() { self.put("none,") } else { self.part("", cell, ",") });
            self.put("), ");
            if let Some(prose) = &line.prose {
                self.put("prose: {[];");
                self.prose(prose);
                self.put("}, ");
            }
            if let Some(tag) = line.row.and_then(|row| equation.row_tags.get(row)?.as_ref()) {
                self.put("tag: {");
                self.anchor(tag.id.as_deref());
                self.string("", &format!("({})", tag.text), "}");
            }
            self.put("),");
        }
        self.put(");");
    }

    fn prose(&mut self, prose: &Part) {
        for stretch in prose.stretches() {
            match stretch.words() {
                Some(words) => self.words("", words, ";"),
                None => self.part("box(", &stretch, ");"),
            }
        }
    }
}
