//! Configuration, the pipeline and its cache.
//!
//! Every build runs the whole pipeline. A costly step is stored under the hash of its arguments,
//! with the files that it read, and is used again only while both are the same.

mod assemble;
mod audit;
mod brand;
mod claims;
mod class_lists;
mod copies;
mod course;
mod destination;
mod exam;
mod execute;
mod finish;
mod formats;
mod generators;
mod kept_back;
mod lenders;
mod listing;
mod members;
mod near_misses;
mod options;
mod papers;
mod patterns;
mod prepare;
mod private_names;
mod profiles;
mod project;
mod requests;
mod resources;
mod results;
mod schedule;
mod settings;
mod shared;
mod site;
mod splice;
mod survey;
mod variants;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::memo::{Errands, Memo, fingerprint};
use crate::publish::Folder;
use crate::source::{CoursePath, Diagnostic, Diagnostics, Files, Reads, Source};
use crate::{display, resolve};
use course::Course;
use members::Member;
use options::today;
use prepare::Prepared;

pub use crate::chunks::interrupt;
pub use crate::document::{Edition, Format};
pub use audit::Unread;
pub use course::{TEMPLATES, course_of};
pub use options::{Options, Progress};
pub use site::{Content, Printing, Site, Summary};
pub use survey::{Surveyed, Unsaved};

/// The stack of a thread that builds: room for the deepest nesting that the readers accept.
/// Untouched pages of a stack cost nothing.
pub const STACK_BYTES: usize = 64 << 20;

/// Only a step that runs asks for formulas and bibliographies. Sweeping those after every
/// rebuild would drop a large bibliography whenever a lesson that cites nothing was saved.
const STEPS_BETWEEN_SWEEPS: usize = 100;

/// The text of each template that a course may copy, by its path below `templates`.
pub fn built_in_templates() -> std::collections::BTreeMap<&'static str, &'static str> {
    crate::render::Theme::editable()
}

/// Builds one course, as often as asked.
pub struct Builder {
    options: Options,
    destination: destination::Destination,
    files: Files,
    cache: Cache,
    /// The time zone of the last build, and its day.
    built_on: Option<(Option<jiff::tz::TimeZone>, time::Date)>,
    unsaved: Unsaved,
    /// The lessons of the last build.
    surveyed: Vec<Surveyed>,
}

pub struct Outcome {
    /// `None` when there is an error.
    pub site: Option<Site>,
    pub diagnostics: Diagnostics,
}

#[derive(Default)]
struct Cache {
    prepared: Memo<Step<Prepared>>,
    includes: Memo<Step<Vec<CoursePath>>>,
    finished: Memo<Step<finish::Finished>>,
    themes: Memo<Result<Arc<shared::Look>, Diagnostic>>,
    shared: Memo<Result<shared::SharedFiles, Diagnostic>>,
    books: Memo<Content>,
    models: Memo<Arc<display::Cache>>,
    resolved: resolve::Cache,
    /// How many steps have run since `resolved` was swept.
    fresh_steps: AtomicUsize,
    runs: Memo<execute::Run>,
    /// Each with the text of the lesson that it began from.
    running: Errands<(Source, execute::Run)>,
}

type Step<T> = Arc<Recorded<T>>;

/// The result of a step that read files.
struct Recorded<T> {
    value: T,
    reads: Reads,
    /// Stands for the result in the keys of later steps.
    id: u128,
}

impl<T> std::ops::Deref for Recorded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// What the steps of one build share.
#[derive(Clone, Copy)]
struct Pass<'a> {
    options: &'a Options,
    files: &'a Files,
    cache: &'a Cache,
    course: &'a Course,
    today: time::Date,
    progress: &'a dyn Progress,
}

impl Builder {
    pub fn new(options: Options) -> Result<Self, Diagnostic> {
        rayon::spawn(resolve::warm_up);
        let files = Files::new(&options.course).ok().filter(|files| files.root().is_dir()).ok_or_else(|| {
            Diagnostic::failure(format!("there is no course folder `{}`", options.course.display()))
                .hint("name the folder that holds the lessons, or start one with `notes new FOLDER`")
        })?;
        let destination = destination::Destination::new(&options, files.root())?;
        let (cache, unsaved, surveyed) = Default::default();
        Ok(Self { options, destination, files, cache, built_on: None, unsaved, surveyed })
    }

    /// A builder of the same course for instructors, which runs no code. `None` if this is one.
    pub fn for_instructors(&self) -> Result<Option<Self>, Diagnostic> {
        let (course, edition) = (self.root().to_path_buf(), Edition::Instructor);
        let options = Options { course, edition, output: None, strict: false, execute: false, ..self.options.clone() };
        (self.options.edition != edition).then(|| Self::new(options)).transpose()
    }

    /// The course folder, with links resolved.
    pub fn root(&self) -> &Path {
        self.files.root()
    }

    /// The output folder, with links resolved.
    pub fn output(&self) -> &Path {
        self.destination.path()
    }

    /// The output folder. From now on, `--format` leaves in place what is current of the other formats there.
    pub fn folder(&mut self) -> Folder {
        let folder = Folder::new(self.destination.location());
        self.options.earlier = serde_json::from_value(folder.lessons()).unwrap_or_default();
        folder
    }

    /// Builds the course as it is now. PDF and DOCX files are left to be made when asked for.
    pub fn build(&mut self, progress: &dyn Progress) -> Outcome {
        self.files = self.files.refreshed();
        self.unsaved.iter().for_each(|(path, bytes)| self.files.assume(path.clone(), bytes.clone()));
        let mut diagnostics = Diagnostics::new();
        let site = self.run(progress, &mut diagnostics).map_err(|error| diagnostics.push(error)).ok();
        let diagnostics = self.review(diagnostics);
        Outcome { site: site.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics }
    }

    /// Whether a release date may have come since the last build.
    pub fn is_new_day(&self) -> bool {
        self.built_on.as_ref().is_some_and(|(zone, day)| today(zone.as_ref()) != *day)
    }

    /// Drops repeats, as from a file that many lessons include, and applies `--strict`.
    pub fn review(&self, mut diagnostics: Diagnostics) -> Diagnostics {
        let mut seen = HashSet::new();
        diagnostics.retain(|diagnostic| {
            let place = diagnostic.span.as_ref().map(|span| (span.source().path(), span.range()));
            seen.insert(fingerprint(&(&diagnostic.message, place)))
        });
        if self.options.strict {
            diagnostics.iter_mut().for_each(|diagnostic| diagnostic.severity = crate::source::Severity::Error);
        }
        diagnostics
    }

    fn run(&mut self, progress: &dyn Progress, diagnostics: &mut Diagnostics) -> Result<Site, Diagnostic> {
        let course = Course::open(&self.files, &self.options.profiles, diagnostics)?;
        self.destination.spare(&course)?;
        let today = today(course.settings.time_zone.as_ref());
        self.built_on = Some((course.settings.time_zone.clone(), today));
        let Self { options, files, cache, .. } = &*self;
        let pass = Pass { options, files, cache, course: &course, today, progress };
        let mut members = pass.members();
        let executed = pass.execute(&mut members, diagnostics);
        let site = Pass { files: executed.as_ref().unwrap_or(files), ..pass }.assemble(&members, diagnostics);
        cache.sweep();
        self.surveyed = members.into_iter().map(|member| Surveyed(member.prepared)).collect();
        site
    }
}

impl Pass<'_> {
    fn step<T>(&self, memo: &Memo<Step<T>>, key: u128, run: impl FnOnce(&Files) -> T) -> Step<T> {
        let record = || {
            self.cache.fresh_steps.fetch_add(1, Ordering::Relaxed);
            let (value, reads) = self.files.recording(run);
            Arc::new(Recorded { value, id: fingerprint(&(key, &reads)), reads })
        };
        memo.get_valid_or(key, |stored| stored.reads.hold(self.files), record)
    }
}

impl Cache {
    fn sweep(&self) {
        self.prepared.sweep();
        self.includes.sweep();
        self.finished.sweep();
        self.themes.sweep();
        self.shared.sweep();
        self.books.sweep();
        self.models.sweep();
        self.runs.sweep();
        if self.fresh_steps.load(Ordering::Relaxed) >= STEPS_BETWEEN_SWEEPS {
            self.fresh_steps.store(0, Ordering::Relaxed);
            self.resolved.sweep();
        }
    }
}
