//! Parsing every formula of a lesson.

use std::collections::HashSet;
use std::sync::Arc;

use super::Cache;
use super::labels::with_references;
use crate::document::{Lesson, Math, VisitMut};
use crate::math::{Fault, Formula};
use crate::memo::fingerprint;
use crate::source::Diagnostics;

pub fn typeset(lesson: &mut Lesson, cache: &Cache, diagnostics: &mut Diagnostics) {
    Typesetter { cache, diagnostics, reported: HashSet::new() }.lesson(lesson);
}

/// A reference has no number until the lesson is linked, when its formula is parsed again.
pub fn parse(math: &Math, cache: &Cache) -> Result<Arc<Formula>, Fault> {
    cache.formulas.get_or(fingerprint(&(&math.tex, math.display)), || {
        let unlinked = with_references(&math.tex, |_, _| "?".to_owned());
        Formula::parse(unlinked.as_ref().unwrap_or(&math.tex), math.display).map(Arc::new)
    })
}

struct Typesetter<'a> {
    cache: &'a Cache,
    diagnostics: &'a mut Diagnostics,
    /// A formula that follows a slider stands once in every frame, and needs one warning.
    reported: HashSet<u128>,
}

impl VisitMut for Typesetter<'_> {
    fn math(&mut self, math: &mut Math) {
        let parsed = parse(math, self.cache);
        let faults = parsed.as_ref().map_or_else(std::slice::from_ref, |formula| formula.faults());
        let warnings = faults.iter().map(|fault| fault.warning(&math.span));
        self.diagnostics.extend(warnings.filter(|warning| self.reported.insert(fingerprint(warning))));
        math.formula = parsed.ok();
    }
}
