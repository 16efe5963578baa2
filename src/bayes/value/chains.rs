//! Markov chains that are run to be looked at.

use std::rc::Rc;

use super::{Array, Style, Value};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::source::{Diagnostic, Span};
use crate::stats::walk::Walk;
use crate::stats::{Estimate, Method, Term};

#[derive(Clone, Debug)]
pub struct Chains {
    pub coordinates: Rc<[Coordinate]>,
    /// One for each width of proposal.
    pub walks: Vec<Rc<Walk>>,
}

/// One of the numbers that a chain moves.
#[derive(Debug)]
pub struct Coordinate {
    /// The argument that named it, and which entry of that it is.
    pub expr: Expr,
    pub entry: Option<String>,
    pub term: Term,
}

impl Coordinate {
    pub fn name(&self) -> String {
        self.entry.iter().fold(self.expr.text(), |name, entry| format!("{name}[{entry}]"))
    }
}

impl Chains {
    /// The only walk.
    pub fn walk(&self, at: &Span) -> Evaluated<&Walk> {
        match &self.walks[..] {
            [only] => Ok(only),
            several => Err(Diagnostic::error(at, format!("these are {} chains, one for each width", several.len()))
                .hint("pick one with brackets, as in chain[1]")),
        }
    }

    /// `chain[2]`, counted from 1.
    pub fn numbered(&self, number: f64, at: &Span) -> Evaluated {
        let walk = (number.fract() == 0.0 && number >= 1.0).then(|| self.walks.get(number as usize - 1)).flatten();
        let hint = "brackets pick the chain of one width; for one draw, name the unknown first, as in chain.p[5]";
        let walk = walk.ok_or_else(|| {
            Diagnostic::error(at, format!("there is no chain {number} among these {}", self.walks.len())).hint(hint)
        })?;
        Ok(Value::Chains(Self { coordinates: self.coordinates.clone(), walks: vec![walk.clone()] }))
    }

    /// The draws of the unknown with this name, or of the only one.
    pub fn draws(&self, name: Option<&str>, at: &Span) -> Evaluated {
        let names = Vec::from_iter(self.coordinates.iter().map(Coordinate::name));
        let place = name.map_or((names.len() == 1).then_some(0), |name| names.iter().position(|own| own == name));
        let place = place.ok_or_else(|| {
            Diagnostic::error(at, format!("this chain has draws of {}", names.join(", ")))
                .hint(format!("pick one, as in chain[\"{}\"]", names[0]))
        })?;
        let draws = self.walk(at)?.draws(place).into_iter().map(|draw| Estimate::new(draw, Method::Mcmc));
        Ok(Value::Numbers(Array::vector(draws), Style::Plain))
    }
}
