//! Data of which some are only bounds. Each such entry is an unknown that lies beyond its bound.

use std::rc::Rc;

use super::{Evaluated, Scope, brief};
use crate::bayes::check::Node;
use crate::bayes::syntax::{Call, Relation};
use crate::bayes::value::Array;
use crate::source::Diagnostic;
use crate::stats::{Dist, Side};

/// For each entry of some data, the bound that it lies beyond, unless it was seen exactly.
pub type Censoring = Rc<[Option<(Side, f64)>]>;

impl Scope<'_> {
    /// Keeps the bounds of the name whose value this call of `censored` is.
    pub(in crate::bayes) fn censor(&self, call: &Call, censoring: Censoring) -> Evaluated<()> {
        let is_its_value = |node: &&Node| {
            let own = node.whole(Relation::Value).and_then(|statement| statement.value.call());
            own.is_some_and(|own| own.span == call.span) && !node.draws.is_empty()
        };
        let node = self.checked.nodes.iter().find(is_its_value).ok_or_else(|| {
            Diagnostic::error(&call.span, "censored() can only be the whole value of a name that has a distribution")
                .hint("write y ~ Exponential(rate = r) and y = censored(time, right = status == 0)")
        })?;
        self.found.borrow_mut().censoring.insert(node.place, censoring);
        Ok(())
    }

    /// Empty unless the name's value has been evaluated, and is a call of `censored`.
    pub fn censoring(&self, name: &str) -> Censoring {
        let node = self.checked.node(name);
        node.and_then(|node| self.found.borrow().censoring.get(&node.place).cloned()).unwrap_or_default()
    }

    /// The distributions of a name's entries from `first` on, given that they are beyond any bounds.
    pub(super) fn beyond_bounds(&self, node: &Node, first: usize, dists: &Array<Dist>) -> Evaluated<Array<Dist>> {
        let (censoring, statement) = (self.censoring(&node.name.text), &node.draws[0]);
        if censoring.is_empty() {
            return Ok(dists.clone());
        }
        let name = &node.name.text;
        let cut = |(k, dist): (usize, &Dist)| {
            let Some(Some((side, bound))) = censoring.get(first + k) else { return Ok(dist.clone()) };
            let [lo, hi] = side.range(*bound);
            let has_room = |cut: &Dist| !cut.is_empty(&|id| self.inference.support(id));
            dist.truncated(&lo, &hi).filter(has_room).ok_or_else(|| {
                let message = match (dist.joint(), side) {
                    (Some(_), _) => format!("`{name}` is censored, but only single numbers can be"),
                    (_, Side::Left) => format!(
                        "impossible data: {name}[{}] is at most {}, where its distribution gives nothing",
                        first + k + 1,
                        brief(*bound)
                    ),
                    (_, Side::Right) => format!(
                        "impossible data: {name}[{}] is at least {}, where its distribution gives nothing",
                        first + k + 1,
                        brief(*bound)
                    ),
                };
                Diagnostic::error(&node.values[0].value.span, message)
                    .related(&statement.value.span, "its distribution")
                    .hint("correct the data, or choose a distribution that allows them")
            })
        };
        Ok(dists.with(dists.iter().enumerate().map(cut).collect::<Evaluated<Vec<_>>>()?))
    }
}
