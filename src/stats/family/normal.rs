//! The normal distribution.

use std::rc::Rc;

use statrs::function::erf::erfc_inv;

use super::{Domain, Family, LINE, Spec, Values, tails, whole_line};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::special::{LN_SQRT_TAU, phi};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "Normal",
    domains: &[Domain::Real, Domain::Positive],
    slack: None,
    support: whole_line,
    values: |_| Values::Open,
    carrier: Some(0),
    heavy_tails: false,
    law: |args| Rc::new(Normal { mean: args[0], sd: args[1] }),
    ln_density,
    ln_tails,
    centre: Some(|args| args[0].clone()),
    gaussian: Some(|args| [args[0].clone(), args[1].pow(-2.0)]),
    suggest: |sample, _| vec![sample.mean(), sample.spread()],
};

pub fn ln_density(x: &Term, args: &[Term]) -> Term {
    ((x - &args[0]) / &args[1]).pow(2.0) * -0.5 - (args[1].ln() + LN_SQRT_TAU)
}

pub fn ln_tails(x: &Term, args: &[Term]) -> [Term; 2] {
    tails::symmetric((x - &args[0]) / &args[1], |z| Term::unary(Unary::LnPhi, z))
}

/// statrs gives about ten digits, and one Newton step gives the rest.
pub fn standard_quantile(p: f64) -> f64 {
    if p > 0.5 {
        return -standard_quantile(1.0 - p);
    }
    let z = -std::f64::consts::SQRT_2 * erfc_inv(2.0 * p);
    let step = (phi(z) - p) * (0.5 * z * z + LN_SQRT_TAU).exp();
    if step.is_finite() { z - step } else { z }
}

#[derive(Clone, Copy)]
pub struct Normal {
    pub mean: f64,
    pub sd: f64,
}

impl Law for Normal {
    fn support(&self) -> (f64, f64) {
        LINE
    }

    fn ln_density(&self, x: f64) -> f64 {
        -0.5 * ((x - self.mean) / self.sd).powi(2) - self.sd.ln() - LN_SQRT_TAU
    }

    fn tails(&self, x: f64) -> Tails {
        let z = (x - self.mean) / self.sd;
        let smaller = Tails::from_lower(phi(-z.abs()));
        if z < 0.0 { smaller } else { smaller.flipped() }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.mean)
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.sd * self.sd)
    }

    fn invert(&self, tail: Tail) -> f64 {
        match tail {
            Tail::Lower(p) => self.mean + self.sd * standard_quantile(p),
            Tail::Upper(p) => self.mean - self.sd * standard_quantile(p),
        }
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.mean)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Normal, &[self.mean, self.sd]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        self.mean + self.sd * random.normal()
    }
}
