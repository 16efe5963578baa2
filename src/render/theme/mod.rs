//! The files of `templates/`: embedded in the binary, and replaced one by one by a course's own.

mod brand;
mod bundle;
mod contrast;
mod palette;

use std::collections::{BTreeMap, BTreeSet};

use include_dir::Dir;
use tera::{Context, ErrorKind, Tera};

use crate::assets::{self, TEMPLATES};
use crate::source::{Bytes, CoursePath, Diagnostic, Severity, Source};

pub use brand::{Brand, FontFile, Logo, Typeface};
pub use palette::{ColorRole, Scheme};

/// The folder of the output that holds styles, scripts and fonts.
pub(super) const ASSETS: &str = "notes-assets";

const PAGES: [&str; 6] = ["base.html", "site.html", "handout.html", "slides.html", "index.html", "404.html"];

#[derive(Debug)]
pub struct Theme {
    overrides: BTreeMap<CoursePath, Bytes>,
    tera: Tera,
    pub(super) brand: Brand,
}

impl Theme {
    /// `overrides` holds the files of a course's `templates` folder, by their paths below it.
    pub fn new(mut overrides: BTreeMap<CoursePath, Bytes>, brand: Brand) -> Result<Self, Diagnostic> {
        overrides.extend(brand.files().into_iter().filter_map(|(name, bytes)| Some((CoursePath::new(&name)?, bytes))));
        let mut theme = Self { overrides, tera: Tera::new(), brand };
        let names = PAGES.map(str::to_owned).into_iter().chain(theme.names_in("partials"));
        let sources = names.map(|name| Ok((theme.source(&name)?, name))).collect::<Result<Vec<_>, Diagnostic>>()?;
        let added = theme.tera.add_raw_templates(sources.iter().map(|(source, name)| (name, source.text())));
        added.map_err(|error| theme.diagnostic(&error))?;
        Ok(theme)
    }

    /// The embedded files that a course may want to edit, by their names.
    pub fn editable() -> BTreeMap<&'static str, &'static str> {
        let (mut folders, mut files) = (vec![&TEMPLATES], BTreeMap::new());
        while let Some(folder) = folders.pop() {
            folders.extend(
                folder.dirs().filter(|inner| !["starter", "fonts"].iter().any(|name| inner.path().ends_with(name))),
            );
            files.extend(folder.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8())));
        }
        files.retain(|name, _| !name.ends_with(".d.ts") && !name.contains("/course-brand."));
        files
    }

    /// The course's file of this name, or else the embedded one.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        let own = CoursePath::new(name).and_then(|path| self.overrides.get(&path));
        own.map(|bytes| &**bytes).or_else(|| assets::file(name))
    }

    /// A text file, placed in `templates/` so that a diagnostic can point into it.
    pub fn source(&self, name: &str) -> Result<Source, Diagnostic> {
        let path = format!("templates/{name}");
        match CoursePath::new(&path).zip(self.file(name)) {
            Some((path, bytes)) => Source::decode(path, bytes, None),
            None => Err(Diagnostic::failure(format!("there is no file `{path}`"))),
        }
    }

    /// The names of the embedded and the course's files below `folder`, hidden ones aside.
    pub fn names_in(&self, folder: &str) -> BTreeSet<String> {
        let embedded = TEMPLATES.get_dir(folder).into_iter().flat_map(Dir::files);
        let embedded = embedded.filter_map(|file| CoursePath::new(file.path().to_str()?));
        let paths = embedded.chain(self.overrides.keys().cloned());
        let wanted = |path: &CoursePath| {
            path.as_str().strip_prefix(folder).is_some_and(|rest| rest.starts_with('/') && !rest.contains("/."))
        };
        paths.filter(wanted).map(|path| path.to_string()).collect()
    }

    /// The styles, scripts and fonts that pages load, by their paths in the output.
    pub fn assets(&self) -> Result<Vec<(CoursePath, Bytes)>, Diagnostic> {
        let mut assets = Vec::new();
        for page in ["handout", "slides"] {
            let style = bundle::style(self, &format!("styles/{page}.css"))?;
            let script = bundle::script(self, &format!("scripts/{page}.js"))?;
            assets.push((asset_path(&format!("{page}.css")), style.into_bytes().into()));
            assets.push((asset_path(&format!("{page}.js")), script.into_bytes().into()));
        }
        let fonts =
            self.names_in("fonts").into_iter().filter(|name| name.ends_with(".woff2") || name.ends_with(".txt"));
        let branded = self.brand.font_files.iter().map(|font| format!("fonts/{}", font.name));
        for name in fonts.chain(branded).chain(self.names_in("static")).collect::<BTreeSet<_>>() {
            assets.extend(self.file(&name).map(|bytes| (asset_path(&name), bytes.into())));
        }
        Ok(assets)
    }

    /// A style sheet with its imports in place, for a page that must stand alone.
    pub(super) fn style(&self, name: &str) -> Result<String, Diagnostic> {
        bundle::style(self, name)
    }

    pub(super) fn render(&self, template: &str, mut context: Context) -> Result<Bytes, Diagnostic> {
        context.insert("logo", &self.brand.logo_name());
        context.insert("logo_alt", self.brand.logo.as_ref().map_or("", |logo| &logo.alt));
        // Growing by doubling would copy a page several times, and keep up to twice its size.
        PAGE.with_borrow_mut(|page| {
            page.clear();
            self.tera.render_to(template, &context, &mut *page).map_err(|error| self.diagnostic(&error))?;
            Ok(page[..].into())
        })
    }

    fn diagnostic(&self, error: &tera::Error) -> Diagnostic {
        let diagnostic = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let span = self.source(report.filename()).ok().map(|source| source.span(report.span().range.clone()));
                Diagnostic::new(Severity::Error, span.as_ref(), format!("fault in a template: {}", report.message()))
            }
            _ => Diagnostic::failure(format!("fault in `templates/`: {error}")),
        };
        diagnostic.hint("correct the template, or delete it to use the built-in one")
    }
}

thread_local! {
    /// Where a page is put together.
    static PAGE: std::cell::RefCell<Vec<u8>> = const { std::cell::RefCell::new(Vec::new()) };
}

pub(super) fn asset_path(name: &str) -> CoursePath {
    CoursePath::new(&format!("{ASSETS}/{name}")).unwrap_or_default()
}
