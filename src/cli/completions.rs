//! `burrow completions`: the script with which a shell completes the command.

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;

use super::args::{Args, Command};

/// The completion script for a shell.
pub fn script(shell: Shell) -> String {
    if shell != Shell::Zsh {
        return generate(shell, Args::command());
    }
    // The generated script would take the first word for the editor's path, and look for a
    // subcommand only in the second. So it is made without the path, and offers files there too.
    let without_path = clap::Command::new("burrow").version(env!("CARGO_PKG_VERSION"));
    generate(shell, Command::augment_subcommands(without_path))
        .replace(":_burrow_commands\"", ":{_burrow_commands; _files}\"")
}

fn generate(shell: Shell, mut command: clap::Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "burrow", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
