//! Files that nothing marks as drafts, but that the author plainly keeps from students.

use super::patterns::Pattern;
use crate::source::{CoursePath, Diagnostic, Ignored, Severity, words};

/// Each with the file, or the folder above it, that gives the reason.
#[derive(Clone, Hash)]
pub enum KeptBack {
    ByName(CoursePath),
    ByGit(CoursePath),
}

impl KeptBack {
    /// Why the lesson at `path` is withheld, unless one of `inclusions` asks for it in so many words.
    pub fn lesson(path: &CoursePath, inclusions: &[&Pattern], ignored: &mut Ignored) -> Option<Self> {
        let by_git = || {
            let (top, folded) = (ignored.find(path)?, path.folded());
            let names_it = |pattern: &&Pattern| {
                let is_inside = |named: &CoursePath| named.ancestors().any(|step| step.folded() == top.folded());
                pattern.matches(&folded) && pattern.literal.as_ref().is_some_and(is_inside)
            };
            (!inclusions.iter().any(names_it)).then_some(Self::ByGit(top))
        };
        Self::by_name(path, inclusions).or_else(by_git)
    }

    pub fn by_name(path: &CoursePath, inclusions: &[&Pattern]) -> Option<Self> {
        let is_marked = |step: &CoursePath| match step == path {
            true => sounds_private(step.stem()),
            false => sounds_private(step.name()) || is_staff(step.name()),
        };
        let (top, folded) = (path.ancestors().filter(is_marked).last()?, path.folded());
        let asks = |pattern: &&Pattern| {
            let written = pattern.span.text().trim_matches(['"', '\'']);
            let is_explicit =
                pattern.literal.as_ref().is_some_and(|named| named.ancestors().any(|up| up.folded() == top.folded()));
            pattern.matches(&folded) && (is_explicit || written.split(['/', '.']).any(sounds_private))
        };
        (!inclusions.iter().any(asks)).then_some(Self::ByName(top))
    }

    /// `key` is the list of the course file in which a name would publish it, and `content` that file's folder.
    pub fn warning(&self, key: &str, content: &CoursePath) -> Diagnostic {
        let (path, message) = match self {
            Self::ByName(path) => (path, format!("`{path}` is withheld, as its name marks it as private")),
            Self::ByGit(path) => (path, format!("`{path}` is withheld, as Git ignores it")),
        };
        let name = path.below(content).unwrap_or_else(|| path.clone());
        let file = content.join("_course.yml").unwrap_or_default();
        Diagnostic::new(Severity::Warning, None, message)
            .hint(format!("to publish it, name it in `{file}`: `{key}: [\"{name}\"]`"))
            .hint(format!("to withhold it without this warning: `drafts: [\"{name}\"]`"))
    }
}

const STAFF: &str = "instructor instructors teacher teachers lecturer marking";

/// As the name of a folder or a profile, such a word is a mark. A page of that name is about the staff.
pub fn is_staff(name: &str) -> bool {
    is_listed(STAFF, &name.to_lowercase())
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

/// Whether a name marks solutions, answers, a key or something private. `key-ideas` does not.
pub fn sounds_private(name: &str) -> bool {
    const MARKS: &str = "sol sols soln solns answers answerkey answerkeys private confidential unpublished rubric \
        rubrics markscheme solved lösung lösungen loesung loesungen musterlösung solución solucion soluciones solução \
        soluções soluzione soluzioni corrigé corrigés corrige oplossing oplossingen uitwerkingen respuestas gabarito";
    /// These count at the end of a name alone.
    const ENDINGS: &str = "key keys answer ans secret secrets";
    /// After one of these, a mark is a topic or is denied.
    const INNOCENT: &str =
        "no without analytic analytical numerical exact form approximate primary foreign public api ssh short";
    const STAFF_PAPERS: &str = "notes note guide guides only version copy manual edition scheme";
    const VERSIONS: &str = "final new old draft copy spring summer fall autumn winter exam midterm quiz hw";
    let all = words(name);
    let is_version = |word: &String| word.starts_with(char::is_numeric) || word.len() == 1 || is_listed(VERSIONS, word);
    all.iter().enumerate().any(|(at, word)| {
        let (before, after) = (at.checked_sub(1).map_or("", |at| &all[at]), &all[at + 1..]);
        let is_solution = ["solution", "solutions", "soln", "solns"].iter().any(|ending| {
            word.strip_suffix(ending).is_some_and(|start| !["re", "dis", "ab"].iter().any(|own| start.ends_with(own)))
        });
        let is_ending = is_listed(ENDINGS, word) && after.iter().all(is_version);
        let is_staffs = is_listed(STAFF, word)
            && after
                .first()
                .map_or(at > 0 && !is_listed("the your about", before), |next| is_listed(STAFF_PAPERS, next));
        let is_answer_key = word == "answer" && after.first().is_some_and(|next| next.starts_with("key"));
        (is_solution || is_listed(MARKS, word) || is_ending || is_staffs || is_answer_key)
            && !is_listed(INNOCENT, before)
    })
}
