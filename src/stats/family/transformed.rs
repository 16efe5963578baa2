//! Numbers whose logarithm or log-odds is normal.

use std::rc::Rc;

use super::normal::{self, Normal};
use super::{Family, POSITIVE, Spec, half_line, unit_interval};
use crate::stats::law::{Law, Tail, Tails};
use crate::stats::quadrature::expectation;
use crate::stats::special::{inv_logit, logit};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Random, Term};

pub const LOG_NORMAL: Spec = Spec {
    name: "LogNormal",
    support: half_line,
    carrier: None,
    law: |args| Rc::new(LogNormal(Normal { mean: args[0], sd: args[1] })),
    ln_density: |x, args| normal::ln_density(&x.ln(), args) - x.ln(),
    ln_tails: |x, args| normal::ln_tails(&x.ln(), args),
    centre: Some(|args| Term::unary(Unary::Exp, args[0].clone())),
    suggest: |sample, _| vec![sample.mean().ln(), sample.spread() / sample.mean()],
    ..normal::SPEC
};

pub const LOGIT_NORMAL: Spec = Spec {
    name: "LogitNormal",
    support: unit_interval,
    law: |args| Rc::new(LogitNormal(Normal { mean: args[0], sd: args[1] })),
    ln_density: |x, args| {
        normal::ln_density(&Term::unary(Unary::Logit, x.clone()), args) - x.ln() - x.complement().ln()
    },
    ln_tails: |x, args| normal::ln_tails(&Term::unary(Unary::Logit, x.clone()), args),
    centre: Some(|args| Term::unary(Unary::InvLogit, args[0].clone())),
    suggest: |sample, _| vec![logit(sample.mean()), 4.0 * sample.spread()],
    ..LOG_NORMAL
};

struct LogNormal(Normal);

impl Law for LogNormal {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x > 0.0 { self.0.ln_density(x.ln()) - x.ln() } else { f64::NEG_INFINITY }
    }

    fn tails(&self, x: f64) -> Tails {
        self.0.tails(x.max(0.0).ln())
    }

    fn mean(&self) -> Answer<f64> {
        Ok((self.0.mean + self.0.variance()? / 2.0).exp())
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.mean()?.powi(2) * self.0.variance()?.exp_m1())
    }

    fn invert(&self, tail: Tail) -> f64 {
        self.0.invert(tail).exp()
    }

    fn mode(&self) -> Answer<f64> {
        Ok((self.0.mean - self.0.variance()?).exp())
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::LogNormal, &[self.0.mean, self.0.sd]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        libm::exp(self.0.draw(random))
    }
}

struct LogitNormal(Normal);

impl Law for LogitNormal {
    fn support(&self) -> (f64, f64) {
        (0.0, 1.0)
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x > 0.0 && x < 1.0 { self.0.ln_density(logit(x)) - x.ln() - (-x).ln_1p() } else { f64::NEG_INFINITY }
    }

    fn tails(&self, x: f64) -> Tails {
        self.0.tails(logit(x.clamp(0.0, 1.0)))
    }

    fn mean(&self) -> Answer<f64> {
        expectation(&self.0, inv_logit)
    }

    fn variance(&self) -> Answer<f64> {
        let mean = self.mean()?;
        expectation(&self.0, |z| (inv_logit(z) - mean).powi(2))
    }

    fn invert(&self, tail: Tail) -> f64 {
        inv_logit(self.0.invert(tail))
    }

    fn guess(&self) -> (f64, f64) {
        (inv_logit(self.0.mean), self.0.sd.min(1.0) / 4.0)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::LogitNormal, &[self.0.mean, self.0.sd]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        1.0 / (1.0 + libm::exp(-self.0.draw(random)))
    }
}
