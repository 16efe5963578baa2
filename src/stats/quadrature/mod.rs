//! Numerical integration that finds the mass for itself.
//!
//! Everything works on the logarithm of the integrand. A spike is then a peak that can be seen
//! from far away, and a tail keeps its relative accuracy.

mod chebyshev;
mod cover;
mod expect;
mod horizon;
mod mass;
mod posterior;
mod scan;
mod surface;
mod table;

pub use expect::{expect, expectation};
pub use mass::Mass;
pub use posterior::{Pair, single};
pub use surface::data_hints;
pub use table::tabulate;

/// The greatest estimated relative error that is still an answer. The estimates are cautious.
const ACCEPTED_ERROR: f64 = 5e-7;
