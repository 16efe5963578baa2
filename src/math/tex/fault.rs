//! What is wrong with a formula, in the author's terms.

use katex::ParseError;
use katex::types::ParseErrorKind as Kind;

use super::{MAX_BYTES, MAX_DEPTH, dialect, environment};
use crate::math::Fault;
use crate::source::nearest;

const CHECK_BRACES: &str = "check that every `{` has its `}`, and that each command has all its arguments";

fn fault(message: impl Into<String>, culprit: &str, hint: impl Into<String>) -> Fault {
    Fault { message: message.into(), culprit: culprit.to_owned(), hint: hint.into() }
}

pub fn too_long() -> Fault {
    fault(format!("this formula is longer than the limit of {MAX_BYTES} bytes"), "", "split it into several formulas")
}

pub fn wide_delimiter() -> Fault {
    fault("`\\verb` needs a plain character on each side".to_owned(), "\\verb", "write it as `\\verb|text|`")
}

pub fn too_deep() -> Fault {
    fault(format!("this formula nests deeper than the limit of {MAX_DEPTH} levels"), "", "give its inner parts names")
}

pub fn unknown_command(name: &str) -> Fault {
    let define = format!("define it with `\\newcommand{{{name}}}{{...}}`");
    let hint = match dialect::similar_command(name) {
        Some(meant) => format!("write `{meant}` if you meant that, or {define}"),
        None => format!("check the spelling, or {define}"),
    };
    fault(format!("unknown TeX command `{name}`"), name, hint)
}

pub fn maths_in_text(name: &str) -> Fault {
    fault(format!("`{name}` is a maths symbol, but it stands in text"), name, format!("write `${name}$`"))
}

pub fn unknown_color(name: &str) -> Fault {
    fault(format!("unknown colour `{name}`"), name, "use a CSS name such as `teal`, or a code such as `008080`")
}

pub fn unknown_character(code: &str) -> Fault {
    fault(format!("`{code}` is not the number of a character"), code, "write it as in `\\unicode{x2AEB}`")
}

pub fn from_katex(error: &ParseError, tex: &str) -> Fault {
    let place = error.position().zip(error.length());
    let at = place.and_then(|(start, length)| tex.get(start..start + length)).unwrap_or_default();
    match &*error.kind {
        Kind::NoSuchEnvironment { name } => unknown_environment(name),
        Kind::MismatchedEnvironmentEnd { begin, end } => fault(
            format!("`\\begin{{{begin}}}` is closed by `\\end{{{end}}}`"),
            &format!("\\end{{{end}}}"),
            format!("write `\\end{{{begin}}}`"),
        ),
        Kind::ExpectedToken { expected, found } => unbalanced(expected, found),
        Kind::UnexpectedEndOfMacroArgument { .. } | Kind::ExtraCloseBrace => {
            fault("a command in this formula lacks an argument or a closing brace", "", CHECK_BRACES)
        }
        Kind::DoubleSuperscript => {
            fault("two superscripts on one symbol", "", "group them, as in `{x^a}^b` or `x^{ab}`")
        }
        Kind::DoubleSubscript => fault("two subscripts on one symbol", "", "group them, as in `{x_a}_b` or `x_{ab}`"),
        Kind::ExpectedGroupAfterSymbol { symbol } => {
            fault(format!("nothing follows `{symbol}`"), "", format!("put the script in braces after `{symbol}`"))
        }
        Kind::FunctionDisallowedInMode { func, .. } if func == "$" => {
            fault("a `$` inside a formula", "", "close the formula first, or write `\\$` for a dollar sign")
        }
        Kind::MacroTooManyExpansions => too_long(),
        other => fault(format!("cannot read this formula: {other}"), at, "check the TeX at this place"),
    }
}

fn unknown_environment(name: &str) -> Fault {
    let hint = match nearest(name, environment::NAMES) {
        Some(meant) => format!("write `{meant}` if you meant that"),
        None => "use an environment of amsmath, such as `aligned`, `cases` or `array`".to_owned(),
    };
    fault(format!("unknown maths environment `{name}`"), &format!("\\begin{{{name}}}"), hint)
}

fn unbalanced(expected: &str, found: &str) -> Fault {
    const INVISIBLE: &str =
        "pair each `\\left` with a `\\right` in the same cell; `\\left.` and `\\right.` are invisible";
    match (expected, found) {
        ("\\right", _) => fault("`\\left` has no `\\right`", "\\left", INVISIBLE),
        (_, "\\right") => fault("`\\right` has no `\\left`", "\\right", INVISIBLE),
        ("\\end", "EOF") => fault("`\\begin` has no `\\end`", "\\begin", "close the environment inside the formula"),
        ("EOF", "\\end") => fault("`\\end` has no `\\begin`", "\\end", "open the environment inside the formula"),
        (_, "&") => fault("`&` inside braces", "", "close the braces first, or write `\\&` for an ampersand"),
        ("}", _) => fault("a `{` in this formula is never closed", "", CHECK_BRACES),
        (_, "}") => fault("a `}` in this formula closes nothing", "", CHECK_BRACES),
        (_, "EOF") => fault(format!("this formula ends before its `{expected}`"), "", format!("add `{expected}`")),
        _ => {
            fault(format!("`{found}` cannot stand here"), found, format!("write `\\{found}` for the character itself"))
        }
    }
}
