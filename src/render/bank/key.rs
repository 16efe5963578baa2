//! CSV files for a spreadsheet.

use super::number;
use crate::assessment::{self, Expected, Question};
use crate::document::{Format, Lesson, letters};

const COLUMNS: [&str; 6] = ["variant", "exercise", "part", "answer", "tolerance", "marks"];

/// One row for each question of a worked paper.
pub fn key_rows(variant: &str, worked: &Lesson, format: Format) -> Vec<Vec<String>> {
    let row = |exercise: &str, question: Question| {
        let (answer, tolerance) = match question.expected {
            Expected::Number(accepted) => (number(accepted.value), number(accepted.tolerance)),
            Expected::Choices(ticks) => {
                let right = (1..).zip(ticks).filter(|(_, is_right)| *is_right);
                (right.map(|(at, _)| letters(at).to_uppercase()).collect::<Vec<_>>().join(" "), String::new())
            }
        };
        let marks = question.marks.map(number).unwrap_or_default();
        vec![text_cell(variant), text_cell(exercise), question.part, answer, tolerance, marks]
    };
    let mut rows = Vec::new();
    for (index, exercise) in assessment::exercises(worked, format).iter().enumerate() {
        rows.extend(exercise.questions(format).into_iter().map(|question| row(&exercise.name(index), question)));
    }
    rows.extend(assessment::loose_questions(worked, format).into_iter().map(|question| row("", question)));
    rows
}

pub fn key(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    spreadsheet([COLUMNS.map(String::from).into()].into_iter().chain(rows))
}

/// Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text.
pub fn text_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

/// Excel reads UTF-8 only after a byte order mark, which other readers would rather not have.
pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("the rows are of one length"));
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
}
