//! The files that belong to no one lesson: styles, scripts, the home page and the book.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::assemble::Published;
use super::claims::{Claims, Owner};
use super::course::TEMPLATES;
use super::finish::Finished;
use super::site::Content;
use super::{Pass, Step, Unread};
use crate::document::Format;
use crate::memo::fingerprint;
use crate::render::{self, Entry, Theme};
use crate::source::{self, Bytes, CoursePath, Diagnostic, Diagnostics};

pub const HOME: &str = "index.html";
const NOT_FOUND: &str = "404.html";

/// The templates in force, with the files that pages load.
pub struct Look {
    pub theme: Theme,
    pub id: u128,
    assets: OnceLock<Result<Vec<(CoursePath, Bytes)>, Diagnostic>>,
}

impl Look {
    pub fn assets(&self) -> Result<&[(CoursePath, Bytes)], Diagnostic> {
        self.assets.get_or_init(|| self.theme.assets()).as_deref().map_err(Clone::clone)
    }
}

/// The home page, the page for a wrong address and the list of lessons.
pub type SharedFiles = [(CoursePath, Content); 3];

impl Pass<'_> {
    pub(super) fn look(&self, unread: &mut Unread, diagnostics: &mut Diagnostics) -> Result<Arc<Look>, Diagnostic> {
        let folder = CoursePath::new(TEMPLATES).unwrap_or_default();
        let mut overrides = BTreeMap::new();
        for path in source::list(self.files.root(), &folder, |_| true)? {
            let bytes = self.files.bytes(&path).map_err(|error| error.diagnostic(path.as_str(), None))?;
            overrides.extend(path.below(&folder).map(|name| (name, bytes)));
        }
        let brand = self.brand(&overrides, unread, diagnostics)?;
        let id = fingerprint(&(&overrides, &brand));
        self.cache.themes.get_or(id, || {
            let theme = Theme::new(overrides, brand)?;
            Ok(Arc::new(Look { assets: OnceLock::new(), theme, id }))
        })
    }

    /// Claims the files of the website, and returns those that pages load at once.
    pub(super) fn claim_shared(
        &self,
        lessons: &[Published],
        finished: &[Step<Finished>],
        about: &render::Site,
        look: &Look,
        claims: &mut Claims,
    ) -> Result<Vec<CoursePath>, Diagnostic> {
        let entry = |(member, numbered): &Published| {
            let mut entry = numbered.entry.clone();
            entry.part.clone_from(&member.listed.part);
            entry
        };
        let entries: Vec<Entry> = lessons.iter().filter(|lesson| is_in_sequence(lesson)).map(entry).collect();
        let entries: Vec<&Entry> = entries.iter().collect();
        let home = finished.iter().find(|finished| finished.is_home);
        let key = fingerprint(&(home.map(|home| home.id), &entries, about, look.id));
        let [index, not_found, navigation] = self.cache.shared.get_or(key, || {
            let named = |name, page| (CoursePath::new(name).unwrap_or_default(), Content::Ready(page));
            let index = render::index(home.and_then(|home| home.lesson.as_deref()), &entries, about, &look.theme)?;
            let (path, script) = render::navigation(&entries);
            let not_found = render::not_found(about, &look.theme)?;
            Ok([named(HOME, index), named(NOT_FOUND, not_found), (path, Content::Ready(script))])
        })?;
        let mut loaded = vec![navigation];
        loaded.extend(look.assets()?.iter().map(|(path, bytes)| (path.clone(), Content::Ready(bytes.clone()))));
        let assets = loaded.iter().map(|(path, _)| path.clone()).collect();
        let (path, script) = render::search_index(finished.iter().map(|finished| finished.search.as_str()));
        for (path, content) in loaded.into_iter().chain([(path, Content::Ready(script))]) {
            claims.claim(path, content, Owner::Site);
        }
        let homes = finished.iter().filter(|finished| finished.is_home).filter_map(|home| home.lesson.as_deref());
        for owner in homes.map(|home| Owner::of(home, Format::Html)).chain(home.is_none().then_some(Owner::Site)) {
            claims.claim(index.0.clone(), index.1.clone(), owner);
        }
        claims.unless_claimed(not_found.0, not_found.1);
        Ok(assets)
    }

    /// Where the book goes, if this build makes one.
    pub(super) fn book_path(&self) -> Option<&CoursePath> {
        let asked = &self.options.formats;
        self.course.settings.book.as_ref().filter(|_| asked.is_empty() || asked.contains(&Format::Pdf))
    }

    pub(super) fn claim_book(
        &self,
        finished: &[Step<Finished>],
        about: &render::Site,
        look: &Arc<Look>,
        claims: &mut Claims,
    ) {
        let Some(path) = self.book_path() else { return };
        let key = fingerprint(&(path, about, look.id, finished.iter().map(|finished| finished.id).collect::<Vec<_>>()));
        let book = self.cache.books.get_or(key, || {
            let lessons: Vec<_> = finished.iter().filter_map(|finished| finished.lesson.clone()).collect();
            let (path, about, look) = (path.clone(), about.clone(), look.clone());
            Content::later(move |diagnostics| {
                let lessons: Vec<_> = lessons.iter().map(Arc::as_ref).collect();
                render::pdf::book(&lessons, &path, &about, &look.theme, diagnostics)
            })
        });
        claims.claim(path.clone(), book, Owner::Site);
    }
}

/// The home page and a course's own 404 page are in no list of lessons.
pub fn is_in_sequence((_, numbered): &Published) -> bool {
    numbered.lesson.outputs.get(&Format::Html).is_none_or(|path| ![HOME, NOT_FOUND].contains(&path.as_str()))
}
