//! The files of `templates/`, as they were when the program was compiled.

use include_dir::{Dir, include_dir};

pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
