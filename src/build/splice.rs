//! Puts the results of chunks and inline R in their places in the tree.
//!
//! This comes before withholding, so the results inside a solution go wherever the solution goes.

use std::collections::HashSet;

use super::Pass;
use super::course::Listed;
use super::requests::{self, is_for_knitr};
use crate::chunks::{self, Dependence, Results, Script, inline_expressions};
use crate::document::{Block, BlockKind, Inline, Lesson, Math, Resource, Target, VisitMut};
use crate::source::{CoursePath, Diagnostic, Diagnostics, Files, Span};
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
    pub(super) fn splice(
        &self,
        lesson: &mut Lesson,
        listed: &Listed,
        files: &Files,
        diagnostics: &mut Diagnostics,
    ) -> Spliced {
        let script = requests::script(lesson);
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
        let context = lesson.clone();
        Splicer { context: &context, results: &results, figures, next: 0, files, diagnostics }.lesson(lesson);
        Spliced { borrowed: !results.are_own(), unexecuted: Some(script).filter(|_| !results.are_own()), hint }
    }

    /// The uses that published code makes of what withheld code computed.
    fn leaks<'r>(&self, lesson: &Lesson, script: &Script, results: &'r Results) -> Vec<&'r Dependence> {
        if results.dependences.is_empty() {
            return Vec::new();
        }
        let mut published = lesson.clone();
        resolve::withhold(&mut published, self.options.edition, self.today);
        let kept: HashSet<Span> =
            requests::script(&published).requests.into_iter().map(|request| request.span).collect();
        let is_withheld = |at: usize| script.requests[at].guarded && !kept.contains(&script.requests[at].span);
        let is_secret = |at: usize| is_withheld(at) && self.options.edition == super::Edition::Student;
        results.dependences.iter().filter(|used| is_secret(used.origin) && !is_withheld(used.user)).collect()
    }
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

/// Meets the requests in the order in which [`requests::script`] lists them.
struct Splicer<'a> {
    context: &'a Lesson,
    results: &'a Results,
    /// The folder of the output for this lesson's figures.
    figures: CoursePath,
    next: usize,
    files: &'a Files,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Splicer<'a> {
    fn take(&mut self) -> Option<&'a str> {
        self.next += 1;
        self.results.outputs.get(self.next - 1)?.as_deref()
    }

    fn read(&mut self, output: &str, at: &Span) -> Vec<Block> {
        if output.contains("html-widget") {
            let hint = "draw a static plot or table here, or link to a page that holds the widget";
            self.diagnostics.push(Diagnostic::warning(at, "an interactive HTML widget cannot be shown").hint(hint));
        }
        let mut blocks = markdown::fragment(output, at, self.context, self.files, self.diagnostics);
        FigureFinder(self).blocks(&mut blocks);
        blocks
    }

    /// A value such as `> 0.99` is text, though alone on a line it would start a quotation.
    fn read_inline(&mut self, output: &str, at: &Span) -> Vec<Inline> {
        match <[Block; 1]>::try_from(self.read(output, at)) {
            Ok([Block { kind: BlockKind::Paragraph(content) | BlockKind::Plain(content), .. }]) => content,
            _ => vec![Inline::text(output)],
        }
    }
}

impl VisitMut for Splicer<'_> {
    fn blocks(&mut self, blocks: &mut Vec<Block>) {
        for mut block in std::mem::take(blocks) {
            match matches!(block.kind, BlockKind::Chunk(_)).then(|| self.take()).flatten() {
                Some(output) => blocks.extend(self.read(output, &block.span)),
                None => {
                    self.block(&mut block);
                    blocks.push(block);
                }
            }
        }
    }

    fn inlines(&mut self, inlines: &mut Vec<Inline>) {
        for mut inline in std::mem::take(inlines) {
            if let Inline::Value(value) = &inline
                && is_for_knitr(value)
                && let Some(output) = self.take()
            {
                inlines.extend(self.read_inline(output, &requests::place(value)));
            } else {
                self.inline(&mut inline);
                inlines.push(inline);
            }
        }
    }

    fn math(&mut self, math: &mut Math) {
        let values: Vec<_> =
            inline_expressions(&math.tex).into_iter().map(|found| (found.range, self.take())).collect();
        for (range, value) in values.into_iter().rev() {
            if let Some(value) = value {
                // A large number comes as a formula of its own, and `%` would start a comment.
                math.tex.replace_range(range, &value.replace('$', "").replace("\\%", "%").replace('%', "\\%"));
            }
        }
    }
}

/// Points images at the figures that came with the results.
struct FigureFinder<'a, 'b>(&'a Splicer<'b>);

impl VisitMut for FigureFinder<'_, '_> {
    fn inline(&mut self, inline: &mut Inline) {
        if let Inline::Image(image) = inline
            && let Target::Written(address) = &image.target
            && let Some((name, bytes)) = self.0.results.figure(address, self.0.files)
            && let Some(output) = self.0.figures.join(&name)
        {
            image.target = Target::File(Resource { output, bytes });
        }
        self.inside_inline(inline);
    }
}
