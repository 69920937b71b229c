//! The windows: the editor, the bare game, and the Breaking Block preview.
//!
//! They hold no document and decide nothing. They show an [`Editor`](crate::editor::Editor) or a
//! [`Campaign`](crate::play::Campaign), and turn clicks and keys into commands.

mod action;
mod app;
mod atlas;
mod blocks;
mod board;
mod bots;
mod buttons;
mod chord;
mod code_pane;
mod dialogs;
mod environment;
mod icons;
mod keyboard;
mod keymap;
mod notices;
mod panels;
mod play;
mod player;
mod pointed;
mod sound;
mod theme;
mod view;
mod widgets;

use std::error::Error;
use std::path::{Path, PathBuf};

pub use action::{Action, WindowAction};
pub use app::App;
pub use chord::Chord;
pub use environment::{Environment, put_window_first};
pub use keymap::{Entry, Keymap};
pub use player::Player;

use crate::editor::{Prefs, SessionCommand};
use crate::format::disk;

/// Opens the editor on a district or a folder, or else on the usual project.
pub fn edit(path: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    if let Some(path) = &path {
        std::fs::metadata(path).map_err(|error| {
            disk::failed("is not a command, and cannot be opened", path, &error)
        })?;
    }
    put_window_first();
    let environment = Environment::of_this_machine();
    let size = Prefs::load(environment.data_folder.as_deref()).window;
    show(size, |ctx| {
        App::new(ctx, environment, SessionCommand::Start(path))
    })
}

/// Opens the bare game, keeping each run's replay in the folder `replays`.
pub fn play(path: Option<PathBuf>, replays: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let player = Player::new(&Environment::of_this_machine(), path.as_deref(), replays)?;
    show([700.0, 760.0], |ctx| player.themed(ctx))
}

/// Opens the preview of a Breaking Block level, which need not exist yet.
pub fn blocks(path: &Path) -> Result<(), Box<dyn Error>> {
    disk::canonical(disk::folder_of(path))?;
    if disk::is_taken(path) {
        disk::read(path)?;
    }
    let start = SessionCommand::StartBlocks(path.to_owned());
    show([1180.0, 740.0], |ctx| {
        App::new(ctx, Environment::of_this_machine(), start)
    })
}

fn show<A: eframe::App>(
    size: [f32; 2],
    app: impl FnOnce(&egui::Context) -> A,
) -> Result<(), Box<dyn Error>> {
    const ICON: u32 = 64;
    let icon = egui::IconData {
        rgba: crate::render::icon(ICON).0.take(),
        width: ICON,
        height: ICON,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(size)
        .with_min_inner_size([640.0, 420.0])
        .with_title("Burrow")
        .with_app_id("burrow")
        .with_icon(icon);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        // The system's own Quit item would take Cmd+Q, and end the program without asking.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let create: eframe::AppCreator = Box::new(|creation| Ok(Box::new(app(&creation.egui_ctx))));
    eframe::run_native("Burrow", options, create).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
            other => format!("the window could not be opened ({other})"),
        };
        format!("{cause}; `burrow --help` lists the commands that need none, such as check, render and playtest").into()
    })
}
