//! Summaries of an unknown, a distribution or a known vector.

use super::{Arguments, sample};
use crate::bayes::scope::{Evaluated, brief, broadcast, terms};
use crate::bayes::value::{Array, Style, Value};
use crate::source::Diagnostic;
use crate::stats::{Answer, Estimate, Marginal, Sample, Term};

/// Summarises the argument `x`: each entry of an unknown, or a known vector as a whole.
fn summarise(
    args: &Arguments,
    of_unknown: impl Fn(&Marginal) -> Answer<Value>,
    of_data: impl Fn(&Sample, &dyn Fn(f64) -> Estimate) -> Option<Value>,
) -> Evaluated {
    let (expr, value) = (args.expr("x"), args.value("x")?);
    let value = if matches!(value, Value::Summary(_)) { value } else { args.scope.as_numeric(value, expr)? };
    let sample = match &value {
        Value::Unknown(terms) => {
            return terms
                .try_map(|term| args.answer(of_unknown(&args.scope.marginal(term, &args.call.span)?)))
                .map(Value::gather);
        }
        Value::Summary(sample) => sample.clone(),
        known => Sample::of(known.estimates().iter().map(|x| x.value).collect::<Vec<_>>()),
    };
    if !sample.sum.is_finite() {
        return Err(args.fault("these values are infinite, or too large to add up", "summarise finite numbers"));
    }
    let hint = match (&sample.values, sample.n) {
        (None, _) => "give the values themselves, or add this summary to stats()",
        (_, 1.0) => "it needs several values; for an outcome before it was observed, write prior(y)",
        _ => "these values do not have one, because none repeats or all are alike",
    };
    let method = value.method();
    of_data(&sample, &|x| Estimate::new(x, method)).ok_or_else(|| args.unsuited("x", &value, hint))
}

pub fn single(
    args: &Arguments,
    of_unknown: fn(&Marginal) -> Answer<Estimate>,
    of_data: fn(&Sample) -> Option<f64>,
) -> Evaluated {
    summarise(
        args,
        |marginal| of_unknown(marginal).map(Value::number),
        |sample, estimate| of_data(sample).map(estimate).map(Value::number),
    )
}

/// A summary at each of several places.
fn at_each(
    args: &Arguments,
    places: &Array<f64>,
    of_unknown: fn(&Marginal, f64) -> Answer<Estimate>,
    of_data: fn(&Sample, f64) -> Option<f64>,
) -> Evaluated {
    let numbers = |numbers| Value::Numbers(numbers, Style::Plain);
    summarise(
        args,
        |marginal| places.try_map(|x| of_unknown(marginal, *x)).map(numbers),
        |sample, estimate| places.try_map(|x| of_data(sample, *x).map(estimate).ok_or(())).ok().map(numbers),
    )
}

pub fn quantile(args: &Arguments) -> Evaluated {
    let probs = args.scope.numbers(args.expr("probs"), args.place)?;
    match probs.iter().find(|p| !(0.0..=1.0).contains(*p)) {
        Some(p) => Err(Diagnostic::error(&args.expr("probs").span, format!("{} is not a probability", brief(*p)))
            .hint("give a number from 0 to 1, such as 0.975")),
        None => at_each(args, &probs, |marginal, p| marginal.quantile(p), sample::quantile),
    }
}

pub fn density(args: &Arguments) -> Evaluated {
    at_each(args, &args.scope.numbers(args.expr("at"), args.place)?, |marginal, x| marginal.density(x), sample::density)
}

pub fn interval(args: &Arguments) -> Evaluated {
    let level = args.level()?;
    let of_data = |sample: &Sample, estimate: &dyn Fn(f64) -> Estimate| {
        Some(Value::interval(
            [sample::quantile(sample, (1.0 - level) / 2.0)?, sample::quantile(sample, (1.0 + level) / 2.0)?]
                .map(estimate),
        ))
    };
    summarise(args, |marginal| marginal.interval(level).map(Value::interval), of_data)
}

pub fn hpd(args: &Arguments) -> Evaluated {
    let level = args.level()?;
    let region = |pieces| Value::Region(pieces, Style::Interval);
    summarise(
        args,
        |marginal| marginal.hpd(level).map(region),
        |sample, estimate| Some(region(vec![sample::shortest(sample, level)?.map(estimate)])),
    )
}

/// Of known values, the share that meet the condition.
pub fn prob(args: &Arguments) -> Evaluated {
    match args.scope.condition(args.expr("condition"), args.place)? {
        Value::Unknown(events) => {
            let chance = |event: &Term| {
                args.scope
                    .ready_for(event, &args.call.span)
                    .and_then(|()| args.answer(args.scope.inference.probability(event)))
            };
            Ok(Value::Numbers(events.try_map(chance)?, Style::Plain))
        }
        known => {
            let truths = known.estimates();
            Ok(Value::number(Estimate::new(
                truths.iter().map(|x| x.value).sum::<f64>() / truths.len() as f64,
                known.method(),
            )))
        }
    }
}

/// From the variance of the sum of the two, each in units of its own spread.
pub fn correlation(args: &Arguments) -> Evaluated {
    let (x, y) = (args.numeric("x")?, args.numeric("y")?);
    let shape = broadcast([(x.shape(), args.expr("x")), (y.shape(), args.expr("y"))])?;
    let known = matches!((&x, &y), (Value::Numbers(..), Value::Numbers(..)));
    let (x, y) = (terms(&x), terms(&y));
    let variance = |a: f64, b: f64| -> Evaluated<Estimate> {
        let sums: Vec<Term> = (0..shape.len()).map(|k| x.at(k) * a + y.at(k) * b).collect();
        match &sums[..] {
            [sum] if !known => args.answer(args.scope.marginal(sum, &args.call.span)?.variance()),
            _ => sums
                .iter()
                .map(Term::constant)
                .collect::<Option<Vec<_>>>()
                .and_then(|values| sample::variance(&Sample::of(values)))
                .map(Estimate::exact)
                .ok_or_else(|| {
                    args.fault(
                        "cor() needs two single unknowns, or two lists of known numbers",
                        "pick entries with brackets, as in cor(theta[1], theta[2])",
                    )
                }),
        }
    };
    let [a, b] = [variance(1.0, 0.0)?, variance(0.0, 1.0)?].map(|variance| 1.0 / variance.value.sqrt());
    if !(a * b).is_finite() {
        return Err(args.fault("a correlation needs both quantities to vary", "one of these is constant"));
    }
    let sum = variance(a, b)?;
    let value = (sum.value / 2.0 - 1.0).clamp(-1.0, 1.0);
    Ok(Value::number(Estimate::derived(if value.abs() < 1e-12 { 0.0 } else { value }, [(sum, 0.5)])))
}
