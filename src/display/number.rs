//! Numbers rounded once, so that every format shows the same digits.

use std::fmt;

use crate::document::{Inline, Style};
use crate::language::{Word, decimal, decimal_tex, say};
use crate::plot::Label;
use crate::stats::law::Law;

const USUAL_FIGURES: i32 = 3;

/// An `f64` holds no more.
pub const MOST_FIGURES: i32 = 15;

/// Numbers outside these powers of ten are written with one.
const PLAIN: std::ops::Range<i32> = -4..10;

/// A smaller shortfall from 1 gets no digits of its own.
pub const CLOSEST_TO_ONE: f64 = 1e-8;

/// To line up with its column, a number may grow to this many figures.
const MOST_PADDED: i32 = 7;

/// What decides how many digits a number gets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Precision {
    /// The author's `digits`: significant figures.
    pub figures: Option<i32>,
    /// The width of the distribution that the number locates. By default two figures of it show.
    spread: Option<f64>,
    /// The largest of the numbers that stand together, and should end at one decimal place.
    largest: Option<f64>,
    /// Anything smaller is what rounding error leaves of a zero.
    negligible: f64,
    /// No digit finer than this is shown, whatever else is asked for.
    error: Option<f64>,
    pub quantity: Quantity,
}

/// The kinds of number that are not simply rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quantity {
    #[default]
    Computed,
    /// Data, which keep all their digits.
    Given,
    /// Reads as 0 or 1 only if it is exactly that.
    Probability,
}

impl Precision {
    pub fn new(figures: Option<i32>) -> Self {
        Self { figures, ..Self::default() }
    }

    pub fn of(self, quantity: Quantity) -> Self {
        Self { quantity, ..self }
    }

    pub fn within(self, spread: f64) -> Self {
        Self { spread: self.spread.into_iter().chain(spread.is_normal().then_some(spread)).reduce(f64::min), ..self }
    }

    /// For a number that says where a law lies.
    pub fn locating(self, law: &dyn Law) -> Self {
        let (first, third) = (law.quantile(0.25), law.quantile(0.75));
        let spread = (third - first) / 1.35;
        let (low, high) = law.support();
        let negligible = if low < 0.0 && high > 0.0 && spread.is_finite() { 1e-7 * spread } else { self.negligible };
        // Three figures already show the spread of a law that lies near zero.
        Self { negligible, ..if first.abs().min(third.abs()) > spread { self.within(spread) } else { self } }
    }

    pub fn among(self, values: impl IntoIterator<Item = f64>) -> Self {
        let sizes = values.into_iter().map(f64::abs).filter(|size| size.is_normal());
        Self { largest: sizes.chain(self.largest).reduce(f64::max), ..self }
    }

    pub fn erring_by(self, error: f64) -> Self {
        Self { error: error.is_normal().then_some(error), ..self }
    }

    /// A number that is exact in a few digits gets just those: 0.5 is "0.5", and 0.50004 is "0.500".
    pub fn round(self, value: f64) -> Rounded {
        self.short(self.cleaned(value)).unwrap_or_else(|| self.pad(value))
    }

    /// A hundred times `share`, to the digits that the share itself would get.
    pub fn percent(self, share: f64, padded: bool) -> Rounded {
        let short = self.short(100.0 * share).filter(|_| !padded);
        short.unwrap_or_else(|| {
            let finest = self.supported(i32::MIN).saturating_add(2);
            Rounded::at_place(100.0 * share, self.place(share) + 2).refinable(100.0 * share, finest)
        })
    }

    fn short(self, value: f64) -> Option<Rounded> {
        let most = self.figures.unwrap_or(if self.quantity == Quantity::Given { MOST_FIGURES } else { 5 });
        Some(Rounded::given(value)).filter(|full| self.error.is_none() && full.figures() <= most)
    }

    /// Keeps final zeros, as a column of a table should.
    pub fn pad(self, value: f64) -> Rounded {
        if self.quantity == Quantity::Given && self.figures.is_none() {
            return Rounded::given(value);
        }
        Rounded::at_place(self.cleaned(value), self.place(value))
            .refinable(self.cleaned(value), self.supported(i32::MIN))
    }

    /// A parameter in a formula: in full if that is short, and otherwise to about four figures.
    pub fn parameter(self, value: f64) -> Rounded {
        let (value, full) = (self.cleaned(value), Rounded::given(self.cleaned(value)));
        let finer = if self.figures.is_none() && value.abs() < 1e3 { self.within(value.abs() / 100.0) } else { self };
        if full.figures() <= 8 { full } else { finer.pad(value) }
    }

    /// The power of ten of the last digit to show.
    fn place(self, value: f64) -> i32 {
        let value = self.cleaned(value);
        let last_of = |value: f64, figures: i32| leading_place_at(value, figures) + 1 - figures;
        let wanted = match self.figures {
            Some(figures) => last_of(value, figures),
            None => {
                // A column of probabilities that reaches 1 still gets three decimals.
                let size = self.largest.map_or(value, |size| if (0.9..=1.0).contains(&size) { 0.9 } else { size });
                let usual = last_of(size, USUAL_FIGURES);
                let whole = PLAIN.contains(&leading_place(value)).then_some(0);
                let own = (value != 0.0).then(|| last_of(value, 2));
                let spread = self.spread.map(|spread| leading_place(spread) - 1);
                // A probability of 0.9997 is not certainty.
                let short_of_one = (CLOSEST_TO_ONE..0.005).contains(&(1.0 - value)).then(|| leading_place(1.0 - value));
                let finest = [whole, own, spread, short_of_one].into_iter().flatten().fold(usual, i32::min);
                finest.max(last_of(value, MOST_FIGURES))
            }
        };
        self.supported(wanted)
    }

    /// The finest place, no finer than `wanted`, that the error leaves standing.
    pub fn supported(self, wanted: i32) -> i32 {
        self.error.map_or(wanted, |error| wanted.max(error.log10().ceil() as i32))
    }

    fn cleaned(self, value: f64) -> f64 {
        if value.abs() < self.negligible { 0.0 } else { value }
    }
}

/// The power of ten of the first digit.
fn leading_place(value: f64) -> i32 {
    leading_place_at(value, MOST_FIGURES)
}

/// Likewise, once it is rounded to so many figures.
fn leading_place_at(value: f64, figures: i32) -> i32 {
    let logarithm = value.abs().log10();
    // Only near a power of ten can rounding change the answer.
    match logarithm - logarithm.floor() {
        1e-9..0.97 => logarithm.floor() as i32,
        _ => Rounded::scientific(value, figures).power.unwrap_or(0),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rounded {
    /// As Rust writes a float: with `-`, and perhaps `inf` or `NaN`.
    digits: String,
    power: Option<i32>,
    /// What it may be rounded from again, and the finest place that is sound. `None` if its digits were asked for.
    source: Option<(f64, i32)>,
}

impl Rounded {
    /// A number that the author gave, or a sum of such: all its digits, without rounding error.
    pub fn given(value: f64) -> Self {
        let full = match value.fract() == 0.0 {
            true if value.abs() < 10_f64.powi(PLAIN.end) => Self::fixed(value, 0),
            true => Self::at_place(value, leading_place(value) + 1 - MOST_FIGURES),
            false => Self::at_place(value, leading_place(value) + 1 - 12),
        };
        full.trimmed().refinable(value, i32::MIN)
    }

    fn refinable(self, value: f64, finest: i32) -> Self {
        Self { source: Some((value, finest)).filter(|_| value.is_finite() && self.power.is_none()), ..self }
    }

    /// With digits that no column changes.
    pub fn settled(self) -> Self {
        Self { source: None, ..self }
    }

    /// The power of ten of the last digit, or 0 for a whole number.
    fn last_place(&self) -> i32 {
        self.digits.split_once('.').map_or(0, |(_, decimals)| -(decimals.len() as i32))
    }

    /// The number that a reader takes it for.
    pub fn read(&self) -> f64 {
        self.typed().parse().unwrap_or(f64::NAN)
    }

    /// One in its last place.
    pub fn unit(&self) -> f64 {
        10_f64.powi(self.last_place())
    }

    /// Makes the numbers of a column end at one decimal place. One stays as it is if it has a power of
    /// ten, or is on such another scale that it would get a long tail of digits or lose its only ones.
    pub fn share_decimals(column: &mut [&mut Self]) {
        let sources = || column.iter().filter_map(|number| Some((number.last_place(), number.source?)));
        let Some(finest) = sources().map(|(place, _)| place).min() else { return };
        let sound = sources().map(|(_, (_, sound))| sound).fold(finest, i32::max);
        let loses_little = |(place, (value, _)): (i32, (f64, i32))| {
            place >= sound || (place + 1 == sound && (value == 0.0 || leading_place(value) >= sound))
        };
        let shared = if sound <= 0 && sources().all(loses_little) { sound } else { finest };
        for number in column {
            let Some((value, sound)) = number.source else { continue };
            let place = shared.max(sound);
            if place >= number.last_place() || leading_place(value) - place < MOST_PADDED.max(number.figures() + 3) {
                **number = Self::fixed(value, place).refinable(value, sound);
            }
        }
    }

    /// How many digits stand between the first and the last that are not zero.
    pub fn figures(&self) -> i32 {
        self.digits.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count() as i32
    }

    /// With its last digit at the given power of ten.
    fn at_place(value: f64, place: i32) -> Self {
        let magnitude = leading_place(value);
        if value.is_finite() && value != 0.0 && !PLAIN.contains(&magnitude) && magnitude >= place {
            return Self::scientific(value, magnitude + 1 - place);
        }
        // Beside numbers that have a power of ten, a zero needs no decimals to line up.
        Self::fixed(value, if value == 0.0 && place < PLAIN.start - USUAL_FIGURES { 0 } else { place })
    }

    /// Likewise, but never with a power of ten.
    pub fn fixed(value: f64, place: i32) -> Self {
        let unit = 10_f64.powi(place.max(0));
        let decimals = place.min(0).unsigned_abs() as usize;
        // Halves round away from zero, as they do by hand; formatting alone would round them to even.
        let nudged = value * (1.0 + 2.0 * f64::EPSILON);
        let value = if place > 0 { (nudged / unit).round() * unit } else { nudged };
        // A whole number is many times quicker to write as one.
        let is_whole = decimals == 0 && value.abs() < 1e15;
        let digits =
            if is_whole { (value.round_ties_even() as i64).to_string() } else { format!("{value:.decimals$}") };
        let is_zero = digits.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
        Self { digits: if is_zero { digits.replace('-', "") } else { digits }, power: None, source: None }
    }

    fn scientific(value: f64, figures: i32) -> Self {
        let text = format!("{value:.*e}", figures.max(1) as usize - 1);
        let (digits, power) = text.split_once('e').unwrap_or((&text, ""));
        Self { digits: digits.to_owned(), power: power.parse().ok(), source: None }
    }

    fn trimmed(mut self) -> Self {
        if self.digits.contains('.') {
            self.digits.truncate(self.digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        self
    }

    /// As the block language reads it.
    pub fn typed(&self) -> String {
        self.power.map_or_else(|| self.digits.clone(), |power| format!("{}e{power}", self.digits))
    }

    /// Likewise, with the reader's decimal mark.
    pub fn ascii(&self) -> String {
        decimal(&self.typed())
    }

    /// What stands before the exponent, and the exponent.
    fn typeset(&self) -> (String, Option<String>) {
        let digits = match self.digits.as_str() {
            "NaN" => say!(Undefined),
            "inf" => "∞".to_owned(),
            "-inf" => "−∞".to_owned(),
            digits => digits.strip_prefix('-').map_or_else(|| decimal(digits), |size| format!("−{}", decimal(size))),
        };
        let power = self.power.map(|power| power.to_string().replace('-', "−"));
        match power {
            Some(_) if self.digits == "1" => ("10".to_owned(), power),
            Some(_) => (format!("{digits}\u{a0}×\u{a0}10"), power),
            None => (digits, None),
        }
    }

    pub fn inlines(&self) -> Vec<Inline> {
        let (base, power) = self.typeset();
        let raised = power.map(|power| Inline::Styled(Style::Superscript, vec![Inline::Text(power)]));
        [Inline::Text(base)].into_iter().chain(raised).collect()
    }

    pub fn label(&self) -> Label {
        let (base, power) = self.typeset();
        Label::from(base).superscript(power.unwrap_or_default())
    }
}

/// As TeX.
impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = match self.digits.as_str() {
            "NaN" => format!(r"\text{{{}}}", Word::Undefined),
            digits => decimal_tex(digits).replace("inf", r"\infty"),
        };
        match self.power {
            Some(power) if digits == "1" => write!(f, "10^{{{power}}}"),
            Some(power) => write!(f, r"{digits} \times 10^{{{power}}}"),
            None => f.write_str(&digits),
        }
    }
}
