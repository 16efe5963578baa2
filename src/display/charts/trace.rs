//! `trace()`: the path of each chain.

use super::predictive::roughly;
use super::{Picture, Plotter, walk};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::Value;
use crate::display::diagnostics::{chains_behind, named};
use crate::display::{Notation, Output, Presenter};
use crate::language::{Word, decimal, say};
use crate::plot::{Axis, Chart, Color, Mark, Pen, Point, Shape, Spacing, Weight};
use crate::stats::law::Law;
use crate::stats::{CHAINS, Method, Term};

const MOST_PLOTS: usize = 12;
/// More draws of a chain would only be a smear, and a heavy one for the page.
const MOST_DRAWS: usize = 500;

pub fn trace(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    if let [only] = args.rest[..]
        && let Value::Chains(chains) = presenter.scope.value(only)?
    {
        return walk::trace(Plotter { presenter, args }, &chains);
    }
    let entries = named(presenter, &args.rest)?.concat();
    if entries.len() > MOST_PLOTS {
        let message = format!("this passes the limit of {MOST_PLOTS} trace plots at once");
        return Err(args.fault(message, "pick some entries, as in trace(theta[1:3])"));
    }
    let mut output = Output { method: Some(Method::Mcmc), ..Output::default() };
    for (name, term) in &entries {
        let plotter = Plotter { presenter, args };
        output.shown.extend(plotter.finish(picture(plotter, name, term)?, output.method)?.shown);
    }
    Ok(output)
}

fn picture(Plotter { presenter, args }: Plotter, name: &Notation, term: &Term) -> Evaluated<Picture> {
    let fits = chains_behind(presenter, args, std::slice::from_ref(term))?;
    let draws = args.answer(presenter.scope.inference.draws(term))?;
    let chains: Vec<&[f64]> = draws.chains().collect();
    let shown = chains[0].len().min(MOST_DRAWS);
    let point = |chain: usize, draw: usize| ((draw + 1) as f64, chains[chain][draw]);
    let line = |chain: usize| {
        let pen = Pen::solid(Color::Series(chain)).weighing(Weight::Thin);
        Mark::new(Shape::Line((0..shown).map(|draw| point(chain, draw)).collect()), pen)
            .named(say!(Chain, number = chain + 1))
    };
    let mut marks: Vec<Mark> = (0..CHAINS).map(line).collect();
    let divergent = fits.iter().flat_map(|fit| {
        let length = fit.run.draws() / CHAINS;
        fit.run.divergences.iter().map(move |position| (position / length, position % length))
    });
    let divergent: Vec<Point> =
        divergent.filter(|(_, draw)| *draw < shown).map(|(chain, draw)| point(chain, draw)).collect();
    let diverged = if divergent.is_empty() {
        String::new()
    } else {
        format!(" {}", say!(AltDivergentDraws, count = divergent.len()))
    };
    if !divergent.is_empty() {
        marks.push(Mark::new(Shape::Points(divergent), Pen::solid(Color::Ink)).named(Word::Divergent));
    }
    let [low, high] = [0.025, 0.975].map(|p| draws.quantile(p));
    let [low, high] = [low, high].map(|x| roughly(presenter, x, high - low));
    let alt = say!(
        AltTrace,
        name = name.plain(),
        shown,
        chains = CHAINS,
        low,
        high,
        r_hat = decimal(&format!("{:.2}", draws.diagnostics().r_hat)),
        diverged
    );
    let title = if shown < chains[0].len() { say!(FirstDraws, shown, all = chains[0].len()) } else { say!(Draw) };
    let x = Axis::new(title).spaced(Spacing::Whole).between(0.0, shown as f64);
    Ok(Picture::new(Chart::new(x, Axis::new(name.label()), marks), alt))
}
