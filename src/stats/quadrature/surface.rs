//! The log posterior of a model with one or two unknowns, and where to look for its mass.

use std::cell::{Cell, RefCell};

use super::Mass;
use super::cover::Goal;
use super::horizon::Horizon;
use super::scan::modes;
use super::table::Table;
use crate::stats::axis::Axis;
use crate::stats::family::Domain;
use crate::stats::graph::Formula;
use crate::stats::term::{Binary, Shape, Unary, inside};
use crate::stats::{Dist, Factor, Model, Sample, Term, VarId, budget, sorted};

/// Steps of the formula that one posterior may spend: about ten seconds.
const MAX_WORK: usize = 2_000_000_000;
/// Arguments of one distribution that give hints. A covariance matrix has thousands.
const MAX_HINTED: usize = 400;
/// The nanoseconds that a step takes, with its share of the tables that are made of them.
const STEP_WORK: usize = 6;

/// The unknowns are renumbered from 0.
pub struct Surface {
    formula: Formula,
    slots: RefCell<Vec<f64>>,
    work: Cell<usize>,
    priors: Vec<Dist>,
    pub supports: Vec<(f64, f64)>,
    /// Where a term takes one of these values, a factor of the posterior is at its best.
    hints: Vec<(Term, Vec<f64>)>,
    /// Events outside which the posterior is zero.
    constraints: Vec<Term>,
    /// Whether the likelihood has a single mode along any line.
    unimodal: bool,
}

impl Surface {
    pub fn new(model: &Model) -> Self {
        let ids: Vec<VarId> = model.variables.keys().copied().collect();
        let renumber = |id| ids.iter().position(|own| *own == id).map(Term::Var);
        let priors: Vec<Dist> = model.variables.values().map(|dist| dist.substitute(&renumber)).collect();
        let unimodal = model.factors.iter().all(|factor| factor.data().is_some_and(|seen| is_unimodal(&seen.dist)));
        let constraints = model.factors.iter().flat_map(Factor::constraints);
        let constraints = constraints.map(|event| event.substitute(&renumber)).collect();
        let mut hints = data_hints(model, if unimodal { 3 } else { 40 });
        hints.iter_mut().for_each(|hint| hint.0 = hint.0.substitute(&renumber));
        // A child whose prior is centred on its parent pulls the parent towards itself.
        for (own, prior) in priors.iter().enumerate() {
            let centres = prior
                .args
                .iter()
                .enumerate()
                .filter(|(k, arg)| prior.domain(*k) == Domain::Real && arg.constant().is_none());
            hints.extend(centres.map(|(_, centre)| (centre - Term::Var(own), vec![0.0])));
        }
        let (formula, supports) = (Formula::new(&model.ln_joint(), &ids), model.supports().into_values().collect());
        Self { formula, slots: RefCell::default(), work: Cell::new(0), priors, supports, hints, constraints, unimodal }
    }

    pub fn ln_density(&self, point: &[f64]) -> Mass {
        self.work.set(self.work.get() + self.formula.cost() + 20);
        budget::spend(STEP_WORK * (self.formula.cost() + 20));
        if self.is_exhausted() {
            return Mass::ZERO;
        }
        let ln = self.formula.eval(point, &mut self.slots.borrow_mut());
        if ln == f64::INFINITY { Mass::ZERO } else { Mass::from_ln(ln) }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work.get() > MAX_WORK
    }

    /// The law of unknown `own` at a fixed value of the other.
    pub fn slice(&self, own: usize, other: f64, goal: Goal) -> Table {
        let point = |x: f64| if own == 0 { [x, other] } else { [other, x] };
        let (axis, landmarks, starts) = self.axis(own, Some(other));
        let along = |u: f64| along(&axis, u, |x| self.ln_density(&point(x)));
        let (breaks, top) = self.breaks(&along, &axis, &landmarks, starts);
        match top.map_or(0.0, |top| self.noise(own, point(axis.value(top)), top.abs() * axis.stretch(axis.value(top))))
        {
            noise if noise < 0.01 => Table::new(&|u| along(u).with_error(noise), axis, &breaks, goal),
            _ => Table::failed(axis, Mass::UNKNOWN),
        }
    }

    /// The law of unknown `own`, whose density is `f`.
    pub fn marginal(&self, own: usize, f: impl Fn(f64) -> Mass) -> Table {
        let (mut axis, landmarks, starts) = self.axis(own, None);
        let (horizon, whole) = (Horizon::default(), axis);
        let along = |u: f64| horizon.look(u, |u| along(&whole, u, &f));
        let (breaks, _) = self.breaks(&along, &axis, &landmarks, starts);
        let table = Table::new(&along, axis, &breaks, Goal::Tails);
        match (horizon.failure(), horizon.limits()) {
            (Some(failure), _) => Table::failed(axis, failure),
            (None, Some(limits)) => {
                axis.horizon = limits;
                Table::new(&along, axis, &sorted(breaks.iter().map(|u| u.clamp(limits[0], limits[1]))), Goal::Tails)
            }
            (None, None) => table,
        }
    }

    /// The rounding error of the log density about a peak. The axis rounds `own` as if it were
    /// as large as `size`.
    fn noise(&self, own: usize, point: [f64; 2], size: f64) -> f64 {
        self.ln_density(&point);
        let slots = self.slots.borrow();
        let sharpness = self.formula.derivatives(&slots, own, own).1.abs().sqrt();
        let parts = [self.formula.rounding(&slots), sharpness * size.max(point[own].abs()) * f64::EPSILON];
        parts.into_iter().filter(|part| part.is_finite()).sum()
    }

    /// An axis for unknown `own`, the coordinates of its prior's landmarks, and all the
    /// coordinates at which a mode may be.
    fn axis(&self, own: usize, other: Option<f64>) -> (Axis, Vec<f64>, Vec<f64>) {
        let typical = || self.priors[0].known_law().map_or(1.0, |law| law.quantile(0.5));
        let prior = self.priors[own].law(&|_| other.unwrap_or_else(typical));
        let support = prior.as_ref().filter(|_| other.is_some()).map_or(self.supports[own], |prior| prior.support());
        let landmarks = prior.map_or_else(Vec::new, |prior| prior.landmarks());
        let point = [other.unwrap_or(f64::NAN); 2];
        let solutions = self.hints.iter().filter(|(term, _)| other.is_some() || !term.uses(1 - own));
        let solutions = solutions
            .flat_map(|(term, values)| values.iter().flat_map(|value| term.crossings(*value, own, &point, &Vec::new)));
        let (support, allowed) = self.constrained(own, other, support, &landmarks);
        let hints = sorted(solutions.chain(allowed).filter(|x| support.0 < *x && *x < support.1));
        let axis = Axis::new(support, if landmarks.is_empty() { &hints } else { &landmarks });
        let starts = axis.coordinates(&[&landmarks[..], &hints, &[axis.value(0.0)]].concat());
        (axis, axis.coordinates(&landmarks), starts)
    }

    /// What the constraints leave of an unknown's support, and values in each stretch that they allow.
    fn constrained(
        &self,
        own: usize,
        other: Option<f64>,
        support: (f64, f64),
        landmarks: &[f64],
    ) -> ((f64, f64), Vec<f64>) {
        let bears = |event: &&Term| event.uses(own) && (other.is_some() || !event.uses(1 - own));
        let events: Vec<Term> = self.constraints.iter().filter(bears).cloned().collect();
        let point = [other.unwrap_or(f64::NAN); 2];
        match &Term::stretches_where(&events, own, &point, support, &|| Axis::grid(support, landmarks))[..] {
            all @ ([[lo, _], .., [_, hi]] | [[lo, hi]]) if !events.is_empty() => {
                let near = |[a, b]: &[f64; 2]| [inside(*a, *b), a + 1e-11 * a.abs(), b - 1e-11 * b.abs()];
                // A strict comparison also fails for values that are equal but for rounding, which would be a cliff.
                let clear = |end: f64, own: f64, way: f64| if end == own { end } else { end + way * 2e-13 * end.abs() };
                let (lo, hi) = (clear(*lo, support.0, 1.0), clear(*hi, support.1, -1.0));
                (if lo < hi { (lo, hi) } else { support }, all.iter().flat_map(near).collect())
            }
            _ => (support, Vec::new()),
        }
    }

    /// The ends of the first panels, and the highest top.
    fn breaks(
        &self,
        along: &impl Fn(f64) -> Mass,
        axis: &Axis,
        landmarks: &[f64],
        starts: Vec<f64>,
    ) -> (Vec<f64>, Option<f64>) {
        let (found, top) = modes(&|u| along(u).ln, &starts, axis.limits());
        match (top, self.unimodal && self.priors.len() > 1) {
            (None, _) => (starts, top),
            (_, true) => (found, top),
            // The prior's whole range is covered too, in case it holds a mode that no optimisation reached.
            (_, false) => (sorted([&found, landmarks].concat()), top),
        }
    }
}

/// A density as a function of the coordinate.
pub fn along(axis: &Axis, u: f64, density: impl Fn(f64) -> Mass) -> Mass {
    let x = axis.value(u);
    density(x).times(axis.stretch(x).ln())
}

/// Whether the family is light-tailed, and each argument a monotone function of a straight line.
fn is_unimodal(dist: &Dist) -> bool {
    fn linked(term: &Term) -> bool {
        let moving: Vec<&Term> = term.operands().iter().filter(|operand| operand.constant().is_none()).collect();
        let folds = matches!(term.shape(), Some(Shape::Unary(Unary::Abs, _)))
            || matches!(term.shape(), Some(Shape::Binary(Binary::Pow, [_, Term::Const(power)])) if power % 2.0 == 0.0);
        term.affine().is_some() || (!folds && matches!(moving[..], [operand] if linked(operand)))
    }
    !dist.can_have_several_modes() && dist.terms().into_iter().all(linked)
}

/// Arguments of the likelihood, each with values that the data suggest for it. About `most` of
/// the observed values are looked at.
pub fn data_hints(model: &Model, most: usize) -> Vec<(Term, Vec<f64>)> {
    let data = model.factors.iter().step_by(model.factors.len().div_ceil(most).max(1)).filter_map(Factor::data);
    let each = (most / model.factors.len().max(1)).max(3);
    data.flat_map(|seen| suggestions(&seen.dist, &seen.sample, each)).collect()
}

fn suggestions(dist: &Dist, sample: &Sample, most: usize) -> Vec<(Term, Vec<f64>)> {
    let suggested = dist.family.spec().map_or_else(Vec::new, |spec| (spec.suggest)(sample, &dist.args));
    let values = |index: usize| {
        let own = suggested.get(index).copied().filter(|x| x.is_finite());
        match dist.domain(index) {
            Domain::Probability | Domain::Chance => vec![own.unwrap_or(0.5)],
            Domain::Real | Domain::Bound | Domain::Whole => {
                let tally = sample.tally();
                let spread = tally.iter().step_by(tally.len().div_ceil(most).max(1)).chain(tally.last());
                spread.map(|value| value.0).chain([sample.mean()]).chain(own).collect()
            }
            Domain::Positive | Domain::NonNegative | Domain::Count => vec![1.0, own.unwrap_or(sample.spread())],
        }
    };
    let unknown = dist.args.iter().enumerate().filter(|(_, arg)| arg.constant().is_none()).take(MAX_HINTED);
    let own = unknown.map(|(index, arg)| (arg.clone(), values(index)));
    own.chain(dist.parts.iter().flat_map(|part| suggestions(part, sample, most))).collect()
}
