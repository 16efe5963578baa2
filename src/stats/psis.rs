//! Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry, 2024).

use super::special::ln_sum_exp;

/// Importance weights that add up to 1, and the shape of their tail.
pub struct Smoothed {
    pub weights: Vec<f64>,
    pub shape: f64,
}

impl Smoothed {
    /// Replaces the greatest ratios by the quantiles of a generalised Pareto distribution fitted to them.
    pub fn of(ln_ratios: &[f64]) -> Self {
        let (count, top) = (ln_ratios.len() as f64, ln_ratios.iter().copied().fold(f64::NEG_INFINITY, f64::max));
        let mut weights: Vec<f64> = ln_ratios.iter().map(|ln| (ln - top).exp()).collect();
        let length = (0.2 * count).min(3.0 * count.sqrt()).ceil() as usize;
        let mut order: Vec<usize> = (0..weights.len()).collect();
        let by_weight = |a: &usize, b: &usize| weights[*a].total_cmp(&weights[*b]);
        let (_, edge, tail) = order.select_nth_unstable_by(weights.len() - length - 1, by_weight);
        tail.sort_unstable_by(by_weight);
        let cutoff = weights[*edge];
        let excesses: Vec<f64> = tail.iter().map(|draw| weights[*draw] - cutoff).collect();
        // Weights that are level at the top have no tail at all.
        let (shape, scale) = if excesses[length - 1] - excesses[0] < 1e-12 { (0.0, f64::NAN) } else { fit(&excesses) };
        for (rank, draw) in tail.iter().enumerate().filter(|_| scale.is_finite()) {
            let ln_beyond = (-(rank as f64 + 0.5) / length as f64).ln_1p();
            weights[*draw] = (cutoff + scale * (-shape * ln_beyond).exp_m1() / shape).min(1.0);
        }
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        Self { weights, shape: if shape.is_nan() { f64::INFINITY } else { shape } }
    }

    /// Whether the tail is light enough for this many draws.
    pub fn is_reliable(&self) -> bool {
        self.shape <= (1.0 - 1.0 / (self.weights.len() as f64).log10()).min(0.7)
    }
}

/// The shape and scale for increasing excesses, by the method of Zhang and Stephens (2009), with the
/// shape drawn towards 0.5 as if by ten more of them.
fn fit(excesses: &[f64]) -> (f64, f64) {
    let count = excesses.len() as f64;
    let (points, quartile) = (30 + excesses.len().isqrt(), excesses[(count / 4.0 + 0.5) as usize - 1]);
    let shape_at = |rate: f64| excesses.iter().map(|x| (-rate * x).ln_1p()).sum::<f64>() / count;
    let rate = |k: usize| {
        1.0 / excesses[excesses.len() - 1] + (1.0 - (points as f64 / (k as f64 + 0.5)).sqrt()) / (3.0 * quartile)
    };
    let profile = |rate: f64| {
        let shape = shape_at(rate);
        count * ((-rate / shape).ln() - shape - 1.0)
    };
    let logs: Vec<f64> = (0..points).map(rate).map(profile).collect();
    let total = ln_sum_exp(logs.iter().copied());
    let best: f64 = logs.iter().enumerate().map(|(k, ln)| rate(k) * (ln - total).exp()).sum();
    let shape = shape_at(best);
    ((count * shape + 5.0) / (count + 10.0), -shape / best)
}

#[cfg(test)]
mod tests {
    use super::Smoothed;
    use crate::stats::family::standard_normal_quantile;

    /// The shape and three weights from `psis()` of R's loo package, version 2.5.1.
    #[test]
    fn smoothing_agrees_with_r() {
        let cases = [
            (0.15, [0.273_856_294_351, 0.003_677_201_710_06, 0.001_572_578_819_41, 0.000_839_360_788_22], true),
            (0.45, [0.714_987_617_12, 0.031_337_050_927_3, 0.002_928_038_585_83, 0.000_449_614_040_287], false),
        ];
        for (growth, wanted, is_reliable) in cases {
            let ln_ratio = |k: i32| growth * standard_normal_quantile((f64::from(k) - 0.25) / 1000.5).powi(2);
            let smoothed = Smoothed::of(&Vec::from_iter((1..=1000).map(ln_ratio)));
            let got = [smoothed.shape, smoothed.weights[0], smoothed.weights[979], smoothed.weights[499]];
            assert!(got.iter().zip(wanted).all(|(got, wanted)| (got / wanted - 1.0).abs() < 1e-9), "{got:?}");
            assert_eq!(smoothed.is_reliable(), is_reliable);
        }
    }
}
