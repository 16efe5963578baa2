//! Which subscripts of a statement are running indices, and which vectors on its right run with them.

use super::typing::{Checker, roles};
use super::{Checked, Index, Range, Sort, Statement};
use crate::bayes::signature::Takes;
use crate::bayes::syntax::{Expr, ExprKind, Word};
use crate::source::Diagnostic;

type Checking<T = ()> = Result<T, Diagnostic>;

pub fn resolve_indices(checked: &Checked, statement: &mut Statement, is_only_draw: bool) -> Checking {
    for subscript in statement.subscripts.clone() {
        for index in indices_of(checked, statement, &subscript, is_only_draw)? {
            if statement.indices.iter().all(|own| own.name.text != index.name.text) {
                statement.indices.push(index);
            }
        }
    }
    resolve_slices(checked, statement)?;
    check_free_indices(checked, statement)?;
    let mut value = statement.value.clone();
    let checker = Checker::within(checked, statement);
    if !statement.indices.is_empty() && !makes_rows(&checker, &value)? {
        align(&checker, &mut value, statement)?;
    }
    statement.value = value;
    Ok(())
}

fn word(expr: &Expr) -> Word {
    Word { text: expr.name().map_or_else(|| expr.text(), str::to_owned), span: expr.span.clone() }
}

fn is_range(checked: &Checked, expr: &Expr) -> bool {
    expr.name().and_then(|name| checked.program.get(name)).is_some_and(|definition| definition.is_range)
}

fn indices_of(checked: &Checked, statement: &Statement, subscript: &Expr, is_only_draw: bool) -> Checking<Vec<Index>> {
    let stated = |part: &Expr| Index { name: word(part), range: Range::Stated(part.clone()) };
    let Some(name) = subscript.name().filter(|_| !is_range(checked, subscript)) else {
        return Ok(subscript.parts().into_iter().filter(|part| is_range(checked, part)).map(stated).collect());
    };
    // Plates are numbered once every statement is known.
    let range = match Checker::new(checked).name(name, &subscript.span) {
        Ok(ty) if !ty.is_unknown() && ty.rank == 1 => Range::Groups(subscript.clone()),
        Ok(ty) if !ty.is_unknown() && ty.rank == 0 && checked.node(name).is_some() => {
            let mentions = statement.value.parts().into_iter().filter(|part| part.name() == Some(name)).count();
            match subscript_uses(&statement.value, name) {
                0 if !is_only_draw => return Ok(Vec::new()),
                uses if uses == mentions => Range::Implied(0),
                _ => {
                    return Err(Diagnostic::error(&subscript.span, format!("`{name}` is both an index and a number"))
                        .hint("give the index another name"));
                }
            }
        }
        _ => Range::Implied(0),
    };
    Ok(vec![Index { name: word(subscript), range }])
}

/// How often a name stands alone between brackets.
fn subscript_uses(expr: &Expr, name: &str) -> usize {
    let subscripts = expr.parts().into_iter().flat_map(|part| match &part.kind {
        ExprKind::Index(_, subscripts) => &subscripts[..],
        _ => &[],
    });
    subscripts.filter(|subscript| subscript.name() == Some(name)).count()
}

/// The `1:3` of `b[1:3] ~ …` is an index with no name, unless it spans one draw of a vector.
fn resolve_slices(checked: &Checked, statement: &mut Statement) -> Checking {
    let checker = Checker::within(checked, statement);
    let mut ranks = Vec::new();
    for subscript in &statement.subscripts {
        let ty = checker.type_of(subscript).map_err(|fault| {
            fault.hint("on the left, write a plain index such as a[j], or state its range, as in t in 1:20")
        })?;
        if ty.is_unknown() || ty.sort == Sort::Condition || (ty.varies && ty.rank > 0) {
            return Err(Diagnostic::error(
                &subscript.span,
                format!("`{}` cannot name an entry here", subscript.text()),
            )
            .hint("on the left, write an index or a number; to treat entries differently, use ifelse()"));
        }
        ranks.push(ty.rank);
    }
    let value = checker.type_of(&statement.value)?;
    let is_blank = |subscript: &Expr| matches!(subscript.kind, ExprKind::Blank);
    let row_rank = match value.sort {
        Sort::Distribution(rank) if rank > 0 => rank,
        _ if value.varies || statement.subscripts.last().is_some_and(is_blank) => value.rank,
        _ => 0,
    };
    let spanning = ranks.iter().rev().take(row_rank).take_while(|rank| **rank > 0).count();
    statement.spans = statement.subscripts.split_off(ranks.len() - spanning);
    for (subscript, _) in statement.subscripts.iter_mut().zip(ranks).filter(|(_, rank)| *rank > 0) {
        if is_blank(subscript) {
            return Err(Diagnostic::error(&subscript.span, "this subscript is empty").hint("write an index, such as j"));
        }
        let name = Word { text: format!("{} ", subscript.text()), span: subscript.span.clone() };
        let slice = Expr { kind: ExprKind::Name(name.text.clone()), span: name.span.clone() };
        statement.indices.push(Index { name, range: Range::Stated(std::mem::replace(subscript, slice)) });
    }
    Ok(())
}

/// An index that is not the statement's own stands for all its values, as in `sum(b[k] * X[i, k])`.
/// Two such would be paired off, where the blackboard would cross them.
pub fn check_one_free_index(checked: &Checked, expr: &Expr, own: &[Index]) -> Checking {
    let is_free =
        |part: &&Expr| is_range(checked, part) && own.iter().all(|index| part.name() != Some(&index.name.text));
    let reductions = expr.parts().into_iter().filter(|part| part.call().is_some() || std::ptr::eq(*part, expr));
    for reduction in reductions {
        let free: Vec<&Expr> = outside_whole(checked, reduction).into_iter().filter(is_free).collect();
        if let Some(second) = free.iter().find(|part| part.name() != free[0].name()) {
            let message = format!("`{}` and `{}` are both left running here", free[0].text(), second.text());
            return Err(Diagnostic::error(&second.span, message)
                .hint("define a name with both indices on its left, as in c[j, k] = ..., and use that"));
        }
    }
    Ok(())
}

/// The parts of an expression, but for the insides of calls within it that take a whole vector.
fn outside_whole<'a>(checked: &Checked, expr: &'a Expr) -> Vec<&'a Expr> {
    let (mut parts, mut done) = (expr.children(), 0);
    while let Some(part) = parts.get(done).copied() {
        let inner = part.children().into_iter().zip(roles(checked, part));
        parts.extend(inner.filter(|(_, role)| part.call().is_none() || *role == Takes::Each).map(|(child, _)| child));
        done += 1;
    }
    parts
}

fn check_free_indices(checked: &Checked, statement: &Statement) -> Checking {
    check_one_free_index(checked, &statement.value, &statement.indices)?;
    let is_free = |part: &&Expr| is_range(checked, part) && statement.index(part).is_none();
    let direct = leaves(checked, &statement.value).into_iter().filter(|leaf| leaf.call().is_none());
    let mut parts = direct.flat_map(|leaf| [leaf].into_iter().chain(outside_whole(checked, leaf)));
    match parts.find(is_free).filter(|_| !statement.indices.is_empty()) {
        Some(free) => {
            Err(Diagnostic::error(&free.span, format!("`{}` is not an index of this statement", free.text()))
                .hint("put it on the left as well, or add over it with sum()"))
        }
        None => Ok(()),
    }
}

/// The parts that an expression combines entry by entry.
fn leaves<'a>(checked: &Checked, expr: &'a Expr) -> Vec<&'a Expr> {
    let entrywise = expr.children().into_iter().zip(roles(checked, expr)).filter(|(_, role)| *role == Takes::Each);
    let inner: Vec<&Expr> = entrywise.flat_map(|(child, _)| leaves(checked, child)).collect();
    if inner.is_empty() { vec![expr] } else { inner }
}

/// Whether each entry is a vector of its own, as in `p[i] = w * [1, x[i]]`.
fn makes_rows(checker: &Checker, value: &Expr) -> Checking<bool> {
    if matches!(checker.type_of(value)?.sort, Sort::Distribution(_)) {
        return Ok(false);
    }
    for leaf in leaves(checker.checked, value) {
        let ty = checker.type_of(leaf)?;
        if ty.varies && ty.rank > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Marks each vector that is used entry by entry with no index of its own.
fn align(checker: &Checker, expr: &mut Expr, statement: &Statement) -> Checking {
    let ty = checker.type_of(expr)?;
    let draw_rank = if let Sort::Distribution(rank) = ty.sort { rank } else { 0 };
    if ty.rank == 0 {
        return Ok(());
    }
    let roles = roles(checker.checked, expr);
    if roles.contains(&Takes::Each) {
        let entrywise = expr.children_mut().into_iter().zip(roles).filter(|(_, role)| *role == Takes::Each);
        return entrywise.into_iter().try_for_each(|(child, _)| align(checker, child, statement));
    }
    if ty.varies || ty.rank == draw_rank || !statement.spans.is_empty() && draw_rank == 0 {
        return Ok(());
    }
    if ty.rank < statement.indices.len() {
        let (text, index) = (expr.text(), &statement.indices[0].name.text);
        return Err(Diagnostic::error(
            &expr.span,
            format!("`{text}` is a vector, and this statement has several indices"),
        )
        .hint(format!("say which it goes with, as in {text}[{index}]")));
    }
    *expr = Expr { span: expr.span.clone(), kind: ExprKind::Entry(Box::new(expr.clone())) };
    Ok(())
}
