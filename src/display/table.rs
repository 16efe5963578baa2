//! `table()`: one row for each value of a known name.

use serde_json::{Value as Json, json};

use super::value::{Writer, to_json};
use super::{Output, Phrase, Presenter, Shown, Tabular};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Call;
use crate::bayes::value::Value;
use crate::display::sweep::Table;

pub fn show(presenter: Presenter, call: &Call) -> Evaluated<Output> {
    let Table { sweep, columns, rows, scopes } = Table::new(presenter.scope, call)?;
    let swept = sweep.values.iter().map(|value| vec![presenter.precision.parameter(*value).into()]);
    let mut table = Tabular { head: vec![presenter.name(&sweep.name.text).into()], rows: swept.collect(), names: 0 };
    for (index, column) in columns.iter().enumerate() {
        table.head.push(match &column.name {
            Some(heading) => heading.text.replace('_', " ").into(),
            None => Phrase::from(presenter.notation(&column.value)),
        });
        let refine = |precision, scope| Presenter { scope, precision, ..presenter }.precision_of(&column.value);
        let writer = Writer { precision: scopes.iter().fold(presenter.precision, refine), padded: true };
        table
            .rows
            .iter_mut()
            .zip(writer.column(rows.iter().map(|row| &row[index])))
            .for_each(|(row, cell)| row.push(cell));
    }
    let row = |(swept, cells): (&f64, &Vec<Value>)| {
        [json!(swept)].into_iter().chain(cells.iter().map(to_json)).collect::<Json>()
    };
    let numbers = Some(sweep.values.iter().zip(&rows).map(row).collect());
    Ok(Output { numbers, ..Output::new(Shown::Table(table), rows.iter().flatten().map(Value::method).max()) })
}
