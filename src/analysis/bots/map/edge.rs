//! One way between two safe tiles.

use crate::analysis::proof::NodeId;
use crate::district::{Dir, Pos};
use crate::sim::Tick;

/// How an edge is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// One step, with no hazard to time.
    Step(Dir),
    /// One step into a cracked wall, after a push unless it is broken already.
    Break(Dir),
    /// The crossing with this index.
    Crossing(u16),
}

/// An edge's place in a [`Map`](super::Map).
pub type EdgeId = u32;

/// A way from one safe tile to the next.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    /// The tile to arrive on, before any pad acts.
    pub tile: Pos,
    pub way: Way,
    /// The time that it takes, with an ordinary wait.
    pub ticks: u32,
    /// The chance of dying on it, as the detour that would be as bad.
    pub risk: u32,
    /// The tile to stand on, after any pad has acted.
    pub landing: Pos,
    /// Whether it can be undone and does not touch the core, so that it spoils no goal.
    pub is_harmless: bool,
    /// Whether Pip then has a choice of ways along which he could run for ever without turning back.
    pub leads_to_open_ground: bool,
    /// Where its ways on begin in the map's list of them, and how many they are.
    pub(super) first_way_on: u32,
    pub(super) ways_on: u16,
}

impl Edge {
    /// An edge with no risk, of which nothing else is known yet.
    pub(super) fn new(
        from: NodeId,
        to: NodeId,
        tile: Pos,
        landing: Pos,
        way: Way,
        ticks: Tick,
    ) -> Self {
        Self {
            from,
            to,
            tile,
            way,
            ticks: ticks as u32,
            risk: 0,
            landing,
            is_harmless: false,
            leads_to_open_ground: false,
            first_way_on: 0,
            ways_on: 0,
        }
    }
}
