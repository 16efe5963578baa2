//! The block language: parse, build the model, choose a method, present the results.

use crate::document::Lesson;
use crate::source::{Diagnostics, Files, Source};

/// Fitted models kept from one evaluation of a lesson to the next.
#[derive(Default)]
pub struct Cache {}

/// Replaces every `bayes` block and inline value of a lesson with its results.
pub fn evaluate(_lesson: &mut Lesson, _files: &Files, _cache: &Cache, _diagnostics: &mut Diagnostics) {}

/// What `notes eval` prints for the text of one block.
pub fn eval(_source: &Source, _files: &Files, _json: bool) -> Result<String, Diagnostics> {
    Ok(String::new())
}
