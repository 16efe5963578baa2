//! A language server: faults, values, completion and navigation for text that is not yet saved.

mod background;
mod code;
mod completion;
mod course;
mod faults;
mod help;
mod navigation;
mod protocol;
mod workspace;

use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use crate::build::STACK_BYTES;
use crate::memo;
use crate::source::Diagnostic;
use background::{Background, Computed};
use workspace::Workspace;

enum Event {
    Client(Message),
    Computed(Computed),
    Closed,
}

/// Speaks the Language Server Protocol on standard input and output, until the editor says to stop.
pub fn serve() -> Result<(), Diagnostic> {
    let failed = |cause: &dyn std::fmt::Display| {
        Diagnostic::failure(format!("the language server cannot start: {cause}"))
            .hint("`notes lsp` is for an editor to run; the manual's page on editors says how")
    };
    let (connection, _threads) = Connection::stdio();
    let (id, client) = connection.initialize_start().map_err(|cause| failed(&cause))?;
    let about = json!({ "name": "notes", "version": env!("CARGO_PKG_VERSION") });
    let answer = json!({ "capabilities": capabilities(), "serverInfo": about });
    connection.initialize_finish(id, answer).map_err(|cause| failed(&cause))?;

    let (Connection { sender, receiver }, (post, events)) = (connection, mpsc::channel());
    let background = Background::start(post.clone());
    thread::spawn(move || {
        receiver.iter().map(Event::Client).chain([Event::Closed]).try_for_each(|own| post.send(own).map_err(drop))
    });
    // Checks have threads of their own, so that they never queue behind a sampler.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).start_handler(|_| memo::keep_brief());
    let send = |message| drop(sender.send(message));
    pool.build()
        .map_err(|cause| failed(&cause))?
        .install(move || listen(Workspace::new(&client, background, &send), &events));
    Ok(())
}

fn capabilities() -> Json {
    json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "completionProvider": { "triggerCharacters": ["@", ".", "{", "\""] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "hoverProvider": true,
        "inlayHintProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
    })
}

/// Takes in all the edits that are waiting before it checks any.
fn listen(mut workspace: Workspace, events: &Receiver<Event>) {
    while let Ok(first) = events.recv() {
        for event in [first].into_iter().chain(events.try_iter()) {
            match event {
                Event::Closed => return,
                Event::Client(Message::Notification(Notification { method, .. })) if method == "exit" => return,
                Event::Client(Message::Notification(Notification { method, params })) => {
                    workspace.notice(&method, &params);
                }
                Event::Client(Message::Request(request)) => {
                    workspace.check();
                    workspace.send(respond(&workspace, request));
                }
                Event::Client(Message::Response(_)) => {}
                Event::Computed(computed) => workspace.complete(computed),
            }
        }
        workspace.check();
    }
}

fn respond(workspace: &Workspace, Request { id, method, params }: Request) -> Response {
    let answer = match method.as_str() {
        "textDocument/codeAction" => faults::fixes,
        "textDocument/completion" => completion::complete,
        "textDocument/hover" => help::hover,
        "textDocument/inlayHint" => help::hints,
        "textDocument/signatureHelp" => help::signatures,
        "textDocument/definition" => navigation::definition,
        "textDocument/documentSymbol" => navigation::outline,
        "shutdown" => return Response::new_ok(id, Json::Null),
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no method `{method}`")),
    };
    Response::new_ok(id, workspace.place(&params).and_then(|place| answer(&place)))
}
