//! One Markov chain: NUTS within a hump, and jumps between humps.
//!
//! With several humps the chain also holds a label, whose chances given the point favour the
//! nearest hump. The label picks the frame for NUTS, and a jump keeps the local coordinates while
//! changing the label. Both moves leave the joint distribution, and so the posterior, unchanged.

use super::density::{Density, Gauge};
use super::explore::Hump;
use super::frame::dot;
use super::nuts::{Nuts, Outcome};
use super::target::{Spot, Target};
use crate::stats::Random;
use crate::stats::special::ln_sum_exp;

/// Of the t distributions that give the chances of the labels.
const DEGREES: f64 = 5.0;
/// Steps in a density cost acceptance however short the leapfrog steps, so tuning stops here.
const LEAST_STEPPED: f64 = 0.1;

pub struct Chain<'a> {
    pub gauge: Gauge<'a>,
    pub random: Random,
    pub point: Vec<f64>,
    pub label: usize,
    pub step: f64,
    nuts: Nuts,
    /// The point in the frame of the label.
    spot: Spot,
}

impl<'a> Chain<'a> {
    /// `careful` divides the steps that need it.
    pub fn new(density: &'a Density<'a>, point: Vec<f64>, label: usize, careful: bool, random: Random) -> Self {
        let step = (density.dimension().max(1) as f64).powf(-0.25);
        let nuts = Nuts::new(careful && !density.stepped);
        Self { gauge: density.gauge(), random, point, label, step, nuts, spot: Spot::default() }
    }

    /// Must be called whenever the humps have changed.
    pub fn enter(&mut self, humps: &[Hump]) {
        let frame = &humps[self.label].frame;
        self.spot = Target::new(&mut self.gauge, frame).spot(frame.locate(&self.point));
    }

    /// The log density at the point.
    pub fn height(&self) -> f64 {
        self.spot.height
    }

    pub fn advance(&mut self, humps: &[Hump]) -> Outcome {
        if humps.len() == 1 {
            return self.glide(humps);
        }
        self.label = self.random.pick(ln_chances(humps, &self.point).iter().map(|ln| ln.exp()));
        self.enter(humps);
        self.jump(humps);
        let before = (self.point.clone(), self.spot.clone());
        let outcome = self.glide(humps);
        if self.random.uniform().ln()
            > ln_chances(humps, &self.point)[self.label] - ln_chances(humps, &before.0)[self.label]
        {
            (self.point, self.spot) = before;
        }
        outcome
    }

    fn glide(&mut self, humps: &[Hump]) -> Outcome {
        let frame = &humps[self.label].frame;
        // A step of one size could keep time with the orbits of a normal distribution.
        let step = self.step * (0.8 + 0.4 * self.random.uniform());
        let outcome =
            self.nuts.transition(&mut Target::new(&mut self.gauge, frame), &mut self.spot, step, &mut self.random);
        frame.place(&self.spot.local, &mut self.point);
        outcome
    }

    fn jump(&mut self, humps: &[Hump]) {
        // Heavy humps are proposed more often, and light ones often enough.
        let ln_appeal = |label: usize| (humps[label].ln_mass - humps[0].ln_mass) / 2.0;
        let label = self.random.pick((0..humps.len()).map(|label| ln_appeal(label).exp()));
        let frame = &humps[label].frame;
        let spot = Target::new(&mut self.gauge, frame).spot(self.spot.local.clone());
        let point = frame.placed(&spot.local);
        let ln_weight = |label: usize, spot: &Spot, point: &[f64]| {
            spot.height + ln_chances(humps, point)[label] + humps[label].frame.ln_volume() - ln_appeal(label)
        };
        if self.random.uniform().ln() < ln_weight(label, &spot, &point) - ln_weight(self.label, &self.spot, &self.point)
        {
            (self.label, self.spot, self.point) = (label, spot, point);
        }
    }

    /// Runs while moving the step size towards a chance of acceptance, and gives each label and point.
    pub fn tune(&mut self, humps: &[Hump], count: usize, acceptance: f64, work: usize) -> Vec<(usize, Vec<f64>)> {
        self.enter(humps);
        let least = if self.gauge.density.stepped { LEAST_STEPPED } else { 1e-12 };
        let (mut visits, mut ln_steps) = (Vec::new(), Vec::new());
        while visits.len() < count && self.gauge.spent < work {
            let gain = 3.0 / (visits.len() as f64 + 4.0).powf(0.7);
            self.step = (self.step * (gain * (self.advance(humps).acceptance() - acceptance)).exp()).clamp(least, 1e3);
            visits.push((self.label, self.point.clone()));
            ln_steps.push(self.step.ln());
        }
        if let later @ [_, ..] = &ln_steps[ln_steps.len() / 2..] {
            self.step = (later.iter().sum::<f64>() / later.len() as f64).exp();
        }
        visits
    }
}

/// The log chance of each label, given a point.
fn ln_chances(humps: &[Hump], point: &[f64]) -> Vec<f64> {
    let ln_weight = |hump: &Hump| {
        let local = hump.frame.locate(point);
        let decay = (DEGREES + point.len() as f64) / 2.0 * (dot(&local, &local) / DEGREES).ln_1p();
        hump.ln_mass - hump.frame.ln_volume() - decay
    };
    let logs: Vec<f64> = humps.iter().map(ln_weight).collect();
    let total = ln_sum_exp(logs.iter().copied());
    logs.into_iter().map(|ln| ln - total).collect()
}
