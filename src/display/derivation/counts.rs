//! Beta and Dirichlet priors, to which the data add counts.

use super::{Board, Share, Update, power, wide_separator};
use crate::display::expression::tuple;
use crate::display::phrase::sentence;
use crate::display::{Notation, Shown};
use crate::language::Word;
use crate::stats::{Dist, Family};

/// A longer product shows only its first two factors and its last.
const MOST_FACTORS: usize = 4;

pub fn beta(board: &Board, posterior: &Dist) -> Option<Vec<Shown>> {
    let shapes =
        |dist: &Dist| if dist.family == Family::Uniform { Some([1.0, 1.0]) } else { dist.numbers()?.try_into().ok() };
    let ([a, b], [a1, b1]) = (shapes(board.prior())?, shapes(posterior)?);
    let (successes, failures) = (a1 - a, b1 - b);
    let x = &board.x;
    let kernel = |first: f64, second: f64, less: &str| {
        let [first, second] = [first, second].map(|exponent| format!("{}{less}", board.number(exponent)));
        format!("{} (1 - {x})^{{{second}}}", power(x, &first))
    };
    let [a_sum, b_sum] =
        [(a, successes), (b, failures)].map(|(own, added)| format!("{} + {}", board.number(own), board.number(added)));
    let update = Update {
        data: sentence!(
            ListEnd,
            first = board.several(successes, Word::Successes),
            last = board.several(failures, Word::Failures)
        ),
        prior: kernel(a, b, " - 1"),
        likelihood: kernel(successes, failures, ""),
        kernel: format!("&= {} (1 - {x})^{{{b_sum} - 1}}", power(x, &format!("{a_sum} - 1"))),
        family: Word::ABeta,
        working: Vec::new(),
        sums: Some(format!(r"\operatorname{{Beta}}({a_sum}{}{b_sum})", wide_separator())),
    };
    let average = proportion(board, x, (a, a + b), (successes, successes + failures));
    Some([board.write(update, posterior), average.unwrap_or_default()].concat())
}

pub fn dirichlet(board: &Board) -> Option<Vec<Shown>> {
    let posterior = board.presenter.scope.inference.named_posterior(board.id).ok()??;
    let (Family::Entry(_, slot), before, after) = (posterior.family, board.prior().numbers()?, posterior.numbers()?)
    else {
        return None;
    };
    let vector = board.presenter.name(&board.presenter.scope.origin(board.id)?.name);
    let entry = |index: usize| vector.clone().indexed(Notation::sign(&(index + 1).to_string()));
    let counts: Vec<f64> = after.iter().zip(&before).map(|(after, before)| after - before).collect();
    let last = counts.len() - 1;
    let listed = |separator: &str, dots: &str, write: &dyn Fn(usize) -> String| match counts.len() {
        ..=MOST_FACTORS => Vec::from_iter((0..=last).map(write)).join(separator),
        _ => [write(0), write(1), dots.to_owned(), write(last)].join(separator),
    };
    let product = |exponent: &dyn Fn(usize) -> String| {
        listed(r" \, ", r"\cdots", &|index| power(&entry(index), &exponent(index)).to_string())
    };
    let sum = |index: usize| format!("{} + {}", board.number(before[index]), board.number(counts[index]));
    let update = Update {
        data: sentence!(TheCounts, counts = tuple(&counts, |count| board.number(*count).into())),
        prior: product(&|index| format!("{} - 1", board.number(before[index]))),
        likelihood: product(&|index| board.number(counts[index]).to_string()),
        kernel: format!("&= {}", product(&|index| format!("{} - 1", sum(index)))),
        family: Word::ADirichlet,
        working: Vec::new(),
        sums: Some(format!(r"\operatorname{{Dirichlet}}({})", listed(&wide_separator(), r"\ldots", &sum))),
    };
    let average =
        proportion(board, &entry(slot), (before[slot], before.iter().sum()), (counts[slot], counts.iter().sum()));
    let whole = Board { x: vector.clone(), y: board.y.clone(), spelling: board.spelling.clone(), ..*board };
    Some([whole.write(update, &posterior), average.unwrap_or_default()].concat())
}

/// The mean of a proportion, from a count out of a total in the prior and in the data.
fn proportion(board: &Board, x: &Notation, prior: (f64, f64), data: (f64, f64)) -> Option<Vec<Shown>> {
    let share = |(count, size): (f64, f64), name| Share {
        weight: board.fraction(size, prior.1 + data.1),
        value: board.fraction(count, size),
        name,
    };
    let weights = board.worth(prior.1, data.1, Word::Trials);
    board
        .average(x, board.id, &weights, [share(prior, Word::PriorMean), share(data, Word::SampleProportion)])
        .filter(|_| data.1 > 0.0)
}
