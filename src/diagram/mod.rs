//! Diagrams of nodes and edges: Graphviz and Mermaid text, or a [`Graph`] made in code, to SVG.

mod dot;
mod graph;
mod layout;
mod mermaid;
mod shape;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::ops::Range;

pub use graph::{Arrangement, Cluster, Corner, Direction, Edge, Graph, Look, Node, Paint, Rank, Stroke, Tip};
pub use shape::Shape;
pub use text::Text;

use crate::plot::Drawing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Dot,
    Mermaid,
}

pub struct Diagram {
    pub drawing: Drawing,
    /// For a reader who cannot see it.
    pub description: String,
    /// What was understood and could not be drawn as written.
    pub blemishes: Vec<Remark>,
}

/// About a range of a diagram's text.
#[derive(Debug)]
pub struct Remark {
    pub range: Range<usize>,
    pub message: String,
    pub hint: String,
}

impl Remark {
    fn new(range: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { range, message: message.into(), hint: hint.into() }
    }
}

#[derive(Debug)]
pub enum Fault {
    Syntax(Remark),
    TooLarge(Limit),
    /// The crate that draws it panicked.
    Failed,
}

impl From<Remark> for Fault {
    fn from(remark: Remark) -> Self {
        Self::Syntax(remark)
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::TooLarge(limit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    Nodes,
    Edges,
    Clusters,
    Depth,
    /// The layers that the edges cross, summed over the edges.
    Crossings,
    /// Of a Mermaid diagram that is not a flowchart.
    Lines,
}

impl Limit {
    fn most(self) -> usize {
        match self {
            Self::Bytes => 50_000,
            Self::Nodes => 300,
            Self::Edges => 600,
            Self::Clusters => 60,
            Self::Depth => 20,
            Self::Crossings => 1200,
            Self::Lines => 150,
        }
    }

    fn check(self, count: usize) -> Result<(), Self> {
        if count > self.most() { Err(self) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let what = match self {
            Self::Bytes => "bytes of text",
            Self::Nodes => "nodes",
            Self::Edges => "edges",
            Self::Clusters => "clusters",
            Self::Depth => "levels of nesting",
            Self::Crossings => "steps from layer to layer along its edges",
            Self::Lines => "lines",
        };
        write!(f, "the diagram has more than {} {what}", self.most())
    }
}

impl Graph {
    pub fn draw(&self) -> Result<Drawing, Limit> {
        Limit::Nodes.check(self.nodes.len())?;
        Limit::Edges.check(self.edges.len())?;
        Limit::Clusters.check(self.clusters.len())?;
        Ok(svg::draw(self, &layout::layout(self)?))
    }

    fn diagram(&self, blemishes: Vec<Remark>) -> Result<Diagram, Fault> {
        if self.nodes.is_empty() {
            return Err(Remark::new(0..0, "the diagram has no nodes", "add some, or remove the block").into());
        }
        Ok(Diagram { drawing: self.draw()?, description: self.description(), blemishes })
    }
}

impl Notation {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "dot" | "graphviz" => Some(Self::Dot),
            "mermaid" => Some(Self::Mermaid),
            _ => None,
        }
    }

    pub fn draw(self, text: &str) -> Result<Diagram, Fault> {
        Limit::Bytes.check(text.len())?;
        match self {
            Self::Dot => dot::read(text).and_then(|(graph, blemishes)| graph.diagram(blemishes)),
            Self::Mermaid => mermaid::draw(text),
        }
    }
}
