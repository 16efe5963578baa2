//! Serves the site from memory, to this computer only.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Server};

use super::preview::{Preview, View};
use crate::build::{Content, STACK_BYTES};
use crate::source::{CoursePath, Diagnostic};

const SCRIPT: &str = "/.notes-reload.js";
/// Followed by `/VERSION/ERRORS/PAGE`. Answers when the page or the errors are no longer those.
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
            // A thread each, since a request may wait for a change or have a PDF to make.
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
    if url == SCRIPT {
        return reply(200, "js", include_str!("reload.js"));
    }
    match url.strip_prefix(WAIT) {
        Some(query) => wait(query, preview),
        None => file(&page_path(url), &preview.view()),
    }
}

/// Another name means that some website has pointed its own at this computer, to read the course.
fn is_local(request: &Request) -> bool {
    let Some(host) = request.headers().iter().find(|header| header.field.equiv("Host")) else { return false };
    let host = host.value.as_str().to_ascii_lowercase();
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

fn file(path: &CoursePath, view: &View) -> Response {
    let page = |status, bytes: &[u8]| {
        let script = format!("<script src=\"{SCRIPT}\" data-version=\"{}\"></script>\n", view.version(path));
        reply(status, "html", [bytes, script.as_bytes()].concat())
    };
    let bytes = match view.file(path) {
        Some(Content::Ready(bytes)) => bytes,
        Some(Content::Later(printing)) => match printing.run() {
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
        extension => reply(200, extension, &**bytes),
    }
}

fn wait(query: &str, preview: &Preview) -> Response {
    let mut parts = query.splitn(3, '/');
    let [version, errors, url] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let path = page_path(url);
    let view = preview.wait(PATIENCE, |view| view.errors_version() == errors && view.version(&path) == version);
    let answer = serde_json::json!({
        "version": view.version(&path),
        "errors": view.errors,
        "errorsVersion": view.errors_version(),
    });
    reply(200, "json", answer.to_string())
}

fn reply(status: u16, extension: &str, body: impl Into<Vec<u8>>) -> Response {
    let headers = [
        ("Content-Type", media_type(extension)),
        ("Cache-Control", "no-cache"),
        // Stops another website from loading the search index, which is a script, into its own page.
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(body).with_status_code(status), Response::with_header)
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
        "mp4" => "video/mp4",
        "webm" => "video/webm",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
