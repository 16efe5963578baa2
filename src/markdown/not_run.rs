//! Chunks and inline expressions that have no results, shown as such.

use super::reader::Reader;
use super::showing::only;
use super::{Defaults, flow};
use crate::document::{
    Attrs, Block, BlockKind, Chunk, ChunkOptions, Code, CodeRole, FigureKind, Format, Inline, Lesson, Math, Shown,
    VisitMut, taken,
};
use crate::language::say;
use crate::math::macros::inline_value_length;
use crate::source::{Diagnostic, Diagnostics, Files, Span};

/// Turns the chunks and inline expressions that are left into listings marked as not run.
/// `hint` ends the lesson's one warning about them.
pub fn mark_not_run(lesson: &mut Lesson, files: &Files, hint: &str, diagnostics: &mut Diagnostics) {
    let _speaking = lesson.meta.language.speak();
    let path = lesson.source.path().clone();
    let defaults = Defaults::default();
    let reader = Reader::resuming(files, &path, &lesson.meta, &defaults);
    let mut marker = Marker { reader, skipped: Vec::new() };
    marker.lesson(lesson);
    marker.reader.report(diagnostics);
    if let Some((engine, span)) = marker.skipped.first() {
        let language = if engine == "r" { "R".to_owned() } else { format!("`{engine}`") };
        let label = match marker.skipped.len() - 1 {
            0 => "marked as not run".to_owned(),
            others => format!("this and {others} more in the lesson are marked as not run"),
        };
        diagnostics.push(Diagnostic::warning(span, format!("{language} code was not run")).label(label).hint(hint));
    }
}

struct Marker<'a> {
    reader: Reader<'a>,
    skipped: Vec<(String, Span)>,
}

impl Marker<'_> {
    fn listing(&mut self, chunk: &Chunk, span: &Span) -> Vec<Block> {
        if chunk.showing.runs() {
            self.skipped.push((chunk.engine.clone(), span.clone()));
        }
        let included = chunk.showing[Shown::Include].certain();
        if included.is_empty() { Vec::new() } else { only(&included, self.included(chunk, span), span) }
    }

    fn included(&mut self, chunk: &Chunk, span: &Span) -> Vec<Block> {
        let (options, echoed) = (ChunkOptions::of(chunk), chunk.showing[Shown::Echo].certain());
        let source = chunk.body.text()[options.code_start..].trim_end().trim_start_matches('\n');
        let code = |text: &str, role, formats| {
            let code = Code { language: Some(chunk.engine.clone()), text: text.to_owned(), role, ..Code::default() };
            only(formats, vec![Block::new(BlockKind::Code(code), span)], span)
        };
        let silent = Format::ALL.into_iter().filter(|format| !echoed.contains(format)).collect();
        match chunk.showing.runs() {
            _ if source.is_empty() => Vec::new(),
            false => code(source, CodeRole::Listing, &echoed),
            true => {
                let marked = [code(source, CodeRole::NotRun, &echoed), code("", CodeRole::NotRun, &silent)].concat();
                let mut blocks = self.reader.captioned(&options, marked, span);
                // In bookdown, a table's caption is an argument in the code, and the chunk's name labels it.
                if let Some(label) =
                    options.get("label").filter(|_| source.contains("kable(") && source.contains("caption"))
                    && !matches!(blocks[0].kind, BlockKind::Figure(_))
                {
                    let attrs = Attrs { id: Some(format!("tab:{label}")), ..Attrs::default() };
                    blocks = vec![flow::figure(FigureKind::Table, attrs, blocks, self.table_caption(chunk), span)];
                }
                blocks.iter_mut().for_each(|block| self.inside_block(block));
                blocks
            }
        }
    }

    fn table_caption(&mut self, chunk: &Chunk) -> Vec<Inline> {
        let text = chunk.body.text();
        let arguments = ChunkOptions::of_arguments(&chunk.body, text.find("kable(").map_or(0, |at| at + 6)..text.len());
        let literal = arguments
            .value("caption")
            .filter(|caption| caption.text().contains(' ') && !caption.text().starts_with("paste"));
        literal.map(|caption| self.reader.title(caption)).unwrap_or_default()
    }
}

impl VisitMut for Marker<'_> {
    fn blocks(&mut self, blocks: &mut Vec<Block>) {
        if !blocks.iter().any(|block| matches!(block.kind, BlockKind::Chunk(_))) {
            return blocks.iter_mut().for_each(|block| self.inside_block(block));
        }
        for mut block in taken(blocks) {
            if let BlockKind::Chunk(chunk) = &block.kind {
                blocks.extend(self.listing(chunk, &block.span));
            } else {
                self.inside_block(&mut block);
                blocks.push(block);
            }
        }
    }

    fn inline(&mut self, inline: &mut Inline) {
        match inline {
            Inline::Value(value) if value.engine != "bayes" => {
                let text = value.expression.text();
                self.skipped.push((value.engine.clone(), value.expression.span(0..text.len())));
                // The code itself was never meant for readers, and may hold an answer.
                *inline = Inline::Flaw(format!("[{}]", say!(ValueNotRun)));
            }
            _ => self.inside_inline(inline),
        }
    }

    fn math(&mut self, math: &mut Math) {
        let mut at = 0;
        while let Some(offset) = math.tex[at..].find('`') {
            at += offset;
            let length = inline_value_length(&math.tex[at..]);
            let written = &math.tex[at..at + length.unwrap_or(1)];
            if length.is_none() || written.starts_with("`{bayes") {
                at += written.len();
                continue;
            }
            let engine = written[1..].trim_start_matches('{').split([' ', '}']).next().unwrap_or_default();
            self.skipped.push((engine.to_owned(), math.span.find(written)));
            math.tex.replace_range(
                at..at + written.len(),
                &format!("\\textcolor{{#c0392b}}{{\\text{{[{}]}}}}", say!(ValueNotRun)),
            );
        }
    }
}
