//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate the text of one `bayes` block and print its outputs
    Eval {
        /// The file that holds the block, or `-` for standard input
        file: PathBuf,
        /// Print an array with one object for each output, at full precision
        #[arg(long)]
        json: bool,
    },
}
