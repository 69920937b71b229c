//! A run on the screen, in the editor or on its own.

mod effects;
mod hud;
mod player;
mod session;

pub use effects::draw as draw_effects;
pub use hud::{hud, result_card};
pub use player::Player;
pub use session::{Role, Session};

use crate::district::Dir;
use crate::sim::{Footprints, Replay};

/// What stays of a run once editing goes on.
pub struct LastRun {
    pub footprints: Footprints,
    pub replay: Option<Replay>,
}

impl LastRun {
    pub fn of(session: &Session, district: &str) -> Self {
        Self {
            footprints: session.timeline().footprints().clone(),
            replay: session.timeline().replay(district),
        }
    }
}

/// Short enough to read in a replay file.
pub fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |now| now.subsec_micros().into())
}

pub const fn direction(key: egui::Key) -> Option<Dir> {
    use egui::Key;
    match key {
        Key::ArrowUp | Key::W => Some(Dir::Up),
        Key::ArrowRight | Key::D => Some(Dir::Right),
        Key::ArrowDown | Key::S => Some(Dir::Down),
        Key::ArrowLeft | Key::A => Some(Dir::Left),
        _ => None,
    }
}
