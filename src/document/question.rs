//! What makes an exercise a question: places to answer, marks, room to write and variants.

use super::{Attrs, Block, BlockKind, Container, Inline, Length, List, Role, Style, Theorem, Value};
use crate::language::{decimal, say};
use crate::source::{CoursePath, Span};

/// The same for every number, so that a blank says nothing of its answer.
const BLANK: Length = Length::Points(68.0);

/// A place where a student answers: a blank for a number, or the box of one choice.
#[derive(Clone, Debug)]
pub struct Answer {
    pub field: Field,
    /// A request: `` `{bayes} answer(x)` ``.
    pub request: Option<Value>,
    /// `None` until it is computed, and wherever it is withheld.
    pub key: Option<Key>,
    pub reveal: Reveal,
    /// The page checks what students enter, and so holds the key.
    pub practice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Number,
    /// A number that a per cent sign follows.
    Percentage,
    Tick,
}

/// What readers see in an answer's place. Withholding decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    Blank,
    Released,
    /// With its tolerance, for instructors.
    Private,
}

#[derive(Clone, Debug)]
pub enum Key {
    Number { accepted: Accepted, shown: Vec<Inline>, margin: Vec<Inline> },
    Tick(bool),
}

/// The numbers that count as right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accepted {
    pub value: f64,
    pub tolerance: f64,
}

impl Answer {
    pub fn inline(field: Field, request: Option<Value>, key: Option<Key>) -> Inline {
        Inline::Answer(Box::new(Self { field, request, key, reveal: Reveal::Blank, practice: false }))
    }

    /// The box with which a choice opens.
    pub fn opening(item: &[Block]) -> Option<&Self> {
        let (BlockKind::Paragraph(content) | BlockKind::Plain(content)) = &item.first()?.kind else { return None };
        match content.first()? {
            Inline::Answer(answer) if answer.field == Field::Tick => Some(answer),
            _ => None,
        }
    }

    /// Whether this edition may hold the key.
    pub fn is_keyed(&self) -> bool {
        self.practice || self.reveal != Reveal::Blank
    }

    /// The blank or the empty box.
    pub fn unanswered(&self) -> Inline {
        if self.field == Field::Tick { Inline::text("☐") } else { Inline::Blank(Some(BLANK)) }
    }

    /// As paper shows it.
    pub fn printed(&self) -> Inline {
        let is_private = self.reveal == Reveal::Private;
        let content = match self.key.as_ref().filter(|_| self.reveal != Reveal::Blank) {
            None | Some(Key::Tick(false)) => return self.unanswered(),
            Some(Key::Tick(true)) => vec![Inline::text("☒")],
            Some(Key::Number { shown, margin, .. }) if is_private && !margin.is_empty() => {
                [shown.clone(), vec![Inline::text("\u{a0}(±\u{a0}")], margin.clone(), vec![Inline::text(")")]].concat()
            }
            Some(Key::Number { shown, .. }) => shown.clone(),
        };
        if is_private { span(Style::PRIVATE, None, content) } else { Inline::Styled(Style::Underline, content) }
    }
}

/// A lesson's `variants`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variants {
    Count(usize),
    ClassList(CoursePath),
}

impl Variants {
    pub const MOST: usize = 10_000;
}

fn span(class: &str, pair: Option<(&str, String)>, content: Vec<Inline>) -> Inline {
    let pairs = Vec::from_iter(pair.map(|(key, value)| (key.to_owned(), value)));
    Inline::Styled(Style::Span(Box::new(Attrs { id: None, classes: vec![class.to_owned()], pairs })), content)
}

impl Style {
    /// The class of the marks at the right margin.
    pub const MARKS: &str = "margin-marks";
    /// A request: `{{< marks >}}`.
    pub const TOTAL_MARKS: &str = "total-marks";
    /// `{{< variant >}}`, which is a blank until a student's paper is made.
    pub const VARIANT: &str = "variant-cell";
}

impl Inline {
    pub fn marks(marks: f64) -> Self {
        let words = say!(Marks, count = decimal(&marks.to_string()));
        span(Style::MARKS, Some(("marks", marks.to_string())), vec![Self::Text(format!("[{words}]"))])
    }

    pub fn total_marks() -> Self {
        span(Style::TOTAL_MARKS, None, vec![Self::text("0")])
    }

    /// An empty `column` stands for the variant's name.
    pub fn variant_cell(column: &str) -> Self {
        span(Style::VARIANT, Some(("column", column.to_owned())), vec![Self::Blank(Some(BLANK))])
    }
}

impl Attrs {
    pub fn marks(&self) -> Option<f64> {
        self.get("marks")?.parse().ok()
    }
}

impl Container {
    pub const CHOICES: &str = "choices";
    pub const PRACTICE: &str = "practice";
    const SPACE: &str = "writing-space";

    pub fn is_exercise(&self) -> bool {
        self.role == Role::Theorem(Theorem::Exercise)
    }

    pub fn is_practice(&self) -> bool {
        self.is_exercise() && self.attrs.has_class(Self::PRACTICE)
    }

    /// The list of `::: choices`. Each item opens with an [`Answer`].
    pub fn choices(&self) -> Option<&List> {
        let [Block { kind: BlockKind::List(list), .. }] = &self.blocks[..] else { return None };
        (self.attrs.has_class(Self::CHOICES) && Answer::opening(list.items.first()?).is_some()).then_some(list)
    }

    /// The height in points, if this is room to write.
    pub fn space(&self) -> Option<f32> {
        self.attrs.get("points").filter(|_| self.attrs.has_class(Self::SPACE))?.parse().ok()
    }

    /// The `x` of `#exr-x` and of `#sol-x`, by which a solution names its exercise.
    pub fn topic(&self) -> Option<&str> {
        self.attrs.id.as_deref()?.strip_prefix(if self.is_exercise() { "exr-" } else { "sol-" })
    }
}

impl Block {
    pub fn container(&self) -> Option<&Container> {
        if let BlockKind::Container(container) = &self.kind { Some(container) } else { None }
    }

    pub fn writing_space(points: f32, span: &Span) -> Self {
        let pairs = [("points", points.to_string()), ("style", format!("--space:{points:.0}pt"))];
        let pairs = pairs.map(|(key, value)| (key.to_owned(), value)).into();
        let attrs = Attrs { id: None, classes: vec![Container::SPACE.to_owned()], pairs };
        Self::new(BlockKind::Container(Container { attrs, ..Container::new(Role::Div, Vec::new()) }), span)
    }
}

/// How many of the blocks that follow an exercise are its solutions.
pub fn solutions_after(exercise: &Container, following: &[Block]) -> usize {
    let is_own = |next: &Container| {
        let is_solution = next.role == Role::Solution && next.topic().is_none_or(|own| Some(own) == exercise.topic());
        is_solution || next.role == Role::Instructor
    };
    following.iter().take_while(|block| block.container().is_some_and(is_own)).count()
}
