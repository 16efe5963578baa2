//! Headings whose class applies to their whole section: `## Answers {.solution}` and `## Results {.tabset}`.

use super::reader::Reader;
use super::secret::{self, Secret};
use super::{flow, layout};
use crate::document::{Attrs, Block, BlockKind, Heading, Role};

/// A heading's id is its own name, as in `{#solutions}`, so only the exact `sol-` counts there.
fn marks(attrs: &Attrs) -> Attrs {
    Attrs { id: attrs.id.clone().filter(|id| id.starts_with("sol-")), ..attrs.clone() }
}

pub fn withholds(attrs: &Attrs) -> bool {
    secret::is_marked(&marks(attrs))
}

/// The level of a heading whose class applies to its whole section.
fn governing_level(block: &Block) -> Option<u8> {
    match &block.kind {
        BlockKind::Heading(heading) if withholds(&heading.attrs) || heading.attrs.has_class("tabset") => {
            Some(heading.level)
        }
        _ => None,
    }
}

/// Treats each such heading's section, up to the next heading of its level or above, as a div with that class.
pub fn fold(reader: &mut Reader, blocks: Vec<Block>) -> Vec<Block> {
    if !blocks.iter().any(|block| governing_level(block).is_some()) {
        return blocks;
    }
    let (mut out, mut blocks) = (Vec::new(), blocks.into_iter().peekable());
    while let Some(mut first) = blocks.next() {
        let (Some(level), BlockKind::Heading(heading)) = (governing_level(&first), &mut first.kind) else {
            out.push(first);
            continue;
        };
        let ends = |block: &Block| matches!(block.kind, BlockKind::Heading(Heading { level: own, .. }) if own <= level);
        let mut section = fold(reader, std::iter::from_fn(|| blocks.next_if(|block| !ends(block))).collect());
        let (attrs, span) = (marks(&heading.attrs), first.span.clone());
        if attrs.has_class("tabset") {
            section = layout::tabset(section, &span);
        }
        heading.attrs.classes.retain(|class| class != "tabset" && Secret::named(class).is_none());
        heading.attrs.pairs.clear();
        heading.attrs.id.take_if(|_| attrs.id.is_some());
        section.insert(0, first);
        out.extend(reader.withholding(attrs, &span, |_, attrs| match attrs.id {
            Some(_) => vec![flow::container(Role::Div, attrs, Vec::new(), section, &span)],
            None => section,
        }));
    }
    out
}
