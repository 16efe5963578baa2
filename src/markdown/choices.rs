//! `::: choices`: a task list whose ticks are answers. When in doubt, a list counts.

use super::divs::take;
use super::flow;
use super::questions::text_mut;
use super::reader::Reader;
use crate::document::{
    Answer, Attrs, Block, BlockKind, Container, Delimiter, Field, Inline, Key, List, Numerals, Ordering, Role,
};
use crate::source::Span;

/// With the words that other tools have for it.
const CHOICES: [&str; 7] = ["choice", "choices", "mcq", "multiple-choice", "multichoice", "schoice", "mchoice"];

impl Reader<'_> {
    pub fn find_choices(&mut self, container: &mut Container, span: &Span) {
        let is_choices = |class: &&String| {
            let class = class.to_lowercase();
            CHOICES.contains(&class.as_str()) || strsim::osa_distance(&class, Container::CHOICES) == 1
        };
        if let Some(class) = container.attrs.classes.iter().find(is_choices).cloned() {
            let has_ticks = container.blocks.iter().any(is_ticked_list);
            if has_ticks && class != Container::CHOICES {
                let message = format!("`{class}` is taken to mean `choices`, and its ticks are withheld");
                self.warn(&span.find(&class), message, "write `choices`");
            }
            if has_ticks || container.blocks.iter().any(is_boxed_list) {
                self.choices_in(container);
            } else if class == Container::CHOICES {
                let hint = "start each with `- [ ]`, or `- [x]` if it is right";
                self.warn(&span.find(&class), "these choices have no boxes, so they are shown as they stand", hint);
            }
        }
    }

    fn choices_in(&mut self, container: &mut Container) {
        container.attrs.classes.retain(|class| class != Container::CHOICES);
        let shuffle = take(&mut container.attrs, "shuffle");
        for block in container.blocks.iter_mut().filter(|block| is_boxed_list(block)) {
            self.choices(block, shuffle.as_deref());
        }
        if let (Role::Div, [Block { kind: BlockKind::Container(only), .. }]) = (&container.role, &container.blocks[..])
            && container.attrs == Attrs::default()
            && container.title.is_empty()
        {
            *container = only.clone();
        }
    }

    /// Puts a list in the container of choices, with an answer in the place of each box.
    pub fn choices(&mut self, block: &mut Block, shuffle: Option<&str>) {
        let Block { kind: BlockKind::List(list), span } = block else { return };
        let ticks: Vec<Option<bool>> = list.items.iter().map(|item| tick(item)).collect();
        if ticks.contains(&None) {
            self.error(span, "one of these choices has no box", "start each with `- [ ]`, or `- [x]` if it is right");
        } else if !ticks.contains(&Some(true)) {
            self.error(span, "none of these choices is ticked", "start each right one with `- [x]`");
        }
        if let Some(other) = shuffle.filter(|value| !matches!(*value, "true" | "false")) {
            self.error(span, format!("`shuffle` cannot be `{other}`"), "write `shuffle=false`, or leave it out");
        }
        for (item, is_right) in list.items.iter_mut().zip(ticks) {
            if let (Some(is_right), Some(content)) = (is_right, item.first_mut().and_then(text_mut))
                && let Some(Inline::Text(text)) = content.first_mut()
            {
                *text = format!("\u{2002}{}", text.trim_start_matches(['☐', '☒']).trim_start());
                content.insert(0, Answer::inline(Field::Tick, None, Some(Key::Tick(is_right))));
            }
        }
        list.ordering = Some(Ordering { start: 1, numerals: Numerals::UpperAlpha, delimiter: Delimiter::Period });
        let pairs = Vec::from_iter(shuffle.map(|value| ("shuffle".to_owned(), value.to_owned())));
        let (attrs, span) = (Attrs { id: None, classes: vec![Container::CHOICES.to_owned()], pairs }, span.clone());
        *block = flow::container(Role::Div, attrs, Vec::new(), vec![block.clone()], &span);
    }
}

/// Whether the box of a task list's item is ticked. `None` if it has none.
fn tick(item: &[Block]) -> Option<bool> {
    let (BlockKind::Paragraph(content) | BlockKind::Plain(content)) = &item.first()?.kind else { return None };
    let Inline::Text(text) = content.first()? else { return None };
    text.starts_with(['☐', '☒']).then(|| text.starts_with('☒'))
}

fn items(block: &Block) -> impl Iterator<Item = &Vec<Block>> {
    let items = if let BlockKind::List(List { items, .. }) = &block.kind { &items[..] } else { &[] };
    items.iter()
}

fn is_boxed_list(block: &Block) -> bool {
    items(block).any(|item| tick(item).is_some())
}

pub fn is_ticked_list(block: &Block) -> bool {
    items(block).any(|item| tick(item) == Some(true))
}
