//! Taking out of the tree, once, whatever an edition must not hold.

use std::collections::BTreeSet;

use time::Date;

use crate::document::{
    Attrs, Block, BlockKind, ChunkOptions, Edition, Format, Inline, Lesson, Math, Meta, Role, Style, Visit, VisitMut,
};

/// What students do not get from one lesson.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Withheld {
    /// The whole lesson is a draft.
    pub draft: bool,
    pub solutions: usize,
    pub instructor_notes: usize,
    pub speaker_notes: usize,
}

/// Removes what `edition` must not hold on the day `today`, and marks as private what only instructors get.
pub fn withhold(lesson: &mut Lesson, edition: Edition, today: Date) -> Withheld {
    let mut sieve = Sieve {
        edition,
        today: today.to_string(),
        show_solutions: lesson.meta.show_solutions,
        slides_only: lesson.meta.formats.keys().eq([&Format::Slides]),
        withheld: Withheld { draft: lesson.meta.draft, ..Withheld::default() },
        removed: Removed::default(),
    };
    if lesson.meta.draft && edition == Edition::Student {
        (lesson.meta, lesson.blocks) = (Meta { draft: true, ..Meta::default() }, Vec::new());
    }
    sieve.lesson(lesson);
    lesson.withheld_labels.append(&mut sieve.removed.0);
    sieve.withheld
}

struct Sieve {
    edition: Edition,
    /// As `2027-02-01`, which is how the reader writes a release date, so that the two compare as text.
    today: String,
    show_solutions: bool,
    slides_only: bool,
    withheld: Withheld,
    removed: Removed,
}

#[derive(PartialEq, Eq)]
enum Fate {
    Public,
    Private,
    Removed,
}

impl Sieve {
    fn fate(&mut self, role: &Role, attrs: &mut Attrs) -> Fate {
        let released = self.show_solutions || attrs.get("release").is_some_and(|date| *date <= *self.today);
        attrs.pairs.retain(|(key, _)| key != "release");
        let count = match role {
            Role::Hidden => return Fate::Removed,
            Role::Solution if !released => &mut self.withheld.solutions,
            Role::Instructor => &mut self.withheld.instructor_notes,
            Role::Notes if self.slides_only => &mut self.withheld.speaker_notes,
            _ => return Fate::Public,
        };
        *count += 1;
        if self.edition == Edition::Instructor { Fate::Private } else { Fate::Removed }
    }
}

impl VisitMut for Sieve {
    fn blocks(&mut self, blocks: &mut Vec<Block>) {
        blocks.retain_mut(|block| {
            if let BlockKind::Container(container) = &mut block.kind {
                let fate = self.fate(&container.role, &mut container.attrs);
                container.private |= fate == Fate::Private;
                if fate == Fate::Removed {
                    self.removed.block(block);
                    return false;
                }
            }
            self.inside_block(block);
            !matches!(&block.kind, BlockKind::Paragraph(content) | BlockKind::Plain(content) if content.is_empty())
        });
    }

    fn inlines(&mut self, inlines: &mut Vec<Inline>) {
        inlines.retain_mut(|inline| {
            if let Inline::Styled(style, _) = inline
                && let (Some(role), Style::Span(attrs)) = (style.restriction(), style)
            {
                match self.fate(&role, attrs) {
                    Fate::Removed => {
                        self.removed.inline(inline);
                        return false;
                    }
                    Fate::Private => attrs.classes.push(Style::PRIVATE.to_owned()),
                    Fate::Public => {}
                }
            }
            self.inside_inline(inline);
            // The mark of a footnote that was withheld whole would point at nothing.
            !matches!(inline, Inline::Footnote(blocks) if blocks.is_empty())
        });
    }
}

/// The labels in removed content.
#[derive(Default)]
struct Removed(BTreeSet<String>);

impl Visit for Removed {
    fn block(&mut self, block: &Block) {
        let label = |options: ChunkOptions| options.get("label").map(str::to_owned);
        self.0.extend(match &block.kind {
            BlockKind::Bayes(text) => label(ChunkOptions::of_body(text)),
            BlockKind::Chunk(chunk) => label(ChunkOptions::of(chunk)),
            other => other.id().map(str::to_owned),
        });
        self.inside_block(block);
    }

    fn inline(&mut self, inline: &Inline) {
        if let Inline::Styled(Style::Span(attrs), _) = inline {
            self.0.extend(attrs.id.clone());
        }
        self.inside_inline(inline);
    }

    fn math(&mut self, math: &Math) {
        self.0.extend(math.tex.split("\\label{").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.to_owned())));
    }
}
