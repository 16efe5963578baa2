//! The number of successes in draws without replacement.

use std::rc::Rc;

use super::{Domain, Family, Spec, Values, as_count, ln_ways, tails};
use crate::stats::law::{Atoms, Law, Tails};
use crate::stats::special::ln_binomial;
use crate::stats::term::{Binary, Function};
use crate::stats::{Answer, Dist, Term};

/// The atoms that one tail may add up.
const MAX_SUMMED: usize = 300_000;

pub const SPEC: Spec = Spec {
    name: "Hypergeometric",
    domains: &[Domain::Count, Domain::Count, Domain::Count],
    slack: Some(|args| &args[0] + &args[1] - &args[2]),
    support: |args| {
        [
            Term::binary(Binary::Max, &args[2] - &args[1], 0.0.into()),
            Term::binary(Binary::Min, args[0].clone(), args[2].clone()),
        ]
    },
    values: |_| Values::Counts,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Hypergeometric { successes: args[0], failures: args[1], draws: args[2] }),
    ln_density: |x, args| {
        let (misses, left) = (&args[2] - x, &args[0] + &args[1] - &args[2]);
        ln_ways(x, &(&args[0] - x)) + ln_ways(&misses, &(&args[1] - &misses)) - ln_ways(&args[2], &left)
    },
    ln_tails: |x, args| tails::summed(&TAIL, x, args),
    centre: Some(|args| &args[2] * &args[0] / (&args[0] + &args[1])),
    gaussian: None,
    suggest: |_, _| vec![1.0; 3],
};

static TAIL: Function = Function {
    name: "ln_hypergeometric_tail",
    range: tails::LOG_CHANCES,
    value: |operands| tails::summed_tail(Family::Hypergeometric, operands),
    gradient: None,
};

struct Hypergeometric {
    successes: f64,
    failures: f64,
    draws: f64,
}

impl Hypergeometric {
    fn total(&self) -> f64 {
        self.successes + self.failures
    }

    /// The probability of `first` and of all the counts beyond it, away from the centre.
    fn outward(&self, first: f64, step: f64) -> f64 {
        let mut sum = 0.0;
        for done in 0..MAX_SUMMED {
            let chance = self.density(first + step * done as f64);
            sum += chance;
            if chance <= 1e-18 * sum {
                return sum;
            }
        }
        f64::NAN
    }
}

impl Law for Hypergeometric {
    fn support(&self) -> (f64, f64) {
        ((self.draws - self.failures).max(0.0), self.successes.min(self.draws))
    }

    /// A ratio of binomial probabilities, at a chance where none of them is extreme.
    fn ln_density(&self, x: f64) -> f64 {
        let (lo, hi) = self.support();
        let Some(k) = as_count(x, hi).filter(|k| *k >= lo) else { return f64::NEG_INFINITY };
        let (p, q) = (self.draws / self.total(), (self.total() - self.draws) / self.total());
        let drawn = |count: f64, of: f64| ln_binomial(count, of - count, p, q);
        drawn(k, self.successes) + drawn(self.draws - k, self.failures) - drawn(self.draws, self.total())
    }

    fn tails(&self, x: f64) -> Tails {
        match x.floor() {
            k if k < self.guess().0 => Tails::from_lower(self.outward(k, -1.0)),
            k => Tails::from_lower(self.outward(k + 1.0, 1.0)).flipped(),
        }
    }

    fn mean(&self) -> Answer<f64> {
        Ok(self.draws * self.successes / self.total().max(1.0))
    }

    fn variance(&self) -> Answer<f64> {
        let total = self.total().max(1.0);
        Ok(self.mean()? * self.failures / total * (total - self.draws) / (total - 1.0).max(1.0))
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        Some(Dist::known(Family::Hypergeometric, &[self.successes, self.failures, self.draws]))
    }
}
