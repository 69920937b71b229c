//! What becomes of a tile when it is flipped or rotated.

use super::{Glyph, Legend, Tile};

/// A flip, or a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Transform {
    FlipAcross,
    FlipDown,
    Clockwise,
}

impl Transform {
    /// The glyph that a glyph turns into. A team's belt becomes the team's belt that points the new
    /// way, if there is one.
    pub fn glyph(self, glyph: Glyph, legend: &Legend) -> Glyph {
        let turned = Tile::Conveyor(match (self, legend.tile(glyph)) {
            (Self::FlipAcross, _) => return legend.mirror(glyph),
            (Self::FlipDown, Tile::Conveyor(dir)) if !dir.is_horizontal() => dir.opposite(),
            (Self::Clockwise, Tile::Conveyor(dir)) => dir.clockwise(),
            _ => return glyph,
        });
        if legend.team_tile(glyph).is_some()
            && let Some(tile) = legend.team().iter().find(|tile| tile.acts_like == turned)
        {
            return tile.glyph;
        }
        turned.glyph()
    }
}
