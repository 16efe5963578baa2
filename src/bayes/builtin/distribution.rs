//! From a distribution as it was written to one that the methods can use.

use indexmap::IndexSet;

use super::forms::{bind, misspelt};
use super::spellings::{FORMS, Form, Parameter, WEIGHTS};
use crate::bayes::scope::{Evaluated, LARGEST_COUNT, Place, Scope, brief, broadcast};
use crate::bayes::signature::Takes;
use crate::bayes::syntax::{Call, Expr, ExprKind};
use crate::bayes::value::{Array, Distribution, Spelling, Value};
use crate::source::Diagnostic;
use crate::stats::family::Domain;
use crate::stats::{Dist, Family, Term};

/// Arguments beyond this, or positive ones below its reciprocal, would overflow when squared.
const LARGEST: f64 = 1e60;
const MAX_CATEGORIES: usize = 200;
const MAX_MIXTURE_PARTS: usize = 200;

/// What the checker needs to know of a distribution as it was written.
pub struct Outline {
    /// How it takes each argument.
    pub roles: Vec<Takes>,
    /// Of one draw: 0 for a number, 1 for a vector, 2 for a matrix.
    pub rank: usize,
}

enum Written<'a> {
    /// With the argument for each of its parameters.
    Form(&'static Form, Vec<Option<&'a Expr>>),
    Mixture,
    /// `Discrete(sick = 0.01, healthy = 0.99)`
    States,
}

/// `None` when the name is not a distribution's.
fn written(call: &Call) -> Option<Evaluated<Written<'_>>> {
    let forms: Vec<&Form> = FORMS.iter().filter(|form| form.name == call.name.text).collect();
    let fitting = forms.iter().find_map(|form| Some(Written::Form(form, bind(form, call, true)?)));
    Some(match (call.name.text.as_str(), fitting) {
        (_, Some(form)) => Ok(form),
        ("Mixture", _) => Ok(Written::Mixture),
        ("Discrete", _) if call.args.len() > 1 && call.args.iter().all(|arg| arg.name.is_some()) => Ok(Written::States),
        _ if forms.is_empty() => return None,
        _ => Err(misspelt(&forms, call)),
    })
}

pub fn outline(call: &Call) -> Option<Evaluated<Outline>> {
    let role = |is_list: bool| if is_list { Takes::Whole } else { Takes::Each };
    Some(written(call)?.map(|written| match written {
        Written::Form(form, slots) => {
            let is_list = |expr: &Expr| {
                form.parameters
                    .iter()
                    .zip(&slots)
                    .any(|(own, slot)| own.list && slot.is_some_and(|slot| std::ptr::eq(slot, expr)))
            };
            Outline { roles: call.args.iter().map(|arg| role(is_list(&arg.value))).collect(), rank: form.rank }
        }
        Written::Mixture => Outline { roles: (0..call.args.len()).map(|k| role(k == 0)).collect(), rank: 0 },
        Written::States => Outline { roles: vec![Takes::Each; call.args.len()], rank: 0 },
    }))
}

pub fn call(scope: &Scope, call: &Call, place: Place) -> Option<Evaluated> {
    let place = place.without_gaps();
    let built = written(call)?.and_then(|written| match written {
        Written::Form(form, args) if let Some(listed) = listed_states(scope, form, &args, place)? => Ok(listed),
        Written::Form(form, args) => build(scope, call, form, &args, place),
        Written::Mixture => mixture(scope, call, place),
        Written::States => named_states(scope, call, place),
    });
    Some(built.map(|(dists, spelling)| Value::Distribution(Distribution::new(dists, spelling))))
}

fn over_states(names: Vec<String>, chances: &Array<Array<Term>>, at: &Expr) -> Evaluated<(Array<Dist>, Spelling)> {
    if IndexSet::<&String>::from_iter(&names).len() < names.len() {
        return Err(Diagnostic::error(&at.span, "two of these states have the same name")
            .hint("name each once, with its whole probability"));
    }
    let codes = (1..=names.len()).map(|code| Term::Const(code as f64));
    let dists = chances.map(|chances| Dist::new(Family::Discrete, codes.clone().chain(chances.iter().cloned())));
    Ok((dists, Spelling { states: Some(names.into()), ..Spelling::new("Discrete", vec!["values", "probs"]) }))
}

fn named_states(scope: &Scope, call: &Call, place: Place) -> Evaluated<(Array<Dist>, Spelling)> {
    let one = Parameter { names: &["probs"], list: false, ..WEIGHTS };
    let columns = call
        .args
        .iter()
        .map(|arg| argument(scope, "Discrete", &one, &arg.value, place))
        .collect::<Evaluated<Vec<_>>>()?;
    let shape = broadcast(columns.iter().zip(&call.args).map(|(column, arg)| (column.shape(), &arg.value)))?;
    let whole = Expr { kind: ExprKind::Blank, span: call.span.clone() };
    let row =
        |k: usize| summing_to_one(scope, &Array::vector(columns.iter().map(|column| column.at(k).clone())), &whole);
    let chances = shape.with((0..shape.len()).map(row).collect::<Evaluated<Vec<_>>>()?);
    over_states(call.args.iter().filter_map(|arg| Some(arg.name.as_ref()?.text.clone())).collect(), &chances, &whole)
}

/// `Discrete(["heads", "tails"])`, perhaps with probabilities.
fn listed_states(
    scope: &Scope,
    form: &Form,
    args: &[Option<&Expr>],
    place: Place,
) -> Evaluated<Option<(Array<Dist>, Spelling)>> {
    let Some(values) = args.first().copied().flatten().filter(|_| form.name == "Discrete") else { return Ok(None) };
    let Ok(Value::Texts(names)) = scope.value_at(values, place) else { return Ok(None) };
    let chances = match args.get(1).copied().flatten() {
        Some(probs) => argument(scope, "Discrete", &form.parameters[1], probs, place)?,
        None => names.map(|_| (1.0 / names.len() as f64).into()),
    };
    if chances.len() != names.len() {
        let message = format!("different lengths: {} probabilities for {} states", chances.len(), names.len());
        return Err(Diagnostic::error(&values.span, message).hint("give one for each"));
    }
    over_states(names.to_vec(), &Array::one(chances), values).map(Some)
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
    Ok((dists, Spelling::new(form.name, form.parameters.iter().map(|parameter| parameter.names[0]).collect())))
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
    if parameter.list && terms.is_grid() {
        return Err(Diagnostic::error(
            &expr.span,
            format!("`{name}` of {family} takes a vector, but this is a matrix"),
        )
        .hint("give each entry its own row in an indexed statement, as in y[i] ~ Categorical(p[i])"));
    }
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
    let weights = argument(scope, "Mixture", &WEIGHTS, &first.value, place)?;
    let part = |expr: &Expr| match scope.value_at(expr, place)? {
        Value::Distribution(part)
            if part.spelling.states.is_none()
                && part.dists[0].entries() == 1
                && part.dists[0].family != Family::Flat =>
        {
            Ok(part)
        }
        Value::Numbers(points, _) => {
            let spelling = Spelling::new("Discrete", vec!["values", "probs"]);
            Ok(Distribution::new(points.map(|point| Dist::known(Family::Discrete, &[point.value, 1.0])), spelling))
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
            parts: parts.iter().map(|part| part.spelling.clone()).collect(),
            ..Spelling::new("Mixture", vec!["weights"])
        },
    ))
}
