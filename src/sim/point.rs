//! Positions between tile centres.

use crate::district::Pos;

/// A position in fixed point, so that contact is decided alike on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    const TILE: i32 = 1000;
    /// Wider than two bodies can close in one tick, so that they cannot pass through each other.
    const TOUCH: i32 = 600;

    /// The point `done / whole` of the way from one centre to another.
    pub fn between(from: Pos, to: Pos, done: u64, whole: u64) -> Self {
        let along = |from: i32, to: i32| {
            from * Self::TILE + (to - from) * Self::TILE * done as i32 / whole as i32
        };
        Self {
            x: along(from.x(), to.x()),
            y: along(from.y(), to.y()),
        }
    }

    /// Whether bodies at two points are in contact.
    pub const fn touches(self, other: Self) -> bool {
        (self.x - other.x).abs() + (self.y - other.y).abs() < Self::TOUCH
    }

    /// The tile with the nearest centre.
    pub fn tile(self) -> Pos {
        let nearest = |value| (value + Self::TILE / 2) / Self::TILE;
        Pos::clamped(nearest(self.x), nearest(self.y))
    }

    /// Its x and y in tiles, with whole numbers at the centres.
    pub fn in_tiles(self) -> [f32; 2] {
        [self.x, self.y].map(|value| value as f32 / Self::TILE as f32)
    }
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self {
            x: pos.x() * Self::TILE,
            y: pos.y() * Self::TILE,
        }
    }
}
