//! Moving the things that stand on the board one by one.

use super::{Canvas, Sides};
use crate::district::{Cells, Pos, Tile};

/// Whether a drag takes hold of a tile: an enemy, a key, a pad, the spawn, the core or the portal.
pub const fn is_piece(tile: Tile) -> bool {
    tile.is_singleton() || matches!(tile, Tile::Enemy(_) | Tile::Key(_) | Tile::Pad(_))
}

impl Canvas<'_> {
    /// Moves a piece. Its mirrored twin comes along if there is room, and no piece is made or lost.
    pub fn move_piece(&mut self, from: Pos, to: Pos, sides: Sides) {
        let legend = self.legend;
        let glyph = self.layout.glyph(from, legend);
        if self.tile(from).is_singleton() {
            return self.place_singleton(to, glyph);
        }
        let has_room = !to.is_central() && !is_piece(self.tile(to.twin()));
        if self.can_mirror(from, sides) && has_room {
            self.layout.set_under(from, Tile::Corridor.glyph(), legend);
            self.layout.set_under(to, glyph, legend);
            self.layout.set_one(to, glyph, legend);
            self.layout.set_one(to.twin(), legend.mirror(glyph), legend);
        } else {
            self.vacate(from);
            self.layout.replace(Cells::of(to), glyph, legend);
        }
    }

    /// Takes a piece off one tile. An override uncovers the floor that it stood on.
    fn vacate(&mut self, pos: Pos) {
        let legend = self.legend;
        let under = self.layout.under(pos, legend);
        if is_piece(legend.tile(under)) {
            let twin = self.layout.glyph(pos.twin(), legend);
            // With its twin gone too, the half has no more use for the piece.
            if self.is_override(pos.twin()) && !pos.is_central() {
                self.layout.set_under(pos, Tile::Corridor.glyph(), legend);
                self.layout.set_one(pos.twin(), twin, legend);
            }
            self.layout
                .replace(Cells::of(pos), Tile::Corridor.glyph(), legend);
        } else {
            self.layout.set_one(pos, under, legend);
        }
    }
}
