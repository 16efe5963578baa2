//! Making vectors, and reducing them to one number.

use super::Arguments;
use crate::bayes::scope::{Evaluated, Place, Scope, brief, combine, pick, terms};
use crate::bayes::syntax::Expr;
use crate::bayes::value::{Array, Style, Value};
use crate::source::{Diagnostic, Span};
use crate::stats::term::Binary;
use crate::stats::{Estimate, Term};

const MAX_LENGTH: f64 = 1e6;

/// A length, if it is one that a vector may have.
pub fn checked_length(length: f64, at: &Span) -> Evaluated<usize> {
    match length {
        1.0..=MAX_LENGTH if length.fract() == 0.0 => Ok(length as usize),
        _ if length > MAX_LENGTH => {
            Err(Diagnostic::error(at, format!("{} values pass the limit of 1,000,000 in one vector", brief(length)))
                .hint("use fewer"))
        }
        _ => Err(Diagnostic::error(at, format!("a vector cannot have {} values", brief(length)))
            .hint("give it a whole number of values, at least one")),
    }
}

pub fn concatenate(scope: &Scope, items: &[&Expr], at: &Span, place: Place) -> Evaluated {
    let values = items.iter().map(|item| scope.value_at(item, place)).collect::<Evaluated<Vec<_>>>()?;
    checked_length(values.iter().map(|value| value.shape().len() as f64).sum(), at)?;
    let texts = values.iter().map(|value| if let Value::Texts(texts) = value { Some(texts.to_vec()) } else { None });
    if let Some(texts) = texts.collect::<Option<Vec<_>>>() {
        return Ok(Value::Texts(Array::vector(texts.concat())));
    }
    let values = values
        .into_iter()
        .zip(items)
        .map(|(value, item)| scope.as_numeric(value, item))
        .collect::<Evaluated<Vec<_>>>()?;
    if values.iter().any(|value| matches!(value, Value::Unknown(_))) {
        return Ok(Value::Unknown(Array::vector(values.iter().flat_map(|value| terms(value).to_vec()))));
    }
    let style = if values.iter().all(|value| matches!(value, Value::Numbers(_, Style::Truth))) {
        Style::Truth
    } else {
        Style::Plain
    };
    Ok(Value::Numbers(Array::vector(values.iter().flat_map(Value::estimates)), style))
}

/// `from:to`
pub fn counting(from: f64, to: f64, at: &Span) -> Evaluated {
    steps(from, 1f64.copysign(to - from), (to - from).abs().floor() + 1.0, at)
}

/// Rounded to 15 digits, so that the third step of 0.1 is the 0.3 that an author types.
fn steps(from: f64, by: f64, count: f64, at: &Span) -> Evaluated {
    let tidy = |x: f64| if x.abs() < 1e-9 * by.abs() { 0.0 } else { format!("{x:.14e}").parse().unwrap_or(x) };
    Ok(Value::exact_vector((0..checked_length(count, at)?).map(|k| tidy(from + by * k as f64))))
}

pub fn seq(args: &Arguments) -> Evaluated {
    let (from, to, at) =
        (args.finite("from")?.unwrap_or_default(), args.finite("to")?.unwrap_or_default(), &args.call.span);
    let towards = |by: f64| by != 0.0 && by.is_finite() && (to - from) / by >= 0.0;
    match (args.number("by", "a step that leads from the first number to the second", towards)?, args.finite("length")?)
    {
        (None, None) => counting(from, to, at),
        (Some(by), None) => steps(from, by, ((to - from) / by + 1e-9).floor() + 1.0, at),
        (None, Some(length)) => steps(from, (to - from) / (length - 1.0).max(1.0), length, at),
        (Some(_), Some(_)) => Err(args.fault("seq() takes `by` or `length`, not both", "remove one")),
    }
}

pub fn rep(args: &Arguments) -> Evaluated {
    let (value, times) = (args.value("x")?, args.scope.numbers(args.expr("times"), args.place)?);
    let length = value.shape().len();
    if times.iter().any(|count| *count < 0.0 || count.fract() != 0.0) || !(times.scalar || times.len() == length) {
        return Err(args.fault(
            "rep() needs one whole number of times, or one for each value",
            "write rep(1, 5) or rep([0, 1], [4, 6])",
        ));
    }
    let total =
        checked_length(times.iter().sum::<f64>() * if times.scalar { length as f64 } else { 1.0 }, &args.call.span)?;
    let order: Array<usize> = match times.scalar {
        true => Array::vector((0..total).map(|k| k % length)),
        false => Array::vector((0..length).flat_map(|k| std::iter::repeat_n(k, times[k] as usize))),
    };
    let value = if matches!(value, Value::Texts(_)) { value } else { args.scope.as_numeric(value, args.expr("x"))? };
    Ok(pick(&value, &order))
}

pub fn length(args: &Arguments) -> Evaluated {
    Ok(Value::exact(match args.value("x")? {
        Value::Summary(sample) => sample.n,
        sheet @ Value::Sheet(_) => return Err(args.unsuited("x", &sheet, "pick a column, as in length(d.weight)")),
        value => value.shape().len() as f64,
    }))
}

pub fn sum(args: &Arguments) -> Evaluated {
    let value = args.value("x")?;
    if let Value::Summary(sample) = value {
        return Ok(Value::exact(sample.sum));
    }
    Ok(match args.scope.as_numeric(value, args.expr("x"))? {
        Value::Numbers(numbers, _) => {
            Value::number(Estimate::derived(numbers.iter().map(|x| x.value).sum(), numbers.iter().map(|x| (*x, 1.0))))
        }
        unknown => Value::Unknown(Array::one(Term::sum(terms(&unknown).iter().cloned()))),
    })
}

/// The least or greatest of all the arguments' entries, found in halves to keep the formula shallow.
pub fn extreme(args: &Arguments, op: Binary) -> Evaluated {
    let (first, at) = (args.rest[0], &args.call.span);
    let mut all = args.scope.as_numeric(concatenate(args.scope, &args.rest, at, args.place)?, first)?;
    while let length @ 2.. = all.shape().len() {
        let [front, back] = [0, length / 2].map(|start| pick(&all, &Array::vector(start..start + length.div_ceil(2))));
        all = combine(op, (&front, first), (&back, first), at)?;
    }
    Ok(pick(&all, &Array::one(0)))
}
