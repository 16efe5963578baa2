//! File events and the preview server.

use crate::build::{Edition, Site};
use crate::publish::Contents;

/// What the output folder is to hold of `site`, as far as that has been made.
pub fn contents(site: &Site) -> Contents {
    Contents {
        files: site.files.iter().map(|(path, content)| (path.clone(), content.ready().cloned())).collect(),
        instructor: site.summary.edition == Edition::Instructor,
        lessons: site.lessons.clone(),
    }
}
