//! Graphviz's DOT language.

mod lexer;
mod parser;
mod values;

use kurbo::Size;

use self::lexer::Token;
use self::parser::{Attributes, Written};
use super::{
    Arrangement, Cluster, Corner, Direction, Edge, Fault, Graph, Look, Node, Paint, Rank, Remark, Shape, Stroke, Text,
    Tip,
};
use crate::plot::FONT_SIZE;
use crate::source::nearest;

/// Graphviz's usual size of text, in points. It becomes the size of a plot's labels, and lengths keep their proportion to it.
const USUAL_TEXT: f64 = 14.0;
const INCH: f64 = 72.0 * FONT_SIZE / USUAL_TEXT;

/// Positions that reach farther than this are in points, as `neato -n` takes them, and not in inches.
const MOST_INCHES: f64 = 40.0;

const DRAWN: &str = "arrowhead arrowtail cluster color constraint dir fillcolor fixedsize fontcolor fontsize headlabel height \
    label labeljust labelloc layout lhead ltail minlen nodesep pencolor penwidth peripheries pos rank rankdir ranksep shape \
    style taillabel weight width xlabel bgcolor";

/// These tune Graphviz's own methods, or choose what our theme and the page decide.
const PASSED_OVER: &str = "arrowsize center charset class clusterrank comment compound concentrate dpi epsilon esep fontname \
    forcelabels group href id k labelangle labeldistance labelfloat labelfontcolor labelfontname labelfontsize len margin \
    maxiter mclimit mindist mode model newrank nojustify ordering outputorder overlap pack packmode pad pin ratio regular \
    root sep size splines start target tooltip url";

pub fn read(text: &str) -> Result<(Graph, Vec<Remark>), Fault> {
    let written = parser::parse(text)?;
    let mut reader = Reader { written: &written, graph: Graph::default(), clusters: Vec::new(), blemishes: Vec::new() };
    reader.whole();
    written.nodes.iter().for_each(|(name, attributes)| reader.node(name, attributes));
    (1..written.subgraphs.len()).for_each(|subgraph| reader.subgraph(subgraph));
    written.edges.iter().for_each(|(ends, attributes)| reader.edge(*ends, attributes));
    reader.scale_positions();
    if let Some(port) = written.ports.first() {
        reader.remark(port, "ports are not drawn: an edge meets its node wherever it arrives", "remove the port");
    }
    Ok((reader.graph, reader.blemishes))
}

struct Reader<'a> {
    written: &'a Written,
    graph: Graph,
    /// The subgraph that each cluster was written as.
    clusters: Vec<usize>,
    blemishes: Vec<Remark>,
}

impl Reader<'_> {
    fn whole(&mut self) {
        let parser::Subgraph { name, attributes, .. } = &self.written.subgraphs[0];
        self.check_names(attributes);
        let is_pinned = |(_, own): &(Token, Attributes)| word(own, "pos").ends_with('!');
        let usual = if self.written.nodes.iter().all(is_pinned) { Arrangement::Springs } else { Arrangement::Layers };
        let arrangement = |name: &str| match name {
            "dot" => Some(Arrangement::Layers),
            "neato" | "fdp" | "sfdp" | "twopi" | "nop" => Some(Arrangement::Springs),
            "circo" => Some(Arrangement::Ring),
            _ => None,
        };
        self.graph.arrangement = self.get(attributes, "layout", arrangement).unwrap_or(usual);
        self.graph.direction = self.get(attributes, "rankdir", Direction::named).unwrap_or(Direction::Down);
        self.graph.node_gap = self.length(attributes, "nodesep").map_or(self.graph.node_gap, |gap| gap.max(4.0));
        self.graph.layer_gap = self.length(attributes, "ranksep").map_or(self.graph.layer_gap, |gap| gap.max(16.0));
        self.graph.title = self.text(attributes, "label", name);
        self.graph.title_at = corner(attributes, "b");
    }

    fn node(&mut self, name: &Token, attributes: &Attributes) {
        let mut shape = self.get(attributes, "shape", values::shape).unwrap_or_default();
        let mut look = self.look(attributes);
        let is_round = matches!(shape, Shape::Ellipse | Shape::Circle);
        match self.get(attributes, "peripheries", values::number) {
            Some(0.0) => look.line = Some(Paint::Clear),
            Some(2.0..) => shape = if is_round { Shape::DoubleCircle } else { Shape::DoubleBox },
            _ if shape == Shape::Box && word(attributes, "style").contains("rounded") => shape = Shape::Rounded,
            _ => {}
        }
        let usual = match shape {
            Shape::Point | Shape::Plain => Size::ZERO,
            Shape::Circle | Shape::DoubleCircle | Shape::Square => Size::new(0.5, 0.5) * INCH,
            _ => Size::new(0.7, 0.45) * INCH,
        };
        let (width, height) = (self.length(attributes, "width"), self.length(attributes, "height"));
        let least = match width.or(height) {
            Some(side) if usual.width == usual.height && shape != Shape::Plain => Size::new(side, side),
            _ => Size::new(width.unwrap_or(usual.width), height.unwrap_or(usual.height)),
        };
        let label = attributes.get("label").map_or(name, |(_, value)| value);
        let label = values::text(label, &name.text, word(attributes, "shape").ends_with("record"));
        let node = Node {
            label: self.sized(label, attributes),
            note: self.text(attributes, "xlabel", &name.text),
            position: self.get(attributes, "pos", values::position),
            cluster: None,
            shape,
            look,
            least,
        };
        self.graph.nodes.push(node);
    }

    fn subgraph(&mut self, subgraph: usize) {
        let all = &self.written.subgraphs;
        let parser::Subgraph { name, attributes, nodes, .. } = &all[subgraph];
        self.check_names(attributes);
        let rank = |name: &str| match name {
            "same" => Some(Rank::Same),
            "min" | "source" => Some(Rank::First),
            "max" | "sink" => Some(Rank::Last),
            _ => None,
        };
        let rank = self.get(attributes, "rank", rank);
        self.graph.ranks.extend(rank.map(|rank| (rank, nodes.clone())));
        if !name.to_lowercase().starts_with("cluster") && self.get(attributes, "cluster", values::flag) != Some(true) {
            return;
        }
        let mut outer = std::iter::successors(Some(subgraph), |inner| (*inner > 0).then(|| all[*inner].parent));
        let parent = outer.find_map(|outer| self.clusters.iter().position(|own| *own == outer));
        let mut look = self.look(attributes);
        look.fill = look.fill.or(self.get(attributes, "bgcolor", values::paint));
        look.line = self.get(attributes, "pencolor", values::paint).or(look.line);
        if word(attributes, "peripheries") == "0" {
            look.line = Some(Paint::Clear);
        }
        let cluster =
            Cluster { label: self.text(attributes, "label", name), label_at: corner(attributes, "t"), parent, look };
        for &node in nodes {
            if self.graph.nodes[node].cluster == parent {
                self.graph.nodes[node].cluster = Some(self.clusters.len());
            }
        }
        self.graph.clusters.push(cluster);
        self.clusters.push(subgraph);
    }

    fn edge(&mut self, [from, to]: [usize; 2], attributes: &Attributes) {
        let direction = |name: &str| match name {
            "forward" => Some([false, true]),
            "back" => Some([true, false]),
            "both" => Some([true, true]),
            "none" => Some([false, false]),
            _ => None,
        };
        let [at_tail, at_head] = self.get(attributes, "dir", direction).unwrap_or([false, self.written.directed]);
        let tips = [(at_tail, "arrowtail"), (at_head, "arrowhead")].map(|(shown, key)| {
            if shown { self.get(attributes, key, values::tip).unwrap_or(Tip::Arrow) } else { Tip::None }
        });
        let borders = [("ltail", from, to), ("lhead", to, from)].map(|(key, own, other)| {
            let is_named =
                |cluster: &usize| self.written.subgraphs[self.clusters[*cluster]].name == word(attributes, key);
            self.graph
                .around(self.graph.nodes[own].cluster)
                .find(is_named)
                .filter(|cluster| !self.graph.holds(*cluster, other))
        });
        let constrains = self.get(attributes, "constraint", values::flag).unwrap_or(true);
        let label = if attributes.contains_key("label") { "label" } else { "xlabel" };
        let edge = Edge {
            label: self.text(attributes, label, ""),
            end_labels: ["taillabel", "headlabel"].map(|key| self.text(attributes, key, "")),
            look: self.look(attributes),
            length: constrains
                .then(|| self.get(attributes, "minlen", values::number).map_or(1, |length| length as usize)),
            weight: self
                .get(attributes, "weight", values::number)
                .map_or(constrains.into(), |weight| weight.ceil() as u32),
            from,
            to,
            tips,
            borders,
        };
        self.graph.edges.push(edge);
    }

    fn scale_positions(&mut self) {
        let mut positions = self.graph.nodes.iter().filter_map(|node| node.position);
        let in_points = positions.any(|point| point.x.abs().max(point.y.abs()) > MOST_INCHES);
        for point in self.graph.nodes.iter_mut().filter_map(|node| node.position.as_mut()) {
            *point = (point.to_vec2() * if in_points { INCH / 72.0 } else { INCH }).to_point();
        }
    }

    fn look(&mut self, attributes: &Attributes) -> Look {
        self.check_names(attributes);
        let mut look = Look {
            line: self.get(attributes, "color", values::paint),
            text: self.get(attributes, "fontcolor", values::paint),
            thickness: self.get(attributes, "penwidth", values::number).map(|width| width.min(20.0)),
            ..Look::default()
        };
        for style in word(attributes, "style").split([',', ' ']) {
            match style {
                "" | "solid" | "rounded" => {}
                "filled" => {
                    look.fill = self.get(attributes, "fillcolor", values::paint).or(look.line).or(Some(Paint::Shade))
                }
                "dashed" => look.stroke = Stroke::Dashed,
                "dotted" => look.stroke = Stroke::Dotted,
                "bold" => look.thickness = look.thickness.or(Some(2.0)),
                "invis" | "invisible" => look.invisible = true,
                _ => self.remark(&attributes["style"].1, &format!("the style `{style}` is not drawn"), "remove it"),
            }
        }
        look
    }

    fn text(&mut self, attributes: &Attributes, key: &str, name: &str) -> Text {
        let text = attributes.get(key).map(|(_, value)| values::text(value, name, false));
        self.sized(text.unwrap_or_default(), attributes)
    }

    /// Text is never so small that it cannot be read from a seat in the hall.
    fn sized(&mut self, text: Text, attributes: &Attributes) -> Text {
        let size = self.get(attributes, "fontsize", values::number).unwrap_or(USUAL_TEXT);
        Text { scale: (size / USUAL_TEXT).clamp(0.8, 4.0), ..text }
    }

    fn length(&mut self, attributes: &Attributes, key: &str) -> Option<f64> {
        self.get(attributes, key, values::number).map(|inches| inches.min(MOST_INCHES) * INCH)
    }

    fn get<T>(&mut self, attributes: &Attributes, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (_, value) = attributes.get(key).filter(|(_, value)| !value.text.is_empty())?;
        let meaning = read(&value.text);
        if meaning.is_none() {
            let message = format!("`{}` is not a value of `{key}` that can be drawn", value.text);
            self.remark(value, &message, "the manual's section on diagrams lists those that can");
        }
        meaning
    }

    fn check_names(&mut self, attributes: &Attributes) {
        let known = || DRAWN.split_whitespace().chain(PASSED_OVER.split_whitespace());
        for (name, (key, _)) in attributes.iter().filter(|(name, _)| !known().any(|known| known == *name)) {
            let hint = nearest(name, known()).map_or("remove it".to_owned(), |near| format!("did you mean `{near}`?"));
            self.remark(key, &format!("the attribute `{}` is not drawn", key.text), &hint);
        }
    }

    /// A default is read once for every node that takes it, and needs one remark.
    fn remark(&mut self, token: &Token, message: &str, hint: &str) {
        if self.blemishes.iter().all(|earlier| earlier.message != message) {
            self.blemishes.push(Remark::new(token.range.clone(), message, hint));
        }
    }
}

fn word<'a>(attributes: &'a Attributes, key: &str) -> &'a str {
    attributes.get(key).map_or("", |(_, value)| value.text.trim())
}

/// `usual` is the `labelloc` that holds if none is given.
fn corner(attributes: &Attributes, usual: &str) -> Corner {
    let level = Some(word(attributes, "labelloc")).filter(|level| !level.is_empty()).unwrap_or(usual);
    match (level.starts_with('t'), word(attributes, "labeljust").chars().next()) {
        (true, Some('l')) => Corner::TopLeft,
        (true, Some('r')) => Corner::TopRight,
        (true, _) => Corner::Top,
        (false, Some('l')) => Corner::BottomLeft,
        (false, Some('r')) => Corner::BottomRight,
        (false, _) => Corner::Bottom,
    }
}
