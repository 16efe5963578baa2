//! The Laplace and logistic distributions, whose tails are both exponential.

use std::f64::consts::{LN_2, PI};
use std::rc::Rc;

use super::{Domain, Family, LINE, Spec, Values, tails, whole_line};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::special::inv_logit;
use crate::stats::term::{Function, Unary};
use crate::stats::{Answer, Dist, Term};

pub const LAPLACE: Spec = Spec {
    name: "Laplace",
    domains: &[Domain::Real, Domain::Positive],
    slack: None,
    support: whole_line,
    values: |_| Values::Open,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Symmetric { shape: Shape::Laplace, location: args[0], scale: args[1] }),
    ln_density: |x, args| -Term::unary(Unary::Abs, x - &args[0]) / &args[1] - (args[1].ln() + LN_2),
    ln_tails: |x, args| tails::symmetric(standard(x, args), |z| Term::call(&LAPLACE_LOWER, vec![z])),
    centre: Some(|args| args[0].clone()),
    gaussian: Some(|args| [args[0].clone(), args[1].pow(-2.0) * 0.5]),
    suggest: |sample, _| vec![sample.mean(), sample.spread()],
};

pub const LOGISTIC: Spec = Spec {
    name: "Logistic",
    law: |args| Rc::new(Symmetric { shape: Shape::Logistic, location: args[0], scale: args[1] }),
    ln_density: |x, args| Term::sum(logistic_tails(x, args)) - args[1].ln(),
    ln_tails: logistic_tails,
    ..LAPLACE
};

fn standard(x: &Term, args: &[Term]) -> Term {
    (x - &args[0]) / &args[1]
}

fn logistic_tails(x: &Term, args: &[Term]) -> [Term; 2] {
    tails::symmetric(standard(x, args), |z| Term::unary(Unary::LnInvLogit, z))
}

static LAPLACE_LOWER: Function = Function {
    name: "ln_laplace_lower",
    range: tails::LOG_CHANCES,
    value: |z| if z[0] < 0.0 { z[0] - LN_2 } else { (-0.5 * (-z[0]).exp()).ln_1p() },
    gradient: Some(|z, derivative| derivative[0] = 1.0 / (2.0 * z[0].max(0.0).exp() - 1.0)),
};

#[derive(Clone, Copy)]
enum Shape {
    Laplace,
    Logistic,
}

struct Symmetric {
    shape: Shape,
    location: f64,
    scale: f64,
}

impl Symmetric {
    /// The distance from the centre, in scales.
    fn distance(&self, x: f64) -> f64 {
        ((x - self.location) / self.scale).abs()
    }

    /// The standard quantile.
    fn lower_quantile(&self, p: f64) -> f64 {
        match self.shape {
            Shape::Laplace if p > 0.5 => -self.lower_quantile(1.0 - p),
            Shape::Laplace => libm::log(2.0 * p),
            Shape::Logistic => libm::log(p / (1.0 - p)),
        }
    }
}

impl Law for Symmetric {
    fn support(&self) -> (f64, f64) {
        LINE
    }

    fn ln_density(&self, x: f64) -> f64 {
        let distance = self.distance(x);
        let ln_divisor = match self.shape {
            Shape::Laplace => LN_2,
            Shape::Logistic => 2.0 * (-distance).exp().ln_1p(),
        };
        -distance - ln_divisor - self.scale.ln()
    }

    fn tails(&self, x: f64) -> Tails {
        let smaller = Tails::from_lower(match self.shape {
            Shape::Laplace => 0.5 * (-self.distance(x)).exp(),
            Shape::Logistic => inv_logit(-self.distance(x)),
        });
        if x < self.location { smaller } else { smaller.flipped() }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.location)
    }

    fn variance(&self) -> Answer<f64> {
        let standard = match self.shape {
            Shape::Laplace => 2.0,
            Shape::Logistic => PI * PI / 3.0,
        };
        Ok(standard * self.scale * self.scale)
    }

    fn invert(&self, tail: Tail) -> f64 {
        match tail {
            Tail::Lower(p) => self.location + self.scale * self.lower_quantile(p),
            Tail::Upper(p) => self.location - self.scale * self.lower_quantile(p),
        }
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.location)
    }

    fn named(&self) -> Option<Dist> {
        let family = match self.shape {
            Shape::Laplace => Family::Laplace,
            Shape::Logistic => Family::Logistic,
        };
        Some(Dist::known(family, &[self.location, self.scale]))
    }
}
