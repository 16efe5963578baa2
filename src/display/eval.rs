//! One block, evaluated for the command line.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::options::Options;
use super::results::note;
use super::small_print::{self, Naming};
use super::{Output, Phrase, Presenter, Shown, Tabular, slider};
use crate::bayes::scope::Scope;
use crate::bayes::syntax::{Expr, Program};
use crate::export::{Language, Listing};
use crate::math::Formula;
use crate::source::{Diagnostic, Diagnostics, Files, Snippet, Source};
use crate::stats::Budget;

/// The text of one block, built outside any lesson.
fn alone<'a>(source: &Source, files: &'a Files) -> Result<(Scope<'a>, Options), Diagnostics> {
    let snippet = Snippet::of(&source.span(0..source.text().len()));
    let mut faults = Vec::new();
    let options = Options::read(&snippet, &mut faults);
    if let Some((_, at)) = &options.from {
        faults.push(
            Diagnostic::error(at, "a block by itself has no other to continue")
                .hint("put that block's statements here"),
        );
    }
    if faults.iter().any(Diagnostic::is_error) {
        return Err(faults);
    }
    let program = Rc::new(Program::parse(&snippet, None)?);
    let computing = super::lesson::settled(&program, options.computing, files)?;
    let scope = Scope::new(program, super::signatures(), files, computing.settings(Arc::default()), &[])?;
    Ok((scope, options))
}

/// The files that `notes export` writes for the text of one block.
pub fn export(source: &Source, files: &Files, language: Language) -> Result<Vec<(&'static str, String)>, Diagnostics> {
    let ((scope, _), at) = (alone(source, files)?, source.span(0..0));
    Listing::new(&scope, language, &at).and_then(|listing| listing.files(&scope, &at)).map_err(|fault| vec![fault])
}

/// What `notes eval` prints for the text of one block.
pub fn eval(source: &Source, files: &Files, json: bool) -> Result<String, Diagnostics> {
    let (scope, options) = alone(source, files)?;
    let _budget = Budget::open();
    let presenter = Presenter::new(&scope, options.computing.digits);
    let (mut outputs, mut faults) = (Vec::new(), Vec::from_iter(slider::tracks(&scope).err()));
    for expr in &scope.program.outputs {
        match presenter.output(expr) {
            Ok(output) if output.shown.is_empty() => {}
            Ok(output) => outputs.push((expr, output)),
            Err(fault) => note(&mut faults, fault),
        }
    }
    match faults.is_empty() {
        true if json => {
            Ok(format!("{}\n", outputs.iter().map(|(expr, output)| object(expr, output)).collect::<Json>()))
        }
        true => {
            let (on_data, naming) = (presenter.dropped_rows(), options.computing.naming.unwrap_or(Naming::EveryMethod));
            let line = small_print::line(outputs.iter().map(|(_, output)| output), &on_data, naming);
            Ok(line.into_iter().fold(report(&outputs), |report, line| report + &line + "\n"))
        }
        false => Err(faults),
    }
}

/// The value of a display that is not made of numbers is its text.
fn object(expr: &Expr, output: &Output) -> Json {
    let value = output.numbers.clone().unwrap_or_else(|| text(output).into());
    let mut object = json!({ "expr": expr.text(), "value": value, "method": output.method.unwrap_or_default().name() });
    if let Some(bound) = output.below {
        object["below"] = bound.into();
    }
    if let Some(errors) = &output.errors {
        object["mcse"] = errors.clone();
    }
    if let Some(warning) = &output.warning {
        object["warning"] = warning.as_str().into();
    }
    object
}

fn report(outputs: &[(&Expr, Output)]) -> String {
    let mut report = String::new();
    for (expr, output) in outputs {
        report += &match &output.shown[..] {
            [Shown::Line(_, value)] => {
                format!("{} = {}\n", expr.text(), value.plain()).replace("= < ", "< ").replace("= > ", "> ")
            }
            _ => format!(
                "{}\n{}",
                expr.text(),
                text(output).lines().map(|line| format!("  {line}\n")).collect::<String>()
            ),
        };
    }
    report
}

pub(super) fn text(output: &Output) -> String {
    let part = |shown: &Shown| match shown {
        Shown::Line(name, value) => name.plain() + &value.plain(),
        Shown::Prose(phrase) => phrase.plain(),
        Shown::Formula(tex) => {
            Formula::parse(tex, true).map_or_else(|_| tex.clone(), |formula| formula.plain_text().replace("; ", "\n"))
        }
        Shown::Listing(_, text) => text.clone(),
        Shown::Table(table) => columns(table),
        Shown::Plot(picture) => picture.alt.clone(),
        Shown::Diagram(_, alt) => alt.clone(),
    };
    Vec::from_iter(output.shown.iter().map(part)).join("\n")
}

/// Words are set to the left, and numbers to the right.
fn columns(table: &Tabular) -> String {
    let rows: Vec<Vec<String>> =
        [&table.head].into_iter().chain(&table.rows).map(|row| row.iter().map(Phrase::plain).collect()).collect();
    let counts = |row: &Vec<String>, column: usize| column < table.names || row.len() == table.head.len();
    let width = |column: usize| {
        rows.iter().filter(|row| counts(row, column)).map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.head.len()).map(width).collect();
    let is_words = Vec::from_iter((0..widths.len()).map(|column| table.is_words(column)));
    let cell = |(column, (text, width)): (usize, (&String, &usize))| {
        if is_words[column] { format!("{text:width$}") } else { format!("{text:>width$}") }
    };
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().zip(&widths).enumerate().map(cell)).join("  ").trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
