//! The TeX in a field of BibTeX.

use unicode_normalization::UnicodeNormalization;

use crate::document::Style;
use crate::math::{Formula, prose};
use crate::resolve::citations::rich::{Kind, Marks, Rich, Run};

/// Braces nested deeper than this are read as text.
const DEEPEST: usize = 32;

pub fn rich(tex: &str) -> Rich {
    let squeezed = tex.split_ascii_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>();
    let mut reader = Reader { rest: &squeezed, out: Rich::default(), depth: 0, open_quotes: Vec::new() };
    while !reader.rest.is_empty() {
        reader.group(Kind::Text, Marks::default());
    }
    reader.out
}

struct Reader<'a> {
    rest: &'a str,
    out: Rich,
    depth: usize,
    /// What will close each quotation that is open.
    open_quotes: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn letter(&mut self) -> &'a str {
        let (letter, rest) = self.rest.split_at(self.rest.chars().next().map_or(0, char::len_utf8));
        self.rest = rest;
        letter
    }

    /// Up to the brace that closes it.
    fn group(&mut self, kind: Kind, mut marks: Marks) {
        self.depth += 1;
        while !self.rest.is_empty() && !self.take("}") {
            if self.depth < DEEPEST && self.take("{") {
                self.group(if kind == Kind::Text { Kind::Protected } else { kind }, marks.clone());
            } else if self.take("\\") {
                self.command(kind, &mut marks);
            } else if let Some((tex, rest)) = self.rest.strip_prefix('$').and_then(|rest| rest.split_once('$')) {
                self.rest = rest;
                self.push(tex, Kind::Math, &marks);
            } else if let Some(quote) = self.quote() {
                self.push("", quote, &marks);
            } else {
                let ligatures =
                    [("---", "—"), ("--", "–"), ("~", "\u{a0}"), ("''", "”"), ("``", "“"), ("'", "’"), ("`", "‘")];
                let ligature = ligatures.into_iter().find(|(written, _)| self.take(written));
                let text = ligature.map_or_else(|| self.letter(), |(_, text)| text);
                self.push(text, kind, &marks);
            }
        }
        self.depth -= 1;
    }

    fn push(&mut self, text: &str, kind: Kind, marks: &Marks) {
        match self.out.0.last_mut() {
            Some(last) if kind == Kind::Code && last.kind == kind => last.text.push_str(text),
            _ => self.out.push(Run { text: text.to_owned(), kind, marks: marks.clone() }),
        }
    }

    /// A quotation mark that has a partner.
    fn quote(&mut self) -> Option<Kind> {
        let closes = |rest: &str, mark: &str| {
            rest.strip_prefix(mark).is_some_and(|after| !after.starts_with(char::is_alphabetic))
        };
        if let Some(mark) = self.open_quotes.pop_if(|mark| closes(self.rest, mark)) {
            self.take(mark);
            return Some(Kind::CloseQuote);
        }
        let pairs = [("``", "''"), ("``", "\""), ("`", "'"), ("\"", "\""), ("“", "”"), ("‘", "’")];
        let is_pair =
            |(open, close): &(&str, &str)| self.rest.strip_prefix(open).is_some_and(|rest| rest.contains(close));
        let (open, close) = pairs.into_iter().find(is_pair)?;
        self.take(open);
        self.open_quotes.push(close);
        Some(Kind::OpenQuote)
    }

    /// The text of the next argument, unread.
    fn argument(&mut self) -> &'a str {
        self.take(" ");
        if !self.take("{") {
            return if self.take("\\i") { "i" } else { self.letter() };
        }
        let mut depth = 1;
        let closes = |letter: char| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        };
        let (argument, rest) = self.rest.split_once(closes).unwrap_or((self.rest, ""));
        self.rest = rest;
        argument
    }

    fn command(&mut self, kind: Kind, marks: &mut Marks) {
        let length = self.rest.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        let name = if length == 0 { self.letter() } else { &self.rest[..length] };
        if length > 0 {
            self.rest = self.rest[length..].trim_start_matches(' ');
        }
        let mut inner = marks.clone();
        match name {
            "em" | "it" | "itshape" | "sl" => return marks.emphasis = true,
            "bf" | "bfseries" => return marks.bold = Some(true),
            "sc" | "scshape" => return marks.small_caps = Some(true),
            "emph" | "textit" | "textsl" | "mkbibemph" | "mkbibitalic" => inner.emphasis = !inner.emphasis,
            "textbf" | "mkbibbold" => inner.bold = Some(true),
            "textsc" => inner.small_caps = Some(true),
            "textsuperscript" => inner.style = Some(Style::Superscript),
            "textsubscript" => inner.style = Some(Style::Subscript),
            "texttt" | "enquote" | "mkbibquote" => {}
            _ => return self.text_command(name, kind, marks),
        }
        let is_quotation = name.contains("quote");
        if self.depth < DEEPEST && self.take("{") {
            self.push("", if is_quotation { Kind::OpenQuote } else { Kind::Text }, marks);
            self.group(if name == "texttt" { Kind::Code } else { Kind::Protected }, inner);
            self.push("", if is_quotation { Kind::CloseQuote } else { Kind::Text }, marks);
        }
    }

    /// One that is not known, such as a journal's own `\pkg`, leaves its argument.
    fn text_command(&mut self, name: &str, kind: Kind, marks: &Marks) {
        match name {
            "url" => {
                let address = verbatim(self.argument());
                self.out.0.extend(Rich::url(&address).0);
            }
            "noopsort" | "href" => drop(self.argument()),
            "ensuremath" => {
                let tex = self.argument();
                self.push(tex, Kind::Math, marks);
            }
            "\\" => self.push(" ", kind, marks),
            "-" | "/" | "@" | "relax" | "protect" | "rm" | "sf" | "tt" => {}
            _ if let Some(symbol) = prose::symbol(name) => self.push(symbol, kind, marks),
            _ if prose::accented(name, "a").is_some() => {
                let accented = prose::accented(name, self.argument()).unwrap_or_default();
                self.push(&accented, kind, marks);
            }
            _ if !name.starts_with(char::is_alphabetic) => self.push(name, kind, marks),
            _ if self.rest.starts_with('{') && !self.rest.starts_with("{}") => {}
            _ => {
                let known =
                    Formula::parse(&format!("\\{name}"), false).ok().filter(|formula| formula.faults().is_empty());
                self.push(
                    &known.map_or_else(|| name.to_owned(), |formula| formula.plain_text()),
                    Kind::Protected,
                    marks,
                );
            }
        }
    }
}

/// An address or identifier, without the braces and backslashes that kept TeX from reading it.
pub fn verbatim(tex: &str) -> String {
    tex.trim().trim_start_matches("\\url").replace(['{', '}', '\\'], "").split_ascii_whitespace().collect()
}
