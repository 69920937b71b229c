//! What becomes of a tile when it is flipped or rotated.

use super::{Glyph, Legend, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    FlipAcross,
    FlipDown,
    Clockwise,
}

impl Transform {
    /// A team's belt becomes the team's belt that points the new way, if there is one.
    pub fn glyph(self, glyph: Glyph, legend: &Legend) -> Glyph {
        let turned = Tile::Conveyor(match (self, legend.tile(glyph)) {
            (Self::FlipAcross, _) => return legend.mirror(glyph),
            (Self::FlipDown, Tile::Conveyor(dir)) if !dir.is_horizontal() => dir.opposite(),
            (Self::Clockwise, Tile::Conveyor(dir)) => dir.clockwise(),
            _ => return glyph,
        });
        let of_the_team = |_| legend.team().iter().find(|tile| tile.acts_like == turned);
        legend
            .team_tile(glyph)
            .and_then(of_the_team)
            .map_or(turned.glyph(), |tile| tile.glyph)
    }
}
