//! Editions, numbering, references and citations.

mod addresses;
mod alt_text;
mod answers;
mod citations;
mod direction;
mod index;
mod labels;
mod link;
mod number;
mod resources;
mod typeset;
mod withhold;

use std::sync::Arc;

pub use citations::keys as citation_keys;
pub use index::{Answers, Index};
pub use labels::Labels;
pub use link::link;
pub use resources::resources;
pub use withhold::{Withheld, withhold};

use crate::document::Lesson;
use crate::language::Language;
use crate::math::{Fault, Formula};
use crate::memo::Memo;
use crate::source::Diagnostics;

/// Formulas and bibliographies, shared by all lessons and kept between rebuilds.
#[derive(Default)]
pub struct Cache {
    formulas: Memo<Result<Arc<Formula>, Fault>>,
    bibliographies: Memo<Arc<citations::Bibliography>>,
    styles: Memo<Option<Arc<hayagriva::citationberg::IndependentStyle>>>,
}

impl Cache {
    /// Drops whatever was not asked for since the last sweep.
    pub fn sweep(&self) {
        self.formulas.sweep();
        self.bibliographies.sweep();
        self.styles.sweep();
    }
}

/// Builds the tables of words and of TeX, which every core would otherwise wait for in its first lesson.
pub fn warm_up() {
    drop((Language::default(), Formula::parse("", false)));
}

/// Typesets the lesson's formulas and numbers its parts. `Lesson::outputs` must be set.
pub fn number(lesson: &mut Lesson, cache: &Cache, diagnostics: &mut Diagnostics) -> Labels {
    alt_text::drop_comments(lesson);
    typeset::typeset(lesson, cache, diagnostics);
    let defined = number::number(lesson, diagnostics);
    Labels::new(lesson, defined)
}
