//! Answers by simulation: Markov chains for the components of a model that no other method solves, and
//! independent draws for questions about too many unknowns to integrate.
//!
//! A component is compiled ([`density`]), searched for modes ([`explore`]) and sampled by
//! [`chains`] until the [`run`] passes its checks. [`draws`] turns runs and exact solutions into answers.

mod atlas;
mod canonical;
mod chain;
mod chains;
mod condense;
mod density;
mod diagnostics;
mod draws;
mod evidence;
mod explore;
mod lockstep;
mod metric;
mod nuts;
mod run;
mod scalars;
mod tails;
mod target;

use std::collections::HashMap;
use std::sync::Arc;

pub use diagnostics::Diagnostics;
pub use draws::{Draws, Posterior, Simulator, joint_density};
pub use run::{ConvergenceFailure, R_HAT_LIMIT, Run};

use super::digest::Digest;
use super::{Answer, Model, Settings, VarId, budget};
use crate::memo::{Memo, fingerprint};

pub const CHAINS: usize = 4;

/// Runs that are kept from one evaluation to the next.
pub type Runs = Memo<Answer<Arc<Run>>>;

/// How long the chains run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// Until each variable has this many effective draws.
    Effective(usize),
    /// For this many draws each, on the model as it is written, whatever comes of it.
    Unchecked(usize),
}

impl Default for Length {
    fn default() -> Self {
        Self::Effective(2000)
    }
}

/// A sampled component of a model.
#[derive(Clone)]
pub struct Fit {
    /// The variable of each of the run's columns.
    pub ids: Vec<VarId>,
    /// The reverse.
    pub columns: HashMap<VarId, usize>,
    pub run: Arc<Run>,
}

impl Fit {
    /// Samples one of [`Model::components`], unless a run of the same component has been kept.
    pub fn new(component: &Model, settings: &Settings) -> Answer<Self> {
        let (model, ids) = canonical::canonical(component);
        let seed = canonical::digest(&model).and(Digest::of(0, settings.seed)).0;
        let key = fingerprint(&(seed, settings.length));
        budget::check()?;
        crate::memo::long_step();
        let run = settings.runs.get_or(key, || Run::new(&model, settings.length, seed as u64).map(Arc::new));
        let run = run.map_err(|fault| fault.renumbered(|id| ids[id]))?;
        if budget::is_unpaid(key) {
            budget::spend(run.work);
            budget::keep(size_of::<f64>() * run.draws() * run.columns.len());
        }
        Ok(Self { run, columns: ids.iter().copied().zip(0..).collect(), ids })
    }
}
