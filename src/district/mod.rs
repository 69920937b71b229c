//! What a designer chooses: the maze, its settings, and the legend and rules that it is read by.

/// Lets serde store a type as the text that `Display` writes and `FromStr` reads.
macro_rules! serde_as_text {
    ($kind:ty) => {
        impl TryFrom<String> for $kind {
            type Error = Invalid;

            fn try_from(text: String) -> Result<Self, Invalid> {
                text.parse()
            }
        }

        impl From<$kind> for String {
            fn from(value: $kind) -> Self {
                value.to_string()
            }
        }
    };
}

mod cells;
mod grid;
mod layout;
mod legend;
mod merge;
mod palette;
mod rhythm;
mod rules;
mod settings;
mod stepped;
mod tile;
mod transform;

use std::collections::BTreeMap;

pub use cells::Cells;
pub use grid::{CELLS, CENTRE, Dir, Grid, HALF_WIDTH, OffGrid, Pos, SIZE};
pub use layout::Layout;
pub use legend::{Glyph, Legend, LegendError, TeamTile};
pub use palette::{Palette, Rgb};
pub use rhythm::{Cell, Pulse, Rhythm, RhythmField};
pub use rules::{Capacity, Rule, Rulebook, Rules};
pub use settings::{Hazard, HazardTimes, Music, Note, Object, Speed, Tempo, Tenths, Timer, Timing};
pub use stepped::{Invalid, Scale, Stepped, parse_number};
pub use tile::{CrystalGroup, EnemyKind, Group, Metal, TILES, Tile, TileInfo};
pub use transform::Transform;

/// One level, as a designer makes it and a file stores it.
#[derive(Clone, Debug, PartialEq)]
pub struct District {
    pub name: String,
    pub palette: Palette,
    pub timer: Timer,
    pub enemy_speed: Speed,
    pub music: Music,
    pub hazards: HazardTimes,
    pub notes: String,
    pub properties: BTreeMap<String, String>,
    pub objects: Vec<Object>,
    pub layout: Layout,
}

impl District {
    /// A district of solid wall, with default settings.
    pub fn solid(name: impl Into<String>) -> Self {
        let wall = Tile::Wall.glyph();
        Self {
            name: name.into(),
            palette: Palette::default(),
            timer: Timer::from_steps(36),
            enemy_speed: Speed::from_steps(100),
            music: Music::default(),
            hazards: HazardTimes::default(),
            notes: String::new(),
            properties: BTreeMap::new(),
            objects: Vec::new(),
            layout: Layout::from_half(|_| wall),
        }
    }

    /// Whether the game must read this district's hazard timing to play it as it was checked.
    pub fn has_own_timing(&self, rules: &Rules) -> bool {
        self.hazards.differ_from(rules) || !self.layout.rhythms.is_empty()
    }
}
