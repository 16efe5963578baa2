//! The marking scheme: a paper's exercises, with their questions, keys and marks.

use std::collections::{BTreeMap, BTreeSet};

use super::stems::STEM;
use crate::document::{
    Accepted, Answer, Block, BlockKind, Container, Format, Inline, Key, Lesson, List, Role, Style, Visit, VisitMut,
    solutions_after,
};
use crate::language::decimal;

pub struct Exercise<'a> {
    pub container: &'a Container,
    /// The text that leads up to it, if [`mark_stems`](super::mark_stems) was called.
    pub stem: &'a [Block],
    /// Inside it, after it, or anywhere under its label.
    pub solutions: Vec<&'a Container>,
}

/// One thing to answer.
#[derive(Clone, Debug)]
pub struct Question {
    /// Such as `b`, `b(2)` or `1`.
    pub part: String,
    pub marks: Option<f64>,
    pub expected: Expected,
}

#[derive(Clone, Debug)]
pub enum Expected {
    Number(Accepted),
    /// Whether each choice is right, in the order of the paper.
    Choices(Vec<bool>),
}

/// The exercises that students get in `format`.
pub fn exercises(lesson: &Lesson, format: Format) -> Vec<Exercise<'_>> {
    let mut found = Found { format, exercises: Vec::new(), solutions: Vec::new(), stem: &[] };
    found.among(&lesson.blocks, None);
    let Found { mut exercises, solutions, .. } = found;
    for (solution, owner) in solutions {
        let named = |topic| exercises.iter().position(|own| own.container.topic() == Some(topic));
        if let Some(at) = solution.topic().and_then(named).or(owner) {
            exercises[at].solutions.push(solution);
        }
    }
    exercises
}

struct Found<'a> {
    format: Format,
    exercises: Vec<Exercise<'a>>,
    /// With the exercise that each stands in or after.
    solutions: Vec<(&'a Container, Option<usize>)>,
    stem: &'a [Block],
}

impl<'a> Found<'a> {
    fn among(&mut self, blocks: &'a [Block], inside: Option<usize>) {
        let mut owner = (0, None);
        for (at, block) in blocks.iter().enumerate() {
            match &block.kind {
                BlockKind::Heading(_) if inside.is_none() => self.stem = &[],
                BlockKind::Container(own) if own.role == Role::Solution => {
                    self.solutions.push((own, if at < owner.0 { owner.1 } else { inside }));
                }
                BlockKind::Container(own) if !is_posed(own, self.format) => {}
                BlockKind::Container(own) if own.is_exercise() && inside.is_none() => {
                    owner = (at + 1 + solutions_after(own, &blocks[at + 1..]), Some(self.exercises.len()));
                    self.exercises.push(Exercise { container: own, stem: self.stem, solutions: Vec::new() });
                    self.among(&own.blocks, owner.1);
                }
                BlockKind::Container(own) if own.attrs.has_class(STEM) => {
                    // One that holds exercises, in a callout or in columns, is no introduction to the next.
                    let before = self.exercises.len();
                    self.stem = &[];
                    self.among(&own.blocks, inside);
                    self.stem = if self.exercises.len() == before { &own.blocks } else { &[] };
                }
                BlockKind::Container(own) => self.among(&own.blocks, inside),
                BlockKind::List(list) => list.items.iter().for_each(|item| self.among(item, inside)),
                BlockKind::Columns(columns) => columns.iter().for_each(|column| self.among(&column.blocks, inside)),
                BlockKind::Tabset(tabs) => tabs.iter().for_each(|tab| self.among(&tab.blocks, inside)),
                _ => {}
            }
        }
    }
}

/// Whether it is on the blank paper.
fn is_posed(container: &Container, format: Format) -> bool {
    !container.private && is_posed_role(&container.role, format)
}

fn is_posed_role(role: &Role, format: Format) -> bool {
    match role {
        Role::Solution | Role::Instructor | Role::Hidden => false,
        Role::Only(formats) => formats.contains(&format),
        _ => true,
    }
}

impl Exercise<'_> {
    /// Its label, or else its number, or else its place among the exercises.
    pub fn name(&self, index: usize) -> String {
        let number = || Some(self.container.number.as_ref()?.value.clone());
        self.container.attrs.id.clone().or_else(number).unwrap_or_else(|| format!("unnumbered-{}", index + 1))
    }

    pub fn marks(&self) -> Option<f64> {
        self.container.attrs.marks()
    }

    /// In reading order, from a tree that holds the keys. The questions of a part share its marks equally.
    pub fn questions(&self, format: Format) -> Vec<Question> {
        let mut asker = Asker::new(format, true);
        asker.blocks(&self.container.blocks);
        let unshared = self.marks().filter(|_| asker.marked_parts == 0);
        asker.share(0, unshared);
        asker.finish()
    }
}

/// The questions that stand in no exercise.
pub fn loose_questions(lesson: &Lesson, format: Format) -> Vec<Question> {
    let mut asker = Asker::new(format, false);
    asker.blocks(&lesson.blocks);
    asker.finish()
}

struct Asker {
    format: Format,
    in_exercise: bool,
    part: String,
    /// Those of the item that the walk is in.
    marks: Option<f64>,
    marked_parts: usize,
    questions: Vec<Question>,
}

impl Asker {
    fn new(format: Format, in_exercise: bool) -> Self {
        Self { format, in_exercise, part: String::new(), marks: None, marked_parts: 0, questions: Vec::new() }
    }

    fn ask(&mut self, expected: Expected) {
        self.questions.push(Question { part: self.part.clone(), marks: None, expected });
    }

    /// Shares `marks` among the questions from `first` on.
    fn share(&mut self, first: usize, marks: Option<f64>) {
        let Some(marks) = marks else { return };
        let each = marks / (self.questions.len() - first) as f64;
        self.questions[first..].iter_mut().for_each(|question| question.marks = Some(each));
    }

    fn list(&mut self, list: &List) {
        let (outer, marks) = (self.part.clone(), self.marks.take());
        for (index, item) in list.items.iter().enumerate() {
            let (first, marked) = (self.questions.len(), self.marked_parts);
            self.part =
                list.ordering.map_or_else(|| outer.clone(), |ordering| joined(&outer, &ordering.numeral(index)));
            self.blocks(item);
            let own = self.marks.take();
            self.share(first, own.filter(|_| self.marked_parts == marked));
            self.marked_parts += usize::from(own.is_some());
        }
        (self.part, self.marks) = (outer, marks);
    }

    /// Numbers the questions that share a part.
    fn finish(mut self) -> Vec<Question> {
        let parts: Vec<String> = self.questions.iter().map(|question| question.part.clone()).collect();
        for (at, part) in parts.iter().enumerate() {
            let count = |among: &[String]| among.iter().filter(|other| *other == part).count();
            if part.is_empty() || count(&parts) > 1 {
                self.questions[at].part = joined(part, &count(&parts[..=at]).to_string());
            }
        }
        self.questions
    }
}

/// A spreadsheet would read `1.2` as a number and `1-2` as a date.
fn joined(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}({inner})") }
}

impl Visit for Asker {
    fn block(&mut self, block: &Block) {
        match &block.kind {
            BlockKind::Container(own) if !is_posed(own, self.format) || (own.is_exercise() && !self.in_exercise) => {}
            BlockKind::Container(own) if let Some(list) = own.choices() => {
                self.ask(Expected::Choices(list.items.iter().map(|item| is_ticked(item)).collect()));
            }
            BlockKind::List(list) => self.list(list),
            _ => self.inside_block(block),
        }
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Answer(answer) if let Some(Key::Number { accepted, .. }) = answer.key => {
                self.ask(Expected::Number(accepted));
            }
            Inline::Styled(Style::Span(attrs), _) if attrs.has_class(Style::MARKS) => self.marks = attrs.marks(),
            Inline::Styled(style, _) if style.restriction().is_some_and(|role| !is_posed_role(&role, self.format)) => {}
            _ => self.inside_inline(inline),
        }
    }
}

fn is_ticked(item: &[Block]) -> bool {
    Answer::opening(item).is_some_and(|answer| matches!(answer.key, Some(Key::Tick(true))))
}

/// Fills in `{{< marks >}}`. Each format counts the exercises that it shows.
pub fn add_up_marks(lesson: &mut Lesson) {
    struct Totals(Vec<Inline>);

    impl VisitMut for Totals {
        fn inline(&mut self, inline: &mut Inline) {
            match inline {
                Inline::Styled(Style::Span(attrs), content) if attrs.has_class(Style::TOTAL_MARKS) => {
                    content.clone_from(&self.0);
                }
                _ => self.inside_inline(inline),
            }
        }
    }

    let _speaking = lesson.meta.language.speak();
    let mut totals = BTreeMap::<String, BTreeSet<Format>>::new();
    for format in Format::ALL {
        let total = exercises(lesson, format).iter().filter_map(Exercise::marks).fold(0.0, |sum, marks| sum + marks);
        totals.entry(decimal(&((total * 1e6).round() / 1e6).to_string())).or_default().insert(format);
    }
    let content = totals.into_iter().map(|(total, formats)| match formats.len() == Format::ALL.len() {
        true => Inline::Text(total),
        false => Inline::Styled(Style::Only(formats), vec![Inline::Text(total)]),
    });
    Totals(content.collect()).lesson(lesson);
}
