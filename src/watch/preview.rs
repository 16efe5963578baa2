//! What the browser is shown: the last good site of each edition, and what has been reported since.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;

use crate::build::{Content, Site};
use crate::memo::{fingerprint, lock};
use crate::source::{CoursePath, Diagnostic};

/// The folder of addresses under which the instructor edition is served, beside the students'.
pub const INSTRUCTOR: &str = ".notes-instructor";

#[derive(Default)]
pub struct Preview {
    view: Mutex<View>,
    changed: Condvar,
}

/// One consistent state. A request works on its own copy, so a rebuild cannot disturb it.
#[derive(Clone, Default)]
pub struct View {
    pub site: Option<Arc<Site>>,
    /// Built only if `site` is the students' and withholds something. It is never written anywhere.
    pub instructors: Option<Arc<Site>>,
    pub news: News,
}

/// What the page's script shows over the page.
#[derive(Clone, Default, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    pub errors: Arc<str>,
    pub warnings: Arc<[String]>,
    /// The faults that only the instructor edition has.
    pub private_faults: Arc<[String]>,
    pub is_building: bool,
    pub has_instructors: bool,
}

impl Preview {
    pub fn update(&self, change: impl FnOnce(&mut View)) {
        let mut view = lock(&self.view);
        change(&mut view);
        view.news.has_instructors = view.instructors.is_some();
        self.changed.notify_all();
    }

    pub fn view(&self) -> View {
        lock(&self.view).clone()
    }

    /// The view, as soon as it is no longer `known`, or else after `patience`.
    pub fn wait(&self, patience: Duration, known: impl Fn(&View) -> bool) -> View {
        let waited = self.changed.wait_timeout_while(lock(&self.view), patience, |view| known(view));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}

impl News {
    /// Ends the build that was under way.
    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|fault| fault.is_error());
        self.errors = errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n").into();
        self.warnings = warnings.iter().map(ToString::to_string).collect();
        self.is_building = false;
    }

    pub fn version(&self) -> String {
        format!("{:x}", fingerprint(self))
    }
}

impl View {
    /// The edition that an address asks for, and the path in it. Where nothing is withheld, the two are the same.
    fn edition(&self, address: &CoursePath) -> (Option<&Site>, CoursePath) {
        match CoursePath::new(INSTRUCTOR).and_then(|folder| address.below(&folder)) {
            Some(path) => (self.instructors.as_deref().or(self.site.as_deref()), path),
            None => (self.site.as_deref(), address.clone()),
        }
    }

    pub fn file(&self, address: &CoursePath) -> Option<&Content> {
        let (site, path) = self.edition(address);
        site?.files.get(&path)
    }

    /// Changes exactly when the page at `address`, or a file that it loads, does.
    pub fn version(&self, address: &CoursePath) -> String {
        let (site, path) = self.edition(address);
        let bytes = site.map(|site| {
            let loaded = site.assets.iter().chain(site.uses.get(&path).into_iter().flatten()).chain([&path]);
            loaded.map(|path| site.files.get(path).and_then(Content::ready)).collect::<Vec<_>>()
        });
        format!("{:x}", fingerprint(&bytes))
    }
}
