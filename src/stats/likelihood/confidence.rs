//! Confidence intervals.

use std::collections::BTreeSet;

use crate::stats::law::Tail;
use crate::stats::{Answer, Dist, Estimate, Family, Inference, Model, Term, VarId};

/// The places in an interval at which a function is seen to keep its direction.
const STEPS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Confidence {
    /// Exact, in a normal linear model with an unknown spread.
    T { df: f64 },
    /// The estimate, less and plus a normal quantile times its standard error.
    Wald,
}

#[derive(Clone, Copy, Debug)]
pub struct ConfidenceInterval {
    pub ends: [Estimate; 2],
    /// Of a monotone function of one unknown, the kind of that unknown's interval.
    pub kind: Confidence,
}

impl Inference {
    pub fn confidence_interval(&self, term: &Term, level: f64) -> Answer<ConfidenceInterval> {
        if let Some(mapped) = self.mapped_interval(term, level) {
            return Ok(mapped);
        }
        let maximum = self.maximum_likelihood(term)?;
        let (se, outside) = (maximum.se?.value, Tail::Upper((1.0 - level) / 2.0));
        let counts = match &self.likelihoods(&term.variables())?[..] {
            [only] => linear_model(only, term),
            _ => None,
        };
        let (kind, pivot) = match counts {
            // The most likely variance divides by n, and the unbiased one by the degrees of freedom.
            Some((n, df)) => (Confidence::T { df }, Dist::known(Family::StudentT, &[df, 0.0, (n / df).sqrt()])),
            None => (Confidence::Wald, Dist::known(Family::Normal, &[0.0, 1.0])),
        };
        let half = se * pivot.known_law().map_or(f64::NAN, |law| law.invert(outside));
        let ends = [-half, half].map(|shift| Estimate { value: maximum.value.value + shift, ..maximum.value });
        Ok(ConfidenceInterval { ends, kind })
    }

    /// The image of one unknown's interval, under a function that is monotone on it.
    fn mapped_interval(&self, term: &Term, level: f64) -> Option<ConfidenceInterval> {
        let ([id], Some(_)) = (&Vec::from_iter(term.variables())[..], term.shape()) else { return None };
        let own = self.confidence_interval(&Term::Var(*id), level).ok()?;
        let [lo, hi] = own.ends.map(|end| end.value);
        let places = (0..=STEPS).map(|step| lo + (hi - lo) * f64::from(step) / f64::from(STEPS));
        let values: Vec<f64> = places.map(|x| term.eval(&|_| x)).collect();
        let (first, last) = (values[0], values[values.len() - 1]);
        let is_monotone = values.is_sorted() || values.iter().rev().is_sorted();
        let ends = [first.min(last), first.max(last)].map(|value| Estimate { value, ..own.ends[0] });
        (is_monotone && (first - last).is_finite()).then_some(ConfidenceInterval { ends, ..own })
    }
}

/// The number of values and the degrees of freedom, if the data are normal with a mean that is a
/// straight line, their spreads are known multiples of one unknown, and `term` is a straight line too.
fn linear_model(likelihood: &Model, term: &Term) -> Option<(f64, f64)> {
    let (mut n, mut coefficients, mut spreads) = (0.0, BTreeSet::<VarId>::new(), Vec::new());
    for seen in likelihood.observations()? {
        let (Family::Normal | Family::LogNormal, [mean, sd]) = (seen.dist.family, &seen.dist.args[..]) else {
            return None;
        };
        n += seen.sample.n;
        coefficients.extend(mean.affine()?.slopes.into_keys());
        spreads.push(sd);
    }
    let [scale] = Vec::from_iter(spreads.iter().flat_map(|sd| sd.variables()).collect::<BTreeSet<_>>())[..] else {
        return None;
    };
    let growth = |sd: &Term| sd.eval(&|_| 0.7) / sd.eval(&|_| 0.3);
    let is_common = spreads.iter().all(|sd| (growth(sd) / growth(spreads[0]) - 1.0).abs() < 1e-12);
    let is_contrast = term.affine()?.slopes.keys().all(|id| coefficients.contains(id));
    let df = n - coefficients.len() as f64;
    (is_common && is_contrast && !coefficients.contains(&scale) && df > 0.0).then_some((n, df))
}
