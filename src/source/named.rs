//! The file that a setting or a block names.

use super::{CoursePath, Files};

impl Files {
    /// `name` as written in the file `from`: beside that file or, after a `/`, at the top of the course or of its
    /// content folder. `None` if it leads out of the course.
    pub fn named(&self, name: &str, from: &CoursePath) -> Option<CoursePath> {
        let Some(rest) = name.strip_prefix('/') else { return from.parent().join(name) };
        let places = [CoursePath::new(rest), CoursePath::new(&format!("content/{rest}"))];
        places.iter().flatten().find(|path| self.bytes(path).is_ok()).or(places[0].as_ref()).cloned()
    }
}
