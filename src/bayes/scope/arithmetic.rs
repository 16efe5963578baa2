//! Arithmetic and comparison, entry by entry.

use super::{Evaluated, Place, Scope, brief};
use crate::bayes::syntax::{Comparison, Expr};
use crate::bayes::value::{Array, Style, Value};
use crate::source::{Diagnostic, Span};
use crate::stats::term::{Binary, Unary};
use crate::stats::{Estimate, Term};

/// Operations in the formula for one number, with every name written out.
const MAX_TERM_SIZE: usize = 1_000_000;
const MAX_TERM_DEPTH: usize = 500;

/// A value, with the expression that gave it.
type Operand<'a> = (&'a Value, &'a Expr);

/// Of a numeric value.
pub fn terms(value: &Value) -> Array<Term> {
    match value {
        Value::Unknown(terms) => terms.clone(),
        _ => value.shape().with(value.estimates().iter().map(|estimate| Term::Const(estimate.value))),
    }
}

pub fn truth(holds: bool) -> Value {
    as_truth(Value::exact(f64::from(holds)))
}

pub fn as_truth(value: Value) -> Value {
    if let Value::Numbers(numbers, _) = value { Value::Numbers(numbers, Style::Truth) } else { value }
}

pub fn not(condition: &Value, expr: &Expr) -> Evaluated {
    combine(Binary::Sub, (&Value::exact(1.0), expr), (condition, expr), &expr.span).map(as_truth)
}

/// The shape that vectors share. A single number goes with any.
pub fn broadcast<'a>(shapes: impl IntoIterator<Item = (Array<()>, &'a Expr)>) -> Evaluated<Array<()>> {
    let mut widest: Option<(Array<()>, &Expr)> = None;
    for (shape, expr) in shapes {
        match &widest {
            Some((known, first)) if !known.scalar && !shape.scalar && known.len() != shape.len() => {
                let message = format!(
                    "vectors of different lengths: `{}` has {} and `{}` has {}",
                    short(first),
                    known.len(),
                    short(expr),
                    shape.len()
                );
                return Err(Diagnostic::error(&expr.span, message)
                    .related(&first.span, format!("length {}", known.len()))
                    .hint("give both the same length, or make one a single number"));
            }
            Some((known, _)) if shape.scalar || (!known.scalar && known.labels.is_some()) => {}
            _ => widest = Some((shape, expr)),
        }
    }
    Ok(widest.map_or_else(|| Array::one(()), |(shape, _)| shape))
}

fn short(expr: &Expr) -> String {
    let text = expr.text();
    if text.len() > 40 { format!("{}…", &text[..text.floor_char_boundary(36)]) } else { text }
}

/// One operation on two numeric values.
pub fn combine(op: Binary, a: Operand, b: Operand, at: &Span) -> Evaluated {
    let shape = broadcast([(a.0.shape(), a.1), (b.0.shape(), b.1)])?;
    let entries = 0..shape.len();
    if let (Value::Numbers(a, _), Value::Numbers(b, _)) = (a.0, b.0) {
        let results = entries.map(|k| {
            let (x, y) = (*a.at(k), *b.at(k));
            let value = op.apply(x.value, y.value);
            finite(value, &[x.value, y.value], at)
                .map(|()| Estimate::derived(value, [x, y].into_iter().zip(op.derivatives(x.value, y.value, value))))
        });
        return Ok(Value::Numbers(shape.with(results.collect::<Evaluated<Vec<_>>>()?), Style::Plain));
    }
    let (a, b) = (terms(a.0), terms(b.0));
    if op == Binary::Div && b.iter().any(|term| term.constant() == Some(0.0)) {
        return Err(Diagnostic::error(at, "this divides by zero").hint("check the value of the denominator"));
    }
    bounded(shape.with(entries.map(|k| Term::binary(op, a.at(k).clone(), b.at(k).clone()))), at)
}

/// One function of a numeric value.
pub fn transform(op: Unary, x: &Value, at: &Span) -> Evaluated {
    let Value::Numbers(numbers, _) = x else { return bounded(terms(x).map(|term| Term::unary(op, term.clone())), at) };
    let results = numbers.try_map(|x| {
        let value = op.apply(x.value);
        finite(value, &[x.value], at).map(|()| Estimate::derived(value, [(*x, op.derivative(x.value, value))]))
    });
    Ok(Value::Numbers(results?, Style::Plain))
}

/// Infinity may be passed along, but not made from finite numbers.
fn finite(value: f64, inputs: &[f64], at: &Span) -> Evaluated<()> {
    if value.is_finite() || (!value.is_nan() && inputs.iter().any(|x| x.is_infinite())) {
        return Ok(());
    }
    let inputs: Vec<String> = inputs.iter().copied().map(brief).collect();
    Err(Diagnostic::error(
        at,
        format!("this is {} for {}", if value.is_nan() { "undefined" } else { "infinite" }, inputs.join(" and ")),
    )
    .hint(
        "look for a division by zero, a logarithm or root of a number that is not positive, or a result beyond 1e308",
    ))
}

fn bounded(terms: Array<Term>, at: &Span) -> Evaluated {
    let size = terms.iter().fold(0, |size: usize, term| size.saturating_add(term.size()));
    if size > 10 * MAX_TERM_SIZE
        || terms.iter().any(|term| term.size() > MAX_TERM_SIZE || term.depth() > MAX_TERM_DEPTH)
    {
        return Err(Diagnostic::error(
            at,
            "written out in full, this formula passes the limit of 1,000,000 operations, nested 500 deep",
        )
        .hint("simplify the names that it is built from"));
    }
    Ok(Value::Unknown(terms))
}

impl Scope<'_> {
    pub(super) fn compare(&self, first: &Expr, links: &[(Comparison, Expr)], place: Place) -> Evaluated {
        let (mut left, mut all) = ((self.value_at(first, place)?, first), None);
        for (comparison, expr) in links {
            let right = (self.value_at(expr, place)?, expr);
            let link = self.link(*comparison, (&left.0, left.1), (&right.0, expr))?;
            all = Some(match all {
                Some(before) => combine(Binary::Min, (&before, first), (&link, expr), &first.span.to(&expr.span))?,
                None => link,
            });
            left = right;
        }
        Ok(all.map_or_else(|| truth(true), as_truth))
    }

    fn link(&self, comparison: Comparison, a: Operand, b: Operand) -> Evaluated {
        let at = a.1.span.to(&b.1.span);
        let holds = match (a.0, b.0, comparison) {
            (Value::Texts(x), Value::Texts(y), Comparison::Equal | Comparison::NotEqual) => {
                let shape = broadcast([(x.shape(), a.1), (y.shape(), b.1)])?;
                if let Some(level) = [(x, y), (y, x)]
                    .into_iter()
                    .find(|(one, many)| one.scalar && !many.scalar && !many.contains(&one[0]))
                {
                    return Err(super::subscript::no_such_level(&level.0[0], level.1, &at));
                }
                Value::Numbers(
                    shape.with((0..shape.len()).map(|k| Estimate::exact(f64::from(x.at(k) == y.at(k))))),
                    Style::Truth,
                )
            }
            _ => {
                let (x, y) = (self.as_numeric(a.0.clone(), a.1)?, self.as_numeric(b.0.clone(), b.1)?);
                let (x, y) = ((&x, a.1), (&y, b.1));
                match comparison {
                    Comparison::Less => combine(Binary::Less, x, y, &at),
                    Comparison::LessOrEqual => combine(Binary::LessOrEqual, x, y, &at),
                    Comparison::Greater => combine(Binary::Less, y, x, &at),
                    Comparison::GreaterOrEqual => combine(Binary::LessOrEqual, y, x, &at),
                    Comparison::Equal | Comparison::NotEqual => combine(Binary::Equal, x, y, &at),
                }?
            }
        };
        if comparison == Comparison::NotEqual { not(&holds, b.1) } else { Ok(holds) }
    }
}
