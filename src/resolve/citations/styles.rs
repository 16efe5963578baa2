//! Finding a lesson's citation style.

use std::sync::Arc;

use hayagriva::archive::ArchivedStyle;
use hayagriva::citationberg::{self, IndependentStyle};

use crate::document::Lesson;
use crate::memo::fingerprint;
use crate::resolve::Cache;
use crate::source::{Diagnostic, Diagnostics, Files};

/// Quarto's default too.
const DEFAULT: &str = "chicago-author-date";

pub fn style(
    lesson: &Lesson,
    files: &Files,
    cache: &Cache,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<IndependentStyle>> {
    let built_in =
        |name: &str| cache.styles.get_or(fingerprint(name), || independent(ArchivedStyle::by_name(name)?.get()));
    let Some((name, span)) = &lesson.meta.citation_style else { return built_in(DEFAULT) };
    let path = files.named(name, span.source().path());
    let own = match path.and_then(|path| files.source(&path, None).ok()) {
        Some(source) => cache
            .styles
            .get_or(fingerprint(&source), || independent(citationberg::Style::from_xml(source.text()).ok()?)),
        // A file or an address that is not at hand often bears the name of a style that is.
        None => built_in(name.rsplit('/').next().unwrap_or(name).trim_end_matches(".csl")),
    };
    own.or_else(|| {
        let warning =
            Diagnostic::warning(span, format!("cannot read the citation style `{name}`, so `{DEFAULT}` is used"));
        diagnostics
            .push(warning.hint("name a CSL file in the course, or a style such as `apa`, `ieee` or `vancouver`"));
        built_in(DEFAULT)
    })
}

fn independent(style: citationberg::Style) -> Option<Arc<IndependentStyle>> {
    match style {
        citationberg::Style::Independent(style) => Some(Arc::new(style)),
        citationberg::Style::Dependent(style) => independent(ArchivedStyle::by_id(&style.parent_link.href)?.get()),
    }
}
