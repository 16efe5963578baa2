//! The block language: parse a block, build its model, and give each expression its value.

pub(crate) mod builtin;
pub(crate) mod data;
pub(crate) mod scope;
pub(crate) mod signature;
pub(crate) mod syntax;
pub(crate) mod value;
