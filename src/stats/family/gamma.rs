//! The gamma distribution, and that of its reciprocal.

use std::rc::Rc;

use super::{Domain, Family, POSITIVE, Spec, Values, at_edge, half_line, ln_power, moment, tails};
use crate::stats::law::{Law, Tails};
use crate::stats::special::{incomplete_gamma, ln_poisson};
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "Gamma",
    domains: &[Domain::Positive, Domain::Positive],
    slack: None,
    support: half_line,
    values: |args| Values::open_unless(args[0] == Term::Const(1.0)),
    carrier: Some(1),
    heavy_tails: false,
    law: |args| Rc::new(Gamma { shape: args[0], rate: args[1] }),
    ln_density: |x, args| ln_power(x, &args[0] - 1.0) - x * &args[1] + (&args[0] * args[1].ln() - args[0].ln_gamma()),
    ln_tails: |x, args| match args[0] {
        Term::Const(1.0) => tails::from_upper(-(x * &args[1])),
        _ => tails::gamma(&args[0], x.ln() + args[1].ln()),
    },
    centre: Some(|args| &args[0] / &args[1]),
    gaussian: Some(|args| [args[0].ln() - args[1].ln(), args[0].clone()]),
    suggest: |sample, _| vec![1.0 / sample.mean(); 2],
};

pub const INVERSE: Spec = Spec {
    name: "InvGamma",
    values: |_| Values::Open,
    carrier: None,
    law: |args| Rc::new(InvGamma { shape: args[0], scale: args[1] }),
    ln_density: |x, args| (&args[0] * args[1].ln() - args[0].ln_gamma()) - (&args[0] + 1.0) * x.ln() - &args[1] / x,
    ln_tails: |x, args| tails::flipped(tails::gamma(&args[0], args[1].ln() - x.ln())),
    centre: None,
    gaussian: Some(|args| [args[1].ln() - args[0].ln(), args[0].clone()]),
    suggest: |sample, _| vec![1.0, sample.mean()],
    ..SPEC
};

pub struct Gamma {
    pub shape: f64,
    pub rate: f64,
}

impl Law for Gamma {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        match x {
            0.0 => at_edge(self.shape, self.rate.ln()),
            0.0..f64::INFINITY => ln_poisson(self.shape, x * self.rate) + self.shape.ln() - x.ln(),
            _ => f64::NEG_INFINITY,
        }
    }

    fn tails(&self, x: f64) -> Tails {
        incomplete_gamma(self.shape, x * self.rate)
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.shape / self.rate)
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.shape / self.rate / self.rate)
    }

    fn mode(&self) -> Answer<f64> {
        Ok((self.shape - 1.0).max(0.0) / self.rate)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Gamma, &[self.shape, self.rate]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        random.gamma(self.shape) / self.rate
    }
}

struct InvGamma {
    shape: f64,
    scale: f64,
}

impl Law for InvGamma {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x > 0.0 { ln_poisson(self.shape, self.scale / x) + self.shape.ln() - x.ln() } else { f64::NEG_INFINITY }
    }

    fn tails(&self, x: f64) -> Tails {
        incomplete_gamma(self.shape, if x > 0.0 { self.scale / x } else { f64::INFINITY }).flipped()
    }

    fn mean(&self) -> Answer<f64> {
        moment(self.shape > 1.0, self.scale / (self.shape - 1.0))
    }

    fn variance(&self) -> Answer<f64> {
        moment(self.shape > 2.0, self.mean()?.powi(2) / (self.shape - 2.0))
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.scale / (self.shape + 1.0))
    }

    fn guess(&self) -> (f64, f64) {
        (self.scale / self.shape, self.scale / self.shape.powf(1.5))
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::InvGamma, &[self.shape, self.scale]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        self.scale / random.gamma(self.shape)
    }
}
