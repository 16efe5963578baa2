//! Data that never reach the model, which would pass the prior off as the posterior.

use std::collections::BTreeSet;

use super::Scope;
use crate::bayes::syntax::{Definition, Expr};
use crate::bayes::value::Value;
use crate::source::{Diagnostic, Diagnostics, nearest};

/// An unobserved name whose distribution depends on unknowns, and that no data depend on.
struct Outcome<'a> {
    definition: &'a Definition,
    /// Whether one of those unknowns has no data at all.
    uninformed: bool,
}

pub fn check(scope: &Scope, elsewhere: &[&Expr]) -> Diagnostics {
    let program = &scope.program;
    let statements = program.definitions.iter().flat_map(Definition::bindings).map(|binding| &binding.value);
    let exprs = statements.chain(&program.outputs).chain(&program.earlier).chain(elsewhere.iter().copied());
    let mentions: Vec<BTreeSet<&str>> = exprs.map(Expr::names).collect();
    let likelihoods =
        program.definitions.iter().flat_map(|definition| definition.bindings().filter(|_| definition.draw.is_some()));
    let in_model = program.needed_by(likelihoods.map(|binding| &binding.value));
    let outcomes: Vec<Outcome> =
        program.definitions.iter().filter_map(|definition| outcome(scope, definition)).collect();
    let no_data = scope.inference.model().data().next().is_none()
        && program.definitions.iter().any(|definition| definition.draw.is_some());
    let faults = program
        .definitions
        .iter()
        .filter(|definition| is_data(scope, definition) && !in_model.contains(definition.name.as_str()))
        .filter_map(|data| {
            let name = data.name.as_str();
            let meant = outcomes.iter().find(|outcome| resembles(name, &outcome.definition.name));
            let beside = |outcome: &Outcome| {
                mentions.iter().any(|names| names.contains(name) && names.contains(outcome.definition.name.as_str()))
            };
            let summary = matches!(scope.defined(data), Ok(Value::Summary(_)));
            let suspect = if mentions.iter().any(|names| names.contains(name)) {
                meant.is_some_and(|outcome| outcome.uninformed && !beside(outcome))
                    || (summary && outcomes.iter().any(|outcome| outcome.uninformed))
            } else {
                no_data || !outcomes.is_empty()
            };
            suspect.then(|| fault(data, meant.or(outcomes.iter().min_by_key(|outcome| !outcome.uninformed))))
        });
    faults.collect()
}

fn outcome<'a>(scope: &Scope, definition: &'a Definition) -> Option<Outcome<'a>> {
    let Ok(Value::Unknown(terms)) = scope.defined(definition) else { return None };
    let id = *terms[0].variables().first().filter(|_| definition.draw.is_some())?;
    let parents = scope.inference.model().variables[&id].parents();
    let has_data = |id: usize| scope.inference.component(id).is_some();
    (!parents.is_empty() && !has_data(id))
        .then(|| Outcome { definition, uninformed: !parents.into_iter().all(has_data) })
}

/// Whether the name is a known value that owes nothing to the unknowns.
fn is_data(scope: &Scope, definition: &Definition) -> bool {
    let rests_on = scope.program.needed_by([&definition.source().value]);
    let is_unknown = |name: &&str| scope.program.get(name).is_some_and(|other| other.assign.is_none());
    definition.draw.is_none()
        && !rests_on.iter().any(is_unknown)
        && !matches!(scope.defined(definition), Ok(Value::Distribution(_) | Value::Unknown(_)))
}

fn resembles(a: &str, b: &str) -> bool {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    let (short, long) = if a.len() < b.len() { (&a, &b) } else { (&b, &a) };
    let extended = long.strip_prefix(short.as_str()).is_some_and(|rest| {
        rest.chars().count() <= 1 || ["obs", "data"].contains(&rest.trim_start_matches(['_', '.']))
    });
    extended || (short.len() > 2 && nearest(&a, [b.as_str()]).is_some())
}

fn fault(data: &Definition, outcome: Option<&Outcome>) -> Diagnostic {
    let (name, at) = (&data.name, &data.source().name.span);
    let Some(outcome) = outcome.map(|outcome| outcome.definition) else {
        return Diagnostic::error(at, format!("`{name}` is never used, so the prior would pass for the posterior"))
            .hint(format!("if it is data, give it a distribution with `{name} ~ ...`; otherwise remove it"));
    };
    Diagnostic::error(at, format!("the model does not use `{name}`, while `{}` has no value", outcome.name))
        .label("as it stands, this does not change the posterior")
        .related(&outcome.source().name.span, "this is a prediction, not data")
        .hint(format!("if these are the data, write `{} = ...`; otherwise remove or rename `{name}`", outcome.name))
}
