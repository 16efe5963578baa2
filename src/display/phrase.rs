//! A run of words, numbers and mathematics.

use super::{Notation, Rounded};
use crate::document::{Inline, Math};
use crate::language::{Stretch, Word, separator};
use crate::plot::Label;
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Words(String),
    /// Brackets, commas and the like, which a formula sets as mathematics.
    Sign(String),
    Number(Rounded),
    Math(Notation),
}

/// Joins anything that converts to a [`Phrase`].
macro_rules! phrase {
    ($($part:expr),* $(,)?) => { $crate::display::Phrase::default()$(.then($part))* };
}
pub(super) use phrase;

/// As `say!`, with anything in its slots that converts to a [`Phrase`].
macro_rules! sentence {
    ($word:ident $(, $slot:ident $(= $value:expr)?)* $(,)?) => {
        $crate::display::Phrase::saying(
            $crate::language::Word::$word,
            &[$((stringify!($slot), $crate::language::say!(@ $slot $(, $value)?).into())),*],
        )
    };
}
pub(super) use sentence;

impl From<Word> for Phrase {
    fn from(word: Word) -> Self {
        word.text().into()
    }
}

impl From<&str> for Phrase {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<Rounded> for Phrase {
    fn from(number: Rounded) -> Self {
        Self(vec![Part::Number(number)])
    }
}

impl From<Notation> for Phrase {
    fn from(math: Notation) -> Self {
        Self(vec![Part::Math(math)])
    }
}

impl Phrase {
    pub fn sign(sign: impl Into<String>) -> Self {
        Self(vec![Part::Sign(sign.into())])
    }

    /// A message with phrases in its slots.
    pub fn saying(word: Word, slots: &[(&'static str, Self)]) -> Self {
        word.around(Vec::new(), slots).into_iter().fold(Self::default(), |all, stretch| match stretch {
            Stretch::Words(words) => all.then(words),
            Stretch::Slot(phrase) => all.then(phrase),
        })
    }

    /// A cell that has no number.
    pub fn dash() -> Self {
        "–".into()
    }

    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    pub fn join(items: impl IntoIterator<Item = Self>, separator: &Self) -> Self {
        items.into_iter().reduce(|all, item| all.then(separator.clone()).then(item)).unwrap_or_default()
    }

    /// `(a, b, c)`
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::sign("(").then(Self::join(items, &Self::sign(separator()))).then(Self::sign(")"))
    }

    /// Whether it opens with its own `<` or `>`, and so takes no equals sign.
    pub fn is_bound(&self) -> bool {
        matches!(self.0.first(), Some(Part::Sign(sign)) if sign.starts_with(['<', '>']))
    }

    pub fn has_numbers(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Number(_)))
    }

    pub fn has_letters(&self) -> bool {
        self.plain().contains(char::is_alphabetic)
    }

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut Rounded> {
        self.0.iter_mut().filter_map(|part| if let Part::Number(number) = part { Some(number) } else { None })
    }

    pub fn inlines(&self, span: &Span) -> Vec<Inline> {
        let mut inlines = Vec::with_capacity(1);
        let mut add = |inline| match (inlines.last_mut(), inline) {
            (Some(Inline::Text(text)), Inline::Text(more)) => text.push_str(&more),
            (_, inline) => inlines.push(inline),
        };
        for part in &self.0 {
            match part {
                Part::Words(text) | Part::Sign(text) => add(Inline::text(text)),
                Part::Number(number) => number.inlines().into_iter().for_each(&mut add),
                Part::Math(math) => add(Inline::Math(Math::new(math.to_string(), false, span))),
            }
        }
        inlines
    }

    pub fn notation(&self) -> Notation {
        let parts = self.0.iter().map(|part| match part {
            Part::Words(words) => Notation::word(words),
            Part::Sign(sign) => {
                Notation::new(sign.replace('%', r"\%").replace('…', r"\ldots").replace('\u{a0}', r"\,"), sign)
            }
            Part::Number(number) => number.clone().into(),
            Part::Math(math) => math.clone(),
        });
        parts.fold(Notation::default(), Notation::then)
    }

    pub fn label(&self) -> Label {
        self.notation().label()
    }

    /// For alt text and the terminal, with no raised exponents.
    pub fn plain(&self) -> String {
        let part = |part: &Part| match part {
            Part::Words(text) | Part::Sign(text) => text.clone(),
            Part::Number(number) => number.ascii(),
            Part::Math(math) => math.plain(),
        };
        self.0.iter().map(part).collect::<String>().replace('\u{a0}', " ")
    }
}
