//! Makes PDF and DOCX files on a thread of its own, so that they never hold up a page.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak, mpsc};

use super::events::Events;
use crate::build::{Printing, STACK_BYTES, Site};
use crate::source::{Bytes, Diagnostic};

pub struct Printer {
    queue: mpsc::Sender<Box<dyn FnOnce() + Send>>,
    round: Arc<AtomicUsize>,
}

/// Makes a file that a browser asks for, ahead of its turn.
pub fn print_now(printing: &Printing) -> Option<&Bytes> {
    own_thread().ok()?.install(|| printing.run())
}

/// A pool, so that Typst's parallel steps also stay off the threads that build pages, which may be waiting for the file.
fn own_thread() -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build()
}

impl Printer {
    pub fn new() -> Result<Self, Diagnostic> {
        let failure = |error: &dyn std::error::Error| Diagnostic::failure(format!("cannot start a thread: {error}"));
        let pool = own_thread().map_err(|error| failure(&error))?;
        // Rounds wait outside the pool. Its worker would take one up from inside Typst, and then wait for its own file.
        let (queue, rounds) = mpsc::channel();
        let feed = move || rounds.into_iter().for_each(|round| pool.install(round));
        std::thread::Builder::new().spawn(feed).map_err(|error| failure(&error))?;
        Ok(Self { queue, round: Arc::default() })
    }

    /// Drops the files of an earlier site that have not been begun.
    pub fn abandon(&self) -> usize {
        self.round.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub fn start(&self, site: &Site, events: &Events) {
        let (own, round, done) = (self.abandon(), self.round.clone(), events.on_printed());
        // Weak, so that files which a later edit has replaced are not kept waiting in memory.
        let pending: Vec<_> = site.pending().iter().map(Arc::downgrade).collect();
        if !pending.is_empty() {
            _ = self.queue.send(Box::new(move || {
                let current = pending.iter().take_while(|_| round.load(Ordering::Relaxed) == own);
                current.filter_map(Weak::upgrade).for_each(|printing| _ = printing.run());
                done();
            }));
        }
    }
}
