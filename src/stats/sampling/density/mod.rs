//! A model's log density, compiled in coordinates that are easy to sample.
//!
//! A *plain* variable has a coordinate that is mapped onto its range. A *standardised* one has as
//! its coordinate the distance from its approximate conditional posterior mean, in conditional
//! standard deviations. That is the non-centred form where the data are weak, the centred form
//! where they are strong, and a decorrelated one for regression coefficients. In a linear model
//! with normal errors those coordinates are exactly independent standard normals.

mod bounds;
mod discrete;
mod eliminate;
mod gaussian;
mod graph;
mod line;
mod program;
mod standardise;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use bounds::Bounds;
use discrete::{Choices, Conditional};
use graph::{Form, Graph, Node, constant, plus};
use program::{Program, Slots};

use crate::stats::term::{Binary, Unary};
use crate::stats::{Answer, Family, Model, Random, Term, VarId};

/// A model with no vector variables, whose ids count from 0, and what every compilation of it shares.
#[derive(Clone)]
pub struct Plan<'a> {
    pub model: &'a Model,
    pub bounds: Vec<Bounds>,
    choices: Choices,
    /// The log density is their sum.
    factors: Vec<Term>,
    plain: Vec<VarId>,
    standardised: BTreeSet<VarId>,
}

pub struct Density<'a> {
    pub plan: &'a Plan<'a>,
    /// The variable of each coordinate, the plain ones first.
    pub ids: Vec<VarId>,
    /// Whether compiling at a better typical point would change nothing.
    pub exact: bool,
    /// Whether the density has steps, other than at the edge of its support.
    pub stepped: bool,
    /// The log density, and the part of it that is infinite outside the support.
    ln_density: Program,
    /// Each variable, each variable on its unbounded scale, and the weights of the conditionals.
    report: Program,
    conditionals: Vec<Conditional>,
}

/// The formulas for the variables, so far.
#[derive(Clone)]
struct Layout {
    graph: Graph,
    values: Vec<Form>,
    unbounded: Vec<Form>,
    ln_jacobian: Form,
}

impl<'a> Plan<'a> {
    /// With every variable plain.
    pub fn as_written(model: &'a Model) -> Answer<Self> {
        let (choices, supports) = (Choices::of(model)?, model.supports());
        let supports = |id| supports[&id];
        let priors = model
            .variables
            .iter()
            .map(|(id, dist)| (dist.conditions(&supports), dist.ln_density(&Term::Var(*id), &supports)));
        let likelihoods =
            model.factors.iter().map(|factor| (factor.conditions(&supports), factor.ln_density(&supports)));
        let factors = priors.chain(likelihoods).map(|(conditions, ln)| match &conditions[..] {
            [] => ln,
            // With an argument out of range the formula may be undefined, which `Max` passes over.
            conditions => {
                Term::binary(Binary::Max, ln, f64::NEG_INFINITY.into()) + Term::sum(conditions.iter().map(Term::ln))
            }
        });
        Ok(Self {
            model,
            bounds: Bounds::of_all(model, true),
            factors: factors.collect(),
            plain: model.variables.keys().copied().filter(|id| !choices.contains(*id)).collect(),
            standardised: BTreeSet::new(),
            choices,
        })
    }

    /// With bounds that are all numbers, if that makes a difference.
    pub fn loosened(&self) -> Option<Self> {
        let bounds = Bounds::of_all(self.model, false);
        (bounds != self.bounds).then(|| Self { bounds, ..self.clone() })
    }

    /// The value at which the sum over a count with no upper end stops.
    pub fn cut(&self, id: VarId) -> Option<f64> {
        self.choices.last(id).filter(|_| self.model.variables[&id].bounds()[1] == Term::Const(f64::INFINITY))
    }

    pub fn plain_count(&self) -> usize {
        self.plain.len()
    }

    pub fn has_flat_prior(&self, id: VarId) -> bool {
        self.model.variables[&id].family == Family::Flat
    }

    /// With the plain variables in place, and the others pending.
    fn layout(&self, typical: &[f64]) -> Layout {
        let unknown = vec![constant(f64::NAN); self.bounds.len()];
        let mut layout =
            Layout { graph: Graph::default(), values: unknown.clone(), unbounded: unknown, ln_jacobian: constant(0.0) };
        for (coordinate, id) in self.plain.iter().enumerate() {
            let u = layout.graph.leaf(Node::Input(coordinate), typical[*id]);
            layout.place(*id, u, &self.bounds[*id]);
        }
        for id in &self.standardised {
            let u = layout.graph.leaf(Node::Pending(*id), typical[*id]);
            layout.values[*id] = self.bounds[*id].place(&u, &mut layout.graph, &layout.values).0;
        }
        layout
    }

    /// `typical` is a point of high density, as [`Density::unbounded`] gives it.
    pub fn compile(&'a self, typical: Option<&[f64]>) -> Answer<Density<'a>> {
        let (layout, generated, exact) = self.standardised_layout(typical);
        let Layout { mut graph, values, unbounded, ln_jacobian } = layout;
        let (ln_joint, conditionals, weights) = self.choices.sum_out(&self.factors, &mut graph, &values)?;
        let ids = [&self.plain[..], &generated].concat();
        let (constraints, inside) = split_constraints(plus(ln_joint, 1.0, &ln_jacobian), &graph);
        let smooth_part = graph.node(&inside);
        let needed = graph.needed_by(&[smooth_part]);
        let stepped = graph.nodes.iter().zip(needed).any(|(node, needed)| needed && compares(node));
        let ln_density = [graph.node(&plus(inside, 1.0, &constraints)), graph.node(&constraints)];
        let report: Vec<usize> = values.iter().chain(&unbounded).chain(&weights).map(|form| graph.node(form)).collect();
        let [ln_density, report] = [&ln_density[..], &report].map(|outputs| Program::new(&graph, ids.len(), outputs));
        Ok(Density { plan: self, ids, exact, stepped, ln_density, report, conditionals })
    }
}

impl Layout {
    fn place(&mut self, id: VarId, u: Form, bounds: &Bounds) {
        let (value, ln_derivative) = bounds.place(&u, &mut self.graph, &self.values);
        self.ln_jacobian.add(&ln_derivative, 1.0);
        (self.values[id], self.unbounded[id]) = (value, u);
    }
}

fn compares(node: &Node) -> bool {
    matches!(node, Node::Binary(op, ..) if op.compares())
}

/// The logarithms of conditions in a sum, and the rest of it.
fn split_constraints(sum: Form, graph: &Graph) -> (Form, Form) {
    let is_constraint =
        |node: usize| matches!(graph.nodes[node], Node::Unary(Unary::Ln, x) if compares(&graph.nodes[x]));
    let (constraints, rest) = sum.slopes.into_iter().partition(|(node, _)| is_constraint(*node));
    (Form { constant: 0.0, slopes: constraints }, Form { constant: sum.constant, slopes: rest })
}

impl Density<'_> {
    pub fn dimension(&self) -> usize {
        self.ids.len()
    }

    /// The work of one gradient, roughly in multiplications.
    pub fn cost(&self) -> usize {
        self.ln_density.cost()
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { density: self, ln_density: self.ln_density.slots(), report: self.report.slots(), spent: 0 }
    }
}

/// One thread's means of evaluating a density.
pub struct Evaluator<'a> {
    pub density: &'a Density<'a>,
    ln_density: Slots,
    report: Slots,
    /// Evaluations so far.
    pub spent: usize,
}

impl Evaluator<'_> {
    /// The log density, which is NaN where it overflows.
    pub fn ln_density(&mut self, point: &[f64]) -> f64 {
        self.spent += 1;
        self.density.ln_density.run(point, &mut self.ln_density);
        self.density.ln_density.output(0, &self.ln_density)
    }

    /// At the point last given to [`Self::log density`].
    pub fn gradient(&mut self) -> &[f64] {
        self.density.ln_density.gradient(&mut self.ln_density)
    }

    /// Whether the point last given to [`Self::log density`] is one that the model rules out.
    pub fn is_outside(&self) -> bool {
        self.density.ln_density.output(1, &self.ln_density) == f64::NEG_INFINITY
    }

    /// Every variable at a point. The discrete ones are drawn given the others.
    pub fn values(&mut self, point: &[f64], random: &mut Random, values: &mut [f64]) {
        let Density { report, conditionals, plan, .. } = self.density;
        report.run(point, &mut self.report);
        let (output, first_weight) = (|index| report.output(index, &self.report), 2 * values.len());
        values.iter_mut().enumerate().for_each(|(id, value)| *value = output(id));
        plan.choices.draw(conditionals, |index| output(first_weight + index), random, values);
    }

    /// Each continuous variable on the scale where it has no bounds.
    pub fn unbounded(&mut self, point: &[f64]) -> Vec<f64> {
        let count = self.density.plan.bounds.len();
        self.density.report.run(point, &mut self.report);
        (count..2 * count).map(|index| self.density.report.output(index, &self.report)).collect()
    }
}
