//! A model as data: unknowns with distributions, and factors.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::family::{Family, LINE, unfold};
use super::term::Unary;
use super::{Dist, Factor, FactorKind, Observation, Role, Tag, Term, VarId};

/// A variable's parents have smaller ids than it has.
#[derive(Clone, Debug, Default, Hash)]
pub struct Model {
    pub variables: BTreeMap<VarId, Dist>,
    pub factors: Vec<Factor>,
}

impl Model {
    /// The widest support of each variable.
    pub fn supports(&self) -> BTreeMap<VarId, (f64, f64)> {
        let mut supports = BTreeMap::new();
        for (id, dist) in &self.variables {
            let support = dist.support(&|parent| supports[&parent]);
            supports.insert(*id, support);
        }
        supports
    }

    /// The factors that are data, and no part of a prior or a question.
    pub fn data(&self) -> impl Iterator<Item = &Factor> {
        self.factors.iter().filter(|factor| factor.tag.role == Role::Data)
    }

    /// Whether a variable's prior is flat, with no factor of the prior to shape it.
    pub fn is_improper(&self, id: VarId) -> bool {
        let shapes = |factor: &Factor| factor.tag.role == Role::Prior && factor.parents().contains(&id);
        self.variables[&id].family == Family::Flat && !self.factors.iter().any(shapes)
    }

    /// All the factors, if each is values that were seen exactly.
    pub fn observations(&self) -> Option<Vec<&Observation>> {
        self.factors.iter().map(Factor::observed).collect()
    }

    /// The log of the product of the factors, which is minus infinity where an argument is out of range.
    pub fn ln_likelihood(&self) -> Term {
        let supports = self.supports();
        let supports = |id| supports[&id];
        let constraints = self.factors.iter().flat_map(|factor| factor.conditions(&supports)).map(|holds| holds.ln());
        Term::sum(self.factors.iter().map(|factor| factor.ln_density(&supports)).chain(constraints))
    }

    /// The log of prior times likelihood, for a model that has been [unfolded](Self::unfolded).
    pub fn ln_joint(&self) -> Term {
        let supports = self.supports();
        let supports = |id| supports[&id];
        let priors = self.variables.iter().map(|(id, dist)| {
            dist.ln_density(&Term::Var(*id), &supports) + Term::sum(dist.conditions(&supports).iter().map(Term::ln))
        });
        Term::sum(priors) + self.ln_likelihood()
    }

    /// The same model with no vector variables, and the entries whose ids have come to stand for
    /// something else, in the new variables.
    pub fn unfolded(&self) -> (Self, BTreeMap<VarId, Term>) {
        let mut variables = self.variables.clone();
        let mut unfolding = unfold(&mut variables);
        let factors = self.factors.iter().flat_map(|factor| unfolding.factors(factor)).collect();
        (Self { variables, factors }, unfolding.entries)
    }

    /// Makes each logit-normal variable stand for its log-odds, which floats can follow where the
    /// variable itself rounds to 1. Gives each such variable in terms of its log-odds.
    pub fn use_log_odds(&mut self) -> BTreeMap<VarId, Term> {
        let mut chances = BTreeMap::new();
        for (id, dist) in &mut self.variables {
            *dist = dist.substitute(&|id| chances.get(&id).cloned());
            if dist.family == Family::LogitNormal {
                dist.family = Family::Normal;
                chances.insert(*id, Term::unary(Unary::InvLogit, Term::Var(*id)));
            }
        }
        if !chances.is_empty() {
            self.factors = self.factors_with(&|id| chances.get(&id).cloned());
        }
        chances
    }

    fn factors_with(&self, replace: &impl Fn(VarId) -> Option<Term>) -> Vec<Factor> {
        self.factors.iter().map(|factor| factor.substitute(replace)).collect()
    }

    /// The model in which a variable has been seen to take `value`.
    pub fn given(&self, variable: VarId, value: f64) -> Self {
        let replace = |id| (id == variable).then_some(Term::Const(value));
        let kind = match &self.variables[&variable] {
            flat if flat.family == Family::Flat => FactorKind::Formula(flat.ln_density(&value.into(), &|_| LINE)),
            dist => FactorKind::Observed(Observation::single(dist.clone(), value)),
        };
        let mut factors = self.factors_with(&replace);
        factors.push(Factor { kind, tag: Tag { role: Role::Condition, ..Tag::default() } });
        let others = self.variables.iter().filter(|(id, _)| **id != variable);
        Self { variables: others.map(|(id, dist)| (*id, dist.substitute(&replace))).collect(), factors }
    }

    /// The given variables with all their ancestors.
    pub fn ancestry(&self, variables: impl IntoIterator<Item = VarId>) -> BTreeSet<VarId> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(variables));
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.neighbours(id));
            }
        }
        found
    }

    /// The ids of the vector that a variable is an entry of; its own id if it stands alone.
    pub fn siblings(&self, id: VarId) -> Range<VarId> {
        let dist = &self.variables[&id];
        let first = id - dist.slot();
        first..first + dist.entries()
    }

    /// The entries of a vector share their parents, so the first speaks for all.
    fn neighbours(&self, id: VarId) -> Vec<VarId> {
        match self.variables[&id].slot() {
            0 => self.variables[&id].parents().into_iter().chain(self.siblings(id)).collect(),
            slot => vec![id - slot, id],
        }
    }

    /// The independent components that the factors inform. Variables that no factor descends
    /// from are in none. Factors with no unknown make a component with no variables.
    pub fn components(&self) -> Vec<Model> {
        let parents: Vec<_> = self.factors.iter().map(Factor::parents).collect();
        let informed = self.ancestry(parents.iter().flatten().copied());
        let mut groups = Groups::default();
        informed.iter().for_each(|id| groups.join(self.neighbours(*id).into_iter()));
        parents.iter().for_each(|parents| groups.join(parents.iter().copied()));
        let mut components: BTreeMap<Option<VarId>, Model> = BTreeMap::new();
        for id in informed {
            components.entry(Some(groups.leader(id))).or_default().variables.insert(id, self.variables[&id].clone());
        }
        for (factor, parents) in self.factors.iter().zip(&parents) {
            components.entry(parents.first().map(|id| groups.leader(*id))).or_default().factors.push(factor.clone());
        }
        components.into_values().collect()
    }
}

/// Disjoint sets of ids.
#[derive(Default)]
struct Groups(HashMap<VarId, VarId>);

impl Groups {
    fn leader(&mut self, id: VarId) -> VarId {
        let path: Vec<VarId> = std::iter::successors(Some(id), |id| self.0.get(id).copied()).collect();
        let (leader, followers) = path.split_last().unwrap_or((&id, &[]));
        self.0.extend(followers.iter().map(|follower| (*follower, *leader)));
        *leader
    }

    fn join(&mut self, ids: impl Iterator<Item = VarId>) {
        let leaders: BTreeSet<VarId> = ids.map(|id| self.leader(id)).collect();
        if let Some(first) = leaders.first() {
            self.0.extend(leaders.iter().skip(1).map(|other| (*other, *first)));
        }
    }
}
