//! Sampling one component of a model until its draws can be trusted.

use rayon::prelude::*;

use super::chains::Chains;
use super::density::{Density, Plan};
use super::diagnostics::{Diagnostics, Scores};
use super::evidence::Bridge;
use super::scalars::Scalars;
use super::tails::TailProbes;
use super::{CHAINS, Length, explore};
use crate::stats::family::LINE;
use crate::stats::graph::Formula;
use crate::stats::{Answer, Fault, Model, Random, Term, VarId};

pub const R_HAT_LIMIT: f64 = 1.01;
/// The share of the draws that may come from divergent trajectories.
const DIVERGENT_SHARE: f64 = 0.001;
/// The chance of acceptance to which the step size is tuned: at first, and if that goes badly.
const ACCEPTANCE: [f64; 2] = [0.93, 0.97];
/// The draws of each chain before the first check: usually, and when a gradient costs less than `CHEAP`.
const FIRST_LENGTHS: [usize; 2] = [1000, 2500];
const CHEAP: usize = 1500;
/// Numbers from which it pays to share their diagnostics among threads.
const PARALLEL: usize = 1_000_000;
/// A run ends early when it would need this many times what its limits allow.
const HOPELESS: f64 = 4.0;
/// Of keeping and diagnosing one draw of one variable.
const WORK_EACH_NUMBER: usize = 80;
const MAX_VARIABLES: usize = 5_000;
/// The limits of a run: draws for each effective draw, numbers kept, and for each chain the
/// evaluations of the density for each effective draw, and the multiplications in them all.
const MAX_DRAWS_EACH: usize = 100;
const MAX_KEPT: usize = 40_000_000;
const MAX_GRADIENTS_EACH: usize = 2_500;
const MAX_OPERATIONS: u64 = 20_000_000_000;

/// The draws of a model whose ids count from 0.
#[derive(Debug)]
pub struct Run {
    pub seed: u64,
    /// Roughly in nanoseconds.
    pub work: usize,
    /// For each variable, one chain after another.
    pub columns: Vec<Vec<f64>>,
    pub diagnostics: Vec<Diagnostics>,
    /// The positions in a column of the draws whose trajectories diverged.
    pub divergences: Vec<usize>,
    /// Draws of each chain that were discarded.
    pub warm_up: usize,
    /// The modes that the chains jumped between.
    pub modes: usize,
    /// For each variable, a range that holds its posterior.
    pub supports: Vec<(f64, f64)>,
    pub probes: TailProbes,
    /// `None` for a run that was not checked.
    pub bridge: Option<Bridge>,
}

/// What is wrong with a run.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvergenceFailure {
    /// The one that fared worst.
    pub variable: VarId,
    pub diagnostics: Diagnostics,
    pub draws: usize,
    pub divergences: usize,
}

impl Run {
    pub fn new(component: &Model, length: Length, seed: u64) -> Answer<Self> {
        if component.variables.len() > MAX_VARIABLES {
            return Err(Fault::TooLarge("5,000 unknowns that are sampled together"));
        }
        let scalars = Scalars::of(component);
        let run = match length {
            Length::Effective(wanted) => Runner { scalars: &scalars, seed }.checked(wanted),
            Length::Unchecked(length) => Runner { scalars: &scalars, seed }.unchecked(length),
        };
        run.map_err(|fault| fault.renumbered(|id| scalars.ids[id]))
    }

    /// In all the chains together.
    pub fn draws(&self) -> usize {
        self.columns[0].len()
    }

    /// The least effective sample size of any variable.
    pub fn effective(&self) -> f64 {
        self.diagnostics.iter().map(|diagnostics| diagnostics.effective()).fold(f64::INFINITY, f64::min)
    }

    fn has_diverged(&self) -> bool {
        self.divergences.len() as f64 > DIVERGENT_SHARE * self.draws() as f64
    }

    /// Why the run falls short of `wanted` effective draws that can be trusted, if it does.
    pub fn failure(&self, wanted: usize) -> Option<ConvergenceFailure> {
        let badness = |diagnostics: &Diagnostics| {
            ((diagnostics.r_hat - 1.0) / (R_HAT_LIMIT - 1.0)).max(wanted as f64 / diagnostics.effective())
        };
        let (variable, diagnostics) =
            self.diagnostics.iter().enumerate().max_by(|a, b| badness(a.1).total_cmp(&badness(b.1)))?;
        let failure = ConvergenceFailure {
            variable,
            diagnostics: *diagnostics,
            draws: self.draws(),
            divergences: self.divergences.len(),
        };
        (badness(diagnostics) > 1.0 || self.has_diverged()).then_some(failure)
    }
}

/// Makes one run.
struct Runner<'a> {
    scalars: &'a Scalars,
    seed: u64,
}

impl Runner<'_> {
    /// A variable whose bounds are unknown is first sampled as a share of its range, which suits
    /// weak data. Strong data pin the value itself, and then it is sampled as that.
    fn checked(&self, wanted: usize) -> Answer<Run> {
        let plan = Plan::new(&self.scalars.model)?;
        let Some(loosened) = plan.loosened() else { return self.attempt(&plan, wanted, 1) };
        match self.attempt(&plan, wanted, 32) {
            Err(Fault::NotConverged(_)) => self.attempt(&loosened, wanted, 1),
            found => found,
        }
    }

    /// With one of `shares` equal shares of the work that a run may do.
    fn attempt(&self, plan: &Plan, wanted: usize, shares: usize) -> Answer<Run> {
        let mut random = Random::new(self.seed, u64::MAX);
        let density = explore::settled(plan, &mut random, |density| work(density, wanted))?;
        let work = work(&density, wanted)? / shares;
        let mut evaluator = density.evaluator();
        let survey = explore::modes(&mut evaluator, &mut random, work / 4)?;
        let probes = TailProbes::of(&mut evaluator, &survey.modes)?.map(|values| self.scalars.restored(values));
        let first = if density.cost() < CHEAP { FIRST_LENGTHS[1] } else { FIRST_LENGTHS[0] };
        let run = self.converge(Chains::surveyed(&density, survey, self.seed, work), first, wanted)?;
        let is_cut = |id: &VarId| plan.cut(*id).is_some_and(|cut| run.columns[self.scalars.ids[*id]].contains(&cut));
        if let Some(id) = self.scalars.model.variables.keys().find(|id| is_cut(id)) {
            return Err(Fault::CannotSum(*id));
        }
        let ranges = plan.supports();
        let supports = self.scalars.terms.iter().map(|term| term.range(&|id| ranges[id])).collect();
        Ok(Run { probes, supports, work: run.work + evaluator.spent * density.cost(), ..run })
    }

    /// Draws more until the checks pass, with one fresh and more cautious start if they go badly.
    fn converge(&self, mut chains: Chains, first: usize, wanted: usize) -> Answer<Run> {
        let most = (MAX_DRAWS_EACH * wanted).min(MAX_KEPT / self.scalars.terms.len()) / CHAINS;
        let (mut length, mut restarted) = (first, false);
        chains.adapt(ACCEPTANCE[0], 0);
        loop {
            chains.draw(length.next_multiple_of(2));
            let run = self.read(&chains)?;
            let Some(failure) = run.failure(wanted) else { return Ok(Run { bridge: Some(chains.bridge()), ..run }) };
            let needed = length as f64 * wanted as f64 / run.effective();
            let is_slow = run.effective() < 0.1 * run.draws() as f64;
            let shortfall = (needed / most as f64).max(needed / length as f64 * chains.share_spent());
            let is_hopeless = length > 2 * first && shortfall > HOPELESS;
            if !restarted && (run.has_diverged() || is_slow) && chains.share_spent() < 0.2 {
                chains.adapt(ACCEPTANCE[usize::from(run.has_diverged())], 800);
                (length, restarted) = (first, true);
            } else if length >= most || chains.share_spent() >= 1.0 || is_hopeless {
                let variable = self.scalars.standing_for(failure.variable);
                return Err(Fault::NotConverged(Box::new(ConvergenceFailure { variable, ..failure })));
            } else {
                length = ((1.1 * needed) as usize).clamp(length + length / 4, 4 * length.max(wanted / 4)).min(most);
            }
        }
    }

    fn unchecked(&self, length: usize) -> Answer<Run> {
        let plan = Plan::as_written(&self.scalars.model)?;
        let density = plan.compile(None)?;
        let mut chains = Chains::naive(&density, self.seed, work(&density, length.max(2000))?)?;
        chains.adapt_for(length.min(1000), 0.8);
        chains.draw(length.min(MAX_KEPT / self.scalars.terms.len() / CHAINS).next_multiple_of(2));
        self.read(&chains)
    }

    fn read(&self, chains: &Chains) -> Answer<Run> {
        if chains.length() < 8 {
            return Err(OVERWORKED);
        }
        let (count, scores) = (CHAINS * chains.length(), Scores::new(CHAINS * chains.length()));
        let columns = Vec::from_iter(self.scalars.terms.iter().map(|term| column(term, chains)));
        let diagnose = |column: &Vec<f64>| Diagnostics::of(column, &scores);
        let diagnostics = match count * columns.len() {
            ..PARALLEL => columns.iter().map(diagnose).collect(),
            _ => columns.par_iter().map(diagnose).collect(),
        };
        let (divergences, modes, probes) = (chains.divergences(), chains.mode_count(), TailProbes::default());
        let (warm_up, supports) = (chains.warm_up, vec![LINE; columns.len()]);
        let work = chains.work_done() + count * columns.len() * WORK_EACH_NUMBER;
        Ok(Run {
            seed: self.seed,
            work,
            columns,
            diagnostics,
            divergences,
            warm_up,
            modes,
            supports,
            probes,
            bridge: None,
        })
    }
}

/// The draws of a term in the sampler's variables.
fn column(term: &Term, chains: &Chains) -> Vec<f64> {
    if let Term::Var(id) = term {
        return chains.column(*id);
    }
    let ids = Vec::from_iter(term.variables());
    let (formula, columns) = (Formula::new(term, &ids), Vec::from_iter(ids.iter().map(|id| chains.column(*id))));
    let (mut point, mut values) = (vec![0.0; ids.len()], Vec::new());
    let value = |row: usize| {
        point.iter_mut().zip(&columns).for_each(|(x, column)| *x = column[row]);
        formula.eval(&point, &mut values)
    };
    (0..CHAINS * chains.length()).map(value).collect()
}

const OVERWORKED: Fault = Fault::TooLarge("20,000,000,000 arithmetic operations in each chain");

/// The evaluations of the density that each chain may make.
fn work(density: &Density, wanted: usize) -> Answer<usize> {
    let affordable = usize::try_from(MAX_OPERATIONS / density.step_cost() as u64);
    match affordable.unwrap_or(usize::MAX) {
        ..8_000 => Err(OVERWORKED),
        affordable => Ok(affordable.min(MAX_GRADIENTS_EACH * wanted)),
    }
}
