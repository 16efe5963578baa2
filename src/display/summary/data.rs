//! The size, centre, spread and quartiles of data.

use super::Column::{self, Count, Greatest, Least, LowerQuartile, Mean, Median, Mode, Sd, UpperQuartile, Variance};
use super::{Row, Source, Summary};
use crate::bayes::builtin::{Arguments, sample};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::Value;
use crate::display::groups::Groups;
use crate::display::{Phrase, Precision, Presenter, Quantity};
use crate::language::Word;
use crate::source::Diagnostic;
use crate::stats::{Method, Sample};

pub const POSSIBLE: [Column; 10] =
    [Count, Mean, Sd, Variance, Mode, Least, LowerQuartile, Median, UpperQuartile, Greatest];
const USUAL: [Column; 8] = [Count, Mean, Sd, Least, LowerQuartile, Median, UpperQuartile, Greatest];

/// One argument, or one column of a file. A gap is NaN.
struct Subject {
    name: Phrase,
    sample: Sample,
    precision: Precision,
    method: Option<Method>,
}

pub fn summary(
    presenter: Presenter,
    args: &Arguments,
    exprs: &[&Expr],
    columns: Option<Vec<Column>>,
) -> Evaluated<Summary> {
    let subjects = exprs.iter().map(|expr| subjects(presenter, expr)).collect::<Evaluated<Vec<_>>>()?;
    let has_values = subjects.iter().flatten().any(|subject| subject.sample.values.is_some());
    let columns = columns.unwrap_or_else(|| USUAL[..if has_values { USUAL.len() } else { 3 }].into());
    let mut summary =
        Summary { columns, level: 0.0, groups: Vec::new(), source_heading: Phrase::default(), notes: Vec::new() };
    for subject in subjects.iter().flatten() {
        let values = subject.sample.values.as_deref().unwrap_or_default();
        let present = |values: &[f64]| Sample::of(Vec::from_iter(values.iter().copied().filter(|x| !x.is_nan())));
        let rows = match Groups::by(presenter, args, values.len())? {
            Some(groups) => {
                summary.source_heading = groups.variable.clone().into();
                let parts = groups.split(values.iter().copied()).into_iter().zip(groups.levels);
                parts
                    .map(|(part, name)| {
                        subject.row(Source { key: name.plain(), name }, &present(&part), &summary.columns)
                    })
                    .collect()
            }
            None => {
                let sample = if values.is_empty() { subject.sample.clone() } else { present(values) };
                vec![subject.row(Source { key: "sample".into(), name: Phrase::default() }, &sample, &summary.columns)]
            }
        };
        summary.groups.push(rows);
        if values.iter().any(|x| x.is_nan()) {
            summary.notes.push(Word::MissingLeftOut.into());
        }
    }
    Ok(summary)
}

fn subjects(presenter: Presenter, expr: &Expr) -> Evaluated<Vec<Subject>> {
    let (name, value) = match (presenter.notation(expr).into(), presenter.scope.value(expr)?) {
        (name, Value::Chains(chains)) => (name, chains.draws(None, &expr.span)?),
        found => found,
    };
    let quantity = if presenter.is_given(expr) { Quantity::Given } else { Quantity::Computed };
    let (precision, method) = (presenter.precision.of(quantity), presenter.method_of(expr, &value));
    let refuse = |hint: String| {
        Diagnostic::error(&expr.span, format!("`{}` has no numbers to summarise", expr.text())).hint(hint)
    };
    match value {
        Value::Summary(sample) => Ok(vec![Subject { name, sample, precision, method }]),
        Value::Numbers(numbers, _) if numbers.iter().any(|number| number.value.is_infinite()) => {
            Err(Diagnostic::error(&expr.span, format!("`{}` has an infinite value", expr.text()))
                .hint("summarise finite numbers"))
        }
        Value::Numbers(numbers, _) => Ok(vec![Subject {
            name,
            sample: Sample::of(Vec::from_iter(numbers.iter().map(|number| number.value))),
            precision,
            method,
        }]),
        Value::Sheet(sheet) => {
            let mut subjects = Vec::new();
            for (index, name) in sheet.names().iter().enumerate().filter(|(_, name)| !name.is_empty()) {
                if sheet.holds_numbers(index) {
                    let values = sheet.numbers_with_gaps(name, &expr.span)?.estimates();
                    let sample = Sample::of(Vec::from_iter(values.iter().map(|number| number.value)));
                    subjects.push(Subject { name: name.as_str().into(), sample, precision, method });
                }
            }
            Some(subjects)
                .filter(|subjects| !subjects.is_empty())
                .ok_or_else(|| refuse("count a column of text with table()".into()))
        }
        _ => Err(refuse(format!("count or list its values with table({})", expr.text()))),
    }
}

impl Subject {
    fn row(&self, source: Source, sample: &Sample, columns: &[Column]) -> Row {
        let cell = |column: &Column| match column {
            Count => Some(sample.n),
            _ if sample.n == 0.0 => None,
            Mean => sample::mean(sample),
            Sd => sample::sd(sample),
            Variance => sample::variance(sample),
            Mode => sample::mode(sample),
            Least => sample::quantile(sample, 0.0),
            LowerQuartile => sample::quantile(sample, 0.25),
            Median => sample::median(sample),
            UpperQuartile => sample::quantile(sample, 0.75),
            Greatest => sample::quantile(sample, 1.0),
            Column::Interval | Column::Hpd => None,
        };
        let cells = columns.iter().map(|column| cell(column).map(Value::exact)).collect();
        let precision = self.precision.within(sample::sd(sample).unwrap_or(0.0));
        Row { subject: self.name.clone(), source, cells, precision, method: self.method }
    }
}
