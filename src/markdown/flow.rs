//! Running text, in which blocks may turn up, sorted into paragraphs and blocks.

use crate::document::{
    Attrs, Block, BlockKind, Container, Figure, FigureKind, Image, Inline, Length, Role, Style, Visit, VisitMut,
};
use crate::source::Span;

pub enum Piece {
    Inline(Inline),
    /// Breaks the paragraph, as a displayed formula does.
    Block(Box<Block>),
    /// An image and its text, which becomes a caption if the image stands alone.
    Image(Box<Image>, Vec<Inline>),
    Attrs(Box<Unclaimed>),
    /// A declaration such as `\bf`, which styles all that follows it.
    Switch(Style),
}

/// An attribute list that nothing has claimed yet.
pub struct Unclaimed {
    pub attrs: Attrs,
    pub written: String,
    pub span: Span,
}

impl Piece {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Inline(Inline::text(text))
    }

    pub fn block(kind: BlockKind, span: &Span) -> Self {
        Block::new(kind, span).into()
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Inline(Inline::Text(text)) if text.trim_ascii().is_empty())
    }
}

impl From<Block> for Piece {
    fn from(block: Block) -> Self {
        Self::Block(Box::new(block))
    }
}

/// A place that references and links can point at.
pub fn anchor(id: &str) -> Inline {
    Inline::Styled(Style::Span(Box::new(Attrs { id: Some(id.to_owned()), ..Attrs::default() })), Vec::new())
}

pub fn figure(kind: FigureKind, attrs: Attrs, blocks: Vec<Block>, caption: Vec<Inline>, span: &Span) -> Block {
    Block::new(BlockKind::Figure(Figure { kind, attrs, blocks, caption, number: None }), span)
}

pub fn container(role: Role, attrs: Attrs, title: Vec<Inline>, blocks: Vec<Block>, span: &Span) -> Block {
    Block::new(BlockKind::Container(Container { attrs, title, ..Container::new(role, blocks) }), span)
}

/// A div with one class, such as `center`.
pub fn div(class: &str, blocks: Vec<Block>, span: &Span) -> Block {
    container(Role::Div, Attrs { classes: vec![class.to_owned()], ..Attrs::default() }, Vec::new(), blocks, span)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Paragraph,
    /// In a tight list or a cell.
    Plain,
    /// Part of a line, where an image is not a figure.
    Running,
}

pub fn blocks(pieces: Vec<Piece>, setting: Setting, span: &Span) -> Vec<Block> {
    let alone = setting == Setting::Paragraph && pieces.iter().filter(|piece| !piece.is_blank()).count() == 1;
    // Text between raw tags gets no paragraph of its own, which might not be allowed there.
    let among_tags =
        pieces.iter().any(|piece| matches!(piece, Piece::Block(block) if matches!(block.kind, BlockKind::Html(_))));
    let wrap = if setting == Setting::Plain || among_tags { BlockKind::Plain } else { BlockKind::Paragraph };
    let (mut out, mut run) = (Vec::with_capacity(1), Vec::new());
    let flush = |run: &mut Vec<Inline>, out: &mut Vec<Block>| {
        let content = trim(std::mem::take(run));
        out.extend((!content.is_empty()).then(|| Block::new(wrap(content), span)));
    };
    for piece in switched(pieces) {
        match piece {
            Piece::Block(block) => {
                flush(&mut run, &mut out);
                out.push(*block);
            }
            Piece::Image(image, caption) if is_labelled(&image) || (alone && !caption.is_empty()) => {
                flush(&mut run, &mut out);
                out.push(picture(image, caption));
            }
            other => push(&mut run, other),
        }
    }
    flush(&mut run, &mut out);
    out
}

fn is_labelled(image: &Image) -> bool {
    image.attrs.id.as_ref().is_some_and(|id| id.starts_with("fig-") || id.starts_with("fig:"))
}

fn picture(mut image: Box<Image>, caption: Vec<Inline>) -> Block {
    let pairs = image.attrs.pairs.iter().filter(|(key, _)| key == "fig-align").cloned().collect();
    let (attrs, span) = (Attrs { id: image.attrs.id.take(), classes: Vec::new(), pairs }, image.span.clone());
    let blocks = vec![Block::new(BlockKind::Plain(vec![Inline::Image(image)]), &span)];
    figure(FigureKind::Picture, attrs, blocks, caption, &span)
}

/// For a place that holds only a line. Blocks give up their shape and keep their words.
pub fn inlines(pieces: Vec<Piece>) -> Vec<Inline> {
    let mut out = Vec::with_capacity(pieces.len());
    switched(pieces).into_iter().for_each(|piece| push(&mut out, piece));
    trim(out)
}

pub fn flatten(blocks: Vec<Block>) -> Vec<Inline> {
    inlines(blocks.into_iter().map(Piece::from).collect())
}

fn push(out: &mut Vec<Inline>, piece: Piece) {
    let inline = match piece {
        Piece::Inline(inline) => inline,
        Piece::Image(image, _) => Inline::Image(image),
        Piece::Attrs(list) => Inline::Text(list.written),
        Piece::Block(block) => return Flatten(out).block(&block),
        Piece::Switch(_) => return,
    };
    match (out.last_mut(), inline) {
        (Some(Inline::Text(last)), Inline::Text(text)) => {
            last.push_str(if last.ends_with(' ') { text.trim_start_matches(' ') } else { &text });
        }
        (_, Inline::Text(text)) if text.is_empty() => {}
        (_, inline) => out.push(inline),
    }
}

struct Flatten<'a>(&'a mut Vec<Inline>);

impl Visit for Flatten<'_> {
    fn block(&mut self, block: &Block) {
        match &block.kind {
            BlockKind::Equation(equation) => self.0.push(Inline::Math(equation.math.clone())),
            BlockKind::Code(code) => self.0.push(Inline::Code(code.text.clone())),
            BlockKind::Container(container) if let Some(style) = container.restriction() => {
                let mut content = Vec::new();
                Flatten(&mut content).inside_block(block);
                self.0.push(Inline::Styled(style, trim(content)));
            }
            _ => self.inside_block(block),
        }
    }

    fn inlines(&mut self, inlines: &[Inline]) {
        let spaced = [Inline::text(" ")].into_iter().chain(inlines.iter().cloned()).chain([Inline::text(" ")]);
        spaced.for_each(|inline| push(self.0, Piece::Inline(inline)));
    }
}

/// Without the spaces and line breaks at either end.
fn trim(mut inlines: Vec<Inline>) -> Vec<Inline> {
    let blank = |inline: &Inline| match inline {
        Inline::Text(text) => text.trim_ascii().is_empty(),
        other => matches!(other, Inline::LineBreak),
    };
    while inlines.pop_if(|last| blank(last)).is_some() {}
    inlines.drain(..inlines.iter().take_while(|first| blank(first)).count());
    if let [Inline::Blank(length @ None)] = &mut inlines[..] {
        *length = Some(Length::Share(1.0));
    }
    if let Some(Inline::Text(text)) = inlines.last_mut() {
        text.truncate(text.trim_ascii_end().len());
    }
    if let Some(Inline::Text(text)) = inlines.first_mut() {
        text.drain(..text.len() - text.trim_ascii_start().len());
    }
    inlines
}

/// Applies the declarations. Each one holds until the next of its kind, so they never nest deeply.
pub fn switched(pieces: Vec<Piece>) -> Vec<Piece> {
    if !pieces.iter().any(|piece| matches!(piece, Piece::Switch(_))) {
        return pieces;
    }
    let (mut out, mut run, mut active) = (Vec::new(), Vec::new(), Vec::<Style>::new());
    let finish = |run: Vec<Piece>, active: &[Style]| active.iter().fold(run, |run, style| styled(style, run));
    for piece in pieces {
        let Piece::Switch(style) = piece else {
            run.push(piece);
            continue;
        };
        out.extend(finish(std::mem::take(&mut run), &active));
        active.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&style));
        // Black is how TeX's users end a colour, and would vanish on a dark page.
        active.extend((style != Style::Color([0; 3])).then_some(style));
    }
    out.extend(finish(run, &active));
    out
}

/// Puts `style` on the text, inside any blocks too.
pub fn styled(style: &Style, pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut out, mut run) = (Vec::new(), Vec::with_capacity(pieces.len()));
    let flush = |run: &mut Vec<Inline>| {
        (!run.is_empty()).then(|| Piece::Inline(Inline::Styled(style.clone(), std::mem::take(run))))
    };
    for piece in switched(pieces) {
        if let Piece::Block(mut block) = piece {
            out.extend(flush(&mut run));
            Restyle(style).block(&mut block);
            out.push(Piece::Block(block));
        } else {
            push(&mut run, piece);
        }
    }
    out.extend(flush(&mut run));
    out
}

struct Restyle<'a>(&'a Style);

impl VisitMut for Restyle<'_> {
    fn inlines(&mut self, inlines: &mut Vec<Inline>) {
        if !inlines.is_empty() {
            *inlines = vec![Inline::Styled(self.0.clone(), std::mem::take(inlines))];
        }
    }
}
