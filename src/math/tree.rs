//! The typed form of a formula, which every writer reads.

use super::Row;

/// Atoms side by side.
pub type Run = Vec<Atom>;

#[derive(Clone, Debug)]
pub struct Atom {
    pub class: Class,
    /// The space that TeX puts before this atom, in eighteenths of an em.
    pub gap: u8,
    pub kind: Kind,
}

/// TeX's classes, which decide the spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Ordinary,
    Operator,
    Binary,
    Relation,
    Open,
    Close,
    Punctuation,
    Inner,
    /// Explicit space, which the spacing rules look through.
    Glue,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Letter(char, Face),
    /// Two or more letters that make one name, such as "log".
    Word(String, Face),
    Number(String, Face),
    Text(String, Face),
    Symbol(char),
    /// A sum, an integral or their kin.
    Large(char),
    /// In ems; it may be negative.
    Space(f32),
    Group(Run),
    Scripts(Box<Scripts>),
    Fraction {
        over: Run,
        under: Run,
        bar: bool,
    },
    Root {
        body: Run,
        index: Run,
    },
    /// Delimiters that grow with their body.
    Fenced {
        open: Option<char>,
        body: Run,
        close: Option<char>,
    },
    /// `\middle`: it grows with the fence around it.
    Middle(char),
    /// `\big` and its kin, with a height in ems.
    Big(char, f32),
    /// A combining character over the base.
    Accent {
        base: Run,
        mark: char,
        wide: bool,
    },
    /// A line, brace or arrow as wide as the base.
    Span {
        base: Run,
        mark: Option<char>,
        over: bool,
        label: Run,
    },
    /// An arrow as wide as its labels.
    Arrow {
        mark: char,
        over: Run,
        under: Run,
    },
    Table(Box<Table>),
    Styled(Style, Run),
    /// An unknown command, as written.
    Flaw(String),
}

#[derive(Clone, Debug)]
pub struct Scripts {
    pub base: Atom,
    pub sub: Run,
    pub sup: Run,
    /// Above and below the base rather than beside it.
    pub limits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Level(Level),
    /// Relative to the surrounding text.
    Scale(f32),
    Color([u8; 3]),
    Background([u8; 3]),
    Boxed,
    Cancel,
    /// Takes up its room unseen.
    Phantom,
    /// Takes up its height alone.
    Strut,
}

/// TeX's four styles, from the largest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Display,
    Text,
    Script,
    ScriptScript,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub family: Family,
    pub bold: bool,
    pub italic: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Serif,
    Sans,
    Mono,
    Script,
    Fraktur,
    DoubleStruck,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    /// One for each column.
    pub align: Vec<Align>,
    /// The columns with a rule before them. The number of columns stands for the right edge.
    pub column_rules: Vec<usize>,
    /// The same for rows.
    pub row_rules: Vec<usize>,
    /// Never empty.
    pub lines: Vec<Line>,
    pub numbering: Numbering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Displayed rows, whose columns meet in pairs.
    Display,
    /// Matrices, arrays and cases.
    Grid,
    /// In script size, as under a sum.
    Small,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// What LaTeX would number in an environment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Nothing,
    Whole,
    /// Each row has its own label and tag, and a number unless the environment is starred.
    Rows {
        starred: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// At most one for each column.
    pub cells: Vec<Run>,
    /// `\intertext`, which stands above the cells.
    pub prose: Run,
    /// Slides wait before showing this line.
    pub pause: bool,
    /// Here `numbered` only says that there was no `\nonumber`.
    pub row: Row,
}

impl Atom {
    pub fn new(class: Class, kind: Kind) -> Self {
        Self { class, gap: 0, kind }
    }

    pub fn ordinary(kind: Kind) -> Self {
        Self::new(Class::Ordinary, kind)
    }

    pub fn space(ems: f32) -> Self {
        Self::new(Class::Glue, Kind::Space(ems))
    }

    /// A run as one atom of the given class.
    pub fn group(class: Class, run: Run) -> Self {
        match <[Self; 1]>::try_from(run) {
            Ok([only]) => Self::new(class, only.kind),
            Err(run) => Self::new(class, Kind::Group(run)),
        }
    }

    /// What the scripts hang on, or else the atom's own kind.
    pub fn nucleus(&self) -> &Kind {
        match &self.kind {
            Kind::Scripts(scripts) => scripts.base.nucleus(),
            kind => kind,
        }
    }
}

impl Kind {
    pub fn scripted(base: &Atom, sub: &[Atom], sup: &[Atom], limits: bool) -> Self {
        Self::Scripts(Box::new(Scripts { base: base.clone(), sub: sub.to_vec(), sup: sup.to_vec(), limits }))
    }

    /// A single character, name or number, which looks the same in a display as in text.
    pub fn is_token(&self) -> bool {
        matches!(self, Self::Letter(..) | Self::Word(..) | Self::Number(..) | Self::Text(..) | Self::Symbol(_))
    }
}

impl Level {
    pub fn script(self) -> Self {
        if self <= Self::Text { Self::Script } else { Self::ScriptScript }
    }

    pub fn fraction(self) -> Self {
        if self == Self::Display { Self::Text } else { self.script() }
    }
}

impl Table {
    /// One centred line.
    pub fn single(run: Run, row: Row) -> Self {
        Self {
            layout: Layout::Display,
            align: vec![Align::Center],
            column_rules: Vec::new(),
            row_rules: Vec::new(),
            lines: vec![Line { cells: vec![run], row, ..Line::default() }],
            numbering: Numbering::Nothing,
        }
    }

    /// The only cell of a table that has no other.
    pub fn only_cell(&self) -> Option<&Run> {
        match &self.lines[..] {
            [Line { cells, prose, .. }] if cells.len() == 1 && prose.is_empty() => cells.first(),
            _ => None,
        }
    }
}

pub const PRIMES: [char; 4] = ['′', '″', '‴', '⁗'];

/// The combining form of an arrow or tilde that spans its base.
pub fn combining(mark: char, over: bool) -> char {
    match (mark, over) {
        ('←', true) => '\u{20d6}',
        ('↔', true) => '\u{20e1}',
        ('↼', true) => '\u{20d0}',
        ('⇀', true) => '\u{20d1}',
        (_, true) => '\u{20d7}',
        ('˜', false) => '\u{330}',
        ('←', false) => '\u{20ee}',
        ('↔', false) => '\u{34d}',
        (_, false) => '\u{20ef}',
    }
}
