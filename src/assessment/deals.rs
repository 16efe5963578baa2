//! New numbers at a click: whatever differs between a page's variants becomes frames, as if of a slider.

use xxhash_rust::xxh3::Xxh3;

use crate::document::{Block, BlockKind, Container, Inline, Interactive, Key, Lesson, Math, Role, Visit, VisitMut};
use crate::source::{Diagnostic, Diagnostics};

/// Stands for the whole page among the blocks that have frames.
const PAGE: usize = 1_000_000;

/// `others` are the evaluated blocks of the lesson's other variants.
pub fn offer_deals(lesson: &mut Lesson, others: &[Vec<Block>], diagnostics: &mut Diagnostics) {
    let own = std::mem::take(&mut lesson.blocks);
    let versions: Vec<&[Block]> = [&own].into_iter().chain(others).map(Vec::as_slice).collect();
    lesson.blocks = merged(&versions, diagnostics);
    Buttons(versions.len()).blocks(&mut lesson.blocks);
}

/// What one block of the source has become stands together, however many blocks that is.
fn merged(versions: &[&[Block]], diagnostics: &mut Diagnostics) -> Vec<Block> {
    let runs: Vec<Vec<&[Block]>> = versions.iter().map(|all| all.chunk_by(|a, b| a.span == b.span).collect()).collect();
    if runs.iter().any(|other| other.len() != runs[0].len()) {
        return framed(versions, diagnostics);
    }
    let run = |at: usize| framed(&runs.iter().map(|version| version[at]).collect::<Vec<_>>(), diagnostics);
    (0..runs[0].len()).flat_map(run).collect()
}

fn framed(versions: &[&[Block]], diagnostics: &mut Diagnostics) -> Vec<Block> {
    let (digest, has_sliders) = Digest::of(versions[0]);
    let Some(first) = versions[0].first().filter(|_| versions.iter().any(|other| Digest::of(other).0 != digest)) else {
        return versions[0].to_vec();
    };
    if let Some(boxes) = boxes(versions) {
        let blocks = merged(&boxes.iter().map(|own| &own.blocks[..]).collect::<Vec<_>>(), diagnostics);
        return vec![Block::new(BlockKind::Container(Container { blocks, ..boxes[0].clone() }), &first.span)];
    }
    if has_sliders {
        let fault = Diagnostic::error(&first.span, "this follows a slider, so it cannot also be dealt new numbers");
        diagnostics.push(fault.hint("remove the slider, or give this block's simulate() a seed of its own"));
    }
    let frames = versions.iter().map(|version| version.to_vec()).collect();
    let interactive = Interactive { id: PAGE, sliders: Vec::new(), blocks: versions[0].to_vec(), frames };
    vec![Block::new(BlockKind::Interactive(interactive), &first.span)]
}

/// If each version is one box with the same title, so that only its content need change.
fn boxes<'a>(versions: &[&'a [Block]]) -> Option<Vec<&'a Container>> {
    let only = |version: &&'a [Block]| match version {
        [only] => only.container().filter(|own| own.role != Role::Results && own.choices().is_none()),
        _ => None,
    };
    let title = |own: &Container| crate::document::plain_text(&own.title);
    let boxes: Vec<_> = versions.iter().map(only).collect::<Option<_>>()?;
    boxes.iter().all(|own| title(own) == title(boxes[0])).then_some(boxes)
}

#[derive(Default)]
struct Digest {
    hash: Xxh3,
    has_sliders: bool,
}

impl Digest {
    /// A hash of all that evaluation can change, and whether any of that follows a slider.
    fn of(blocks: &[Block]) -> (u128, bool) {
        let mut digest = Self::default();
        digest.blocks(blocks);
        (digest.hash.digest128(), digest.has_sliders)
    }
}

impl Visit for Digest {
    fn block(&mut self, block: &Block) {
        self.hash.update(b"\n");
        match &block.kind {
            BlockKind::Plot(plot) => self.hash.update(plot.drawing.svg.as_bytes()),
            BlockKind::Interactive(_) => self.has_sliders = true,
            _ => {}
        }
        self.inside_block(block);
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(text) => self.hash.update(text.as_bytes()),
            Inline::Answer(answer) if let Some(Key::Number { accepted, .. }) = answer.key => {
                self.hash.update(&accepted.value.to_le_bytes());
                self.hash.update(&accepted.tolerance.to_le_bytes());
            }
            Inline::Varying(_) => self.has_sliders = true,
            _ => {}
        }
        self.inside_inline(inline);
    }

    fn math(&mut self, math: &Math) {
        self.hash.update(math.tex.as_bytes());
    }
}

/// Tells each practice exercise that has frames how many sets of numbers there are.
struct Buttons(usize);

impl VisitMut for Buttons {
    fn block(&mut self, block: &mut Block) {
        if let BlockKind::Container(container) = &mut block.kind
            && container.is_practice()
            && Digest::of(&container.blocks).1
        {
            let pairs = [("data-deals", self.0), ("data-dealer", PAGE)];
            container.attrs.pairs.extend(pairs.map(|(key, number)| (key.to_owned(), number.to_string())));
        }
        self.inside_block(block);
    }
}
