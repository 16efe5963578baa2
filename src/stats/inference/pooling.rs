//! What each group of a hierarchy would say if it borrowed nothing from the others.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Inference;
use crate::stats::{Answer, Factor, Model, Term, VarId};

/// The two ends between which a hierarchy puts each group. Every unknown but the group's own is
/// held at its posterior median.
pub struct Pooling {
    /// The maximum-likelihood estimate from the group's own data, where there is one.
    pub alone: Vec<Option<f64>>,
    /// The median of the population that the group comes from.
    pub population: Vec<f64>,
}

impl Inference {
    /// `None` unless each term has one unknown of its own, and they are tied together by others.
    pub fn pooling(&self, terms: &[Term]) -> Answer<Option<Pooling>> {
        let Some(own) = self.own_variables(terms) else { return Ok(None) };
        let mut groups: BTreeMap<VarId, Model> = own.iter().map(|id| (*id, Model::default())).collect();
        for factor in self.model().data() {
            for id in factor.parents() {
                groups.entry(id).and_modify(|group| group.factors.push(factor.clone()));
            }
        }
        let (mut medians, mut pooling) = (BTreeMap::new(), Pooling { alone: Vec::new(), population: Vec::new() });
        for (term, id) in terms.iter().zip(own) {
            let (prior, data) = (self.model().variables[&id].clone(), &groups[&id].factors);
            let others = data.iter().flat_map(Factor::parents).chain(prior.parents()).chain(term.variables());
            for other in others.filter(|other| *other != id) {
                if let Entry::Vacant(entry) = medians.entry(other) {
                    entry.insert(self.marginal(&Term::Var(other)).median()?.value);
                }
            }
            let held = |other: VarId| (other != id).then(|| Term::Const(medians[&other]));
            let (term, prior) = (term.substitute(&held), prior.substitute(&held));
            let centre = prior.known_law().map_or(f64::NAN, |law| law.quantile(0.5));
            let factors = data.iter().map(|factor| factor.substitute(&held)).collect();
            let group = Model { variables: [(id, prior)].into(), factors };
            let maximum = Inference::unsampled(group).maximum_likelihood(&term);
            pooling.alone.push(maximum.ok().map(|maximum| maximum.value.value));
            pooling.population.push(term.eval(&|_| centre));
        }
        Ok(Some(pooling))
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
