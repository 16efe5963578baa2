//! The uniform distribution.

use std::rc::Rc;

use super::{Domain, Family, Spec};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::{Answer, Dist, Fault};

pub const SPEC: Spec = Spec {
    domains: &[Domain::Real, Domain::Real],
    support: |args| [args[0].clone(), args[1].clone()],
    counts: false,
    carrier: None,
    law: |args| Rc::new(Uniform { lo: args[0], hi: args[1] }),
    ln_density: |_, args| -(&args[1] - &args[0]).ln(),
};

struct Uniform {
    lo: f64,
    hi: f64,
}

impl Law for Uniform {
    fn support(&self) -> (f64, f64) {
        (self.lo, self.hi)
    }

    fn ln_density(&self, x: f64) -> f64 {
        if self.lo <= x && x <= self.hi { -(self.hi - self.lo).ln() } else { f64::NEG_INFINITY }
    }

    fn tails(&self, x: f64) -> Tails {
        let (x, width) = (x.clamp(self.lo, self.hi), self.hi - self.lo);
        Tails { lower: (x - self.lo) / width, upper: (self.hi - x) / width }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.lo.midpoint(self.hi))
    }

    fn variance(&self) -> Answer<f64> {
        Ok((self.hi - self.lo).powi(2) / 12.0)
    }

    fn invert(&self, tail: Tail) -> f64 {
        match tail {
            Tail::Lower(p) => self.lo + p * (self.hi - self.lo),
            Tail::Upper(p) => self.hi - p * (self.hi - self.lo),
        }
    }

    fn mode(&self) -> Answer<f64> {
        Err(Fault::NoMode)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Uniform, &[self.lo, self.hi]))
    }
}
