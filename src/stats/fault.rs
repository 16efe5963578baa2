//! Why a question about a model has no answer.

use std::sync::Arc;

use super::{ConvergenceFailure, Tag, VarId, budget};

/// Variables are named by their ids; the caller knows their names and places.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The posterior does not integrate to one. The variable has a flat prior.
    Improper(VarId),
    /// No values of these unknowns could have given the data.
    Impossible(Vec<VarId>),
    /// An event that was to be given has probability 0.
    NullEvent,
    /// The arguments of this variable's distribution are out of range with real probability.
    BadArguments(VarId),
    /// The distribution of the outcome with this name collapses with real probability, to a point that its data may be.
    Collapsed(Arc<str>),
    /// A logarithm, root or ratio is undefined with real probability.
    Undefined,
    /// The integral that defines a moment diverges.
    NoMoment,
    /// A numerical method did not reach its stated accuracy.
    Inaccurate,
    /// The quantity is partly discrete and partly continuous.
    NoDensity,
    /// Every value is as likely as another.
    NoMode,
    /// The data say nothing directly about this variable.
    NoLikelihood(VarId),
    /// The likelihood has a ridge, or rises for ever.
    NoMaximum,
    /// The likelihood is greatest at an edge, where curvature says nothing about precision.
    MaximumAtEdge,
    /// The question needs more work than the limit that is described.
    TooLarge(&'static str),
    /// The block as a whole has passed its limit of work or memory.
    OverBudget,
    /// Neither the exact method nor quadrature applies.
    NeedsSampling,
    /// This discrete variable has too many values, alone or together with others, to be summed out.
    CannotSum(VarId),
    /// No point was found at which the component with this variable has any density.
    NoStart(VarId),
    /// The chains failed their checks within the limits of a run.
    NotConverged(Box<ConvergenceFailure>),
    /// A moment may exist, but rests on values so rare that draws cannot estimate it.
    Unsteady,
    /// The question is about a region that too few draws reached.
    BeyondDraws,
    /// The draws do not give the marginal likelihood reliably.
    NoEvidence,
    /// A hypothesis or its opposite has no probability, so their Bayes factor is infinite or undefined.
    NoFactor,
    /// The question is about each value, but some data are known only by summaries.
    NeedsValues,
    /// The data are one value or one vector, so there are no others to predict it from.
    OnePoint,
    /// The posterior without each of these points is too unlike the whole one, or is improper.
    Influential(Vec<Tag>),
}

impl Fault {
    /// The same fault in a model whose variables have other ids.
    pub fn renumbered(self, new: impl Fn(VarId) -> VarId) -> Self {
        match self {
            Self::Improper(id) => Self::Improper(new(id)),
            Self::Impossible(ids) => Self::Impossible(ids.into_iter().map(new).collect()),
            Self::BadArguments(id) => Self::BadArguments(new(id)),
            Self::NoLikelihood(id) => Self::NoLikelihood(new(id)),
            Self::CannotSum(id) => Self::CannotSum(new(id)),
            Self::NoStart(id) => Self::NoStart(new(id)),
            Self::NotConverged(failure) => {
                Self::NotConverged(Box::new(ConvergenceFailure { variable: new(failure.variable), ..*failure }))
            }
            other => other,
        }
    }
}

pub type Answer<T> = Result<T, Fault>;

/// Laws give NaN where they cannot reach their accuracy, or may do no more work.
pub fn reached(value: f64) -> Answer<f64> {
    if value.is_nan() { budget::check().and(Err(Fault::Inaccurate)) } else { Ok(value) }
}
