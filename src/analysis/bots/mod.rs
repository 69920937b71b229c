//! Bots that play the real game, and what their runs say about a district.
//!
//! They are a model of players, and have not been compared with people. A `bot` sees through `eyes` that lag,
//! and its `pilot` acts through `hands` that miss. Between the two, its `navigator` keeps a `map`, a `goal` and a path, its
//! `planner` weighs the `danger`, and its `nerve` says how much risk to take.

mod bot;
mod chart;
mod crossing;
mod danger;
mod escape;
mod eyes;
mod goal;
mod hands;
mod map;
mod navigator;
mod nerve;
mod pathfinder;
mod pilot;
mod planner;
mod playtest;
mod prospect;
mod pursuit;
mod safety;
mod skill;
mod tally;
mod tune;
mod view;

pub use chart::{Chart, Ranges, TuneOptions};
pub use playtest::Playtest;
pub use skill::Skill;
pub use tally::{Losses, Moment, Rate, Tally, is_real_run};
pub use tune::{Proposal, TuneError, tune};
