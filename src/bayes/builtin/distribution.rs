//! From a distribution as it was written to one that the methods can use.

use std::rc::Rc;

use super::forms::{bind, misspelt};
use super::spellings::{FORMS, Form, Parameter};
use crate::bayes::scope::{Evaluated, Place, Scope, brief, broadcast};
use crate::bayes::syntax::{Call, Expr};
use crate::bayes::value::{Array, Distribution, Spelling, Value};
use crate::source::Diagnostic;
use crate::stats::family::Domain;
use crate::stats::{Dist, Family, Term};

/// Arguments beyond this, or positive ones below its reciprocal, would overflow when squared.
const LARGEST: f64 = 1e60;
const LARGEST_COUNT: f64 = 1e15;
const MAX_CATEGORIES: usize = 200;
const MAX_MIXTURE_PARTS: usize = 200;

/// `None` when the name is not a distribution's.
pub fn call(scope: &Scope, call: &Call, place: Place) -> Option<Evaluated> {
    let forms: Vec<&Form> = FORMS.iter().filter(|form| form.name == call.name.text).collect();
    let built = match &forms[..] {
        _ if call.name.text == "Mixture" => mixture(scope, call, place),
        [] => return None,
        _ => match forms.iter().find_map(|form| Some((*form, bind(form, call, true)?))) {
            Some((form, args)) => build(scope, call, form, &args, place),
            None => Err(misspelt(&forms, call)),
        },
    };
    Some(built.map(|(dists, spelling)| Value::Distribution(Distribution { dists, spelling, drawn: Rc::default() })))
}

fn build(
    scope: &Scope,
    call: &Call,
    form: &Form,
    args: &[Option<&Expr>],
    place: Place,
) -> Evaluated<(Array<Dist>, Spelling)> {
    let evaluate = |(parameter, arg): (&Parameter, &Option<&Expr>)| match arg {
        Some(expr) => argument(scope, form.name, parameter, expr, place),
        None => Ok(Array::one(Term::Const(parameter.default.unwrap_or_default()))),
    };
    let values = form.parameters.iter().zip(args).map(evaluate).collect::<Evaluated<Vec<_>>>()?;
    let shapes = |list: bool| {
        let given = form.parameters.iter().zip(args).zip(&values).filter(|((parameter, _), _)| parameter.list == list);
        broadcast(
            given.filter_map(|((_, arg), value)| {
                Some((Array { scalar: value.scalar && !list, ..value.shape() }, (*arg)?))
            }),
        )
    };
    let (shape, categories) = (shapes(false)?, shapes(true)?);
    let entry = |k: usize| {
        let flat =
            form.parameters.iter().zip(&values).flat_map(|(parameter, value)| {
                if parameter.list { &value[..] } else { std::slice::from_ref(value.at(k)) }
            });
        let dist = (form.build)(&Vec::from_iter(flat.cloned()))
            .map_err(|(message, hint)| Diagnostic::error(&call.span, message).hint(hint))?;

        if dist.is_empty(&|id| scope.inference.support(id)) {
            return Err(Diagnostic::error(&call.span, "the lower bound is not below the upper one")
                .hint("give the smaller bound first"));
        }
        if dist.is_valid() {
            Ok(dist)
        } else {
            Err(Diagnostic::error(&call.span, format!("these arguments are too extreme for {}", form.name))
                .hint("move them away from their limits"))
        }
    };
    let dists = shape.with((0..shape.len()).map(entry).collect::<Evaluated<Vec<_>>>()?);
    let dists = if dists[0].joint().is_some() { vector(call, &dists, &categories)? } else { dists };
    Ok((
        dists,
        Spelling {
            name: form.name,
            parameters: form.parameters.iter().map(|parameter| parameter.names[0]).collect(),
            parts: Vec::new(),
        },
    ))
}

/// One distribution for each entry of a Dirichlet or multinomial vector.
fn vector(call: &Call, dists: &Array<Dist>, categories: &Array<()>) -> Evaluated<Array<Dist>> {
    if dists.len() > 1 || !(2..=MAX_CATEGORIES).contains(&categories.len()) {
        return Err(Diagnostic::error(
            &call.span,
            format!("{} takes one list of categories, from 2 up to the limit of {MAX_CATEGORIES}", call.name.text),
        )
        .hint("write Dirichlet([1, 1, 1]) or Multinomial(20, p), with one statement for each sample"));
    }
    Ok(categories.with((0..categories.len()).map(|slot| dists[0].sibling(slot))))
}

/// An argument whose known entries are all within the parameter's domain.
fn argument(scope: &Scope, family: &str, parameter: &Parameter, expr: &Expr, place: Place) -> Evaluated<Array<Term>> {
    let (terms, name) = (scope.terms(expr, place)?, parameter.names[0]);
    let wanted = match parameter.domain {
        Domain::Real | Domain::Bound => "a finite number",
        Domain::Positive => "positive",
        Domain::NonNegative => "zero or positive",
        Domain::Probability => "a probability, from 0 to 1",
        Domain::Chance => "a probability above 0",
        Domain::Count => "a whole number, not negative",
        Domain::Whole => "a whole number",
    };
    let refuse = |but: String, hint: String| {
        Err(Diagnostic::error(&expr.span, format!("`{name}` of {family} must be {wanted}, but {but}")).hint(hint))
    };
    let largest = if parameter.domain == Domain::Count { LARGEST_COUNT } else { LARGEST };
    for term in terms.iter() {
        match term.constant() {
            Some(0.0) if family == "Beta" && matches!(name, "a" | "b") => {
                return refuse(
                    "it is 0".into(),
                    "for the improper Beta(0, 0), write eta ~ Flat() and p = inv_logit(eta)".into(),
                );
            }
            Some(x) if !parameter.domain.holds(x) => {
                return refuse(format!("it is {}", brief(x)), format!("give a value that is {wanted}"));
            }
            Some(x)
                if x.is_finite()
                    && (x.abs() > largest || (parameter.domain == Domain::Positive && x < 1.0 / LARGEST)) =>
            {
                return Err(Diagnostic::error(
                    &expr.span,
                    format!("{} passes the limit for `{name}`: sizes from 1e-60 to {largest:e}", brief(x)),
                )
                .hint("change the units"));
            }
            None if parameter.domain == Domain::Count && !scope.is_discrete(term) => {
                return refuse(
                    "it is continuous".into(),
                    "give it a discrete prior, such as Poisson or Discrete".into(),
                );
            }
            _ => {}
        }
    }
    if parameter.list && parameter.domain == Domain::Probability {
        summing_to_one(scope, &terms, expr)
    } else {
        Ok(terms)
    }
}

/// Probabilities typed to six digits are made to add up exactly.
fn summing_to_one(scope: &Scope, chances: &Array<Term>, expr: &Expr) -> Evaluated<Array<Term>> {
    let model = scope.inference.model();
    // Unknown chances are tried at an arbitrary point, at which a Dirichlet's entries add up to 1.
    let somewhere = |id: usize| match (model.variables[&id].entries(), scope.inference.support(id)) {
        (1, (lo, hi)) => (0.37 + 0.01 * (id % 7) as f64).max(lo).min(hi),
        (entries, _) => 1.0 / entries as f64,
    };
    match chances.iter().map(|chance| chance.eval(&somewhere)).sum::<f64>() {
        total if (total - 1.0).abs() < 1e-12 || total.is_nan() => Ok(chances.clone()),
        total if (total - 1.0).abs() < 1e-5 => Ok(chances.map(|chance| chance / total)),
        total => {
            let known = chances.iter().all(|chance| chance.constant().is_some());
            let message = if known {
                format!("these probabilities add up to {}, not 1", brief(total))
            } else {
                "these probabilities do not always add up to 1".into()
            };
            Err(Diagnostic::error(&expr.span, message).hint("correct them or, for weights w, write w / sum(w)"))
        }
    }
}

fn mixture(scope: &Scope, call: &Call, place: Place) -> Evaluated<(Array<Dist>, Spelling)> {
    let usage = "write Mixture([0.5, 0.5], Beta(10, 30), Beta(30, 10)), with one weight for each distribution";
    let misfit = |message: &str| Diagnostic::error(&call.span, message).hint(usage);
    let (first, rest) = call.args.split_first().ok_or_else(|| misfit("Mixture needs weights and distributions"))?;
    let parameter =
        Parameter { names: &["weights"], domain: Domain::Probability, must_name: false, list: true, default: None };
    let weights = argument(scope, "Mixture", &parameter, &first.value, place)?;
    let part = |expr: &Expr| match scope.value_at(expr, place)? {
        Value::Distribution(part) if part.dists[0].entries() == 1 && part.dists[0].family != Family::Flat => Ok(part),
        Value::Numbers(points, _) => {
            let spelling = Spelling { name: "Discrete", parameters: vec!["values", "probs"], parts: Vec::new() };
            Ok(Distribution {
                dists: points.map(|point| Dist::known(Family::Discrete, &[point.value, 1.0])),
                spelling,
                drawn: Rc::default(),
            })
        }
        _ => Err(Diagnostic::error(
            &expr.span,
            "a part of a mixture must be a proper distribution of one number, or a known number",
        )
        .hint(usage)),
    };
    let parts = rest.iter().map(|arg| part(&arg.value)).collect::<Evaluated<Vec<_>>>()?;
    if parts.len() != weights.len() {
        return Err(misfit(&format!("different lengths: {} weights for {} distributions", weights.len(), parts.len())));
    }
    if parts.iter().map(|part| part.dists[0].terms().len()).sum::<usize>() > 4 * MAX_MIXTURE_PARTS {
        return Err(misfit("this mixture passes the limit of about 200 parts"));
    }
    let shape = broadcast(parts.iter().zip(rest).map(|(part, arg)| (part.dists.shape(), &arg.value)))?;
    let dists = (0..shape.len())
        .map(|k| Dist::mixture(weights.to_vec(), parts.iter().map(|part| part.dists.at(k).clone()).collect()));
    Ok((
        shape.with(dists),
        Spelling {
            name: "Mixture",
            parameters: vec!["weights"],
            parts: parts.iter().map(|part| part.spelling.clone()).collect(),
        },
    ))
}
