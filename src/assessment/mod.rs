//! Problem sheets and exams: their variants, their marks and their marking scheme.

mod deals;
mod scheme;
mod stems;
mod variant;

pub use deals::offer_deals;
pub use scheme::{Exercise, Expected, Question, add_up_marks, exercises, loose_questions};
pub use stems::mark_stems;
pub use variant::{Class, Variant, has_practice, seed, set_as_paper};
