//! What the data say about each standardised variable, given those that are generated before it.
//!
//! This is a sparse Cholesky factorisation whose entries are formulas in the other variables, so
//! it follows a group's scale into the neck of a funnel.

use std::collections::{BTreeMap, BTreeSet};

use super::gaussian::Row;
use crate::stats::graph::{Form, Graph, Tangent, constant, plus, scaled};
use crate::stats::{Dist, Model, VarId};

/// The key of the constant in a row of the matrix.
const CONSTANT: usize = usize::MAX;
/// A variable that meets more others than this takes them at their typical values.
const MAX_NEIGHBOURS: usize = 60;
/// The share of a diagonal entry that is added to it, to outweigh the rounding of what is taken from it.
const RIDGE: f64 = 1e-13;

/// The data's log likelihood is about `-information · x² / 2 - x · (level + Σ slope · other)`.
pub struct Message {
    pub id: VarId,
    pub information: Form,
    pub level: Form,
    pub slopes: Vec<(VarId, Form)>,
}

pub struct System<'a> {
    /// Children come before their parents.
    pub order: &'a [VarId],
    pub data: &'a [Row],
    /// The part of the log likelihood that is straight.
    pub score: &'a Tangent,
    /// The line is the prior's mean.
    pub priors: &'a BTreeMap<VarId, Row>,
    /// Each variable's typical value.
    pub typical: &'a [f64],
}

/// An order in which variables that meet few others go first, and children before their parents.
/// Among equals, those of the greatest `strength` go first.
pub fn order(model: &Model, ids: &BTreeSet<VarId>, data: &[Row], strength: impl Fn(VarId) -> f64) -> Vec<VarId> {
    let mut meetings = vec![0; model.variables.len()];
    let distinct: BTreeSet<Vec<VarId>> = data.iter().map(|row| row.line.slopes.keys().copied().collect()).collect();
    distinct.iter().flatten().for_each(|id| meetings[*id] += 1);
    for (id, dist) in model.variables.iter().rev() {
        dist.parents().into_iter().for_each(|parent| meetings[parent] += meetings[*id].min(data.len()));
        dist.parents().into_iter().for_each(|parent| meetings[parent] = meetings[parent].max(meetings[*id]));
    }
    let parents: BTreeSet<VarId> = model.variables.values().flat_map(Dist::parents).collect();
    let strength = |id: &VarId| if parents.contains(id) { 0.0 } else { strength(*id) };
    let mut order: Vec<VarId> = ids.iter().rev().copied().collect();
    order.sort_by(|a, b| meetings[*a].cmp(&meetings[*b]).then_with(|| strength(b).total_cmp(&strength(a))));
    order
}

/// The upper triangle of a symmetric matrix, with a column for the constant.
struct Matrix<'a> {
    graph: &'a mut Graph,
    rows: Vec<BTreeMap<usize, Form>>,
}

type Vector = BTreeMap<usize, Form>;

impl System<'_> {
    /// An order that takes next whichever childless variable has the fewest neighbours left. It goes down two
    /// series side by side, as a level and its trend need. `None` if it would join more than `budget` pairs.
    pub fn by_least_degree(&self, model: &Model, budget: usize) -> Option<Vec<VarId>> {
        let mut neighbours: BTreeMap<VarId, BTreeSet<VarId>> = self.order.iter().map(|id| (*id, [].into())).collect();
        let mut children = vec![0_usize; model.variables.len()];
        let parents = |id: &VarId| model.variables[id].parents();
        self.order.iter().flat_map(parents).for_each(|parent| children[parent] += 1);
        let mut room = budget;
        let mut join = |neighbours: &mut BTreeMap<VarId, BTreeSet<VarId>>, ids: &BTreeSet<VarId>| {
            room = room.checked_sub(ids.len().pow(2))?;
            ids.iter().try_for_each(|id| neighbours.get_mut(id).map(|own| own.extend(ids)))
        };
        let line = |row: &Row| BTreeSet::from_iter(row.line.slopes.keys().copied());
        let priors = self.priors.iter().map(|(id, prior)| &line(prior) | &[*id].into());
        for ids in BTreeSet::from_iter(self.data.iter().map(line).chain(priors)) {
            join(&mut neighbours, &ids)?;
        }
        let mut order = Vec::new();
        while let Some((&id, _)) =
            neighbours.iter().rev().filter(|(id, _)| children[**id] == 0).min_by_key(|(_, own)| own.len())
        {
            let mut others = neighbours.remove(&id)?;
            others.remove(&id);
            others.iter().try_for_each(|other| neighbours.get_mut(other).map(|own| _ = own.remove(&id)))?;
            join(&mut neighbours, &others)?;
            parents(&id).into_iter().for_each(|parent| children[parent] -= 1);
            order.push(id);
        }
        Some(order)
    }

    /// The messages in the order of elimination, unless they would take more than `budget` nodes.
    pub fn eliminate(&self, graph: &mut Graph, budget: usize) -> Option<Vec<Message>> {
        let limit = graph.nodes.len().saturating_add(budget);
        let places: BTreeMap<VarId, usize> = self.order.iter().copied().zip(0..).collect();
        let vector = |line: &Tangent| -> Vector {
            let slopes = line.slopes.iter().map(|(id, slope)| (places[id], slope.clone()));
            slopes.chain([(CONSTANT, line.offset.clone())]).collect()
        };
        let mut matrix = Matrix { graph, rows: vec![Vector::new(); self.order.len()] };
        for row in self.data {
            let line = vector(&row.line);
            let weighted = matrix.times(&row.precision, &line);
            matrix.add_product(&line, &weighted);
        }
        for (id, slope) in &self.score.slopes {
            matrix.rows[places[id]].entry(CONSTANT).or_default().add(slope, -1.0);
        }
        let diagonal: Vec<Form> =
            (0..).zip(&matrix.rows).map(|(k, row)| row.get(&k).cloned().unwrap_or_default()).collect();
        let mut messages = Vec::new();
        for (place, id) in self.order.iter().enumerate() {
            let mut row = std::mem::take(&mut matrix.rows[place]);
            let information = plus(row.remove(&place).unwrap_or_default(), RIDGE, &diagonal[place]);
            let information = matrix.graph.closed(&information);
            if row.len() > MAX_NEIGHBOURS {
                row = matrix.detach(row, self.typical[*id], |other| self.typical[self.order[other]]);
            }
            row.values_mut().for_each(|entry| *entry = matrix.graph.closed(entry));
            let prior = &self.priors[id];
            matrix.integrate(&information, &row, &prior.precision, &vector(&prior.line));
            if matrix.graph.nodes.len() > limit {
                return None;
            }
            let level = row.remove(&CONSTANT).unwrap_or_default();
            let slopes = row.into_iter().map(|(other, slope)| (self.order[other], slope)).collect();
            messages.push(Message { id: *id, information, level, slopes });
        }
        Some(messages)
    }
}

impl Matrix<'_> {
    fn times(&mut self, factor: &Form, vector: &Vector) -> Vector {
        vector.iter().map(|(place, entry)| (*place, self.graph.mul(factor, entry))).collect()
    }

    /// Adds the upper triangle of `left · rightᵀ`.
    fn add_product(&mut self, left: &Vector, right: &Vector) {
        for (row, a) in left.range(..CONSTANT) {
            for (column, b) in right.range(row..) {
                self.rows[*row].entry(*column).or_default().add(&self.graph.mul(a, b), 1.0);
            }
        }
    }

    /// Cuts a row's ties to the others, leaving on each side the pull of the other's typical value.
    fn detach(&mut self, mut row: Vector, own: f64, typical: impl Fn(VarId) -> f64) -> Vector {
        let mut level = row.remove(&CONSTANT).unwrap_or_default();
        for (other, tie) in &row {
            level.add(tie, typical(*other));
            self.rows[*other].entry(CONSTANT).or_default().add(tie, own);
        }
        [(CONSTANT, level)].into()
    }

    /// Passes on what is left when a variable is integrated out. The prior is kept apart from the
    /// data, so that nothing cancels however much one of them outweighs the other.
    fn integrate(&mut self, information: &Form, data: &Vector, precision: &Form, mean: &Vector) {
        let sd = conditional_sd(self.graph, information, precision);
        let variance = self.graph.mul(&sd, &sd);
        let shrinkage = self.graph.mul(&variance, precision);
        let pooled = self.graph.mul(&shrinkage, information);
        let products = [
            (mean, self.times(&pooled, mean)),
            (mean, self.times(&shrinkage, data)),
            (data, self.times(&shrinkage, mean)),
            (data, self.times(&scaled(-1.0, &variance), data)),
        ];
        products.iter().for_each(|(left, right)| self.add_product(left, right));
    }
}

/// Of a variable with this much information from the data and this precision from its prior.
pub fn conditional_sd(graph: &mut Graph, information: &Form, precision: &Form) -> Form {
    let total = plus(information.clone(), 1.0, precision);
    if total.slopes.is_empty() && total.constant <= 0.0 { constant(1.0) } else { graph.power(&total, -0.5) }
}
