//! Statistics lessons in Markdown, with Bayesian models computed into handouts and slides.
//!
//! A build takes one road: read, withhold, evaluate, resolve, render, publish.
//! `docs/architecture.md` says which module may import which.

pub mod assessment;
pub mod assets;
pub mod bayes;
pub mod build;
pub mod chunks;
pub mod cli;
pub mod diagram;
pub mod display;
pub mod document;
pub mod editor;
pub mod export;
pub mod language;
pub mod markdown;
pub mod math;
pub mod memo;
pub mod plot;
pub mod publish;
pub mod render;
pub mod resolve;
pub mod source;
pub mod stats;
pub mod text;
pub mod watch;

/// Here and not in `main.rs`, so that it is inlined. That takes 2% off a build of a course.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
