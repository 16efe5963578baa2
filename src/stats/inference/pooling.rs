//! What each group of a hierarchy would say if it borrowed nothing from the others.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::Inference;
use crate::stats::{Answer, Factor, Model, Term, VarId};

/// The two ends between which a hierarchy puts each group. Every unknown that groups share is held
/// at its posterior median.
pub struct Pooling {
    /// The group's own data as a model by itself, and the group's term in it.
    pub alone: Vec<(Inference, Term)>,
    /// The median of the population that the group comes from.
    pub population: Vec<f64>,
}

impl Inference {
    /// `None` unless each term has one unknown of its own, and they are tied together by others.
    pub fn pooling(&self, terms: &[Term]) -> Answer<Option<Pooling>> {
        let Some(own) = self.own_variables(terms) else { return Ok(None) };
        let mut groups = self.groups(&own);
        let (mut medians, mut pooling) = (BTreeMap::new(), Pooling { alone: Vec::new(), population: Vec::new() });
        for (term, id) in terms.iter().zip(own) {
            let Model { variables, factors } = groups.remove(&id).unwrap_or_default();
            let parents =
                factors.iter().flat_map(Factor::parents).chain(variables.values().flat_map(|dist| dist.parents()));
            for other in parents.chain(term.variables()).filter(|other| *other != id) {
                if let Entry::Vacant(entry) = medians.entry(other) {
                    entry.insert(self.marginal(&Term::Var(other)).median()?.value);
                }
            }
            let held = |other: VarId| (other != id).then(|| Term::Const(medians[&other]));
            let centre = variables[&id].substitute(&held).known_law().map_or(f64::NAN, |law| law.quantile(0.5));
            pooling.population.push(term.substitute(&held).eval(&|_| centre));

            let shared = |other: VarId| if variables.contains_key(&other) { None } else { held(other) };
            let group = Model {
                variables: variables.iter().map(|(id, dist)| (*id, dist.substitute(&shared))).collect(),
                factors: factors.iter().map(|factor| factor.substitute(&shared)).collect(),
            };
            pooling.alone.push((Inference::unsampled(group), term.substitute(&shared)));
        }
        Ok(Some(pooling))
    }

    /// For each group's own unknown, the group's data and the unknowns that no other group's data have,
    /// such as the baseline of one trial.
    fn groups(&self, own: &[VarId]) -> BTreeMap<VarId, Model> {
        let model = self.model();
        let mut owners: BTreeMap<VarId, BTreeSet<VarId>> = own.iter().map(|id| (*id, [*id].into())).collect();
        let own = BTreeSet::from_iter(own.iter().copied());
        for parents in model.data().map(Factor::parents) {
            for other in parents.iter().filter(|other| !own.contains(other)) {
                owners.entry(*other).or_default().extend(parents.iter().filter(|id| own.contains(id)));
            }
        }
        let owner = |id: VarId| {
            owners[&id].first().copied().filter(|_| owners[&id].len() == 1 && model.siblings(id).len() == 1)
        };
        let mut groups: BTreeMap<VarId, Model> = BTreeMap::new();
        for (id, group) in owners.keys().filter_map(|id| Some((*id, owner(*id)?))) {
            groups.entry(group).or_default().variables.insert(id, model.variables[&id].clone());
        }
        for factor in model.data() {
            for group in BTreeSet::from_iter(factor.parents().into_iter().filter_map(owner)) {
                groups.entry(group).or_default().factors.push(factor.clone());
            }
        }
        groups
    }

    fn own_variables(&self, terms: &[Term]) -> Option<Vec<VarId>> {
        let mut uses: BTreeMap<VarId, usize> = BTreeMap::new();
        terms.iter().flat_map(Term::variables).for_each(|id| *uses.entry(id).or_default() += 1);
        let model = self.model();
        let own = |term: &Term| match Vec::from_iter(term.variables().into_iter().filter(|id| uses[id] == 1))[..] {
            [id] if self.component(id).is_some() && model.variables[&id].entries() == 1 => {
                let dist = &model.variables[&id];
                let is_tied = !dist.parents().is_empty() || term.variables().len() > 1;
                (is_tied && !dist.is_discrete()).then_some(id)
            }
            _ => None,
        };
        terms.iter().map(own).collect()
    }
}
