//! The words that every format puts around the author's text.

use crate::document::{Container, Role};
use crate::language::Word;

/// What stands before a container's own title: "Definition 2", "Proof", "Solution".
/// A callout's title takes the place of its name.
pub fn container_label(container: &Container) -> Option<String> {
    if let Some(number) = &container.number {
        return Some(number.text());
    }
    let name = match &container.role {
        Role::Theorem(theorem) => theorem.name(),
        Role::Callout { kind, .. } if container.title.is_empty() => kind.name(),
        Role::Solution => Word::Solution,
        Role::Instructor => Word::ForTheInstructor,
        _ => return None,
    };
    Some(name.text())
}
