//! The editor for a double click. It opens no console, and so says in a dialog why it cannot start.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

use rfd::{MessageDialog, MessageLevel};

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).map(Into::into);
    let Err(error) = burrow::gui::edit(path) else {
        return ExitCode::SUCCESS;
    };
    MessageDialog::new()
        .set_level(MessageLevel::Error)
        .set_title("Burrow cannot start")
        .set_description(error.to_string())
        .show();
    ExitCode::FAILURE
}
