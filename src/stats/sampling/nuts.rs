//! The No-U-Turn sampler, with multinomial choice of the next draw.
//!
//! A leapfrog step that loses too much energy is done again in halves, quarters and so on. The
//! chain stays exact because a trajectory ends where going back would divide the step differently
//! (the rule of the within-orbit adaptive sampler, WALNUTS).

use super::lockstep::Lane;
use super::metric::{Metric, advance, dot};
use super::target::State;
use crate::stats::Random;
use crate::stats::graph::kernel::{exp, ln};

/// A trajectory has at most two to this power steps.
const MAX_DEPTH: usize = 10;
const MAX_HALVINGS: usize = 10;
/// The change in energy over one step beyond which it is divided.
const TOLERANCE: f64 = 2.0;
/// The rise in energy along a trajectory at which it has diverged.
const DIVERGENCE: f64 = 1000.0;
/// A fall in energy counts as no more than this, so that weights cannot overflow.
const MAX_FALL: f64 = 600.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Integrator {
    #[default]
    Leapfrog,
    /// Leapfrog with each drift shortened so that a standard normal keeps its energy exactly,
    /// whatever the step and the dimension.
    Gaussian,
    /// Likewise, with steps divided where they need it.
    Adaptive,
}

/// What one transition moves through.
pub struct Path<'a, 'b> {
    pub lane: &'a mut Lane<'b>,
    pub metric: &'a Metric,
    pub integrator: Integrator,
    pub step: f64,
}

#[derive(Clone, Default)]
struct PhasePoint {
    state: State,
    momentum: Vec<f64>,
    energy: f64,
}

/// A stretch of a trajectory: the momenta at its ends, and the sum of all its momenta.
#[derive(Clone, Default)]
struct Stretch {
    first: Vec<f64>,
    last: Vec<f64>,
    sum: Vec<f64>,
    is_single: bool,
}

/// How one transition went.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub diverged: bool,
    steps: usize,
    accepted: f64,
}

enum Step {
    Taken,
    /// It left the support, or could not be retraced.
    Blocked,
    Diverged,
}

/// The memory for transitions.
#[derive(Default)]
pub struct Nuts {
    ends: [PhasePoint; 2],
    before: PhasePoint,
    retraced: PhasePoint,
    candidate: State,
    whole: Stretch,
    stack: [Stretch; MAX_DEPTH + 1],
    start_energy: f64,
    outcome: Outcome,
}

/// Fills `normals` with standard normal draws, by the polar method.
pub fn fill_normal(normals: &mut [f64], random: &mut Random) {
    for pair in normals.chunks_mut(2) {
        let (x, y) = loop {
            let (x, y) = (2.0 * random.uniform() - 1.0, 2.0 * random.uniform() - 1.0);
            if x * x + y * y < 1.0 {
                break (x, y);
            }
        };
        let stretch = (-2.0 * ln(x * x + y * y) / (x * x + y * y)).sqrt();
        pair[pair.len() - 1] = y * stretch;
        pair[0] = x * stretch;
    }
}

impl Outcome {
    /// The mean chance of acceptance over the trajectory, to which the step size is tuned.
    pub fn acceptance(self) -> f64 {
        self.accepted / self.steps as f64
    }
}

impl PhasePoint {
    fn find_energy(&mut self) {
        self.energy = 0.5 * dot(&self.momentum, &self.momentum) - self.state.ln_density;
    }

    fn copy(&mut self, other: &Self) {
        self.state.copy(&other.state);
        self.momentum.clone_from(&other.momentum);
        self.energy = other.energy;
    }

    /// One step, divided into equal leapfrog steps. Gives the change in energy, or `None` if it
    /// leaves the support.
    async fn leap(&mut self, path: &mut Path<'_, '_>, step: f64, halvings: usize) -> Option<f64> {
        let (energy, kick) = (self.energy, step / f64::from(2 << halvings));
        let drift = 2.0 * kick / if path.integrator == Integrator::Leapfrog { 1.0 } else { 1.0 + kick * kick };
        for _ in 0..1 << halvings {
            advance(&mut self.momentum, kick, &self.state.gradient);
            advance(&mut self.state.local, drift, &self.momentum);
            path.lane.update(path.metric, &mut self.state).await;
            if self.state.ln_density == f64::NEG_INFINITY {
                self.energy = f64::INFINITY;
                return (!path.lane.is_outside()).then_some(f64::INFINITY);
            }
            advance(&mut self.momentum, kick, &self.state.gradient);
        }
        self.find_energy();
        Some(self.energy - energy)
    }
}

impl Stretch {
    fn start(&mut self, momentum: &Vec<f64>) {
        self.first.clone_from(momentum);
        self.last.clone_from(momentum);
        self.sum.clone_from(momentum);
        self.is_single = true;
    }

    /// Appends the next stretch, and tells whether the two turn back, as a whole or across the join.
    fn join_turns(&mut self, next: &Self) -> bool {
        let turns = |ends: [&[f64]; 2], parts: [&[f64]; 2]| {
            ends.iter().any(|end| dot(end, parts[0]) + dot(end, parts[1]) <= 0.0)
        };
        let turned = turns([&self.first, &next.last], [&self.sum, &next.sum])
            || (!self.is_single
                && (turns([&self.first, &next.first], [&self.sum, &next.first])
                    || turns([&self.last, &next.last], [&self.last, &next.sum])));
        advance(&mut self.sum, 1.0, &next.sum);
        self.last.clone_from(&next.last);
        self.is_single = false;
        turned
    }
}

impl Nuts {
    /// Replaces `state` by the next draw.
    pub async fn transition(&mut self, mut path: Path<'_, '_>, state: &mut State, random: &mut Random) -> Outcome {
        let [back, front] = &mut self.ends;
        front.state.copy(state);
        front.momentum.resize(state.local.len(), 0.0);
        fill_normal(&mut front.momentum, random);
        front.find_energy();
        back.copy(front);
        self.whole.start(&front.momentum);
        (self.start_energy, self.outcome) = (front.energy, Outcome::default());
        let (mut weight, mut facing) = (1.0, 1);
        for depth in 0..MAX_DEPTH {
            let side = usize::from(random.uniform() < 0.5);
            if std::mem::replace(&mut facing, side) != side {
                std::mem::swap(&mut self.whole.first, &mut self.whole.last);
            }
            let Some(added) = self.extend(&mut path, side, depth, random).await else { break };
            if random.uniform() * weight < added {
                std::mem::swap(state, &mut self.candidate);
            }
            if self.whole.join_turns(&self.stack[0]) {
                break;
            }
            weight += added;
        }
        self.outcome
    }

    /// Doubles the trajectory at one end, and gives the weight of the new half, unless it must
    /// be left out. Its stretch is then first on the stack, and a draw from it is the candidate.
    async fn extend(&mut self, path: &mut Path<'_, '_>, side: usize, depth: usize, random: &mut Random) -> Option<f64> {
        let (mut weight, mut stacked) = (0.0, 0);
        for count in 1..=1_usize << depth {
            self.outcome.steps += 1;
            match self.step(path, side).await {
                Step::Taken => {}
                Step::Blocked => return None,
                Step::Diverged => {
                    // At a step in the density, no step size would keep the energy.
                    self.outcome.diverged = !path.lane.density().stepped;
                    return None;
                }
            }
            let end = &self.ends[side];
            let own = exp((self.start_energy - end.energy).min(MAX_FALL));
            weight += own;
            if count == 1 || random.uniform() * weight < own {
                self.candidate.copy(&end.state);
            }
            self.stack[stacked].start(&end.momentum);
            for _ in 0..count.trailing_zeros() {
                let (earlier, later) = self.stack.split_at_mut(stacked);
                stacked -= 1;
                if earlier[stacked].join_turns(&later[0]) {
                    return None;
                }
            }
            stacked += 1;
        }
        Some(weight)
    }

    async fn step(&mut self, path: &mut Path<'_, '_>, side: usize) -> Step {
        let (end, step) = (&mut self.ends[side], if side == 1 { path.step } else { -path.step });
        self.before.copy(end);
        let Some(change) = end.leap(path, step, 0).await else { return Step::Blocked };
        let rise = end.energy - self.start_energy;
        self.outcome.accepted += if rise.is_finite() { exp(-rise.max(0.0)) } else { 0.0 };
        if path.integrator == Integrator::Adaptive && !is_tolerable(change) {
            self.divided_step(path, side, step).await
        } else if rise < DIVERGENCE {
            Step::Taken
        } else {
            Step::Diverged
        }
    }

    async fn divided_step(&mut self, path: &mut Path<'_, '_>, side: usize, step: f64) -> Step {
        let end = &mut self.ends[side];
        for halvings in 1..=MAX_HALVINGS {
            end.copy(&self.before);
            let Some(change) = end.leap(path, step, halvings).await else { return Step::Blocked };
            if !is_tolerable(change) {
                continue;
            }
            for fewer in 0..halvings {
                self.retraced.copy(end);
                if self.retraced.leap(path, -step, fewer).await.is_none_or(is_tolerable) {
                    return Step::Blocked;
                }
            }
            return Step::Taken;
        }
        Step::Diverged
    }
}

fn is_tolerable(change: f64) -> bool {
    change.abs() <= TOLERANCE
}
