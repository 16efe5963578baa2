//! One block, evaluated for the command line.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::builtin::check;
use super::scope::{Evaluated, Scope};
use super::sweep::Table;
use super::syntax::{Expr, Program};
use super::value::{Style, Value};
use crate::source::{Diagnostic, Diagnostics, Files, Snippet, Source};
use crate::stats::{Estimate, Method, Settings};

/// What `notes eval` prints for the text of one block.
pub fn eval(source: &Source, files: &Files, _json: bool) -> Result<String, Diagnostics> {
    let snippet = Snippet::of(&source.span(0..source.text().len()));
    let program = Rc::new(Program::parse(&snippet, None)?);
    let best = Method::ALL.into_iter().find(|method| source.text().contains(&format!("#| method: {}", method.name())));
    let scope =
        Scope::new(program.clone(), files, Settings { best: best.unwrap_or_default(), ..Settings::default() }, &[])?;
    let (mut outputs, mut faults) = (Vec::new(), Vec::new());
    for expr in &program.outputs {
        match output(&scope, expr) {
            Ok(found) => outputs.extend(found),
            Err(fault) => faults.push(fault),
        }
    }
    faults.dedup();
    if faults.is_empty() { Ok(format!("{}\n", Json::from(outputs))) } else { Err(faults) }
}

fn output(scope: &Scope, expr: &Expr) -> Evaluated<Option<Json>> {
    let (value, method) = match expr.call().map(|call| (call, call.name.text.as_str())) {
        Some((call, "check")) => return check(scope, call).map(|()| None),
        Some((call, "table")) => {
            let table = Table::new(scope, call)?;
            let row = |(swept, cells): (&f64, &Vec<Value>)| {
                [json!(swept)].into_iter().chain(cells.iter().map(numbers)).collect::<Json>()
            };
            (
                table.sweep.values.iter().zip(&table.rows).map(row).collect(),
                table.rows.iter().flatten().map(Value::method).max(),
            )
        }
        _ => match scope.value(expr)? {
            Value::Unknown(_) => {
                return Err(Diagnostic::error(&expr.span, "this is unknown").hint("ask for a summary of it"));
            }
            value => (numbers(&value), Some(value.method())),
        },
    };
    Ok(Some(json!({ "expr": expr.text(), "value": value, "method": method.unwrap_or_default().name() })))
}

fn numbers(value: &Value) -> Json {
    let number = |estimate: &Estimate| match value {
        Value::Numbers(_, Style::Truth) => json!(estimate.value == 1.0),
        _ => json!(estimate.value),
    };
    match value {
        Value::Numbers(numbers, _) if numbers.scalar => number(&numbers[0]),
        Value::Numbers(numbers, _) => numbers.iter().map(number).collect(),
        Value::Region(pieces, _) => pieces.iter().map(|piece| piece.iter().map(number).collect::<Json>()).collect(),
        Value::Each(values) => values.iter().map(numbers).collect(),
        Value::Texts(texts) => json!(texts[..]),
        _ => Json::Null,
    }
}
