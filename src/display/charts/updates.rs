//! `updates()`: the posterior after each observation in turn.

use super::Plotter;
use super::overlay::Overlay;
use super::series::Series;
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::Value;
use crate::display::{Output, Phrase, Presenter};
use crate::plot::{Color, Dash, Pen, Weight};
use crate::stats::{Dist, Factor, Fault, Observation, Sample, Term};

/// Of more observations, a selection is drawn: the early ones, which change the most, and then ever fewer.
const MOST_STEPS: usize = 20;
const MOST_NAMED: usize = 8;

/// One observation: a value, or a vector of multinomial counts.
type Step = (Dist, Vec<f64>);

pub fn updates(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let (plotter, expr) = (Plotter { presenter, args }, args.expr("x"));
    let term = plotter.one_unknown(&args.value("x")?, expr)?;
    let steps = steps(plotter, &term)?;
    let counts = checkpoints(steps.len());
    let mut series = Vec::new();
    for (index, count) in [0].into_iter().chain(counts.iter().copied()).enumerate() {
        let inference =
            presenter.scope.inference.with_data(observations(&steps[..count]).into_iter().map(Factor::from));
        let (name, pen) = match index {
            0 => ("0 (prior)".to_owned(), Pen::solid(Color::GREY).dashed(Dash::Dashed)),
            _ if count == steps.len() => (count.to_string(), Pen::solid(Color::Step(1.0)).weighing(Weight::Bold)),
            _ => (count.to_string(), Pen::step(index - 1, counts.len()).dashed(Dash::Solid)),
        };
        match Series::of(&inference, &term, name.into(), pen) {
            // Under a flat prior the first few observations may not make a distribution.
            Err(Fault::Improper(_) | Fault::Inaccurate | Fault::NotConverged(_)) if count < steps.len() => {}
            found => series.push(args.answer(found)?),
        }
    }
    let method = series.iter().map(|series| series.method).max();
    let overlay = Overlay {
        subject: presenter.notation(expr).into(),
        legend_title: Phrase::from("After observation:"),
        named_every: series.len().div_ceil(MOST_NAMED),
        ..Overlay::about_last(series)
    };
    let note =
        (counts.len() < steps.len()).then(|| format!("{} of the {} updates are drawn.", counts.len(), steps.len()));
    Ok(plotter.finish(overlay.draw(plotter)?, method)?.noting(note))
}

/// The observations that inform `term`, in the order written.
fn steps(plotter: Plotter, term: &Term) -> Evaluated<Vec<Step>> {
    let (args, scope) = (plotter.args, plotter.presenter.scope);
    let mut steps = Vec::new();
    for name in plotter.presenter.observed(std::slice::from_ref(term)) {
        let Value::Numbers(values, _) = scope.name(name, &args.call.span)? else {
            return Err(args.fault(
                format!("updates() takes the values one by one, but `{name}` is known only by summaries"),
                "give the values, as a list or from csv()",
            ));
        };
        let (dists, values) = (scope.distribution(name)?.dists, values.iter().map(|estimate| estimate.value));
        if dists[0].entries() > 1 {
            steps.push((dists[0].clone(), values.collect()));
        } else {
            steps.extend(values.enumerate().map(|(index, value)| (dists.at(index).clone(), vec![value])));
        }
    }
    let bears = plotter.presenter.bearing_on(std::slice::from_ref(term));
    steps.retain(|(dist, _)| bears(dist));
    if steps.is_empty() {
        return Err(args.fault(
            format!("no data inform `{}`, so there is nothing to update", args.expr("x").text()),
            "observe an outcome, as in y = [1, 0, 1]",
        ));
    }
    Ok(steps)
}

fn checkpoints(total: usize) -> Vec<usize> {
    let count = total.min(MOST_STEPS);
    let spaced = |index: usize| (total as f64).powf(index as f64 / count as f64).round() as usize;
    (1..=count).map(|index| spaced(index).clamp(index, total - (count - index))).collect()
}

/// Neighbours that share a distribution make one observation.
fn observations(steps: &[Step]) -> Vec<Observation> {
    let runs = steps.chunk_by(|a, b| a.0 == b.0 && a.0.entries() == 1);
    let values = |run: &[Step]| Vec::from_iter(run.iter().flat_map(|step| step.1.iter().copied()));
    runs.map(|run| Observation { dist: run[0].0.clone(), sample: Sample::of(values(run)) }).collect()
}
