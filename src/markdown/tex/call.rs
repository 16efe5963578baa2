//! Taking a command's arguments one by one.

use crate::markdown::secret;
use crate::markdown::text::part;
use crate::math::macros::Cursor;
use crate::source::{Snippet, Span};

/// A command, with the cursor at its arguments.
pub struct Call<'a> {
    pub name: &'a str,
    pub starred: bool,
    pub text: &'a Snippet,
    pub cursor: Cursor<'a>,
    pub span: &'a Span,
    /// An argument that is shown as written holds something that was meant to be withheld.
    pub shows_mark: bool,
}

impl<'a> Call<'a> {
    /// The next argument, to be read as text.
    pub fn content(&mut self) -> Snippet {
        part(self.text, self.cursor.argument().unwrap_or_default())
    }

    /// The next argument, as it is written.
    pub fn setting(&mut self) -> &'a str {
        let written = self.cursor.argument_text().unwrap_or_default().trim();
        self.shows_mark |= secret::find_mark(written).is_some() || written.contains("<!--");
        written
    }

    pub fn skip_options(&mut self) {
        while self.cursor.option().is_some() {}
    }

    pub fn rest(&self) -> Snippet {
        part(self.text, self.cursor.at..self.text.text().len())
    }
}
