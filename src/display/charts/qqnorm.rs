//! `qqnorm()`: a sample against the quantiles of a normal distribution.

use super::data::Values;
use super::options::GUIDE;
use super::{Picture, Plotter};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::display::{Output, Presenter};
use crate::language::{Word, say};
use crate::plot::{Axis, Chart, Mark, Pen, Point, Shape};
use crate::stats::family::standard_normal_quantile;

pub fn qqnorm(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let plotter = Plotter { presenter, args };
    let sample = Values::read(plotter, args.expr("x"))?;
    let count = sample.sorted.len() as f64;
    // The plotting positions of R's `ppoints`.
    let offset = if count <= 10.0 { 0.375 } else { 0.5 };
    let scores = (1..).map(|rank| standard_normal_quantile((f64::from(rank) - offset) / (count + 1.0 - 2.0 * offset)));
    let points: Vec<Point> = scores.zip(sample.sorted.iter().copied()).collect();
    let (low, high) = (sample.at(0.25), sample.at(0.75));
    let on_line = |score: f64| low.midpoint(high) + score * (high - low) / (2.0 * standard_normal_quantile(0.75));
    let ends = [points[0], points[points.len() - 1]];
    let precision = presenter.precision.within(high - low);
    let [[least, expected_least], [most, expected_most]] =
        ends.map(|(score, value)| [value, on_line(score)].map(|x| precision.round(x).ascii()));
    let alt = say!(AltNormalQuantiles, count, name = sample.name.plain(), least, most, expected_least, expected_most);
    let line = Mark::new(Shape::Line(ends.map(|(score, _)| (score, on_line(score))).into()), GUIDE);
    let marks = vec![line, Mark::new(Shape::Points(points), Pen::series(0))];
    plotter
        .finish(Picture::new(Chart::new(Axis::new(Word::NormalQuantile), Axis::new(sample.subject), marks), alt), None)
}
