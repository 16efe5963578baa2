//! File events and the preview server.

mod events;
mod preview;
mod server;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::build::{Builder, Edition, Outcome, Progress, STACK_BYTES, Site, Summary};
use crate::publish::{Changes, Contents, Folder};
use crate::source::{Diagnostic, Diagnostics};
use events::{Event, Events};
use preview::Preview;

pub use events::Stopper;

/// What the user is told while a course is watched.
pub trait Reporter: Send + Sync {
    fn progress(&self) -> Box<dyn Progress>;
    fn waiting_for_lock(&self);
    fn serving(&self, address: &str);
    fn rebuilt(&self, rebuild: &Rebuild);
}

/// A rebuild that changed the output or the diagnostics.
pub struct Rebuild<'a> {
    /// `None` when errors left the site as it was.
    pub published: Option<(Summary, Changes)>,
    pub diagnostics: &'a [Diagnostic],
    /// The diagnostics of the rebuild before.
    pub earlier: &'a [Diagnostic],
    pub elapsed: Duration,
}

pub struct Watch {
    builder: Builder,
    folder: Folder,
    events: Events,
    preview: Arc<Preview>,
    printer: Printer,
    /// The last site that had no error.
    site: Option<Arc<Site>>,
    /// From the last build, without those of printing and publishing.
    built: Diagnostics,
    reported: Option<Diagnostics>,
}

impl Watch {
    /// Starts to listen for changes, so that none is missed during the first build.
    pub fn new(mut builder: Builder) -> Result<Self, Diagnostic> {
        let folder = Folder::new(builder.output());
        builder.follow(folder.lessons());
        let events = Events::new(builder.root(), builder.output())?;
        let printer = Printer::new()?;
        Ok(Self {
            builder,
            folder,
            events,
            preview: Arc::default(),
            printer,
            site: None,
            built: Vec::new(),
            reported: None,
        })
    }

    pub fn stopper(&self) -> Stopper {
        self.events.stopper()
    }

    /// Serves on the first free port from `port` and keeps the output current, until stopped.
    pub fn run(mut self, port: u16, reporter: &dyn Reporter) -> Result<(), Diagnostic> {
        let address = server::start(port, self.preview.clone())?;
        let started = self.rebuild(reporter);
        if let Some(site) = &self.site {
            self.folder.check(&contents(site))?;
        }
        self.publish(started, reporter);
        reporter.serving(&address);
        loop {
            let started = match self.events.next() {
                Event::Stop => break,
                Event::Printed => Instant::now(),
                Event::Changed => self.rebuild(reporter),
                // A solution's release date may have come.
                Event::Idle if self.builder.is_new_day() => self.rebuild(reporter),
                Event::Idle => continue,
            };
            self.publish(started, reporter);
        }
        if let Some(site) = self.site.clone().filter(|_| !has_errors(&self.built)) {
            let started = Instant::now();
            self.printer.abandon();
            site.complete(&*reporter.progress());
            self.publish(started, reporter);
        }
        Ok(())
    }

    /// Builds and shows the result in the browser. Returns when it began.
    fn rebuild(&mut self, reporter: &dyn Reporter) -> Instant {
        let started = Instant::now();
        let Outcome { site, diagnostics } = rayon::scope(|_| self.builder.build(&*reporter.progress()));
        self.built = diagnostics;
        if let Some(site) = site.map(Arc::new) {
            self.preview.show(Some(site.clone()), &self.builder.review(site.print_diagnostics()));
            self.printer.start(&site, &self.events);
            self.site = Some(site);
        }
        started
    }

    /// Writes the output folder unless there are errors, and reports what is new.
    fn publish(&mut self, started: Instant, reporter: &dyn Reporter) {
        let mut diagnostics = self.built.clone();
        let site = self.site.as_ref().filter(|_| !has_errors(&diagnostics));
        diagnostics.extend(site.into_iter().flat_map(|site| site.print_diagnostics()));
        let mut diagnostics = self.builder.review(diagnostics);
        let published = site.filter(|_| !has_errors(&diagnostics)).and_then(|site| {
            let changes = self.folder.publish(&contents(site), || reporter.waiting_for_lock());
            Some((site.summary, changes.map_err(|error| diagnostics.push(error)).ok()?))
        });
        self.preview.show(None, &diagnostics);
        let changed = published.is_some_and(|(_, changes)| changes.written + changes.removed > 0);
        if changed || self.reported.as_ref() != Some(&diagnostics) {
            let earlier = self.reported.as_deref().unwrap_or_default();
            reporter.rebuilt(&Rebuild { published, diagnostics: &diagnostics, earlier, elapsed: started.elapsed() });
        }
        self.reported = Some(diagnostics);
    }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// Makes PDF and DOCX files on a thread of its own, so that they never hold up a page.
struct Printer {
    /// A pool, so that Typst's parallel steps also stay off the threads that build pages.
    pool: rayon::ThreadPool,
    round: Arc<AtomicUsize>,
}

impl Printer {
    fn new() -> Result<Self, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| Diagnostic::failure(format!("cannot start a thread: {error}")))?;
        Ok(Self { pool, round: Arc::default() })
    }

    /// Drops the files of an earlier site that have not been begun.
    fn abandon(&self) -> usize {
        self.round.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn start(&self, site: &Site, events: &Events) {
        let (own, round, done) = (self.abandon(), self.round.clone(), events.on_printed());
        // Weak, so that files which a later edit has replaced are not kept waiting in memory.
        let pending: Vec<_> = site.pending().iter().map(Arc::downgrade).collect();
        if !pending.is_empty() {
            self.pool.spawn(move || {
                let current = pending.iter().take_while(|_| round.load(Ordering::Relaxed) == own);
                current.filter_map(std::sync::Weak::upgrade).for_each(|printing| _ = printing.run());
                done();
            });
        }
    }
}

/// What the output folder is to hold of `site`, as far as that has been made.
pub fn contents(site: &Site) -> Contents {
    Contents {
        files: site.files.iter().map(|(path, content)| (path.clone(), content.ready().cloned())).collect(),
        instructor: site.summary.edition == Edition::Instructor,
        lessons: site.lessons.clone(),
    }
}
