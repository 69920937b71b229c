//! The maze as it is stored: a half, mirrored, and then single tiles replaced.

use std::collections::BTreeMap;

use super::{Cell, Cells, Glyph, Grid, HALF_WIDTH, Invalid, Legend, Pos, Rhythm, SIZE, Tile};

/// A district's tiles: the stored half, the overrides that break its symmetry, and the rhythms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    half: [[Glyph; HALF_WIDTH as usize]; SIZE as usize],
    /// Taken literally, after mirroring.
    pub overrides: BTreeMap<Pos, Glyph>,
    /// The entries as a file stores them, each on a vent or a laser. [`Self::rhythm`] mirrors them.
    pub rhythms: BTreeMap<Pos, Rhythm>,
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
            rhythms: BTreeMap::new(),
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
        let stored = if pos.is_stored() {
            glyph
        } else {
            legend.mirror(glyph)
        };
        self.repaint(pos, legend, |layout| {
            layout.half[pos.y() as usize][pos.stored().x() as usize] = stored;
        });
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
        self.repaint(pos, legend, |layout| {
            if glyph == layout.under(pos, legend) {
                layout.overrides.remove(&pos);
            } else {
                layout.overrides.insert(pos, glyph);
            }
        });
    }

    /// Makes a change to a tile or its twin. One whose glyph changes loses its rhythm, and one whose
    /// glyph stays keeps it.
    fn repaint(&mut self, pos: Pos, legend: &Legend, change: impl FnOnce(&mut Self)) {
        if self.rhythms.is_empty() {
            return change(self);
        }
        let before = twins(pos).map(|pos| (pos, self.cell(pos, legend)));
        change(self);
        let kept = before.map(|(pos, cell)| {
            if self.glyph(pos, legend) == cell.glyph {
                cell.rhythm
            } else {
                Rhythm::NONE
            }
        });
        self.set_twin_rhythms(pos, kept, legend);
    }

    /// The rule that a tile follows.
    pub fn tile(&self, pos: Pos, legend: &Legend) -> Tile {
        legend.tile(self.glyph(pos, legend))
    }

    /// The glyph and the rhythm that are seen on a tile.
    pub fn cell(&self, pos: Pos, legend: &Legend) -> Cell {
        Cell {
            glyph: self.glyph(pos, legend),
            rhythm: self.rhythm(pos, legend),
        }
    }

    /// The glyph and the rhythm that are seen on every tile.
    pub fn cells(&self, legend: &Legend) -> Grid<Cell> {
        let glyphs = self.glyphs(legend);
        Grid::from_fn(|pos| Cell {
            glyph: glyphs[pos],
            rhythm: self.rhythm(pos, legend),
        })
    }

    /// The rhythm that a tile keeps: its entry's or, on the right, that of a twin of the same kind.
    pub fn rhythm(&self, pos: Pos, legend: &Legend) -> Rhythm {
        if self.rhythms.is_empty() || !self.tile(pos, legend).takes_rhythm() {
            return Rhythm::NONE;
        }
        match self.rhythms.get(&pos) {
            Some(&own) => own,
            None => self.inherited_rhythm(pos, legend),
        }
    }

    /// The rhythm that a tile would keep if it had no entry.
    fn inherited_rhythm(&self, pos: Pos, legend: &Legend) -> Rhythm {
        let twin = pos.twin();
        match self.rhythms.get(&twin) {
            Some(&rhythm)
                if !pos.is_stored() && self.tile(twin, legend) == self.tile(pos, legend) =>
            {
                rhythm
            }
            _ => Rhythm::NONE,
        }
    }

    /// Adds an entry as a file gives it, once the tiles are in place.
    pub fn add_rhythm(&mut self, pos: Pos, rhythm: Rhythm, legend: &Legend) -> Result<(), Invalid> {
        if !self.tile(pos, legend).takes_rhythm() {
            let glyph = self.glyph(pos, legend);
            let name = legend.name(glyph);
            return Err(Invalid(format!(
                "only a vent or a laser can have a rhythm, and {pos} is '{glyph}' ({name})"
            )));
        }
        if self.rhythms.contains_key(&pos) {
            return Err(Invalid(format!("there are two rhythms on {pos}")));
        }
        self.rhythms.insert(pos, rhythm);
        Ok(())
    }

    /// Gives every vent and laser the rhythm `wanted` for it, with entries only where needed.
    pub fn set_rhythms(&mut self, legend: &Legend, mut wanted: impl FnMut(Pos) -> Rhythm) {
        for pos in Pos::half() {
            self.set_twin_rhythms(pos, twins(pos).map(&mut wanted), legend);
        }
    }

    /// An entry whose tile is no longer a vent or a laser, as after a change to the legend.
    pub fn stray_rhythm(&self, legend: &Legend) -> Option<Pos> {
        self.rhythms
            .keys()
            .copied()
            .find(|&pos| !self.tile(pos, legend).takes_rhythm())
    }

    /// Sets the rhythms of a pair, left first. Entries that already give them stay as they are.
    fn set_twin_rhythms(&mut self, pos: Pos, wanted: [Rhythm; 2], legend: &Legend) {
        if self.rhythms.is_empty() && wanted == [Rhythm::NONE; 2] {
            return;
        }
        let pair = || twins(pos).into_iter().zip(wanted);
        let is_right = |(pos, rhythm)| {
            if self.tile(pos, legend).takes_rhythm() {
                self.rhythm(pos, legend) == rhythm
            } else {
                !self.rhythms.contains_key(&pos)
            }
        };
        if pair().all(is_right) {
            return;
        }
        for (pos, rhythm) in pair() {
            if self.tile(pos, legend).takes_rhythm() && rhythm != self.inherited_rhythm(pos, legend)
            {
                self.rhythms.insert(pos, rhythm);
            } else {
                self.rhythms.remove(&pos);
            }
        }
    }
}

/// A tile and its twin, the stored one first.
const fn twins(pos: Pos) -> [Pos; 2] {
    [pos.stored(), pos.stored().twin()]
}
