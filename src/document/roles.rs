//! The names of theorem-like blocks, and how a restriction on a block is written on running text.

use super::{Attrs, Container, Role, Style, Theorem};

/// Each kind with the prefix of its labels and its name.
const THEOREMS: [(Theorem, &str, &str); 11] = [
    (Theorem::Theorem, "thm", "Theorem"),
    (Theorem::Lemma, "lem", "Lemma"),
    (Theorem::Corollary, "cor", "Corollary"),
    (Theorem::Proposition, "prp", "Proposition"),
    (Theorem::Conjecture, "cnj", "Conjecture"),
    (Theorem::Definition, "def", "Definition"),
    (Theorem::Example, "exm", "Example"),
    (Theorem::Exercise, "exr", "Exercise"),
    (Theorem::Algorithm, "alg", "Algorithm"),
    (Theorem::Remark, "rem", "Remark"),
    (Theorem::Proof, "prf", "Proof"),
];

impl Theorem {
    pub fn with_prefix(prefix: &str) -> Option<Self> {
        THEOREMS.iter().find(|(_, own, _)| *own == prefix).map(|(kind, ..)| *kind)
    }

    /// In any case.
    pub fn named(name: &str) -> Option<Self> {
        THEOREMS.iter().find(|(.., own)| own.eq_ignore_ascii_case(name)).map(|(kind, ..)| *kind)
    }

    pub fn prefix(self) -> &'static str {
        THEOREMS[self as usize].1
    }

    pub fn title(self) -> &'static str {
        THEOREMS[self as usize].2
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
