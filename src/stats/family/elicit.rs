//! Priors given by two quantiles.

use super::beta::Beta;
use super::gamma::Gamma;
use crate::stats::law::Law;
use crate::stats::roots::crossing;

/// The range of the logarithm of a shape that is searched.
const LN_SHAPES: [f64; 2] = [-9.0, 30.0];

/// The shape at which a monotone `miss` is zero, or the nearer end of the range.
fn shape_where(miss: impl Fn(f64) -> f64) -> f64 {
    let f = |ln_shape: f64| miss(ln_shape.exp());
    let [a, b] = LN_SHAPES.map(|x| (x, f(x)));
    let nearer = if a.1.abs() < b.1.abs() { a.0 } else { b.0 };
    (if (a.1 < 0.0) == (b.1 < 0.0) { nearer } else { crossing(f, a, b, 0.0) }).exp()
}

fn fits(law: &dyn Law, values: [f64; 2], probs: [f64; 2]) -> bool {
    (0..2).all(|k| (law.quantile(probs[k]) / values[k] - 1.0).abs() < 1e-9)
}

/// `[a, b]`, for increasing values and probabilities.
pub fn beta_from_quantiles(values: [f64; 2], probs: [f64; 2]) -> Option<[f64; 2]> {
    let miss = |k: usize, a: f64, b: f64| Beta { a, b }.tails(values[k]).lower - probs[k];
    // Solving for the shape on the side of the nearer bound keeps the other within range.
    let shapes = |free: f64| match values[0] + values[1] > 1.0 {
        true => [free, shape_where(|b| miss(0, free, b))],
        false => [shape_where(|a| miss(0, a, free)), free],
    };
    let [a, b] = shapes(shape_where(|free| {
        let [a, b] = shapes(free);
        miss(1, a, b)
    }));
    fits(&Beta { a, b }, values, probs).then_some([a, b])
}

/// `[shape, rate]`, for increasing values and probabilities.
pub fn gamma_from_quantiles(values: [f64; 2], probs: [f64; 2]) -> Option<[f64; 2]> {
    let with_shape = |shape: f64| Gamma { shape, rate: Gamma { shape, rate: 1.0 }.quantile(probs[0]) / values[0] };
    let law = with_shape(shape_where(|shape| with_shape(shape).tails(values[1]).lower - probs[1]));
    (law.rate > 0.0 && fits(&law, values, probs)).then_some([law.shape, law.rate])
}
