//! What the text of code says about the names that it sets and uses.
//!
//! This errs towards finding a use, so it serves only where R could not be watched.

use std::collections::BTreeMap;

use super::{Dependence, Request, Script};

/// Each use of a name that a guarded request set last, among the requests that `concern` selects.
pub fn possible(script: &Script, concern: impl Fn(&Request) -> bool) -> Vec<Dependence> {
    let mut origins: BTreeMap<&str, usize> = BTreeMap::new();
    let mut found = listings(script);
    for (user, request) in script.requests.iter().enumerate().filter(|(_, request)| concern(request)) {
        for line in request.code.text().lines() {
            let (set, used): (Vec<_>, Vec<_>) = words(line).partition(Word::is_set);
            for word in used {
                let origin = origins.get(word.name).filter(|origin| **origin != user);
                found.extend(origin.map(|&origin| Dependence { user, origin, name: word.name.to_owned() }));
            }
            for word in set {
                // `x[1] <- 0` leaves the rest of `x` as it was, so it does not count as setting it.
                if request.guarded {
                    origins.insert(word.name, user)
                } else {
                    origins.remove(word.name)
                };
            }
            let changed = words(line).next().filter(|word| request.guarded && word.is_partly_set());
            origins.extend(changed.map(|word| (word.name, user)));
        }
    }
    found
}

/// Chunks that list a guarded chunk's code, through `ref.label` or `<<label>>`.
fn listings(script: &Script) -> Vec<Dependence> {
    let guarded =
        || script.requests.iter().enumerate().filter(|(_, request)| request.guarded && request.header.is_some());
    let mut found = Vec::new();
    for (user, request) in script.requests.iter().enumerate() {
        let lines = request.header.as_deref().into_iter().chain(request.code.text().lines());
        for line in lines
            .filter(|line| line.contains("ref.label") || line.contains("ref-label") || line.trim().starts_with("<<"))
        {
            let is_named = |origin: &Request| label(origin).is_some_and(|label| labels(line).any(|word| word == label));
            let listed = guarded().filter(|(_, origin)| line.contains("all_labels") || is_named(origin));
            found.extend(listed.map(|(origin, _)| Dependence { user, origin, name: "ref.label".to_owned() }));
        }
    }
    found
}

fn labels(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '"', '\'', '<', '>', '=', '(', ')', '[', ']']).filter(|word| !word.is_empty())
}

fn label(request: &Request) -> Option<&str> {
    let option = request.code.text().lines().find_map(|line| line.strip_prefix("#|")?.trim().strip_prefix("label:"));
    let header = request.header.as_deref()?;
    let named = labels(header).skip_while(|word| *word != "label").nth(1);
    option.and_then(|text| labels(text).next()).or(named).or_else(|| labels(header).nth(1))
}

/// Whether any code up to the request `user` has `name` as a value, and not only as a function to call.
pub fn is_used_as_value(script: &Script, user: usize, name: &str) -> bool {
    let public = script.requests[..user].iter().filter(|request| !request.guarded);
    let mut lines = public.chain(script.requests.get(user)).flat_map(|request| request.code.text().lines());
    lines.any(|line| words(line).any(|word| word.name == name && !word.after.starts_with('(')))
}

struct Word<'a> {
    name: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Word<'_> {
    fn is_set(&self) -> bool {
        let with_equals = self.before.is_empty() && self.after.starts_with('=') && !self.after.starts_with("==");
        let with_arrow = self.after.starts_with("<-") || self.after.starts_with("<<-") || self.before.ends_with("->");
        !self.before.ends_with('$') && (with_equals || with_arrow || self.after.starts_with("in "))
    }

    fn is_partly_set(&self) -> bool {
        self.after.starts_with(['[', '$']) && (self.after.contains("<-") || self.after.contains('='))
    }
}

fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let line = if line.trim_start().starts_with('#') { "" } else { line };
    let mut start = 0;
    line.split(|character: char| !character.is_alphanumeric() && !"._".contains(character)).filter_map(move |name| {
        let (before, after) = (&line[..start], &line[start + name.len()..]);
        start += name.len() + after.chars().next().map_or(0, char::len_utf8);
        let word = Word { name, before: before.trim(), after: after.trim_start() };
        name.starts_with(|first: char| first.is_alphabetic() || first == '.').then_some(word)
    })
}
