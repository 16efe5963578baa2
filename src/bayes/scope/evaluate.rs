//! Evaluating expressions, and reading their values as one kind or another.

use std::cell::Cell;

use super::arithmetic::{self, combine};
use super::{Evaluated, Scope};
use crate::bayes::builtin;
use crate::bayes::syntax::{Binding, Expr, ExprKind, Operator};
use crate::bayes::value::{Array, Distribution, Value};
use crate::source::{Diagnostic, Span};
use crate::stats::term::Binary;
use crate::stats::{Marginal, Term};

/// Expressions within expressions, counted through the names that they mention.
const MAX_DEPTH: usize = 600;

/// What surrounds an expression.
#[derive(Clone, Copy, Default)]
pub struct Place<'p> {
    /// The index of the statement, and one entry for each of its values.
    pub(super) index: Option<(&'p str, &'p Array<()>)>,
    /// Inside `prior()`. The flag is raised when that changes the meaning of a name.
    prior: Option<&'p Cell<bool>>,
}

impl<'p> Place<'p> {
    pub(super) fn indexed(index: Option<(&'p str, &'p Array<()>)>) -> Self {
        Self { index, prior: None }
    }
}

impl Scope<'_> {
    pub fn value(&self, expr: &Expr) -> Evaluated {
        self.value_at(expr, Place::default())
    }

    pub fn value_at(&self, expr: &Expr, place: Place) -> Evaluated {
        if self.depth.get() >= MAX_DEPTH {
            let message =
                format!("this passes the limit of {MAX_DEPTH} expressions and names that each depend on the next");
            return Err(
                Diagnostic::error(&expr.span, message).hint("use a list and sum() in place of a long chain of names")
            );
        }
        self.depth.update(|depth| depth + 1);
        let value = self.dispatch(expr, place);
        self.depth.update(|depth| depth - 1);
        value
    }

    fn dispatch(&self, expr: &Expr, place: Place) -> Evaluated {
        let operand = |expr: &Expr| self.numeric(expr, place);
        match &expr.kind {
            ExprKind::Number(value) => Ok(Value::exact(*value)),
            ExprKind::Text(text) => Ok(Value::Texts(Array::one(text.clone()))),
            ExprKind::Name(name) => self.name_at(name, &expr.span, place),
            ExprKind::List(items) => builtin::concatenate(self, &Vec::from_iter(items), &expr.span, place),
            ExprKind::Negate(x) => combine(Binary::Sub, (&Value::exact(0.0), expr), (&operand(x)?, x), &expr.span),
            ExprKind::Not(x) => arithmetic::not(&self.condition(x, place)?, expr),
            ExprKind::Binary(operator, a, b) => match operator.on_numbers() {
                Some(op) if matches!(operator, Operator::And | Operator::Or) => {
                    combine(op, (&self.condition(a, place)?, a), (&self.condition(b, place)?, b), &expr.span)
                        .map(arithmetic::as_truth)
                }
                Some(op) => combine(op, (&operand(a)?, a), (&operand(b)?, b), &expr.span),
                None => builtin::counting(self.number(a, place)?, self.number(b, place)?, &expr.span),
            },
            ExprKind::Compare(first, links) => self.compare(first, links, place),
            ExprKind::Call(call) => builtin::call(self, call, place),
            ExprKind::Index(vector, index) => self.subscript(vector, index, place),
        }
    }

    fn name_at(&self, name: &str, at: &Span, place: Place) -> Evaluated {
        if let Some((_, range)) = place.index.filter(|(index, _)| *index == name) {
            return Ok(Value::exact_vector((1..=range.len()).map(|position| position as f64)));
        }
        let Some(changed) = place.prior else { return self.name(name, at) };
        let value = match self.program.get(name).filter(|definition| self.has_data(definition)) {
            Some(definition) => {
                let outcome = self.distribution(name)?;
                Value::Unknown(self.variables_of(&outcome, definition.draw.as_ref(), at)?)
            }
            None => self.name(name, at)?,
        };
        let Value::Unknown(terms) = value else { return Ok(value) };
        changed.set(true);
        Ok(Value::Unknown(terms.map(|term| self.inference.prior(term))))
    }

    /// The value of `expr` as it was before the data, when observed names were outcomes still to come.
    pub fn before_data(&self, expr: &Expr, place: Place) -> Evaluated {
        let changed = Cell::new(false);
        let value = self.value_at(expr, Place { prior: Some(&changed), ..place })?;
        if changed.get() {
            return Ok(value);
        }
        Err(Diagnostic::error(&expr.span, format!("`{}` has no prior, because it is {}", expr.text(), value.kind()))
            .hint("put prior() around an unknown or an outcome, as in mean(prior(p))"))
    }

    /// The right side of a statement, with one entry for each value of its index.
    pub(super) fn bound(&self, binding: &Binding) -> Evaluated {
        let Some(index) = &binding.index else { return self.value(&binding.value) };
        let range = self.range(binding)?;
        let value = self.value_at(&binding.value, Place::indexed(Some((&index.text, &range))))?;
        super::range::spread(value, &range, binding)
    }

    fn variables_of(
        &self,
        distribution: &Distribution,
        binding: Option<&Binding>,
        at: &Span,
    ) -> Evaluated<Array<Term>> {
        if let Some(terms) = distribution.drawn.get() {
            return Ok(terms.clone());
        }
        let terms = self.draw(&distribution.dists, binding, at)?;
        Ok(distribution.drawn.get_or_init(|| terms).clone())
    }

    /// Known or unknown numbers. A distribution stands for a variable that has it.
    pub fn numeric(&self, expr: &Expr, place: Place) -> Evaluated {
        self.as_numeric(self.value_at(expr, place)?, expr)
    }

    pub fn as_numeric(&self, value: Value, expr: &Expr) -> Evaluated {
        match value {
            Value::Numbers(..) | Value::Unknown(_) => Ok(value),
            Value::Distribution(distribution) => self.variables_of(&distribution, None, &expr.span).map(Value::Unknown),
            Value::Region(pieces, style) if pieces.len() == 1 => Ok(Value::Numbers(Array::vector(pieces[0]), style)),
            other => {
                let hint = match other {
                    Value::Sheet(_) => "pick a column, as in d.weight",
                    Value::Summary(_) => "use mean(), sd(), sum() or length() of it, or give the values themselves",
                    Value::Texts(_) => {
                        "text can name groups, as in theta[group], or be compared, as in group == \"north\""
                    }
                    _ => "pick one with brackets, as in [1]",
                };
                Err(Diagnostic::error(&expr.span, format!("`{}` is {}, not a number", expr.text(), other.kind()))
                    .hint(hint))
            }
        }
    }

    /// Known and unknown numbers alike, as terms.
    pub fn terms(&self, expr: &Expr, place: Place) -> Evaluated<Array<Term>> {
        self.numeric(expr, place).map(|value| arithmetic::terms(&value))
    }

    pub fn numbers(&self, expr: &Expr, place: Place) -> Evaluated<Array<f64>> {
        self.terms(expr, place)?.try_map(|term| term.constant().ok_or(())).map_err(|()| {
            Diagnostic::error(&expr.span, format!("`{}` is unknown, but a known number is needed here", expr.text()))
                .hint("give a number, or a summary such as mean(p)")
        })
    }

    pub fn number(&self, expr: &Expr, place: Place) -> Evaluated<f64> {
        match self.numbers(expr, place)?[..] {
            [number] => Ok(number),
            ref several => {
                Err(Diagnostic::error(&expr.span, format!("one number is needed here, but this has {}", several.len()))
                    .hint("pick one with brackets, as in [1]"))
            }
        }
    }

    /// A comparison, or comparisons joined by `and`, `or` and `not`.
    pub fn condition(&self, expr: &Expr, place: Place) -> Evaluated {
        let value = self.numeric(expr, place)?;
        if arithmetic::terms(&value).iter().all(Term::is_event) {
            return Ok(value);
        }
        let text = expr.text();
        Err(Diagnostic::error(&expr.span, format!("`{text}` is not a condition"))
            .hint(format!("compare it with something, as in {text} > 0 or {text} == 1")))
    }

    /// Refuses a question about the posterior from a statement that the posterior rests on.
    pub fn ready_for(&self, term: &Term, at: &Span) -> Evaluated<()> {
        let named = |id: &usize| self.origins.borrow().contains_key(id);
        if self.inference.is_sealed() || !self.inference.model().ancestry(term.variables()).iter().any(named) {
            return Ok(());
        }
        Err(Diagnostic::error(
            at,
            "this asks for the posterior, but the data or their model depend on the answer, which is a cycle",
        )
        .hint("use prior() of the unknown, or write the number in"))
    }

    pub fn marginal(&self, term: &Term, at: &Span) -> Evaluated<Marginal<'_>> {
        self.ready_for(term, at).map(|()| self.inference.marginal(term))
    }
}
