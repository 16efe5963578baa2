//! The tokens of the DOT language.

use std::ops::Range;

use crate::diagram::Remark;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// Without its quotes or angle brackets.
    pub text: String,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Quoted,
    Html,
    Sign,
    End,
}

impl Token {
    /// Whether it is this sign or keyword.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Sign) && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted | Kind::Html)
    }
}

/// The last is of the kind `End`.
pub fn tokens(text: &str) -> Result<Vec<Token>, Remark> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let unclosed = |open: &str, close: &str| {
            Remark::new(at..at + open.len(), format!("this `{open}` is never closed"), format!("end it with `{close}`"))
        };
        let (kind, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first == '#' || rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if rest.starts_with("/*") => (None, rest[2..].find("*/").ok_or_else(|| unclosed("/*", "*/"))? + 4),
            _ if rest.starts_with("->") || rest.starts_with("--") => (Some(Kind::Sign), 2),
            '"' => (Some(Kind::Quoted), quoted_length(rest).ok_or_else(|| unclosed("\"", "\""))?),
            '<' => (Some(Kind::Html), html_length(rest).ok_or_else(|| unclosed("<", ">"))?),
            _ if first == '-' || is_in_word(first) => (
                Some(Kind::Word),
                rest.char_indices().skip(1).find(|(_, next)| !is_in_word(*next)).map_or(rest.len(), |(end, _)| end),
            ),
            _ => (Some(Kind::Sign), 1),
        };
        if let Some(kind) = kind {
            let text = match kind {
                Kind::Quoted => rest[1..length - 1].replace("\\\n", "").replace("\\\"", "\""),
                Kind::Html => rest[1..length - 1].to_owned(),
                _ => rest[..length].to_owned(),
            };
            tokens.push(Token { kind, text, range: at..at + length });
        }
        at += length;
    }
    let end = text.trim_end().len();
    tokens.push(Token { kind: Kind::End, text: String::new(), range: end..end });
    Ok(tokens)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.') || !(letter.is_ascii() || letter.is_whitespace())
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut escaped = true;
    let closes = |byte: u8| {
        !std::mem::take(&mut escaped) && {
            escaped = byte == b'\\';
            byte == b'"'
        }
    };
    text.bytes().position(closes).map(|at| at + 1)
}

fn html_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    };
    text.bytes().position(closes).map(|at| at + 1)
}
