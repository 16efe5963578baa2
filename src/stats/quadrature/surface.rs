//! The log posterior of a model with one or two unknowns, and where to look for its mass.

use std::cell::{Cell, RefCell};

use super::Mass;
use super::cover::Goal;
use super::horizon::Horizon;
use super::scan::modes;
use super::table::Table;
use crate::stats::axis::Axis;
use crate::stats::family::Domain;
use crate::stats::term::{Binary, Shape, Tape, Unary};
use crate::stats::{Dist, Family, Model, Observation, Term, VarId, sorted};

/// Steps of the tape that one posterior may spend: about ten seconds.
const MAX_WORK: usize = 2_000_000_000;

/// The unknowns are renumbered from 0.
pub struct Surface {
    tape: Tape,
    slots: RefCell<Vec<f64>>,
    work: Cell<usize>,
    priors: Vec<Dist>,
    pub supports: Vec<(f64, f64)>,
    /// Where a term takes one of these values, a factor of the posterior is at its best.
    hints: Vec<(Term, Vec<f64>)>,
    /// Whether the likelihood has a single mode along any line.
    unimodal: bool,
}

impl Surface {
    pub fn new(model: &Model) -> Self {
        let ids: Vec<VarId> = model.variables.keys().copied().collect();
        let renumber = |id| ids.iter().position(|own| *own == id).map(Term::Var);
        let priors: Vec<Dist> = model.variables.values().map(|dist| dist.substitute(&renumber)).collect();
        let unimodal = model.observations.iter().all(|observation| is_unimodal(&observation.dist));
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
        let (tape, supports) = (Tape::new(&model.ln_joint(), &ids), model.supports().into_values().collect());
        Self { tape, slots: RefCell::default(), work: Cell::new(0), priors, supports, hints, unimodal }
    }

    pub fn ln_density(&self, point: &[f64]) -> Mass {
        self.work.set(self.work.get() + self.tape.steps.len() + 20);
        if self.is_exhausted() {
            return Mass::ZERO;
        }
        let ln = self.tape.eval(point, &mut self.slots.borrow_mut());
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
        let sharpness = self.tape.derivatives(&slots, own, own).1.abs().sqrt();
        let parts = [self.tape.rounding(&slots), sharpness * size.max(point[own].abs()) * f64::EPSILON];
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
        let hints = sorted(solutions.filter(|x| support.0 < *x && *x < support.1));
        let axis = Axis::new(support, if landmarks.is_empty() { &hints } else { &landmarks });
        let starts = axis.coordinates(&[&landmarks[..], &hints, &[axis.value(0.0)]].concat());
        (axis, axis.coordinates(&landmarks), starts)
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
    !matches!(dist.family, Family::StudentT | Family::HalfStudentT | Family::Mixture) && dist.args.iter().all(linked)
}

/// Arguments of the likelihood, each with values that the data suggest for it. About `most` of
/// the observed values are looked at.
pub fn data_hints(model: &Model, most: usize) -> Vec<(Term, Vec<f64>)> {
    let observations = model.observations.iter().step_by(model.observations.len().div_ceil(most).max(1));
    let each = (most / model.observations.len().max(1)).max(3);
    observations.flat_map(|observation| suggestions(&observation.dist, observation, each)).collect()
}

fn suggestions(dist: &Dist, observation: &Observation, most: usize) -> Vec<(Term, Vec<f64>)> {
    let sample = &observation.sample;
    let values = |index: usize| match (dist.domain(index), dist.family) {
        (Domain::Probability, Family::Binomial) => {
            vec![(sample.sum + 0.5) / (sample.n * dist.args[0].constant().unwrap_or(1.0) + 1.0)]
        }
        (Domain::Probability | Domain::Chance, _) => vec![0.5],
        (Domain::Real, _) => {
            let tally = sample.tally();
            let spread = tally.iter().step_by(tally.len().div_ceil(most).max(1)).chain(tally.last());
            spread.map(|value| value.0).chain([sample.mean()]).collect()
        }
        (_, Family::Gamma) => vec![1.0, 1.0 / sample.mean()],
        (_, Family::Poisson) => vec![(sample.sum + 0.5) / sample.n],
        _ => vec![1.0, (sample.squares.unwrap_or(0.0) / sample.n).sqrt()],
    };
    let own = dist
        .args
        .iter()
        .enumerate()
        .filter(|(_, arg)| arg.constant().is_none())
        .map(|(index, arg)| (arg.clone(), values(index)));
    own.chain(dist.parts.iter().flat_map(|part| suggestions(part, observation, most))).collect()
}
