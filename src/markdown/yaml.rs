//! YAML as a tree in which every value knows its place.

use std::collections::BTreeMap;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, Span as Place};

use super::limits::{Limit, MAX_DEPTH};
use crate::source::{Diagnostic, Span};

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
        self.get(path).or_else(|| path.split('.').try_fold(self, Self::get))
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

/// The first document in the text of `span`.
pub fn parse(span: &Span) -> Result<Node, Diagnostic> {
    let locate = |place: Place| {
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
    for event in Parser::new_from_str(span.text()) {
        let (event, place) =
            event.map_err(|error| unreadable(&locate(Place::empty(*error.marker())), &error.info()))?;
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
                    if matches!(event, Event::MappingEnd { .. }) { map(children) } else { Value::List(children) };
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
            None => return Ok(node),
        }
    }
    Ok(Node { value: Value::Map(Vec::new()), span: span.clone() })
}

/// Pairs up keys and values. What `<<` merges in comes first, so that the map's own entries win.
fn map(children: Vec<Node>) -> Value {
    let (mut merged, mut own, mut children) = (Vec::new(), Vec::new(), children.into_iter());
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        match key.scalar() {
            Some("<<") => merged.extend(value.items().iter().flat_map(Node::entries).cloned()),
            _ => own.push((key, value)),
        }
    }
    merged.append(&mut own);
    Value::Map(merged)
}
