//! Choosing the variables to standardise, and writing their formulas.

use std::collections::{BTreeMap, BTreeSet};

use super::eliminate::{self, Message, System, conditional_sd};
use super::gaussian::{Approximation, Row};
use super::graph::{Form, Node, constant, plus, scaled};
use super::line::Line;
use super::{Layout, Plan};
use crate::stats::term::Unary;
use crate::stats::{Answer, Family, Model, Term, VarId};

/// The nodes that the formulas may add: at least, for each variable, and for each row of data.
/// Past that, their coefficients are fixed at the typical point.
const BUDGET: [usize; 3] = [3_000, 120, 3];

/// The Gaussian approximations of a model's parts at one typical point.
struct Sketch {
    data: Vec<Row>,
    priors: BTreeMap<VarId, Row>,
    /// What a prior's precision is multiplied by, when its tails are heavy.
    weights: BTreeMap<usize, f64>,
    tangled: BTreeSet<VarId>,
    exact: bool,
}

impl<'a> Plan<'a> {
    /// Standardises every variable whose prior has unknown arguments, and every coefficient
    /// with a normal or flat prior that enters only as a straight line.
    pub fn new(model: &'a Model) -> Answer<Self> {
        let mut plan = Self::as_written(model)?;
        let in_bounds: BTreeSet<VarId> = plan.bounds.iter().flat_map(|b| &b.0).flat_map(Term::variables).collect();
        let suits = |id: &VarId| {
            let (dist, parents) = (&model.variables[id], model.variables[id].parents());
            let is_free = plan.bounds[*id].0 == dist.bounds() && !in_bounds.contains(id);
            is_free
                && dist.gaussian().is_some()
                && !parents.iter().any(|parent| plan.choices.contains(*parent))
                && (!parents.is_empty() || matches!(dist.family, Family::Normal | Family::Flat))
        };
        let candidates: BTreeSet<VarId> = plan.plain.iter().copied().filter(suits).collect();
        plan.standardise(candidates.clone());
        let mut layout = plan.layout(&vec![0.0; model.variables.len()]);
        let tangled = plan.sketch(&mut layout, false).tangled;
        let stays = |id: &VarId| !tangled.contains(id) || !model.variables[id].parents().is_empty();
        plan.standardise(candidates.into_iter().filter(stays).collect());
        Ok(plan)
    }

    fn standardise(&mut self, ids: BTreeSet<VarId>) {
        let others = self.model.variables.keys().filter(|id| !ids.contains(id) && !self.choices.contains(**id));
        (self.plain, self.standardised) = (others.copied().collect(), ids);
    }

    fn sketch(&self, layout: &mut Layout, located: bool) -> Sketch {
        let (graph, variables, supports) = (&mut layout.graph, &layout.values[..], self.model.supports());
        let mut found =
            Approximation { graph, variables, located, rows: Vec::new(), tangled: BTreeSet::new(), exact: true };
        for factor in &self.model.factors {
            match (factor.observed(), factor.parents()) {
                (Some(seen), parents) if !parents.iter().any(|id| self.choices.contains(*id)) => {
                    found.observe(seen, &|id| supports[&id]);
                }
                (_, parents) => found.tangle(parents),
            }
        }
        let (mut priors, mut weights) = (BTreeMap::new(), BTreeMap::new());
        for (id, dist) in &self.model.variables {
            let Some([mean, precision]) = dist.gaussian().filter(|_| self.standardised.contains(id)) else {
                found.tangle(dist.parents());
                continue;
            };
            found.exact &= matches!(dist.family, Family::Normal | Family::Flat);
            let weight = Some(found.outlier_weight(dist, &Term::Var(*id))).filter(|w| w.is_normal()).unwrap_or(1.0);
            let vague = || Row { line: Line::default(), precision: constant(0.0) };
            priors.insert(*id, found.row(&mean, &precision).unwrap_or_else(vague).weighted(weight));
            weights.insert(*id, weight);
        }
        Sketch { data: found.rows, priors, weights, tangled: found.tangled, exact: found.exact }
    }

    /// Every continuous variable in place; the standardised ones in the order of their
    /// coordinates; and whether the typical point played no part.
    pub(super) fn standardised_layout(&self, point: Option<&[f64]>) -> (Layout, Vec<usize>, bool) {
        let origin = vec![0.0; self.bounds.len()];
        let typical = point.unwrap_or(&origin);
        let mut layout = self.layout(typical);
        let Sketch { data, priors, weights, mut exact, .. } = self.sketch(&mut layout, point.is_some());
        let order = eliminate::order(self.model, &self.standardised, &data);
        let budget = BUDGET[0] + BUDGET[1] * order.len() + BUDGET[2] * data.len();
        let system = System { order: &order, data: &data, priors: &priors, typical };
        let messages = system.eliminate(&mut layout.graph, budget).or_else(|| {
            exact = false;
            let data: Vec<Row> = data.iter().map(|row| row.frozen(&layout.graph)).collect();
            let priors = priors.iter().map(|(id, row)| (*id, row.frozen(&layout.graph))).collect();
            System { data: &data, priors: &priors, ..system }.eliminate(&mut layout.graph, usize::MAX)
        });
        for (message, coordinate) in messages.iter().flatten().rev().zip(self.plain.len()..) {
            let z = layout.graph.leaf(Node::Input(coordinate), 0.0);
            self.generate(message, &z, weights[&message.id], &mut layout);
        }
        (layout, order.into_iter().rev().collect(), exact)
    }

    /// Puts a variable `z` conditional standard deviations from its conditional mean.
    fn generate(&self, message: &Message, z: &Form, weight: f64, layout: &mut Layout) {
        let Layout { graph, values, unbounded, ln_jacobian } = layout;
        let prior = self.model.variables[&message.id].gaussian().expect("a standardised prior has a gaussian");
        let [mean, precision] = prior.map(|term| graph.lower(&term, values));
        let sd = conditional_sd(graph, &message.information, &scaled(weight, &precision));
        let at_mean = plus(graph.mul(&message.information, &mean), 1.0, &message.level);
        let pull =
            message.slopes.iter().fold(at_mean, |sum, (id, slope)| plus(sum, 1.0, &graph.mul(slope, &unbounded[*id])));
        let standard = plus(z.clone(), -1.0, &graph.mul(&sd, &pull));
        let offset = graph.mul(&sd, &standard);
        ln_jacobian.add(&graph.unary(Unary::Ln, &sd), 1.0);
        // The mean stays open, so that it cancels in the prior's density.
        let u = plus(mean, 1.0, &graph.closed(&offset));
        layout.place(message.id, u, &self.bounds[message.id]);
    }
}
