//! The start of each line: quotation marks, list markers and div fences.

use std::ops::Range;

use super::{Kind, Mask, Mode, Scanner};
use crate::markdown::limits::{Limit, MAX_DEPTH};
use crate::markdown::text::{Margin, line_end, next_column};
use crate::markdown::{attrs, lists, secret};

#[derive(Default)]
pub struct State {
    /// Where the content of the current line starts.
    pub margin: Margin,
    /// The line above is text that this line may continue.
    pub in_paragraph: bool,
    /// That line is only a command such as `\small`, which keeps no list or table from starting.
    after_command: bool,
    pub in_heading: bool,
    /// A `**` in this paragraph waits for its partner.
    pub in_strong: bool,
    /// This paragraph has quoted something in TeX's way.
    pub in_tex_quotes: bool,
    /// Where the content of each open list item and div starts.
    containers: Vec<Margin>,
    divs: Vec<OpenDiv>,
    /// A div that withholds has been seen, so a stray fence may mean that it closed too soon.
    withholds: bool,
}

struct OpenDiv {
    fence: Range<usize>,
    info: Range<usize>,
    margin: Margin,
    /// How many containers were open outside it.
    containers: usize,
}

impl State {
    /// The column at which the innermost container's content starts.
    pub fn base(&self) -> usize {
        self.containers.last().filter(|open| open.quotes == self.margin.quotes).map_or(0, |open| open.indent)
    }

    /// Whether a block that cannot interrupt a paragraph may start here.
    pub fn is_fresh(&self) -> bool {
        !self.in_paragraph || self.after_command
    }

    /// How many containers no line can leave, because a div is open.
    fn floor(&self) -> usize {
        self.divs.last().map_or(0, |div| div.containers + 1)
    }

    fn leave_containers(&mut self) {
        let Margin { quotes, indent } = self.margin;
        let outside = |open: &mut Margin| (open.quotes, open.indent) > (quotes, indent);
        while self.containers.len() > self.floor() && self.containers.pop_if(outside).is_some() {}
    }
}

impl Scanner<'_> {
    /// Scans one line, or more when an island goes on below it.
    pub(super) fn line(&mut self) {
        let start = self.at;
        self.lines.margin = Margin::default();
        if self.mode() == Mode::Html || (start == 0 && self.context.dialect.inline) {
            self.running_text();
        } else if !self.block() {
            let (first, heading) = (self.at, self.rest().starts_with('#'));
            self.lines.in_heading = heading;
            self.hard_space_after_marker();
            self.inlines();
            let is_line =
                |range: &Range<usize>| range.start == first && self.text[range.end..self.at].trim().is_empty();
            let alone = self.found.last().is_some_and(|(last, _)| {
                is_line(&last.range) && matches!(last.kind, Kind::Command | Kind::Definition | Kind::Environment { .. })
            });
            (self.lines.in_paragraph, self.lines.after_command) = (!heading, alone);
        }
        self.at = (self.at + 1).min(self.text.len());
    }

    /// A line whose first characters must not start a block.
    fn running_text(&mut self) {
        let blank = self.rest().len() - self.rest().trim_start_matches([' ', '\t']).len();
        if blank > 0 && !self.rest()[blank..].starts_with('\n') {
            self.word(self.at + blank, Kind::Symbol(" "));
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || "#>+=|".contains(c))
            || ["- ", "* "].iter().any(|marker| self.rest().starts_with(marker))
            || ["-", "*"].contains(&self.rest())
        {
            self.word(self.at + 1, Kind::Literal);
        } else if self.rest().starts_with("---") {
            self.word(self.at + 3, Kind::Symbol("—"));
        }
        self.inlines();
        self.lines.in_paragraph = true;
    }

    /// Reads the line's margin. True when the rest of it is blank or is a block island.
    fn block(&mut self) -> bool {
        self.skip_margin();
        if self.rest().is_empty() || self.rest().starts_with('\n') {
            self.end_paragraph();
            return true;
        }
        if !self.lines.in_paragraph {
            self.lines.leave_containers();
            if self.lines.margin.indent >= self.lines.base() + 4 && self.over_indented() {
                return true;
            }
        }
        while self.list_marker() {
            self.skip_margin();
        }
        let done = self.div_fence() || self.leaf();
        if done {
            self.end_paragraph();
        }
        done
    }

    /// On many keyboards `#` needs the key that also turns the next space into a non-breaking one.
    fn hard_space_after_marker(&mut self) {
        let marks = self.rest().bytes().take(6).take_while(|byte| *byte == b'#').count();
        let start = self.at + marks.max(usize::from(self.rest().starts_with(['-', '*'])));
        if start > self.at && self.text[start..].starts_with('\u{a0}') {
            self.add(start..start + '\u{a0}'.len_utf8(), Kind::Symbol(""), Mask::Space);
        }
    }

    fn end_paragraph(&mut self) {
        (self.lines.in_paragraph, self.lines.in_strong, self.lines.in_tex_quotes) = (false, false, false);
        self.brackets.clear();
    }

    fn skip_margin(&mut self) {
        let margin = &mut self.lines.margin;
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            match byte {
                b' ' | b'\t' => margin.indent = next_column(margin.indent, byte),
                b'>' => {
                    *margin = Margin { quotes: margin.quotes + 1, indent: 0 };
                    self.at += usize::from(self.text[self.at + 1..].starts_with(' '));
                }
                _ => break,
            }
            self.at += 1;
        }
    }

    /// Deals with a line that is indented as code is. True when it is code.
    fn over_indented(&mut self) -> bool {
        let in_list = self.lines.containers.len() > self.lines.floor();
        let is_maths = in_list && ["$$", "\\begin{"].iter().any(|start| self.rest().starts_with(start));
        if self.mode() == Mode::Markdown && !is_maths && self.indented_code() {
            return true;
        }
        // Masking the surplus keeps pulldown-cmark from seeing code.
        let surplus = self.text[..self.at].len() - self.text[..self.at].trim_end_matches([' ', '\t']).len();
        let surplus = surplus.min(self.lines.margin.indent - self.lines.base());
        if !self.rest().starts_with([':', '`', '~']) {
            self.add(self.at - surplus..self.at, Kind::Symbol(""), Mask::Word);
        }
        false
    }

    fn list_marker(&mut self) -> bool {
        let rest = self.rest();
        let length = rest.bytes().take(80).take_while(|byte| !byte.is_ascii_whitespace()).count();
        let Some(marker) = rest.get(..length).filter(|_| rest[length..].starts_with([' ', '\t', '\n'])) else {
            return false;
        };
        let in_list = self.lines.containers.len() > self.lines.floor();
        let digits = marker.strip_suffix(['.', ')']).is_some_and(|n| n.len() < 10 && n.parse::<u32>().is_ok());
        let fancy = !digits && (in_list || self.lines.is_fresh()) && lists::starts_item(marker, &rest[length..]);
        let interrupts = in_list || self.lines.is_fresh() || matches!(marker, "1." | "1)");
        if !(fancy || (digits && interrupts) || matches!(marker, "-" | "+" | "*")) {
            return false;
        }
        self.lines.leave_containers();
        self.end_paragraph();
        let gap = rest[length..].bytes().take_while(|byte| *byte == b' ').count().clamp(1, 4);
        let Margin { quotes, indent } = self.lines.margin;
        let width = if marker.contains('@') { 4 } else { length + gap };
        self.lines.containers.push(Margin { quotes, indent: indent + width });
        self.lines.margin.indent += length;
        match fancy {
            true => self.word(self.at + length, Kind::ListMarker),
            false => self.at += length,
        }
        true
    }

    fn div_fence(&mut self) -> bool {
        if !self.rest().starts_with(":::") {
            return false;
        }
        let mut fence = self.at..line_end(self.text, self.at);
        let after = self.text[fence.clone()].trim_start_matches(|c: char| c == ':' || c.is_whitespace());
        let start = fence.end - after.len();
        let info = after.split("<!--").next().unwrap_or_default();
        if info.len() < after.len() {
            // A comment beside a fence may go on below it.
            self.at = start + info.len();
            let end = self.comment_end();
            fence.end = line_end(self.text, end);
            if !self.text[end..fence.end].trim().is_empty() {
                self.error(end..fence.end, "text follows the comment on this fence", "move it to a line of its own");
            }
        } else if let Some((_, length)) = attrs::leading(&self.text[start..]).filter(|list| list.1 > info.len()) {
            fence.end = line_end(self.text, start + length);
            self.open_div(fence, start..start + length);
            return true;
        }
        match info.trim_end_matches(|c: char| c == ':' || c.is_whitespace()).len() {
            0 => self.close_div(fence),
            length => self.open_div(fence, start..start + length),
        }
        true
    }

    fn open_div(&mut self, fence: Range<usize>, info: Range<usize>) {
        if self.lines.divs.len() >= MAX_DEPTH {
            self.refusal = Some((Limit::Depth, fence.start));
        }
        self.lines.leave_containers();
        self.lines.withholds |= secret::is_marked(&attrs::loose(&self.text[info.clone()]));
        self.at = fence.end;
        let (margin, containers) = (self.lines.margin, self.lines.containers.len());
        self.lines.divs.push(OpenDiv { fence, info, margin, containers });
        self.lines.containers.push(margin);
    }

    fn close_div(&mut self, fence: Range<usize>) {
        let Some(div) = self.lines.divs.pop() else {
            let message = "this `:::` closes nothing";
            match self.lines.withholds {
                true => self.error(fence.clone(), message, "a withheld div above may end too soon: pair up the fences"),
                false => self.warn(fence.clone(), message, "remove it, or give the opening fence a class"),
            }
            return self.add(fence, Kind::Symbol(""), Mask::Rule);
        };
        self.lines.containers.truncate(div.containers);
        self.lines.margin = div.margin;
        let start = (div.fence.end + 1).min(fence.start);
        let end = self.text[..fence.start].rfind('\n').map_or(start, |at| at + 1).max(start);
        self.add(div.fence.start..fence.end, Kind::Div { info: div.info, body: start..end }, Mask::Rule);
    }

    pub(super) fn close_open_divs(&mut self) {
        while let Some(fence) = self.lines.divs.last().map(|div| div.fence.clone()) {
            self.error(fence, "this `:::` is never closed", "end the div with `:::` on a line of its own");
            self.close_div(self.text.len()..self.text.len());
        }
    }
}
