//! What a diagram of nodes and edges holds, whichever notation it came from. Lengths are in pixels.

use kurbo::{Point, Size};

use super::{Shape, Text};

#[derive(Clone, Debug)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// A cluster comes after the one that holds it.
    pub clusters: Vec<Cluster>,
    pub arrangement: Arrangement,
    pub direction: Direction,
    /// Sets of nodes that stand in one layer.
    pub ranks: Vec<(Rank, Vec<usize>)>,
    pub node_gap: f64,
    pub layer_gap: f64,
    pub title: Text,
    pub title_at: Corner,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            clusters: Vec::new(),
            arrangement: Arrangement::Layers,
            direction: Direction::Down,
            ranks: Vec::new(),
            node_gap: 24.0,
            layer_gap: 40.0,
            title: Text::default(),
            title_at: Corner::Bottom,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Edges run one way, from layer to layer.
    Layers,
    /// Nodes with a position keep it, and the others settle as if the edges were springs.
    Springs,
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Up,
    Right,
    Left,
}

impl Direction {
    /// From the letters that both Graphviz and Mermaid use.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_uppercase().as_str() {
            "TB" | "TD" | "V" => Some(Self::Down),
            "BT" | "^" => Some(Self::Up),
            "LR" | ">" => Some(Self::Right),
            "RL" | "<" => Some(Self::Left),
            _ => None,
        }
    }

    pub(super) fn is_sideways(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Same,
    First,
    Last,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub label: Text,
    /// Written beside the node.
    pub note: Text,
    pub shape: Shape,
    pub look: Look,
    pub cluster: Option<usize>,
    /// The node grows beyond this to hold its label.
    pub least: Size,
    /// Of its centre, with `y` downwards. Only [`Arrangement::Springs`] reads it.
    pub position: Option<Point>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Text,
    /// Written near the start and near the end.
    pub end_labels: [Text; 2],
    pub look: Look,
    /// At the start and at the end.
    pub tips: [Tip; 2],
    /// The clusters at whose borders the line starts and ends, if it stops short of its nodes.
    pub borders: [Option<usize>; 2],
    /// How many layers it must cross. `None` leaves the layers to the other edges.
    pub length: Option<usize>,
    /// How much it matters that the edge is short and straight.
    pub weight: u32,
}

impl Edge {
    /// A plain arrow.
    pub fn new(from: usize, to: usize) -> Self {
        Self {
            from,
            to,
            label: Text::default(),
            end_labels: Default::default(),
            look: Look::default(),
            tips: [Tip::None, Tip::Arrow],
            borders: [None; 2],
            length: Some(1),
            weight: 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    None,
    Arrow,
    Hollow,
    Vee,
    Dot,
    Ring,
    Bar,
    Cross,
    Diamond,
}

/// A frame around nodes, such as a plate.
#[derive(Clone, Debug, Default)]
pub struct Cluster {
    pub label: Text,
    pub label_at: Corner,
    pub parent: Option<usize>,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corner {
    TopLeft,
    #[default]
    Top,
    TopRight,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Corner {
    pub(super) fn is_top(self) -> bool {
        matches!(self, Self::TopLeft | Self::Top | Self::TopRight)
    }
}

/// What is `None` is left to the theme.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub line: Option<Paint>,
    pub fill: Option<Paint>,
    pub text: Option<Paint>,
    pub stroke: Stroke,
    /// Relative to the usual line.
    pub thickness: Option<f64>,
    /// It takes its room, and is not drawn.
    pub invisible: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stroke {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Clear,
    Ink,
    Paper,
    /// Grey: as a fill, that of an observed node.
    Shade,
    /// The first colour of the plots: as a fill, a tint of it.
    Accent,
    /// Red, green, blue and opacity.
    Own([u8; 4]),
}

impl Paint {
    /// A colour as CSS writes it.
    pub(super) fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("none") {
            return Some(Self::Clear);
        }
        let svgtypes::Color { red, green, blue, alpha } = name.parse().ok()?;
        Some(match [red, green, blue, alpha] {
            [.., 0] => Self::Clear,
            [0, 0, 0, 255] => Self::Ink,
            [255, 255, 255, 255] => Self::Paper,
            own => Self::Own(own),
        })
    }
}

impl Graph {
    /// `cluster` and those around it, from the inside out.
    pub(super) fn around(&self, cluster: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(cluster, |inner| self.clusters[*inner].parent)
    }

    pub(super) fn holds(&self, cluster: usize, node: usize) -> bool {
        self.around(self.nodes[node].cluster).any(|outer| outer == cluster)
    }

    /// The diagram for a reader who cannot see it: each edge, and then the nodes that have none.
    pub fn description(&self) -> String {
        let name = |node: usize| match &self.nodes[node] {
            Node { label, note, .. } if label.is_empty() && note.is_empty() => "•".to_owned(),
            Node { label, note, .. } => if label.is_empty() { note } else { label }.plain(),
        };
        let edges = || self.edges.iter().filter(|edge| !edge.look.invisible);
        let joined = edges().map(|edge| {
            let sign = match edge.tips.map(|tip| tip != Tip::None) {
                [false, false] => '—',
                [false, true] => '→',
                [true, false] => '←',
                [true, true] => '↔',
            };
            let label = if edge.label.is_empty() { String::new() } else { format!(" ({})", edge.label.plain()) };
            format!("{} {sign} {}{label}", name(edge.from), name(edge.to))
        });
        let is_alone = |node: &usize| {
            !self.nodes[*node].look.invisible && !edges().any(|edge| edge.from == *node || edge.to == *node)
        };
        let title = (!self.title.is_empty()).then(|| self.title.plain());
        let alone = (0..self.nodes.len()).filter(is_alone).map(name);
        title.into_iter().chain(joined).chain(alone).collect::<Vec<_>>().join("; ")
    }
}
