//! One thing, a vector or a matrix, with the names of its entries.

use std::rc::Rc;

use indexmap::IndexSet;

/// Never empty. With several axes, the last runs fastest.
#[derive(Debug, PartialEq)]
pub struct Array<T> {
    pub items: Rc<[T]>,
    /// Written as one thing, not as a vector that happens to have one entry.
    pub scalar: bool,
    pub labels: Option<Rc<Labels>>,
}

/// What the entries stand for, where that is not just 1, 2, 3, ….
#[derive(Debug, PartialEq)]
pub enum Labels {
    /// In increasing order.
    Codes(Vec<f64>),
    Texts(IndexSet<String>),
    /// Two or more axes, as of a matrix.
    Grid(Vec<Axis>),
}

/// The length and labels of a vector, or of one direction of a matrix.
pub type Axis = Array<()>;

/// What goes between brackets to name an entry.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Number(f64),
    Text(String),
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), scalar: self.scalar, labels: self.labels.clone() }
    }
}

impl<T> std::ops::Deref for Array<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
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

    /// What goes between the brackets to name an entry: `3`, `north` or `2, 1`.
    pub fn label(&self, index: usize) -> String {
        match self.labels.as_deref() {
            Some(Labels::Texts(texts)) => texts[index].clone(),
            Some(Labels::Codes(codes)) => codes[index].to_string(),
            Some(Labels::Grid(axes)) => {
                Vec::from_iter(axes.iter().zip(coordinates(axes, index)).map(|(axis, k)| axis.label(k))).join(", ")
            }
            None => (index + 1).to_string(),
        }
    }

    /// `None` for one thing by itself.
    pub fn entry_label(&self, index: usize) -> Option<String> {
        (!self.scalar).then(|| self.label(index))
    }

    pub fn shape(&self) -> Array<()> {
        Array { items: vec![(); self.len()].into(), scalar: self.scalar, labels: self.labels.clone() }
    }

    /// None for one thing, one for a vector, and two for a matrix.
    pub fn axes(&self) -> Vec<Axis> {
        match self.labels.as_deref() {
            Some(Labels::Grid(axes)) => axes.clone(),
            _ if self.scalar => Vec::new(),
            _ => vec![self.shape()],
        }
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.labels.as_deref(), Some(Labels::Grid(_)))
    }

    /// The same items, in a shape that has as many.
    pub fn shaped(&self, shape: &Array<()>) -> Self {
        Self { items: self.items.clone(), scalar: shape.scalar, labels: shape.labels.clone() }
    }
}

/// Where the entry at `index` stands on each axis.
pub fn coordinates(axes: &[Axis], mut index: usize) -> Vec<usize> {
    let mut places = vec![0; axes.len()];
    for (place, axis) in places.iter_mut().zip(axes).rev() {
        (index, *place) = (index / axis.len(), index % axis.len());
    }
    places
}

impl Array<()> {
    pub fn of_length(length: usize) -> Axis {
        Self { items: vec![(); length].into(), scalar: false, labels: None }
    }

    pub fn over(axes: &[Axis]) -> Self {
        match axes {
            [] => Self::one(()),
            [only] => only.clone(),
            _ => Self {
                labels: Some(Rc::new(Labels::Grid(axes.to_vec()))),
                ..Self::of_length(axes.iter().map(|axis| axis.len()).product())
            },
        }
    }

    /// An entry for each distinct key: texts in order of first appearance, or else numbers in increasing order.
    pub fn of_keys(keys: impl IntoIterator<Item = Key>) -> Option<Axis> {
        let (mut texts, mut codes) = (IndexSet::new(), Vec::new());
        for key in keys {
            match key {
                Key::Number(code) => codes.push(code + 0.0),
                Key::Text(text) => drop(texts.insert(text)),
            }
        }
        let codes = crate::stats::sorted(codes);
        let (length, labels) = match texts.len() {
            0 if codes.iter().zip(1..).all(|(code, k)| *code == f64::from(k)) => (codes.len(), None),
            0 => (codes.len(), Some(Labels::Codes(codes))),
            length => (length, Some(Labels::Texts(texts))),
        };
        (length > 0).then(|| Self { labels: labels.map(Rc::new), ..Self::of_length(length) })
    }

    pub fn key(&self, position: usize) -> Key {
        match self.labels.as_deref() {
            Some(Labels::Texts(texts)) => Key::Text(texts[position].clone()),
            Some(Labels::Codes(codes)) => Key::Number(codes[position]),
            _ => Key::Number(position as f64 + 1.0),
        }
    }

    pub fn position(&self, key: &Key) -> Option<usize> {
        match (self.labels.as_deref(), key) {
            (Some(Labels::Texts(texts)), Key::Text(text)) => texts.get_index_of(text),
            (_, Key::Text(_)) => None,
            (Some(Labels::Codes(codes)), Key::Number(number)) => {
                codes.binary_search_by(|code| code.total_cmp(&(number + 0.0))).ok()
            }
            (_, Key::Number(number)) => {
                (number.fract() == 0.0 && (1.0..=self.len() as f64).contains(number)).then(|| *number as usize - 1)
            }
        }
    }

    /// The names of its entries, if they are text.
    pub fn texts(&self) -> Option<&IndexSet<String>> {
        if let Some(Labels::Texts(texts)) = self.labels.as_deref() { Some(texts) } else { None }
    }

    /// `8`, or `2 × 3`.
    pub fn size(&self) -> String {
        match self.labels.as_deref() {
            Some(Labels::Grid(axes)) => Vec::from_iter(axes.iter().map(|axis| axis.len().to_string())).join(" × "),
            _ => self.len().to_string(),
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}
