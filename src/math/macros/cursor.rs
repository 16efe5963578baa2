//! Reading TeX's commands and arguments from text.

use std::ops::Range;

/// A place in TeX text. A method that finds nothing leaves the place as it was.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// The place after any spaces and at most one line end: a blank line ends a command's arguments.
    pub fn spaced(self) -> Self {
        let rest = self.rest().trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix('\n').map_or(rest, |line| line.trim_start_matches([' ', '\t']));
        Self { at: self.text.len() - rest.len(), ..self }
    }

    /// The name of the command that starts here, without its backslash.
    pub fn command(&mut self) -> Option<&'a str> {
        let rest = self.rest().strip_prefix('\\')?;
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = if letters > 0 { letters } else { rest.chars().next()?.len_utf8() };
        self.at += 1 + length;
        Some(&rest[..length])
    }

    /// The inside of the `{group}` that comes next.
    pub fn group(&mut self) -> Option<Range<usize>> {
        self.delimited(b'{', b'}')
    }

    /// The inside of the `[option]` that comes next.
    pub fn option(&mut self) -> Option<Range<usize>> {
        let mut next = *self;
        // A stray `[` must not take a div's fence with it, or what the div withholds would show.
        let option = next.delimited(b'[', b']').filter(|inside| !self.text[inside.clone()].contains(":::"))?;
        *self = next;
        Some(option)
    }

    /// A group's inside, or else one command or character.
    pub fn argument(&mut self) -> Option<Range<usize>> {
        let mut next = self.spaced();
        if next.rest().starts_with('{') {
            return self.group();
        }
        let start = next.at;
        if next.command().is_none() {
            next.at += next.rest().chars().next().filter(|first| !matches!(first, '}' | '\n'))?.len_utf8();
        }
        *self = next;
        Some(start..next.at)
    }

    pub fn group_text(&mut self) -> Option<&'a str> {
        self.group().map(|range| &self.text[range])
    }

    pub fn option_text(&mut self) -> Option<&'a str> {
        self.option().map(|range| &self.text[range])
    }

    pub fn argument_text(&mut self) -> Option<&'a str> {
        self.argument().map(|range| &self.text[range])
    }

    fn delimited(&mut self, open: u8, close: u8) -> Option<Range<usize>> {
        let bytes = self.text.as_bytes();
        let start = self.spaced().at;
        if bytes.get(start) != Some(&open) {
            return None;
        }
        let (mut at, mut depth) = (start + 1, 0_usize);
        loop {
            match *bytes.get(at)? {
                byte if byte == close && depth == 0 => break,
                b'\\' => at += 1,
                b'{' => depth += 1,
                b'}' => depth = depth.checked_sub(1)?,
                b'\n' if open == b'[' && bytes.get(at + 1) == Some(&b'\n') => return None,
                _ => {}
            }
            at += 1;
        }
        self.at = at + 1;
        Some(start + 1..at)
    }
}

/// Whether the unescaped `%` at `at` hides the rest of its line. In `95%` and `a%20b` the author meant the sign.
pub fn starts_comment(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(' ');
    let inside_word = before.len() == at
        && before.ends_with(char::is_alphanumeric)
        && text[at + 1..].bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let is_script = before.trim_end_matches(|last: char| last.is_ascii_digit()).ends_with(['^', '_']);
    let is_amount = before.ends_with(|last: char| last.is_ascii_digit() || last == '`') && !is_script;
    !is_amount && !inside_word
}

/// Whether the `%` at `at`, though it follows a number, is set apart and has only words after it on its line.
fn is_remark(tex: &str, at: usize) -> bool {
    let line = tex[at + 1..].split_once('\n').map_or("", |(line, _)| line);
    tex[..at].ends_with(' ') && line.contains(char::is_alphabetic) && !line.contains(['\\', '{', '}', '&', '='])
}

/// The length of the inline value, such as `` `r x` `` or `` `{bayes} mean(p)` ``, that starts `text`.
pub fn inline_value_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('`')?;
    let named = inside.strip_prefix('{').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    (named || inside.starts_with("r ")).then(|| inside.find('`').map(|end| end + 2))?
}

/// `tex` without its `%` comments, and with the signs that were meant as such escaped.
pub fn without_comments(tex: &str) -> String {
    let (mut out, mut at) = (String::with_capacity(tex.len()), 0);
    while let Some(offset) = tex[at..].find(['\\', '%', '`']) {
        out.push_str(&tex[at..at + offset]);
        at += offset;
        let rest = &tex[at..];
        let kept = match rest.as_bytes()[0] {
            b'\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            b'`' => inline_value_length(rest).unwrap_or(1),
            _ if starts_comment(tex, at) || is_remark(tex, at) => {
                at += rest.find('\n').unwrap_or(rest.len());
                // A line that held only a comment must not turn into a blank one.
                at += usize::from(at < tex.len() && out.trim_end_matches([' ', '\t']).ends_with('\n'));
                0
            }
            _ => {
                out.push('\\');
                1
            }
        };
        out.push_str(&tex[at..at + kept]);
        at += kept;
    }
    out + &tex[at..]
}
