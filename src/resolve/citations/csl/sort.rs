//! The order of works, in the list and within a citation.

use std::cmp::Ordering;

use hayagriva::citationberg::taxonomy::Variable;
use hayagriva::citationberg::{InheritableNameOptions, LongShortForm, Names, Sort, SortDirection, SortKey};
use icu_collator::options::{AlternateHandling, CollatorOptions};
use icu_collator::{Collator, CollatorPreferences};

use super::render::{Occasion, Renderer};
use super::{Entry, Processor};
use crate::resolve::citations::work::Date;

impl Processor<'_> {
    /// Sorts `items` by the entries that they stand for. Ties keep their order.
    pub(super) fn sort<T>(
        &self,
        items: &mut Vec<T>,
        entry: impl Fn(&T) -> usize,
        sort: &Sort,
        options: &InheritableNameOptions,
    ) {
        let mut settings = CollatorOptions::default();
        settings.alternate_handling = Some(AlternateHandling::Shifted);
        let Ok(collator) = Collator::try_new(CollatorPreferences::default(), settings) else { return };
        let keys = |item: &T| -> Vec<_> {
            sort.keys.iter().map(|key| self.key(&self.entries[entry(item)], key, options)).collect()
        };
        let mut keyed: Vec<_> = items.drain(..).map(|item| (keys(&item), item)).collect();
        let compare = |((one, other), key): ((&Vec<String>, &Vec<String>), &SortKey)| {
            let words = one.iter().zip(other).map(|(one, other)| collator.compare(one, other));
            let order = words.fold(Ordering::Equal, Ordering::then).then(one.len().cmp(&other.len()));
            let order = if key.sort_direction() == SortDirection::Descending { order.reverse() } else { order };
            one.is_empty().cmp(&other.is_empty()).then(order)
        };
        keyed.sort_by(|one, other| {
            one.0.iter().zip(&other.0).zip(&sort.keys).map(compare).fold(Ordering::Equal, Ordering::then)
        });
        items.extend(keyed.into_iter().map(|(_, item)| item));
    }

    /// Its words, in lower case.
    fn key(&self, entry: &Entry, key: &SortKey, options: &InheritableNameOptions) -> Vec<String> {
        let mut renderer = Renderer::new(self, entry, options, Occasion { sorting: true, ..Occasion::default() });
        let text = match key {
            SortKey::MacroName { name, names_min, names_use_first, .. } => {
                renderer.name_options.et_al_min = names_min.or(renderer.name_options.et_al_min);
                renderer.name_options.et_al_use_first = names_use_first.or(renderer.name_options.et_al_use_first);
                renderer.group(self.macros.get(name.as_str()).copied().unwrap_or_default(), "").plain()
            }
            SortKey::Variable { variable: Variable::Name(variable), .. } => {
                renderer.name_options = InheritableNameOptions::default();
                let names = entry.work.names.get(&variable.to_string()).map_or(&[][..], Vec::as_slice);
                renderer.list(names, &Names::with_variables(Vec::new())).plain()
            }
            SortKey::Variable { variable: Variable::Date(variable), .. } => {
                match entry.work.dates.get(&variable.to_string()) {
                    Some(Date::Parts([year, month, day], _)) => format!("{year:04}{month:02}{day:02}"),
                    _ => String::new(),
                }
            }
            SortKey::Variable { variable, .. } => {
                renderer.value(*variable, LongShortForm::Long).unwrap_or_default().plain()
            }
        };
        let words = text
            .split(|letter: char| letter.is_whitespace() || ",'’[]".contains(letter))
            .filter(|word| !word.is_empty());
        words
            .map(|word| word.parse::<u32>().map_or_else(|_| word.to_lowercase(), |number| format!("{number:010}")))
            .collect()
    }
}
