//! The beta distribution, and that of its odds.

use std::rc::Rc;

use super::{Domain, Family, POSITIVE, Spec, Values, at_edge, half_line, ln_beta, moment, tails, unit_interval};
use crate::stats::law::{Law, Tails};
use crate::stats::special::{incomplete_beta, ln_beta_kernel};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Fault, Random, Term};

pub const SPEC: Spec = Spec {
    name: "Beta",
    domains: &[Domain::Positive, Domain::Positive],
    slack: None,
    support: unit_interval,
    values: |_| Values::Open,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Beta { a: args[0], b: args[1] }),
    ln_density: |x, args| {
        (&args[0] - 1.0) * x.ln() + (&args[1] - 1.0) * x.complement().ln() - ln_beta(&args[0], &args[1])
    },
    ln_tails: |x, args| tails::beta(&args[0], &args[1], Term::unary(Unary::Logit, x.clone())),
    centre: Some(|args| &args[0] / (&args[0] + &args[1])),
    gaussian: Some(|args| [args[0].ln() - args[1].ln(), &args[0] * &args[1] / (&args[0] + &args[1])]),
    suggest: |sample, _| vec![sample.spread(); 2],
};

pub const PRIME: Spec = Spec {
    name: "BetaPrime",
    domains: &[Domain::Positive, Domain::Positive, Domain::Positive],
    support: half_line,
    heavy_tails: true,
    law: |args| Rc::new(BetaPrime { a: args[0], b: args[1], scale: args[2] }),
    ln_density: |x, args| {
        let (a, b, odds) = (&args[0], &args[1], x / &args[2]);
        (a - 1.0) * odds.ln() - (a + b) * Term::unary(Unary::Ln1p, odds) - args[2].ln() - ln_beta(a, b)
    },
    ln_tails: |x, args| tails::beta(&args[0], &args[1], x.ln() - args[2].ln()),
    centre: None,
    gaussian: None,
    suggest: |sample, _| vec![1.0, 1.0, sample.mean()],
    ..SPEC
};

#[derive(Clone, Copy)]
pub struct Beta {
    pub a: f64,
    pub b: f64,
}

impl Law for Beta {
    fn support(&self) -> (f64, f64) {
        (0.0, 1.0)
    }

    fn ln_density(&self, x: f64) -> f64 {
        match x {
            0.0 => at_edge(self.a, self.b.ln()),
            1.0 => at_edge(self.b, self.a.ln()),
            0.0..1.0 => ln_beta_kernel(self.a, self.b, x, 1.0 - x) - x.ln() - (-x).ln_1p(),
            _ => f64::NEG_INFINITY,
        }
    }

    fn tails(&self, x: f64) -> Tails {
        incomplete_beta(self.a, self.b, x, 1.0 - x)
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.a / (self.a + self.b))
    }

    fn variance(&self) -> Answer<f64> {
        let total = self.a + self.b;
        Ok(self.a / total * (self.b / total) / (total + 1.0))
    }

    fn mode(&self) -> Answer<f64> {
        match (self.a, self.b) {
            (1.0, 1.0) => Err(Fault::NoMode),
            (a, b) if a > 1.0 && b > 1.0 => Ok((a - 1.0) / (a + b - 2.0)),
            (a, b) => Ok(f64::from(a > b)),
        }
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Beta, &[self.a, self.b]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        random.beta(self.a, self.b)
    }
}

struct BetaPrime {
    a: f64,
    b: f64,
    scale: f64,
}

impl Law for BetaPrime {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        match x {
            0.0 => at_edge(self.a, (self.b / self.scale).ln()),
            0.0..f64::INFINITY => {
                ln_beta_kernel(self.a, self.b, x / (x + self.scale), self.scale / (x + self.scale)) - x.ln()
            }
            _ => f64::NEG_INFINITY,
        }
    }

    fn tails(&self, x: f64) -> Tails {
        let odds = x.max(0.0) / self.scale;
        incomplete_beta(self.a, self.b, 1.0 / (1.0 + 1.0 / odds), 1.0 / (1.0 + odds))
    }

    fn mean(&self) -> Answer<f64> {
        moment(self.b > 1.0, self.scale * self.a / (self.b - 1.0))
    }

    fn variance(&self) -> Answer<f64> {
        moment(self.b > 2.0, self.mean()?.powi(2) * (self.a + self.b - 1.0) / (self.a * (self.b - 2.0)))
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.scale * (self.a - 1.0).max(0.0) / (self.b + 1.0))
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::BetaPrime, &[self.a, self.b, self.scale]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        self.scale * random.gamma(self.a) / random.gamma(self.b)
    }
}
