//! Plots in words, for readers who cannot see them.

use super::Stretch;
use super::curve::Curve;
use super::overlay::Overlay;
use super::series::Series;
use crate::display::Precision;
use crate::display::value::Writer;
use crate::language::{self, Word, say, separator};
use crate::plot::Point;
use crate::stats::Estimate;

/// Of more series than this, only the first and the last are described.
const MOST_DESCRIBED: usize = 6;

pub fn overlay(overlay: &Overlay, curves: &[Curve], view: Stretch, precision: Precision) -> String {
    let kind =
        if overlay.series.iter().all(|series| series.law.is_discrete()) { Word::Probabilities } else { Word::Density };
    let mut sentences = vec![match overlay.subject.plain() {
        unnamed if unnamed == say!(Value) => format!("{kind}:"),
        subject => say!(AltCurves, kind, subject),
    }];
    sentences.extend(overlay.flat.as_ref().map(|(name, ..)| say!(AltLevelLine, name = name.plain())));
    let (count, title) = (curves.len(), overlay.legend_title.plain());
    for (index, (series, curve)) in overlay.series.iter().zip(curves).enumerate() {
        if count <= MOST_DESCRIBED || index == 0 || index + 1 == count {
            let name = format!("{} {}", title.trim_end_matches([':', '：', '\u{a0}']), series.name.plain());
            sentences.push(format!("{}: {}.", name.trim(), describe(overlay, series, curve, view, precision)));
        } else if index == 1 {
            sentences.push(say!(AltMoreCurves, count = count - 2));
        }
    }
    sentences.extend(overlay.shade.as_ref().map(|shade| say!(AltShaded, region = shade.description.plain())));
    sentences.join(" ")
}

fn describe(overlay: &Overlay, series: &Series, curve: &Curve, view: Stretch, precision: Precision) -> String {
    let law = &*series.law;
    if overlay.states.is_some() || (law.is_discrete() && (1..=6).contains(&curve.points.len())) {
        // The bars that are left can hold too little for floats to take it from 1.
        let others = curve.points.iter().filter(|point| point.1 > 0.0).count() > 1;
        let bar = |(x, chance): &Point| {
            let chance = Estimate::exact(if others { chance.min(1.0_f64.next_down()) } else { *chance });
            let chance = Writer { precision, padded: false }.probability(chance);
            say!(AltBar, chance = chance.plain(), x = overlay.value_name(*x).plain())
        };
        return Vec::from_iter(curve.points.iter().map(bar)).join(separator());
    }
    let [low, middle, high] = series.quantiles(precision);
    let shape = shape(series, curve, view).map(|shape| shape + ", ").unwrap_or_default();
    say!(AltSpread, shape, middle, low, high)
}

/// What a median and an interval would not suggest. `None` for one mode.
fn shape(series: &Series, curve: &Curve, view: Stretch) -> Option<String> {
    if series.bulk.meet(view).is_none() {
        return Some(Word::OutOfView.into());
    }
    let support = series.support();
    let inside: Vec<Point> = curve.points.iter().copied().filter(|(x, y)| *y > 0.0 && support.holds(*x)).collect();
    let (first, last) = (inside.first()?, inside.last()?);
    if inside.iter().all(|point| point.1 > 0.95 * curve.top && point.1 <= curve.top) {
        return Some(say!(Flat));
    }
    let roughly = |x: f64| Precision::new(None).within(view.width()).among([view.low, view.high]).round(x).ascii();
    let is_mode =
        |three: &&[Point]| three[1].1 > three[0].1 && three[1].1 >= three[2].1 && three[1].1 > 0.05 * curve.top;
    let starts_high = first.0 == support.low && inside.get(1).is_some_and(|next| first.1 > next.1);
    let ends_high = last.0 == support.high && inside.iter().nth_back(1).is_some_and(|before| last.1 > before.1);
    let modes = inside.windows(3).filter(is_mode).map(|three| three[1].0);
    match (starts_high, &Vec::from_iter(modes)[..], ends_high) {
        (true, [], true) => Some(say!(AltUShaped, low = roughly(first.0), high = roughly(last.0))),
        (true, [], false) => Some(say!(AltFalling, x = roughly(first.0))),
        (false, [], true) => Some(say!(AltRising, x = roughly(last.0))),
        (_, modes @ ([_, _] | [_, _, _]), _) => {
            Some(say!(AltPeaks, places = language::joined(modes.iter().map(|x| roughly(*x)), Word::ListEnd)))
        }
        _ => None,
    }
}
