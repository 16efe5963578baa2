//! A vector of unknowns: one row for each entry, with its median and interval. For the groups of a
//! hierarchy, it also shows how far each has shrunk from its own data towards the others.

use super::{Picture, Plotter};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::Array;
use crate::display::Output;
use crate::display::expression::{items, percentage};
use crate::plot::{Axis, Chart, Color, Dash, Interval, Mark, Pen, Point, Shape, Spacing, Weight};
use crate::stats::{Method, Pooling, Term, sorted};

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
    let written_out = items(expr);
    let name = |index: usize| match &terms.labels {
        _ if written_out.len() == terms.len() => presenter.notation(written_out[index]).label(),
        Some(_) => terms.label(index).into(),
        None => presenter.entry(subject.clone(), &terms.label(index)).label(),
    };
    let stage = if presenter.data(terms).is_some() { "Posterior" } else { "Prior" };
    let key = format!("{stage} median and {} interval", percentage(level));
    let describe = |row: Option<&Interval>| {
        row.map(|row| {
            let precision = presenter.precision.within((row.high - row.low) / 4.0).erring_by(errors[row.y as usize]);
            let [middle, low, high] = [row.middle, row.low, row.high].map(|x| precision.round(x).ascii());
            format!("{}, at {middle} ({low} to {high})", name(row.y as usize).plain())
        })
    };
    let by_middle = |a: &&Interval, b: &&Interval| a.middle.total_cmp(&b.middle);
    let [lowest, highest] =
        [rows.iter().min_by(by_middle), rows.iter().max_by(by_middle)].map(|row| describe(row).unwrap_or_default());
    let mut alt = format!(
        "{key} of each of the {} entries of {}. Lowest: {lowest}. Highest: {highest}.",
        rows.len(),
        subject.plain()
    );
    let y = Axis::default().spaced(Spacing::Categories((0..terms.len()).map(name).collect()));
    let mut marks = vec![Mark::new(Shape::Intervals(rows), Pen::series(0)).named(key)];
    if let Some(pooling) = args.answer(presenter.scope.inference.pooling(terms))? {
        if let [least, .., most] = sorted(pooling.alone.iter().flatten().copied())[..] {
            let [least, most] =
                [least, most].map(|x| presenter.precision.within((most - least) / 4.0).round(x).ascii());
            alt += &format!(" From their own data alone, the entries would run from {least} to {most}.");
        }
        marks.extend(shrinkage(&pooling));
    }
    plotter.finish(Picture { chart: Chart::new(Axis::new(subject.label()), y, marks), alt, view: None }, Some(method))
}

/// Each group's own estimate, and the centre of the population if they all have the same.
fn shrinkage(Pooling { alone, population }: &Pooling) -> impl Iterator<Item = Mark> {
    let alone: Vec<Point> = alone.iter().enumerate().filter_map(|(row, x)| Some(((*x)?, row as f64))).collect();
    let rings = (!alone.is_empty()).then(|| Mark::new(Shape::Points(alone), Pen::series(1)).named("Own data alone"));
    let centre = Some(population[0]).filter(|centre| population.iter().all(|other| other == centre));
    let pen = Pen::solid(Color::GREY).dashed(Dash::Dashed).weighing(Weight::Thin);
    rings.into_iter().chain(centre.map(|centre| Mark::new(Shape::Rule(centre), pen).named("Population median")))
}
