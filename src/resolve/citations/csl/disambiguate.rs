//! Telling apart works that would be cited alike: by more names, by given names, and last by a letter after the year.

use std::collections::BTreeMap;

use hayagriva::citationberg::DisambiguationRule;

use super::Processor;
use super::names::{Given, initials};
use super::render::{Occasion, Renderer};
use crate::document::letters;
use crate::resolve::citations::work::Name;

/// Works that still read alike with this many names are told apart in another way.
const MOST_NAMES: usize = 12;

impl Processor<'_> {
    pub(super) fn disambiguate(&mut self) {
        let citation = &self.style.citation;
        let (rule, all) = (citation.givenname_disambiguation_rule, Vec::from_iter(0..self.entries.len()));
        if citation.disambiguate_add_givenname && rule != DisambiguationRule::ByCite {
            self.add_given_names(&all, rule);
        }
        for group in self.alike(&all) {
            if citation.disambiguate_add_names {
                self.add_names(&group);
            }
            for group in self.alike(&group).iter().filter(|_| citation.disambiguate_add_givenname) {
                self.add_given_names(group, rule);
            }
            for group in self.alike(&group) {
                for (place, at) in group.into_iter().enumerate() {
                    self.entries[at].year_suffix =
                        citation.disambiguate_add_year_suffix.then(|| letters(place as u64 + 1));
                    self.entries[at].is_ambiguous = !citation.disambiguate_add_year_suffix;
                }
            }
        }
    }

    /// The text of a bare citation, and the authors that it names.
    fn cited(&self, at: usize) -> (String, Vec<Name>) {
        let citation = &self.style.citation;
        let mut renderer = Renderer::new(self, &self.entries[at], &citation.name_options, Occasion::default());
        let text = renderer.parts(&citation.layout.elements).iter().map(|part| part.plain()).collect();
        (text, renderer.authors_shown.into_iter().cloned().collect())
    }

    /// The groups among `entries` whose citations read the same.
    fn alike(&self, entries: &[usize]) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<String, Vec<usize>>::new();
        entries.iter().for_each(|at| groups.entry(self.cited(*at).0).or_default().push(*at));
        groups.into_values().filter(|group| group.len() > 1).collect()
    }

    /// Each work gets the fewest names that set it apart from as many others as names can.
    fn add_names(&mut self, group: &[usize]) {
        let mut best: Vec<(usize, usize)> = vec![(group.len(), 0); group.len()];
        for count in 2..=MOST_NAMES {
            group.iter().for_each(|at| self.entries[*at].names_needed = count);
            let cited: Vec<_> = group.iter().map(|at| self.cited(*at)).collect();
            let by_given = self.style.citation.disambiguate_add_givenname
                && self.style.citation.givenname_disambiguation_rule.allows_multiple_names();
            for (own, best) in cited.iter().zip(&mut best) {
                let rivals = cited.iter().filter(|other| other.0 == own.0 && (!by_given || other.1 == own.1)).count();
                *best = (*best).min((rivals, count));
            }
        }
        group.iter().zip(best).for_each(|(at, (_, count))| self.entries[*at].names_needed = count);
    }

    fn add_given_names(&mut self, group: &[usize], rule: DisambiguationRule) {
        let most = if rule.allows_multiple_names() { usize::MAX } else { 1 };
        let named: Vec<Vec<Name>> = group.iter().map(|at| self.cited(*at).1.into_iter().take(most).collect()).collect();
        let short = |name: &Name| initials(&name.given, "", false);
        let spelt = |name: &Name| name.given.replace(['.', ' '], "");
        for (at, names) in group.iter().zip(&named) {
            for name in names {
                let is_namesake = |other: &&Name| {
                    (&other.family, &other.particle) == (&name.family, &name.particle) && spelt(other) != spelt(name)
                };
                let needs = |other: &Name| if short(other) == short(name) { Given::Whole } else { Given::Initials };
                let needed = named.iter().flatten().filter(is_namesake).map(needs).max();
                if let Some(needed) =
                    needed.filter(|needed| *needed == Given::Initials || rule.allows_full_first_names())
                {
                    self.entries[*at].given_needed.entry(name.clone()).or_insert(needed);
                }
            }
        }
    }
}
