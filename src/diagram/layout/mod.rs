//! Where everything in a graph goes.

mod layers;
mod order;
mod position;
mod rank;
mod route;
mod simplex;
mod springs;

use kurbo::{CubicBez, Insets, Point, Rect};

use self::layers::{Layers, label_layer};
use self::route::{Router, Way};
pub use self::route::{beside, leaving, reversed};
use super::{Arrangement, Cluster, Graph, Limit};

pub const CLUSTER_PADDING: f64 = 10.0;

/// The room that an edge from a node to itself takes.
const LOOP: f64 = 28.0;

pub struct Layout {
    pub nodes: Vec<Rect>,
    pub routes: Vec<Route>,
    /// `None` for one that holds no node.
    pub clusters: Vec<Option<Rect>>,
}

pub struct Route {
    /// From one outline to the other.
    pub curve: Vec<CubicBez>,
    /// The centre of the label.
    pub label: Point,
}

pub fn layout(graph: &Graph) -> Result<Layout, Limit> {
    let (centres, ways) = match graph.arrangement {
        Arrangement::Layers => layered(graph)?,
        _ => (springs::positions(graph), graph.edges.iter().map(|_| Way::default()).collect()),
    };
    let nodes: Vec<Rect> =
        graph.nodes.iter().zip(centres).map(|(node, centre)| Rect::from_center_size(centre, node.size())).collect();
    let clusters = frames(graph, &nodes, &ways);
    let router = Router::new(graph, &nodes, &clusters, &ways);
    let routes = (0..graph.edges.len()).map(|edge| router.route(edge)).collect();
    Ok(Layout { nodes, routes, clusters })
}

fn layered(graph: &Graph) -> Result<(Vec<Point>, Vec<Way>), Limit> {
    let mut layers = Layers::new(graph)?;
    order::order(&mut layers);
    let points = position::positions(&layers);
    let layer = |item: usize| layers.items[item].layer;
    let way = |(edge, chain): (&super::Edge, &Vec<usize>)| {
        let labelled = (!edge.label.is_empty()).then(|| label_layer(layer(edge.from), layer(edge.to)));
        let label = chain.iter().position(|item| Some(layer(*item)) == labelled);
        Way { points: chain.iter().map(|item| points[*item]).collect(), label }
    };
    let ways = graph.edges.iter().zip(&layers.chains).map(way).collect();
    Ok((points, ways))
}

/// Each cluster's frame goes round its nodes, its own clusters, and the labels of the edges inside it.
fn frames(graph: &Graph, nodes: &[Rect], ways: &[Way]) -> Vec<Option<Rect>> {
    let mut frames: Vec<Option<Rect>> = vec![None; graph.clusters.len()];
    for cluster in (0..frames.len()).rev() {
        let own = (0..nodes.len()).filter(|node| graph.nodes[*node].cluster == Some(cluster)).map(|node| nodes[node]);
        let inner = (0..frames.len()).filter(|inner| graph.clusters[*inner].parent == Some(cluster));
        let edges = graph
            .edges
            .iter()
            .zip(ways)
            .filter(|(edge, _)| graph.holds(cluster, edge.from) && graph.holds(cluster, edge.to));
        let labels =
            edges.filter_map(|(edge, way)| Some(Rect::from_center_size(way.points[way.label?], edge.label.size())));
        let content =
            own.chain(inner.filter_map(|inner| frames[inner])).chain(labels).reduce(|all, next| all.union(next));
        frames[cluster] = content.map(|content| content + cluster_insets(&graph.clusters[cluster], content.width()));
    }
    frames
}

/// The room around a cluster's content of this `width`, which must hold its label too.
fn cluster_insets(cluster: &Cluster, width: f64) -> Insets {
    let label = cluster.label.size();
    let (side, strip) = (CLUSTER_PADDING + (label.width - width).max(0.0) / 2.0, CLUSTER_PADDING + label.height);
    let (top, bottom) = if cluster.label_at.is_top() { (strip, CLUSTER_PADDING) } else { (CLUSTER_PADDING, strip) };
    Insets::new(side, top, side, bottom)
}
