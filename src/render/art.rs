//! Every picture that a scene can use.

use super::colours::{PIP, glyph_colour, tile_colour};
use super::{Pen, Shape, Surface, actors, floors, items, walls};
use crate::district::{CrystalGroup, Dir, EnemyKind, Glyph, Legend, Palette, Tile};

/// Pixels drawn beyond each side of a sprite, so that scaling it shows no seam.
pub const GUTTER: u32 = 1;

/// The way that a barrier lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Across,
    Upright,
}

/// A picture that a sprite can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// The meeting point of four tiles, with a bit for each that is wall, in reading order.
    Corner(u8),
    /// A tile as it is painted.
    Tile(Glyph, Axis),
    ColdVent,
    Flame,
    Emitters(Axis),
    OpenCrystal(CrystalGroup),
    Deck,
    /// Where Pip or an enemy started.
    Nest,
    Pip(Dir),
    Enemy(EnemyKind, Dir),
    /// A soft light in a tile's colour.
    Glow(Tile),
}

impl Art {
    /// The picture of a painted tile, lying across if it is a barrier.
    pub const fn of(glyph: Glyph) -> Self {
        Self::Tile(glyph, Axis::Across)
    }

    /// Draws it on an empty surface that is `side` pixels square within its gutter.
    pub fn draw_on(self, surface: &mut dyn Surface, side: u32, palette: Palette, legend: &Legend) {
        if let Self::Corner(walls) = self {
            return walls::corner(surface, walls, side, palette);
        }
        let centre = side as f32 / 2.0 + GUTTER as f32;
        let pen = &mut Pen::new(surface, [centre; 2], side as f32);
        let colour = |tile| tile_colour(tile, palette);
        match self {
            Self::Corner(_) => {}
            Self::Tile(glyph, axis) => tile(pen, glyph, axis, palette, legend),
            Self::ColdVent => floors::grate(pen, colour(Tile::Vent).mix(palette.background, 0.5)),
            Self::Flame => floors::flame(pen, colour(Tile::Vent)),
            Self::Emitters(axis) => floors::laser(pen, colour(Tile::Laser), axis, false),
            Self::OpenCrystal(group) => {
                floors::open_crystal(pen, colour(Tile::Crystal(group)), group)
            }
            Self::Deck => floors::deck(pen, colour(Tile::Platform)),
            Self::Nest => pen.stroke(&Shape::circle(0.0, 0.0, 22.0), palette.glow, 4.0, 0.45),
            Self::Pip(facing) => actors::pip(pen, PIP, facing),
            Self::Enemy(kind, heading) => {
                actors::enemy(pen, kind, colour(Tile::Enemy(kind)), heading)
            }
            Self::Glow(tile) => pen.halo(50.0, colour(tile), 0.9),
        }
    }
}

/// A team's tile has the shape of the one that it acts like, in its own colour and with corner
/// marks.
fn tile(pen: &mut Pen, glyph: Glyph, axis: Axis, palette: Palette, legend: &Legend) {
    let colour = glyph_colour(glyph, palette, legend);
    match legend.tile(glyph) {
        Tile::Wall => pen.solid(&Shape::slab(30.0, 30.0, 20.0), colour),
        Tile::Corridor => pen.stroke(&Shape::slab(30.0, 30.0, 10.0), colour, 3.0, 0.45),
        Tile::Cracked => floors::cracked(pen, colour),
        Tile::Secret => items::secret(pen, colour),
        Tile::Seed => items::seed(pen, colour),
        Tile::Scrap => items::scrap(pen, colour),
        Tile::Data => items::data(pen, colour),
        Tile::Core => items::core(pen, colour),
        Tile::Portal => items::portal(pen, colour),
        Tile::Key(metal) => items::key(pen, colour, metal),
        Tile::Pad(number) => items::pad(pen, colour, number),
        Tile::Spawn => actors::pip(pen, colour, Dir::Down),
        Tile::Enemy(kind) => actors::enemy(pen, kind, colour, Dir::Up),
        Tile::Vent => floors::vent(pen, colour),
        Tile::Laser => floors::laser(pen, colour, axis, true),
        Tile::Conveyor(dir) => floors::conveyor(pen, colour, dir),
        Tile::Water => floors::water(pen, colour),
        Tile::Chasm => floors::chasm(pen, colour),
        Tile::Platform => {
            floors::chasm(pen, tile_colour(Tile::Chasm, palette));
            floors::deck(pen, colour);
        }
        Tile::Crystal(group) => floors::crystal(pen, colour, group),
        Tile::Gate(metal) => floors::gate(pen, colour, metal, axis),
    }
    if legend.team_tile(glyph).is_some() {
        let marks = Shape::lines(&[
            &[(-44.0, -26.0), (-44.0, -44.0), (-26.0, -44.0)],
            &[(44.0, 26.0), (44.0, 44.0), (26.0, 44.0)],
        ]);
        pen.stroke(&marks, colour, 6.0, 1.0);
    }
}
