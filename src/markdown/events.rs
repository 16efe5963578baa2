//! From pulldown-cmark's events for the masked text to the tree, with the islands put back.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{Alignment, BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::flow::{self, Piece, Setting};
use super::names::Name;
use super::punctuation::{self, Quotations};
use super::reader::Reader;
use super::scan::{Island, Kind, Scan};
use super::text::unindented;
use super::{definitions, links, lists, pipe_tables, secret};
use crate::document::{Align, Attrs, Block, BlockKind, Cell, Heading, Inline, Style, Table};
use crate::source::{Snippet, Span};

pub fn blocks(reader: &mut Reader, text: &Snippet, scan: &Scan) -> Vec<Block> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_SMART_PUNCTUATION;
    let defined_link = |link: BrokenLink| {
        let written = text.text().get(link.span)?.trim_end_matches("[]").strip_suffix(']')?;
        let definition = reader.names.find(Name::link(written.rsplit('[').next()?))?;
        let (address, title) = links::destination(definition.text());
        Some((CowStr::from(address), CowStr::from(title)))
    };
    let loosened = punctuation::loosened(&scan.masked);
    let parser = Parser::new_with_broken_link_callback(&loosened, options, Some(defined_link));
    let events: Vec<_> = parser.into_offset_iter().collect();
    let (events, quotations) = (events.into_iter().peekable(), Quotations::default());
    Builder { reader, text, masked: &scan.masked, islands: &scan.islands, events, quotations }.blocks()
}

struct Builder<'b, 'r> {
    reader: &'b mut Reader<'r>,
    text: &'b Snippet,
    masked: &'b str,
    /// Those that have not been passed yet.
    islands: &'b [Island],
    events: Peekable<std::vec::IntoIter<(Event<'b>, Range<usize>)>>,
    quotations: Quotations,
}

impl<'b> Builder<'b, '_> {
    fn span(&self, range: &Range<usize>) -> Span {
        self.reader.span(self.text, range.clone())
    }

    /// The next event inside the current tag. Takes the tag's end too.
    fn next(&mut self) -> Option<(Event<'b>, Range<usize>)> {
        self.events.next().filter(|(event, _)| !matches!(event, Event::End(_)) && !self.reader.is_refused())
    }

    /// The first island that overlaps `range`.
    fn island_in(&mut self, range: &Range<usize>) -> Option<&'b Island> {
        while self.islands.first().is_some_and(|island| island.range.end <= range.start) {
            self.islands = &self.islands[1..];
        }
        self.islands.first().filter(|island| island.range.start < range.end)
    }

    fn deeper<T: Default>(&mut self, span: &Span, read: impl FnOnce(&mut Self) -> T) -> T {
        if !self.reader.descend(span) {
            return T::default();
        }
        let result = read(self);
        self.reader.ascend();
        result
    }

    fn enclosed(&mut self, span: &Span) -> Vec<Block> {
        self.deeper(span, |builder| {
            let outer = builder.reader.names.enter();
            let blocks = builder.blocks();
            builder.reader.names.leave(outer);
            super::sections::fold(builder.reader, blocks)
        })
    }

    fn blocks(&mut self) -> Vec<Block> {
        let (mut out, mut caption) = (Vec::new(), None);
        loop {
            // The items of a tight list hold their text with no paragraph around it.
            if let Some((_, first)) = self.events.peek().filter(|(event, _)| is_inline(event)).cloned() {
                let (mut pieces, mut range) = (Vec::new(), first);
                while let Some((event, next)) = self.events.next_if(|(event, _)| is_inline(event)) {
                    range.end = next.end;
                    self.inline(event, next, &mut pieces);
                }
                out.extend(self.paragraph(pieces, Setting::Plain, &range));
            }
            let Some((event, range)) = self.next() else {
                // The table that this was to be the caption of lies outside the container.
                out.extend(caption.iter().flat_map(|text| self.reader.blocks(text)));
                return out;
            };
            let (before, waiting) = (out.len(), caption.take());
            match self.island_in(&range).filter(|_| event == Event::Rule) {
                Some(island @ Island { kind: Kind::Colon { .. }, .. }) => {
                    caption = definitions::colon(self.reader, self.text, island, &mut out);
                }
                Some(island) => {
                    let mut pieces = Vec::new();
                    self.reader.island(self.text, island, &mut pieces);
                    out.extend(self.paragraph(pieces, Setting::Paragraph, &range));
                }
                None => self.block(event, range, &mut out),
            }
            if let Some(waiting) = waiting {
                definitions::caption_below(self.reader, &waiting, &mut out, before);
            }
        }
    }

    fn block(&mut self, event: Event, range: Range<usize>, out: &mut Vec<Block>) {
        let span = self.span(&range);
        match event {
            Event::Start(tag @ (Tag::Paragraph | Tag::Table(_)))
                if pipe_tables::starts(&self.masked[range.clone()]) =>
            {
                self.table(&tag, range, out);
            }
            Event::Start(Tag::Heading { level, .. }) => out.push(self.heading(level as u8, &span)),
            Event::Start(Tag::BlockQuote(_)) => {
                let blocks = self.enclosed(&span);
                out.extend(self.reader.quotation(blocks, &span));
            }
            Event::Start(Tag::List(_)) => self.list(&span, out),
            Event::Start(Tag::Table(alignments)) => out.push(Block::new(self.cells(&alignments, range.end), &span)),
            // The scanner has taken all code and HTML, so whatever else pulldown-cmark sees is text.
            Event::Start(_) => {
                let setting = if self.reader.dialect.inline { Setting::Running } else { Setting::Paragraph };
                let pieces = self.inlines();
                out.extend(self.paragraph(pieces, setting, &range));
            }
            _ => out.push(Block::new(BlockKind::Rule, &span)),
        }
    }

    fn paragraph(&mut self, pieces: Vec<Piece>, setting: Setting, range: &Range<usize>) -> Vec<Block> {
        self.quotations = Quotations::default();
        self.refuse_unclaimed(&pieces);
        flow::blocks(pieces, setting, &self.span(range))
    }

    fn refuse_unclaimed(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            if let Piece::Attrs(list) = piece
                && secret::is_marked(&list.attrs)
            {
                self.reader.diagnostics.push(secret::misplaced(&list.span));
            }
        }
    }

    fn heading(&mut self, level: u8, span: &Span) -> Block {
        let mut pieces = self.inlines();
        while pieces.pop_if(|piece| piece.is_blank()).is_some() {}
        let mut attrs = match pieces.pop_if(|piece| matches!(piece, Piece::Attrs(..))) {
            Some(Piece::Attrs(list)) => list.attrs,
            _ => Attrs::default(),
        };
        self.refuse_unclaimed(&pieces);
        self.reader.diagnostics.extend(secret::undotted(span));
        if self.reader.is_invisible(&attrs) {
            attrs.classes.push("hidden".to_owned());
        }
        self.reader.names.heading(level, super::sections::withholds(&attrs).then_some(span));
        let mut content = flow::inlines(pieces);
        // bookdown marks the headings that start a part or the appendices.
        if let Some(Inline::Text(text)) = content.first_mut()
            && let Some(title) = ["(PART) ", "(PART*) ", "(APPENDIX) "].iter().find_map(|mark| text.strip_prefix(mark))
        {
            *text = title.to_owned();
        }
        let heading = Heading { level, attrs, content, number: None };
        Block::new(BlockKind::Heading(heading), span)
    }

    fn list(&mut self, span: &Span, out: &mut Vec<Block>) {
        let mut list = lists::Lists::default();
        while let Some((_, range)) = self.next() {
            let written = self.text.text()[range.clone()].trim_start_matches([' ', '\t', '\n', '>']);
            list.start_item(self.reader, written.split_ascii_whitespace().next().unwrap_or_default(), span);
            list.fill_item(self.enclosed(&self.span(&range)));
        }
        out.extend(list.finish(span));
    }

    /// As in Pandoc, the lines with no bar at the foot of a table are not part of it.
    fn table(&mut self, tag: &Tag, range: Range<usize>, out: &mut Vec<Block>) {
        let own = range.start..pipe_tables::end(self.masked, range.clone());
        let rows = pipe_tables::rows(self.masked, own.clone());
        match tag {
            Tag::Table(alignments) if rows.iter().all(|row| row.len() <= alignments.len()) => {
                out.push(Block::new(self.cells(alignments, own.end), &self.span(&own)));
            }
            _ => {
                self.events.find(|(event, _)| *event == Event::End(tag.to_end()));
                out.push(self.reader.pipe_table(self.text, rows, own.clone()));
            }
        }
        if !self.masked[own.end..range.end].trim().is_empty() {
            out.extend(self.reader.spliced(&unindented(self.text, own.end..range.end)));
        }
    }

    /// The rows that start before `end`.
    fn cells(&mut self, alignments: &[Alignment], end: usize) -> BlockKind {
        let align = |alignment: &Alignment| match alignment {
            Alignment::Center => Align::Center,
            Alignment::Right => Align::Right,
            Alignment::Left | Alignment::None => Align::Left,
        };
        let mut table = Table { align: alignments.iter().map(align).collect(), ..Table::default() };
        while let Some((event, row)) = self.next() {
            if row.start >= end {
                self.events.find(|(event, _)| *event == Event::End(TagEnd::Table));
                break;
            }
            let mut cells = Vec::new();
            while let Some((_, range)) = self.next() {
                let pieces = self.inlines();
                cells.push(Cell::new(self.paragraph(pieces, Setting::Plain, &range)));
            }
            let empty = cells.iter().all(|cell| cell.blocks.is_empty());
            match event {
                Event::Start(Tag::TableHead) => table.head.extend((!empty).then_some(cells)),
                _ if empty && self.text.text()[row].contains("<!--") => {}
                _ => table.body.push(cells),
            }
        }
        BlockKind::Table(table)
    }

    fn inlines(&mut self) -> Vec<Piece> {
        let mut out = Vec::new();
        while let Some((event, range)) = self.next() {
            self.inline(event, range, &mut out);
        }
        out
    }

    fn inline(&mut self, event: Event, range: Range<usize>, out: &mut Vec<Piece>) {
        match event {
            Event::Start(tag) => {
                let span = self.span(&range);
                let content = self.deeper(&span, |builder| builder.inlines());
                self.refuse_unclaimed(&content);
                self.tagged(tag, content, &range, out);
            }
            Event::Text(text) if self.island_in(&range).is_none() => out.push(self.words(&text, range)),
            Event::SoftBreak if punctuation::joins(&self.masked[..range.start], &self.masked[range.end..]) => {}
            Event::SoftBreak => out.push(Piece::text(" ")),
            Event::HardBreak => out.push(Piece::Inline(Inline::LineBreak)),
            Event::TaskListMarker(done) => out.push(Piece::text(if done { "☒ " } else { "☐ " })),
            _ => self.unmask(range, out),
        }
    }

    fn words(&mut self, text: &str, range: Range<usize>) -> Piece {
        let (before, written, after) =
            (&self.masked[..range.start], &self.masked[range.clone()], &self.masked[range.end..]);
        let mark = matches!(written, "\"" | "'").then(|| self.quotations.mark(text, before, after)).flatten();
        Piece::text(mark.unwrap_or_else(|| punctuation::restored(text, written).replace('\n', " ")))
    }

    fn unmask(&mut self, mut range: Range<usize>, out: &mut Vec<Piece>) {
        while !range.is_empty() {
            let island = self.island_in(&range);
            let plain = range.start..island.map_or(range.end, |island| island.range.start.max(range.start));
            if !plain.is_empty() {
                out.push(Piece::text(self.text.text()[plain].replace('\n', " ")));
            }
            let Some(island) = island else { break };
            if island.range.start >= range.start {
                self.reader.island(self.text, island, out);
            }
            range.start = island.range.end;
        }
    }

    fn tagged(&mut self, tag: Tag, content: Vec<Piece>, range: &Range<usize>, out: &mut Vec<Piece>) {
        let is_image = matches!(tag, Tag::Image { .. });
        match tag {
            Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. } => {
                let written = self.island_in(&(range.end.saturating_sub(2)..range.end));
                let (address, title) = match written.filter(|island| matches!(island.kind, Kind::Destination)) {
                    Some(island) => links::destination(&self.text.text()[island.range.clone()]),
                    None if link_type == LinkType::Email => (format!("mailto:{dest_url}"), String::new()),
                    None => (dest_url.into_string(), title.into_string()),
                };
                let span = self.span(range);
                out.push(match is_image {
                    true => self.reader.captioned_image(&address, flow::inlines(content), &span),
                    false => self.reader.link(&address, title, flow::inlines(content), &span),
                });
            }
            Tag::Strong => out.extend(flow::styled(&Style::Strong, content)),
            Tag::Strikethrough => out.extend(flow::styled(&Style::Strike, content)),
            _ => out.extend(flow::styled(&Style::Emphasis, content)),
        }
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}
