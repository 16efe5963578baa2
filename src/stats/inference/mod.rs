//! A model with its posterior, solved component by component as questions arrive.

mod counts;
mod degenerate;
mod elpd;
mod fitted;
mod given;
mod hypothesis;
mod joint;
mod named;
mod pooling;
mod prior;
mod probe;
mod sampled;

use std::borrow::Cow;
use std::cell::{OnceCell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use elpd::{Criterion, Elpd, Prediction};
pub use pooling::Pooling;

use given::Selection;

use super::law::{Atoms, Mixture, SharedLaw};
use super::likelihood::Maximum;
use super::query::Network;
use super::sampling::{Draws, Fit, Length, Runs};
use super::solve::{Node, Solution, solve};
use super::term::{Binary, Shape};
use super::{Answer, Dist, Estimate, Factor, Family, Fault, Marginal, Method, Model, Role, Term, VarId};

/// An argument may be out of range with this probability, which is below any method's accuracy.
const NEGLIGIBLE: f64 = 1e-8;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The best method that may be used.
    pub best: Method,
    pub seed: u64,
    pub length: Length,
    /// Shared by whoever should not sample the same model twice.
    pub runs: Arc<Runs>,
}

/// Variables and factors are added first. Once [`seal`](Self::seal)ed, it takes only
/// variables, which are then predictions.
#[derive(Default)]
pub struct Inference {
    settings: Settings,
    may_sample: bool,
    model: RefCell<Model>,
    components: OnceCell<Components>,
    /// For each variable, its copy that no data inform.
    prior_copies: RefCell<FxHashMap<VarId, VarId>>,
    laws: RefCell<FxHashMap<Term, Answer<(SharedLaw, Method)>>>,
    draws: RefCell<FxHashMap<Term, Answer<Rc<Draws>>>>,
    pub(super) maxima: RefCell<FxHashMap<Term, Answer<Maximum>>>,
    /// Whether each difference that has been asked about is never negative.
    ordered: RefCell<FxHashMap<Term, bool>>,
    /// Of the variables whose bounds follow others, before any event narrows them.
    supports: RefCell<FxHashMap<VarId, (f64, f64)>>,
    /// The predictions whose arguments have been found to stay in range.
    checked: RefCell<BTreeSet<VarId>>,
    selection: Option<Box<Selection>>,
}

struct Components {
    all: Vec<Component>,
    of_variable: FxHashMap<VarId, usize>,
}

struct Component {
    model: Model,
    solution: OnceCell<Answer<Solution>>,
    fit: OnceCell<Answer<Fit>>,
}

impl Component {
    fn has(&self, role: Role) -> bool {
        self.model.factors.iter().any(|factor| factor.tag.role == role)
    }
}

impl Inference {
    pub fn new(settings: Settings) -> Self {
        Self { settings, may_sample: true, ..Self::default() }
    }

    /// A sealed inference on a whole model, whose ids are kept.
    pub fn of(model: Model, settings: Settings) -> Self {
        let inference = Self { model: RefCell::new(model), ..Self::new(settings) };
        inference.seal();
        inference
    }

    /// Likewise, for a side question that is not worth a run: it fails where it would sample.
    pub fn unsampled(model: Model) -> Self {
        Self { may_sample: false, ..Self::of(model, Settings::default()) }
    }

    /// Adds a variable and gives its id.
    pub fn add(&self, dist: Dist) -> VarId {
        if let Some(selection) = &self.selection {
            selection.base.add(dist.clone());
        }
        let variables = &mut self.model.borrow_mut().variables;
        let id = variables.last_key_value().map_or(0, |(id, _)| id + 1);
        variables.insert(id, dist);
        id
    }

    pub fn add_factor(&self, factor: Factor) {
        self.model.borrow_mut().factors.push(factor);
    }

    pub fn seal(&self) {
        self.components.get_or_init(|| {
            self.copy_prior_factors();
            let all: Vec<Component> = self
                .model
                .borrow()
                .components()
                .into_iter()
                .map(|model| Component { model, solution: OnceCell::new(), fit: OnceCell::new() })
                .collect();
            let of_variable = all
                .iter()
                .enumerate()
                .flat_map(|(index, component)| component.model.variables.keys().map(move |id| (*id, index)))
                .collect();
            Components { all, of_variable }
        });
    }

    pub fn is_sealed(&self) -> bool {
        self.components.get().is_some()
    }

    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    fn component_index(&self, id: VarId) -> Option<usize> {
        self.components.get()?.of_variable.get(&id).copied()
    }

    fn all_components(&self) -> &[Component] {
        self.components.get().map_or(&[], |components| &components.all)
    }

    /// The independent component of the model that holds a variable. `None` if no data inform it.
    pub fn component(&self, id: VarId) -> Option<&Model> {
        Some(&self.all_components()[self.component_index(id)?].model)
    }

    fn solution<'a>(&self, component: &'a Component) -> Answer<&'a Solution> {
        let solved = || {
            degenerate::require_none(&component.model)?;
            if self.settings.best == Method::Mcmc && !component.model.variables.is_empty() {
                Err(Fault::NeedsSampling)
            } else {
                match solve(&component.model, self.settings.best) {
                    // Draws can be selected where an event's edge is too much for quadrature.
                    Err(Fault::Inaccurate) if self.selection.is_some() => Err(Fault::NeedsSampling),
                    solved => solved,
                }
            }
        };
        component.solution.get_or_init(solved).as_ref().map_err(Fault::clone)
    }

    pub fn marginal(&self, term: &Term) -> Marginal<'_> {
        Marginal::new(self, term.clone())
    }

    /// The predictions that the terms depend on, and the components that those and the terms touch.
    pub(super) fn reach<'a>(
        &self,
        terms: impl IntoIterator<Item = &'a Term>,
    ) -> (BTreeMap<VarId, Dist>, BTreeSet<usize>) {
        let (mut predictions, mut components) = (BTreeMap::new(), BTreeSet::new());
        let mut pending = Vec::from_iter(terms.into_iter().flat_map(Term::variables));
        while let Some(id) = pending.pop() {
            match self.component_index(id) {
                Some(index) => drop(components.insert(index)),
                None => drop(predictions.entry(id).or_insert_with(|| {
                    let dist = self.model().variables[&id].clone();
                    pending.extend(dist.parents());
                    dist
                })),
            }
        }
        (predictions, components)
    }

    /// The posterior of a term's variables, as weighted networks that are not yet simplified.
    fn networks(&self, term: &Term) -> Answer<(Vec<(f64, Network)>, Method)> {
        let (predictions, components) = self.reach([term]);
        for (id, dist) in predictions.iter().filter(|(id, _)| !self.checked.borrow().contains(*id)) {
            self.require(dist.conditions(&|parent| self.support(parent)), Fault::BadArguments(*id))?;
            self.checked.borrow_mut().insert(*id);
        }
        if self.simulates_prior(&term.variables()) {
            return Err(Fault::NeedsSampling);
        }
        let joint = match Vec::from_iter(components)[..] {
            [only] => Cow::Borrowed(self.solution(&self.all_components()[only])?),
            ref several => {
                let join = |joint: Solution, index: &usize| joint.and(self.solution(&self.all_components()[*index])?);
                Cow::Owned(several.iter().try_fold(Solution::unit(), join)?)
            }
        };
        let total = joint.ln_evidence();
        let networks = joint.branches.iter().map(|branch| {
            let fixed = |id| branch.values.get(&id).cloned();
            let node =
                |id| branch.nodes.get(&id).cloned().unwrap_or_else(|| Node::Named(predictions[&id].substitute(&fixed)));
            let network = Network::new(term.substitute(&fixed), node);
            let flat = network.all_named().find(|(_, dist)| dist.family == Family::Flat).map(|(id, _)| id);
            flat.map_or(Ok(((branch.ln_weight - total).exp(), network)), |id| Err(Fault::Improper(id)))
        });
        Ok((networks.collect::<Answer<_>>()?, joint.method))
    }

    /// Answers one question of each case of the posterior.
    fn by_case<T>(
        &self,
        term: &Term,
        ask: impl Fn(&Network) -> Answer<(T, Method)>,
    ) -> Answer<(Vec<(f64, T)>, Method)> {
        let (networks, mut method) = self.networks(term)?;
        // A variable that stands for a sum has no name, so the last of its parts takes the blame.
        let blame = |fault| match (fault, term.variables().pop_last()) {
            (Fault::BadArguments(id), Some(last)) if !self.model().variables.contains_key(&id) => {
                Fault::BadArguments(last)
            }
            (fault, _) => fault,
        };
        let mut answers = Vec::new();
        for (weight, network) in networks {
            for (share, case) in network.cases() {
                let (answer, needed) = ask(&case).map_err(blame)?;
                method = method.max(needed);
                answers.push((weight * share, answer));
            }
        }
        Ok((answers, method))
    }

    /// The widest support of a variable under its prior.
    pub fn support(&self, id: VarId) -> (f64, f64) {
        let model = self.model();
        let dist = &model.variables[&id];
        let support = match dist.bounds() {
            [Term::Const(lo), Term::Const(hi)] => (lo, hi),
            _ => {
                let known = self.supports.borrow().get(&id).copied();
                let support = known.unwrap_or_else(|| dist.support(&|parent| self.support(parent)));
                self.supports.borrow_mut().insert(id, support);
                support
            }
        };
        let is_continuous = |_: &&Selection| dist.values().is_some() && !dist.is_discrete();
        self.selection.as_deref().filter(is_continuous).map_or(support, |selection| selection.narrowed(id, support))
    }

    /// Fails with `fault` unless each condition is all but certain.
    fn require(&self, conditions: Vec<Term>, fault: Fault) -> Answer<()> {
        for condition in conditions {
            match self.probability(&condition.complement()) {
                Ok(chance) if chance.value > NEGLIGIBLE => return Err(fault),
                Ok(_) | Err(Fault::Inaccurate) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    /// By the exact method or quadrature.
    pub(super) fn law(&self, term: &Term) -> Answer<(SharedLaw, Method)> {
        if let Some(known) = self.laws.borrow().get(term) {
            return known.clone();
        }
        let found = self
            .require(term.conditions(&|id| self.support(id)), Fault::Undefined)
            .and_then(|()| self.by_case(term, Network::law));
        let found = found.map(|(parts, method)| (Mixture::of(parts), method));
        self.laws.borrow_mut().insert(term.clone(), found.clone());
        found
    }

    /// The posterior probability of a condition. It is 1 only if the condition is certain.
    pub fn probability(&self, event: &Term) -> Answer<Estimate> {
        if let Some(chance) = self.selection.as_ref().and_then(|selection| selection.probability(event)) {
            return Ok(chance);
        }
        let compared = event.conditions(&|id| self.support(id));
        self.require(compared, Fault::Undefined)?;
        let mut chance = match self.solved_probability(event) {
            Err(Fault::NeedsSampling) => return Ok(self.draws(event)?.chance(|holds| holds == 1.0)),
            found => found?,
        };
        if chance.value > 1.0 - NEGLIGIBLE {
            let rest = self.solved_probability(&event.complement()).map_or(1.0 - chance.value, |rest| rest.value);
            let is_open = rest > 0.0 || self.cuts_support(event);
            chance = if is_open { chance.all_but(rest) } else { Estimate { value: 1.0, ..chance } };
        }
        Ok(chance)
    }

    fn solved_probability(&self, event: &Term) -> Answer<Estimate> {
        let (chances, method) = self.by_case(event, Network::probability)?;
        Ok(Estimate::new(chances.iter().map(|(weight, chance)| weight * chance).sum::<f64>().min(1.0), method))
    }

    /// Whether an inequality can fail, though perhaps with a probability that underflows.
    fn cuts_support(&self, event: &Term) -> bool {
        let Some(Shape::Binary(Binary::Less | Binary::LessOrEqual, sides)) = event.shape() else { return false };
        let support = |term: &Term| {
            self.law(term).ok().filter(|(law, _)| law.atoms() == Atoms::None).map(|(law, _)| law.support())
        };
        match sides {
            [term @ Term::Var(_), Term::Const(edge)] => support(term).is_some_and(|(_, hi)| hi > *edge),
            [Term::Const(edge), term @ Term::Var(_)] => support(term).is_some_and(|(lo, _)| lo < *edge),
            _ => false,
        }
    }

    /// The log marginal likelihood of all the data. A prior with a factor in it is normalised.
    pub fn ln_evidence(&self) -> Answer<Estimate> {
        let informed = Vec::from_iter(self.all_components().iter().filter(|component| component.has(Role::Data)));
        let mut normalisers = BTreeSet::new();
        for (id, dist) in informed.iter().flat_map(|component| &component.model.variables) {
            match self.prior_copies.borrow().get(id).and_then(|copy| self.component_index(*copy)) {
                Some(index) => drop(normalisers.insert(index)),
                None if dist.family == Family::Flat => return Err(Fault::Improper(*id)),
                None => {}
            }
        }
        let normalisers = normalisers.into_iter().map(|index| (&self.all_components()[index], -1.0));
        let mut signed = informed.into_iter().map(|component| (component, 1.0)).chain(normalisers);
        signed.try_fold(Estimate::exact(0.0), |sum, (component, sign)| {
            let own = match self.solution(component) {
                Err(Fault::NeedsSampling) => self.sampled_evidence(component)?,
                found => found.map(|solution| Estimate::new(solution.ln_evidence(), solution.method))?,
            };
            Ok(Estimate::derived(sum.value + sign * own.value, [(sum, 1.0), (own, 1.0)]))
        })
    }
}
