//! `plot_residuals()`: what a regression leaves unexplained.

use super::data::several;
use super::options::GUIDE;
use super::{Picture, Plotter};
use crate::bayes::builtin::{Arguments, Outcome};
use crate::bayes::scope::Evaluated;
use crate::display::{Notation, Output, Presenter};
use crate::language::{Word, say, separator};
use crate::plot::{Axis, Chart, Mark, Pen, Point, Shape};
use crate::stats::Sample;

pub fn plot_residuals(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let plotter = Plotter { presenter, args };
    let parameter = if args.get("y").is_some() { "y" } else { "x" };
    let outcome = Outcome::read(args, parameter)?;
    let fitted = outcome.fitted(args)?;
    let (across, places) = match args.get("y") {
        Some(_) => (presenter.notation(args.expr("x")), outcome.matching(&several(plotter, args.expr("x"))?)),
        None => (Notation::from(Word::FittedValue), Some(fitted.iter().map(|mean| mean.value).collect())),
    };
    let Some(places) = places else {
        let message = format!("`{}` must have {} values, one for each row", args.expr("x").text(), outcome.length);
        return Err(args.fault(message, "give the predictor first and the outcome second, as in plot_residuals(x, y)"));
    };
    let residual = |(row, place): (usize, f64)| (place, outcome.as_mean(row) - fitted[row].value);
    let mut points: Vec<Point> = places.into_iter().enumerate().map(residual).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let sample = |points: &[Point]| Sample::of(Vec::from_iter(points.iter().map(|point| point.1)));
    let size = |Sample { n, squares, .. }: &Sample| (squares.unwrap_or(0.0) / n).sqrt();
    let precision = presenter.precision.erring_by(size(&sample(&points)) / 100.0);
    let thirds = points.chunks(points.len().div_ceil(3)).map(sample);
    let thirds = thirds
        .map(|third| format!("{} ± {}", precision.round(third.mean()).ascii(), precision.round(size(&third)).ascii()));
    let alt = say!(
        AltResiduals,
        count = points.len(),
        name = presenter.notation(args.expr(parameter)).plain(),
        across = across.plain(),
        thirds = Vec::from_iter(thirds).join(separator())
    );
    let marks = vec![Mark::new(Shape::Level(0.0), GUIDE), Mark::new(Shape::Points(points), Pen::series(0))];
    let chart = Chart::new(Axis::new(across.label()), Axis::new(Word::Residual), marks);
    let note = say!(ResidualExplained);
    Ok(plotter.finish(Picture::new(chart, alt), fitted.iter().map(|mean| mean.method).max())?.noting([note]))
}
