//! The `burrow` command.

mod args;
mod bots;
mod check;
mod completions;
mod diff;
mod explain;
mod files;
mod generate;
#[cfg(not(feature = "gui"))]
mod no_gui;
mod phone;
mod progress;
mod review;
mod skill;
mod suggest;
mod testers;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use self::args::{Args, Command};
use crate::format::{Diagnostic, FileError, Project, district_files};
#[cfg(feature = "gui")]
use crate::gui;
use crate::phone::is_page;
#[cfg(not(feature = "gui"))]
use no_gui as gui;

/// In order of badness, and numbered as the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    /// The answer is no: a district has errors, a replay loses, a target is not met, files differ.
    Failed,
    Unreadable,
}

impl Status {
    const fn unless(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::Failed }
    }
}

type Outcome = Result<Status, Box<dyn std::error::Error>>;

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout());
    let status =
        run(Args::parse(), &mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    ExitCode::from(status.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            print_error(error);
        }
        Status::Unreadable
    }) as u8)
}

fn run(args: Args, out: &mut impl Write) -> Outcome {
    let shown = |result: Result<(), Box<dyn std::error::Error>>| result.map(|()| Status::Fine);
    let Some(command) = args.command else {
        return shown(gui::edit(args.path));
    };
    match command {
        Command::Play { path, replays } => shown(gui::play(path, replays)),
        Command::Check(args) => check::run(&args, out),
        Command::Convert { input, output, .. } if input.is_dir() && is_page(&output) => {
            phone::export(&input, &output)
        }
        Command::Convert {
            input,
            output,
            legend,
            place,
        } => files::convert(&input, &output, legend.as_deref(), place),
        Command::Export { folder } => files::export(&folder, out),
        Command::Diff { old, new, png } => diff::run(&old, &new, png.as_deref(), out),
        Command::Render {
            input,
            output,
            tile,
        } => files::render(&input, &output, tile),
        Command::Playtest(args) => bots::playtest(&args, out),
        Command::Tune(args) => bots::tune(&args, out),
        Command::Explain(args) => explain::run(&args, out),
        Command::Suggest(args) => suggest::run(&args, out),
        Command::Generate(args) => generate::run(&args, out),
        Command::Serve(args) => phone::serve(&args, out),
        Command::Testers(args) => testers::run(&args, out),
        Command::Solve(args) => check::solve(&args, out),
        Command::Replay { file, replay } => review::replay(&file, &replay, out),
        Command::Music { file, output } => files::music(&file, &output),
        Command::Blocks {
            file,
            png: None,
            json: false,
        } => shown(gui::blocks(&file)),
        Command::Blocks { file, png, json } => files::blocks(&file, png.as_deref(), json, out),
        Command::Completions { shell } => {
            out.write_all(completions::script(shell).as_bytes())?;
            Ok(Status::Fine)
        }
    }
}

/// The districts that a path names: a folder's, or just itself.
fn districts_at(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    // A shell's `*.ron` names it among the districts.
    if Project::is_file(path) {
        return Project::open(path).map(|_| Vec::new());
    }
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    Some(district_files(path)?)
        .filter(|files| !files.is_empty())
        .ok_or_else(|| Diagnostic::new("holds no .ron districts").in_file(path))
}

/// Unlike `eprintln!`, this does not panic when standard error cannot be written.
fn print_error(message: impl Display) {
    _ = writeln!(io::stderr(), "burrow: {message}");
}

/// Says why the bots could give no answer about a file.
fn no_answer(file: &Path, cause: impl Display) -> Status {
    print_error(format_args!("{}: {cause}", file.display()));
    Status::Failed
}

fn print_json(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
