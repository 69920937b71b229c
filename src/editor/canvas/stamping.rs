//! Putting stamps down, and moving what is selected.

use super::{Canvas, Sides};
use crate::district::{Cell, Cells, Pos, Tile};
use crate::editor::Stamp;

/// Whether a stamp is a copy, or tiles that were lifted from the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Copied,
    Moved,
}

impl Canvas<'_> {
    /// Puts a copy down, leaving corridor for any spawn, core or portal in it.
    pub fn stamp(&mut self, stamp: &Stamp, middle: Pos, sides: Sides) {
        self.put_down(stamp, middle, sides, Origin::Copied);
    }

    /// Clears `cells` and puts `stamp`, which was taken from them, down elsewhere. Overrides stay
    /// one-sided, and twins that move along keep their own rhythms.
    pub fn shift(&mut self, cells: Cells, stamp: &Stamp, middle: Pos, sides: Sides) {
        let left_behind = cells.filter(|pos| !self.tile(pos).is_singleton());
        let is_mirrored = sides == Sides::Both && !stamp.is_across_the_centre(middle);
        let mut hidden = Vec::new();
        let mut twins = Vec::new();
        for (from, to) in cells.iter().zip(stamp.places(middle)) {
            let twin = from.twin();
            if is_mirrored
                && !cells.contains(twin)
                && !self.is_override(twin)
                && let Some(to) = to
            {
                twins.push((to.twin(), self.tile(twin), self.rhythm(twin)));
            }
            let under = self.layout.under(from, self.legend);
            let is_plain = is_plain(self.tile(from)) && is_plain(self.legend.tile(under));
            if is_mirrored && is_plain && self.layout.overrides.remove(&from).is_some() {
                hidden.extend(to.map(|to| (to, under)));
            }
            if to.is_none() {
                self.note("Dropped the tiles that fell off the board.");
            }
        }
        self.fill(left_behind, Tile::Corridor.glyph(), middle, sides);
        self.put_down(stamp, middle, sides, Origin::Moved);
        for (pos, under) in hidden {
            if !pos.is_central() && !self.is_override(pos) {
                let glyph = self.layout.glyph(pos, self.legend);
                self.layout.set_under(pos, under, self.legend);
                self.layout.set_one(pos, glyph, self.legend);
            }
        }
        for (pos, tile, rhythm) in twins {
            let came_along = !pos.is_central() && !self.is_override(pos) && self.tile(pos) == tile;
            if came_along {
                self.put_rhythm(pos, rhythm);
            }
        }
    }

    fn put_down(&mut self, stamp: &Stamp, middle: Pos, sides: Sides, origin: Origin) {
        let legend = self.legend;
        let tile_of = |cell: Cell| legend.tile(cell.glyph);
        for (_, cell) in stamp.over(middle) {
            if origin == Origin::Moved && tile_of(cell).is_singleton() {
                self.lift(tile_of(cell));
            }
        }
        let tiles: Vec<(Pos, Cell)> = stamp
            .over(middle)
            .filter(|&(pos, _)| !self.skips_singleton(pos))
            .collect();
        let mut floor = tiles.clone();
        for (_, cell) in floor
            .iter_mut()
            .filter(|(_, cell)| !is_plain(tile_of(*cell)))
        {
            *cell = Tile::Corridor.glyph().into();
        }
        let is_across = stamp.is_across_the_centre(middle);
        if is_across {
            self.put_literally(&floor);
        } else {
            self.paint(floor, sides);
        }
        for pad in Tile::pads() {
            let places = tiles.iter().filter(|&&(_, cell)| tile_of(cell) == pad);
            let places = places.map(|&(pos, _)| pos).collect();
            self.put_pads_down(
                pad,
                places,
                if is_across { Sides::One } else { sides },
                origin,
            );
        }
        for &(pos, cell) in tiles
            .iter()
            .filter(|&&(_, cell)| tile_of(cell).is_singleton())
        {
            match origin {
                Origin::Moved => self.place_singleton(pos, cell.glyph),
                Origin::Copied => {
                    let name = legend.name(cell.glyph);
                    self.note(format!("Skipped the {name}, as there is only one."));
                }
            }
        }
    }

    /// Lays a stamp's pads of one number, and their mirror images, so that each has one partner.
    fn put_pads_down(&mut self, pad: Tile, places: Cells, sides: Sides, origin: Origin) {
        if places.is_empty() {
            return;
        }
        let mirrored = places.filter(|pos| self.can_mirror(pos, sides));
        let twins: Cells = mirrored.iter().map(Pos::twin).collect();
        let keeps_partner = origin == Origin::Moved && self.find(pad).len() == 1;
        let groups = match (places.len(), twins.len()) {
            (1, _) if !keeps_partner => vec![places | twins],
            (_, 2) => vec![places, twins],
            _ => vec![places],
        };
        for group in groups {
            let keeps_number = keeps_partner || group.len() == 2;
            self.place_pads(group, keeps_number.then_some(pad));
        }
    }
}

/// Whether a tile can be copied freely, unlike the spawn, the core, the portal and pads.
const fn is_plain(tile: Tile) -> bool {
    !tile.is_singleton() && !tile.is_pad()
}
