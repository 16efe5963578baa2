//! YAML as a tree in which every value knows its place.

use std::collections::{BTreeMap, HashMap};

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, Span as YamlSpan};

use super::limits::{Limit, MAX_DEPTH};
use crate::source::{CoursePath, Diagnostic, Source, Span};

/// The most values that aliases may repeat.
const MAX_REPEATED: usize = 100_000;

#[derive(Clone, Debug, Hash)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Debug, Hash)]
pub enum Value {
    Scalar {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    /// Keys and values.
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, quoted } if *quoted || !matches!(text.as_str(), "" | "~" | "null") => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self.scalar()?.to_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            _ => None,
        }
    }

    /// As [`Self::flag`], but only for the words that every reader of YAML takes for one.
    pub fn boolean(&self) -> Option<bool> {
        self.flag().filter(|_| matches!(&self.value, Value::Scalar { text, quoted: false } if text.len() > 3))
    }

    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().rev().find(|(own, _)| own.scalar() == Some(key)).map(|(_, value)| value)
    }

    /// Follows a path such as `execute.echo`.
    pub fn lookup(&self, path: &str) -> Option<&Node> {
        self.get(path).or_else(|| path.split(['.']).try_fold(self, Self::get))
    }

    pub fn lookup_mut(&mut self, path: &str) -> Option<&mut Node> {
        path.split('.').try_fold(self, |node, key| match &mut node.value {
            Value::Map(entries) => {
                entries.iter_mut().find(|(own, _)| own.scalar() == Some(key)).map(|(_, value)| value)
            }
            _ => None,
        })
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Scalar { text, quoted: true } => text.as_str().into(),
            Value::Scalar { text, .. } => {
                let typed =
                    self.flag().map(Into::into).or_else(|| text.parse::<serde_json::Number>().ok().map(Into::into));
                typed.unwrap_or_else(|| self.scalar().into())
            }
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => {
                entries.iter().filter_map(|(key, value)| Some((key.scalar()?, value.to_json()))).collect()
            }
        }
    }

    /// As Quarto joins files of settings: maps merge, lists add up, and otherwise `stronger` wins.
    pub fn merged(self, stronger: Self) -> Self {
        let value = match (&self.value, &stronger.value) {
            (Value::Map(weak), Value::Map(strong)) => {
                let kept = weak.iter().filter(|(key, _)| key.scalar().is_none_or(|key| stronger.get(key).is_none()));
                let joined =
                    strong.iter().cloned().map(|(key, value)| match key.scalar().and_then(|key| self.get(key)) {
                        Some(weak) => (key, weak.clone().merged(value)),
                        None => (key, value),
                    });
                Value::Map(kept.cloned().chain(joined).collect())
            }
            (Value::List(_), _) | (_, Value::List(_)) => {
                let items = self.items().iter().chain(stronger.items());
                Value::List(items.filter(|item| !item.is_null()).cloned().collect())
            }
            _ => return stronger,
        };
        Self { value, span: self.span }
    }

    /// Whether any key of the map was written in the file at `path`.
    pub fn comes_from(&self, path: &CoursePath) -> bool {
        self.entries().iter().any(|(key, _)| key.span.source().path() == path)
    }

    fn is_null(&self) -> bool {
        matches!(self.value, Value::Scalar { .. }) && self.scalar().is_none()
    }

    /// How many values the node holds, and how deeply they nest.
    fn extent(&self) -> (usize, usize) {
        let children: Vec<&Node> = match &self.value {
            Value::Scalar { text, .. } => return (1 + text.len() / 100, 0),
            Value::List(items) => items.iter().collect(),
            Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
        };
        children.into_iter().map(Self::extent).fold((1, 1), |(size, depth), own| (size + own.0, depth.max(own.1 + 1)))
    }
}

/// A file of settings, which is one map.
pub fn settings(source: &Source) -> Result<Node, Diagnostic> {
    let node = parse(&source.span(0..source.text().len()))?;
    match node.value {
        Value::Map(_) => Ok(node),
        _ => Err(Diagnostic::error(&node.span, format!("`{}` is not a map of settings", source.path().name()))
            .hint("write each as `key: value`, with a space after the colon")),
    }
}

/// The one document in the text of `span`.
pub fn parse(span: &Span) -> Result<Node, Diagnostic> {
    let locate = |place: YamlSpan| {
        let range = place.byte_range().unwrap_or_default();
        span.source().span(span.range().start + range.start..span.range().start + range.end)
    };
    let unreadable = |at: &Span, cause: &str| {
        Diagnostic::error(at, format!("cannot read these settings: {cause}")).hint(
            "write `key: value`, indent with spaces, and put 'single quotes' around a value with `:` or `\\` in it",
        )
    };
    // Each collection that is still open: where it starts, its anchor and its children.
    let mut open: Vec<(Span, usize, Vec<Node>)> = Vec::new();
    let (mut anchors, mut repeated) = (BTreeMap::<usize, Node>::new(), 0);
    let mut document = None;
    for event in Parser::new_from_str(span.text()) {
        let (event, place) =
            event.map_err(|error| unreadable(&locate(YamlSpan::empty(*error.marker())), &error.info()))?;
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let value =
                    Value::Scalar { text: value.into_owned(), quoted: !matches!(style, ScalarStyle::Plain { .. }) };
                (Node { value, span: locate(place) }, anchor_id)
            }
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() >= MAX_DEPTH => {
                return Err(Limit::Depth.diagnostic(&locate(place)));
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((locate(place), anchor_id, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some((start, anchor, children)) = open.pop() else { continue };
                let value =
                    if matches!(event, Event::MappingEnd { .. }) { map(children)? } else { Value::List(children) };
                (Node { value, span: start.to(&locate(place)) }, anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let node =
                    anchors.get(&anchor_id).ok_or_else(|| unreadable(&locate(place), "an alias names itself"))?;
                let (size, depth) = node.extent();
                repeated += size;
                if repeated > MAX_REPEATED || open.len() + depth > MAX_DEPTH {
                    return Err(unreadable(
                        &locate(place),
                        &format!("aliases pass the limit of {MAX_REPEATED} values"),
                    ));
                }
                (node.clone(), 0)
            }
            _ => continue,
        };
        anchors.extend((anchor != 0).then(|| (anchor, node.clone())));
        match open.last_mut() {
            Some((.., children)) => children.push(node),
            None if node.is_null() => {}
            None if document.is_some() => {
                return Err(Diagnostic::error(&node.span, "these settings are cut off from those above")
                    .hint("remove the line of `---` between them"));
            }
            None => document = Some(node),
        }
    }
    Ok(document.unwrap_or_else(|| Node { value: Value::Map(Vec::new()), span: span.clone() }))
}

/// Pairs up keys and values. What `<<` merges in comes first, so that the map's own entries win.
fn map(children: Vec<Node>) -> Result<Value, Diagnostic> {
    let (mut merged, mut own, mut children) = (Vec::new(), Vec::new(), children.into_iter());
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        match key.scalar() {
            Some("<<") => merged.extend(value.items().iter().flat_map(Node::entries).cloned()),
            _ => own.push((key, value)),
        }
    }
    let mut seen = HashMap::new();
    for (name, key) in own.iter().filter_map(|(key, _)| Some((key.scalar()?, key))) {
        if let Some(first) = seen.insert(name, key) {
            return Err(Diagnostic::error(&key.span, format!("`{name}` is given twice"))
                .label("this would replace the first")
                .related(&first.span, "the first")
                .hint("keep one, and join their values if they are lists"));
        }
    }
    merged.append(&mut own);
    Ok(Value::Map(merged))
}
