//! The ways that are open to an enemy from one tile, in a form that needs few branches to choose from.

use std::hint::select_unpredictable;

use crate::district::{Cells, Dir, Pos};

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ways(u8);

impl Ways {
    const fn contains(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    /// Whether there are two or more.
    pub const fn has_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The first, clockwise from the top.
    pub fn first(self) -> Option<Dir> {
        Dir::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    /// The first of those with the least rank. There must be one, and a rank must fit in 24 bits.
    #[inline]
    pub fn least(self, rank: impl Fn(Dir) -> u32) -> Dir {
        let mut least = u32::MAX;
        for dir in Dir::ALL {
            let entry = rank(dir) << 8 | dir as u32;
            least = least.min(select_unpredictable(self.contains(dir), entry, u32::MAX));
        }
        Dir::ALL[least as usize % 4]
    }
}

/// The steps that can be taken from one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exits {
    tiles: [Pos; 4],
    open: Ways,
}

impl Exits {
    /// The steps from `pos` onto `floor`.
    pub fn new(pos: Pos, floor: &Cells) -> Self {
        let mut exits = Self {
            tiles: [pos; 4],
            open: Ways(0),
        };
        for (dir, next) in pos.neighbours().filter(|&(_, next)| floor.contains(next)) {
            exits.tiles[dir as usize] = next;
            exits.open.0 |= 1 << dir as u8;
        }
        exits
    }

    /// Where a step leads: back to the same tile if that way is shut.
    pub const fn toward(&self, dir: Dir) -> Pos {
        self.tiles[dir as usize]
    }

    /// The open ways for one who came in by `heading`. The way back is among them only at a dead end.
    pub fn ways_on(&self, heading: Option<Dir>) -> Ways {
        let back = heading.map_or(0, |dir| 1 << dir.opposite() as u8);
        match self.open.0 & !back {
            0 => self.open,
            onward => Ways(onward),
        }
    }
}
