//! Data, with the distribution that they came from.

use std::sync::Arc;

use super::family::{Family, LINE};
use super::term::same;
use super::{Dist, Term, VarId};

/// Independent values from one distribution, or one vector.
#[derive(Clone, Debug, Hash)]
pub struct Observation {
    pub dist: Dist,
    pub sample: Sample,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub n: f64,
    pub sum: f64,
    /// The sum of squares about the mean, unless only the mean was reported.
    pub squares: Option<f64>,
    /// `None` for data known only by summaries.
    pub values: Option<Arc<[f64]>>,
}

impl Sample {
    pub fn of(values: impl Into<Arc<[f64]>>) -> Self {
        let values: Arc<[f64]> = values.into();
        let (n, sum) = (values.len() as f64, values.iter().sum::<f64>());
        Self { n, sum, squares: Some(values.iter().map(|x| (x - sum / n).powi(2)).sum()), values: Some(values) }
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.n
    }

    /// The root mean square about the mean, or 0 if that was not reported.
    pub fn spread(&self) -> f64 {
        (self.squares.unwrap_or(0.0) / self.n).sqrt()
    }

    /// Each distinct value with the number of times that it occurs.
    pub fn tally(&self) -> Vec<(f64, f64)> {
        let mut values = self.values.as_deref().unwrap_or_default().to_vec();
        values.sort_by(f64::total_cmp);
        values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect()
    }
}

impl std::hash::Hash for Sample {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let summaries = [self.n, self.sum, self.squares.unwrap_or(-1.0)];
        summaries
            .iter()
            .chain(self.values.iter().flat_map(|values| values.iter()))
            .for_each(|x| x.to_bits().hash(state));
    }
}

impl Observation {
    pub fn single(dist: Dist, value: f64) -> Self {
        Self { dist, sample: Sample::of([value]) }
    }

    /// Whether the data lie within those bounds of the support that are known.
    pub fn is_possible(&self) -> bool {
        let [lo, hi] = self.dist.bounds().map(|bound| bound.constant());
        let inside =
            |x: &f64| lo.is_none_or(|lo| lo <= *x || same(lo, *x)) && hi.is_none_or(|hi| *x <= hi || same(hi, *x));
        self.dist.is_valid()
            && self.sample.values.as_ref().map_or(inside(&self.sample.mean()), |values| values.iter().all(inside))
    }

    /// Whether the sample mean carries all that the data say about the unknowns.
    pub fn mean_is_sufficient(&self) -> bool {
        let carrier = self.dist.family.spec().and_then(|spec| spec.carrier);
        carrier.is_some_and(|carrier| {
            self.dist.args.iter().enumerate().all(|(index, arg)| index == carrier || arg.constant().is_some())
        })
    }

    /// The log likelihood. For data known only by summaries it lacks a constant.
    pub fn ln_likelihood(&self, supports: &impl Fn(VarId) -> (f64, f64)) -> Term {
        let Self { dist, sample } = self;
        let pooled = |dist: &Dist| dist.ln_density(&sample.mean().into(), supports) * sample.n;
        let one_by_one = |dist: &Dist| {
            Term::sum(sample.tally().into_iter().map(|(x, count)| dist.ln_density(&x.into(), supports) * count))
        };
        match (dist.family, &sample.values) {
            (Family::Entry(joint, _), Some(values)) => {
                joint.spec().ln_density.map_or(f64::NAN.into(), |ln_density| ln_density(values, &dist.args))
            }
            (Family::Normal, _) => {
                pooled(dist) - Term::from(sample.squares.unwrap_or(0.0) / 2.0) * dist.args[1].pow(-2.0)
            }
            (Family::LogNormal, Some(values)) => {
                let logs = Sample::of(Vec::from_iter(values.iter().map(|x| x.ln())));
                let stretch = logs.sum;
                Self { dist: Dist { family: Family::Normal, ..dist.clone() }, sample: logs }.ln_likelihood(supports)
                    - stretch
            }
            (_, None) => pooled(dist),
            (_, Some(values)) if values.len() > 1 && self.mean_is_sufficient() => {
                // The two forms differ by a constant, which any value of the argument shows.
                let fixed = Dist::new(dist.family, dist.args.iter().map(|arg| arg.constant().unwrap_or(0.5).into()));
                pooled(dist) + (one_by_one(&fixed) - pooled(&fixed))
            }
            _ => one_by_one(dist),
        }
    }

    /// The log likelihood at one point, to full accuracy.
    pub fn ln_likelihood_at(&self, point: &impl Fn(VarId) -> f64) -> f64 {
        let Some(law) = self.dist.law(point) else { return f64::NEG_INFINITY };
        // A law forgets a point mass whose weight is 0 at this point.
        let by_law = !matches!(self.dist.family, Family::Entry(..) | Family::Normal | Family::Mixture);
        match &self.sample.values {
            Some(values) if by_law => values.iter().map(|x| law.ln_density(*x)).sum(),
            // `max` passes over NaN.
            _ => self.ln_likelihood(&|_| LINE).eval(point).max(f64::NEG_INFINITY),
        }
    }
}
