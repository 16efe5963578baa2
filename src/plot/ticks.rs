//! Round values along an axis, as many as have room.

use super::label::FONT_SIZE;
use super::scale::Scale;
use super::{Label, Spacing};
use crate::language::say;

#[derive(Debug)]
pub(super) struct Tick {
    pub place: f64,
    pub label: Label,
}

/// The length of an axis in pixels, and which way it runs.
#[derive(Clone, Copy)]
pub(super) enum Room {
    Across(f64),
    Up(f64),
}

impl Room {
    fn length(self) -> f64 {
        let (Self::Across(length) | Self::Up(length)) = self;
        length
    }

    /// Whether labels that are `share` of the axis apart stay well clear of each other.
    fn holds(self, ticks: &[Tick], share: f64) -> bool {
        let needed = match self {
            Self::Across(_) => ticks.iter().map(|tick| tick.label.width()).fold(0.0, f64::max) + 1.5 * FONT_SIZE,
            Self::Up(_) => 2.2 * FONT_SIZE,
        };
        share * self.length() >= needed
    }
}

pub(super) fn ticks(scale: Scale, spacing: &Spacing, room: Room) -> Vec<Tick> {
    match spacing {
        Spacing::Linear => round(scale.low, scale.high, i32::MIN, room, decimals),
        Spacing::Whole => round(scale.low, scale.high, 0, room, decimals),
        Spacing::Log if scale.length() >= 2.0 => round(scale.low, scale.high, 0, room, powers),
        Spacing::Log => within_decades(scale, room),
        Spacing::Categories(names) => categories(names, scale, room),
    }
}

/// Labels for the values `count × 10^exponent`, given all the counts and their one exponent.
type Labeller = fn(&[i64], i32) -> Vec<Label>;

/// The multiples of the smallest step of 1, 2 or 5 times a power of ten whose labels have room.
fn round(low: f64, high: f64, least_exponent: i32, room: Room, labeller: Labeller) -> Vec<Tick> {
    const MOST: f64 = 12.5;
    let length = high - low;
    let first = ((length / MOST).log10().floor() as i32).max(least_exponent);
    let steps = (first..first + 3).flat_map(|exponent| [1, 2, 5].map(|digit| (digit, exponent)));
    let mut chosen = Vec::new();
    for (digit, exponent) in steps {
        let unit = 10_f64.powi(exponent);
        let step = digit as f64 * unit;
        if length / step > MOST {
            continue;
        }
        let multiples = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        let counts: Vec<i64> = multiples.map(|multiple| multiple * digit).collect();
        if counts.len() < 2 && !chosen.is_empty() {
            break;
        }
        let tick = |(count, label): (&i64, Label)| Tick { place: (*count as f64 * unit).clamp(low, high), label };
        chosen = counts.iter().zip(labeller(&counts, exponent)).map(tick).collect();
        if room.holds(&chosen, step / length) {
            break;
        }
    }
    chosen
}

/// Plain decimals of one length, or multiples of one power of ten where those would be long.
fn decimals(counts: &[i64], exponent: i32) -> Vec<Label> {
    let largest = counts.iter().map(|count| count.unsigned_abs()).max().unwrap_or(0);
    let magnitude = largest.checked_ilog10().unwrap_or(0) as i32 + exponent;
    let plain = (-4..6).contains(&magnitude) || (magnitude > 0 && exponent < 3);
    let label = |count: &i64| match count {
        0 => Label::from("0"),
        _ if plain => decimal(*count, exponent).into(),
        _ => Label::from(decimal(*count, exponent - magnitude)).then("×").then(power(magnitude.into())),
    };
    counts.iter().map(label).collect()
}

/// `count × 10^exponent`, written from its digits so that no rounding error shows.
fn decimal(count: i64, exponent: i32) -> String {
    let sign = if count < 0 { "−" } else { "" };
    let places = exponent.unsigned_abs() as usize;
    if exponent >= 0 {
        return format!("{sign}{}{}", count.unsigned_abs(), "0".repeat(places));
    }
    let digits = format!("{:01$}", count.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}{}{fraction}", say!(DecimalMark))
}

fn power(exponent: i64) -> Label {
    Label::from("10").superscript(decimal(exponent, 0))
}

fn powers(counts: &[i64], exponent: i32) -> Vec<Label> {
    let exponents = counts.iter().map(|count| count * 10_i64.pow(exponent.unsigned_abs()));
    let short = exponents.clone().all(|exponent| exponent.abs() <= 3);
    let label = |exponent| if short || exponent == 0 { decimal(1, exponent as i32).into() } else { power(exponent) };
    exponents.map(label).collect()
}

/// Ticks for a logarithmic axis too short for powers of ten alone.
fn within_decades(scale: Scale, room: Room) -> Vec<Tick> {
    if scale.length() < 1.0 {
        let (low, high) = scale.ends();
        let ticks = round(low, high.min(f64::MAX), i32::MIN, room, decimals).into_iter();
        return ticks.map(|tick| Tick { place: scale.place(tick.place), ..tick }).collect();
    }
    let decades = scale.low.floor() as i32..=scale.high.floor() as i32;
    let tick = |digit: i64, exponent: i32| Tick {
        place: (digit as f64).log10() + f64::from(exponent),
        label: decimals(&[digit], exponent).remove(0),
    };
    let all = decades.flat_map(|exponent| [1, 2, 5].map(|digit| tick(digit, exponent)));
    all.filter(|tick| (scale.low..=scale.high).contains(&tick.place)).collect()
}

/// Every name if there is room, or else evenly spaced ones.
fn categories(names: &[Label], scale: Scale, room: Room) -> Vec<Tick> {
    const WIDEST: f64 = 11.0 * FONT_SIZE;
    let pitch = room.length() / scale.length();
    let needed = match room {
        Room::Across(_) => names.iter().map(Label::width).fold(0.0, f64::max).min(4.0 * FONT_SIZE) + 4.0,
        Room::Up(_) => FONT_SIZE,
    };
    let stride = (needed / pitch).ceil().max(1.0);
    let width = if matches!(room, Room::Across(_)) { stride * pitch - 4.0 } else { WIDEST };
    let tick = |(index, name): (usize, &Label)| Tick { place: index as f64, label: name.fitted(width) };
    names.iter().enumerate().step_by(stride as usize).map(tick).collect()
}
