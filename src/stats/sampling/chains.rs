//! The chains of one run, which adapt together and are otherwise independent.

use std::rc::Rc;

use super::CHAINS;
use super::atlas::Atlas;
use super::chain::{Chain, Visit};
use super::density::{Density, Reporter, Setting};
use super::evidence::{Bridge, Proposal};
use super::explore::{self, Mode, Survey};
use super::lockstep::Lockstep;
use super::metric::Metric;
use super::nuts::Integrator;
use crate::stats::{Answer, Random, Underway, VarId, budget};

/// The draws of a chain in each window of the warm-up, after which the metrics are fitted.
const WINDOWS: [usize; 5] = [100, 200, 400, 800, 1600];
/// Draws that only tune the step size, before the windows and after.
const SETTLING: usize = 50;
/// The warm-up ends once no length of a metric changes by more than this factor's logarithm.
const SETTLED: f64 = 0.5;
/// Draws of each chain that are made before their variables are found.
const ROUND: usize = 250;

pub struct Chains<'a> {
    members: Vec<Member<'a>>,
    lockstep: Rc<Lockstep<'a>>,
    reporter: Reporter<'a, CHAINS>,
    /// The evaluations of the density that each chain may make.
    work: usize,
    /// Draws of each chain that were discarded.
    pub warm_up: usize,
    /// When the chains must not jump, it has only one metric for them all.
    atlas: Atlas,
    /// The settings that the chains visited in the last stage of the warm-up.
    settings: Vec<Setting>,
}

struct Member<'a> {
    chain: Chain<'a>,
    /// A column for each variable.
    columns: Vec<Vec<f64>>,
    divergent: Vec<bool>,
    ln_ratios: Vec<f64>,
}

impl<'a> Chains<'a> {
    /// With chains that start far apart: in different modes, and more widely spread than a mode is.
    pub fn surveyed(density: &'a Density<'a>, survey: Survey, seed: u64, work: usize) -> Self {
        let (Survey { mut modes, complete }, lockstep) = (survey, Lockstep::new(density));
        let (mut evaluator, switches) = (density.evaluator(), &density.plan.switches);
        let flips = !complete && !switches.ids.is_empty();
        let chain = |index: usize| {
            let (label, mut random) = (index % modes.len(), Random::new(seed, index as u64));
            let Mode { metric, setting, .. } = &modes[label];
            // Chains that flip start from opposite settings, so that one that is stuck shows.
            evaluator.switch_to(&Vec::from_iter(switches.values.iter().map(|values| values[values.len() - 1])));
            if !(flips && index % 2 == 1 && evaluator.ln_density(&metric.centre).is_finite()) {
                evaluator.switch_to(setting);
            }
            let floor = evaluator.ln_density(&metric.centre) - 4.0 * (10 + density.dimension()) as f64;
            let spreads = (0..20).map(|tries| 2.0 * 0.7_f64.powi(tries));
            let mut points = spreads
                .map(|spread| metric.placed(&Vec::from_iter(metric.centre.iter().map(|_| spread * random.normal()))));
            let point =
                points.find(|point| evaluator.ln_density(point) > floor).unwrap_or_else(|| metric.centre.clone());
            let start = Visit { label: if complete { label } else { 0 }, point, setting: evaluator.setting().to_vec() };
            let integrator = if density.stepped { Integrator::Gaussian } else { Integrator::Adaptive };
            Chain::new(lockstep.lane(index), start, integrator, random)
        };
        let chains = (0..CHAINS).map(chain).collect();
        // Jumps among only some of the modes would make the chains agree on a wrong answer.
        modes.truncate(if complete { modes.len() } else { 1 });
        Self::new(chains, lockstep, Atlas::new(modes, flips), work)
    }

    /// As other samplers start: knowing nothing of the density, and with steps of one size.
    pub fn naive(density: &'a Density<'a>, seed: u64, work: usize) -> Answer<Self> {
        let lockstep = Lockstep::new(density);
        let chain = |index: usize| {
            let mut random = Random::new(seed, index as u64);
            let start = Visit { label: 0, point: explore::start(density, &mut random)?, setting: Vec::new() };
            Ok(Chain::new(lockstep.lane(index), start, Integrator::Leapfrog, random))
        };
        let chains = (0..CHAINS).map(chain).collect::<Answer<_>>()?;
        let mode = Mode { metric: Metric::unit(vec![0.0; density.dimension()], 0), setting: Vec::new(), ln_mass: 0.0 };
        Ok(Self::new(chains, lockstep, Atlas::new(vec![mode], false), work))
    }

    fn new(chains: Vec<Chain<'a>>, lockstep: Rc<Lockstep<'a>>, atlas: Atlas, work: usize) -> Self {
        let member = |chain| Member { chain, columns: Vec::new(), divergent: Vec::new(), ln_ratios: Vec::new() };
        let (members, reporter) = (chains.into_iter().map(member).collect(), lockstep.density.reporter());
        Self { members, lockstep, reporter, atlas, work, warm_up: 0, settings: Vec::new() }
    }

    /// Fits the metrics and the step size, in windows of at least `least` draws, and discards all draws so far.
    pub fn adapt(&mut self, acceptance: f64, least: usize) {
        self.tune(SETTLING, acceptance);
        for count in WINDOWS.into_iter().filter(|count| *count >= least) {
            if self.window(count, acceptance) < SETTLED {
                break;
            }
        }
        self.tune(SETTLING, acceptance);
    }

    /// A warm-up of exactly this many draws.
    pub fn adapt_for(&mut self, count: usize, acceptance: f64) {
        self.tune(count / 8, acceptance);
        self.window(count / 4, acceptance);
        self.window(count / 2, acceptance);
        self.tune(count - self.warm_up.min(count), acceptance);
    }

    /// Gives the log of the greatest change in the heaviest mode's metric.
    fn window(&mut self, count: usize, acceptance: f64) -> f64 {
        let visits = self.tune(count, acceptance);
        let changes = self.atlas.modes.iter_mut().enumerate().map(|(label, mode)| {
            let points: Vec<&[f64]> =
                visits.iter().filter(|visit| visit.label == label).map(|visit| &visit.point[..]).collect();
            if points.len() < 100 { 0.0 } else { mode.metric.fit(&points) }
        });
        Vec::from_iter(changes)[0]
    }

    fn tune(&mut self, count: usize, acceptance: f64) -> Vec<Visit> {
        self.warm_up += count + self.length();
        let tasks = self.members.iter_mut().map(|member| {
            (member.columns, member.divergent, member.ln_ratios) = Default::default();
            member.chain.tune(&self.atlas, count, acceptance, self.work / 2)
        });
        let visits: Vec<Visit> = self.lockstep.run(tasks).into_iter().flatten().collect();
        let step = (self.members.iter().map(|member| member.chain.step.ln()).sum::<f64>() / CHAINS as f64).exp();
        self.members.iter_mut().for_each(|member| member.chain.step = step);
        self.settings = visits.iter().map(|visit| visit.setting.clone()).collect();
        visits
    }

    /// Draws until each chain has `length`, or has done all its work.
    pub fn draw(&mut self, length: usize) {
        let (density, atlas, work) = (self.lockstep.density, &self.atlas, self.work);
        let proposal = &Proposal::new(atlas, &density.plan.switches, &self.settings);
        for Member { columns, .. } in &mut self.members {
            columns.resize(density.plan.bounds.len(), Vec::new());
            columns.iter_mut().for_each(|column| column.reserve_exact((length + CHAINS).saturating_sub(column.len())));
        }
        for end in (self.length()..length).step_by(ROUND).map(|start| length.min(start + ROUND)) {
            budget::report(Underway::Draws { done: CHAINS * self.length(), total: CHAINS * length });
            let tasks = self.members.iter_mut().map(async |Member { chain, divergent, ln_ratios, .. }| {
                let mut inputs = Vec::new();
                chain.enter(atlas).await;
                while divergent.len() < end && chain.lane.spent < work {
                    divergent.push(chain.advance(atlas).await.diverged);
                    ln_ratios
                        .push(chain.state.ln_density - proposal.ln_density(chain.label, &chain.point, &chain.setting));
                    inputs.push([&chain.point[..], &chain.setting].concat());
                }
                inputs
            });
            for (inputs, member) in self.lockstep.run(tasks).iter().zip(&mut self.members) {
                self.reporter.record(inputs, &mut member.chain.random, &mut member.columns);
            }
        }
    }

    /// The draws that every chain has, made even so that a chain can be split in halves.
    pub fn length(&self) -> usize {
        self.members.iter().map(|member| member.divergent.len()).min().unwrap_or(0) / 2 * 2
    }

    /// The greatest share of its work that a chain has done.
    pub fn share_spent(&self) -> f64 {
        self.spent() as f64 / self.work as f64
    }

    /// Roughly in nanoseconds.
    pub fn work_done(&self) -> usize {
        self.spent() * self.lockstep.density.step_cost()
    }

    /// The most evaluations of the density that a chain has made.
    fn spent(&self) -> usize {
        self.members.iter().map(|member| member.chain.lane.spent).max().unwrap_or(0)
    }

    /// The most modes that any one setting has.
    pub fn mode_count(&self) -> usize {
        (0..self.atlas.modes.len()).map(|label| self.atlas.rivals(label).len()).max().unwrap_or(1)
    }

    /// The draws of one variable, one chain after another.
    pub fn column(&self, id: VarId) -> Vec<f64> {
        let length = self.length();
        Vec::from_iter(self.members.iter().map(|member| &member.columns[id][..length])).concat()
    }

    pub fn bridge(&mut self) -> Bridge {
        let (length, switches) = (self.length(), &self.lockstep.density.plan.switches);
        let proposal = Proposal::new(&self.atlas, switches, &self.settings);
        let at_draws = self.members.iter().flat_map(|member| &member.ln_ratios[..length]).copied().collect();
        let tasks =
            self.members.iter_mut().map(|Member { chain, .. }| proposal.ln_ratios(&mut chain.lane, &mut chain.random));
        Bridge { at_draws, at_proposals: self.lockstep.run(tasks).concat() }
    }

    /// The positions in a column of the draws whose trajectories diverged.
    pub fn divergences(&self) -> Vec<usize> {
        let length = self.length();
        let flags = self.members.iter().flat_map(|member| &member.divergent[..length]);
        flags.enumerate().filter(|(_, diverged)| **diverged).map(|(position, _)| position).collect()
    }
}
