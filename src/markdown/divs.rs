//! What the classes and ids of divs and spans mean.

use super::flow::{self, Piece, Setting};
use super::reader::Reader;
use super::showing::{STDERR, WARNING};
use super::{attrs, layout, secret};
use crate::document::{Attrs, Block, BlockKind, Callout, CodeRole, FigureKind, Inline, Role, Style, Theorem, VisitMut};
use crate::source::{Snippet, Span};

impl Reader<'_> {
    pub fn div(&mut self, info: &str, body: &Snippet, span: &Span) -> Vec<Block> {
        self.div_with(attrs::loose(info), span, |reader| reader.blocks(body))
    }

    pub fn div_with(&mut self, attrs: Attrs, span: &Span, read: impl FnOnce(&mut Self) -> Vec<Block>) -> Vec<Block> {
        self.withholding(attrs, span, |reader, attrs| {
            let blocks = read(reader);
            reader.shape(attrs, blocks, span)
        })
    }

    fn shape(&mut self, mut attrs: Attrs, mut blocks: Vec<Block>, span: &Span) -> Vec<Block> {
        let has = |names: &[&str]| names.iter().any(|name| attrs.has_class(name));
        if has(&["incremental", "nonincremental"]) {
            Incremental(attrs.has_class("incremental")).blocks(&mut blocks);
        }
        if let Some(kind) = figure_kind(&attrs) {
            // A chunk's code and messages go above its figure, so that the caption stays with what it describes.
            let listed = blocks.iter().take_while(|block| matches!(block.kind, BlockKind::Code(_))).count();
            let figure = blocks.split_off(if self.printed && listed < blocks.len() { listed } else { 0 });
            blocks.push(self.figure(kind, attrs, figure, span));
            return blocks;
        }
        if attrs.id.as_deref() == Some("refs") {
            blocks.push(Block::new(BlockKind::Bibliography(Vec::new()), span));
            return blocks;
        }
        if attrs.classes.iter().any(|class| class.starts_with("cell-output") && class != "cell-output-display") {
            Printed { classes: [STDERR, WARNING].into_iter().filter(|class| attrs.has_class(class)).collect() }
                .blocks(&mut blocks);
        }
        if has(&["panel-tabset", "tabset"]) {
            blocks = layout::tabset(blocks, span);
        } else if has(&["columns"]) {
            blocks = layout::columns(blocks);
        } else if let Some(count) = layout::column_count(&attrs) {
            blocks = layout::grid(blocks, count, span);
        }
        let role = role(&attrs);
        let only_shapes = [
            "cell",
            "cell-output",
            "cell-output-display",
            "panel-tabset",
            "tabset",
            "columns",
            "incremental",
            "nonincremental",
        ];
        if role == Role::Div && attrs.id.is_none() && has(&only_shapes) && !has(&["column", "fragment"]) {
            return blocks;
        }
        attrs.classes.retain(|class| !only_shapes.contains(&class.as_str()));
        let takes_heading = matches!(role, Role::Callout { .. } | Role::Theorem(_))
            || attrs.id.as_ref().is_some_and(|id| id.starts_with("sol-"));
        let title = match take(&mut attrs, "title").or_else(|| take(&mut attrs, "name")) {
            Some(title) => self.attribute_text(&title, span),
            None if takes_heading => first_heading(&mut blocks),
            None => Vec::new(),
        };
        let mut block = flow::container(role, attrs, title, blocks, span);
        self.pose(&mut block);
        vec![block]
    }

    /// An attribute's value, read as Markdown.
    pub fn attribute_text(&mut self, value: &str, span: &Span) -> Vec<Inline> {
        self.generated(value, &span.find(value), Self::title)
    }

    /// `::: {#fig-x}`, whose last paragraph is the caption.
    fn figure(&mut self, kind: FigureKind, mut attrs: Attrs, mut blocks: Vec<Block>, span: &Span) -> Block {
        let given = ["fig-cap", "tbl-cap", "lst-cap"].iter().find_map(|key| take(&mut attrs, key));
        let is_caption = |block: &mut Block| match &block.kind {
            BlockKind::Paragraph(content) => !matches!(content.as_slice(), [Inline::Image(_)]),
            _ => false,
        };
        let mut caption = match given {
            Some(caption) => self.attribute_text(&caption, span),
            None if blocks.len() > 1 => flow::flatten(Vec::from_iter(blocks.pop_if(is_caption))),
            None => Vec::new(),
        };
        if let [Block { kind: BlockKind::Figure(only), .. }] = blocks.as_mut_slice()
            && only.attrs.id.as_ref().is_none_or(|id| Some(id) == attrs.id.as_ref())
            && (caption.is_empty()
                || crate::document::plain_text(&caption) == crate::document::plain_text(&only.caption))
        {
            caption = std::mem::take(&mut only.caption);
            blocks = std::mem::take(&mut only.blocks);
        }
        if let Some(alt) = take(&mut attrs, "fig-alt") {
            Describe(&alt).blocks(&mut blocks);
        }
        if let Some(count) = layout::column_count(&attrs) {
            blocks = layout::grid(blocks, count, span);
        }
        attrs.classes.retain(|class| class != "cell");
        attrs.pairs.retain(|(key, _)| !key.starts_with("layout"));
        flow::figure(kind, attrs, blocks, caption, span)
    }

    /// `[text]{.class}`.
    pub fn styled_span(
        &mut self,
        mut attrs: Attrs,
        span: &Span,
        read: impl FnOnce(&mut Self) -> Vec<Piece>,
    ) -> Vec<Piece> {
        if !secret::is_marked(&attrs) && !self.is_invisible(&attrs) {
            let content = read(self);
            return self.style(attrs, content);
        }
        self.refuse_repeats(&mut attrs, span);
        let mut is_running_text = true;
        let blocks = self.withholding(attrs, span, |reader, attrs| {
            let content = read(reader);
            is_running_text = !content.iter().any(|piece| matches!(piece, Piece::Block(_)));
            flow::blocks(reader.style(attrs, content), Setting::Running, span)
        });
        match is_running_text {
            true => flow::flatten(blocks).into_iter().map(Piece::Inline).collect(),
            false => blocks.into_iter().map(Piece::from).collect(),
        }
    }

    pub fn style(&mut self, mut attrs: Attrs, mut content: Vec<Piece>) -> Vec<Piece> {
        let known = [
            ("underline", Style::Underline),
            ("ul", Style::Underline),
            ("smallcaps", Style::SmallCaps),
            ("mark", Style::Mark),
        ];
        let mut styles: Vec<_> =
            known.into_iter().filter(|(class, _)| attrs.has_class(class)).map(|known| known.1).collect();
        attrs.classes.retain(|class| !matches!(class.as_str(), "underline" | "ul" | "smallcaps" | "mark"));
        let css = take(&mut attrs, "style").unwrap_or_default();
        let mut unknown = Vec::new();
        for rule in css.split(';').filter(|rule| !rule.trim().is_empty()) {
            match rule.split_once(':').map(|(property, value)| (property.trim(), value.trim())) {
                Some(("color", value)) if let Some(color) = self.macros.color(value) => {
                    styles.push(Style::Color(color))
                }
                Some(("font-weight", "bold")) => styles.push(Style::Strong),
                Some(("font-style", "italic")) => styles.push(Style::Emphasis),
                Some(("font-variant", "small-caps")) => styles.push(Style::SmallCaps),
                _ => unknown.push(rule),
            }
        }
        styles.extend(take(&mut attrs, "color").and_then(|color| self.macros.color(&color)).map(Style::Color));
        attrs.pairs.extend((!unknown.is_empty()).then(|| ("style".to_owned(), unknown.join(";"))));
        // The id goes on an anchor of its own, as the content may be several blocks.
        content.splice(0..0, attrs.id.take().map(|id| Piece::Inline(flow::anchor(&id))));
        styles.extend((attrs != Attrs::default()).then(|| Style::Span(Box::new(attrs))));
        styles.iter().fold(content, |content, style| flow::styled(style, content))
    }
}

/// `inlines` without whatever some reader may not see, for text that is about to lose its structure.
pub fn public(mut inlines: Vec<Inline>) -> Vec<Inline> {
    struct Public;
    impl VisitMut for Public {
        fn inlines(&mut self, inlines: &mut Vec<Inline>) {
            inlines.retain(|inline| !matches!(inline, Inline::Styled(style, _) if style.restriction().is_some()));
            inlines.iter_mut().for_each(|inline| self.inline(inline));
        }
    }
    Public.inlines(&mut inlines);
    inlines
}

pub fn take(attrs: &mut Attrs, key: &str) -> Option<String> {
    attrs.pairs.iter().position(|(own, _)| own == key).map(|at| attrs.pairs.remove(at).1)
}

fn figure_kind(attrs: &Attrs) -> Option<FigureKind> {
    match attrs.id.as_ref()?.split_once('-')?.0 {
        "fig" => Some(FigureKind::Picture),
        "tbl" => Some(FigureKind::Table),
        "lst" => Some(FigureKind::Listing),
        _ => None,
    }
}

fn role(attrs: &Attrs) -> Role {
    let by_id = attrs.id.as_ref().and_then(|id| Theorem::with_prefix(id.split_once('-')?.0));
    let by_class = attrs.classes.iter().find_map(|class| {
        let callout = |kind| Some(Role::Callout { kind, folded: attrs.get("collapse") == Some("true") });
        match class.strip_prefix("callout-").unwrap_or(class) {
            "note" => callout(Callout::Note),
            "tip" => callout(Callout::Tip),
            "important" => callout(Callout::Important),
            "warning" => callout(Callout::Warning),
            "caution" => callout(Callout::Caution),
            "aside" | "column-margin" | "marginfigure" => Some(Role::Aside),
            other => Theorem::named(other).map(Role::Theorem),
        }
    });
    let bare_callout = attrs.has_class("callout").then_some(Role::Callout { kind: Callout::Note, folded: false });
    by_id.map(Role::Theorem).or(by_class).or(bare_callout).unwrap_or(Role::Div)
}

fn first_heading(blocks: &mut Vec<Block>) -> Vec<Inline> {
    let Some(Block { kind: BlockKind::Heading(heading), .. }) = blocks.first_mut() else { return Vec::new() };
    let mut title = std::mem::take(&mut heading.content);
    title.extend(heading.attrs.id.as_deref().map(flow::anchor));
    blocks.remove(0);
    title
}

struct Incremental(bool);

impl VisitMut for Incremental {
    fn block(&mut self, block: &mut Block) {
        if let BlockKind::List(list) = &mut block.kind {
            list.incremental.get_or_insert(self.0);
        }
        self.inside_block(block);
    }
}

struct Printed {
    classes: Vec<&'static str>,
}

impl VisitMut for Printed {
    fn block(&mut self, block: &mut Block) {
        if let BlockKind::Code(code) = &mut block.kind {
            code.role = CodeRole::Output;
            code.attrs.classes.extend(self.classes.iter().map(|class| (*class).to_owned()));
        }
    }
}

/// Gives a figure's `fig-alt` to its images.
struct Describe<'a>(&'a str);

impl VisitMut for Describe<'_> {
    fn inline(&mut self, inline: &mut Inline) {
        match inline {
            Inline::Image(image) if image.attrs.get("fig-alt").is_none() => image.alt = self.0.to_owned(),
            _ => self.inside_inline(inline),
        }
    }
}
