//! Student's t, with a location and a scale.

use std::rc::Rc;

use super::{Domain, Family, LINE, Spec, Values, ln_beta, moment, tails, whole_line};
use crate::stats::law::{Law, Tails};
use crate::stats::special::{incomplete_beta, ln_beta_kernel};
use crate::stats::term::Unary;
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "StudentT",
    domains: &[Domain::Positive, Domain::Real, Domain::Positive],
    slack: None,
    support: whole_line,
    values: |_| Values::Open,
    carrier: None,
    heavy_tails: true,
    law: |args| Rc::new(Student { df: args[0], location: args[1], scale: args[2] }),
    ln_density,
    ln_tails: |x, args| tails::student(&args[0], (x - &args[1]) / &args[2]),
    centre: Some(|args| args[1].clone()),
    gaussian: Some(|args| [args[1].clone(), args[2].pow(-2.0)]),
    suggest: |sample, _| vec![sample.spread(), sample.mean(), sample.spread()],
};

pub fn ln_density(x: &Term, args: &[Term]) -> Term {
    let df = &args[0];
    let kernel = Term::unary(Unary::Ln1p, ((x - &args[1]) / &args[2]).pow(2.0) / df) * ((df + 1.0) * -0.5);
    kernel - (args[2].ln() + df.ln() * 0.5 + ln_beta(&(df / 2.0), &0.5.into()))
}

#[derive(Clone, Copy)]
pub struct Student {
    pub df: f64,
    pub location: f64,
    pub scale: f64,
}

impl Student {
    /// The tails of the distance from the centre, at `x`.
    pub fn distance_tails(&self, x: f64) -> Tails {
        let ratio = ((x - self.location) / self.scale).powi(2) / self.df;
        incomplete_beta(0.5, self.df / 2.0, 1.0 / (1.0 + 1.0 / ratio), 1.0 / (1.0 + ratio))
    }

    pub fn ln_peak(&self) -> f64 {
        // The beta kernel at its centre, less its powers, is an accurate beta function.
        let (a, b) = (0.5, self.df / 2.0);
        let x = a / (a + b);
        ln_beta_kernel(a, b, x, b / (a + b)) - a * x.ln() + b * (a / b).ln_1p() - 0.5 * self.df.ln() - self.scale.ln()
    }
}

impl Law for Student {
    fn support(&self) -> (f64, f64) {
        LINE
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_peak() - (self.df + 1.0) / 2.0 * (((x - self.location) / self.scale).powi(2) / self.df).ln_1p()
    }

    fn tails(&self, x: f64) -> Tails {
        let smaller = Tails::from_lower(self.distance_tails(x).upper / 2.0);
        if x < self.location { smaller } else { smaller.flipped() }
    }

    fn mean(&self) -> Answer<f64> {
        moment(self.df > 1.0, self.location)
    }

    fn variance(&self) -> Answer<f64> {
        moment(self.df > 2.0, self.scale * self.scale * self.df / (self.df - 2.0))
    }

    fn mode(&self) -> Answer<f64> {
        Ok(self.location)
    }

    fn guess(&self) -> (f64, f64) {
        (self.location, self.scale)
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::StudentT, &[self.df, self.location, self.scale]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        self.location + self.scale * random.normal() / (random.gamma(self.df / 2.0) * 2.0 / self.df).sqrt()
    }
}
