//! TeX's lists, with the options of the `enumerate` and `enumitem` packages.

use super::environments::Body;
use super::split;
use crate::document::{Block, BlockKind, Definition, Delimiter, Inline, Numerals, Ordering};
use crate::markdown::lists::{self, Lists};
use crate::markdown::reader::Reader;
use crate::markdown::scan::overlay_length;
use crate::markdown::text::unindented;
use crate::math::macros::Cursor;
use crate::source::Span;

/// How LaTeX counts at each depth.
const USUAL: [(Numerals, Delimiter); 4] = [
    (Numerals::Decimal, Delimiter::Period),
    (Numerals::LowerAlpha, Delimiter::Parens),
    (Numerals::LowerRoman, Delimiter::Period),
    (Numerals::UpperAlpha, Delimiter::Period),
];

/// The state of a lesson's numbered lists.
#[derive(Default)]
pub struct Enumerations {
    depth: usize,
    /// At each depth, what the next item of the latest list would be.
    next: [Option<Ordering>; USUAL.len()],
    /// The counters of `\newcounter`, in which authors carry a number from one list to the next.
    saved: Vec<(String, u64)>,
}

impl Enumerations {
    /// The first item of a list with these options.
    fn first(&self, options: &str) -> Ordering {
        let level = self.depth.min(USUAL.len() - 1);
        let usual = Ordering { start: 1, numerals: USUAL[level].0, delimiter: USUAL[level].1 };
        let option = |key: &str| options.split(',').find_map(|option| option.trim().strip_prefix(key));
        let label = option("label").unwrap_or_else(|| options.split(',').next().unwrap_or_default());
        let resumed = self.next[level].filter(|_| option("resume").is_some());
        let start = option("start").and_then(|start| start.trim_matches(['=', ' ']).parse().ok());
        let style = lists::ordering(&sample_marker(label), None).or(resumed).unwrap_or(usual);
        Ordering { start: start.or(resumed.map(|next| next.start)).unwrap_or(style.start), ..style }
    }

    /// The number of the next item, after any `\setcounter` or `\addtocounter` in `text`.
    fn counted(&mut self, text: &str, mut next: u64) -> u64 {
        let own = format!("enum{}", crate::document::roman(self.depth as u64));
        let is_own = |name: &str| name == own || (name == "question" && self.depth == 1);
        for (at, _) in text.match_indices("counter{") {
            let mut cursor = Cursor::new(text, at + "counter".len());
            let (Some(name), Some(value)) = (cursor.group_text(), cursor.group_text()) else { continue };
            let value = match value.trim().strip_prefix("\\value{").and_then(|name| name.strip_suffix('}')) {
                Some(name) if is_own(name) => Some(next as i64 - 1),
                Some(name) => self.saved.iter().rev().find(|(own, _)| own == name).map(|(_, value)| *value as i64),
                None => value.trim().parse::<i32>().ok().map(i64::from),
            };
            match value {
                Some(value) if is_own(name) && text[..at].ends_with("\\addto") => {
                    next = next.saturating_add_signed(value)
                }
                Some(value) if is_own(name) => next = 1_u64.saturating_add_signed(value),
                Some(value) if !name.starts_with("enum") => self.saved.push((name.to_owned(), value.max(0) as u64)),
                _ => {}
            }
        }
        next
    }
}

impl Reader<'_> {
    pub(super) fn tex_list(&mut self, name: &str, body: &mut Body) -> Vec<Block> {
        let (text, span, depth) = (body.text, body.span, self.enumerations.depth);
        let options = body.option().map_or("", |range| &text.text()[range]);
        let mut next = (!matches!(name, "itemize" | "description")).then(|| self.enumerations.first(options));
        self.enumerations.depth += usize::from(next.is_some());
        let (mut out, mut lists, mut definitions) = (Vec::new(), Lists::default(), Vec::new());
        for (at, range) in split(text.text(), body.range(), &["\\item", "\\question", "\\part"]).into_iter().enumerate()
        {
            let mut cursor = Cursor::new(&text.text()[..range.end], range.start);
            if at == 0 {
                out = self.blocks(&unindented(text, range.clone()));
            } else {
                cursor.at += overlay_length(cursor.rest());
                let label = cursor.option();
                let numerals = next.map(|next| next.numerals);
                let own = label.clone().and_then(|label| lists::ordering(text.text()[label].trim(), numerals));
                let term = self.argument_text(body, label.filter(|_| own.is_none() || name == "description"));
                let blocks = self.blocks(&unindented(text, cursor.at..range.end));
                if name == "description" {
                    definitions.push(Definition { term, body: blocks });
                    continue;
                }
                lists.start_at(own.or(next));
                lists.fill_item(led_by(term, blocks, span));
                next = next
                    .map(|next| own.unwrap_or(next))
                    .map(|last| Ordering { start: last.start.saturating_add(1), ..last });
            }
            next = next.map(|next| Ordering { start: self.enumerations.counted(cursor.rest(), next.start), ..next });
        }
        self.enumerations.depth = depth;
        if next.is_some() {
            self.enumerations.next[depth.min(USUAL.len() - 1)] = next;
        }
        out.extend((!definitions.is_empty()).then(|| Block::new(BlockKind::Definitions(definitions), span)));
        out.extend(lists.finish(span));
        out
    }
}

/// An item that starts with the label given in `\item[label]`.
fn led_by(label: Vec<Inline>, mut blocks: Vec<Block>, span: &Span) -> Vec<Block> {
    match blocks.first_mut().map(|first| &mut first.kind) {
        _ if label.is_empty() => {}
        Some(BlockKind::Paragraph(content)) => drop(content.splice(0..0, label.into_iter().chain([Inline::text(" ")]))),
        _ => blocks.insert(0, Block::new(BlockKind::Plain(label), span)),
    }
    blocks
}

/// The first marker of a list whose label is `(a)` or `=\textbf{(\alph*)}`.
fn sample_marker(label: &str) -> String {
    let words = [
        ("\\alph*", "a"),
        ("\\Alph*", "A"),
        ("\\roman*", "i"),
        ("\\Roman*", "I"),
        ("\\arabic*", "1"),
        ("\\textbf", ""),
        ("\\bfseries", ""),
    ];
    words.iter().fold(label.replace(['=', ' ', '{', '}'], ""), |label, (word, meaning)| label.replace(word, meaning))
}
