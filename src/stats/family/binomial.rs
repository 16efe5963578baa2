//! The binomial distribution.

use std::rc::Rc;

use super::{Domain, Family, LARGE_COUNT, Spec, Values, as_count, ln_ways, tails, up_to_first};
use crate::stats::law::{Atoms, Law, Tails};
use crate::stats::special::{incomplete_beta, ln_binomial};
use crate::stats::term::{Binary, Unary};
use crate::stats::{Answer, Dist, Random, Term};

pub const SPEC: Spec = Spec {
    name: "Binomial",
    domains: &[Domain::Count, Domain::Probability],
    slack: None,
    support: up_to_first,
    values: |_| Values::Counts,
    carrier: Some(1),
    heavy_tails: false,
    law: |args| Rc::new(Binomial { n: args[0], p: args[1] }),
    ln_density,
    ln_tails: |x, args| tails::beta(&(&args[0] - x), &(x + 1.0), -Term::unary(Unary::Logit, args[1].clone())),
    centre: Some(|args| args[1].clone()),
    gaussian: None,
    suggest: |sample, args| vec![1.0, (sample.sum + 0.5) / (sample.n * args[0].constant().unwrap_or(1.0) + 1.0)],
};

fn ln_density(x: &Term, args: &[Term]) -> Term {
    let (failures, p) = (&args[0] - x, &args[1]);
    if let (Some(y), Some(rest)) = (x.constant(), failures.constant())
        && y.min(rest) > LARGE_COUNT
    {
        let n = y + rest;
        let deviance = |count: f64, chance: Term| Term::binary(Binary::Deviance, count.into(), chance * n);
        return Term::from(ln_binomial(y, rest, y / n, rest / n))
            - deviance(y, p.clone())
            - deviance(rest, p.complement());
    }
    let ways = if matches!((x, &failures), (Term::Const(0.0), _) | (_, Term::Const(0.0))) {
        0.0.into()
    } else {
        ln_ways(x, &failures)
    };
    x * p.ln() + failures * p.complement().ln() + ways
}

pub struct Binomial {
    pub n: f64,
    pub p: f64,
}

impl Law for Binomial {
    fn support(&self) -> (f64, f64) {
        (0.0, self.n)
    }

    fn ln_density(&self, x: f64) -> f64 {
        as_count(x, self.n).map_or(f64::NEG_INFINITY, |k| ln_binomial(k, self.n - k, self.p, 1.0 - self.p))
    }

    fn tails(&self, x: f64) -> Tails {
        match x.floor() {
            k if k < 0.0 || k >= self.n => Tails::from_lower(f64::from(k >= 0.0)),
            k => incomplete_beta(k + 1.0, self.n - k, self.p, 1.0 - self.p).flipped(),
        }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.n * self.p)
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.n * self.p * (1.0 - self.p))
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Binomial, &[self.n, self.p]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        random.binomial(self.n, self.p)
    }
}
