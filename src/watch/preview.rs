//! What the browser is shown: the last good site, and the errors since.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::build::{Content, Site};
use crate::memo::{fingerprint, lock};
use crate::source::{CoursePath, Diagnostic};

#[derive(Default)]
pub struct Preview {
    view: Mutex<View>,
    changed: Condvar,
}

/// One consistent state. A request works on its own copy, so a rebuild cannot disturb it.
#[derive(Clone, Default)]
pub struct View {
    pub site: Option<Arc<Site>>,
    pub errors: Arc<str>,
}

impl Preview {
    /// Shows the errors among `diagnostics`, over `site` or else over the site already shown.
    pub fn show(&self, site: Option<Arc<Site>>, diagnostics: &[Diagnostic]) {
        let errors: Vec<_> = diagnostics.iter().filter(|fault| fault.is_error()).map(Diagnostic::to_string).collect();
        let mut view = lock(&self.view);
        *view = View { site: site.or_else(|| view.site.clone()), errors: errors.join("\n\n").into() };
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

impl View {
    pub fn file(&self, path: &CoursePath) -> Option<&Content> {
        self.site.as_ref()?.files.get(path)
    }

    /// Changes exactly when the page at `path`, or a file that it loads, does.
    pub fn version(&self, path: &CoursePath) -> String {
        let loaded =
            self.site.iter().flat_map(|site| site.assets.iter().chain(site.uses.get(path).into_iter().flatten()));
        let bytes: Vec<_> = loaded.chain([path]).map(|path| self.file(path).and_then(Content::ready)).collect();
        format!("{:x}", fingerprint(&bytes))
    }

    pub fn errors_version(&self) -> String {
        if self.errors.is_empty() { String::new() } else { format!("{:x}", fingerprint(&self.errors)) }
    }
}
