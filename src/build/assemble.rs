//! Joins lessons into one site: their order, the pages that they share and the course's resources.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::claims::{Claims, Owner};
use super::course::{TEMPLATES, is_private};
use super::finish::Finished;
use super::prepare::Numbered;
use super::site::{Content, Site, Summary};
use super::{Member, Pass, Step, formats};
use crate::document::{Format, plain_text};
use crate::memo::fingerprint;
use crate::render::{self, Entry, Neighbour, Place, Theme};
use crate::resolve::Index;
use crate::source::{self, Bytes, CoursePath, Diagnostic, Diagnostics};

pub const HOME: &str = "index.html";
const NOT_FOUND: &str = "404.html";

/// The templates in force, with the files that pages load.
pub struct Look {
    pub theme: Theme,
    pub id: u128,
    assets: Vec<(CoursePath, Bytes)>,
}

/// The home page, the page for a wrong address and the list of lessons.
pub type SharedFiles = [(CoursePath, Content); 3];

type Published<'a> = (&'a Member<'a>, &'a Numbered);

impl Pass<'_> {
    pub(super) fn assemble(&self, members: &[Member], diagnostics: &mut Diagnostics) -> Result<Site, Diagnostic> {
        let look = self.look().inspect_err(|_| report(members, &[], &[], diagnostics))?;
        let lessons: Vec<Published> =
            members.iter().filter_map(|member| Some((member, member.prepared.numbered.as_ref()?))).collect();
        let about = self.about(&lessons);
        let finished = self.finish_all(&lessons, &about, &look);
        report(members, &lessons, &finished, diagnostics);

        let mut claims = Claims::default();
        let mut uses = BTreeMap::new();
        for (&(_, numbered), finished) in lessons.iter().zip(&finished) {
            claim_outputs(numbered, finished, &mut claims);
            let resources: Vec<_> = finished.resources.iter().map(|resource| resource.output.clone()).collect();
            uses.extend(numbered.lesson.outputs.values().map(|page| (page.clone(), resources.clone())));
        }
        let mut assets = Vec::new();
        if self.wants_pages(&lessons) {
            assets = self.claim_shared(&lessons, &finished, &about, &look, &mut claims)?;
        }
        for resource in finished.iter().flat_map(|finished| &finished.resources) {
            claims.copy(&resource.output, &resource.bytes);
        }
        self.claim_resources(members, &mut claims, diagnostics)?;

        let built: BTreeMap<_, _> =
            lessons.iter().map(|(member, numbered)| (member.listed.name.as_str(), &numbered.built)).collect();
        let (files, summary) = (claims.settle(diagnostics), self.summary(members));
        Ok(Site { files, uses, assets, summary, lessons: serde_json::json!(built) })
    }

    fn look(&self) -> Result<Arc<Look>, Diagnostic> {
        let folder = CoursePath::new(TEMPLATES).unwrap_or_default();
        let mut overrides = BTreeMap::new();
        for path in source::list(self.files.root(), &folder, |_| true)? {
            let bytes = self.files.bytes(&path).map_err(|error| error.diagnostic(path.as_str(), None))?;
            overrides.extend(path.below(&folder).map(|name| (name, bytes)));
        }
        let id = fingerprint(&overrides);
        self.cache.themes.get_or(id, || {
            let theme = Theme::new(overrides)?;
            Ok(Arc::new(Look { assets: theme.assets()?, theme, id }))
        })
    }

    fn about(&self, lessons: &[Published]) -> render::Site {
        let settings = &self.course.settings;
        let home = lessons.iter().find(|(member, _)| member.listed.is_home());
        let home_title = || Some(plain_text(&home?.1.lesson.meta.title)).filter(|title| !title.is_empty());
        render::Site {
            title: settings.title.clone().or_else(home_title).unwrap_or_else(|| "Course notes".to_owned()),
            description: settings.description.clone().unwrap_or_default(),
            lang: settings.lang.clone().unwrap_or_default(),
            edition: self.options.edition,
        }
    }

    fn finish_all(&self, lessons: &[Published], about: &render::Site, look: &Arc<Look>) -> Vec<Step<Finished>> {
        let labels: Vec<_> = lessons.iter().map(|(_, numbered)| numbered.labels.clone()).collect();
        let index = Index::new(&self.course.content, &labels);
        let links: Vec<Option<Neighbour>> =
            lessons.iter().map(|lesson| lesson.1.entry.neighbour().filter(|_| is_in_sequence(lesson))).collect();
        self.progress.start("Writing", lessons.len());
        let finish = |(at, &lesson): (usize, &Published)| {
            let (previous, next) = (links[..at].iter().flatten().next_back(), links[at + 1..].iter().flatten().next());
            let in_sequence = |neighbour: Option<&Neighbour>| links[at].as_ref().and(neighbour).cloned();
            let place = Place { site: about, previous: in_sequence(previous), next: in_sequence(next) };
            let finished = self.finish(lesson, &index.answers(&lesson.1.labels), &place, look);
            self.progress.advance();
            finished
        };
        lessons.par_iter().enumerate().with_max_len(1).map(finish).collect()
    }

    /// False when `--format` asks for print alone, and no pages remain from an earlier build.
    fn wants_pages(&self, lessons: &[Published]) -> bool {
        let mut built = lessons.iter().flat_map(|(_, numbered)| numbered.lesson.outputs.keys());
        self.options.formats.is_empty() || built.any(|format| matches!(format, Format::Html | Format::Slides))
    }

    /// Claims the files that belong to no one lesson, and returns those that pages load at once.
    fn claim_shared(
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
        let home = finished.iter().find(|finished| finished.lesson.is_some());
        let key = fingerprint(&(home.map(|home| home.id), &entries, about, look.id));
        let [index, not_found, navigation] = self.cache.shared.get_or(key, || {
            let named = |name, page| (CoursePath::new(name).unwrap_or_default(), Content::text(page));
            let index = render::index(home.and_then(|home| home.lesson.as_deref()), &entries, about, &look.theme)?;
            let (path, script) = render::navigation(&entries);
            let not_found = render::not_found(about, &look.theme)?;
            Ok([named(HOME, index), named(NOT_FOUND, not_found), (path, Content::text(script))])
        })?;
        let mut loaded = vec![navigation];
        loaded.extend(look.assets.iter().map(|(path, bytes)| (path.clone(), Content::Ready(bytes.clone()))));
        let assets = loaded.iter().map(|(path, _)| path.clone()).collect();
        let (path, script) = render::search_index(finished.iter().map(|finished| finished.search.as_str()));
        for (path, content) in loaded.into_iter().chain([index, (path, Content::text(script))]) {
            claims.claim(path, content, Owner::Site);
        }
        claims.unless_claimed(not_found.0, not_found.1);
        Ok(assets)
    }

    /// Claims what `resources:` lists. A lesson's source may hold solutions, so it is never among them.
    fn claim_resources(
        &self,
        members: &[Member],
        claims: &mut Claims,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let patterns = &self.course.settings.resources;
        if patterns.0.is_empty() {
            return Ok(());
        }
        let lessons = self.course.lessons.iter().map(|listed| &listed.path);
        let includes = members.iter().flat_map(|member| &member.prepared.includes);
        let sources: HashSet<String> = lessons.chain(includes).map(CoursePath::folded).collect();
        let named = || patterns.inclusions().filter_map(|pattern| pattern.literal.as_ref());
        let is_open =
            |path: &CoursePath| !is_private(path) || named().flat_map(CoursePath::ancestors).any(|up| up == *path);
        let enter = |folder: &CoursePath| self.course.is_authored(folder) && is_open(folder);
        let paths = source::list(self.files.root(), &self.course.content, enter)?;
        for pattern in patterns.inclusions().filter(|pattern| pattern.literal.is_some()) {
            if !paths.iter().any(|path| pattern.matches(path)) {
                let message = format!("there is nothing to copy at `{}`", pattern.span.text());
                diagnostics
                    .push(Diagnostic::warning(&pattern.span, message).hint("name a file or folder among the lessons"));
            }
        }
        let is_resource =
            |path: &&CoursePath| patterns.selects(path) && is_open(path) && !sources.contains(&path.folded());
        for path in paths.iter().filter(is_resource) {
            match (self.files.bytes(path), path.below(&self.course.content)) {
                (Ok(bytes), Some(output)) => claims.copy(&output, &bytes),
                (Ok(_), None) => {}
                (Err(error), _) => diagnostics.push(error.diagnostic(path.as_str(), None)),
            }
        }
        Ok(())
    }

    fn summary(&self, members: &[Member]) -> Summary {
        let mut summary = Summary { edition: self.options.edition, ..Summary::default() };
        for member in members {
            let withheld = &member.prepared.withheld;
            summary.lessons += usize::from(member.prepared.numbered.is_some());
            summary.drafts += usize::from(withheld.draft);
            summary.solutions += withheld.solutions;
            summary.instructor_notes += withheld.instructor_notes;
            summary.speaker_notes += withheld.speaker_notes;
        }
        summary
    }
}

/// The home page and a course's own 404 page are in no list of lessons.
fn is_in_sequence((_, numbered): &Published) -> bool {
    numbered.lesson.outputs.get(&Format::Html).is_none_or(|path| ![HOME, NOT_FOUND].contains(&path.as_str()))
}

fn claim_outputs(numbered: &Numbered, finished: &Finished, claims: &mut Claims) {
    let lesson = &numbered.lesson;
    for (format, content) in &finished.files {
        let span =
            formats::output_file(lesson, *format).map_or_else(|| lesson.source.span(0..0), |named| named.1.clone());
        claims.claim(lesson.outputs[format].clone(), content.clone(), Owner::Lesson(span));
    }
}

/// Gives each lesson's diagnostics in course order, and within a file from top to bottom.
fn report(members: &[Member], lessons: &[Published], finished: &[Step<Finished>], diagnostics: &mut Diagnostics) {
    let mut finished = lessons.iter().zip(finished).peekable();
    for member in members {
        let later = finished.next_if(|((own, _), _)| own.listed.path == member.listed.path);
        let mut own = member.prepared.diagnostics.clone();
        own.extend(later.into_iter().flat_map(|(_, finished)| finished.diagnostics.clone()));
        own.sort_by_key(|diagnostic| {
            diagnostic.span.as_ref().map(|span| (span.source().path().clone(), span.range().start))
        });
        diagnostics.extend(own);
    }
}
