//! The posterior means of many terms at once, such as a regression's fitted values.

use std::collections::{BTreeMap, BTreeSet};

use super::Inference;
use crate::stats::descriptive::effective_length;
use crate::stats::{Answer, Estimate, Method, Sample, Term};

/// Terms whose draws are held at one time.
const BATCH: usize = 256;

impl Inference {
    pub fn means(&self, terms: &[Term]) -> Answer<Vec<Estimate>> {
        let variables: BTreeSet<_> = terms.iter().flat_map(Term::variables).collect();
        if terms.iter().all(|term| term.affine().is_some()) {
            let means = variables.into_iter().map(|id| Ok((id, self.marginal(&Term::Var(id)).mean()?)));
            let means: BTreeMap<_, _> = means.collect::<Answer<_>>()?;
            let at = |id| means[&id].value;
            let mean = |term: &Term| {
                let inputs = term.variables().into_iter().map(|id| (means[&id], term.eval_with_derivative(id, &at).1));
                Estimate::derived(term.eval(&at), inputs)
            };
            return Ok(terms.iter().map(mean).collect());
        }
        let mut means = Vec::new();
        for batch in terms.chunks(BATCH) {
            for draws in self.joint_draws(batch)? {
                let (effective, sample) = (effective_length(&draws), Sample::of(draws));
                let error = (sample.squares.unwrap_or(0.0) / sample.n / effective).sqrt();
                means.push(Estimate { error, ..Estimate::new(sample.mean(), Method::Mcmc) });
            }
        }
        Ok(means)
    }
}
