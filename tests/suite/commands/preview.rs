//! A running `notes watch`, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::harness::Course;

pub struct Preview {
    pub child: Child,
    pub port: u16,
    /// Holds standard error, away from the watched course.
    log: Course,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// Waits for `holds`, for much longer than a busy machine needs.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "never came to pass: {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

impl Preview {
    pub fn of(course: &Course) -> Self {
        Self::with(course, &["--port", "0"])
    }

    pub fn with(course: &Course, options: &[&str]) -> Self {
        Self::started(course.command(&["watch"]).args(options))
    }

    pub fn started(watch: &mut Command) -> Self {
        let log = Course::new();
        let errors = std::fs::File::create(log.path("log")).unwrap();
        let mut child = watch.stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.split_once("http://127.0.0.1:").and_then(|(_, rest)| rest.split('/').next()?.parse().ok());
        Self { port: port.unwrap_or_else(|| panic!("no address: {}", log.read("log"))), child, log }
    }

    pub fn log(&self) -> String {
        self.log.read("log")
    }

    /// Further headers may follow `host`.
    pub fn request(&self, target: &str, host: &str) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(stream, "GET {target} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn get(&self, target: &str) -> Reply {
        self.request(target, &format!("localhost:{}", self.port))
    }

    #[track_caller]
    pub fn shows(&self, target: &str, text: &str) {
        eventually(&format!("{target} holds {text:?}"), || self.get(target).body.contains(text));
    }

    /// What the page's script is told: `version`, which makes it reload, and news such as `errors`.
    pub fn state(&self, page: &str, key: &str) -> String {
        let answer: serde_json::Value =
            serde_json::from_str(&self.get(&format!("/.notes-wait/none/{page}")).body).unwrap();
        answer[key].as_str().map_or_else(|| answer[key].to_string(), str::to_owned)
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What Ctrl-C sends.
#[cfg(unix)]
pub fn interrupt(child: &Child) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id().cast_signed()), nix::sys::signal::SIGINT).unwrap();
}
