//! The results of R chunks: frozen by an earlier run, frozen by Quarto, or executed now.
//!
//! Only [`execute`] starts a program. Everything else reads files.

mod align;
mod freeze;
mod inputs;
mod knitr;
mod names;
mod process;
mod quarto;
mod rscript;
mod scan;
#[cfg(feature = "pdf")]
mod vector;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::{Bytes, CoursePath, Files, Snippet, Source, Span};

pub use freeze::{FOLDER, Frozen};
pub use knitr::{Failure, execute};
pub use process::interrupt;
pub use scan::inline_expressions;

/// The engine of Quarto's `` `{r} x` ``, whose value is text where that of `` `r x` `` is Markdown.
pub const ESCAPED_R: &str = "{r}";

/// All the code of one lesson, in the order in which it runs.
#[derive(Clone, Debug)]
pub struct Script {
    pub lesson: Source,
    pub requests: Vec<Request>,
    /// The front matter's `execute`, `knitr` and `params`.
    pub settings: serde_json::Value,
    /// Whether `echo` and its kin are on for a chunk that does not say.
    pub defaults: BTreeMap<&'static str, bool>,
    pub working_folder: CoursePath,
}

/// A chunk or an inline expression.
#[derive(Clone, Debug)]
pub struct Request {
    pub engine: String,
    /// What stands between a chunk's braces. `None` for an inline expression.
    pub header: Option<String>,
    pub code: Snippet,
    pub span: Span,
    /// It stands in something that an edition may withhold, such as a solution.
    pub guarded: bool,
}

pub struct Results {
    /// The Markdown of each request. `None` where Quarto did not take it for code.
    pub outputs: Vec<Option<String>>,
    pub dependences: Vec<Dependence>,
    /// The request that ended the lesson with `knit_exit()`.
    pub exit: Option<usize>,
    /// A change to a file that the code reads would have made these stale.
    pub follow_data: bool,
    figures: Figures,
}

/// A request used something that a guarded request made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependence {
    pub user: usize,
    pub origin: usize,
    pub name: String,
}

enum Figures {
    /// By the address that the Markdown gives.
    Stored(BTreeMap<String, Bytes>),
    /// In this folder of Quarto's.
    Beside(CoursePath),
}

/// Why a lesson has no results to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    NeverRun,
    Stale(CoursePath),
    /// The run read this file, which has changed since.
    Outdated(String),
    Unreadable(CoursePath),
    /// Quarto's file does not say whether an include's chunk is still as it was run.
    Unverifiable(CoursePath),
}

/// The results that match `script`: our own if they do, or else Quarto's. `content` is the content folder.
pub fn results(script: &Script, content: &CoursePath, files: &Files) -> Result<Results, Missing> {
    match freeze::load(script, files) {
        Err(Missing::NeverRun) => quarto::load(script, content, files),
        Err(own @ (Missing::Stale(_) | Missing::Unreadable(_))) => {
            quarto::load(script, content, files).map_err(|_| own)
        }
        // Quarto's are no newer than ours, so they too come from the old data.
        found => found,
    }
}

impl Results {
    /// True when these come from a run of ours, which watched what each request used. For
    /// Quarto's, the dependences are only those that the text of the code makes possible.
    pub fn are_own(&self) -> bool {
        matches!(self.figures, Figures::Stored(_))
    }

    /// The figure at an address in the Markdown, with its name among the lesson's figures.
    pub fn figure(&self, address: &str, files: &Files) -> Option<(String, Bytes)> {
        match &self.figures {
            Figures::Stored(figures) => Some((address.to_owned(), figures.get(address)?.clone())),
            Figures::Beside(folder) => {
                let address = percent_encoding::percent_decode_str(address).decode_utf8().ok()?;
                let (_, name) = address.split_once("_files/").filter(|(_, name)| !name.contains(".."))?;
                let bytes = files.bytes(&folder.join(name)?).ok()?;
                #[cfg(feature = "pdf")]
                if let Some(stem) = name.strip_suffix(".pdf") {
                    return Some((format!("{stem}.svg"), vector::to_svg(&bytes)?.into_bytes().into()));
                }
                Some((name.to_owned(), bytes))
            }
        }
    }
}

impl Missing {
    /// What to tell the author.
    pub fn hint(&self) -> String {
        let cause = match self {
            Self::NeverRun => String::new(),
            Self::Stale(path) => format!("the results in `{path}` are stale; "),
            Self::Outdated(name) => format!("the results are stale, as `{name}` has changed; "),
            Self::Unreadable(path) => format!("the results in `{path}` cannot be read; "),
            Self::Unverifiable(path) => format!("`{path}` does not record the included chunks, so it may be stale; "),
        };
        format!("{cause}`notes build --execute` runs the code with your own R and keeps the results")
    }
}
