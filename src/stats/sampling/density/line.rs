//! A form as a straight line in the pending variables.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Form, Graph, Node, constant, unit};
use crate::stats::VarId;
use crate::stats::term::Binary;

/// Neither the offset nor the slopes depend on a pending variable.
#[derive(Clone, Default)]
pub struct Line {
    pub offset: Form,
    pub slopes: BTreeMap<usize, Form>,
    /// The variables in which the form is curved, so that the line is only its tangent at the typical point.
    pub curved: BTreeSet<VarId>,
}

impl Line {
    pub fn of(form: &Form, graph: &mut Graph) -> Self {
        let mut line = Self::level(constant(form.constant));
        for (node, factor) in &form.slopes {
            line.add(*factor, &Self::of_node(*node, graph));
        }
        line
    }

    fn level(offset: Form) -> Self {
        Self { offset, ..Self::default() }
    }

    fn add(&mut self, factor: f64, other: &Self) {
        self.offset.add(&other.offset, factor);
        other.slopes.iter().for_each(|(id, slope)| self.slopes.entry(*id).or_default().add(slope, factor));
        self.curved.extend(&other.curved);
    }

    fn of_node(node: usize, graph: &mut Graph) -> Self {
        let is_pending = |node: usize| graph.is_pending(&unit(node));
        let value = |node: usize| graph.value(&unit(node));
        let slopes = match graph.nodes[node] {
            Node::Pending(id) => return Self { slopes: [(id, constant(1.0))].into(), ..Self::default() },
            Node::Input(_) => return Self::level(unit(node)),
            _ if !is_pending(node) => return Self::level(unit(node)),
            Node::Linear(..) => return Self::of(&graph.opened(node), graph),
            Node::Binary(Binary::Mul, a, b) if !is_pending(a) => return Self::of_node(b, graph).times(a, graph),
            Node::Binary(Binary::Mul, a, b) if !is_pending(b) => return Self::of_node(a, graph).times(b, graph),
            Node::Binary(op, a, b) => [a, b].into_iter().zip(op.derivatives(value(a), value(b), value(node))).collect(),
            Node::Unary(op, x) => vec![(x, op.derivative(value(x), value(node)))],
            Node::Power(x, power) => {
                vec![(x, Binary::Pow.derivatives(value(x), f64::from_bits(power), value(node))[0])]
            }
        };
        let mut tangent = Self::level(constant(value(node)));
        for (operand, slope) in slopes {
            tangent.offset.constant -= slope * graph.value(&unit(operand));
            tangent.add(slope, &Self::of_node(operand, graph));
        }
        tangent.curved.extend(tangent.slopes.keys());
        tangent
    }

    fn times(mut self, node: usize, graph: &mut Graph) -> Self {
        for form in self.slopes.values_mut().chain([&mut self.offset]) {
            *form = graph.mul(form, &unit(node));
        }
        self
    }

    /// With the slopes fixed at their typical values.
    pub fn frozen(&self, graph: &Graph) -> Self {
        let slopes = self.slopes.iter().map(|(id, slope)| (*id, constant(graph.value(slope)))).collect();
        Self { slopes, ..self.clone() }
    }

    pub fn is_finite(&self, graph: &Graph) -> bool {
        self.slopes.values().chain([&self.offset]).all(|form| graph.value(form).is_finite())
    }
}
