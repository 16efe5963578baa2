//! The layer of each node.

use super::simplex::{self, Constraint, Sets};
use crate::diagram::{Graph, Rank};

pub fn ranks(graph: &Graph) -> Vec<usize> {
    let count = graph.nodes.len();
    let members = |wanted| graph.ranks.iter().filter(move |(rank, _)| *rank == wanted).flat_map(|(_, nodes)| nodes);
    let mut sets = Sets::new(count);
    for (rank, nodes) in &graph.ranks {
        let leader = if *rank == Rank::Same { nodes.first() } else { members(*rank).next() };
        leader.into_iter().for_each(|leader| nodes.iter().for_each(|node| sets.join(*leader, *node)));
    }
    let [first, last] = [Rank::First, Rank::Last].map(|rank| members(rank).next().map(|node| sets.find(*node)));
    let last = last.filter(|_| last != first);
    let mut arcs = Vec::new();
    for edge in &graph.edges {
        let (Some(length), mut tail, mut head) = (edge.length, sets.find(edge.from), sets.find(edge.to)) else {
            continue;
        };
        if Some(head) == first || Some(tail) == last {
            std::mem::swap(&mut tail, &mut head);
        }
        arcs.extend((tail != head).then_some(Constraint {
            tail,
            head,
            length: length as i64,
            weight: edge.weight.into(),
        }));
    }
    break_cycles(count, &mut arcs);
    for node in 0..count {
        let pairs = [first.map(|first| (first, node)), last.map(|last| (node, last))];
        let distinct = pairs.into_iter().flatten().filter(|(tail, head)| tail != head);
        arcs.extend(distinct.map(|(tail, head)| Constraint { tail, head, length: 0, weight: 0 }));
    }
    let values = simplex::solve(count, &arcs).values;
    (0..count).map(|node| values[sets.find(node)] as usize).collect()
}

/// Turns round the arcs that lead back, as a reader finds them who follows the arcs from the first node.
fn break_cycles(count: usize, arcs: &mut [Constraint]) {
    let order = topological_order(count, &arcs.iter().map(|arc| (arc.tail, arc.head)).collect::<Vec<_>>());
    for arc in arcs.iter_mut().filter(|arc| order[arc.tail] > order[arc.head]) {
        std::mem::swap(&mut arc.tail, &mut arc.head);
    }
}

/// A place for each node, such that only the arcs that close a cycle lead to an earlier one.
pub fn topological_order(count: usize, arcs: &[(usize, usize)]) -> Vec<usize> {
    fn visit(node: usize, arcs: &[(usize, usize)], seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[node], true) {
            arcs.iter().filter(|arc| arc.0 == node).for_each(|arc| visit(arc.1, arcs, seen, finished));
            finished.push(node);
        }
    }
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    let sources = (0..count).filter(|node| arcs.iter().all(|arc| arc.1 != *node));
    sources.chain(0..count).for_each(|node| visit(node, arcs, &mut seen, &mut finished));
    let mut places = vec![0; count];
    finished.iter().rev().enumerate().for_each(|(place, node)| places[*node] = place);
    places
}
