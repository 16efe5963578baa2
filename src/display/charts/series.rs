//! One distribution in a plot, and the marks that draw it.

use super::curve::Curve;
use super::view::Stretch;
use crate::display::{Phrase, Precision};
use crate::plot::{Pen, Point};
use crate::stats::law::{Atoms, SharedLaw};
use crate::stats::{Answer, Fault, Inference, Method, Term, sorted};

/// Of the whole numbers in a wide view, at most this many are drawn.
const MOST_ATOMS: f64 = 300.0;

pub struct Series {
    pub name: Phrase,
    pub pen: Pen,
    pub law: SharedLaw,
    pub bulk: Stretch,
    pub method: Method,
}

impl Series {
    pub fn new(law: SharedLaw, name: Phrase, pen: Pen, method: Method) -> Answer<Self> {
        Ok(Self {
            bulk: Stretch::bulk(&*law).ok_or(Fault::TooLarge("what the axis of a plot can resolve"))?,
            law,
            name,
            pen,
            method,
        })
    }

    pub fn of(inference: &Inference, term: &Term, name: Phrase, pen: Pen) -> Answer<Self> {
        let marginal = inference.marginal(term);
        Self::new(marginal.law()?, name, pen, marginal.method()?)
    }

    /// The median and the central 95%, in plain text.
    pub fn quantiles(&self, precision: Precision) -> [String; 3] {
        let [low, middle, high] = [0.025, 0.5, 0.975].map(|p| self.law.quantile(p));
        let spread = (high - low) / 4.0;
        // With the least number of draws allowed, an outer quantile errs by about this share of the spread.
        let error = if self.method == Method::Mcmc && !self.law.is_discrete() { 0.06 * spread } else { 0.0 };
        let precision = precision.within(spread).among([low, high]).erring_by(error);
        [low, middle, high].map(|x| precision.round(if low < 0.0 && x.abs() < 1e-7 * spread { 0.0 } else { x }).ascii())
    }

    pub fn support(&self) -> Stretch {
        Stretch::new(self.law.support())
    }

    /// The single values that have probability in a law that is otherwise continuous.
    pub fn spikes(&self) -> Vec<Point> {
        if self.law.atoms() != Atoms::Some {
            return Vec::new();
        }
        let hair = 1e-9 * self.bulk.width().max(1e-3);
        let spikes = sorted(self.law.landmarks()).into_iter().map(|x| (x, self.law.between(x - hair, x)));
        spikes
            .filter(|(x, chance)| *chance > 1e-6 && self.law.between(x - 2.0 * hair, x - hair) < chance / 100.0)
            .collect()
    }

    /// The density, or the probability of each value in view.
    pub fn trace(&self, view: Stretch) -> Curve {
        let values: Vec<f64> = match (self.law.atoms(), view.meet(self.support())) {
            (Atoms::Listed(atoms), _) => atoms.iter().copied().filter(|atom| view.holds(*atom)).collect(),
            (Atoms::Integers, None) => Vec::new(),
            (Atoms::Integers, Some(inside)) => {
                let whole = |stretch: Stretch| {
                    stretch.steps(stretch.width().clamp(1.0, MOST_ATOMS).ceil() as usize + 1).map(f64::round)
                };
                sorted([inside].into_iter().chain(inside.meet(self.bulk)).flat_map(whole).filter(|x| inside.holds(*x)))
            }
            (Atoms::None | Atoms::Some, _) => return self.curve(view),
        };
        let points: Vec<Point> = values.into_iter().map(|x| (x, self.law.density(x))).collect();
        Curve { top: points.iter().map(|point| point.1).fold(0.0, f64::max), points }
    }

    /// The density of the logarithm, so that areas on a logarithmic axis are still probabilities.
    pub fn trace_in_logs(&self, view: Stretch) -> Curve {
        if self.law.is_discrete() {
            return self.trace(view);
        }
        let logs = |Stretch { low, high }: Stretch| Stretch { low: low.max(0.0).ln(), high: high.ln() };
        let bulk = logs(Stretch::new((self.law.quantile(0.002), self.law.quantile(0.998))));
        let density = |t: f64| self.law.density(t.exp()) * t.exp();
        let mut curve = Curve::sample(&density, logs(view), logs(self.support()), bulk, std::iter::empty());
        curve.points.iter_mut().for_each(|(t, _)| *t = t.exp());
        curve
    }

    fn curve(&self, view: Stretch) -> Curve {
        let spikes = self.spikes();
        let aside = |x: f64| {
            if spikes.iter().any(|spike| (x - spike.0).abs() < 1e-9 * view.width()) {
                x + 1e-8 * view.width()
            } else {
                x
            }
        };
        // The landmarks of a law without a name may mark modes that lie far apart.
        let landmarks = if self.law.named().is_some() { Vec::new() } else { self.law.landmarks() };
        let step = landmarks.len().div_ceil(40).max(1);
        Curve::sample(
            &|x| self.law.density(aside(x)),
            view,
            self.support(),
            self.bulk,
            landmarks.into_iter().step_by(step),
        )
    }
}
