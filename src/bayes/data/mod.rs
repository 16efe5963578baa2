//! Data that are not written out: summaries, and CSV files.

mod number;
mod sheet;

use std::rc::Rc;

pub use sheet::{Cell, Sheet};

use super::builtin::Arguments;
use super::scope::Evaluated;
use super::syntax::{Definition, Expr, ExprKind, Program};
use super::value::Value;
use crate::source::{ReadError, Span};
use crate::stats::Sample;
use sheet::Gaps;

pub fn stats(args: &Arguments) -> Evaluated {
    let usage = "write stats(n = 100, mean = 1055, sd = 50); `sum` may replace `mean`, and `sd` is optional";
    if args.call.args.iter().any(|arg| arg.name.is_none()) {
        return Err(args.fault("the arguments of stats() need names", usage));
    }
    let whole = |n: f64| (1.0..=1e15).contains(&n) && (n.fract() == 0.0 || args.scope.solving);
    let n = args.number("n", "the number of values, a whole number from 1 to 1e15", whole)?.unwrap_or(1.0);
    let sum = match (args.finite("mean")?, args.finite("sum")?) {
        (Some(mean), None) => mean * n,
        (None, Some(sum)) => sum,
        _ => return Err(args.fault("stats() needs either `mean` or `sum`", usage)),
    };
    let spread = |name| args.number(name, "a number that is not negative", |x| (0.0..1e100).contains(&x));
    let variance = match (spread("sd")?, spread("var")?) {
        (Some(_), Some(_)) => return Err(args.fault("stats() takes `sd` or `var`, not both", usage)),
        (sd, variance) => variance.or(sd.map(|sd| sd * sd)),
    };
    let squares = variance.or((n == 1.0).then_some(0.0)).map(|variance| variance * (n - 1.0));
    Ok(Value::Summary(Sample { n, sum, squares, values: None }))
}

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
    // Beside the lesson first, then beside each file on the way to an included block.
    let mut holders: Vec<_> = std::iter::successors(Some(at), |span| span.source().included_at())
        .map(|span| span.source().path().parent())
        .collect();
    holders.reverse();
    let paths: Vec<_> = holders.iter().filter_map(|folder| folder.join(&name)).collect();
    let path = paths.iter().find(|path| scope.files.bytes(path).is_ok()).or(paths.first());
    let path = path.ok_or_else(|| ReadError::Outside.diagnostic(&name, Some(at)))?;
    let mut sheet = Sheet::read(scope.files.source(path, Some(at))?, decimal, gaps)?;
    if gaps == Gaps::Drop {
        sheet.drop_gaps(&columns_used(&scope.program, &args.call.span), at)?;
    }
    let sheet = Rc::new(sheet);
    scope.sheets.borrow_mut().insert(at.clone(), sheet.clone());
    Ok(Value::Sheet(sheet))
}

/// The columns that a block names, as `d.weight` or `d["weight"]`, of the file that it reads at `call`.
fn columns_used<'a>(program: &'a Program, call: &Span) -> Vec<&'a str> {
    let reads_it = |expr: &Expr| expr.call().is_some_and(|own| own.span == *call);
    let is_file = |name: &str| {
        program.get(name).and_then(|own| own.assign.as_ref()).is_some_and(|assign| reads_it(&assign.value))
    };
    let dotted = |name: &'a str| name.split_once('.').filter(|(file, _)| is_file(file)).map(|(_, column)| column);
    let statements = program.definitions.iter().flat_map(Definition::bindings).map(|binding| &binding.value);
    let mentions = statements.chain(&program.outputs).chain(&program.earlier).flat_map(Expr::parts);
    let mentioned = mentions.filter_map(|part| match &part.kind {
        ExprKind::Name(name) => dotted(name),
        ExprKind::Index(file, column) if reads_it(file) || file.name().is_some_and(is_file) => {
            if let ExprKind::Text(column) = &column.kind { Some(column.as_str()) } else { None }
        }
        _ => None,
    });
    mentioned.chain(program.definitions.iter().filter_map(|definition| dotted(&definition.name))).collect()
}
