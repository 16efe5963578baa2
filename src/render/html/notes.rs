//! What is written in the run of the text and shown elsewhere: footnotes, and notes for the speaker.

use serde::Serialize;

use super::Writer;
use crate::document::{Block, Inline};

#[derive(Serialize)]
pub struct Footnote {
    number: usize,
    html: String,
}

impl Writer<'_> {
    pub fn take_footnotes(&mut self) -> Vec<Footnote> {
        let mut footnotes = std::mem::take(&mut self.footnotes);
        // A note inside a note is finished first.
        footnotes.sort_by_key(|footnote| footnote.number);
        footnotes
    }

    pub(super) fn footnote(&mut self, blocks: &[Block]) {
        self.footnote_count += 1;
        let number = self.footnote_count;
        self.push(&format!(
            "<a class=\"ref footnote-mark\" id=\"notes-mark{number}\" href=\"#notes-footnote{number}\" \
             role=\"doc-noteref\">{number}</a>"
        ));
        let html = self.note_text(|writer| writer.blocks(blocks));
        self.footnotes.push(Footnote { number, html });
    }

    /// Running text that only the speaker may see. It waits for the end of its block, as a line cannot hold a note.
    pub(super) fn spoken(&mut self, content: &[Inline]) {
        if !self.quoting {
            let html = self.note_text(|writer| writer.for_speaker(|writer| writer.wrapped("<p>", content, "</p>")));
            self.spoken.push_str(&html);
        }
    }

    /// What `write` writes, with its footnotes, for the speaker's window alone.
    pub(super) fn for_speaker(&mut self, write: impl FnOnce(&mut Self)) {
        self.push("<aside class=\"speaker-notes\" hidden>");
        write(self);
        self.place_notes();
        self.push("</aside>");
    }

    /// On slides a note follows the block that cites it, so that fitting leaves room for it.
    pub(super) fn place_notes(&mut self) {
        for Footnote { number, html } in self.take_footnotes() {
            self.push(&format!(
                "<div class=\"footnote\" id=\"notes-footnote{number}\" role=\"note\"><sup>{number}</sup>{html}</div>"
            ));
        }
        let spoken = std::mem::take(&mut self.spoken);
        self.push(&spoken);
    }

    /// What `write` gives. The notes that wait to be placed stay out of it.
    fn note_text(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let earlier = (std::mem::take(&mut self.footnotes), std::mem::take(&mut self.spoken));
        let html = self.outside_parts(|writer| writer.apart(write));
        self.footnotes.extend(earlier.0);
        self.spoken.insert_str(0, &earlier.1);
        html
    }
}
