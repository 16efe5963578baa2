//! Quotations, and GitHub's alerts, which are written as quotations that start with `[!NOTE]`.

use super::flow;
use super::reader::Reader;
use super::secret::Secret;
use crate::document::{Attrs, Block, BlockKind, Inline, Role};
use crate::source::Span;

const KINDS: [&str; 5] = ["note", "tip", "important", "warning", "caution"];

impl Reader<'_> {
    pub fn quotation(&mut self, mut blocks: Vec<Block>, span: &Span) -> Vec<Block> {
        match take_class(&mut blocks) {
            Some(class) => self.div_with(Attrs { classes: vec![class], ..Attrs::default() }, span, |_| blocks),
            None => vec![flow::container(Role::Quote, Attrs::default(), Vec::new(), blocks, span)],
        }
    }
}

/// Removes the mark, and gives the class of a div that means the same. `[!SOLUTION]` withholds, as its author would expect.
fn take_class(blocks: &mut Vec<Block>) -> Option<String> {
    let BlockKind::Paragraph(content) = &mut blocks.first_mut()?.kind else { return None };
    let Inline::Text(text) = content.first_mut()? else { return None };
    let (kind, rest) = text.strip_prefix("[!")?.split_once(']')?;
    let class = match kind.to_lowercase() {
        kind if KINDS.contains(&kind.as_str()) => format!("callout-{kind}"),
        kind => Secret::named(&kind).map(|_| kind)?,
    };
    *text = rest.trim_start().to_owned();
    if text.is_empty() {
        let marks = 1 + usize::from(matches!(content.get(1), Some(Inline::LineBreak)));
        content.drain(..marks);
    }
    if content.is_empty() {
        blocks.remove(0);
    }
    Some(class)
}
