//! Seeded draws from a distribution or from the posterior.

use super::Arguments;
use super::vectors::checked_length;
use crate::bayes::scope::{Evaluated, terms};
use crate::bayes::value::{Array, Style, Value};
use crate::stats::{Estimate, Random};

pub fn simulate(args: &Arguments) -> Evaluated {
    let (expr, value) = (args.expr("x"), args.value("x")?);
    let entries = value.shape().len();
    let count = match (args.finite("n")?, entries) {
        (None, 1) => return Err(args.fault("simulate() needs the number of draws", "add it, as in n = 1000")),
        (Some(n), 1) => checked_length(n, &args.expr("n").span)?,
        (Some(n), _) if n != entries as f64 => {
            return Err(args.fault(
                format!("simulate() makes one draw for each of these {entries} entries"),
                "leave out n, or pick one entry with brackets",
            ));
        }
        _ => entries,
    };
    let seed = args
        .number("seed", "a whole number", |seed| seed.fract() == 0.0 && seed.abs() < 1e15)?
        .map(|seed| seed as i64 as u64);
    if let Value::Distribution(distribution) = &value
        && let Ok(laws) = distribution.dists.try_map(|dist| dist.known_law().filter(|_| dist.entries() == 1).ok_or(()))
    {
        // Without a seed of its own, each name gets different draws.
        let stream = if seed.is_some() { 0 } else { xxhash_rust::xxh3::xxh3_64(args.scope.name_in_hand().as_bytes()) };
        let mut random = Random::new(seed.unwrap_or(args.scope.settings.seed), stream);
        return Ok(Value::exact_vector((0..count).map(|k| laws.at(k).draw(&mut random))));
    }
    let value = args.scope.as_numeric(value, expr)?;
    if matches!(value, Value::Numbers(..)) {
        return Err(args.unsuited(
            "x",
            &value,
            "give it a distribution or an unknown; for an outcome before it was observed, write prior(y)",
        ));
    }
    let mut draws = Vec::new();
    for term in terms(&value).iter() {
        args.scope.ready_for(term, &args.call.span)?;
        let (values, method) = args.answer(args.scope.inference.simulate(
            term,
            count / entries,
            seed.unwrap_or(args.scope.settings.seed),
        ))?;
        draws.extend(values.into_iter().map(|value| Estimate::new(value, method)));
    }
    Ok(Value::Numbers(Array::vector(draws), Style::Plain))
}
