//! What gives a maze its manner, which no edit may spoil.

use crate::analysis::survey;
use crate::district::{Cells, Pos, Tile};
use crate::sim::Level;

/// The places where a maze departs from looped corridors one tile wide.
pub struct Manner {
    /// The tiles that lie on no loop.
    dead_ends: Cells,
    /// The tiles with one way out. A pad, which ends a corridor without being a dead end, is one.
    tips: Cells,
    squares: Cells,
}

impl Manner {
    /// The manner of a level's maze.
    pub fn of(level: &Level) -> Self {
        let floor = level.tiles.find(|tile| tile != Tile::Wall);
        let exits = |pos: Pos| {
            pos.neighbours()
                .filter(|&(_, next)| floor.contains(next))
                .count()
        };
        Self {
            dead_ends: survey::dead_ends(level),
            tips: floor.filter(|pos| exits(pos) < 2),
            squares: open_squares(floor),
        }
    }

    /// Whether a changed level has no new dead end and no new open square.
    pub fn is_kept_by(&self, level: &Level) -> bool {
        let after = Self::of(level);
        let added = (after.dead_ends - self.dead_ends)
            | (after.tips - self.tips)
            | (after.squares - self.squares);
        added.is_empty()
    }
}

/// The top left corner of each block of two by two tiles of floor.
pub fn open_squares(floor: Cells) -> Cells {
    floor.filter(|pos| {
        let others = [pos.offset(1, 0), pos.offset(0, 1), pos.offset(1, 1)];
        others
            .into_iter()
            .all(|other| other.is_some_and(|it| floor.contains(it)))
    })
}
