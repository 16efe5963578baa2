//! A block's results as ordinary nodes of the tree.

use std::sync::Arc;

use super::marking::Marking;
use crate::display::options::Options;
use crate::display::results::{Frame, Results};
use crate::display::small_print::{self, Naming};
use crate::display::{Output, Phrase, Shown, Tabular};
use crate::document::{
    Align, Attrs, Block, BlockKind, Cell, Code, Container, Equation, Figure, FigureKind, Inline, Interactive, Math,
    Plot, Role, Table,
};
use crate::plot::{self, Drawing};
use crate::source::{Diagnostic, Diagnostics, Snippet, Span};
use crate::stats::Method;

/// Results with their plots drawn.
pub struct Rendered {
    pub results: Results,
    pub marking: Marking,
    /// For the block's own values and then for each frame, the plots in order.
    drawings: Vec<Vec<Arc<Drawing>>>,
}

impl Rendered {
    pub fn new(results: Results, marking: Marking) -> Self {
        let draw = |shown: &Shown| {
            if let Shown::Plot(picture) = shown { Some(Arc::new(plot::draw(&picture.panels))) } else { None }
        };
        let frames = [&results.own].into_iter().chain(&results.frames);
        let drawings = frames
            .map(|frame| frame.outputs.iter().flat_map(|output| &output.shown).filter_map(draw).collect())
            .collect();
        Self { results, marking, drawings }
    }
}

/// The text of a block that the reader left in a container, after an empty figure for each caption.
pub fn request(container: &Container) -> Option<(&Snippet, &[Block])> {
    match container.blocks.split_last()? {
        (Block { kind: BlockKind::Bayes(body), .. }, captions) => Some((body, captions)),
        _ => None,
    }
}

/// Names the methods of these outputs, and of those of the frame's inline values that are not exact.
pub fn method_line(outputs: &[Output], frame: &Frame, naming: Naming, span: &Span) -> Option<Block> {
    let inexact = frame.values.iter().map(|value| value.1).filter(|method| *method != Method::Exact);
    let inexact: Vec<Output> = inexact.map(|method| Output { method: Some(method), ..Output::default() }).collect();
    let line = small_print::line(outputs.iter().chain(&inexact), &frame.notes, naming)?;
    let line = Block::new(BlockKind::Paragraph(vec![Inline::Text(line)]), span);
    Some(Block::new(BlockKind::Container(Container::new(Role::Method, vec![line])), span))
}

pub struct Builder<'a> {
    pub options: &'a Options,
    /// The reader's container, which now holds only the captions.
    pub place: &'a Container,
    pub span: &'a Span,
    /// The lesson's setting.
    pub naming: Naming,
}

impl Builder<'_> {
    /// What stands in the block's place.
    pub fn build(&self, id: usize, rendered: Option<&Rendered>, diagnostics: &mut Diagnostics) -> Vec<Block> {
        let listing =
            self.options.listing.clone().map(|text| {
                self.block(BlockKind::Code(Code { language: Some("bayes".into()), text, ..Code::default() }))
            });
        let Some(Rendered { results, drawings, .. }) = rendered.filter(|_| self.options.shows_results) else {
            // Its label still stands, so that one fault is not reported again at each reference.
            let awaited = self.options.label.as_ref().filter(|_| self.options.evaluated && self.options.shows_results);
            let stand_in = awaited.map(|(label, _)| {
                let attrs = Attrs { id: Some(label.clone()), ..Attrs::default() };
                self.block(BlockKind::Container(Container { attrs, ..Container::new(Role::Results, Vec::new()) }))
            });
            return listing.into_iter().chain(stand_in).collect();
        };
        let own = self.frame(&results.own, &drawings[0], diagnostics);
        if results.sliders.is_empty() {
            return listing.into_iter().chain(own).collect();
        }
        let frames = results
            .frames
            .iter()
            .zip(&drawings[1..])
            .map(|(frame, drawings)| self.frame(frame, drawings, &mut Vec::new()))
            .collect();
        let interactive = Interactive { id, sliders: results.sliders.clone(), blocks: own, frames };
        listing.into_iter().chain([self.block(BlockKind::Interactive(interactive))]).collect()
    }

    fn block(&self, kind: BlockKind) -> Block {
        Block::new(kind, self.span)
    }

    fn frame(&self, frame: &Frame, drawings: &[Arc<Drawing>], diagnostics: &mut Diagnostics) -> Vec<Block> {
        let mut blocks = self.contents(&frame.outputs, drawings);
        self.caption(&mut blocks, FigureKind::Picture, diagnostics);
        self.caption(&mut blocks, FigureKind::Table, diagnostics);
        if let Some(label) = self.label("eq-")
            && let Some(equation) = blocks.iter_mut().find_map(|block| {
                if let BlockKind::Equation(equation) = &mut block.kind { Some(equation) } else { None }
            })
        {
            equation.id = Some(label);
        }
        if frame.shows_something() {
            blocks.extend(method_line(
                &frame.outputs,
                frame,
                self.options.computing.naming.unwrap_or(self.naming),
                self.span,
            ));
        }
        Vec::from_iter(
            (!blocks.is_empty()).then(|| self.block(BlockKind::Container(Container::new(Role::Results, blocks)))),
        )
    }

    fn contents(&self, outputs: &[Output], drawings: &[Arc<Drawing>]) -> Vec<Block> {
        let all: Vec<&Shown> = outputs.iter().flat_map(|output| &output.shown).collect();
        let (mut drawings, mut alt) = (drawings.iter(), self.options.alt.clone());
        let node = |run: &[&Shown]| {
            Some(self.block(match run[0] {
                Shown::Line(..) => self.lines(run),
                Shown::Prose(phrase) => BlockKind::Paragraph(phrase.inlines(self.span)),
                Shown::Formula(tex) => BlockKind::Equation(Equation::new(Math::new(tex, true, self.span))),
                Shown::Listing(language, text) => {
                    BlockKind::Code(Code { language: Some((*language).into()), text: text.clone(), ..Code::default() })
                }
                Shown::Table(table) => BlockKind::Table(self.table(table)),
                Shown::Plot(picture) => BlockKind::Plot(Plot {
                    drawing: drawings.next()?.clone(),
                    alt: alt.take().unwrap_or_else(|| picture.alt.clone()),
                }),
                Shown::Diagram(drawing, own) => {
                    BlockKind::Plot(Plot { drawing: drawing.clone(), alt: alt.take().unwrap_or_else(|| own.clone()) })
                }
            }))
        };
        all.chunk_by(|a, b| matches!((a, b), (Shown::Line(..), Shown::Line(..)))).filter_map(node).collect()
    }

    /// Centred like the rest of the results, but as text, so that a long vector wraps.
    fn lines(&self, run: &[&Shown]) -> BlockKind {
        let line = |shown: &&Shown| {
            if let Shown::Line(name, value) = shown {
                name.clone().then(value.clone()).inlines(self.span)
            } else {
                Vec::new()
            }
        };
        let paragraph = self.block(BlockKind::Paragraph(Vec::from_iter(run.iter().map(line)).join(&Inline::LineBreak)));
        let attrs = Attrs { classes: vec!["center".to_owned()], ..Attrs::default() };
        BlockKind::Container(Container { attrs, ..Container::new(Role::Div, vec![paragraph]) })
    }

    fn table(&self, table: &Tabular) -> Table {
        let width = table.head.len();
        let row = |phrases: &Vec<Phrase>| {
            let cell = |(index, phrase): (usize, &Phrase)| {
                let columns = if index + 1 == phrases.len() { width - index } else { 1 };
                Cell { columns, ..Cell::plain(phrase.inlines(self.span), self.span) }
            };
            phrases.iter().enumerate().map(cell).collect()
        };
        let align = (0..width).map(|column| if table.is_words(column) { Align::Left } else { Align::Right }).collect();
        let (head, body) = (vec![row(&table.head)], table.rows.iter().map(row).collect());
        Table { align, head, body, row_headers: true, incremental: table.incremental }
    }

    fn label(&self, prefix: &str) -> Option<String> {
        self.options.label.as_ref().map(|(label, _)| label.clone()).filter(|label| label.starts_with(prefix))
    }

    /// Gives the first plot or table its caption and label. If there is none, they go to all the results.
    fn caption(&self, blocks: &mut Vec<Block>, kind: FigureKind, diagnostics: &mut Diagnostics) {
        let (prefix, noun) = if kind == FigureKind::Picture { ("fig-", "plot") } else { ("tbl-", "table") };
        let caption = self.place.blocks.iter().find_map(|block| match &block.kind {
            BlockKind::Figure(figure) if figure.kind == kind => Some(figure.caption.clone()),
            _ => None,
        });
        let id = self.label(prefix);
        if caption.is_none() && id.is_none() {
            return;
        }
        let suits = |block: &Block| {
            matches!(
                (&block.kind, kind),
                (BlockKind::Plot(_), FigureKind::Picture) | (BlockKind::Table(_), FigureKind::Table)
            )
        };
        let range = blocks.iter().position(suits).map_or_else(
            || {
                let message = format!("this block has a `{prefix}` label or caption, but shows no {noun}");
                diagnostics.push(
                    Diagnostic::warning(&self.span.find(prefix), message)
                        .hint(format!("add {noun}(...), or remove the option")),
                );
                0..blocks.len()
            },
            |index| index..index + 1,
        );
        let figure = Figure {
            kind,
            attrs: Attrs { id, ..Attrs::default() },
            blocks: blocks.drain(range.clone()).collect(),
            caption: caption.unwrap_or_default(),
            number: None,
        };
        blocks.insert(range.start, self.block(BlockKind::Figure(figure)));
    }
}
