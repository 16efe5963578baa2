//! Posteriors that have a name.

use std::collections::BTreeMap;

use super::Inference;
use crate::stats::family::{Covariance, MVNormal};
use crate::stats::query::Network;
use crate::stats::term::Affine;
use crate::stats::{Answer, Dist, Family, Fault, Joint, Term, VarId};

impl Inference {
    /// The posterior of a variable by name, given those before it, when that has one: the
    /// Dirichlet of a whole vector, or the normal of a mean given its precision.
    pub fn named_posterior(&self, id: VarId) -> Answer<Option<Dist>> {
        Ok(self.only_network(&Term::Var(id))?.and_then(|network| network.named(id).cloned()))
    }

    /// The posterior of a whole vector or matrix, if the terms are its entries and it stays in its family.
    pub fn named_vector(&self, terms: &[Term]) -> Answer<Option<Dist>> {
        let Some(Term::Var(first)) = terms.first() else { return Ok(None) };
        let (prior, ids) = (self.model().variables[first].clone(), self.model().siblings(*first));
        if prior.joint().is_none() || !terms.iter().cloned().eq(ids.map(Term::Var)) {
            return Ok(None);
        }
        if prior.joint() != Some(Joint::MVNormal) {
            return Ok(self
                .named_posterior(*first)?
                .filter(|dist| dist.family == prior.family && dist.numbers().is_some()));
        }
        let network = self.only_network(&Term::sum(terms.iter().cloned()))?;
        Ok(network.and_then(|network| jointly_normal(&network.unfolded(|_| true), *first, terms.len())))
    }

    fn only_network(&self, term: &Term) -> Answer<Option<Network>> {
        match self.networks(term) {
            Err(Fault::NeedsSampling) => Ok(None),
            found => Ok(<[_; 1]>::try_from(found?.0).ok().map(|[(_, only)]| only)),
        }
    }
}

/// Of consecutive variables, if every node is normal with a known spread and a mean that is a straight line.
fn jointly_normal(network: &Network, first: VarId, count: usize) -> Option<Dist> {
    // Each variable as a straight line in independent standard normals, which take the variables' ids.
    let mut lines: BTreeMap<VarId, Affine> = BTreeMap::new();
    for id in network.parents_first() {
        let dist = network.named(id).filter(|dist| dist.family == Family::Normal)?;
        let mean = dist.args[0].affine()?;
        let mut line = Affine { constant: mean.constant, slopes: [(id, dist.args[1].constant()?)].into() };
        mean.slopes.iter().for_each(|(parent, slope)| line.add(&lines[parent], *slope));
        lines.insert(id, line);
    }
    let lines: Vec<&Affine> = (first..first + count).map(|id| lines.get(&id)).collect::<Option<_>>()?;
    let covariance = |a: &Affine, b: &Affine| {
        Term::Const(a.slopes.iter().filter_map(|(id, slope)| Some(slope * b.slopes.get(id)?)).sum::<f64>() + 0.0)
    };
    let matrix = Vec::from_iter(lines.iter().flat_map(|a| lines.iter().map(|b| covariance(a, b))));
    Some(MVNormal::dist(&Vec::from_iter(lines.iter().map(|line| line.constant.into())), Covariance::Matrix(&matrix)))
}
