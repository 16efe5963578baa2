//! Data of which some are only bounds.

use super::Arguments;
use crate::bayes::scope::{Evaluated, broadcast};
use crate::bayes::value::{Array, Value};
use crate::source::Diagnostic;
use crate::stats::Side;

builtins! {
    /// Data that are only a bound where a condition holds: at least the value for `right`, at most for `left`.
    censored(x: Each, right: Each = Optional, left: Each = Optional) -> with_gaps as Picked = censored;
}

fn censored(args: &Arguments) -> Evaluated {
    let usage = "write censored(time, right = status == 0), or `left = ` for values that are at most these";
    if args.call.args.len() < 2 || args.call.args[1..].iter().any(|arg| arg.name.is_none()) {
        return Err(args.fault("censored() needs a condition by name, to say which values are only bounds", usage));
    }
    let values = match args.numeric("x")? {
        Value::Numbers(numbers, _) => numbers.map(|number| number.value),
        other => return Err(args.unsuited("x", &other, usage)),
    };
    let [right, left] = ["right", "left"].map(|name| marked(args, name, &values));
    let (right, left) = (right?, left?);
    let bound = |(k, value): (usize, &f64)| match (*right.at(k), *left.at(k)) {
        (true, true) => Err(args
            .fault(
                format!("entry {} is censored on both sides", k + 1),
                "make sure that `right` and `left` never hold together",
            )
            .hint("for a value between two limits, observe a Bernoulli 1 with the chance of that interval")),
        (false, false) => Ok(None),
        (is_right, _) => {
            Ok(Some((if is_right { Side::Right } else { Side::Left }, *value)).filter(|_| !value.is_nan()))
        }
    };
    let bounds: Vec<_> = values.iter().enumerate().map(bound).collect::<Evaluated<_>>()?;
    let exact = values.with(values.iter().zip(&bounds).map(|(value, bound)| bound.map_or(*value, |_| f64::NAN)));
    args.scope.censor(args.call, bounds.into())?;
    Ok(Value::exact_array(&exact))
}

/// Where a known condition holds.
fn marked(args: &Arguments, name: &str, values: &Array<f64>) -> Evaluated<Array<bool>> {
    let Some(expr) = args.get(name) else { return Ok(Array::one(false)) };
    let holds = match args.condition(name)? {
        Value::Numbers(numbers, _) => numbers.map(|number| number.value),
        other => return Err(args.unsuited(name, &other, "give a condition on the data, as in status == 0")),
    };
    let whole = Array { scalar: false, ..values.shape() };
    broadcast([(whole, args.expr("x")), (holds.shape(), expr)])?;
    match (0..values.len()).find(|k| holds.at(*k).is_nan() && !values[*k].is_nan()) {
        Some(k) => {
            Err(Diagnostic::error(&expr.span, format!("this condition is NA in row {}, which has a value", k + 1))
                .hint("say for every value whether it is a bound"))
        }
        None => Ok(holds.map(|holds| *holds == 1.0)),
    }
}
