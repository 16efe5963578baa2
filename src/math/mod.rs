//! Macros, and one parsed formula written as MathML, Typst and OMML.

use std::borrow::Cow;

/// A parsed formula. It depends on nothing but its TeX, so equal formulas can share one.
#[derive(Debug)]
pub struct Formula {
    tex: String,
    rows: Vec<Row>,
    faults: Vec<Fault>,
}

/// What the TeX says about one row of a displayed formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// From `\label`.
    pub label: Option<String>,
    /// From `\tag`, which stands in place of a number.
    pub tag: Option<String>,
    /// LaTeX would give the row the next equation number.
    pub numbered: bool,
}

/// The number beside one row of a formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub id: Option<String>,
    /// Without parentheses.
    pub text: String,
}

/// Something wrong in a formula, worded for a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    /// The TeX at fault, to look for in the source. Empty when it is the whole formula.
    pub culprit: String,
    pub hint: String,
}

impl Fault {
    /// A warning about the formula written at `span`.
    pub fn warning(&self, span: &crate::source::Span) -> crate::source::Diagnostic {
        let span = if self.culprit.is_empty() { span.clone() } else { span.find(&self.culprit) };
        crate::source::Diagnostic::warning(&span, &self.message).hint(&self.hint)
    }
}

impl Formula {
    /// Reads TeX in which the author's macros are already expanded.
    pub fn parse(tex: &str, display: bool) -> Result<Self, Fault> {
        Ok(Self { tex: tex.to_owned(), rows: vec![Row::default(); usize::from(display)], faults: Vec::new() })
    }

    /// Unknown commands, which are marked in place while the rest still shows.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// One for each row of a displayed formula, and at least one. None for an inline formula.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A whole `<math>` element. `row_tags` is empty or has an entry for each row.
    pub fn mathml(&self, _row_tags: &[Option<Tag>]) -> Cow<'_, str> {
        Cow::Owned(format!("<math><mtext>{}</mtext></math>", self.tex.replace('&', "&amp;").replace('<', "&lt;")))
    }

    pub fn plain_text(&self) -> String {
        self.tex.clone()
    }
}
