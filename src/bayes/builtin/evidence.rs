//! What the data say by themselves, and how much they favour a hypothesis.

use super::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::{Style, Value};
use crate::stats::{Answer, Estimate, Inference, Term};

builtins! {
    /// The maximum likelihood estimate, from the data alone.
    mle(x: Any) -> question = mle;
    /// The standard error of the maximum likelihood estimate.
    se(x: Any) -> question = se;
    /// The confidence interval, from the data alone.
    confint(x: Any, level: Known = Optional) -> interval = confint;
    /// The log marginal likelihood of the data.
    log_evidence() -> of_model = log_evidence;
    /// Posterior odds over prior odds, in favour of a hypothesis.
    bayes_factor(hypothesis: Any) -> question = bayes_factor;
}

/// An answer about the data alone, for each entry of an unknown.
fn from_data(args: &Arguments, ask: impl Fn(&Inference, &Term) -> Answer<Value>) -> Evaluated {
    let terms = match args.value("x")? {
        Value::Unknown(terms) => terms,
        other => return Err(args.unsuited("x", &other, "give it an unknown of the model, such as mu")),
    };
    let results = terms.try_map(|term| {
        args.scope.ready_for(term, &args.call.span)?;
        args.answer(ask(&args.scope.inference, term))
    });
    results.map(Value::gather)
}

fn mle(args: &Arguments) -> Evaluated {
    from_data(args, |inference, term| Ok(Value::number(inference.maximum_likelihood(term)?.value)))
}

fn se(args: &Arguments) -> Evaluated {
    from_data(args, |inference, term| inference.maximum_likelihood(term)?.se.map(Value::number))
}

fn confint(args: &Arguments) -> Evaluated {
    let level = args.level()?;
    from_data(args, |inference, term| Ok(Value::interval(inference.confidence_interval(term, level)?.ends)))
}

/// Refuses a flat prior on any of these variables or their ancestors.
fn require_proper(args: &Arguments, variables: impl IntoIterator<Item = usize>) -> Evaluated<()> {
    let model = args.scope.inference.model();
    let Some(flat) = model.ancestry(variables).into_iter().find(|id| model.is_improper(*id)) else {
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

fn log_evidence(args: &Arguments) -> Evaluated {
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

fn bayes_factor(args: &Arguments) -> Evaluated {
    match args.scope.condition(args.expr("hypothesis"), args.place)? {
        Value::Unknown(events) => Ok(Value::Numbers(events.try_map(|event| factor(args, event))?, Style::Plain)),
        known => Err(args.unsuited("hypothesis", &known, "state a hypothesis about an unknown, as in p > 0.5")),
    }
}

fn factor(args: &Arguments, event: &Term) -> Evaluated<Estimate> {
    args.scope.ready_for(event, &args.call.span)?;
    require_proper(args, event.variables())?;
    args.answer(args.scope.inference.bayes_factor(event))
}
