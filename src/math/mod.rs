//! Macros, and one parsed formula written as MathML, Typst and OMML.

/// A parsed formula.
#[derive(Debug)]
pub struct Formula {
    tex: String,
}

/// The number beside one row of a formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub id: Option<String>,
    /// Without parentheses.
    pub text: String,
}

impl Formula {
    pub fn plain_text(&self) -> String {
        self.tex.clone()
    }
}
