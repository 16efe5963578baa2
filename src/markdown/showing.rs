//! What each chunk shows, from the settings, the set-up code above it and its own options.

use std::collections::BTreeSet;

use super::r_code::{self, Statement};
use super::reader::Reader;
use super::settings::Settings;
use super::targets::Target;
use super::yaml::Node;
use super::{flow, text};
use crate::document::{
    Attrs, Block, BlockKind, Choice, ChunkOptions, CodeRole, Format, Role, Showing, Shown, VisitMut, taken,
};
use crate::source::{Span, is_slip};

/// What the chunks so far have set for those below.
#[derive(Clone, Default)]
pub struct Setup {
    /// What the settings alone give.
    pub initial: Showing,
    defaults: Showing,
    /// The options that have a hook, and the engines of the author's own. Either may hide a chunk that uses it.
    hooks: BTreeSet<String>,
}

impl Setup {
    pub fn new(defaults: Showing) -> Self {
        Self { initial: defaults.clone(), defaults, hooks: BTreeSet::new() }
    }

    pub fn is_off(&self, part: Shown) -> bool {
        self.defaults[part].certain().is_empty()
    }

    /// Takes up what a statement sets with `opts_chunk$set()` and its kin.
    pub fn follow(&mut self, statement: &Statement, span: &Span) {
        const SPELLINGS: [&str; 5] = ["$set (", "$set,", "$merge(", "[[\"set\"]](", "[['set']]("];
        if !statement.text.contains("opts_") && !statement.text.contains("knit_") {
            return;
        }
        let text = &SPELLINGS.iter().fold(statement.text.clone(), |text, spelling| text.replace(spelling, "$set("));
        let code = text::placed(text, span);
        let calls = |name: &'static str| {
            text.match_indices(name).take(10).map(|(at, call)| {
                let start = text.len() - text[at + call.len()..].trim_start().trim_start_matches("list(").len();
                (at, ChunkOptions::of_arguments(&code, start..text.len()))
            })
        };
        for (at, set) in calls("opts_chunk$set(") {
            let is_sure = matches!(&text[..at], "" | "knitr::");
            for part in Shown::ALL {
                // A first argument with no name is a list that only R can look into.
                let choice = given(&set, part).or(set.get("label").map(|_| Choice::Computed));
                if let Some(choice) = choice {
                    self.defaults[part] = if is_sure { choice } else { Choice::Computed };
                }
            }
        }
        for (_, set) in calls("opts_hooks$set(").chain(calls("knit_hooks$set(")).chain(calls("knit_engines$set(")) {
            self.hooks.extend(set.keys().map(str::to_owned));
        }
    }

    fn resolve(&self, engine: &str, options: &ChunkOptions) -> Showing {
        let is_hooked = options.keys().chain([engine, "label", "echo", "include"]).any(|key| self.hooks.contains(key));
        let has_template = options.get("opts-label").is_some();
        Showing::from_fn(|part| match given(options, part) {
            Some(Choice::Given(false)) => Choice::Given(false),
            _ if is_hooked && part == Shown::Echo => Choice::Computed,
            Some(choice) => choice,
            None if has_template => Choice::Computed,
            None => self.defaults[part].clone(),
        })
    }
}

fn given(options: &ChunkOptions, part: Shown) -> Option<Choice> {
    // Quarto's `warning` covers messages too, unless they have an option of their own.
    if part == Shown::Message && options.get(part.key()).is_none() {
        return given(options, Shown::Warning);
    }
    let tag = match part {
        Shown::Echo => Some("remove-input"),
        Shown::Include => Some("remove-cell"),
        _ => None,
    };
    if options.get("tags").zip(tag).is_some_and(|(tags, tag)| tags.replace('_', "-").contains(tag)) {
        return Some(Choice::Given(false));
    }
    Some(match options.get(part.key())?.split(" #").next() {
        _ if options.is_on(part.key(), false) => Choice::Given(true),
        Some("FALSE" | "F" | "false" | "False" | "no") => Choice::Given(false),
        _ => Choice::Computed,
    })
}

/// What the settings let each format show of a chunk that does not say otherwise.
pub fn defaults(settings: &Settings, is_r_markdown: bool) -> Showing {
    let named = settings.targets();
    let is_quartos = !is_r_markdown || settings.format_layer().is_some_and(|layer| layer.get("format").is_some());
    Showing::from_fn(|part| {
        let part = if part == Shown::Message { Shown::Warning } else { part };
        let paths = ["execute", "knitr.opts_chunk"].map(|map| [map, part.key()].join("."));
        let is_on = |target: Target| {
            let is_deck = is_quartos && target.format() == Format::Slides && named.contains(&target);
            setting(settings, target, part, &paths).unwrap_or(!is_deck || !matches!(part, Shown::Echo | Shown::Warning))
        };
        // A format that the lesson does not name shows no more than those that it names.
        let is_on_anywhere = named.is_empty() || named.iter().copied().any(is_on);
        Choice::Inherited(settings.formats_where(|target| is_on_anywhere && is_on(target)))
    })
}

/// knitr's own options win, and then `execute` or the bare key, whichever hides more.
fn setting<'a>(settings: &'a Settings, target: Target, part: Shown, [execute, knitr]: &[String; 2]) -> Option<bool> {
    let (key, is_on) = (part.key(), |node: &Node| node.flag() != Some(false));
    let is_off = |path| settings.lookup_for(target, path).is_some_and(|node| !is_on(node));
    if part == Shown::Eval && (is_off("execute") || is_off("execute.enabled")) {
        return Some(false);
    }
    let quartos =
        |map: &'a Node| [map.lookup(execute), map.get(key)].into_iter().flatten().min_by_key(|node| is_on(node));
    let knitrs = settings.readings_for(target, |map| map.lookup(knitr));
    knitrs.or_else(|| settings.readings_for(target, quartos)).map(|readings| readings.into_iter().all(is_on))
}

impl Reader<'_> {
    /// What a chunk with these options shows.
    pub fn showing(&mut self, engine: &str, options: &ChunkOptions, span: &Span) -> Showing {
        for key in options.keys().filter(|key| matches!(options.get(key), Some("false" | "FALSE" | "F"))) {
            if let Some(meant) = ["echo", "include", "eval"].into_iter().find(|meant| is_slip(key, meant)) {
                self.error(
                    &span.find(key),
                    format!("a chunk has no option `{key}`"),
                    format!("did you mean `{meant}`?"),
                );
            }
        }
        self.setup.resolve(engine, options)
    }

    /// Takes up what running a chunk would set, and notes the lessons that it would knit as children.
    pub fn follow_code(&mut self, header: &str, code: &str, showing: &Showing, span: &Span) {
        let statements = r_code::with_scripts(code, self.lesson, self.files);
        if showing.runs() {
            statements.iter().for_each(|statement| self.setup.follow(statement, span));
        }
        if header.contains("child") || code.contains("child") {
            let options = r_code::statements(&format!("{header}\n{}", code.replace("#|", "")));
            let names = options.iter().flat_map(|statement| &statement.strings).filter(|name| name.ends_with("md"));
            self.includes.extend(names.filter_map(|name| r_code::named_file(name, self.lesson, self.files)));
        }
    }
}

/// `blocks`, for `formats` alone.
pub fn only(formats: &BTreeSet<Format>, blocks: Vec<Block>, span: &Span) -> Vec<Block> {
    match formats.len() {
        0 => Vec::new(),
        count if count == Format::ALL.len() || blocks.is_empty() => blocks,
        _ => vec![flow::container(Role::Only(formats.clone()), Attrs::default(), Vec::new(), blocks, span)],
    }
}

/// A chunk's results, with each part kept to the formats whose settings show it. One run serves them all.
pub fn limit(mut results: Vec<Block>, showing: &Showing, span: &Span) -> Vec<Block> {
    let printing = &showing[Shown::Eval].limit() & &showing[Shown::Output].limit();
    let mut kept = Vec::new();
    for block in results {
        let is_listing = part_of(&block, showing) == Some(Shown::Echo);
        kept.extend(if is_listing { vec![block] } else { only(&printing, vec![block], span) });
    }
    results = only(&showing[Shown::Include].limit(), kept, span);
    Limiter(showing).blocks(&mut results);
    results
}

fn part_of(block: &Block, showing: &Showing) -> Option<Shown> {
    match &block.kind {
        BlockKind::Code(code) if code.attrs.has_class("cell-code") => Some(Shown::Echo),
        BlockKind::Code(code) if code.role == CodeRole::Output && code.attrs.has_class(STDERR) => {
            let is_warning = code.attrs.has_class(WARNING) || showing[Shown::Message] == Choice::Given(false);
            Some(if is_warning { Shown::Warning } else { Shown::Message })
        }
        _ => None,
    }
}

/// The class of a chunk's warnings and messages.
pub const STDERR: &str = "cell-output-stderr";
/// Our own runs give warnings this one too. Quarto's stored results do not tell them from messages.
pub const WARNING: &str = "cell-output-warning";

struct Limiter<'a>(&'a Showing);

impl VisitMut for Limiter<'_> {
    fn blocks(&mut self, blocks: &mut Vec<Block>) {
        for mut block in taken(blocks) {
            self.inside_block(&mut block);
            match (part_of(&block, self.0), block.span.clone()) {
                (Some(part), span) => blocks.extend(only(&self.0[part].limit(), vec![block], &span)),
                (None, _) => blocks.push(block),
            }
        }
    }
}
