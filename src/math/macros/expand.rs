//! Expanding the author's macros in a formula.

use super::{Cursor, Macro, Macros, inline_value_length};

/// The most tokens that macros may produce in one formula.
pub const MAX_TOKENS: usize = 50_000;

/// A macro that went past [`MAX_TOKENS`], as one that calls itself does.
#[derive(Debug, PartialEq, Eq)]
pub struct Runaway {
    pub name: String,
}

/// A command, a whole inline value or one character.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    /// Saved by `\let`, so it keeps its built-in meaning whatever the author defines later.
    built_in: bool,
}

/// The tokens still to be read, the next one last.
struct Input<'a>(Vec<Token<'a>>);

impl Macros {
    /// `tex` with no author macro or author colour left in it.
    pub fn expand(&self, tex: &str) -> Result<String, Runaway> {
        let has_macro = !self.commands.is_empty() && tokens(tex).any(|token| self.find(token).is_some());
        if !has_macro && (self.colors.is_empty() || !tex.contains("color")) {
            return Ok(tex.to_owned());
        }
        let mut input = Input(tokens(tex).collect());
        input.0.reverse();
        let (mut out, mut produced, mut after_word) = (String::new(), 0, false);
        while let Some(token) = input.0.pop() {
            if let Some(called) = self.find(token) {
                let arguments = input.arguments(called);
                produced += 1 + arguments.iter().map(Vec::len).sum::<usize>();
                if input.substitute(called, &arguments, &mut produced).is_none() {
                    return Err(Runaway { name: token.text.to_owned() });
                }
                continue;
            }
            if after_word && token.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '`') {
                out.push(' ');
            }
            out.push_str(token.text);
            after_word = token.text.starts_with('\\') && token.text.ends_with(|c: char| c.is_ascii_alphabetic());
            if matches!(token.text, "\\color" | "\\textcolor" | "\\colorbox") && input.eat("{") {
                let name: String = input.until("}").iter().map(|token| token.text).collect();
                out.extend(["{", &self.with_colors(&name), "}"]);
                after_word = false;
            }
        }
        Ok(out)
    }

    fn find(&self, token: Token) -> Option<&Macro> {
        self.get(token.text.strip_prefix('\\').filter(|_| !token.built_in)?)
    }
}

impl<'a> Input<'a> {
    fn arguments(&mut self, called: &'a Macro) -> Vec<Vec<Token<'a>>> {
        if called.takes_star {
            self.eat("*");
            self.option();
        }
        let argument = |(index, end): (usize, &String)| match &called.default {
            Some(default) if index == 0 => self.option().unwrap_or_else(|| tokens(default).collect()),
            _ if end.is_empty() => self.argument(),
            _ => self.until(tokens(end).next().map_or("", |token| token.text)),
        };
        called.ends.iter().enumerate().map(argument).collect()
    }

    /// Puts the body in front of the input. `None` once too much has been produced.
    fn substitute(&mut self, called: &'a Macro, arguments: &[Vec<Token<'a>>], produced: &mut usize) -> Option<()> {
        let start = self.0.len();
        let mut body = tokens(&called.body).peekable();
        while let Some(token) = body.next() {
            let index = body.peek().filter(|_| token.text == "#").and_then(|digit| digit.text.parse::<usize>().ok());
            match index.and_then(|index| arguments.get(index.checked_sub(1)?)) {
                Some(argument) => {
                    body.next();
                    self.0.extend(argument);
                }
                None => self.0.push(Token { built_in: called.built_in, ..token }),
            }
            if *produced + self.0.len() - start > MAX_TOKENS {
                return None;
            }
        }
        *produced += self.0.len() - start;
        self.0[start..].reverse();
        Some(())
    }

    /// Takes `text` and the spaces before it, if it comes next.
    fn eat(&mut self, text: &str) -> bool {
        let next = self.0.iter().rposition(|token| !token.text.trim().is_empty());
        next.filter(|at| self.0[*at].text == text).map(|at| self.0.truncate(at)).is_some()
    }

    fn option(&mut self) -> Option<Vec<Token<'a>>> {
        self.eat("[").then(|| self.until("]"))
    }

    fn argument(&mut self) -> Vec<Token<'a>> {
        if self.eat("{") {
            return self.until("}");
        }
        while self.0.pop_if(|token| token.text.trim().is_empty()).is_some() {}
        self.0.pop_if(|token| token.text != "}").into_iter().collect()
    }

    /// The tokens before the first `end` that is outside all braces.
    fn until(&mut self, end: &str) -> Vec<Token<'a>> {
        let (mut taken, mut depth) = (Vec::new(), 0_usize);
        while let Some(token) = self.0.pop() {
            match token.text {
                text if text == end && depth == 0 => break,
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            taken.push(token);
        }
        taken
    }
}

/// `\begin{name}` is one token, so that an author's environment is looked up as a macro is.
fn tokens(tex: &str) -> impl Iterator<Item = Token<'_>> {
    let mut cursor = Cursor::new(tex, 0);
    std::iter::from_fn(move || {
        let (start, first) = (cursor.at, cursor.rest().chars().next()?);
        match cursor.command() {
            Some("begin" | "end") => {
                let name = cursor.rest().strip_prefix('{').unwrap_or_default();
                let length = name.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'*').count();
                cursor.at += if name[length..].starts_with('}') { length + 2 } else { 0 };
            }
            Some(_) => {}
            None => cursor.at += inline_value_length(cursor.rest()).unwrap_or(first.len_utf8()),
        }
        Some(Token { text: &tex[start..cursor.at], built_in: false })
    })
}
