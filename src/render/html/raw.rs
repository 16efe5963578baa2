//! Keeps an author's raw HTML inside the element that it was written in.
//!
//! A tag left open is closed where that element ends, and a closing tag that matches nothing
//! is dropped, so that neither can swallow or cut short a slide or a page.

use crate::text::escape_xml;

const VOID: &str = "area base br col embed hr img input link meta param source track wbr";
/// Elements whose content is not markup.
const VERBATIM: &str = "script style textarea title xmp iframe noscript noembed noframes";
/// The page has these already, or nothing can close them.
const DROPPED: &str = "html head body main frameset plaintext";

/// Browsers flatten anything deeper, and each closing tag searches the open ones.
const DEEPEST: usize = 256;

#[derive(Default)]
pub struct OpenTags {
    tags: Vec<Open>,
    /// Tags below this index were opened outside the element being written.
    floor: usize,
}

struct Open {
    name: String,
    /// Its closing tag came inside an element of ours, which has to end first.
    ending: bool,
}

struct Tag<'a> {
    text: &'a str,
    /// In lower case.
    name: String,
    closing: bool,
}

impl OpenTags {
    /// Starts an element of ours. The result is for `leave`.
    pub fn enter(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.tags.len())
    }

    pub fn leave(&mut self, outer: usize, out: &mut String) {
        self.close_from(self.floor, out);
        self.floor = outer;
    }

    /// Closes the tags that were waiting for an element of ours to end.
    pub fn settle(&mut self, out: &mut String) {
        self.close_first(|open| open.ending, out);
    }

    /// Closes an element that would take the blocks after it for its text.
    pub fn end_verbatim(&mut self, out: &mut String) {
        self.close_first(|open| among(VERBATIM, &open.name), out);
    }

    pub fn write(&mut self, mut markup: &str, out: &mut String) {
        while let Some(at) = self.next_tag(markup) {
            out.push_str(&markup[..at]);
            markup = &markup[at..];
            let is_tag = after_bracket(markup).starts_with(|c: char| c.is_ascii_alphabetic());
            let is_declaration = markup.starts_with("<?") || (markup.starts_with("<!") && !markup.starts_with("<!--"));
            if !is_tag && !is_declaration {
                out.push_str("&lt;");
                markup = &markup[1..];
                continue;
            }
            let Some(length) = tag_length(markup) else { return escape_xml(markup.chars(), out) };
            if is_tag {
                self.tag(Tag::new(&markup[..length]), out);
            }
            markup = &markup[length..];
        }
        out.push_str(markup);
    }

    fn next_tag(&self, markup: &str) -> Option<usize> {
        let Some(open) = self.tags.last().filter(|open| among(VERBATIM, &open.name)) else { return markup.find('<') };
        let ends_it = |at: &usize| {
            markup.get(at + 2..at + 2 + open.name.len()).is_some_and(|name| name.eq_ignore_ascii_case(&open.name))
        };
        markup.match_indices("</").map(|(at, _)| at).find(ends_it)
    }

    fn tag(&mut self, tag: Tag, out: &mut String) {
        if among(DROPPED, &tag.name) {
            return;
        }
        if tag.closing {
            if let Some(open) = self.tags.iter_mut().rfind(|open| open.name == tag.name && !open.ending) {
                open.ending = true;
            }
            self.settle(out);
        } else if among(VOID, &tag.name) || self.closes_itself(&tag) {
            out.push_str(tag.text);
        } else if self.tags.len() < DEEPEST {
            out.push_str(tag.text);
            self.tags.push(Open { name: tag.name, ending: false });
        }
    }

    /// `<path/>` is whole, but a browser reads `<div/>` as `<div>`.
    fn closes_itself(&self, tag: &Tag) -> bool {
        let mut names = self.tags.iter().map(|open| &open.name).chain([&tag.name]);
        tag.text.ends_with("/>") && names.any(|name| among("svg math", name))
    }

    fn close_first(&mut self, wanted: impl Fn(&Open) -> bool, out: &mut String) {
        if let Some(index) = self.tags[self.floor..].iter().position(wanted) {
            self.close_from(self.floor + index, out);
        }
    }

    fn close_from(&mut self, index: usize, out: &mut String) {
        for open in self.tags.drain(index..).rev() {
            out.extend(["</", &open.name, ">"]);
        }
    }
}

impl<'a> Tag<'a> {
    fn new(text: &'a str) -> Self {
        let name = after_bracket(text).split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next();
        Self { text, name: name.unwrap_or_default().to_ascii_lowercase(), closing: text.starts_with("</") }
    }
}

fn after_bracket(markup: &str) -> &str {
    markup.strip_prefix("</").unwrap_or(&markup[1..])
}

/// The length of the tag at the start of `markup`. `None` when it never ends.
fn tag_length(markup: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += markup[at..].find(['>', '='])? + 1;
        if markup[..at].ends_with('>') {
            return Some(at);
        }
        let value = markup[at..].trim_start();
        if let Some(quote) = value.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            at = markup.len() - value.len() + value[1..].find(quote)? + 2;
        }
    }
}

fn among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contained(markup: &str) -> String {
        let (mut tags, mut out) = (OpenTags::default(), String::new());
        tags.write(markup, &mut out);
        tags.leave(0, &mut out);
        out
    }

    #[test]
    fn sound_markup_is_unchanged() {
        for markup in [
            "<div title='a > b'>it's<br><img src=a.png alt=\"<b>\"></div>",
            "<script>if (a < b) write('<div></p>')</script>",
            "<svg><path d=\"M0 0\"/></svg>",
        ] {
            assert_eq!(contained(markup), markup);
        }
    }

    #[test]
    fn faulty_markup_cannot_reach_outside() {
        assert_eq!(contained("<CENTER><b>a"), "<CENTER><b>a</b></center>");
        assert_eq!(contained("a</div></section></main>"), "a");
        assert_eq!(contained("<!doctype html><body><<i>a"), "&lt;<i>a</i>");
        assert_eq!(contained("<div/>a"), "<div/>a</div>");
        assert_eq!(contained("<style>a{}"), "<style>a{}</style>");
        assert_eq!(contained("a <!-- b"), "a &lt;!-- b");
        assert_eq!(contained("<a href=\"x>b"), "&lt;a href=&quot;x&gt;b");
    }

    #[test]
    fn a_tag_closed_inside_a_paragraph_ends_after_it() {
        let (mut tags, mut out) = (OpenTags::default(), String::new());
        tags.write("<font>", &mut out);
        out.push_str("<p>");
        let outer = tags.enter();
        tags.write("a</font>", &mut out);
        tags.leave(outer, &mut out);
        out.push_str("</p>");
        tags.settle(&mut out);
        assert_eq!(out, "<font><p>a</p></font>");
    }
}
