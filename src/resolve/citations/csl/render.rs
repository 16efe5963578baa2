//! One work, through the elements of a layout.

use hayagriva::citationberg::taxonomy::{
    Locator, NumberOrPageVariable, NumberVariable, StandardVariable, Term, Variable,
};
use hayagriva::citationberg::{
    Affixes, Choose, ChooseBranch, FontStyle, FontVariant, FontWeight, Formatting, InheritableNameOptions,
    LabelPluralize, LayoutRenderingElement as Element, LongShortForm, TestPosition, Text, TextCase, TextDecoration,
    TextTarget, ToAffixes, ToFormatting, VariablelessLabel, VerticalAlign,
};

use super::numbers::{is_numeric, is_plural};
use super::{Entry, Processor};
use crate::document::Style;
use crate::resolve::citations::rich::{Kind, Rich};
use crate::resolve::citations::work::Name;

/// A style whose macros call one another without end, or too often, renders nothing further.
const DEEPEST: usize = 60;
const MOST_STEPS: usize = 50_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Position {
    #[default]
    First,
    Subsequent,
    /// The same work as the citation before, at the same place.
    Ibid,
    IbidWithLocator,
}

/// How one use of a work differs from another.
#[derive(Clone, Default)]
pub struct Occasion<'a> {
    pub locator: Option<(Locator, &'a str)>,
    pub position: Position,
    /// What takes the place of the first names: nothing in `[-@key]`, or a dash under the same authors.
    pub instead_of_author: Option<&'a str>,
    /// The text is a key to sort by.
    pub sorting: bool,
}

pub struct Renderer<'a> {
    pub processor: &'a Processor<'a>,
    pub entry: &'a Entry<'a>,
    pub occasion: Occasion<'a>,
    pub name_options: InheritableNameOptions,
    /// The first names that were rendered, or what stood in for them.
    pub author: Option<Rich>,
    pub authors_shown: Vec<&'a Name>,
    pub has_year_suffix: bool,
    /// How many variables were asked for, and how many of those had a value.
    pub asked: usize,
    pub found: usize,
    /// The variables rendered so far, and those that stood in for names and may not come again.
    pub used: Vec<Variable>,
    pub substituted: Vec<Variable>,
    depth: usize,
    steps: usize,
}

impl<'a> Renderer<'a> {
    pub fn new(
        processor: &'a Processor,
        entry: &'a Entry,
        options: &InheritableNameOptions,
        occasion: Occasion<'a>,
    ) -> Self {
        Self {
            name_options: processor.style.settings.options.apply(options),
            processor,
            entry,
            occasion,
            author: None,
            authors_shown: Vec::new(),
            has_year_suffix: false,
            asked: 0,
            found: 0,
            used: Vec::new(),
            substituted: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    /// One part for each element. Those of a `choose` count as its parent's own.
    pub fn parts(&mut self, elements: &'a [Element]) -> Vec<Rich> {
        let mut parts = Vec::new();
        self.depth += 1;
        for element in elements {
            self.steps += 1;
            match element {
                _ if self.depth > DEEPEST || self.steps > MOST_STEPS => break,
                Element::Choose(choose) => parts.extend(self.parts(self.chosen(choose))),
                Element::Text(text) => parts.push(self.text(text)),
                Element::Names(names) => parts.push(self.names(names, names)),
                Element::Date(date) => parts.push(self.date(date)),
                Element::Number(number) => parts.push(self.number(number)),
                Element::Label(label) => parts.push(self.variable_label(label.variable, &label.label)),
                Element::Group(group) => {
                    let content = self.group(&group.children, group.delimiter.as_deref().unwrap_or_default());
                    parts.push(dressed(content, group.to_formatting(), &group.to_affixes()));
                }
            }
        }
        self.depth -= 1;
        parts
    }

    /// Nothing, if it asks for variables and none has a value.
    pub fn group(&mut self, elements: &'a [Element], delimiter: &str) -> Rich {
        let (asked, found) = (self.asked, self.found);
        let parts = self.parts(elements);
        if self.asked > asked && self.found == found { Rich::default() } else { Rich::joined(parts, delimiter) }
    }

    /// Counts a variable as asked for, and gives its value unless it stood in for names already.
    pub fn note<T>(&mut self, variable: Variable, value: Option<T>) -> Option<T> {
        let value = value.filter(|_| !self.substituted.contains(&variable));
        self.asked += 1;
        self.found += usize::from(value.is_some());
        self.used.extend(value.is_some().then_some(variable));
        value
    }

    pub fn value(&self, variable: Variable, form: LongShortForm) -> Option<Rich> {
        let texts = &self.entry.work.texts;
        let text = match variable {
            Variable::Number(NumberVariable::CitationNumber) => self.entry.number.to_string(),
            Variable::Number(NumberVariable::Locator) => self.occasion.locator?.1.to_owned(),
            Variable::Number(NumberVariable::PageFirst) => {
                texts.get("page")?.plain().split(['-', '–', ',']).next()?.to_owned()
            }
            Variable::Standard(StandardVariable::YearSuffix) => self.entry.year_suffix.clone()?,
            Variable::Standard(StandardVariable::CitationKey) => self.entry.work.key.clone(),
            Variable::Standard(StandardVariable::CitationLabel) if !texts.contains_key("citation-label") => {
                self.entry.label()
            }
            _ => {
                let name = variable.to_string();
                let short = (form == LongShortForm::Short).then(|| texts.get(&format!("{name}-short"))).flatten();
                return short.or(texts.get(&name)).cloned();
            }
        };
        Some(text.as_str().into())
    }

    fn text(&mut self, text: &'a Text) -> Rich {
        let mut affixes = text.affixes.clone();
        let content = match &text.target {
            TextTarget::Value { val } => val.as_str().into(),
            TextTarget::Term { term, form, plural } => self.processor.locales.term(*term, *form, *plural).into(),
            TextTarget::Macro { name } => {
                let content = self.group(self.processor.macros.get(name.as_str()).copied().unwrap_or_default(), "");
                self.found += usize::from(!content.is_empty());
                content
            }
            // It is no reason to drop a group, which may hold "n.d." too.
            TextTarget::Variable { var: var @ Variable::Standard(StandardVariable::YearSuffix), form } => {
                self.value(*var, *form).unwrap_or_default()
            }
            TextTarget::Variable { var, form } => match self.note(*var, self.value(*var, *form)) {
                Some(doi) if *var == Variable::Standard(StandardVariable::DOI) => {
                    linked_doi(&doi.plain(), &mut affixes)
                }
                Some(value) => self.with_ranges(*var, value),
                None => Rich::default(),
            },
        };
        let content = self.shaped(content, text.text_case, text.strip_periods);
        dressed(if text.quotes && !content.is_empty() { content.quoted() } else { content }, text.formatting, &affixes)
    }

    pub fn shaped(&self, mut content: Rich, case: Option<TextCase>, strip_periods: bool) -> Rich {
        if strip_periods {
            content.0.iter_mut().for_each(|run| run.text.retain(|letter| letter != '.'));
        }
        match case {
            Some(case) if !content.is_empty() => {
                content.cased(case, self.entry.work.is_english(self.processor.locales.is_english))
            }
            _ => content,
        }
    }

    fn variable_label(&self, variable: NumberOrPageVariable, label: &VariablelessLabel) -> Rich {
        let Some(value) = self.value(variable.into(), LongShortForm::Long) else { return Rich::default() };
        let term = match (variable, self.occasion.locator) {
            (NumberOrPageVariable::Number(NumberVariable::Locator), Some((kind, _))) => kind.into(),
            _ => Term::from(variable),
        };
        let is_count = Variable::from(variable).is_number_of_variable();
        self.label(term, label, if is_count { value.plain() != "1" } else { is_plural(&value.plain()) })
    }

    pub fn label(&self, term: Term, label: &VariablelessLabel, several: bool) -> Rich {
        let plural = label.plural == LabelPluralize::Always || (label.plural == LabelPluralize::Contextual && several);
        let word = self.processor.locales.term(term, label.form, plural).into();
        dressed(self.shaped(word, label.text_case, label.strip_periods), label.formatting, &label.affixes)
    }

    pub fn chosen(&self, choose: &'a Choose) -> &'a [Element] {
        match choose.branches().find(|branch| self.holds(branch)) {
            Some(branch) => &branch.children,
            None => choose.otherwise.as_ref().map_or(&[], |branch| &branch.children),
        }
    }

    fn holds(&self, branch: &ChooseBranch) -> bool {
        let (work, locator, position) = (self.entry.work, self.occasion.locator, self.occasion.position);
        let has = |variable: &Variable| match variable {
            Variable::Name(_) => work.names.contains_key(&variable.to_string()),
            Variable::Date(_) => work.dates.contains_key(&variable.to_string()),
            _ => self.value(*variable, LongShortForm::Long).is_some(),
        };
        let is_at = |test: &TestPosition| match test {
            TestPosition::First => position == Position::First,
            TestPosition::Subsequent | TestPosition::NearNote => position != Position::First,
            TestPosition::Ibid => matches!(position, Position::Ibid | Position::IbidWithLocator),
            TestPosition::IbidWithLocator => position == Position::IbidWithLocator,
        };
        let is_number = |variable: &Variable| {
            self.value(*variable, LongShortForm::Long).is_some_and(|value| is_numeric(&value.plain()))
        };
        let tests = (branch.type_.iter().flatten().map(|kind| self.entry.kind == Some(*kind)))
            .chain(branch.variable.iter().flatten().map(has))
            .chain(branch.is_numeric.iter().flatten().map(is_number))
            .chain(branch.is_uncertain_date.iter().flatten().map(|_| false))
            .chain(branch.locator.iter().flatten().map(|kind| locator.is_some_and(|(own, _)| own == *kind)))
            .chain(branch.position.iter().flatten().map(is_at))
            .chain(branch.disambiguate.map(|_| self.entry.is_ambiguous));
        branch.match_.test(tests)
    }
}

/// A prefix that is the resolver's address joins the link.
fn linked_doi(written: &str, affixes: &mut Affixes) -> Rich {
    let doi = written.split_once("doi.org/").map_or(written, |(_, doi)| doi);
    let link = Rich::url(&format!("https://doi.org/{doi}"));
    match affixes.prefix.as_deref().and_then(|prefix| prefix.strip_suffix("https://doi.org/")) {
        Some(before) => {
            affixes.prefix = Some(before.to_owned());
            link
        }
        None => Rich::of(doi, Kind::Protected).marked(|marks| marks.clone_from(&link.0[0].marks)),
    }
}

pub fn dressed(content: Rich, formatting: Formatting, affixes: &Affixes) -> Rich {
    let style = match (formatting.vertical_align, formatting.text_decoration) {
        (Some(VerticalAlign::Sup), _) => Some(Style::Superscript),
        (Some(VerticalAlign::Sub), _) => Some(Style::Subscript),
        (_, Some(TextDecoration::Underline)) => Some(Style::Underline),
        _ => None,
    };
    let formatted = content.marked(|marks| {
        marks.italic = marks.italic.or(formatting.font_style.map(|style| style == FontStyle::Italic));
        marks.bold = marks.bold.or(formatting.font_weight.map(|weight| weight == FontWeight::Bold));
        marks.small_caps =
            marks.small_caps.or(formatting.font_variant.map(|variant| variant == FontVariant::SmallCaps));
        marks.style = marks.style.take().or(style.clone());
    });
    formatted.between(affixes.prefix.as_deref(), affixes.suffix.as_deref())
}
