//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

use crate::build::{Edition, Format, Options};

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "\
Examples:
  notes new my-course      Start a course
  notes watch my-course    Preview it while you write
  notes build my-course    Write the site to my-course/output

Exit status: 0 success, 1 a fault in the course, 2 wrong usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build the handouts and slides of a course
    #[command(after_help = "\
Examples:
  notes build                              The student edition, into output/
  notes build --edition instructor         With solutions, into output-instructor/
  notes build --format html,slides,pdf     PDF handouts too
  notes build old-course --execute         Run the R chunks of a Quarto course")]
    Build(CourseArguments),

    /// Keep the output current, and preview it in a browser that follows every save
    #[command(after_help = "\
Examples:
  notes watch                         Preview the course in this folder
  notes watch --edition instructor    With solutions and drafts
  notes watch --port 8000")]
    Watch {
        #[command(flatten)]
        course: CourseArguments,
        /// The port to preview on; if it is busy, the next free one
        #[arg(short, long, value_name = "N", default_value_t = 4141)]
        port: u16,
    },

    /// Report what `build` would report, and write nothing
    #[command(after_help = "\
Examples:
  notes check --strict                Fail on any warning
  notes check --edition instructor    Check solutions and drafts too")]
    Check(CourseArguments),

    /// Make each student's paper from a lesson, with solutions, data, a key, and files for Moodle and Canvas
    #[command(after_help = "\
Examples:
  notes papers content/exam.md                  Into output-instructor/exam-papers/
  notes papers content/exam.md --format docx    For Word")]
    Papers(super::papers::PapersArguments),

    /// Start a small course that builds at once
    #[command(after_help = "\
Examples:
  notes new my-course
  notes new .            In an empty folder or a new repository")]
    New {
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },

    /// Evaluate the text of one `bayes` block and print its outputs
    #[command(after_help = "\
Examples:
  notes eval model.bayes
  echo 'quantile(Beta(56, 37), 0.025)' | notes eval --json -")]
    Eval {
        /// The file that holds the block, or `-` for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Print an array with one object for each output, at full precision
        #[arg(long)]
        json: bool,
    },

    /// Write the model of one `bayes` block for Stan or JAGS, with its data
    #[command(after_help = "\
Examples:
  notes export schools.bayes --to stan --output schools    model.stan and data.json
  notes export schools.bayes --to jags --output schools    model.jags, data.R and any inits.R")]
    Export {
        /// The file that holds the block, or `-` for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// The language to write
        #[arg(long, ignore_case = true)]
        to: LanguageName,
        /// The folder to write in
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        output: PathBuf,
    },

    /// List the built-in templates, or copy one into a course for editing
    #[command(after_help = "\
Examples:
  notes templates                         List them
  notes templates design.typ              The design of PDF handouts
  notes templates slides.html my-course")]
    Templates {
        /// Its path below templates/, or its file's name
        name: Option<String>,
        /// The course folder
        #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
        course: PathBuf,
    },

    /// Serve an editor with faults, values and completions, on standard input and output
    Lsp {
        /// Accepted because some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },

    /// Print a script that completes commands and options in your shell
    #[command(after_help = "\
Examples:
  notes completions bash > ~/.local/share/bash-completion/completions/notes
  notes completions fish > ~/.config/fish/completions/notes.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CourseArguments {
    /// The course folder
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    course: PathBuf,
    /// Where to write [default: COURSE/output, or COURSE/output-instructor]
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: Option<PathBuf>,
    /// Formats for every lesson, separated by commas [default: each lesson's own, or html,slides]
    #[arg(short, long, value_delimiter = ',')]
    format: Vec<FormatName>,
    /// Who the output is for
    #[arg(short, long, default_value = "student")]
    edition: EditionName,
    /// Quarto profiles to make active, separated by commas [default: those that `_quarto.yml` chooses]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    profile: Vec<String>,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    /// Run R chunks that have no current results; without this, no code of the course runs
    #[arg(long)]
    execute: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Html,
    #[value(alias = "revealjs")]
    Slides,
    Pdf,
    Docx,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LanguageName {
    Stan,
    Jags,
}

#[derive(Clone, Copy, ValueEnum)]
enum EditionName {
    Student,
    Instructor,
}

impl From<CourseArguments> for Options {
    fn from(arguments: CourseArguments) -> Self {
        let CourseArguments { course, output, format, edition, profile, strict, execute } = arguments;
        let formats = format.into_iter().map(|name| match name {
            FormatName::Html => Format::Html,
            FormatName::Slides => Format::Slides,
            FormatName::Pdf => Format::Pdf,
            FormatName::Docx => Format::Docx,
        });
        let edition = match edition {
            EditionName::Student => Edition::Student,
            EditionName::Instructor => Edition::Instructor,
        };
        Self {
            course,
            output,
            formats: formats.collect(),
            edition,
            profiles: profile,
            strict,
            execute,
            ..Self::default()
        }
    }
}
