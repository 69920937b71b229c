//! The colours that mean the same in every district. The rest come from its palette.

use crate::district::{CrystalGroup, EnemyKind, Glyph, Legend, Metal, Palette, Rgb, Tile};

/// The red of lasers and of all that costs a life.
pub const DANGER: Rgb = Rgb::hex(0xff3b5c);
/// Pip's green.
pub const PIP: Rgb = Rgb::hex(0x8dffc9);
/// The heart of a vent's fire.
pub const FLAME: Rgb = Rgb::hex(0xffe27a);
/// The grey of floors and machinery.
pub const STEEL: Rgb = Rgb::hex(0x8d9bb8);
/// The near black of eyes and holes.
pub const INK: Rgb = Rgb::hex(0x060812);

/// The colour of a glyph: a team tile's own, or else its tile's.
pub fn glyph_colour(glyph: Glyph, palette: Palette, legend: &Legend) -> Rgb {
    legend.team_tile(glyph).map_or_else(
        || tile_colour(legend.tile(glyph), palette),
        |team| team.colour,
    )
}

/// The colour of a built-in tile.
pub fn tile_colour(tile: Tile, palette: Palette) -> Rgb {
    const PADS: [u32; 9] = [
        0x6be4ff, 0xff9ad5, 0xb6ff6b, 0xffc46b, 0xb79bff, 0x6bffd8, 0xff8a7a, 0xf2f56b, 0x8fb0ff,
    ];
    match tile {
        Tile::Wall | Tile::Cracked => palette.wall,
        Tile::Seed => palette.accent,
        Tile::Corridor | Tile::Chasm => STEEL,
        Tile::Spawn => PIP,
        Tile::Laser => DANGER,
        Tile::Scrap => Rgb::hex(0xe0a878),
        Tile::Data => Rgb::hex(0x74f0ff),
        Tile::Core => Rgb::hex(0xff7ae6),
        Tile::Portal => Rgb::hex(0x6bffa8),
        Tile::Enemy(EnemyKind::Seeker) => Rgb::hex(0xff5468),
        Tile::Enemy(EnemyKind::Drone) => Rgb::hex(0xffa53d),
        Tile::Enemy(EnemyKind::Warden) => Rgb::hex(0xc58bff),
        Tile::Vent => Rgb::hex(0xff7a2e),
        Tile::Conveyor(_) => Rgb::hex(0xa9c1ee),
        Tile::Water => Rgb::hex(0x3fa2ff),
        Tile::Platform => Rgb::hex(0xd8e6ff),
        Tile::Crystal(CrystalGroup::A) => Rgb::hex(0x9ff3ff),
        Tile::Crystal(CrystalGroup::B) => Rgb::hex(0xff8fd0),
        Tile::Key(Metal::Gold) | Tile::Gate(Metal::Gold) => Rgb::hex(0xffc933),
        Tile::Key(Metal::Silver) | Tile::Gate(Metal::Silver) => Rgb::hex(0xdde6f5),
        Tile::Pad(number) => Rgb::hex(PADS[usize::from(number - 1)]),
        Tile::Secret => Rgb::hex(0xb9a2ff),
    }
}
