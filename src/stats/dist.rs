//! A distribution whose arguments may be terms in other variables.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::VarId;
use super::family::{Domain, Family, LINE};
use super::law::{Finite, Mixture, SharedLaw};
use super::term::{Binary, Term};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dist {
    pub family: Family,
    pub args: Arc<[Term]>,
    /// Of a mixture.
    pub parts: Vec<Dist>,
}

impl Dist {
    pub fn new(family: Family, args: impl IntoIterator<Item = Term>) -> Self {
        Self { family, args: args.into_iter().collect(), parts: Vec::new() }
    }

    pub fn known(family: Family, args: &[f64]) -> Self {
        Self::new(family, args.iter().copied().map(Term::Const))
    }

    pub fn mixture(weights: Vec<Term>, parts: Vec<Dist>) -> Self {
        Self { parts, ..Self::new(Family::Mixture, weights) }
    }

    /// The arguments, when all are known.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.args.iter().map(Term::constant).collect()
    }

    /// The arguments, with those of a mixture's parts.
    pub fn terms(&self) -> Vec<&Term> {
        self.args.iter().chain(self.parts.iter().flat_map(Self::terms)).collect()
    }

    pub fn parents(&self) -> BTreeSet<VarId> {
        self.terms().into_iter().flat_map(Term::variables).collect()
    }

    pub fn substitute(&self, replace: &impl Fn(VarId) -> Option<Term>) -> Self {
        let parts = self.parts.iter().map(|part| part.substitute(replace)).collect();
        Self { parts, ..Self::new(self.family, self.args.iter().map(|arg| arg.substitute(replace))) }
    }

    pub fn is_discrete(&self) -> bool {
        match self.family {
            Family::Discrete | Family::Multinomial(_) => true,
            Family::Mixture => self.parts.iter().all(Self::is_discrete),
            family => family.spec().is_some_and(|spec| spec.counts),
        }
    }

    /// The length of the vector that a Dirichlet or multinomial variable is an entry of.
    pub fn entries(&self) -> usize {
        match self.family {
            Family::Dirichlet(_) => self.args.len(),
            Family::Multinomial(_) => self.args.len() - 1,
            _ => 1,
        }
    }

    /// The values of a `Discrete`, and their probabilities.
    pub fn halves(&self) -> (&[Term], &[Term]) {
        self.args.split_at(self.args.len() / 2)
    }

    pub fn domain(&self, index: usize) -> Domain {
        match self.family {
            Family::Flat => Domain::Bound,
            Family::Dirichlet(_) => Domain::Positive,
            Family::Multinomial(_) if index == 0 => Domain::Count,
            Family::Discrete if index < self.args.len() / 2 => Domain::Real,
            family => family.spec().map_or(Domain::Probability, |spec| spec.domains[index]),
        }
    }

    /// Whether the arguments that are known are within their domains.
    pub fn is_valid(&self) -> bool {
        self.args.iter().enumerate().all(|(index, arg)| arg.constant().is_none_or(|x| self.domain(index).holds(x)))
    }

    /// The bounds of the support, as terms.
    pub fn bounds(&self) -> [Term; 2] {
        let hull = |all: Vec<[Term; 2]>| {
            let widen = |[a, b]: [Term; 2], [c, d]: [Term; 2]| {
                [Term::binary(Binary::Min, a, c), Term::binary(Binary::Max, b, d)]
            };
            all.into_iter().reduce(widen).unwrap_or([LINE.0.into(), LINE.1.into()])
        };
        match self.family {
            Family::Flat => [self.args[0].clone(), self.args[1].clone()],
            Family::Dirichlet(_) => [0.0.into(), 1.0.into()],
            Family::Multinomial(_) => [0.0.into(), self.args[0].clone()],
            Family::Discrete => hull(self.halves().0.iter().map(|value| [value.clone(), value.clone()]).collect()),
            family => family
                .spec()
                .map_or_else(|| hull(self.parts.iter().map(Self::bounds).collect()), |spec| (spec.support)(&self.args)),
        }
    }

    /// The widest support that the parents' supports allow.
    pub fn support(&self, parents: &impl Fn(VarId) -> (f64, f64)) -> (f64, f64) {
        let [lo, hi] = self.bounds();
        (lo.range(parents).0, hi.range(parents).1)
    }

    /// Whether the bounds leave no room, whatever the parents' values.
    pub fn is_empty(&self, parents: &impl Fn(VarId) -> (f64, f64)) -> bool {
        matches!(self.family, Family::Uniform | Family::Flat) && matches!(self.support(parents), (lo, hi) if lo >= hi)
    }

    /// The conditions for the arguments to be in range, leaving out those that always hold.
    pub fn conditions(&self, parents: &impl Fn(VarId) -> (f64, f64)) -> Vec<Term> {
        let own = self
            .args
            .iter()
            .enumerate()
            .flat_map(|(index, arg)| [arg.within(self.domain(index).bounds(), parents), arg.conditions(parents)]);
        let ordered =
            (self.family == Family::Uniform).then(|| (&self.args[1] - &self.args[0]).within((0.0, LINE.1), parents));
        own.chain(ordered).chain(self.parts.iter().map(|part| part.conditions(parents))).flatten().collect()
    }

    /// The law, given the parents' values. `None` when those put an argument out of range, and
    /// for a flat prior.
    pub fn law(&self, parent: &impl Fn(VarId) -> f64) -> Option<SharedLaw> {
        let args: Vec<f64> = self.args.iter().map(|arg| arg.eval(parent)).collect();
        if args.iter().enumerate().any(|(index, arg)| !self.domain(index).holds(*arg)) {
            return None;
        }
        let of = |family: Family, args: &[f64]| family.spec().map(|spec| (spec.law)(args));
        match self.family {
            Family::Uniform if args[0] >= args[1] => None,
            Family::Dirichlet(slot) => {
                of(Family::Beta, &[args[slot], args[..slot].iter().chain(&args[slot + 1..]).sum()])
            }
            Family::Multinomial(slot) => of(Family::Binomial, &[args[0], args[1 + slot]]),
            Family::Discrete => {
                let (values, chances) = args.split_at(args.len() / 2);
                Some(Rc::new(Finite::new(values.iter().copied().zip(chances.iter().copied()))))
            }
            Family::Mixture => {
                let parts = args.iter().zip(&self.parts).map(|(weight, part)| Some((*weight, part.law(parent)?)));
                parts.collect::<Option<Vec<_>>>().filter(|parts| parts.iter().any(|part| part.0 > 0.0)).map(Mixture::of)
            }
            family => of(family, &args),
        }
    }

    /// The law of a distribution with no unknown argument.
    pub fn known_law(&self) -> Option<SharedLaw> {
        self.parents().is_empty().then(|| self.law(&|_| f64::NAN))?
    }

    /// The log density of `x`, which is minus infinity outside the support. The entries of a
    /// vector have none of their own, and must be unfolded first.
    pub fn ln_density(&self, x: &Term, supports: &impl Fn(VarId) -> (f64, f64)) -> Term {
        let inside = match self.family {
            Family::Discrete => {
                let (values, chances) = self.halves();
                let hits = values
                    .iter()
                    .zip(chances)
                    .map(|(value, chance)| Term::binary(Binary::Equal, x.clone(), value.clone()) * chance);
                return Term::sum(hits).ln();
            }
            Family::Mixture => {
                let parts =
                    self.args.iter().zip(&self.parts).map(|(weight, part)| weight.ln() + part.ln_density(x, supports));
                return parts.reduce(|a, b| Term::binary(Binary::LnAddExp, a, b)).unwrap_or(LINE.0.into());
            }
            family => family.spec().map_or(0.0.into(), |spec| (spec.ln_density)(x, &self.args)),
        };
        let [lo, hi] = self.bounds();
        let constraints =
            [(lo, x.clone()), (x.clone(), hi)].into_iter().filter(|(a, b)| a.range(supports).1 > b.range(supports).0);
        let constraints = Term::sum(constraints.map(|(a, b)| Term::binary(Binary::LessOrEqual, a, b).ln()));
        match constraints {
            Term::Const(0.0) => inside,
            Term::Const(_) => constraints,
            // Outside the support the formula may be undefined, which `Min` passes over.
            _ => Term::binary(Binary::Min, inside, f64::MAX.into()) + constraints,
        }
    }
}
