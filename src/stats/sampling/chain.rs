//! One Markov chain: NUTS within a mode, and jumps between modes.
//!
//! With several modes the chain also holds a label, whose chances given the point favour the
//! nearest mode. The label picks the metric for NUTS, and a jump keeps the local coordinates while
//! changing the label. Both moves leave the joint distribution, and so the posterior, unchanged.

use super::density::{Density, Evaluator};
use super::explore::Mode;
use super::metric::dot;
use super::nuts::{Nuts, Outcome};
use super::target::{State, Target};
use crate::stats::Random;
use crate::stats::special::ln_sum_exp;

/// Of the t distributions that give the chances of the labels.
const DEGREES: f64 = 5.0;
/// Steps in a density cost acceptance however short the leapfrog steps, so tuning stops here.
const LEAST_STEPPED: f64 = 0.1;

pub struct Chain<'a> {
    pub evaluator: Evaluator<'a>,
    pub random: Random,
    pub point: Vec<f64>,
    pub label: usize,
    pub step: f64,
    nuts: Nuts,
    /// The point in the metric of the label.
    state: State,
}

impl<'a> Chain<'a> {
    /// `careful` divides the steps that need it.
    pub fn new(density: &'a Density<'a>, point: Vec<f64>, label: usize, careful: bool, random: Random) -> Self {
        let step = (density.dimension().max(1) as f64).powf(-0.25);
        let nuts = Nuts::new(careful && !density.stepped);
        Self { evaluator: density.evaluator(), random, point, label, step, nuts, state: State::default() }
    }

    /// Must be called whenever the modes have changed.
    pub fn enter(&mut self, modes: &[Mode]) {
        let metric = &modes[self.label].metric;
        self.state = Target::new(&mut self.evaluator, metric).state(metric.locate(&self.point));
    }

    /// The log density at the point.
    pub fn ln_density(&self) -> f64 {
        self.state.ln_density
    }

    pub fn advance(&mut self, modes: &[Mode]) -> Outcome {
        if modes.len() == 1 {
            return self.glide(modes);
        }
        self.label = self.random.pick(ln_chances(modes, &self.point).iter().map(|ln| ln.exp()));
        self.enter(modes);
        self.jump(modes);
        let before = (self.point.clone(), self.state.clone());
        let outcome = self.glide(modes);
        if self.random.uniform().ln()
            > ln_chances(modes, &self.point)[self.label] - ln_chances(modes, &before.0)[self.label]
        {
            (self.point, self.state) = before;
        }
        outcome
    }

    fn glide(&mut self, modes: &[Mode]) -> Outcome {
        let metric = &modes[self.label].metric;
        // A step of one size could keep time with the orbits of a normal distribution.
        let step = self.step * (0.8 + 0.4 * self.random.uniform());
        let outcome = self.nuts.transition(
            &mut Target::new(&mut self.evaluator, metric),
            &mut self.state,
            step,
            &mut self.random,
        );
        metric.place(&self.state.local, &mut self.point);
        outcome
    }

    fn jump(&mut self, modes: &[Mode]) {
        // Heavy modes are proposed more often, and light ones often enough.
        let ln_appeal = |label: usize| (modes[label].ln_mass - modes[0].ln_mass) / 2.0;
        let label = self.random.pick((0..modes.len()).map(|label| ln_appeal(label).exp()));
        let metric = &modes[label].metric;
        let state = Target::new(&mut self.evaluator, metric).state(self.state.local.clone());
        let point = metric.placed(&state.local);
        let ln_weight = |label: usize, state: &State, point: &[f64]| {
            state.ln_density + ln_chances(modes, point)[label] + modes[label].metric.ln_volume() - ln_appeal(label)
        };
        if self.random.uniform().ln()
            < ln_weight(label, &state, &point) - ln_weight(self.label, &self.state, &self.point)
        {
            (self.label, self.state, self.point) = (label, state, point);
        }
    }

    /// Runs while moving the step size towards a chance of acceptance, and gives each label and point.
    pub fn tune(&mut self, modes: &[Mode], count: usize, acceptance: f64, work: usize) -> Vec<(usize, Vec<f64>)> {
        self.enter(modes);
        let least = if self.evaluator.density.stepped { LEAST_STEPPED } else { 1e-12 };
        let (mut visits, mut ln_steps) = (Vec::new(), Vec::new());
        while visits.len() < count && self.evaluator.spent < work {
            let gain = 3.0 / (visits.len() as f64 + 4.0).powf(0.7);
            self.step = (self.step * (gain * (self.advance(modes).acceptance() - acceptance)).exp()).clamp(least, 1e3);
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
fn ln_chances(modes: &[Mode], point: &[f64]) -> Vec<f64> {
    let ln_weight = |mode: &Mode| {
        let local = mode.metric.locate(point);
        let decay = (DEGREES + point.len() as f64) / 2.0 * (dot(&local, &local) / DEGREES).ln_1p();
        mode.ln_mass - mode.metric.ln_volume() - decay
    };
    let logs: Vec<f64> = modes.iter().map(ln_weight).collect();
    let total = ln_sum_exp(logs.iter().copied());
    logs.into_iter().map(|ln| ln - total).collect()
}
