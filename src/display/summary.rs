//! `summary()`: the prior, the data alone and the posterior, side by side.

use serde_json::{Map, Value as Json, json};

use super::expression::percentage;
use super::value::{Writer, to_json};
use super::{Notation, Output, Phrase, Precision, Presenter, Shown, Stage, Tabular};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::{Evaluated, Place};
use crate::bayes::syntax::{Argument, Call, Expr, ExprKind, Word};
use crate::bayes::value::{Array, Value};
use crate::source::Diagnostic;
use crate::stats::{Answer, Estimate, Fault, Marginal, Method, Term};

/// The function that gives each column, and its heading.
const COLUMNS: [(&str, &str); 6] = [
    ("mean", "Mean"),
    ("median", "Median"),
    ("mode", "Mode"),
    ("sd", "SD"),
    ("var", "Variance"),
    ("interval", "interval"),
];

const MOST_ROWS: usize = 200;
const DATA_ALONE: &str = "Data\u{a0}alone";

struct Row {
    subject: Notation,
    source: &'static str,
    /// Empty for an improper prior. A summary that does not apply is `None`.
    cells: Vec<Option<Value>>,
    /// For the columns that locate the subject.
    precision: Precision,
    method: Option<Method>,
}

pub fn show(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    of(presenter, &args.rest, args.level()?, Stage::chosen(args)?)
}

pub fn of(presenter: Presenter, subjects: &[&Expr], level: f64, stages: Option<Vec<Stage>>) -> Evaluated<Output> {
    let summariser = Summariser { presenter, level, stages };
    let groups = subjects.iter().map(|expr| summariser.groups(expr, subjects.len())).collect::<Evaluated<Vec<_>>>()?;
    let groups: Vec<Vec<Row>> = groups.into_iter().flatten().filter(|group| !group.is_empty()).collect();
    let rows = || groups.iter().flatten();
    if groups.is_empty() {
        return Err(
            Diagnostic::error(&subjects[0].span, "there is nothing to summarise").hint("leave out `show`, or add data")
        );
    }
    let note = "Data alone: maximum likelihood, with its standard error and Wald interval.";
    Ok(Output {
        numbers: Some(rows().map(Row::to_json).collect()),
        note: rows().any(|row| row.source == DATA_ALONE).then(|| note.to_owned()),
        ..Output::new(
            Shown::Table(tabulate(&groups, level, presenter.precision)),
            rows().filter_map(|row| row.method).max(),
        )
    })
}

struct Summariser<'a> {
    presenter: Presenter<'a>,
    level: f64,
    stages: Option<Vec<Stage>>,
}

impl Summariser<'_> {
    /// The rows about each number that the expression stands for.
    fn groups(&self, expr: &Expr, subjects: usize) -> Evaluated<Vec<Vec<Row>>> {
        let (presenter, scope) = (self.presenter, self.presenter.scope);
        let name = presenter.notation(expr);
        let is_written_out = match scope.value(expr)? {
            Value::Numbers(..) | Value::Summary(_) => return Ok(vec![vec![self.sample(expr, name)]]),
            value => matches!(value, Value::Distribution(_)),
        };
        let terms = scope.terms(expr, Place::default())?;
        if terms.len() > MOST_ROWS {
            return Err(Diagnostic::error(
                &expr.span,
                format!("this passes the limit of {MOST_ROWS} entries in a summary"),
            )
            .hint(format!("pick some, as in {}[1:10]", expr.text())));
        }
        // Many unknowns make a long table even without their priors.
        let usual = if terms.len() * subjects > 2 {
            &[Stage::Posterior][..]
        } else {
            &[Stage::Prior, Stage::Likelihood, Stage::Posterior]
        };
        let group = |(index, term): (usize, &Term)| {
            let subject = if terms.scalar { name.clone() } else { presenter.entry(name.clone(), &terms.label(index)) };
            let rows = match presenter.data(std::slice::from_ref(term)) {
                Some(_) => self.stages(term, &subject, self.stages.as_deref().unwrap_or(usual)),
                None => self
                    .law(term, &subject, if is_written_out { "" } else { presenter.stage_names(term)[0] })
                    .map(|row| vec![row]),
            };
            rows.map_err(|fault| scope.explain(fault, &expr.span))
        };
        terms.iter().enumerate().map(group).collect()
    }

    fn stages(&self, term: &Term, subject: &Notation, stages: &[Stage]) -> Answer<Vec<Row>> {
        let inference = &self.presenter.scope.inference;
        let ([before, after], mut rows) = (self.presenter.stage_names(term), Vec::new());
        if stages.contains(&Stage::Prior) {
            let blank = |cells| Row {
                subject: subject.clone(),
                source: before,
                cells,
                precision: self.presenter.precision,
                method: None,
            };
            rows.push(match self.law(&inference.prior(term), subject, before) {
                Ok(row) => Row { method: row.method.filter(|_| stages == [Stage::Prior]), ..row },
                Err(Fault::Improper(_)) => blank(Vec::new()),
                Err(_) => blank(vec![None; COLUMNS.len()]),
            });
        }
        if stages.contains(&Stage::Likelihood) {
            rows.extend(self.data_alone(term, subject));
        }
        if stages.contains(&Stage::Posterior) {
            rows.push(self.law(term, subject, after)?);
        }
        Ok(rows)
    }

    fn law(&self, term: &Term, subject: &Notation, source: &'static str) -> Answer<Row> {
        let marginal = self.presenter.scope.inference.marginal(term);
        let precision = self.presenter.precision.locating(&*marginal.law()?);
        let singles = [Marginal::mean, Marginal::median, Marginal::mode, Marginal::sd, Marginal::variance];
        let answers = singles.iter().map(|summary| summary(&marginal).map(Value::number));
        let cell = |answer: Answer<Value>| match answer {
            Err(Fault::NoMoment) => Ok(Some(Value::Texts(Array::one("does not exist".to_owned())))),
            Err(Fault::NoMode | Fault::NoDensity | Fault::Unsteady) => Ok(None),
            // A vague prior may be beyond reach where its posterior is not.
            Err(_) if self.presenter.is_prior(term) => Ok(None),
            answer => answer.map(Some),
        };
        let cells = answers
            .chain([marginal.interval(self.level).map(Value::interval)])
            .map(cell)
            .collect::<Answer<Vec<_>>>()?;
        let method = cells.iter().flatten().map(Value::method).max();
        Ok(Row { subject: subject.clone(), source, cells, precision, method })
    }

    /// The estimate stands under both the mean and the mode, which it is of its normal approximation.
    fn data_alone(&self, term: &Term, subject: &Notation) -> Option<Row> {
        let maximum = self.presenter.scope.inference.maximum_likelihood(term).ok().filter(|_| !term.is_event())?;
        let (estimate, se) = (Some(maximum.value), maximum.se.clone().ok());
        let variance = se.map(|se| Estimate { value: se.value * se.value, ..se });
        let singles = [estimate, None, estimate, se, variance].map(|cell| cell.map(Value::number));
        let cells = singles.into_iter().chain([maximum.interval(self.level).ok().map(Value::interval)]).collect();
        let precision = self.presenter.precision.within(se.map_or(0.0, |se| se.value));
        Some(Row { subject: subject.clone(), source: DATA_ALONE, cells, precision, method: Some(maximum.value.method) })
    }

    /// Known values, summarised by the block's own functions.
    fn sample(&self, expr: &Expr, subject: Notation) -> Row {
        let made = |kind| Expr { kind, span: expr.span.clone() };
        let call = |function: &str| {
            let level = (function == "interval").then(|| made(ExprKind::Number(self.level)));
            let args = [expr.clone()].into_iter().chain(level).map(|value| Argument { name: None, value }).collect();
            made(ExprKind::Call(Call {
                name: Word { text: function.to_owned(), span: expr.span.clone() },
                args,
                span: expr.span.clone(),
            }))
        };
        let cells = COLUMNS.iter().map(|(function, _)| self.presenter.scope.value(&call(function)).ok()).collect();
        Row { subject, source: "Sample", cells, precision: self.presenter.precision_of(&call("mean")), method: None }
    }
}

impl Row {
    fn to_json(&self) -> Json {
        let cell = |((key, _), cell): (&(&str, &str), &Option<Value>)| {
            ((*key).to_owned(), cell.as_ref().map_or(Json::Null, to_json))
        };
        let about = [
            ("name".to_owned(), json!(self.subject.plain())),
            ("source".to_owned(), json!(Phrase::from(self.source).plain().to_lowercase())),
        ];
        Json::Object(about.into_iter().chain(COLUMNS.iter().zip(&self.cells).map(cell)).collect::<Map<_, _>>())
    }

    /// Each row has the digits that its own spread calls for: a vague prior needs few.
    fn written(&self, plain: Precision) -> Vec<Phrase> {
        if self.cells.is_empty() {
            return vec!["flat, so it has no summaries".into()];
        }
        let locations = self.cells.iter().take(3).flatten().flat_map(Value::estimates).map(|estimate| estimate.value);
        let located = self.precision.among(locations);
        let write = |((key, _), cell): (&(&str, &str), &Option<Value>)| {
            let Some(value) = cell else { return Phrase::dash() };
            let padded = value.estimates().iter().any(|estimate| estimate.value.fract().abs() > 0.0);
            Writer { precision: if matches!(*key, "sd" | "var") { plain } else { located }, padded }.value(value)
        };
        COLUMNS.iter().zip(&self.cells).map(write).collect()
    }
}

/// A column of subjects or of sources is left out when all its cells would be alike.
fn tabulate(groups: &[Vec<Row>], level: f64, precision: Precision) -> Tabular {
    let source = groups[0][0].source;
    let one_source = groups.iter().flatten().all(|row| row.source == source);
    let has_subjects = groups.len() > 1 || one_source;
    let corner = if one_source {
        source.into()
    } else if has_subjects {
        Phrase::default()
    } else {
        groups[0][0].subject.clone().into()
    };
    let names = usize::from(has_subjects) + usize::from(!one_source);
    let heading = |(key, heading): &(&str, &str)| {
        if *key == "interval" { format!("{} {heading}", percentage(level)).into() } else { Phrase::from(*heading) }
    };
    let head = [corner, Phrase::default()].into_iter().take(names).chain(COLUMNS.iter().map(heading)).collect();
    let row = |(index, row): (usize, &Row)| {
        let subject = has_subjects.then(|| if index == 0 { row.subject.clone().into() } else { Phrase::default() });
        subject.into_iter().chain((!one_source).then(|| row.source.into())).chain(row.written(precision)).collect()
    };
    Tabular { head, rows: groups.iter().flat_map(|group| group.iter().enumerate().map(row)).collect(), names }
}
