//! The one door through which a course's files enter.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CoursePath, Diagnostic, Source, Span};

pub type Bytes = Arc<[u8]>;

/// The files below one course folder.
#[derive(Debug)]
pub struct Files {
    root: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ReadError {
    Missing,
    /// The path is a link that leads out of the course.
    Outside,
    Other(String),
}

impl Files {
    pub fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()? })
    }

    pub fn bytes(&self, path: &CoursePath) -> Result<Bytes, ReadError> {
        let real = path.under(&self.root).canonicalize()?;
        if !real.starts_with(&self.root) {
            return Err(ReadError::Outside);
        }
        Ok(std::fs::read(real)?.into())
    }

    /// The text at `path`. `wanted_at` is the place that names the file, if any does.
    pub fn source(&self, path: &CoursePath, wanted_at: Option<&Span>) -> Result<Source, Diagnostic> {
        let bytes = self.bytes(path).map_err(|error| error.diagnostic(path.as_str(), wanted_at))?;
        Source::decode(path.clone(), &bytes, wanted_at.cloned())
    }
}

impl ReadError {
    /// An error about the file `name`, as the author wrote it at `wanted_at`.
    pub fn diagnostic(&self, name: &str, wanted_at: Option<&Span>) -> Diagnostic {
        let (message, hint) = match self {
            Self::Missing => (format!("there is no file `{name}`"), "check the spelling and the folder"),
            Self::Outside => (format!("`{name}` is outside the course"), "copy the file into the course folder"),
            Self::Other(cause) => {
                (format!("cannot read `{name}`: {cause}"), "check that it is a file that you may read")
            }
        };
        Diagnostic::new(super::Severity::Error, wanted_at, message).hint(hint)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Other(error.to_string()),
        }
    }
}
