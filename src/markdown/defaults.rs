//! What the course gives to every lesson: settings and macros.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::settings::{Settings, with_formats};
use super::yaml::{self, Node, Value};
use super::{front, text};
use crate::math::macros::Macros;
use crate::memo::fingerprint;
use crate::source::{CoursePath, Diagnostics, Files, ReadError, Source};

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub(super) settings: Settings,
    pub(super) macros: Arc<Macros>,
    /// The files that the macros came from, none of which is a lesson.
    pub(super) macro_files: Vec<CoursePath>,
    /// Stands for all of the above, which every lesson would otherwise hash again.
    fingerprint: u128,
}

impl Hash for Defaults {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

/// Where Quarto and R Markdown keep a TeX preamble, as text or as the names of files.
const PREAMBLES: [&str; 5] =
    ["header-includes", "include-in-header", "include-before-body", "includes.in_header", "includes.before_body"];

impl Defaults {
    /// These defaults, overridden by a YAML file such as `_course.yml` or `_metadata.yml`.
    pub fn with_settings(&self, source: &Source, files: &Files, diagnostics: &mut Diagnostics) -> Self {
        let layer = yaml::parse(&source.span(0..source.text().len())).map_err(|fault| diagnostics.push(fault)).ok();
        self.with_layer(layer, files, diagnostics).sealed()
    }

    /// These defaults, with what a bookdown book shares from its `index.Rmd`: its macros and its bibliography.
    pub fn with_book_index(&self, path: &CoursePath, files: &Files) -> Self {
        // The index is a lesson too, and its faults are reported when it is read as one.
        let ignored = &mut Vec::new();
        let Some(lesson) = super::read(path, self, files, ignored) else { return self.clone() };
        let mut layer = front::split(&lesson.source, ignored).and_then(|(layer, _)| layer);
        if let Some(Node { value: Value::Map(entries), .. }) = &mut layer {
            entries.retain(|(key, _)| {
                matches!(key.scalar(), Some("bibliography" | "csl" | "lang" | "site" | "papersize"))
            });
        }
        Self { settings: self.settings.with(layer), macros: lesson.meta.macros, ..self.clone() }.sealed()
    }

    fn sealed(self) -> Self {
        Self { fingerprint: fingerprint(&(&self.settings, &self.macros, &self.macro_files)), ..self }
    }

    pub(super) fn with_layer(&self, layer: Option<Node>, files: &Files, diagnostics: &mut Diagnostics) -> Self {
        let mut next = self.clone();
        for settings in layer.iter().flat_map(with_formats) {
            for item in PREAMBLES.iter().filter_map(|path| settings.lookup(path)).flat_map(Node::items) {
                // These are meant for another tool, so a file that is not there is no fault.
                next.take_macros(item.get("text").or(item.get("file")).unwrap_or(item), files, &mut Vec::new());
            }
        }
        for item in layer.iter().filter_map(|layer| layer.get("macros")).flat_map(Node::items) {
            next.take_macros(item, files, diagnostics);
            for (name, body) in item.entries().iter().filter_map(|(name, body)| name.scalar().zip(body.scalar())) {
                Arc::make_mut(&mut next.macros).insert(name, body);
            }
        }
        next.settings = self.settings.with(layer);
        next
    }

    /// `item` holds definitions, or names a file that does.
    fn take_macros(&mut self, item: &Node, files: &Files, diagnostics: &mut Diagnostics) {
        let Some(written) = item.scalar() else { return };
        if written.contains(['\\', '<', '\n']) {
            return Arc::make_mut(&mut self.macros).harvest(written);
        }
        let path = files
            .named(written, item.span.source().path())
            .ok_or_else(|| ReadError::Outside.diagnostic(written, Some(&item.span)));
        match path.and_then(|path| files.source(&path, Some(&item.span))) {
            Ok(source) => {
                Arc::make_mut(&mut self.macros).harvest(&text::without_html_comments(source.text()));
                self.macro_files.push(source.path().clone());
            }
            Err(fault) => diagnostics.push(fault),
        }
    }
}
