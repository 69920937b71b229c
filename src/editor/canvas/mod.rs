//! What painting does to a layout: the mirror, overrides, singletons, pads, tracks and rhythms.

mod pieces;
mod stamping;
mod timing;

use std::collections::BTreeMap;

pub(super) use self::pieces::is_piece;
use crate::district::{Cell, Cells, Glyph, Grid, Layout, Legend, Pos, Rhythm, Tile};

/// Whether a change is mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    One,
}

/// A finished change, to be made one step of the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub name: String,
    pub layout: Layout,
    /// What was done that the designer might not expect.
    pub notes: Vec<String>,
}

/// A layout that is being painted on, by the editor's rules.
pub struct Canvas<'a> {
    /// The glyphs. Its rhythms are set aside until the end, since a glyph may change and change back.
    layout: Layout,
    /// The rhythms' entries as they were, so that those which still serve stay as they are.
    entries: BTreeMap<Pos, Rhythm>,
    /// The rhythm that each tile is to keep, if it ends with this glyph.
    timed: Grid<Cell>,
    legend: &'a Legend,
    before: Grid<Tile>,
    notes: Vec<String>,
}

impl<'a> Canvas<'a> {
    /// A canvas that starts as a copy of `layout`.
    pub fn new(layout: &Layout, legend: &'a Legend) -> Self {
        let mut glyphs = layout.clone();
        Self {
            entries: std::mem::take(&mut glyphs.rhythms),
            layout: glyphs,
            timed: layout.cells(legend),
            legend,
            before: layout.tiles(legend),
            notes: Vec::new(),
        }
    }

    /// The change that was made. It takes away any pad whose partner was painted over, and says if
    /// a singleton was.
    pub fn finish(mut self, name: impl Into<String>) -> Edit {
        let after = self.layout.tiles(self.legend);
        let landmarks = self
            .before
            .find(|tile| tile.is_pad() || tile.is_singleton());
        for tile in Tile::pads().chain(Tile::SINGLETONS) {
            let were = landmarks.filter(|pos| self.before[pos] == tile).len();
            if were == 0 {
                continue;
            }
            let are = after.find(|it| it == tile);
            if tile.is_pad() && (were, are.len()) == (2, 1) {
                self.layout
                    .replace(are, Tile::Corridor.glyph(), self.legend);
                self.note(format!("Removed both pads numbered {}.", tile.glyph()));
            } else if tile.is_singleton() && are.is_empty() {
                self.note(format!(
                    "Removed the {}; the district needs one.",
                    tile.info().name
                ));
            }
        }
        let rhythms = Grid::from_fn(|pos| self.rhythm(pos));
        self.layout.rhythms = self.entries;
        self.layout.set_rhythms(self.legend, |pos| rhythms[pos]);
        Edit {
            name: name.into(),
            layout: self.layout,
            notes: self.notes,
        }
    }

    /// Tells the designer something, once.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The rule that a tile follows, as painted so far.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.layout.tile(pos, self.legend)
    }

    fn find(&self, tile: Tile) -> Cells {
        self.layout.tiles(self.legend).find(|it| it == tile)
    }

    fn is_override(&self, pos: Pos) -> bool {
        self.layout.overrides.contains_key(&pos)
    }

    /// Changes one tile, whatever is on it.
    pub fn put(&mut self, pos: Pos, cell: impl Into<Cell>, sides: Sides) {
        let Cell { glyph, rhythm } = cell.into();
        let would_wipe_twin = !self.is_override(pos.twin()) && self.tile(pos.twin()).is_singleton();
        if self.is_override(pos) || (!pos.is_central() && (sides == Sides::One || would_wipe_twin))
        {
            self.layout.set_one(pos, glyph, self.legend);
        } else {
            self.layout.set_under(pos, glyph, self.legend);
            if !self.is_override(pos.twin()) {
                self.put_rhythm(pos.twin(), rhythm);
            }
        }
        self.put_rhythm(pos, rhythm);
    }

    /// Paints around the spawn, the core and the portal. Of two twins, the later wins.
    pub fn paint(&mut self, tiles: impl IntoIterator<Item = (Pos, impl Into<Cell>)>, sides: Sides) {
        let mut tiles: Vec<_> = tiles
            .into_iter()
            .filter(|&(pos, _)| !self.skips_singleton(pos))
            .collect();
        // Overrides go last, since whether they are needed depends on the half.
        tiles.sort_by_key(|&(pos, _)| self.is_override(pos));
        for (pos, cell) in tiles {
            self.put(pos, cell, sides);
        }
    }

    /// Paints some tiles alike. An arrow points as chosen on the side of `pointer`.
    pub fn fill(&mut self, cells: Cells, cell: impl Into<Cell>, pointer: Pos, sides: Sides) {
        let cell = cell.into();
        let near = cells.filter(|pos| pos.is_stored() == pointer.is_stored());
        self.paint(
            (cells - near)
                .iter()
                .chain(near.iter())
                .map(|pos| (pos, cell)),
            sides,
        );
    }

    fn skips_singleton(&mut self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        if tile.is_singleton() {
            self.note(format!(
                "Kept the {} at {pos}. Drag it to move it.",
                tile.info().name
            ));
        }
        tile.is_singleton()
    }

    /// Moves the spawn, the core or the portal.
    pub fn place_singleton(&mut self, pos: Pos, glyph: Glyph) {
        self.lift(self.legend.tile(glyph));
        self.layout.replace(Cells::of(pos), glyph, self.legend);
    }

    fn lift(&mut self, tile: Tile) {
        for pos in Pos::half()
            .filter(|&pos| self.legend.tile(self.layout.under(pos, self.legend)) == tile)
            .collect::<Cells>()
            .iter()
        {
            self.layout
                .set_under(pos, Tile::Corridor.glyph(), self.legend);
        }
        self.layout
            .overrides
            .retain(|_, glyph| self.legend.tile(*glyph) != tile);
    }

    /// A pad that stands once, and so waits for its partner.
    pub fn lone_pad(&self) -> Option<Pos> {
        let pads = self.before.find(Tile::is_pad);
        pads.iter().find(|&pad| {
            pads.filter(|pos| self.before[pos] == self.before[pad])
                .len()
                == 1
        })
    }

    /// Whether one click on a tile can lay a pad and its mirrored partner.
    pub fn can_mirror(&self, pos: Pos, sides: Sides) -> bool {
        sides == Sides::Both
            && !pos.is_central()
            && !self.is_override(pos)
            && !self.is_override(pos.twin())
    }

    /// Gives the pads the number `wished` if that makes a pair, and otherwise the next free one.
    pub fn place_pads(&mut self, places: Cells, wished: Option<Tile>) {
        let others = |pad| (self.find(pad) - places).len();
        let pad = wished
            .filter(|&pad| others(pad) + places.len() == 2)
            .or_else(|| Tile::pads().find(|&pad| others(pad) == 0));
        match pad {
            Some(pad) => self.layout.replace(places, pad.glyph(), self.legend),
            None => self.note("All nine pad numbers are in use."),
        }
        if let Some((pad, wished)) = pad
            .zip(wished)
            .filter(|(pad, wished)| pad != wished && !places.is_empty())
        {
            self.note(format!(
                "Pad {} became pad {}.",
                wished.glyph(),
                pad.glyph()
            ));
        }
    }

    /// Lays chasm with a platform at `home`. A track that touches the centre is laid literally,
    /// since its mirror image would join it.
    pub fn lay_track(&mut self, home: Pos, track: Cells, glyph: Glyph, sides: Sides) {
        let track = track.filter(|pos| !self.skips_singleton(pos));
        let cell = |pos| {
            Cell::from(if pos == home {
                glyph
            } else {
                Tile::Chasm.glyph()
            })
        };
        let tiles: Vec<(Pos, Cell)> = track.iter().map(|pos| (pos, cell(pos))).collect();
        if track.iter().any(Pos::is_central) {
            self.put_literally(&tiles);
        } else {
            self.paint(tiles, sides);
        }
    }

    /// Paints exactly these tiles. The half changes only where both twins are given, and every
    /// other difference is an override.
    fn put_literally(&mut self, tiles: &[(Pos, Cell)]) {
        let covered: Cells = tiles.iter().map(|&(pos, _)| pos).collect();
        for &(pos, cell) in tiles {
            if pos.is_stored() && covered.contains(pos.twin()) {
                self.layout.set_under(pos, cell.glyph, self.legend);
            }
        }
        for &(pos, cell) in tiles {
            self.layout.set_one(pos, cell.glyph, self.legend);
            self.put_rhythm(pos, cell.rhythm);
        }
    }

    /// Removes the overrides in `cells`, and gives each tile there its twin's rhythm.
    pub fn restore_mirror(&mut self, cells: Cells) {
        let overrides: Cells = self.layout.overrides.keys().copied().collect();
        let restored = (overrides & cells).filter(|pos| !self.skips_singleton(pos));
        for pos in restored.iter() {
            self.layout.overrides.remove(&pos);
        }
        // Of two twins, the one that was an override gives way, or else the one on the right.
        let firmness = |pos: Pos| {
            (
                !cells.contains(pos),
                !restored.contains(pos),
                pos.is_stored(),
            )
        };
        for pos in cells.iter() {
            if firmness(pos) < firmness(pos.twin()) {
                self.restore_rhythm(pos);
            }
        }
    }

    /// Changes each `from` within `cells`, and no other tile.
    pub fn replace(&mut self, cells: Cells, from: Glyph, to: Glyph) {
        let found = cells.filter(|pos| {
            self.layout.glyph(pos, self.legend) == from && !self.skips_singleton(pos)
        });
        let is_hidden = |pos: Pos| {
            self.is_override(pos.twin()) && !self.is_override(pos) && !found.contains(pos.twin())
        };
        // Under a twin's override the half can change unseen, which saves making another.
        for pos in found.filter(is_hidden).iter() {
            self.layout.set_under(pos, to, self.legend);
        }
        self.layout.replace(found, to, self.legend);
    }
}
