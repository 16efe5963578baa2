//! Data that are known only by `stats()`: their sufficient statistics, and the distributions of those.

use super::Translator;
use super::code::Code;
use super::families::{Distribution, Family, Spread};
use super::lines::Unit;
use crate::bayes::check::Node;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::{Array, Value};
use crate::stats::Sample;

#[derive(Clone, Copy)]
pub enum Statistic {
    Mean,
    Variance,
    Sum,
}

/// One sample, or one for each group.
pub fn samples(value: &Value) -> Option<Array<Sample>> {
    let sample = |value: &Value| if let Value::Summary(sample) = value { Ok(sample.clone()) } else { Err(()) };
    if let Value::Each(groups) = value { groups.try_map(sample).ok() } else { sample(value).ok().map(Array::one) }
}

impl<'a> Translator<'a> {
    /// An observed name for each statistic.
    pub fn statistics(&self, node: &'a Node, samples: &Array<Sample>) -> Evaluated<Vec<Unit<'a>>> {
        let (own, distribution) = (&node.name.text, self.scope.distribution(&node.name.text)?);
        let has_spread = |sample: &Sample| sample.n > 1.0 && sample.squares.is_some_and(|squares| squares > 0.0);
        let is_spread_known =
            distribution.dists.iter().all(|dist| dist.args.get(1).is_some_and(|sd| sd.constant().is_some()));
        let statistics: &[_] = match distribution.spelling.name {
            _ if samples.scalar && !distribution.dists.scalar => &[],
            "Normal" if is_spread_known => &[("mean", Statistic::Mean)],
            "Normal" if samples.iter().all(has_spread) => &[("mean", Statistic::Mean), ("var", Statistic::Variance)],
            "Normal" => &[],
            _ => &[("sum", Statistic::Sum)],
        };
        if statistics.is_empty() {
            return Err(
                self.refusal(&node.name.span, &format!("`{own}`, which is known only by stats() of unlike values,"))
            );
        }
        let sizes =
            self.as_integers(|| self.datum(&format!("{own} n"), &format!("{own}_n"), samples.map(|sample| sample.n)));
        let unit = |(suffix, statistic): &(&str, Statistic)| {
            let data = samples.map(|sample| match statistic {
                Statistic::Mean => sample.mean(),
                Statistic::Variance => sample.squares.unwrap_or(0.0) / (sample.n - 1.0),
                Statistic::Sum if (sample.sum - sample.sum.round()).abs() < 1e-9 => sample.sum.round(),
                Statistic::Sum => sample.sum,
            });
            let (key, value) = (format!("{own} {suffix}"), Value::exact_array(&data));
            let name = self.names.borrow_mut().of(&key, &key);
            let mut draws =
                node.draws.iter().map(|draw| self.line(node, draw, &name, &value)).collect::<Evaluated<Vec<_>>>()?;
            draws
                .iter_mut()
                .for_each(|line| line.statistic = Some((*statistic, sizes.clone().subscripted(&line.subscripts))));
            if distribution.dists[0].is_discrete() && data.iter().any(|sum| sum.fract() != 0.0) {
                return Err(
                    self.refusal(&node.name.span, &format!("`{own}`, whose total from stats() is not a whole number,"))
                );
            }
            Ok(Unit { key, name, node: Some(node), value, data: Some(data), draws, values: Vec::new() })
        };
        statistics.iter().map(unit).collect()
    }

    /// The distribution of a statistic of `n` independent draws.
    pub fn pooled(&self, one: Distribution, statistic: Statistic, n: Code) -> Evaluated<Distribution> {
        let half_df = || self.ratio(n.clone() - 1.0, 2.0);
        let family = match (statistic, &one.family) {
            _ if one.bounds.iter().any(Option::is_some) => None,
            (Statistic::Mean, Family::Normal(mean, Spread::Sd(sd))) => {
                Some(Family::Normal(mean.clone(), Spread::Sd(self.ratio(sd, n.sqrt()))))
            }
            (Statistic::Mean, Family::Normal(mean, spread)) => {
                Some(Family::Normal(mean.clone(), Spread::Precision(n.clone() * self.precision(spread))))
            }
            (Statistic::Variance, Family::Normal(_, spread)) => {
                Some(Family::Gamma { shape: half_df(), rate: half_df() * self.precision(spread) })
            }
            (Statistic::Sum, Family::Poisson(rate)) => Some(Family::Poisson(n * rate)),
            (Statistic::Sum, Family::Bernoulli(p)) => Some(Family::Binomial(n, p.clone())),
            (Statistic::Sum, Family::Binomial(trials, p)) => Some(Family::Binomial(n * trials, p.clone())),
            (Statistic::Sum, Family::NegBinomial { size, prob }) => {
                Some(Family::NegBinomial { size: n * size, prob: prob.clone() })
            }
            (Statistic::Sum, Family::Exponential { rate }) => Some(Family::Gamma { shape: n, rate: rate.clone() }),
            (Statistic::Sum, Family::Gamma { shape, rate }) => {
                Some(Family::Gamma { shape: n * shape, rate: rate.clone() })
            }
            _ => None,
        };
        let family = family.ok_or_else(|| self.refusal(&one.span, &format!("stats() of `{}`", one.span.text())))?;
        Ok(Distribution { family, ..one })
    }
}
