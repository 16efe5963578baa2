//! The text that leads up to an exercise, which a question bank must show with it.

use crate::document::{Attrs, Block, BlockKind, Container, Lesson, Role};

pub const STEM: &str = "question-stem";

/// Wraps each run of blocks between exercises and headings. It is done before evaluation, after which a block that
/// shows nothing leaves no trace. The opening, up to the first block or heading, is about the paper and is left out.
pub fn mark_stems(lesson: &mut Lesson) {
    let is_role = |block: &Block, role: Role| block.container().is_some_and(|own| own.role == role);
    let divides = |block: &Block| {
        matches!(block.kind, BlockKind::Heading(_) | BlockKind::PageBreak | BlockKind::Rule)
            || block.container().is_some_and(Container::is_exercise)
            || is_role(block, Role::Solution)
    };
    let mut is_open = false;
    for block in std::mem::take(&mut lesson.blocks) {
        is_open |= divides(&block) || is_role(&block, Role::Results);
        if !is_open || divides(&block) {
            lesson.blocks.push(block);
        } else if let Some(Block { kind: BlockKind::Container(stem), .. }) = lesson.blocks.last_mut()
            && stem.attrs.has_class(STEM)
        {
            stem.blocks.push(block);
        } else {
            let (attrs, span) = (Attrs { classes: vec![STEM.to_owned()], ..Attrs::default() }, block.span.clone());
            let stem = Container { attrs, ..Container::new(Role::Div, vec![block]) };
            lesson.blocks.push(Block::new(BlockKind::Container(stem), &span));
        }
    }
}
