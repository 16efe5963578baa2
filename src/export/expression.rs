//! One entry of one of the author's expressions.

use std::rc::Rc;

use super::code::{Code, Precedence};
use super::lines::Context;
use super::{Language, Translator};
use crate::bayes::builtin::in_order;
use crate::bayes::check::{Stage, Type};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::{Call, Comparison, Expr, ExprKind, Operator};
use crate::bayes::value::{Array, Value};
use crate::source::Diagnostic;
use crate::stats::{Dist, Family, Term};

/// The functions of one number: ours, Stan's and JAGS's.
const FUNCTIONS: [[&str; 3]; 10] = [
    ["exp", "exp", "exp"],
    ["log", "log", "log"],
    ["sqrt", "sqrt", "sqrt"],
    ["abs", "abs", "abs"],
    ["sin", "sin", "sin"],
    ["cos", "cos", "cos"],
    ["logit", "logit", "logit"],
    ["inv_logit", "inv_logit", "ilogit"],
    ["probit", "inv_Phi", "probit"],
    ["inv_probit", "Phi", "phi"],
];

impl Translator<'_> {
    pub fn type_of(&self, expr: &Expr, context: Context) -> Evaluated<Type> {
        self.scope.checked.type_within(context.statement, expr)
    }

    /// The value at each step of the statement, where it has one; at one step only, if it does not vary.
    pub fn values(&self, expr: &Expr, context: Context) -> Evaluated<Vec<Option<Value>>> {
        match self.type_of(expr, context)?.varies {
            true => self.scope.at_each_step(context.node, context.statement, expr),
            false => Ok(vec![Some(self.scope.value(expr)?)]),
        }
    }

    /// A value that shows its kind and its shape.
    pub fn sample(&self, expr: &Expr, context: Context) -> Evaluated<Value> {
        self.values(expr, context)?.into_iter().flatten().next().ok_or_else(|| self.unwritable(expr))
    }

    pub fn unwritable(&self, expr: &Expr) -> Diagnostic {
        self.refusal(&expr.span, &format!("`{}`", expr.text()))
    }

    /// The entry at `at`, which a single number ignores.
    pub fn scalar(&self, expr: &Expr, at: &[Code], context: Context) -> Evaluated<Code> {
        let ty = self.type_of(expr, context)?;
        let at = &at[at.len().saturating_sub(ty.rank)..];
        if ty.is_unknown() {
            return self.translated(expr, at, context);
        }
        let before = self.data.borrow().len();
        let is_fit = |code: &Code| ty.stage == Stage::Known && (code.is_integer || !self.wants_integer.get());
        self.translated(expr, at, context).ok().filter(is_fit).map_or_else(
            || {
                self.data.borrow_mut().truncate(before);
                self.worked_out(expr, at, context)
            },
            Ok,
        )
    }

    /// A known value as data of its own.
    fn worked_out(&self, expr: &Expr, at: &[Code], context: Context) -> Evaluated<Code> {
        let numbers = |value: &Value| match value {
            Value::Numbers(numbers, _) => Some(numbers.map(|number| number.value)),
            _ => None,
        };
        let values: Vec<_> = self.values(expr, context)?.iter().map(|value| value.as_ref().and_then(numbers)).collect();
        let wanted = expr.text().replace("==", "is").replace('>', "over").replace('<', "under");
        self.tabulated(expr, &wanted, values, at, context)
    }

    /// Data from numbers for each step of a statement, or from numbers that do not vary.
    pub fn tabulated(
        &self,
        expr: &Expr,
        wanted: &str,
        values: Vec<Option<Array<f64>>>,
        at: &[Code],
        context: Context,
    ) -> Evaluated<Code> {
        let first = values.iter().flatten().next().ok_or_else(|| self.unwritable(expr))?.clone();
        let varies = self.type_of(expr, context)?.varies;
        if !varies && first.scalar && expr.name().is_none() {
            return Ok(first[0].into());
        }
        let axes = if varies { self.scope.index_axes(context.node, context.statement)? } else { Vec::new() };
        let shape = Array::over(&[axes.clone(), first.axes()].concat());
        let all = shape.with(values.iter().flat_map(|own| own.as_ref().unwrap_or(&first).to_vec()));
        if all.len() != shape.len() || all.iter().any(|x| !x.is_finite()) {
            return Err(self.unwritable(expr));
        }
        let wanted = if wanted.chars().count() > 30 || !wanted.contains(char::is_alphabetic) {
            format!("{}_known", context.node.name.text)
        } else {
            wanted.to_owned()
        };
        let subscripts: Vec<Code> =
            context.loops[..axes.len()].iter().map(|own| own.position()).chain(at.iter().cloned()).collect();
        Ok(self.datum(&format!("{wanted} {:?}", all.items), &wanted, all).subscripted(&subscripts))
    }

    fn translated(&self, expr: &Expr, at: &[Code], context: Context) -> Evaluated<Code> {
        let part = |part: &Expr| self.scalar(part, at, context);
        match &expr.kind {
            ExprKind::Number(number) => Ok((*number).into()),
            ExprKind::Name(name) => self.named(name, expr, context).map(|name| name.subscripted(at)),
            ExprKind::Negate(x) => Ok(-part(x)?),
            // JAGS 4 does not parse `!`.
            ExprKind::Not(x) if self.language == Language::Jags => Ok(Code::from(1.0) - self.truth(x, at, context)?),
            ExprKind::Not(x) => {
                Ok(Code::atom(format!("!{}", self.truth(x, at, context)?.operand(Precedence::Atom))).integer(true))
            }
            ExprKind::Binary(operator, a, b) => self.binary(expr, *operator, [a, b], at, context),
            ExprKind::Compare(first, links) => self.as_reals(|| self.comparison(first, links, at, context)),
            ExprKind::Index(vector, subscripts) => self.entry(vector, subscripts, at, context),
            ExprKind::Entry(vector) => {
                let own = context.loops[..context.statement.indices.len()].iter().map(|own| own.position());
                self.scalar(vector, &Vec::from_iter(own.chain(at.iter().cloned())), context)
            }
            ExprKind::List(_) => self.listed(expr, at, context),
            ExprKind::Call(call) => self.call(expr, call, at, context),
            ExprKind::Text(_) | ExprKind::Blank => Err(self.unwritable(expr)),
        }
    }

    /// A name as a whole. Known values become data.
    pub fn named(&self, name: &str, expr: &Expr, context: Context) -> Evaluated<Code> {
        if let Some(own) = context.statement.indices.iter().position(|index| index.name.text == name) {
            let own = &context.loops[own];
            return own.is_keyed.then(|| own.variable.clone()).ok_or_else(|| self.unwritable(expr));
        }
        let (node, value) = (self.scope.checked.node(name), self.scope.name(name, &expr.span)?);
        let wanted = self.scope.checked.part_of(name).map_or(name, |(_, column)| column);
        match (&value, node) {
            (Value::Unknown(_) | Value::States(_), _) => {
                let is_integer = matches!(value, Value::States(_)) || self.is_count(&value);
                Ok(Code::atom(self.names.borrow_mut().of(name, wanted))
                    .integer(is_integer && node.is_some_and(|node| !node.draws.is_empty())))
            }
            (_, Some(node)) if node.is_observed() => Ok(self.datum(name, wanted, self.observed_numbers(node, &value)?)),
            (Value::Numbers(numbers, _), _)
                if (node.is_some() || wanted != name) && numbers.iter().all(|x| x.value.is_finite()) =>
            {
                let key = if self.scope.program.get(name).is_some_and(|own| own.is_range) {
                    format!("range {name}")
                } else {
                    name.into()
                };
                Ok(self.datum(&key, wanted, numbers.map(|number| number.value)))
            }
            (Value::Numbers(numbers, _), _) if numbers.scalar && numbers[0].value.is_finite() => {
                Ok(numbers[0].value.into())
            }
            _ => Err(self.unwritable(expr)),
        }
    }

    /// Whether these are variables that take only whole numbers.
    pub fn is_count(&self, value: &Value) -> bool {
        let model = self.scope.inference.model();
        let is_whole = |term: &Term| term.constant().is_some_and(|x| x.fract() == 0.0);
        let is_count = |dist: &Dist| {
            dist.is_discrete() && (dist.family != Family::Discrete || dist.halves().0.iter().all(is_whole))
        };
        value.terms().iter().flat_map(Term::variables).all(|id| is_count(&model.variables[&id]))
    }

    /// Stan takes only an integer for a condition.
    fn truth(&self, expr: &Expr, at: &[Code], context: Context) -> Evaluated<Code> {
        let code = self.as_reals(|| self.scalar(expr, at, context))?;
        Ok(if code.is_integer || self.language == Language::Jags {
            code
        } else {
            code.joined(" == ", &1.0.into(), Precedence::Comparison)
        })
    }

    fn binary(
        &self,
        expr: &Expr,
        operator: Operator,
        [a, b]: [&Expr; 2],
        at: &[Code],
        context: Context,
    ) -> Evaluated<Code> {
        let part = |part: &Expr| self.scalar(part, at, context);
        let truth = |part: &Expr| self.truth(part, at, context);
        Ok(match operator {
            Operator::Add => part(a)? + part(b)?,
            Operator::Subtract => part(a)? - part(b)?,
            Operator::Multiply => part(a)? * part(b)?,
            Operator::Divide => self.ratio(part(a)?, part(b)?),
            Operator::Power => part(a)?.pow(part(b)?),
            Operator::And => truth(a)?.joined(" && ", &truth(b)?, Precedence::And),
            Operator::Or => truth(a)?.joined(" || ", &truth(b)?, Precedence::Or),
            Operator::MatrixProduct => self.as_reals(|| self.product(a, b, at, context))?,
            Operator::Range | Operator::Given => return Err(self.unwritable(expr)),
        })
    }

    fn comparison(&self, first: &Expr, links: &[(Comparison, Expr)], at: &[Code], context: Context) -> Evaluated<Code> {
        let sides: Vec<&Expr> = [first].into_iter().chain(links.iter().map(|link| &link.1)).collect();
        let side = |own: &Expr, other: &Expr| match &own.kind {
            ExprKind::Text(text) if let Some(names) = self.states(other, context)? => names
                .iter()
                .position(|name| name == text)
                .map(|k| Code::from(k as f64 + 1.0))
                .ok_or_else(|| self.unwritable(own)),
            ExprKind::Text(_) => Err(self.unwritable(own)),
            _ if !matches!(other.kind, ExprKind::Text(_))
                && self.states(own, context)? != self.states(other, context)? =>
            {
                Err(self.unwritable(own))
            }
            _ => self.scalar(own, at, context),
        };
        let link = |(pair, (comparison, _)): (&[&Expr], &(Comparison, Expr))| {
            let sign = match comparison {
                Comparison::Less => " < ",
                Comparison::LessOrEqual => " <= ",
                Comparison::Greater => " > ",
                Comparison::GreaterOrEqual => " >= ",
                Comparison::Equal => " == ",
                Comparison::NotEqual => " != ",
            };
            Ok(side(pair[0], pair[1])?.joined(sign, &side(pair[1], pair[0])?, Precedence::Comparison))
        };
        let all = sides.windows(2).zip(links).map(link).collect::<Evaluated<Vec<Code>>>()?;
        all.into_iter().reduce(|a, b| a.joined(" && ", &b, Precedence::And)).ok_or_else(|| self.unwritable(first))
    }

    /// The names of the states of an unknown, whose codes are 1, 2, ….
    pub fn states(&self, expr: &Expr, context: Context) -> Evaluated<Option<Rc<[String]>>> {
        if !self.type_of(expr, context)?.is_unknown() {
            return Ok(None);
        }
        Ok(if let Value::States(states) = self.sample(expr, context)? { Some(states.names) } else { None })
    }

    pub fn choice(&self, condition: &Code, yes: Code, no: Code) -> Code {
        match self.language {
            Language::Stan => {
                Code::atom(format!("({condition} ? {yes} : {no})")).integer(yes.is_integer && no.is_integer)
            }
            Language::Jags => Code::call("ifelse", [condition.clone(), yes, no]),
        }
    }

    pub fn function(&self, ours: &str, x: Code) -> Option<Code> {
        let [_, stan, jags] = FUNCTIONS.iter().find(|row| row[0] == ours)?;
        Some(Code::call(if self.language == Language::Stan { stan } else { jags }, [x]))
    }

    fn call(&self, expr: &Expr, call: &Call, at: &[Code], context: Context) -> Evaluated<Code> {
        let part = |part: &Expr| self.as_reals(|| self.scalar(part, at, context));
        let (name, args) = (call.name.text.as_str(), in_order(call));
        let log = |x: Code| Code::call("log", [x]);
        match (name, &args[..]) {
            (_, [x]) if FUNCTIONS.iter().any(|row| row[0] == name) => {
                self.function(name, part(x)?).ok_or_else(|| self.unwritable(expr))
            }
            ("log", [x, base]) => Ok(self.ratio(log(part(x)?), log(part(base)?))),
            ("log10", [x]) => Ok(self.ratio(log(part(x)?), log(10.0.into()))),
            ("log2", [x]) => Ok(self.ratio(log(part(x)?), log(2.0.into()))),
            ("ifelse", [condition, yes, no]) => {
                let [yes, no] = [yes, no].map(|branch| self.scalar(branch, at, context));
                Ok(self.choice(&self.truth(condition, at, context)?, yes?, no?))
            }
            ("pmin" | "pmax", [_, ..]) | ("min" | "max", [_, _, ..]) => {
                let all = args.iter().map(|arg| part(arg)).collect::<Evaluated<Vec<_>>>()?;
                all.into_iter()
                    .reduce(|a, b| self.extreme(name.trim_start_matches('p'), a, b))
                    .ok_or_else(|| self.unwritable(expr))
            }
            ("c", _) => self.listed(expr, at, context),
            _ => self.of_vectors(expr, call, &args, at, context),
        }
    }
}
