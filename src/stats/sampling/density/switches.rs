//! Discrete unknowns that choose between models, such as the indicators of a variable selection.
//!
//! Summed out, such an unknown leaves a narrow peak inside a wide one, and a chain in either never
//! finds the other. So it stays in the chain's state, as an input of the density. The coordinates
//! of the continuous variables depend on it, and have much the same distribution at every setting.

use std::collections::{BTreeMap, BTreeSet};

use super::discrete::Choices;
use crate::stats::{Answer, Family, Fault, Model, Term, VarId};

/// With at most this many settings, the modes of each are searched for.
const MAX_SETTINGS: usize = 256;
/// An unknown with more values, such as a change point, moves the others only a little at a time.
const MAX_VALUES: usize = 12;

/// A value for each switch.
pub type Setting = Vec<f64>;

#[derive(Clone, Default)]
pub struct Switches {
    pub ids: Vec<VarId>,
    /// Those of each switch. The first leaves the most to the data: it keeps its variables in the
    /// model, or gives them the widest priors.
    pub values: Vec<Vec<f64>>,
    /// The continuous variables that a switch can drop from the model, or whose prior it narrows.
    pub governed: BTreeSet<VarId>,
}

/// The distributions and factors that use one continuous variable.
#[derive(Default)]
struct Uses<'a> {
    terms: Vec<&'a Term>,
    /// The discrete unknowns that all of them use too.
    companions: Option<BTreeSet<VarId>>,
}

impl Switches {
    /// Takes the switches out of the unknowns that are summed over.
    pub fn take(model: &Model, choices: &mut Choices) -> Answer<Self> {
        let is_short = |id: &VarId| choices.0[id].len() <= MAX_VALUES && !is_unbounded(model, *id);
        let short: BTreeSet<VarId> = choices.0.keys().copied().filter(is_short).collect();
        if short.is_empty() || choices.0.len() == model.variables.len() {
            return Ok(Self::default());
        }
        let (mut close, mut governed) = (BTreeSet::new(), BTreeSet::new());
        // For each value of each unknown that governs others, how much it takes from the data.
        let mut losses: BTreeMap<VarId, Vec<f64>> = BTreeMap::new();
        for (id, Uses { terms, companions }) in uses(model, choices, &short) {
            let dist = &model.variables[&id];
            let mut own = dist.parents();
            own.retain(|parent| short.contains(parent));
            for switch in companions.unwrap_or_default().union(&own) {
                close.insert(*switch);
                let at = |term: &Term, value: f64| term.substitute(&|id| (id == *switch).then_some(value.into()));
                let drops = |value: &f64| !terms.is_empty() && terms.iter().all(|term| !at(term, *value).uses(id));
                let found: Vec<f64> = match dist.gaussian() {
                    Some([mean, precision]) if precision.uses(*switch) && !mean.uses(*switch) => {
                        choices.0[switch].iter().map(|value| at(&precision, *value).eval(&|_| 1.0)).collect()
                    }
                    _ if !choices.0[switch].iter().any(drops) => continue,
                    _ if dist.family == Family::Flat => return Err(Fault::Improper(id)),
                    _ => choices.0[switch].iter().map(|value| f64::from(drops(value))).collect(),
                };
                governed.insert(id);
                let sums = losses.entry(*switch).or_insert_with(|| vec![0.0; found.len()]);
                sums.iter_mut().zip(found).for_each(|(sum, loss)| *sum += loss);
            }
        }
        let are_few = |ids: &BTreeSet<VarId>| count(ids.iter().map(|id| &choices.0[id])) <= MAX_SETTINGS;
        let ids = [short, close].into_iter().find(are_few).unwrap_or_else(|| losses.keys().copied().collect());
        let values = ids.iter().map(|id| {
            let mut values = choices.0.remove(id).unwrap_or_default();
            let by_loss = losses.get(id).into_iter().flatten().enumerate().min_by(|a, b| a.1.total_cmp(b.1));
            values.swap(0, by_loss.map_or(0, |(place, _)| place));
            values
        });
        Ok(Self { values: values.collect(), ids: ids.into_iter().collect(), governed })
    }

    /// The setting that leaves the most to the data.
    pub fn full(&self) -> Setting {
        self.values.iter().map(|values| values[0]).collect()
    }

    /// Whether there are too many settings to search each, so that the chains flip one switch at a time.
    pub fn are_many(&self) -> bool {
        count(self.values.iter()) > MAX_SETTINGS
    }

    /// Those to search, the full one first.
    pub fn settings(&self) -> Vec<Setting> {
        if self.are_many() {
            return vec![self.full()];
        }
        self.values.iter().fold(vec![Vec::new()], |settings, values| {
            settings.iter().flat_map(|start| values.iter().map(move |value| [&start[..], &[*value]].concat())).collect()
        })
    }

    /// The settings that differ from one in a single switch.
    pub fn neighbours<'a>(&'a self, setting: &'a [f64]) -> impl Iterator<Item = Setting> + 'a {
        let changes =
            self.values.iter().enumerate().flat_map(|(k, values)| values.iter().map(move |value| (k, *value)));
        changes.filter(|(k, value)| setting[*k] != *value).map(|(k, value)| {
            let mut other = setting.to_vec();
            other[k] = value;
            other
        })
    }
}

fn count<'a>(values: impl Iterator<Item = &'a Vec<f64>>) -> usize {
    values.fold(1, |count: usize, values| count.saturating_mul(values.len()))
}

/// A count with no upper end stays in the sum, where a cut that is too early shows.
fn is_unbounded(model: &Model, id: VarId) -> bool {
    model.variables[&id].bounds()[1] == Term::Const(f64::INFINITY)
}

fn uses<'a>(model: &'a Model, choices: &Choices, short: &BTreeSet<VarId>) -> BTreeMap<VarId, Uses<'a>> {
    let continuous = model.variables.keys().filter(|id| !choices.contains(**id));
    let mut uses: BTreeMap<VarId, Uses> = continuous.map(|id| (*id, Uses::default())).collect();
    let dists = model.variables.values().map(|dist| (dist.parents(), dist.terms()));
    for (parents, terms) in dists.chain(model.factors.iter().map(|factor| (factor.parents(), factor.terms()))) {
        for parent in &parents {
            let Some(own) = uses.get_mut(parent) else { continue };
            own.terms.extend(&terms);
            let companions = own.companions.get_or_insert_with(|| parents.intersection(short).copied().collect());
            companions.retain(|id| parents.contains(id));
        }
    }
    uses
}
