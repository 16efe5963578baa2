//! Where formulas start and end.

use super::{Kind, Mode, Scanner};
use crate::markdown::secret;
use crate::markdown::text::commands;
use crate::math::macros::inline_value_length;

impl Scanner<'_> {
    pub(super) fn dollar(&mut self) {
        if !self.rest().starts_with("$$") {
            return self.single_dollar();
        }
        match self.display_end("$$") {
            Some(end) => self.word(end + 2, Kind::Math { tex: self.at + 2..end, display: true }),
            None => {
                self.warn(self.at..self.at + 2, "this `$$` is never closed", "end the formula with `$$`");
                self.at += 2;
            }
        }
    }

    /// Pandoc's rule keeps `$5 and $10` as text: no space inside either mark, and no digit after the last.
    fn single_dollar(&mut self) {
        let Some(end) = self.inline_end() else { return };
        let tex = &self.text[self.at + 1..end];
        let snug = tex.trim() == tex || tex.ends_with("\\ ") && !tex.starts_with(' ');
        let surely_tex = self.mode() == Mode::Tex || (has_command(tex) && !tex.contains('\n'));
        let is_price = self.text[end + 1..].starts_with(|c: char| c.is_ascii_digit()) && self.mode() != Mode::Tex;
        if (snug || surely_tex) && !is_price && secret::find_mark(tex).is_none() {
            self.word(end + 1, Kind::Math { tex: self.at + 1..end, display: false });
        }
    }

    /// The next `$` in the paragraph that is not inside `\text{}` or an inline value.
    fn inline_end(&mut self) -> Option<usize> {
        let (mut at, mut depth, mut nested) = (self.at + 1, 0_usize, None);
        while let Some(byte) = self.text.as_bytes().get(at) {
            match byte {
                b'$' if depth == 0 => return Some(at),
                b'$' => nested = nested.or(Some(at)),
                b'\\' if !self.text[at..].starts_with("\\\n") => at += 1,
                b'{' => depth += 1,
                b'}' => depth = depth.saturating_sub(1),
                b'\n' if self.ends_paragraph(at) => break,
                b'<' if self.text[at..].starts_with("<!--") => break,
                b'`' => match (inline_value_length(&self.text[at..]), self.code_end(at)) {
                    (Some(_), Ok(end)) => at = end - 1,
                    _ if depth == 0 => break,
                    (_, Ok(reached) | Err(reached)) => self.wasted(self.at + reached - at),
                },
                _ => {}
            }
            at += 1;
        }
        self.wasted(at);
        nested
    }

    /// The place of the `close` that ends the display opening here. Blank lines are allowed, as in MathJax,
    /// but an unclosed display must not swallow the blocks below it.
    fn display_end(&mut self, close: &str) -> Option<usize> {
        let mut at = self.at + 2;
        while let Some(offset) = self.text[at..].bytes().position(|byte| matches!(byte, b'$' | b'\\' | b'\n' | b'<')) {
            at += offset;
            let rest = &self.text[at..];
            if rest.starts_with(close) {
                if secret::find_mark(&self.text[self.at..at]).is_none() {
                    return Some(at);
                }
                break;
            }
            let next = rest[1..].trim_start_matches([' ', '\t']);
            at += match rest.as_bytes()[0] {
                b'\n' if [":::", "```", "# ", "## ", "### "].iter().any(|start| next.starts_with(start)) => break,
                b'<' if rest.starts_with("<!--") => rest.find("-->").unwrap_or(rest.len()),
                b'\\' if rest[1..].starts_with(['\\', '$']) => 2,
                _ => 1,
            };
        }
        self.wasted(self.text[at..].find(['$', '\\', '\n', '<']).map_or(self.text.len(), |_| at));
        None
    }

    /// `\[ \]` or `\( \)`. Outside R Markdown these are escaped brackets, unless they plainly hold TeX.
    pub(super) fn backslash_math(&mut self) -> bool {
        let display = self.rest().starts_with("\\[");
        if !display && !self.rest().starts_with("\\(") {
            return false;
        }
        let Some(end) = self.display_end(if display { "\\]" } else { "\\)" }) else { return false };
        let tex = &self.text[self.at + 2..end];
        let always = self.context.dialect.r_markdown || self.mode() != Mode::Markdown;
        let plainly = tex.starts_with('\n') || (has_command(tex) && !tex.contains('$') && !tex.starts_with("\\text"));
        let is_math = (always || plainly) && (display || !tex.contains("\n\n"));
        match is_math {
            true => self.word(end + 2, Kind::Math { tex: self.at + 2..end, display }),
            false => self.wasted(end),
        }
        is_math
    }
}

fn has_command(tex: &str) -> bool {
    commands(tex).any(|rest| rest[1..].starts_with(|c: char| c.is_ascii_alphabetic()))
}
