//! The block language: parse, build the model, choose a method, present the results.

mod builtin;
mod data;
mod display;
mod eval;
mod lesson;
mod options;
mod results;
mod scope;
mod slider;
mod sweep;
mod syntax;
mod value;

pub use eval::eval;
pub use lesson::{Cache, evaluate};
