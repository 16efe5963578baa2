//! Code blocks, chunks, `bayes` blocks and inline values.

use super::flow::{self, Piece};
use super::reader::Reader;
use super::scan::Mode;
use super::text::{part, trimmed};
use super::{attrs, divs, r_code, secret, showing};
use crate::diagram::Notation;
use crate::document::{
    Attrs, Block, BlockKind, Chunk, ChunkOptions, Code, FigureKind, Inline, Role, Showing, Shown, Theorem, Value,
};
use crate::source::{Snippet, Span, is_slip};

const NOT_DRAWN: [&str; 2] = ["tikz", "ojs"];

impl Reader<'_> {
    pub fn fence(&mut self, info: &str, body: Snippet, span: &Span) -> Vec<Piece> {
        let info = info.trim();
        let header = info.strip_prefix('{').and_then(|rest| Some(rest[..rest.rfind('}')?].trim()));
        // A chunk's engine may be in any case.
        let language = header.map_or_else(|| info.to_owned(), str::to_lowercase);
        self.refuse_near_bayes(language.split([' ', ',', '{']).next().unwrap_or_default(), span);
        let blocks = match header {
            Some(header) if header.starts_with('=') => return self.raw(header[1..].trim(), &body, true, span),
            _ if self.printed => self.listing(info, &body, span),
            Some(header) if header.starts_with(|c: char| c.is_ascii_alphabetic()) => self.chunk(header, body, span),
            None if matches!(info.split([' ', '{']).next(), Some("bayes" | "dot" | "mermaid")) => {
                self.chunk(info, body, span)
            }
            _ => self.listing(info, &body, span),
        };
        blocks.into_iter().map(Piece::from).collect()
    }

    /// A model that was listed and not evaluated would leave the prose with the numbers of the block above.
    fn refuse_near_bayes(&mut self, word: &str, span: &Span) {
        if !self.printed && !word.starts_with('.') && (is_slip(word, "bayes") || word.eq_ignore_ascii_case("bayesian"))
        {
            self.error(&span.find(word), format!("there is no language `{word}`"), "did you mean `bayes`?");
        }
    }

    fn listing(&mut self, info: &str, body: &Snippet, span: &Span) -> Vec<Block> {
        let mut attrs = attrs::loose(info);
        self.refuse_repeats(&mut attrs, span);
        self.withholding(attrs, span, |reader, mut attrs| {
            let named =
                attrs.classes.first().is_some_and(|class| !class.starts_with("cell-") && class != "numberLines");
            let language = named.then(|| attrs.classes.remove(0));
            let (id, caption) = (attrs.id.take_if(|id| id.starts_with("lst-")), divs::take(&mut attrs, "lst-cap"));
            let text = with_single_braces(body.text().trim_end_matches('\n'));
            let blocks = vec![Block::new(BlockKind::Code(Code { language, text, attrs, ..Code::default() }), span)];
            if id.is_none() && caption.is_none() {
                return blocks;
            }
            let caption = reader.attribute_text(&caption.unwrap_or_default(), span);
            vec![flow::figure(FigureKind::Listing, Attrs { id, ..Attrs::default() }, blocks, caption, span)]
        })
    }

    fn chunk(&mut self, header: &str, body: Snippet, span: &Span) -> Vec<Block> {
        let engine = header.split([' ', ',', '{']).next().unwrap_or_default().to_lowercase();
        let mut chunk = Chunk { engine, header: header.to_owned(), body, showing: Default::default() };
        let options = ChunkOptions::of(&chunk);
        self.forbid_marks_in_options(|key| options.get(key), span);
        if chunk.engine != "bayes" {
            chunk.showing = self.showing(&chunk.engine, &options, span);
        }
        if chunk.engine == "r" {
            self.follow_code(header, &r_code::of_chunk(&chunk), &chunk.showing, span);
        }
        self.withholding(self.chunk_marks(&chunk, &options), span, |reader, _| {
            let engine = chunk.engine.as_str();
            if engine == "bayes" {
                vec![reader.bayes(chunk.body, &options, span)]
            } else if let Some(child) = options.get("child").filter(|child| !child.contains(['(', '$'])) {
                // Even one that is switched off is read, so that its file is known not to be a lesson.
                let formats = &chunk.showing[Shown::Eval].certain() & &chunk.showing[Shown::Include].certain();
                showing::only(&formats, reader.include(child, span), span)
            } else if is_prose(engine) {
                reader.prose_chunk(&chunk, &options, span)
            } else if let Some(notation) = Notation::named(engine) {
                reader.diagram(notation, &chunk.body, &options, span)
            } else if NOT_DRAWN.contains(&engine) {
                reader.undrawn(&chunk, &options, span)
            } else {
                vec![reader.staged(Block::new(BlockKind::Chunk(Box::new(chunk)), span), &options)]
            }
        })
    }

    /// The classes by which a chunk asks to be withheld.
    fn chunk_marks(&self, chunk: &Chunk, options: &ChunkOptions) -> Attrs {
        let listed = ["class", "classes", "class-source"].iter().filter_map(|key| options.get(key));
        let mut attrs = attrs::loose(&listed.collect::<Vec<_>>().join(" "));
        let dotted = chunk.header.split([' ', ',', '{', '}']).filter_map(|word| word.strip_prefix('.'));
        attrs.classes.extend(dotted.map(str::to_owned));
        let is_invisible = self.is_invisible(&attrs);
        let own = if is_invisible { attrs.classes.clone() } else { Vec::new() };
        attrs.classes.push(chunk.engine.clone());
        let is_set = |key: &&str| options.get(key).is_some_and(|value| !matches!(value, "FALSE" | "F" | "false"));
        // An option such as `answer-format` marks nothing.
        let keys = options.keys().filter(|key| !key.contains('-') || key.ends_with("-only"));
        attrs.classes.extend(keys.filter(is_set).map(str::to_owned));
        attrs.classes.extend(is_graders_solution(chunk, options).then(|| "solution".to_owned()));
        attrs.classes.retain(|class| secret::Secret::of_class(class).is_some() || own.contains(class));
        attrs.pairs = Vec::from_iter(options.get("release").map(|date| ("release".to_owned(), date.to_owned())));
        attrs
    }

    /// The source stands in for a picture, in the formats that would have shown either.
    fn undrawn(&mut self, chunk: &Chunk, options: &ChunkOptions, span: &Span) -> Vec<Block> {
        let (engine, shown) = (&chunk.engine, |part| chunk.showing[part].certain());
        let formats = &(&shown(Shown::Echo) | &shown(Shown::Eval)) & &shown(Shown::Include);
        if formats.is_empty() {
            return Vec::new();
        }
        self.warn(span, format!("`{engine}` is not drawn, so its source is listed"), "save the picture as an image");
        let listing = self.listing(engine, &part(&chunk.body, options.code_start..chunk.body.text().len()), span);
        showing::only(&formats, self.captioned(options, listing, span), span)
    }

    /// The block's place for its results, after an empty figure for each caption.
    fn bayes(&mut self, body: Snippet, options: &ChunkOptions, span: &Span) -> Block {
        let mut blocks = Vec::new();
        for (key, kind) in [("fig-cap", FigureKind::Picture), ("tbl-cap", FigureKind::Table)] {
            let caption = options.value(key).map(|caption| self.title(caption));
            blocks.extend(caption.map(|caption| flow::figure(kind, Attrs::default(), Vec::new(), caption, span)));
        }
        blocks.push(Block::new(BlockKind::Bayes(body), span));
        flow::container(Role::Results, Attrs::default(), Vec::new(), blocks, span)
    }

    /// bookdown's chunks that hold text, such as ```` ```{example, name="Coins"} ````.
    fn prose_chunk(&mut self, chunk: &Chunk, options: &ChunkOptions, span: &Span) -> Vec<Block> {
        let theorem = Theorem::named(&chunk.engine);
        let id = options.get("label").map(|label| match theorem {
            Some(theorem) => format!("{}:{label}", theorem.prefix()),
            None => label.to_owned(),
        });
        let class = theorem.map(|_| chunk.engine.as_str()).or(options.get("type"));
        let mut attrs = Attrs { id, classes: Vec::from_iter(class.map(str::to_owned)), pairs: Vec::new() };
        attrs.pairs.extend(options.get("name").map(|name| ("name".to_owned(), name.to_owned())));
        let shown = |part| chunk.showing[part].certain();
        let formats = &(&shown(Shown::Echo) & &shown(Shown::Eval)) & &shown(Shown::Include);
        if formats.is_empty() || chunk.engine == "comment" {
            attrs.classes.push("hidden".to_owned());
        }
        let body = part(&chunk.body, options.code_start..chunk.body.text().len());
        let blocks = self.div_with(attrs, span, |reader| reader.blocks(&body));
        if formats.is_empty() { blocks } else { showing::only(&formats, blocks, span) }
    }

    /// `blocks` in the figure or table that a chunk's label and caption ask for, if they do.
    pub fn captioned(&mut self, options: &ChunkOptions, blocks: Vec<Block>, span: &Span) -> Vec<Block> {
        let label = options.get("label");
        let is_table = options.get("tbl-cap").is_some() || label.is_some_and(|label| label.starts_with("tbl-"));
        let (kind, key, prefix) =
            if is_table { (FigureKind::Table, "tbl-cap", "tbl-") } else { (FigureKind::Picture, "fig-cap", "fig-") };
        let caption = options
            .value(key)
            .filter(|caption| !caption.text().starts_with("c(") && !caption.text().starts_with("paste"));
        let id = match label {
            Some(label) if label.starts_with(prefix) => Some(label.to_owned()),
            _ if options.get(key).is_none() => return blocks,
            other => other.map(|label| format!("{}:{label}", if is_table { "tab" } else { "fig" })),
        };
        let caption = caption.map(|caption| self.title(caption)).unwrap_or_default();
        vec![flow::figure(kind, Attrs { id, ..Attrs::default() }, blocks, caption, span)]
    }

    /// The content of ```` ```{=html} ```` and its kin.
    pub fn raw(&mut self, format: &str, body: &Snippet, is_block: bool, span: &Span) -> Vec<Piece> {
        match format {
            "html" | "html5" => self.raw_html(body, is_block, span),
            "tex" | "latex" | "beamer" if !is_block => self.tex(body),
            "tex" | "latex" | "beamer" => {
                self.in_mode(Mode::Tex, |reader| reader.spliced(body)).into_iter().map(Piece::from).collect()
            }
            _ => {
                self.warn(span, format!("raw `{format}` is left out"), "write it in Markdown, HTML or TeX");
                Vec::new()
            }
        }
    }

    pub fn code_span(&mut self, code: &Snippet) -> Inline {
        let text = code.text();
        let request = match text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            Some((header, rest)) => {
                Some((header, rest)).filter(|_| rest.starts_with(char::is_whitespace) || header.starts_with("bayes"))
            }
            None => text.strip_prefix("r ").or(text.strip_prefix("r\n")).map(|rest| ("r", rest)),
        };
        let mut words = request.iter().flat_map(|(header, _)| header.split_whitespace());
        match (words.next(), request) {
            (Some(engine @ ("bayes" | "r" | "python" | "julia")), Some((_, rest)))
                if !rest.trim().is_empty() && !self.printed =>
            {
                let expression = part(code, trimmed(text, text.len() - rest.len()..text.len()));
                if engine == "r" {
                    self.follow_code("", rest, &Showing::default(), &self.span(code, 0..text.len()));
                }
                super::questions::value(Value {
                    engine: engine.to_owned(),
                    block: words.next().map(str::to_owned),
                    expression,
                })
            }
            (engine, request) => {
                if let Some(engine) = engine.filter(|_| request.is_some_and(|own| !own.1.is_empty())) {
                    self.refuse_near_bayes(engine, &self.span(code, 0..text.len()));
                }
                Inline::Code(text.replace('\n', " ").trim().to_owned())
            }
        }
    }
}

/// Quarto shows a chunk in a listing, without running it, when its header has doubled braces.
fn with_single_braces(code: &str) -> String {
    let is_header =
        |line: &str| line.starts_with("```{{") && !line.starts_with("```{{<") && line.trim_end().ends_with("}}");
    let single =
        |line: &str| if is_header(line) { line.replacen("{{", "{", 1).replacen("}}", "}", 1) } else { line.to_owned() };
    code.split_inclusive('\n').map(single).collect()
}

fn is_prose(engine: &str) -> bool {
    Theorem::named(engine).is_some()
        || secret::Secret::named(engine).is_some()
        || ["block", "block2", "asis", "comment"].contains(&engine)
}

/// learnr marks one by the chunk's label, and nbgrader and Otter by a comment.
fn is_graders_solution(chunk: &Chunk, options: &ChunkOptions) -> bool {
    let is_learnrs = |label: &str| {
        ["-solution", "-check"].iter().any(|ending| label.ends_with(ending))
            && chunk.body.span(0..0).source().text().contains("learnr")
    };
    options.get("label").is_some_and(is_learnrs)
        || ["# BEGIN SOLUTION", "# SOLUTION\n"].iter().any(|mark| chunk.body.text().contains(mark))
}
