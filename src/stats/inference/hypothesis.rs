//! How much the data favour a hypothesis.

use super::Inference;
use crate::stats::term::{Binary, Shape};
use crate::stats::{Answer, Estimate, Fault, Term};

impl Inference {
    /// Posterior odds over prior odds. For one value of a continuous term it is the ratio of the
    /// densities there, which holds also when unknowns that the term does not use have flat priors.
    pub fn bayes_factor(&self, event: &Term) -> Answer<Estimate> {
        let before = self.prior(event);
        let ln = match point(event) {
            Some((term, value, asserted)) if self.probability(&self.prior(&equal(&term, value)))?.value == 0.0 => {
                let [after, before] = [&term, &self.prior(&term)].map(|term| self.marginal(term).ln_density(value));
                if asserted { difference(after?, before?) } else { difference(before?, after?) }
            }
            _ => {
                let before = Some(self.ln_odds(&before)?).filter(|odds| odds.value.is_finite());
                difference(self.ln_odds(event)?, before.ok_or(Fault::NoFactor)?)
            }
        };
        let factor = ln.value.exp();
        if factor.is_finite() { Ok(Estimate::derived(factor, [(ln, factor)])) } else { Err(Fault::NoFactor) }
    }

    fn ln_odds(&self, event: &Term) -> Answer<Estimate> {
        let ln_chance = |event: &Term| match self.probability(event)? {
            Estimate { below: Some(_), .. } => Err(Fault::BeyondDraws),
            chance => Ok(chance.ln()),
        };
        Ok(difference(ln_chance(event)?, ln_chance(&event.complement())?))
    }
}

fn equal(term: &Term, value: f64) -> Term {
    Term::binary(Binary::Equal, term.clone(), value.into())
}

/// The term and value of a hypothesis `x == value`, and `false` if it is `x != value`.
fn point(event: &Term) -> Option<(Term, f64, bool)> {
    match event.shape()? {
        Shape::Binary(Binary::Equal, [x, Term::Const(value)] | [Term::Const(value), x]) => {
            Some((x.clone(), *value, true))
        }
        Shape::Binary(Binary::Equal, [a, b]) => Some((a - b, 0.0, true)),
        Shape::Binary(Binary::Sub, [_, opposite]) => {
            point(opposite).map(|(term, value, asserted)| (term, value, !asserted))
        }
        _ => None,
    }
}

fn difference(a: Estimate, b: Estimate) -> Estimate {
    Estimate::derived(a.value - b.value, [(a, 1.0), (b, 1.0)])
}
