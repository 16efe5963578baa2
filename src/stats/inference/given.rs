//! The same model, given an event.

use std::cell::RefCell;

use super::Inference;
use crate::stats::axis::Axis;
use crate::stats::family::{Joint, unfold};
use crate::stats::term::{Binary, Shape};
use crate::stats::{Answer, Dist, Estimate, Factor, FactorKind, Fault, Method, Model, Role, Tag, Term, VarId};

/// An event that an inference takes as given, and the inference without it. Draws come from that
/// one, and those in which the event fails are dropped.
pub(super) struct Selection {
    pub base: Inference,
    pub event: Term,
    chance: Estimate,
}

impl Inference {
    /// The same model given an event, which is 1 or 0. Its variables keep their ids. An event
    /// `variable == number` observes the variable, so it may be a continuous one.
    pub fn given(&self, event: &Term) -> Answer<Self> {
        if let Some(Selection { base, event: earlier, .. }) = self.selection.as_deref() {
            return base.given(&both(earlier, event));
        }
        let (mut base, mut rest) = (self.of_model(self.model().clone()), Vec::new());
        for part in conjuncts(event) {
            match point(part).filter(|(id, _)| base.can_observe(*id)) {
                Some((id, value)) => base = base.observing(id, value)?,
                None => rest.push(part),
            }
        }
        let Some(event) = rest.iter().copied().cloned().reduce(|a, b| both(&a, &b)) else { return Ok(base) };
        let chance = base.possible(&event)?;
        let mut model = base.model().clone();
        let tag = Tag { role: Role::Condition, ..Tag::default() };
        model
            .factors
            .extend(rest.into_iter().map(|part| Factor { kind: FactorKind::constraint(part), tag: tag.clone() }));
        Ok(Self { selection: Some(Box::new(Selection { base, event, chance })), ..self.of_model(model) })
    }

    /// The same variables and priors with other data, such as some of the [points](Factor::points) of these.
    pub fn with_data(&self, data: impl IntoIterator<Item = Factor>) -> Self {
        let mut model = self.model().clone();
        model.factors.retain(|factor| factor.tag.role == Role::Prior);
        model.factors.extend(data);
        self.of_model(model)
    }

    fn of_model(&self, model: Model) -> Self {
        let inference = Self {
            may_sample: self.may_sample,
            model: RefCell::new(model),
            prior_copies: self.prior_copies.clone(),
            ..Self::new(self.settings.clone())
        };
        inference.seal();
        inference
    }

    /// The probability of an event, which must not be 0.
    fn possible(&self, event: &Term) -> Answer<Estimate> {
        match self.probability(event)? {
            chance if chance.value > 0.0 => Ok(chance),
            Estimate { below: Some(_), .. } if !is_point(event, self) => Err(Fault::BeyondDraws),
            _ => Err(Fault::NullEvent),
        }
    }

    /// To select the draws with one value of a count is quicker than a new run.
    fn can_observe(&self, id: VarId) -> bool {
        let dist = self.model().variables[&id].clone();
        let is_solved = |index: &usize| self.solution(&self.all_components()[*index]).is_ok();
        match dist.joint() {
            Some(joint) => joint == Joint::MVNormal,
            None => !dist.is_discrete() || self.reach([&Term::Var(id)]).1.iter().all(is_solved),
        }
    }

    /// The same model with a variable observed. It stays, as a point mass that nothing depends on.
    pub fn observing(&self, id: VarId, value: f64) -> Answer<Self> {
        if self.selection.is_some() || self.model().variables[&id].joint().is_some_and(|joint| joint != Joint::MVNormal)
        {
            return self.given(&Term::binary(Binary::Equal, Term::Var(id), value.into()));
        }
        let mut model = self.model().clone();
        if model.variables[&id].is_discrete() {
            self.possible(&Term::binary(Binary::Equal, Term::Var(id), value.into()))?;
        }
        let mut vector = model.siblings(id).map(|id| (id, model.variables[&id].clone())).collect();
        unfold(&mut vector);
        model.variables.extend(vector);
        let mut model = model.given(id, value);
        model.variables.insert(id, Dist::point(value));
        if !model.factors.iter().all(Factor::is_possible) {
            return Err(Fault::NullEvent);
        }
        let inference = self.of_model(model);
        let is_ruled_out = |component| matches!(inference.solution(component), Err(Fault::Impossible(_)));
        let mut touched = inference.all_components().iter().filter(|component| component.has(Role::Condition));
        if touched.any(is_ruled_out) { Err(Fault::NullEvent) } else { Ok(inference) }
    }
}

impl Selection {
    /// As a ratio of probabilities, if neither takes draws.
    pub fn probability(&self, event: &Term) -> Option<Estimate> {
        let is_solved = |chance: &Estimate| chance.method != Method::Mcmc;
        let given = Some(self.chance).filter(is_solved)?;
        let joint = self.base.probability(&both(event, &self.event)).ok().filter(is_solved)?;
        Some(Estimate::new((joint.value / given.value).min(1.0), joint.method.max(given.method)))
    }

    /// What the event leaves of a continuous variable's support.
    pub fn narrowed(&self, id: VarId, support: (f64, f64)) -> (f64, f64) {
        let own = conjuncts(&self.event).into_iter().filter(|part| part.variables().iter().eq([&id]));
        let own: Vec<Term> = own.map(|part| part.substitute(&|_| Some(Term::Var(0)))).collect();
        let stretches = Term::stretches_where(&own, 0, &[f64::NAN], support, &|| Axis::grid(support, &[]));
        stretches.first().zip(stretches.last()).map_or(support, |(first, last)| (first[0], last[1]))
    }
}

fn both(a: &Term, b: &Term) -> Term {
    Term::binary(Binary::Min, a.clone(), b.clone())
}

fn conjuncts(event: &Term) -> Vec<&Term> {
    match event.shape() {
        Some(Shape::Binary(Binary::Min, parts)) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![event],
    }
}

/// The variable and the number of an event `variable == number`.
fn point(event: &Term) -> Option<(VarId, f64)> {
    match event.shape()? {
        Shape::Binary(Binary::Equal, [Term::Var(id), Term::Const(x)] | [Term::Const(x), Term::Var(id)]) => {
            Some((*id, *x))
        }
        _ => None,
    }
}

/// Whether an event asks a continuous quantity for one value, which no number of draws would give.
fn is_point(event: &Term, inference: &Inference) -> bool {
    conjuncts(event).into_iter().any(|part| match part.shape() {
        Some(Shape::Binary(Binary::Equal, [a, b])) => !inference.is_discrete(&(a - b)),
        _ => false,
    })
}
