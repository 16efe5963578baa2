//! Lines that start with a colon: the definition of the term above, or a table's caption.

use super::flow::{self, Piece, Setting};
use super::reader::Reader;
use super::scan::{Island, Kind};
use super::text::{cut, part};
use super::{attrs, tables};
use crate::document::{Block, BlockKind, Definition, FigureKind, Inline};
use crate::source::Snippet;

/// Adds what the line means to `out`, or returns it if it is the caption of a table still to come.
pub fn colon(reader: &mut Reader, text: &Snippet, island: &Island, out: &mut Vec<Block>) -> Option<Snippet> {
    let Kind::Colon { body } = &island.kind else { return None };
    let (body, span) = (cut(text, body.clone(), island.margin), reader.span(text, island.range.clone()));
    let (above, below) = (&text.text()[..island.range.start], &text.text()[island.range.end..]);
    let may_define = !text.text()[island.range.clone()].starts_with(['T', 't']);
    let mut lines = above.trim_end().rsplit('\n');
    let has_term = may_define
        && lines
            .nth(1)
            .is_none_or(|line| line.trim_matches([' ', '>']).is_empty() || line.starts_with([':', '#', ' ']));
    let is_labelled = body.text().contains("{#tbl-");
    match out.last_mut().map(|block| &mut block.kind) {
        Some(BlockKind::Table(_)) => caption_below(reader, &body, out, out.len() - 1),
        _ if tables::starts_table(below) && (is_labelled || !has_term || above.ends_with("\n\n")) => return Some(body),
        Some(BlockKind::Definitions(definitions)) if may_define => {
            definitions.last_mut()?.body.extend(reader.blocks(&body));
        }
        Some(BlockKind::Paragraph(term) | BlockKind::Plain(term)) if has_term => {
            let definition = Definition { term: std::mem::take(term), body: reader.blocks(&body) };
            out.pop();
            match out.last_mut().map(|block| &mut block.kind) {
                Some(BlockKind::Definitions(definitions)) => definitions.push(definition),
                _ => out.push(Block::new(BlockKind::Definitions(vec![definition]), &span)),
            }
        }
        _ => {
            let mut pieces: Vec<Piece> = Vec::new();
            reader.island(text, island, &mut pieces);
            out.extend(flow::blocks(pieces, Setting::Paragraph, &span));
        }
    }
    None
}

/// Puts the table at `at` in a figure with the caption `text`. With no table there, the caption is a paragraph.
pub fn caption_below(reader: &mut Reader, text: &Snippet, out: &mut Vec<Block>, at: usize) {
    if !matches!(out.get(at), Some(Block { kind: BlockKind::Table(_), .. })) {
        let at = at.min(out.len());
        return drop(out.splice(at..at, reader.blocks(text)));
    }
    let (words, attrs) = attrs::trailing(text.text());
    let table = out.remove(at);
    let span = table.span.clone();
    let figure = reader.withholding(attrs, &span, |reader, mut attrs| {
        let mut caption = reader.title(&part(text, 0..words.len()));
        attrs.id = attrs.id.or(take_bookdown_label(&mut caption));
        vec![flow::figure(FigureKind::Table, attrs, vec![table], caption, &span)]
    });
    out.splice(at..at, figure);
}

/// Takes the `(\#tab:label)` from the start of a caption.
pub fn take_bookdown_label(caption: &mut [Inline]) -> Option<String> {
    let Some(Inline::Text(text)) = caption.first_mut() else { return None };
    let (label, rest) = text.strip_prefix("(#")?.split_once(')')?;
    let label = label.to_owned();
    *text = rest.trim_start().to_owned();
    Some(label)
}
