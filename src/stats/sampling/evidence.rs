//! The marginal likelihood by bridge sampling (Meng and Wong, 1996), between the posterior and the
//! normal distributions that the modes' metrics describe.

use super::CHAINS;
use super::atlas::Atlas;
use super::density::{Setting, Switches};
use super::diagnostics::{mean, standard_error, variance};
use super::explore::Mode;
use super::lockstep::Lane;
use super::metric::dot;
use super::nuts::fill_normal;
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

/// A mixture of normal distributions, each with its setting of the switches.
pub struct Proposal<'a> {
    atlas: &'a Atlas,
    shares: Vec<f64>,
    ln_peaks: Vec<f64>,
    /// When the chains flip the switches, these are drawn one by one instead: each value with its chance.
    chances: Vec<Vec<(f64, f64)>>,
}

impl<'a> Proposal<'a> {
    /// `visited` are settings that the chains have had.
    pub fn new(atlas: &'a Atlas, switches: &Switches, visited: &[Setting]) -> Self {
        let total = ln_sum_exp(atlas.modes.iter().map(|mode| mode.ln_mass));
        let ln_peak = |mode: &Mode| {
            mode.ln_mass - total - mode.metric.ln_volume() - mode.metric.centre.len() as f64 * LN_SQRT_TAU
        };
        let chances = |(k, values): (usize, &Vec<f64>)| {
            let count = |value: f64| 1 + visited.iter().filter(|setting| setting[k] == value).count();
            values.iter().map(|value| (*value, count(*value) as f64 / (visited.len() + values.len()) as f64)).collect()
        };
        Self {
            atlas,
            shares: atlas.modes.iter().map(|mode| (mode.ln_mass - total).exp()).collect(),
            ln_peaks: atlas.modes.iter().map(ln_peak).collect(),
            chances: switches.values.iter().filter(|_| atlas.flips).enumerate().map(chances).collect(),
        }
    }

    /// At a point with the setting of a label, or with any setting if the chains flip.
    pub fn ln_density(&self, label: usize, point: &[f64], setting: &[f64]) -> f64 {
        let parts = self.atlas.rivals(label).iter().map(|rival| {
            let local = self.atlas.modes[*rival].metric.locate(point);
            self.ln_peaks[*rival] - 0.5 * dot(&local, &local)
        });
        let own = self.chances.iter().zip(setting).flat_map(|(all, own)| all.iter().find(|(value, _)| value == own));
        ln_sum_exp(parts) + own.map(|(_, chance)| chance.ln()).sum::<f64>()
    }

    /// The log ratios at one chain's share of the proposals.
    pub async fn ln_ratios(&self, lane: &mut Lane<'_>, random: &mut Random) -> Vec<f64> {
        let (mut ln_ratios, mut local) = (Vec::new(), vec![0.0; lane.density().dimension()]);
        for _ in 0..PROPOSALS / CHAINS {
            let label = random.pick(self.shares.iter().copied());
            fill_normal(&mut local, random);
            let mode = &self.atlas.modes[label];
            let (point, mut setting) = (mode.metric.placed(&local), mode.setting.clone());
            for (value, chances) in setting.iter_mut().zip(&self.chances) {
                *value = chances[random.pick(chances.iter().map(|(_, chance)| *chance))].0;
            }
            lane.switch_to(&setting);
            ln_ratios.push(lane.ln_density(&point).await - self.ln_density(label, &point, &setting));
        }
        ln_ratios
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
