//! `plot()` and `updates()`.

mod alt;
mod belief;
mod curve;
mod data;
mod joint;
mod overlay;
mod rows;
mod series;
mod shade;
mod updates;
mod view;

pub use updates::updates;
pub use view::Stretch;

use super::expression::keyword;
use super::family::Speller;
use super::{Notation, Output, Phrase, Presenter, Shown};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::{Evaluated, Place};
use crate::bayes::sweep::Sweep;
use crate::bayes::syntax::{Call, Expr};
use crate::bayes::value::Value;
use crate::plot::{Chart, Label, Pen, Spacing};
use crate::source::Diagnostic;
use crate::stats::{Method, Term};
use overlay::Overlay;
use series::Series;

/// In one plot. More could not be told apart.
const MOST_CURVES: usize = 30;

const PARAMETERS: &[&str] =
    &["...", "show?", "shade?", "level?", "xlim?", "ylim?", "log_y?", "xlab?", "ylab?", "labels?", "bins?", "overlay?"];

#[derive(Clone, Debug)]
pub struct Picture {
    pub chart: Chart,
    pub alt: String,
    /// Of a plot of distributions: the stretch in view, and the part that must stay so when a slider moves.
    pub view: Option<(Stretch, Stretch)>,
}

/// One call of a display that draws.
#[derive(Clone, Copy)]
struct Plotter<'a> {
    presenter: Presenter<'a>,
    args: &'a Arguments<'a>,
}

pub fn plot(presenter: Presenter, call: &Call) -> Evaluated<Output> {
    // An argument that bears one of the block's own names is a sweep, not an option.
    let is_swept = |name: &str| {
        presenter.scope.program.get(name).is_some() && !PARAMETERS.iter().any(|own| own.trim_end_matches('?') == name)
    };
    let swept = call.args.iter().position(|arg| arg.name.as_ref().is_some_and(|name| is_swept(&name.text)));
    let mut rest = call.clone();
    let swept = swept.map(|position| rest.args.remove(position));
    if let Some(second) = rest.args.iter().filter_map(|arg| arg.name.as_ref()).find(|name| is_swept(&name.text)) {
        return Err(Diagnostic::error(&second.span, "plot() varies only one name")
            .hint("make one plot for each value of the other"));
    }
    let args = presenter.bind(&rest, PARAMETERS)?;
    let plotter = Plotter { presenter, args: &args };
    match swept.as_ref().and_then(|arg| Some((arg.name.as_ref()?, &arg.value))) {
        Some((name, values)) => plotter.sweep(&Sweep::new(presenter.scope, name, values)?),
        None => plotter.choose(),
    }
}

impl Plotter<'_> {
    /// Picks the kind of plot that suits the arguments.
    fn choose(self) -> Evaluated<Output> {
        let exprs = &self.args.rest;
        let values = exprs.iter().map(|expr| self.presenter.scope.value(expr)).collect::<Evaluated<Vec<_>>>()?;
        let overlaid = self.flag("overlay")?;
        match &values[..] {
            [Value::Unknown(terms)] if terms.len() == 1 => belief::plot(self, exprs[0], &terms[0]),
            [Value::Unknown(terms)] if !overlaid => rows::plot(self, exprs[0], terms),
            [Value::Unknown(x), Value::Unknown(y)] if !overlaid && joint::suits(self, x, y) => {
                joint::plot(self, [&x[0], &y[0]])
            }
            [Value::Numbers(..), Value::Numbers(..)] if !overlaid => data::scatter(self),
            [Value::Texts(texts)] => data::tally(self, texts),
            _ => self.side_by_side(&values),
        }
    }

    fn side_by_side(self, values: &[Value]) -> Evaluated<Output> {
        let (mut series, mut samples) = (Vec::new(), Vec::new());
        for (expr, value) in self.args.rest.iter().zip(values) {
            match value {
                Value::Numbers(..) => samples.push(*expr),
                Value::Unknown(_) | Value::Distribution(_) => self.add_laws(expr, value, &mut series)?,
                other => {
                    let message = format!("plot() cannot take `{}`, which is {}", expr.text(), other.kind());
                    return Err(Diagnostic::error(&expr.span, message)
                        .hint("give it an unknown, a distribution or a list of values"));
                }
            }
        }
        self.rename(&mut series)?;
        if !samples.is_empty() {
            return data::histogram(self, &samples, series);
        }
        let method = series
            .iter()
            .map(|series| series.method)
            .max()
            .filter(|_| values.iter().any(|value| matches!(value, Value::Unknown(_))));
        let names: Vec<Notation> = self.args.rest.iter().map(|expr| self.presenter.notation(expr)).collect();
        let one_subject =
            matches!(values[0], Value::Unknown(_)) && names.iter().all(|name| name.plain() == names[0].plain());
        let subject = if one_subject { names[0].clone().into() } else { "Value".into() };
        let shade = match &series[..] {
            [only] => {
                shade::chosen(self, only, &self.presenter.scope.terms(self.args.rest[0], Place::default())?[0], false)?
            }
            _ => None,
        };
        let picture = Overlay { subject, shade, ..Overlay::among(series) }.draw(self)?;
        self.finish(picture, method)
    }

    /// Adds a curve for each entry of an unknown or a distribution.
    fn add_laws(self, expr: &Expr, value: &Value, series: &mut Vec<Series>) -> Evaluated<()> {
        let (presenter, scope) = (self.presenter, self.presenter.scope);
        let terms = scope.as_numeric(value.clone(), expr).map(|value| crate::bayes::scope::terms(&value))?;
        self.limit(series.len() + terms.len())?;
        for (index, term) in terms.iter().enumerate() {
            let name = match value {
                Value::Distribution(written)
                    if !terms.scalar
                        && written.dists[0].entries() == 1
                        && written.dists[index].parents().is_empty() =>
                {
                    Speller { spelling: Some(&written.spelling), precision: presenter.precision }
                        .write(&written.dists[index])
                        .into()
                }
                _ => {
                    let name = presenter.notation(expr);
                    let name =
                        Phrase::from(if terms.scalar { name } else { presenter.entry(name, &terms.label(index)) });
                    if self.is_prior(term) { name.then(" (prior)") } else { name }
                }
            };
            let found = Series::of(&scope.inference, term, name, Pen::series(series.len()));
            series.push(found.map_err(|fault| scope.explain(fault, &expr.span))?);
        }
        Ok(())
    }

    /// `plot(mu, tau = [0.1, 1, 10])`
    fn sweep(self, sweep: &Sweep) -> Evaluated<Output> {
        let [expr] = self.args.rest[..] else {
            return Err(self
                .args
                .fault("a plot that varies a name shows one unknown", "write plot(mu, tau = [0.1, 1, 10])"));
        };
        self.limit(sweep.values.len())?;
        let mut series = Vec::new();
        for (scope, value) in sweep.scopes(self.presenter.scope).zip(&sweep.values) {
            let scope = scope?;
            let name = self.presenter.name(&sweep.name.text).equals(self.presenter.precision.parameter(*value).into());
            let mut term = self.one_unknown(&scope.numeric(expr, Place::default())?, expr)?;
            if super::Stage::chosen(self.args)?.is_some_and(|stages| stages == [super::Stage::Prior]) {
                term = scope.inference.prior(&term);
            }
            let found = Series::of(&scope.inference, &term, name.into(), Pen::step(series.len(), sweep.values.len()));
            series.push(found.map_err(|fault| scope.explain(fault, &expr.span))?);
        }
        self.rename(&mut series)?;
        let method = series.iter().map(|series| series.method).max();
        let subject = if expr.call().is_some_and(|call| call.name.text.starts_with(char::is_uppercase)) {
            "Value".into()
        } else {
            self.presenter.notation(expr).into()
        };
        self.finish(Overlay { subject, ..Overlay::among(series) }.draw(self)?, method)
    }

    fn one_unknown(self, value: &Value, expr: &Expr) -> Evaluated<Term> {
        match value {
            Value::Unknown(terms) if terms.len() == 1 => Ok(terms[0].clone()),
            other => {
                let kind = if matches!(other, Value::Unknown(_)) { "a vector" } else { other.kind() };
                Err(Diagnostic::error(
                    &expr.span,
                    format!("one unknown is needed here, but `{}` is {kind}", expr.text()),
                )
                .hint("name an unknown, or one entry of a vector, as in theta[1]"))
            }
        }
    }

    fn is_prior(self, term: &Term) -> bool {
        term.variables().into_iter().any(|id| self.presenter.scope.inference.original(id) != id)
    }

    fn limit(self, curves: usize) -> Evaluated<()> {
        if curves <= MOST_CURVES {
            return Ok(());
        }
        Err(self
            .args
            .fault(format!("this passes the limit of {MOST_CURVES} curves in a plot"), "show fewer, or use table()"))
    }

    /// Gives the curves the names in `labels`.
    fn rename(self, series: &mut [Series]) -> Evaluated<()> {
        let Some(expr) = self.args.get("labels") else { return Ok(()) };
        match self.args.value("labels")? {
            Value::Texts(labels) if labels.len() == series.len() => {
                series.iter_mut().zip(labels.iter()).for_each(|(series, label)| series.name = label.as_str().into());
                Ok(())
            }
            _ => Err(Diagnostic::error(
                &expr.span,
                format!("`labels` needs one text for each of the {} curves", series.len()),
            )
            .hint("write labels = [\"Sceptic\", \"Enthusiast\"]")),
        }
    }

    fn flag(self, name: &str) -> Evaluated<bool> {
        Ok(self.args.number(name, "TRUE or FALSE", |flag| flag == 0.0 || flag == 1.0)? == Some(1.0))
    }

    /// The value of `xlim` or `ylim`.
    fn limits(self, name: &str) -> Evaluated<Option<Stretch>> {
        let Some(expr) = self.args.get(name) else { return Ok(None) };
        match self.presenter.scope.numbers(expr, Place::default())?[..] {
            [low, high] if low < high && (high - low).is_finite() => Ok(Some(Stretch { low, high })),
            _ => Err(Diagnostic::error(&expr.span, format!("`{name}` needs two finite numbers, the smaller first"))
                .hint(format!("write {name} = [0, 1]"))),
        }
    }

    /// The value of `xlab` or `ylab`: text, or a name or formula to typeset.
    fn title(self, name: &str) -> Option<Label> {
        let expr = self.args.get(name)?;
        Some(
            keyword(expr)
                .filter(|_| expr.name().is_none())
                .map_or_else(|| self.presenter.notation(expr).label(), Label::from),
        )
    }

    /// Applies the options that every kind of plot takes.
    fn finish(self, mut picture: Picture, method: Option<Method>) -> Evaluated<Output> {
        let Chart { x, y, .. } = &mut picture.chart;
        if self.flag("log_y")? && !matches!(y.spacing, Spacing::Categories(_)) {
            (y.spacing, y.low) = (Spacing::Log, y.low.filter(|low| *low > 0.0));
        }
        for (axis, limits, title) in [(x, "xlim", "xlab"), (y, "ylim", "ylab")] {
            if let Some(Stretch { low, high }) = self.limits(limits)? {
                let room = if axis.spacing == Spacing::Whole { 0.5 } else { 0.0 };
                (axis.low, axis.high) = (Some(low - room), Some(high + room));
            }
            axis.label = self.title(title).unwrap_or_else(|| axis.label.clone());
        }
        Ok(Output::new(Shown::Plot(Box::new(picture)), method))
    }
}
