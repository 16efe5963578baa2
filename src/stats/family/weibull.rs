//! The Weibull distribution of lifetimes.

use std::rc::Rc;

use statrs::function::gamma::ln_gamma;

use super::{Domain, Family, POSITIVE, Spec, Values, at_edge, half_line, ln_power, tails};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Term};

pub const SPEC: Spec = Spec {
    name: "Weibull",
    domains: &[Domain::Positive, Domain::Positive],
    slack: None,
    support: half_line,
    values: |args| Values::open_unless(args[0] == Term::Const(1.0)),
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Weibull { shape: args[0], scale: args[1] }),
    ln_density: |x, args| ln_power(x, &args[0] - 1.0) + args[0].ln() - &args[0] * args[1].ln() - hazard(x, args),
    ln_tails: |x, args| tails::from_upper(-hazard(x, args)),
    centre: Some(|args| &args[1] * Term::unary(Unary::Exp, (args[0].pow(-1.0) + 1.0).ln_gamma())),
    gaussian: Some(|args| [args[1].ln(), args[0].pow(2.0)]),
    suggest: |sample, _| vec![1.0, sample.mean()],
};

/// The cumulative hazard, `(x / scale)^shape`.
fn hazard(x: &Term, args: &[Term]) -> Term {
    match x {
        Term::Const(0.0) => x.clone(),
        _ => Term::unary(Unary::Exp, &args[0] * (x.ln() - args[1].ln())),
    }
}

struct Weibull {
    shape: f64,
    scale: f64,
}

impl Weibull {
    /// The log of the mean of a power of the value over its scale.
    fn ln_moment(&self, power: f64) -> f64 {
        ln_gamma(1.0 + power / self.shape)
    }
}

impl Law for Weibull {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        let ln_hazard = self.shape * (x / self.scale).ln();
        match x {
            0.0 => at_edge(self.shape, -self.scale.ln()),
            0.0..f64::INFINITY => self.shape.ln() - x.ln() + ln_hazard - ln_hazard.exp(),
            _ => f64::NEG_INFINITY,
        }
    }

    fn tails(&self, x: f64) -> Tails {
        Tails::from_ln_upper(-(x.max(0.0) / self.scale).powf(self.shape))
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.scale * self.ln_moment(1.0).exp())
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.mean()?.powi(2) * (self.ln_moment(2.0) - 2.0 * self.ln_moment(1.0)).exp_m1())
    }

    fn invert(&self, tail: Tail) -> f64 {
        self.scale * libm::pow(-tail.ln_upper(), 1.0 / self.shape)
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.scale * (1.0 - 1.0 / self.shape).max(0.0).powf(1.0 / self.shape))
    }

    fn guess(&self) -> (f64, f64) {
        (self.scale, self.scale / self.shape.max(1.0))
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Weibull, &[self.shape, self.scale]))
    }
}
