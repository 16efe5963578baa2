//! Settings that only a deck shows: the picture behind a slide, and how a chunk is revealed.

use super::divs::take;
use super::flow;
use super::reader::Reader;
use crate::document::{Attrs, Block, BlockKind, ChunkOptions, Format, Image, Inline, Role, Target};
use crate::source::Span;

const OUTPUT_LOCATIONS: [&str; 4] = ["fragment", "slide", "column", "column-fragment"];

impl Reader<'_> {
    /// The chunk, in a div that tells the deck where its output goes and which lines to light, if its options say.
    pub fn staged(&mut self, chunk: Block, options: &ChunkOptions) -> Block {
        let inherited = self.settings.lookup("output-location").or(self.settings.lookup("execute.output-location"));
        let location = options.get("output-location").or(inherited.and_then(|node| node.scalar()));
        let location = location.filter(|location| *location != "default");
        if let Some(unknown) = location.filter(|location| !OUTPUT_LOCATIONS.contains(location)) {
            let span = inherited.filter(|_| options.get("output-location").is_none()).map(|node| node.span.clone());
            self.warn(
                &span.unwrap_or_else(|| chunk.span.find(unknown)),
                format!("`{unknown}` is no place for output, so the output follows its code"),
                "write `fragment`, `slide`, `column` or `column-fragment`",
            );
        }
        let lines = options.get("code-line-numbers").filter(|lines| lines.contains(char::is_numeric));
        let pairs: Vec<_> = [("output-location", location), ("code-line-numbers", lines)]
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?.to_owned())))
            .collect();
        if pairs.is_empty() {
            return chunk;
        }
        let span = chunk.span.clone();
        flow::container(Role::Div, Attrs { pairs, ..Attrs::default() }, Vec::new(), vec![chunk], &span)
    }
}

/// Puts each heading's `background-image` below it, as an image for slides alone, so that its file is published.
pub fn with_backdrops(blocks: Vec<Block>) -> Vec<Block> {
    let mut out = Vec::with_capacity(blocks.len());
    for mut block in blocks {
        let backdrop = match &mut block.kind {
            BlockKind::Heading(heading) if heading.level <= 2 => backdrop(&mut heading.attrs, &block.span),
            _ => None,
        };
        out.push(block);
        out.extend(backdrop);
    }
    out
}

fn backdrop(attrs: &mut Attrs, span: &Span) -> Option<Block> {
    // `background` is a colour or a file.
    let is_file = |value: &str| value.contains('.') && !value.contains('(');
    for (key, _) in attrs.pairs.iter_mut().filter(|(key, value)| key.ends_with("background") && is_file(value)) {
        key.push_str("-image");
    }
    let mut setting = |name: &str| take(attrs, name).or_else(|| take(attrs, &format!("data-{name}")));
    let address = setting("background-image")?;
    let fit = if setting("background-size").is_some_and(|size| size != "cover") { "contain" } else { "cover" };
    let position = setting("background-position").unwrap_or_else(|| "center".to_owned());
    let opacity = setting("background-opacity").unwrap_or_else(|| "1".to_owned());
    let style = format!("object-fit:{fit};object-position:{position};opacity:{opacity}");
    let attrs = Attrs { id: None, classes: vec!["backdrop".to_owned()], pairs: vec![("style".to_owned(), style)] };
    let image = Image { target: Target::Written(address), alt: String::new(), attrs, span: span.clone() };
    let blocks = vec![Block::new(BlockKind::Plain(vec![Inline::Image(Box::new(image))]), span)];
    Some(flow::container(Role::Only([Format::Slides].into()), Attrs::default(), Vec::new(), blocks, span))
}
