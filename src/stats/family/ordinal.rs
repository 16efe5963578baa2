//! Ordered categories, as the stretches between cut points on which a hidden variable falls.

use super::Family;
use crate::stats::term::{Binary, Unary};
use crate::stats::{Dist, Term};

/// The categories 1, 2, … of a logistic variable about `eta`. The cut points must be increasing.
pub fn ordered_logit(eta: &Term, cuts: &[Term]) -> Dist {
    let ln_below = |x: Term| Term::unary(Unary::LnInvLogit, x);
    // This factor of each chance does not hold `eta`, so all the rows share it.
    let ln_width =
        |from: &Term, to: &Term| Term::unary(Unary::Ln1mExp, Term::binary(Binary::Min, from - to, 0.0.into()));
    let middle = cuts.array_windows().map(|[from, to]| ln_below(to - eta) + ln_below(eta - from) + ln_width(from, to));
    let (first, last) = (ln_below(&cuts[0] - eta), ln_below(eta - &cuts[cuts.len() - 1]));
    categories([first].into_iter().chain(middle).chain([last]).collect())
}

/// Likewise of a normal variable.
pub fn ordered_probit(eta: &Term, cuts: &[Term]) -> Dist {
    let hidden = Dist::new(Family::Normal, [eta.clone(), 1.0.into()]);
    let ends = [&[f64::NEG_INFINITY.into()], cuts, &[f64::INFINITY.into()]].concat();
    categories(ends.array_windows().map(|[from, to]| hidden.ln_chance_between(from, to)).collect())
}

fn categories(ln_chances: Vec<Term>) -> Dist {
    let values = (1..=ln_chances.len()).map(|k| Term::Const(k as f64));
    Dist::new(Family::Discrete, values.chain(ln_chances.into_iter().map(|ln| Term::unary(Unary::Exp, ln))))
}
