//! A term, with the distributions of the variables that it depends on.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::collapse;
use super::derived::Derived;
use super::nesting::Nesting;
use crate::stats::family::unfold;
use crate::stats::law::{Finite, SharedLaw};
use crate::stats::solve::Node;
use crate::stats::{Answer, Dist, Family, Fault, Joint, Method, Term, VarId};

/// Mixture priors are split into cases until there are this many.
const MAX_CASES: usize = 256;

#[derive(Clone)]
pub struct Network {
    pub term: Term,
    pub nodes: BTreeMap<VarId, Node>,
}

impl Network {
    /// Keeps only the nodes that the term depends on.
    pub fn new(term: Term, node: impl Fn(VarId) -> Node) -> Self {
        let (mut nodes, mut pending) = (BTreeMap::new(), Vec::from_iter(term.variables()));
        while let Some(id) = pending.pop() {
            nodes.entry(id).or_insert_with(|| {
                let node = node(id);
                if let Node::Named(dist) = &node {
                    pending.extend(dist.parents());
                }
                node
            });
        }
        Self { term, nodes }
    }

    pub fn about(&self, term: Term) -> Self {
        Self::new(term, |id| self.nodes[&id].clone())
    }

    pub fn named(&self, id: VarId) -> Option<&Dist> {
        if let Some(Node::Named(dist)) = self.nodes.get(&id) { Some(dist) } else { None }
    }

    pub fn all_named(&self) -> impl Iterator<Item = (VarId, &Dist)> {
        self.nodes.keys().filter_map(|id| Some((*id, self.named(*id)?)))
    }

    /// The variables that are parents of another.
    pub fn parents(&self) -> BTreeSet<VarId> {
        self.all_named().flat_map(|(_, dist)| dist.parents()).collect()
    }

    pub fn parents_first(&self) -> Vec<VarId> {
        let (mut order, mut placed) = (Vec::new(), BTreeSet::new());
        while order.len() < self.nodes.len() {
            for id in self.nodes.keys() {
                if self.named(*id).is_none_or(|dist| dist.parents().is_subset(&placed)) && placed.insert(*id) {
                    order.push(*id);
                }
            }
        }
        order
    }

    /// The network as a mixture of simpler ones, each with its weight.
    pub fn cases(self) -> Vec<(f64, Self)> {
        let (mut done, mut pending) = (Vec::new(), vec![(1.0, self)]);
        while let Some((weight, network)) = pending.pop() {
            let mixture = network
                .all_named()
                .find_map(|(id, dist)| Some((id, dist, dist.numbers().filter(|_| dist.family == Family::Mixture)?)));
            match mixture.filter(|_| done.len() + pending.len() < MAX_CASES) {
                Some((id, dist, weights)) => {
                    pending.extend(weights.iter().zip(&dist.parts).rev().map(|(share, part)| {
                        let case =
                            |other| if other == id { Node::Named(part.clone()) } else { network.nodes[&other].clone() };
                        (weight * share, Self::new(network.term.clone(), case))
                    }))
                }
                None => done.push((weight, collapse::simplify(network))),
            }
        }
        done
    }

    /// Takes apart the vectors of the families that `is_vector` picks.
    pub fn unfolded(mut self, is_vector: fn(Joint) -> bool) -> Self {
        let mut vectors: BTreeMap<VarId, Dist> = self
            .all_named()
            .filter(|(_, dist)| dist.joint().is_some_and(is_vector))
            .map(|(id, dist)| (id, dist.clone()))
            .collect();
        if vectors.is_empty() {
            return self;
        }
        self.nodes.retain(|id, _| !vectors.contains_key(id));
        let entries = unfold(&mut vectors).entries;
        let replace = |id| entries.get(&id).cloned();
        Self::new(self.term.substitute(&replace), |id| match (vectors.get(&id), self.named(id)) {
            (Some(dist), _) => Node::Named(dist.clone()),
            (None, Some(dist)) => Node::Named(dist.substitute(&replace)),
            (None, None) => self.nodes[&id].clone(),
        })
    }

    /// The law of the term, and the method that its values need beyond that of the nodes.
    pub fn law(&self) -> Answer<(SharedLaw, Method)> {
        if let Some(value) = self.term.constant() {
            return if !value.is_finite() {
                Err(Fault::Undefined)
            } else {
                Ok((Rc::new(Finite::point(value)), Method::Exact))
            };
        }
        if self.term.poles().contains(&&Term::Const(0.0)) {
            return Err(Fault::Undefined);
        }
        let nesting = Nesting::new(self)?;
        if let (Term::Var(_), Some(law)) = (&self.term, nesting.only_law()) {
            return Ok((law, Method::Exact));
        }
        let method = nesting.method();
        Ok((Rc::new(Derived::new(nesting, self)?), method))
    }

    /// The probability of the term, which is an event.
    pub fn probability(&self) -> Answer<(f64, Method)> {
        if let Some(value) = self.term.constant() {
            return Ok((value, Method::Exact));
        }
        let nesting = Nesting::new(self)?;
        Ok((nesting.checked(nesting.chance(&nesting.term))?.min(1.0), nesting.method()))
    }
}
