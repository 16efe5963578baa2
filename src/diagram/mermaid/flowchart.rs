//! The statements of a flowchart.

use super::{label, links, nodes};
use crate::diagram::{Cluster, Corner, Direction, Edge, Fault, Graph, Limit, Look, Node, Paint, Remark, Shape, Stroke};

pub struct Chart {
    pub graph: Graph,
    pub blemishes: Vec<Remark>,
    /// From `accDescr`.
    pub description: Option<String>,
}

/// How a node looks until a style says otherwise.
pub fn usual_look() -> Look {
    Look { line: Some(Paint::Accent), fill: Some(Paint::Accent), ..Look::default() }
}

/// `start` is just after the word `flowchart`.
pub fn read(text: &str, start: usize, title: &str) -> Result<Chart, Fault> {
    let graph = Graph { title: label(title), title_at: Corner::Top, node_gap: 28.0, ..Graph::default() };
    let chart = Chart { graph, blemishes: Vec::new(), description: None };
    let mut reader = Reader { text, rest: &text[start..], chart, names: Names::default(), open: Vec::new() };
    let direction = reader.rest.split([';', '\n']).next().and_then(|header| header.split_whitespace().next());
    if let Some((word, direction)) = direction.and_then(|word| Some((word, Direction::named(word)?))) {
        reader.chart.graph.direction = direction;
        reader.take(word);
    }
    loop {
        reader.rest = reader.rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ';');
        if reader.rest.is_empty() {
            return reader.finish();
        }
        reader.statement()?;
    }
}

/// What may be named before it is defined.
#[derive(Default)]
struct Names<'a> {
    nodes: Vec<&'a str>,
    clusters: Vec<&'a str>,
    /// The declarations of each class.
    classes: Vec<(&'a str, &'a str)>,
    /// Each node or subgraph with a class of its.
    members: Vec<(&'a str, &'a str)>,
    styles: Vec<(&'a str, &'a str)>,
    link_styles: Vec<(&'a str, &'a str)>,
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    chart: Chart,
    names: Names<'a>,
    /// The subgraphs that have not ended, each with the nodes named in it.
    open: Vec<(usize, Vec<usize>)>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the text up to any of `ends`.
    fn up_to(&mut self, ends: &[char]) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken.trim()
    }

    /// About `part`, a slice of the diagram's text.
    fn remark(&self, part: &str, message: impl Into<String>, hint: &str) -> Remark {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Remark::new(start..start + part.len(), message, hint)
    }

    fn expected(&self, what: &str) -> Fault {
        let hint = "write a link as `A[Text] --> B`, and put quotes around text that has brackets: `A[\"f(x)\"]`";
        self.remark(self.rest.split('\n').next().unwrap_or(self.rest), format!("the diagram needs {what} here"), hint)
            .into()
    }

    fn statement(&mut self) -> Result<(), Fault> {
        let keyword = nodes::name(self.rest);
        let after = self.rest[keyword.len()..].trim_start_matches([' ', '\t']);
        match keyword {
            _ if self.rest.starts_with("%%{") => self.rest = self.rest.split_once("}%%").map_or("", |(_, rest)| rest),
            _ if self.rest.starts_with("%%") => drop(self.up_to(&['\n'])),
            _ if links::link(after).is_some() || (nodes::opens_label(after) && keyword != "accDescr") => {
                self.chain()?
            }
            "subgraph" | "end" | "direction" | "classDef" | "class" | "style" | "linkStyle" | "click" | "accTitle"
            | "accDescr" => {
                self.rest = after;
                self.command(keyword)?;
            }
            _ => self.chain()?,
        }
        Ok(())
    }

    fn command(&mut self, keyword: &'a str) -> Result<(), Fault> {
        match keyword {
            "subgraph" => self.subgraph()?,
            "end" => {
                let stray =
                    || self.remark(keyword, "this `end` closes no subgraph", "remove it, or name the node `End`");
                let (cluster, members) = self.open.last().cloned().ok_or_else(stray)?;
                self.open.pop();
                members.into_iter().for_each(|node| _ = self.chart.graph.nodes[node].cluster.get_or_insert(cluster));
            }
            "direction" => match (Direction::named(self.up_to(&['\n', ';'])), self.open.is_empty()) {
                (Some(direction), true) => self.chart.graph.direction = direction,
                (direction, _) if direction == Some(self.chart.graph.direction) => {}
                _ => {
                    self.blemish(keyword, "a subgraph is drawn in the direction of the whole chart", "remove this line")
                }
            },
            "click" => {
                self.up_to(&['\n']);
                self.blemish(keyword, "a diagram is a picture, so `click` does nothing", "put the link in the caption");
            }
            "accTitle" | "accDescr" => {
                let words = if self.take("{") { self.up_to(&['}']) } else { self.up_to(&['\n']) };
                self.take("}");
                if keyword == "accDescr" || self.chart.description.is_none() {
                    self.chart.description = Some(words.trim_start_matches(':').trim().to_owned());
                }
            }
            _ => self.styling(keyword),
        }
        Ok(())
    }

    fn blemish(&mut self, part: &str, message: &str, hint: &str) {
        self.chart.blemishes.push(self.remark(part, message, hint));
    }

    /// `classDef`, `class`, `style` or `linkStyle`: a list of names, and what they get.
    fn styling(&mut self, keyword: &str) {
        let line = self.up_to(&['\n', ';']);
        let split = line.match_indices([' ', '\t']).find(|(at, _)| !line[..*at].trim_end().ends_with(','));
        let (targets, value) = line.split_at(split.map_or(line.len(), |(at, _)| at));
        let list = match keyword {
            "classDef" => &mut self.names.classes,
            "class" => &mut self.names.members,
            "style" => &mut self.names.styles,
            _ => &mut self.names.link_styles,
        };
        list.extend(targets.split(',').map(|target| (target.trim(), value.trim())));
    }

    fn subgraph(&mut self) -> Result<(), Fault> {
        let name = nodes::name(self.rest);
        let (name, title) = match nodes::bracketed(self.rest[name.len()..].trim_start_matches(' ')) {
            Some((_, title, rest)) => {
                self.rest = rest;
                (name, title)
            }
            None => [self.up_to(&['\n', ';']); 2].into(),
        };
        let parent = self.open.last().map(|(cluster, _)| *cluster);
        self.open.push((self.names.clusters.len(), Vec::new()));
        self.names.clusters.push(name);
        self.chart.graph.clusters.push(Cluster { label: label(title), parent, ..Cluster::default() });
        Ok(Limit::Depth.check(self.open.len()).and(Limit::Clusters.check(self.names.clusters.len()))?)
    }

    /// `A & B --> C --> D`.
    fn chain(&mut self) -> Result<(), Fault> {
        let mut tails = self.group()?;
        while let Some((edge, rest)) = links::link(self.rest.trim_start()) {
            self.rest = rest.trim_start();
            let heads = self.group()?;
            for (from, to) in tails.iter().flat_map(|from| heads.iter().map(|to| (*from, *to))) {
                self.chart.graph.edges.push(Edge { from, to, ..edge.clone() });
                Limit::Edges.check(self.chart.graph.edges.len())?;
            }
            tails = heads;
        }
        let has_ended = self.rest.is_empty() || self.rest.starts_with(['\n', ';']) || self.rest.starts_with("%%");
        if has_ended { Ok(()) } else { Err(self.expected("a link such as `-->`, or a new line")) }
    }

    fn group(&mut self) -> Result<Vec<usize>, Fault> {
        let mut group = vec![self.node()?];
        while self.take("&") {
            self.rest = self.rest.trim_start();
            group.push(self.node()?);
        }
        Ok(group)
    }

    fn node(&mut self) -> Result<usize, Fault> {
        let name = nodes::name(self.rest);
        if name.is_empty() {
            return Err(self.expected("the name of a node"));
        }
        self.rest = self.rest[name.len()..].trim_start_matches(' ');
        let node = self.names.nodes.iter().position(|own| *own == name).unwrap_or_else(|| {
            self.names.nodes.push(name);
            self.chart.graph.nodes.push(Node {
                label: label(name),
                shape: Shape::Box,
                look: usual_look(),
                ..Node::default()
            });
            self.names.nodes.len() - 1
        });
        Limit::Nodes.check(self.names.nodes.len())?;
        self.open.last_mut().into_iter().for_each(|(_, members)| members.push(node));
        let (shape, words) = self.shape_and_label()?;
        let own = &mut self.chart.graph.nodes[node];
        own.shape = shape.unwrap_or(own.shape);
        words.into_iter().for_each(|words| own.label = label(words));
        if self.take(":::") {
            let class = nodes::name(self.rest);
            self.rest = &self.rest[class.len()..];
            self.names.members.push((name, class));
        }
        Ok(node)
    }

    fn shape_and_label(&mut self) -> Result<(Option<Shape>, Option<&'a str>), Fault> {
        if let Some(rest) = self.rest.strip_prefix("@{") {
            let (settings, rest) = rest.split_once('}').ok_or_else(|| self.expected("a closing `}`"))?;
            self.rest = rest;
            let named = nodes::setting(settings, "shape");
            if let Some(name) = named.filter(|name| nodes::shape(name).is_none()) {
                self.blemish(name, &format!("the shape `{name}` is drawn as a box"), "choose a plainer shape");
            }
            return Ok((named.and_then(nodes::shape), nodes::setting(settings, "label")));
        }
        if !nodes::opens_label(self.rest) {
            return Ok((None, None));
        }
        let (shape, words, rest) = nodes::bracketed(self.rest).ok_or_else(|| self.expected("a closing bracket"))?;
        self.rest = rest;
        Ok((Some(shape), Some(words)))
    }

    fn finish(mut self) -> Result<Chart, Fault> {
        if let Some((cluster, _)) = self.open.last() {
            return Err(self
                .remark(self.names.clusters[*cluster], "this subgraph never ends", "close it with `end`")
                .into());
        }
        for node in 0..self.names.nodes.len() {
            self.chart.graph.nodes[node].look = self.look(self.names.nodes[node], &["default"], usual_look());
        }
        for cluster in 0..self.names.clusters.len() {
            self.chart.graph.clusters[cluster].look = self.look(self.names.clusters[cluster], &[], Look::default());
        }
        for (target, declarations) in self.names.link_styles.clone() {
            for edge in
                (0..self.chart.graph.edges.len()).filter(|edge| target == "default" || target.parse() == Ok(*edge))
            {
                self.chart.graph.edges[edge].look = self.styled(self.chart.graph.edges[edge].look, declarations);
            }
        }
        self.link_subgraphs();
        Ok(self.chart)
    }

    fn look(&mut self, name: &str, classes: &[&str], usual: Look) -> Look {
        let Names { classes: defined, members, styles, .. } = &self.names;
        let of = |list: &[(&str, &'a str)], name: &str| -> Vec<&'a str> {
            list.iter().filter(|(own, _)| *own == name).map(|(_, value)| *value).collect()
        };
        let classes = classes.iter().copied().chain(of(members, name));
        let all: Vec<&str> = classes.flat_map(|class| of(defined, class)).chain(of(styles, name)).collect();
        all.into_iter().fold(usual, |look, declarations| self.styled(look, declarations))
    }

    /// Declarations such as `fill:#eee,stroke-width:2px`. Those about fonts and corners are the theme's to decide.
    fn styled(&mut self, mut look: Look, declarations: &str) -> Look {
        let mut depth = 0;
        let separates = |letter: char| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ',' && depth == 0
        };
        for (property, value) in declarations.split(separates).filter_map(|declaration| declaration.split_once(':')) {
            let value = value.trim_end_matches("!important").trim();
            match property.trim() {
                "fill" => look.fill = self.paint(value).or(look.fill),
                "stroke" => look.line = self.paint(value).or(look.line),
                "color" => look.text = self.paint(value).or(look.text),
                "stroke-dasharray" => look.stroke = if value == "0" { Stroke::Solid } else { Stroke::Dashed },
                "stroke-width" => {
                    look.thickness =
                        value.trim_end_matches("px").parse().ok().filter(|width| (0.0..20.0).contains(width))
                }
                "opacity" if value == "0" => look.invisible = true,
                _ => {}
            }
        }
        look
    }

    fn paint(&mut self, value: &str) -> Option<Paint> {
        let (paint, message) = (Paint::named(value), format!("`{value}` is not a colour"));
        if paint.is_none() && self.chart.blemishes.iter().all(|earlier| earlier.message != message) {
            self.blemish(value, &message, "write a name such as `teal`, or a code such as `#1f6b45`");
        }
        paint
    }

    /// A link that names a subgraph was read as a link to a node. It goes to the frame, and the node goes.
    fn link_subgraphs(&mut self) {
        let graph = &mut self.chart.graph;
        let cluster_of = |node: usize| self.names.clusters.iter().position(|name| *name == self.names.nodes[node]);
        let members = |node: usize| -> Vec<usize> {
            let is_member = |other: &usize| cluster_of(node).is_some_and(|cluster| graph.holds(cluster, *other));
            (0..graph.nodes.len()).filter(|other| cluster_of(*other).is_none()).filter(is_member).collect()
        };
        let members: Vec<Vec<usize>> = (0..graph.nodes.len()).map(members).collect();
        let renumbered = |node: usize| members[..node].iter().filter(|members| members.is_empty()).count();
        for edge in &mut graph.edges {
            edge.borders = [edge.from, edge.to].map(|end| cluster_of(end).filter(|_| !members[end].is_empty()));
            edge.from = renumbered(*members[edge.from].last().unwrap_or(&edge.from));
            edge.to = renumbered(*members[edge.to].first().unwrap_or(&edge.to));
        }
        let mut is_node = members.iter().map(Vec::is_empty);
        graph.nodes.retain(|_| is_node.next().unwrap_or(true));
    }
}
