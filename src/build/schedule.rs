//! `{{< schedule >}}`: the table of a course's lessons, with their dates and files.

use super::prepare::Prepared;
use super::shared::is_in_sequence;
use super::{Member, Pass};
use crate::document::{
    Align, Block, BlockKind, Cell, Edition, Format, Inline, Lesson, Link, Meta, Outputs, Style, Table, Target, Visit,
    VisitMut, plain_text,
};
use crate::language::{self, say};
use crate::render::{format_name, main_output};
use crate::resolve;
use crate::source::Span;

/// What a schedule says of one lesson.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row {
    part: Option<String>,
    date: String,
    title: String,
    subtitle: String,
    /// Empty until the lesson is released.
    outputs: Outputs,
}

impl Row {
    pub fn of(lesson: &Lesson) -> Self {
        Self { title: lesson.name(), outputs: lesson.outputs.clone(), ..Self::from_front_matter(&lesson.meta) }
    }

    /// For a lesson whose day has not come. Only its front matter speaks for it, less what students may not see.
    pub fn announcing(lesson: &Lesson, today: time::Date) -> Self {
        let meta = Meta { release: None, draft: false, ..lesson.meta.clone() };
        let mut front = Lesson { meta, blocks: Vec::new(), ..lesson.clone() };
        resolve::withhold(&mut front, Edition::Student, today);
        front.meta.release = lesson.meta.release;
        Self::from_front_matter(&front.meta)
    }

    fn from_front_matter(meta: &Meta) -> Self {
        let _speaking = meta.language.speak();
        let written = Some(plain_text(&meta.date)).filter(|date| !date.is_empty());
        let date = written.or_else(|| language::date(&meta.release?.to_string())).unwrap_or_default();
        Self { date, title: plain_text(&meta.title), subtitle: plain_text(&meta.subtitle), ..Self::default() }
    }
}

impl Pass<'_> {
    /// In course order. Empty when no lesson has a schedule.
    pub(super) fn schedule_rows(&self, members: &[Member]) -> Vec<Row> {
        if !members.iter().any(|member| member.prepared.has_schedule) {
            return Vec::new();
        }
        let row = |member: &Member| {
            let Prepared { numbered, announcement, .. } = &member.prepared.value;
            let row = match numbered {
                _ if member.prepared.has_schedule => return None,
                Some(numbered) => is_in_sequence(&(member, numbered)).then(|| Row::of(&numbered.lesson))?,
                None => announcement.clone().filter(|row| !row.title.is_empty())?,
            };
            Some(Row { part: member.listed.part.clone(), ..row })
        };
        members.iter().filter_map(row).collect()
    }
}

pub fn is_wanted(lesson: &Lesson) -> bool {
    struct Finder(bool);
    impl Visit for Finder {
        fn block(&mut self, block: &Block) {
            self.0 |= matches!(block.kind, BlockKind::Schedule { .. });
            self.inside_block(block);
        }
    }
    let mut finder = Finder(false);
    finder.blocks(&lesson.blocks);
    finder.0
}

pub fn fill(lesson: &mut Lesson, rows: &[Row]) {
    struct Filler<'a>(&'a [Row]);
    impl VisitMut for Filler<'_> {
        fn block(&mut self, block: &mut Block) {
            match block.kind {
                BlockKind::Schedule { unreleased } => {
                    let rows: Vec<_> = self.0.iter().filter(|row| unreleased || !row.outputs.is_empty()).collect();
                    block.kind = BlockKind::Table(table(&rows, &block.span));
                }
                _ => self.inside_block(block),
            }
        }
    }
    let _speaking = lesson.meta.language.speak();
    Filler(rows).blocks(&mut lesson.blocks);
}

/// A column that no lesson would fill is left out. A part is named on its first row.
fn table(rows: &[&Row], span: &Span) -> Table {
    let link = |text: &str, outputs: Outputs| {
        let target = Target::Lesson { outputs, id: None };
        let content = vec![Inline::text(text)];
        Inline::Link(Box::new(Link { content, target, title: String::new(), reference: false, span: span.clone() }))
    };
    let cells = |(at, row): (usize, &&Row)| {
        let part = row.part.iter().filter(|_| at == 0 || rows[at - 1].part != row.part);
        let is_shared = rows.iter().filter(|other| other.title == row.title).count() > 1;
        let name = if is_shared && !row.subtitle.is_empty() { &row.subtitle } else { &row.title };
        let others = row.outputs.iter().filter(|(_, path)| Some(*path) != main_output(&row.outputs));
        let files = others
            .map(|(format, path): (&Format, _)| vec![link(&format_name(*format), [(*format, path.clone())].into())]);
        [
            part.map(|part| Inline::Styled(Style::Strong, vec![Inline::text(part)])).collect(),
            Vec::from_iter((!row.date.is_empty()).then(|| Inline::text(row.date.replace(' ', "\u{a0}")))),
            vec![if row.outputs.is_empty() { Inline::text(name) } else { link(name, row.outputs.clone()) }],
            files.collect::<Vec<_>>().join(&Inline::text(", ")),
        ]
    };
    let body: Vec<[Vec<Inline>; 4]> = rows.iter().enumerate().map(cells).collect();
    let head = [say!(SchedulePart), say!(ScheduleDate), say!(ScheduleLesson), say!(PageOtherFormats)];
    let used = [0, 1, 2, 3].map(|column| column == 2 || body.iter().any(|row| !row[column].is_empty()));
    let row = |cells: [Vec<Inline>; 4]| -> Vec<Cell> {
        cells.into_iter().zip(used).filter(|(_, used)| *used).map(|(content, _)| Cell::plain(content, span)).collect()
    };
    let head = row(head.map(|word| vec![Inline::text(word)]));
    Table {
        align: vec![Align::Left; head.len()],
        head: vec![head],
        body: body.into_iter().map(row).collect(),
        ..Table::default()
    }
}
