//! A block evaluated again for each of several values of a name.

use serde_json::{Value as Json, json};

use super::{Phrase, Presenter};
use crate::bayes::scope::{Evaluated, Place, Scope};
use crate::bayes::syntax::{Argument, Expr, Word};
use crate::source::Diagnostic;

const MOST_VALUES: usize = 200;

/// The `tau = [0.1, 1, 10]` of a table or a plot.
pub struct Sweep<'a> {
    pub name: &'a Word,
    pub stops: Vec<Stop>,
}

/// One of the values that a name is given.
#[derive(Clone, Debug)]
pub enum Stop {
    Number(f64),
}

impl Stop {
    pub fn scope<'s>(&self, scope: &Scope<'s>, name: &Word) -> Evaluated<Scope<'s>> {
        match self {
            Self::Number(value) => scope.with(&name.text, &name.span, *value),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
        }
    }

    /// Under a heading that gives the name.
    pub fn phrase(&self, presenter: Presenter) -> Phrase {
        match self {
            Self::Number(value) => presenter.precision.parameter(*value).into(),
        }
    }

    /// By itself, as in a legend.
    pub fn legend(&self, presenter: Presenter, name: &Word) -> Phrase {
        match self {
            Self::Number(_) => presenter.name(&name.text).equals(self.phrase(presenter).notation()).into(),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Number(value) => json!(value),
        }
    }
}

impl<'a> Sweep<'a> {
    /// Whether a named argument varies a name: one of the block's, or one that only `subjects` use.
    pub fn is_asked<'e>(scope: &Scope, arg: &Argument, subjects: impl IntoIterator<Item = &'e Expr>) -> bool {
        let Some(name) = &arg.name else { return false };
        scope.program.get(&name.text).is_some()
            || subjects.into_iter().any(|subject| subject.names().contains(name.text.as_str()))
    }

    pub fn new(scope: &Scope, name: &'a Word, values: &Expr) -> Evaluated<Self> {
        if scope.program.get(&name.text).is_some() {
            scope.variable_number(&name.text, &name.span)?;
        }
        let stops = Vec::from_iter(scope.numbers(values, Place::default())?.iter().copied().map(Stop::Number));
        if stops.len() > MOST_VALUES {
            let message = format!("this passes the limit of {MOST_VALUES} values in a sweep");
            return Err(Diagnostic::error(&values.span, message).hint("use fewer values"));
        }
        Ok(Self { name, stops })
    }

    /// Answers one question of the block at each stop. Only one of those blocks is alive at a time.
    pub fn each<T>(
        &self,
        presenter: Presenter,
        mut ask: impl FnMut(Presenter, &Stop) -> Evaluated<T>,
    ) -> Evaluated<Vec<T>> {
        let answer =
            |stop: &Stop| ask(Presenter { scope: &stop.scope(presenter.scope, self.name)?, ..presenter }, stop);
        self.stops.iter().map(answer).collect()
    }
}
