//! One line of text, with italics, subscripts and superscripts.

use crate::text::{Font, advance};

/// The size of all text, in pixels.
pub const FONT_SIZE: f64 = 15.0;

/// The size of a subscript or superscript, relative to its line.
pub(super) const SCRIPT_SIZE: f64 = 0.72;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub text: String,
    pub italic: bool,
    pub level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Base,
    Sub,
    Super,
}

impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Self {
        Self::default().push(Run { text: text.into(), italic: false, level: Level::Base })
    }
}

impl Label {
    pub fn italic(text: impl Into<String>) -> Self {
        Self::default().push(Run { text: text.into(), italic: true, level: Level::Base })
    }

    pub fn then(self, next: impl Into<Label>) -> Self {
        next.into().runs.into_iter().fold(self, Self::push)
    }

    pub fn subscript(self, script: impl Into<Label>) -> Self {
        self.script(script.into(), Level::Sub)
    }

    pub fn superscript(self, script: impl Into<Label>) -> Self {
        self.script(script.into(), Level::Super)
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// With `_` and `^` before scripts.
    pub fn plain(&self) -> String {
        let run = |(index, run): (usize, &Run)| match run.level {
            _ if index > 0 && self.runs[index - 1].level == run.level => run.text.clone(),
            Level::Base => run.text.clone(),
            Level::Sub => format!("_{}", run.text),
            Level::Super => format!("^{}", run.text),
        };
        self.runs.iter().enumerate().map(run).collect()
    }

    fn script(self, script: Label, level: Level) -> Self {
        script.runs.into_iter().map(|run| Run { level, ..run }).fold(self, Self::push)
    }

    fn push(mut self, run: Run) -> Self {
        match self.runs.last_mut() {
            Some(last) if (last.italic, last.level) == (run.italic, run.level) => last.text.push_str(&run.text),
            _ if run.text.is_empty() => {}
            _ => self.runs.push(run),
        }
        self
    }

    /// In pixels.
    pub fn width(&self) -> f64 {
        self.runs.iter().flat_map(|run| run.text.chars().map(|letter| run.advance(letter))).sum()
    }

    /// Cut short with an ellipsis if it is wider than `room`.
    pub(super) fn fitted(&self, room: f64) -> Self {
        if self.width() <= room {
            return self.clone();
        }
        let mut left = room - FONT_SIZE;
        let cut = |run: &Run| {
            let fits = |letter: &char| {
                left -= run.advance(*letter);
                left >= 0.0
            };
            Run { text: run.text.chars().take_while(fits).collect(), ..*run }
        };
        self.runs.iter().map(cut).fold(Self::default(), Self::push).then("…")
    }
}

impl Run {
    fn advance(&self, letter: char) -> f64 {
        let ems = advance(letter, if self.italic { Font::Italic } else { Font::Regular });
        f64::from(ems) * FONT_SIZE * if self.level == Level::Base { 1.0 } else { SCRIPT_SIZE }
    }
}
