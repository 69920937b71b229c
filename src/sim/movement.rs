//! The one statement of where and when Pip may step. The game and the checker both ask here.

use super::{Cycle, Level, Tick};
use crate::district::{Cells, Dir, Metal, Pos, Tile};

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Keys(u8);

impl Keys {
    /// Every set, each after its subsets.
    pub const SETS: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Whether the key of a metal is held.
    pub const fn has(self, metal: Metal) -> bool {
        self.0 >> metal as u8 & 1 == 1
    }

    /// These keys and one more.
    pub const fn with(self, metal: Metal) -> Self {
        Self(self.0 | 1 << metal as u8)
    }

    /// These keys, and the one that lies on `tile`.
    pub const fn after(self, tile: Tile) -> Self {
        match tile {
            Tile::Key(metal) => self.with(metal),
            _ => self,
        }
    }

    /// Whether every key of `other` is held.
    pub const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The keys that are in both sets.
    pub const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The place of this set in [`Self::SETS`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl FromIterator<Metal> for Keys {
    fn from_iter<I: IntoIterator<Item = Metal>>(metals: I) -> Self {
        metals.into_iter().fold(Self::default(), Self::with)
    }
}

/// What Pip has done that changes where he can go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory {
    pub keys: Keys,
    pub broken: Cells,
}

/// What a tile is to someone who would enter it, timing aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passability {
    Open,
    /// Opens to a push.
    Cracked,
    Shut,
}

/// When a conveyor pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Push {
    Always(Dir),
    /// It faces a crystal or a platform's end.
    During(Dir, Cycle),
}

impl Level {
    /// Whether a tile can be entered, timing aside.
    #[inline]
    pub fn passability(&self, pos: Pos, inventory: &Inventory) -> Passability {
        match self.tiles[pos] {
            Tile::Wall => Passability::Shut,
            Tile::Cracked if !inventory.broken.contains(pos) => Passability::Cracked,
            Tile::Gate(metal) if !inventory.keys.has(metal) => Passability::Shut,
            Tile::Chasm | Tile::Platform if self.cycle(pos).is_none() => Passability::Shut,
            _ => Passability::Open,
        }
    }

    /// Ticks for the half of a step that lies on a tile.
    pub fn half_step(&self, pos: Pos) -> Tick {
        match self.tiles[pos] {
            Tile::Water => self.rules.water_half_step.get(),
            _ => self.rules.half_step.get(),
        }
    }

    /// Ticks for a whole step between neighbours.
    pub fn step_ticks(&self, from: Pos, to: Pos) -> Tick {
        self.half_step(from) + self.half_step(to)
    }

    /// When a step may start so that its second half fits in the window of `to`.
    pub fn safe_departures(&self, from: Pos, to: Pos) -> Option<Cycle> {
        Some(self.departures_within(self.cycle(to)?, from, to))
    }

    /// When a step may start so that its second half fits in `window`.
    pub fn departures_within(&self, window: Cycle, from: Pos, to: Pos) -> Cycle {
        window.fitting(self.half_step(from), self.half_step(to))
    }

    /// When `to` does not refuse a step; `None` if the time does not matter.
    fn admissions(&self, from: Pos, to: Pos) -> Option<Cycle> {
        match self.tiles[to] {
            Tile::Crystal(_) => Some(self.cycle(to)?.fitting(self.half_step(from), 1)),
            Tile::Chasm | Tile::Platform => self.safe_departures(from, to),
            _ => None,
        }
    }

    /// Whether the clock allows a step. It may still be fatal.
    pub fn is_timely(&self, from: Pos, to: Pos, time: Tick) -> bool {
        let can_leave = || {
            let rest = self.track(from).and_then(|track| track.rest(from));
            rest.is_none_or(|rest| rest.fitting(0, self.half_step(from)).is_open(time))
        };
        self.admissions(from, to)
            .is_none_or(|cycle| cycle.is_open(time))
            && can_leave()
    }

    /// When and which way a conveyor pushes. `None` on any tile that lets Pip stand, such as a
    /// conveyor that faces a wall.
    pub fn push(&self, pos: Pos, inventory: &Inventory) -> Option<Push> {
        let Tile::Conveyor(dir) = self.tiles[pos] else {
            return None;
        };
        let to = pos
            .step(dir)
            .filter(|&to| self.passability(to, inventory) == Passability::Open)?;
        match self.admissions(pos, to) {
            None => Some(Push::Always(dir)),
            Some(cycle) => cycle.ever_opens().then_some(Push::During(dir, cycle)),
        }
    }

    /// The way that Pip is pushed at this tick.
    #[inline]
    pub fn pushes(&self, pos: Pos, inventory: &Inventory, time: Tick) -> Option<Dir> {
        match self.push(pos, inventory)? {
            Push::Always(dir) => Some(dir),
            Push::During(dir, cycle) => cycle.is_open(time).then_some(dir),
        }
    }

    /// Whether a tile could ever hurry Pip on: a hazard, a conveyor or any part of a track.
    pub fn is_dynamic(&self, pos: Pos) -> bool {
        self.cycle(pos).is_some()
            || self.track(pos).is_some()
            || matches!(self.tiles[pos], Tile::Conveyor(_))
    }

    /// Whether Pip can wait on a tile for as long as he likes.
    pub fn can_wait(&self, pos: Pos, inventory: &Inventory) -> bool {
        self.cycle(pos).is_none() && self.push(pos, inventory).is_none()
    }
}
