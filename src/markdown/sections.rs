//! Headings whose class withholds their whole section, as in `## Answers {.solution}`.

use super::reader::Reader;
use super::secret;
use crate::document::{Attrs, Block, BlockKind, Heading};

/// A heading's id is its own name, as in `{#solutions}`, so only the exact `sol-` counts there.
fn marks(attrs: &Attrs) -> Attrs {
    let mut marks = Attrs { id: attrs.id.clone().filter(|id| id.starts_with("sol-")), ..attrs.clone() };
    if attrs.get("visibility") == Some("hidden") {
        marks.classes.push("hidden".to_owned());
    }
    marks
}

pub fn withholds(attrs: &Attrs) -> bool {
    secret::is_marked(&marks(attrs))
}

fn withholding_level(block: &Block) -> Option<u8> {
    match &block.kind {
        BlockKind::Heading(heading) if withholds(&heading.attrs) => Some(heading.level),
        _ => None,
    }
}

/// Wraps each such heading, and all up to the next heading of its level or above, as a div with that class would.
pub fn fold(reader: &mut Reader, blocks: Vec<Block>) -> Vec<Block> {
    if !blocks.iter().any(|block| withholding_level(block).is_some()) {
        return blocks;
    }
    let (mut out, mut blocks) = (Vec::new(), blocks.into_iter().peekable());
    while let Some(mut first) = blocks.next() {
        let (Some(level), BlockKind::Heading(heading)) = (withholding_level(&first), &mut first.kind) else {
            out.push(first);
            continue;
        };
        let attrs = marks(&heading.attrs);
        heading.attrs = Attrs { id: heading.attrs.id.take().filter(|_| attrs.id.is_none()), ..Attrs::default() };
        let ends = |block: &Block| matches!(block.kind, BlockKind::Heading(Heading { level: own, .. }) if own <= level);
        let span = first.span.clone();
        let mut section = vec![first];
        section.extend(fold(reader, std::iter::from_fn(|| blocks.next_if(|block| !ends(block))).collect()));
        out.extend(reader.withholding(attrs, &span, |_, _| section));
    }
    out
}
