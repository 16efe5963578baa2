//! `summary()`: a table of unknowns and distributions, and one of data.

mod data;
mod unknowns;

use serde_json::{Map, Value as Json, json};

use super::expression::{items, keyword, percentage};
use super::value::{Writer, to_json};
use super::{Output, Phrase, Precision, Presenter, Shown, Stage, Tabular};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::Value;
use crate::display::phrase::sentence;
use crate::language::{Word, say};
use crate::source::Diagnostic;
use crate::stats::Method;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Count,
    Mean,
    Median,
    Mode,
    Sd,
    Variance,
    Least,
    LowerQuartile,
    UpperQuartile,
    Greatest,
    Interval,
    Hpd,
}

/// Each column with its word in `columns =` and in JSON.
const COLUMNS: [(Column, &str); 12] = [
    (Column::Count, "n"),
    (Column::Mean, "mean"),
    (Column::Median, "median"),
    (Column::Mode, "mode"),
    (Column::Sd, "sd"),
    (Column::Variance, "var"),
    (Column::Least, "min"),
    (Column::LowerQuartile, "q1"),
    (Column::UpperQuartile, "q3"),
    (Column::Greatest, "max"),
    (Column::Interval, "interval"),
    (Column::Hpd, "hpd"),
];

/// What a row describes.
#[derive(Clone, Default)]
struct Source {
    /// For JSON.
    key: String,
    name: Phrase,
}

struct Row {
    subject: Phrase,
    source: Source,
    /// Empty for an improper prior. A summary that does not apply is `None`.
    cells: Vec<Option<Value>>,
    /// For the columns that locate the subject.
    precision: Precision,
    method: Option<Method>,
}

/// One table: for each subject, its rows.
struct Summary {
    columns: Vec<Column>,
    level: f64,
    groups: Vec<Vec<Row>>,
    /// Over the names of the sources.
    source_heading: Phrase,
    notes: Vec<String>,
}

pub fn show(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let (mut samples, mut laws) = (Vec::new(), Vec::new());
    for expr in &args.rest {
        let is_law = matches!(presenter.scope.value(expr)?, Value::Unknown(_) | Value::Distribution(_));
        if is_law { &mut laws } else { &mut samples }.push(*expr);
    }
    let unused = [("by", !laws.is_empty()), ("level", laws.is_empty()), ("show", laws.is_empty())];
    if let Some((option, expr)) =
        unused.into_iter().find_map(|(option, is_unused)| Some((option, args.get(option).filter(|_| is_unused)?)))
    {
        let (message, hint) = match option {
            "by" => (
                "`by` sorts data into groups, and cannot sort unknowns".to_owned(),
                "summarise the unknowns in a call of their own",
            ),
            _ => (
                format!("a summary of data has no use for `{option}`"),
                "remove it; for other quantiles, use quantile()",
            ),
        };
        return Err(Diagnostic::error(&expr.span, message).hint(hint));
    }
    let mut summaries = Vec::new();
    if !laws.is_empty() {
        let columns = Column::chosen(args, &unknowns::POSSIBLE)?;
        summaries.push(unknowns::summary(presenter, &laws, args.level()?, Stage::chosen(args)?, columns)?);
    }
    if !samples.is_empty() {
        summaries.push(data::summary(presenter, args, &samples, Column::chosen(args, &data::POSSIBLE)?)?);
    }
    Ok(output(presenter, &summaries))
}

/// Of an unknown that stands on a line of its own.
pub fn of(presenter: Presenter, expr: &Expr) -> Evaluated<Output> {
    Ok(output(presenter, &[unknowns::summary(presenter, &[expr], 0.95, None, None)?]))
}

fn output(presenter: Presenter, summaries: &[Summary]) -> Output {
    let rows = || summaries.iter().flat_map(|summary| summary.groups.iter().flatten().map(move |row| (summary, row)));
    Output {
        shown: summaries.iter().map(|summary| Shown::Table(summary.tabulate(presenter.precision))).collect(),
        method: rows().filter_map(|(_, row)| row.method).max(),
        numbers: Some(rows().map(|(summary, row)| row.to_json(&summary.columns)).collect()),
        notes: summaries.iter().flat_map(|summary| summary.notes.clone()).collect(),
        ..Output::default()
    }
}

impl Column {
    fn word(self) -> &'static str {
        COLUMNS.iter().find(|(column, _)| *column == self).map_or("", |(_, word)| word)
    }

    /// Those that the `columns` argument names, if there is one.
    fn chosen(args: &Arguments, possible: &[Self]) -> Evaluated<Option<Vec<Self>>> {
        let column = |expr: &Expr| {
            possible.iter().copied().find(|column| keyword(expr) == Some(column.word())).ok_or_else(|| {
                let words = Vec::from_iter(possible.iter().map(|column| column.word())).join(", ");
                Diagnostic::error(&expr.span, format!("this summary has no column `{}`", expr.text()))
                    .hint(format!("choose among {words}"))
            })
        };
        args.get("columns").map(|columns| items(columns).into_iter().map(column).collect()).transpose()
    }

    fn heading(self, level: f64) -> Phrase {
        match self {
            Self::Count => super::Notation::name("n", &|_| false).into(),
            Self::Mean => Word::Mean.into(),
            Self::Median => Word::Median.into(),
            Self::Mode => Word::Mode.into(),
            Self::Sd => Word::Sd.into(),
            Self::Variance => Word::Variance.into(),
            Self::Least => Word::Least.into(),
            Self::LowerQuartile => "Q1".into(),
            Self::UpperQuartile => "Q3".into(),
            Self::Greatest => Word::Greatest.into(),
            Self::Interval => say!(Interval, level = percentage(level)).into(),
            Self::Hpd => say!(HpdRegion, level = percentage(level)).into(),
        }
    }
}

impl Source {
    fn named(name: Word) -> Self {
        Self { key: name.key().replace('-', " "), name: name.into() }
    }
}

impl Row {
    fn to_json(&self, columns: &[Column]) -> Json {
        let cell = |(column, cell): (&Column, &Option<Value>)| {
            (column.word().to_owned(), cell.as_ref().map_or(Json::Null, to_json))
        };
        let about = [("name".to_owned(), json!(self.subject.plain())), ("source".to_owned(), json!(self.source.key))];
        Json::Object(about.into_iter().chain(columns.iter().zip(&self.cells).map(cell)).collect::<Map<_, _>>())
    }

    /// With the digits that its own spread calls for. The table's columns may add more.
    fn written(&self, columns: &[Column], plain: Precision) -> Vec<Phrase> {
        if self.cells.is_empty() {
            return vec![Word::FlatWithoutSummaries.into()];
        }
        let cells = || columns.iter().zip(&self.cells);
        let centres = cells().filter(|(column, _)| matches!(column, Column::Mean | Column::Median | Column::Mode));
        let located = self
            .precision
            .among(centres.flat_map(|(_, cell)| cell).flat_map(Value::estimates).map(|centre| centre.value));
        let write = |(column, cell): (&Column, &Option<Value>)| {
            let Some(value) = cell else { return Phrase::dash() };
            let padded = value.estimates().iter().any(|estimate| estimate.value.fract().abs() > 0.0);
            let precision = match column {
                Column::Sd | Column::Variance | Column::Count => plain,
                Column::Least | Column::Greatest => located,
                _ => located.of(super::Quantity::Computed),
            };
            Writer { precision, padded }.value(value)
        };
        cells().map(write).collect()
    }
}

impl Summary {
    /// A column of subjects or of sources is left out when all its cells would be alike.
    fn tabulate(&self, precision: Precision) -> Tabular {
        let Row { subject, source, .. } = &self.groups[0][0];
        let one_source = self.groups.iter().flatten().all(|row| row.source.key == source.key);
        let has_subjects = self.groups.len() > 1 || one_source;
        let corner = match (one_source, has_subjects) {
            (true, _) => vec![source.name.clone()],
            (false, true) => vec![Phrase::default(), self.source_heading.clone()],
            (false, false) if self.source_heading.has_letters() => {
                vec![sentence!(GroupedBy, subject = subject.clone(), group = self.source_heading.clone())]
            }
            (false, false) => vec![subject.clone()],
        };
        let row = |(index, row): (usize, &Row)| {
            let subject = has_subjects.then(|| if index == 0 { row.subject.clone() } else { Phrase::default() });
            let source = (!one_source).then(|| row.source.name.clone());
            subject.into_iter().chain(source).chain(row.written(&self.columns, precision)).collect()
        };
        let (names, rows) =
            (corner.len(), self.groups.iter().flat_map(|group| group.iter().enumerate().map(row)).collect());
        Tabular::new(
            corner.into_iter().chain(self.columns.iter().map(|column| column.heading(self.level))).collect(),
            rows,
            names,
        )
    }
}
