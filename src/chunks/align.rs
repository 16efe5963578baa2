//! Cuts the results out of Quarto's copy of a lesson, by finding the lesson's prose around them.
//!
//! The lesson is then read from the author's own text, so diagnostics point at the author's lines.

use super::scan::{Code, Scanned};

/// The text that stands in `markdown` for each piece of code. `None` when the prose differs.
pub fn outputs(scanned: &Scanned, markdown: &str) -> Option<Vec<String>> {
    let text = Squeezed::new(markdown);
    let anchors: Vec<String> = scanned.prose.iter().map(|prose| Squeezed::new(prose).text).collect();
    let mut at = text.text.starts_with(&anchors[0]).then_some(anchors[0].len())?;
    let mut outputs = Vec::new();
    for (index, code) in scanned.code.iter().enumerate() {
        let start = at;
        if code.is_chunk && !is_left_out(code) {
            at = text.after(text.origin(at) + cell_length(&markdown[text.origin(at)..]));
        }
        let anchor = &anchors[index + 1];
        let end = if index + 1 == scanned.code.len() {
            text.text.strip_suffix(anchor)?.len().max(at)
        } else {
            at + text.text[at..].find(anchor)?
        };
        let output = if start < end { &markdown[text.origin(start)..=text.origin(end - 1)] } else { "" };
        // Results that open or close a div have been cut in the wrong place, perhaps inside a solution.
        if divs(output).last().is_some_and(|(_, depth)| depth != 0) {
            return None;
        }
        outputs.push(
            output.lines().map(|line| line.strip_prefix(&code.indent).unwrap_or(line)).collect::<Vec<_>>().join("\n"),
        );
        at = (end + anchor.len()).min(text.text.len());
    }
    Some(outputs)
}

/// Text without what knitr and Quarto add freely: white space, and the `>` of quoted lines.
struct Squeezed {
    text: String,
    /// Where each byte came from, and then the length of the original.
    origins: Vec<usize>,
}

impl Squeezed {
    fn new(original: &str) -> Self {
        let mut squeezed = Self { text: String::new(), origins: Vec::new() };
        let mut in_margin = false;
        for (at, character) in original.char_indices() {
            in_margin = character == '\n' || in_margin && matches!(character, ' ' | '\t' | '>');
            if !in_margin && !character.is_whitespace() {
                squeezed.text.push(character);
                squeezed.origins.extend(at..at + character.len_utf8());
            }
        }
        squeezed.origins.push(original.len());
        squeezed
    }

    fn origin(&self, at: usize) -> usize {
        self.origins[at]
    }

    /// The first place that comes from `origin` or later.
    fn after(&self, origin: usize) -> usize {
        self.origins.partition_point(|own| *own < origin)
    }
}

/// Under `include: false` a chunk leaves nothing, so a cell at its place is the next chunk's.
fn is_left_out(code: &Code) -> bool {
    let options = code.span.text().lines().enumerate().filter(|(at, line)| *at == 0 || line.contains("#|"));
    let mut options = options.map(|(_, line)| line.replace(' ', "").to_lowercase());
    options.any(|line| line.contains("include:f") || line.contains("include=f"))
}

/// The length of the `::: {.cell}` div that `text` starts with, or else 0.
fn cell_length(text: &str) -> usize {
    let first = text.lines().next().unwrap_or_default();
    let is_cell = first.starts_with(":::") && first.split([' ', '{', '}']).any(|word| word == ".cell");
    divs(text).find(|(_, depth)| !is_cell || *depth == 0).filter(|_| is_cell).map_or(0, |(end, _)| end)
}

/// The end of each `:::` line outside code, with the depth of nesting after it.
fn divs(text: &str) -> impl Iterator<Item = (usize, i32)> {
    let (mut end, mut depth, mut fence) = (0, 0, 0);
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
        let backticks = line.len() - line.trim_start_matches('`').len();
        if fence == 0 && backticks >= 3 {
            fence = backticks;
        } else if fence > 0 && backticks >= fence && backticks == line.len() {
            fence = 0;
        } else if fence == 0 && line.starts_with(":::") {
            depth += if line.trim_start_matches(':').is_empty() { -1 } else { 1 };
            return Some((end, depth));
        }
        None
    })
}
