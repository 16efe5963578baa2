//! Word documents, written as Office Open XML. The styles are in `templates/print/word-styles.xml`.

mod block;
mod equation;
mod inline;
mod numbering;
mod package;
mod picture;
mod reference;
mod scripts;
mod table;
mod writer;

use super::{Site, Theme};
use crate::document::Lesson;
use crate::source::Diagnostics;
use crate::text::escaped_xml as escaped;

/// The lesson's `Docx` output. `None` when an error was reported.
pub fn handout(lesson: &Lesson, site: &Site, theme: &Theme, diagnostics: &mut Diagnostics) -> Option<Vec<u8>> {
    let _speaking = lesson.meta.language.speak();
    let mut writer = writer::Writer::new(lesson, theme);
    writer.lesson();
    diagnostics.append(&mut writer.warnings);
    package::assemble(writer, site).map_err(|error| diagnostics.push(error)).ok()
}
