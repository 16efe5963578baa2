//! The t test and the exact binomial test, to set beside a posterior.

use super::law::{Law, Tail};
use super::{Dist, Family, Sample};

/// Where the alternative hypothesis lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alternative {
    TwoSided,
    Less,
    Greater,
}

/// An estimate whose error, divided by its standard error, has a t distribution.
#[derive(Clone, Copy, Debug)]
pub struct Studentised {
    pub estimate: f64,
    pub se: f64,
    pub df: f64,
}

pub struct Test {
    pub p_value: f64,
    pub interval: [f64; 2],
}

impl Alternative {
    /// The probability that a confidence interval leaves out below, and above.
    fn outside(self, level: f64) -> [f64; 2] {
        match self {
            Self::TwoSided => [(1.0 - level) / 2.0; 2],
            Self::Less => [0.0, 1.0 - level],
            Self::Greater => [1.0 - level, 0.0],
        }
    }
}

impl Studentised {
    /// `None` unless the sample has a spread.
    pub fn mean(sample: &Sample) -> Option<Self> {
        let df = sample.n - 1.0;
        Some(Self { estimate: sample.mean(), se: (sample.squares? / df / sample.n).sqrt(), df })
            .filter(|own| own.df > 0.0)
    }

    /// With Welch's degrees of freedom.
    pub fn difference(a: &Sample, b: &Sample) -> Option<Self> {
        let (a, b) = (Self::mean(a)?, Self::mean(b)?);
        let se = a.se.hypot(b.se);
        Some(Self {
            estimate: a.estimate - b.estimate,
            se,
            df: 1.0 / ((a.se / se).powi(4) / a.df + (b.se / se).powi(4) / b.df),
        })
    }

    /// For samples that share one variance.
    pub fn pooled_difference(a: &Sample, b: &Sample) -> Option<Self> {
        let df = a.n + b.n - 2.0;
        let se = ((a.squares? + b.squares?) / df * (1.0 / a.n + 1.0 / b.n)).sqrt();
        Some(Self { estimate: a.mean() - b.mean(), se, df }).filter(|own| own.df > 0.0)
    }

    pub fn t(&self, null: f64) -> f64 {
        (self.estimate - null) / self.se
    }

    /// `None` when the data are all alike.
    pub fn test(&self, null: f64, alternative: Alternative, level: f64) -> Option<Test> {
        let law = Dist::known(Family::StudentT, &[self.df, 0.0, 1.0])
            .known_law()
            .filter(|_| self.se > 1e-14 * self.estimate.abs())?;
        let tails = law.tails(self.t(null));
        let p_value = match alternative {
            Alternative::TwoSided => 2.0 * tails.lower.min(tails.upper),
            Alternative::Less => tails.lower,
            Alternative::Greater => tails.upper,
        };
        let [below, above] =
            alternative.outside(level).map(|p| if p > 0.0 { law.invert(Tail::Upper(p)) } else { f64::INFINITY });
        Some(Test { p_value, interval: [self.estimate - below * self.se, self.estimate + above * self.se] })
    }
}

/// With Clopper and Pearson's interval. The two-sided p-value adds up the counts that are no more likely than this one.
pub fn binomial_test(count: f64, trials: f64, null: f64, alternative: Alternative, level: f64) -> Option<Test> {
    let law = Dist::known(Family::Binomial, &[trials, null]).known_law()?;
    let (at_most, at_least) = (|k: f64| law.tails(k).lower, |k: f64| law.tails(k - 1.0).upper);
    let p_value = match alternative {
        Alternative::Less => at_most(count),
        Alternative::Greater => at_least(count),
        Alternative::TwoSided if count < trials * null => {
            at_most(count) + at_least(first_as_rare(&*law, count, (trials * null).ceil(), trials + 1.0))
        }
        Alternative::TwoSided => at_least(count) + at_most(first_as_rare(&*law, count, (trials * null).floor(), -1.0)),
    };
    let beta = |a: f64, b: f64, tail: Tail| Some(Dist::known(Family::Beta, &[a, b]).known_law()?.invert(tail));
    let [below, above] = alternative.outside(level);
    let lower = if count == 0.0 || below == 0.0 { 0.0 } else { beta(count, trials - count + 1.0, Tail::Lower(below))? };
    let upper =
        if count == trials || above == 0.0 { 1.0 } else { beta(count + 1.0, trials - count, Tail::Upper(above))? };
    Some(Test { p_value: p_value.min(1.0), interval: [lower, upper] })
}

/// The first count from `centre` out to `beyond`, where none can be, that is no more likely than `count`.
fn first_as_rare(law: &dyn Law, count: f64, centre: f64, beyond: f64) -> f64 {
    let is_as_rare = |k: f64| law.ln_density(k) <= law.ln_density(count) + 1e-7;
    let (mut likelier, mut rare) = (centre - (beyond - centre).signum(), beyond);
    while (rare - likelier).abs() > 1.0 {
        let middle = ((rare + likelier) / 2.0).floor();
        *if is_as_rare(middle) { &mut rare } else { &mut likelier } = middle;
    }
    rare
}
