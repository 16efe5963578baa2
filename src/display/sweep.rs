//! A block evaluated again for each of several values of a known name.

use crate::bayes::scope::{Evaluated, Place, Scope};
use crate::bayes::syntax::{Argument, Call, Expr, Word};
use crate::bayes::value::Value;
use crate::source::Diagnostic;

const MAX_VALUES: usize = 200;

/// The `tau = [0.1, 1, 10]` of a table or a plot.
pub struct Sweep<'a> {
    pub name: &'a Word,
    pub values: Vec<f64>,
}

/// What `table()` computes.
pub struct Table<'a> {
    pub sweep: Sweep<'a>,
    /// The other arguments. One with a name has that as its heading.
    pub columns: Vec<&'a Argument>,
    /// For each swept value, a value for each column.
    pub rows: Vec<Vec<Value>>,
    /// The block at each swept value.
    pub scopes: Vec<Scope<'a>>,
}

impl<'a> Sweep<'a> {
    pub fn new(scope: &Scope, name: &'a Word, values: &Expr) -> Evaluated<Self> {
        scope.variable_number(&name.text, &name.span)?;
        match scope.numbers(values, Place::default())?.to_vec() {
            values if values.len() <= MAX_VALUES => Ok(Self { name, values }),
            _ => {
                Err(Diagnostic::error(&values.span, format!("this passes the limit of {MAX_VALUES} values in a sweep"))
                    .hint("use fewer values"))
            }
        }
    }

    pub fn scopes<'s>(&self, scope: &Scope<'s>) -> impl Iterator<Item = Evaluated<Scope<'s>>> {
        self.values.iter().map(|value| scope.with(&self.name.text, &self.name.span, *value))
    }
}

impl<'a> Table<'a> {
    pub fn new(scope: &Scope<'a>, call: &'a Call) -> Evaluated<Self> {
        let usage = |message: &str| {
            Diagnostic::error(&call.span, message).hint("write table(tau = [0.1, 1, 10], mean(mu), interval(mu))")
        };
        let named =
            call.args.iter().enumerate().find_map(|(position, arg)| Some((position, arg.name.as_ref()?, &arg.value)));
        let (position, name, values) = named.ok_or_else(|| usage("table() needs a known name and its values"))?;
        let columns: Vec<&Argument> =
            call.args.iter().enumerate().filter(|(own, _)| *own != position).map(|(_, arg)| arg).collect();
        if columns.is_empty() {
            return Err(usage("table() needs at least one column to compute"));
        }
        if let Some(second) =
            columns.iter().filter_map(|arg| arg.name.as_ref()).find(|name| scope.program.get(&name.text).is_some())
        {
            return Err(Diagnostic::error(&second.span, "table() varies only one name")
                .hint("make one table for each value of the other, or define it from the first"));
        }
        let sweep = Sweep::new(scope, name, values)?;
        let cell = |scope: &Scope, expr: &Expr| match scope.value(expr)? {
            value @ (Value::Numbers(..) | Value::Region(..) | Value::Each(_)) => Ok(value),
            other => Err(Diagnostic::error(
                &expr.span,
                format!("a column needs numbers, but `{}` is {}", expr.text(), other.kind()),
            )
            .hint("ask for a summary, such as mean(mu)")),
        };
        let scopes = sweep.scopes(scope).collect::<Evaluated<Vec<_>>>()?;
        let rows = scopes.iter().map(|scope| columns.iter().map(|column| cell(scope, &column.value)).collect());
        Ok(Self { rows: rows.collect::<Evaluated<_>>()?, sweep, columns, scopes })
    }
}
