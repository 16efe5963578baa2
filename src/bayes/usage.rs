//! How a call is written, for hints and for the editor.

use std::fmt;

use super::signature::{Need, Signature};

/// One way to call a function or a distribution, such as `quantile(x, probs)`.
pub struct Usage {
    pub name: &'static str,
    pub parameters: Vec<Slot>,
    /// One sentence.
    pub help: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Plain(&'static str),
    /// It is given by its name, or else left out.
    Named(&'static str),
    Many,
}

impl Slot {
    pub fn is(self, name: &str) -> bool {
        matches!(self, Self::Plain(own) | Self::Named(own) if own == name)
    }

    pub fn keyword(self) -> Option<&'static str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub fn takes_many(self) -> bool {
        self == Self::Many
    }
}

impl From<&Signature> for Usage {
    fn from(signature: &Signature) -> Self {
        let mut parameters = Vec::from_iter(signature.parameters.iter().map(|parameter| match parameter.need {
            Need::Required => Slot::Plain(parameter.name),
            Need::Optional => Slot::Named(parameter.name),
            Need::Many | Need::Others => Slot::Many,
        }));
        parameters.dedup();
        Self { name: signature.name, parameters, help: signature.help }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(name) => f.write_str(name),
            Self::Named(name) => write!(f, "{name} = "),
            Self::Many => f.write_str("..."),
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({})", self.name, Vec::from_iter(self.parameters.iter().map(Slot::to_string)).join(", "))
    }
}
