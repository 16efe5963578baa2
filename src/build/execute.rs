//! `--execute`: the one step that is not a function of the course's files. It only adds to them.

use rayon::prelude::*;

use super::{Member, Pass};
use crate::chunks::{self, Script};
use crate::memo::fingerprint;
use crate::source::{Diagnostics, Files};

impl Pass<'_> {
    /// Runs the lessons that lack current results. If there are any, returns the files as they
    /// are afterwards, with those results.
    pub(super) fn execute(&self, members: &[Member], diagnostics: &mut Diagnostics) -> Option<Files> {
        let scripts: Vec<&Script> = members.iter().filter_map(|member| member.prepared.unexecuted.as_ref()).collect();
        if scripts.is_empty() {
            return None;
        }
        self.progress.start("Running R", scripts.len());
        let files = self.files.refreshed();
        let run = |script: &Script| {
            let frozen = chunks::execute(script, files.root())?;
            files.assume(frozen.path.clone(), frozen.bytes.clone());
            if self.options.dry_run { Ok(()) } else { frozen.save(files.root()) }
        };
        // A failed run is repeated only once the lesson is saved with some change. Code that
        // writes a file and then fails would otherwise set off rebuilds without end.
        let run_once = |script: &&Script| {
            let key = fingerprint(&(&script.lesson, script.key()));
            let error = self.cache.runs.get_valid_or(key, Option::is_some, || run(script).err());
            self.progress.advance();
            error
        };
        diagnostics.extend(scripts.par_iter().with_max_len(1).filter_map(run_once).collect::<Vec<_>>());
        Some(files)
    }
}
