//! The block language: parse, build the model, choose a method, present the results.

pub mod builtin;
mod data;
mod eval;
pub mod scope;
pub mod sweep;
pub mod syntax;
pub mod value;

pub use eval::eval;

use crate::document::Lesson;
use crate::source::{Diagnostics, Files};

/// Fitted models kept from one evaluation of a lesson to the next.
#[derive(Default)]
pub struct Cache {}

/// Replaces every `bayes` block and inline value of a lesson with its results.
pub fn evaluate(_lesson: &mut Lesson, _files: &Files, _cache: &Cache, _diagnostics: &mut Diagnostics) {}
