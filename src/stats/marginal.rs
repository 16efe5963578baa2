//! Every summary of one term's distribution, whichever method lies behind it.

use super::fault::reached;
use super::law::{self, Atoms, SharedLaw, Tail};
use super::term::Binary;
use super::{Answer, Dist, Estimate, Fault, Inference, Method, Term};

#[derive(Clone)]
pub struct Marginal<'a> {
    inference: &'a Inference,
    term: Term,
}

impl<'a> Marginal<'a> {
    pub(super) fn new(inference: &'a Inference, term: Term) -> Self {
        Self { inference, term }
    }

    /// For drawing curves: densities, atoms, support and landmarks.
    pub fn law(&self) -> Answer<SharedLaw> {
        Ok(self.inference.law(&self.term)?.0)
    }

    pub fn method(&self) -> Answer<Method> {
        Ok(self.inference.law(&self.term)?.1)
    }

    /// The family and its numbers, when the distribution has a name.
    pub fn named(&self) -> Answer<Option<Dist>> {
        Ok(self.law()?.named())
    }

    fn estimate(&self, value: f64) -> Answer<Estimate> {
        Ok(Estimate::new(reached(value)?, self.method()?))
    }

    /// The mean of a sum is the sum of the means, which are often exact when the sum's law is not.
    pub fn mean(&self) -> Answer<Estimate> {
        let parts = self.term.summands();
        if parts.len() > 1 || parts[0].0 != 1.0 {
            let means = parts.iter().map(|(factor, part)| Ok((self.inference.marginal(part).mean()?, *factor)));
            if let Ok(means) = means.collect::<Answer<Vec<_>>>() {
                return Ok(Estimate::derived(means.iter().map(|(mean, factor)| factor * mean.value).sum(), means));
            }
        }
        self.moment(|law| law.mean())
    }

    /// Likewise for the variance, when the parts are independent.
    pub fn variance(&self) -> Answer<Estimate> {
        let parts: Vec<_> = self.term.summands().into_iter().filter(|(_, part)| part.constant().is_none()).collect();
        let size = |(predictions, pieces): (std::collections::BTreeMap<_, _>, std::collections::BTreeSet<_>)| {
            predictions.len() + pieces.len()
        };
        let apart: usize = parts.iter().map(|(_, part)| size(self.inference.reach([*part]))).sum();
        let in_vector = self.term.variables().iter().any(|id| self.inference.model().variables[id].entries() > 1);
        if parts.len() > 1 && !in_vector && apart == size(self.inference.reach([&self.term])) {
            let variances =
                parts.iter().map(|(factor, part)| Ok((self.inference.marginal(part).variance()?, factor * factor)));
            let variances = variances.collect::<Answer<Vec<_>>>()?;
            return Ok(Estimate::derived(
                variances.iter().map(|(variance, factor)| factor * variance.value).sum(),
                variances,
            ));
        }
        self.moment(|law| law.variance())
    }

    fn moment(&self, of: impl Fn(&SharedLaw) -> Answer<f64>) -> Answer<Estimate> {
        let law = self.law()?;
        for denominator in self.term.poles() {
            if self.inference.marginal(denominator).reaches_zero()? {
                return Err(Fault::NoMoment);
            }
        }
        let value = of(&law)?;
        let closed = law.named().is_some() || law.is_discrete() || self.term.affine().is_some();
        let method = self.method()?.max(if closed { Method::Exact } else { Method::Quadrature });
        if value.is_finite() { Ok(Estimate::new(value, method)) } else { Err(Fault::NoMoment) }
    }

    /// Whether a continuous term has density on both sides of zero.
    fn reaches_zero(&self) -> Answer<bool> {
        let law = self.law()?;
        let (lo, hi) = law.support();
        let sides = [(self.term.clone(), 0.0.into()), (0.0.into(), self.term.clone())];
        let possible = |(a, b)| {
            self.inference.probability(&Term::binary(Binary::Less, a, b)).is_ok_and(|chance| chance.value > 0.0)
        };
        Ok(!law.is_discrete()
            && lo < 0.0
            && hi > 0.0
            && (self.term.affine().is_some() || sides.into_iter().all(possible)))
    }

    pub fn sd(&self) -> Answer<Estimate> {
        let variance = self.variance()?;
        Ok(Estimate::derived(variance.value.sqrt(), [(variance, 0.5 / variance.value.sqrt())]))
    }

    pub fn mode(&self) -> Answer<Estimate> {
        self.estimate(self.law()?.mode()?)
    }

    pub fn quantile(&self, p: f64) -> Answer<Estimate> {
        self.estimate(self.law()?.quantile(p))
    }

    pub fn median(&self) -> Answer<Estimate> {
        self.quantile(0.5)
    }

    /// The density, or the probability of one value of a discrete term.
    pub fn density(&self, x: f64) -> Answer<Estimate> {
        let law = self.law()?;
        if law.atoms() == Atoms::Some { Err(Fault::NoDensity) } else { self.estimate(law.density(x)) }
    }

    /// The central interval.
    pub fn interval(&self, level: f64) -> Answer<[Estimate; 2]> {
        let (law, outside) = (self.law()?, (1.0 - level) / 2.0);
        Ok([self.estimate(law.invert(Tail::Lower(outside)))?, self.estimate(law.invert(Tail::Upper(outside)))?])
    }

    /// The highest-density region, as pieces in increasing order.
    pub fn hpd(&self, level: f64) -> Answer<Vec<[Estimate; 2]>> {
        let pieces = law::highest_density(&*self.law()?, level)?;
        pieces.into_iter().map(|[lo, hi]| Ok([self.estimate(lo)?, self.estimate(hi)?])).collect()
    }
}
