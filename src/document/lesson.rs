//! A lesson, its settings and the files made from it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Block, Inline};
use crate::source::{CoursePath, Source, Span};

#[derive(Clone, Debug)]
pub struct Lesson {
    pub source: Source,
    pub meta: Meta,
    pub blocks: Vec<Block>,
    /// Every file that this lesson includes, at any depth.
    pub includes: Vec<CoursePath>,
    /// Labels that were removed with withheld content, so that naming one is a clear fault.
    pub withheld_labels: BTreeSet<String>,
    /// The files that this build makes from the lesson.
    pub outputs: Outputs,
}

/// Front matter, with the course's defaults applied.
#[derive(Clone, Debug, Default)]
pub struct Meta {
    pub title: Vec<Inline>,
    pub subtitle: Vec<Inline>,
    pub authors: Vec<Vec<Inline>>,
    pub date: Vec<Inline>,
    /// `description` or `abstract`.
    pub summary: Vec<Inline>,
    /// A BCP 47 tag.
    pub lang: String,
    /// The lesson's own `format:`. Empty when it names none.
    pub formats: BTreeMap<Format, FormatOptions>,
    pub draft: bool,
    pub show_solutions: bool,
    pub number_sections: bool,
    pub contents: bool,
    /// Lists on slides appear item by item.
    pub incremental: bool,
    pub paper: Paper,
    pub bibliography: Vec<(CoursePath, Span)>,
    /// A style's name, or the path of a `.csl` file.
    pub citation_style: Option<(String, Span)>,
}

#[derive(Clone, Debug, Default)]
pub struct FormatOptions {
    pub output_file: Option<(String, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    Html,
    Slides,
    Pdf,
    Docx,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Html, Self::Slides, Self::Pdf, Self::Docx];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    #[default]
    Student,
    Instructor,
}

/// Where each format of a lesson goes, below the output folder.
pub type Outputs = BTreeMap<Format, CoursePath>;
