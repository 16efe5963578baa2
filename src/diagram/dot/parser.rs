//! DOT's statements, to nodes, edges and subgraphs with their attributes as written.

use std::collections::BTreeMap;

use super::lexer::{Kind, Token, tokens};
use crate::diagram::{Fault, Limit, Remark};

/// Each value by its name, with the token of the name.
pub type Attributes = BTreeMap<String, (Token, Token)>;

#[derive(Default)]
pub struct Written {
    pub directed: bool,
    pub nodes: Vec<(Token, Attributes)>,
    pub edges: Vec<([usize; 2], Attributes)>,
    /// The graph itself is the first.
    pub subgraphs: Vec<Subgraph>,
    /// The ports that edges name.
    pub ports: Vec<Token>,
}

#[derive(Default)]
pub struct Subgraph {
    pub name: String,
    pub parent: usize,
    pub attributes: Attributes,
    /// With those of its own subgraphs.
    pub nodes: Vec<usize>,
}

#[derive(Clone, Default)]
struct Scope {
    subgraph: usize,
    depth: usize,
    node: Attributes,
    edge: Attributes,
}

pub fn parse(text: &str) -> Result<Written, Fault> {
    let mut parser = Parser { tokens: tokens(text)?, at: 0, strict: false, written: Written::default() };
    parser.strict = parser.take("strict");
    parser.written.directed = parser.take("digraph");
    if !parser.written.directed && !parser.take("graph") {
        return Err(parser.expected("`digraph` or `graph`"));
    }
    let name = if parser.next().is_name() { parser.name()?.text } else { String::new() };
    parser.written.subgraphs.push(Subgraph { name, ..Subgraph::default() });
    parser.body(Scope::default())?;
    parser.take(";");
    if parser.next().kind == Kind::End { Ok(parser.written) } else { Err(parser.expected("nothing after the graph")) }
}

struct Parser {
    tokens: Vec<Token>,
    at: usize,
    /// A second edge between two nodes is the first one again.
    strict: bool,
    written: Written,
}

impl Parser {
    fn next(&self) -> &Token {
        &self.tokens[self.at]
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.next().is(text);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Fault {
        let hint = match self.next().text.as_str() {
            "'" => "DOT quotes text with \", never with '",
            _ => "write a graph as `digraph { a -> b [label=\"text\"] }`, and quote any name that has spaces or signs",
        };
        Remark::new(self.next().range.clone(), format!("the diagram needs {what} here"), hint).into()
    }

    fn name(&mut self) -> Result<Token, Fault> {
        if !self.next().is_name() || self.next().is("-") {
            return Err(self.expected("a name"));
        }
        let mut name = self.next().clone();
        self.at += 1;
        while name.kind == Kind::Quoted && self.take("+") {
            if self.next().kind != Kind::Quoted {
                return Err(self.expected("quoted text"));
            }
            name.text.push_str(&self.next().text);
            self.at += 1;
        }
        Ok(name)
    }

    fn body(&mut self, mut scope: Scope) -> Result<(), Fault> {
        Limit::Depth.check(scope.depth)?;
        if !self.take("{") {
            return Err(self.expected("`{`"));
        }
        while !self.take("}") {
            if self.next().kind == Kind::End {
                return Err(self.expected("`}`"));
            }
            if !self.take(";") && !self.take(",") {
                self.statement(&mut scope)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<(), Fault> {
        if self.take("node") {
            scope.node.extend(self.attributes()?);
        } else if self.take("edge") {
            scope.edge.extend(self.attributes()?);
        } else if self.take("graph") {
            let attributes = self.attributes()?;
            self.written.subgraphs[scope.subgraph].attributes.extend(attributes);
        } else if self.tokens[self.at + 1].is("=") {
            let (key, value) = self.attribute()?;
            self.written.subgraphs[scope.subgraph].attributes.insert(key, value);
        } else {
            self.nodes_and_edges(scope)?;
        }
        Ok(())
    }

    fn nodes_and_edges(&mut self, scope: &Scope) -> Result<(), Fault> {
        let mut ends = vec![self.end(scope)?];
        while self.take("->") || self.take("--") {
            ends.push(self.end(scope)?);
        }
        let own = self.attributes()?;
        if let [nodes] = &ends[..] {
            nodes.iter().for_each(|node| self.written.nodes[*node].1.extend(own.clone()));
        }
        for pair in ends.windows(2) {
            for ends in pair[0].iter().flat_map(|from| pair[1].iter().map(|to| [*from, *to])) {
                let Written { directed, edges, .. } = &mut self.written;
                let is_same = |other: [usize; 2]| other == ends || (!*directed && other == [ends[1], ends[0]]);
                match edges.iter_mut().find(|(other, _)| self.strict && is_same(*other)) {
                    Some((_, attributes)) => attributes.extend(own.clone()),
                    None => edges.push((ends, scope.edge.clone().into_iter().chain(own.clone()).collect())),
                }
                Limit::Edges.check(edges.len())?;
            }
        }
        Ok(())
    }

    /// The nodes of a subgraph, or of a list such as `a, b`.
    fn end(&mut self, scope: &Scope) -> Result<Vec<usize>, Fault> {
        if self.take("subgraph") || self.next().is("{") {
            return self.subgraph(scope);
        }
        let mut nodes = vec![self.node(scope)?];
        while self.next().is(",") && self.tokens[self.at + 1].is_name() && !self.tokens[self.at + 2].is("=") {
            self.at += 1;
            nodes.push(self.node(scope)?);
        }
        Ok(nodes)
    }

    fn subgraph(&mut self, scope: &Scope) -> Result<Vec<usize>, Fault> {
        let name = if self.next().is_name() { self.name()?.text } else { String::new() };
        let all = &mut self.written.subgraphs;
        let subgraph = (1..all.len()).find(|at| !name.is_empty() && all[*at].name == name).unwrap_or_else(|| {
            all.push(Subgraph { name, parent: scope.subgraph, ..Subgraph::default() });
            all.len() - 1
        });
        self.body(Scope { subgraph, depth: scope.depth + 1, ..scope.clone() })?;
        Ok(self.written.subgraphs[subgraph].nodes.clone())
    }

    fn node(&mut self, scope: &Scope) -> Result<usize, Fault> {
        let name = self.name()?;
        while self.take(":") {
            let port = self.name()?;
            self.written.ports.push(port);
        }
        let Written { nodes, subgraphs, .. } = &mut self.written;
        let node = nodes.iter().position(|(own, _)| own.text == name.text).unwrap_or_else(|| {
            nodes.push((name, scope.node.clone()));
            nodes.len() - 1
        });
        Limit::Nodes.check(nodes.len())?;
        let mut subgraph = scope.subgraph;
        while !subgraphs[subgraph].nodes.contains(&node) {
            subgraphs[subgraph].nodes.push(node);
            subgraph = subgraphs[subgraph].parent;
        }
        Ok(node)
    }

    fn attributes(&mut self) -> Result<Attributes, Fault> {
        let mut attributes = Attributes::new();
        while self.take("[") {
            while !self.take("]") {
                if !self.take(",") && !self.take(";") {
                    attributes.extend([self.attribute()?]);
                }
            }
        }
        Ok(attributes)
    }

    fn attribute(&mut self) -> Result<(String, (Token, Token)), Fault> {
        let key = self.name()?;
        if !self.take("=") {
            return Err(self.expected("`=` and a value"));
        }
        Ok((key.text.to_lowercase(), (key, self.name()?)))
    }
}
