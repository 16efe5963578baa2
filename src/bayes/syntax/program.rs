//! A block's statements, gathered by the name that they define.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Binding, Expr, Function, Relation, Statement, Word, parser};
use crate::source::{Diagnostic, Diagnostics, Snippet};

const MAX_STATEMENTS: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In the order in which the names first appear.
    pub definitions: Vec<Definition>,
    pub functions: Vec<Function>,
    pub outputs: Vec<Expr>,
    /// What the blocks that this one continues said, and this one no longer does.
    pub earlier: Vec<Expr>,
    places: FxHashMap<String, usize>,
}

/// All that a block says of one name. An entry with both a distribution and a value is observed.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub name: String,
    pub draws: Vec<Binding>,
    pub values: Vec<Binding>,
    /// Whether its value was given by `in`.
    pub is_range: bool,
    /// The value of the whole name that a continuing block replaced.
    pub replaced: Option<Binding>,
}

impl Definition {
    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.draws.iter().chain(&self.values)
    }

    /// The statements that the name's value rests on: only the data, when they are given whole.
    pub fn sources(&self) -> impl Iterator<Item = &Binding> {
        let has_all_data = self.values.iter().any(|binding| binding.subscripts.is_empty());
        self.values.iter().chain(self.draws.iter().filter(move |_| !has_all_data))
    }

    /// Where a message about the name points.
    pub fn word(&self) -> &Word {
        &self.sources().next().expect("a definition is made from a binding").name
    }
}

/// Whether a statement of a continuing block takes the place of an earlier one, which it does unless
/// they are about different entries.
fn replaces(new: &Binding, old: &Binding) -> bool {
    let is_alike = |(a, b): (&Expr, &Expr)| a.name().and(b.name()).is_some() || a.text() == b.text();
    new.subscripts.len() != old.subscripts.len() || new.subscripts.iter().zip(&old.subscripts).all(is_alike)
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
        statements.iter().for_each(|statement| program.make_room(statement));
        for statement in statements {
            match statement {
                Statement::Bind(relation, binding) => program.bind(relation, binding),
                Statement::Function(function) => program.functions.push(function),
                Statement::Output(expr) => program.outputs.push(expr),
            }
        }
        Ok(program)
    }

    /// Takes out the earlier blocks' statements that this one replaces.
    fn make_room(&mut self, statement: &Statement) {
        match statement {
            Statement::Bind(relation, new) if let Some(place) = self.places.get(&new.name.text) => {
                let definition = &mut self.definitions[*place];
                let is_draw = *relation == Relation::Draw;
                let bindings = if is_draw { &mut definition.draws } else { &mut definition.values };
                for old in bindings.extract_if(.., |old| replaces(new, old)) {
                    self.earlier.push(old.value.clone());
                    if !is_draw && old.subscripts.is_empty() {
                        definition.replaced.get_or_insert(old);
                    }
                }
                definition.is_range &= !definition.values.is_empty();
            }
            Statement::Function(new) => {
                let replaced = self.functions.extract_if(.., |old| old.name.text == new.name.text);
                self.earlier.extend(replaced.map(|old| old.body));
            }
            _ => {}
        }
    }

    fn bind(&mut self, relation: Relation, binding: Binding) {
        let place = *self.places.entry(binding.name.text.clone()).or_insert_with(|| {
            self.definitions.push(Definition { name: binding.name.text.clone(), ..Definition::default() });
            self.definitions.len() - 1
        });
        let definition = &mut self.definitions[place];
        definition.is_range |= relation == Relation::Range;
        if relation == Relation::Draw { &mut definition.draws } else { &mut definition.values }.push(binding);
    }

    /// Where a name stands among the definitions.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.place(name).map(|place| &self.definitions[place])
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name.text == name)
    }

    /// Every expression of the statements and functions, but not the outputs.
    pub fn statements(&self) -> impl Iterator<Item = &Expr> {
        let bindings = self.definitions.iter().flat_map(Definition::bindings);
        bindings.flat_map(Binding::exprs).chain(self.functions.iter().map(|function| &function.body))
    }

    /// Every expression that the block evaluates.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.statements().chain(&self.outputs)
    }

    /// The definitions that an expression mentions, itself or in the functions that it calls.
    pub fn mentioned<'a>(&'a self, expr: &'a Expr) -> Vec<&'a Definition> {
        let (mut names, mut called) = (expr.names(), BTreeSet::new());
        let mut pending = Vec::from_iter(Some(expr).filter(|_| !self.functions.is_empty()));
        while let Some(expr) = pending.pop() {
            let functions = expr.parts().into_iter().filter_map(|part| self.function(&part.call()?.name.text));
            for function in functions.filter(|function| called.insert(&function.name.text)) {
                let is_free = |name: &&str| function.parameters.iter().all(|parameter| parameter.text != *name);
                names.extend(function.body.names().into_iter().filter(is_free));
                pending.push(&function.body);
            }
        }
        names.into_iter().filter_map(|name| self.get(name)).collect()
    }

    /// The defined names that these expressions rest on, directly or through others.
    pub fn needed_by<'a>(&'a self, exprs: impl IntoIterator<Item = &'a Expr>) -> BTreeSet<&'a str> {
        self.reach(exprs, |definition| definition.sources().collect())
    }

    /// The defined names that these expressions lead to, going on through the statements that `onward` gives.
    pub fn reach<'a>(
        &'a self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        onward: impl Fn(&'a Definition) -> Vec<&'a Binding>,
    ) -> BTreeSet<&'a str> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(exprs));
        while let Some(expr) = pending.pop() {
            for definition in self.mentioned(expr) {
                if found.insert(definition.name.as_str()) {
                    pending.extend(onward(definition).into_iter().flat_map(Binding::exprs));
                }
            }
        }
        found
    }
}
