//! The marginal likelihood by bridge sampling (Meng and Wong, 1996), between the posterior and the
//! normal distributions that the modes' metrics describe.

use super::density::Evaluator;
use super::diagnostics::{mean, standard_error, variance};
use super::explore::Mode;
use super::metric::dot;
use crate::stats::special::{LN_SQRT_TAU, inv_logit, ln_sum_exp};
use crate::stats::{Answer, Estimate, Fault, Method, Random};

const PROPOSALS: usize = 2000;
/// With a greater error the two distributions hardly overlap, and the error itself is unreliable.
const MAX_ERROR: f64 = 0.1;

/// The log of the unnormalised posterior density over the normal one, at draws from each.
#[derive(Debug)]
pub struct Bridge {
    /// One chain after another.
    pub at_draws: Vec<f64>,
    pub at_proposals: Vec<f64>,
}

/// The log density of the mixture of normal distributions.
pub struct Proposal<'a> {
    modes: &'a [Mode],
    ln_peaks: Vec<f64>,
}

impl<'a> Proposal<'a> {
    pub fn new(modes: &'a [Mode]) -> Self {
        let total = ln_sum_exp(modes.iter().map(|mode| mode.ln_mass));
        let ln_peak = |mode: &Mode| {
            mode.ln_mass - total - mode.metric.ln_volume() - mode.metric.centre.len() as f64 * LN_SQRT_TAU
        };
        Self { modes, ln_peaks: modes.iter().map(ln_peak).collect() }
    }

    pub fn ln_density(&self, point: &[f64]) -> f64 {
        let locals = self.modes.iter().map(|mode| mode.metric.locate(point));
        ln_sum_exp(locals.zip(&self.ln_peaks).map(|(local, ln_peak)| ln_peak - 0.5 * dot(&local, &local)))
    }

    /// The log ratios at one of `shares` equal shares of the proposals.
    pub fn ln_ratios(&self, shares: usize, evaluator: &mut Evaluator, random: &mut Random) -> Vec<f64> {
        let ln_ratio = |_| {
            let mode =
                &self.modes[random.pick(self.modes.iter().map(|mode| (mode.ln_mass - self.modes[0].ln_mass).exp()))];
            let point = mode.metric.placed(&Vec::from_iter(mode.metric.centre.iter().map(|_| random.normal())));
            // `max` passes over NaN.
            (evaluator.ln_density(&point) - self.ln_density(&point)).max(f64::NEG_INFINITY)
        };
        (0..PROPOSALS / shares).map(ln_ratio).collect()
    }
}

impl Bridge {
    pub fn ln_evidence(&self) -> Answer<Estimate> {
        let odds = (self.at_draws.len() as f64 / self.at_proposals.len() as f64).ln();
        // The chance that a point came from the other distribution, were the two pooled.
        let strays = |ln_evidence: f64| {
            let chances = |ratios: &[f64], sign: f64| {
                Vec::from_iter(ratios.iter().map(|ratio| inv_logit(sign * (ratio - ln_evidence + odds))))
            };
            (chances(&self.at_proposals, 1.0), chances(&self.at_draws, -1.0))
        };
        let mut ln_evidence = mean(&self.at_draws);
        for _ in 0..200 {
            let (proposed, drawn) = strays(ln_evidence);
            let change = (mean(&proposed) / mean(&drawn)).ln() - odds;
            ln_evidence += change;
            if change.abs() < 1e-6 {
                let errors = [(variance(&proposed) / proposed.len() as f64).sqrt(), standard_error(&drawn)];
                let error = (errors[0] / mean(&proposed)).hypot(errors[1] / mean(&drawn));
                let estimate = Estimate { error, ..Estimate::new(ln_evidence, Method::Mcmc) };
                return Some(estimate).filter(|_| error < MAX_ERROR).ok_or(Fault::NoEvidence);
            }
        }
        Err(Fault::NoEvidence)
    }
}
