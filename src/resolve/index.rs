//! The labels and pages of the whole site, and the part of them that one lesson uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::addresses::{self, Address};
use super::labels::{Label, Labels};
use crate::document::{Format, Outputs};
use crate::source::{CoursePath, nearest};

pub struct Index {
    content: CoursePath,
    lessons: Vec<Arc<Labels>>,
    /// The lessons that define each label, in course order.
    by_label: FxHashMap<String, Vec<usize>>,
    /// By the folded path of a source, or of an output as if it lay in the content folder.
    by_path: FxHashMap<String, (usize, Option<Format>)>,
}

/// The part of the index that one lesson uses.
#[derive(Debug, Default, Hash)]
pub struct Answers {
    pub(super) content: CoursePath,
    pub(super) labels: BTreeMap<String, Answer>,
    /// Those addresses that name a page or a place in one.
    pub(super) addresses: BTreeMap<String, Answer>,
}

#[derive(Debug, Hash)]
pub enum Answer {
    Found(Found),
    Withheld,
    /// With the label that was probably meant. For an address, the page exists but the id does not.
    Unknown(Option<String>),
}

#[derive(Debug, Hash)]
pub struct Found {
    /// `None` for a whole page.
    pub id: Option<String>,
    pub label: Label,
    /// The name and the files of the lesson that holds it, unless that is the one asking.
    pub elsewhere: Option<(String, Outputs)>,
    /// A second lesson with the same label.
    pub rival: Option<CoursePath>,
}

/// Past this many labels, looking for a near spelling would make a course with many faults slow.
const MAX_SUGGESTED_FROM: usize = 2000;

impl Index {
    /// `content` is the content folder, and `lessons` are in course order.
    pub fn new(content: &CoursePath, lessons: &[Arc<Labels>]) -> Self {
        let (mut by_label, mut by_path) = (FxHashMap::<String, Vec<usize>>::default(), FxHashMap::default());
        for (at, lesson) in lessons.iter().enumerate() {
            lesson.defined.keys().for_each(|id| by_label.entry(id.clone()).or_default().push(at));
            for (format, output) in &lesson.outputs {
                by_path.extend(content.join(output.as_str()).map(|path| (path.folded(), (at, Some(*format)))));
            }
            by_path.insert(lesson.path.folded(), (at, None));
        }
        // A link written for Quarto or bookdown may name the lesson by another of its endings.
        for (at, lesson) in lessons.iter().enumerate() {
            for ending in ["", ".html", ".md", ".qmd", ".rmd"] {
                let other = lesson.path.parent().join(&format!("{}{ending}", lesson.path.stem()));
                by_path.entry(other.unwrap_or_default().folded()).or_insert((at, None));
            }
        }
        Self { content: content.clone(), lessons: lessons.to_vec(), by_label, by_path }
    }

    pub fn answers(&self, lesson: &Labels) -> Answers {
        let addresses = lesson
            .wanted
            .addresses
            .iter()
            .filter_map(|written| Some((written.clone(), self.address(lesson, written)?)));
        let labels = lesson.wanted.labels.iter().map(|label| (label.clone(), self.label(lesson, label)));
        Answers { content: self.content.clone(), labels: labels.collect(), addresses: addresses.collect() }
    }

    fn label(&self, asking: &Labels, written: &str) -> Answer {
        let spellings = spellings(written);
        if let Some(found) = spellings.iter().find_map(|id| found(asking, asking, id)) {
            return Answer::Found(found);
        }
        if spellings.iter().any(|id| asking.withheld.contains(id)) {
            return Answer::Withheld;
        }
        let elsewhere = spellings.iter().find_map(|id| {
            let mut holders = self.by_label.get(id)?.iter().map(|at| &self.lessons[*at]);
            let first = found(asking, holders.next()?, id)?;
            Some(Found { rival: holders.next().map(|lesson| lesson.path.clone()), ..first })
        });
        elsewhere.map_or_else(|| unknown(asking, written), Answer::Found)
    }

    fn address(&self, asking: &Labels, written: &str) -> Option<Answer> {
        let Address::Local { path, id } = addresses::parse(written) else { return None };
        if path.is_empty() {
            let Some(id) = id else { return Some(Answer::Found(page(None))) };
            return Some(self.label(asking, &id));
        }
        let places = addresses::places(&path, &asking.path, &self.content);
        let home = |place: &CoursePath| self.by_path.get(&place.join("index")?.folded());
        let Some(&(at, format)) =
            places.iter().find_map(|place| self.by_path.get(&place.folded()).or_else(|| home(place)))
        else {
            let is_home = |place: &CoursePath| {
                place
                    .below(&self.content)
                    .map_or(*place == self.content, |rest| matches!(rest.as_str(), "" | "index.html"))
            };
            let outputs = Outputs::from([(Format::Html, CoursePath::new("index.html")?)]);
            return places.iter().any(is_home).then(|| Answer::Found(page(Some((String::new(), outputs)))));
        };
        let lesson = &self.lessons[at];
        let mut outputs = lesson.outputs.clone();
        outputs.retain(|own, _| format.is_none_or(|named| named == *own));
        let elsewhere = Some((lesson.name.clone(), outputs));
        Some(match id {
            None => Answer::Found(page(elsewhere)),
            Some(id) if lesson.withheld.contains(&id) => Answer::Withheld,
            Some(id) => match found(asking, lesson, &id) {
                Some(found) => Answer::Found(Found { elsewhere, ..found }),
                None => unknown(lesson, &id),
            },
        })
    }
}

fn page(elsewhere: Option<(String, Outputs)>) -> Found {
    Found { id: None, label: Label::default(), elsewhere, rival: None }
}

fn found(asking: &Labels, holder: &Labels, id: &str) -> Option<Found> {
    let label = holder.defined.get(id)?.clone();
    let elsewhere = (holder.path != asking.path).then(|| (holder.name.clone(), holder.outputs.clone()));
    Some(Found { id: Some(id.to_owned()), label, elsewhere, rival: None })
}

fn unknown(lesson: &Labels, id: &str) -> Answer {
    Answer::Unknown(nearest(id, lesson.defined.keys().take(MAX_SUGGESTED_FROM).map(String::as_str)).map(str::to_owned))
}

/// bookdown writes `fig:x` for what may be labelled `fig-x`, or just `x`.
fn spellings(label: &str) -> Vec<String> {
    let others = label
        .split_once(':')
        .map(|(prefix, rest)| [format!("{}-{rest}", prefix.replace("tab", "tbl")), rest.to_owned()]);
    [label.to_owned()].into_iter().chain(others.into_iter().flatten()).collect()
}
