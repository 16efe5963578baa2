//! A lesson's footer and logo, from the course's `brand` or from Quarto's settings.

use super::reader::Reader;
use super::settings::text_and_span;
use super::yaml::Node;
use crate::document::{Attrs, Format, Image, Inline, Target};

impl Reader<'_> {
    /// Quarto's `footer` is for slides, and its `page-footer` for the pages of a site.
    pub fn footers(&mut self) -> Vec<(Format, Vec<Inline>)> {
        let settings = self.settings;
        let chosen = |format: Format| {
            let own = match format {
                Format::Slides => settings.lookup("footer"),
                Format::Html => settings.lookup("website.page-footer").or(settings.lookup("book.page-footer")),
                Format::Pdf | Format::Docx => None,
            };
            let brand = settings.lookup("brand.footer");
            let node = if format == Format::Slides { own.or(brand) } else { brand.or(own) };
            Some((format, node.filter(|node| node.flag().is_none())?))
        };
        Format::ALL.into_iter().filter_map(chosen).map(|(format, node)| (format, self.footer(node))).collect()
    }

    fn footer(&mut self, node: &Node) -> Vec<Inline> {
        let sides = ["left", "center", "right"].into_iter().filter_map(|side| node.get(side)).flat_map(Node::items);
        let texts = std::iter::once(node).chain(sides).map(|part| self.setting_text(Some(part)));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(&Inline::text(" · "))
    }

    pub fn slide_logo(&self) -> Vec<Inline> {
        let logo = self.settings.lookup("logo").filter(|logo| logo.flag().is_none());
        let image = logo.and_then(|logo| {
            let (address, span) = text_and_span(logo.get("path").unwrap_or(logo))?;
            let alt = logo.get("alt").and_then(Node::scalar).unwrap_or_default().to_owned();
            Some(Image { target: Target::Written(address), alt, attrs: Attrs::default(), span })
        });
        Vec::from_iter(image.map(|image| Inline::Image(Box::new(image))))
    }
}
