//! Places for nodes that stand in no layers.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use crate::diagram::{Arrangement, Graph};

const ROUNDS: usize = 150;

/// The least room between two nodes, which an arrow needs.
const CLEARANCE: f64 = 20.0;

/// Nodes that nearly coincide do not spread the others by more than this.
const MOST_SPREAD: f64 = 6.0;

pub fn positions(graph: &Graph) -> Vec<Point> {
    let count = graph.nodes.len();
    let spring = graph.layer_gap + graph.nodes.iter().map(|node| node.size().max_side()).sum::<f64>() / count as f64;
    let on_ring = |at: usize| {
        let radius = spring * (count as f64 / TAU).max(0.6);
        (Vec2::from_angle(TAU * (at as f64 / count as f64 - 0.25)) * radius).to_point()
    };
    let mut points: Vec<Point> = (0..count).map(on_ring).collect();
    if graph.arrangement == Arrangement::Springs {
        points.iter_mut().zip(&graph.nodes).for_each(|(point, node)| *point = node.position.unwrap_or(*point));
        settle(graph, spring, &mut points);
    }
    let spread = spread(graph, &points);
    points.into_iter().map(|point| (point.to_vec2() * spread).to_point()).collect()
}

/// Stress majorisation: distances on the page come to match those along the edges.
fn settle(graph: &Graph, spring: f64, points: &mut [Point]) {
    let free = (0..points.len()).filter(|node| graph.nodes[*node].position.is_none());
    let free: Vec<(usize, Vec<f64>)> = free.map(|node| (node, steps_from(graph, node))).collect();
    for (node, steps) in std::iter::repeat_n(&free, ROUNDS).flatten() {
        let (mut sum, mut total) = (Vec2::ZERO, 0.0);
        for other in (0..points.len()).filter(|other| other != node) {
            let (away, weight) = (points[*node] - points[other], steps[other].powi(-2));
            sum += (points[other].to_vec2() + away * (spring * steps[other] / away.length().max(1e-6))) * weight;
            total += weight;
        }
        if total > 0.0 {
            points[*node] = (sum / total).to_point();
        }
    }
}

/// How many edges lead to each node. One that none leads to counts as a step beyond the farthest.
fn steps_from(graph: &Graph, start: usize) -> Vec<f64> {
    let (mut steps, mut farthest) = (vec![None; graph.nodes.len()], 0);
    steps[start] = Some(0);
    while steps.contains(&Some(farthest)) {
        for (from, to) in graph.edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]) {
            if steps[from] == Some(farthest) {
                steps[to].get_or_insert(farthest + 1);
            }
        }
        farthest += 1;
    }
    steps.into_iter().map(|steps| f64::from(steps.unwrap_or(farthest))).collect()
}

/// By how much all distances must grow so that no two nodes touch. The picture keeps its shape.
fn spread(graph: &Graph, points: &[Point]) -> f64 {
    let sizes: Vec<_> = graph.nodes.iter().map(|node| node.size()).collect();
    let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let needed = pairs.map(|(one, other)| {
        let joined = graph.edges.iter().any(|edge| [(one, other), (other, one)].contains(&(edge.from, edge.to)));
        let clearance = if joined { CLEARANCE } else { 0.0 };
        let (apart, reach) = (points[one] - points[other], (sizes[one] + sizes[other]) / 2.0);
        ((reach.width + clearance) / apart.x.abs()).min((reach.height + clearance) / apart.y.abs())
    });
    needed.filter(|factor| *factor <= MOST_SPREAD).fold(1.0, f64::max)
}
