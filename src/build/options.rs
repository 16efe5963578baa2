//! What a build is asked to do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::formats::Built;
use crate::document::{Edition, Format};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub course: PathBuf,
    /// `None` for the edition's own folder in the course.
    pub output: Option<PathBuf>,
    /// Empty to give each lesson the formats that it names.
    pub formats: BTreeSet<Format>,
    pub edition: Edition,
    /// Quarto's profiles, in place of those that the course makes active.
    pub profiles: Vec<String>,
    /// Warnings are errors.
    pub strict: bool,
    /// Chunks without current results are run.
    pub execute: bool,
    /// Their results are not kept in the course.
    pub dry_run: bool,
    /// Lessons keep what each output and inline value comes to, for an editor to show.
    pub annotate: bool,
    /// What the output folder holds of each lesson.
    pub earlier: BTreeMap<String, Built>,
}

/// Follows a build through its stages.
pub trait Progress: Sync {
    fn start(&self, stage: &'static str, steps: usize);
    fn advance(&self);
}

/// The day against which release dates are read: the only use that a build makes of the clock.
pub fn today(zone: Option<&jiff::tz::TimeZone>) -> time::Date {
    let now = jiff::Timestamp::now();
    let offset = zone.cloned().unwrap_or_else(jiff::tz::TimeZone::system).to_offset(now);
    let local = time::OffsetDateTime::from_unix_timestamp(now.as_second() + i64::from(offset.seconds()));
    local.map_or(time::Date::MIN, time::OffsetDateTime::date)
}
