//! A distribution that is cut off at one end or both, and renormalised.

use std::rc::Rc;

use crate::stats::law::{Atoms, Law, SharedLaw, Tail, Tails};
use crate::stats::quadrature::expectation;
use crate::stats::{Answer, Dist, Family};

/// With less probability between the bounds, a ratio of tails has no digits left.
const LEAST_MASS: f64 = 1e-290;

pub struct Truncated {
    whole: SharedLaw,
    /// As they were given. Both are values that can occur.
    bounds: (f64, f64),
    /// The greatest value that is cut off below.
    floor: f64,
    mass: f64,
}

impl Truncated {
    /// `None` if there is no probability between the bounds.
    pub fn of(whole: SharedLaw, lo: f64, hi: f64) -> Option<SharedLaw> {
        let floor = if whole.is_discrete() { lo.ceil() - 1.0 } else { lo };
        let mass = whole.between(floor, hi);
        (mass > LEAST_MASS).then(|| Rc::new(Self { whole, bounds: (lo, hi), floor, mass }) as SharedLaw)
    }
}

impl Law for Truncated {
    fn support(&self) -> (f64, f64) {
        let (lo, hi) = (self.whole.support().0.max(self.bounds.0), self.whole.support().1.min(self.bounds.1));
        if self.is_discrete() { (lo.ceil(), hi.floor()) } else { (lo, hi) }
    }

    fn ln_density(&self, x: f64) -> f64 {
        if self.bounds.0 <= x && x <= self.bounds.1 {
            self.whole.ln_density(x) - self.mass.ln()
        } else {
            f64::NEG_INFINITY
        }
    }

    fn tails(&self, x: f64) -> Tails {
        let x = x.max(self.floor).min(self.bounds.1);
        let share = |from: f64, to: f64| (self.whole.between(from, to) / self.mass).min(1.0);
        Tails { lower: share(self.floor, x), upper: share(x, self.bounds.1) }
    }

    fn mean(&self) -> Answer<f64> {
        let centre = self.guess().0;
        Ok(centre + expectation(self, |x| x - centre)?)
    }

    fn variance(&self) -> Answer<f64> {
        let mean = self.mean()?;
        expectation(self, |x| (x - mean).powi(2))
    }

    fn atoms(&self) -> Atoms {
        self.whole.atoms()
    }

    /// The whole distribution's quantile, counted from the nearer of its ends.
    fn invert(&self, tail: Tail) -> f64 {
        let (lo, hi) = self.support();
        let (below, above) = match tail {
            Tail::Lower(0.0) | Tail::Upper(1.0) => return lo,
            Tail::Lower(1.0) | Tail::Upper(0.0) => return hi,
            Tail::Lower(p) => (p, 1.0 - p),
            Tail::Upper(p) => (1.0 - p, p),
        };
        let lower = self.whole.between(f64::NEG_INFINITY, self.floor) + below * self.mass;
        let upper = self.whole.between(self.bounds.1, f64::INFINITY) + above * self.mass;
        self.whole.invert(if lower < upper { Tail::Lower(lower) } else { Tail::Upper(upper) }).clamp(lo, hi)
    }

    fn guess(&self) -> (f64, f64) {
        let [low, median, high] = [0.16, 0.5, 0.84].map(|p| self.quantile(p));
        (median, if high > low { (high - low) / 2.0 } else { 1.0 })
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist {
            parts: vec![self.whole.named()?],
            ..Dist::known(Family::Truncated, &[self.bounds.0, self.bounds.1])
        })
    }
}
