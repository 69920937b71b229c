//! Moving platforms.

use super::{Cycle, Point, Tick};
use crate::district::{Cells, Grid, Pos, Tile};

/// A straight line of chasm with one platform going to and fro.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    pub tiles: Cells,
    /// Where the platform rests at time 0.
    pub home: Pos,
    pub far: Pos,
    dock: Tick,
    pub travel: Tick,
}

impl Track {
    /// The groups of chasm that hold a platform, well-formed or not.
    pub fn candidates(tiles: &Grid<Tile>) -> impl Iterator<Item = Cells> + '_ {
        let has_platform = |group: &Cells| group.iter().any(|pos| tiles[pos] == Tile::Platform);
        tiles.find(Tile::is_track).groups().filter(has_platform)
    }

    /// The track on some tiles, if they are one straight line of two or more with one platform, at
    /// an end.
    pub fn new(group: Cells, tiles: &Grid<Tile>, dock: Tick, per_tile: Tick) -> Option<Self> {
        let home = group.filter(|pos| tiles[pos] == Tile::Platform).only()?;
        let (first, last) = group.bounds()?;
        let is_line = (first.x() == last.x()) != (first.y() == last.y());
        let far = if home == first { last } else { first };
        let travel = per_tile * (group.len() as Tick - 1);
        (is_line && (home == first || home == last)).then_some(Self {
            tiles: group,
            home,
            far,
            dock,
            travel,
        })
    }

    /// Ticks for the platform to go there and back, rests included.
    pub const fn period(&self) -> Tick {
        2 * (self.dock + self.travel)
    }

    /// When the platform rests on a tile; `None` between the ends.
    pub fn rest(&self, pos: Pos) -> Option<Cycle> {
        let start = if pos == self.home {
            0
        } else {
            self.period() / 2
        };
        (pos == self.home || pos == self.far).then(|| Cycle::new(self.period(), start, self.dock))
    }

    /// The end opposite to `end`.
    pub fn other_end(&self, end: Pos) -> Pos {
        if end == self.home {
            self.far
        } else {
            self.home
        }
    }

    /// Where the platform is at a tick.
    pub fn platform(&self, time: Tick) -> Point {
        let leg = self.period() / 2;
        let from = if (time / leg).is_multiple_of(2) {
            self.home
        } else {
            self.far
        };
        Point::between(
            from,
            self.other_end(from),
            (time % leg).saturating_sub(self.dock),
            self.travel,
        )
    }
}
