//! A block's statements, gathered by the name that they define.

use std::collections::{BTreeSet, HashMap};

use super::{Binding, Expr, Statement, parser};
use crate::source::{Diagnostic, Diagnostics, Snippet};

const MAX_STATEMENTS: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In the order in which the names first appear.
    pub definitions: Vec<Definition>,
    pub outputs: Vec<Expr>,
    /// What the blocks that this one continues said, and this one no longer does.
    pub earlier: Vec<Expr>,
    places: HashMap<String, usize>,
}

/// A name with both parts is observed.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub draw: Option<Binding>,
    pub assign: Option<Binding>,
}

impl Definition {
    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.draw.iter().chain(&self.assign)
    }

    pub fn is_observed(&self) -> bool {
        self.draw.is_some() && self.assign.is_some()
    }

    /// The statement that gives the name its value: the data, when it is observed.
    pub fn source(&self) -> &Binding {
        self.assign.as_ref().or(self.draw.as_ref()).expect("a definition is made from a binding")
    }
}

impl Program {
    /// Reads a block; its `#|` lines are comments. With `earlier`, the block continues that one
    /// and may replace its statements.
    pub fn parse(snippet: &Snippet, earlier: Option<&Program>) -> Result<Self, Diagnostics> {
        let mut program = earlier.cloned().unwrap_or_default();
        program.earlier.append(&mut program.outputs);
        let statements = parser::statements(snippet)?;
        if statements.len() > MAX_STATEMENTS {
            let message = format!("this block passes the limit of {MAX_STATEMENTS} statements");
            return Err(vec![
                Diagnostic::error(&snippet.span(0..1), message)
                    .hint("use lists and indexed unknowns, or read the data with csv()"),
            ]);
        }
        let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
        for statement in statements {
            let (binding, draws) = match statement {
                Statement::Draw(binding) => (binding, true),
                Statement::Assign(binding) => (binding, false),
                Statement::Output(expr) => {
                    program.outputs.push(expr);
                    continue;
                }
            };
            let (name, repeated) = (binding.name.clone(), !seen.insert((binding.name.text.clone(), draws)));
            match program.bind(binding, draws) {
                Some(first) if repeated => {
                    let message =
                        format!("`{}` is given {} twice", name.text, if draws { "a distribution" } else { "a value" });
                    let hint = "order does not matter in a block, so give the second one a new name, or change it in a block with `#| from:`";
                    faults.push(
                        Diagnostic::error(&name.span, message).related(&first.name.span, "first here").hint(hint),
                    );
                }
                replaced => program.earlier.extend(replaced.map(|binding| binding.value)),
            }
        }
        if faults.is_empty() { Ok(program) } else { Err(faults) }
    }

    /// Gives the statement that this one replaces.
    fn bind(&mut self, binding: Binding, draws: bool) -> Option<Binding> {
        let place = *self.places.entry(binding.name.text.clone()).or_insert_with(|| {
            self.definitions.push(Definition { name: binding.name.text.clone(), draw: None, assign: None });
            self.definitions.len() - 1
        });
        let definition = &mut self.definitions[place];
        if draws { &mut definition.draw } else { &mut definition.assign }.replace(binding)
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.places.get(name).map(|place| &self.definitions[*place])
    }

    /// The defined names that these expressions rest on, directly or through others.
    pub fn needed_by<'a>(&'a self, exprs: impl IntoIterator<Item = &'a Expr>) -> BTreeSet<&'a str> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(exprs));
        while let Some(expr) = pending.pop() {
            for definition in expr.names().into_iter().filter_map(|name| self.get(name)) {
                if found.insert(definition.name.as_str()) {
                    pending.push(&definition.source().value);
                }
            }
        }
        found
    }
}
