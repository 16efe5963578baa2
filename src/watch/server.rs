//! Serves the site from memory, to this computer only.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Server};

use super::preview::{INSTRUCTOR, Preview, View};
use super::printer::print_now;
use crate::build::{Content, STACK_BYTES};
use crate::source::{CoursePath, Diagnostic};

/// The folder of the addresses of the preview's own scripts and styles.
const OWN: &str = "/.notes-reload/";
/// Followed by `/VERSION/NEWS/PAGE`. Answers when the page or the news are no longer those.
const WAIT: &str = "/.notes-wait/";
const PATIENCE: Duration = Duration::from_secs(25);
const PORTS_TRIED: u16 = 100;
const NO_PAGE: &str = "<!doctype html><meta charset=\"utf-8\"><title>No page</title><p>There is no page here yet.</p>";

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

/// Listens on the first free port from `port`, and returns the address of the site.
pub fn start(port: u16, preview: Arc<Preview>) -> Result<String, Diagnostic> {
    let (server, port) = listen(port).map_err(|error| {
        Diagnostic::failure(format!("cannot listen on port {port}: {error}")).hint("choose another with --port")
    })?;
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let preview = preview.clone();
            // A thread each, since a request may wait for a change or for a PDF, and may be the last to drop a lesson.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let response = respond(&request, &preview).with_chunked_threshold(usize::MAX);
                request.respond(response)
            });
        }
    });
    Ok(format!("http://{}:{port}/", Ipv4Addr::LOCALHOST))
}

fn listen(first: u16) -> io::Result<(Server, u16)> {
    let addresses: Vec<_> =
        (first..=first.saturating_add(PORTS_TRIED)).map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let listener = TcpListener::bind::<&[std::net::SocketAddr]>(&addresses)?;
    // Connections inherit this. Without it, the end of each page waits 40 ms for an acknowledgement.
    socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
    let port = listener.local_addr()?.port();
    Ok((Server::from_listener(listener, None).map_err(io::Error::other)?, port))
}

fn respond(request: &Request, preview: &Preview) -> Response {
    if !is_local(request) {
        return reply(403, "txt", "This preview answers only at localhost or 127.0.0.1.\n");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return reply(405, "txt", "This preview can only be read.\n");
    }
    let url = request.url().split(['?', '#']).next().unwrap_or_default();
    match url.strip_prefix(OWN) {
        Some("reload.js") => reply(200, "js", include_str!("reload.js")),
        Some("place.js") => reply(200, "js", include_str!("place.js")),
        Some("news.js") => reply(200, "js", include_str!("news.js")),
        Some("news.css") => reply(200, "css", include_str!("news.css")),
        _ if let Some(query) = url.strip_prefix(WAIT) => wait(query, preview),
        _ => file(url, header(request, "Range"), &preview.view()),
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

/// Another name means that some website has pointed its own at this computer, to read the course.
fn is_local(request: &Request) -> bool {
    let host = header(request, "Host").unwrap_or_default().to_ascii_lowercase();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    matches!(name, "localhost" | "127.0.0.1" | "[::1]")
}

/// The file that an address names. One that climbs gets the empty path, which no file has.
fn page_path(url: &str) -> CoursePath {
    let decoded = percent_decode_str(url).decode_utf8_lossy();
    if decoded.split(['/', '\\']).any(|part| part == "..") {
        return CoursePath::default();
    }
    let index = if decoded.is_empty() || decoded.ends_with('/') { "index.html" } else { "" };
    CoursePath::new(&format!("./{decoded}{index}")).unwrap_or_default()
}

fn file(url: &str, range: Option<&str>, view: &View) -> Response {
    let path = &page_path(url);
    let page = |status, bytes: &[u8]| {
        // Relative, since an editor in a browser shows the site below an address of its own.
        let top = format!(".{}", "/..".repeat(url.matches('/').count().saturating_sub(1)));
        let data = format!("data-version=\"{}\" data-instructor=\"{INSTRUCTOR}/\"", view.version(path));
        let script = format!("<script type=\"module\" src=\"{top}{OWN}reload.js\" {data}></script>\n");
        reply(status, "html", [bytes, script.as_bytes()].concat())
    };
    let bytes = match view.file(path) {
        Some(Content::Ready(bytes)) => bytes,
        Some(later @ Content::Later(printing)) => match later.ready().or_else(|| print_now(printing)) {
            Some(bytes) => bytes,
            None => return page(500, NO_PAGE.as_bytes()),
        },
        None if view.site.is_none() => return page(503, NO_PAGE.as_bytes()),
        None => {
            let own = CoursePath::new("404.html").and_then(|path| view.file(&path)?.ready());
            return page(404, own.map_or(NO_PAGE.as_bytes(), |bytes| bytes));
        }
    };
    match path.extension().as_str() {
        "html" => page(200, bytes),
        extension => with_header(part(extension, bytes, range), "Accept-Ranges", "bytes"),
    }
}

/// Safari plays a video only from a server that gives it in parts. A request for several at once gets the whole.
fn part(extension: &str, bytes: &[u8], range: Option<&str>) -> Response {
    let length = bytes.len();
    let asked = range.and_then(|range| match range.trim().strip_prefix("bytes=")?.split_once('-')? {
        ("", count) => Some(length.saturating_sub(count.parse().ok()?)..length),
        (first, "") => Some(first.parse().ok()?..length),
        (first, last) => Some(first.parse().ok()?..length.min(last.parse::<usize>().ok()?.saturating_add(1))),
    });
    match asked {
        None => reply(200, extension, bytes),
        Some(asked) if asked.is_empty() => {
            with_header(reply(416, "txt", ""), "Content-Range", &format!("bytes */{length}"))
        }
        Some(asked) => {
            let place = format!("bytes {}-{}/{length}", asked.start, asked.end - 1);
            with_header(reply(206, extension, &bytes[asked]), "Content-Range", &place)
        }
    }
}

fn wait(query: &str, preview: &Preview) -> Response {
    let mut parts = query.splitn(3, '/');
    let [version, news, url] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let path = page_path(url);
    let view = preview.wait(PATIENCE, |view| view.news.version() == news && view.version(&path) == version);
    let mut answer = serde_json::json!(view.news);
    answer["version"] = view.version(&path).into();
    answer["newsVersion"] = view.news.version().into();
    reply(200, "json", answer.to_string())
}

fn reply(status: u16, extension: &str, body: impl Into<Vec<u8>>) -> Response {
    let headers = [
        ("Content-Type", media_type(extension)),
        ("Cache-Control", "no-cache"),
        // Stops another website from loading the search index, which is a script, into its own page.
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let response = Response::from_data(body).with_status_code(status);
    headers.into_iter().fold(response, |response, (name, value)| with_header(response, name, value))
}

fn with_header(response: Response, name: &str, value: &str) -> Response {
    Header::from_bytes(name, value).into_iter().fold(response, Response::with_header)
}

fn media_type(extension: &str) -> &'static str {
    match extension {
        "html" | "htm" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "txt" | "r" | "stan" | "py" | "bib" => "text/plain; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "json" => "application/json",
        "pdf" => "application/pdf",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "mp4" | "m4v" => "video/mp4",
        "mov" => "video/quicktime",
        "mp3" => "audio/mpeg",
        "webm" => "video/webm",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
