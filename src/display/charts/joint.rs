//! `plot(mu, tau)`: contours of a joint density, with the marginals along the edges.

use super::series::Series;
use super::surface::Surface;
use super::{Picture, Plotter, Stretch, walk};
use crate::bayes::scope::Evaluated;
use crate::display::expression::percentage;
use crate::display::{Output, Rounded};
use crate::language::{self, Word, say};
use crate::plot::{Axis, Chart, Margins, Mark, Pen, Point, Shape};
use crate::stats::Term;

const LEVELS: [f64; 3] = [0.5, 0.8, 0.95];

/// Whether the two are single continuous unknowns of one joint distribution.
pub fn suits(plotter: Plotter, x: &[Term], y: &[Term]) -> bool {
    let ([x], [y]) = (x, y) else { return false };
    let is_continuous = |term: &Term| !plotter.presenter.scope.is_discrete(term) && !term.is_event();
    x != y && plotter.presenter.is_prior(x) == plotter.presenter.is_prior(y) && is_continuous(x) && is_continuous(y)
}

/// One of the two unknowns.
struct Side {
    series: Series,
    view: Stretch,
}

pub fn plot(plotter: Plotter, terms: [&Term; 2]) -> Evaluated<Output> {
    let presenter = plotter.presenter;
    let (x, y) = (Side::new(plotter, 0, terms[0])?, Side::new(plotter, 1, terms[1])?);
    let surface = plotter.args.answer(Surface::new(&presenter.scope.inference, terms, [x.view, y.view]))?;
    let in_view = x.share_in_view() * y.share_in_view();
    let region =
        |level: f64| Mark::new(Shape::Region(surface.region(level / in_view)), Pen::series(0)).named(percentage(level));
    let (legend, joint) = match presenter.data(&terms.map(Term::clone)) {
        Some(_) => (Word::JointPosteriorInside, Word::AltJointPosterior),
        None => (Word::JointPriorInside, Word::AltJointPrior),
    };
    let chart = Chart {
        legend_title: match presenter.scope.inference.model().data().next() {
            Some(_) => legend.into(),
            None => Word::JointInside.into(),
        },
        margins: Some(Margins { x: x.margin(), y: y.margin() }),
        ..Chart::new(x.axis(), y.axis(), LEVELS.map(region).into())
    };
    let lean = match surface.correlation {
        0.2.. => Word::AltRiseTogether,
        ..-0.2 => Word::AltOneFalls,
        _ => Word::AltUncorrelated,
    };
    let (names, peak) = (language::list([&x, &y].map(|side| side.series.name.plain())), surface.peak());
    let (peak, spreads) =
        (language::list([x.near(peak.0), y.near(peak.1)]), language::list([x.spread(plotter), y.spread(plotter)]));
    let alt = say!(AltContours, joint, names, peak, lean, spreads);
    let mut picture = Picture::new(chart, alt);
    let note = walk::add_path(plotter, terms, &mut picture)?;
    Ok(plotter.finish(picture, Some(surface.method))?.noting(note))
}

impl Side {
    fn new(Plotter { presenter, args }: Plotter, position: usize, term: &Term) -> Evaluated<Self> {
        let name = presenter.notation(args.rest[position]).into();
        let series = args.answer(Series::of(&presenter.scope.inference, term, name, Pen::series(0)))?;
        Ok(Self { view: series.bulk.framed(series.support()), series })
    }

    fn share_in_view(&self) -> f64 {
        self.series.law.between(self.view.low, self.view.high)
    }

    fn axis(&self) -> Axis {
        Axis::new(self.series.name.label()).between(self.view.low, self.view.high)
    }

    fn margin(&self) -> Vec<Point> {
        let curve = self.series.trace(self.view);
        curve.points.iter().map(|(position, height)| (*position, height.min(curve.top))).collect()
    }

    /// With no more digits than a grid can tell.
    fn near(&self, value: f64) -> String {
        let place = (self.view.width() / 10.0).log10().floor() as i32;
        format!("{} = {}", self.series.name.plain(), Rounded::fixed(value, place).ascii())
    }

    fn spread(&self, plotter: Plotter) -> String {
        let [low, _, high] = self.series.quantiles(plotter.presenter.precision);
        say!(AltBetween, name = self.series.name.plain(), low, high)
    }
}
