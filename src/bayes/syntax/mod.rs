//! The text of a block as a tree.

mod lexer;
mod parser;
mod program;

use std::collections::BTreeSet;

pub use parser::expression as parse_expression;
pub use program::{Definition, Program};

use crate::source::Span;
use crate::stats::term::Binary;

#[derive(Clone, Debug)]
pub enum Statement {
    /// `name = value`
    Assign(Binding),
    /// `name ~ distribution`
    Draw(Binding),
    Output(Expr),
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Word,
    /// The `j` of `theta[j]`.
    pub index: Option<Word>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Text(String),
    /// With any dots: `d.weight` is a column when `d` is a CSV file.
    Name(String),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a < b <= c` is `a` followed by two links.
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Call(Call),
    Index(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    /// `1:5`
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Word,
    pub args: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Word>,
    pub value: Expr,
}

impl Operator {
    pub fn on_numbers(self) -> Option<Binary> {
        Some(match self {
            Self::Add => Binary::Add,
            Self::Subtract => Binary::Sub,
            Self::Multiply => Binary::Mul,
            Self::Divide => Binary::Div,
            Self::Power => Binary::Pow,
            Self::And => Binary::Min,
            Self::Or => Binary::Max,
            Self::Range => return None,
        })
    }
}

impl Expr {
    pub fn name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    pub fn call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    /// As the author wrote it, on one line.
    pub fn text(&self) -> String {
        self.span.text().split('\n').map(str::trim).collect::<Vec<_>>().join(" ")
    }

    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::List(items) => items.iter().collect(),
            ExprKind::Negate(x) | ExprKind::Not(x) => vec![x],
            ExprKind::Binary(_, a, b) | ExprKind::Index(a, b) => vec![a, b],
            ExprKind::Compare(first, links) => [&**first].into_iter().chain(links.iter().map(|link| &link.1)).collect(),
            ExprKind::Call(call) => call.args.iter().map(|arg| &arg.value).collect(),
        }
    }

    /// This expression and all those inside it.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![self];
        let mut done = 0;
        while let Some(part) = parts.get(done) {
            parts.extend(part.children());
            done += 1;
        }
        parts
    }

    /// The names that it mentions, with the `d` of each `d.weight`.
    pub fn names(&self) -> BTreeSet<&str> {
        self.parts()
            .into_iter()
            .filter_map(Self::name)
            .flat_map(|name| [name, name.split('.').next().unwrap_or(name)])
            .collect()
    }
}
