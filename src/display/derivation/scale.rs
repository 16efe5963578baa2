//! Gamma and inverse-gamma priors, to whose shape and rate the data add.

use super::{Board, Share, Update, power, wide_separator};
use crate::display::phrase::sentence;
use crate::display::{Notation, Phrase, Shown};
use crate::language::{Word, say};
use crate::stats::{Dist, Family, Term};

/// An unknown that is gamma, or whose reciprocal is. The arguments of its methods are TeX.
pub struct Scale {
    pub x: Notation,
    pub inverse: bool,
}

impl Scale {
    /// The gamma-distributed form of the unknown, to a power.
    pub fn raised(&self, exponent: &str) -> String {
        power(&self.x, &format!("{}{exponent}", if self.inverse { "-" } else { "" })).to_string()
    }

    /// The exponential factor of a kernel.
    pub fn decay(&self, rate: &str) -> String {
        match rate {
            _ if self.inverse => format!("e^{{-{rate}/{}}}", self.x),
            "1" => format!("e^{{-{}}}", self.x),
            _ => format!(r"e^{{-{rate}\,{}}}", self.x),
        }
    }

    /// Half the precision.
    pub fn half(&self) -> String {
        if self.inverse { format!(r"\frac{{1}}{{2{}}}", self.x) } else { format!(r"\frac{{{}}}{{2}}", self.x) }
    }

    /// The kernel of the distribution with this shape and rate.
    pub fn kernel(&self, shape: &str, rate: &str) -> String {
        format!(r"{} \, {}", self.raised(&format!("{shape} - 1")), self.decay(rate))
    }

    /// The shape and rate of a prior. A flat one is a limit of the family.
    pub fn parameters(&self, prior: &Dist) -> Option<[f64; 2]> {
        match prior.family {
            Family::Flat => Some([if self.inverse { -1.0 } else { 1.0 }, 0.0]),
            _ => prior.numbers()?.try_into().ok(),
        }
    }

    pub fn prior(&self, board: &Board, [shape, rate]: [f64; 2]) -> String {
        if rate == 0.0 { "1".to_owned() } else { self.kernel(&board.number(shape).to_string(), &board.factor(rate)) }
    }
}

/// What the data add to the shape and to the rate.
struct Gain {
    words: Phrase,
    /// As TeX.
    shape: String,
    rate: String,
}

pub fn steps(board: &Board, posterior: &Dist) -> Option<Vec<Shown>> {
    let scale = Scale { x: board.x.clone(), inverse: posterior.family == Family::InvGamma };
    let ([a, b], [a1, b1]) = (scale.parameters(board.prior())?, scale.parameters(posterior)?);
    let gain = Gain::new(board, a1 - a, b1 - b);
    let shape = format!("{} + {}", board.number(a), gain.shape);
    let rate = if b == 0.0 { gain.rate.clone() } else { format!("{} + {}", board.number(b), gain.rate) };
    let (family, name, second) =
        if scale.inverse { (Word::AnInverseGamma, "InvGamma", "scale") } else { (Word::AGamma, "Gamma", "rate") };
    let grouped = |sum: &str| if sum.contains(['+', '/', '^']) { format!("({sum})") } else { sum.to_owned() };
    let update = Update {
        prior: scale.prior(board, [a, b]),
        likelihood: format!(r"{} \, {}", scale.raised(&gain.shape), scale.decay(&grouped(&gain.rate))),
        kernel: format!("&= {}", scale.kernel(&grouped(&shape), &grouped(&rate))),
        family,
        working: Vec::new(),
        sums: Some(format!(
            r"\operatorname{{{name}}}({shape}{}{} = {rate})",
            wide_separator(),
            Notation::parameter(second)
        )),
        data: gain.words,
    };
    // The mean of a gamma is shape over rate, and that of an inverse gamma is scale over shape less one.
    let (prior, data) = if scale.inverse { ((b, a - 1.0), (b1 - b, a1 - a)) } else { ((a, b), (a1 - a, b1 - b)) };
    let share = |(over, under): (f64, f64), name| Share {
        weight: board.fraction(under, prior.1 + data.1),
        value: board.fraction(over, under),
        name,
    };
    let is_sample_mean = !scale.inverse
        && board.data().all(|seen| seen.dist.family == Family::Poisson && seen.dist.args[0] == Term::Var(board.id));
    let (estimate, weights) = if is_sample_mean {
        (Word::SampleMean, board.worth(b, board.count(), Word::Observations))
    } else {
        (Word::DataEstimate, say!(WeightedByDenominator))
    };
    let shares = [share(prior, Word::PriorMean), share(data, estimate)];
    let average =
        board.average(&board.x, board.id, &weights, shares).filter(|_| b > 0.0 && prior.1 > 0.0 && data.1 > 0.0);
    Some([board.write(update, posterior), average.unwrap_or_default()].concat())
}

impl Gain {
    fn new(board: &Board, shape: f64, rate: f64) -> Self {
        let (observations, count) = (Vec::from_iter(board.data()), board.count());
        let all = |family: Family| observations.iter().all(|seen| seen.dist.family == family);
        let is = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs();
        let values = board.several(count, Word::Values);
        let plainly = |words: Phrase| Self {
            words,
            shape: board.number(shape).to_string(),
            rate: board.number(rate).to_string(),
        };
        let total: f64 = observations.iter().map(|seen| seen.sample.sum).sum();
        let squares = observations.iter().map(|seen| {
            Some(seen.sample.squares? + seen.sample.n * (seen.sample.mean() - seen.dist.args[0].constant()?).powi(2))
        });
        if all(Family::Poisson) {
            let counts =
                sentence!(WithATotal, values = board.several(count, Word::Counts), total = board.number(total));
            plainly(if is(rate, count) {
                counts
            } else {
                sentence!(OverAnExposure, counts, exposure = board.number(rate))
            })
        } else if all(Family::Normal) && squares.sum::<Option<f64>>().is_some_and(|squares| is(squares, 2.0 * rate)) {
            let words = sentence!(WithSquaredDeviations, values, sum = board.number(2.0 * rate));
            Self { words, shape: format!("{}/2", board.number(count)), rate: format!("{}/2", board.factor(2.0 * rate)) }
        } else if let censored @ 1.0.. = board.censored() {
            let bounds = board.several(censored, Word::LowerBounds);
            plainly(sentence!(WithATotalAndBounds, values, total = board.number(total), bounds))
        } else if all(Family::Gamma) {
            plainly(sentence!(WithATotal, values, total = board.number(total)))
        } else {
            plainly(values)
        }
    }
}
