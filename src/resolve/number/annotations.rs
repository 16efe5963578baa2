//! Quarto's code annotations: `# <1>` at the end of a line points at an item of the list below.

use crate::document::{Code, CodeRole};

const COMMENTS: [&str; 4] = ["#", "//", "--", "%"];

/// Writes each number in a circle. It stays in its comment, so that copied code still runs.
pub fn circle(code: &mut Code) {
    if code.role != CodeRole::Output && code.text.contains('>') {
        code.text = code
            .text
            .split('\n')
            .map(|line| circled(line).unwrap_or_else(|| line.to_owned()))
            .collect::<Vec<_>>()
            .join("\n");
    }
}

fn circled(line: &str) -> Option<String> {
    let (before, number) = line.trim_end().strip_suffix('>')?.rsplit_once('<')?;
    let circle = ('①'..='⑳').nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
    COMMENTS.iter().any(|sign| before.trim_end().ends_with(sign)).then(|| format!("{} {circle}", before.trim_end()))
}
