//! A run on the screen, in the editor or on its own.

mod effects;
mod hud;
mod input;

pub use effects::{draw_effects, draw_intentions};
pub use hud::{hud, result_card};
pub use input::{Clock, controls};
