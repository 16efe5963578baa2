//! Settings below the front matter, which Pandoc reads and we do not: in an include, or in a later YAML block.

use super::reader::Reader;
use super::text::lines_with_code;
use super::xaringan;
use super::yaml::{self, Node};
use crate::source::Snippet;

/// The blocks in `body` that stand between lines of `---` and are maps.
fn blocks(body: &Snippet) -> Vec<Node> {
    let text = body.text();
    if !["---", "..."].iter().any(|fence| text.contains(fence)) {
        return Vec::new();
    }
    let is_fence = |line: &str| matches!(line.trim_end(), "---" | "...");
    let fences: Vec<_> =
        lines_with_code(text).filter(|(line, is_code)| !is_code && is_fence(&text[line.clone()])).collect();
    let insides = fences.windows(2).map(|pair| pair[0].0.end..pair[1].0.start);
    let insides = insides.filter(|inside| text[inside.start + 1..].starts_with(char::is_alphabetic));
    insides.filter_map(|inside| yaml::parse(&body.span(inside)).ok()).collect()
}

impl Reader<'_> {
    /// The text below a file's front matter, ready to be read.
    pub fn body_text(&mut self, body: &Snippet) -> Snippet {
        if xaringan::is_deck(self.settings) {
            return xaringan::respelt(body);
        }
        self.stray.extend(blocks(body));
        body.clone()
    }

    /// Refuses the stray settings that would have changed what is shown.
    pub fn refuse_stray_settings(&mut self) {
        const SWITCHES: [&str; 4] = ["echo", "include", "execute.echo", "execute.include"];
        for map in std::mem::take(&mut self.stray) {
            let switched_off = SWITCHES.into_iter().filter(|path| map.lookup(path).and_then(Node::flag) == Some(false));
            let paths: Vec<String> =
                switched_off.chain(["release"]).map(str::to_owned).chain(self.consulted.conditions.clone()).collect();
            for (path, node) in paths.iter().filter_map(|path| Some((path, map.lookup(path)?))) {
                if self.settings.lookup(path).map(Node::to_json) != Some(node.to_json()) {
                    let hint = "move it between the two `---` lines at the very top of the lesson";
                    self.error(&node.span, format!("`{path}` has no effect outside the lesson's front matter"), hint);
                }
            }
        }
    }
}
