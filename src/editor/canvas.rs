//! What painting does to a layout: the mirror, overrides, singletons, pads and tracks.

use super::Stamp;
use crate::district::{Cells, Glyph, Grid, Layout, Legend, Pos, Tile};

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

pub struct Canvas<'a> {
    layout: Layout,
    legend: &'a Legend,
    before: Grid<Tile>,
    notes: Vec<String>,
}

impl<'a> Canvas<'a> {
    pub fn new(layout: &Layout, legend: &'a Legend) -> Self {
        Self {
            layout: layout.clone(),
            legend,
            before: layout.tiles(legend),
            notes: Vec::new(),
        }
    }

    /// Takes away any pad whose partner was painted over, and says if a singleton was.
    pub fn finish(mut self, name: impl Into<String>) -> Edit {
        let after = self.layout.tiles(self.legend);
        let landmarks = self
            .before
            .find(|tile| tile.is_pad() || tile.is_singleton());
        for tile in Tile::pads().chain(Tile::SINGLETONS) {
            let were = landmarks.filter(|pos| self.before[pos] == tile).len();
            let are = if were > 0 {
                after.find(|it| it == tile)
            } else {
                continue;
            };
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
        Edit {
            name: name.into(),
            layout: self.layout,
            notes: self.notes,
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.legend.tile(self.layout.glyph(pos, self.legend))
    }

    fn find(&self, tile: Tile) -> Cells {
        self.layout.tiles(self.legend).find(|it| it == tile)
    }

    fn is_override(&self, pos: Pos) -> bool {
        self.layout.overrides.contains_key(&pos)
    }

    /// Changes one tile, whatever is on it.
    pub fn put(&mut self, pos: Pos, glyph: Glyph, sides: Sides) {
        let would_wipe_twin = !self.is_override(pos.twin()) && self.tile(pos.twin()).is_singleton();
        if self.is_override(pos) || (!pos.is_central() && (sides == Sides::One || would_wipe_twin))
        {
            self.layout.set_one(pos, glyph, self.legend);
        } else {
            self.layout.set_under(pos, glyph, self.legend);
        }
    }

    /// Paints around the spawn, the core and the portal. Of two twins, the later wins.
    pub fn paint(&mut self, tiles: impl IntoIterator<Item = (Pos, Glyph)>, sides: Sides) {
        let mut tiles: Vec<(Pos, Glyph)> = tiles
            .into_iter()
            .filter(|&(pos, _)| !self.skips_singleton(pos))
            .collect();
        // Overrides go last, since whether they are needed depends on the half.
        tiles.sort_by_key(|&(pos, _)| self.is_override(pos));
        tiles
            .into_iter()
            .for_each(|(pos, glyph)| self.put(pos, glyph, sides));
    }

    /// An arrow points as chosen on the side of `pointer`.
    pub fn fill(&mut self, cells: Cells, glyph: Glyph, pointer: Pos, sides: Sides) {
        let near = cells.filter(|pos| pos.is_stored() == pointer.is_stored());
        self.paint(
            (cells - near)
                .iter()
                .chain(near.iter())
                .map(|pos| (pos, glyph)),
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

    /// A track that touches the centre is laid literally, since its mirror image would join it.
    pub fn lay_track(&mut self, home: Pos, track: Cells, glyph: Glyph, sides: Sides) {
        let track = track.filter(|pos| !self.skips_singleton(pos));
        let tiles = track.iter().map(|pos| {
            (
                pos,
                if pos == home {
                    glyph
                } else {
                    Tile::Chasm.glyph()
                },
            )
        });
        if track.iter().any(Pos::is_central) {
            self.put_literally(&tiles.collect::<Vec<_>>());
        } else {
            self.paint(tiles, sides);
        }
    }

    /// The half changes only where both twins are given; every other difference is an override.
    fn put_literally(&mut self, tiles: &[(Pos, Glyph)]) {
        let covered: Cells = tiles.iter().map(|&(pos, _)| pos).collect();
        for &(pos, glyph) in tiles
            .iter()
            .filter(|(pos, _)| pos.is_stored() && covered.contains(pos.twin()))
        {
            self.layout.set_under(pos, glyph, self.legend);
        }
        tiles
            .iter()
            .for_each(|&(pos, glyph)| self.layout.set_one(pos, glyph, self.legend));
    }

    /// Puts a stamp down. With `is_move`, the spawn, core and portal in it come along.
    pub fn stamp(&mut self, stamp: &Stamp, middle: Pos, sides: Sides, is_move: bool) {
        let legend = self.legend;
        if is_move {
            stamp
                .over(middle)
                .map(|(_, glyph)| legend.tile(glyph))
                .filter(|tile| tile.is_singleton())
                .for_each(|it| self.lift(it));
        }
        let tiles: Vec<(Pos, Glyph)> = stamp
            .over(middle)
            .filter(|&(pos, _)| !self.skips_singleton(pos))
            .collect();
        let is_special = |glyph| legend.tile(glyph).is_singleton() || legend.tile(glyph).is_pad();
        let floor: Vec<_> = tiles
            .iter()
            .map(|&(pos, it)| {
                (
                    pos,
                    if is_special(it) {
                        Tile::Corridor.glyph()
                    } else {
                        it
                    },
                )
            })
            .collect();
        let is_across = stamp.is_across_the_centre(middle);
        if is_across {
            self.put_literally(&floor)
        } else {
            self.paint(floor, sides)
        }

        for pad in Tile::pads() {
            let places: Cells = tiles
                .iter()
                .filter(|(_, glyph)| legend.tile(*glyph) == pad)
                .map(|&(pos, _)| pos)
                .collect();
            let twins: Cells = places
                .iter()
                .filter(|&pos| !is_across && self.can_mirror(pos, sides))
                .map(Pos::twin)
                .collect();
            let keeps_partner = is_move && self.find(pad).len() == 1;
            let groups = match (places.len(), twins.len()) {
                (1, _) if !keeps_partner => vec![places | twins],
                (_, 2) => vec![places, twins],
                _ => vec![places],
            };
            for group in groups.into_iter().filter(|group| !group.is_empty()) {
                self.place_pads(
                    group,
                    Some(pad).filter(|_| keeps_partner || group.len() == 2),
                );
            }
        }
        for &(pos, glyph) in tiles
            .iter()
            .filter(|(_, glyph)| legend.tile(*glyph).is_singleton())
        {
            if is_move {
                self.place_singleton(pos, glyph);
            } else {
                self.note(format!(
                    "Skipped the {}, as there is only one.",
                    legend.name(glyph)
                ));
            }
        }
    }

    /// Clears `cells` and puts `stamp`, which was taken from them, down elsewhere. Overrides stay one-sided.
    pub fn shift(&mut self, cells: Cells, stamp: &Stamp, middle: Pos, sides: Sides) {
        let left_behind = cells.filter(|pos| !self.tile(pos).is_singleton());
        let is_mirrored = sides == Sides::Both && !stamp.is_across_the_centre(middle);
        let mut hidden = Vec::new();
        for (from, to) in cells.iter().zip(stamp.places(middle)) {
            let under = self.layout.under(from, self.legend);
            let is_plain = [self.tile(from), self.legend.tile(under)]
                .iter()
                .all(|it| !it.is_singleton() && !it.is_pad());
            if is_mirrored && is_plain && self.layout.overrides.remove(&from).is_some() {
                hidden.extend(to.map(|to| (to, under)));
            }
            if to.is_none() {
                self.note("Dropped the tiles that fell off the board.");
            }
        }
        self.fill(left_behind, Tile::Corridor.glyph(), middle, sides);
        self.stamp(stamp, middle, sides, true);
        for (pos, under) in hidden {
            if !pos.is_central() && !self.is_override(pos) {
                let glyph = self.layout.glyph(pos, self.legend);
                self.layout.set_under(pos, under, self.legend);
                self.layout.set_one(pos, glyph, self.legend);
            }
        }
    }

    pub fn restore_mirror(&mut self, cells: Cells) {
        let overrides: Cells = self.layout.overrides.keys().copied().collect();
        for pos in (overrides & cells)
            .filter(|pos| !self.skips_singleton(pos))
            .iter()
        {
            self.layout.overrides.remove(&pos);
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
