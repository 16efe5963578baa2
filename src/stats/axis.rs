//! A coordinate that spreads an interval over the whole line.

use super::special::inv_logit;

/// How near to a bound, and how far out, values are still computed.
const SMALLEST_GAP: f64 = 1e-100;
const SMALLEST_RELATIVE_GAP: f64 = 1e-12;
const FARTHEST: f64 = 1e100;

/// Logit between two bounds, log beside one, and inverse sinh with none. In each, a density
/// that follows a power law at an end has a logarithm that is straight there.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub lo: f64,
    pub hi: f64,
    centre: f64,
    scale: f64,
    /// Coordinates beyond which the caller cannot follow a density, where floats could.
    pub horizon: [f64; 2],
}

impl Axis {
    /// `landmarks` are sorted typical values. They place the straight part of an unbounded axis.
    pub fn new((lo, hi): (f64, f64), landmarks: &[f64]) -> Self {
        let n = landmarks.len();
        let centre = landmarks.get(n / 2).copied().unwrap_or(0.0);
        let width = if n >= 3 { landmarks[n / 2 + 1] - landmarks[n / 2 - 1] } else { 0.0 };
        Self {
            lo,
            hi,
            centre,
            horizon: [f64::NEG_INFINITY, f64::INFINITY],
            scale: if width > 0.0 && width.is_finite() { 2.0 * width } else { centre.abs().max(1.0) },
        }
    }

    pub fn value(&self, u: f64) -> f64 {
        match (self.lo.is_finite(), self.hi.is_finite()) {
            (true, true) if u < 0.0 => self.lo + (self.hi - self.lo) * inv_logit(u),
            (true, true) => self.hi - (self.hi - self.lo) * inv_logit(-u),
            (true, false) => self.lo + u.exp(),
            (false, true) => self.hi - (-u).exp(),
            (false, false) => self.centre + self.scale * u.sinh(),
        }
    }

    /// Infinite at and beyond the bounds.
    pub fn coordinate(&self, x: f64) -> f64 {
        let x = x.clamp(self.lo, self.hi);
        match (self.lo.is_finite(), self.hi.is_finite()) {
            (true, true) => (x - self.lo).ln() - (self.hi - x).ln(),
            (true, false) => (x - self.lo).ln(),
            (false, true) => -(self.hi - x).ln(),
            (false, false) => ((x - self.centre) / self.scale).asinh(),
        }
    }

    /// `dx/du` at the value `x`.
    pub fn stretch(&self, x: f64) -> f64 {
        match (self.lo.is_finite(), self.hi.is_finite()) {
            (true, true) => (x - self.lo) * ((self.hi - x) / (self.hi - self.lo)),
            (true, false) => x - self.lo,
            (false, true) => self.hi - x,
            (false, false) => self.scale.hypot(x - self.centre),
        }
    }

    /// The coordinates beyond which floats can no longer follow a density.
    pub fn limits(&self) -> [f64; 2] {
        let gap = |bound: f64| (bound.abs() * SMALLEST_RELATIVE_GAP).max(SMALLEST_GAP).min((self.hi - self.lo) / 1e3);
        let lo = if self.lo.is_finite() { self.lo + gap(self.lo) } else { -FARTHEST };
        let hi = if self.hi.is_finite() { self.hi - gap(self.hi) } else { FARTHEST };
        [self.coordinate(lo).max(self.horizon[0]), self.coordinate(hi).min(self.horizon[1])]
    }

    /// Values that span a support, closest together among the landmarks.
    pub fn grid(support: (f64, f64), landmarks: &[f64]) -> Vec<f64> {
        let axis = Self::new(support, landmarks);
        let marks = super::sorted(axis.coordinates(landmarks).into_iter().chain(axis.limits()));
        let steps = marks.windows(2).flat_map(|w| (0..=8).map(|k| w[0] + (w[1] - w[0]) * f64::from(k) / 8.0));
        steps.map(|u| axis.value(u)).collect()
    }

    /// The coordinates of some values, within the limits, sorted and distinct.
    pub fn coordinates(&self, values: &[f64]) -> Vec<f64> {
        let [lo, hi] = self.limits();
        let inside = values.iter().filter(|x| !x.is_nan()).map(|x| self.coordinate(*x).max(lo).min(hi));
        super::sorted(inside)
    }
}
