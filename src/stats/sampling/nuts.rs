//! The No-U-Turn sampler, with multinomial choice of the next draw.
//!
//! A leapfrog step that loses too much energy is done again in halves, quarters and so on. The
//! chain stays exact because a trajectory ends where going back would divide the step differently
//! (the rule of the within-orbit adaptive sampler, WALNUTS).

use super::metric::{advance, dot};
use super::target::{State, Target};
use crate::stats::Random;
use crate::stats::special::ln_add_exp;

/// A trajectory has at most two to this power steps.
const MAX_DEPTH: usize = 10;
const MAX_HALVINGS: usize = 10;
/// The change in energy over one step beyond which it is divided.
const TOLERANCE: f64 = 2.0;
/// The rise in energy along a trajectory at which it has diverged.
const DIVERGENCE: f64 = 1000.0;

#[derive(Clone, Default)]
struct PhasePoint {
    state: State,
    momentum: Vec<f64>,
}

/// A stretch of a trajectory: the momenta at its ends, and the sum of all its momenta.
#[derive(Clone, Default)]
struct Stretch {
    first: Vec<f64>,
    last: Vec<f64>,
    sum: Vec<f64>,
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
    /// Whether steps are divided.
    careful: bool,
    ends: [PhasePoint; 2],
    before: PhasePoint,
    retraced: PhasePoint,
    candidate: State,
    whole: Stretch,
    stack: [Stretch; MAX_DEPTH + 1],
    start_energy: f64,
    outcome: Outcome,
}

impl Outcome {
    /// The mean chance of acceptance over the trajectory, to which the step size is tuned.
    pub fn acceptance(self) -> f64 {
        self.accepted / self.steps as f64
    }
}

impl PhasePoint {
    fn energy(&self) -> f64 {
        0.5 * dot(&self.momentum, &self.momentum) - self.state.ln_density
    }

    fn copy(&mut self, other: &Self) {
        self.state.copy(&other.state);
        self.momentum.clone_from(&other.momentum);
    }

    /// One step, divided into equal leapfrog steps. Gives the change in energy, or `None` if it
    /// leaves the support.
    fn leap(&mut self, target: &mut Target, step: f64, halvings: usize) -> Option<f64> {
        let (energy, step) = (self.energy(), step / f64::from(1 << halvings));
        for _ in 0..1 << halvings {
            advance(&mut self.momentum, step / 2.0, &self.state.gradient);
            advance(&mut self.state.local, step, &self.momentum);
            target.update(&mut self.state);
            if self.state.ln_density == f64::NEG_INFINITY {
                return (!target.evaluator.is_outside()).then_some(f64::INFINITY);
            }
            advance(&mut self.momentum, step / 2.0, &self.state.gradient);
        }
        Some(self.energy() - energy)
    }
}

impl Stretch {
    fn start(&mut self, momentum: &Vec<f64>) {
        [&mut self.first, &mut self.last, &mut self.sum].into_iter().for_each(|own| own.clone_from(momentum));
    }

    /// Appends the next stretch, and tells whether the two turn back, as a whole or across the join.
    fn join_turns(&mut self, next: &Self) -> bool {
        let turns = |ends: [&[f64]; 2], parts: [&[f64]; 2]| {
            ends.iter().any(|end| dot(end, parts[0]) + dot(end, parts[1]) <= 0.0)
        };
        let is_single = self.first == self.sum && next.first == next.sum;
        let turned = turns([&self.first, &next.last], [&self.sum, &next.sum])
            || (!is_single
                && (turns([&self.first, &next.first], [&self.sum, &next.first])
                    || turns([&self.last, &next.last], [&self.last, &next.sum])));
        advance(&mut self.sum, 1.0, &next.sum);
        self.last.clone_from(&next.last);
        turned
    }
}

impl Nuts {
    pub fn new(careful: bool) -> Self {
        Self { careful, ..Self::default() }
    }

    /// Replaces `state` by the next draw.
    pub fn transition(&mut self, target: &mut Target, state: &mut State, step: f64, random: &mut Random) -> Outcome {
        let [back, front] = &mut self.ends;
        front.state.copy(state);
        front.momentum.clear();
        front.momentum.extend(state.local.iter().map(|_| random.normal()));
        back.copy(front);
        self.whole.start(&front.momentum);
        (self.start_energy, self.outcome) = (front.energy(), Outcome::default());
        let (mut ln_weight, mut facing) = (0.0, 1);
        for depth in 0..MAX_DEPTH {
            let side = usize::from(random.uniform() < 0.5);
            if std::mem::replace(&mut facing, side) != side {
                std::mem::swap(&mut self.whole.first, &mut self.whole.last);
            }
            let signed = if side == 1 { step } else { -step };
            let Some(ln_added) = self.extend(target, side, signed, depth, random) else { break };
            if ln_added >= ln_weight || random.uniform() < (ln_added - ln_weight).exp() {
                std::mem::swap(state, &mut self.candidate);
            }
            if self.whole.join_turns(&self.stack[0]) {
                break;
            }
            ln_weight = ln_add_exp(ln_weight, ln_added);
        }
        self.outcome
    }

    /// Doubles the trajectory at one end, and gives the log weight of the new half, unless it must
    /// be left out. Its stretch is then first on the stack, and a draw from it is the candidate.
    fn extend(
        &mut self,
        target: &mut Target,
        side: usize,
        step: f64,
        depth: usize,
        random: &mut Random,
    ) -> Option<f64> {
        let (mut ln_weight, mut stacked) = (f64::NEG_INFINITY, 0);
        for count in 1..=1_usize << depth {
            self.outcome.steps += 1;
            match self.step(target, side, step) {
                Step::Taken => {}
                Step::Blocked => return None,
                Step::Diverged => {
                    // At a step in the density, no step size would keep the energy.
                    self.outcome.diverged = !target.evaluator.density.stepped;
                    return None;
                }
            }
            let end = &self.ends[side];
            let ln_own = self.start_energy - end.energy();
            ln_weight = ln_add_exp(ln_weight, ln_own);
            if count == 1 || random.uniform() < (ln_own - ln_weight).exp() {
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
        Some(ln_weight)
    }

    fn step(&mut self, target: &mut Target, side: usize, step: f64) -> Step {
        let end = &mut self.ends[side];
        self.before.copy(end);
        let Some(change) = end.leap(target, step, 0) else { return Step::Blocked };
        let rise = end.energy() - self.start_energy;
        self.outcome.accepted += if rise.is_finite() { (-rise.max(0.0)).exp() } else { 0.0 };
        if self.careful && !is_tolerable(change) {
            self.divided_step(target, side, step)
        } else if rise < DIVERGENCE {
            Step::Taken
        } else {
            Step::Diverged
        }
    }

    fn divided_step(&mut self, target: &mut Target, side: usize, step: f64) -> Step {
        let end = &mut self.ends[side];
        for halvings in 1..=MAX_HALVINGS {
            end.copy(&self.before);
            let Some(change) = end.leap(target, step, halvings) else { return Step::Blocked };
            if is_tolerable(change) {
                let is_retraced = (0..halvings).all(|fewer| {
                    self.retraced.copy(end);
                    self.retraced.leap(target, -step, fewer).is_some_and(|change| !is_tolerable(change))
                });
                return if is_retraced { Step::Taken } else { Step::Blocked };
            }
        }
        Step::Diverged
    }
}

fn is_tolerable(change: f64) -> bool {
    change.abs() <= TOLERANCE
}
