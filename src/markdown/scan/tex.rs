//! Where TeX commands, groups and environments in prose end.

use std::ops::Range;

use super::{Kind, Mode, Scanner};
use crate::markdown::attrs;
use crate::markdown::secret::{self, Secret};
use crate::markdown::switches::{self, Conditional};
use crate::markdown::text::listed;
use crate::math::macros::{Cursor, Macros, defines};

/// One end of an environment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boundary {
    pub name: String,
    pub opens: bool,
}

impl Boundary {
    /// The `\begin{name}` or `\end{name}` at the cursor, which moves past the command in any case.
    pub fn at(cursor: &mut Cursor) -> Option<Self> {
        let command = cursor.command().filter(|command| matches!(*command, "begin" | "end"))?;
        let inside = cursor.rest().trim_start_matches(' ').strip_prefix('{')?;
        let length = inside.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'*').count();
        cursor.at = cursor.text.len() - inside[length..].strip_prefix('}')?.len();
        Some(Self { name: inside[..length].to_owned(), opens: command == "begin" })
    }

    /// The boundary that a macro such as `\def\be{\begin{equation}}` stands for.
    pub fn of_macro(body: &str) -> Option<Self> {
        let mut cursor = Cursor::new(body.trim(), 0);
        let boundary = Self::at(&mut cursor)?;
        cursor.option();
        cursor.rest().is_empty().then_some(boundary)
    }
}

pub fn is_math_environment(name: &str) -> bool {
    const NAMES: &str = "equation align eqnarray gather multline alignat flalign displaymath math aligned gathered \
        split array cases matrix pmatrix bmatrix vmatrix dmath";
    listed(NAMES, name.trim_end_matches('*'))
}

impl Scanner<'_> {
    pub(super) fn backslash(&mut self) {
        let mut cursor = Cursor::new(self.text, self.at);
        let Some(name) = cursor.command() else { return };
        match (name, self.mode()) {
            ("[" | "(", _) if self.backslash_math() => {}
            ("@", _) if cursor.eat("ref(") || cursor.eat("ref{") => {
                let end = cursor.rest().bytes().take(200).position(|byte| b")}\n".contains(&byte));
                let length = end.filter(|end| !cursor.rest()[*end..].starts_with('\n')).map_or(0, |end| end + 1);
                self.word(cursor.at + length, Kind::Command);
            }
            (" ", _) => self.word(cursor.at, Kind::Symbol("\u{a0}")),
            ("\n", _) => {}
            ("\\" | "'" | "\"" | "`" | "^" | "~" | "," | ";" | ":" | "!" | "-" | "/", Mode::Tex) => {
                self.command(name, cursor)
            }
            _ if !name.starts_with(|c: char| c.is_ascii_alphabetic()) => self.at = cursor.at,
            ("verb", _) => self.verb(cursor),
            ("newif", _) if cursor.argument().is_some() => self.word(cursor.at, Kind::Command),
            _ if switches::is_test(name) && self.conditional() => {}
            _ if defines(name) && self.definition() => {}
            _ => match self.boundary(&mut Cursor::new(self.text, self.at)) {
                Some(boundary) if boundary.opens => self.environment(boundary.name),
                _ => self.command(name, cursor),
            },
        }
    }

    fn definition(&mut self) -> bool {
        let mut cursor = Cursor::new(self.text, self.at);
        let complete = Macros::default().define(&mut cursor);
        match complete {
            true => self.word(cursor.at, Kind::Definition),
            false => self.wasted(self.text.len()),
        }
        complete
    }

    /// Takes every argument that follows. The reader uses those that the command wants, and reads the rest as text.
    fn command(&mut self, name: &str, mut cursor: Cursor) {
        if matches!(name, "'" | "\"" | "`" | "^" | "~") && !cursor.rest().starts_with('{') {
            cursor.at += usize::from(cursor.rest().starts_with(|c: char| c.is_ascii_alphabetic()));
            return self.word(cursor.at, Kind::Command);
        }
        if cursor.rest().starts_with("*{") || cursor.rest().starts_with("*[") {
            cursor.at += 1;
        }
        cursor.at += overlay_length(cursor.rest());
        loop {
            let (mut next, ahead) = (cursor, cursor.spaced().rest());
            let is_list =
                attrs::leading(ahead).is_some_and(|_| ahead[1..].starts_with(['#', '.']) || ahead.starts_with("{-}"));
            let taken = if cursor.rest().starts_with('[') && !cursor.rest().starts_with("[^") {
                next.option()
            } else if ahead.starts_with('{') && !ahead.starts_with("{{<") && !is_list {
                next.group()
            } else {
                break;
            };
            match taken {
                None => break self.wasted(self.text.len()),
                Some(_) if cursor.rest().starts_with('[') && next.rest().starts_with('(') => break,
                Some(_) => cursor = next,
            }
        }
        self.word(cursor.at, Kind::Command);
    }

    /// In Markdown, braces are a group only around a command, as in `{\small text}`.
    pub(super) fn group(&mut self) {
        let command = self.rest()[1..].trim_start_matches([' ', '\n']).strip_prefix('\\').unwrap_or_default();
        if self.mode() == Mode::Tex || command.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let mut cursor = Cursor::new(self.text, self.at);
            match cursor.group() {
                Some(_) => self.word(cursor.at, Kind::Group),
                None => self.wasted(self.text.len()),
            }
        }
    }

    fn verb(&mut self, cursor: Cursor) {
        let mark = cursor.rest().chars().next().filter(char::is_ascii_punctuation);
        let length = mark.and_then(|mark| cursor.rest()[1..].find([mark, '\n']));
        match length.filter(|length| !cursor.rest()[1 + length..].starts_with('\n')) {
            Some(length) => self.word(cursor.at + length + 2, Kind::Code(cursor.at + 1..cursor.at + 1 + length)),
            None => self.command("verb", cursor),
        }
    }

    fn conditional(&mut self) -> bool {
        let found = Conditional::at(Cursor::new(self.text, self.at));
        match &found {
            Some(conditional) => self.word(conditional.end, Kind::Conditional),
            None => self.wasted(self.text.len()),
        }
        found.is_some()
    }

    /// The boundary at the cursor, written out or through a macro. The cursor moves past the command.
    fn boundary(&self, cursor: &mut Cursor) -> Option<Boundary> {
        let name = Cursor::command(&mut { *cursor })?;
        Boundary::at(cursor).or_else(|| self.context.boundaries.get(name).cloned())
    }

    fn environment(&mut self, name: String) {
        let mut cursor = Cursor::new(self.text, self.at);
        self.boundary(&mut cursor);
        let (opening, by_macro) = (self.at..cursor.at, !self.text[self.at..cursor.at].ends_with('}'));
        let is_safe = |end: &Range<usize>| {
            let body = &self.text[opening.end..end.start];
            !is_math_environment(&name) || (!body.contains("\n:::") && secret::find_mark(body).is_none())
        };
        if let Some(end) = self.environment_end(&name, cursor).filter(is_safe) {
            return self.word(end.end, Kind::Environment { name, body: opening.end..end.start, by_macro });
        }
        self.wasted(self.text.len());
        let (message, hint) = (format!("this `{name}` is never closed"), format!("end it with `\\end{{{name}}}`"));
        match name == "comment" || Secret::named(&name).is_some() {
            true => self.error(opening.clone(), &message, &hint),
            false => self.warn(opening.clone(), &message, &hint),
        }
        self.word(opening.end, Kind::Literal);
    }

    fn environment_end(&self, name: &str, mut cursor: Cursor) -> Option<Range<usize>> {
        let mut depth = 0_usize;
        loop {
            cursor.at += cursor.rest().find(['\\', '\n'])?;
            let start = cursor.at;
            if cursor.eat("\n") {
                let commented = cursor.rest().trim_start_matches([' ', '\t']).starts_with('%');
                cursor.at += if commented { cursor.rest().find('\n')? } else { 0 };
                continue;
            }
            match self.boundary(&mut cursor).filter(|boundary| boundary.name == name) {
                Some(Boundary { opens: true, .. }) => depth += 1,
                Some(_) if depth == 0 => return Some(start..cursor.at),
                Some(_) => depth -= 1,
                None if cursor.at == start => return None,
                None => {}
            }
        }
    }
}

/// The length of the Beamer overlay, such as `<2->`, that starts `text`.
pub fn overlay_length(text: &str) -> usize {
    let inside = text.strip_prefix('<').unwrap_or_default();
    let length = inside.bytes().take_while(|byte| byte.is_ascii_digit() || b"+-,.".contains(byte)).count();
    if length > 0 && inside[length..].starts_with('>') { length + 2 } else { 0 }
}
