//! Counts whose chance of success has a beta distribution.

use std::rc::Rc;

use super::beta::Beta;
use super::binomial::Binomial;
use super::negative_binomial::NegBinomial;
use super::{Domain, Family, Spec, Values, as_count, half_line, ln_waits, ln_ways, moment, tails, up_to_first};
use crate::stats::law::{Atoms, Law, Tails};
use crate::stats::quadrature::expectation;
use crate::stats::term::Function;
use crate::stats::{Answer, Dist, Random, Term};

pub const BETA_BINOMIAL: Spec = Spec {
    name: "BetaBinomial",
    domains: &[Domain::Count, Domain::Positive, Domain::Positive],
    slack: None,
    support: up_to_first,
    values: |_| Values::Counts,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Compound { fixed_trials: true, n: args[0], chance: Beta { a: args[1], b: args[2] } }),
    ln_density: |x, args| {
        let failures = &args[0] - x;
        ln_ways(x, &failures) + ln_sequence(x, &failures, args)
    },
    ln_tails: |x, args| tails::summed(&SUCCESSES_TAIL, x, args),
    centre: Some(|args| &args[1] / (&args[1] + &args[2])),
    gaussian: None,
    suggest: |sample, _| vec![sample.spread(); 3],
};

pub const BETA_NEGATIVE_BINOMIAL: Spec = Spec {
    name: "BetaNegBinomial",
    domains: &[Domain::Positive, Domain::Positive, Domain::Positive],
    support: half_line,
    law: |args| Rc::new(Compound { fixed_trials: false, n: args[0], chance: Beta { a: args[1], b: args[2] } }),
    ln_density: |x, args| ln_waits(x, &args[0]) + ln_sequence(&args[0], x, args),
    ln_tails: |x, args| tails::summed(&FAILURES_TAIL, x, args),
    centre: None,
    ..BETA_BINOMIAL
};

static SUCCESSES_TAIL: Function = Function {
    name: "ln_beta_binomial_tail",
    range: tails::LOG_CHANCES,
    value: |operands| tails::summed_tail(Family::BetaBinomial, operands),
    gradient: None,
};

static FAILURES_TAIL: Function = Function {
    name: "ln_beta_negative_binomial_tail",
    value: |operands| tails::summed_tail(Family::BetaNegBinomial, operands),
    ..SUCCESSES_TAIL
};

/// The log probability of one particular order of successes and failures.
fn ln_sequence(successes: &Term, failures: &Term, args: &[Term]) -> Term {
    args[1].ln_rising(successes) + args[2].ln_rising(failures)
        - (&args[1] + &args[2]).ln_rising(&(successes + failures))
}

/// A tail with more atoms than this is integrated over the chance instead of summed.
const MAX_SUMMED: f64 = 2000.0;

struct Compound {
    /// Whether `n` is the number of trials, or else the number of successes to wait for.
    fixed_trials: bool,
    n: f64,
    chance: Beta,
}

impl Compound {
    fn given<T>(&self, p: f64, read: impl FnOnce(&dyn Law) -> T) -> T {
        if self.fixed_trials { read(&Binomial { n: self.n, p }) } else { read(&NegBinomial { size: self.n, p }) }
    }

    /// The probability of the counts from `first` to `last`, which are one of the two tails.
    fn tail(&self, first: f64, last: f64, conditional: impl Fn(&dyn Law) -> f64) -> f64 {
        if last - first < MAX_SUMMED {
            (0..=(last - first) as usize).map(|k| self.density(first + k as f64)).sum()
        } else {
            expectation(&self.chance, |p| self.given(p, &conditional)).unwrap_or(f64::NAN)
        }
    }
}

impl Law for Compound {
    fn support(&self) -> (f64, f64) {
        (0.0, if self.fixed_trials { self.n } else { f64::INFINITY })
    }

    /// Likelihood times prior over posterior, at a chance where none of the three is extreme.
    fn ln_density(&self, x: f64) -> f64 {
        let Some(k) = as_count(x, self.support().1) else { return f64::NEG_INFINITY };
        let (successes, failures) = if self.fixed_trials { (k, self.n - k) } else { (self.n, k) };
        let after = Beta { a: self.chance.a + successes, b: self.chance.b + failures };
        let p = (after.a / (after.a + after.b)).min(1f64.next_down());
        self.given(p, |law| law.ln_density(k)) + self.chance.ln_density(p) - after.ln_density(p)
    }

    fn tails(&self, x: f64) -> Tails {
        let (k, most) = (x.floor(), self.support().1);
        if k < 0.0 || k >= most {
            return Tails::from_lower(f64::from(k >= 0.0));
        }
        let lower = self.tail(0.0, k, |law| law.tails(k).lower);
        if lower < 0.99 {
            return Tails::from_lower(lower);
        }
        Tails::from_lower(self.tail(k + 1.0, most, |law| law.tails(k).upper)).flipped()
    }

    fn mean(&self) -> Answer<f64> {
        let Beta { a, b } = self.chance;
        if self.fixed_trials { Ok(self.n * a / (a + b)) } else { moment(a > 1.0, self.n * b / (a - 1.0)) }
    }

    fn variance(&self) -> Answer<f64> {
        let (Beta { a, b }, n) = (self.chance, self.n);
        if self.fixed_trials {
            Ok(n * (a + b + n) * self.chance.variance()?)
        } else {
            moment(a > 2.0, self.mean()? * (n + a - 1.0) * (b + a - 1.0) / ((a - 1.0) * (a - 2.0)))
        }
    }

    fn atoms(&self) -> Atoms {
        Atoms::Integers
    }

    fn named(&self) -> Option<Dist> {
        let family = if self.fixed_trials { Family::BetaBinomial } else { Family::BetaNegBinomial };
        Some(Dist::known(family, &[self.n, self.chance.a, self.chance.b]))
    }

    fn draw(&self, random: &mut Random) -> f64 {
        let p = self.chance.draw(random);
        self.given(p, |law| law.draw(random))
    }
}
