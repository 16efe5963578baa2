//! A law made from an interpolated log density.

use std::cell::OnceCell;
use std::rc::Rc;

use super::chebyshev::{self, GAUSS, NODES, POINTS, Values};
use super::cover::{Cover, Goal, Panel, Skirt};
use super::surface::along;
use super::{Mass, expect};
use crate::stats::axis::Axis;
use crate::stats::law::{Law, SharedLaw, Tails, quantile_landmarks};
use crate::stats::{Answer, sorted};

pub struct Table {
    axis: Axis,
    curves: Vec<Curve>,
    skirts: [Option<Skirt>; 2],
    /// Stretches on which one Gauss rule is exact to rounding, in order and without gaps.
    pieces: Vec<Piece>,
    /// The greatest log density along the axis, before normalising. Masses are relative to it.
    peak: f64,
    total: f64,
    /// The integral of the density as it was given.
    pub integral: Mass,
    support: (f64, f64),
    landmarks: OnceCell<Vec<f64>>,
}

/// One panel's interpolant.
struct Curve {
    panel: Panel,
    /// `None` where a polynomial would swing wildly, as across a cliff.
    coefficients: Option<Values>,
}

struct Piece {
    curve: usize,
    from: f64,
    to: f64,
    mass: f64,
    /// The mass below this piece and above it.
    outside: [f64; 2],
}

impl Curve {
    fn new(panel: Panel) -> Self {
        let smooth = panel.error < 1e-2 && panel.top.is_finite();
        Self { coefficients: smooth.then(|| chebyshev::coefficients(&panel.logs().map(|ln| ln - panel.top))), panel }
    }

    fn at<const N: usize>(&self, places: [f64; N]) -> [f64; N] {
        let Panel { from, to, top, .. } = self.panel;
        let places = places.map(|u| (2.0 * (u - from) / (to - from) - 1.0).clamp(-1.0, 1.0));
        if let Some(coefficients) = &self.coefficients {
            return chebyshev::evaluate(coefficients, places).map(|ln| ln + top);
        }
        let logs = self.panel.logs();
        places.map(|t| {
            let k = NODES.partition_point(|node| *node < t).clamp(1, POINTS - 1);
            let share = (t - NODES[k - 1]) / (NODES[k] - NODES[k - 1]);
            if logs[k - 1].min(logs[k]).is_finite() {
                logs[k - 1] + share * (logs[k] - logs[k - 1])
            } else {
                logs[k - usize::from(share < 0.5)]
            }
        })
    }

    /// The integral between two places, and the least and greatest log density on the way.
    fn integrate(&self, from: f64, to: f64, peak: f64) -> (f64, f64, f64) {
        let ([nodes, weights], half) = (&*GAUSS, (to - from) / 2.0);
        let logs = self.at(nodes.map(|t| from + half * (1.0 + t))).map(|ln| ln - peak);
        let (low, high) =
            logs.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), ln| (low.min(*ln), high.max(*ln)));
        (half * logs.iter().zip(weights).map(|(ln, weight)| weight * ln.exp()).sum::<f64>(), low, high)
    }
}

impl Table {
    /// `ln_density` takes a coordinate of the axis, and includes its stretch.
    pub fn new(ln_density: &impl Fn(f64) -> Mass, axis: Axis, breaks: &[f64], goal: Goal) -> Self {
        let cover = Cover::new(ln_density, &axis, breaks, goal);
        let peak = cover.panels.iter().map(|panel| panel.top).fold(f64::NEG_INFINITY, f64::max);
        let mut table = Self {
            integral: cover.integral(),
            support: support(&cover, &axis, peak),
            curves: cover.panels.into_iter().map(Curve::new).collect(),
            skirts: cover.skirts,
            pieces: Vec::new(),
            total: 0.0,
            landmarks: OnceCell::new(),
            axis,
            peak,
        };
        if table.integral.ln.is_finite() {
            table.accumulate(goal.depth());
        }
        table
    }

    /// A table that holds nothing but the reason why it could not be made.
    pub fn failed(axis: Axis, integral: Mass) -> Self {
        Self { integral, ..Self::new(&|_| Mass::ZERO, axis, &axis.limits(), Goal::Bulk) }
    }

    fn accumulate(&mut self, depth: f64) {
        for (index, curve) in self.curves.iter().enumerate() {
            let mut pending = vec![(curve.panel.from, curve.panel.to, 0)];
            while let Some((from, to, halvings)) = pending.pop() {
                let (mass, low, high) = curve.integrate(from, to, self.peak);
                let high = curve.at([from, to]).iter().fold(high, |high, ln| high.max(ln - self.peak));
                let most = if curve.coefficients.is_some() { 30 } else { 4 };
                if high > -depth && high - low > (5.0 - high / 2.0).clamp(5.0, 30.0) && halvings < most {
                    pending.extend([(from.midpoint(to), to, halvings + 1), (from, from.midpoint(to), halvings + 1)]);
                } else {
                    self.pieces.push(Piece { curve: index, from, to, mass, outside: [0.0; 2] });
                }
            }
        }
        let [mut below, mut above] =
            self.skirts.map(|skirt| skirt.map_or(0.0, |skirt| (skirt.integral.ln - self.peak).exp()));
        self.total = below + above + self.pieces.iter().map(|piece| piece.mass).sum::<f64>();
        for piece in &mut self.pieces {
            (piece.outside[0], below) = (below, below + piece.mass);
        }
        for piece in self.pieces.iter_mut().rev() {
            (piece.outside[1], above) = (above, above + piece.mass);
        }
        self.integral.ln = self.peak + self.total.ln();
    }

    /// The piece that holds a coordinate, or else the side beyond which it lies.
    fn locate(&self, u: f64) -> Result<&Piece, usize> {
        self.pieces
            .get(self.pieces.partition_point(|piece| piece.to < u))
            .ok_or(1)
            .and_then(|piece| if u < piece.from { Err(0) } else { Ok(piece) })
    }

    fn skirt_at(&self, side: usize, u: f64) -> f64 {
        self.skirts[side].map_or(f64::NEG_INFINITY, |skirt| skirt.ln - skirt.decay * (u - skirt.place).abs())
    }

    fn moment(&self, g: impl Fn(f64) -> f64) -> Answer<f64> {
        expect(self, &self.landmarks(), 1e-9, &|x| Mass::of(g(x))).checked()
    }
}

/// The bulk of a law as a table, if that holds all of its probability to full accuracy.
pub fn tabulate(law: &dyn Law) -> Option<SharedLaw> {
    let (centre, spread) = law.guess();
    let (lo, hi) = law.support();
    let marks =
        sorted([centre - 2.0 * spread, centre, centre + 2.0 * spread].into_iter().filter(|x| lo < *x && *x < hi));
    let axis = Axis::new((lo, hi), &marks);
    let along = |u: f64| along(&axis, u, |x| Mass::from_ln(law.ln_density(x)).doubted(law.precision()));
    let table = Table::new(&along, axis, &axis.coordinates(&marks), Goal::Bulk);
    table.integral.checked_ln().is_ok_and(|ln| ln.abs() < 1e-7).then(|| Rc::new(table) as SharedLaw)
}

/// The axis, less any end where the density drops off a cliff to zero.
fn support(cover: &Cover, axis: &Axis, peak: f64) -> (f64, f64) {
    let nodes: Vec<(f64, f64)> =
        cover.panels.iter().flat_map(|panel| (0..POINTS).map(|k| panel.place(k)).zip(panel.logs())).collect();
    let cliff = |found: Option<usize>, end: usize| {
        found.filter(|k| *k != end && nodes[*k].1 > peak - Goal::Bulk.depth()).map(|k| axis.value(nodes[k].0))
    };
    let lo = cliff(nodes.iter().position(|node| node.1.is_finite()), 0);
    let hi = cliff(nodes.iter().rposition(|node| node.1.is_finite()), nodes.len() - 1);
    (lo.unwrap_or(axis.lo), hi.unwrap_or(axis.hi))
}

impl Law for Table {
    fn support(&self) -> (f64, f64) {
        self.support
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x < self.support.0 || x > self.support.1 || x.is_infinite() {
            return f64::NEG_INFINITY;
        }
        let u = self.axis.coordinate(x);
        match self.locate(u) {
            Ok(piece) => self.curves[piece.curve].at([u])[0] - self.axis.stretch(x).ln() - self.integral.ln,
            Err(side) if u.is_finite() => self.skirt_at(side, u) - self.axis.stretch(x).ln() - self.integral.ln,
            // On the bound itself, the density is the limit of `gap^(decay - 1)`.
            Err(side) => match self.skirts[side] {
                Some(skirt) if (skirt.decay - 1.0).abs() < 1e-5 => {
                    skirt.ln - self.axis.stretch(self.axis.value(skirt.place)).ln() - self.integral.ln
                }
                Some(skirt) if skirt.decay < 1.0 => f64::INFINITY,
                _ => f64::NEG_INFINITY,
            },
        }
    }

    fn tails(&self, x: f64) -> Tails {
        let u = self.axis.coordinate(x);
        let (side, mass) = match self.locate(u) {
            Ok(piece) => {
                let side = usize::from(piece.outside[1] < piece.outside[0]);
                let (from, to) = if side == 0 { (piece.from, u) } else { (u, piece.to) };
                (side, piece.outside[side] + self.curves[piece.curve].integrate(from, to, self.peak).0)
            }
            Err(side) => {
                (side, self.skirts[side].map_or(0.0, |skirt| (self.skirt_at(side, u) - self.peak).exp() / skirt.decay))
            }
        };
        let tails = Tails::from_lower(mass / self.total);
        if side == 0 { tails } else { tails.flipped() }
    }

    fn doubt(&self, x: f64) -> f64 {
        let Ok(piece) = self.locate(self.axis.coordinate(x)) else { return 0.0 };
        let panel = &self.curves[piece.curve].panel;
        let tails = self.tails(x);
        // The last coefficients overstate the error of a smooth interpolant's integral.
        (panel.error / 10.0 + panel.integral.error) * tails.lower.min(tails.upper).min(piece.mass / self.total)
    }

    fn mean(&self) -> Answer<f64> {
        let centre = self.guess().0;
        Ok(centre + self.moment(|x| x - centre)?)
    }

    fn variance(&self) -> Answer<f64> {
        let mean = self.mean()?;
        self.moment(|x| (x - mean).powi(2))
    }

    fn guess(&self) -> (f64, f64) {
        let middle = self.pieces.iter().find(|piece| piece.outside[1] <= self.total / 2.0).or(self.pieces.last());
        let [from, to] = middle.map_or([0.0, 1.0], |piece| [piece.from, piece.to]).map(|u| self.axis.value(u));
        (from.midpoint(to), to - from)
    }

    fn landmarks(&self) -> Vec<f64> {
        let landmarks = self.landmarks.get_or_init(|| {
            let height = |piece: &Piece| piece.mass / (piece.to - piece.from);
            let is_hump = |w: &&[Piece]| {
                height(&w[1]) > height(&w[0]) && height(&w[1]) >= height(&w[2]) && w[1].mass > 1e-14 * self.total
            };
            let humps: Vec<_> =
                self.pieces.windows(3).filter(is_hump).map(|w| [w[0].from, w[1].from, w[1].to, w[2].to]).collect();
            let extra = humps.iter().flatten().filter(|_| humps.len() > 1).map(|u| self.axis.value(*u));
            sorted(quantile_landmarks(self).into_iter().chain(extra))
        });
        landmarks.clone()
    }

    fn precision(&self) -> f64 {
        1e-12
    }
}
