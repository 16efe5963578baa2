//! Drawing a network's variables one after another.

use std::collections::HashMap;

use super::Network;
use crate::stats::solve::Node;
use crate::stats::{Answer, Dist, Family, Fault, Random};

pub struct Recipe {
    network: Network,
    order: Vec<usize>,
}

impl Recipe {
    pub fn new(mut network: Network) -> Self {
        // A variable's draws must not depend on which others are asked for, so whatever is
        // drawn before it in a vector is always drawn.
        let earlier = network.all_named().flat_map(|(id, dist)| {
            let (slot, family): (usize, fn(usize) -> Family) = match dist.family {
                Family::Dirichlet(slot) => (slot, Family::Dirichlet),
                Family::Multinomial(slot) => (slot, Family::Multinomial),
                _ => (0, Family::Dirichlet),
            };
            (0..slot).map(move |other| (id - slot + other, Node::Named(Dist { family: family(other), ..dist.clone() })))
        });
        let earlier: Vec<_> = earlier.collect();
        network.nodes.extend(earlier);
        let network = network.unfolded(|family| matches!(family, Family::Dirichlet(_) | Family::Multinomial(_)));
        Self { order: network.parents_first(), network }
    }

    /// The draw at `index`. Each variable has its own stream for each index.
    pub fn draw(&self, seed: u64, index: usize) -> Answer<f64> {
        let stream = |id: usize| Random::new(seed, ((index as u64) << 32) + id as u64);
        let mut point = HashMap::new();
        for id in &self.order {
            let law = match &self.network.nodes[id] {
                Node::Named(dist) => dist.law(&|parent| point[&parent]).ok_or(Fault::BadArguments(*id))?,
                Node::Numeric(law) => law.clone(),
                Node::Paired(pair) if pair.ids[0] == *id => pair.marginal(0)?.0,
                Node::Paired(pair) => {
                    let first = pair.marginal(0)?.0.draw(&mut stream(pair.ids[0]));
                    pair.conditional_for_draw(1, first).ok_or(Fault::Inaccurate)?
                }
            };
            point.insert(*id, law.draw(&mut stream(*id)));
        }
        Some(self.network.term.eval(&|id| point[&id])).filter(|x| !x.is_nan()).ok_or(Fault::Undefined)
    }
}
