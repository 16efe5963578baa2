//! The chains of one run, which adapt together and are otherwise independent.

use rayon::prelude::*;

use super::CHAINS;
use super::chain::Chain;
use super::density::Density;
use super::evidence::{Bridge, Proposal};
use super::explore::{self, Mode, Survey};
use super::metric::Metric;
use crate::stats::{Answer, Random, VarId};

/// The draws of a chain in each window of the warm-up, after which the metrics are fitted.
const WINDOWS: [usize; 5] = [100, 200, 400, 800, 1600];
/// Draws that only tune the step size, before the windows and after.
const SETTLING: usize = 50;
/// The warm-up ends once no length of a metric changes by more than this factor's logarithm.
const SETTLED: f64 = 0.5;

pub struct Chains<'a> {
    members: Vec<Member<'a>>,
    /// The evaluations of the density that each chain may make.
    work: usize,
    /// Draws of each chain that were discarded.
    pub warm_up: usize,
    /// Those that the chains jump between. When they must not jump, only one metric for them all.
    modes: Vec<Mode>,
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
        let Survey { mut modes, complete } = survey;
        let chain = |index: usize| {
            let (label, mut random, mut evaluator) =
                (index % modes.len(), Random::new(seed, index as u64), density.evaluator());
            let metric = &modes[label].metric;
            let floor = evaluator.ln_density(&metric.centre) - 4.0 * (10 + density.dimension()) as f64;
            let spreads = (0..20).map(|tries| 2.0 * 0.7_f64.powi(tries));
            let mut points = spreads
                .map(|spread| metric.placed(&Vec::from_iter(metric.centre.iter().map(|_| spread * random.normal()))));
            let point =
                points.find(|point| evaluator.ln_density(point) > floor).unwrap_or_else(|| metric.centre.clone());
            Chain::new(density, point, if complete { label } else { 0 }, true, random)
        };
        let chains = (0..CHAINS).map(chain).collect();
        // Jumps among only some of the modes would make the chains agree on a wrong answer.
        modes.truncate(if complete { modes.len() } else { 1 });
        Self::new(chains, modes, work)
    }

    /// As other samplers start: knowing nothing of the density, and with steps of one size.
    pub fn naive(density: &'a Density<'a>, seed: u64, work: usize) -> Answer<Self> {
        let chain = |index: usize| {
            let mut random = Random::new(seed, index as u64);
            Ok(Chain::new(density, explore::start(density, &mut random)?, 0, false, random))
        };
        let metric = Metric::unit(vec![0.0; density.dimension()], 0);
        Ok(Self::new((0..CHAINS).map(chain).collect::<Answer<_>>()?, vec![Mode { metric, ln_mass: 0.0 }], work))
    }

    fn new(chains: Vec<Chain<'a>>, modes: Vec<Mode>, work: usize) -> Self {
        let member = |chain| Member { chain, columns: Vec::new(), divergent: Vec::new(), ln_ratios: Vec::new() };
        Self { members: chains.into_iter().map(member).collect(), modes, work, warm_up: 0 }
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
        let changes = self.modes.iter_mut().enumerate().map(|(label, mode)| {
            let points: Vec<&[f64]> =
                visits.iter().filter(|visit| visit.0 == label).map(|visit| &visit.1[..]).collect();
            if points.len() < 100 { 0.0 } else { mode.metric.fit(&points) }
        });
        Vec::from_iter(changes)[0]
    }

    fn tune(&mut self, count: usize, acceptance: f64) -> Vec<(usize, Vec<f64>)> {
        self.warm_up += count + self.length();
        let visits = self.members.par_iter_mut().flat_map_iter(|member| {
            (member.columns, member.divergent, member.ln_ratios) = Default::default();
            member.chain.tune(&self.modes, count, acceptance, self.work / 2)
        });
        let visits = visits.collect();
        let step = (self.members.iter().map(|member| member.chain.step.ln()).sum::<f64>() / CHAINS as f64).exp();
        self.members.iter_mut().for_each(|member| member.chain.step = step);
        visits
    }

    /// Draws until each chain has `length`, or has done all its work.
    pub fn draw(&mut self, length: usize) {
        let proposal = Proposal::new(&self.modes);
        self.members.par_iter_mut().for_each(|Member { chain, columns, divergent, ln_ratios }| {
            let mut values = vec![0.0; chain.evaluator.density.plan.bounds.len()];
            columns.resize(values.len(), Vec::new());
            chain.enter(&self.modes);
            while divergent.len() < length && chain.evaluator.spent < self.work {
                divergent.push(chain.advance(&self.modes).diverged);
                ln_ratios.push(chain.ln_density() - proposal.ln_density(&chain.point));
                chain.evaluator.values(&chain.point, &mut chain.random, &mut values);
                columns.iter_mut().zip(&values).for_each(|(column, value)| column.push(*value));
            }
        });
    }

    /// The draws that every chain has, made even so that a chain can be split in halves.
    pub fn length(&self) -> usize {
        self.members.iter().map(|member| member.divergent.len()).min().unwrap_or(0) / 2 * 2
    }

    /// The greatest share of its work that a chain has done.
    pub fn share_spent(&self) -> f64 {
        self.members.iter().map(|member| member.chain.evaluator.spent).max().unwrap_or(0) as f64 / self.work as f64
    }

    pub fn mode_count(&self) -> usize {
        self.modes.len()
    }

    /// The draws of one variable, one chain after another.
    pub fn column(&self, id: VarId) -> Vec<f64> {
        let length = self.length();
        self.members.iter().flat_map(|member| &member.columns[id][..length]).copied().collect()
    }

    pub fn bridge(&mut self) -> Bridge {
        let (length, proposal) = (self.length(), Proposal::new(&self.modes));
        let at_draws = self.members.iter().flat_map(|member| &member.ln_ratios[..length]).copied().collect();
        let propose =
            |Member { chain, .. }: &mut Member| proposal.ln_ratios(CHAINS, &mut chain.evaluator, &mut chain.random);
        Bridge { at_draws, at_proposals: self.members.par_iter_mut().flat_map_iter(propose).collect() }
    }

    /// The positions in a column of the draws whose trajectories diverged.
    pub fn divergences(&self) -> Vec<usize> {
        let length = self.length();
        let flags = self.members.iter().flat_map(|member| &member.divergent[..length]);
        flags.enumerate().filter(|(_, diverged)| **diverged).map(|(position, _)| position).collect()
    }
}
