//! `boxplot()`: the quartiles of samples, side by side.

use super::data::Values;
use super::{Picture, Plotter};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::display::{Output, Phrase, Precision, Presenter};
use crate::language::{Word, say};
use crate::plot::{Axis, Chart, Dash, Label, Mark, Pen, Point, Shape, Spacing, Weight};

const MOST_BOXES: usize = 40;
/// More boxes than this lie on their sides, where their names have room. So does a single one.
const MOST_UPRIGHT: usize = 6;

/// Tukey's summary of a sample.
struct Spread {
    quartiles: [f64; 3],
    /// The last values within one and a half boxes of the box.
    whiskers: [f64; 2],
    outliers: Vec<f64>,
}

pub fn boxplot(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let plotter = Plotter { presenter, args };
    let (mut samples, groups) = match args.rest[..] {
        [only] => Values::by_group(plotter, only)?,
        _ if args.get("by").is_some() => {
            return Err(args.fault("`by` splits one sample", "write boxplot(y, by = group)"));
        }
        ref several => (several.iter().map(|expr| Values::read(plotter, expr)).collect::<Evaluated<_>>()?, None),
    };
    if samples.len() > MOST_BOXES {
        return Err(args.fault(
            format!("this passes the limit of {MOST_BOXES} boxes in a plot"),
            "merge some groups, or use summary()",
        ));
    }
    let subject = if args.rest.len() == 1 { samples[0].subject.clone() } else { Word::Value.into() };
    if let Some(groups) = &groups {
        samples.iter_mut().zip(&groups.levels).for_each(|(sample, level)| sample.name = level.clone());
    }
    plotter.rename(samples.iter_mut().map(|sample| &mut sample.name))?;
    let spreads = Vec::from_iter(samples.iter().map(Spread::of));
    let described =
        samples.iter().zip(&spreads).map(|(sample, spread)| spread.describe(&sample.name, presenter.precision));
    let alt = say!(AltBoxPlot, subject = subject.plain(), boxes = Vec::from_iter(described).join(" "));

    let is_alone = samples.len() == 1 && groups.is_none() && args.get("labels").is_none();
    let names = samples.iter().map(|sample| if is_alone { Label::default() } else { sample.name.label() }).collect();
    let names =
        Axis::new(groups.map(|groups| groups.variable.label()).unwrap_or_default()).spaced(Spacing::Categories(names));
    let chart = if (2..=MOST_UPRIGHT).contains(&samples.len()) {
        Chart::new(names, Axis::new(subject), marks(&spreads, |place, value| (place, value)))
    } else {
        Chart::new(Axis::new(subject), names, marks(&spreads, |place, value| (value, place)))
    };
    plotter.finish(Picture::new(chart, alt), None)
}

fn marks(spreads: &[Spread], point: fn(f64, f64) -> Point) -> Vec<Mark> {
    let half = if spreads.len() == 2 { 0.2 } else { 0.27 };
    let (mut boxes, mut medians, mut whiskers, mut outliers) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, spread) in spreads.iter().enumerate() {
        let (place, [low, middle, high]) = (index as f64, spread.quartiles);
        let across = |value: f64, half: f64| vec![point(place - half, value), point(place + half, value)];
        boxes.push([across(low, half), across(high, -half)].concat());
        medians.push(across(middle, half));
        for (from, to) in [low, high].into_iter().zip(spread.whiskers) {
            whiskers.extend([vec![point(place, from), point(place, to)], across(to, half / 2.0)]);
        }
        outliers.extend(spread.outliers.iter().map(|value| point(place, *value)));
    }
    let pen = Pen::series(0);
    vec![
        Mark::new(Shape::Region(boxes), pen),
        Mark::new(Shape::Lines(whiskers), pen.weighing(Weight::Thin)),
        Mark::new(Shape::Lines(medians), pen.weighing(Weight::Bold)),
        Mark::new(Shape::Points(outliers), pen.dashed(Dash::Dashed)),
    ]
}

impl Spread {
    fn of(sample: &Values) -> Self {
        let quartiles @ [low, _, high] = [0.25, 0.5, 0.75].map(|share| sample.at(share));
        let fences = low - 1.5 * (high - low)..=high + 1.5 * (high - low);
        let (inside, outliers): (Vec<f64>, _) = sample.sorted.iter().partition(|value| fences.contains(value));
        let whiskers =
            [inside.first().map_or(low, |least| least.min(low)), inside.last().map_or(high, |most| most.max(high))];
        Self { quartiles, whiskers, outliers }
    }

    fn describe(&self, name: &Phrase, precision: Precision) -> String {
        let ([low, middle, high], [least, most]) = (self.quartiles, self.whiskers);
        let [low, middle, high, least, most] =
            [low, middle, high, least, most].map(|x| precision.within(high - low).round(x).ascii());
        let (name, outliers) = (name.plain(), self.outliers.len());
        say!(AltBox, name, middle, low, high, least, most, outliers)
    }
}
