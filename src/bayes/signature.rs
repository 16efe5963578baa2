//! What a built-in or a display takes. The checker, the errors, the manual's test and the editor read it.

use super::syntax::{Argument, Call, Expr, Function};
use crate::source::{Diagnostic, nearest};

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// One sentence.
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub takes: Takes,
    pub need: Need,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Numbers or conditions, known or unknown, which are worked on entry by entry.
    Each,
    /// A vector or a matrix as a whole.
    Whole,
    /// A vector as a whole, for each entry of which the result has one.
    Along,
    /// What a question is about: unknowns, a distribution or data. `| event` may follow it.
    Subject,
    /// One more thing that is given, after a subject's bar and a comma.
    Condition,
    /// Any value, in which observed names are outcomes still to come.
    BeforeData,
    /// Known numbers.
    Known,
    /// Text in quotes.
    Text,
    /// Words or a formula that the function reads for itself. The checker passes over them.
    Words,
    /// Any value.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    /// Every unnamed argument that is left, and at least one. Later parameters must be named.
    Many,
    /// Every argument that no other parameter takes, named or not, and perhaps none.
    Others,
}

pub const fn required(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, need: Need::Required }
}

pub const fn optional(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, need: Need::Optional }
}

pub const fn many(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, need: Need::Many }
}

pub const fn others(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, need: Need::Others }
}

/// It takes the `C` of `prob(A | B, C)`.
const GIVEN: Parameter = many("given", Takes::Condition);

/// Each argument of a call with the parameter that takes it, in the order written.
pub type Bound<'a> = Vec<(&'static Parameter, &'a Argument)>;

impl Parameter {
    /// Whether it takes at most one argument, which may then be given by name.
    pub fn is_single(&self) -> bool {
        matches!(self.need, Need::Required | Need::Optional)
    }
}

impl Signature {
    /// `quantile(x, probs)`
    pub fn usage(&self) -> String {
        super::Usage::from(self).to_string()
    }

    pub fn bind<'a>(&self, call: &'a Call) -> Result<Bound<'a>, Diagnostic> {
        let mut taken: Vec<&'static Parameter> = Vec::new();
        let mut bound = Vec::with_capacity(call.args.len());
        let is_taken = |taken: &[&Parameter], name: &str| taken.iter().any(|parameter| parameter.name == name);
        for arg in &call.args {
            let Some(word) = &arg.name else { continue };
            let parameter = self.by_name(&word.text).ok_or_else(|| self.no_such_argument(arg, &word.text))?;
            if parameter.is_single() && is_taken(&taken, parameter.name) {
                return Err(Diagnostic::error(&word.span, format!("`{}` is given twice", word.text)).hint("remove one"));
            }
            taken.push(parameter);
        }
        for arg in &call.args {
            let parameter = match &arg.name {
                Some(word) => self.by_name(&word.text),
                None => self.parameters.iter().find(|own| !own.is_single() || !is_taken(&taken, own.name)),
            };
            let has_bar = || bound.iter().any(|(_, arg): &(_, &Argument)| arg.value.given().is_some());
            let parameter =
                parameter.or_else(|| has_bar().then_some(&GIVEN)).ok_or_else(|| self.too_many(&arg.value))?;
            taken.push(parameter);
            bound.push((parameter, arg));
        }
        let is_needed = |parameter: &&Parameter| matches!(parameter.need, Need::Required | Need::Many);
        let message = match self.parameters.iter().filter(is_needed).find(|own| !is_taken(&taken, own.name)) {
            None => return Ok(bound),
            Some(Parameter { need: Need::Many, .. }) => format!("{}() needs at least one argument", self.name),
            Some(missing) => format!("{}() needs its argument `{}`", self.name, missing.name),
        };
        Err(Diagnostic::error(&call.span, message).hint(format!("write {}", self.usage())))
    }

    fn by_name(&self, name: &str) -> Option<&'static Parameter> {
        let own = self.parameters.iter().find(|parameter| parameter.is_single() && parameter.name == name);
        own.or_else(|| self.parameters.iter().find(|parameter| parameter.need == Need::Others))
    }

    fn takes_a_condition(&self) -> bool {
        matches!(self.parameters, [Parameter { name: "condition" | "hypothesis", .. }])
    }

    fn no_such_argument(&self, arg: &Argument, name: &str) -> Diagnostic {
        let names = self.parameters.iter().filter(|parameter| parameter.is_single()).map(|parameter| parameter.name);
        let hint = match nearest(name, names) {
            _ if self.takes_a_condition() => "to compare two things, write ==".into(),
            _ if name == "na.rm" => {
                "leave the gaps out, as in y[!is_na(y)], or read the file with missing = \"drop\"".into()
            }
            _ if matches!(name, "nrow" | "ncol" | "byrow") => {
                "write matrix([1, 3], [2, 4]) with a list for each row, or cbind([1, 2], [3, 4]) with one for each column, as R fills it".into()
            }
            Some(other) => format!("did you mean `{other}`?"),
            None if name == "by" => "for each group, write summary(y, by = group)".into(),
            None => self.has_one_form(),
        };
        let at = arg.name.as_ref().map_or(&arg.value.span, |word| &word.span);
        Diagnostic::error(at, format!("{}() has no argument `{name}`", self.name)).hint(hint)
    }

    /// To drop the argument would give a number, but not the one that was asked for.
    fn has_one_form(&self) -> String {
        format!(
            "it does only {}, so what this argument asks for needs a formula of its own; several values go in a list, [2, 4]",
            self.usage()
        )
    }

    fn too_many(&self, extra: &Expr) -> Diagnostic {
        let hint = match self.parameters {
            [Parameter { name: "hypothesis", .. }] => {
                "it weighs a hypothesis against its opposite; for A against B, write prob(A) / prob(B) / prior(prob(A) / prob(B))".into()
            }
            _ if self.takes_a_condition() => "join conditions with `and`".into(),
            _ => self.has_one_form(),
        };
        Diagnostic::error(&extra.span, format!("{}() has too many arguments", self.name)).hint(hint)
    }
}

impl Function {
    /// The argument for each of its parameters.
    pub fn bind<'a>(&self, call: &'a Call) -> Result<Vec<&'a Expr>, Diagnostic> {
        let mut unnamed = call.args.iter().filter(|arg| arg.name.is_none());
        let by_name = |name: &str| call.args.iter().find(|arg| arg.name.as_ref().is_some_and(|own| own.text == name));
        let args =
            self.parameters.iter().map(|own| by_name(&own.text).or_else(|| unnamed.next()).map(|arg| &arg.value));
        args.collect::<Option<Vec<_>>>().filter(|args| args.len() == call.args.len()).ok_or_else(|| {
            let (name, parameters) = (&self.name.text, Vec::from_iter(self.parameters.iter().map(|own| &*own.text)));
            Diagnostic::error(&call.span, format!("these arguments do not fit {name}()"))
                .hint(format!("write {name}({})", parameters.join(", ")))
        })
    }
}
