//! The rows of data, sorted into groups by a vector of texts or codes.

use super::{Notation, Phrase, Presenter, Rounded};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::{Style, Value};
use crate::language::Word;
use crate::source::Diagnostic;
use crate::stats::sorted;

const MOST_GROUPS: usize = 200;

pub struct Groups {
    pub variable: Notation,
    /// Texts in order of first appearance, and numbers in increasing order.
    pub levels: Vec<Phrase>,
    /// The level of each row.
    pub of_row: Vec<usize>,
}

impl Groups {
    pub fn read(presenter: Presenter, expr: &Expr) -> Evaluated<Self> {
        let refuse = |message: String| {
            Diagnostic::error(&expr.span, message).hint("give a vector of texts or codes, such as d.pond")
        };
        let too_many = || refuse(format!("`{}` passes the limit of {MOST_GROUPS} groups", expr.text()));
        let (levels, of_row) = match presenter.scope.value(expr)? {
            Value::Texts(texts) => {
                let (mut levels, mut of_row) = (Vec::new(), Vec::new());
                for text in texts.iter() {
                    let level = levels.iter().position(|level| *level == text).unwrap_or(levels.len());
                    if level == MOST_GROUPS {
                        return Err(too_many());
                    }
                    levels.extend((level == levels.len()).then_some(text));
                    of_row.push(level);
                }
                (levels.into_iter().map(|level| level.as_str().into()).collect(), of_row)
            }
            Value::Numbers(numbers, style) => {
                let codes = sorted(numbers.iter().map(|number| number.value + 0.0));
                if codes.len() > MOST_GROUPS {
                    return Err(too_many());
                }
                let level = |code: &f64| {
                    if style == Style::Truth { truth(*code == 1.0) } else { Rounded::given(*code).settled().into() }
                };
                let of_row = numbers.iter().map(|number| codes.partition_point(|code| *code < number.value)).collect();
                (codes.iter().map(level).collect(), of_row)
            }
            other => {
                return Err(refuse(format!("`{}` cannot name groups, because it is {}", expr.text(), other.kind())));
            }
        };
        Ok(Self { variable: presenter.notation(expr), levels, of_row })
    }

    /// The groups of the argument `by`, if there is one. It must name a group for each of `rows` rows.
    pub fn by(presenter: Presenter, args: &Arguments, rows: usize) -> Evaluated<Option<Self>> {
        let Some(expr) = args.get("by") else { return Ok(None) };
        let groups = Self::read(presenter, expr)?;
        if groups.of_row.len() != rows {
            let message = format!(
                "vectors of different lengths: `{}` has {} and the data have {rows}",
                expr.text(),
                groups.of_row.len()
            );
            return Err(Diagnostic::error(&expr.span, message).hint("give one group for each value"));
        }
        Ok(Some(groups))
    }

    /// The items of each group.
    pub fn split<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut parts = Vec::from_iter(self.levels.iter().map(|_| Vec::new()));
        self.of_row.iter().zip(items).for_each(|(level, item)| parts[*level].push(item));
        parts
    }

    /// The name of a group where no heading says what kind of thing it is: `north`, but `dose = 2`.
    pub fn name(&self, level: usize) -> Phrase {
        let name = self.levels[level].clone();
        let needs_variable =
            name.has_numbers() || [true, false].map(|holds| truth(holds).plain()).contains(&name.plain());
        if needs_variable { Phrase::from(self.variable.clone()).then(": ").then(name) } else { name }
    }
}

pub fn truth(holds: bool) -> Phrase {
    if holds { Word::True } else { Word::False }.into()
}
