//! The joint density of two terms, for contour plots.

use super::Inference;
use crate::stats::query::joint_density;
use crate::stats::term::Binary;
use crate::stats::{Answer, Fault, Method, Term, sampling};

impl Inference {
    /// The joint posterior density of two terms at each `(x, y)`, a row for each `y`.
    pub fn joint_density(&self, terms: [&Term; 2], xs: &[f64], ys: &[f64]) -> Answer<(Vec<Vec<f64>>, Method)> {
        match self.solved_joint_density(terms, xs, ys) {
            Err(Fault::NeedsSampling) => {
                let draws = self.joint_draws(&terms.map(Term::clone))?;
                let supports = terms.map(|term| term.range(&|id| self.support(id)));
                Ok((sampling::joint_density([&draws[0], &draws[1]], supports, xs, ys), Method::Mcmc))
            }
            found => found,
        }
    }

    fn solved_joint_density(&self, terms: [&Term; 2], xs: &[f64], ys: &[f64]) -> Answer<(Vec<Vec<f64>>, Method)> {
        // Any operation serves to gather the variables of both into one network.
        let (networks, method) = self.networks(&Term::binary(Binary::Max, terms[0].clone(), terms[1].clone()))?;
        let mut grid = vec![vec![0.0; xs.len()]; ys.len()];
        for (weight, network) in networks {
            let density = joint_density(network)?;
            for (row, y) in grid.iter_mut().zip(ys) {
                row.iter_mut().zip(xs).for_each(|(cell, x)| *cell += weight * density([*x, *y]));
            }
        }
        Ok((grid, method))
    }
}
