//! What a window may use of the machine.

use std::path::PathBuf;

use rayon::ThreadPoolBuilder;

use crate::editor::{Waker, give_way};

/// The parts of the machine that a window may use. By default it has none, as in tests.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// For preferences and recovery copies.
    pub data_folder: Option<PathBuf>,
    pub has_file_dialogs: bool,
    pub has_sound: bool,
    pub has_network: bool,
}

impl Environment {
    pub(super) fn of_this_machine() -> Self {
        let folders = directories::ProjectDirs::from("", "", "burrow");
        Self {
            data_folder: folders.map(|it| it.data_dir().to_owned()),
            has_file_dialogs: true,
            has_sound: true,
            has_network: true,
        }
    }
}

/// A waker that has a window draw its next frame.
pub fn waker(ctx: &egui::Context) -> Waker {
    let ctx = ctx.clone();
    Waker::new(move || ctx.request_repaint())
}

/// Has the threads that bots play on give way to the window's. It must come before any of their work.
pub fn put_window_first() {
    // Where the system refuses, the window is only less smooth.
    _ = ThreadPoolBuilder::new()
        .start_handler(|_| give_way())
        .build_global();
}
