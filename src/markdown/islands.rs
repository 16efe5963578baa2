//! What each kind of island becomes.

use std::ops::Range;

use super::flow::{self, Piece};
use super::names::Name;
use super::reader::Reader;
use super::scan::{Island, Kind, Mode};
use super::text::{Margin, cut, part};
use super::{attrs, secret};
use crate::document::{Attrs, BlockKind, Code, Inline, Style};
use crate::language::say;
use crate::source::{Snippet, Span};

impl Reader<'_> {
    pub fn island(&mut self, text: &Snippet, island: &Island, out: &mut Vec<Piece>) {
        let span = self.span(text, island.range.clone());
        let written = &text.text()[island.range.clone()];
        let inside = |range: &Range<usize>| cut(text, range.clone(), island.margin);
        let within = |before: usize, after: usize| inside(&(island.range.start + before..island.range.end - after));
        match &island.kind {
            Kind::Div { info, body } => {
                out.extend(self.div(&text.text()[info.clone()], &inside(body), &span).into_iter().map(Piece::from));
            }
            Kind::Fence { info, body } => out.extend(self.fence(&text.text()[info.clone()], inside(body), &span)),
            Kind::IndentedCode => {
                let start = text.text()[..island.range.start].rfind('\n').map_or(0, |at| at + 1);
                let text = inside(&(start..island.range.end)).text().to_owned();
                out.push(Piece::block(BlockKind::Code(Code { text, ..Code::default() }), &span));
            }
            Kind::GridTable | Kind::SimpleTable => out.push(Piece::from(self.drawn_table(text, island, &span))),
            Kind::LineBlock => self.line_block(&within(0, 0), out),
            Kind::Colon { body } => {
                out.push(Piece::text(&text.text()[island.range.start..body.start]));
                out.extend(self.pieces(&inside(body)));
            }
            Kind::NoteDefinition { label, body } => {
                self.names.define(Name::Note(text.text()[label.clone()].to_owned()), inside(body));
            }
            Kind::LinkDefinition { label, destination } => {
                self.names.define(Name::link(&text.text()[label.clone()]), inside(destination));
            }
            Kind::TextDefinition { label, body } => {
                self.names.define(Name::Text(text.text()[label.clone()].to_owned()), inside(body));
            }
            Kind::TextReference => out.extend(self.text_reference(written, &span)),
            Kind::Pause => out.push(Piece::block(BlockKind::Pause, &span)),
            Kind::Code(code) => out.push(Piece::Inline(self.code_span(&inside(code)))),
            Kind::Math { tex, display } => {
                let tex = &text.text()[tex.clone()];
                match island.margin.quotes {
                    0 => out.extend(self.math(tex, *display, &span)),
                    _ => out.extend(self.math(within_margin(tex, island.margin).as_str(), *display, &span)),
                }
            }
            Kind::Command => out.extend(self.command(&within(0, 0), &span)),
            Kind::Definition => self.define(within(0, 0).text()),
            Kind::Conditional => out.extend(self.conditional(&within(0, 0), &span)),
            Kind::Environment { name, body, by_macro } => {
                // Authors hide an environment behind macros so that Pandoc reads the Markdown inside it.
                let mode = if *by_macro { self.dialect.mode } else { Mode::Tex };
                out.extend(self.in_mode(mode, |reader| reader.environment(name, &inside(body), &span)));
            }
            Kind::Group => out.extend(self.tex(&within(1, 1))),
            Kind::Shortcode => out.extend(self.shortcode(written, &span)),
            Kind::Tag => out.extend(self.tag(within(0, 0).text(), &span)),
            Kind::Element { body } => out.extend(self.element(within(0, 0).text(), &inside(body), &span)),
            Kind::Span { body, attrs } => {
                out.extend(self.styled_span(attrs.clone(), &span, |reader| reader.pieces(&inside(body))));
            }
            Kind::Attrs(attrs) => self.attach(attrs.clone(), written, &span, out),
            Kind::InlineNote => out.push(self.footnote(&within(2, 1))),
            Kind::NoteReference => out.push(self.note_reference(written, &span)),
            Kind::Citation => out.extend(self.citation(&within(1, 1), &span).into_iter().map(Piece::Inline)),
            Kind::At => out.extend(self.at_sign(&within(0, 0), &span).into_iter().map(Piece::Inline)),
            Kind::Superscript => out.extend(flow::styled(&Style::Superscript, self.pieces(&within(1, 1)))),
            Kind::Subscript => out.extend(flow::styled(&Style::Subscript, self.pieces(&within(1, 1)))),
            Kind::Destination => out.extend(self.pieces(&within(0, 0))),
            Kind::Literal | Kind::ListMarker => out.push(Piece::text(written)),
            Kind::Symbol("“") => out.push(Piece::text(say!(QuoteOpen))),
            Kind::Symbol("”") => out.push(Piece::text(say!(QuoteClose))),
            Kind::Symbol(symbol) => out.push(Piece::text(*symbol)),
        }
    }

    fn line_block(&mut self, text: &Snippet, out: &mut Vec<Piece>) {
        for line in super::text::lines_from(text.text(), 0) {
            let content = text.text()[line.clone()].trim_start()[1..].trim_start_matches(' ');
            let indent = text.text()[line.clone()].trim_start().len() - 1 - content.len();
            out.push(Piece::text("\u{a0}".repeat(indent.saturating_sub(1))));
            out.extend(self.pieces(&part(text, line.end - content.len()..line.end)));
            out.push(Piece::Inline(Inline::LineBreak));
        }
    }

    pub fn footnote(&mut self, text: &Snippet) -> Piece {
        Piece::Inline(Inline::Footnote(self.blocks(text)))
    }

    fn note_reference(&mut self, written: &str, span: &Span) -> Piece {
        let name = Name::Note(written[2..written.len() - 1].to_owned());
        if let Some(text) = self.names.find(name.clone()).filter(|text| self.charge(text.text().len(), span)) {
            return self.in_mode(Mode::Markdown, |reader| reader.footnote(&text));
        }
        match self.names.is_defined(&name) {
            true => {
                self.warn(span, "this footnote is defined only in withheld content", "move its definition out of there")
            }
            false => self.warn(span, "this footnote is not defined", format!("add a line `{written}: its text`")),
        }
        Piece::Inline(Inline::Flaw(written.to_owned()))
    }

    fn text_reference(&mut self, written: &str, span: &Span) -> Vec<Piece> {
        match self.names.find(Name::Text(written.to_owned())).filter(|text| self.charge(text.text().len(), span)) {
            Some(text) => self.pieces(&text),
            None => vec![Piece::text(written)],
        }
    }

    /// Gives an attribute list to the piece before it, if that can take one.
    fn attach(&mut self, attrs: Attrs, written: &str, span: &Span, out: &mut Vec<Piece>) {
        self.forbid_marks_in_options(|key| attrs.get(key), span);
        let withholds = secret::is_marked(&attrs) || self.is_invisible(&attrs);
        let last = out.iter().rposition(|piece| !piece.is_blank()).unwrap_or(0);
        let adjacent = last + 1 == out.len();
        match out.get_mut(last) {
            Some(Piece::Image(image, _)) if !withholds => {
                image.alt = attrs.get("fig-alt").or(attrs.get("alt")).unwrap_or(&image.alt).to_owned();
                image.attrs = attrs;
            }
            Some(Piece::Inline(Inline::Code(code))) if adjacent && !withholds => {
                if let Some(format) = attrs.get(attrs::RAW) {
                    let code = std::mem::take(code);
                    out.pop();
                    out.extend(self.generated(&code, span, |reader, text| reader.raw(format, text, false, span)));
                }
            }
            Some(Piece::Inline(Inline::Link(_) | Inline::Code(_)) | Piece::Image(..)) if adjacent => {
                let content = out.split_off(last);
                out.extend(self.styled_span(attrs, span, |_| content));
            }
            Some(Piece::Block(block)) if matches!(block.kind, BlockKind::Equation(_)) => match &mut block.kind {
                BlockKind::Equation(equation) if !withholds => equation.id = attrs.id.or(equation.id.take()),
                _ => {
                    let content = out.split_off(last);
                    out.extend(self.styled_span(attrs, span, |_| content));
                }
            },
            _ => out.push(Piece::Attrs(Box::new(flow::Unclaimed {
                attrs,
                written: written.to_owned(),
                span: span.clone(),
            }))),
        }
    }
}

fn within_margin(text: &str, margin: Margin) -> String {
    let (first, rest) = text.split_at(text.find('\n').map_or(text.len(), |at| at + 1));
    rest.split_inclusive('\n').fold(first.to_owned(), |out, line| out + margin.strip(line))
}
