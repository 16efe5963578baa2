//! Joins a style sheet or a script with the files that it imports.
//!
//! Browsers refuse JavaScript modules from `file://`, so modules become one classic script.

use std::collections::BTreeSet;

use super::Theme;
use crate::render::words;
use crate::source::{CoursePath, Diagnostic, Source};

/// Puts each file named by a line `@import "name.css";` in the place of that line, once.
pub fn style(theme: &Theme, name: &str) -> Result<String, Diagnostic> {
    let mut bundle = Bundle::new(theme);
    bundle.add_style(&theme.source(name)?)?;
    Ok(bundle.text)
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
}

impl<'a> Bundle<'a> {
    fn new(theme: &'a Theme) -> Self {
        Self { theme, added: BTreeSet::new(), text: String::new() }
    }

    fn add_style(&mut self, source: &Source) -> Result<(), Diagnostic> {
        if !self.added.insert(source.path().clone()) {
            return Ok(());
        }
        for line in source.text().lines() {
            match line.strip_prefix("@import \"").and_then(|rest| rest.strip_suffix("\";")) {
                Some(name) if !name.contains("//") => self.add_style(&self.imported(source, name)?)?,
                _ => push_line(&mut self.text, line),
            }
        }
        Ok(())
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

/// The braced names and the file of an `import` line.
fn import(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("import ")?.strip_suffix("\";")?.split_once(" from \"")
}

fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
}
