//! The checked model: each name with its type, its statements and what its indices run over.
//!
//! Checking reads no data and does no inference. It is where an expression with two readings is refused.

mod indices;
mod nodes;
mod operators;
mod plates;
mod types;
mod typing;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use nodes::twice;
pub use operators::entrywise;
pub use plates::{Anchor, Pick, Picking, Plate};
pub use types::{Sort, Stage, Type};
pub use typing::{Typed, Typing, roles};

use super::signature::Signature;
use super::syntax::{Expr, ExprKind, Program, Relation, Word};
use crate::source::{Diagnostic, Diagnostics};
use typing::Checker;

pub struct Checked {
    pub program: Rc<Program>,
    /// One for each of the program's definitions, in the same order.
    pub nodes: Vec<Node>,
    /// The places of the nodes, each after those that it mentions unless they form a cycle.
    pub order: Vec<usize>,
    pub plates: Vec<Plate>,
    pub displays: Vec<&'static Signature>,
    entrywise_functions: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: Word,
    /// Among the nodes.
    pub place: usize,
    pub ty: Type,
    /// Its type before any data, when it has a distribution.
    pub outcome: Option<Type>,
    pub draws: Vec<Statement>,
    pub values: Vec<Statement>,
    /// The function of unknowns that the value is an observation of: the `a + b` of `s = a + b` with `s = 10`.
    pub formula: Option<Statement>,
    /// Whether some of its entries may rest on others.
    pub is_recursive: bool,
}

/// A binding in which every vector that is used entry by entry says so, and a link has moved to the right.
#[derive(Clone, Debug)]
pub struct Statement {
    pub name: Word,
    pub subscripts: Vec<Expr>,
    /// It is evaluated once for each combination of these.
    pub indices: Vec<Index>,
    pub value: Expr,
    /// The `1:2` of `b[j, 1:2] ~ MVNormal(…)`, which must span the whole of each draw.
    pub spans: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Index {
    pub name: Word,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub enum Range {
    /// The values of an expression, as `in` gives them.
    Stated(Expr),
    /// The distinct values of the data that have the index's name.
    Groups(Expr),
    /// The positions along a plate, whose length the data imply.
    Implied(usize),
}

impl Checked {
    /// Checks the statements and the outputs. `displays` are the calls that an output may be.
    pub fn new(program: Rc<Program>, displays: Vec<&'static Signature>) -> Result<Self, Diagnostics> {
        let (nodes, order, plates, entrywise_functions) = Default::default();
        let mut checked = Self { program, nodes, order, plates, displays, entrywise_functions };
        typing::find_entrywise_functions(&mut checked);
        let mut faults = nodes::resolve(&mut checked);
        if faults.is_empty() {
            let outputs = checked.program.outputs.iter();
            faults.extend(outputs.filter_map(|output| Checker::new(&checked).output(output).err()));
        }
        if !faults.is_empty() {
            return Err(in_order(faults));
        }
        plates::gather(&mut checked);
        Ok(checked)
    }

    /// Checks an expression from outside the block, such as an inline value.
    pub fn inline(&self, expr: &Expr) -> Result<Type, Diagnostic> {
        Checker::new(self).output(expr)
    }

    /// Of an expression that could stand on the right of a statement.
    pub fn type_within(&self, statement: &Statement, expr: &Expr) -> Result<Type, Diagnostic> {
        Checker::within(self, statement).type_of(expr)
    }

    pub fn node(&self, name: &str) -> Option<&Node> {
        self.nodes.get(self.program.place(name)?)
    }

    pub fn display(&self, name: &str) -> Option<&'static Signature> {
        self.displays.iter().copied().find(|display| display.name == name)
    }

    /// The `d` and `weight` of `d.weight`.
    pub fn part_of<'a>(&self, name: &'a str) -> Option<(&Node, &'a str)> {
        let owner = |(dot, _): (usize, _)| Some((self.node(&name[..dot])?, &name[dot + 1..]));
        name.match_indices('.').filter_map(owner).find(|(owner, _)| owner.ty.sort == Sort::Record)
    }
}

/// By their places in the block, each once.
pub fn in_order(mut faults: Diagnostics) -> Diagnostics {
    faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.range().start));
    faults.dedup_by(|a, b| a.span == b.span && a.message == b.message);
    faults
}

impl Node {
    pub fn side(&self, relation: Relation) -> &[Statement] {
        if relation == Relation::Draw { &self.draws } else { &self.values }
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.draws.iter().chain(&self.values).chain(&self.formula)
    }

    /// The statement of this kind that is about the name as a whole.
    pub fn whole(&self, relation: Relation) -> Option<&Statement> {
        self.side(relation).iter().find(|statement| statement.subscripts.is_empty())
    }

    /// How many subscripts its statements have.
    pub fn depth(&self) -> usize {
        self.statements().map(|statement| statement.subscripts.len()).max().unwrap_or(0)
    }

    /// Whether it has both a distribution and a value, for some entries at least.
    pub fn is_observed(&self) -> bool {
        !self.values.is_empty() && (!self.draws.is_empty() || self.formula.is_some())
    }
}

impl Index {
    /// Whether the author wrote it, and not a slice such as the `1:3` of `b[1:3] ~ …`.
    pub fn is_named(&self) -> bool {
        !self.name.text.ends_with(' ')
    }
}

impl Statement {
    /// The index that a subscript is, when it is nothing more.
    pub fn index(&self, subscript: &Expr) -> Option<&Index> {
        self.indices.iter().find(|index| subscript.name() == Some(&index.name.text))
    }

    /// The plate that a subscript runs along, when it is an index with no range of its own.
    pub fn plate(&self, subscript: &Expr) -> Option<usize> {
        if let Range::Implied(plate) = self.index(subscript)?.range { Some(plate) } else { None }
    }

    /// The vectors that it reads at another entry than its own, as in `x[t - 1]`.
    pub fn lagged(&self) -> Vec<&Expr> {
        let is_lag = |subscript: &Expr| {
            matches!(subscript.kind, ExprKind::Binary(..))
                && subscript.children().into_iter().any(|side| self.index(side).is_some())
        };
        let lagged = self.value.parts().into_iter().filter_map(|part| match &part.kind {
            ExprKind::Index(vector, subscripts) if subscripts.iter().any(is_lag) => Some(&**vector),
            _ => None,
        });
        lagged.collect()
    }
}
