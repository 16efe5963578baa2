//! The stretch of values that an axis covers.

use std::ops::Range;

use super::{Axis, Chart, Point, Spacing};

/// The share of an axis left free beyond the marks.
const PADDING: f64 = 0.04;

/// Farther from zero than this, a difference of two values could overflow.
const LARGEST: f64 = 1e300;

/// Its ends are finite and apart, whatever the data: plotters hangs on an infinite range.
/// Lengths on it are in places: the values themselves, or their logarithms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    log: bool,
    reversed: bool,
}

impl Scale {
    pub const UNIT: Self = Self::linear(0.0, 1.0);

    const fn linear(low: f64, high: f64) -> Self {
        Self { low, high, log: false, reversed: false }
    }

    /// From zero to a little over the highest point of a curve.
    pub fn over(curve: &[Point]) -> Self {
        let peak = curve.iter().map(|point| point.1).filter(|height| height.is_finite()).fold(0.0, f64::max);
        Self::new(&Axis::default().starting_at(0.0), (0.0, peak))
    }

    /// `reach` is the least and greatest value to show, in the wrong order if there are none.
    fn new(axis: &Axis, reach: (f64, f64)) -> Self {
        if let Spacing::Categories(names) = &axis.spacing {
            return Self::linear(-0.6, names.len().max(1) as f64 - 0.4);
        }
        let log = axis.spacing == Spacing::Log;
        let place = |value: f64| Some(if log { value.log10() } else { value }).filter(|place| place.is_finite());
        let given = (axis.low.and_then(place), axis.high.and_then(place));
        let low = given.0.or(place(reach.0)).or(given.1).unwrap_or(0.0).clamp(-LARGEST, LARGEST);
        let high = given.1.or(place(reach.1)).unwrap_or(low).clamp(-LARGEST, LARGEST);
        let size = low.abs().max(high.abs());
        let (low, high) = if high - low > (size * 1e-13).max(1.0 / LARGEST) {
            let padding = |end: Option<f64>| if end.is_some() { 0.0 } else { PADDING * (high - low) };
            (low - padding(given.0), high + padding(given.1))
        } else {
            let room = if size < 1.0 / LARGEST || log { 1.0 } else { size / 10.0 };
            (if given.0.is_some() && given.1.is_none() { low } else { low - room }, low + room)
        };
        Self { low, high, log, reversed: false }
    }

    pub fn ends(self) -> (f64, f64) {
        let value = |place: f64| if self.log { 10_f64.powf(place) } else { place };
        (value(self.low), value(self.high))
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    /// Where a value lies. One that is far outside is brought nearer, so that lines to it can be cut.
    pub fn place(self, value: f64) -> f64 {
        let place = match value {
            _ if !self.log => value,
            ..=0.0 => f64::NEG_INFINITY,
            _ => value.log10(),
        };
        let far = 1e4 * self.length();
        place.clamp(self.low - far, self.high + far)
    }

    /// From the left or the bottom of a panel.
    pub fn range(self) -> Range<f64> {
        if self.reversed { self.high..self.low } else { self.low..self.high }
    }
}

impl Chart {
    pub(super) fn scales(&self) -> (Scale, Scale) {
        let none = (f64::INFINITY, f64::NEG_INFINITY);
        let (mut across, mut up) = (none, none);
        let widen = |reach: &mut (f64, f64), axis: &Axis, value: f64| {
            if value.is_finite() && (value > 0.0 || axis.spacing != Spacing::Log) {
                *reach = (reach.0.min(value), reach.1.max(value));
            }
        };
        let pitch = self.bar_pitch();
        for mark in &self.marks {
            mark.shape.reach(pitch, &mut |(x, y)| {
                widen(&mut across, &self.x, x);
                widen(&mut up, &self.y, y);
            });
        }
        let reversed = matches!(self.y.spacing, Spacing::Categories(_));
        (Scale::new(&self.x, across), Scale { reversed, ..Scale::new(&self.y, up) })
    }
}
