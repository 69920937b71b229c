//! Distances to one tile, packed small. The bots look at thousands of these tables in turn, and wait for
//! each that is not in the processor's cache. So walls take no room, and other tiles one byte each.

use deranged::RangedU16;

use crate::district::{CELLS, Cells, Grid, Pos};

/// The distance where there is no way.
pub const UNREACHABLE: u16 = u16::MAX;

/// The most slots that a level can have: one for each tile, and one for its walls.
const SLOTS: usize = CELLS + 1;

/// Half of the distance from each slot. Only the slots in use are ever read, and so take room in the cache.
pub(super) type Halves = [u8; SLOTS];

/// A tile's place in the tables of a level.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    index: RangedU16<0, { SLOTS as u16 - 1 }>,
    /// Its colour on a chessboard, as 0 or 1.
    colour: u8,
}

impl Slot {
    /// The place that all walls share.
    pub(super) const WALLS: usize = 0;

    /// The slot of every tile.
    pub(super) fn assign(walls: Cells) -> Grid<Self> {
        let mut last = Self::WALLS as u16;
        Grid::from_fn(|pos: Pos| {
            let is_wall = walls.contains(pos);
            last += u16::from(!is_wall);
            Self {
                index: RangedU16::new_saturating(if is_wall { Self::WALLS as u16 } else { last }),
                colour: (pos.x() + pos.y()) as u8 % 2,
            }
        })
    }

    pub(super) const fn index(self) -> usize {
        self.index.get() as usize
    }
}

/// Steps to one goal, from every tile but the walls.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    halves: &'a Halves,
    goal: Slot,
}

impl<'a> Table<'a> {
    const NO_WAY: u8 = u8::MAX;

    /// The bytes for some distances, in the order of their slots.
    pub(super) fn pack(distances: &[u16]) -> Box<Halves> {
        const { assert!(CELLS / 2 < Self::NO_WAY as usize) };
        let mut halves = Box::new([Self::NO_WAY; SLOTS]);
        for (half, steps) in halves.iter_mut().zip(distances) {
            *half = u8::try_from(steps / 2).unwrap_or(Self::NO_WAY);
        }
        halves
    }

    /// The table that [`Self::pack`] has made for a goal.
    pub(super) const fn new(halves: &'a Halves, goal: Slot) -> Self {
        Self { halves, goal }
    }

    /// The steps from a tile, or [`UNREACHABLE`].
    #[inline]
    pub fn from(&self, slot: Slot) -> u16 {
        match self.half(slot) {
            Self::NO_WAY => UNREACHABLE,
            half => 2 * u16::from(half) + u16::from(slot.colour ^ self.goal.colour),
        }
    }

    /// Half of the steps from a tile, rounded down. Where there is no way, it is more than for any way.
    #[inline]
    pub const fn half(&self, slot: Slot) -> u8 {
        self.halves[slot.index()]
    }
}
