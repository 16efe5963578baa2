//! A normal mean, when the spread of the data is known.

use super::{Board, Share, Update, worked};
use crate::bayes::value::Spelling;
use crate::display::family::Speller;
use crate::display::phrase::sentence;
use crate::display::{Notation, Shown};
use crate::language::{Word, say};
use crate::stats::{Dist, Family, Observation, Term};

/// A factor `exp(-n (x - centre)² / (2 sd²))`, with the spread as the author gave it.
struct Bell {
    centre: f64,
    count: f64,
    sd: f64,
    measure: Measure,
}

#[derive(Clone, Copy)]
enum Measure {
    Sd,
    Variance,
    Precision,
}

impl Measure {
    fn of(spelling: Option<&Spelling>) -> Self {
        match spelling.and_then(|spelling| spelling.parameters.last()) {
            Some(&"var") => Self::Variance,
            Some(&"precision") => Self::Precision,
            _ => Self::Sd,
        }
    }
}

impl Bell {
    fn precision(&self) -> f64 {
        self.count / (self.sd * self.sd)
    }

    /// The precision as the author's numbers make it up.
    fn precision_written(&self, board: &Board) -> String {
        let count = board.number(self.count);
        match self.measure {
            Measure::Sd => format!(r"\frac{{{count}}}{{{}^2}}", board.factor(self.sd)),
            Measure::Variance => board.fraction(self.count, self.sd * self.sd),
            Measure::Precision if self.count == 1.0 => board.number(self.precision()).to_string(),
            Measure::Precision => format!(r"{count} \times {}", board.number(self.sd.powi(-2))),
        }
    }

    fn kernel(&self, board: &Board) -> String {
        let count = if self.count == 1.0 { String::new() } else { format!(r"{}\,", board.number(self.count)) };
        let square = squared_distance(board, &board.x, self.centre, self.precision().powf(-0.5));
        let exponent = match self.measure {
            Measure::Sd => format!(r"\frac{{{count}{square}}}{{2 \times {}^2}}", board.factor(self.sd)),
            Measure::Variance => format!(r"\frac{{{count}{square}}}{{2 \times {}}}", board.number(self.sd * self.sd)),
            Measure::Precision => format!(r"\frac{{{}}}{{2}}{square}", self.precision_written(board)),
        };
        format!(r"\exp\left(-{exponent}\right)")
    }
}

/// A centre, with enough digits for a distribution as narrow as `sd`.
pub fn centre(board: &Board, value: f64, sd: f64) -> String {
    let value = if value.abs() < 1e-12 * sd { 0.0 } else { value };
    let number = board.presenter.precision.within(sd / 10.0).parameter(value);
    if value < 0.0 { format!("({number})") } else { number.to_string() }
}

/// The exponential factor of a normal density, from half its precision and its sum of squares.
pub fn bell(half: &str, squares: &str) -> String {
    let times = if squares.starts_with(|first: char| first.is_ascii_digit()) { r" \times " } else { "" };
    format!(r"\exp\left(-{half}{times}{squares}\right)")
}

/// `(x - centre)²`
pub fn squared_distance(board: &Board, x: &Notation, from: f64, sd: f64) -> String {
    match centre(board, from.abs(), sd).as_str() {
        "0" => super::power(x, "2").to_string(),
        distance => format!("({x} {} {distance})^2", if from < 0.0 { '+' } else { '-' }),
    }
}

pub fn steps(board: &Board, posterior: &Dist) -> Option<Vec<Shown>> {
    let (scope, x) = (board.presenter.scope, &board.x);
    let bell = |dist: &Dist, measure| {
        Some(Bell { centre: dist.args[0].constant()?, count: 1.0, sd: dist.args[1].constant()?, measure })
    };
    let prior =
        bell(board.prior(), Measure::of(board.spelling.as_ref())).filter(|_| board.prior().family == Family::Normal);
    let after = bell(posterior, Measure::Precision)?;
    let values = board.several(board.count(), Word::Values);
    let (data, words, estimate) = match board.component.observations()?[..] {
        [Observation { dist, sample }] if dist.family == Family::Normal && dist.args[0] == Term::Var(board.id) => {
            let spelling = scope.distribution(board.presenter.observed(&[Term::Var(board.id)]).first()?).ok()?.spelling;
            let sd = dist.args[1].constant()?;
            let spread = Speller { spelling: Some(&spelling), ..board.speller() }.spread(sd);
            let mean = board.presenter.precision.within(after.sd / 10.0).parameter(sample.mean());
            let seen = if sample.n == 1.0 {
                sentence!(TheOneValue, value = mean)
            } else {
                sentence!(ValuesWithMean, values, mean)
            };
            let words = sentence!(FromANormal, values = seen, spread);
            (
                Bell { centre: sample.mean(), count: sample.n, sd, measure: Measure::of(Some(&spelling)) },
                words,
                Word::SampleMean,
            )
        }
        _ => {
            let data = bell(&scope.inference.scaled_likelihood(board.id).ok()?.named()?, Measure::Sd)?;
            let mean = board.presenter.precision.within(after.sd / 10.0).parameter(data.centre);
            let words = sentence!(TogetherEstimate, values, x = x.clone(), mean, error = board.number(data.sd));
            (data, words, Word::DataEstimate)
        }
    };
    let total = board.number(after.precision());
    let centre = |bell: &Bell| centre(board, bell.centre, after.sd);
    let working = prior.iter().flat_map(|prior| {
        let [first, second] =
            [prior, &data].map(|bell| format!(r"{} \times {}", board.number(bell.precision()), centre(bell)));
        [
            worked(
                "precision",
                &format!(r"{} + {} = {total}", prior.precision_written(board), data.precision_written(board)),
            ),
            worked(
                "mean",
                &format!(r"\frac{{{first} + {second}}}{{{total}}} = {}", centre(&after).trim_matches(['(', ')'])),
            ),
        ]
    });
    let update = Update {
        data: words,
        prior: prior.as_ref().map_or("1".to_owned(), |prior| prior.kernel(board)),
        likelihood: data.kernel(board),
        kernel: format!(
            r"&\propto {}{}",
            after.kernel(board),
            prior.as_ref().map_or(String::new(), |_| format!(r" \quad {}", Notation::from(Word::CompletingTheSquare)))
        ),
        family: Word::ANormal,
        working: working.collect(),
        sums: None,
    };
    let share = |bell: &Bell, name| Share {
        weight: board.fraction(bell.precision(), after.precision()),
        value: centre(bell),
        name,
    };
    let average = match &prior {
        Some(prior) => board.average(
            x,
            board.id,
            &say!(WeightedByPrecision),
            [share(prior, Word::PriorMean), share(&data, estimate)],
        )?,
        None => {
            vec![Shown::Prose(say!(FlatHasNoWeight, estimate).into())]
        }
    };
    Some([board.write(update, posterior), average].concat())
}
