//! Plots of known values: tallies, scatter plots and lines.

use super::{Picture, Plotter, Stretch};
use crate::bayes::scope::{Evaluated, Place};
use crate::bayes::syntax::Expr;
use crate::display::{Output, Phrase, Precision};
use crate::plot::{Axis, Chart, Label, Mark, Pen, Point, Shape, Spacing, Weight};
use crate::source::Diagnostic;
use crate::stats::Sample;

const MOST_TEXTS: usize = 60;

/// The values of one argument, in increasing order.
pub struct Values {
    /// For the axis.
    pub subject: Label,
    /// For the legend, unless `labels` gives another.
    pub name: Phrase,
    pub sorted: Vec<f64>,
}

impl Values {
    pub fn read(plotter: Plotter, expr: &Expr) -> Evaluated<Self> {
        let mut sorted = finite(plotter, expr)?;
        if sorted.len() == 1 {
            return Err(Diagnostic::error(
                &expr.span,
                format!("`{}` is one known number, so there is nothing to plot", expr.text()),
            )
            .hint("give an unknown or a list of values; for an outcome before it was observed, write prior(y)"));
        }
        sorted.sort_by(f64::total_cmp);
        let name = plotter.presenter.notation(expr);
        Ok(Self { subject: name.label(), name: name.into(), sorted })
    }

    pub fn at(&self, share: f64) -> f64 {
        self.sorted[(share * (self.sorted.len() - 1) as f64).round() as usize]
    }

    /// Everything, unless a few wild draws would squeeze the rest into one bin.
    pub fn bulk(&self) -> Stretch {
        let (all, most) = (Stretch::new((self.at(0.0), self.at(1.0))), Stretch::new((self.at(0.025), self.at(0.975))));
        if most.width() > 0.0 && all.width() > 8.0 * most.width() {
            most.padded(0.25).meet(all).unwrap_or(all)
        } else {
            all
        }
    }

    pub fn describe(&self, precision: Precision) -> String {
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

/// How often each text occurs, in order of first appearance.
pub fn tally(plotter: Plotter, texts: &[String]) -> Evaluated<Output> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for text in texts {
        match counts.iter().position(|(own, _)| own == text) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MOST_TEXTS => counts.push((text, 1)),
            None => {
                return Err(plotter.args.fault(
                    format!("this passes the limit of {MOST_TEXTS} different texts in a plot"),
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
    let titled = |values: Values, option: &str| match plotter.title(option) {
        Some(title) => Values { name: title.plain().into(), ..values },
        None => values,
    };
    let (x, y) = (titled(Values::read(plotter, exprs[0])?, "xlab"), titled(Values::read(plotter, exprs[1])?, "ylab"));
    let (across, up) = (Sample::of(xs.clone()), Sample::of(ys.clone()));
    let points: Vec<Point> = xs.into_iter().zip(ys).collect();
    let products: f64 = points.iter().map(|(x, y)| (x - across.mean()) * (y - up.mean())).sum();
    let correlation = products / across.squares.unwrap_or(0.0).sqrt() / up.squares.unwrap_or(0.0).sqrt();
    let related =
        if correlation.is_finite() { format!(" Their correlation is {correlation:.2}.") } else { String::new() };
    let [x_words, y_words] = [&x, &y].map(|values| values.describe(plotter.presenter.precision));
    let alt = format!("Scatter plot of {y_words}, against {x_words}.{related}");
    let mark = if plotter.flag("line")? { joined(points) } else { Mark::new(Shape::Points(points), Pen::series(0)) };
    let chart = Chart::new(Axis::new(x.subject), Axis::new(y.subject), vec![mark]);
    plotter.finish(Picture { chart, alt, view: None }, None)
}

/// `plot(x, line = TRUE)`: the values in their order.
pub fn sequence(plotter: Plotter) -> Evaluated<Output> {
    let expr = plotter.args.rest[0];
    let values = Values::read(plotter, expr)?;
    let points = (1..).map(f64::from).zip(finite(plotter, expr)?).collect();
    let alt = format!("Line through {}, in their order.", values.describe(plotter.presenter.precision));
    let chart = Chart::new(Axis::new("Index").spaced(Spacing::Whole), Axis::new(values.subject), vec![joined(points)]);
    plotter.finish(Picture { chart, alt, view: None }, None)
}

fn joined(points: Vec<Point>) -> Mark {
    let weight = if points.len() > 100 { Weight::Thin } else { Weight::Normal };
    Mark::new(Shape::Line(points), Pen::series(0).weighing(weight))
}
