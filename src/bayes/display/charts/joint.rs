//! `plot(mu, tau)`: contours of a joint density, with the marginals along the edges.

use super::series::Series;
use super::{Picture, Plotter, Stretch};
use crate::bayes::display::expression::percentage;
use crate::bayes::display::{Output, Phrase, Rounded};
use crate::bayes::scope::Evaluated;
use crate::plot::{Axis, Chart, Grid, Margins, Mark, Pen, Shape};
use crate::stats::Term;

/// Cells along each side.
const CELLS: usize = 72;
const LEVELS: [f64; 3] = [0.5, 0.8, 0.95];

/// Whether the two are single continuous unknowns of one joint distribution.
pub fn suits(plotter: Plotter, x: &[Term], y: &[Term]) -> bool {
    let ([x], [y]) = (x, y) else { return false };
    let is_continuous = |term: &Term| !plotter.presenter.scope.is_discrete(term) && !term.is_event();
    x != y && plotter.presenter.is_prior(x) == plotter.presenter.is_prior(y) && is_continuous(x) && is_continuous(y)
}

pub fn plot(plotter: Plotter, terms: [&Term; 2]) -> Evaluated<Output> {
    let (args, presenter) = (plotter.args, plotter.presenter);
    let inference = &presenter.scope.inference;
    let side = |index: usize| -> Evaluated<(Series, Stretch)> {
        let series = args.answer(Series::of(
            inference,
            terms[index],
            Phrase::from(presenter.notation(args.rest[index])),
            Pen::series(0),
        ))?;
        let view = series.bulk.framed(series.support());
        Ok((series, view))
    };
    let ((x, x_view), (y, y_view)) = (side(0)?, side(1)?);
    // The middles of the cells, since a density may be infinite at an edge.
    let middles = |view: Stretch| Vec::from_iter((0..CELLS).map(|cell| view.at((cell as f64 + 0.5) / CELLS as f64)));
    let (mut xs, mut ys) = (middles(x_view), middles(y_view));
    let (densities, method) = args.answer(inference.joint_density(terms, &xs, &ys))?;
    let densities = densities.concat();
    let peak = (0..densities.len()).max_by(|a, b| densities[*a].total_cmp(&densities[*b])).unwrap_or(0);
    let near = |at: f64, view: Stretch| Rounded::fixed(at, (view.width() / 10.0).log10().floor() as i32).ascii();
    let highest = format!(
        "{} = {} and {} = {}",
        x.name.plain(),
        near(xs[peak % CELLS], x_view),
        y.name.plain(),
        near(ys[peak / CELLS], y_view)
    );
    let in_view = x.law.between(x_view.low, x_view.high) * y.law.between(y_view.low, y_view.high);
    let heights = LEVELS.map(|level| height_around(&densities, level / in_view));

    (xs[0], xs[CELLS - 1], ys[0], ys[CELLS - 1]) = (x_view.low, x_view.high, y_view.low, y_view.high);
    // The logarithm is nearly straight between nodes, so its contours come out smooth.
    let grid = Grid { xs, ys, heights: densities.iter().map(|density| density.ln()).collect() };
    let region = |(level, height): (f64, f64)| {
        Mark::new(Shape::Region(grid.contour(height.ln())), Pen::series(0)).named(percentage(level))
    };
    let axis = |series: &Series, view: Stretch| Axis::new(series.name.label()).between(view.low, view.high);
    let margin = |series: &Series, view: Stretch| {
        let curve = series.trace(view);
        curve.points.iter().map(|(position, height)| (*position, height.min(curve.top))).collect()
    };
    let stage = if presenter.data(&terms.map(Term::clone)).is_some() { "posterior" } else { "prior" };
    let chart = Chart {
        legend_title: format!("Joint {stage} probability inside:").into(),
        margins: Some(Margins { x: margin(&x, x_view), y: margin(&y, y_view) }),
        ..Chart::new(axis(&x, x_view), axis(&y, y_view), LEVELS.into_iter().zip(heights).map(region).collect())
    };
    let spread = |series: &Series| {
        let [low, _, high] = series.quantiles(presenter.precision);
        format!("{} is between {low} and {high}", series.name.plain())
    };
    let alt = format!(
        "Contours of the joint {stage} of {} and {}, highest near {highest}. {} Each with probability 95%, {} and {}.",
        x.name.plain(),
        y.name.plain(),
        lean(&densities),
        spread(&x),
        spread(&y),
    );
    plotter.finish(Picture { chart, alt, view: None }, Some(method))
}

/// The height of the contour that holds `share` of the grid's total.
fn height_around(densities: &[f64], share: f64) -> f64 {
    let mut descending = densities.to_vec();
    descending.sort_by(|a, b| b.total_cmp(a));
    let mut left = share * descending.iter().sum::<f64>();
    let last = descending.iter().find(|density| {
        left -= **density;
        left <= 0.0
    });
    last.copied().unwrap_or(f64::MIN_POSITIVE)
}

/// Which way the contours lean, from the correlation on the grid.
fn lean(densities: &[f64]) -> &'static str {
    let total: f64 = densities.iter().sum();
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        densities
            .iter()
            .enumerate()
            .map(|(cell, density)| density * of((cell % CELLS) as f64, (cell / CELLS) as f64))
            .sum::<f64>()
            / total
    };
    let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
    match mean(&|x, y| (x - x0) * (y - y0)) / (mean(&|x, _| (x - x0).powi(2)) * mean(&|_, y| (y - y0).powi(2))).sqrt() {
        0.2.. => "The two tend to rise together.",
        ..-0.2 => "One tends to fall as the other rises.",
        _ => "They are nearly uncorrelated.",
    }
}
