//! Links and images, with their addresses as the author wrote them.

use super::flow::Piece;
use super::reader::Reader;
use crate::document::{Attrs, Image, Inline, Link, Target, plain_text};
use crate::source::Span;

/// The address and the title in `address "title"`.
pub fn destination(written: &str) -> (String, String) {
    let written = written.trim();
    let titled = ['"', '\''].into_iter().find_map(|quote| {
        let rest = written.strip_suffix(quote)?;
        let (at, _) = rest.match_indices(quote).find(|(at, _)| rest[..*at].ends_with(char::is_whitespace))?;
        Some((rest[..at].trim_end(), &rest[at + 1..]))
    });
    let (address, title) = titled.unwrap_or((written, ""));
    let address = address.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).unwrap_or(address);
    (unescaped(address).replace("&amp;", "&").replace('\n', ""), unescaped(title))
}

/// Without the backslashes that escape punctuation.
pub fn unescaped(text: &str) -> String {
    let escapes = |at: usize| text[at + 1..].starts_with(|c: char| c.is_ascii_punctuation() && c != '\\' && c != '.');
    text.char_indices().filter(|(at, c)| *c != '\\' || !escapes(*at)).map(|(_, c)| c).collect()
}

impl Reader<'_> {
    pub fn link(&mut self, address: &str, title: String, content: Vec<Inline>, span: &Span) -> Piece {
        let target = Target::Written(self.fill_in(address, span));
        Piece::Inline(Inline::Link(Box::new(Link { content, target, title, reference: false, span: span.clone() })))
    }

    pub fn image(&mut self, address: &str, span: &Span) -> Box<Image> {
        let target = Target::Written(self.fill_in(address, span));
        Box::new(Image { target, alt: String::new(), attrs: Attrs::default(), span: span.clone() })
    }

    /// `![caption](address)`.
    pub fn captioned_image(&mut self, address: &str, caption: Vec<Inline>, span: &Span) -> Piece {
        let mut image = self.image(address, span);
        image.alt = plain_text(&super::divs::public(caption.clone()));
        Piece::Image(image, caption)
    }

    /// `address` with its shortcodes replaced.
    fn fill_in(&mut self, address: &str, span: &Span) -> String {
        let (mut out, mut rest) = (String::new(), address);
        while let Some((start, length)) =
            rest.find("{{<").and_then(|start| Some((start, rest[start..].find(">}}")? + 3)))
        {
            out.push_str(&rest[..start]);
            out.push_str(&plain_text(&super::flow::inlines(self.shortcode(&rest[start..start + length], span))));
            rest = &rest[start + length..];
        }
        out + rest
    }
}
