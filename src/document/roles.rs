//! The names of boxes, and how a restriction on a block is written on running text.

use super::{Attrs, Callout, Container, Number, Role, Style, Theorem};
use crate::language::{Word, say};

/// Each kind with the prefix of its labels, the class that marks it, and its name.
const THEOREMS: [(Theorem, &str, &str, Word); 11] = [
    (Theorem::Theorem, "thm", "theorem", Word::Theorem),
    (Theorem::Lemma, "lem", "lemma", Word::Lemma),
    (Theorem::Corollary, "cor", "corollary", Word::Corollary),
    (Theorem::Proposition, "prp", "proposition", Word::Proposition),
    (Theorem::Conjecture, "cnj", "conjecture", Word::Conjecture),
    (Theorem::Definition, "def", "definition", Word::Definition),
    (Theorem::Example, "exm", "example", Word::Example),
    (Theorem::Exercise, "exr", "exercise", Word::Exercise),
    (Theorem::Algorithm, "alg", "algorithm", Word::Algorithm),
    (Theorem::Remark, "rem", "remark", Word::Remark),
    (Theorem::Proof, "prf", "proof", Word::Proof),
];

impl Theorem {
    pub fn with_prefix(prefix: &str) -> Option<Self> {
        THEOREMS.iter().find(|(_, own, ..)| *own == prefix).map(|(kind, ..)| *kind)
    }

    /// From its class, in any case.
    pub fn named(name: &str) -> Option<Self> {
        THEOREMS.iter().find(|(.., own, _)| own.eq_ignore_ascii_case(name)).map(|(kind, ..)| *kind)
    }

    pub fn prefix(self) -> &'static str {
        THEOREMS[self as usize].1
    }

    pub fn class(self) -> &'static str {
        THEOREMS[self as usize].2
    }

    pub fn name(self) -> Word {
        THEOREMS[self as usize].3
    }
}

impl Callout {
    pub fn class(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Tip => "tip",
            Self::Important => "important",
            Self::Warning => "warning",
            Self::Caution => "caution",
        }
    }

    pub fn name(self) -> Word {
        match self {
            Self::Note => Word::Note,
            Self::Tip => Word::Tip,
            Self::Important => Word::Important,
            Self::Warning => Word::Warning,
            Self::Caution => Word::Caution,
        }
    }
}

impl Number {
    /// "Figure 2", or "(a)" for a part of a figure.
    pub fn text(&self) -> String {
        self.name.map_or_else(|| self.value.clone(), |name| say!(Numbered, name = name.text(), number = &self.value))
    }
}

/// The roles that keep content from someone, each with the class that a span uses for it.
const RESTRICTIONS: [(Role, &str); 4] =
    [(Role::Solution, "solution"), (Role::Instructor, "instructor"), (Role::Notes, "notes"), (Role::Hidden, "hidden")];

impl Container {
    /// The style that keeps running text from the same readers as this container is kept from.
    pub fn restriction(&self) -> Option<Style> {
        if let Role::Only(formats) = &self.role {
            return Some(Style::Only(formats.clone()));
        }
        let (_, class) = RESTRICTIONS.into_iter().find(|(role, _)| *role == self.role)?;
        Some(Style::Span(Box::new(Attrs { classes: vec![class.to_owned()], ..self.attrs.clone() })))
    }
}

impl Style {
    /// The class of a span that students do not get, as [`Container::private`] marks a block.
    pub const PRIVATE: &str = "private";

    /// The reverse of [`Container::restriction`].
    pub fn restriction(&self) -> Option<Role> {
        match self {
            Self::Only(formats) => Some(Role::Only(formats.clone())),
            Self::Span(attrs) => {
                RESTRICTIONS.into_iter().find(|(_, class)| attrs.has_class(class)).map(|(role, _)| role)
            }
            _ => None,
        }
    }
}
