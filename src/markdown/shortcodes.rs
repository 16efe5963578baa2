//! `{{< include >}}` and the other shortcodes.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{self, Piece};
use super::limits::{Limit, MAX_INCLUDES};
use super::reader::Reader;
use super::scan::Mode;
use super::{attrs, front};
use crate::document::{Attrs, Block, BlockKind, Format, Html, Inline, Role, Style};
use crate::source::{CoursePath, Diagnostic, ReadError, Source, Span};

impl Reader<'_> {
    pub fn shortcode(&mut self, written: &str, span: &Span) -> Vec<Piece> {
        if written.starts_with("{{{") {
            return vec![Piece::text(&written[1..written.len() - 1])];
        }
        let inside = written.get(3..written.len() - 3).unwrap_or_default().trim();
        let (name, arguments) = inside.split_once(char::is_whitespace).map_or((inside, ""), |(a, b)| (a, b.trim()));
        let first = first_argument(arguments);
        match name {
            "include" if !self.printed => {
                let blocks = self.include(if arguments.starts_with(['"', '\'']) { first } else { arguments }, span);
                blocks.into_iter().map(Piece::from).collect()
            }
            "meta" => self.setting(first, span).unwrap_or_else(|| self.no_value(first, "the front matter", span)),
            "var" => self.variable(first, span).unwrap_or_else(|| self.no_value(first, "`_variables.yml`", span)),
            "marks" => vec![Piece::Inline(Inline::total_marks())],
            "variant" => vec![Piece::Inline(Inline::variant_cell(arguments.trim_matches(['"', '\''])))],
            "pagebreak" => vec![Piece::block(BlockKind::PageBreak, span)],
            "schedule" => vec![self.schedule(arguments, span)],
            "kbd" => vec![Piece::Inline(Inline::Code(first.rsplit('=').next().unwrap_or(first).to_owned()))],
            "video" => vec![self.video(first, attrs::loose(arguments).get("title"), span)],
            // Icons adorn the words beside them, and need fonts from the network.
            "fa" | "bi" | "iconify" | "ai" => Vec::new(),
            _ => {
                let hint = "the shortcodes are `include`, `meta`, `var`, `video`, `kbd`, `pagebreak`, `schedule`, \
                    `marks` and `variant`";
                self.warn(span, format!("`{name}` is not a known shortcode"), hint);
                // The extension that defines it might not have shown its arguments.
                let rest = if arguments.is_empty() { "" } else { "… " };
                vec![Piece::Inline(Inline::Flaw(format!("{{{{< {name} {rest}>}}}}")))]
            }
        }
    }

    fn no_value(&mut self, key: &str, place: &str, span: &Span) -> Vec<Piece> {
        self.warn(span, format!("there is no value for `{key}`"), format!("give it one in {place}"));
        vec![Piece::Inline(Inline::Flaw(format!("[{key}?]")))]
    }

    fn schedule(&mut self, arguments: &str, span: &Span) -> Piece {
        let arguments = arguments.replace(['"', '\'', ' '], "");
        if !matches!(arguments.as_str(), "" | "unreleased=true" | "unreleased=false") {
            let hint =
                "write `{{< schedule >}}`, or `{{< schedule unreleased=true >}}` to list lessons that are to come";
            self.warn(span, "cannot read this option, so the schedule lists only what is released", hint);
        }
        Piece::block(BlockKind::Schedule { unreleased: arguments == "unreleased=true" }, span)
    }

    /// A value from the nearest `_variables.yml`.
    fn variable(&mut self, key: &str, span: &Span) -> Option<Vec<Piece>> {
        let mut folders =
            std::iter::successors(Some(self.lesson.parent()), |folder| folder.parts().next().map(|_| folder.parent()));
        let source = folders.find_map(|folder| self.files.source(&folder.join("_variables.yml")?, None).ok())?;
        let variables = super::yaml::settings(&source).map_err(|error| self.diagnostics.push(error)).ok()?;
        Some(self.generated(variables.lookup(key)?.scalar()?, span, Self::pieces))
    }

    /// Each format shows the value that it is given.
    fn setting(&mut self, key: &str, span: &Span) -> Option<Vec<Piece>> {
        self.consult(key);
        let (settings, mut values) = (self.settings, BTreeMap::<&str, BTreeSet<Format>>::new());
        for format in Format::ALL {
            let readings = settings.readings_for(settings.targets_of(format)[0], |map| map.lookup(key));
            if let Some(value) = readings.and_then(|[_, quartos]| quartos.scalar()) {
                values.entry(value).or_default().insert(format);
            }
        }
        let mut pieces = Vec::new();
        for (value, formats) in &values {
            let shown = self.generated(value, span, Self::pieces);
            let is_general = formats.len() == Format::ALL.len();
            pieces.extend(if is_general { shown } else { flow::styled(&Style::Only(formats.clone()), shown) });
        }
        (!values.is_empty()).then_some(pieces)
    }

    /// A file of the course plays in the page. Anything else is a link, so that pages work offline.
    fn video(&mut self, address: &str, title: Option<&str>, span: &Span) -> Piece {
        let label = Inline::text(format!("Video: {}", title.unwrap_or(address)));
        let link = self.link(address, String::new(), vec![label], span);
        if address.contains("://") {
            return link;
        }
        let source = address.replace('&', "&amp;").replace('"', "&quot;");
        let markup = format!("<video controls preload=\"metadata\" style=\"max-width:100%\" src=\"{source}\"></video>");
        Piece::block(BlockKind::Html(Html { markup, fallback: flow::inlines(vec![link]) }), span)
    }

    pub fn include(&mut self, name: &str, span: &Span) -> Vec<Block> {
        if self.includes.len() >= MAX_INCLUDES {
            return self.refuse(&Limit::Includes, span);
        }
        let source = match self.included_file(name, span) {
            Ok(source) => source,
            Err(fault) => {
                self.diagnostics.push(fault);
                return Vec::new();
            }
        };
        self.includes.push(source.path().clone());
        let mut chain = std::iter::successors(Some(span), |at| at.source().included_at());
        if chain.any(|at| at.source().path() == source.path()) {
            self.error(span, format!("`{name}` includes itself"), "remove one of the includes in this cycle");
            return Vec::new();
        }
        let Some((front, body)) = front::split(&source, &mut self.diagnostics) else { return Vec::new() };
        if !self.charge(body.text().len(), span) {
            return Vec::new();
        }
        if matches!(source.path().extension().as_str(), "tex" | "sty") {
            return self.in_mode(Mode::Tex, |reader| reader.spliced(&body));
        }
        let (pinned, body) = (self.pinned.take(), self.body_text(&body));
        self.stray.extend(front.clone());
        let blocks = match front::is_draft(&super::settings::Settings::of(front), &mut self.diagnostics) {
            true => vec![flow::container(Role::Instructor, Attrs::default(), Vec::new(), self.blocks(&body), span)],
            false => self.spliced(&body),
        };
        self.pinned = pinned;
        blocks
    }

    /// Quarto looks beside the lesson, even for an include inside an include, so that is the second place tried.
    pub fn included_file(&self, name: &str, span: &Span) -> Result<Source, Diagnostic> {
        let places = match name.strip_prefix('/') {
            Some(rest) => [CoursePath::new(&format!("content/{rest}")), CoursePath::new(rest)],
            None => [span.source().path().parent().join(name), self.lesson.parent().join(name)],
        };
        let mut fault = ReadError::Outside;
        for path in places.into_iter().flatten() {
            match self.files.bytes(&path) {
                Ok(bytes) => return Source::decode(path, &bytes, Some(span.clone())),
                Err(error) => fault = error,
            }
        }
        Err(fault.diagnostic(name, Some(span)))
    }
}

fn first_argument(arguments: &str) -> &str {
    let quoted = ['"', '\''].into_iter().find_map(|quote| arguments.strip_prefix(quote)?.split(quote).next());
    quoted.or_else(|| arguments.split_whitespace().next()).unwrap_or_default()
}
