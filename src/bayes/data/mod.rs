//! CSV files.

mod number;
mod sheet;

use std::rc::Rc;

pub use sheet::{Cell, Gaps, Sheet};

use super::builtin::Arguments;
use super::scope::Evaluated;
use super::syntax::{Expr, ExprKind, Program};
use super::value::Value;
use crate::source::{Files, ReadError, Source, Span};

pub fn csv(args: &Arguments) -> Evaluated {
    let text = |name: &str, hint: &str| match args.value(name)? {
        Value::Texts(texts) if texts.scalar => Ok(texts[0].clone()),
        other => Err(args.unsuited(name, &other, hint)),
    };
    let name = text("file", "put the file's name in quotes, as in csv(\"ducks.csv\")")?;
    let marks = "write decimal = \",\" or decimal = \".\"";
    let decimal = match args.get("decimal").map(|_| text("decimal", marks)).transpose()?.as_deref() {
        None => None,
        Some(",") => Some(','),
        Some(".") => Some('.'),
        Some(_) => return Err(args.fault("the decimal mark is a comma or a point", marks)),
    };
    let choices =
        "write missing = \"drop\" to leave out rows with a gap, or missing = \"keep\" to treat gaps as unknown";
    let gaps = match args.get("missing").map(|_| text("missing", choices)).transpose()?.as_deref() {
        None => Gaps::Refuse,
        Some("drop") => Gaps::Drop,
        Some("keep") => Gaps::Keep,
        Some(other) => return Err(args.fault(format!("`missing` cannot be \"{other}\""), choices)),
    };
    let (scope, at) = (args.scope, &args.expr("file").span);
    if let Some(sheet) = scope.sheets.borrow().get(at) {
        return Ok(Value::Sheet(sheet.clone()));
    }
    let mut sheet = Sheet::read(file(&name, at, scope.files)?, decimal, gaps)?;
    if gaps == Gaps::Drop {
        sheet.drop_gaps(&columns_used(&scope.program, &args.call.span), at)?;
    }
    let sheet = Rc::new(sheet);
    scope.sheets.borrow_mut().insert(at.clone(), sheet.clone());
    Ok(Value::Sheet(sheet))
}

/// The names of the columns of the file that is named at `at`.
pub fn columns(name: &str, at: &Span, files: &Files) -> Evaluated<Vec<String>> {
    Ok(Sheet::read(file(name, at, files)?, None, Gaps::Keep)?.names().to_vec())
}

/// Beside the lesson first, then beside each file on the way to an included block.
fn file(name: &str, at: &Span, files: &Files) -> Evaluated<Source> {
    let holders = std::iter::successors(Some(at), |span| span.source().included_at());
    let mut paths: Vec<_> = holders.filter_map(|span| files.named(name, span.source().path())).collect();
    paths.reverse();
    let path = paths.iter().find(|path| files.bytes(path).is_ok()).or(paths.first());
    files.source(path.ok_or_else(|| ReadError::Outside.diagnostic(name, Some(at)))?, Some(at))
}

/// The columns that a block names, as `d.weight` or `d["weight"]`, of the file that it reads at `call`.
fn columns_used<'a>(program: &'a Program, call: &Span) -> Vec<&'a str> {
    let reads_it = |expr: &Expr| expr.call().is_some_and(|own| own.span == *call);
    let is_file =
        |name: &str| program.get(name).is_some_and(|own| own.values.iter().any(|binding| reads_it(&binding.value)));
    let dotted = |name: &'a str| name.split_once('.').filter(|(file, _)| is_file(file)).map(|(_, column)| column);
    let mentions = program.exprs().chain(&program.earlier).flat_map(Expr::parts);
    let mentioned = mentions.filter_map(|part| match &part.kind {
        ExprKind::Name(name) => dotted(name),
        ExprKind::Index(file, subscripts) if reads_it(file) || file.name().is_some_and(is_file) => {
            if let ExprKind::Text(column) = &subscripts.first()?.kind {
                Some(column.as_str())
            } else {
                None
            }
        }
        _ => None,
    });
    mentioned.chain(program.definitions.iter().filter_map(|definition| dotted(&definition.name))).collect()
}
