//! Picking entries of a vector: by position, by group, or by a condition.

use std::collections::HashMap;

use super::arithmetic::terms;
use super::{Evaluated, Place, Scope, brief};
use crate::bayes::syntax::Expr;
use crate::bayes::value::{Array, Labels, Style, Value};
use crate::source::{Diagnostic, Span, nearest};
use crate::stats::Term;
use crate::stats::term::Binary;

impl Scope<'_> {
    pub(super) fn subscript(&self, vector: &Expr, index: &Expr, place: Place) -> Evaluated {
        let value = self.value_at(vector, place)?;
        let shape = value.shape();
        if let Some((name, range)) = place.index.filter(|(name, _)| index.name() == Some(name)) {
            if shape.len() == range.len() {
                return Ok(value);
            }
            let message = format!(
                "vectors of different lengths: `{}` has {} and `{name}` runs over {}",
                vector.text(),
                shape.len(),
                range.len()
            );
            return Err(Diagnostic::error(&vector.span, message)
                .hint(format!("give everything that is indexed by `{name}` the same length")));
        }
        let positions = match (&value, self.value_at(index, place)?) {
            (Value::Sheet(sheet), Value::Texts(column)) if column.scalar => {
                return sheet.column(&column[0], &index.span);
            }
            (Value::Summary(_) | Value::Sheet(_) | Value::Distribution(_), _) => {
                return Err(Diagnostic::error(
                    &vector.span,
                    format!("`{}` is {}, so it has no entries to pick", vector.text(), value.kind()),
                )
                .hint("brackets pick from a list, or a column by its name, as in d[\"weight\"]"));
            }
            (Value::Unknown(_), _) if shape.scalar => {
                return Err(Diagnostic::error(
                    &vector.span,
                    format!("`{0}` is one unknown, not a vector", vector.text()),
                )
                .hint(format!("write `{}[j] ~ ...` for one unknown in each group", vector.text())));
            }
            (_, Value::Unknown(choices)) => return self.choose(&self.as_numeric(value, vector)?, &choices, index),
            (_, Value::Texts(levels)) => by_level(&shape, &levels, vector, index)?,
            (_, Value::Numbers(keep, Style::Truth)) => {
                by_condition(&shape, &keep.map(|keep| keep.value == 1.0), index)?
            }
            (_, other) => by_number(&shape, &terms(&self.as_numeric(other, index)?), vector, index)?,
        };
        Ok(pick(&value, &positions))
    }

    /// The entry that a discrete unknown picks.
    fn choose(&self, options: &Value, choices: &Array<Term>, index: &Expr) -> Evaluated {
        let options = terms(options);
        let choose = |choice: &Term| {
            let (lo, hi) = choice.range(&|id| self.inference.support(id));
            if lo < 1.0 || hi > options.len() as f64 || !self.is_discrete(choice) {
                return Err(Diagnostic::error(
                    &index.span,
                    format!("an unknown index must be a whole number from 1 to {}", options.len()),
                )
                .hint("give it a Discrete prior on those numbers; for a 0-or-1 unknown z, write [z + 1]"));
            }
            Ok(Term::sum(
                options
                    .iter()
                    .zip(1..)
                    .map(|(option, k)| Term::binary(Binary::Equal, choice.clone(), f64::from(k).into()) * option),
            ))
        };
        choices.try_map(choose).map(Value::Unknown)
    }

    pub fn is_discrete(&self, term: &Term) -> bool {
        term.variables().iter().all(|id| self.inference.model().variables[id].is_discrete())
    }
}

pub fn pick(value: &Value, positions: &Array<usize>) -> Value {
    match value {
        Value::Numbers(numbers, style) => {
            let style = match *style {
                Style::Interval => Style::Plain,
                Style::Rounded { decimals, .. } => Style::Rounded { decimals, interval: false },
                Style::Percent { decimals, .. } => Style::Percent { decimals, interval: false },
                style => style,
            };
            Value::Numbers(positions.map(|k| numbers[*k]), style)
        }
        Value::Unknown(terms) => Value::Unknown(positions.map(|k| terms[*k].clone())),
        Value::Texts(texts) => Value::Texts(positions.map(|k| texts[*k].clone())),
        Value::Region(pieces, style) => {
            Value::gather(positions.map(|k| Value::Numbers(Array::vector(pieces[*k]), *style)))
        }
        Value::Each(values) => Value::gather(positions.map(|k| values[*k].clone())),
        whole => whole.clone(),
    }
}

/// In order of first appearance.
pub fn distinct<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts.into_iter().filter(|text| seen.insert(*text)).cloned().collect()
}

pub fn no_such_level(level: &str, levels: &[String], at: &Span) -> Diagnostic {
    let levels = distinct(levels);
    let hint = match nearest(level, levels.iter().map(String::as_str)) {
        Some(other) => format!("did you mean \"{other}\"?"),
        None => format!(
            "the groups are {}",
            levels.iter().take(12).map(|level| format!("\"{level}\"")).collect::<Vec<_>>().join(", ")
        ),
    };
    Diagnostic::error(at, format!("there is no group \"{level}\"")).hint(hint)
}

fn by_level(shape: &Array<()>, wanted: &Array<String>, vector: &Expr, index: &Expr) -> Evaluated<Array<usize>> {
    let levels = match shape.labels.as_deref() {
        Some(Labels::Texts(levels)) => levels.clone(),
        _ => Some(distinct(wanted.iter())).filter(|levels| levels.len() == shape.len()).ok_or_else(|| {
            Diagnostic::error(
                &index.span,
                format!("the {} entries of `{}` are not named by this text", shape.len(), vector.text()),
            )
            .hint("pick by position, or give the vector one entry for each group, in order of first appearance")
        })?,
    };
    let places: HashMap<&String, usize> = levels.iter().zip(0..).collect();
    wanted.try_map(|level| places.get(level).copied().ok_or_else(|| no_such_level(level, &levels, &index.span)))
}

fn by_condition(shape: &Array<()>, keep: &Array<bool>, index: &Expr) -> Evaluated<Array<usize>> {
    let kept = Array::vector((0..keep.len()).filter(|k| keep[*k]));
    if keep.len() != shape.len() {
        let message = format!(
            "vectors of different lengths: the condition has {} and the vector has {}",
            keep.len(),
            shape.len()
        );
        return Err(Diagnostic::error(&index.span, message).hint("give one true or false for each entry"));
    }
    if kept.is_empty() {
        Err(Diagnostic::error(&index.span, "no entry meets this condition").hint("a vector cannot be empty"))
    } else {
        Ok(kept)
    }
}

fn by_number(shape: &Array<()>, wanted: &Array<Term>, vector: &Expr, index: &Expr) -> Evaluated<Array<usize>> {
    wanted.try_map(|number| {
        let number = number.constant().unwrap_or(f64::NAN);
        let (found, hint) = match shape.labels.as_deref() {
            Some(Labels::Codes(codes)) => (
                codes.binary_search_by(|code| code.total_cmp(&number)).ok(),
                "pick one of the numbers that the data use for the groups".to_owned(),
            ),
            _ => (
                (number.fract() == 0.0 && number >= 1.0 && number <= shape.len() as f64).then(|| number as usize - 1),
                format!("indices run from 1 to {}", shape.len()),
            ),
        };
        found.ok_or_else(|| {
            Diagnostic::error(&index.span, format!("`{}` has no entry {}", vector.text(), brief(number))).hint(hint)
        })
    })
}
