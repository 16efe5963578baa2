//! Errors and warnings: a place, a cause and a cure.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// A blemish. The page marks the place and the build goes on.
    Warning,
    /// Anything that could make a number wrong or publish what is withheld.
    Error,
}

/// Boxed, so that a `Result` that may hold one stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    pub severity: Severity,
    pub message: String,
    /// `None` for a fault that is in no file, such as a full disk.
    pub span: Option<Span>,
    /// A few words under the span.
    pub label: String,
    /// Other places that take part, such as an earlier definition.
    pub related: Vec<(Span, String)>,
    /// What to do about it.
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn error(span: &Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(span), message)
    }

    pub fn warning(span: &Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(span), message)
    }

    /// An error that is in no file.
    pub fn failure(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message)
    }

    pub fn new(severity: Severity, span: Option<&Span>, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity,
            message: message.into(),
            span: span.cloned(),
            label: String::new(),
            related: Vec::new(),
            hints: Vec::new(),
        }))
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    pub fn related(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.0.related.push((span.clone(), label.into()));
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    /// For a cure of the form "did you mean `x`?": the word of the span that is nearest to it, and `x`.
    pub fn correction(&self) -> Option<(Span, &str)> {
        let asked = self.hints.iter().find_map(|hint| hint.strip_prefix("did you mean ")?.strip_suffix('?'))?;
        let meant = ["`", "\""].iter().find_map(|mark| asked.strip_prefix(mark)?.strip_suffix(mark))?;
        let span = self.span.as_ref()?;
        let quoted = self.message.split(['`', '"']).skip(1).step_by(2).filter(|word| span.text().contains(word));
        let words = span.text().split(|own: char| !own.is_alphanumeric() && !"_-./".contains(own));
        let candidates = quoted.chain(words).filter(|word| !word.is_empty() && *word != meant);
        Some((span.find(candidates.min_by_key(|word| strsim::osa_distance(word, meant))?), meant))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// Steps push onto this and carry on, so that one run reports every fault.
pub type Diagnostics = Vec<Diagnostic>;
