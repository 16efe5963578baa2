//! Functions of numbers, entry by entry.

use statrs::function::factorial::binomial;

use super::Arguments;
use crate::bayes::scope::{Evaluated, combine, transform};
use crate::bayes::value::{Style, Value};
use crate::stats::Estimate;
use crate::stats::term::{Binary, Unary};

pub fn unary(args: &Arguments, op: Unary) -> Evaluated {
    transform(op, &args.numeric("x")?, &args.call.span)
}

fn with_constant(args: &Arguments, op: Binary, value: &Value, constant: f64) -> Evaluated {
    combine(op, (value, args.expr("x")), (&Value::exact(constant), args.expr("x")), &args.call.span)
}

pub fn sqrt(args: &Arguments) -> Evaluated {
    with_constant(args, Binary::Pow, &args.numeric("x")?, 0.5)
}

pub fn log10(args: &Arguments) -> Evaluated {
    with_constant(args, Binary::Div, &unary(args, Unary::Ln)?, std::f64::consts::LN_10)
}

pub fn whole(args: &Arguments, rounding: fn(f64) -> f64) -> Evaluated {
    restyle(args, &args.value("x")?, &|x| Estimate { value: rounding(x.value), ..x }, &|_| Style::Plain)
}

pub fn choose(args: &Arguments) -> Evaluated {
    let count =
        |name| args.number(name, "a whole number from 0 to 1000", |x| x.fract() == 0.0 && (0.0..=1000.0).contains(&x));
    Ok(Value::exact(binomial(count("n")?.unwrap_or_default() as u64, count("k")?.unwrap_or_default() as u64)))
}

pub fn ifelse(args: &Arguments) -> Evaluated {
    let (test, at) = (args.expr("condition"), &args.call.span);
    let holds = args.scope.condition(test, args.place)?;
    let fails = combine(Binary::Sub, (&Value::exact(1.0), test), (&holds, test), at)?;
    let branch =
        |weight: &Value, name| combine(Binary::Mul, (weight, test), (&args.numeric(name)?, args.expr(name)), at);
    combine(Binary::Add, (&branch(&holds, "yes")?, args.expr("yes")), (&branch(&fails, "no")?, args.expr("no")), at)
}

fn decimals(args: &Arguments) -> Evaluated<Option<i32>> {
    let digits =
        args.number("digits", "a whole number of decimals, up to 15", |x| x.fract() == 0.0 && x.abs() <= 15.0)?;
    Ok(digits.map(|digits| digits as i32))
}

/// Halves go away from zero, as by hand, even where the float lies a hair short of the half.
pub fn round(args: &Arguments) -> Evaluated {
    let decimals = decimals(args)?.unwrap_or(0);
    let unit = 10f64.powi(decimals.abs());
    let rounded = |x: f64| match decimals {
        _ if x.abs() * 10f64.powi(decimals) > 1e14 => x,
        0.. => (x * unit * (1.0 + 4.0 * f64::EPSILON)).round() / unit + 0.0,
        _ => (x / unit * (1.0 + 4.0 * f64::EPSILON)).round() * unit + 0.0,
    };
    restyle(args, &args.value("x")?, &|x| Estimate { value: rounded(x.value), ..x }, &|interval| Style::Rounded {
        decimals,
        interval,
    })
}

pub fn percent(args: &Arguments) -> Evaluated {
    let decimals = decimals(args)?;
    restyle(args, &args.value("x")?, &|x| x, &|interval| Style::Percent { decimals, interval })
}

/// Changes every known number in a value. `style` is told whether they are an interval.
fn restyle(
    args: &Arguments,
    value: &Value,
    change: &dyn Fn(Estimate) -> Estimate,
    style: &dyn Fn(bool) -> Style,
) -> Evaluated {
    match value {
        Value::Numbers(numbers, old) => Ok(Value::Numbers(numbers.map(|x| change(*x)), style(old.is_interval()))),
        Value::Each(values) => values.try_map(|value| restyle(args, value, change, style)).map(Value::Each),
        Value::Region(pieces, _) => {
            Ok(Value::Region(pieces.iter().map(|piece| piece.map(change)).collect(), style(true)))
        }
        other => Err(args.unsuited("x", other, "give it a known number, such as mean(p)")),
    }
}
