//! `dot` and `mermaid` blocks.

use std::sync::Arc;

use super::reader::Reader;
use super::text::part;
use crate::diagram::{Diagram, Fault, Notation};
use crate::document::{Block, BlockKind, ChunkOptions, Code, Plot};
use crate::source::{Snippet, Span};

/// `fig-width` and `fig-height` enlarge a diagram by no more than this, or its labels would dwarf the text.
const MOST_ENLARGED: f64 = 1.5;
const PIXELS_PER_INCH: f64 = 96.0;

impl Reader<'_> {
    pub fn diagram(&mut self, notation: Notation, body: &Snippet, options: &ChunkOptions, span: &Span) -> Vec<Block> {
        if !options.is_on("include", true) {
            return Vec::new();
        }
        let text = match options.get("file").map(|name| self.included_file(name, span)) {
            Some(Ok(source)) => Snippet::of(&source.span(0..source.text().len())),
            Some(Err(fault)) => {
                self.diagnostics.push(fault);
                return Vec::new();
            }
            None => part(body, options.code_start..body.text().len()),
        };
        let listing =
            Block::new(BlockKind::Code(Code { text: text.text().trim_end().to_owned(), ..Code::default() }), span);
        let diagram = options.is_on("eval", true).then(|| self.drawn(notation, &text, span)).flatten();
        let Some(diagram) = diagram else { return self.captioned(options, vec![listing], span) };
        let plot = Block::new(BlockKind::Plot(sized(diagram, options)), span);
        options
            .is_on("echo", false)
            .then_some(listing)
            .into_iter()
            .chain(self.captioned(options, vec![plot], span))
            .collect()
    }

    fn drawn(&mut self, notation: Notation, text: &Snippet, span: &Span) -> Option<Diagram> {
        match notation.draw(text.text()) {
            Ok(diagram) => {
                for remark in &diagram.blemishes {
                    self.warn(&self.span(text, remark.range.clone()), &remark.message, &remark.hint);
                }
                return Some(diagram);
            }
            Err(Fault::Syntax(remark)) => {
                self.warn(
                    &self.span(text, remark.range),
                    format!("{}, so its source is listed", remark.message),
                    remark.hint,
                );
            }
            Err(Fault::TooLarge(limit)) => {
                self.error(span, limit.to_string(), "split it, or save the picture as an image")
            }
            Err(Fault::Failed) => {
                self.error(span, "drawing this diagram failed", "simplify it, or save the picture as an image")
            }
        }
        None
    }
}

fn sized(Diagram { mut drawing, description, .. }: Diagram, options: &ChunkOptions) -> Plot {
    let factor = |key: &str, pixels: u32| {
        let inches = options.get(key)?.trim_end_matches("in").parse::<f64>().ok().filter(|inches| *inches > 0.1)?;
        Some((inches * PIXELS_PER_INCH / f64::from(pixels)).min(MOST_ENLARGED))
    };
    let factors = factor("fig-width", drawing.width).into_iter().chain(factor("fig-height", drawing.height));
    let scale = factors.reduce(f64::min).unwrap_or(1.0);
    [drawing.width, drawing.height] =
        [drawing.width, drawing.height].map(|pixels| (f64::from(pixels) * scale).ceil() as u32);
    Plot { drawing: Arc::new(drawing), alt: options.get("fig-alt").map_or(description, str::to_owned) }
}
