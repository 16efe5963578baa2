//! The order within each layer: few crossings, clusters unbroken, and edges within a layer pointing forwards.

use super::layers::Layers;
use super::rank::topological_order;
use super::simplex::Sets;

const SWEEPS: usize = 16;

pub fn order(layers: &mut Layers) {
    let mut orderer = Orderer::new(layers);
    let mut best = (orderer.crossings(), orderer.rows.clone());
    for sweep in 0..SWEEPS {
        if best.0 == 0 {
            break;
        }
        orderer.sweep(sweep % 2);
        orderer.transpose(sweep % 4 >= 2);
        let crossings = orderer.crossings();
        if crossings < best.0 {
            best = (crossings, orderer.rows.clone());
        }
    }
    layers.rows = best.1;
}

struct Orderer<'a> {
    layers: &'a Layers<'a>,
    rows: Vec<Vec<usize>>,
    /// Of each item, in its row.
    place: Vec<usize>,
    /// For a node with edges within its layer: the group that stays together, and its place in the group.
    flat: Vec<Option<(usize, usize)>>,
    /// Clusters side by side keep this order in every layer, or their frames would cross.
    cluster_keys: Vec<f64>,
}

/// What moves as one when a row is sorted.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Cluster(usize),
    Group(usize),
    Item(usize),
}

impl<'a> Orderer<'a> {
    fn new(layers: &'a Layers<'a>) -> Self {
        let (count, nodes) = (layers.items.len(), layers.graph.nodes.len());
        let arcs: Vec<_> =
            layers.flat_edges().filter(|edge| edge.length.is_some()).map(|edge| (edge.from, edge.to)).collect();
        let (places, mut groups, mut flat) = (topological_order(nodes, &arcs), Sets::new(nodes), vec![None; count]);
        arcs.iter().for_each(|(from, to)| groups.join(*from, *to));
        for node in arcs.iter().flat_map(|(from, to)| [*from, *to]) {
            flat[node] = Some((groups.find(node), places[node]));
        }
        let mut this =
            Self { layers, rows: layers.rows.clone(), place: vec![0; count], flat, cluster_keys: Vec::new() };
        let keys = this.as_written();
        this.order_clusters(&keys);
        (0..this.rows.len()).for_each(|layer| this.sort(layer, &keys));
        this
    }

    /// When each item is reached by following the edges in the order in which they were written.
    fn as_written(&self) -> Vec<f64> {
        let items = &self.layers.items;
        let (mut keys, mut reached) = (vec![f64::NAN; items.len()], 0.0);
        let mut stack: Vec<usize> =
            (0..items.len()).rev().filter(|item| items[*item].neighbours[0].is_empty()).collect();
        while let Some(item) = stack.pop() {
            if keys[item].is_nan() {
                keys[item] = reached;
                reached += 1.0;
                stack.extend(items[item].neighbours[1].iter().rev());
            }
        }
        keys
    }

    fn order_clusters(&mut self, keys: &[f64]) {
        let layers = self.layers;
        let nodes = |cluster| (0..layers.graph.nodes.len()).filter(move |node| layers.is_inside(*node, cluster));
        self.cluster_keys =
            (0..self.layers.spans.len()).map(|cluster| mean(nodes(cluster).map(|node| keys[node]))).collect();
    }

    /// Sorts each layer by the mean place of its neighbours on one `side`.
    fn sweep(&mut self, side: usize) {
        let (items, count) = (&self.layers.items, self.rows.len());
        let share =
            |this: &Self, item: usize| (this.place[item] as f64 + 0.5) / this.rows[items[item].layer].len() as f64;
        let pull =
            |item: usize| mean(items[item].neighbours.iter().flatten().chain([&item]).map(|near| share(self, *near)));
        let mut keys: Vec<f64> = (0..items.len()).map(pull).collect();
        self.order_clusters(&keys);
        for step in 0..count {
            let layer = if side == 0 { step } else { count - 1 - step };
            for &item in &self.rows[layer] {
                keys[item] = match &items[item].neighbours[side][..] {
                    [] => share(self, item),
                    neighbours => mean(neighbours.iter().map(|near| share(self, *near))),
                };
            }
            self.sort(layer, &keys);
        }
    }

    fn sort(&mut self, layer: usize, keys: &[f64]) {
        self.rows[layer] = self.sorted(&self.rows[layer], 0, keys);
        self.rows[layer].iter().enumerate().for_each(|(place, item)| self.place[*item] = place);
    }

    /// `items` share their `depth` outermost clusters.
    fn sorted(&self, items: &[usize], depth: usize, keys: &[f64]) -> Vec<usize> {
        let mut units: Vec<(Unit, Vec<usize>)> = Vec::new();
        for &item in items {
            let unit = match (self.layers.nesting(item).get(depth), self.flat[item]) {
                (Some(cluster), _) => Unit::Cluster(*cluster),
                (None, Some((group, _))) => Unit::Group(group),
                (None, None) => Unit::Item(item),
            };
            match units.iter_mut().find(|(own, _)| *own == unit) {
                Some((_, members)) => members.push(item),
                None => units.push((unit, vec![item])),
            }
        }
        let key = |members: &[usize]| mean(members.iter().map(|item| keys[*item]));
        units.sort_by(|one, other| key(&one.1).total_cmp(&key(&other.1)));
        let mut clusters: Vec<(usize, Vec<usize>)> = Vec::new();
        for (unit, members) in &mut units {
            if let Unit::Cluster(cluster) = unit {
                clusters.push((*cluster, std::mem::take(members)));
            }
        }
        clusters.sort_by(|one, other| {
            self.cluster_keys[one.0].total_cmp(&self.cluster_keys[other.0]).then(one.0.cmp(&other.0))
        });
        let mut clusters = clusters.into_iter().map(|(_, members)| self.sorted(&members, depth + 1, keys));
        let arrange = |(unit, mut members): (Unit, Vec<usize>)| {
            members.sort_by_key(|item| self.flat[*item]);
            if matches!(unit, Unit::Cluster(_)) { clusters.next().unwrap_or_default() } else { members }
        };
        units.into_iter().flat_map(arrange).collect()
    }

    /// Swaps neighbours while that saves crossings. Swapping at a `tie` too gets out of some dead ends.
    fn transpose(&mut self, tie: bool) {
        let items = &self.layers.items;
        for _ in 0..SWEEPS {
            let mut improved = false;
            for layer in 0..self.rows.len() {
                for at in 1..self.rows[layer].len() {
                    let (left, right) = (self.rows[layer][at - 1], self.rows[layer][at]);
                    if items[left].cluster != items[right].cluster || self.flat[left].or(self.flat[right]).is_some() {
                        continue;
                    }
                    let between = |left, right| self.crossings_of(left, right, 0) + self.crossings_of(left, right, 1);
                    let (now, swapped) = (between(left, right), between(right, left));
                    if swapped < now || (tie && swapped == now && now > 0) {
                        self.rows[layer].swap(at - 1, at);
                        self.place.swap(left, right);
                        improved |= swapped < now;
                    }
                }
            }
            if !improved {
                break;
            }
        }
    }

    fn crossings_of(&self, left: usize, right: usize, side: usize) -> usize {
        let ends = |item: usize| self.layers.items[item].neighbours[side].iter().map(|near| self.place[*near]);
        ends(left).map(|end| ends(right).filter(|other| *other < end).count()).sum()
    }

    fn crossings(&self) -> usize {
        let in_row = |row: &Vec<usize>| -> usize {
            (0..row.len()).flat_map(|at| row[..at].iter().map(move |left| self.crossings_of(*left, row[at], 1))).sum()
        };
        self.rows.iter().map(in_row).sum()
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}
