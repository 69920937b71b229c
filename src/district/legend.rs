//! What each glyph means: the built-in tiles, and those that a team adds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Rgb, Tile};

/// The character that stands for a tile in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Glyph(pub char);

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A team's own tile. It has its own glyph and look, and a built-in tile's rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamTile {
    pub glyph: Glyph,
    pub name: String,
    pub colour: Rgb,
    pub acts_like: Tile,
    /// What stands in the mirror image.
    pub mirror: Glyph,
}

/// Why a team's tiles were refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LegendError {
    #[error("'{0}' is already the glyph of another tile")]
    Taken(Glyph),
    #[error("{:?} cannot be a glyph: white space, quotes, commas, brackets and slashes mean something else in a row", .0.0)]
    Reserved(Glyph),
    #[error("the mirror partner '{1}' of '{0}' is not a tile")]
    UnknownPartner(Glyph, Glyph),
    #[error("'{0}' mirrors to '{1}', so '{1}' must mirror to '{0}'")]
    OneSidedPartner(Glyph, Glyph),
}

impl LegendError {
    /// The team tile at fault.
    pub fn glyph(&self) -> Glyph {
        let (Self::Taken(glyph)
        | Self::Reserved(glyph)
        | Self::UnknownPartner(glyph, _)
        | Self::OneSidedPartner(glyph, _)) = self;
        *glyph
    }
}

/// The meaning of every glyph. The default has only the built-in tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    team: Vec<TeamTile>,
}

impl Legend {
    /// The most tiles that a project may add.
    pub const MAX_TEAM_TILES: usize = 200;

    /// The built-in tiles and a team's, whose glyphs must be free and mirror in pairs.
    pub fn new(team: Vec<TeamTile>) -> Result<Self, LegendError> {
        let legend = Self { team };
        for (index, &TeamTile { glyph, mirror, .. }) in legend.team.iter().enumerate() {
            if glyph.0.is_whitespace() || glyph.0.is_control() || "\"'`,/\\[]".contains(glyph.0) {
                return Err(LegendError::Reserved(glyph));
            }
            let repeated = legend.team[..index]
                .iter()
                .any(|earlier| earlier.glyph == glyph);
            if repeated || Tile::from_glyph(glyph).is_some() {
                return Err(LegendError::Taken(glyph));
            }
            if !legend.knows(mirror) {
                return Err(LegendError::UnknownPartner(glyph, mirror));
            }
            if legend.mirror(mirror) != glyph {
                return Err(LegendError::OneSidedPartner(glyph, mirror));
            }
        }
        Ok(legend)
    }

    /// The team's own tiles.
    pub fn team(&self) -> &[TeamTile] {
        &self.team
    }

    /// The team's tile with this glyph.
    pub fn team_tile(&self, glyph: Glyph) -> Option<&TeamTile> {
        self.team.iter().find(|tile| tile.glyph == glyph)
    }

    /// Every glyph: the built-in ones, then the team's.
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> + '_ {
        Tile::all()
            .map(Tile::glyph)
            .chain(self.team.iter().map(|tile| tile.glyph))
    }

    /// The glyphs of the tile palette, where one pad stands for all.
    pub fn brushes(&self) -> impl Iterator<Item = Glyph> + '_ {
        self.glyphs()
            .filter(|&glyph| !matches!(Tile::from_glyph(glyph), Some(Tile::Pad(2..))))
    }

    /// Whether a glyph stands for a tile.
    pub fn knows(&self, glyph: Glyph) -> bool {
        Tile::from_glyph(glyph).is_some() || self.team_tile(glyph).is_some()
    }

    /// The rule that a glyph follows. Readers refuse unknown glyphs; one that gets here blocks.
    pub fn tile(&self, glyph: Glyph) -> Tile {
        Tile::from_glyph(glyph)
            .or_else(|| Some(self.team_tile(glyph)?.acts_like))
            .unwrap_or(Tile::Wall)
    }

    /// The glyph that stands in a glyph's mirror image.
    pub fn mirror(&self, glyph: Glyph) -> Glyph {
        match Tile::from_glyph(glyph) {
            Some(tile) if tile.mirrored() == tile => glyph,
            Some(tile) => tile.mirrored().glyph(),
            None => self.team_tile(glyph).map_or(glyph, |tile| tile.mirror),
        }
    }

    /// The name of a glyph's tile.
    pub fn name(&self, glyph: Glyph) -> &str {
        self.team_tile(glyph)
            .map_or_else(|| self.tile(glyph).info().name, |tile| &tile.name)
    }
}
