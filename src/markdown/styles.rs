//! Text that CSS hides. A page would still hold it, and print and search would show it.

use std::collections::BTreeSet;

/// Whether these declarations, as in a `style` attribute, make an element invisible.
pub fn hides(declarations: &str) -> bool {
    declarations.to_lowercase().split(';').filter_map(|rule| rule.split_once(':')).any(|(property, value)| {
        let value = value.split('!').next().unwrap_or_default().trim();
        let is_zero = value.trim_end_matches(|unit: char| unit.is_alphabetic() || unit == '%').parse() == Ok(0.0);
        match property.trim() {
            "display" => value == "none",
            "visibility" | "content-visibility" => matches!(value, "hidden" | "collapse"),
            "color" => value == "transparent",
            "opacity" | "font-size" => is_zero,
            _ => false,
        }
    })
}

/// The selectors, such as `.key` or `#key`, that a style sheet hides and no rule of it shows again.
pub fn hidden_by(sheet: &str) -> BTreeSet<String> {
    let mut parts = sheet.split("/*");
    let first = parts.next().unwrap_or_default().to_owned();
    let sheet = parts.fold(first, |text, part| text + part.split_once("*/").map_or("", |(_, after)| after));
    let (mut hidden, mut shown, mut depth) = (BTreeSet::new(), BTreeSet::new(), 0);
    for rule in sheet.split('}') {
        depth += rule.matches('{').count();
        if let Some((before, declarations)) = rule.rsplit_once('{') {
            let selectors = before.rsplit(['{', ';']).next().unwrap_or_default().split(',');
            if !hides(declarations) && ["display", "visibility", "opacity"].iter().any(|own| declarations.contains(own))
            {
                shown.extend(
                    selectors.flat_map(|selector| names(selector.split_whitespace().last().unwrap_or_default())),
                );
            } else if hides(declarations) && depth == 1 {
                hidden.extend(selectors.filter_map(sole_name));
            }
        }
        depth = depth.saturating_sub(1);
    }
    &hidden - &shown
}

/// The name in a selector that holds wherever an element has it, as `div.key` and `.reveal .key` do.
fn sole_name(selector: &str) -> Option<String> {
    let mut steps = selector.split_whitespace().filter(|step| !["body", ".reveal", ".slides"].contains(step));
    let step = steps.next().filter(|step| steps.next().is_none() && !step.contains([':', '[', '>', '+', '~']))?;
    <[String; 1]>::try_from(names(step)).ok().map(|[name]| name)
}

fn names(step: &str) -> Vec<String> {
    let name = |(at, mark): (usize, &str)| {
        let mut rest = step[at + 1..].split(|next: char| !next.is_alphanumeric() && !"-_".contains(next));
        format!("{mark}{}", rest.next().unwrap_or_default())
    };
    step.match_indices(['.', '#']).map(name).collect()
}

/// The `<style>` elements and `css` chunks of a lesson, as one sheet.
pub fn sheet_in(text: &str) -> String {
    let mut sheet = String::new();
    let mut open: Option<&str> = None;
    for (line, is_code) in super::text::lines_with_code(text) {
        let line = text[line].trim();
        let mut rest = line;
        if open.is_none() && line.starts_with("```{css") {
            (open, rest) = (Some("```"), "");
        } else if let Some((_, tag)) = line.split_once("<style").filter(|_| open.is_none() && !is_code) {
            (open, rest) = (Some("</style"), tag.split_once('>').map_or("", |(_, after)| after));
        }
        if let Some(close) = open.filter(|_| !line.starts_with("#|")) {
            open = open.filter(|_| !rest.contains(close));
            sheet.extend([rest.split(close).next().unwrap_or_default(), "\n"]);
        }
    }
    sheet
}
