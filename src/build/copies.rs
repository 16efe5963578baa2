//! Files that hold a lesson's text: backups, what a render leaves behind, and old renders.

use std::collections::HashMap;

use crate::source::CoursePath;

/// What Pandoc's formats are called in the names of the Markdown that Quarto keeps.
const FORMATS: &str = "html html4 html5 revealjs beamer pdf latex typst docx pptx odt rtf epub gfm commonmark markdown \
    plain context ipynb jats slidy slideous dzslides s5 asciidoc rst org man json native docbook";
/// The other words that come between a lesson's stem and `.md`.
const STAGES: [&str; 4] = ["knit", "utf8", "spin", "llms"];
const BACKUPS: [&str; 8] = ["bak", "backup", "orig", "old", "save", "swp", "tmp", "rej"];
const INTERMEDIATES: [&str; 10] =
    ["md", "markdown", "rmarkdown", "quarto_ipynb", "ipynb", "tex", "typ", "log", "aux", "toc"];
const RENDERS: [&str; 8] = ["html", "htm", "pdf", "docx", "pptx", "odt", "epub", "r"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copy {
    /// A backup or an intermediate, which holds the whole text.
    Source,
    /// A page, a handout or the extracted code.
    Render,
    /// One of a render's figures.
    Figure,
}

/// Something about each of the course's Markdown files, by folded path without the extension.
pub struct Originals<T>(HashMap<String, T>);

impl<'a, T> FromIterator<(&'a CoursePath, T)> for Originals<T> {
    fn from_iter<I: IntoIterator<Item = (&'a CoursePath, T)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, value)| (without_extension(&path.folded()).to_owned(), value)).collect())
    }
}

impl<T> Originals<T> {
    /// What kind of copy `path` is, and what is known of its original.
    pub fn of(&self, path: &CoursePath) -> Option<(Copy, &T)> {
        let in_folder = |folder: CoursePath| {
            let folded = folder.folded();
            let kinds = [("_files", Copy::Figure), ("_cache", Copy::Source)];
            kinds.into_iter().find_map(|(ending, kind)| Some((kind, self.0.get(folded.strip_suffix(ending)?)?)))
        };
        let (folded, extension) = (path.folded(), path.extension());
        let kind = match extension.as_str() {
            own if RENDERS.contains(&own) => Some(Copy::Render),
            own => (INTERMEDIATES.contains(&own) || BACKUPS.contains(&own)).then_some(Copy::Source),
        };
        let stem = without_extension(&folded);
        let stems = [stem, stem.trim_end_matches("-slides"), stem.trim_end_matches(".nb")];
        let beside = kind.and_then(|kind| Some((kind, stems.into_iter().find_map(|stem| self.0.get(stem))?)));
        beside.or_else(|| path.parent().ancestors().find_map(in_folder))
    }

    /// Whether `path` is named as Quarto names what it keeps of one of these, as in `exam-html.md`.
    pub fn has_kept_markdown(&self, path: &CoursePath) -> bool {
        let folded = path.folded();
        let parts = folded.strip_suffix(".md").and_then(|name| name.rsplit_once('-'));
        parts.is_some_and(|(stem, format)| is_format(format) && self.0.contains_key(stem))
    }
}

/// Whether the name alone shows a copy of a lesson, as `exam.html.md` and `exam.qmd~` do.
pub fn is_copy_by_name(path: &CoursePath) -> bool {
    let name = path.name().to_lowercase();
    let is_markdown = |part: &str| {
        ["md", "qmd", "rmd"].contains(&part.split(|next: char| !next.is_alphabetic()).next().unwrap_or_default())
    };
    match name.split('.').collect::<Vec<_>>()[..] {
        [_, .., stage, "md"] => is_format(stage) || STAGES.contains(&stage) || is_markdown(stage),
        [.., "md" | "qmd" | "rmd"] => false,
        [_, ref endings @ ..] => endings.iter().any(|ending| is_markdown(ending)) && !name.contains(".md5"),
        [] => false,
    }
}

fn is_format(word: &str) -> bool {
    FORMATS.split(' ').any(|format| format == word)
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}
