//! A district in the making, around the tiles that are kept from another.

use super::KeptRegion;
use crate::district::{Cells, District, Grid, Legend, Pos, Rulebook, SIZE, Tile};
use crate::sim::Level;

/// A district in the making.
#[derive(Clone)]
pub struct Site<'a> {
    pub district: District,
    pub legend: &'a Legend,
    pub tiles: Grid<Tile>,
    /// The tiles that came from another district, on both sides.
    pub kept: Cells,
    /// The tiles that may be painted: neither kept nor on the border.
    pub free: Cells,
}

impl<'a> Site<'a> {
    /// Solid wall, but for what is kept.
    pub fn new(region: Option<&KeptRegion>, book: &'a Rulebook) -> Self {
        let legend = &book.legend;
        let mut district = District::solid("");
        let mut kept = Cells::NONE;
        if let Some(region) = region {
            kept = whole(region.tiles, &Level::new(&region.district, book));
            district.hazards = region.district.hazards;
            district.layout.clone_from(&region.district.layout);
            let rest = Pos::all().filter(|&pos| !kept.contains(pos)).collect();
            district.layout.replace(rest, Tile::Wall.glyph(), legend);
        }
        let inside = Cells::rectangle(Pos::clamped(1, 1), Pos::clamped(SIZE - 2, SIZE - 2));
        Self {
            tiles: district.layout.tiles(legend),
            district,
            legend,
            kept,
            free: inside - kept,
        }
    }

    /// Every tile that is not a wall.
    pub fn floor(&self) -> Cells {
        self.tiles.find(|tile| tile != Tile::Wall)
    }

    /// The corridor that is free to be painted.
    pub fn bare(&self) -> Cells {
        self.free.filter(|pos| self.tiles[pos] == Tile::Corridor)
    }

    /// The first place where a tile stands.
    pub fn find(&self, wanted: Tile) -> Option<Pos> {
        self.tiles.find(|tile| tile == wanted).first()
    }

    /// Paints one tile.
    pub fn paint_one(&mut self, pos: Pos, tile: Tile) {
        if pos.is_central() {
            self.district
                .layout
                .set_under(pos, tile.glyph(), self.legend);
        }
        self.district.layout.set_one(pos, tile.glyph(), self.legend);
        self.tiles[pos] = tile;
    }

    /// Paints a tile in the stored half, so that its twin changes too unless that has an override.
    pub fn paint_both(&mut self, pos: Pos, tile: Tile) {
        let layout = &mut self.district.layout;
        layout.set_under(pos, tile.glyph(), self.legend);
        for pos in [pos, pos.twin()] {
            self.tiles[pos] = layout.tile(pos, self.legend);
        }
    }
}

/// Some tiles with their mirror image, and the rest of whatever they hold a part of: a track, a secret
/// room with its walls, a pair of pads, or a gate and its key.
fn whole(tiles: Cells, level: &Level) -> Cells {
    let mut kept = tiles;
    loop {
        let mut more = kept;
        for pos in kept.iter() {
            more.insert(pos.twin());
            more.insert(level.landing(pos));
            if let Some(track) = level.track(pos) {
                more |= track.tiles;
            }
            if let Tile::Gate(metal) = level.tiles[pos] {
                more |= level.find(Tile::Key(metal));
            }
        }
        for &room in &level.rooms {
            if !(room & kept & level.hidden()).is_empty() {
                more |= room | room.border();
            }
        }
        if more == kept {
            return kept;
        }
        kept = more;
    }
}
