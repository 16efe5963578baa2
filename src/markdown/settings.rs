//! A lesson's front matter on top of the course's settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::yaml::Node;
use crate::document::{Format, FormatOptions};

/// Layers of settings, the lesson's own last.
#[derive(Clone, Debug, Default, Hash)]
pub struct Settings {
    inherited: Vec<Arc<Node>>,
    own: Option<Arc<Node>>,
}

pub static NO_SETTINGS: Settings = Settings { inherited: Vec::new(), own: None };

impl Settings {
    pub fn of(own: Option<Node>) -> Self {
        Self::default().with(own)
    }

    /// A new layer on top of these.
    pub fn with(&self, own: Option<Node>) -> Self {
        Self { inherited: self.inherited.iter().chain(&self.own).cloned().collect(), own: own.map(Arc::new) }
    }

    pub fn own(&self) -> Option<&Node> {
        self.own.as_deref()
    }

    /// The strongest first.
    pub fn layers(&self) -> impl Iterator<Item = &Node> {
        self.own.iter().chain(self.inherited.iter().rev()).map(Arc::as_ref)
    }

    /// Every value for a path such as `execute.echo`, the strongest first.
    pub fn all<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Node> {
        self.layers().flat_map(with_formats).filter_map(move |node| node.lookup(path))
    }

    pub fn lookup(&self, path: &str) -> Option<&Node> {
        self.layers().flat_map(with_formats).find_map(|node| node.lookup(path))
    }

    /// Quarto writes `number-sections` where R Markdown writes `number_sections`.
    pub fn flag(&self, path: &str) -> Option<bool> {
        let other = path.replace('-', "_");
        self.layers().flat_map(with_formats).find_map(|node| node.lookup(path).or(node.lookup(&other))?.flag())
    }

    /// The formats that the strongest layer to name any names.
    pub fn formats(&self) -> BTreeMap<Format, FormatOptions> {
        let mut formats = BTreeMap::new();
        let Some(layer) = self.layers().find(|layer| named_formats(layer).next().is_some()) else { return formats };
        let is_own = self.own().is_some_and(|own| std::ptr::eq(own, layer));
        for (format, options) in named_formats(layer) {
            let file = options.and_then(|options| options.get("output-file")).filter(|_| is_own);
            let entry: &mut FormatOptions = formats.entry(format).or_default();
            entry.output_file = entry.output_file.take().or(file.and_then(text_and_span));
        }
        let file = self.own().and_then(|own| own.get("output-file")).and_then(text_and_span);
        if let Some(mut first) = formats.first_entry().filter(|_| file.is_some()) {
            first.get_mut().output_file = file;
        }
        formats
    }

    pub fn is_slides_only(&self) -> bool {
        self.formats().keys().eq([&Format::Slides])
    }
}

pub fn text_and_span(node: &Node) -> Option<(String, crate::source::Span)> {
    Some((node.scalar()?.to_owned(), node.span.clone()))
}

/// A layer, and then the settings that it gives under each format.
pub fn with_formats(layer: &Node) -> impl Iterator<Item = &Node> {
    std::iter::once(layer).chain(named_formats(layer).filter_map(|(_, options)| options))
}

fn named_formats(layer: &Node) -> impl Iterator<Item = (Format, Option<&Node>)> {
    let items = layer.get("format").or(layer.get("output")).map_or(&[][..], Node::items);
    items.iter().flat_map(|item| {
        let with_options = item.entries().iter().map(|(name, options)| (name, Some(options)));
        [(item, None)]
            .into_iter()
            .chain(with_options)
            .filter_map(|(name, options)| Some((format_named(name.scalar()?)?, options)))
    })
}

/// Our format for a name from Quarto, R Markdown or bookdown.
pub fn format_named(name: &str) -> Option<Format> {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has(&["reveal", "beamer", "slid", "presentation", "pptx", "xaringan"]) {
        Some(Format::Slides)
    } else if has(&["pdf", "typst", "tufte_handout"]) {
        Some(Format::Pdf)
    } else if has(&["docx", "word"]) {
        Some(Format::Docx)
    } else {
        has(&["html", "gitbook", "bs4_book", "distill"]).then_some(Format::Html)
    }
}
