//! Sampling one piece of a model until its draws can be trusted.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::density::{Blueprint, Density};
use super::diagnostics::{Health, Scores};
use super::evidence::Bridge;
use super::scalars::Scalars;
use super::tails::Outskirts;
use super::team::Team;
use super::{CHAINS, Length, explore};
use crate::stats::{Answer, Fault, Model, Random, Term};

pub const R_HAT_LIMIT: f64 = 1.01;
/// The share of the draws that may come from divergent trajectories.
const DIVERGENT_SHARE: f64 = 0.001;
/// The chance of acceptance to which the step size is tuned: at first, and if that goes badly.
const ACCEPTANCE: [f64; 2] = [0.85, 0.95];
/// The draws of each chain before the first check: usually, and when a gradient costs less than `CHEAP`.
const FIRST_LENGTHS: [usize; 2] = [1000, 2500];
const CHEAP: usize = 1500;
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
    /// For each variable, one chain after another.
    pub columns: Vec<Vec<f64>>,
    pub health: Vec<Health>,
    /// The positions in a column of the draws whose trajectories diverged.
    pub divergences: Vec<usize>,
    /// Draws of each chain that were discarded.
    pub warm_up: usize,
    /// The humps that the chains jumped between.
    pub humps: usize,
    pub outskirts: Outskirts,
    /// `None` for a run that was not checked.
    pub bridge: Option<Bridge>,
}

/// What is wrong with a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// The one that fared worst.
    pub variable: usize,
    pub health: Health,
    pub draws: usize,
    pub divergences: usize,
}

impl Run {
    pub fn new(piece: &Model, length: Length, seed: u64) -> Answer<Self> {
        if piece.variables.len() > MAX_VARIABLES {
            return Err(Fault::TooLarge("5,000 unknowns that are sampled together"));
        }
        let scalars = Scalars::of(piece);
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
        self.health.iter().map(|health| health.effective()).fold(f64::INFINITY, f64::min)
    }

    fn has_diverged(&self) -> bool {
        self.divergences.len() as f64 > DIVERGENT_SHARE * self.draws() as f64
    }

    /// Why the run falls short of `wanted` effective draws that can be trusted, if it does.
    pub fn trouble(&self, wanted: usize) -> Option<Trouble> {
        let badness =
            |health: &Health| ((health.r_hat - 1.0) / (R_HAT_LIMIT - 1.0)).max(wanted as f64 / health.effective());
        let (variable, health) = self.health.iter().enumerate().max_by(|a, b| badness(a.1).total_cmp(&badness(b.1)))?;
        let trouble = Trouble { variable, health: *health, draws: self.draws(), divergences: self.divergences.len() };
        (badness(health) > 1.0 || self.has_diverged()).then_some(trouble)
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
        let blueprint = Blueprint::new(&self.scalars.model)?;
        let Some(loosened) = blueprint.loosened() else { return self.attempt(&blueprint, wanted, 1) };
        match self.attempt(&blueprint, wanted, 32) {
            Err(Fault::NotConverged(_)) => self.attempt(&loosened, wanted, 1),
            found => found,
        }
    }

    /// With one of `shares` equal shares of the work that a run may do.
    fn attempt(&self, blueprint: &Blueprint, wanted: usize, shares: usize) -> Answer<Run> {
        let mut random = Random::new(self.seed, u64::MAX);
        let density = explore::settled(blueprint, &mut random, |density| work(density, wanted))?;
        let work = work(&density, wanted)? / shares;
        let survey = explore::humps(&density, &mut random, work / 4)?;
        let outskirts = Outskirts::of(&mut density.gauge(), &survey.humps)?.map(|values| self.scalars.restored(values));
        let first = if density.cost() < CHEAP { FIRST_LENGTHS[1] } else { FIRST_LENGTHS[0] };
        let run = self.converge(Team::surveyed(&density, survey, self.seed, work), first, wanted)?;
        let is_cut =
            |id: &usize| blueprint.cut(*id).is_some_and(|cut| run.columns[self.scalars.ids[*id]].contains(&cut));
        match self.scalars.model.variables.keys().find(|id| is_cut(id)) {
            Some(id) => Err(Fault::CannotSum(*id)),
            None => Ok(Run { outskirts, ..run }),
        }
    }

    /// Draws more until the checks pass, with one fresh and more cautious start if they go badly.
    fn converge(&self, mut team: Team, first: usize, wanted: usize) -> Answer<Run> {
        let most = (MAX_DRAWS_EACH * wanted).min(MAX_KEPT / self.scalars.terms.len()) / CHAINS;
        let (mut length, mut restarted) = (first, false);
        team.adapt(ACCEPTANCE[0], 0);
        loop {
            team.draw(length.next_multiple_of(2));
            let run = self.read(&team)?;
            let Some(trouble) = run.trouble(wanted) else { return Ok(Run { bridge: Some(team.bridge()), ..run }) };
            let needed = length as f64 * wanted as f64 / run.effective();
            let is_slow = run.effective() < 0.1 * run.draws() as f64;
            let is_hopeless = length > 2 * first && needed > 10.0 * most as f64;
            if !restarted && (run.has_diverged() || is_slow) && team.share_spent() < 0.2 {
                team.adapt(ACCEPTANCE[usize::from(run.has_diverged())], 800);
                (length, restarted) = (first, true);
            } else if length >= most || team.share_spent() >= 1.0 || is_hopeless {
                let variable = self.scalars.standing_for(trouble.variable);
                return Err(Fault::NotConverged(Box::new(Trouble { variable, ..trouble })));
            } else {
                length = ((1.1 * needed) as usize).clamp(length + length / 4, 4 * length.max(wanted / 4)).min(most);
            }
        }
    }

    fn unchecked(&self, length: usize) -> Answer<Run> {
        let blueprint = Blueprint::as_written(&self.scalars.model)?;
        let density = blueprint.compile(None)?;
        let mut team = Team::naive(&density, self.seed, work(&density, length.max(2000))?)?;
        team.adapt_for(length.min(1000), 0.8);
        team.draw(length.min(MAX_KEPT / self.scalars.terms.len() / CHAINS).next_multiple_of(2));
        self.read(&team)
    }

    fn read(&self, team: &Team) -> Answer<Run> {
        if team.length() < 8 {
            return Err(OVERWORKED);
        }
        let (count, scores) = (CHAINS * team.length(), Scores::new(CHAINS * team.length()));
        let column = |term: &Term| {
            let scalars: BTreeMap<usize, Vec<f64>> =
                term.variables().into_iter().map(|id| (id, team.column(id))).collect();
            let column: Vec<f64> = (0..count).map(|row| term.eval(&|id| scalars[&id][row])).collect();
            (Health::of(&column, &scores), column)
        };
        let (health, columns) = self.scalars.terms.par_iter().map(column).unzip();
        let (divergences, humps, outskirts) = (team.divergences(), team.hump_count(), Outskirts::default());
        Ok(Run { columns, health, divergences, warm_up: team.warm_up, humps, outskirts, bridge: None })
    }
}

const OVERWORKED: Fault = Fault::TooLarge("20,000,000,000 arithmetic operations in each chain");

/// The evaluations of the density that each chain may make.
fn work(density: &Density, wanted: usize) -> Answer<usize> {
    let affordable = usize::try_from(MAX_OPERATIONS / (density.cost() + 10 * density.dimension()).max(1) as u64);
    match affordable.unwrap_or(usize::MAX) {
        ..8_000 => Err(OVERWORKED),
        affordable => Ok(affordable.min(MAX_GRADIENTS_EACH * wanted)),
    }
}
