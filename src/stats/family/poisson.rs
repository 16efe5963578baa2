//! The Poisson distribution.

use std::rc::Rc;

use super::{Domain, Family, LARGE_COUNT, POSITIVE, Spec, Values, as_count, half_line, tails};
use crate::stats::law::{Atoms, Law, Tails};
use crate::stats::special::{incomplete_gamma, ln_poisson};
use crate::stats::term::Binary;
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "Poisson",
    domains: &[Domain::NonNegative],
    slack: None,
    support: half_line,
    values: |_| Values::Counts,
    carrier: Some(0),
    heavy_tails: false,
    law: |args| Rc::new(Poisson(args[0])),
    ln_density: |x, args| match x.constant() {
        Some(y) if y > LARGE_COUNT => {
            Term::from(ln_poisson(y, y)) - Term::binary(Binary::Deviance, x.clone(), args[0].clone())
        }
        _ => x * args[0].ln() - &args[0] - (x + 1.0).ln_gamma(),
    },
    ln_tails: |x, args| match x {
        Term::Const(0.0) => tails::flipped(tails::from_upper(-args[0].clone())),
        _ => tails::flipped(tails::gamma(&(x + 1.0), args[0].ln())),
    },
    centre: Some(|args| args[0].clone()),
    gaussian: None,
    suggest: |sample, _| vec![(sample.sum + 0.5) / sample.n],
};

struct Poisson(f64);

impl Law for Poisson {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        as_count(x, f64::MAX).map_or(f64::NEG_INFINITY, |k| ln_poisson(k, self.0))
    }

    fn tails(&self, x: f64) -> Tails {
        if x < 0.0 { Tails::from_lower(0.0) } else { incomplete_gamma(x.floor() + 1.0, self.0).flipped() }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.0)
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.0)
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Poisson, &[self.0]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        random.poisson(self.0)
    }
}
