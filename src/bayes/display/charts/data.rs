//! Plots of known values: histograms, tallies and scatter plots.

use super::overlay::Overlay;
use super::series::Series;
use super::{Picture, Plotter, Stretch};
use crate::bayes::display::{Output, Precision};
use crate::bayes::scope::{Evaluated, Place};
use crate::bayes::syntax::Expr;
use crate::plot::{Axis, Chart, Color, Label, Mark, Pen, Point, Shape, Spacing};
use crate::source::Diagnostic;
use crate::stats::Sample;

const MOST_BINS: f64 = 200.0;

/// Whole numbers that span no more than this get a bar each.
const MOST_BARS: f64 = 60.0;

/// The values of one argument, in increasing order.
struct Values {
    name: Label,
    sorted: Vec<f64>,
}

impl Values {
    fn read(plotter: Plotter, expr: &Expr) -> Evaluated<Self> {
        let mut sorted = finite(plotter, expr)?;
        if sorted.len() == 1 {
            return Err(Diagnostic::error(
                &expr.span,
                format!("`{}` is one known number, so there is nothing to plot", expr.text()),
            )
            .hint("give an unknown or a list of values; for an outcome before it was observed, write prior(y)"));
        }
        sorted.sort_by(f64::total_cmp);
        Ok(Self { name: plotter.presenter.notation(expr).label(), sorted })
    }

    fn at(&self, share: f64) -> f64 {
        self.sorted[(share * (self.sorted.len() - 1) as f64).round() as usize]
    }

    /// Everything, unless a few wild draws would squeeze the rest into one bin.
    fn bulk(&self) -> Stretch {
        let (all, most) = (Stretch::new((self.at(0.0), self.at(1.0))), Stretch::new((self.at(0.025), self.at(0.975))));
        if most.width() > 0.0 && all.width() > 8.0 * most.width() {
            most.padded(0.25).meet(all).unwrap_or(all)
        } else {
            all
        }
    }

    fn describe(&self, precision: Precision) -> String {
        let precision = precision.within(self.at(0.75) - self.at(0.25));
        let median = self.sorted[(self.sorted.len() - 1) / 2].midpoint(self.sorted[self.sorted.len() / 2]);
        let [least, median, most] = [self.at(0.0), median, self.at(1.0)].map(|x| precision.round(x).ascii());
        format!("{} values of {}, from {least} to {most}, with median {median}", self.sorted.len(), self.name.plain())
    }
}

fn finite(plotter: Plotter, expr: &Expr) -> Evaluated<Vec<f64>> {
    let values = plotter.presenter.scope.numbers(expr, Place::default())?.to_vec();
    if values.iter().all(|value| value.abs() < 1e300) {
        return Ok(values);
    }
    Err(Diagnostic::error(&expr.span, format!("`{}` has an infinite value, which cannot be plotted", expr.text()))
        .hint("leave it out, as in x[x < Inf]"))
}

/// With distributions over it, or with several samples, its heights are on the scale of a density.
pub fn histogram(plotter: Plotter, exprs: &[&Expr], mut laws: Vec<Series>) -> Evaluated<Output> {
    let samples = exprs.iter().map(|expr| Values::read(plotter, expr)).collect::<Evaluated<Vec<_>>>()?;
    let bulk = samples.iter().map(Values::bulk).fold(samples[0].bulk(), Stretch::join);
    let range = plotter.limits("xlim")?.unwrap_or(bulk);
    let bins = plotter.args.number("bins", "a whole number from 1 to 200", |bins| {
        bins.fract() == 0.0 && (1.0..=MOST_BINS).contains(&bins)
    })?;
    let is_whole = samples.iter().flat_map(|sample| &sample.sorted).all(|value| value.fract() == 0.0);
    let as_bars = is_whole && bins.is_none() && range.width() <= MOST_BARS;
    let edges = edges(range, bins.unwrap_or_else(|| usual_bins(&samples[0], range)), is_whole);
    let (is_scaled, is_alone) = (samples.len() + laws.len() > 1, samples.len() == 1);
    let mark = |(index, sample): (usize, &Values)| {
        let total = if is_scaled { sample.sorted.len() as f64 } else { 1.0 };
        let shape = if as_bars {
            Shape::Bars(
                Sample::of(sample.sorted.clone()).tally().into_iter().map(|(x, count)| (x, count / total)).collect(),
            )
        } else {
            let width = if is_scaled { edges[1] - edges[0] } else { 1.0 };
            Shape::Histogram {
                heights: counts(&sample.sorted, &edges).map(|count| count / total / width).collect(),
                edges: edges.clone(),
            }
        };
        Mark::new(shape, Pen::series(index)).named(if is_scaled { sample.name.clone() } else { Label::default() })
    };
    let heights = if !is_scaled {
        "Count"
    } else if as_bars {
        "Proportion"
    } else {
        "Density"
    };
    let x = Axis::new(if is_alone { samples[0].name.clone() } else { "Value".into() }).spaced(if is_whole {
        Spacing::Whole
    } else {
        Spacing::Linear
    });
    let y = Axis::new(heights).starting_at(0.0).spaced(if is_scaled { Spacing::Linear } else { Spacing::Whole });
    let mut chart = Chart::new(x, y, samples.iter().enumerate().map(mark).collect());
    let described = Vec::from_iter(samples.iter().map(|sample| sample.describe(plotter.presenter.precision)));
    let mut alt = format!("{} of {}.", if as_bars { "Bar chart" } else { "Histogram" }, described.join(", and of "));

    let method = laws.iter().map(|law| law.method).max();
    if !laws.is_empty() {
        laws.iter_mut().enumerate().for_each(|(index, law)| {
            law.pen = Pen::solid(Color::Series(samples.len() + index))
                .dashed(Pen::series(index + usize::from(law.law.is_discrete())).dash)
        });
        let focus = Stretch { low: edges[0], high: edges[edges.len() - 1] };
        let over = Overlay { subject: "Value".into(), focus, ..Overlay::among(laws) }.draw(plotter)?;
        let Stretch { low, high } = focus.join(Stretch::new(over.chart.extent().x));
        (chart.x.low, chart.x.high) = (Some(low), Some(high));
        chart.y.high = Some(chart.extent().y.1.max(over.chart.extent().y.1));
        chart.marks.extend(over.chart.marks);
        alt = format!("{alt} {}", over.alt);
    }
    let shown = if as_bars { range } else { Stretch { low: edges[0], high: edges[edges.len() - 1] } };
    if as_bars && chart.x.low.is_none() {
        chart.x = chart.x.between(shown.low - 0.6, shown.high + 0.6);
    }
    let outside = samples.iter().flat_map(|sample| &sample.sorted).filter(|value| !shown.holds(**value)).count();
    let note = (outside > 0).then(|| format!("Values beyond the ends of the axis: {outside}."));
    Ok(Output { note, ..plotter.finish(Picture { chart, alt, view: None }, method)? })
}

/// By Freedman and Diaconis's rule, but no fewer than by Sturges's.
fn usual_bins(sample: &Values, range: Stretch) -> f64 {
    let count = sample.sorted.len() as f64;
    let width = 2.0 * (sample.at(0.75) - sample.at(0.25)) / count.cbrt();
    (range.width() / width).min(50.0).max(count.log2() + 1.0)
}

/// Round edges, about `bins` steps apart. They fall between whole numbers if the values are whole.
pub fn edges(range: Stretch, bins: f64, is_whole: bool) -> Vec<f64> {
    let rough = (range.width() / bins).max(1e-12 * range.low.abs()).max(if is_whole { 1.0 } else { 1e-300 });
    let unit = 10_f64.powf(rough.log10().floor());
    let misfit = |step: &f64| (step / rough).ln().abs();
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|digit| digit * unit)
        .into_iter()
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
        .unwrap_or(unit);
    let (first, shift) = ((range.low / step + 1e-9).floor(), if is_whole { 0.5 } else { 0.0 });
    let count = (((range.high + shift) / step - 1e-9).ceil() - first).max(1.0) as usize;
    (0..=count).map(|index| (first + index as f64) * step - shift).collect()
}

/// A bin holds its left edge, and the last bin its right edge too.
pub fn counts(sorted: &[f64], edges: &[f64]) -> impl Iterator<Item = f64> {
    let hair = 1e-9 * (edges[1] - edges[0]);
    let below = move |index: usize| {
        sorted.partition_point(|value| *value < edges[index] + if index + 1 == edges.len() { hair } else { -hair })
    };
    (1..edges.len()).map(move |index| (below(index) - below(index - 1)) as f64)
}

/// How often each text occurs, in order of first appearance.
pub fn tally(plotter: Plotter, texts: &[String]) -> Evaluated<Output> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for text in texts {
        match counts.iter().position(|(own, _)| own == text) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MOST_BARS as usize => counts.push((text, 1)),
            None => {
                return Err(plotter.args.fault(
                    format!("this passes the limit of {MOST_BARS} different texts in a plot"),
                    "plot a column that names groups",
                ));
            }
        }
    }
    let name = plotter.presenter.notation(plotter.args.rest[0]);
    let listed = Vec::from_iter(counts.iter().map(|(text, count)| format!("{text} {count}")));
    let x = Axis::new(name.label())
        .spaced(Spacing::Categories(counts.iter().map(|(text, _)| Label::from(*text)).collect()));
    let bars = counts.iter().enumerate().map(|(index, (_, count))| (index as f64, *count as f64)).collect();
    let chart = Chart::new(
        x,
        Axis::new("Count").starting_at(0.0).spaced(Spacing::Whole),
        vec![Mark::new(Shape::Bars(bars), Pen::series(0))],
    );
    plotter.finish(
        Picture {
            chart,
            alt: format!("Bar chart of the counts of {}: {}.", name.plain(), listed.join(", ")),
            view: None,
        },
        None,
    )
}

pub fn scatter(plotter: Plotter) -> Evaluated<Output> {
    let exprs = [plotter.args.rest[0], plotter.args.rest[1]];
    let (xs, ys) = (finite(plotter, exprs[0])?, finite(plotter, exprs[1])?);
    if xs.len() != ys.len() {
        let message = format!(
            "vectors of different lengths: `{}` has {} and `{}` has {}",
            exprs[0].text(),
            xs.len(),
            exprs[1].text(),
            ys.len()
        );
        return Err(plotter.args.fault(message, "a scatter plot needs pairs; for two histograms, add overlay = TRUE"));
    }
    let (x, y) = (Values::read(plotter, exprs[0])?, Values::read(plotter, exprs[1])?);
    let (across, up) = (Sample::of(xs.clone()), Sample::of(ys.clone()));
    let points: Vec<Point> = xs.into_iter().zip(ys).collect();
    let products: f64 = points.iter().map(|(x, y)| (x - across.mean()) * (y - up.mean())).sum();
    let correlation = products / across.squares.unwrap_or(0.0).sqrt() / up.squares.unwrap_or(0.0).sqrt();
    let related =
        if correlation.is_finite() { format!(" Their correlation is {correlation:.2}.") } else { String::new() };
    let [x_words, y_words] = [&x, &y].map(|values| values.describe(plotter.presenter.precision));
    let alt = format!("Scatter plot of {y_words}, against {x_words}.{related}");
    let chart =
        Chart::new(Axis::new(x.name), Axis::new(y.name), vec![Mark::new(Shape::Points(points), Pen::series(0))]);
    plotter.finish(Picture { chart, alt, view: None }, None)
}
