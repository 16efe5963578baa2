//! Lists of names.

use hayagriva::citationberg::taxonomy::{NameVariable, OtherTerm, Term};
use hayagriva::citationberg::{
    self, Affixes, DelimiterBehavior, DemoteNonDroppingParticle, LayoutRenderingElement as Element, NameAnd,
    NameAsSortOrder, NameForm, NameLabelPosition, NameOptions, NamePart, Names, TermForm, ToAffixes, ToFormatting,
};

use super::render::{Position, Renderer, dressed};
use crate::resolve::citations::rich::{Kind, Rich};
use crate::resolve::citations::work::Name;

/// How much of a given name must show, to tell two people apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Given {
    Initials,
    Whole,
}

impl<'a> Renderer<'a> {
    /// `model` says how they are written: `element` itself, or the one for which it stands in.
    pub fn names(&mut self, element: &'a Names, model: &'a Names) -> Rich {
        let mut lists = Vec::new();
        for &variable in &element.variable {
            if let Some(names) = self.note(variable.into(), self.entry.work.names.get(&variable.to_string())) {
                lists.push((variable, self.list(names, model), names.len()));
            }
        }
        let content = match element.substitute().filter(|_| lists.is_empty()) {
            Some(substitute) => {
                let content = self.substitute(&substitute.children, model).unwrap_or_default();
                self.as_author(content)
            }
            None => {
                let delimiter = element.delimiter(&self.name_options).to_owned();
                let labelled: Vec<Rich> = lists.into_iter().map(|list| self.labelled(list, model)).collect();
                Rich::joined(labelled, &delimiter)
            }
        };
        dressed(content, element.to_formatting(), &element.to_affixes())
    }

    /// The first of `elements` that gives anything. An author who is left out counts.
    fn substitute(&mut self, elements: &'a [Element], model: &'a Names) -> Option<Rich> {
        elements.iter().find_map(|element| {
            let (used, had_author) = (self.used.len(), self.author.is_some());
            let content = match element {
                Element::Choose(choose) => return self.substitute(self.chosen(choose), model),
                Element::Names(names) if names.children.is_empty() => self.names(names, model),
                _ => Rich::joined(self.parts(std::slice::from_ref(element)), ""),
            };
            (!content.is_empty() || self.author.is_some() != had_author).then(|| {
                self.found += 1;
                self.substituted.extend_from_slice(&self.used[used..]);
                content
            })
        })
    }

    /// Notes the first names, and gives what is to stand in their place.
    fn as_author(&mut self, content: Rich) -> Rich {
        if self.author.is_some() || content.is_empty() {
            return content;
        }
        self.author = Some(content.clone());
        self.occasion.instead_of_author.map_or(content, Rich::from)
    }

    fn labelled(&mut self, (variable, list, count): (NameVariable, Rich, usize), model: &Names) -> Rich {
        let list = self.as_author(list);
        match model.label().filter(|_| !list.is_empty() && !self.occasion.sorting) {
            Some((label, NameLabelPosition::BeforeName)) => {
                Rich::joined([self.label(variable.into(), label, count > 1), list], "")
            }
            Some((label, NameLabelPosition::AfterName)) => {
                Rich::joined([list, self.label(variable.into(), label, count > 1)], "")
            }
            None => list,
        }
    }

    pub fn list(&mut self, all: &'a [Name], model: &Names) -> Rich {
        let (plain, inherited) = (citationberg::Name::default(), self.name_options.apply(&model.options()));
        let element = model.name().unwrap_or(&plain);
        let options = element.options(&inherited);
        let known = if all.len() > 1 && all[all.len() - 1].is_others() { &all[..all.len() - 1] } else { all };
        let shown = &known[..self.shown(all.len(), &options).min(known.len())];
        if options.form == NameForm::Count {
            return shown.len().to_string().as_str().into();
        }
        if self.author.is_none() && self.authors_shown.is_empty() {
            self.authors_shown.extend(shown);
        }
        let is_inverted = |at: usize| match options.name_as_sort_order {
            _ if self.occasion.sorting => true,
            Some(NameAsSortOrder::All) => true,
            Some(NameAsSortOrder::First) => at == 0,
            None => false,
        };
        // What stands after `count` names and before "and" or "et al.".
        let pause = |behaviour, count: usize| match behaviour {
            DelimiterBehavior::Contextual if count > 1 => options.delimiter,
            DelimiterBehavior::AfterInvertedName
                if count > 0 && is_inverted(count - 1) && !shown[count - 1].given.is_empty() =>
            {
                options.delimiter
            }
            DelimiterBehavior::Always => options.delimiter,
            _ => " ",
        };
        let (locales, is_cut) = (&self.processor.locales, shown.len() < all.len());
        let and = options.and.filter(|_| !is_cut && !self.occasion.sorting);
        let mut list = Rich::default();
        for (at, name) in shown.iter().enumerate() {
            let before = match and.filter(|_| at + 1 == shown.len()) {
                Some(NameAnd::Symbol) => &format!("{}& ", pause(options.delimiter_precedes_last, at)),
                Some(NameAnd::Text) => {
                    &format!("{}{} ", pause(options.delimiter_precedes_last, at), locales.word(OtherTerm::And))
                }
                None => options.delimiter,
            };
            list = Rich::joined([list, self.name(name, element, &options, is_inverted(at))], before);
        }
        if options.et_al_use_last && shown.len() + 2 <= known.len() {
            let last = self.name(&known[known.len() - 1], element, &options, is_inverted(known.len()));
            list = Rich::joined([list, last], &format!("{}… ", options.delimiter));
        } else if is_cut && !list.is_empty() && !self.occasion.sorting {
            let et_al = model.et_al().copied().unwrap_or_default();
            let words = locales.term(Term::from(et_al.term), TermForm::Long, false).into();
            let words = dressed(words, et_al.formatting, &Affixes::default());
            list = Rich::joined([list, words], pause(options.delimiter_precedes_et_al, shown.len()));
        }
        dressed(list, element.formatting, &element.affixes)
    }

    /// How many of `count` names stand before "et al.".
    fn shown(&self, count: usize, options: &NameOptions) -> usize {
        let later = |option: Option<u32>| option.filter(|_| self.occasion.position != Position::First);
        let least = later(options.et_al_subsequent_min).or(options.et_al_min);
        match least.zip(later(options.et_al_subsequent_use_first).or(options.et_al_use_first)) {
            Some((least, first)) if count >= least as usize => (first as usize).max(self.entry.names_needed),
            _ => count,
        }
    }

    fn name(&self, name: &Name, element: &citationberg::Name, options: &NameOptions, inverted: bool) -> Rich {
        let settings = &self.processor.style.settings;
        let needed = self.entry.given_needed.get(name).copied();
        let given = match options.initialize_with.filter(|_| options.initialize && needed != Some(Given::Whole)) {
            Some(mark) => initials(&name.given, mark, settings.initialize_with_hyphen),
            None => name.given.clone(),
        };
        let part = |words: &[&str], part: Option<&NamePart>| {
            let text =
                words.iter().filter(|word| !word.is_empty()).copied().collect::<Vec<_>>().join(" ").replace("’ ", "’");
            match part {
                Some(part) => {
                    dressed(self.shaped(text.as_str().into(), part.text_case, false), part.formatting, &part.affixes)
                }
                None => Rich::of(&text, Kind::Protected),
            }
        };
        let (first, last) = (
            |words: &[&str]| part(words, element.name_part_given()),
            |words: &[&str]| part(words, element.name_part_family()),
        );
        let Name { family, dropping_particle, particle, suffix, .. } = name;
        let demotes = match settings.demote_non_dropping_particle {
            DemoteNonDroppingParticle::Never => false,
            DemoteNonDroppingParticle::SortOnly => self.occasion.sorting,
            DemoteNonDroppingParticle::DisplayAndSort => true,
        };
        let (parts, between) = match options.form {
            NameForm::Short if needed.is_none() => return last(&[particle, family]),
            _ if family.starts_with(|letter| letter >= '\u{2e80}') => ([last(&[family]), first(&[&name.given])], ""),
            NameForm::Long if inverted && demotes => {
                ([last(&[family]), first(&[&given, dropping_particle, particle])], options.sort_separator)
            }
            NameForm::Long if inverted => {
                ([last(&[particle, family]), first(&[&given, dropping_particle])], options.sort_separator)
            }
            _ => ([first(&[&given]), last(&[dropping_particle, particle, family])], " "),
        };
        Rich::joined(parts.into_iter().chain([suffix.as_str().into()]), between)
    }
}

/// "Jean-Paul A" as "J.-P. A.", if `mark` is ". ".
pub fn initials(given: &str, mark: &str, keep_hyphen: bool) -> String {
    let mut out = String::new();
    for piece in given.split_inclusive([' ', '.', '-', '\u{a0}']) {
        let word = piece.trim_end_matches([' ', '.', '-', '\u{a0}']);
        let after_hyphen = out.ends_with('-');
        match word.chars().next() {
            None => {}
            Some(first) if first.is_lowercase() && after_hyphen => {
                out = format!("{}{}", out.trim_end_matches('-'), &mark[mark.trim_end().len()..])
            }
            Some(first) if piece.ends_with('.') || word.len() == first.len_utf8() => out.extend([word, mark]),
            Some(first) if !first.is_lowercase() => out.extend([&word[..first.len_utf8()], mark]),
            Some(_) => out = format!("{} {word} ", out.trim_end()),
        }
        if piece.ends_with('-') && keep_hyphen {
            out = format!("{}-", out.trim_end());
        }
    }
    out.trim().to_owned()
}
