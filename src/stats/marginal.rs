//! Every summary of one term's distribution, whichever method lies behind it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::fault::reached;
use super::law::{self, Atoms, SharedLaw, Tail};
use super::term::{Binary, Shape, Unary};
use super::{Answer, Dist, Draws, Estimate, Family, Fault, Inference, Method, Term};

#[derive(Clone)]
pub struct Marginal<'a> {
    inference: &'a Inference,
    term: Term,
}

impl<'a> Marginal<'a> {
    pub(super) fn new(inference: &'a Inference, term: Term) -> Self {
        Self { inference, term }
    }

    /// Answers from the solved law if it can, and otherwise from draws.
    fn either<T>(
        &self,
        solved: impl FnOnce(SharedLaw) -> Answer<T>,
        drawn: impl FnOnce(Rc<Draws>) -> Answer<T>,
    ) -> Answer<T> {
        match self.inference.law(&self.term).and_then(|(law, _)| solved(law)) {
            Err(Fault::NeedsSampling) => drawn(self.inference.draws(&self.term)?),
            found => found,
        }
    }

    /// For drawing curves: densities, atoms, support and landmarks.
    pub fn law(&self) -> Answer<SharedLaw> {
        self.either(Ok, |draws| Ok(draws))
    }

    pub fn method(&self) -> Answer<Method> {
        self.either(|_| Ok(self.inference.law(&self.term)?.1), |_| Ok(Method::Mcmc))
    }

    /// The family and its numbers, when the distribution has a name.
    pub fn named(&self) -> Answer<Option<Dist>> {
        Ok(self.law()?.named())
    }

    fn estimate(&self, value: f64) -> Answer<Estimate> {
        Ok(Estimate::new(reached(value)?, self.method()?))
    }

    /// A centre that was searched for or integrated, with rounding noise about zero removed.
    fn centre(law: &SharedLaw, value: f64) -> f64 {
        let (lo, hi) = law.support();
        let searched = law.named().is_none_or(|dist| dist.family == Family::Mixture);
        if searched && lo < 0.0 && hi > 0.0 && value.abs() < 1e-10 * law.guess().1 { 0.0 } else { value }
    }

    /// The mean of a sum is the sum of the means, which are often exact when the sum's law is not.
    /// Means from draws are not added, since their errors may cancel.
    pub fn mean(&self) -> Answer<Estimate> {
        let parts = self.term.summands();
        if parts.len() > 1 || parts[0].0 != 1.0 {
            let means = parts.iter().map(|(factor, part)| Ok((self.inference.marginal(part).mean()?, *factor)));
            let is_sampled = |(mean, _): &&(Estimate, f64)| mean.method == Method::Mcmc;
            if let Ok(means) = means.collect::<Answer<Vec<_>>>()
                && means.iter().filter(is_sampled).count() <= 1
            {
                return Ok(Estimate::derived(means.iter().map(|(mean, factor)| factor * mean.value).sum(), means));
            }
        }
        if let Some(Shape::Binary(Binary::Pow, [base, Term::Const(2.0)])) = self.term.shape()
            && base.affine().is_some()
            && let (Ok(mean), Ok(variance)) =
                (self.inference.marginal(base).mean(), self.inference.marginal(base).variance())
            && mean.method.max(variance.method) != Method::Mcmc
        {
            return Ok(Estimate::new(variance.value + mean.value.powi(2), mean.method.max(variance.method)));
        }
        self.moment(1.0, |law| Ok(Self::centre(law, law.mean()?)), Draws::estimate_mean)
    }

    /// Likewise for the variance, when the parts are independent.
    pub fn variance(&self) -> Answer<Estimate> {
        let parts: Vec<_> = self.term.summands().into_iter().filter(|(_, part)| part.constant().is_none()).collect();
        let size = |(predictions, components): (BTreeMap<_, _>, BTreeSet<_>)| predictions.len() + components.len();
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
        self.moment(2.0, |law| law.variance(), Draws::estimate_variance)
    }

    fn moment(
        &self,
        order: f64,
        of: impl Fn(&SharedLaw) -> Answer<f64>,
        of_draws: fn(&Draws) -> Answer<Estimate>,
    ) -> Answer<Estimate> {
        self.law()?;
        for denominator in self.term.poles() {
            if self.inference.marginal(denominator).is_pole_of(&self.term)? {
                return Err(Fault::NoMoment);
            }
        }
        let solved = |law: SharedLaw| {
            let value = of(&law)?;
            self.inference.require_enough_counts(&self.term, order)?;
            let closed = law.named().is_some() || law.is_discrete() || self.term.affine().is_some();
            let method = self.method()?.max(if closed { Method::Exact } else { Method::Quadrature });
            if value.is_finite() { Ok(Estimate::new(value, method)) } else { Err(Fault::NoMoment) }
        };
        self.either(solved, |draws| of_draws(&draws))
    }

    /// Whether this denominator of `whole` reaches zero, and nothing cancels that.
    /// A power, a size or a product is zero where one of its factors is.
    fn is_pole_of(&self, whole: &Term) -> Answer<bool> {
        let factors = match self.term.shape() {
            Some(Shape::Binary(Binary::Pow, [base, Term::Const(1.0..)]) | Shape::Unary(Unary::Abs, base)) => vec![base],
            Some(Shape::Binary(Binary::Mul, factors)) => factors.iter().collect(),
            _ if !self.crosses_zero()? => return Ok(false),
            _ => return Ok(!self.inference.is_removable(whole, &self.term, self.law()?.guess().1)),
        };
        factors
            .into_iter()
            .try_fold(false, |found, factor| Ok(found || self.inference.marginal(factor).is_pole_of(whole)?))
    }

    /// Whether a continuous term has density on both sides of zero.
    fn crosses_zero(&self) -> Answer<bool> {
        let law = self.law()?;
        let (lo, hi) = law.support();
        let sides = [(self.term.clone(), 0.0.into()), (0.0.into(), self.term.clone())];
        let possible = |(a, b)| {
            self.inference.probability(&Term::binary(Binary::Less, a, b)).is_ok_and(|chance| chance.value > 0.0)
        };
        let jumps_over = || {
            let size = Term::unary(Unary::Abs, self.term.clone());
            let near = self.inference.probability(&Term::binary(Binary::Less, size, (1e-6 * law.guess().1).into()));
            near.is_ok_and(|chance| chance.value == 0.0 && chance.method != Method::Mcmc)
        };
        Ok(!law.is_discrete()
            && lo < 0.0
            && hi > 0.0
            && (self.term.affine().is_some() || (sides.into_iter().all(possible) && !jumps_over())))
    }

    pub fn sd(&self) -> Answer<Estimate> {
        let variance = self.variance()?;
        Ok(Estimate::derived(variance.value.sqrt(), [(variance, 0.5 / variance.value.sqrt())]))
    }

    pub fn mode(&self) -> Answer<Estimate> {
        self.either(|law| self.estimate(Self::centre(&law, law.mode()?)), |draws| draws.estimate_mode())
    }

    pub fn quantile(&self, p: f64) -> Answer<Estimate> {
        self.either(|law| self.estimate(Self::centre(&law, law.quantile(p))), |draws| draws.estimate_quantile(p))
    }

    pub fn median(&self) -> Answer<Estimate> {
        self.quantile(0.5)
    }

    /// The density, or the probability of one value of a discrete term.
    pub fn density(&self, x: f64) -> Answer<Estimate> {
        self.either(
            |law| if law.atoms() == Atoms::Some { Err(Fault::NoDensity) } else { self.estimate(law.density(x)) },
            |draws| draws.estimate_density(x),
        )
    }

    /// Of a continuous term. It is finite also where the density underflows.
    pub fn ln_density(&self, x: f64) -> Answer<Estimate> {
        self.either(
            |law| if law.atoms() == Atoms::Some { Err(Fault::NoDensity) } else { self.estimate(law.ln_density(x)) },
            |draws| Ok(draws.estimate_density(x)?.ln()),
        )
    }

    /// The central interval.
    pub fn interval(&self, level: f64) -> Answer<[Estimate; 2]> {
        let outside = (1.0 - level) / 2.0;
        self.either(
            |law| {
                Ok([self.estimate(law.invert(Tail::Lower(outside)))?, self.estimate(law.invert(Tail::Upper(outside)))?])
            },
            |draws| Ok([draws.estimate_quantile(outside)?, draws.estimate_quantile(1.0 - outside)?]),
        )
    }

    /// The highest-density region, as intervals in increasing order.
    pub fn hpd(&self, level: f64) -> Answer<Vec<[Estimate; 2]>> {
        let solved = |law: SharedLaw| {
            let intervals = law::highest_density(&*law, level)?;
            intervals.into_iter().map(|[lo, hi]| Ok([self.estimate(lo)?, self.estimate(hi)?])).collect()
        };
        self.either(solved, |draws| draws.estimate_region(level))
    }
}
