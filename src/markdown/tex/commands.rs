//! TeX commands in prose.

use super::call::Call;
use super::{blanks, share, vocabulary};
use crate::document::{Attrs, Block, BlockKind, Citation, Cite, Heading, Inline, Math, ReferenceForm, Style};
use crate::language::{QuoteLevel, quotation_marks};
use crate::markdown::citations::reference;
use crate::markdown::flow::{self, Piece, Setting};
use crate::markdown::limits::MAX_ADDED;
use crate::markdown::links::unescaped;
use crate::markdown::reader::Reader;
use crate::markdown::scan::{Boundary, Mode, overlay_length};
use crate::markdown::secret::{self, Secret};
use crate::markdown::text::part;
use crate::math::macros::Cursor;
use crate::math::{Formula, prose};
use crate::source::{Snippet, Span};

impl Reader<'_> {
    /// `text` is a command and every group that follows it.
    pub fn command(&mut self, text: &Snippet, span: &Span) -> Vec<Piece> {
        let mut cursor = Cursor::new(text.text(), 0);
        if self.switch_command(&mut cursor, span) {
            return self.tex(&part(text, cursor.at..text.text().len()));
        }
        let name = cursor.command().unwrap_or_default();
        let starred = cursor.eat("*");
        // Beamer never shows these.
        let is_unseen = cursor.rest().starts_with("<0>") || (name == "invisible" && cursor.rest().starts_with('{'));
        cursor.at += overlay_length(cursor.rest());
        let mut call = Call { name, starred, text, cursor, span, shows_mark: false };
        let is_authors = self.macros.get(name).is_some();
        let class = match name {
            "note" if !is_authors => "notes",
            _ if is_unseen && !is_authors => "hidden",
            _ => name,
        };
        if !cursor.rest().contains('{') || Secret::named(class).is_none() {
            return self.call(&mut call);
        }
        let attrs = Attrs { classes: vec![class.to_owned()], ..Attrs::default() };
        self.styled_span(
            attrs,
            span,
            |reader| if is_authors { reader.call(&mut call) } else { reader.tex(&call.rest()) },
        )
    }

    fn call(&mut self, call: &mut Call) -> Vec<Piece> {
        let mut pieces = self.authors(call).or_else(|| self.built_in(call)).unwrap_or_else(|| self.unknown(call));
        self.diagnostics.extend(call.shows_mark.then(|| secret::misplaced(call.span)));
        pieces.extend(self.tex(&call.rest()));
        pieces
    }

    fn authors(&mut self, call: &mut Call) -> Option<Vec<Piece>> {
        // To TeX, an environment's opening is a command of the same name.
        let defined = self.macros.get(call.name).or_else(|| self.macros.get(&format!("begin{{{}}}", call.name)));
        let defined = defined.filter(|defined| !defined.is_alias_of(call.name))?;
        let expansion = defined.call(&mut call.cursor, MAX_ADDED);
        self.names.missed_boundary |= Boundary::of_macro(&expansion).is_some();
        let has_scripts = defined.body().contains(['^', '_']) && !expansion.contains("\\ensuremath");
        if has_scripts && let Some(math) = self.as_math(&expansion, call.span) {
            return Some(vec![math]);
        }
        Some(
            self.generated(&expansion, call.span, |reader, text| {
                reader.in_mode(Mode::Tex, |reader| reader.pieces(text))
            }),
        )
    }

    /// `tex` as a formula, if that is what it is. Authors forget the dollars, and MathJax lets them.
    fn as_math(&mut self, tex: &str, span: &Span) -> Option<Piece> {
        let tex = self.macros.expand(tex).ok().filter(|tex| !tex.contains(['$', '\n', '[', '<']))?;
        let is_sound = Formula::parse(&tex, false).is_ok_and(|formula| formula.faults().is_empty());
        (is_sound && self.charge(tex.len(), span)).then(|| Piece::Inline(Inline::Math(Math::new(tex, false, span))))
    }

    fn unknown(&mut self, call: &mut Call) -> Vec<Piece> {
        if let Some(math) = self.as_math(call.text.text(), call.span) {
            call.cursor.at = call.text.text().len();
            return vec![math];
        }
        let written = format!("\\{}", call.name);
        let below = &call.span.source().text()[call.span.range().end..];
        if call.name == "end" && call.cursor.rest().starts_with("{document}") && !below.trim().is_empty() {
            let hint = "remove what follows, or put it between `::: instructor` and `:::`";
            self.error(call.span, "TeX would stop here, but what follows would be published", hint);
            return Vec::new();
        }
        // The `exam` class prints these only in its key.
        let gives_answer = match call.name {
            "fillin" | "answerline" => call.cursor.rest().starts_with(['[', '{']),
            name => name.eq_ignore_ascii_case("correctchoice"),
        };
        if gives_answer {
            let hint = "write `[text]{.solution}`, or put a task list between `::: choices` and `:::`";
            self.error(
                call.span,
                format!("`{written}` is not a known command, so its answer would be published"),
                hint,
            );
            return Vec::new();
        }
        let (message, hint) = match call.name {
            "end" => ("this `\\end` closes nothing".to_owned(), "remove it, or add its `\\begin`"),
            _ => (
                format!("`{written}` is not a known command"),
                "define it with `\\newcommand`, or write `\\\\` for a backslash",
            ),
        };
        self.warn(&call.span.find(&written), message, hint);
        let gap = (!call.cursor.rest().is_empty()).then(|| Piece::text(" "));
        [Piece::Inline(Inline::Flaw(written))].into_iter().chain(gap).collect()
    }

    fn built_in(&mut self, call: &mut Call) -> Option<Vec<Piece>> {
        if let Some(pieces) = blanks::blank(call) {
            return Some(pieces);
        }
        if let Some(style) = vocabulary::style(call.name) {
            return Some(flow::styled(&style, self.tex(&call.content())));
        }
        if let Some(count) = vocabulary::layout_arguments(call.name) {
            for _ in 0..count {
                call.skip_options();
                call.cursor.group();
            }
            call.skip_options();
            return Some(Vec::from_iter(matches!(call.name, "hspace" | "hfill").then(|| Piece::text(" "))));
        }
        if let Some(piece) = self.one_piece(call) {
            return Some(vec![piece]);
        }
        Some(match call.name {
            "textcolor" => {
                let color = self.color(call).map(Piece::Switch);
                flow::switched(color.into_iter().chain(self.tex(&call.content())).collect())
            }
            "colorbox" => {
                self.color(call);
                flow::styled(&Style::Mark, self.tex(&call.content()))
            }
            "color" => Vec::from_iter(self.color(call).map(Piece::Switch)),
            "ensuremath" => Vec::from_iter(self.math(call.setting(), false, call.span)),
            "enquote" => {
                let [open, close] = quotation_marks(QuoteLevel::Outer).map(Piece::text);
                [open].into_iter().chain(self.tex(&call.content())).chain([close]).collect()
            }
            "input" | "include" => {
                let name = call.setting();
                let name = if name.contains('.') { name.to_owned() } else { format!("{name}.tex") };
                self.include(&name, call.span).into_iter().map(Piece::from).collect()
            }
            "caption" | "captionof" => self.caption(call),
            "label" => match &mut self.float {
                Some(float) if float.label.is_none() => {
                    float.label = Some(call.setting().to_owned());
                    Vec::new()
                }
                _ => vec![Piece::Inline(flow::anchor(call.setting()))],
            },
            _ => return None,
        })
    }

    fn one_piece(&mut self, call: &mut Call) -> Option<Piece> {
        let (name, span) = (call.name, call.span);
        if let Some(piece) = prose::symbol(name).map(Piece::text).or(vocabulary::declaration(name).map(Piece::Switch)) {
            return Some(piece);
        }
        if let Some(level) = vocabulary::heading_level(name) {
            call.skip_options();
            let attrs =
                Attrs { classes: Vec::from_iter(call.starred.then(|| "unnumbered".to_owned())), ..Attrs::default() };
            let content = flow::inlines(self.tex(&call.content()));
            return Some(Piece::block(BlockKind::Heading(Heading { level, attrs, content, number: None }), span));
        }
        Some(match name {
            "pause" => Piece::block(BlockKind::Pause, span),
            "newpage" | "clearpage" | "pagebreak" => Piece::block(BlockKind::PageBreak, span),
            "\\" | "newline" | "linebreak" | "par" => {
                call.cursor.option();
                Piece::Inline(Inline::LineBreak)
            }
            "centerline" => Piece::from(flow::div("center", self.content_blocks(call), span)),
            "texttt" | "code" | "path" => Piece::Inline(Inline::Code(self.typed(&call.content()))),
            "footnote" => Piece::Inline(Inline::Footnote(self.content_blocks(call))),
            "includegraphics" => self.graphics(call),
            "url" | "href" => {
                let address = unescaped(call.setting());
                let content =
                    if name == "url" { vec![Inline::text(&address)] } else { flow::inlines(self.tex(&call.content())) };
                self.link(&address, String::new(), content, span)
            }
            "@" => Piece::Inline(bookdown_reference(call)),
            "ref" => Piece::Inline(reference(call.setting(), ReferenceForm::Number, span)),
            "eqref" => Piece::Inline(reference(call.setting(), ReferenceForm::Parenthesised, span)),
            "autoref" | "cref" | "Cref" | "nameref" => {
                Piece::Inline(reference(call.setting(), ReferenceForm::Named, span))
            }
            "cite" | "citep" | "citet" | "parencite" | "textcite" | "autocite" | "citeyear" => self.cite(call),
            _ => {
                let mut after = call.cursor;
                let letter = prose::accented(name, after.argument_text().unwrap_or_default())?;
                call.cursor = after;
                Piece::text(letter)
            }
        })
    }

    fn content_blocks(&mut self, call: &mut Call) -> Vec<Block> {
        call.skip_options();
        flow::blocks(self.tex(&call.content()), Setting::Running, call.span)
    }

    /// Code is not prose, so its quotes and dashes stay as they were typed.
    fn typed(&mut self, text: &Snippet) -> String {
        let has_command = text.text().split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        match has_command || ["{", "<!--", ":::"].iter().any(|mark| text.text().contains(mark)) {
            true => self.in_mode(Mode::Tex, |reader| reader.words(text)),
            false => unescaped(text.text()).replace('\n', " "),
        }
    }

    fn color(&mut self, call: &mut Call) -> Option<Style> {
        let (model, name) = (call.cursor.option_text(), call.setting());
        let color = model.map_or_else(|| self.macros.color(name), |model| crate::math::in_model(model, name));
        if color.is_none() {
            self.warn(
                &call.span.find(name),
                format!("`{name}` is not a known colour"),
                "define it with `\\definecolor`",
            );
        }
        color.map(Style::Color)
    }

    fn caption(&mut self, call: &mut Call) -> Vec<Piece> {
        if call.name == "captionof" {
            call.setting();
        }
        call.skip_options();
        let content = self.tex(&call.content());
        match &mut self.float {
            Some(float) if float.caption.is_empty() => {
                float.caption = flow::inlines(content);
                Vec::new()
            }
            _ => content,
        }
    }

    fn graphics(&mut self, call: &mut Call) -> Piece {
        let options = call.cursor.option_text().unwrap_or_default();
        let mut image = self.image(call.setting(), call.span);
        for (key, value) in options.split(',').filter_map(|option| option.split_once('=')) {
            let length = share(value).map(|share| format!("{:.0}%", share * 100.0));
            match key.trim() {
                "alt" => image.alt = value.trim_matches([' ', '{', '}']).to_owned(),
                key @ ("width" | "height") if length.is_some() || !value.contains('\\') => {
                    image.attrs.pairs.push((key.to_owned(), length.unwrap_or_else(|| value.trim().to_owned())));
                }
                _ => {}
            }
        }
        Piece::Inline(Inline::Image(image))
    }

    fn cite(&mut self, call: &mut Call) -> Piece {
        let (first, second) = (call.cursor.option(), call.cursor.option());
        let (before, after) = if second.is_some() { (first, second) } else { (None, first) };
        let mut note = |range: Option<_>| {
            self.in_mode(Mode::Tex, |reader| reader.words(&part(call.text, range.unwrap_or_default())))
        };
        let (mut prefix, suffix) = (note(before), note(after));
        let suppress_author = call.name == "citeyear";
        let cite = |key: &str| Cite {
            key: key.trim().to_owned(),
            prefix: std::mem::take(&mut prefix),
            suffix: String::new(),
            suppress_author,
        };
        let mut items: Vec<Cite> = call.setting().split(',').map(cite).collect();
        if let Some(last) = items.last_mut() {
            last.suffix = suffix;
        }
        let in_text = matches!(call.name, "citet" | "textcite");
        Piece::Inline(Inline::Citation(Box::new(Citation { items, in_text, span: call.span.clone() })))
    }
}

/// `\@ref(label)`, which gives the bare number, or an equation's in parentheses.
fn bookdown_reference(call: &mut Call) -> Inline {
    let label = call.cursor.rest().trim_start_matches("ref").trim_matches(['(', ')', '{', '}']);
    call.cursor.at = call.text.text().len();
    reference(
        label,
        if label.starts_with("eq:") { ReferenceForm::Parenthesised } else { ReferenceForm::Number },
        call.span,
    )
}
