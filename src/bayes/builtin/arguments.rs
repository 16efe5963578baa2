//! Matching a call's arguments to a function's parameters.

use crate::bayes::scope::{Evaluated, Place, Scope, brief};
use crate::bayes::signature::{Need, Signature};
use crate::bayes::syntax::{Argument, Call, Expr};
use crate::bayes::value::Value;
use crate::source::{Diagnostic, nearest};
use crate::stats::Answer;

pub struct Arguments<'a> {
    pub scope: &'a Scope<'a>,
    pub call: &'a Call,
    pub place: Place<'a>,
    /// Those that a `many` parameter took.
    pub rest: Vec<&'a Expr>,
    /// Those that an `others` parameter took, in the order written.
    pub others: Vec<&'a Argument>,
    bound: Vec<(&'a str, &'a Expr)>,
}

impl<'a> Arguments<'a> {
    pub fn new(scope: &'a Scope<'a>, call: &'a Call, signature: &Signature, place: Place<'a>) -> Evaluated<Self> {
        let mut arguments = Self { scope, call, place, rest: Vec::new(), others: Vec::new(), bound: Vec::new() };
        for (parameter, arg) in signature.bind(call)? {
            match parameter.need {
                Need::Required | Need::Optional => arguments.bound.push((parameter.name, &arg.value)),
                Need::Many => arguments.rest.push(&arg.value),
                Need::Others => arguments.others.push(arg),
            }
        }
        Ok(arguments)
    }

    /// A parameter that ends in `?` is optional. `...` takes every unnamed argument that is left,
    /// so the parameters after it must be named.
    pub fn bind(scope: &'a Scope<'a>, call: &'a Call, parameters: &[&'a str], place: Place<'a>) -> Evaluated<Self> {
        let mut arguments = Self { scope, call, place, rest: Vec::new(), others: Vec::new(), bound: Vec::new() };
        let names = || parameters.iter().map(|parameter| parameter.trim_end_matches('?'));
        let function = &call.name.text;
        let usage = format!(
            "write {function}({})",
            parameters.iter().map(|name| name.replace('?', " = ")).collect::<Vec<_>>().join(", ")
        );
        for (word, value) in call.args.iter().filter_map(|arg| Some((arg.name.as_ref()?, &arg.value))) {
            let Some(name) = names().find(|name| *name == word.text) else {
                let hint = match nearest(&word.text, names()) {
                    _ if matches!(parameters, ["condition" | "hypothesis"]) => "to compare two things, write ==".into(),
                    Some(other) => format!("did you mean `{other}`?"),
                    None => usage,
                };
                return Err(
                    Diagnostic::error(&word.span, format!("{function}() has no argument `{}`", word.text)).hint(hint)
                );
            };
            if arguments.get(name).is_some() {
                return Err(Diagnostic::error(&word.span, format!("`{name}` is given twice")).hint("remove one"));
            }
            arguments.bound.push((name, value));
        }
        for value in call.args.iter().filter(|arg| arg.name.is_none()).map(|arg| &arg.value) {
            match names().find(|name| arguments.get(name).is_none()) {
                Some("...") => arguments.rest.push(value),
                Some(name) => arguments.bound.push((name, value)),
                None => {
                    return Err(
                        Diagnostic::error(&value.span, format!("{function}() has too many arguments")).hint(usage)
                    );
                }
            }
        }
        let given = |name: &str| {
            name.ends_with('?') || arguments.get(name).is_some() || (name == "..." && !arguments.rest.is_empty())
        };
        match parameters.iter().find(|name| !given(name)) {
            Some(&"...") => {
                Err(Diagnostic::error(&call.span, format!("{function}() needs at least one argument")).hint(usage))
            }
            Some(missing) => {
                Err(Diagnostic::error(&call.span, format!("{function}() needs its argument `{missing}`")).hint(usage))
            }
            None => Ok(arguments),
        }
    }

    pub fn get(&self, name: &str) -> Option<&'a Expr> {
        self.bound.iter().find(|(own, _)| *own == name).map(|(_, expr)| *expr)
    }

    /// A required argument.
    pub fn expr(&self, name: &str) -> &'a Expr {
        self.get(name).expect("binding has checked the required arguments")
    }

    pub fn value(&self, name: &str) -> Evaluated {
        self.scope.value_at(self.expr(name), self.place)
    }

    pub fn numeric(&self, name: &str) -> Evaluated {
        self.scope.numeric(self.expr(name), self.place)
    }

    /// A known number, if it is given, which must be what `wanted` says and `test` checks.
    pub fn number(&self, name: &str, wanted: &str, test: impl Fn(f64) -> bool) -> Evaluated<Option<f64>> {
        let Some(expr) = self.get(name) else { return Ok(None) };
        match self.scope.number(expr, self.place)? {
            number if test(number) => Ok(Some(number)),
            number => Err(Diagnostic::error(&expr.span, format!("`{name}` cannot be {}", brief(number)))
                .hint(format!("give {wanted}"))),
        }
    }

    pub fn finite(&self, name: &str) -> Evaluated<Option<f64>> {
        self.number(name, "a finite number", f64::is_finite)
    }

    pub fn level(&self) -> Evaluated<f64> {
        Ok(self
            .number("level", "a probability between 0 and 1, such as 0.95", |level| level > 0.0 && level < 1.0)?
            .unwrap_or(0.95))
    }

    /// Turns a fault of inference into an error at this call.
    pub fn answer<T>(&self, answer: Answer<T>) -> Evaluated<T> {
        answer.map_err(|fault| self.scope.explain(fault, &self.call.span))
    }

    pub fn fault(&self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(&self.call.span, message).hint(hint)
    }

    /// The error for an argument of the wrong kind.
    pub fn unsuited(&self, name: &str, value: &Value, hint: &str) -> Diagnostic {
        let expr = self.expr(name);
        Diagnostic::error(
            &expr.span,
            format!("{}() cannot take `{}`, which is {}", self.call.name.text, expr.text(), value.kind()),
        )
        .hint(hint)
    }
}
