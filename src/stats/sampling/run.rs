//! Sampling one piece of a model until its draws can be trusted.

use rayon::prelude::*;

use super::density::{Blueprint, Density};
use super::diagnostics::{Health, Scores};
use super::tails::{self, Ray};
use super::team::Team;
use super::{CHAINS, Length, explore};
use crate::stats::{Answer, Fault, Model, Random, Term};

pub const R_HAT_LIMIT: f64 = 1.01;
/// The share of the draws that may come from divergent trajectories.
const DIVERGENT_SHARE: f64 = 0.001;
/// The chance of acceptance to which the step size is tuned: at first, and if that goes badly.
const ACCEPTANCE: [f64; 2] = [0.85, 0.95];
const MAX_VARIABLES: usize = 5_000;
/// The limits of a run: draws for each effective draw, numbers kept, and for each chain the
/// evaluations of the density for each effective draw, and the multiplications in them all.
const MAX_DRAWS_EACH: usize = 100;
const MAX_KEPT: usize = 40_000_000;
const MAX_GRADIENTS_EACH: usize = 1_000;
const MAX_OPERATIONS: usize = 20_000_000_000_u64 as usize;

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
    pub rays: Vec<Ray>,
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
            Length::Effective(wanted) => scalars.checked_run(wanted, seed),
            Length::Unchecked(length) => scalars.unchecked_run(length, seed),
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

/// A piece with its vectors taken apart, and its ids again counting from 0.
struct Scalars {
    model: Model,
    /// The piece's id of each variable.
    ids: Vec<usize>,
    /// Each of the piece's variables.
    terms: Vec<Term>,
}

impl Scalars {
    fn of(piece: &Model) -> Self {
        let (unfolded, entries) = piece.unfolded();
        let ids: Vec<usize> = unfolded.variables.keys().copied().collect();
        let renumber = |id| ids.binary_search(&id).ok().map(Term::Var);
        let term = |id: &usize| entries.get(id).unwrap_or(&Term::Var(*id)).substitute(&renumber);
        let mut model = Model {
            variables: unfolded.variables.values().map(|dist| dist.substitute(&renumber)).enumerate().collect(),
            observations: unfolded.observations,
        };
        model.observations.iter_mut().for_each(|seen| seen.dist = seen.dist.substitute(&renumber));
        Self { model, terms: piece.variables.keys().map(term).collect(), ids }
    }

    fn checked_run(&self, wanted: usize, seed: u64) -> Answer<Run> {
        let (blueprint, mut random) = (Blueprint::new(&self.model)?, Random::new(seed, u64::MAX));
        let density = explore::settled(&blueprint, &mut random, |density| work(density, wanted))?;
        let work = work(&density, wanted)?;
        let survey = explore::humps(&density, &mut random, work / 4)?;
        let (mut gauge, top) = (density.gauge(), &survey.humps[0].frame);
        let rays = tails::rays(&mut gauge, top);
        if let Some(id) = tails::improper(&mut gauge, top, &rays) {
            return Err(Fault::Improper(id));
        }
        let run = self.converge(Team::surveyed(&density, survey, seed, work), wanted)?;
        let is_cut = |id: &usize| {
            let is_open = self.model.variables[id].bounds()[1] == Term::Const(f64::INFINITY);
            is_open && blueprint.choices.last(*id).is_some_and(|last| run.columns[self.ids[*id]].contains(&last))
        };
        match self.model.variables.keys().find(|id| is_cut(id)) {
            Some(id) => Err(Fault::CannotSum(*id)),
            None => Ok(Run { rays: rays.into_iter().map(|(_, ray)| self.ray(ray)).collect(), ..run }),
        }
    }

    /// Draws more until the checks pass, with one fresh and more cautious start if they go badly.
    fn converge(&self, mut team: Team, wanted: usize) -> Answer<Run> {
        let most = (MAX_DRAWS_EACH * wanted).min(MAX_KEPT / self.terms.len()) / CHAINS;
        let first = (wanted / 2).clamp(100, 2000).min(most);
        let (mut length, mut restarted) = (first, false);
        team.adapt(ACCEPTANCE[0], 0);
        loop {
            team.draw(length.next_multiple_of(2));
            let run = self.read(&team)?;
            let Some(trouble) = run.trouble(wanted) else { return Ok(run) };
            let needed = length as f64 * wanted as f64 / run.effective();
            let is_slow = run.effective() < 0.1 * run.draws() as f64;
            if !restarted && (run.has_diverged() || is_slow) && team.share_spent() < 0.25 {
                team.adapt(ACCEPTANCE[usize::from(run.has_diverged())], 800);
                (length, restarted) = (first, true);
            } else if length >= most || team.share_spent() >= 1.0 || (length > 2 * first && needed > 10.0 * most as f64)
            {
                // The last entry of a vector has no variable of its own, and goes by the one before.
                let variable = self.ids.partition_point(|id| *id <= trouble.variable) - 1;
                return Err(Fault::NotConverged(Box::new(Trouble { variable, ..trouble })));
            } else {
                length = ((1.1 * needed) as usize).clamp(length + length / 4, 4 * length.max(wanted / 8)).min(most);
            }
        }
    }

    fn unchecked_run(&self, length: usize, seed: u64) -> Answer<Run> {
        let blueprint = Blueprint::as_written(&self.model)?;
        let density = blueprint.compile(None)?;
        let mut team = Team::naive(&density, seed, work(&density, length.max(2000))?)?;
        team.adapt_for(length.min(1000), 0.8);
        team.draw(length.min(MAX_KEPT / self.terms.len() / CHAINS).next_multiple_of(2));
        self.read(&team)
    }

    fn read(&self, team: &Team) -> Answer<Run> {
        if team.length() < 8 {
            return Err(OVERWORKED);
        }
        let scalars: Vec<Vec<f64>> = (0..self.ids.len()).map(|id| team.column(id)).collect();
        let count = CHAINS * team.length();
        let column = |term: &Term| (0..count).map(|row| term.eval(&|id| scalars[id][row])).collect();
        let (columns, scores): (Vec<Vec<f64>>, _) = (self.terms.iter().map(column).collect(), Scores::new(count));
        let health = columns.par_iter().map(|column| Health::of(column, &scores)).collect();
        let (divergences, humps) = (team.divergences(), team.hump_count());
        Ok(Run { columns, health, divergences, warm_up: team.warm_up, humps, rays: Vec::new() })
    }

    fn ray(&self, ray: Ray) -> Ray {
        let values = |scalars: &[f64]| self.terms.iter().map(|term| term.eval(&|id| scalars[id])).collect();
        Ray(ray.0.into_iter().map(|(ln_mass, scalars)| (ln_mass, values(&scalars))).collect())
    }
}

const OVERWORKED: Fault = Fault::TooLarge("20,000,000,000 arithmetic operations in each chain");

/// The evaluations of the density that each chain may make.
fn work(density: &Density, wanted: usize) -> Answer<usize> {
    let affordable = MAX_OPERATIONS / (density.cost() + 10 * density.dimension());
    if affordable < 4_000 { Err(OVERWORKED) } else { Ok(affordable.min(MAX_GRADIENTS_EACH * wanted.max(2000))) }
}
