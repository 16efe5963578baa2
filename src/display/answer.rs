//! `answer()`: the numbers that a question asks for, and how far from them a student may be.

use super::registry;
use super::value::Writer;
use super::{Output, Phrase, Presenter, Rounded};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::{Style, Value};
use crate::document::Accepted;
use crate::source::Diagnostic;
use crate::stats::{Estimate, Method};

const MOST_ENTRIES: usize = 20;

/// How many Monte Carlo standard errors the key itself may be out by.
const ERRORS: f64 = 4.0;

/// So that a half counts whichever way it is rounded, whatever the arithmetic of the marker.
const SLACK: f64 = 1.001;

pub struct Keyed {
    pub entries: Vec<Entry>,
    pub form: Form,
    /// The numbers are percentages, and no longer fractions of 1.
    pub percent: bool,
}

#[derive(Clone, Copy)]
pub enum Form {
    Single,
    Interval,
    Vector,
}

pub struct Entry {
    pub accepted: Accepted,
    pub shown: Rounded,
}

/// The key to the inline value `answer(...)`.
pub fn key(presenter: Presenter, expr: &Expr) -> Evaluated<Keyed> {
    presenter
        .scope
        .checked
        .inline(expr)
        .map_err(|fault| if expr.call().is_some() { fault } else { misplaced(expr) })?;
    let (display, call) = registry::called(expr).ok_or_else(|| misplaced(expr))?;
    presenter.call_display(display, call, keyed)
}

fn keyed(presenter: Presenter, args: &Arguments) -> Evaluated<Keyed> {
    let expr = args.expr("value");
    presenter.scope.checked.inline(expr)?;
    let value = args.value("value")?;
    let (numbers, style) = match &value {
        Value::Numbers(numbers, style) if *style != Style::Truth => (numbers, *style),
        Value::Region(..) => return Err(args.unsuited("value", &value, "ask for interval(), which has two ends")),
        _ => {
            let hint = "ask for a number, such as mean(p), or an interval; for words, use `::: choices`";
            return Err(args.unsuited("value", &value, hint));
        }
    };
    if !(1..=MOST_ENTRIES).contains(&numbers.len()) {
        let message = format!("this asks for {} numbers, and the limit is {MOST_ENTRIES}", numbers.len());
        return Err(args.fault(message, "pick one entry with brackets, or ask for a summary"));
    }
    if numbers.iter().any(|number| !number.value.is_finite()) {
        return Err(args.fault("this answer is not a finite number", "rule such a variant out with require()"));
    }
    let given = args.number("tolerance", "a number that is not negative", |room| room >= 0.0 && room.is_finite())?;
    let writer = Writer { precision: presenter.precision_of(expr), padded: false };
    let form = match style.is_interval() {
        true => Form::Interval,
        false if numbers.scalar => Form::Single,
        false => Form::Vector,
    };
    let entries = numbers.iter().map(|number| entry(*number, style, given, writer)).collect();
    Ok(Keyed { entries, form, percent: matches!(style, Style::Percent { .. }) })
}

fn entry(estimate: Estimate, style: Style, given: Option<f64>, writer: Writer) -> Entry {
    let (scale, decimals) = match style {
        Style::Percent { decimals, .. } => (100.0, decimals),
        Style::Rounded { decimals, .. } => (1.0, Some(decimals)),
        _ => (1.0, None),
    };
    let value = to_figures(scale * estimate.value, 12);
    let mut written = writer.number(estimate, style);
    let usual = if written.is_bound() { None } else { written.numbers_mut().next().cloned() };
    let tolerance = given.unwrap_or_else(|| {
        let third_figure = if value == 0.0 { 0.0 } else { 0.5 * power_of_ten(exponent(value) - 2) };
        let asked = decimals.map_or(third_figure, |decimals| 0.5 * power_of_ten(-decimals));
        let as_shown = usual.as_ref().map_or(0.0, |shown| (shown.read() - value).abs());
        let simulation = scale * (ERRORS * estimate.error).max(estimate.below.unwrap_or(0.0));
        to_figures(SLACK * (asked + simulation).max(as_shown), 4)
    });
    let shown = usual.filter(|shown| (shown.read() - value).abs() <= tolerance);
    let finer = || if tolerance > 0.0 { Rounded::fixed(value, exponent(tolerance)) } else { Rounded::given(value) };
    Entry { accepted: Accepted { value, tolerance }, shown: shown.unwrap_or_else(finer) }
}

impl Entry {
    /// The tolerance as instructors read it. `None` if there is none.
    pub fn margin(&self) -> Option<Rounded> {
        (self.accepted.tolerance > 0.0).then(|| Rounded::given(to_figures(self.accepted.tolerance, 2)))
    }
}

fn to_figures(value: f64, figures: usize) -> f64 {
    format!("{value:.*e}", figures - 1).parse().unwrap_or(value)
}

fn exponent(value: f64) -> i32 {
    format!("{value:e}").split_once('e').and_then(|(_, power)| power.parse().ok()).unwrap_or(0)
}

fn power_of_ten(exponent: i32) -> f64 {
    libm::exp10(exponent.into())
}

fn misplaced(expr: &Expr) -> Diagnostic {
    Diagnostic::error(&expr.span, "answer() must be a whole inline value, outside any formula or block")
        .hint("write it in the text, as in: the mean is $\\mu =$ `{bayes} answer(mean(p))`")
}

/// As an output it would print the answer for students.
pub fn show(_: Presenter, args: &Arguments) -> Evaluated<Output> {
    Err(misplaced(args.expr("value")))
}

/// Only an answer that withholding has seen is computed, by [`key`].
pub fn say(_: Presenter, args: &Arguments) -> Evaluated<(Phrase, Method)> {
    Err(misplaced(args.expr("value")))
}
