//! `plot(prob(mu > 1), tau = ...)`: values as a known name varies.

use super::{Picture, Plotter};
use crate::bayes::scope::{Evaluated, Place, Scope};
use crate::bayes::syntax::Expr;
use crate::bayes::value::Value;
use crate::display::sweep::Sweep;
use crate::display::value::Writer;
use crate::display::{Output, Phrase};
use crate::plot::{Axis, Chart, Label, Mark, Pen, Point, Shape, Spacing};
use crate::source::Diagnostic;

/// One argument, at each swept value in increasing order.
struct Response {
    name: Phrase,
    /// All single numbers, or all intervals.
    values: Vec<(f64, Value)>,
}

pub fn plot(plotter: Plotter, sweep: &Sweep) -> Evaluated<Output> {
    let presenter = plotter.presenter;
    if sweep.values.len() < 2 {
        return Err(plotter
            .args
            .fault("a line needs at least two values", "write plot(mean(mu), tau = seq(0.1, 1, by = 0.1))"));
    }
    let scopes = sweep.scopes(presenter.scope).collect::<Evaluated<Vec<_>>>()?;
    let read = |expr: &&Expr| Response::read(plotter, expr, &sweep.values, &scopes);
    let mut responses = plotter.args.rest.iter().map(read).collect::<Evaluated<Vec<_>>>()?;
    plotter.rename(responses.iter_mut().map(|response| &mut response.name))?;

    let (swept, places) = (presenter.name(&sweep.name.text), &responses[0].values);
    let (first, last) = (places[0].0, places[places.len() - 1].0);
    // Values that go in ratio, such as 0.1, 1, 10 and 100, would crowd at one end of an even axis.
    let in_ratio = first > 0.0 && last > 30.0 * first && places[(places.len() - 1) / 2].0 < 0.15 * last;
    let x = Axis::new(swept.label()).between(first, last).spaced(if in_ratio { Spacing::Log } else { Spacing::Linear });
    let y = Axis::new(if let [only] = &responses[..] { only.name.label() } else { Label::default() });
    let [first, last] = [first, last].map(|end| presenter.precision.parameter(end).ascii());
    let described = Vec::from_iter(responses.iter().map(|response| response.describe(plotter)));
    let alt = format!("As {} goes from {first} to {last}, {}.", swept.plain(), described.join(", and "));
    let method = responses.iter().flat_map(|response| &response.values).map(|(_, value)| value.method()).max();
    plotter.finish(Picture { chart: Chart::new(x, y, marks(&responses)), alt, view: None }, method)
}

/// Lines and bands are counted apart, so that the first band has the colour of the first line.
fn marks(responses: &[Response]) -> Vec<Mark> {
    let mut counts = [0, 0];
    let mark = |response: &Response| {
        let shape = response.shape();
        let count = &mut counts[usize::from(matches!(shape, Shape::Band(..)))];
        *count += 1;
        let name = if responses.len() > 1 { response.name.label() } else { Label::default() };
        Mark::new(shape, Pen::series(*count - 1)).named(name)
    };
    responses.iter().map(mark).collect()
}

impl Response {
    fn read(plotter: Plotter, expr: &Expr, swept: &[f64], scopes: &[Scope]) -> Evaluated<Self> {
        let value = |(at, scope): (&f64, &Scope)| match scope.numeric(expr, Place::default())? {
            Value::Numbers(numbers, style) if numbers.scalar || style.is_interval() => {
                Ok((*at, Value::Numbers(numbers, style)))
            }
            other => Err(Diagnostic::error(
                &expr.span,
                format!("`{}` is {}, not one number or an interval", expr.text(), other.kind()),
            )
            .hint("give values such as mean(mu) and interval(mu), or one unknown alone")),
        };
        let mut values = swept.iter().zip(scopes).map(value).collect::<Evaluated<Vec<_>>>()?;
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { name: plotter.presenter.notation(expr).into(), values })
    }

    fn shape(&self) -> Shape {
        let line = |end: usize| -> Vec<Point> {
            self.values.iter().map(|(at, value)| (*at, value.estimates()[end].value)).collect()
        };
        if self.values[0].1.estimates().len() == 1 { Shape::Line(line(0)) } else { Shape::Band(line(0), line(1)) }
    }

    fn describe(&self, plotter: Plotter) -> String {
        let writer = Writer { precision: plotter.presenter.precision, padded: false };
        let [first, last] = [0, self.values.len() - 1].map(|index| writer.value(&self.values[index].1).plain());
        format!("{} goes from {first} to {last}", self.name.plain())
    }
}
