//! Lists of file names and wildcards, read as Quarto reads `render:` and `resources:`.

use globset::{GlobBuilder, GlobMatcher};

use crate::source::{CoursePath, Diagnostic, Span};

/// One entry. It names files, or folders and all that they hold.
pub struct Pattern {
    /// Written with a leading `!`.
    pub excludes: bool,
    /// The path, when the entry has no wildcard.
    pub literal: Option<CoursePath>,
    pub span: Span,
    matcher: GlobMatcher,
}

#[derive(Default)]
pub struct Patterns(pub Vec<Pattern>);

impl Pattern {
    /// Reads `text` from the folder of the file that holds it. A wildcard or an exclusion
    /// applies at any depth, unless it starts with `/` or `./`.
    pub fn new(text: &str, span: Span) -> Result<Self, Diagnostic> {
        let (excludes, text) = text.strip_prefix('!').map_or((false, text), |rest| (true, rest));
        let folder = span.source().path().parent();
        let path = folder.join(text.trim_start_matches('/')).ok_or_else(|| {
            Diagnostic::error(&span, format!("`{text}` is outside the course")).hint("copy it into the course folder")
        })?;
        let is_wild = text.contains(['*', '?', '[', '{']);
        let anywhere = (is_wild || excludes) && !["/", "./", "../"].iter().any(|start| text.starts_with(start));
        let glob = if anywhere { folder.join(&format!("**/{text}")).unwrap_or_default() } else { path.clone() };
        let glob = GlobBuilder::new(&glob.folded()).literal_separator(true).build().map_err(|error| {
            Diagnostic::error(&span, format!("cannot read the pattern `{text}`: {}", error.kind()))
                .hint("write a file's name, a folder's name or a wildcard such as `data/*.csv`")
        })?;
        Ok(Self { excludes, literal: (!is_wild).then_some(path), span, matcher: glob.compile_matcher() })
    }

    pub fn matches(&self, path: &CoursePath) -> bool {
        self.literal.as_ref().is_some_and(|literal| literal.as_str().is_empty())
            || path.ancestors().any(|path| self.matcher.is_match(path.folded()))
    }

    /// Whether the entry spells out this very file or folder.
    pub fn names(&self, path: &CoursePath) -> bool {
        !self.excludes && self.literal.as_ref().is_some_and(|literal| literal.folded() == path.folded())
    }
}

impl Patterns {
    pub fn inclusions(&self) -> impl Iterator<Item = &Pattern> {
        self.0.iter().filter(|pattern| !pattern.excludes)
    }

    /// The place in the list of the first entry that includes `path`.
    pub fn position(&self, path: &CoursePath) -> Option<usize> {
        self.inclusions().position(|pattern| pattern.matches(path))
    }

    pub fn excludes(&self, path: &CoursePath) -> bool {
        self.0.iter().any(|pattern| pattern.excludes && pattern.matches(path))
    }

    pub fn selects(&self, path: &CoursePath) -> bool {
        self.position(path).is_some() && !self.excludes(path)
    }

    /// As [`Self::selects`], but a list that includes nothing stands for every file.
    pub fn allows(&self, path: &CoursePath) -> bool {
        (self.inclusions().next().is_none() || self.position(path).is_some()) && !self.excludes(path)
    }
}
