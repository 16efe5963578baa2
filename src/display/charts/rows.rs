//! A vector of unknowns: one row for each entry, with its median and interval. For the groups of a
//! hierarchy, it also shows how far each has shrunk from its own data towards the others.

use super::{Picture, Plotter};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::Array;
use crate::display::Output;
use crate::display::expression::{items, percentage};
use crate::language::{Word, say};
use crate::plot::{Axis, Chart, Color, Dash, Interval, Mark, Pen, Point, Shape, Spacing, Weight};
use crate::stats::{Inference, Method, Pooling, Term, sorted};

const MOST_ROWS: usize = 500;

pub fn plot(plotter: Plotter, expr: &Expr, terms: &Array<Term>) -> Evaluated<Output> {
    let (args, presenter) = (plotter.args, plotter.presenter);
    if terms.len() > MOST_ROWS {
        return Err(args.fault(
            format!("this passes the limit of {MOST_ROWS} entries in a plot"),
            format!("pick some, as in {}[1:20]", expr.text()),
        ));
    }
    let (level, subject) = (args.level()?, presenter.notation(expr));
    let (mut rows, mut errors, mut method) = (Vec::new(), Vec::new(), Method::Exact);
    for term in terms.iter() {
        let marginal = presenter.scope.inference.marginal(term);
        let (middle, [low, high]) = (args.answer(marginal.median())?, args.answer(marginal.interval(level))?);
        rows.push(Interval { y: rows.len() as f64, low: low.value, middle: middle.value, high: high.value });
        errors.push(low.error.max(high.error));
        method = method.max(middle.method);
    }
    let names = presenter.entries(expr, terms);
    let is_list = !std::ptr::eq(items(expr)[0], expr);
    let name = |index: usize| {
        if terms.labels.is_some() && !is_list { terms.label(index).into() } else { names[index].label() }
    };
    let key = match presenter.data(terms) {
        Some(_) => say!(PosteriorMedianAndInterval, level = percentage(level)),
        None => say!(PriorMedianAndInterval, level = percentage(level)),
    };
    let describe = |row: Option<&Interval>| {
        row.map(|row| {
            let precision = presenter.precision.within((row.high - row.low) / 4.0).erring_by(errors[row.y as usize]);
            let [middle, low, high] = [row.middle, row.low, row.high].map(|x| precision.round(x).ascii());
            say!(AltRow, name = name(row.y as usize).plain(), middle, low, high)
        })
    };
    let by_middle = |a: &&Interval, b: &&Interval| a.middle.total_cmp(&b.middle);
    let [lowest, highest] =
        [rows.iter().min_by(by_middle), rows.iter().max_by(by_middle)].map(|row| describe(row).unwrap_or_default());
    let mut alt = say!(AltRows, key, count = rows.len(), subject = subject.plain(), lowest, highest);
    let y = Axis::default().spaced(Spacing::Categories((0..terms.len()).map(name).collect()));
    let mut marks = vec![Mark::new(Shape::Intervals(rows), Pen::series(0)).named(key)];
    if let Some(Pooling { alone, population }) = args.answer(presenter.scope.inference.pooling(terms))? {
        let estimate = |(row, (group, term)): (usize, &(Inference, Term))| {
            Some((group.maximum_likelihood(term).ok()?.value.value, row as f64))
        };
        let alone: Vec<Point> = alone.iter().enumerate().filter_map(estimate).collect();
        if let [least, .., most] = sorted(alone.iter().map(|point| point.0))[..] {
            let [least, most] =
                [least, most].map(|x| presenter.precision.within((most - least) / 4.0).round(x).ascii());
            alt += &format!(" {}", say!(AltRowsAlone, least, most));
        }
        marks.extend(shrinkage(alone, &population));
    }
    plotter.finish(
        Picture::new(Chart::new(Axis::new(if is_list { Word::Value.into() } else { subject.label() }), y, marks), alt),
        Some(method),
    )
}

/// Each group's own estimate, and the centre of the population if they all have the same.
fn shrinkage(alone: Vec<Point>, population: &[f64]) -> impl Iterator<Item = Mark> {
    let rings = (!alone.is_empty()).then(|| Mark::new(Shape::Points(alone), Pen::series(1)).named(Word::OwnDataAlone));
    let centre = Some(population[0]).filter(|centre| population.iter().all(|other| other == centre));
    let pen = Pen::solid(Color::GREY).dashed(Dash::Dashed).weighing(Weight::Thin);
    rings.into_iter().chain(centre.map(|centre| Mark::new(Shape::Rule(centre), pen).named(Word::PopulationMedian)))
}
