//! The known values that a model reads, and the files that hold them.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::code::{Code, number};
use super::{Language, Translator};
use crate::bayes::value::{Array, coordinates};

/// NaN stands for `NA`.
pub type Datum = Array<f64>;

fn is_whole(x: &f64) -> bool {
    x.fract() == 0.0 && x.abs() < 2e9
}

impl Translator<'_> {
    /// Adds data under a name as near to `wanted` as is free. `key` tells what they are, so that they are added once.
    pub fn datum(&self, key: &str, wanted: &str, values: Datum) -> Code {
        let name = self.names.borrow_mut().of(key, wanted);
        if self.wants_integer.get() && values.iter().all(is_whole) {
            self.integers.borrow_mut().insert(name.clone());
        }
        self.data.borrow_mut().entry(name.clone()).or_insert(values);
        let is_integer = self.integers.borrow().contains(&name);
        Code::atom(name).integer(is_integer)
    }

    pub fn as_integers<T>(&self, work: impl FnOnce() -> T) -> T {
        self.wanting_integer(true, work)
    }

    pub fn as_reals<T>(&self, work: impl FnOnce() -> T) -> T {
        self.wanting_integer(false, work)
    }

    fn wanting_integer<T>(&self, wanted: bool, work: impl FnOnce() -> T) -> T {
        let before = self.wants_integer.replace(wanted && self.language == Language::Stan);
        let result = work();
        self.wants_integer.set(before);
        result
    }

    /// The name of the length that an index runs to: `N` for `i`, and otherwise its capital.
    pub fn size(&self, index: &str, length: usize) -> Code {
        let capital = if index == "i" { "N".into() } else { index.to_uppercase() };
        let is_usable = index.len() == 1 && self.names.borrow().is_free(&capital);
        let wanted = if is_usable { capital } else { format!("N_{index}") };
        self.as_integers(|| self.datum(&format!("length {length} {index}"), &wanted, Array::one(length as f64)))
    }
}

pub fn json(data: &IndexMap<String, Datum>) -> String {
    let line = |(name, values): (&String, &Datum)| {
        let numbers = values.iter().map(|x| if is_whole(x) { json!(*x as i64) } else { json!(x) });
        let rows = |items: Vec<Json>, axis: &Array<()>| items.chunks(axis.len()).map(Json::from).collect();
        format!("  \"{name}\": {}", values.axes().iter().rev().fold(numbers.collect(), rows)[0]).replace(',', ", ")
    };
    format!("{{\n{}\n}}\n", Vec::from_iter(data.iter().map(line)).join(",\n"))
}

/// R lists a matrix by columns.
pub fn r_dump(data: &IndexMap<String, Datum>) -> String {
    let line = |(name, values): (&String, &Datum)| {
        let axes = values.axes();
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_cached_key(|k| Vec::from_iter(coordinates(&axes, *k).into_iter().rev()));
        let numbers = order.iter().map(|k| if values[*k].is_nan() { "NA".into() } else { number(values[*k]) });
        let numbers = Vec::from_iter(numbers).join(", ");
        match axes.len() {
            0 => format!("{name} <- {numbers}\n"),
            1 => format!("{name} <- c({numbers})\n"),
            _ => format!("{name} <- structure(c({numbers}), .Dim = c({}))\n", values.shape().size().replace(" ×", ",")),
        }
    };
    data.iter().map(line).collect()
}
