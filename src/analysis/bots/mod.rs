//! Bots that play the real game, and what their runs say about a district.
//!
//! They are a model of players, and have not been compared with people.

mod bot;
mod danger;
mod goal;
mod map;
mod pathfinder;
mod planner;
mod playtest;
mod skill;
mod tally;
mod tune;

pub use playtest::Playtest;
pub use skill::Skill;
pub use tally::{Losses, Moment, Rate, Tally, is_real_run};
pub use tune::{Chart, Proposal, Ranges, TuneError, TuneOptions, tune};
