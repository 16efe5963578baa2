//! Numbers, ranges of pages, and dates.

use hayagriva::citationberg::taxonomy::{Locator, NumberVariable, OtherTerm, Variable};
use hayagriva::citationberg::{
    self, DateDayForm, DateMonthForm, DatePart, DatePartName, DateStrongAnyForm, LongShortForm, Number, NumberForm,
    TermForm,
};

use super::render::{Renderer, dressed};
use crate::document::roman;
use crate::resolve::citations::rich::Rich;
use crate::resolve::citations::work::Date;

const SEPARATORS: [char; 4] = ['-', '–', ',', '&'];

/// Numbers such as "2", "2nd" or "L2", alone or in a list or range.
pub fn is_numeric(text: &str) -> bool {
    let is_number = |part: &str| part.trim().trim_matches(char::is_alphabetic).parse::<u64>().is_ok();
    text.split(SEPARATORS).all(is_number)
}

pub fn is_plural(text: &str) -> bool {
    text.split(SEPARATORS).filter(|part| part.contains(|letter: char| letter.is_ascii_digit())).count() > 1
}

impl<'a> Renderer<'a> {
    pub fn number(&mut self, number: &Number) -> Rich {
        let variable = number.variable.into();
        let Some(value) = self.note(variable, self.value(variable, LongShortForm::Long)) else {
            return Rich::default();
        };
        let locales = &self.processor.locales;
        let content = match (value.plain().parse::<u16>(), number.form) {
            (Ok(count), _) if self.occasion.sorting => format!("{count:05}").as_str().into(),
            (Ok(count), NumberForm::Ordinal) => locales.ordinal(count.into()).as_str().into(),
            (Ok(count), NumberForm::LongOrdinal) => locales.long_ordinal(count.into()).as_str().into(),
            (Ok(count), NumberForm::Roman) => roman(count.into()).as_str().into(),
            _ => self.with_ranges(variable, value),
        };
        dressed(self.shaped(content, number.text_case, false), number.formatting, &number.affixes)
    }

    /// With a dash in each range of numbers, and ranges of pages as short as the style likes them.
    pub fn with_ranges(&self, variable: Variable, value: Rich) -> Rich {
        let text = value.plain();
        let is_locator = variable == Variable::Number(NumberVariable::Locator);
        let is_pages = matches!(variable, Variable::Page(_))
            || (is_locator && matches!(self.occasion.locator, Some((Locator::Page, _))));
        let is_range = matches!(variable, Variable::Number(own) if own != NumberVariable::Number) && is_numeric(&text);
        if !is_pages && !is_locator && !is_range {
            return value;
        }
        let dash = Some(self.processor.locales.word(OtherTerm::PageRangeDelimiter))
            .filter(|dash| is_pages && !dash.is_empty())
            .unwrap_or("–");
        let range = |part: &str| {
            let Some((start, end)) = part.split_once(['-', '–']) else { return part.trim().to_owned() };
            let (start, end, mut out) = (start.trim(), end.trim_start_matches('-').trim(), String::new());
            let are_pages =
                is_pages && [start, end].iter().all(|page| page.parse::<u32>().is_ok()) && end.len() <= start.len();
            match self.processor.style.settings.page_range_format.filter(|_| are_pages) {
                Some(format) if format.format(&mut out, start, end, Some(dash)).is_ok() => out,
                _ => format!("{start}{dash}{end}"),
            }
        };
        text.split(',').map(range).collect::<Vec<_>>().join(", ").as_str().into()
    }

    pub fn date(&mut self, element: &'a citationberg::Date) -> Rich {
        let Some(variable) = element.variable else { return Rich::default() };
        let content = match self.note(variable.into(), self.entry.work.dates.get(&variable.to_string())) {
            None => return Rich::default(),
            Some(Date::Literal(text)) => Rich::joined([text.as_str().into(), self.implied_year_suffix()], "-"),
            Some(Date::Parts(start, end)) => {
                let (parts, delimiter) = self.date_parts(element);
                match self.occasion.sorting {
                    true => sort_key(*start, &parts).as_str().into(),
                    false => self.range(&parts, delimiter, *start, end.unwrap_or(*start)),
                }
            }
        };
        dressed(self.shaped(content, element.text_case, false), element.formatting, &element.affixes)
    }

    /// The element's own parts, or those of the language in the forms that the element asks for.
    fn date_parts(&self, element: &'a citationberg::Date) -> (Vec<(&'a DatePart, DateStrongAnyForm)>, &'a str) {
        let format = element.form.and_then(|form| self.processor.locales.date(form)).unwrap_or(element);
        let wanted = element.parts.filter(|_| element.form.is_some()).unwrap_or_default();
        let is_wanted = |part: &&DatePart| match part.name {
            DatePartName::Year => true,
            DatePartName::Month => wanted.has_month(),
            DatePartName::Day => wanted.has_day(),
        };
        let with_form = |part: &'a DatePart| {
            (part, element.date_part.iter().find(|own| own.name == part.name).unwrap_or(part).form())
        };
        (
            format.date_part.iter().filter(is_wanted).map(with_form).collect(),
            format.delimiter.as_deref().unwrap_or_default(),
        )
    }

    /// The parts that both ends share are written once: "May 6–8, 2004".
    fn range(
        &mut self,
        parts: &[(&DatePart, DateStrongAnyForm)],
        delimiter: &str,
        start: [i32; 3],
        end: [i32; 3],
    ) -> Rich {
        let largest = (0..3).find(|at| start[*at] != end[*at]).unwrap_or(3);
        let differs = |(part, _): &(&DatePart, _)| index(part) >= largest;
        let first = parts.iter().position(differs).unwrap_or(parts.len());
        let last = parts.iter().rposition(differs).map_or(first, |last| last + 1);
        let mut written = |parts: &[(&DatePart, DateStrongAnyForm)], date| {
            Rich::joined(parts.iter().map(|(part, form)| self.date_part(part, *form, date)), delimiter)
        };
        let (before, mut from, mut to) =
            (written(&parts[..first], start), written(&parts[first..last], start), written(&parts[first..last], end));
        if let Some((from, to)) = from.0.last_mut().zip(to.0.first_mut()) {
            from.text.truncate(from.text.trim_end_matches([' ', ',']).len());
            to.text = to.text.trim_start_matches([' ', ',']).to_owned();
        }
        Rich::joined([before, Rich::joined([from, to], "–"), written(&parts[last..], start)], delimiter)
    }

    fn date_part(&mut self, part: &DatePart, form: DateStrongAnyForm, date: [i32; 3]) -> Rich {
        let (number, locales) = (date[index(part)], &self.processor.locales);
        let month = |form| {
            OtherTerm::month((number as u8).wrapping_sub(1)).map_or("", |month| locales.term(month, form, false))
        };
        let text = match form {
            _ if number == 0 => return Rich::default(),
            DateStrongAnyForm::Year(LongShortForm::Short) => format!("{:02}", number % 100),
            DateStrongAnyForm::Month(DateMonthForm::Long) => month(TermForm::Long).to_owned(),
            DateStrongAnyForm::Month(DateMonthForm::Short) => month(TermForm::Short).to_owned(),
            DateStrongAnyForm::Month(DateMonthForm::NumericLeadingZeros)
            | DateStrongAnyForm::Day(DateDayForm::NumericLeadingZeros) => {
                format!("{number:02}")
            }
            DateStrongAnyForm::Day(DateDayForm::Ordinal) => locales.ordinal(number),
            _ => number.to_string(),
        };
        let mut content = self.shaped(text.as_str().into(), part.text_case, part.strip_periods);
        if part.name == DatePartName::Year {
            content.append(self.implied_year_suffix());
        }
        dressed(content, part.formatting, &part.affixes)
    }

    /// A style that never places the letter of "2004a" gets it after the first year.
    fn implied_year_suffix(&mut self) -> Rich {
        let is_due = !self.processor.places_year_suffix && !std::mem::replace(&mut self.has_year_suffix, true);
        self.entry.year_suffix.as_deref().filter(|_| is_due).unwrap_or_default().into()
    }
}

fn index(part: &DatePart) -> usize {
    match part.name {
        DatePartName::Year => 0,
        DatePartName::Month => 1,
        DatePartName::Day => 2,
    }
}

fn sort_key(date: [i32; 3], parts: &[(&DatePart, DateStrongAnyForm)]) -> String {
    let [year, month, day] =
        [0, 1, 2].map(|at| if parts.iter().any(|(part, _)| index(part) == at) { date[at] } else { 0 });
    format!("{year:04}{month:02}{day:02}")
}
