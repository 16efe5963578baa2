//! A density seen through a frame.

use super::density::Gauge;
use super::frame::Frame;

/// A point in a frame's coordinates, with the log density and its gradient there.
#[derive(Clone, Default)]
pub struct Spot {
    pub local: Vec<f64>,
    pub height: f64,
    pub gradient: Vec<f64>,
}

impl Spot {
    /// Like `clone_from`, which when derived does not reuse the vectors.
    pub fn copy(&mut self, other: &Self) {
        self.local.clone_from(&other.local);
        self.gradient.clone_from(&other.gradient);
        self.height = other.height;
    }
}

pub struct Target<'a, 'b> {
    pub gauge: &'a mut Gauge<'b>,
    pub frame: &'a Frame,
    point: Vec<f64>,
}

impl<'a, 'b> Target<'a, 'b> {
    pub fn new(gauge: &'a mut Gauge<'b>, frame: &'a Frame) -> Self {
        Self { gauge, frame, point: frame.centre.clone() }
    }

    pub fn spot(&mut self, local: Vec<f64>) -> Spot {
        let mut spot = Spot { gradient: vec![0.0; local.len()], local, height: 0.0 };
        self.update(&mut spot);
        spot
    }

    /// Computes the height and the gradient. The height is minus infinity if either overflows.
    pub fn update(&mut self, spot: &mut Spot) {
        self.frame.place(&spot.local, &mut self.point);
        let height = self.gauge.height(&self.point);
        self.frame.pull(self.gauge.gradient(), &mut spot.gradient);
        let is_finite = height.is_finite() && spot.gradient.iter().all(|slope| slope.is_finite());
        spot.height = if is_finite { height } else { f64::NEG_INFINITY };
    }
}
