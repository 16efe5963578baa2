//! A distribution between two bounds: the probability there, and the distribution that is left.
//!
//! Both bounds are values that can occur, and either may be infinite.

use super::family::{Family, Kind, LINE};
use super::term::{Binary, Unary};
use super::{Dist, Term};

/// The greater or the lesser of two bounds, of which an infinite one is no bound.
fn tighter(op: Binary, a: &Term, b: &Term) -> Term {
    let none = Term::from(if op == Binary::Max { LINE.0 } else { LINE.1 });
    match (a, b) {
        _ if *a == none => b.clone(),
        _ if *b == none => a.clone(),
        _ => Term::binary(op, a.clone(), b.clone()),
    }
}

fn overlap([a, b]: [&Term; 2], [c, d]: [&Term; 2]) -> [Term; 2] {
    [tighter(Binary::Max, a, c), tighter(Binary::Min, b, d)]
}

fn is_between(x: &Term, lo: &Term, hi: &Term) -> Term {
    let at_most = |a: &Term, b: &Term| Term::binary(Binary::LessOrEqual, a.clone(), b.clone());
    at_most(lo, x) * at_most(x, hi)
}

impl Dist {
    /// The bounds of the support that is left.
    pub(super) fn bounds_within(&self, lo: &Term, hi: &Term) -> [Term; 2] {
        let whole = |bound: &Term, round: fn(f64) -> f64| match bound {
            Term::Const(x) if self.is_discrete() => Term::Const(round(*x)),
            _ => bound.clone(),
        };
        overlap(self.bounds().each_ref(), [&whole(lo, f64::ceil), &whole(hi, f64::floor)])
    }

    /// The log of `P(lo ≤ X ≤ hi)`. A flat prior and an entry of a vector have none.
    pub fn ln_chance_between(&self, lo: &Term, hi: &Term) -> Term {
        match self.family.kind() {
            Kind::Scalar(spec) => {
                let ([least, most], [from, to]) = (self.bounds(), self.bounds_within(lo, hi));
                let below = if self.is_discrete() { 1.0 } else { 0.0 };
                let start = || (spec.ln_tails)(&tighter(Binary::Min, &(&from - below), &most), &self.args);
                let end = || (spec.ln_tails)(&tighter(Binary::Max, &to, &(&least - below)), &self.args);
                match (from == least, to == most) {
                    (true, true) => 0.0.into(),
                    (false, true) => start()[1].clone(),
                    (true, false) => end()[0].clone(),
                    (false, false) => {
                        // F(hi) - F(lo) is F(hi) S(lo) - F(lo) S(hi), which keeps its digits in either tail.
                        let ([under_start, over_start], [under_end, over_end]) = (start(), end());
                        let both = under_end + over_start;
                        let ln_ratio = Term::binary(Binary::Min, under_start + over_end - &both, 0.0.into());
                        both + Term::unary(Unary::Ln1mExp, ln_ratio)
                    }
                }
            }
            Kind::Discrete => self.listed(|value| is_between(value, lo, hi)).ln(),
            Kind::Mixture => self.ln_mixed(|part| Some(part.ln_chance_between(lo, hi))),
            Kind::Truncated => {
                let (whole, [from, to]) = (&self.parts[0], overlap([&self.args[0], &self.args[1]], [lo, hi]));
                whole.ln_chance_between(&from, &to) - whole.ln_chance_between(&self.args[0], &self.args[1])
            }
            Kind::Flat | Kind::Entry(..) => f64::NAN.into(),
        }
    }

    /// Renormalised between the bounds. `None` for an entry of a vector, and where the bounds are
    /// known to leave no probability.
    pub fn truncated(&self, lo: &Term, hi: &Term) -> Option<Self> {
        let ln_total = self.ln_chance_between(lo, hi);
        match self.family.kind() {
            Kind::Flat => Some(Self::new(Family::Flat, self.bounds_within(lo, hi))),
            Kind::Entry(..) => None,
            _ if ln_total.constant().is_some_and(|ln| !ln.is_finite()) => None,
            Kind::Scalar(_) if self.bounds_within(lo, hi) == self.bounds() => Some(self.clone()),
            Kind::Scalar(_) => {
                Some(Self { parts: vec![self.clone()], ..Self::new(Family::Truncated, [lo.clone(), hi.clone()]) })
            }
            Kind::Truncated => {
                let [from, to] = overlap([&self.args[0], &self.args[1]], [lo, hi]);
                self.parts[0].truncated(&from, &to)
            }
            Kind::Discrete => {
                let ((values, chances), total) = (self.halves(), self.listed(|value| is_between(value, lo, hi)));
                let kept = values.iter().zip(chances).map(|(value, chance)| (value, is_between(value, lo, hi), chance));
                let kept = kept.filter(|(_, inside, _)| *inside != Term::Const(0.0));
                let (values, chances): (Vec<Term>, Vec<Term>) =
                    kept.map(|(value, inside, chance)| (value.clone(), inside * chance / &total)).unzip();
                Some(Self::new(Family::Discrete, [values, chances].concat()))
            }
            Kind::Mixture => {
                let kept = self.args.iter().zip(&self.parts).filter_map(|(weight, part)| {
                    let share = Term::unary(Unary::Exp, weight.ln() + part.ln_chance_between(lo, hi) - &ln_total);
                    Some((Term::binary(Binary::Min, share, 1.0.into()), part.truncated(lo, hi)?))
                });
                let (weights, parts) = kept.unzip();
                Some(Self::mixture(weights, parts))
            }
        }
    }
}
