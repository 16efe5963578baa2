//! The log posterior of a model with one or two unknowns, and where to look for its mass.

use std::cell::{Cell, RefCell};

use super::Mass;
use super::cover::Goal;
use super::scan::humps;
use super::table::Table;
use crate::stats::axis::Axis;
use crate::stats::family::Domain;
use crate::stats::term::{Binary, Shape, Tape, Unary};
use crate::stats::{Dist, Family, Model, Observation, Term, sorted};

/// Steps of the tape that one posterior may spend: some tens of seconds.
const MAX_WORK: usize = 5_000_000_000;

/// The unknowns are renumbered from 0.
pub struct Surface {
    tape: Tape,
    slots: RefCell<Vec<f64>>,
    work: Cell<usize>,
    priors: Vec<Dist>,
    pub supports: Vec<(f64, f64)>,
    /// Where a term takes one of these values, a factor of the posterior is at its best.
    hints: Vec<(Term, Vec<f64>)>,
    /// Whether the likelihood has a single hump along any line.
    one_hump: bool,
}

impl Surface {
    pub fn new(model: &Model) -> Self {
        let ids: Vec<usize> = model.variables.keys().copied().collect();
        let renumber = |id| ids.iter().position(|own| *own == id).map(Term::Var);
        let priors: Vec<Dist> = model.variables.values().map(|dist| dist.substitute(&renumber)).collect();
        let one_hump = model.observations.iter().all(|observation| has_one_hump(&observation.dist));
        let mut hints = data_hints(model, if one_hump { 3 } else { 40 });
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
        Self { tape, slots: RefCell::default(), work: Cell::new(0), priors, supports, hints, one_hump }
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

    /// The law of unknown `own` with density `f`. `other` is the other unknown's value, when
    /// this is a slice at a fixed one.
    pub fn table(&self, own: usize, other: Option<f64>, goal: Goal, f: impl Fn(f64) -> Mass) -> Table {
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
        let horizon = Horizon::default();
        let along = |u: f64| {
            let at = |u: f64| {
                let x = axis.value(u);
                f(x).times(axis.stretch(x).ln())
            };
            if other.is_some() { at(u) } else { horizon.look(u, at) }
        };
        let starts = axis.coordinates(&[&landmarks[..], &hints, &[axis.value(0.0)]].concat());
        let found = humps(&|u| along(u).ln, &starts, axis.limits());
        let breaks = match (found.is_empty(), self.one_hump && self.priors.len() > 1) {
            (true, _) => starts,
            (false, true) => found,
            // The prior's whole range is covered too, in case it holds a hump that no climb reached.
            (false, false) => sorted(found.into_iter().chain(axis.coordinates(&landmarks))),
        };
        let mut table = Table::new(&along, axis, &breaks, goal);
        if horizon.is_near() {
            table.integral = Mass::DIVERGENT;
        }
        table
    }
}

/// Far enough out, a slice is wider than floats can span and seems to diverge. That means an
/// improper posterior only where the marginal beside it has not already faded.
#[derive(Default)]
struct Horizon {
    finite: RefCell<Vec<(f64, f64)>>,
    divergent: RefCell<Vec<f64>>,
}

impl Horizon {
    fn look(&self, u: f64, f: impl Fn(f64) -> Mass) -> Mass {
        // A marginal may be infinite at one point, as at the tip of a funnel, and still be proper.
        match [u, u + 1e-11].into_iter().map(f).find(|mass| !mass.is_divergent()) {
            Some(mass) => {
                self.finite.borrow_mut().push((u, mass.ln));
                mass
            }
            None => {
                self.divergent.borrow_mut().push(u);
                Mass::ZERO
            }
        }
    }

    fn is_near(&self) -> bool {
        let finite = self.finite.borrow();
        let peak = finite.iter().map(|point| point.1).fold(f64::NEG_INFINITY, f64::max);
        let beside = |u: &f64| finite.iter().min_by(|a, b| (a.0 - u).abs().total_cmp(&(b.0 - u).abs()));
        self.divergent.borrow().iter().any(|u| beside(u).is_none_or(|point| point.1 >= peak - Goal::Bulk.depth()))
    }
}

/// Whether the family is light-tailed, and each argument a monotone function of a straight line.
fn has_one_hump(dist: &Dist) -> bool {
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
