//! Data that are not written out: summaries, and CSV files.

mod number;
mod sheet;

use std::rc::Rc;

pub use sheet::Sheet;

use super::builtin::Arguments;
use super::scope::Evaluated;
use super::value::Value;
use crate::source::ReadError;
use crate::stats::Sample;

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
    let sheet = Rc::new(Sheet::read(scope.files.source(path, Some(at))?, decimal)?);
    scope.sheets.borrow_mut().insert(at.clone(), sheet.clone());
    Ok(Value::Sheet(sheet))
}
