//! Files that the course lists to be copied, though no lesson may use them.

use std::collections::HashSet;

use super::claims::Claims;
use super::course::is_private;
use super::{Member, Pass};
use crate::source::{self, CoursePath, Diagnostic, Diagnostics};

impl Pass<'_> {
    /// Claims what `resources:` lists. A lesson's source may hold solutions, so it is never among them.
    pub(super) fn claim_resources(
        &self,
        members: &[Member],
        claims: &mut Claims,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let patterns = &self.course.settings.resources;
        if patterns.0.is_empty() {
            return Ok(());
        }
        let lessons = self.course.lessons.iter().map(|listed| &listed.path);
        let includes = members.iter().flat_map(|member| &member.prepared.includes);
        let sources: HashSet<String> = lessons.chain(includes).map(CoursePath::folded).collect();
        let named = || patterns.inclusions().filter_map(|pattern| pattern.literal.as_ref());
        let is_open =
            |path: &CoursePath| !is_private(path) || named().flat_map(CoursePath::ancestors).any(|up| up == *path);
        let enter = |folder: &CoursePath| self.course.is_authored(folder) && is_open(folder);
        let paths = source::list(self.files.root(), &self.course.content, enter)?;
        for pattern in patterns.inclusions().filter(|pattern| pattern.literal.is_some()) {
            if !paths.iter().any(|path| pattern.matches(&path.folded())) {
                let message = format!("there is nothing to copy at `{}`", pattern.span.text());
                diagnostics
                    .push(Diagnostic::warning(&pattern.span, message).hint("name a file or folder among the lessons"));
            }
        }
        let is_resource =
            |path: &&CoursePath| patterns.selects(path) && is_open(path) && !sources.contains(&path.folded());
        for path in paths.iter().filter(is_resource) {
            match (self.files.bytes(path), path.below(&self.course.content)) {
                (Ok(bytes), Some(output)) => claims.copy(&output, &bytes),
                (Ok(_), None) => {}
                (Err(error), _) => diagnostics.push(error.diagnostic(path.as_str(), None)),
            }
        }
        Ok(())
    }
}
