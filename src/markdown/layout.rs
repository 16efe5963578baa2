//! Blocks set side by side or behind tabs.

use super::flow;
use crate::document::{Attrs, Block, BlockKind, Column, Role, Tab};
use crate::source::Span;

/// Each heading at the level of the first starts a tab. What stands above the first stays above the tabs.
pub fn tabset(blocks: Vec<Block>, span: &Span) -> Vec<Block> {
    let (mut out, mut tabs, mut level) = (Vec::new(), Vec::<Tab>::new(), None);
    for block in blocks {
        match (block.kind, tabs.last_mut()) {
            (BlockKind::Heading(mut heading), _) if heading.level <= *level.get_or_insert(heading.level) => {
                heading.content.extend(heading.attrs.id.as_deref().map(flow::anchor));
                tabs.push(Tab { title: heading.content, blocks: Vec::new() });
            }
            (kind, Some(tab)) => tab.blocks.push(Block { kind, ..block }),
            (kind, None) => out.push(Block { kind, ..block }),
        }
    }
    out.extend((!tabs.is_empty()).then(|| Block::new(BlockKind::Tabset(tabs), span)));
    out
}

/// Joins each run of `.column` divs.
pub fn columns(blocks: Vec<Block>, span: &Span) -> Vec<Block> {
    let mut out: Vec<Block> = Vec::new();
    for block in blocks {
        match block.kind {
            BlockKind::Container(div) if div.role == Role::Div && div.attrs.has_class("column") => {
                let percent = div.attrs.get("width").and_then(|width| width.split_once('%')?.0.parse::<f64>().ok());
                let width = percent.map(|percent| percent / 100.0).filter(|share| *share > 0.0 && *share <= 1.0);
                let column = Column { width, blocks: div.blocks };
                match out.last_mut().map(|last| &mut last.kind) {
                    Some(BlockKind::Columns(columns)) => columns.push(column),
                    _ => out.push(Block::new(BlockKind::Columns(vec![column]), span)),
                }
            }
            kind => out.push(Block { kind, ..block }),
        }
    }
    out
}

pub fn column_count(attrs: &Attrs) -> Option<usize> {
    attrs.get("layout-ncol")?.parse().ok().filter(|count| (2..=12).contains(count))
}

/// Rows of `count` blocks. A heading stays with the block below it, and code keeps the full width.
pub fn grid(blocks: Vec<Block>, count: usize, span: &Span) -> Vec<Block> {
    let (mut out, mut cell) = (Vec::<Block>::new(), Vec::new());
    for block in blocks {
        match block.kind {
            BlockKind::Heading(_) => cell.push(block),
            BlockKind::Code(_) if cell.is_empty() => out.push(block),
            _ => {
                cell.push(block);
                let column = Column { width: Some(1.0 / count as f64), blocks: std::mem::take(&mut cell) };
                match out.last_mut().map(|last| &mut last.kind) {
                    Some(BlockKind::Columns(row)) if row.len() < count => row.push(column),
                    _ => out.push(Block::new(BlockKind::Columns(vec![column]), span)),
                }
            }
        }
    }
    out.append(&mut cell);
    out
}
