//! The functions that a block can call, other than displays, and the distributions.
//!
//! Each module declares its functions once, with [`builtins!`]. The checker, the evaluator, the errors and
//! the editor all read that.

/// Declares functions: for each, a line of help, its parameters, the rule in [`rules`] that gives its
/// type, what kind of numbers it [`Gives`] unless they are just computed, and what evaluates it.
macro_rules! builtins {
    ($($(#[doc = $help:literal])+ $name:ident($($parameter:ident: $takes:ident $(= $need:ident)?),*) -> $rule:ident $(as $gives:ident)? = $evaluate:expr;)*) => {
        pub const BUILTINS: &[super::Builtin] = &[$(super::Builtin {
            signature: crate::bayes::signature::Signature {
                name: stringify!($name),
                parameters: &[$(crate::bayes::signature::Parameter {
                    name: stringify!($parameter),
                    takes: crate::bayes::signature::Takes::$takes,
                    need: [$(crate::bayes::signature::Need::$need,)? crate::bayes::signature::Need::Required][0],
                }),*],
                help: concat!($($help),+).trim_ascii(),
            },
            rule: super::rules::$rule,
            gives: [$(super::Gives::$gives,)? super::Gives::Computed][0],
            evaluate: $evaluate,
        }),*];
    };
}

mod across;
mod arguments;
mod censored;
mod chains;
mod check;
mod distribution;
mod evidence;
mod fitted;
mod forms;
mod given;
mod hints;
mod linear;
mod matrices;
mod numbers;
mod pick;
mod reading;
mod rules;
pub mod sample;
mod significance;
mod simulate;
mod solve;
mod spellings;
mod summaries;
mod translations;
mod vectors;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use arguments::Arguments;
pub use check::check;
pub use distribution::{Shaping, outline, shaping};
pub use fitted::Outcome;
pub use hints::{meant, unknown};
pub use linear::Linear;
pub use matrices::product;
pub use spellings::distributions;
pub use vectors::{concatenate, counting};

use super::check::{Typed, Typing};
use super::scope::{Environment, Evaluated, Scope};
use super::signature::{Signature, Takes};
use super::syntax::{Call, Expr};

pub struct Builtin {
    pub signature: Signature,
    pub rule: fn(&Typed) -> Typing,
    pub gives: Gives,
    evaluate: fn(&Arguments) -> Evaluated,
}

/// What kind of numbers a function gives, which settles how they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Computed,
    /// Those of its first argument, or round steps from them.
    Picked,
    /// Those of any of its arguments.
    Joined,
    /// One of those of its first argument, by chance.
    Chosen,
    /// Random draws, which count as data.
    Draws,
    /// Those of its first argument, written another way.
    Restyled,
    /// Where its first argument lies.
    Location,
    Probability,
    /// The logarithm of the probability of the data.
    LogScore,
    /// Something of the model's, though it may name no unknown.
    OfModel,
}

/// `None` for a distribution, and for the author's own function.
pub fn gives(call: &Call) -> Option<Gives> {
    find(&call.name.text).map(|builtin| builtin.gives)
}

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    [
        numbers::BUILTINS,
        vectors::BUILTINS,
        across::BUILTINS,
        matrices::BUILTINS,
        reading::BUILTINS,
        censored::BUILTINS,
        simulate::BUILTINS,
        pick::BUILTINS,
        summaries::BUILTINS,
        evidence::BUILTINS,
        fitted::BUILTINS,
        chains::BUILTINS,
        solve::BUILTINS,
        linear::BUILTINS,
        significance::BUILTINS,
    ]
    .into_iter()
    .flatten()
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (builtin.signature.name, builtin)).collect());
    BY_NAME.get(name).copied()
}

/// Whether a function or a distribution has this name.
pub fn exists(name: &str) -> bool {
    find(name).is_some() || spellings::names().any(|own| own == name)
}

/// How a function or a distribution takes each of a call's arguments.
pub fn roles(call: &Call) -> Option<Vec<Takes>> {
    match find(&call.name.text) {
        Some(builtin) => {
            Some(builtin.signature.bind(call).ok()?.iter().map(|(parameter, _)| parameter.takes).collect())
        }
        None => Some(outline(call)?.ok()?.roles),
    }
}

/// A call's arguments in the order of the function's parameters, whatever order they were named in.
pub fn in_order(call: &Call) -> Vec<&Expr> {
    let Some(signature) = find(&call.name.text).map(|builtin| &builtin.signature) else { return Vec::new() };
    let mut bound = signature.bind(call).unwrap_or_default();
    bound.sort_by_key(|(own, _)| signature.parameters.iter().position(|parameter| parameter.name == own.name));
    bound.into_iter().map(|(_, arg)| &arg.value).collect()
}

pub fn call(scope: &Scope, call: &Call, env: Environment) -> Evaluated {
    let Some(builtin) = find(&call.name.text) else {
        return distribution::call(scope, call, env).unwrap_or_else(|| Err(unknown(&scope.checked, call)));
    };
    let is_question = builtin.signature.parameters.iter().any(|parameter| parameter.takes == Takes::Subject);
    let args = Arguments::new(if is_question { scope.unconditioned() } else { scope }, call, &builtin.signature, env)?;
    if args.given.is_empty() { (builtin.evaluate)(&args) } else { given::ask(args, builtin.evaluate) }
}
