//! The shells' completion scripts.

use std::fs;
use std::io::ErrorKind;
use std::process::Command;

use crate::support::repository;

#[test]
fn zsh_completes_subcommands_their_options_and_files() {
    let output = Command::new(env!("CARGO_BIN_EXE_burrow"))
        .args(["completions", "zsh"])
        .output()
        .unwrap();
    let script = String::from_utf8(output.stdout).unwrap();
    assert!(
        !script.contains("$line[2]"),
        "the subcommand is the first word"
    );

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("_burrow"), script).unwrap();
    fs::write(folder.path().join("vault.ron"), "").unwrap();
    let typed = Command::new("zsh")
        .arg("-f")
        .arg(repository("tests/complete.zsh"))
        .args([
            "burrow chec",
            "burrow va",
            "burrow check --str",
            "burrow check va",
        ])
        .arg("burrow playtest --skill nov")
        .current_dir(&folder)
        .output();
    let lines = match typed {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!("zsh is not installed, so its script was only read");
            return;
        }
        typed => String::from_utf8(typed.unwrap().stdout).unwrap(),
    };
    assert_eq!(
        lines.lines().map(str::trim_end).collect::<Vec<_>>(),
        [
            "burrow check",
            "burrow vault.ron",
            "burrow check --strict",
            "burrow check vault.ron",
            "burrow playtest --skill novice",
        ]
    );
}
