//! What multiplies the density of a model's variables: data, bounds on data, and formulas.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::family::LINE;
use super::term::{Binary, Shape, Substitution, Unary};
use super::{Observation, Sample, Term, VarId};

#[derive(Clone, Debug)]
pub struct Factor {
    pub kind: FactorKind,
    pub tag: Tag,
}

#[derive(Clone, Debug, Hash)]
pub enum FactorKind {
    Observed(Observation),
    /// The values are only bounds: each outcome is its value or lies beyond it, on this side.
    Censored(Observation, Side),
    /// The logarithm of the factor.
    Formula(Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

/// Where a factor came from. No answer and no seed depends on the name or the rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// The author's name for the outcome or the unknown.
    pub name: Arc<str>,
    /// Counted from 0: one for each of the sample's values, or one for a vector or a formula.
    pub rows: Arc<[usize]>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Data,
    /// Part of the prior of the variables in it, which it leaves unnormalised.
    Prior,
    /// An event that a question takes as given.
    Condition,
}

impl Tag {
    pub fn new(name: &str, rows: impl IntoIterator<Item = usize>, role: Role) -> Self {
        Self { name: name.into(), rows: rows.into_iter().collect(), role }
    }
}

impl Hash for Factor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

impl From<Observation> for Factor {
    fn from(observation: Observation) -> Self {
        Self { kind: FactorKind::Observed(observation), tag: Tag::default() }
    }
}

impl Side {
    /// The range of an outcome that is censored at `bound`.
    pub fn range(self, bound: f64) -> [Term; 2] {
        match self {
            Self::Left => [LINE.0, bound],
            Self::Right => [bound, LINE.1],
        }
        .map(Term::Const)
    }
}

impl FactorKind {
    /// 1 where an event holds, and 0 elsewhere.
    pub fn constraint(event: &Term) -> Self {
        let compares = matches!(event.shape(), Some(Shape::Binary(op, _)) if op.compares());
        Self::Formula(if compares { event.clone() } else { Term::binary(Binary::Less, 0.5.into(), event.clone()) }.ln())
    }
}

impl Factor {
    /// The data, if they are values that were seen exactly.
    pub fn observed(&self) -> Option<&Observation> {
        match &self.kind {
            FactorKind::Observed(seen) => Some(seen),
            FactorKind::Censored(..) | FactorKind::Formula(_) => None,
        }
    }

    /// The distribution with its values or bounds. A formula has neither.
    pub fn data(&self) -> Option<&Observation> {
        match &self.kind {
            FactorKind::Observed(seen) | FactorKind::Censored(seen, _) => Some(seen),
            FactorKind::Formula(_) => None,
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match &self.kind {
            FactorKind::Observed(seen) | FactorKind::Censored(seen, _) => seen.dist.terms(),
            FactorKind::Formula(ln) => vec![ln],
        }
    }

    pub fn parents(&self) -> BTreeSet<VarId> {
        match &self.kind {
            FactorKind::Observed(seen) | FactorKind::Censored(seen, _) => seen.dist.parents(),
            FactorKind::Formula(ln) => ln.variables(),
        }
    }

    pub fn substitute(&self, replace: &impl Fn(VarId) -> Option<Term>) -> Self {
        let mut substitution = Substitution::new(replace);
        self.map(&mut |term| substitution.apply(term))
    }

    /// With each term rewritten.
    pub fn map(&self, rewrite: &mut impl FnMut(&Term) -> Term) -> Self {
        let mut of = |seen: &Observation| Observation { dist: seen.dist.map(rewrite), sample: seen.sample.clone() };
        let kind = match &self.kind {
            FactorKind::Observed(seen) => FactorKind::Observed(of(seen)),
            FactorKind::Censored(seen, side) => FactorKind::Censored(of(seen), *side),
            FactorKind::Formula(ln) => FactorKind::Formula(rewrite(ln)),
        };
        Self { kind, tag: self.tag.clone() }
    }

    /// The conditions for the factor to be defined, leaving out those that always hold.
    pub fn conditions(&self, supports: &impl Fn(VarId) -> (f64, f64)) -> Vec<Term> {
        match &self.kind {
            FactorKind::Observed(seen) | FactorKind::Censored(seen, _) => seen.dist.conditions(supports),
            FactorKind::Formula(ln) => ln.conditions(supports),
        }
    }

    /// The events outside which a formula is zero.
    pub fn constraints(&self) -> Vec<&Term> {
        let FactorKind::Formula(ln) = &self.kind else { return Vec::new() };
        let events = ln.summands().into_iter().filter_map(|(factor, part)| match part.shape()? {
            Shape::Unary(Unary::Ln, event) if factor > 0.0 && event.is_event() => Some(event),
            _ => None,
        });
        events.collect()
    }

    /// Whether the factor is not plainly zero.
    pub fn is_possible(&self) -> bool {
        match &self.kind {
            FactorKind::Observed(seen) => seen.is_possible(),
            FactorKind::Censored(seen, _) => seen.dist.is_valid(),
            FactorKind::Formula(ln) => ln.constant().is_none_or(|ln| ln > f64::NEG_INFINITY),
        }
    }

    /// The logarithm. For data known only by summaries it lacks a constant.
    pub fn ln_density(&self, supports: &impl Fn(VarId) -> (f64, f64)) -> Term {
        match &self.kind {
            FactorKind::Observed(seen) => seen.ln_likelihood(supports),
            FactorKind::Censored(seen, side) => Term::sum(seen.sample.tally().into_iter().map(|(bound, count)| {
                let [lo, hi] = side.range(bound);
                seen.dist.ln_chance_between(&lo, &hi) * count
            })),
            FactorKind::Formula(ln) => ln.clone(),
        }
    }

    /// The logarithm at one point, to full accuracy.
    pub fn ln_density_at(&self, point: &impl Fn(VarId) -> f64) -> f64 {
        match &self.kind {
            FactorKind::Observed(seen) => seen.ln_likelihood_at(point),
            // `max` passes over NaN.
            FactorKind::Censored(..) | FactorKind::Formula(_) => self.ln_density(&|_| LINE).eval(point).max(LINE.0),
        }
    }

    /// One factor for each value or vector. `None` for data known only by summaries.
    pub fn points(&self) -> Option<Vec<Self>> {
        match self.data().filter(|seen| seen.dist.joint().is_none()) {
            Some(seen) => (0..seen.sample.values.as_ref()?.len()).map(|index| self.picked(&[index])).collect(),
            None => Some(vec![self.clone()]),
        }
    }

    /// The part of it that comes from the rows that pass a test. `None` if that is nothing, or only summaries are known.
    pub fn of_rows(&self, passes: impl Fn(usize) -> bool) -> Option<Self> {
        match &Vec::from_iter((0..self.tag.rows.len()).filter(|index| passes(self.tag.rows[*index])))[..] {
            [] => None,
            all if all.len() == self.tag.rows.len() => Some(self.clone()),
            some => self.picked(some),
        }
    }

    /// With the values at these places in its sample.
    fn picked(&self, places: &[usize]) -> Option<Self> {
        let (seen, rows) = (self.data()?, places.iter().filter_map(|place| self.tag.rows.get(*place).copied()));
        let values = seen.sample.values.as_ref()?;
        let sample = Sample::of(Vec::from_iter(places.iter().map(|place| values[*place])));
        let picked = Observation { dist: seen.dist.clone(), sample };
        let kind = match self.kind {
            FactorKind::Censored(_, side) => FactorKind::Censored(picked, side),
            FactorKind::Observed(_) | FactorKind::Formula(_) => FactorKind::Observed(picked),
        };
        Some(Self { kind, tag: Tag { rows: rows.collect(), ..self.tag.clone() } })
    }
}
