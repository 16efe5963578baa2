//! Joins a style sheet or a script with the files that it imports.
//!
//! Browsers refuse JavaScript modules from `file://`, so modules become one classic script.

use std::collections::BTreeSet;

use super::Theme;
use crate::render::words;
use crate::source::{CoursePath, Diagnostic, Source};

/// Puts each file that a line imports in the place of that line, once.
pub fn style(theme: &Theme, name: &str) -> Result<String, Diagnostic> {
    let mut bundle = Bundle::new(theme);
    bundle.add_style(&theme.source(name)?)?;
    Ok(bundle.remote + &bundle.text)
}

/// Understands `import { a, b } from "./name.js";` on one line, and `export` before a declaration.
pub fn script(theme: &Theme, name: &str) -> Result<String, Diagnostic> {
    let mut bundle = Bundle::new(theme);
    bundle.add_module(&theme.source(name)?)?;
    Ok(format!("\"use strict\";\n{}{{\nconst modules = {{}};\n{}}}\n", words::script_prelude(), bundle.text))
}

struct Bundle<'a> {
    theme: &'a Theme,
    added: BTreeSet<CoursePath>,
    text: String,
    /// Imports from the web, which a browser heeds only at the top of a style sheet.
    remote: String,
}

impl<'a> Bundle<'a> {
    fn new(theme: &'a Theme) -> Self {
        Self { theme, added: BTreeSet::new(), text: String::new(), remote: String::new() }
    }

    fn add_style(&mut self, source: &Source) -> Result<(), Diagnostic> {
        if !self.added.insert(source.path().clone()) {
            return Ok(());
        }
        let mut in_comment = false;
        for line in source.text().lines() {
            match Import::on(line).filter(|_| !in_comment) {
                Some(import) => self.add_import(source, &import)?,
                None => push_line(&mut self.text, line),
            }
            if line.contains("/*") || line.contains("*/") {
                in_comment = line.rfind("/*") > line.rfind("*/");
            }
        }
        Ok(())
    }

    fn add_import(&mut self, importer: &Source, import: &Import) -> Result<(), Diagnostic> {
        if import.address.contains("//") {
            push_line(&mut self.remote, import.rule);
        } else if import.media.is_empty() {
            self.add_style(&self.imported(importer, import.address)?)?;
        } else {
            push_line(&mut self.text, &format!("@media {} {{", import.media));
            self.add_style(&self.imported(importer, import.address)?)?;
            push_line(&mut self.text, "}");
        }
        match Import::on(import.rest) {
            Some(next) => self.add_import(importer, &next),
            None => {
                self.text.extend([import.rest, "\n"].into_iter().filter(|_| !import.rest.is_empty()));
                Ok(())
            }
        }
    }

    fn add_module(&mut self, source: &Source) -> Result<(), Diagnostic> {
        if !self.added.insert(source.path().clone()) {
            return Ok(());
        }
        let mut body = String::new();
        let mut exports = Vec::new();
        for line in source.text().lines() {
            if let Some((names, name)) = import(line) {
                let module = self.imported(source, name)?;
                self.add_module(&module)?;
                push_line(&mut body, &format!("const {names} = modules[\"{}\"];", module.path()));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                exports.extend(declaration.trim_start_matches("async ").split([' ', '(']).nth(1));
                push_line(&mut body, declaration);
            } else {
                push_line(&mut body, line);
            }
        }
        let (path, exports) = (source.path(), exports.join(", "));
        push_line(&mut self.text, &format!("modules[\"{path}\"] = (() => {{\n{body}return {{ {exports} }};\n}})();"));
        Ok(())
    }

    fn imported(&self, importer: &Source, name: &str) -> Result<Source, Diagnostic> {
        let path = importer.path().parent().join(name).unwrap_or_default();
        match path.as_str().strip_prefix("templates/").filter(|name| self.theme.file(name).is_some()) {
            Some(name) => self.theme.source(name),
            None => {
                let span = importer.span(0..importer.text().len()).find(name);
                Err(Diagnostic::error(&span, format!("there is no file `{name}` to import"))
                    .hint("name a file in `templates/`, by its path from this one"))
            }
        }
    }
}

/// An `@import` that starts a line of CSS.
struct Import<'a> {
    rule: &'a str,
    address: &'a str,
    media: &'a str,
    /// What follows on the line.
    rest: &'a str,
}

impl<'a> Import<'a> {
    fn on(line: &'a str) -> Option<Self> {
        let target = line.trim_start().strip_prefix("@import")?.trim_start();
        let target = target.strip_prefix("url(").unwrap_or(target).trim_start();
        let (address, after) = match target.chars().next()? {
            quote @ ('"' | '\'') => target[1..].split_once(quote)?,
            _ => target.split_once(')')?,
        };
        let (media, rest) = after.split_once(';')?;
        let media = media.trim_start().trim_start_matches(')').trim();
        Some(Self { rule: &line[..line.len() - rest.len()], address: address.trim(), media, rest })
    }
}

/// The braced names and the file of an `import` line.
fn import(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("import ")?.strip_suffix("\";")?.split_once(" from \"")
}

fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
}
