//! The windows: the editor, the bare game, and the Breaking Block preview.

mod actions;
mod app;
mod atlas;
mod blocks;
mod board;
mod code_pane;
mod dialogs;
mod files;
mod icons;
mod jobs;
mod notices;
mod overview;
mod panels;
mod perform;
mod play;
mod prefs;
mod safety;
mod sound;
mod theme;
mod widgets;

use std::error::Error;
use std::path::{Path, PathBuf};

pub use actions::{ACTIONS, Action};
pub use app::Editor;
pub use blocks::BlocksWindow;
pub use play::Player;

/// What a window may use of the machine.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// For preferences and recovery copies.
    pub data_folder: Option<PathBuf>,
    pub has_file_dialogs: bool,
    pub has_sound: bool,
}

impl Environment {
    fn of_this_machine() -> Self {
        let data_folder =
            directories::ProjectDirs::from("", "", "burrow").map(|it| it.data_dir().to_owned());
        Self {
            data_folder,
            has_file_dialogs: true,
            has_sound: true,
        }
    }
}

pub fn edit(path: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    if let Some(path) = &path {
        std::fs::metadata(path).map_err(|error| {
            crate::format::disk::failed("is not a command, and cannot be opened", path, &error)
        })?;
    }
    let environment = Environment::of_this_machine();
    let size = prefs::Prefs::load(&environment).window;
    show(size, |ctx| Editor::new(ctx, environment, path))
}

pub fn play(path: Option<PathBuf>, replays: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let player = Player::new(&Environment::of_this_machine(), path.as_deref(), replays)?;
    show([700.0, 760.0], |ctx| player.themed(ctx))
}

pub fn blocks(path: &Path) -> Result<(), Box<dyn Error>> {
    let window = BlocksWindow::open(path)?;
    show([1180.0, 740.0], |ctx| window.themed(ctx))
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
        .with_min_inner_size([640.0, 420.0]);
    let viewport = viewport
        .with_title("Burrow")
        .with_app_id("burrow")
        .with_icon(icon);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        ..Default::default()
    };
    eframe::run_native("Burrow", options, Box::new(|creation| Ok(Box::new(app(&creation.egui_ctx))))).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
            other => format!("the window could not be opened ({other})"),
        };
        format!("{cause}; `burrow --help` lists the commands that need none, such as check, render and playtest").into()
    })
}
