//! The faults of inference, in the author's own names.

use super::{Origin, Scope};
use crate::source::{Diagnostic, Span};
use crate::stats::{ConvergenceFailure, Family, Fault, R_HAT_LIMIT, Tag, VarId};

/// A number for a message: up to seven digits, without trailing zeros.
pub fn brief(x: f64) -> String {
    let rounded: f64 = format!("{x:.6e}").parse().unwrap_or(x);
    match x.abs() {
        _ if x.fract() == 0.0 && x.abs() < 1e15 => (x + 0.0).to_string(),
        1e-5..1e15 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// `y[3], y[8], y[9] and 22 more`
fn listed(points: &[Tag]) -> String {
    const SHOWN: usize = 3;
    let name = |tag: &Tag| tag.rows.first().map_or(tag.name.to_string(), |row| format!("{}[{}]", tag.name, row + 1));
    let names = Vec::from_iter(points.iter().take(SHOWN).map(name)).join(", ");
    if points.len() > SHOWN { format!("{names} and {} more", points.len() - SHOWN) } else { names }
}

fn unconverged(name: &str, failure: &ConvergenceFailure) -> String {
    let ConvergenceFailure { diagnostics, draws, divergences, .. } = failure;
    let diverged = if *divergences > 0 { format!(", and {divergences} diverged") } else { String::new() };
    format!(
        "the chains did not converge within their limit: after {draws} draws `{name}` has {:.0} effective ones and R-hat {:.3} (at most {R_HAT_LIMIT} is sound){diverged}",
        diagnostics.effective(),
        diagnostics.r_hat
    )
}

impl Scope<'_> {
    /// An error for a question that was asked at `at`.
    pub fn explain(&self, fault: Fault, at: &Span) -> Diagnostic {
        let asked = at.text().split_whitespace().collect::<Vec<_>>().join(" ");
        let here = |message: String, hint: &str| Diagnostic::error(at, message).hint(hint);
        let about = |id: VarId, message: &dyn Fn(&str) -> String, hint: &str| match self.origin(id) {
            Some(Origin { name, span, .. }) => Diagnostic::error(&span, message(&name)).hint(hint),
            None => here(message(&asked), hint),
        };
        match fault {
            Fault::Improper(id) if self.inference.original(id) != id => here(
                format!("`{asked}` does not exist, because a flat prior is improper"),
                "give the unknown a proper prior, such as a wide Normal",
            ),
            Fault::Improper(id) => about(
                id,
                &|name| format!("the posterior of `{name}` is improper: its total probability is infinite"),
                "give it a proper prior, or add data that pin it down",
            ),
            Fault::Impossible(ids) => {
                let message = |name: &str| {
                    format!("impossible data: no value that the prior allows for `{name}` could have given them")
                };
                about(
                    ids.first().copied().unwrap_or(usize::MAX),
                    &message,
                    "check the data, or widen the prior so that it covers them",
                )
            }
            Fault::NullEvent => here(
                format!("`{asked}` takes as given an event that has probability 0"),
                "give an event that can happen; for a continuous unknown, a range, or `name == number` if the name has its own `~`",
            ),
            Fault::BadArguments(id) => about(
                id,
                &|name| {
                    format!(
                        "the distribution of `{name}` can get an argument that is out of range, such as an sd of 0 or less, or a probability above 1"
                    )
                },
                "give the unknown a prior on the allowed range (Beta, Gamma, HalfNormal), or pass it through exp() or inv_logit(); to switch an unknown off, multiply it by the indicator, as in b = g * slab",
            ),
            Fault::Collapsed(name) => here(
                format!(
                    "the distribution of `{name}` can shrink to one point, as with an sd or a size of 0, and its data may be that point"
                ),
                "make the point a part of its own, as in Mixture([1 - p, p], 0, NegBinomial(2, prob = 0.5)), or keep the argument above 0",
            ),
            Fault::Undefined => here(
                format!("`{asked}` is undefined for some likely values of the unknowns"),
                "look for a division by zero or an overflow; a logarithm, a root and an unknown power need a positive number (for (-1)^k, write cos(pi * k)), and logit() one between 0 and 1",
            ),
            Fault::NoMoment => here(
                format!("`{asked}` does not exist: the tails are so heavy that it is infinite or undefined"),
                "use median() and interval(), which always exist",
            ),
            Fault::Inaccurate => {
                here(format!("quadrature cannot reach its accuracy of 1e-6 for `{asked}`"), self.accuracy_hint())
            }
            Fault::NoDensity => here(
                format!("`{asked}` needs a density, but single values of this quantity have probability of their own"),
                "use prob(), quantile() or interval()",
            ),
            Fault::NoMode => here(
                format!("`{asked}` does not exist: no value is more likely than another"),
                "use mean() or median()",
            ),
            Fault::NoLikelihood(id) => {
                let name = self.origin(id).map_or(asked.clone(), |origin| origin.name);
                here(
                    format!(
                        "`{asked}` is about the data alone, but `{name}` is not in the distribution of any observed value"
                    ),
                    "ask about an unknown that the data's own `~` statement uses",
                )
            }
            Fault::NoMaximum => here(
                format!("`{asked}` does not exist: the likelihood has no single highest point"),
                "the data alone do not settle this; the posterior may, with a proper prior",
            ),
            Fault::MaximumAtEdge => here(
                format!(
                    "`{asked}` does not exist: the likelihood is highest at an edge, where its curvature gives no standard error"
                ),
                "use interval() or hpd() of the posterior",
            ),
            Fault::TooLarge(limit) => {
                here(format!("`{asked}` passes the limit of {limit}"), "ask about a smaller model")
            }
            Fault::OverBudget => here(
                "this block passes its limit of about a minute of work and 1 GB of memory".into(),
                "give its sliders and sweeps fewer values, ask for fewer `draws`, or split it with `#| from:`",
            )
            .hint("if it sums over a great many counts, `#| method: mcmc` is quicker"),
            Fault::NeedsSampling => here(
                format!("`{asked}` is beyond the exact method and quadrature"),
                "ask about at most two continuous unknowns",
            ),
            Fault::CannotSum(id) => about(
                id,
                &|name| {
                    format!(
                        "`{name}` is a discrete unknown that cannot be summed out, and MCMC moves only continuous ones"
                    )
                },
                "give it at most 2,000 possible values, with at most 50,000 combinations among those that share data; or use a continuous unknown in its place",
            ),
            Fault::NoStart(id) => about(
                id,
                &|name| {
                    format!("MCMC found no values of `{name}` and the other unknowns that could have given the data")
                },
                "check that the priors cover the data, and keep each argument in range with exp() or inv_logit()",
            ),
            Fault::NotConverged(failure) => {
                about(failure.variable, &|name| unconverged(name, &failure), self.convergence_hint(&failure))
                    .hint("to show a bad run on purpose, add `#| unchecked: 500` to the block")
            }
            Fault::Unsteady => here(
                format!(
                    "`{asked}` cannot be estimated from draws: the tails are so heavy that a few draws would decide it"
                ),
                "use median() and interval(), which always exist",
            ),
            Fault::BeyondDraws => here(
                format!("`{asked}` is about a tail that too few draws reached"),
                "ask about a less extreme value, or take more draws with `#| draws: 20000`",
            ),
            Fault::NoFactor => here(
                "this Bayes factor is undefined or infinite".into(),
                "the hypothesis and its opposite both need some probability, before the data and after",
            ),
            Fault::NeedsValues => here(
                format!("`{asked}` needs the values themselves, which the summaries in stats() do not give"),
                "give the values, as a list or from csv()",
            ),
            Fault::OnePoint => here(
                format!("`{asked}` predicts each value from the others, but these data are one value or one vector"),
                "give the outcomes one by one, as with Bernoulli in place of Binomial; or use log_evidence()",
            ),
            Fault::Influential(points) => here(
                format!("`{asked}` cannot be estimated: the posterior depends too much on {}", listed(&points)),
                "use more informative priors, or sum out any unknown that belongs to one row alone, as BetaBinomial and Mixture do",
            ),
            Fault::NoEvidence => here(
                format!("`{asked}` cannot be estimated reliably from these draws"),
                "it needs a checked run of a posterior that is not far from normal; bayes_factor() of a hypothesis works on draws",
            ),
        }
    }

    fn has_flat_prior(&self) -> bool {
        self.inference.model().variables.values().any(|dist| dist.family == Family::Flat)
    }

    fn convergence_hint(&self, failure: &ConvergenceFailure) -> &'static str {
        if self.has_flat_prior() {
            "a flat prior may have left the posterior improper; try a wide proper prior"
        } else if failure.diagnostics.r_hat > 1.1 {
            "the data may fit several separate solutions, or leave some unknowns free to trade off; use priors that tell them apart"
        } else {
            "use more informative priors, above all on scales, or remove unknowns that the data say little about"
        }
    }

    fn accuracy_hint(&self) -> &'static str {
        if self.has_flat_prior() {
            "a flat prior may have left the posterior improper; try a wide proper prior"
        } else {
            "rescale the data or soften an extreme prior, or accept Monte Carlo error with `#| method: mcmc`"
        }
    }
}
