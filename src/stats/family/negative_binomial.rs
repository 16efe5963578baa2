//! The number of failures before a given number of successes.

use std::rc::Rc;

use super::{Domain, Family, POSITIVE, Spec, Values, as_count, half_line, ln_waits, tails};
use crate::stats::law::{Atoms, Law, Tails};
use crate::stats::special::{incomplete_beta, ln_binomial};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "NegBinomial",
    domains: &[Domain::Positive, Domain::Chance],
    slack: None,
    support: half_line,
    values: |_| Values::Counts,
    carrier: Some(1),
    heavy_tails: false,
    law: |args| Rc::new(NegBinomial { size: args[0], p: args[1] }),
    ln_density: |x, args| &args[0] * args[1].ln() + x * args[1].complement().ln() + ln_waits(x, &args[0]),
    ln_tails: |x, args| tails::beta(&args[0], &(x + 1.0), Term::unary(Unary::Logit, args[1].clone())),
    centre: Some(|args| &args[0] * args[1].complement() / &args[1]),
    gaussian: None,
    suggest: |sample, _| vec![sample.spread(), 0.5],
};

pub struct NegBinomial {
    pub size: f64,
    pub p: f64,
}

impl Law for NegBinomial {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        as_count(x, f64::MAX)
            .map_or(f64::NEG_INFINITY, |k| ln_binomial(self.size, k, self.p, 1.0 - self.p) - (k / self.size).ln_1p())
    }

    fn tails(&self, x: f64) -> Tails {
        if x < 0.0 { Tails::from_lower(0.0) } else { incomplete_beta(self.size, x.floor() + 1.0, self.p, 1.0 - self.p) }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.size * (1.0 - self.p) / self.p)
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.mean()? / self.p)
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::NegBinomial, &[self.size, self.p]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        let rate = random.gamma(self.size) * (1.0 - self.p) / self.p;
        random.poisson(rate)
    }
}
