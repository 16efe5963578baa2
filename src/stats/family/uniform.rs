//! The uniform distributions, on a stretch and on the whole numbers in one.

use std::rc::Rc;

use super::{Domain, Family, Spec, Values};
use crate::stats::law::{Atoms, Law, Tail, Tails};
use crate::stats::term::same;
use crate::stats::{Answer, Dist, Fault};

pub const SPEC: Spec = Spec {
    name: "Uniform",
    domains: &[Domain::Real, Domain::Real],
    slack: Some(|args| &args[1] - &args[0]),
    support: |args| [args[0].clone(), args[1].clone()],
    values: |_| Values::Closed,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Uniform { lo: args[0], hi: args[1] }),
    ln_density: |_, args| -(&args[1] - &args[0]).ln(),
    ln_tails: |x, args| [x - &args[0], &args[1] - x].map(|part| (part / (&args[1] - &args[0])).ln()),
    centre: Some(|args| (&args[0] + &args[1]) / 2.0),
    gaussian: None,
    suggest: |sample, _| vec![sample.mean(); 2],
};

pub const DISCRETE: Spec = Spec {
    name: "DiscreteUniform",
    domains: &[Domain::Whole, Domain::Whole],
    values: |_| Values::Counts,
    law: |args| Rc::new(Consecutive { lo: args[0], hi: args[1] }),
    ln_density: |_, args| -(&args[1] - &args[0] + 1.0).ln(),
    ln_tails: |x, args| (SPEC.ln_tails)(x, &[&args[0] - 1.0, args[1].clone()]),
    ..SPEC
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

struct Consecutive {
    lo: f64,
    hi: f64,
}

impl Consecutive {
    fn count(&self) -> f64 {
        self.hi - self.lo + 1.0
    }
}

impl Law for Consecutive {
    fn support(&self) -> (f64, f64) {
        (self.lo, self.hi)
    }

    fn ln_density(&self, x: f64) -> f64 {
        if same(x, x.round()) && (self.lo..=self.hi).contains(&x.round()) {
            -self.count().ln()
        } else {
            f64::NEG_INFINITY
        }
    }

    fn tails(&self, x: f64) -> Tails {
        Uniform { lo: self.lo - 1.0, hi: self.hi }.tails(x.floor())
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.lo.midpoint(self.hi))
    }

    fn variance(&self) -> Answer<f64> {
        Ok((self.count().powi(2) - 1.0) / 12.0)
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::DiscreteUniform, &[self.lo, self.hi]))
    }
}
