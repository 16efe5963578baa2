//! A lesson as knitr sees it: code wherever its patterns match, even in comments, and prose between.

use crate::source::{Files, Source, Span};

/// The reader has refused deeper includes already, but knitr also sees those in comments.
const MAX_INCLUDES: usize = 1000;

pub struct Scanned {
    /// What stands before each piece of code, and then what follows the last.
    pub prose: Vec<String>,
    pub code: Vec<Code>,
    includes: usize,
}

pub struct Code {
    pub is_chunk: bool,
    /// Without the fences or backticks.
    pub text: String,
    /// The spaces and `>` before each line of a chunk in a list or quotation, and of its results.
    pub indent: String,
    pub span: Span,
}

pub fn scan(lesson: &Source, files: &Files) -> Scanned {
    let mut scanned = Scanned { prose: vec![String::new()], code: Vec::new(), includes: 0 };
    scanned.file(lesson, lesson, files);
    scanned
}

impl Scanned {
    fn file(&mut self, source: &Source, lesson: &Source, files: &Files) {
        let text = source.text();
        let mut lines =
            text.split_inclusive('\n').scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
        let mut prose_start = 0;
        while let Some((start, line)) = lines.next() {
            let mut end = start + line.len();
            if let Some((indent, fence)) = chunk_opening(line) {
                self.prose_with_inlines(&source.span(prose_start..start));
                let mut body = String::new();
                for (at, line) in lines.by_ref() {
                    end = at + line.len();
                    if unindented(line).trim_end() == fence {
                        break;
                    }
                    body.push_str(line.strip_prefix(indent).unwrap_or(line));
                }
                self.push(Code {
                    is_chunk: true,
                    text: body,
                    indent: indent.to_owned(),
                    span: source.span(start..end),
                });
                prose_start = end;
            } else if let Some(included) = self.included(line, source, lesson, files) {
                self.prose_with_inlines(&source.span(prose_start..start));
                self.file(&included, lesson, files);
                prose_start = end;
            }
        }
        self.prose_with_inlines(&source.span(prose_start..text.len()));
    }

    fn included(&mut self, line: &str, from: &Source, lesson: &Source, files: &Files) -> Option<Source> {
        let inner = line.trim().strip_prefix("{{<")?.strip_suffix(">}}")?;
        let name = inner.trim().strip_prefix("include ")?.trim().trim_matches(['"', '\'']);
        self.includes += 1;
        let folders = [from.path().parent(), lesson.path().parent(), Default::default()];
        let mut paths = folders.iter().filter_map(|folder| folder.join(name.trim_start_matches('/')));
        paths.find_map(|path| files.source(&path, None).ok()).filter(|_| self.includes <= MAX_INCLUDES)
    }

    fn prose_with_inlines(&mut self, prose: &Span) {
        let (text, offset) = (prose.text(), prose.range().start);
        let mut done = 0;
        for found in inline_expressions(text) {
            self.append(&text[done..found.range.start]);
            let span = prose.source().span(offset + found.range.start..offset + found.range.end);
            self.push(Code { is_chunk: false, text: found.code.to_owned(), indent: String::new(), span });
            done = found.range.end;
        }
        self.append(&text[done..]);
    }

    fn append(&mut self, text: &str) {
        self.prose[self.code.len()].push_str(text);
    }

    fn push(&mut self, code: Code) {
        self.code.push(code);
        self.prose.push(String::new());
    }
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

/// The indent and the backticks of a line such as ```` ```{r name} ````.
fn chunk_opening(line: &str) -> Option<(&str, &str)> {
    let rest = unindented(line);
    let header = rest.trim_start_matches('`');
    let fence = &rest[..rest.len() - header.len()];
    let header = header.trim().strip_prefix('{')?.strip_suffix('}')?;
    let is_chunk = fence.len() >= 3 && header.starts_with(|first: char| first.is_ascii_alphabetic());
    is_chunk.then_some((&line[..line.len() - rest.len()], fence))
}

pub struct InlineExpression<'a> {
    /// With the backticks.
    pub range: std::ops::Range<usize>,
    pub code: &'a str,
}

/// Each `` `r code` `` and `` `{r} code` `` in `text`.
pub fn inline_expressions(text: &str) -> Vec<InlineExpression<'_>> {
    let mut found: Vec<InlineExpression> = Vec::new();
    for (start, _) in text.match_indices('`') {
        let is_free = found.last().is_none_or(|last| last.range.end <= start) && !text[..start].ends_with("``");
        let rest = ["`r ", "`{r} "].iter().find_map(|opening| text[start..].strip_prefix(opening));
        if let Some((code, after)) = rest.filter(|_| is_free).and_then(|rest| rest.split_once('`')) {
            found.push(InlineExpression { range: start..text.len() - after.len(), code: code.trim() });
        }
    }
    found
}
