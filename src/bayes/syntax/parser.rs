//! Tokens to statements. A fault costs its own statement, and the rest are still read.

use std::collections::HashMap;
use std::ops::Range;

use super::lexer::{Token, tokens};
use super::{Argument, Call, Comparison, Expr, ExprKind, Operator, Relation, Statement, Word, statement};
use crate::source::{Diagnostic, Diagnostics, Snippet, Span};

/// Brackets within brackets, and operators in a row, in one expression.
const MAX_DEPTH: usize = 200;

type Parsed<T> = Result<T, Diagnostic>;

pub fn statements(snippet: &Snippet) -> Result<Vec<Statement>, Diagnostics> {
    let (mut parser, mut statements, mut faults) = (Parser::new(snippet), Vec::new(), Vec::new());
    loop {
        while parser.peek() == &Token::Break {
            parser.at += 1;
        }
        if parser.peek() == &Token::End {
            return if faults.is_empty() { Ok(statements) } else { Err(faults) };
        }
        let start = parser.at;
        match parser.statement() {
            Ok(statement) => statements.push(statement),
            Err(fault) => {
                faults.push(fault);
                parser.recover(start);
            }
        }
    }
}

/// One expression, as in an inline value.
pub fn expression(snippet: &Snippet) -> Parsed<Expr> {
    let mut parser = Parser::new(snippet);
    parser.open.push(0);
    let expr = parser.expr(0)?;
    parser.open.clear();
    parser.finish().map(|()| expr)
}

struct Parser<'a> {
    snippet: &'a Snippet,
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    /// The brackets that are open, inside which line breaks mean nothing.
    open: Vec<usize>,
    depth: usize,
    /// How often the statement in hand has called each function.
    calls: HashMap<String, usize>,
}

/// The left side of a binding, found by looking ahead.
struct Head {
    relation: Relation,
    /// Where its right side starts.
    next: usize,
}

/// How tightly each kind of operator binds.
const NOT: u8 = 4;
const COMPARE: u8 = 5;
const NEGATE: u8 = 10;

fn operator(sign: &str) -> Option<(Operator, u8)> {
    Some(match sign {
        "|" => (Operator::Given, 1),
        "or" => (Operator::Or, 2),
        "and" => (Operator::And, 3),
        "+" => (Operator::Add, 6),
        "-" => (Operator::Subtract, 6),
        "*" => (Operator::Multiply, 7),
        "/" => (Operator::Divide, 7),
        "%*%" => (Operator::MatrixProduct, 8),
        ":" => (Operator::Range, 9),
        "^" => (Operator::Power, 11),
        _ => return None,
    })
}

fn comparison(sign: &str) -> Option<Comparison> {
    Some(match sign {
        "<" => Comparison::Less,
        "<=" => Comparison::LessOrEqual,
        ">" => Comparison::Greater,
        ">=" => Comparison::GreaterOrEqual,
        "==" => Comparison::Equal,
        "!=" => Comparison::NotEqual,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    fn new(snippet: &'a Snippet) -> Self {
        Self { snippet, tokens: tokens(snippet), at: 0, open: Vec::new(), depth: 0, calls: HashMap::new() }
    }

    fn token(&self, at: usize) -> &Token {
        self.tokens.get(at).map_or(&Token::End, |token| &token.0)
    }

    fn peek(&mut self) -> &Token {
        while !self.open.is_empty() && self.token(self.at) == &Token::Break {
            self.at += 1;
        }
        self.token(self.at)
    }

    fn sign(&mut self) -> &'static str {
        if let Token::Sign(sign) = self.peek() { sign } else { "" }
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.sign() == sign;
        self.at += usize::from(found);
        found
    }

    fn span(&self, at: usize) -> Span {
        self.snippet.span(self.tokens[at].1.clone())
    }

    /// From the token at `start` to the last one taken.
    fn since(&self, start: usize) -> Span {
        let last = (start..self.at).rfind(|at| self.token(*at) != &Token::Break).unwrap_or(start);
        self.snippet.span(self.tokens[start].1.start..self.tokens[last].1.end)
    }

    fn word(&self, at: usize) -> Option<Word> {
        if let Token::Name(text) | Token::Text(text) = self.token(at) {
            Some(Word { text: text.clone(), span: self.span(at) })
        } else {
            None
        }
    }

    /// A name, perhaps with one pair of brackets, and then `=`, `<-`, `~` or `in`.
    fn head(&self, at: usize) -> Option<Head> {
        let Token::Name(_) = self.token(at) else { return None };
        let (mut next, mut depth) = (at + 1, 0);
        while depth > 0 || next == at + 1 {
            match self.token(next) {
                Token::Sign("(" | "[") => depth += 1,
                _ if depth == 0 => break,
                Token::Sign(")" | "]") => depth -= 1,
                Token::Break | Token::End => return None,
                _ => {}
            }
            next += 1;
        }
        let (relation, length) = match (self.token(next), self.token(next + 1)) {
            (Token::Sign("="), _) => (Relation::Value, 1),
            (Token::Sign("~"), _) => (Relation::Draw, 1),
            (Token::Name(word), _) if word == "in" && next == at + 1 => (Relation::Range, 1),
            (Token::Sign("<"), Token::Sign("-")) if self.tokens[next].1.end == self.tokens[next + 1].1.start => {
                (Relation::Value, 2)
            }
            _ => return None,
        };
        Some(Head { relation, next: next + length })
    }

    fn statement(&mut self) -> Parsed<Statement> {
        self.calls.clear();
        let statement = match self.head(self.at) {
            Some(Head { relation, next }) => {
                let left = self.expr(COMPARE)?;
                self.at = next;
                statement::bind(left, relation, self.expr(0)?)?
            }
            None => Statement::Output(self.expr(0)?),
        };
        self.finish().map(|()| statement)
    }

    fn finish(&mut self) -> Parsed<()> {
        if matches!(self.peek(), Token::Break | Token::End) {
            Ok(())
        } else {
            Err(self.unexpected("the end of the line"))
        }
    }

    /// Skips to the line after the fault or, inside brackets, to the next line that starts a binding.
    fn recover(&mut self, start: usize) {
        let inside = !std::mem::take(&mut self.open).is_empty();
        let is_start = |at: &usize| self.token(*at) == &Token::Break && (!inside || self.head(at + 1).is_some());
        let from = (start..self.at)
            .rfind(|at| self.token(*at) == &Token::Break)
            .filter(|at| inside && is_start(at))
            .unwrap_or(self.at);
        self.at = (from.max(start + 1)..self.tokens.len()).find(is_start).unwrap_or(self.tokens.len() - 1);
        self.depth = 0;
    }

    fn unexpected(&mut self, wanted: &str) -> Diagnostic {
        let token = self.peek().clone();
        let span = self.span(self.at);
        let new_line = self.at > 0 && self.token(self.at - 1) == &Token::Break;
        let bracket = self.open.last().filter(|at| matches!(self.token(**at), Token::Sign("(" | "[")));
        if let Some(bracket) = bracket.filter(|_| token == Token::End || (new_line && self.head(self.at).is_some())) {
            return Diagnostic::error(&self.span(*bracket), "this bracket is never closed")
                .hint("add the closing bracket, or a missing comma");
        }
        let hint = match token {
            Token::Fault(fault) => return fault,
            Token::Break | Token::End => {
                let last = self.span(self.at.saturating_sub(1));
                return Diagnostic::error(&last, format!("expected {wanted} after this"))
                    .hint("a statement continues on the next line only inside brackets");
            }
            Token::Sign("=") if !self.open.is_empty() => "to compare two things, write ==",
            Token::Sign("~") if !self.open.is_empty() => {
                "a block has no formulas as R has; write y ~ Normal(linear(x + group, prior = Normal(0, sd = 10)), sd = s)"
            }
            Token::Sign("=" | "~") => {
                "the left side must be a name alone, such as y or theta[j], with no bar; to compare, write =="
            }
            Token::Sign("|") => "write abs(x) for a size, `or` to join conditions, and prob(A | B) for A given B",
            Token::Sign("not") => "write factorial(n) for n!, and != for \"differs from\"",
            Token::Name(word)
                if word == "in" && self.word(self.at.saturating_sub(3)).is_some_and(|word| word.text == "for") =>
            {
                "a block has no loops; write y[i] ~ ... alone, and `i in 1:8` on a line of its own if no data give the range"
            }
            Token::Name(word) if word == "in" => {
                "write a < x < b for an interval, x == 1 or x == 2 for a set, and `i in 1:8` on a line of its own"
            }
            Token::Name(word)
                if matches!(&*word, "T" | "I") && matches!(self.token(self.at + 1), Token::Sign("(" | "[")) =>
            {
                "to truncate, give the distribution `lower = ` or `upper = `; for censored data, write y = censored(times, right = ...)"
            }
            Token::Number(_) if self.span(self.at.saturating_sub(1)).text().ends_with('%') => {
                "a percent sign divides by 100; for the remainder of a known number, write x - k * floor(x / k)"
            }
            Token::Sign(",") if self.open.is_empty() && self.lists_heads() => "give each name a statement of its own",
            Token::Sign(",") if self.open.is_empty() => {
                "put a list in brackets, [3, 5, 4], and write a number with a point and no commas, 1234.5"
            }
            Token::Name(_) | Token::Number(_) | Token::Sign("(") => {
                "write * to multiply, a comma between values, and one statement to a line"
            }
            _ => "check the brackets and commas on this line",
        };
        Diagnostic::error(&span, format!("expected {wanted}, not `{}`", span.text())).hint(hint)
    }

    /// Whether the comma in hand starts the rest of a left side such as `x, y, z ~`.
    fn lists_heads(&self) -> bool {
        let mut commas = (self.at..).step_by(2).take_while(|at| self.token(*at) == &Token::Sign(","));
        commas.any(|at| self.head(at + 1).is_some())
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("this expression passes the limit of {MAX_DEPTH} nested brackets or operators in a row");
        Err(Diagnostic::error(&self.span(self.at), message)
            .hint("give its parts names of their own, or use sum() on a list"))
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn expr(&mut self, floor: u8) -> Parsed<Expr> {
        let depth = self.depth;
        self.peek();
        let start = self.at;
        let mut left = self.operand()?;
        loop {
            let sign = self.sign();
            let kind = match (operator(sign), comparison(sign)) {
                (Some((operator, power)), _) if power > floor => {
                    self.at += 1;
                    let right = self.expr(if operator == Operator::Power { NEGATE - 1 } else { power })?;
                    ExprKind::Binary(operator, Box::new(left), Box::new(right))
                }
                (_, Some(_)) if COMPARE > floor => ExprKind::Compare(Box::new(left), self.links()?),
                _ if sign == "[" => ExprKind::Index(Box::new(left), self.bracketed("]", Self::subscripts)?),
                _ => break,
            };
            self.deeper()?;
            left = Expr { kind, span: self.since(start) };
        }
        self.depth = depth;
        Ok(left)
    }

    fn subscripts(&mut self) -> Parsed<Vec<Expr>> {
        let mut subscripts = Vec::new();
        loop {
            subscripts.push(match self.sign() {
                "," | "]" => Expr { kind: ExprKind::Blank, span: self.span(self.at) },
                _ => self.expr(0)?,
            });
            if !self.take(",") {
                return Ok(subscripts);
            }
        }
    }

    /// A list whose entries have names is a call of `c`.
    fn list(&mut self) -> Parsed<ExprKind> {
        let start = self.at;
        let args = self.listed("]", Self::argument)?;
        if args.iter().all(|arg| arg.name.is_none()) {
            return Ok(ExprKind::List(args.into_iter().map(|arg| arg.value).collect()));
        }
        let name = Word { text: "c".into(), span: self.span(start) };
        Ok(ExprKind::Call(Call { name, args, span: self.since(start), ordinal: 0 }))
    }

    fn call(&mut self, text: String) -> Parsed<ExprKind> {
        let start = self.at;
        let count = self.calls.entry(text.clone()).or_default();
        let ordinal = std::mem::replace(count, *count + 1);
        self.at += 1;
        let args = self.listed(")", Self::argument)?;
        Ok(ExprKind::Call(Call { name: Word { text, span: self.span(start) }, args, span: self.since(start), ordinal }))
    }

    fn links(&mut self) -> Parsed<Vec<(Comparison, Expr)>> {
        let mut links = Vec::new();
        while let Some(comparison) = comparison(self.sign()) {
            self.at += 1;
            self.deeper()?;
            links.push((comparison, self.expr(COMPARE)?));
        }
        Ok(links)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        self.deeper()?;
        let start = self.at;
        let kind = match self.peek().clone() {
            Token::Sign("(") => self.bracketed(")", |parser| parser.expr(0))?.kind,
            Token::Sign("[") => self.list()?,
            Token::Sign(sign @ ("-" | "+" | "not")) => {
                self.at += 1;
                match (sign, self.expr(if sign == "not" { NOT } else { NEGATE })?) {
                    ("not", operand) => ExprKind::Not(Box::new(operand)),
                    ("-", operand) => ExprKind::Negate(Box::new(operand)),
                    (_, operand) => operand.kind,
                }
            }
            Token::Name(text) if self.token(start + 1) == &Token::Sign("(") => self.call(text)?,
            Token::Name(name) => self.single(ExprKind::Name(name)),
            Token::Number(value) => self.single(ExprKind::Number(value)),
            Token::Text(text) => self.single(ExprKind::Text(text)),
            _ => return Err(self.unexpected("a number, a name or a bracket")),
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn single(&mut self, kind: ExprKind) -> ExprKind {
        self.at += 1;
        kind
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let name = self.word(self.at).filter(|_| self.token(self.at + 1) == &Token::Sign("="));
        self.at += if name.is_some() { 2 } else { 0 };
        Ok(Argument { name, value: self.expr(0)? })
    }

    fn bracketed<T>(&mut self, close: &str, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.open.push(self.at);
        self.at += 1;
        let found = inside(self)?;
        if !self.take(close) {
            return Err(self.unexpected(&format!("`{close}`")));
        }
        self.open.pop();
        Ok(found)
    }

    fn listed<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.bracketed(close, |parser| {
            let mut items = Vec::new();
            while parser.sign() != close {
                items.push(item(parser)?);
                if !parser.take(",") {
                    break;
                }
            }
            Ok(items)
        })
    }
}
