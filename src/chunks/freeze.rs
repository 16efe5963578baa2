//! Our own file of results, `_freeze/LESSON/notes.json`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::{Dependence, Figures, Missing, Results, Script};
use crate::source::{Bytes, CoursePath, Diagnostic, Files, ReadError};

pub const FOLDER: &str = "_freeze";
/// Version 2 added the inputs and the exit, and put the defaults and the working folder in the key.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// See [`Script::key`].
    key: String,
    #[serde(default)]
    inputs: Inputs,
    /// One for each request, up to any `exit`.
    outputs: Vec<String>,
    #[serde(default)]
    exit: Option<usize>,
    dependences: Vec<Dependence>,
    /// In base 64. One file can be replaced in one step, and a folder of them cannot.
    figures: BTreeMap<String, String>,
}

/// The file that a run has produced.
pub struct Frozen {
    pub path: CoursePath,
    pub bytes: Bytes,
}

impl Script {
    /// Stands for the code and its settings, and for nothing else in the lesson.
    /// It is stored, so what goes into it can change only with the file's version.
    pub fn key(&self) -> String {
        md5(serde_json::json!([self.first_key(), self.defaults, self.working_folder.as_str()]).to_string().as_bytes())
    }

    /// The key of version 1.
    fn first_key(&self) -> String {
        let code = self.requests.iter().map(|request| {
            serde_json::json!([request.engine, request.header, request.code.text().trim_end(), request.guarded])
        });
        let mut all = serde_json::json!([self.is_quarto(), self.settings, code.collect::<Vec<_>>()]);
        all.sort_all_objects();
        md5(all.to_string().as_bytes())
    }

    /// Quarto and R Markdown give chunks different defaults.
    pub(super) fn is_quarto(&self) -> bool {
        self.lesson.path().extension() != "rmd"
    }

    fn frozen_path(&self) -> CoursePath {
        let lesson = self.lesson.path();
        CoursePath::new(&format!("{FOLDER}/{}/{}/notes.json", lesson.parent(), lesson.stem())).unwrap_or_default()
    }
}

pub(super) fn md5(bytes: &[u8]) -> String {
    Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn load(script: &Script, files: &Files) -> Result<Results, Missing> {
    let path = script.frozen_path();
    let unreadable = || Missing::Unreadable(path.clone());
    let bytes = files
        .bytes(&path)
        .map_err(|error| if error == ReadError::Missing { Missing::NeverRun } else { unreadable() })?;
    let stored = serde_json::from_slice::<Stored>(&bytes).ok().filter(|stored| (1..=VERSION).contains(&stored.version));
    let Stored { version, key, inputs, outputs, exit, dependences, figures } = stored.ok_or_else(unreadable)?;
    if key != if version == 1 { script.first_key() } else { script.key() } {
        return Err(Missing::Stale(path));
    }
    if let Some(name) = inputs.changed(files) {
        return Err(Missing::Outdated(name.to_owned()));
    }
    let count = script.requests.len();
    let reached = exit.map_or(count, |exit| exit.saturating_add(1));
    if outputs.len() != reached || reached > count || dependences.iter().any(|used| used.user.max(used.origin) >= count)
    {
        return Err(unreadable());
    }
    let decode = |(name, text): (String, String)| Some((name, BASE64_STANDARD.decode(text).ok()?.into()));
    let figures = figures.into_iter().map(decode).collect::<Option<_>>().ok_or_else(unreadable)?;
    // Version 1 has no record of its inputs, but code without a quotation mark names none.
    let follow_data = version > 1 || !script.requests.iter().any(|request| request.code.text().contains(['"', '\'']));
    let outputs = outputs.into_iter().map(Some).collect();
    Ok(Results { outputs, dependences, exit, follow_data, figures: Figures::Stored(figures) })
}

impl Frozen {
    pub(super) fn new(
        script: &Script,
        inputs: Inputs,
        outputs: Vec<String>,
        dependences: Vec<Dependence>,
        figures: BTreeMap<String, Vec<u8>>,
    ) -> Self {
        let figures = figures.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes))).collect();
        let exit = outputs.len().checked_sub(1).filter(|_| outputs.len() < script.requests.len());
        let stored = Stored { version: VERSION, key: script.key(), inputs, outputs, exit, dependences, figures };
        let text = serde_json::to_string_pretty(&stored).expect("the keys are strings") + "\n";
        Self { path: script.frozen_path(), bytes: text.into_bytes().into() }
    }

    /// Replaces the earlier results in one step.
    pub fn save(&self, root: &Path) -> Result<(), Diagnostic> {
        let write = || -> io::Result<()> {
            let folder = self.path.parent().under(root);
            std::fs::create_dir_all(&folder)?;
            let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(&self.bytes)?;
            file.persist(self.path.under(root)).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| {
            Diagnostic::failure(format!("cannot write `{}`: {error}", self.path))
                .hint("check that the disk has room and that you may write in the course folder")
        })
    }
}
