//! The block language: text to a checked model, that to a graph of scalars, and expressions to values.

pub(crate) mod builtin;
pub(crate) mod check;
pub(crate) mod data;
pub(crate) mod scope;
pub(crate) mod signature;
pub(crate) mod syntax;
mod usage;
pub(crate) mod value;

pub use builtin::distributions;
pub use signature::Signature;
pub use usage::Usage;

/// Every built-in function, with what it takes and a line of help.
pub fn functions() -> Vec<&'static Signature> {
    builtin::all().map(|builtin| &builtin.signature).collect()
}
