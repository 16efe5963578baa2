//! Relative addresses, so that the output works from `file://` and under any sub-path.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::document::{Format, Outputs, Target};
use crate::source::CoursePath;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const RESERVED_IN_FRAGMENT: &AsciiSet = &RESERVED.remove(b':');

/// The address of the file `to`, as written in the file `from`.
pub fn relative_url(from: &CoursePath, to: &CoursePath) -> String {
    let folder = from.parent();
    let shared = folder.parts().zip(to.parent().parts()).take_while(|(ours, theirs)| ours == theirs).count();
    let mut url = "../".repeat(folder.parts().count() - shared);
    for (index, part) in to.parts().skip(shared).enumerate() {
        if index > 0 {
            url.push('/');
        }
        url.extend(utf8_percent_encode(part, RESERVED));
    }
    url
}

/// Where a link in the file `from` leads. Another lesson is opened in `format` if it has that.
/// `None` when the link leads nowhere.
pub fn target_url(target: &Target, from: &CoursePath, format: Format) -> Option<String> {
    match target {
        Target::Url(url) | Target::Written(url) => Some(url.clone()),
        Target::Here(id) => Some(fragment(id)),
        Target::File(resource) => Some(relative_url(from, &resource.output)),
        Target::Lesson { outputs, id } => {
            let path = outputs.get(&format).or_else(|| main_output(outputs))?;
            Some(relative_url(from, path) + &id.as_deref().map(fragment).unwrap_or_default())
        }
        Target::Missing(_) => None,
    }
}

/// The file that stands for a lesson: its handout, or else the first format that it has.
pub fn main_output(outputs: &Outputs) -> Option<&CoursePath> {
    outputs.values().next()
}

pub(super) fn fragment(id: &str) -> String {
    format!("#{}", utf8_percent_encode(id, RESERVED_IN_FRAGMENT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_climb_only_as_far_as_they_must() {
        let url = |from, to| relative_url(&CoursePath::new(from).unwrap(), &CoursePath::new(to).unwrap());
        assert_eq!(url("a.html", "week1/b.html"), "week1/b.html");
        assert_eq!(url("week1/a.html", "week1/a.pdf"), "a.pdf");
        assert_eq!(url("unit/week1/a.html", "unit/week2/b.html"), "../week2/b.html");
        assert_eq!(url("week1/a.html", "week1"), "../week1");
        assert_eq!(url("a.html", "año #1?.html"), "a%C3%B1o%20%231%3F.html");
    }
}
