//! Operators and subscripts that R and the blackboard would read differently.

use super::typing::{Checker, Typing};
use super::{Sort, Type};
use crate::bayes::syntax::{Expr, ExprKind, Operator};
use crate::source::{Diagnostic, Span};

pub fn binary(checker: &Checker, expr: &Expr, operator: Operator, sides: [&Expr; 2]) -> Typing {
    let refuse = |message: &str, hint: &str| Err(Diagnostic::error(&expr.span, message).hint(hint));
    if operator == Operator::Given {
        return refuse(
            "a bar means \"given\", and stands only in a question such as prob(A | B) or mean(x | B)",
            "to join two conditions, write `or`",
        );
    }
    let types = [checker.type_of(sides[0])?, checker.type_of(sides[1])?];
    check_range_ends(expr, operator, sides, &types)?;
    let by_entry = "or state it entry by entry, as in C[i, j] = A[i, j] * B[i, j]";
    match (operator, types[0].rank, types[1].rank) {
        (Operator::Range, ..) => Ok(Type::join(&types).ranked(1)),
        (Operator::MatrixProduct, a, b) => Ok(Type::join(&types).ranked((a + b).saturating_sub(2))),
        (Operator::And | Operator::Or, ..) => Ok(entrywise(&expr.span, &types)?.sorted(Sort::Condition)),
        (Operator::Multiply, 2.., 1..) | (Operator::Multiply, 1.., 2..) => refuse(
            "this could be a matrix product, or a product of entries",
            &format!("write %*% for the matrix product, {by_entry}"),
        ),
        (Operator::Power, 2.., _) | (Operator::Divide, _, 2..) => refuse(
            "this could be matrix algebra, or arithmetic on entries",
            &format!("write inverse(A) or A %*% A, {by_entry}"),
        ),
        _ => entrywise(&expr.span, &types),
    }
}

pub fn entrywise(at: &Span, types: &[Type]) -> Typing {
    let joined = Type::join(types);
    if types.iter().all(|ty| [0, joined.rank].contains(&ty.rank)) {
        return Ok(joined);
    }
    Err(Diagnostic::error(at, "this combines a matrix with a vector, which could go by rows or by columns")
        .hint("state it entry by entry, as in C[i, j] = A[i, j] + v[j]"))
}

/// R reads `1:n - 1` as `(1:n) - 1`, and the blackboard as `1:(n - 1)`. Between plain numbers, as in
/// `0:10 / 10`, nobody means the second.
fn check_range_ends(expr: &Expr, operator: Operator, [a, b]: [&Expr; 2], types: &[Type; 2]) -> Typing<()> {
    fn bare_range(expr: &Expr) -> Option<(&Expr, &Expr)> {
        match &expr.kind {
            ExprKind::Binary(Operator::Range, from, to) if from.span.range().start == expr.span.range().start => {
                Some((from, to))
            }
            _ => None,
        }
    }
    let sign = match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        _ => return Ok(()),
    };
    let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Number(_));
    let could_be_end = |ty: &Type| ty.rank == 0 && !ty.is_unknown();
    let (left, right) = (a.text(), b.text());
    let readings = match (bare_range(a), bare_range(b)) {
        (Some((from, to)), _) if could_be_end(&types[1]) && !(is_literal(to) && is_literal(b)) => {
            format!("{}:({} {sign} {right}) or ({left}) {sign} {right}", from.text(), to.text())
        }
        (_, Some((from, to)))
            if could_be_end(&types[0]) && matches!(sign, "+" | "-") && !(is_literal(a) && is_literal(from)) =>
        {
            format!("({left} {sign} {}):{} or {left} {sign} ({right})", from.text(), to.text())
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(&expr.span, format!("`{}` could move one end of the range, or all of it", expr.text()))
        .hint(format!("write {readings}")))
}

/// R crosses the two vectors of `m[row, column]`, where a model would pair them.
pub fn check_subscripts(subscripts: &[Expr], types: &[Type]) -> Typing<()> {
    let is_written_out = |subscript: &Expr| {
        matches!(subscript.kind, ExprKind::Blank | ExprKind::List(_) | ExprKind::Binary(Operator::Range, ..))
    };
    let mut vectors = subscripts.iter().zip(types).filter(|(subscript, ty)| ty.rank > 0 && !is_written_out(subscript));
    match (vectors.next(), vectors.next()) {
        (Some((first, _)), Some((second, _))) => {
            let (rows, columns) = (first.text(), second.text());
            Err(Diagnostic::error(
                &first.span.to(&second.span),
                format!("`{rows}` and `{columns}` could be paired or crossed"),
            )
            .hint(format!("pair them in an indexed statement, as in v[i] = m[{rows}[i], {columns}[i]]")))
        }
        _ => Ok(()),
    }
}
