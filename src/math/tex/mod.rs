//! TeX to the formula tree, by way of KaTeX's parser.

mod columns;
mod command;
mod convert;
mod dialect;
mod environment;
mod fault;
mod overlays;
mod symbol;
mod table;

use katex::macros::MacroContextInterface;
use katex::parser::Parser;
use katex::parser::parse_node::ParseNode;

use super::Fault;
use super::tree::Table;

const MAX_BYTES: usize = 50_000;
const MAX_DEPTH: usize = 100;

/// KaTeX's parser recurses with no limit of its own, but never more than once for each byte.
const STACK_PER_BYTE: usize = 2048;
const STACK_RESERVE: usize = 128 * 1024;

/// The formula as a table of lines, and the faults that are marked in it.
pub fn read(tex: &str, display: bool) -> Result<(Table, Vec<Fault>), Fault> {
    if tex.len() > MAX_BYTES {
        return Err(fault::too_long());
    }
    if brace_depth(tex) > MAX_DEPTH {
        return Err(fault::too_deep());
    }
    // KaTeX's parser takes the delimiter of `\verb` to be one byte.
    let is_wide = |rest: &str| rest.trim_start_matches('*').starts_with(|c: char| !c.is_ascii());
    if !tex.is_ascii() && tex.split("\\verb").skip(1).any(is_wide) {
        return Err(fault::wide_delimiter());
    }
    let stack = STACK_RESERVE + tex.len() * STACK_PER_BYTE;
    stacker::maybe_grow(stack, stack, || {
        let rows = parse(tex).map_err(|error| fault::from_katex(&error, tex))?;
        table::formula(&rows, display)
    })
}

/// A formula is read like the body of an environment, as authors use `\\` and `&` without one.
fn parse(tex: &str) -> Result<Vec<ParseNode>, katex::ParseError> {
    dialect::SETTINGS.with(|settings| {
        let mut parser = Parser::new(tex, settings, &dialect::CONTEXT);
        parser.gullet.begin_group();
        let rows = environment::rows(&mut parser).and_then(|rows| parser.expect("EOF", true).map(|()| rows));
        parser.gullet.end_groups();
        rows
    })
}

/// Checked first, because the parser's time grows with the square of the depth.
fn brace_depth(tex: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    let mut bytes = tex.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
