//! Reading files, spans and diagnostics.

mod diagnostic;
mod files;
mod path;
mod report;
mod span;
mod suggest;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use files::{Bytes, Files, ReadError};
pub use path::CoursePath;
pub use span::{Snippet, Source, Span};
pub use suggest::nearest;
