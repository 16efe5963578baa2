//! Finding the course of a lesson whose papers are asked for.

use std::path::{Path, PathBuf};

use super::course::{CONTENT, Course, course_of, is_markdown};
use super::destination::INSTRUCTOR_FOLDER;
use super::exam::Exam;
use super::options::today;
use super::{Builder, Options, Pass, Progress};
use crate::document::Edition;
use crate::publish::Contents;
use crate::source::{CoursePath, Diagnostic, Diagnostics};

pub struct Papers {
    pub contents: Contents,
    pub count: usize,
}

/// The course that a lesson belongs to, and the lesson's path in it. It does not depend on the working folder, since
/// the seeds come from that path.
fn locate(lesson: &Path) -> Result<(PathBuf, CoursePath), Diagnostic> {
    let missing = || {
        Diagnostic::failure(format!("there is no lesson `{}`", lesson.display()))
            .hint("give the path of its file, as in `notes papers content/exam.md`")
    };
    let file = lesson.canonicalize().ok().filter(|file| file.is_file()).ok_or_else(missing)?;
    let root = course_of(&file).or(file.parent()).ok_or_else(missing)?;
    let parts = file.strip_prefix(root).map_err(|_| missing())?.iter().map(|part| part.to_string_lossy());
    let path = CoursePath::new(&parts.collect::<Vec<_>>().join("/")).filter(is_markdown).ok_or_else(missing)?;
    Ok((root.to_path_buf(), path))
}

impl Builder {
    /// The builder for one lesson's papers, and that lesson. `options` give the output folder and the formats.
    pub fn for_papers(lesson: &Path, options: Options) -> Result<(Self, CoursePath), Diagnostic> {
        let (course, path) = locate(lesson)?;
        let name = CoursePath::new(CONTENT).and_then(|content| path.below(&content)).unwrap_or_else(|| path.clone());
        let usual = name.parent().under(&course.join(INSTRUCTOR_FOLDER)).join(format!("{}-papers", name.stem()));
        let output = options.output.clone().or(Some(usual));
        Ok((Self::new(Options { course, output, edition: Edition::Instructor, ..options })?, path))
    }

    /// `None` when there is an error.
    pub fn papers(&self, path: &CoursePath, progress: &dyn Progress, diagnostics: &mut Diagnostics) -> Option<Papers> {
        // What is wrong elsewhere in the course is for `notes build` to say, unless it is an error in the settings.
        let mut of_course = Diagnostics::new();
        let course = Course::open(&self.files, &self.options.profiles, &mut of_course);
        diagnostics.extend(of_course.into_iter().filter(Diagnostic::is_error));
        let course = course.and_then(|course| self.destination.spare(&course).map(|()| course));
        let course = course.map_err(|fault| diagnostics.push(fault)).ok()?;
        let Self { options, files, cache, .. } = self;
        let today = today(course.settings.time_zone.as_ref());
        let pass = Pass { options, files, cache, course: &course, today, progress };
        Exam::read(pass, &course.listed(path, files), diagnostics)?.papers(diagnostics)
    }
}
