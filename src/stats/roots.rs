//! One-dimensional searches that always end.

/// The float halfway between two others in the order of their bits. Halving this way reaches
/// any float in 64 steps, whatever its magnitude.
pub fn bit_midpoint(a: f64, b: f64) -> f64 {
    let rank = |x: f64| i128::from(x.abs().to_bits()) * if x < 0.0 { -1 } else { 1 };
    let middle = (rank(a) + rank(b)) / 2;
    f64::from_bits(middle.unsigned_abs() as u64).copysign(middle as f64)
}

/// Where `f` changes sign between two points, given with their values. Stops when `|f|` is at
/// most `tolerance` or the bracket holds no other float. `f` may jump or be infinite.
pub fn crossing(mut f: impl FnMut(f64) -> f64, mut a: (f64, f64), mut b: (f64, f64), tolerance: f64) -> f64 {
    // The Anderson–Björck rule: the value kept for an end that does not move is scaled down.
    let mut kept = a.1;
    let mut stalls = 0;
    loop {
        let best = if a.1.abs() < b.1.abs() { a } else { b };
        let halfway = bit_midpoint(a.0, b.0);
        if best.1.abs() <= tolerance || halfway == a.0 || halfway == b.0 {
            return best.0;
        }
        let inside = |x: f64| a.0.min(b.0) < x && x < a.0.max(b.0);
        let secant = b.0 - (b.0 - a.0) * (b.1 / (b.1 - kept));
        let nudged = if a.0 < b.0 { b.0.next_down() } else { b.0.next_up() };
        let x = match stalls {
            0 | 1 if inside(secant) => secant,
            0 if secant == b.0 && kept.is_finite() => nudged,
            0..=2 if inside(a.0 / 2.0 + b.0 / 2.0) => a.0 / 2.0 + b.0 / 2.0,
            _ => halfway,
        };
        let next = (x, f(x));
        if next.1.is_nan() {
            return f64::NAN;
        }
        stalls = if next.1.abs() < 0.5 * best.1.abs() { 0 } else { stalls + 1 };
        if (next.1 < 0.0) == (b.1 < 0.0) {
            let shrink = 1.0 - next.1 / b.1;
            kept *= if shrink > 0.0 { shrink } else { 0.5 };
        } else {
            (a, kept) = (b, b.1);
        }
        b = next;
    }
}

/// Where `f` is greatest between `a` and `c`, given a point `b` at least as high as both.
pub fn maximise(f: impl Fn(f64) -> f64, a: f64, b: f64, c: f64) -> f64 {
    let near = golden_section(&f, [a, b, c].map(|x| (x, f(x))), 1e-4);
    let [(a, _), (_, top), (c, _)] = near;
    // Values alone give half the digits at a smooth peak. The derivative's root gives the rest.
    let h = (c - a) / 8.0;
    let derivative = |x: f64| 8.0 * (f(x + h) - f(x - h)) - (f(x + 2.0 * h) - f(x - 2.0 * h));
    let (left, right) = (derivative(a), derivative(c));
    if left > 0.0 && right < 0.0 && (left - right).is_finite() {
        let x = crossing(derivative, (a, left), (c, right), 1e-10 * (left - right));
        // A smooth peak's second difference quarters with the step, where a corner's only halves.
        let second_derivative = |h: f64| 2.0 * f(x) - f(x - h) - f(x + h);
        if f(x) >= top - 1e-9 && second_derivative(2.0 * h) > 3.0 * second_derivative(h) {
            return x;
        }
    }
    golden_section(&f, near, 0.0)[1].0
}

/// Narrows three points around a peak until their values differ by less than `drop`.
fn golden_section(f: impl Fn(f64) -> f64, [mut a, mut b, mut c]: [(f64, f64); 3], drop: f64) -> [(f64, f64); 3] {
    for _ in 0..90 {
        let x = b.0 + 0.382 * (if b.0 - a.0 > c.0 - b.0 { a.0 } else { c.0 } - b.0);
        if b.1 - a.1.min(c.1) < drop || x == b.0 {
            break;
        }
        let next = (x, f(x));
        match (next.1 > b.1, x < b.0) {
            (true, true) => (c, b) = (b, next),
            (true, false) => (a, b) = (b, next),
            (false, true) => a = next,
            (false, false) => c = next,
        }
    }
    [a, b, c]
}
