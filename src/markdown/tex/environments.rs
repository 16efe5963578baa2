//! TeX environments in prose.

use std::ops::Range;

use super::{Float, share, split, vocabulary};
use crate::document::{Attrs, Block, BlockKind, Callout, Code, Column, FigureKind, Heading, Inline, Role, Theorem};
use crate::markdown::flow::{self, Piece};
use crate::markdown::formulas::{leading_label, subequations};
use crate::markdown::limits::MAX_ADDED;
use crate::markdown::reader::Reader;
use crate::markdown::scan::{is_math_environment, overlay_length};
use crate::markdown::secret::Secret;
use crate::markdown::text::{part, unindented};
use crate::math::macros::Cursor;
use crate::source::{Snippet, Span};

/// The inside of an environment, with the cursor at its arguments.
pub struct Body<'a> {
    pub text: &'a Snippet,
    pub cursor: Cursor<'a>,
    pub span: &'a Span,
}

impl Body<'_> {
    pub fn range(&self) -> Range<usize> {
        self.cursor.at..self.text.text().len()
    }

    /// An option counts only on the line of the `\begin`, as a bracket below that starts the text.
    pub fn option(&mut self) -> Option<Range<usize>> {
        self.cursor.rest().trim_start_matches(' ').starts_with('[').then(|| self.cursor.option())?
    }

    fn group(&mut self) -> Option<Range<usize>> {
        self.cursor.rest().trim_start_matches(' ').starts_with('{').then(|| self.cursor.group())?
    }
}

impl Reader<'_> {
    pub fn environment(&mut self, name: &str, text: &Snippet, span: &Span) -> Vec<Piece> {
        if is_math_environment(name) {
            let tex = match name {
                "math" | "displaymath" | "dmath" | "dmath*" => text.text().to_owned(),
                _ => format!("\\begin{{{name}}}{}\\end{{{name}}}", text.text()),
            };
            return Vec::from_iter(self.math(&tex, name != "math", span));
        }
        let mut body = Body { text, cursor: Cursor::new(text.text(), overlay_length(text.text())), span };
        let plain = name.trim_end_matches('*');
        let declared = self.macros.theorem(name).map(str::to_lowercase).filter(|title| Secret::named(title).is_some());
        // An environment of the author's may pass its text to `comment`, or put it in a box that is never printed.
        let part = |end: &str| self.macros.get(&format!("{end}{{{name}}}")).map_or("", |own| own.body());
        let swallows = part("end").contains("\\endcomment")
            || (part("begin").contains("\\setbox") && !["box", "copy"].iter().any(|own| part("end").contains(own)));
        let is_shown = if swallows { Some(false) } else { self.switches.shows(name) };
        let class = if is_shown.unwrap_or(name != "comment") { declared.as_deref().unwrap_or(plain) } else { "hidden" };
        let blocks = match Secret::named(class) {
            Some(_) => {
                body.option();
                let attrs = Attrs { classes: vec![class.to_owned()], ..Attrs::default() };
                self.div_with(attrs, span, |reader| reader.body(&body))
            }
            None if is_shown.is_some() => self.body(&body),
            None => self.known_environment(plain, &mut body).unwrap_or_else(|| self.other_environment(name, &mut body)),
        };
        blocks.into_iter().map(Piece::from).collect()
    }

    fn body(&mut self, body: &Body) -> Vec<Block> {
        self.blocks(&unindented(body.text, body.range()))
    }

    pub(super) fn argument_text(&mut self, body: &Body, range: Option<Range<usize>>) -> Vec<Inline> {
        flow::inlines(self.tex(&part(body.text, range.unwrap_or_default())))
    }

    fn known_environment(&mut self, name: &str, body: &mut Body) -> Option<Vec<Block>> {
        let span = body.span;
        let boxed = |role, title, blocks| vec![flow::container(role, Attrs::default(), title, blocks, span)];
        Some(match name {
            "itemize" | "enumerate" | "description" | "questions" | "parts" => self.tex_list(name, body),
            "subequations" => {
                let (id, start) = leading_label(body.cursor);
                body.cursor = start;
                vec![subequations(id, self.body(body), span)]
            }
            "center" => vec![flow::div("center", self.body(body), span)],
            "quote" | "quotation" | "verse" | "abstract" => boxed(Role::Quote, Vec::new(), self.body(body)),
            "figure" | "subfigure" | "wrapfigure" => self.float(FigureKind::Picture, body),
            "table" | "subtable" => self.float(FigureKind::Table, body),
            "tabular" | "tabularx" | "longtable" => vec![self.tabular(name, body)],
            "columns" => self.tex_columns(body),
            "verbatim" | "Verbatim" | "lstlisting" | "minted" => vec![self.verbatim(body)],
            "block" | "alertblock" | "exampleblock" | "beamerboxesrounded" | "tcolorbox" | "framed" | "mdframed" => {
                let (_, title) = (body.option(), body.group());
                let kind = if name == "alertblock" { Callout::Important } else { Callout::Note };
                boxed(Role::Callout { kind, folded: false }, self.argument_text(body, title), self.body(body))
            }
            "frame" => {
                let (_, title) = (body.option(), body.group());
                let content = self.argument_text(body, title);
                let heading = Heading { level: 2, attrs: Attrs::default(), content, number: None };
                let start = (!heading.content.is_empty()).then(|| Block::new(BlockKind::Heading(heading), span));
                start.into_iter().chain(self.body(body)).collect()
            }
            _ => return None,
        })
    }

    fn other_environment(&mut self, name: &str, body: &mut Body) -> Vec<Block> {
        let (span, macros) = (body.span, self.macros.clone());
        if let Some((opening, closing)) =
            macros.get(&format!("begin{{{name}}}")).zip(macros.get(&format!("end{{{name}}}")))
        {
            let text = opening.call(&mut body.cursor, MAX_ADDED) + body.cursor.rest() + closing.body();
            return self.generated(&text, span, Self::spliced);
        }
        let (declared, option) = (macros.theorem(name), body.option());
        let theorem = Theorem::named(declared.unwrap_or(name.trim_end_matches('*'))).or(Theorem::with_prefix(name));
        let heading = match (theorem, declared) {
            (Some(theorem), _) => Some((Role::Theorem(theorem), self.argument_text(body, option))),
            (None, Some(title)) => {
                Some((Role::Callout { kind: Callout::Note, folded: false }, self.attribute_text(title, span)))
            }
            (None, None) => None,
        };
        if let Some((role, title)) = heading {
            return vec![flow::container(role, Attrs::default(), title, self.body(body), span)];
        }
        if let Some(count) = vocabulary::layout_environment(name.trim_end_matches('*')) {
            for _ in 0..count {
                body.cursor.group();
            }
            return self.body(body);
        }
        let is_drawing = matches!(name, "tikzpicture" | "picture" | "pspicture");
        let shown = if is_drawing { "its source is listed" } else { "only its text is shown" };
        self.warn(
            span,
            format!("`{name}` is not a known environment, so {shown}"),
            "write it in Markdown, or use an image",
        );
        if is_drawing { vec![self.verbatim(body)] } else { self.body(body) }
    }

    fn verbatim(&mut self, body: &mut Body) -> Block {
        let (_, language) = (body.option(), body.group().map(|range| body.text.text()[range].to_owned()));
        self.forbid_marks(body.text, 0..body.text.text().len());
        let text = body.cursor.rest().trim_end().trim_start_matches('\n').to_owned();
        Block::new(BlockKind::Code(Code { language, text, ..Code::default() }), body.span)
    }

    fn float(&mut self, kind: FigureKind, body: &mut Body) -> Vec<Block> {
        body.option();
        while body.group().is_some() {}
        let outer = self.float.replace(Float::default());
        let blocks = self.body(body);
        let Float { caption, label } = std::mem::replace(&mut self.float, outer).unwrap_or_default();
        match caption.is_empty() {
            true => blocks,
            false => vec![flow::figure(kind, Attrs { id: label, ..Attrs::default() }, blocks, caption, body.span)],
        }
    }

    /// Beamer's columns, which start at each `\column` or are `column` environments.
    fn tex_columns(&mut self, body: &mut Body) -> Vec<Block> {
        const END: &str = "\\end{column}";
        body.option();
        let text = body.text.text();
        let mut parts = split(text, body.range(), &["\\column", "\\begin{column}"]).into_iter();
        let mut out = self.blocks(&unindented(body.text, parts.next().unwrap_or_default()));
        let mut columns = Vec::new();
        for range in parts {
            let mut cursor = Cursor::new(&text[..range.end], range.start);
            let (_, width) = (cursor.option(), cursor.group_text().and_then(share));
            let end = cursor.rest().rfind(END).map_or(range.end, |at| cursor.at + at);
            let mut blocks = self.blocks(&unindented(body.text, cursor.at..end));
            blocks.extend(self.blocks(&unindented(body.text, (end + END.len()).min(range.end)..range.end)));
            columns.push(Column { width, blocks });
        }
        out.extend((!columns.is_empty()).then(|| Block::new(BlockKind::Columns(columns), body.span)));
        out
    }
}
