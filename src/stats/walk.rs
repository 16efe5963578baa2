//! Random-walk Metropolis and Gibbs sampling as a class would do them by hand, with every step on record.
//! They are there to be looked at: answers come from [`sampling`](super::sampling).

use std::collections::BTreeSet;

use super::law::{Atoms, SharedLaw};
use super::{Answer, Dist, Family, Fault, Inference, Method, Model, Random, Term, VarId};

/// Steps, times the distributions that each must look at.
const MOST_WORK: usize = 5_000_000;
/// Conditional distributions that a Gibbs sampler may find by quadrature.
const MOST_QUADRATURES: usize = 4_000;

/// How far a proposal lies from the current value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proposal {
    /// Up to this far on either side. A whole number moves by whole numbers, and never by 0.
    Uniform(f64),
    /// With this standard deviation.
    Normal(f64),
}

#[derive(Clone, Debug)]
pub struct Walk {
    /// `None` for a Gibbs sampler.
    pub proposal: Option<Proposal>,
    pub start: Vec<f64>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// Where the chain is afterwards.
    pub point: Vec<f64>,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// The chain moved if the uniform draw was below the ratio of the target's densities.
    Proposed { proposal: Vec<f64>, ratio: f64, uniform: f64 },
    /// Each unknown was drawn from its full conditional, which is here if it has a name.
    Drawn(Vec<Option<Dist>>),
}

/// The distribution that a chain explores.
pub enum Target {
    /// Of these variables, which are all that the model has.
    Joint(Model, Vec<VarId>),
    Marginal(SharedLaw),
}

/// Why some terms make no target.
pub enum Unwalkable {
    /// The joint density also has this variable.
    Lacks(VarId),
    /// One is a function of variables, an entry of a constrained vector, or named twice.
    NotFree,
    Fault(Fault),
}

impl Target {
    /// The joint posterior of variables, or else the marginal posterior of one term if no sampler is needed to find it.
    pub fn of(inference: &Inference, terms: &[Term]) -> Result<Self, Unwalkable> {
        let fault = match Self::joint(inference, terms) {
            Ok(target) => return Ok(target),
            Err(fault) => fault,
        };
        let [term] = terms else { return Err(fault) };
        match inference.law(term) {
            Ok((law, _)) if law.atoms() != Atoms::Some => Ok(Self::Marginal(law)),
            Ok(_) => Err(Unwalkable::Fault(Fault::NoDensity)),
            Err(Fault::NeedsSampling) => Err(fault),
            Err(other) => Err(Unwalkable::Fault(other)),
        }
    }

    pub fn joint(inference: &Inference, terms: &[Term]) -> Result<Self, Unwalkable> {
        let ids: Option<Vec<VarId>> =
            terms.iter().map(|term| if let Term::Var(id) = term { Some(*id) } else { None }).collect();
        let ids = ids.filter(|ids| BTreeSet::from_iter(ids).len() == ids.len()).ok_or(Unwalkable::NotFree)?;
        let mut model = Model::default();
        let ancestry = inference.model().ancestry(ids.iter().copied());
        for id in ancestry {
            match inference.component(id) {
                _ if model.variables.contains_key(&id) => {}
                Some(component) => {
                    model.variables.extend(component.variables.clone());
                    model.factors.extend(component.factors.iter().cloned());
                }
                None => drop(model.variables.insert(id, inference.model().variables[&id].clone())),
            }
        }
        let (model, entries) = model.unfolded();
        let has_atoms = |dist: &Dist| !dist.is_discrete() && dist.parts.iter().any(Dist::is_discrete);
        match model.variables.keys().find(|id| !ids.contains(id)) {
            _ if !entries.is_empty() => Err(Unwalkable::NotFree),
            _ if model.variables.values().any(has_atoms) => Err(Unwalkable::Fault(Fault::NoDensity)),
            Some(other) => Err(Unwalkable::Lacks(*other)),
            None => Ok(Self::Joint(model, ids)),
        }
    }

    /// Up to a constant.
    pub fn ln_density(&self, point: &[f64]) -> f64 {
        let within = |law: &SharedLaw, x: f64| {
            let (low, high) = law.support();
            if (low..=high).contains(&x) { law.ln_density(x) } else { f64::NEG_INFINITY }
        };
        let (model, ids) = match self {
            Self::Marginal(law) => return within(law, point[0]).max(f64::NEG_INFINITY),
            Self::Joint(model, ids) => (model, ids),
        };
        let at = |id: VarId| ids.iter().position(|own| *own == id).map_or(f64::NAN, |place| point[place]);
        let prior = |(id, dist): (&VarId, &Dist)| match (dist.law(&at), dist.bounds().map(|bound| bound.eval(&at))) {
            (Some(law), _) => within(&law, at(*id)),
            (None, [low, high]) if dist.family == Family::Flat && (low..=high).contains(&at(*id)) => 0.0,
            (None, _) => f64::NEG_INFINITY,
        };
        let prior: f64 = model.variables.iter().map(prior).sum();
        if prior == f64::NEG_INFINITY {
            return prior;
        }
        // `max` passes over NaN.
        (prior + model.factors.iter().map(|factor| factor.ln_density_at(&at)).sum::<f64>()).max(f64::NEG_INFINITY)
    }

    /// Whether the coordinate at this place takes only some values.
    pub fn is_discrete(&self, place: usize) -> bool {
        match self {
            Self::Marginal(law) => law.is_discrete(),
            Self::Joint(model, ids) => model.variables[&ids[place]].is_discrete(),
        }
    }

    /// Whether every discrete coordinate takes only whole numbers.
    pub fn is_whole(&self) -> bool {
        let is_whole =
            |law: &SharedLaw| !matches!(law.atoms(), Atoms::Listed(atoms) if atoms.iter().any(|x| x.fract() != 0.0));
        match self {
            Self::Marginal(law) => is_whole(law),
            Self::Joint(model, _) => model.variables.values().filter_map(Dist::known_law).all(|law| is_whole(&law)),
        }
    }

    fn afford(&self, steps: usize) -> Answer<()> {
        let size = if let Self::Joint(model, _) = self { model.variables.len() + model.factors.len() } else { 1 };
        if steps * size > MOST_WORK {
            Err(Fault::TooLarge("5,000,000 steps times rows of data in a chain"))
        } else {
            Ok(())
        }
    }

    pub fn metropolis(&self, start: &[f64], proposal: Proposal, count: usize, mut random: Random) -> Answer<Walk> {
        self.afford(count)?;
        let (mut point, mut ln_density) = (start.to_vec(), self.ln_density(start));
        let mut step = || {
            let mut shift = |place: usize| match proposal {
                Proposal::Uniform(width) if self.is_discrete(place) => {
                    let reach = width * (2.0 * random.uniform() - 1.0);
                    reach.abs().ceil().copysign(reach)
                }
                Proposal::Uniform(width) => width * (2.0 * random.uniform() - 1.0),
                Proposal::Normal(sd) => sd * random.normal(),
            };
            let proposal = Vec::from_iter(point.iter().enumerate().map(|(place, x)| x + shift(place)));
            let ln_proposed = self.ln_density(&proposal);
            let (ratio, uniform) = (libm::exp(ln_proposed - ln_density), random.uniform());
            if uniform < ratio {
                (point, ln_density) = (proposal.clone(), ln_proposed);
            }
            Step { point: point.clone(), reason: Reason::Proposed { proposal, ratio, uniform } }
        };
        Ok(Walk { proposal: Some(proposal), start: start.to_vec(), steps: (0..count).map(|_| step()).collect() })
    }

    /// Each step draws the unknowns in their order, each given the latest values of the others.
    pub fn gibbs(&self, start: &[f64], count: usize, mut random: Random) -> Answer<Walk> {
        let Self::Joint(model, ids) = self else { return Err(Fault::NoDensity) };
        self.afford(count * ids.len() * 10)?;
        let (mut point, mut steps, mut quadratures) = (start.to_vec(), Vec::new(), 0);
        for _ in 0..count {
            let mut conditionals = Vec::new();
            for (place, id) in ids.iter().enumerate() {
                let others = ids.iter().zip(&point).filter(|(other, _)| *other != id);
                let given = others.fold(model.clone(), |model, (other, value)| model.given(*other, *value));
                let (law, method) = Inference::unsampled(given).law(&Term::Var(*id))?;
                quadratures += usize::from(method != Method::Exact);
                if quadratures > MOST_QUADRATURES {
                    return Err(Fault::TooLarge("4,000 Gibbs draws from conditionals that are not conjugate"));
                }
                point[place] = super::fault::reached(law.draw(&mut random))?;
                conditionals.push(law.named());
            }
            steps.push(Step { point: point.clone(), reason: Reason::Drawn(conditionals) });
        }
        Ok(Walk { proposal: None, start: start.to_vec(), steps })
    }
}

impl Walk {
    /// One coordinate after each step. The start is no draw.
    pub fn draws(&self, place: usize) -> Vec<f64> {
        self.steps.iter().map(|step| step.point[place]).collect()
    }

    /// The share of the steps that moved.
    pub fn acceptance(&self) -> f64 {
        self.steps.iter().filter(|step| step.is_accepted()).count() as f64 / self.steps.len() as f64
    }
}

impl Step {
    pub fn is_accepted(&self) -> bool {
        match self.reason {
            Reason::Proposed { ratio, uniform, .. } => uniform < ratio,
            Reason::Drawn(_) => true,
        }
    }
}
