//! The game: integers only, sixty ticks a second, with no clock, file or thread of its own.

mod clock;
mod enemy;
mod exits;
mod feedback;
mod game;
mod hunt;
mod level;
mod movement;
mod paths;
mod pip;
mod point;
mod replay;
mod steering;
mod table;
mod timeline;
mod track;

pub use clock::{BEAT, Cycle, SECOND, Tick, beats, seconds, timer_ticks};
pub use enemy::Enemy;
pub use feedback::{Feedback, Rating};
pub use game::{CannotStart, Death, Event, Game, Outcome, Setup, Start, State};
pub use hunt::Aim;
pub use level::Level;
pub use movement::{Inventory, Keys, Passability, Push};
pub use paths::{Distances, Paths};
pub use pip::{Input, Motion, Pip, Step};
pub use point::Point;
pub use replay::{Fingerprint, Replay};
pub use steering::Steering;
pub use table::{Slot, Table, UNREACHABLE};
pub use timeline::{Footprints, Timeline};
pub use track::Track;
