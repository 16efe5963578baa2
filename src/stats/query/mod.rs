//! The law of any term, from a recipe for its variables.
//!
//! A [`Network`] first sums out whatever has a closed form. What remains is integrated one
//! variable inside another, with the innermost handled by its own distribution function.

mod collapse;
mod derived;
mod event;
mod joint;
mod nesting;
mod network;

pub use joint::joint_density;
pub use network::Network;
