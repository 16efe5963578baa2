//! Blocks set side by side or behind tabs.

use super::divs::take;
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

/// xaringan's classes for a column, each with its share of the width.
const SIDES: [(&str, f64); 8] = [
    ("pull-left", 0.5),
    ("pull-right", 0.5),
    ("left-column", 0.22),
    ("right-column", 0.78),
    ("pull-left-wide", 0.7),
    ("pull-right-narrow", 0.3),
    ("pull-left-narrow", 0.3),
    ("pull-right-wide", 0.7),
];

pub fn is_side(class: &str) -> bool {
    SIDES.iter().any(|(name, _)| *name == class)
}

fn is_column(class: &str) -> bool {
    class == "column" || is_side(class)
}

/// Joins each run of `.column` divs, and each pair of sides. A pause or a note between two of them ends the first.
pub fn columns(blocks: Vec<Block>) -> Vec<Block> {
    let (mut out, mut between, mut is_open) = (Vec::<Block>::new(), Vec::new(), false);
    for mut block in blocks {
        let Some(attrs) = column_attrs(&mut block) else {
            is_open &= may_take_no_room(&block);
            between.push(block);
            if !is_open {
                out.append(&mut between);
            }
            continue;
        };
        let side = SIDES.iter().find(|(class, _)| attrs.has_class(class));
        let width = take_width(attrs).or(side.map(|(_, share)| *share));
        if let (true, Some(BlockKind::Columns(row))) = (is_open, out.last_mut().map(|last| &mut last.kind)) {
            row.last_mut().into_iter().for_each(|previous| previous.blocks.append(&mut between));
            let is_left = side.is_some_and(|(class, _)| class.contains("left"));
            row.insert(if is_left { 0 } else { row.len() }, column(width, block));
            is_open = side.is_none();
        } else {
            let span = block.span.clone();
            out.push(Block::new(BlockKind::Columns(vec![column(width, block)]), &span));
            is_open = true;
        }
    }
    out.append(&mut between);
    out
}

/// The attributes of a `.column` div, even inside the containers that its own marks put around it.
fn column_attrs(block: &mut Block) -> Option<&mut Attrs> {
    let BlockKind::Container(container) = &mut block.kind else { return None };
    if container.attrs.classes.iter().any(|class| is_column(class)) {
        return Some(&mut container.attrs);
    }
    match container.blocks.as_mut_slice() {
        [inner] if inner.span == block.span => column_attrs(inner),
        _ => None,
    }
}

/// Leaves the attributes that are for the column's content.
fn take_width(attrs: &mut Attrs) -> Option<f64> {
    attrs.classes.retain(|class| !is_column(class));
    let style = take(attrs, "style").unwrap_or_default();
    let (widths, others): (Vec<_>, Vec<_>) =
        style.split_terminator(';').partition(|rule| rule.split(':').next().map(str::trim) == Some("width"));
    attrs.pairs.extend((!others.is_empty()).then(|| ("style".to_owned(), others.join(";"))));
    let width = take(attrs, "width").or_else(|| Some(widths.last()?.split_once(':')?.1.to_owned()))?;
    let share = width.split_once('%')?.0.trim().parse::<f64>().ok()? / 100.0;
    (share > 0.0 && share <= 1.0).then_some(share)
}

fn column(width: Option<f64>, block: Block) -> Column {
    match block.kind {
        BlockKind::Container(div) if div.role == Role::Div && div.attrs == Attrs::default() => {
            Column { width, blocks: div.blocks }
        }
        kind => Column { width, blocks: vec![Block { kind, ..block }] },
    }
}

fn may_take_no_room(block: &Block) -> bool {
    match &block.kind {
        BlockKind::Container(container) => container.restriction().is_some(),
        BlockKind::Paragraph(content) => content.is_empty(),
        BlockKind::Html(html) => html.fallback.is_empty(),
        kind => matches!(kind, BlockKind::Pause),
    }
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
