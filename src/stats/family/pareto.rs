//! The Pareto distribution, a power law above a least value.

use std::rc::Rc;

use super::{Domain, Family, LINE, Spec, Values, moment, tails};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::{Answer, Dist};

pub const SPEC: Spec = Spec {
    name: "Pareto",
    domains: &[Domain::Positive, Domain::Positive],
    slack: None,
    support: |args| [args[1].clone(), LINE.1.into()],
    values: |_| Values::Closed,
    carrier: None,
    heavy_tails: true,
    law: |args| Rc::new(Pareto { shape: args[0], minimum: args[1] }),
    ln_density: |x, args| args[0].ln() - x.ln() - &args[0] * (x.ln() - args[1].ln()),
    ln_tails: |x, args| tails::from_upper(&args[0] * (args[1].ln() - x.ln())),
    centre: None,
    gaussian: None,
    suggest: |sample, _| vec![1.0, sample.tally().first().map_or(1.0, |least| least.0)],
};

struct Pareto {
    shape: f64,
    minimum: f64,
}

impl Pareto {
    fn ln_upper(&self, x: f64) -> f64 {
        -self.shape * ((x - self.minimum).max(0.0) / self.minimum).ln_1p()
    }
}

impl Law for Pareto {
    fn support(&self) -> (f64, f64) {
        (self.minimum, LINE.1)
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x < self.minimum { f64::NEG_INFINITY } else { (self.shape / x).ln() + self.ln_upper(x) }
    }

    fn tails(&self, x: f64) -> Tails {
        Tails::from_ln_upper(self.ln_upper(x))
    }

    fn mean(&self) -> Answer<f64> {
        moment(self.shape > 1.0, self.minimum * self.shape / (self.shape - 1.0))
    }

    fn variance(&self) -> Answer<f64> {
        moment(self.shape > 2.0, self.mean()?.powi(2) / (self.shape * (self.shape - 2.0)))
    }

    fn invert(&self, tail: Tail) -> f64 {
        self.minimum * libm::exp(-tail.ln_upper() / self.shape)
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.minimum)
    }

    fn guess(&self) -> (f64, f64) {
        let median = self.quantile(0.5);
        (median, median - self.minimum)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Pareto, &[self.shape, self.minimum]))
    }
}
