//! The data alone: the likelihood without the prior.

mod confidence;
mod newton;

use std::collections::{BTreeMap, BTreeSet};

use super::family::{Domain, LINE, POSITIVE};
use super::graph::Formula;
use super::law::{Atoms, SharedLaw};
use super::quadrature::data_hints;
use super::solve::chance_of;
use super::{Answer, Dist, Estimate, Factor, Family, Fault, Inference, Joint, Method, Model, Term, VarId};
pub use confidence::{Confidence, ConfidenceInterval};
use newton::Optimum;

const MAX_UNKNOWNS: usize = 60;
const MAX_COUNTS: u32 = 200_000;

/// The maximum-likelihood estimate of a term.
#[derive(Clone, Debug)]
pub struct Maximum {
    pub value: Estimate,
    /// From the observed information, by the delta method.
    pub se: Answer<Estimate>,
}

impl Inference {
    /// The independent components of the likelihood that hold the given variables. The priors that
    /// remain in them only mark out each unknown's range.
    fn likelihoods(&self, variables: &BTreeSet<VarId>) -> Answer<Vec<Model>> {
        let model = self.model();
        let direct: BTreeSet<VarId> = model.data().flat_map(Factor::parents).collect();
        if let Some(id) = variables.iter().find(|id| !direct.contains(id)) {
            return Err(Fault::NoLikelihood(*id));
        }
        let ranges = natural_ranges(&model);
        let stand_in = |id: VarId| match (&model.variables[&id], ranges.get(&id)) {
            (dist, _) if let Some(ranging) = ranging_vector(dist) => ranging,
            (_, Some(range)) => flat(*range),
            (dist, None) if dist.is_discrete() && dist.parents().is_empty() => dist.clone(),
            (dist, None) if matches!(dist.family, Family::Uniform | Family::Flat) && self.support(id).0 != 0.0 => {
                flat(LINE)
            }
            _ => flat(self.support(id)),
        };
        let with_vectors = direct.iter().flat_map(|id| model.siblings(*id));
        let alone = Model {
            variables: with_vectors.map(|id| (id, stand_in(id))).collect(),
            factors: model.data().cloned().collect(),
        };
        Ok(alone
            .components()
            .into_iter()
            .filter(|component| variables.iter().any(|id| component.variables.contains_key(id)))
            .collect())
    }

    /// The likelihood of one variable, scaled to integrate to 1. Other unknowns are integrated out.
    pub fn scaled_likelihood(&self, id: VarId) -> Answer<SharedLaw> {
        let component = self.likelihoods(&[id].into())?.pop().ok_or(Fault::NoLikelihood(id))?;
        if component.variables.values().any(Dist::is_discrete) {
            return Err(Fault::NoDensity);
        }
        Inference::unsampled(component).marginal(&Term::Var(id)).law()
    }

    pub fn maximum_likelihood(&self, term: &Term) -> Answer<Maximum> {
        self.maxima.borrow_mut().entry(term.clone()).or_insert_with(|| self.find_maximum(term)).clone()
    }

    fn find_maximum(&self, term: &Term) -> Answer<Maximum> {
        let (mut term, mut optima) = (term.clone(), Vec::new());
        for component in self.likelihoods(&term.variables())? {
            let (component, entries) = component.unfolded();
            term = term.substitute(&|id| entries.get(&id).cloned());
            optima.push((Vec::from_iter(component.variables.keys().copied()), self.maximise(&component)?));
        }
        let point: BTreeMap<VarId, f64> =
            optima.iter().flat_map(|(ids, optimum)| ids.iter().copied().zip(optimum.point.clone())).collect();
        let variance = optima.iter().map(|(ids, optimum)| {
            optimum.variance_of(
                &ids.iter().map(|id| term.eval_with_derivative(*id, &|id| point[&id]).1).collect::<Vec<_>>(),
            )
        });
        let exact = |value| Estimate::new(value, Method::Exact);
        let se = variance.sum::<Answer<f64>>().map(|variance| exact(variance.sqrt()));
        Some(term.eval(&|id| point[&id]))
            .filter(|x| x.is_finite())
            .map(|x| Maximum { value: exact(x), se })
            .ok_or(Fault::NoMaximum)
    }

    fn maximise(&self, component: &Model) -> Answer<Optimum> {
        let ids = Vec::from_iter(component.variables.keys().copied());
        if ids.len() > MAX_UNKNOWNS {
            return Err(Fault::TooLarge("60 unknowns in one likelihood"));
        }
        let formula = Formula::new(&component.ln_likelihood(), &ids);
        let supports = Vec::from_iter(component.supports().into_values());
        if let Some(dist) = component.variables.values().find(|dist| dist.is_discrete()) {
            return if ids.len() == 1 { best_atom(&formula, dist) } else { Err(Fault::NoMaximum) };
        }
        newton::maximise(&formula, &supports, self.starts(component, &ids, &supports))
    }

    /// Points to optimise from: a neutral one, the prior's centre, and those that the data suggest.
    fn starts(&self, component: &Model, ids: &[VarId], supports: &[(f64, f64)]) -> Vec<Vec<f64>> {
        let neutral: Vec<f64> = supports
            .iter()
            .map(|(lo, hi)| if hi.is_finite() { lo.max(hi - 1.0).midpoint(*hi) } else { (lo + 1.0).max(0.0) })
            .collect();
        let centre = |(id, fallback): (&VarId, &f64)| {
            self.model().variables[id].known_law().map_or(*fallback, |law| law.quantile(0.5))
        };
        let mut starts = vec![ids.iter().zip(&neutral).map(centre).collect(), neutral.clone()];
        starts.push(ids.iter().map(|id| self.somewhere(*id, 0)).collect());
        let mut all_at_once = neutral;
        for (term, values) in data_hints(component, 40) {
            let term = term.substitute(&|id| ids.iter().position(|own| *own == id).map(Term::Var));
            let Some(own) = term.variables().first().copied() else { continue };
            for x in
                values.iter().flat_map(|value| term.crossings(*value, own, &all_at_once, &Vec::new)).collect::<Vec<_>>()
            {
                if supports[own].0 < x && x < supports[own].1 {
                    all_at_once[own] = x;
                    starts.push(all_at_once.clone());
                }
            }
        }
        starts
    }
}

/// For an entry of a vector whose entries constrain one another, a known distribution with the same range.
fn ranging_vector(dist: &Dist) -> Option<Dist> {
    let rows = dist.entries().isqrt();
    let args = match dist.joint()? {
        Joint::Dirichlet => vec![1.0; dist.entries()],
        Joint::Lkj => vec![rows as f64, 1.0],
        Joint::Wishart | Joint::InvWishart => {
            [rows as f64 + 1.0].into_iter().chain((0..dist.entries()).map(|k| f64::from(k % (rows + 1) == 0))).collect()
        }
        Joint::Multinomial | Joint::MVNormal => return None,
    };
    Some(Dist::known(dist.family, &args))
}

/// The range that the likelihood itself allows each unknown that is a whole argument of it.
fn natural_ranges(model: &Model) -> BTreeMap<VarId, (f64, f64)> {
    let mut ranges = BTreeMap::new();
    let dists = model.data().filter_map(Factor::data).map(|seen| &seen.dist);
    for dist in dists.map(|dist| if dist.family == Family::Truncated { &dist.parts[0] } else { dist }) {
        for (index, arg) in dist.args.iter().enumerate() {
            let [id] = Vec::from_iter(arg.variables())[..] else { continue };
            let range = match dist.domain(index) {
                Domain::Count | Domain::Whole => continue,
                Domain::Probability | Domain::Chance if chance_of(arg, id).is_some() => (0.0, 1.0),
                Domain::Positive | Domain::NonNegative if arg.monomial(id).is_some() => POSITIVE,
                Domain::Real if *arg == Term::Var(id) && dist.family != Family::Uniform && dist.joint().is_none() => {
                    LINE
                }
                _ => continue,
            };
            let known = ranges.entry(id).or_insert(range);
            *known = (known.0.max(range.0), known.1.min(range.1));
        }
    }
    ranges
}

fn flat((lo, hi): (f64, f64)) -> Dist {
    Dist::known(if (hi - lo).is_finite() { Family::Uniform } else { Family::Flat }, &[lo, hi])
}

fn best_atom(formula: &Formula, prior: &Dist) -> Answer<Optimum> {
    let law = prior.known_law().ok_or(Fault::NoMaximum)?;
    let atoms = match law.atoms() {
        Atoms::Listed(atoms) => atoms.to_vec(),
        _ => (0..MAX_COUNTS).map(f64::from).take_while(|k| *k <= law.support().1).collect(),
    };
    let mut slots = Vec::new();
    let logs = atoms.iter().map(|x| (*x, formula.eval(&[*x], &mut slots))).filter(|point| point.1.is_finite());
    let best = logs.reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best });
    best.filter(|best| best.0 + 1.0 < f64::from(MAX_COUNTS) || law.support().1.is_finite())
        .map(|best| Optimum::at_edge(vec![best.0]))
        .ok_or(Fault::NoMaximum)
}
