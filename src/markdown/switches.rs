//! TeX's switches, and the environments that a preamble turns off.

use std::collections::BTreeMap;
use std::ops::Range;

use super::flow::Piece;
use super::limits::MAX_DEPTH;
use super::reader::Reader;
use super::text::{listed, part};
use crate::math::macros::{Cursor, Macros, defines};
use crate::source::{Snippet, Span};

/// What each switch is set to: `None` where only TeX could tell.
#[derive(Clone, Debug, Default, Hash)]
pub struct Switches {
    values: BTreeMap<String, Option<bool>>,
    /// Whether each environment of the `comment`, `versions` and `environ` packages is shown.
    environments: BTreeMap<String, bool>,
}

/// `\ifname … \else … \fi`, or a command such as `\iftoggle{name}{…}{…}`.
pub struct Conditional {
    test: Range<usize>,
    branches: [Range<usize>; 2],
    pub end: usize,
}

/// Bounds how deeply the parts of a test nest.
const MAX_TEST: usize = 200;

/// Those whose branches are arguments.
const COMMANDS: &str = "ifthenelse iftoggle ifbool nottoggle notbool";

/// Whether the command `name` may start a conditional.
pub fn is_test(name: &str) -> bool {
    listed(COMMANDS, name) || (name.starts_with("if") && name != "iff")
}

impl Conditional {
    /// The one that starts at the cursor. `None` when it is never closed.
    pub fn at(mut cursor: Cursor) -> Option<Self> {
        let start = cursor.at;
        let name = cursor.command()?;
        if listed(COMMANDS, name) {
            let test = start..cursor.group()?.end + 1;
            return Some(Self { test, branches: [cursor.group()?, cursor.group()?], end: cursor.at });
        }
        let operands = if name == "ifx" { 2 } else { usize::from(name == "ifdefined") };
        for _ in 0..operands {
            cursor.argument();
        }
        let (test, mut otherwise, mut depth) = (start..cursor.at, None, 0_usize);
        loop {
            cursor.at += cursor.rest().find(['\\', '%'])?;
            let at = cursor.at;
            match cursor.command() {
                None if cursor.text[..at].trim_end_matches([' ', '\t']).ends_with('\n') => {
                    cursor.at += cursor.rest().find('\n')?;
                }
                None => cursor.at += 1,
                Some("newif") => drop(cursor.argument()),
                Some("else") if depth == 0 => otherwise = Some(at..cursor.at),
                Some("fi") if depth == 0 => {
                    let otherwise = otherwise.unwrap_or(at..at);
                    return Some(Self {
                        branches: [test.end..otherwise.start, otherwise.end..at],
                        test,
                        end: cursor.at,
                    });
                }
                Some("fi") => depth -= 1,
                Some(name) => depth += usize::from(is_test(name) && !listed(COMMANDS, name)),
            }
        }
    }
}

impl Switches {
    /// `None` for an environment that no command has named.
    pub fn shows(&self, environment: &str) -> Option<bool> {
        self.environments.get(environment).copied()
    }

    /// Takes in the command at the cursor and moves past it, if it declares or sets anything here.
    pub fn set(&mut self, cursor: &mut Cursor) -> bool {
        let mut after = *cursor;
        let is_set = self.setting(&mut after).is_some();
        if is_set {
            *cursor = after;
        }
        is_set
    }

    fn setting(&mut self, cursor: &mut Cursor) -> Option<()> {
        let (name, value) = match cursor.command()? {
            "newif" => (cursor.argument_text()?.strip_prefix("\\if")?, false),
            "newboolean" | "newbool" | "newtoggle" | "boolfalse" | "togglefalse" => (cursor.group_text()?, false),
            "booltrue" | "toggletrue" => (cursor.group_text()?, true),
            "setboolean" | "setbool" | "settoggle" => (cursor.group_text()?, cursor.group_text()?.trim() == "true"),
            command @ ("excludecomment" | "excludeversion" | "includecomment" | "includeversion") => {
                self.environments.insert(cursor.group_text()?.trim().to_owned(), command.starts_with("include"));
                return Some(());
            }
            // The `environ` package passes the text as `\BODY`, which a definition may leave out or put under a switch.
            "NewEnviron" | "RenewEnviron" => {
                let name = cursor.group_text()?.trim();
                while cursor.option().is_some() {}
                let body = cursor.group_text()?;
                let is_shown = self.has_body(body);
                self.environments.insert(name.to_owned(), is_shown);
                return Some(());
            }
            command => {
                let set = |ending, value| Some((command.strip_suffix(ending)?, value));
                set("true", true).or(set("false", false)).filter(|(name, _)| self.values.contains_key(*name))?
            }
        };
        self.values.insert(name.trim().to_owned(), Some(value));
        Some(())
    }

    /// Whether TeX would surely come to the `\BODY` in a definition.
    fn has_body(&self, definition: &str) -> bool {
        let Some(start) = definition.find("\\if") else { return definition.contains("\\BODY") };
        Conditional::at(Cursor::new(definition, start)).is_some_and(|Conditional { test, branches, end }| {
            let taken =
                self.holds(&definition[test], &Macros::default()).map(|holds| branches[usize::from(!holds)].clone());
            [0..start, end..definition.len()].into_iter().chain(taken).any(|part| definition[part].contains("\\BODY"))
        })
    }

    fn holds(&self, test: &str, macros: &Macros) -> Option<bool> {
        let mut cursor = Cursor::new(Some(test.trim()).filter(|test| test.len() < MAX_TEST)?, 0);
        let value = |name: &str| *self.values.get(name.trim())?;
        let is_defined = |name: &str| Some(macros.get(name.strip_prefix('\\')?).is_some());
        match cursor.command()? {
            "iftrue" => Some(true),
            "iffalse" => Some(false),
            "ifdefined" => is_defined(cursor.argument_text()?),
            "ifx" => match [cursor.argument_text()?, cursor.argument_text()?] {
                [name, "\\undefined"] | ["\\undefined", name] => Some(!is_defined(name)?),
                _ => None,
            },
            "ifthenelse" => self.holds(cursor.group_text()?, macros),
            "not" | "NOT" => Some(!self.holds(cursor.rest(), macros)?),
            "boolean" | "iftoggle" | "ifbool" => value(cursor.group_text()?).filter(|_| cursor.rest().is_empty()),
            "nottoggle" | "notbool" => Some(!value(cursor.group_text()?)?),
            name => value(name.strip_prefix("if")?),
        }
    }

    /// Keeps only what `self` and `other` agree on. An environment that either hides is hidden.
    pub fn reconcile(&mut self, other: Self) {
        for (name, value) in other.values {
            self.values.entry(name).and_modify(|own| *own = own.filter(|_| *own == value)).or_insert(None);
        }
        for (name, shown) in other.environments {
            *self.environments.entry(name).or_insert(shown) &= shown;
        }
    }

    /// Takes in a preamble without comments: its switches, and the definitions in the branches that TeX would read.
    pub fn harvest(&mut self, text: &str, macros: &mut Macros) {
        self.harvest_nested(text, macros, 0);
    }

    fn harvest_nested(&mut self, text: &str, macros: &mut Macros, depth: usize) {
        let mut cursor = Cursor::new(text, 0);
        // Each failure may cost a search to the end of the text.
        let mut attempts = 100;
        while let Some(offset) = cursor.rest().find('\\').filter(|_| attempts > 0) {
            cursor.at += offset;
            let mut after = cursor;
            let Some(name) = after.command() else { break };
            if self.set(&mut cursor) || (defines(name) && macros.define(&mut cursor)) {
                continue;
            }
            let Some(conditional) = (is_test(name) && depth < MAX_DEPTH).then(|| Conditional::at(cursor)).flatten()
            else {
                attempts -= usize::from(defines(name) || is_test(name));
                cursor = after;
                continue;
            };
            let [then, otherwise] = conditional.branches.map(|branch| &text[branch]);
            match self.holds(&text[conditional.test], macros) {
                Some(holds) => self.harvest_nested(if holds { then } else { otherwise }, macros, depth + 1),
                None => {
                    let mut other = self.clone();
                    other.harvest_nested(then, macros, depth + 1);
                    self.harvest_nested(otherwise, macros, depth + 1);
                    self.reconcile(other);
                }
            }
            cursor.at = conditional.end;
        }
    }
}

impl Reader<'_> {
    /// `text` is a whole conditional.
    pub fn conditional(&mut self, text: &Snippet, span: &Span) -> Vec<Piece> {
        let Some(conditional) = Conditional::at(Cursor::new(text.text(), 0)) else { return Vec::new() };
        let branch = self.branch(&conditional, text.text(), span);
        let start = branch.end - text.text()[branch.clone()].trim_start_matches(' ').len();
        let text = part(text, start..branch.end);
        match text.text().starts_with('\n') {
            true => self.spliced(&text).into_iter().map(Piece::from).collect(),
            false => self.pieces(&text),
        }
    }

    /// The branch that TeX would read. When that cannot be told, it is neither.
    fn branch(&mut self, conditional: &Conditional, text: &str, span: &Span) -> Range<usize> {
        let test = &text[conditional.test.clone()];
        match self.switches.holds(test, &self.macros) {
            Some(holds) => conditional.branches[usize::from(!holds)].clone(),
            None => {
                let message = format!("cannot tell whether `{test}` holds, so its text is withheld");
                self.warn(&span.find(test), message, "declare a switch with `\\newif`, or use `::: solution`");
                0..0
            }
        }
    }

    /// `tex` with each conditional replaced by the branch that holds.
    pub fn with_branches_taken(&mut self, mut tex: String, span: &Span) -> String {
        let mut at = 0;
        while let Some(offset) = tex[at..].find('\\') {
            let mut after = Cursor::new(&tex, at + offset);
            let (start, name) = (after, after.command().unwrap_or_default());
            at = after.at.max(start.at + 1);
            if is_test(name)
                && self.charge(tex.len(), span)
                && let Some(conditional) = Conditional::at(start)
            {
                let (start, branch) = (start.at, tex[self.branch(&conditional, &tex, span)].to_owned());
                tex.replace_range(start..conditional.end, &format!(" {branch} "));
                at = start;
            }
        }
        tex
    }

    /// Takes in a command that sets a switch, and refuses a test that lacks its `\fi`. False for any other.
    pub fn switch_command(&mut self, cursor: &mut Cursor, span: &Span) -> bool {
        let mut after = *cursor;
        let name = after.command().unwrap_or_default();
        let is_declared =
            name.strip_prefix("if").is_some_and(|name| name == "false" || self.switches.values.contains_key(name));
        if is_test(name) && self.macros.get(name).is_none() && (is_declared || span.source().text().contains("\\fi")) {
            let hint = "end it with `\\fi`, in the same file and outside any code block or div that began after it";
            self.error(span, format!("this `\\{name}` is never closed"), hint);
            *cursor = after;
            return true;
        }
        self.switches.set(cursor)
    }
}
