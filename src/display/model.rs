//! `model()`: the block's statements as aligned formulas.

use super::distribution::aligned;
use super::expression::tuple;
use super::{Notation, Output, Presenter, Rounded, Shown};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::{Binding, Definition};
use crate::bayes::value::Value;
use crate::stats::Sample;

/// Distributions and derived unknowns come first, in the author's order, and then known values.
pub fn show(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let program = &presenter.scope.program;
    let draws: Vec<&Binding> = program.definitions.iter().filter_map(|definition| definition.draw.as_ref()).collect();
    if draws.is_empty() {
        return Err(args.fault("this block has no model to show", "give a name a distribution, as in p ~ Beta(1, 1)"));
    }
    let in_model = program.needed_by(draws.iter().map(|draw| &draw.value));
    let (mut rows, mut known) = (Vec::new(), Vec::new());
    for definition in &program.definitions {
        let value = presenter.scope.name(&definition.name, &args.call.span)?;
        if let Some(draw) = &definition.draw {
            rows.push(drawn(presenter, definition, draw, &value)?);
        }
        match (&value, &definition.assign) {
            (Value::Unknown(terms), Some(assign)) => rows.push(row(presenter, assign, "=", terms.len())),
            (Value::Distribution(_), Some(assign)) => rows.push(row(presenter, assign, "=", 1)),
            _ if presenter.scope.has_data(definition) || in_model.contains(definition.name.as_str()) => {
                known.extend(given(presenter, definition, &value));
            }
            _ => {}
        }
    }
    Ok(Output::new(Shown::Formula(aligned(rows.into_iter().chain(known))), None))
}

fn row(presenter: Presenter, binding: &Binding, relation: &str, count: usize) -> String {
    let (name, value) = (presenter.name(&binding.name.text), presenter.notation(&binding.value));
    match binding.index.as_ref().map(|index| presenter.name(&index.text)) {
        Some(index) => format!("{} &{relation} {value}{}", name.indexed(index.clone()), running(&index, count as f64)),
        None => format!("{name} &{relation} {value}"),
    }
}

/// Several values from one distribution are marked as independent draws from it.
fn drawn(presenter: Presenter, definition: &Definition, draw: &Binding, value: &Value) -> Evaluated<String> {
    let dists = presenter.scope.distribution(&definition.name)?.dists;
    let count = if let Value::Summary(sample) = value { sample.n } else { value.shape().len() as f64 };
    if draw.index.is_some() || !dists.scalar || count == 1.0 {
        return Ok(row(presenter, draw, r"\sim", dists.len()));
    }
    let index = presenter.name("i");
    let name = presenter.name(&definition.name).indexed(index.clone());
    Ok(format!(
        r"{name} &\overset{{\text{{iid}}}}{{\sim}} {}{}",
        presenter.notation(&draw.value),
        running(&index, count)
    ))
}

fn running(index: &Notation, count: f64) -> String {
    let values = if count <= 3.0 {
        ["1", "2", "3"][..count as usize].join(", ")
    } else {
        format!(r"1, \ldots, {}", Rounded::given(count))
    };
    format!(r", \quad {index} = {values}")
}

fn given(presenter: Presenter, definition: &Definition, value: &Value) -> Option<String> {
    let (name, source) = (presenter.name(&definition.name), presenter.assigned(&definition.name)?);
    let in_full = presenter.is_given(source);
    let number =
        |value: f64| Notation::from(if in_full { Rounded::given(value) } else { presenter.precision.parameter(value) });
    let written = match value {
        Value::Numbers(numbers, _) if let Some(typed) = presenter.as_typed(source, &numbers.map(|x| x.value)) => {
            if numbers.scalar {
                typed[0].clone().into()
            } else {
                tuple(&typed, |number| number.clone().into())
            }
        }
        Value::Numbers(numbers, _) if numbers.scalar => number(numbers[0].value),
        Value::Numbers(numbers, _) => tuple(numbers, |estimate| number(estimate.value)),
        Value::Texts(texts) => tuple(texts, |text| Notation::word(text)),
        Value::Summary(sample @ Sample { n, squares, .. }) => {
            let sd = squares
                .filter(|_| *n > 1.0)
                .map(|squares| format!(r", \quad s_{{{name}}} = {}", number((squares / (n - 1.0)).sqrt())));
            return Some(format!("{} &= {}{}", name.accented("bar")?, number(sample.mean()), sd.unwrap_or_default()));
        }
        _ => return None,
    };
    Some(format!("{name} &= {written}"))
}
