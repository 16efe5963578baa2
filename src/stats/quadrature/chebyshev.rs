//! The fixed rules on [-1, 1].

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

const DEGREE: usize = 16;
pub const POINTS: usize = DEGREE + 1;

pub type Values = [f64; POINTS];

/// Chebyshev points in increasing order. They include both ends, so that a peak just beyond a
/// panel is still seen from it.
pub static NODES: LazyLock<Values> = LazyLock::new(|| from_fn(|k| (PI * (k as f64 / DEGREE as f64 - 0.5)).sin()));

/// Row `j` turns values at the nodes into the coefficient of the polynomial of degree `j`.
static TRANSFORM: LazyLock<[Values; POINTS]> = LazyLock::new(|| {
    let halved_at_ends = |k: usize| if k.is_multiple_of(DEGREE) { 0.5 } else { 1.0 };
    let cosine = |j: usize, k: usize| (PI * (j * (DEGREE - k) % (2 * DEGREE)) as f64 / DEGREE as f64).cos();
    from_fn(|j| from_fn(|k| 2.0 / DEGREE as f64 * halved_at_ends(j) * halved_at_ends(k) * cosine(j, k)))
});

/// The Clenshaw–Curtis weights.
static WEIGHTS: LazyLock<Values> =
    LazyLock::new(|| from_fn(|k| (0..POINTS).step_by(2).map(|j| TRANSFORM[j][k] * 2.0 / (1.0 - (j * j) as f64)).sum()));

/// The nodes and weights of Gauss–Legendre quadrature.
pub static GAUSS: LazyLock<[[f64; DEGREE]; 2]> = LazyLock::new(|| {
    let n = DEGREE as f64;
    let legendre = |x: f64| {
        let step = |(before, last): (f64, f64), k: f64| (last, ((2.0 * k - 1.0) * x * last - (k - 1.0) * before) / k);
        let (before, last) = (2..=DEGREE).map(|k| k as f64).fold((1.0, x), step);
        (last, n * (x * last - before) / (x * x - 1.0))
    };
    let polish = |x: f64| (0..6).fold(x, |x, _| x - legendre(x).0 / legendre(x).1);
    let nodes: [f64; DEGREE] = from_fn(|k| polish(-(PI * (k as f64 + 0.75) / (n + 0.5)).cos()));
    [nodes, nodes.map(|x| 2.0 / ((1.0 - x * x) * legendre(x).1.powi(2)))]
});

fn dot(a: &Values, b: &Values) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn integral(values: &Values) -> f64 {
    dot(&WEIGHTS, values)
}

pub fn coefficients(values: &Values) -> Values {
    from_fn(|j| dot(&TRANSFORM[j], values))
}

/// The size of the last coefficients, which estimates the error of the interpolant.
pub fn roughness(values: &Values) -> f64 {
    TRANSFORM[POINTS - 3..].iter().map(|row| dot(row, values).abs()).sum()
}

/// An estimate of the error of [`integral`]. While the coefficients fall steadily, it is far
/// below their last size; across a jump or a corner they do not, and it is not.
pub fn integral_error(values: &Values) -> f64 {
    let (last, middle): (f64, f64) =
        (roughness(values), TRANSFORM[7..10].iter().map(|row| dot(row, values).abs()).sum());
    last * (5.0 * last / (middle + f64::MIN_POSITIVE)).clamp(0.01, 1.0)
}

/// The interpolant at several places at once, by Clenshaw's recurrence.
pub fn evaluate<const N: usize>(coefficients: &Values, at: [f64; N]) -> [f64; N] {
    let (mut last, mut before) = ([0.0; N], [0.0; N]);
    for coefficient in coefficients[1..].iter().rev() {
        (last, before) = (from_fn(|k| coefficient + 2.0 * at[k] * last[k] - before[k]), last);
    }
    from_fn(|k| coefficients[0] + at[k] * last[k] - before[k])
}
