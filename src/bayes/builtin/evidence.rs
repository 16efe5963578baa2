//! What the data say by themselves, and how much they favour a hypothesis.

use super::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::{Style, Value};
use crate::stats::term::{Binary, Shape};
use crate::stats::{Answer, Estimate, Family, Fault, Maximum, Term};

fn from_maximum(args: &Arguments, read: impl Fn(Maximum) -> Answer<Value>) -> Evaluated {
    let terms = match args.value("x")? {
        Value::Unknown(terms) => terms,
        other => return Err(args.unsuited("x", &other, "give it an unknown of the model, such as mu")),
    };
    let results = terms.try_map(|term| {
        args.scope.ready_for(term, &args.call.span)?;
        args.answer(args.scope.inference.maximum_likelihood(term).and_then(&read))
    });
    results.map(Value::gather)
}

pub fn mle(args: &Arguments) -> Evaluated {
    from_maximum(args, |maximum| Ok(Value::number(maximum.value)))
}

pub fn se(args: &Arguments) -> Evaluated {
    from_maximum(args, |maximum| maximum.se.map(Value::number))
}

pub fn confint(args: &Arguments) -> Evaluated {
    let level = args.level()?;
    from_maximum(args, |maximum| maximum.interval(level).map(Value::interval))
}

/// Refuses a flat prior on any of these variables or their ancestors.
fn require_proper(args: &Arguments, variables: impl IntoIterator<Item = usize>) -> Evaluated<()> {
    let model = args.scope.inference.model();
    let Some(flat) = model.ancestry(variables).into_iter().find(|id| model.variables[id].family == Family::Flat) else {
        return Ok(());
    };
    let fault = args.fault(
        format!("{}() is not defined under an improper prior", args.call.name.text),
        "the height of a flat prior is arbitrary; give a proper prior in its place",
    );
    Err(args
        .scope
        .origin(flat)
        .into_iter()
        .fold(fault, |fault, origin| fault.related(&origin.span, "this prior is flat")))
}

pub fn log_evidence(args: &Arguments) -> Evaluated {
    let inference = &args.scope.inference;
    if !inference.is_sealed() {
        return Err(
            args.fault("the data or their model depend on log_evidence(), which is a cycle", "use it only in outputs")
        );
    }
    let observations = Vec::from_iter(inference.model().data().cloned());
    require_proper(args, observations.iter().flat_map(|observation| observation.parents()))?;
    if observations.iter().any(|observation| observation.data().is_some_and(|seen| seen.sample.values.is_none())) {
        return Err(args.fault(
            "log_evidence() is the probability of the values themselves, which the summaries in stats() do not give",
            "give the values, as a list or from csv()",
        ));
    }
    if observations.is_empty() {
        return Err(args.fault(
            "log_evidence() needs data, but no name has both a distribution and a value",
            "observe an outcome, as in y = 6",
        ));
    }
    args.answer(inference.ln_evidence()).map(Value::number)
}

pub fn bayes_factor(args: &Arguments) -> Evaluated {
    match args.scope.condition(args.expr("hypothesis"), args.place)? {
        Value::Unknown(events) => Ok(Value::Numbers(events.try_map(|event| factor(args, event))?, Style::Plain)),
        known => Err(args.unsuited("hypothesis", &known, "state a hypothesis about an unknown, as in p > 0.5")),
    }
}

fn factor(args: &Arguments, event: &Term) -> Evaluated<Estimate> {
    let inference = &args.scope.inference;
    args.scope.ready_for(event, &args.call.span)?;
    let informed = event
        .variables()
        .into_iter()
        .filter_map(|id| inference.component(id))
        .flat_map(|component| component.variables.keys().copied());
    require_proper(args, informed.chain(event.variables()))?;
    let chance = |event: &Term| args.answer(inference.probability(event));
    let odds = |event: &Term| match chance(event)? {
        Estimate { below: Some(_), .. } => args.answer(Err(Fault::BeyondDraws)),
        holds => Ok(ratio(holds, chance(&event.complement())?)),
    };
    let before = inference.prior(event);
    let factor = match point(event) {
        Some((term, value, asserted))
            if chance(&inference.prior(&Term::binary(Binary::Equal, term.clone(), value.into())))?.value == 0.0 =>
        {
            let density = |term: &Term| args.answer(inference.marginal(term).density(value));
            let (after, before) = (density(&term)?, density(&inference.prior(&term))?);
            if asserted { ratio(after, before) } else { ratio(before, after) }
        }
        _ => ratio(odds(event)?, odds(&before)?),
    };
    if factor.value.is_finite()
        && (factor.value > 0.0 || odds(&before).is_ok_and(|odds: Estimate| odds.value.is_finite()))
    {
        return Ok(factor);
    }
    Err(args.fault(
        "this Bayes factor is undefined or infinite",
        "the hypothesis and its opposite both need some probability, before the data and after",
    ))
}

/// The term and value of a hypothesis `x == value`, and `false` if it is `x != value`.
fn point(event: &Term) -> Option<(Term, f64, bool)> {
    match event.shape()? {
        Shape::Binary(Binary::Equal, [x, Term::Const(value)] | [Term::Const(value), x]) => {
            Some((x.clone(), *value, true))
        }
        Shape::Binary(Binary::Equal, [a, b]) => Some((a - b, 0.0, true)),
        Shape::Binary(Binary::Sub, [_, opposite]) => {
            point(opposite).map(|(term, value, asserted)| (term, value, !asserted))
        }
        _ => None,
    }
}

fn ratio(a: Estimate, b: Estimate) -> Estimate {
    let value = a.value / b.value;
    Estimate::derived(value, [a, b].into_iter().zip(Binary::Div.derivatives(a.value, b.value, value)))
}
