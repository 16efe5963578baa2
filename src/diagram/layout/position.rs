//! Coordinates for the items of ordered layers.

use kurbo::{Insets, Point};

use super::layers::Layers;
use super::simplex::{self, Constraint, Sets, Solution};
use super::{CLUSTER_PADDING, cluster_insets};
use crate::diagram::Direction;

/// Between an edge and its neighbour in a layer.
const EDGE_GAP: f64 = 16.0;
const CENTRING_ROUNDS: usize = 60;

/// The room between a cluster's frame and its items.
struct Margins {
    within_layer: [f64; 2],
    across_layers: [f64; 2],
}

pub fn positions(layers: &Layers) -> Vec<Point> {
    let margins: Vec<Margins> = (0..layers.spans.len()).map(|cluster| margins(layers, cluster)).collect();
    let (places, levels) = (places(layers, &margins), levels(layers, &margins));
    let point = |(item, place): (&super::layers::Item, f64)| match (layers.graph.direction, levels[item.layer]) {
        (Direction::Down, level) => Point::new(place, level),
        (Direction::Up, level) => Point::new(place, -level),
        (Direction::Right, level) => Point::new(level, place),
        (Direction::Left, level) => Point::new(-level, place),
    };
    layers.items.iter().zip(places).map(point).collect()
}

fn margins(layers: &Layers, cluster: usize) -> Margins {
    let graph = layers.graph;
    let widths = |row: &[usize]| -> Vec<f64> {
        let nodes = row.iter().filter(|item| layers.is_node(**item) && layers.is_inside(**item, cluster));
        nodes.map(|node| graph.nodes[*node].size().width).collect()
    };
    let rows = layers.rows.iter().map(|row| widths(row));
    // The least that its nodes can take, which the label may exceed.
    let width = match graph.direction.is_sideways() {
        true => {
            rows.filter_map(|row| row.into_iter().reduce(f64::max)).map(|width| width + graph.layer_gap).sum::<f64>()
                - graph.layer_gap
        }
        false => {
            rows.map(|row| row.iter().map(|width| width + graph.node_gap).sum()).fold(0.0, f64::max) - graph.node_gap
        }
    };
    let Insets { x0, y0, x1, y1 } = cluster_insets(&graph.clusters[cluster], width);
    let (within_layer, across_layers) = match graph.direction {
        Direction::Down => ([x0, x1], [y0, y1]),
        Direction::Up => ([x0, x1], [y1, y0]),
        Direction::Right | Direction::Left => ([y0, y1], [x0, x1]),
    };
    Margins { within_layer, across_layers }
}

/// The middle of each layer.
fn levels(layers: &Layers, margins: &[Margins]) -> Vec<f64> {
    let (mut levels, mut end) = (Vec::new(), 0.0);
    for (layer, row) in layers.rows.iter().enumerate() {
        let frames = |side: usize| {
            let ends_here = |cluster: &usize| {
                layers.spans[*cluster].as_ref().is_some_and(|span| [*span.start(), *span.end()][side] == layer)
            };
            let around = |item: &usize| layers.graph.around(layers.items[*item].cluster).filter(ends_here);
            let depths = row.iter().map(|item| around(item).map(|cluster| margins[cluster].across_layers[side]).sum());
            (depths.fold(0.0, f64::max) - CLUSTER_PADDING / 2.0).max(0.0)
        };
        let half = row.iter().map(|item| layers.items[*item].thickness / 2.0).fold(0.0, f64::max);
        levels.push(end + frames(0) + half);
        end += frames(0) + 2.0 * half + frames(1) + layers.graph.layer_gap / 2.0;
    }
    levels
}

/// The place of each item within its layer. The variables are the items, the two sides of each cluster,
/// and for each link the lesser of its ends' places.
fn places(layers: &Layers, margins: &[Margins]) -> Vec<f64> {
    let items = layers.items.len();
    let mut constraints: Vec<Constraint> =
        layers.rows.iter().flat_map(|row| separations(layers, margins, row)).collect();
    let sides = (0..margins.len()).map(|cluster| items + 2 * cluster);
    constraints.extend(sides.map(|tail| Constraint { tail, head: tail + 1, length: 0, weight: 1 }));
    let mut links = Vec::new();
    for (edge, chain) in layers.graph.edges.iter().zip(&layers.chains) {
        // An edge to the next node matters most, and one that leads back least: those can bend.
        let is_forward = layers.items[edge.from].layer < layers.items[edge.to].layer;
        let weight =
            i64::from(edge.weight) * if is_forward && chain.len() == 3 { 8 } else { 1 + i64::from(is_forward) };
        links.extend(chain.windows(2).map(|pair| (pair[0], pair[1], weight)));
        links.extend((chain.is_empty() && edge.from != edge.to).then_some((edge.from, edge.to, weight)));
    }
    let first = items + 2 * margins.len();
    for (at, &(one, other, weight)) in links.iter().enumerate() {
        constraints.extend([one, other].map(|head| Constraint { tail: first + at, head, length: 0, weight }));
    }
    centred(&simplex::solve(first + links.len(), &constraints), &constraints, &links)
}

/// What keeps the items of a row, and the frames between them, apart and in order.
fn separations(layers: &Layers, margins: &[Margins], row: &[usize]) -> Vec<Constraint> {
    let side = |cluster: usize, side: usize| layers.items.len() + 2 * cluster + side;
    let mut constraints = Vec::new();
    let mut keep =
        |tail, head, length: f64| constraints.push(Constraint { tail, head, length: length.ceil() as i64, weight: 0 });
    for at in 0..=row.len() {
        let pair = [at.checked_sub(1).map(|at| row[at]), row.get(at).copied()];
        let nestings = pair.map(|item| item.map(|item| layers.nesting(item)).unwrap_or_default());
        let shared = nestings[0].iter().zip(&nestings[1]).take_while(|(one, other)| one == other).count();
        // From each item outwards, through the frames that the other is not in.
        let mut outermost = [None; 2];
        for (which, facing) in [(0, 1), (1, 0)] {
            let Some(item) = pair[which] else { continue };
            let (mut variable, mut reach) = (item, layers.items[item].reach[facing]);
            for &cluster in nestings[which][shared..].iter().rev() {
                let (frame, length) = (side(cluster, facing), reach + margins[cluster].within_layer[facing]);
                if facing == 1 {
                    keep(variable, frame, length)
                } else {
                    keep(frame, variable, length)
                }
                (variable, reach) = (frame, 0.0);
            }
            outermost[which] = Some((variable, reach));
        }
        if let [Some((left, after)), Some((right, before))] = outermost {
            keep(left, right, after + gap(layers, left, right) + before);
        }
    }
    constraints
}

fn gap(layers: &Layers, left: usize, right: usize) -> f64 {
    let graph = layers.graph;
    if !layers.is_node(left) || !layers.is_node(right) {
        return EDGE_GAP;
    }
    let joining = layers.flat_edges().filter(|edge| [(left, right), (right, left)].contains(&(edge.from, edge.to)));
    let visible = joining.filter(|edge| !edge.look.invisible);
    visible
        .map(|edge| graph.layer_gap.max(layers.turned(edge.label.size()).0 + EDGE_GAP))
        .fold(graph.node_gap, f64::max)
}

/// Among the cheapest solutions, one with small squared offsets: a parent stands midway over its children.
fn centred(solution: &Solution, constraints: &[Constraint], links: &[(usize, usize, i64)]) -> Vec<f64> {
    let mut values: Vec<f64> = solution.values.iter().map(|value| *value as f64).collect();
    let mut rigid = Sets::new(values.len());
    solution.binding.iter().for_each(|constraint| rigid.join(constraint.tail, constraint.head));
    let block_of: Vec<usize> = (0..values.len()).map(|variable| rigid.find(variable)).collect();
    let mut blocks = vec![Block::default(); values.len()];
    block_of.iter().enumerate().for_each(|(variable, block)| blocks[*block].members.push(variable));
    for constraint in constraints.iter().filter(|constraint| block_of[constraint.tail] != block_of[constraint.head]) {
        blocks[block_of[constraint.tail]].ahead.push(*constraint);
        blocks[block_of[constraint.head]].behind.push(*constraint);
    }
    for &(one, other, _) in links.iter().filter(|(one, other, _)| block_of[*one] != block_of[*other]) {
        blocks[block_of[one]].links.push((one, other));
        blocks[block_of[other]].links.push((other, one));
    }
    blocks.retain(|block| !block.links.is_empty());
    for block in std::iter::repeat_n(&blocks, CENTRING_ROUNDS).flatten() {
        let slack =
            |constraint: &Constraint| values[constraint.head] - values[constraint.tail] - constraint.length as f64;
        let room = |constraints: &[Constraint]| constraints.iter().map(slack).fold(f64::INFINITY, f64::min);
        let pull = block.links.iter().map(|(own, other)| values[*other] - values[*own]).sum::<f64>();
        let shift = (pull / block.links.len() as f64).min(room(&block.ahead)).max(-room(&block.behind));
        block.members.iter().for_each(|variable| values[*variable] += shift);
    }
    values
}

/// Variables that can move only together.
#[derive(Clone, Default)]
struct Block {
    members: Vec<usize>,
    ahead: Vec<Constraint>,
    behind: Vec<Constraint>,
    /// From a member to an item outside.
    links: Vec<(usize, usize)>,
}
