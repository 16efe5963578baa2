//! The containers that decide who sees what: solutions, notes and conditional content.

use std::collections::BTreeSet;

use time::Date;
use time::macros::format_description;

use super::flow;
use super::reader::Reader;
use super::secret::{self, Mark, Secret};
use crate::document::{Attrs, Block, BlockKind, Container, Format, Role};
use crate::source::Span;

impl Reader<'_> {
    /// What `read` gives, inside a container for each mark in `attrs`. `read` gets the attributes that are left.
    pub fn withholding(
        &mut self,
        mut attrs: Attrs,
        span: &Span,
        read: impl FnOnce(&mut Self, Attrs) -> Vec<Block>,
    ) -> Vec<Block> {
        let layers: Vec<_> = secret::marks(&attrs).iter().map(|mark| self.layer(mark, &attrs, span)).collect();
        if layers.is_empty() {
            return read(self, attrs);
        }
        attrs.classes.retain(|class| Secret::named(class).is_none());
        attrs.pairs.retain(|(key, _)| key != "release" && condition(key).is_none());
        let outer = self.names.enter();
        let shown_somewhere = |role: &Role| match role {
            Role::Only(formats) => !formats.is_empty(),
            other => *other == Role::Notes && !self.settings.is_slides_only(),
        };
        if !layers.iter().all(|(role, _)| shown_somewhere(role)) {
            self.names.withhold(span);
        }
        let blocks = read(self, attrs);
        self.names.leave(outer);
        layers.into_iter().rev().fold(blocks, |blocks, (role, own)| wrapped(role, own, blocks, span))
    }

    fn layer(&mut self, mark: &Mark, attrs: &Attrs, span: &Span) -> (Role, Attrs) {
        if let Some(word) = mark.near_miss {
            let class = mark.secret.class();
            let hint = format!("write `{class}` to say so, or choose another word if everyone should see it");
            self.warn(&span.find(word), format!("`{word}` is taken to mean `{class}`, and withheld as that is"), hint);
        }
        let mut own = Attrs::default();
        let role = match mark.secret {
            Secret::Hidden => {
                // Tells set-up, which public chunks may rely on, from what a condition keeps secret.
                own.classes.push(Secret::Hidden.class().to_owned());
                Role::Hidden
            }
            Secret::Conditional if mark.near_miss.is_some() => Role::Hidden,
            Secret::Conditional => {
                Some(self.formats(attrs, span)).filter(|set| !set.is_empty()).map_or(Role::Hidden, Role::Only)
            }
            Secret::Instructor => Role::Instructor,
            Secret::Notes => Role::Notes,
            Secret::Solution => {
                own.pairs.extend(self.release(attrs, span).map(|date| ("release".to_owned(), date)));
                Role::Solution
            }
        };
        (role, own)
    }

    fn release(&mut self, attrs: &Attrs, span: &Span) -> Option<String> {
        let written = attrs.pairs.iter().filter(|(key, _)| key == "release").map(|(_, date)| date.trim());
        let mut latest = None;
        for date in written {
            if date.len() != 10 || Date::parse(date, format_description!("[year]-[month]-[day]")).is_err() {
                let hint = "write the year, month and day, as in release=\"2027-02-01\"";
                self.error(&span.find(date), format!("cannot read the release date `{date}`"), hint);
                return None;
            }
            latest = latest.max(Some(date));
        }
        latest.map(str::to_owned)
    }

    /// The formats that show `.content-visible` or `.content-hidden` content. No profile is ever active.
    fn formats(&mut self, attrs: &Attrs, span: &Span) -> BTreeSet<Format> {
        let mut matching = BTreeSet::from(Format::ALL);
        for (key, value) in attrs.pairs.iter().filter(|(key, _)| !matches!(key.as_str(), "release" | "style" | "title"))
        {
            let Some((wanted, subject)) = condition(key) else {
                let hint = "use `when-` or `unless-` with `format`, `profile` or `meta`";
                self.warn(&span.find(key), format!("`{key}` is not a condition, so this content is withheld"), hint);
                return BTreeSet::new();
            };
            let holds = |format: Format| match subject {
                "format" => value.split([',', ' ']).any(|name| is_format(name, format)),
                "meta" => self.settings.lookup(value).is_some_and(|node| node.flag() != Some(false)),
                _ => false,
            };
            matching.retain(|format| holds(*format) == wanted);
        }
        let hides = attrs.has_class("content-hidden");
        Format::ALL.into_iter().filter(|format| matching.contains(format) != hides).collect()
    }
}

/// `blocks` in a container. The plain div that the same fence made gives up its id, title and content to it.
fn wrapped(role: Role, mut attrs: Attrs, mut blocks: Vec<Block>, span: &Span) -> Vec<Block> {
    let mut title = Vec::new();
    if let [Block { kind: BlockKind::Container(inner @ Container { role: Role::Div, .. }), span: at }] = &mut *blocks
        && at == span
        && (!matches!(role, Role::Only(_)) || (inner.attrs == Attrs::default() && inner.title.is_empty()))
    {
        attrs.id = inner.attrs.id.take();
        attrs.classes.append(&mut inner.attrs.classes);
        attrs.pairs.append(&mut inner.attrs.pairs);
        title = std::mem::take(&mut inner.title);
        blocks = std::mem::take(&mut inner.blocks);
    }
    match role {
        Role::Only(formats) if formats.len() == Format::ALL.len() => blocks,
        _ => vec![flow::container(role, attrs, title, blocks, span)],
    }
}

/// Whether `key` wants its subject to hold, and the subject.
fn condition(key: &str) -> Option<(bool, &str)> {
    let (sense, subject) = key.split_once('-')?;
    (matches!(sense, "when" | "unless") && matches!(subject, "format" | "profile" | "meta"))
        .then_some((sense == "when", subject))
}

/// As in Quarto, a deck counts as HTML too.
fn is_format(name: &str, format: Format) -> bool {
    match name {
        "html" | "html:js" | "html5" => matches!(format, Format::Html | Format::Slides),
        "latex" => format == Format::Pdf,
        "pptx" => false,
        _ => super::settings::format_named(name) == Some(format),
    }
}
