//! The maze as it is stored: a half, mirrored, and then single tiles replaced.

use std::collections::BTreeMap;

use super::{Cells, Glyph, Grid, HALF_WIDTH, Legend, Pos, SIZE, Tile};

/// A district's tiles: the stored half, and the overrides that break its symmetry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    half: [[Glyph; HALF_WIDTH as usize]; SIZE as usize],
    /// Taken literally, after mirroring.
    pub overrides: BTreeMap<Pos, Glyph>,
}

impl Layout {
    /// A layout with no overrides. `glyph` is asked only for stored tiles.
    pub fn from_half(mut glyph: impl FnMut(Pos) -> Glyph) -> Self {
        let half = std::array::from_fn(|y| {
            std::array::from_fn(|x| glyph(Pos::clamped(x as i32, y as i32)))
        });
        Self {
            half,
            overrides: BTreeMap::new(),
        }
    }

    /// Folds a full grid: the left half wins, and what differs on the right becomes overrides.
    pub fn fold(grid: &Grid<Glyph>, legend: &Legend) -> Self {
        let mut layout = Self::from_half(|pos| grid[pos]);
        for (pos, glyph) in grid.iter() {
            layout.set_one(pos, glyph, legend);
        }
        layout
    }

    /// The stored rows, from the top.
    pub fn half(&self) -> impl Iterator<Item = &[Glyph]> {
        self.half.iter().map(|row| row.as_slice())
    }

    /// The stored rows as text.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.half()
            .map(|row| row.iter().map(|glyph| glyph.0).collect())
    }

    /// What mirroring puts on a tile, before any override.
    pub fn under(&self, pos: Pos, legend: &Legend) -> Glyph {
        let stored = self.half[pos.y() as usize][pos.stored().x() as usize];
        if pos.is_stored() {
            stored
        } else {
            legend.mirror(stored)
        }
    }

    /// The glyph that is seen on a tile.
    pub fn glyph(&self, pos: Pos, legend: &Legend) -> Glyph {
        self.overrides
            .get(&pos)
            .copied()
            .unwrap_or_else(|| self.under(pos, legend))
    }

    /// The glyph that is seen on every tile.
    pub fn glyphs(&self, legend: &Legend) -> Grid<Glyph> {
        let mut grid = Grid::from_fn(|pos| self.under(pos, legend));
        for (&pos, &glyph) in &self.overrides {
            grid[pos] = glyph;
        }
        grid
    }

    /// The rule that every tile follows.
    pub fn tiles(&self, legend: &Legend) -> Grid<Tile> {
        let glyphs = self.glyphs(legend);
        Grid::from_fn(|pos| legend.tile(glyphs[pos]))
    }

    /// A stored glyph that a legend does not have.
    pub fn unknown_glyph(&self, legend: &Legend) -> Option<Glyph> {
        self.half
            .as_flattened()
            .iter()
            .chain(self.overrides.values())
            .copied()
            .find(|&glyph| !legend.knows(glyph))
    }

    /// Changes the half so that mirroring puts `glyph` on `pos`. Overrides stay.
    pub fn set_under(&mut self, pos: Pos, glyph: Glyph, legend: &Legend) {
        self.half[pos.y() as usize][pos.stored().x() as usize] = if pos.is_stored() {
            glyph
        } else {
            legend.mirror(glyph)
        };
    }

    /// Changes exactly these tiles: in the half where twins change together, and otherwise one by
    /// one.
    pub fn replace(&mut self, tiles: Cells, glyph: Glyph, legend: &Legend) {
        for pos in tiles
            .iter()
            .filter(|pos| pos.is_stored() && tiles.contains(pos.twin()))
        {
            self.set_under(pos, glyph, legend);
        }
        for pos in tiles.iter() {
            self.set_one(pos, glyph, legend);
        }
    }

    /// Changes one tile and leaves its twin, with an override only where one is needed.
    pub fn set_one(&mut self, pos: Pos, glyph: Glyph, legend: &Legend) {
        if glyph == self.under(pos, legend) {
            self.overrides.remove(&pos);
        } else {
            self.overrides.insert(pos, glyph);
        }
    }
}
