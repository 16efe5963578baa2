//! The author's own TeX definitions. The reader expands them, so no formula or writer meets one.

mod cursor;
mod define;
mod expand;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::color;
pub use cursor::{Cursor, inline_value_length, starts_comment, without_comments};
pub use define::defines;
pub use expand::{MAX_TOKENS, Runaway};

#[derive(Clone, Debug, Default, Hash)]
pub struct Macros {
    /// By name, without the backslash. An environment is the pair `begin{name}` and `end{name}`.
    commands: BTreeMap<String, Arc<Macro>>,
    /// What each `\newtheorem` environment is called on the page.
    theorems: BTreeMap<String, String>,
    colors: BTreeMap<String, [u8; 3]>,
}

#[derive(Clone, Debug, Hash)]
pub struct Macro {
    /// One for each parameter: what ends it, as in `\def\a#1\b`, or nothing for an ordinary argument.
    ends: Vec<String>,
    /// Makes the first parameter optional.
    default: Option<String>,
    body: String,
    /// The body names a built-in command, saved by `\let`.
    built_in: bool,
    /// A `*` or a size after the name changes nothing.
    takes_star: bool,
}

impl Macros {
    pub fn get(&self, name: &str) -> Option<&Macro> {
        self.commands.get(name).map(Arc::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Macro)> {
        self.commands.iter().map(|(name, defined)| (name.as_str(), defined.as_ref()))
    }

    /// Any colour that [`color::color`] knows, or one made from the author's own.
    pub fn color(&self, written: &str) -> Option<[u8; 3]> {
        color::color(&self.with_colors(written))
    }

    /// A colour or a mixture, with the author's names replaced by their codes.
    fn with_colors(&self, written: &str) -> String {
        let part =
            |name: &str| self.colors.get(name.trim()).map_or(name.to_owned(), |own| format!("#{}", color::hex(*own)));
        written.split('!').map(part).collect::<Vec<_>>().join("!")
    }

    pub fn theorem(&self, environment: &str) -> Option<&str> {
        self.theorems.get(environment).map(String::as_str)
    }
}

impl Macro {
    fn new(parameters: usize, default: Option<&str>, body: &str) -> Self {
        Self {
            ends: vec![String::new(); parameters],
            default: default.map(str::to_owned),
            body: without_comments(body),
            built_in: false,
            takes_star: false,
        }
    }

    pub fn body(&self) -> &str {
        &self.body
    }

    /// Whether this is the built-in command `name` itself, as `\let` restores one.
    pub fn is_alias_of(&self, name: &str) -> bool {
        self.built_in && self.body.strip_prefix('\\') == Some(name)
    }

    /// The body with the arguments at the cursor filled in, for use in prose. Stops growing past `limit` bytes.
    pub fn call(&self, cursor: &mut Cursor, limit: usize) -> String {
        let argument = |index: usize| match &self.default {
            Some(default) if index == 0 => cursor.option_text().unwrap_or(default).to_owned(),
            _ => cursor.argument_text().unwrap_or_default().to_owned(),
        };
        let arguments: Vec<String> = (0..self.ends.len()).map(argument).collect();
        let mut parts = self.body.split('#');
        let mut out = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let index = part.get(..1).and_then(|digit| digit.parse::<usize>().ok()?.checked_sub(1));
            match index.and_then(|index| arguments.get(index)) {
                _ if out.len() > limit => break,
                Some(argument) if !out.ends_with('\\') => out.extend([argument, &part[1..]]),
                _ => out.extend(["#", part]),
            }
        }
        out
    }
}
