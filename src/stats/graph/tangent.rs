//! A form as a straight line in the pending variables.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Degree, Form, Graph, Node, constant, unit};
use crate::stats::VarId;
use crate::stats::term::{Binary, with_stack};

/// Neither the offset nor the slopes depend on a pending variable. Where a form is curved, the line
/// touches it at the typical point.
#[derive(Clone, Default)]
pub struct Tangent {
    pub offset: Form,
    pub slopes: BTreeMap<VarId, Form>,
}

/// The tangents of the nodes of one graph, so far.
#[derive(Default)]
pub struct Tangents(FxHashMap<usize, Rc<Tangent>>);

impl Tangents {
    pub fn of(&mut self, form: &Form, graph: &mut Graph) -> Tangent {
        let mut tangent = Tangent { offset: constant(form.constant), ..Tangent::default() };
        form.slopes.iter().for_each(|(node, factor)| tangent.add(*factor, &self.of_node(*node, graph)));
        tangent
    }

    pub fn of_node(&mut self, node: usize, graph: &mut Graph) -> Rc<Tangent> {
        if let Some(known) = self.0.get(&node) {
            return known.clone();
        }
        let tangent = Rc::new(with_stack(|| self.find(node, graph)));
        self.0.insert(node, tangent.clone());
        tangent
    }

    fn find(&mut self, node: usize, graph: &mut Graph) -> Tangent {
        let is_level = |node: usize| graph.degree(node) == Degree::Level;
        match graph.nodes[node] {
            _ if is_level(node) => Tangent { offset: unit(node), ..Tangent::default() },
            Node::Pending(id) => Tangent { slopes: [(id, constant(1.0))].into(), ..Tangent::default() },
            Node::Linear(..) => self.of(&graph.opened(node), graph),
            Node::Binary(Binary::Mul, a, b) | Node::Gate(a, b) if is_level(a) => self.of_node(b, graph).times(a, graph),
            Node::Binary(Binary::Mul, a, b) if is_level(b) => self.of_node(a, graph).times(b, graph),
            ref curved => {
                let mut line = constant(graph.values[node]);
                curved.derivatives(&graph.values, graph.values[node], |operand, derivative| {
                    if derivative != 0.0 {
                        line.add(&Form { constant: -graph.values[operand], ..unit(operand) }, derivative);
                    }
                });
                self.of(&line, graph)
            }
        }
    }
}

impl Tangent {
    pub fn add(&mut self, factor: f64, other: &Self) {
        self.offset.add(&other.offset, factor);
        other.slopes.iter().for_each(|(id, slope)| self.slopes.entry(*id).or_default().add(slope, factor));
    }

    fn times(&self, node: usize, graph: &mut Graph) -> Self {
        let slopes = self.slopes.iter().map(|(id, slope)| (*id, graph.mul(slope, &unit(node)))).collect();
        Self { slopes, offset: graph.mul(&self.offset, &unit(node)) }
    }

    /// With the slopes fixed at their typical values.
    pub fn frozen(&self, graph: &Graph) -> Self {
        let slopes = self.slopes.iter().map(|(id, slope)| (*id, constant(graph.value(slope)))).collect();
        Self { slopes, offset: self.offset.clone() }
    }

    pub fn is_finite(&self, graph: &Graph) -> bool {
        self.slopes.values().chain([&self.offset]).all(|form| graph.value(form).is_finite())
    }
}
