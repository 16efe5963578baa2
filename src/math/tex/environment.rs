//! Splits an environment into rows and cells. What they mean is left to `table`.

use katex::ParseError;
use katex::macros::MacroContextInterface;
use katex::parser::Parser;
use katex::parser::parse_node::ParseNode;
use katex::types::{BreakToken, Mode, ParseErrorKind};

use super::dialect::{carry, group};

/// Each may also be starred.
pub const NAMES: [&str; 30] = [
    "equation",
    "displaymath",
    "math",
    "subequations",
    "align",
    "flalign",
    "alignat",
    "eqnarray",
    "gather",
    "multline",
    "aligned",
    "alignedat",
    "split",
    "gathered",
    "multlined",
    "array",
    "darray",
    "subarray",
    "tabular",
    "matrix",
    "pmatrix",
    "bmatrix",
    "Bmatrix",
    "vmatrix",
    "Vmatrix",
    "smallmatrix",
    "cases",
    "dcases",
    "rcases",
    "drcases",
];

/// The text of an argument that was read raw.
pub fn raw(node: &ParseNode) -> &str {
    match node {
        ParseNode::Raw(raw) => raw.string.trim(),
        _ => "",
    }
}

/// Reads up to and including the `\end`. The node is named `environment{columns`.
pub fn begin(parser: &mut Parser, name: &ParseNode) -> Result<ParseNode, ParseError> {
    let name = raw(name);
    let bare = name.trim_end_matches('*');
    if !NAMES.contains(&bare) {
        return Err(ParseError::new(ParseErrorKind::NoSuchEnvironment { name: name.to_owned() }));
    }
    let columns = options(parser, name)?;
    let outer = parser.mode;
    parser.switch_mode(if bare == "tabular" { Mode::Text } else { Mode::Math });
    let rows = rows(parser)?;
    parser.switch_mode(outer);
    parser.expect("\\end", true)?;
    let end = argument(parser)?;
    if end.trim() != name {
        return Err(ParseError::new(ParseErrorKind::MismatchedEnvironmentEnd { begin: name.to_owned(), end }));
    }
    Ok(carry(&format!("{name}{{{columns}"), rows))
}

/// A group of cells for each row, and a group of nodes for each cell.
pub fn rows(parser: &mut Parser) -> Result<Vec<ParseNode>, ParseError> {
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    loop {
        cells.push(group(parser.parse_expression(false, Some(&BreakToken::DoubleBackslash))?));
        match parser.fetch()?.text() {
            "&" => parser.consume(),
            "\\\\" => {
                parser.consume();
                skip_row_options(parser)?;
                rows.push(group(std::mem::take(&mut cells)));
            }
            _ => break,
        }
    }
    rows.push(group(cells));
    Ok(rows)
}

/// `\\*` and `\\[2pt]` only fine-tune the page.
fn skip_row_options(parser: &mut Parser) -> Result<(), ParseError> {
    if parser.gullet.future_mut()?.text == "*" {
        parser.gullet.pop_token()?;
    }
    if parser.gullet.future_mut()?.text == "[" {
        bracketed(parser, |inside| {
            inside.starts_with(|first: char| "-.0123456789\\".contains(first)) && is_length(inside)
        })?;
    }
    Ok(())
}

fn is_length(text: &str) -> bool {
    ["pt", "em", "ex", "mm", "cm", "in", "mu", "px", "skip", "amount", "jot"].iter().any(|unit| text.ends_with(unit))
}

/// Reads what follows `\begin{name}`, and returns the description of the columns.
fn options(parser: &mut Parser, name: &str) -> Result<String, ParseError> {
    let option = bracketed(parser, |inside| matches!(inside, "t" | "b" | "c" | "l" | "r") && takes_option(name))?;
    match name.trim_end_matches('*') {
        "array" | "darray" | "subarray" | "tabular" | "alignat" | "alignedat" => argument(parser),
        _ => Ok(option),
    }
}

fn takes_option(name: &str) -> bool {
    name.ends_with("matrix*") || name.ends_with("ed") || matches!(name, "array" | "tabular" | "alignedat")
}

/// Takes `[...]` if `wanted` accepts what is inside. Otherwise the bracket is maths, and stays.
fn bracketed(parser: &mut Parser, wanted: impl Fn(&str) -> bool) -> Result<String, ParseError> {
    const LONGEST: usize = 16;
    if parser.gullet.future_mut()?.text != "[" {
        return Ok(String::new());
    }
    let mut tokens = vec![parser.gullet.pop_token()?];
    while tokens.len() < LONGEST && tokens.last().is_some_and(|last| !matches!(last.text(), "]" | "EOF")) {
        tokens.push(parser.gullet.pop_token()?);
    }
    let text: String = tokens[1..].iter().map(|token| token.text()).collect();
    if let Some(inside) = text.strip_suffix(']').map(str::trim).filter(|inside| wanted(inside)) {
        return Ok(inside.to_owned());
    }
    tokens.reverse();
    parser.gullet.push_tokens(tokens);
    Ok(String::new())
}

fn argument(parser: &mut Parser) -> Result<String, ParseError> {
    Ok(parser.gullet.consume_arg(None)?.tokens.iter().rev().map(|token| token.text()).collect())
}
