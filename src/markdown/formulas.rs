//! Formulas, with the author's macros expanded.

use std::sync::Arc;

use super::flow::{self, Piece, Setting};
use super::limits::Limit;
use super::reader::Reader;
use super::secret;
use super::text::commands;
use crate::document::{Attrs, Block, BlockKind, Equation, Inline, Math, Role};
use crate::math::macros::{Cursor, defines, without_comments};
use crate::source::{Span, without_html_comments};

impl Reader<'_> {
    /// `None` when the formula holds nothing but definitions.
    pub fn math(&mut self, written: &str, display: bool, span: &Span) -> Option<Piece> {
        let grouped = written
            .trim()
            .strip_prefix("\\begin{subequations}")
            .and_then(|rest| rest.strip_suffix("\\end{subequations}"));
        if let Some(inside) = grouped.filter(|inside| display && !inside.contains("{subequations}")) {
            let (id, start) = leading_label(Cursor::new(inside, 0));
            let blocks = flow::blocks(Vec::from_iter(self.math(start.rest(), true, span)), Setting::Paragraph, span);
            return Some(Piece::from(subequations(id, blocks, span)));
        }
        let mut tex = written.to_owned();
        if tex.contains(['%', '<']) {
            tex = without_comments(&without_html_comments(&tex));
        }
        if commands(&tex).any(|rest| Cursor::new(rest, 0).command().is_some_and(defines)) {
            tex = Arc::make_mut(&mut self.macros).extract(&tex);
        }
        let tex = match self.macros.expand(&with_bookdown_labels(tex)) {
            Ok(expanded) if expanded.len() <= written.len() || self.charge(expanded.len(), span) => expanded,
            Ok(_) => return None,
            Err(runaway) => return self.refuse(&Limit::Expansion(runaway.name), span),
        };
        let has_branches = commands(&tex).any(|rest| rest.starts_with("\\if"));
        let tex = if has_branches { self.with_branches_taken(tex, span) } else { tex };
        let marks = ["\\solution{", "\\answer{", "\\begin{solution}"];
        if let Some(mark) = commands(&tex).find_map(|rest| marks.into_iter().find(|mark| rest.starts_with(mark))) {
            self.diagnostics.push(secret::misplaced(&span.find(mark)));
        }
        let tex = if tex.trim_end().ends_with('\\') { tex.trim_start() } else { tex.trim() };
        (!tex.is_empty()).then(|| match display {
            true => Piece::block(BlockKind::Equation(Equation::new(Math::new(tex, true, span))), span),
            false => Piece::Inline(Inline::Math(Math::new(tex, false, span))),
        })
    }

    pub fn define(&mut self, definition: &str) {
        Arc::make_mut(&mut self.macros).define(&mut Cursor::new(definition, 0));
    }
}

/// The `\label` that stands first, and the place after it.
pub fn leading_label(start: Cursor<'_>) -> (Option<String>, Cursor<'_>) {
    let mut after = Cursor::new(start.text, start.text.len() - start.rest().trim_start().len());
    match after.eat("\\label").then(|| after.group_text()).flatten() {
        Some(label) => (Some(label.trim().to_owned()), after),
        None => (None, start),
    }
}

pub fn subequations(id: Option<String>, blocks: Vec<Block>, span: &Span) -> Block {
    let attrs = Attrs { id, classes: vec![Equation::GROUP.to_owned()], pairs: Vec::new() };
    flow::container(Role::Div, attrs, Vec::new(), blocks, span)
}

/// Spells `(\#eq:x)` as `\label{eq:x}`.
fn with_bookdown_labels(tex: String) -> String {
    if !commands(&tex).any(|rest| rest.starts_with("\\#eq:")) {
        return tex;
    }
    let mut parts = tex.split("(\\#eq:");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |out, part| out + "\\label{eq:" + &part.replacen(')', "}", 1))
}
