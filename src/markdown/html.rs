//! Raw HTML. What every format can show becomes ordinary nodes, and the rest stays markup with a fallback.

use pulldown_cmark::{Event, Parser};

use super::flow::{self, Piece};
use super::reader::Reader;
use super::scan::{Mode, Tag};
use super::text::unindented;
use super::{divs, secret};
use crate::document::{Attrs, BlockKind, Code, Html, Inline, Role, Style};
use crate::source::{Snippet, Span, without_html_comments};

impl Reader<'_> {
    /// A tag on its own.
    pub fn tag(&mut self, written: &str, span: &Span) -> Vec<Piece> {
        let Some(tag) = Tag::at(written) else { return vec![Piece::text(written)] };
        if self.is_invisible(&tag.attrs()) {
            let hint = "add the class `hidden` to it, so that its text reaches no file";
            self.error(span, "a style sheet or a filter hides this element, but its text would be published", hint);
        }
        self.styled_span(tag.marks_if_any(), span, |reader| {
            let attrs = tag.attrs();
            vec![match (tag.name.as_str(), attrs.get("src")) {
                ("br", _) => Piece::Inline(Inline::LineBreak),
                ("img", Some(source)) => reader.html_image(source, &attrs, span),
                _ => markup(&tag, written, reader.files_named(&tag, span), span),
            }]
        })
    }

    fn html_image(&mut self, source: &str, attrs: &Attrs, span: &Span) -> Piece {
        let mut image = self.image(source, span);
        image.alt = attrs.get("alt").unwrap_or_default().to_owned();
        let css = attrs.get("style").unwrap_or_default().split(';').filter_map(|rule| rule.split_once(':'));
        let pairs = css.chain(attrs.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        let sizes = pairs.filter(|(key, _)| matches!(key.trim(), "width" | "height"));
        image.attrs.pairs = sizes.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect();
        Piece::Inline(Inline::Image(image))
    }

    /// Links to what a tag loads, so that the file is published and print can point at it.
    fn files_named(&mut self, tag: &Tag, span: &Span) -> Vec<Inline> {
        let attrs = tag.attrs();
        let addresses =
            ["src", "href", "data", "poster"].into_iter().filter_map(|key| attrs.get(key).map(|value| (key, value)));
        let link = |(key, address): (&str, &str)| {
            let shown = key != "poster"
                && matches!(tag.name.as_str(), "iframe" | "video" | "audio" | "source" | "embed" | "object");
            let words = attrs.get("title").unwrap_or(address);
            self.link(address, String::new(), Vec::from_iter(shown.then(|| Inline::text(words))), span)
        };
        let mut inlines =
            flow::inlines(addresses.filter(|(_, address)| !address.starts_with("data:")).map(link).collect());
        inlines.extend(attrs.id.as_deref().or(attrs.get("name").filter(|_| tag.name == "a")).map(flow::anchor));
        inlines
    }

    /// An element from its opening tag to its closing one, with `body` between them.
    pub fn element(&mut self, written: &str, body: &Snippet, span: &Span) -> Vec<Piece> {
        let Some(tag) = Tag::at(written) else { return self.pieces(body) };
        let marks = if self.is_invisible(&tag.attrs()) { tag.attrs() } else { tag.marks_if_any() };
        if !tag.is_block() {
            return self.styled_span(marks, span, |reader| reader.unmarked_element(&tag, written, body, span));
        }
        let blocks = self.withholding(marks, span, |reader, attrs| match tag.name.as_str() {
            "div" | "aside" | "section" if secret::is_marked(&tag.marks()) => {
                let blocks = reader.blocks(&unindented(body, 0..body.text().len()));
                vec![flow::container(Role::Div, Attrs { id: tag.attrs().id, ..attrs }, Vec::new(), blocks, span)]
            }
            _ => flow::blocks(reader.unmarked_element(&tag, written, body, span), flow::Setting::Plain, span),
        });
        blocks.into_iter().map(Piece::from).collect()
    }

    fn unmarked_element(&mut self, tag: &Tag, written: &str, body: &Snippet, span: &Span) -> Vec<Piece> {
        let mut attrs = tag.attrs();
        attrs.classes.retain(|class| secret::Secret::named(class).is_none());
        let style = match tag.name.as_str() {
            "b" | "strong" => Style::Strong,
            "i" | "em" => Style::Emphasis,
            "u" | "ins" => Style::Underline,
            "s" | "del" | "strike" => Style::Strike,
            "sub" => Style::Subscript,
            "sup" => Style::Superscript,
            "mark" => Style::Mark,
            "code" | "kbd" | "tt" => {
                self.forbid_marks(body, body.text().find('<').unwrap_or(body.text().len())..body.text().len());
                return vec![Piece::Inline(Inline::Code(html_text(body.text())))];
            }
            "small" | "big" => return self.pieces(body),
            "span" | "font" | "a" => return self.span_or_link(attrs, body, span),
            "center" => {
                let blocks = self.blocks(&unindented(body, 0..body.text().len()));
                return vec![Piece::from(flow::div("center", blocks, span))];
            }
            "table" => return self.html_table(body, span).into_iter().map(Piece::from).collect(),
            _ if tag.is_opaque() => return vec![self.opaque(tag, written, body, span)],
            // Words with no markup can stay in one piece with their tags, where nothing comes between them.
            _ if !body.text().contains(['$', '*', '_', '`', '[', '\\', '@', '<', '{', '\n']) => {
                return vec![markup(tag, written, [self.files_named(tag, span), self.title(body)].concat(), span)];
            }
            name => {
                let mut pieces = vec![markup(tag, &written[..tag.length], self.files_named(tag, span), span)];
                pieces.extend(self.pieces(body));
                pieces.push(markup(tag, &format!("</{name}>"), Vec::new(), span));
                return pieces;
            }
        };
        flow::styled(&style, self.pieces(body))
    }

    fn span_or_link(&mut self, mut attrs: Attrs, body: &Snippet, span: &Span) -> Vec<Piece> {
        let (mut content, address) = (self.pieces(body), divs::take(&mut attrs, "href"));
        attrs.id = attrs.id.take().or(divs::take(&mut attrs, "name"));
        attrs.pairs.retain(|(key, _)| matches!(key.as_str(), "style" | "color" | "lang"));
        if let Some(address) = address {
            content = vec![self.link(&address, String::new(), flow::inlines(content), span)];
        }
        self.style(attrs, content)
    }

    fn opaque(&mut self, tag: &Tag, written: &str, body: &Snippet, span: &Span) -> Piece {
        self.forbid_marks(body, 0..body.text().len());
        let mut fallback = self.files_named(tag, span);
        match tag.name.as_str() {
            "pre" => {
                return Piece::block(BlockKind::Code(Code { text: html_text(body.text()), ..Code::default() }), span);
            }
            "script" | "style" | "svg" | "template" => {}
            _ => fallback.extend(
                flow::inlines(self.in_mode(Mode::Html, |reader| reader.pieces(body))).into_iter().flat_map(unwrapped),
            ),
        }
        markup(tag, &without_html_comments(written), fallback, span)
    }

    /// The content of ```` ```{=html} ````, which is kept whole unless it holds something that we can do more with.
    pub fn raw_html(&mut self, body: &Snippet, is_block: bool, span: &Span) -> Vec<Piece> {
        let pieces = self.in_mode(Mode::Html, |reader| reader.pieces(body));
        let text = body.text();
        if !is_block || ["<table", "<img"].iter().any(|tag| text.contains(tag)) || secret::find_mark(text).is_some() {
            return pieces;
        }
        let fallback = flow::inlines(pieces).into_iter().flat_map(unwrapped).collect();
        vec![Piece::block(BlockKind::Html(Html { markup: without_html_comments(text), fallback }), span)]
    }
}

fn markup(tag: &Tag, written: &str, fallback: Vec<Inline>, span: &Span) -> Piece {
    let html = Html { markup: written.to_owned(), fallback };
    if tag.is_block() { Piece::block(BlockKind::Html(html), span) } else { Piece::Inline(Inline::Html(Box::new(html))) }
}

/// A fallback holds no markup of its own.
fn unwrapped(inline: Inline) -> Vec<Inline> {
    if let Inline::Html(html) = inline { html.fallback } else { vec![inline] }
}

/// The text of an element, line for line, with its tags dropped and its entities read.
fn html_text(body: &str) -> String {
    let (mut out, text) = (String::new(), without_html_comments(body));
    let mut rest = text.trim_matches('\n');
    while let Some(at) = rest.find(['<', '&']) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(tag) = Tag::at(rest) {
            rest = &rest[tag.length..];
            continue;
        }
        let name = rest[1..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let (entity, after) = rest.split_at(if rest[1 + name..].starts_with(';') { name + 2 } else { 1 });
        for event in Parser::new(entity) {
            if let Event::Text(text) = event {
                out.push_str(&text);
            }
        }
        rest = after;
    }
    out + rest
}
