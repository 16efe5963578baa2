//! What an expression evaluates to.

use std::cell::OnceCell;
use std::rc::Rc;

use super::data::Sheet;
use crate::stats::{Dist, Estimate, Method, Sample, Term};

#[derive(Clone, Debug)]
pub enum Value {
    Numbers(Array<Estimate>, Style),
    /// Functions of the model's variables. A condition on them is 1 or 0.
    Unknown(Array<Term>),
    Texts(Array<String>),
    /// The pieces of a highest-density region.
    Region(Vec<[Estimate; 2]>, Style),
    /// An interval, a region or several quantiles for each entry of an indexed unknown.
    Each(Array<Value>),
    Distribution(Distribution),
    /// From `stats()`.
    Summary(Sample),
    /// From `csv()`.
    Sheet(Rc<Sheet>),
}

/// How known numbers read. Arithmetic on them gives plain numbers again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// Two ends.
    Interval,
    /// 1 for true and 0 for false.
    Truth,
    /// Already rounded to this many decimals, all of which are shown.
    Rounded {
        decimals: i32,
        interval: bool,
    },
    /// The numbers are still fractions of 1.
    Percent {
        decimals: Option<i32>,
        interval: bool,
    },
}

impl Style {
    pub fn is_interval(self) -> bool {
        matches!(self, Self::Interval | Self::Rounded { interval: true, .. } | Self::Percent { interval: true, .. })
    }
}

/// One thing, or a vector of them. Never empty.
#[derive(Debug)]
pub struct Array<T> {
    pub items: Rc<[T]>,
    /// Written as one thing, not as a vector that happens to have one entry.
    pub scalar: bool,
    pub labels: Option<Rc<Labels>>,
}

/// The groups that the entries of an indexed unknown stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Labels {
    /// Codes other than 1, 2, 3, …, in increasing order.
    Codes(Vec<f64>),
    Texts(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Distribution {
    pub dists: Array<Dist>,
    pub spelling: Spelling,
    /// Its variables, once it has been used as a number.
    pub drawn: Rc<OnceCell<Array<Term>>>,
}

/// How the author wrote a distribution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// As in the manual: `Normal`, `Exponential`, `Cauchy`.
    pub name: &'static str,
    /// The parameters of the form that was used, in order: `["mean", "precision"]`.
    pub parameters: Vec<&'static str>,
    /// Of a mixture.
    pub parts: Vec<Spelling>,
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), scalar: self.scalar, labels: self.labels.clone() }
    }
}

impl<T> Array<T> {
    pub fn one(item: T) -> Self {
        Self { items: [item].into(), scalar: true, labels: None }
    }

    pub fn vector(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), scalar: false, labels: None }
    }

    /// The entry at `index`, or the only one.
    pub fn at(&self, index: usize) -> &T {
        &self.items[if self.items.len() == 1 { 0 } else { index }]
    }

    /// Other items in the same shape.
    pub fn with<U>(&self, items: impl IntoIterator<Item = U>) -> Array<U> {
        Array { items: items.into_iter().collect(), scalar: self.scalar, labels: self.labels.clone() }
    }

    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Array<U> {
        self.with(self.items.iter().map(f))
    }

    pub fn try_map<U, E>(&self, f: impl FnMut(&T) -> Result<U, E>) -> Result<Array<U>, E> {
        Ok(self.with(self.items.iter().map(f).collect::<Result<Vec<_>, _>>()?))
    }

    /// What goes between the brackets to name an entry: `3`, or `north`.
    pub fn label(&self, index: usize) -> String {
        match self.labels.as_deref() {
            Some(Labels::Texts(texts)) => texts[index].clone(),
            Some(Labels::Codes(codes)) => codes[index].to_string(),
            None => (index + 1).to_string(),
        }
    }

    pub fn shape(&self) -> Array<()> {
        self.map(|_| ())
    }
}

impl<T> std::ops::Deref for Array<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl Value {
    pub fn number(estimate: Estimate) -> Self {
        Self::Numbers(Array::one(estimate), Style::Plain)
    }

    pub fn exact(value: f64) -> Self {
        Self::number(Estimate::exact(value))
    }

    pub fn exact_vector(values: impl IntoIterator<Item = f64>) -> Self {
        Self::Numbers(Array::vector(values.into_iter().map(Estimate::exact)), Style::Plain)
    }

    pub fn interval(ends: [Estimate; 2]) -> Self {
        Self::Numbers(Array::vector(ends), Style::Interval)
    }

    /// One result for each entry of a vector: a vector of numbers if they are single numbers.
    pub fn gather(results: Array<Value>) -> Self {
        let number = |result: &Value| match result {
            Self::Numbers(numbers, _) if numbers.scalar => Ok(numbers[0]),
            _ => Err(()),
        };
        match results.try_map(number) {
            _ if results.scalar => results[0].clone(),
            Ok(numbers) => Self::Numbers(numbers, Style::Plain),
            Err(()) => Self::Each(results),
        }
    }

    /// Every number in it.
    pub fn estimates(&self) -> Vec<Estimate> {
        match self {
            Self::Numbers(numbers, _) => numbers.to_vec(),
            Self::Region(pieces, _) => pieces.concat(),
            Self::Each(values) => values.iter().flat_map(Self::estimates).collect(),
            _ => Vec::new(),
        }
    }

    /// The least exact method that any of its numbers took.
    pub fn method(&self) -> Method {
        self.estimates().iter().map(|estimate| estimate.method).max().unwrap_or_default()
    }

    pub fn shape(&self) -> Array<()> {
        match self {
            Self::Numbers(numbers, _) => numbers.shape(),
            Self::Unknown(terms) => terms.shape(),
            Self::Texts(texts) => texts.shape(),
            Self::Each(values) => values.shape(),
            Self::Region(pieces, _) => Array::vector(pieces.iter().map(drop)),
            Self::Distribution(distribution) => distribution.dists.shape(),
            Self::Summary(_) | Self::Sheet(_) => Array::one(()),
        }
    }

    /// What it is, to finish "this is …" in a message.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Numbers(_, Style::Truth) => "true or false",
            Self::Numbers(numbers, _) if numbers.scalar => "a known number",
            Self::Numbers(..) => "a list of known numbers",
            Self::Unknown(_) => "unknown",
            Self::Texts(_) => "text",
            Self::Region(..) => "a region in pieces",
            Self::Each(_) => "one result for each entry",
            Self::Distribution(_) => "a distribution",
            Self::Summary(_) => "known only by summaries",
            Self::Sheet(_) => "a whole CSV file",
        }
    }
}
