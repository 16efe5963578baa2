//! Quarto's frozen results, which are only ever read.

use serde::Deserialize;

use super::freeze::{FOLDER, md5};
use super::scan::{Code, scan};
use super::{Figures, Missing, Request, Results, Script, align, names};
use crate::source::{CoursePath, Files};

#[derive(Deserialize)]
struct Stored {
    /// The MD5 of the lesson's own text, without its includes.
    hash: String,
    result: Executed,
}

#[derive(Deserialize)]
struct Executed {
    /// The whole lesson, with each piece of code replaced by its results.
    markdown: String,
}

/// Quarto keeps one file for each of Pandoc's writers. A deck in reveal.js counts as HTML, and one in Beamer as TeX.
const WRITERS: [&str; 5] = ["html", "docx", "typ", "tex", "pptx"];

/// The first results that are current, or else the reason against the first that exist.
pub fn load(script: &Script, content: &CoursePath, files: &Files) -> Result<Results, Missing> {
    let mut missing = Missing::NeverRun;
    for folder in folders(script.lesson.path(), content) {
        for writer in WRITERS {
            match load_file(script, &folder, writer, files) {
                Ok(results) => return Ok(results),
                Err(reason) if missing == Missing::NeverRun => missing = reason,
                Err(_) => {}
            }
        }
    }
    Err(missing)
}

fn load_file(script: &Script, folder: &CoursePath, writer: &str, files: &Files) -> Result<Results, Missing> {
    let (lesson, path) = (&script.lesson, folder.join(&format!("execute-results/{writer}.json")).unwrap_or_default());
    let bytes = files.bytes(&path).map_err(|_| Missing::NeverRun)?;
    let stored: Stored = serde_json::from_slice(&bytes).map_err(|_| Missing::Unreadable(path.clone()))?;
    let as_saved = files.bytes(lesson.path()).map(|bytes| md5(&bytes));
    if stored.hash != md5(lesson.text().as_bytes()) && as_saved != Ok(stored.hash) {
        return Err(Missing::Stale(path));
    }
    let scanned = scan(lesson, files);
    let markdown = stored.result.markdown.replace("\r\n", "\n");
    let outputs = align::outputs(&scanned, &markdown).ok_or_else(|| Missing::Stale(path.clone()))?;
    let mut pieces: Vec<(&Code, String)> = scanned.code.iter().zip(outputs).collect();
    if pieces.iter().any(|(code, output)| code.span.source() != lesson && !is_echoed(code, output)) {
        return Err(Missing::Unverifiable(path));
    }
    let mut take = |request| Some(pieces.remove(pieces.iter().position(|(code, _)| is_same(code, request))?).1);
    let outputs = script.requests.iter().map(&mut take).collect();
    let (dependences, figures) = (names::possible(script, |_| true), Figures::Beside(folder.clone()));
    Ok(Results { outputs, dependences, exit: None, follow_data: false, figures })
}

/// Where Quarto would have frozen the lesson, with either the course or its content as the project.
fn folders(lesson: &CoursePath, content: &CoursePath) -> Vec<CoursePath> {
    let name = lesson.below(content).unwrap_or_else(|| lesson.clone());
    let place = |project: &CoursePath, lesson: &CoursePath| {
        project.join(&format!("{FOLDER}/{}/{}", lesson.parent(), lesson.stem()))
    };
    let top = CoursePath::default();
    [place(&top, lesson), place(content, &name), place(&top, &name)].into_iter().flatten().collect()
}

/// Whether the results list exactly the lines of `code`, which shows that it has not changed.
fn is_echoed(code: &Code, output: &str) -> bool {
    let significant = |line: &&str| !line.is_empty() && !line.starts_with("#|");
    let mut fence = None;
    let listed = output.lines().map(str::trim).filter(|line| match fence {
        Some(open) if *line == open => fence.take().is_none(),
        Some(_) => true,
        None => {
            fence = line.contains(".cell-code").then(|| &line[..line.len() - line.trim_start_matches('`').len()]);
            false
        }
    });
    code.is_chunk && listed.filter(significant).eq(code.text.lines().map(str::trim).filter(significant))
}

fn is_same(code: &Code, request: &Request) -> bool {
    let (found, wanted) = (code.span.range(), request.span.range());
    code.span.source().path() == request.span.source().path()
        && found.start < wanted.end
        && wanted.start < found.end
        && code.is_chunk == request.header.is_some()
        && (code.is_chunk || code.text.split_whitespace().eq(request.code.text().split_whitespace()))
}
