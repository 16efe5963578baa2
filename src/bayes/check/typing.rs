//! The type of an expression, or the reason why it has no one meaning.

use std::cell::Cell;
use std::rc::Rc;

use super::indices::check_one_free_index;
use super::{Checked, Sort, Stage, Statement, Type};
use crate::bayes::builtin;
use crate::bayes::signature::{Need, Parameter, Signature, Takes};
use crate::bayes::syntax::{Call, Expr, ExprKind, Function};
use crate::source::{Diagnostic, Span, nearest};

/// Operations in one statement, with the author's functions written out.
const MAX_OPERATIONS: usize = 100_000;
/// The author's functions within each other.
const MAX_NESTING: usize = 20;

pub type Typing<T = Type> = Result<T, Diagnostic>;

#[derive(Clone)]
pub struct Checker<'a> {
    pub checked: &'a Checked,
    /// The statement's indices, a display's swept names, or a function's arguments.
    locals: Vec<(&'a str, Type)>,
    /// Whether this is within a statement that runs over an index.
    is_indexed: bool,
    /// In a display's argument, a name that nothing defines is left for the display to judge.
    in_display: bool,
    /// Inside `prior()`.
    is_before_data: bool,
    /// The author's functions that are being checked, outermost first.
    calling: Vec<&'a str>,
    inlined: Rc<Cell<usize>>,
}

/// A call with the type of each argument, for a built-in's rule to judge.
pub struct Typed<'a> {
    pub call: &'a Call,
    /// Of a subject, without its `| condition`.
    pub args: Vec<(&'static Parameter, &'a Expr, Type)>,
    /// The parts of the conditions after a bar.
    pub given: Vec<Type>,
    pub is_indexed: bool,
}

impl Typed<'_> {
    pub fn get(&self, name: &str) -> Option<(&Expr, &Type)> {
        self.args.iter().find(|arg| arg.0.name == name).map(|(_, expr, ty)| (*expr, ty))
    }

    pub fn joined(&self) -> Type {
        Type::join(self.args.iter().map(|arg| &arg.2).chain(&self.given))
    }

    pub fn fault(&self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(&self.call.span, message).hint(hint)
    }
}

/// How an expression takes each of its children.
pub fn roles(checked: &Checked, expr: &Expr) -> Vec<Takes> {
    let all = |role| vec![role; expr.children().len()];
    match &expr.kind {
        ExprKind::Negate(_) | ExprKind::Not(_) | ExprKind::Compare(..) => all(Takes::Each),
        ExprKind::Binary(operator, ..) if operator.on_numbers().is_some() => all(Takes::Each),
        ExprKind::Call(call) if checked.entrywise_functions.contains(&call.name.text) => all(Takes::Each),
        ExprKind::Call(call) if checked.program.function(&call.name.text).is_some() => all(Takes::Whole),
        ExprKind::Call(call) => builtin::roles(call).unwrap_or_else(|| all(Takes::Any)),
        _ => all(Takes::Whole),
    }
}

/// Finds the author's functions that use their arguments only entry by entry.
pub fn find_entrywise_functions(checked: &mut Checked) {
    for _ in 0..MAX_NESTING.min(checked.program.functions.len()) {
        let is_entrywise = |function: &&Function| {
            let uses_argument =
                |expr: &Expr| function.parameters.iter().any(|own| expr.names().contains(own.text.as_str()));
            let parts = function.body.parts().into_iter();
            let mut children = parts.flat_map(|part| part.children().into_iter().zip(roles(checked, part)));
            children.all(|(child, role)| role == Takes::Each || !uses_argument(child))
        };
        let found = checked.program.functions.iter().filter(is_entrywise);
        checked.entrywise_functions = found.map(|function| function.name.text.clone()).collect();
    }
}

impl<'a> Checker<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let inlined = Rc::default();
        Self {
            checked,
            locals: Vec::new(),
            is_indexed: false,
            in_display: false,
            is_before_data: false,
            calling: Vec::new(),
            inlined,
        }
    }

    pub fn within(checked: &'a Checked, statement: &'a Statement) -> Self {
        let index = Type { varies: true, ..Type::default() };
        let locals = statement.indices.iter().map(|own| (own.name.text.as_str(), index.clone())).collect();
        Self { locals, is_indexed: !statement.indices.is_empty(), ..Self::new(checked) }
    }

    /// An output or an inline value, which may be a display.
    pub fn output(&self, expr: &'a Expr) -> Typing {
        match expr.call().and_then(|call| Some((call, self.checked.display(&call.name.text)?))) {
            Some((call, display)) => self.display(call, display).map(|()| Type::default()),
            None => check_one_free_index(self.checked, expr, &[]).and_then(|()| self.type_of(expr)),
        }
    }

    fn display(&self, call: &'a Call, display: &Signature) -> Typing<()> {
        let mut checker = Self { in_display: true, ..self.clone() };
        for (parameter, arg) in display.bind(call)? {
            let swept = arg.name.as_ref().filter(|name| self.checked.node(&name.text).is_none());
            let swept = swept.filter(|_| parameter.need == Need::Others);
            checker.locals.extend(swept.map(|name| (name.text.as_str(), Type::default())));
        }
        let typed = checker.arguments(call, display)?;
        match &typed.args.iter().filter(|arg| arg.0.takes == Takes::Subject).collect::<Vec<_>>()[..] {
            [(.., only)] => only.require_one_reading(&call.span),
            subjects => Type::join(subjects.iter().map(|subject| &subject.2)).unmixed(&call.span).map(drop),
        }
    }

    pub fn type_of(&self, expr: &Expr) -> Typing {
        let children = || expr.children().into_iter().map(|child| self.type_of(child)).collect::<Typing<Vec<_>>>();
        if !self.calling.is_empty() {
            self.inlined.update(|count| count + 1);
        }
        let ty = match &expr.kind {
            ExprKind::Number(_) | ExprKind::Text(_) => Type::default(),
            ExprKind::Name(name) => self.name(name, &expr.span)?,
            ExprKind::Blank => Type::default().ranked(1),
            ExprKind::List(rows) if rows.len() > 1 && rows.iter().all(|row| matches!(row.kind, ExprKind::List(_))) => {
                let rows = Vec::from_iter(rows.iter().map(Expr::text)).join(", ");
                return Err(Diagnostic::error(&expr.span, "a list of lists could be a matrix, or one long vector")
                    .hint(format!("write matrix({rows}) or c({rows})")));
            }
            ExprKind::List(_) => Type::join(&children()?).ranked(1),
            ExprKind::Negate(_) => Type::join(&children()?),
            ExprKind::Not(_) => Type::join(&children()?).sorted(Sort::Condition),
            ExprKind::Compare(..) => super::operators::entrywise(&expr.span, &children()?)?.sorted(Sort::Condition),
            ExprKind::Binary(operator, a, b) => super::operators::binary(self, expr, *operator, [a, b])?,
            ExprKind::Index(vector, subscripts) => self.index(vector, subscripts)?,
            ExprKind::Entry(vector) => {
                let ty = self.type_of(vector)?;
                Type { rank: ty.rank.saturating_sub(self.locals.len()), varies: true, ..ty }
            }
            ExprKind::Call(call) => self.call(call)?,
        };
        ty.unmixed(&expr.span)
    }

    pub fn name(&self, name: &str, at: &Span) -> Typing {
        if let Some((_, ty)) = self.locals.iter().find(|local| local.0 == name) {
            return Ok(ty.clone());
        }
        if let Some(node) = self.checked.node(name) {
            return Ok(node.outcome.as_ref().filter(|_| self.is_before_data).unwrap_or(&node.ty).clone());
        }
        if let Some((owner, own)) = self.checked.part_of(name) {
            let owner_name = &owner.name.text;
            if !self.calling.is_empty() && self.locals.iter().any(|local| local.0 == owner_name) {
                return Err(Diagnostic::error(
                    at,
                    format!("`{name}` could be part of this function's `{owner_name}`, or of the block's"),
                )
                .hint(format!("write {owner_name}[\"{own}\"] for the argument's")));
            }
            return Ok(part(&owner.ty));
        }
        let is_unsettled =
            |(owner, _): (&str, _)| self.checked.node(owner).is_some_and(|own| own.ty.sort == Sort::Undefined);
        match name {
            "pi" | "π" | "Inf" => Ok(Type::default()),
            "TRUE" | "true" | "FALSE" | "false" => Ok(Type::default().sorted(Sort::Condition)),
            "NA" => Ok(Type { gaps: true, ..Type::default() }),
            _ if self.in_display || name.split_once('.').is_some_and(is_unsettled) => {
                Ok(Type::default().sorted(Sort::Undefined))
            }
            _ => Err(self.checked.undefined(name, at)),
        }
    }

    fn index(&self, vector: &Expr, subscripts: &[Expr]) -> Typing {
        let base = self.type_of(vector)?;
        if base.sort == Sort::Record {
            return Ok(part(&base));
        }
        let picks = subscripts.iter().map(|subscript| self.type_of(subscript)).collect::<Typing<Vec<_>>>()?;
        super::operators::check_subscripts(subscripts, &picks)?;
        // R's `x[-1]` is meant as a vector. Evaluation says what to write in its place.
        let is_negative = matches!(subscripts, [Expr { kind: ExprKind::Negate(_), .. }]) && !self.is_indexed;
        let picked = picks.iter().map(|pick| pick.rank).sum::<usize>().max(usize::from(is_negative));
        let rank = base.rank.saturating_sub(picks.len()) + picked;
        // To pick an entry of a summary is to read it as a vector.
        let sort = base.sort;
        Ok(Type::join([&Type { second_reading: None, ..base }].into_iter().chain(&picks)).ranked(rank).sorted(sort))
    }

    fn call(&self, call: &Call) -> Typing {
        if let Some(function) = self.checked.program.function(&call.name.text) {
            return self.own_function(call, function);
        }
        if let Some(builtin) = builtin::find(&call.name.text) {
            return (builtin.rule)(&self.arguments(call, &builtin.signature)?);
        }
        let outline = builtin::outline(call).ok_or_else(|| builtin::unknown(self.checked, call))??;
        let types = call.args.iter().map(|arg| self.type_of(&arg.value)).collect::<Typing<Vec<_>>>()?;
        let entrywise =
            Type::join(types.iter().zip(&outline.roles).filter(|arg| *arg.1 == Takes::Each).map(|arg| arg.0));
        entrywise.require_one_reading(&call.span)?;
        let all = Type::join(&types);
        Ok(Type {
            stage: Stage::Unknown,
            rank: entrywise.rank + outline.rank,
            sort: Sort::Distribution(outline.rank),
            varies: all.varies,
            unnamed_draw: entrywise.rank + outline.rank == 0,
            open: types.iter().any(|ty| ty.open || (ty.is_unknown() && !matches!(ty.sort, Sort::Distribution(_)))),
            ..Type::default()
        })
    }

    fn arguments<'c>(&self, call: &'c Call, signature: &Signature) -> Typing<Typed<'c>> {
        let mut typed = Typed { call, args: Vec::new(), given: Vec::new(), is_indexed: self.is_indexed };
        let mut is_after_bar = false;
        for (parameter, arg) in signature.bind(call)? {
            let (expr, condition) = match (parameter.takes, arg.value.given()) {
                (Takes::Words, _) => continue,
                (Takes::Condition, _) => (None, Some(&arg.value)),
                (Takes::Subject, Some((subject, condition))) => (Some(subject), Some(condition)),
                _ => (Some(&arg.value), None),
            };
            for part in condition.map(Expr::conjuncts).unwrap_or_default() {
                let ty = self.type_of(part)?;
                ty.require_one_reading(&call.span)?;
                require_named(part, &typed.call.args[0].value)?;
                typed.given.push(ty);
            }
            let Some(expr) = expr else { continue };
            let is_drawn =
                expr.name().and_then(|name| self.checked.node(name)).is_some_and(|own| !own.draws.is_empty());
            if is_after_bar && is_drawn && arg.name.is_none() && parameter.takes == Takes::Known {
                return Err(Diagnostic::error(
                    &expr.span,
                    format!("`{}` would be read as `{}`", expr.text(), parameter.name),
                )
                .hint("after a bar, join what is given with `and`"));
            }
            is_after_bar |= condition.is_some();
            let ty = match parameter.takes {
                Takes::BeforeData => Self { is_before_data: true, ..self.clone() }.type_of(expr)?,
                _ => self.type_of(expr)?,
            };
            typed.args.push((parameter, expr, ty));
        }
        Ok(typed)
    }

    fn own_function(&self, call: &Call, function: &'a Function) -> Typing {
        let name = function.name.text.as_str();
        let refuse = |message: String, hint: &str| Err(Diagnostic::error(&call.span, message).hint(hint));
        if self.calling.contains(&name) {
            return refuse(
                format!("{name}() calls itself"),
                "write a recurrence with an index, as in v[t] = a * v[t - 1]",
            );
        }
        if self.calling.len() >= MAX_NESTING || self.inlined.get() > MAX_OPERATIONS {
            let message = format!(
                "written out, this passes the limit of 100,000 operations, or of {MAX_NESTING} nested functions"
            );
            return refuse(message, "give the results that are used twice names of their own");
        }
        let args = function.bind(call)?.into_iter().zip(&function.parameters);
        let locals = args.map(|(arg, own)| Ok((own.text.as_str(), self.type_of(arg)?))).collect::<Typing<_>>()?;
        let calling = self.calling.iter().copied().chain([name]).collect();
        let inside = Self { locals, calling, in_display: false, ..self.clone() };
        inside.type_of(&function.body).map_err(|fault| match self.calling[..] {
            [] => fault.related(&call.span, "in this call"),
            _ => fault,
        })
    }
}

/// A distribution that is written out twice is two independent draws, which across a bar is never meant.
fn require_named(condition: &Expr, first: &Expr) -> Typing<()> {
    let subject = first.given().map_or(first, |(subject, _)| subject).parts();
    let is_repeated = |part: &&Expr| {
        part.call().is_some_and(|call| builtin::outline(call).is_some())
            && subject.iter().any(|own| own.text() == part.text())
    };
    match condition.parts().into_iter().find(is_repeated) {
        Some(twin) => Err(Diagnostic::error(&twin.span, "this could be the draw before the bar, or another")
            .hint(format!("give it a name, as in x ~ {}, and use that on both sides", twin.text()))),
        None => Ok(()),
    }
}

/// Of a column, or of another part of a record.
fn part(record: &Type) -> Type {
    Type { rank: record.rank, ..Type::join([record]) }
}

impl Checked {
    pub fn undefined(&self, name: &str, at: &Span) -> Diagnostic {
        let fault = Diagnostic::error(at, format!("`{name}` is not defined in this block"));
        let is_index = |statement: &Statement| statement.indices.iter().any(|index| index.name.text == name);
        let names = self.program.definitions.iter().map(|definition| definition.name.as_str());
        let hint = match name {
            _ if self.program.function(name).is_some() => format!("it is a function: call it, as in {name}(x)"),
            _ if self.nodes.iter().flat_map(|node| node.statements()).any(is_index) => {
                "an index runs only in a statement that has it on the left; elsewhere, write the whole vector".into()
            }
            _ if at.source().text()[at.range().end..].starts_with('[')
                && let Some(ours) = builtin::meant(name) =>
            {
                format!("square brackets pick entries; for the function, write {ours}(...)")
            }
            "e" => "write exp(x) for e to the power x".into(),
            "T" | "F" => "write TRUE or FALSE in full".into(),
            _ => nearest(name, names)
                .filter(|_| name.chars().count() > 1)
                .map(|other| format!("did you mean `{other}`?"))
                .unwrap_or_default(),
        };
        let general = format!(
            "give it a value with `{name} = ...` or a prior with `{name} ~ ...`, or continue an earlier block with `#| from:`"
        );
        [hint, general].into_iter().filter(|hint| !hint.is_empty()).fold(fault, Diagnostic::hint)
    }
}
