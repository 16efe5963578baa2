//! The words and markers that every format puts around the author's text.

use crate::document::{Callout, Container, Role};

/// Marks a chunk whose results are missing.
pub const NOT_RUN: &str = "This code was not run, so its results are missing.";

/// Marks content that students do not get.
pub const PRIVATE: &str = "Instructor only";

/// What stands before a container's own title: "Definition 2", "Proof", "Solution".
/// A callout's title takes the place of its name.
pub fn container_label(container: &Container) -> Option<String> {
    if let Some(number) = &container.number {
        return Some(format!("{}\u{a0}{}", number.name, number.value));
    }
    let name = match &container.role {
        Role::Theorem(theorem) => theorem.title(),
        Role::Callout { kind, .. } if container.title.is_empty() => callout_name(*kind),
        Role::Solution => "Solution",
        Role::Instructor => "For the instructor",
        _ => return None,
    };
    Some(name.to_owned())
}

pub fn callout_name(callout: Callout) -> &'static str {
    match callout {
        Callout::Note => "Note",
        Callout::Tip => "Tip",
        Callout::Important => "Important",
        Callout::Warning => "Warning",
        Callout::Caution => "Caution",
    }
}
