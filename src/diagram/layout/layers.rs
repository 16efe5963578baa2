//! The graph cut into layers, so that every link joins one layer to the next.
//!
//! Nodes stand in the even layers, and the odd ones hold the labels of edges.

use std::ops::RangeInclusive;

use kurbo::Size;

use super::{LOOP, rank};
use crate::diagram::{Edge, Graph, Limit};

/// A node, a point that an edge passes, or a stand-in that keeps a cluster's place in a layer.
pub struct Item {
    pub layer: usize,
    pub cluster: Option<usize>,
    /// How far it reaches within its layer, before and after its centre.
    pub reach: [f64; 2],
    pub thickness: f64,
    /// The items that it is linked to, in the layer before and in the layer after.
    pub neighbours: [Vec<usize>; 2],
}

pub struct Layers<'a> {
    pub graph: &'a Graph,
    /// The nodes come first.
    pub items: Vec<Item>,
    /// The items of each layer, in order.
    pub rows: Vec<Vec<usize>>,
    /// For each edge, the items that it passes from its start to its end. Empty within a layer.
    pub chains: Vec<Vec<usize>>,
    /// The first and last layer of each cluster that has any nodes.
    pub spans: Vec<Option<RangeInclusive<usize>>>,
}

impl<'a> Layers<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self, Limit> {
        let layers: Vec<usize> = rank::ranks(graph).into_iter().map(|rank| 2 * rank).collect();
        Limit::Crossings.check(graph.edges.iter().map(|edge| layers[edge.from].abs_diff(layers[edge.to]) / 2).sum())?;
        let span = |cluster| {
            let own = || (0..layers.len()).filter(|node| graph.holds(cluster, *node)).map(|node| layers[node]);
            Some(own().min()?..=own().max()?)
        };
        let mut this = Self {
            graph,
            items: Vec::new(),
            rows: vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)],
            chains: Vec::new(),
            spans: (0..graph.clusters.len()).map(span).collect(),
        };
        for (node, layer) in graph.nodes.iter().zip(layers) {
            this.add(layer, node.cluster, node.size());
        }
        graph.edges.iter().for_each(|edge| this.add_edge(edge));
        for cluster in (0..graph.clusters.len()).rev() {
            for layer in this.spans[cluster].clone().into_iter().flatten() {
                if !this.rows[layer].iter().any(|item| this.is_inside(*item, cluster)) {
                    this.add(layer, Some(cluster), Size::ZERO);
                }
            }
        }
        Ok(this)
    }

    pub fn is_node(&self, item: usize) -> bool {
        item < self.graph.nodes.len()
    }

    pub fn is_inside(&self, item: usize, cluster: usize) -> bool {
        self.graph.around(self.items[item].cluster).any(|outer| outer == cluster)
    }

    /// The clusters around an item, from the outside in.
    pub fn nesting(&self, item: usize) -> Vec<usize> {
        let mut clusters: Vec<usize> = self.graph.around(self.items[item].cluster).collect();
        clusters.reverse();
        clusters
    }

    /// A size on the page, as its breadth within a layer and its thickness.
    pub fn turned(&self, size: Size) -> (f64, f64) {
        if self.graph.direction.is_sideways() { (size.height, size.width) } else { (size.width, size.height) }
    }

    /// The edges between two nodes of one layer.
    pub fn flat_edges(&self) -> impl Iterator<Item = &'a Edge> {
        let is_flat = |edge: &&Edge| edge.from != edge.to && self.items[edge.from].layer == self.items[edge.to].layer;
        self.graph.edges.iter().filter(is_flat)
    }

    fn add(&mut self, layer: usize, cluster: Option<usize>, size: Size) -> usize {
        let (breadth, thickness) = self.turned(size);
        self.rows[layer].push(self.items.len());
        self.items.push(Item { layer, cluster, reach: [breadth / 2.0; 2], thickness, neighbours: Default::default() });
        self.items.len() - 1
    }

    fn add_edge(&mut self, edge: &Edge) {
        let (mut upper, mut lower) = (edge.from, edge.to);
        if self.items[upper].layer > self.items[lower].layer {
            std::mem::swap(&mut upper, &mut lower);
        }
        let (top, bottom) = (self.items[upper].layer, self.items[lower].layer);
        if upper == lower {
            self.items[upper].reach[1] += LOOP + self.turned(edge.label.size()).0;
        }
        if top == bottom {
            return self.chains.push(Vec::new());
        }
        let mut chain = vec![upper];
        for layer in top + 1..bottom {
            let labelled = layer == label_layer(top, bottom);
            let size = if labelled { edge.label.size() } else { Size::ZERO };
            chain.push(self.add(layer, self.cluster_on_the_way([upper, lower], layer), size));
        }
        chain.push(lower);
        for pair in chain.windows(2) {
            self.items[pair[0]].neighbours[1].push(pair[1]);
            self.items[pair[1]].neighbours[0].push(pair[0]);
        }
        if upper != edge.from {
            chain.reverse();
        }
        self.chains.push(chain);
    }

    /// An edge stays in the clusters of its ends for as long as they last.
    fn cluster_on_the_way(&self, ends: [usize; 2], layer: usize) -> Option<usize> {
        let lasts = |cluster: &usize| self.spans[*cluster].as_ref().is_some_and(|span| span.contains(&layer));
        ends.into_iter().filter_map(|end| self.graph.around(self.items[end].cluster).find(lasts)).max()
    }
}

/// The odd layer half-way between two even ones.
pub fn label_layer(one: usize, other: usize) -> usize {
    ((one + other) / 2) | 1
}
