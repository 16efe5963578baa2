//! Answers by simulation: Markov chains for the components of a model that no other method solves, and
//! independent draws for questions about too many unknowns to integrate.
//!
//! A component is compiled ([`density`]), searched for modes ([`explore`]) and sampled by
//! [`chains`] until the [`run`] passes its checks. [`draws`] turns runs and exact solutions into answers.

mod canonical;
mod chain;
mod chains;
mod condense;
mod density;
mod diagnostics;
mod draws;
mod evidence;
mod explore;
mod metric;
mod nuts;
mod run;
mod scalars;
mod tails;
mod target;

use std::sync::Arc;

pub use diagnostics::Diagnostics;
pub use draws::{Draws, Posterior, Simulator, joint_density};
pub use run::{ConvergenceFailure, R_HAT_LIMIT, Run};

use super::{Answer, Model, Settings, VarId};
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
    pub run: Arc<Run>,
}

impl Fit {
    /// Samples one of [`Model::components`], unless a run of the same component has been kept.
    pub fn new(component: &Model, settings: &Settings) -> Answer<Self> {
        let (model, ids) = canonical::canonical(component);
        let seed = fingerprint(&(&model, settings.seed));
        let key = fingerprint(&(seed, settings.length));
        let run = settings.runs.get_or(key, || Run::new(&model, settings.length, seed as u64).map(Arc::new));
        Ok(Self { run: run.map_err(|fault| fault.renumbered(|id| ids[id]))?, ids })
    }
}
