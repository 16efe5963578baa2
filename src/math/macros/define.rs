//! The commands that define macros, environments, theorems and colours.

use super::{Cursor, Macro, Macros, color};

/// Whether the command `name` starts a definition.
pub fn defines(name: &str) -> bool {
    const OTHERS: [&str; 15] = [
        "def",
        "gdef",
        "edef",
        "xdef",
        "let",
        "global",
        "DeclareMathOperator",
        "DeclarePairedDelimiter",
        "newenvironment",
        "renewenvironment",
        "newtheorem",
        "definecolor",
        "xdefinecolor",
        "providecolor",
        "colorlet",
    ];
    defines_command(name) || OTHERS.contains(&name)
}

fn defines_command(name: &str) -> bool {
    matches!(name, "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand")
}

impl Macros {
    /// Takes in the definition at the cursor and moves past it. False when there is none, or it is malformed.
    pub fn define(&mut self, cursor: &mut Cursor) -> bool {
        let mut after = *cursor;
        let defined = self.definition(&mut after).is_some();
        if defined {
            *cursor = after;
        }
        defined
    }

    /// Takes in the definitions in `tex` and returns what is left.
    pub fn extract(&mut self, tex: &str) -> String {
        let (mut left, mut from) = (String::new(), 0);
        let mut cursor = Cursor::new(tex, 0);
        // Each malformed definition may cost a search to the end of the text.
        let mut attempts = 100;
        while let Some(offset) = cursor.rest().find('\\').filter(|_| attempts > 0) {
            cursor.at += offset;
            let mut after = cursor;
            let Some(name) = after.command() else { break };
            let start = cursor.at;
            if defines(name) && self.define(&mut cursor) {
                left.push_str(&tex[from..start]);
                from = cursor.at;
            } else {
                attempts -= usize::from(defines(name));
                cursor = after;
            }
        }
        left + &tex[from..]
    }

    /// Defines `name` as front matter gives it: its parameters are the `#1` to `#9` that the body uses.
    pub fn insert(&mut self, name: &str, body: &str) {
        let count = (1..=9).rev().find(|index| body.contains(&format!("#{index}"))).unwrap_or(0);
        self.set(name.trim_start_matches('\\'), Macro::new(count, None, body));
    }

    fn definition(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor.eat("\\global");
        let kind = cursor.command()?;
        let starred = cursor.eat("*");
        match kind {
            "def" | "gdef" | "edef" | "xdef" => self.def(cursor)?,
            "let" => self.alias(cursor)?,
            "DeclareMathOperator" => {
                let (name, body) = (name(cursor)?, cursor.argument_text()?);
                let star = if starred { "*" } else { "" };
                self.set(name, Macro::new(0, None, &format!("\\operatorname{star}{{{body}}}")));
            }
            "DeclarePairedDelimiter" => {
                let (name, left, right) = (name(cursor)?, cursor.argument_text()?, cursor.argument_text()?);
                let paired = Macro::new(1, None, &format!("\\left{left} #1\\right{right}"));
                self.set(name, Macro { takes_star: true, ..paired });
            }
            "newenvironment" | "renewenvironment" => {
                let (name, opening) = (cursor.group_text()?, parameters_and_body(cursor)?);
                let closing = Macro::new(0, None, cursor.group_text().unwrap_or_default());
                self.set(&format!("begin{{{name}}}"), opening);
                self.set(&format!("end{{{name}}}"), closing);
            }
            "newtheorem" => {
                let (name, _, title) = (cursor.group_text()?, cursor.option(), cursor.group_text()?);
                if cursor.rest().starts_with('[') {
                    cursor.option();
                }
                self.theorems.insert(name.to_owned(), title.to_owned());
            }
            "definecolor" | "xdefinecolor" | "providecolor" => {
                let (name, model, values) = (cursor.group_text()?, cursor.group_text()?, cursor.group_text()?);
                self.colors.extend(color::in_model(model, values).map(|color| (name.to_owned(), color)));
            }
            "colorlet" => {
                let (name, color) = (cursor.group_text()?, self.color(cursor.group_text()?));
                self.colors.extend(color.map(|color| (name.to_owned(), color)));
            }
            _ if defines_command(kind) => {
                let (name, defined) = (name(cursor)?, parameters_and_body(cursor)?);
                // `\providecommand` yields to the author's own definitions, and never to a built-in.
                if kind != "providecommand" || !self.commands.contains_key(name) {
                    self.set(name, defined);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn def(&mut self, cursor: &mut Cursor) -> Option<()> {
        let name = name(cursor)?;
        let pattern = &cursor.rest()[..cursor.rest().find(['{', '\n'])?];
        cursor.at += pattern.len();
        let body = cursor.group_text()?;
        // `\def\a@b` defines one of LaTeX's internal names, not `\a`.
        if !pattern.starts_with('@') {
            let ends = pattern.split('#').skip(1).map(|end| end.get(1..).unwrap_or_default().trim().to_owned());
            self.set(name, Macro { ends: ends.take(9).collect(), ..Macro::new(0, None, body) });
        }
        Some(())
    }

    fn alias(&mut self, cursor: &mut Cursor) -> Option<()> {
        let name = name(cursor)?;
        *cursor = cursor.spaced();
        cursor.eat("=");
        let original = cursor.argument_text()?;
        match original.strip_prefix('\\').and_then(|original| self.commands.get(original)) {
            Some(authors) => self.set(name, Macro::clone(authors)),
            // `\let\Pr\relax` only clears the way for a new definition.
            None if matches!(original, "\\relax" | "\\undefined") => drop(self.commands.remove(name)),
            None => self.set(name, Macro { built_in: true, ..Macro::new(0, None, original) }),
        }
        Some(())
    }

    fn set(&mut self, name: &str, defined: Macro) {
        // What is built from LaTeX's internals means nothing here, and the built-in meaning serves better.
        let internal = |part: &str| part.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('@');
        if !defined.body.split('\\').skip(1).any(internal) {
            self.commands.insert(name.to_owned(), defined.into());
        }
    }
}

/// The `\name` or `{\name}` being defined.
fn name<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.argument_text()?.trim().strip_prefix('\\')
}

/// `[count][default]{body}`, as `\newcommand` takes them.
fn parameters_and_body(cursor: &mut Cursor) -> Option<Macro> {
    let count = cursor.option_text().map_or(Some(0), |count| count.trim().parse().ok().filter(|count| *count <= 9))?;
    let default = cursor.option_text().filter(|_| count > 0);
    Some(Macro::new(count, default, cursor.argument_text()?))
}
