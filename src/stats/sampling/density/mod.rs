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
mod evaluator;
mod gaussian;
mod standardise;
mod switches;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use bounds::Bounds;
use discrete::{Choices, Conditional};
pub use evaluator::{Evaluator, Reporter};
pub use switches::{Setting, Switches};

use crate::stats::graph::{Form, Graph, Node, Program, Slots, constant, plus};
use crate::stats::term::{Binary, Unary};
use crate::stats::{Answer, Dist, Family, Model, Term, VarId};

/// A model with no vector variables, whose ids count from 0, and what every compilation of it shares.
#[derive(Clone)]
pub struct Plan<'a> {
    pub model: &'a Model,
    pub bounds: Vec<Bounds>,
    pub switches: Switches,
    choices: Choices,
    /// The log density is their sum: one for each variable's prior, and then one for each factor.
    parts: Vec<Part>,
    plain: Vec<VarId>,
    standardised: BTreeSet<VarId>,
}

#[derive(Clone)]
pub struct Part {
    ln: Term,
    /// Its discrete unknowns that are summed out.
    summed: Vec<VarId>,
}

/// Its inputs are the coordinates and then the switches.
pub struct Density<'a> {
    pub plan: &'a Plan<'a>,
    /// The variable of each coordinate, the plain ones first.
    pub ids: Vec<VarId>,
    /// Whether compiling at a better typical point would change nothing.
    pub exact: bool,
    /// Whether the density has steps, other than at the edge of its support.
    pub stepped: bool,
    /// The log density, and the part of it that is infinite outside the support.
    pub program: Program,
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
    /// With every continuous variable plain, and every discrete one summed out.
    pub fn as_written(model: &'a Model) -> Answer<Self> {
        Ok(Self::of(model, Choices::of(model)?, Switches::default()))
    }

    fn with_switches(model: &'a Model) -> Answer<Self> {
        let mut choices = Choices::of(model)?;
        let switches = Switches::take(model, &mut choices)?;
        Ok(Self::of(model, choices, switches))
    }

    fn of(model: &'a Model, choices: Choices, switches: Switches) -> Self {
        let supports = Vec::from_iter(model.supports().into_values());
        let supports = |id: VarId| supports[id];
        let prior =
            |(id, dist): (&VarId, &Dist)| (dist.conditions(&supports), dist.ln_density(&Term::Var(*id), &supports));
        let likelihoods =
            model.factors.iter().map(|factor| (factor.conditions(&supports), factor.ln_density(&supports)));
        let parts = model.variables.iter().map(prior).chain(likelihoods).map(|(conditions, ln)| {
            let constraints = Term::sum(conditions.iter().map(Term::ln));
            let mut summed = if choices.0.is_empty() { BTreeSet::new() } else { (&ln + &constraints).variables() };
            summed.retain(|id| choices.contains(*id));
            // With an argument out of range the formula may be undefined, which would spoil a sum. `Max` passes over it.
            let is_safe = conditions.is_empty() || summed.is_empty();
            let ln = if is_safe { ln } else { Term::binary(Binary::Max, ln, f64::NEG_INFINITY.into()) };
            Part { ln: ln + constraints, summed: summed.into_iter().collect() }
        });
        Self {
            model,
            bounds: Bounds::of_all(model, true),
            parts: parts.collect(),
            plain: model.variables.iter().filter(|(_, dist)| !dist.is_discrete()).map(|(id, _)| *id).collect(),
            standardised: BTreeSet::new(),
            choices,
            switches,
        }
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

    /// The range of each variable, less what the data plainly rule out.
    pub fn supports(&self) -> Vec<(f64, f64)> {
        let mut supports: Vec<(f64, f64)> = Vec::new();
        for (Bounds([lo, hi]), widest) in self.bounds.iter().zip(self.model.supports().into_values()) {
            let [lo, hi] = [lo, hi].map(|bound| bound.range(&|id| supports[id]));
            supports.push((lo.0.max(widest.0), hi.1.min(widest.1)));
        }
        supports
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
        let inputs = self.plain.len() + self.standardised.len()..;
        for ((id, value), input) in self.switches.ids.iter().zip(self.switches.full()).zip(inputs) {
            layout.values[*id] = layout.graph.switch(input, value);
        }
        for (coordinate, id) in self.plain.iter().enumerate() {
            let u = layout.graph.input(coordinate, typical[*id]);
            layout.place(*id, u, &self.bounds[*id]);
        }
        for id in &self.standardised {
            let u = layout.graph.pending(*id, typical[*id]);
            layout.values[*id] = self.bounds[*id].place(&u, &mut layout.graph, &layout.values).0;
        }
        layout
    }

    /// `typical` is a point of high density, as [`Evaluator::unbounded`] gives it.
    pub fn compile(&'a self, typical: Option<&[f64]>) -> Answer<Density<'a>> {
        let (layout, generated, exact) = self.standardised_layout(typical);
        let Layout { mut graph, values, unbounded, ln_jacobian } = layout;
        let (ln_joint, conditionals, weights) = self.choices.sum_out(&self.parts, &mut graph, &values)?;
        let ids = [&self.plain[..], &generated].concat();
        let (constraints, inside) = split_constraints(plus(ln_joint, 1.0, &ln_jacobian), &graph);
        let smooth_part = graph.node(&inside);
        let needed = graph.needed_by(&[smooth_part]);
        let stepped =
            (0..needed.len()).any(|node| needed[node] && graph.nodes[node].compares() && graph.is_continuous(node));
        let ln_density = [graph.node(&plus(inside, 1.0, &constraints)), graph.node(&constraints)];
        let report: Vec<usize> = values.iter().chain(&unbounded).chain(&weights).map(|form| graph.node(form)).collect();
        let inputs = ids.len() + self.switches.ids.len();
        let [program, report] = [&ln_density[..], &report].map(|outputs| Program::new(&graph, inputs, outputs));
        Ok(Density { plan: self, ids, exact, stepped, program, report, conditionals })
    }
}

impl Layout {
    fn place(&mut self, id: VarId, u: Form, bounds: &Bounds) {
        let (value, ln_derivative) = bounds.place(&u, &mut self.graph, &self.values);
        self.ln_jacobian.add(&ln_derivative, 1.0);
        (self.values[id], self.unbounded[id]) = (value, u);
    }
}

/// The logarithms of conditions in a sum, and the rest of it.
fn split_constraints(sum: Form, graph: &Graph) -> (Form, Form) {
    let is_constraint =
        |node: usize| matches!(graph.nodes[node], Node::Unary(Unary::Ln, x) if graph.nodes[x].compares());
    let (constraints, rest) = sum.slopes.into_iter().partition(|(node, _)| is_constraint(*node));
    (Form { constant: 0.0, slopes: constraints }, Form { constant: sum.constant, slopes: rest })
}

impl Density<'_> {
    pub fn dimension(&self) -> usize {
        self.ids.len()
    }

    /// The work of one gradient, roughly in multiplications.
    pub fn cost(&self) -> usize {
        self.program.cost()
    }

    /// Likewise of one step of a chain. For all the chains together, each takes about a nanosecond.
    pub fn step_cost(&self) -> usize {
        self.cost() + 30 * self.dimension() + 500
    }

    /// The log density in one lane, which is NaN where it overflows.
    pub fn ln_density<const N: usize>(&self, slots: &Slots<N>, lane: usize) -> f64 {
        if self.is_outside(slots, lane) { f64::NEG_INFINITY } else { self.program.output(0, slots)[lane] }
    }

    /// Whether the point in one lane is one that the model rules out.
    pub fn is_outside<const N: usize>(&self, slots: &Slots<N>, lane: usize) -> bool {
        self.program.output(1, slots)[lane] == f64::NEG_INFINITY
    }
}
