//! Solving one component of a model by the best method that applies.

mod branch;
mod conjugate;
mod gaussian;
mod linear;
mod vectors;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use conjugate::{as_beta, chance_of, scale_dist, scale_power};

use conjugate::Posterior;
pub use linear::{LinearModel, Quadratic};

use super::family::unfold;
use super::law::SharedLaw;
use super::quadrature::{self, Pair};
use super::special::ln_sum_exp;
use super::{Answer, Dist, Factor, Fault, Method, Model, Term, VarId, budget};

/// The effort that one component may take, counted in observations of exact updates.
const BUDGET: usize = 6_000_000;
/// The nanoseconds that one of those takes.
const EFFORT_WORK: usize = 100;
/// What a quadrature in one and in two dimensions counts as.
const QUADRATURE_COSTS: [usize; 2] = [2_000, 100_000];

/// A posterior, as a mixture over the values of its discrete unknowns.
#[derive(Clone)]
pub struct Solution {
    pub branches: Vec<Branch>,
    pub method: Method,
}

/// A recipe for the unknowns: each has a value or a distribution given others.
#[derive(Clone, Default)]
pub struct Branch {
    /// The log of this branch's share of the evidence.
    pub ln_weight: f64,
    /// Unknowns that are fixed here, or are functions of the nodes.
    pub values: BTreeMap<VarId, Term>,
    pub nodes: BTreeMap<VarId, Node>,
}

#[derive(Clone)]
pub enum Node {
    Named(Dist),
    Numeric(SharedLaw),
    /// One of two unknowns that were integrated together.
    Paired(Rc<Pair>),
}

impl Solution {
    fn only(branch: Branch, method: Method) -> Self {
        Self { branches: vec![branch], method }
    }

    /// The solution of a model with nothing in it.
    pub fn unit() -> Self {
        Self::only(Branch::default(), Method::Exact)
    }

    pub fn ln_evidence(&self) -> f64 {
        ln_sum_exp(self.branches.iter().map(|branch| branch.ln_weight))
    }

    /// The joint solution of two independent components.
    pub fn and(&self, other: &Self) -> Answer<Self> {
        if self.branches.len() * other.branches.len() > branch::MAX_BRANCHES {
            return Err(Fault::NeedsSampling);
        }
        let pairs = self.branches.iter().flat_map(|a| other.branches.iter().map(move |b| (a.clone(), b.clone())));
        let branches = pairs.map(|(mut a, b)| {
            a.ln_weight += b.ln_weight;
            a.values.extend(b.values);
            a.nodes.extend(b.nodes);
            a
        });
        Ok(Self { branches: branches.collect(), method: self.method.max(other.method) })
    }
}

/// Solves one of [`Model::components`], by `best` or a lesser method short of sampling.
pub fn solve(component: &Model, best: Method) -> Answer<Solution> {
    let solution = Solver { best, spent: Cell::new(0) }.component(component)?;
    if solution.ln_evidence() > f64::NEG_INFINITY {
        Ok(solution)
    } else {
        Err(Fault::Impossible(component.variables.keys().copied().collect()))
    }
}

struct Solver {
    best: Method,
    spent: Cell<usize>,
}

impl Solver {
    fn spend(&self, effort: usize) -> Answer<()> {
        self.spent.set(self.spent.get() + effort);
        budget::spend(EFFORT_WORK * effort);
        budget::check()?;
        if self.spent.get() > BUDGET { Err(Fault::NeedsSampling) } else { Ok(()) }
    }

    fn whole(&self, model: &Model) -> Answer<Solution> {
        self.spend(10 + model.factors.len() + model.variables.len())?;
        let supports = model.supports();
        let has_room = |dist: &Dist| dist.is_valid() && !dist.is_empty(&|id| supports[&id]);
        if !model.factors.iter().all(Factor::is_possible) || !model.variables.values().all(has_room) {
            return Err(Fault::Impossible(Vec::new()));
        }
        model
            .components()
            .iter()
            .try_fold(Solution::unit(), |solution, component| solution.and(&self.component(component)?))
            .map(|mut solution| {
                // Fixing a discrete unknown can leave another with no data; it keeps its prior.
                for branch in &mut solution.branches {
                    let solved = |id: &VarId| branch.nodes.contains_key(id) || branch.values.contains_key(id);
                    let left = model.variables.iter().filter(|(id, _)| !solved(id));
                    let left: Vec<_> = left
                        .map(|(id, dist)| (*id, Node::Named(dist.substitute(&|id| branch.values.get(&id).cloned()))))
                        .collect();
                    branch.nodes.extend(left);
                }
                solution
            })
    }

    fn component(&self, model: &Model) -> Answer<Solution> {
        let exact = |model: &Model, update: fn(&Model) -> Option<Answer<Posterior>>| {
            let posterior = (self.best == Method::Exact || model.variables.is_empty()).then(|| update(model))??;
            Some(posterior.map(|posterior| Solution::only(exact_branch(model, posterior), Method::Exact)))
        };
        if let Some(solution) = exact(model, conjugate::update) {
            return solution;
        }
        let (model, entries) = model.unfolded();
        let found = exact(&model, gaussian::update).or_else(|| branch::enumerate(self, &model));
        let mut solution = found.unwrap_or_else(|| self.integrate(&model))?;
        solution.branches.iter_mut().for_each(|branch| branch.values.extend(entries.clone()));
        Ok(solution)
    }

    fn integrate(&self, model: &Model) -> Answer<Solution> {
        let mut model = model.clone();
        let values = model.use_log_odds();
        let (model, ids) = (&model, Vec::from_iter(model.variables.keys().copied()));
        if ids.is_empty() {
            return Ok(Solution::only(exact_branch(model, Vec::new()), Method::Exact));
        }
        self.spend(*QUADRATURE_COSTS.get(ids.len() - 1).ok_or(Fault::NeedsSampling)?)?;
        let (node, ln_weight) = match ids[..] {
            [a, b] => {
                let pair = Rc::new(Pair::new(model, [a, b]));
                pair.marginal(0).map(|(_, ln)| (Node::Paired(pair), ln))?
            }
            _ => quadrature::single(model).map(|(law, ln)| (Node::Numeric(law), ln))?,
        };
        let nodes = ids.into_iter().map(|id| (id, node.clone())).collect();
        Ok(Solution::only(Branch { ln_weight, values, nodes }, Method::Quadrature))
    }
}

/// `posterior` lists parents before children. The evidence is likelihood times prior over
/// posterior at any one point, so no family needs a formula for it.
fn exact_branch(model: &Model, posterior: Posterior) -> Branch {
    let (mut before, mut after) = (model.variables.clone(), BTreeMap::from_iter(posterior.clone()));
    // A prior and its posterior unfold into the same variables, so their Jacobians cancel.
    let (_, entries) = (unfold(&mut before), unfold(&mut after).entries);
    let mut point = BTreeMap::new();
    for (id, dist) in posterior.iter().filter_map(|(id, _)| after.get_key_value(id)) {
        let centre = dist.law(&|parent| point[&parent]).map_or(f64::NAN, |law| law.guess().0);
        point.insert(*id, centre);
    }
    let ln_density = |variables: &BTreeMap<VarId, Dist>| -> f64 {
        variables.iter().filter_map(|(id, dist)| Some(dist.law(&|parent| point[&parent])?.ln_density(point[id]))).sum()
    };
    let at = |id| entries.get(&id).map_or_else(|| point[&id], |entry| entry.eval(&|id| point[&id]));
    let likelihood: f64 = model.factors.iter().map(|factor| factor.ln_density_at(&at)).sum();
    let ln_weight = likelihood + ln_density(&before) - ln_density(&after);
    let nodes = posterior.into_iter().map(|(id, dist)| (id, Node::Named(dist))).collect();
    Branch { ln_weight, values: BTreeMap::new(), nodes }
}
