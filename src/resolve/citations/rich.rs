//! The text of a reference, as a row of runs whose case and punctuation can still change.

use crate::document::{Inline, Link, Math, Style, Target};
use crate::source::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rich(pub Vec<Run>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub text: String,
    pub kind: Kind,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    /// Text whose case must not change.
    Protected,
    Code,
    Math,
    /// These two have no text until their depth and language are known.
    OpenQuote,
    CloseQuote,
}

/// What is `None` is left to the text around.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub italic: Option<bool>,
    pub bold: Option<bool>,
    pub small_caps: Option<bool>,
    /// Upright in italic text, and italic in upright.
    pub emphasis: bool,
    /// Such as a superscript.
    pub style: Option<Style>,
    pub link: Option<Address>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Web(String),
    Work(String),
}

/// A language's outer and inner quotation marks, and whether a full stop or comma goes inside them.
pub struct Quotes<'a> {
    pub marks: [[&'a str; 2]; 2],
    pub hold_punctuation: bool,
}

impl From<&str> for Rich {
    fn from(text: &str) -> Self {
        Self::of(text, Kind::Text)
    }
}

impl Rich {
    pub fn of(text: &str, kind: Kind) -> Self {
        let mut rich = Self::default();
        rich.push(Run { text: text.to_owned(), kind, marks: Marks::default() });
        rich
    }

    /// An address, which is a link if a browser would take it for one on the web.
    pub fn url(text: &str) -> Self {
        let is_web = ["http://", "https://", "ftp://"].iter().any(|scheme| text.starts_with(scheme));
        Self::of(text, Kind::Protected).marked(|marks| marks.link = is_web.then(|| Address::Web(text.to_owned())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn plain(&self) -> String {
        self.0.iter().map(|run| run.text.as_str()).collect()
    }

    pub fn marked(mut self, mark: impl Fn(&mut Marks)) -> Self {
        self.0.iter_mut().for_each(|run| mark(&mut run.marks));
        self
    }

    pub fn quoted(self) -> Self {
        Self([Self::of("", Kind::OpenQuote).0, self.0, Self::of("", Kind::CloseQuote).0].concat())
    }

    /// Adds a run as it is.
    pub fn push(&mut self, run: Run) {
        let is_quote = matches!(run.kind, Kind::OpenQuote | Kind::CloseQuote);
        match self.0.last_mut() {
            _ if run.text.is_empty() && !is_quote => {}
            Some(last) if run.kind == Kind::Text && (last.kind, &last.marks) == (run.kind, &run.marks) => {
                last.text.push_str(&run.text);
            }
            _ => self.0.push(run),
        }
    }

    /// Adds `next`, dropping a space or mark that would be one too many where the two meet.
    pub fn append(&mut self, mut next: Self) {
        let last =
            self.0.iter_mut().rev().find(|run| run.kind != Kind::CloseQuote).filter(|run| run.kind != Kind::Math);
        if let (Some(last), Some(first)) = (last, next.0.first_mut().filter(|run| run.kind != Kind::Math)) {
            match (last.text.chars().next_back().unwrap_or('_'), first.text.chars().next().unwrap_or('_')) {
                ('!' | '?' | ';', '.' | ':') | (':', '.') => drop(first.text.remove(0)),
                (':' | ';', '!' | '?') | (' ', ',' | '.') => drop(last.text.pop()),
                (end, start) if end == start && " .,;:!?".contains(end) => drop(first.text.remove(0)),
                _ => {}
            }
        }
        next.0.into_iter().for_each(|run| self.push(run));
    }

    /// The parts that are not empty, with `delimiter` between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>, delimiter: &str) -> Self {
        let mut whole = Self::default();
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            whole.append(if whole.is_empty() { "" } else { delimiter }.into());
            whole.append(part);
        }
        whole
    }

    /// Between a prefix and a suffix, unless it is empty.
    pub fn between(self, prefix: Option<&str>, suffix: Option<&str>) -> Self {
        if self.is_empty() || prefix.or(suffix).is_none() {
            return self;
        }
        Self::joined([prefix.unwrap_or_default().into(), self, suffix.unwrap_or_default().into()], "")
    }

    /// The text before the first colon, if there is one.
    pub fn before_colon(&self) -> Option<Self> {
        let at = self.0.iter().position(|run| run.kind == Kind::Text && run.text.contains(':'))?;
        let mut short = Self(self.0[..at].to_vec());
        short.push(Run { text: self.0[at].text.split(':').next()?.to_owned(), ..self.0[at].clone() });
        Some(short)
    }

    pub fn inlines(mut self, quotes: &Quotes, span: &Span) -> Vec<Inline> {
        if quotes.hold_punctuation {
            self.move_punctuation();
        }
        let mut depth = 0_usize;
        for run in &mut self.0 {
            depth = depth.saturating_sub(usize::from(run.kind == Kind::CloseQuote));
            match run.kind {
                Kind::OpenQuote => run.text = quotes.marks[depth % 2][0].to_owned(),
                Kind::CloseQuote => run.text = quotes.marks[depth % 2][1].to_owned(),
                _ => {}
            }
            depth += usize::from(run.kind == Kind::OpenQuote);
        }
        let linked = |runs: &[Run]| {
            let content = runs
                .chunk_by(|one, other| one.marks.styles() == other.marks.styles())
                .flat_map(|runs| styled(runs, span));
            let (target, reference) = match runs[0].marks.link.clone() {
                Some(Address::Web(url)) => (Target::Url(url), false),
                Some(Address::Work(key)) => (Target::Here(format!("ref-{key}")), true),
                None => return content.collect(),
            };
            let link = Link { content: content.collect(), target, title: String::new(), reference, span: span.clone() };
            vec![Inline::Link(Box::new(link))]
        };
        self.0.chunk_by(|one, other| one.marks.link == other.marks.link).flat_map(linked).collect()
    }

    fn move_punctuation(&mut self) {
        for at in (1..self.0.len()).rev() {
            if self.0[at - 1].kind == Kind::CloseQuote
                && self.0[at].kind == Kind::Text
                && self.0[at].text.starts_with(['.', ','])
            {
                let mark = self.0[at].text.remove(0).to_string();
                let inside =
                    self.0[..at].iter().rposition(|run| run.kind != Kind::CloseQuote).map_or(0, |last| last + 1);
                if inside > 0 && self.0[inside - 1].text.ends_with(['.', '?', '!']) {
                    continue;
                }
                self.0.insert(inside, Run { text: mark, kind: Kind::Text, marks: self.0[inside].marks.clone() });
            }
        }
    }
}

impl Marks {
    fn styles(&self) -> Vec<Style> {
        let faces = [
            (self.italic.unwrap_or(false) != self.emphasis, Style::Emphasis),
            (self.bold.unwrap_or(false), Style::Strong),
            (self.small_caps.unwrap_or(false), Style::SmallCaps),
        ];
        faces.into_iter().filter(|(on, _)| *on).map(|(_, style)| style).chain(self.style.clone()).collect()
    }
}

/// Runs that share their styles.
fn styled(runs: &[Run], span: &Span) -> Vec<Inline> {
    let mut content = Vec::new();
    for Run { text, kind, .. } in runs {
        match (kind, content.last_mut()) {
            (Kind::Code, _) => content.push(Inline::Code(text.clone())),
            (Kind::Math, _) => {
                let formula = crate::math::Formula::parse(text, false).ok().map(std::sync::Arc::new);
                content.push(Inline::Math(Math { formula, ..Math::new(text, false, span) }));
            }
            (_, Some(Inline::Text(last))) => last.push_str(text),
            _ => content.push(Inline::text(text)),
        }
    }
    runs[0].marks.styles().into_iter().fold(content, |inner, style| vec![Inline::Styled(style, inner)])
}
