//! Arbitrary values of the unknowns, at which to check what a formula is meant to satisfy everywhere.

use super::Inference;
use crate::stats::axis::Axis;
use crate::stats::family::Kind;
use crate::stats::term::Binary;
use crate::stats::{Factor, Joint, Random, Role, Term, VarId};

/// The points at which two terms are compared.
const TRIALS: u64 = 40;
/// How far along its axis a value may be.
const REACH: f64 = 3.0;

impl Inference {
    /// A value that a variable can take beside those of the others in the same trial. The entries of
    /// a Dirichlet add up to 1, and those of a matrix are symmetric.
    pub fn somewhere(&self, id: VarId, trial: u64) -> f64 {
        let dist = self.model().variables[&id].clone();
        let (share, at) =
            (Random::new(trial, id as u64).uniform(), |term: &Term| term.eval(&|id| self.somewhere(id, trial)));
        match (dist.joint(), dist.family.kind()) {
            (Some(Joint::Dirichlet), _) => 1.0 / dist.entries() as f64,
            (Some(Joint::Multinomial), _) => at(&dist.args[0]) / dist.entries() as f64,
            (_, Kind::Entry(spec, slot)) if spec.is_matrix => {
                if slot.is_multiple_of(dist.entries().isqrt() + 1) {
                    1.0
                } else {
                    0.1
                }
            }
            (_, Kind::Discrete) => at(&dist.args[(share * (dist.args.len() / 2) as f64) as usize]),
            _ => {
                let [lo, hi] = dist.bounds();
                let floor = if self.follows(id) { self.somewhere(id - 1, trial) } else { f64::NEG_INFINITY };
                let value = Axis::new((at(&lo).max(floor), at(&hi).max(floor)), &[]).value(REACH * (2.0 * share - 1.0));
                if dist.is_discrete() { value.round() } else { value }
            }
        }
    }

    /// Whether a factor of the prior keeps a variable above the one before it.
    fn follows(&self, id: VarId) -> bool {
        let (model, event) = (self.model(), Term::binary(Binary::Less, Term::Var(id.wrapping_sub(1)), Term::Var(id)));
        let priors = model.factors.iter().take_while(|factor| factor.tag.role == Role::Prior);
        priors.flat_map(Factor::constraints).any(|own| *own == event)
    }

    /// Whether `term` is 0 / 0 where `denominator` is zero, and has a limit from each side, as `sin(x) / x` does.
    /// `spread` is the denominator's. A step in the term could hide a pole from every trial.
    pub fn is_removable(&self, term: &Term, denominator: &Term, spread: f64) -> bool {
        let line = denominator.affine().filter(|_| !term.has_steps());
        let Some((own, slope)) = line.and_then(|mut line| line.slopes.pop_last()) else { return false };
        (0..TRIALS).all(|trial| {
            let at = |term: &Term, x: f64| term.eval(&|id| if id == own { x } else { self.somewhere(id, trial) });
            let root = -at(denominator, 0.0) / slope;
            let settles = |side: f64| {
                let [far, middle, near] = [1e-2, 1e-3, 1e-4].map(|step| at(term, root + side * step * spread / slope));
                near.is_finite() && (near - middle).abs() <= (middle - far).abs() / 2.0 + 1e-9 * near.abs()
            };
            at(term, root).is_nan() && settles(-1.0) && settles(1.0)
        })
    }

    /// Whether the priors keep one term from being above another.
    pub fn is_ordered(&self, below: &Term, above: &Term) -> bool {
        let holds = |gap: &Term| (0..TRIALS).all(|trial| gap.eval(&|id| self.somewhere(id, trial)) >= 0.0);
        *self.ordered.borrow_mut().entry(above - below).or_insert_with_key(holds)
    }
}
