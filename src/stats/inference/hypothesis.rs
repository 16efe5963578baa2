//! How much the data favour a hypothesis.

use super::Inference;
use crate::stats::family::LINE;
use crate::stats::term::{Binary, Shape, same};
use crate::stats::{Answer, Estimate, Fault, Term, VarId};

impl Inference {
    /// Posterior odds over prior odds. For one value of a continuous term it is the ratio of the
    /// densities there, which holds also when unknowns that the term does not use have flat priors.
    pub fn bayes_factor(&self, event: &Term) -> Answer<Estimate> {
        let before = self.prior(event);
        let ln = match point(event) {
            Some((term, value, asserted)) if self.probability(&self.prior(&equal(&term, value)))?.value == 0.0 => {
                let [after, before] = [&term, &self.prior(&term)].map(|term| self.marginal(term).ln_density(value));
                if matches!(before, Ok(Estimate { value: f64::INFINITY, .. })) {
                    let collapse = self.collapse(&term, value).ok_or(Fault::NoFactor)?;
                    return self.bayes_factor(&if asserted { collapse } else { collapse.complement() });
                }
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

    /// The event that a scale is 0, if that would pin the term to the value, as a hierarchy's
    /// scale pins the difference of two groups. Where the term's prior density is infinite for that
    /// reason, the two hypotheses are one: as the term nears the value, the scale nears 0.
    fn collapse(&self, term: &Term, value: f64) -> Option<Term> {
        let model = self.model();
        let scales =
            model.ancestry(term.variables()).into_iter().filter(|id| !term.uses(*id) && self.support(*id).0 == 0.0);
        let pins = |scale: &VarId| {
            let at_zero = |id| (id == *scale).then_some(Term::Const(0.0));
            let pinned = term.substitute(&|id| {
                let [mean, precision] = model.variables[&id].gaussian().filter(|_| self.support(id) == LINE)?;
                (precision.substitute(&at_zero) == Term::Const(f64::INFINITY)).then_some(mean)
            });
            pinned
                .substitute(&at_zero)
                .affine()
                .is_some_and(|line| line.slopes.is_empty() && same(line.constant, value))
        };
        match Vec::from_iter(scales.filter(pins))[..] {
            [scale] => Some(equal(&Term::Var(scale), 0.0)),
            _ => None,
        }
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
