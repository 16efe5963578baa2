//! How well a model predicts each of its data from the others: the expected log predictive density.

use std::collections::HashMap;

use super::{Component, Inference};
use crate::memo::fingerprint;
use crate::stats::graph::Formula;
use crate::stats::psis::Smoothed;
use crate::stats::solve::solve;
use crate::stats::special::ln_sum_exp;
use crate::stats::{Answer, Estimate, Factor, FactorKind, Family, Fault, Method, Model, Role, Tag, Term};

/// Every point is refitted when the distinct points, times the work of one fit, come to no more than this.
const MAX_REFIT_WORK: usize = 1_000_000;
/// The work of a fit in each of its factors: by the exact method, and by quadrature in one and in two unknowns.
const FIT_WORK: [usize; 3] = [1, 50, 5_000];
/// Points of one component that are refitted because importance sampling fails for them.
const MAX_REFITS: usize = 20;
/// A refit whose logarithm has a greater Monte Carlo error rests on too few draws.
const MAX_REFIT_ERROR: f64 = 0.3;
/// Draws, times distinct points, beyond which the draws are thinned; and the draws that are then still kept.
const MAX_CELLS: usize = 20_000_000;
const LEAST_DRAWS: usize = 4_000;
/// Stretches of draws whose scatter gives the Monte Carlo error.
const BATCHES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Criterion {
    /// Leave-one-out cross-validation.
    Loo,
    /// The widely applicable information criterion, on the same scale.
    Waic,
}

#[derive(Clone, Debug)]
pub struct Elpd {
    /// The sum over the points, with its Monte Carlo error.
    pub total: Estimate,
    /// In order of name and row.
    pub points: Vec<Prediction>,
}

/// How well one value or vector of the data is predicted.
#[derive(Clone, Debug)]
pub struct Prediction {
    pub factor: Factor,
    pub elpd: f64,
    /// Whether importance sampling failed for it, so that the model was fitted again without it.
    pub refitted: bool,
}

impl Elpd {
    /// From the scatter of the points: how much another sample of data would change the total.
    pub fn se(&self) -> f64 {
        standard_error(&Vec::from_iter(self.points.iter().map(|point| point.elpd)))
    }

    /// This total less another, and the standard error of that. `None` unless the data are the same.
    pub fn difference(&self, other: &Self) -> Option<(Estimate, f64)> {
        let pairs = || self.points.iter().zip(&other.points);
        let is_same = self.points.len() == other.points.len() && pairs().all(|(a, b)| same_datum(&a.factor, &b.factor));
        let total = Estimate::derived(self.total.value - other.total.value, [(self.total, 1.0), (other.total, 1.0)]);
        is_same.then(|| (total, standard_error(&Vec::from_iter(pairs().map(|(a, b)| a.elpd - b.elpd)))))
    }
}

/// Of a sum of values like these.
fn standard_error(values: &[f64]) -> f64 {
    (values.len() as f64 * variance(values)).sqrt()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (values.len() as f64 - 1.0)
}

fn same_datum(a: &Factor, b: &Factor) -> bool {
    let datum = |factor: &Factor| match &factor.kind {
        FactorKind::Observed(seen) => (seen.sample.values.clone(), None),
        FactorKind::Censored(seen, side) => (seen.sample.values.clone(), Some(*side)),
        FactorKind::Formula(_) => (None, None),
    };
    let values = [datum(a), datum(b)];
    values[0] == values[1] || values.iter().any(|(values, _)| values.is_none())
}

/// The points of one component. Those that are alike are worked out once.
struct Points<'a> {
    inference: &'a Inference,
    component: &'a Component,
    all: Vec<Factor>,
    /// For each distinct point, its places in `all`.
    distinct: Vec<Vec<usize>>,
}

/// One point's result, with how much each draw moves it.
struct Weighed {
    elpd: f64,
    influence: Vec<f64>,
}

impl Inference {
    pub fn elpd(&self, criterion: Criterion) -> Answer<Elpd> {
        if let [only] = Vec::from_iter(self.model().data())[..]
            && only.points().is_some_and(|points| points.len() == 1)
        {
            return Err(Fault::OnePoint);
        }
        let mut elpd = Elpd { total: Estimate::exact(0.0), points: Vec::new() };
        for component in self.all_components().iter().filter(|component| component.has(Role::Data)) {
            let Elpd { total, points } = Points::of(self, component)?.elpd(criterion)?;
            elpd.total = independent_sum(elpd.total, total);
            elpd.points.extend(points);
        }
        elpd.points.sort_by_key(|point| (point.factor.tag.name.clone(), point.factor.tag.rows.clone()));
        Ok(elpd)
    }

    /// The log density of each factor in some draws from the posterior, one factor after another.
    fn ln_densities(&self, factors: &[&Factor]) -> Answer<impl Iterator<Item = Vec<f64>>> {
        let terms = Vec::from_iter(factors.iter().map(|factor| factor.ln_density(&|id| self.support(id))));
        let ids = Vec::from_iter(Term::sum(terms.iter().cloned()).variables());
        let columns = self.joint_draws(&Vec::from_iter(ids.iter().copied().map(Term::Var)))?;
        let count = columns.first().map_or(LEAST_DRAWS, Vec::len);
        let stride = count.div_ceil((MAX_CELLS / terms.len()).max(LEAST_DRAWS));
        Ok(terms.into_iter().map(move |term| {
            let own = Vec::from_iter(term.variables());
            let (formula, mut slots) = (Formula::new(&term, &own), Vec::new());
            let own: Vec<&[f64]> = own.iter().map(|id| &columns[ids.partition_point(|other| other < id)][..]).collect();
            let mut point = vec![0.0; own.len()];
            let at = |row: usize| {
                point.iter_mut().zip(&own).for_each(|(value, column)| *value = column[row]);
                // `max` passes over NaN.
                formula.eval(&point, &mut slots).max(f64::NEG_INFINITY)
            };
            (0..count).step_by(stride).map(at).collect()
        }))
    }
}

fn independent_sum(a: Estimate, b: Estimate) -> Estimate {
    Estimate { error: a.error.hypot(b.error), ..Estimate::new(a.value + b.value, a.method.max(b.method)) }
}

impl<'a> Points<'a> {
    fn of(inference: &'a Inference, component: &'a Component) -> Answer<Self> {
        let all = component.model.data().map(Factor::points).collect::<Option<Vec<_>>>();
        let all = all.ok_or(Fault::NeedsValues)?.concat();
        let (mut places, mut distinct) = (HashMap::new(), Vec::<Vec<usize>>::new());
        for (index, point) in all.iter().enumerate() {
            let place = *places.entry(fingerprint(point)).or_insert(distinct.len());
            distinct.resize_with(distinct.len().max(place + 1), Vec::new);
            distinct[place].push(index);
        }
        Ok(Self { inference, component, all, distinct })
    }

    fn elpd(&self, criterion: Criterion) -> Answer<Elpd> {
        let (results, shared) = match self.component.model.variables.is_empty() || self.is_quick_to_refit(criterion)? {
            true => (vec![None; self.distinct.len()], Estimate::exact(0.0)),
            false => self.weighed(criterion)?,
        };
        let failed = Vec::from_iter(self.distinct.iter().zip(&results).filter(|(_, result)| result.is_none()));
        let were_weighed = shared.method == Method::Mcmc;
        if were_weighed && failed.len() > MAX_REFITS {
            return Err(Fault::Influential(failed.iter().map(|(places, _)| self.tag(places[0])).collect()));
        }
        let mut elpd = Elpd { total: shared, points: Vec::new() };
        for (places, result) in self.distinct.iter().zip(&results) {
            let own = result.map_or_else(|| self.refit(places[0]), |value| Ok(Estimate::exact(value)))?;
            let count = places.len() as f64;
            elpd.total = independent_sum(elpd.total, Estimate::derived(count * own.value, [(own, count)]));
            let refitted = were_weighed && result.is_none();
            let point = |place: &usize| Prediction { factor: self.all[*place].clone(), elpd: own.value, refitted };
            elpd.points.extend(places.iter().map(point));
        }
        Ok(elpd)
    }

    fn tag(&self, place: usize) -> Tag {
        self.all[place].tag.clone()
    }

    fn is_quick_to_refit(&self, criterion: Criterion) -> Answer<bool> {
        let solution = match self.inference.solution(self.component) {
            Err(Fault::NeedsSampling) => return Ok(false),
            solution => solution?,
        };
        let unknowns = solution.branches[0].nodes.len();
        let each = match solution.method {
            Method::Exact => FIT_WORK[0] * (1 + unknowns * unknowns / 50),
            Method::Quadrature | Method::Mcmc => FIT_WORK[unknowns.clamp(1, 2)],
        };
        let work = solution.branches.len() * each * (10 + self.all.len());
        Ok(criterion == Criterion::Loo && work.saturating_mul(self.distinct.len()) <= MAX_REFIT_WORK)
    }

    /// Each distinct point's result from the posterior's draws, unless they cannot give it; and 0, with
    /// the Monte Carlo error of the total of those results.
    fn weighed(&self, criterion: Criterion) -> Answer<(Vec<Option<f64>>, Estimate)> {
        let factors = Vec::from_iter(self.distinct.iter().map(|places| &self.all[places[0]]));
        let (mut results, mut influence) = (Vec::new(), Vec::new());
        for ((places, factor), logs) in self.distinct.iter().zip(&factors).zip(self.inference.ln_densities(&factors)?) {
            let weighed = match criterion {
                Criterion::Loo if places.len() == 1 && rules_out_values(factor) => None,
                Criterion::Loo => Weighed::leaving_out(&logs),
                Criterion::Waic => Some(Weighed::penalised(&logs)),
            };
            influence.resize(logs.len(), 0.0);
            for (sum, own) in influence.iter_mut().zip(weighed.iter().flat_map(|weighed| &weighed.influence)) {
                *sum += places.len() as f64 * own;
            }
            results.push(weighed.map(|weighed| weighed.elpd));
        }
        Ok((results, Estimate { error: batch_error(&influence), ..Estimate::new(0.0, Method::Mcmc) }))
    }

    /// The log density of a point given all the others: a ratio of evidences, or else a mean over draws.
    fn refit(&self, place: usize) -> Answer<Estimate> {
        let (point, model) = (&self.all[place], &self.component.model);
        if model.variables.is_empty() {
            return Ok(Estimate::exact(point.ln_density_at(&|_| f64::NAN)));
        }
        let others =
            || self.all.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, other)| other.clone());
        let priors = model.factors.iter().filter(|factor| factor.tag.role != Role::Data).cloned();
        let rest = Model { variables: model.variables.clone(), factors: priors.chain(others()).collect() };
        let influential = || Fault::Influential(vec![self.tag(place)]);
        if let Ok(whole) = self.inference.solution(self.component) {
            let is_informed = |id| rest.ancestry(rest.factors.iter().flat_map(Factor::parents)).contains(id);
            if model.variables.iter().any(|(id, dist)| dist.family == Family::Flat && !is_informed(id)) {
                return Err(influential());
            }
            let best = self.inference.settings.best;
            let parts = rest.components().iter().map(|part| solve(part, best)).collect::<Answer<Vec<_>>>();
            let parts =
                parts.map_err(|fault| if matches!(fault, Fault::Improper(_)) { influential() } else { fault })?;
            let method = parts.iter().map(|part| part.method).fold(whole.method, Method::max);
            return Ok(Estimate::new(
                whole.ln_evidence() - parts.iter().map(|part| part.ln_evidence()).sum::<f64>(),
                method,
            ));
        }
        let refitted = self.inference.with_data(others());
        let logs = refitted.ln_densities(&[point])?.next().unwrap_or_default();
        let Weighed { elpd, influence } = Weighed::mean(&logs);
        let estimate = Estimate { error: batch_error(&influence), ..Estimate::new(elpd, Method::Mcmc) };
        Some(estimate).filter(|estimate| estimate.error < MAX_REFIT_ERROR).ok_or_else(influential)
    }
}

/// Whether a point can make values of the unknowns impossible. Without it the posterior would reach
/// values that no draw has, which no weight can show.
fn rules_out_values(point: &Factor) -> bool {
    let has_moving_bounds = |bounds: [Term; 2]| bounds.iter().any(|bound| bound.constant().is_none());
    point.data().map_or(!point.constraints().is_empty(), |seen| has_moving_bounds(seen.dist.bounds()))
}

/// The standard error of the mean of values that follow one another in chains.
fn batch_error(values: &[f64]) -> f64 {
    let means = Vec::from_iter(values.chunks_exact((values.len() / BATCHES).max(1)).map(mean));
    (variance(&means) / means.len() as f64).sqrt()
}

impl Weighed {
    /// The log of the mean density.
    fn mean(logs: &[f64]) -> Self {
        let elpd = ln_sum_exp(logs.iter().copied()) - (logs.len() as f64).ln();
        Self { elpd, influence: logs.iter().map(|ln| (ln - elpd).exp()).collect() }
    }

    /// Less the variance of the log density.
    fn penalised(logs: &[f64]) -> Self {
        let (Self { elpd, influence }, centre) = (Self::mean(logs), mean(logs));
        let influence = influence.iter().zip(logs).map(|(own, ln)| own - (ln - centre).powi(2));
        Self { elpd: elpd - variance(logs), influence: influence.collect() }
    }

    /// With each draw weighted by the reciprocal of the density.
    fn leaving_out(logs: &[f64]) -> Option<Self> {
        let smoothed = Smoothed::of(&Vec::from_iter(logs.iter().map(|ln| -ln)));
        let weighted = || smoothed.weights.iter().zip(logs);
        let elpd = ln_sum_exp(weighted().map(|(weight, ln)| weight.ln() + ln));
        let influence = weighted().map(|(weight, ln)| logs.len() as f64 * weight * (ln - elpd).exp_m1());
        (smoothed.is_reliable() && elpd.is_finite()).then(|| Self { elpd, influence: influence.collect() })
    }
}
