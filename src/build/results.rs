//! Decides whether a lesson's R results may be shown, and whether R has yet to run.
//!
//! This comes before withholding, so the results inside a solution go wherever the solution goes.

use std::collections::HashSet;

use super::course::Listed;
use super::splice::splice;
use super::{Pass, requests};
use crate::chunks::{self, Dependence, Request, Results, Script};
use crate::document::Lesson;
use crate::memo::fingerprint;
use crate::source::{Diagnostic, Diagnostics, Files};
use crate::{markdown, resolve};

#[derive(Default)]
pub struct Spliced {
    /// The lesson's code, unless a run of ours has given it results.
    unexecuted: Option<Script>,
    /// What to say of code that is left without results.
    hint: String,
    /// Results of Quarto's were put in.
    borrowed: bool,
}

impl Pass<'_> {
    pub(super) fn add_results(
        &self,
        lesson: &mut Lesson,
        listed: &Listed,
        files: &Files,
        diagnostics: &mut Diagnostics,
    ) -> Spliced {
        let script = requests::script(lesson);
        diagnostics.extend(script.requests.iter().filter_map(opened_comment));
        let hint = chunks::Missing::NeverRun.hint();
        if script.requests.is_empty() || diagnostics.iter().any(Diagnostic::is_error) {
            return Spliced { hint, ..Spliced::default() };
        }
        let results = match chunks::results(&script, &self.course.content, files) {
            Ok(results) => results,
            Err(missing) => return Spliced { unexecuted: Some(script), hint: missing.hint(), borrowed: false },
        };
        let leaks = self.leaks(lesson, &script, &results);
        if let Some(leak) = leaks.first().filter(|_| !results.are_own()) {
            let hint =
                format!("Quarto's results are not shown, as they may use `{}` from withheld code; {hint}", leak.name);
            return Spliced { unexecuted: Some(script), hint, borrowed: false };
        }
        diagnostics.extend(leaks.iter().map(|leak| leak_error(&script, leak)));
        let figures = listed.name.parent().join(&format!("./{}_files", listed.name.stem())).unwrap_or_default();
        splice(lesson, &results, figures, files, diagnostics);
        Spliced { borrowed: !results.are_own(), unexecuted: Some(script).filter(|_| !results.are_own()), hint }
    }

    /// The uses that published code makes of what withheld code computed.
    fn leaks<'r>(&self, lesson: &Lesson, script: &Script, results: &'r Results) -> Vec<&'r Dependence> {
        if results.dependences.is_empty() {
            return Vec::new();
        }
        let mut published = lesson.clone();
        resolve::withhold(&mut published, self.options.edition, self.today);
        let kept: HashSet<u128> =
            requests::script(&published).requests.iter().map(|request| fingerprint(&request.span)).collect();
        let is_withheld =
            |at: usize| script.requests[at].guarded && !kept.contains(&fingerprint(&script.requests[at].span));
        let is_secret = |at: usize| is_withheld(at) && self.options.edition == super::Edition::Student;
        results.dependences.iter().filter(|used| is_secret(used.origin) && !is_withheld(used.user)).collect()
    }
}

/// R Markdown's authors hide answers between a chunk that prints `<!--` and one that prints `-->`.
/// Each result is read on its own here, so the text between them would be published.
fn opened_comment(request: &Request) -> Option<Diagnostic> {
    let code = request.code.text();
    let marks = [("<!--", "-->"), ("begin{comment}", "end{comment}"), ("\\\\iffalse", "\\\\fi")];
    let is_printed = request.header.is_some() && (code.contains("cat(") || code.contains("asis_output("));
    let (open, _) =
        marks.into_iter().find(|(open, close)| is_printed && code.contains(open) && !code.contains(close))?;
    let error = Diagnostic::error(&request.span.find(open), "code cannot hide the text that follows it");
    Some(error.label("this would open a comment").hint("put that text between `::: solution` and `:::` instead"))
}

fn leak_error(script: &Script, leak: &Dependence) -> Diagnostic {
    let (user, origin) = (&script.requests[leak.user].span, &script.requests[leak.origin].span);
    Diagnostic::error(&user.find(&leak.name), format!("public code takes `{}` from withheld code", leak.name))
        .label("students would see what comes of this")
        .related(origin, "withheld from them")
        .hint("move what both need out of the withheld part, or use another name there")
}

impl Spliced {
    /// Marks the code that has no results. With `execute`, returns it to be run in place of a warning.
    pub fn mark_the_rest(
        self,
        lesson: &mut Lesson,
        execute: bool,
        files: &Files,
        diagnostics: &mut Diagnostics,
    ) -> Option<Script> {
        let mut not_run = Diagnostics::new();
        markdown::mark_not_run(lesson, files, &self.hint, &mut not_run);
        let to_run = self.unexecuted.filter(|_| execute && (self.borrowed || !not_run.is_empty()));
        if to_run.is_none() {
            diagnostics.append(&mut not_run);
        }
        to_run
    }
}
