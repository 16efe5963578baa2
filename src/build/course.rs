//! Which files of a course are lessons, in what order and with what defaults.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::destination::{INSTRUCTOR_FOLDER, STUDENT_FOLDER};
use super::patterns::Pattern;
use super::settings::Settings;
use crate::markdown::Defaults;
use crate::memo::fingerprint;
use crate::source::{self, CoursePath, Diagnostic, Diagnostics, Files, ReadError, Source, nearest};

pub const CONTENT: &str = "content";
pub const TEMPLATES: &str = "templates";

/// Folders at the top of a course that is its own content folder, which hold no lessons.
const TOOL_FOLDERS: [&str; 7] =
    [STUDENT_FOLDER, INSTRUCTOR_FOLDER, TEMPLATES, crate::chunks::FOLDER, "node_modules", "renv", "packrat"];

/// Files about the repository rather than for students, in a course that is its own content folder.
const REPOSITORY_FILES: [&str; 7] =
    ["readme", "license", "licence", "changelog", "contributing", "code_of_conduct", "agents"];

pub struct Course {
    /// Empty when the course is its own content folder.
    pub content: CoursePath,
    pub settings: Settings,
    /// In course order. Some may turn out to be includes or drafts.
    pub lessons: Vec<Listed>,
    /// The Markdown files beside them that are hidden by their names or left out by the settings.
    pub unpublished: Vec<CoursePath>,
}

pub struct Listed {
    pub path: CoursePath,
    /// The path below the content folder, which the outputs mirror.
    pub name: CoursePath,
    pub part: Option<String>,
    /// The course lists it as a draft.
    pub draft: bool,
    pub defaults: Arc<Layer>,
}

/// The defaults of one folder, hashed once for all its lessons.
pub struct Layer {
    pub defaults: Defaults,
    pub id: u128,
}

impl Listed {
    pub fn is_home(&self) -> bool {
        self.name.parent().as_str().is_empty() && self.name.stem().eq_ignore_ascii_case("index")
    }
}

impl Course {
    pub fn open(files: &Files, diagnostics: &mut Diagnostics) -> Result<Self, Diagnostic> {
        let content = CoursePath::new(CONTENT).filter(|folder| folder.under(files.root()).is_dir()).unwrap_or_default();
        let mut course = Self { content, settings: Settings::default(), lessons: Vec::new(), unpublished: Vec::new() };
        let (mut defaults, is_book) = course.configure(files, diagnostics)?;
        let mut paths = source::list(files.root(), &course.content, |folder| course.may_hold_lessons(folder))?;
        paths.retain(is_markdown);
        course.check_names(&paths, diagnostics);
        (paths, course.unpublished) = paths.into_iter().partition(|path| course.admits(path));
        paths.sort_by_cached_key(|path| course.rank(path));
        if let Some(index) = paths.iter().find(|path| is_book && path.name().eq_ignore_ascii_case("index.Rmd")) {
            defaults = defaults.with_book_index(index, files);
        }
        let mut layers = Layers { files, top: Layer::new(defaults), folders: HashMap::new() };
        for path in paths {
            let defaults = layers.of(&path.parent(), diagnostics)?;
            course.lessons.push(course.listing(path, defaults));
        }
        if course.lessons.is_empty() && diagnostics.is_empty() && course.content.as_str().is_empty() {
            return Err(Diagnostic::failure(format!("there are no lessons in `{}`", files.root().display()))
                .hint("a lesson is a .md, .qmd or .Rmd file; `notes new FOLDER` starts a course"));
        }
        Ok(course)
    }

    /// Reads the course files, later ones overriding. Also says whether one was bookdown's.
    fn configure(&mut self, files: &Files, diagnostics: &mut Diagnostics) -> Result<(Defaults, bool), Diagnostic> {
        let (mut defaults, mut is_book) = (Defaults::default(), false);
        let mut folders = vec![CoursePath::default(), self.content.clone()];
        folders.dedup();
        for folder in folders {
            if let Some(source) = settings_file(files, &folder, "_bookdown")? {
                self.settings.read(&source, diagnostics)?;
                is_book = true;
            }
            for stem in ["_quarto", "_course"] {
                if let Some(source) = settings_file(files, &folder, stem)? {
                    self.settings.read(&source, diagnostics)?;
                    defaults = defaults.with_settings(&source, files, diagnostics);
                }
            }
        }
        Ok((defaults, is_book))
    }

    /// False for what tools have written, which is neither a lesson nor a resource.
    pub fn is_authored(&self, folder: &CoursePath) -> bool {
        !TOOL_FOLDERS.contains(&folder.as_str()) && !self.settings.foreign_outputs.contains(folder)
    }

    fn may_hold_lessons(&self, folder: &CoursePath) -> bool {
        self.is_authored(folder) && !is_private(folder)
    }

    fn place_in_order(&self, path: &CoursePath) -> Option<usize> {
        let path = &path.folded();
        let order = || self.settings.order.iter().map(|(pattern, _)| pattern);
        let named = order().position(|pattern| pattern.names(path));
        named.or_else(|| order().position(|pattern| !pattern.excludes && pattern.matches(path)))
    }

    fn listed(&self) -> impl Iterator<Item = &Pattern> {
        self.settings.render.0.iter().chain(self.settings.order.iter().map(|(pattern, _)| pattern))
    }

    /// Whether the course file names the file at this folded path as a lesson.
    pub fn names(&self, path: &str) -> bool {
        self.listed().any(|pattern| pattern.names(path))
    }

    fn admits(&self, path: &CoursePath) -> bool {
        let folded = path.folded();
        let about_repository = self.content.as_str().is_empty()
            && REPOSITORY_FILES.contains(&path.stem().to_lowercase().as_str())
            && !self.names(&folded);
        let in_book = !self.settings.order_limits || self.place_in_order(path).is_some() || folded == "index.rmd";
        let excluded = self.listed().any(|pattern| pattern.excludes && pattern.matches(&folded));
        self.settings.render.allows(path) && in_book && !excluded && !about_repository && !is_private(path)
    }

    /// The home page comes first, and then the listed lessons, as listed.
    /// The rest follow by name, with `2` before `10`.
    fn rank(&self, path: &CoursePath) -> impl Ord + use<> {
        let natural = |part: &str| {
            let bytes = part.to_lowercase().into_bytes();
            let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
            runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect::<Vec<u8>>()
        };
        let folders: Vec<_> = path.parent().parts().map(natural).collect();
        let listed = self.place_in_order(path).unwrap_or(usize::MAX);
        let opens_folder = path.stem().eq_ignore_ascii_case("index");
        let is_home = opens_folder && path.parent() == self.content;
        (
            !is_home,
            listed,
            self.settings.render.position(path),
            folders,
            !opens_folder,
            natural(path.stem()),
            path.clone(),
        )
    }

    fn listing(&self, path: CoursePath, defaults: Arc<Layer>) -> Listed {
        let name = path.below(&self.content).unwrap_or_else(|| path.clone());
        let part = match self.place_in_order(&path) {
            Some(place) => self.settings.order[place].1.clone(),
            None => name.parent().parts().next().map(str::to_owned),
        };
        Listed { draft: self.settings.drafts.selects(&path), path, name, part, defaults }
    }

    /// Warns of listed lessons that do not exist.
    fn check_names(&self, paths: &[CoursePath], diagnostics: &mut Diagnostics) {
        let Settings { render, order, drafts, .. } = &self.settings;
        let folded: HashSet<String> = paths.iter().map(CoursePath::folded).collect();
        for pattern in order.iter().map(|(pattern, _)| pattern).chain(render.inclusions()).chain(drafts.inclusions()) {
            let Some(name) = pattern.literal.as_ref().filter(|name| is_markdown(name)) else { continue };
            if !folded.contains(&name.folded()) {
                let hint = match nearest(name.as_str(), paths.iter().map(CoursePath::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "correct the name, or take it off the list".to_owned(),
                };
                diagnostics.push(Diagnostic::warning(&pattern.span, format!("there is no lesson `{name}`")).hint(hint));
            }
        }
    }
}

impl Layer {
    fn new(defaults: Defaults) -> Arc<Self> {
        Arc::new(Self { id: fingerprint(&defaults), defaults })
    }
}

/// Defaults by folder: each `_metadata.yml` overrides those above it.
struct Layers<'a> {
    files: &'a Files,
    top: Arc<Layer>,
    folders: HashMap<CoursePath, Arc<Layer>>,
}

impl Layers<'_> {
    fn of(&mut self, folder: &CoursePath, diagnostics: &mut Diagnostics) -> Result<Arc<Layer>, Diagnostic> {
        if let Some(layer) = self.folders.get(folder) {
            return Ok(layer.clone());
        }
        let above = if folder.as_str().is_empty() { self.top.clone() } else { self.of(&folder.parent(), diagnostics)? };
        let layer = match settings_file(self.files, folder, "_metadata")? {
            Some(source) => Layer::new(above.defaults.with_settings(&source, self.files, diagnostics)),
            None => above,
        };
        self.folders.insert(folder.clone(), layer.clone());
        Ok(layer)
    }
}

fn settings_file(files: &Files, folder: &CoursePath, stem: &str) -> Result<Option<Source>, Diagnostic> {
    let mut paths = ["yml", "yaml"].into_iter().filter_map(|extension| folder.join(&format!("{stem}.{extension}")));
    paths.find(|path| files.bytes(path) != Err(ReadError::Missing)).map(|path| files.source(&path, None)).transpose()
}

pub fn is_markdown(path: &CoursePath) -> bool {
    matches!(path.extension().as_str(), "md" | "qmd" | "rmd")
}

/// Whether the last part of `path` starts with `_` or `.`.
pub fn is_private(path: &CoursePath) -> bool {
    path.name().starts_with(['_', '.'])
}
