//! Discrete and mixture priors, whose weights the data change.

use super::Board;
use crate::bayes::value::Value;
use crate::display::distribution::{named, updated_parts};
use crate::display::phrase::{phrase, sentence};
use crate::display::value::Writer;
use crate::display::{Phrase, Quantity, Shown, Tabular};
use crate::language::Word;
use crate::stats::Term;
use crate::stats::law::likely_atoms;

const MOST_ROWS: usize = 50;

/// The logarithm of a likelihood that a float, or a reader, can still make sense of.
const FAINTEST: f64 = -230.0;

/// One of the cases that the prior weighs.
struct Case {
    name: Phrase,
    weight: f64,
    ln_likelihood: f64,
    mean: Option<f64>,
}

pub fn finite(board: &Board) -> Option<Vec<Shown>> {
    let prior = board.prior().known_law()?;
    let values = likely_atoms(&*prior, 0.0).ok()?;
    let case = |value: &f64| Case {
        name: board.number(*value).into(),
        weight: prior.density(*value),
        ln_likelihood: board.component.factors.iter().map(|factor| factor.ln_density_at(&|_| *value)).sum(),
        mean: Some(*value),
    };
    let cases: Vec<Case> = (values.len() <= MOST_ROWS).then(|| values.iter().map(case).collect())?;
    let opening = sentence!(WeighEachValue, x = board.x.clone());
    let (table, weights) = weigh(board, opening, board.x.clone().into(), &cases);
    Some([table, average(board, Word::AverageOfValues, &cases, &weights).unwrap_or_default()].concat())
}

pub fn mixture(board: &Board) -> Option<Vec<Shown>> {
    let parts = updated_parts(board.presenter, board.id).ok()?.filter(|parts| parts.len() <= MOST_ROWS)?;
    let (prior, speller) = (board.prior(), board.speller());
    let case = |(index, weight): (usize, f64)| Case {
        name: phrase![
            speller.part(index).component(&prior.parts[index]),
            " → ",
            speller.part(index).component(&parts[index].posterior)
        ],
        weight,
        ln_likelihood: parts[index].ln_evidence,
        mean: parts[index].posterior.known_law().and_then(|law| law.mean().ok()),
    };
    let cases: Vec<Case> = prior.numbers()?.into_iter().enumerate().map(case).collect();
    let opening = Word::WeighEachPart;
    let (table, weights) = weigh(board, opening.into(), Word::Part.into(), &cases);
    let posterior = speller.write(&named(board.presenter, &Term::Var(board.id)).ok()??);
    let result = vec![
        Shown::Prose(Word::AgainAMixture.into()),
        Shown::Formula(format!(r"{} \mid {} \sim {posterior}", board.x, board.y)),
    ];
    Some([table, result, average(board, Word::AverageOfParts, &cases, &weights).unwrap_or_default()].concat())
}

/// Bayes's rule as a table, and the new weights.
fn weigh(board: &Board, opening: Phrase, heading: Phrase, cases: &[Case]) -> (Vec<Shown>, Vec<f64>) {
    let best = cases.iter().map(|case| case.ln_likelihood).fold(f64::NEG_INFINITY, f64::max);
    // Summaries fix the likelihood only up to a constant.
    let is_relative = best.abs() > -FAINTEST || board.component.factors.iter().any(|factor| factor.points().is_none());
    let priors: Vec<f64> = cases.iter().map(|case| case.weight).collect();
    let likelihoods: Vec<f64> =
        cases.iter().map(|case| (case.ln_likelihood - if is_relative { best } else { 0.0 }).exp()).collect();
    let products: Vec<f64> = priors.iter().zip(&likelihoods).map(|(prior, likelihood)| prior * likelihood).collect();
    let total: f64 = products.iter().sum();
    let is_open = cases.iter().filter(|case| case.weight > 0.0 && case.ln_likelihood.is_finite()).count() > 1;
    let most = if is_open { 1.0_f64.next_down() } else { 1.0 };
    let posteriors: Vec<f64> = products.iter().map(|product| (product / total).min(most)).collect();

    let mut rows: Vec<Vec<Phrase>> =
        cases.iter().map(|case| vec![case.name.clone()]).chain([vec![Word::Total.into()]]).collect();
    for (column, sum) in
        [(&priors, Some(1.0)), (&likelihoods, None), (&products, Some(total)), (&posteriors, Some(1.0))]
    {
        let values: Vec<Value> = column.iter().copied().chain(sum).map(Value::exact).collect();
        let quantity = if sum == Some(1.0) { Quantity::Probability } else { Quantity::Computed };
        let cells = Writer { precision: board.presenter.precision.of(quantity), padded: true }.column(values.iter());
        rows.iter_mut().zip(cells.into_iter().chain([Phrase::default()])).for_each(|(row, cell)| row.push(cell));
    }
    let head = [heading]
        .into_iter()
        .chain([Word::Prior, Word::Likelihood, Word::Product, Word::Posterior].map(Phrase::from))
        .collect();
    let opening = if is_relative { sentence!(OnlyRatiosMatter, opening) } else { sentence!(BeforeTable, opening) };
    (vec![Shown::Prose(opening), Shown::Table(Tabular::new(head, rows, 1))], posteriors)
}

fn average(board: &Board, opening: Word, cases: &[Case], weights: &[f64]) -> Option<Vec<Shown>> {
    let marginal = board.presenter.scope.inference.marginal(&Term::Var(board.id));
    let mean = board.presenter.precision.locating(&*marginal.law().ok()?).round(marginal.mean().ok()?.value);
    let term = |(case, weight): (&Case, &f64)| {
        Some(format!(r"{} \times {}", board.presenter.precision.round(*weight), board.factor(case.mean?)))
    };
    let mut terms = cases.iter().zip(weights).map(term).collect::<Option<Vec<_>>>()?;
    if terms.len() > 3 {
        terms.splice(1..terms.len() - 1, [r"\cdots".to_owned()]);
    }
    let formula = format!(r"\operatorname{{E}}({} \mid {}) = {} = {mean}", board.x, board.y, terms.join(" + "));
    Some(vec![Shown::Prose(opening.into()), Shown::Formula(formula)])
}
