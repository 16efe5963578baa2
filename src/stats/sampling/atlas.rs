//! The modes that the chains move among.
//!
//! With several modes a chain also holds a label, which gives the setting of the switches and the
//! metric for NUTS. Among the modes of one setting, its chances favour the one nearest to the point.

use super::explore::Mode;
use super::metric::dot;
use crate::stats::Random;
use crate::stats::special::ln_sum_exp;

/// Of the t distributions that give the chances of the labels.
const DEGREES: f64 = 5.0;

pub struct Atlas {
    /// The heaviest first.
    pub modes: Vec<Mode>,
    /// Whether the chains change the switches one by one, under one metric for every setting.
    pub flips: bool,
    /// For each mode, those with the same setting, itself included.
    rivals: Vec<Vec<usize>>,
    /// The chance that a jump proposes each mode, summed over it and those before it.
    appeals: Vec<f64>,
}

impl Atlas {
    pub fn new(modes: Vec<Mode>, flips: bool) -> Self {
        let rivals = |mode: &Mode| (0..modes.len()).filter(|other| modes[*other].setting == mode.setting).collect();
        // Heavy modes are proposed more often, and light ones often enough.
        let shares = |power: f64| {
            let weights = Vec::from_iter(modes.iter().map(|mode| (power * (mode.ln_mass - modes[0].ln_mass)).exp()));
            let total: f64 = weights.iter().sum();
            weights.into_iter().map(move |weight| weight / total)
        };
        let appeals = shares(1.0).zip(shares(0.3)).scan(0.0, |sum, (by_mass, evened)| {
            *sum += by_mass.midpoint(evened);
            Some(*sum)
        });
        Self { rivals: modes.iter().map(rivals).collect(), appeals: appeals.collect(), modes, flips }
    }

    /// The labels that share a label's setting.
    pub fn rivals(&self, label: usize) -> &[usize] {
        &self.rivals[label]
    }

    /// A label to jump to.
    pub fn propose(&self, random: &mut Random) -> usize {
        let place = random.uniform();
        self.appeals.partition_point(|sum| *sum < place).min(self.modes.len() - 1)
    }

    /// The log chance that a label is proposed.
    pub fn ln_appeal(&self, label: usize) -> f64 {
        (self.appeals[label] - label.checked_sub(1).map_or(0.0, |before| self.appeals[before])).ln()
    }

    /// The log chance of each of a label's rivals, given a point.
    fn ln_chances(&self, label: usize, point: &[f64]) -> Vec<f64> {
        let ln_weight = |rival: &usize| {
            let mode = &self.modes[*rival];
            let local = mode.metric.locate(point);
            let decay = (DEGREES + point.len() as f64) / 2.0 * (dot(&local, &local) / DEGREES).ln_1p();
            mode.ln_mass - mode.metric.ln_volume() - decay
        };
        let logs: Vec<f64> = self.rivals[label].iter().map(ln_weight).collect();
        let total = ln_sum_exp(logs.iter().copied());
        logs.into_iter().map(|ln| ln - total).collect()
    }

    /// The log chance of a label, given a point and the label's setting.
    pub fn ln_chance(&self, label: usize, point: &[f64]) -> f64 {
        match &self.rivals[label][..] {
            [_] => 0.0,
            rivals => self.ln_chances(label, point)[rivals.partition_point(|rival| *rival < label)],
        }
    }

    /// Draws a label afresh from among its rivals.
    pub fn relabel(&self, label: usize, point: &[f64], random: &mut Random) -> usize {
        match &self.rivals[label][..] {
            [only] => *only,
            rivals => rivals[random.pick(self.ln_chances(label, point).iter().map(|ln| ln.exp()))],
        }
    }
}
