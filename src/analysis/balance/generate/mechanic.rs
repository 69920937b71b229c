//! The mechanics that a brief can ask for, and whether a district makes them matter.

use std::sync::Arc;

use strum::VariantArray;

use crate::analysis::balance::story::Story;
use crate::analysis::proof::{NEVER, Terrain, WallCost};
use crate::district::{Cells, CrystalGroup, Dir, EnemyKind, Grid, Metal, Tile};
use crate::sim::{Keys, Level};

/// A hazard, a mover or an enemy matters if it has a part in this share of the runs.
const MIN_SHARE: f64 = 0.3;

/// Something that a district can have beyond its walls, seeds, spawn, core and portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray)]
pub enum Mechanic {
    GoldKey,
    SilverKey,
    Secret,
    Platform,
    Pads,
    CrackedWall,
    Belts,
    Crystals,
    Lasers,
    Vents,
    Water,
    Scrap,
    Data,
    Seekers,
    Drones,
    Wardens,
}

impl Mechanic {
    /// Every mechanic.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The mechanic that a tile belongs to; `None` for one that every district has.
    pub const fn of(tile: Tile) -> Option<Self> {
        Some(match tile {
            Tile::Wall | Tile::Corridor | Tile::Seed | Tile::Spawn | Tile::Core | Tile::Portal => {
                return None;
            }
            Tile::Key(Metal::Gold) | Tile::Gate(Metal::Gold) => Self::GoldKey,
            Tile::Key(Metal::Silver) | Tile::Gate(Metal::Silver) => Self::SilverKey,
            Tile::Secret => Self::Secret,
            Tile::Chasm | Tile::Platform => Self::Platform,
            Tile::Pad(_) => Self::Pads,
            Tile::Cracked => Self::CrackedWall,
            Tile::Conveyor(_) => Self::Belts,
            Tile::Crystal(_) => Self::Crystals,
            Tile::Laser => Self::Lasers,
            Tile::Vent => Self::Vents,
            Tile::Water => Self::Water,
            Tile::Scrap => Self::Scrap,
            Tile::Data => Self::Data,
            Tile::Enemy(EnemyKind::Seeker) => Self::Seekers,
            Tile::Enemy(EnemyKind::Drone) => Self::Drones,
            Tile::Enemy(EnemyKind::Warden) => Self::Wardens,
        })
    }

    /// A tile that stands for it, whose [`Tile::info`] has a glyph and a name to show.
    pub const fn tile(self) -> Tile {
        match self {
            Self::GoldKey => Tile::Key(Metal::Gold),
            Self::SilverKey => Tile::Key(Metal::Silver),
            Self::Secret => Tile::Secret,
            Self::Platform => Tile::Platform,
            Self::Pads => Tile::Pad(1),
            Self::CrackedWall => Tile::Cracked,
            Self::Belts => Tile::Conveyor(Dir::Right),
            Self::Crystals => Tile::Crystal(CrystalGroup::A),
            Self::Lasers => Tile::Laser,
            Self::Vents => Tile::Vent,
            Self::Water => Tile::Water,
            Self::Scrap => Tile::Scrap,
            Self::Data => Tile::Data,
            Self::Seekers => Tile::Enemy(EnemyKind::Seeker),
            Self::Drones => Tile::Enemy(EnemyKind::Drone),
            Self::Wardens => Tile::Enemy(EnemyKind::Warden),
        }
    }

    /// Its name, as a label has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GoldKey => "Gold key",
            Self::SilverKey => "Silver key",
            Self::Secret => "Secret room",
            Self::Platform => "Platform",
            Self::Pads => "Pads",
            Self::CrackedWall => "Cracked wall",
            Self::Belts => "Belts",
            Self::Crystals => "Crystals",
            Self::Lasers => "Lasers",
            Self::Vents => "Vents",
            Self::Water => "Water",
            Self::Scrap => "Scrap",
            Self::Data => "Data",
            Self::Seekers => "Seekers",
            Self::Drones => "Drones",
            Self::Wardens => "Wardens",
        }
    }

    /// Whether it is a kind of enemy.
    pub const fn is_enemy(self) -> bool {
        matches!(self.tile(), Tile::Enemy(_))
    }

    /// Its tiles in a level.
    pub(super) fn tiles_in(self, level: &Level) -> Cells {
        level.tiles.find(|tile| Self::of(tile) == Some(self))
    }

    /// Whether a level has it and, as far as its shape shows, makes it matter.
    pub(super) fn is_well_placed(self, level: &Level) -> bool {
        let tiles = self.tiles_in(level);
        match self.tile() {
            _ if tiles.is_empty() => false,
            key @ Tile::Key(_) => is_needed(level, key),
            Tile::Secret => level
                .hidden()
                .iter()
                .any(|pos| level.tiles[pos].is_pickup()),
            _ => true,
        }
    }
}

/// How much of a part a mechanic has in the bots' runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MechanicUse {
    pub mechanic: Mechanic,
    /// The share of the runs, from 0 to 1, in which Pip was on one of its tiles or near one of its enemies.
    pub share: f64,
}

impl MechanicUse {
    /// The part that a mechanic had in some runs on a level.
    pub(super) fn of(mechanic: Mechanic, level: &Level, stories: &[Story]) -> Self {
        let tiles = mechanic.tiles_in(level);
        let has_part = |story: &&Story| {
            let touched = if mechanic.is_enemy() {
                story.met
            } else {
                story.visited
            };
            !(touched & tiles).is_empty()
        };
        Self {
            mechanic,
            share: stories.iter().filter(has_part).count() as f64 / stories.len() as f64,
        }
    }

    /// Whether it is used enough. Keys are proved needed instead, and rewards are meant to be optional.
    pub(super) fn is_enough(self) -> bool {
        let is_exempt = self.mechanic.tile().is_pickup() || self.mechanic == Mechanic::Secret;
        is_exempt || self.share >= MIN_SHARE
    }
}

/// Whether the core or the portal is out of reach without a key.
fn is_needed(level: &Level, key: Tile) -> bool {
    let without = Grid::from_fn(|pos| match level.tiles[pos] {
        tile if tile == key => Tile::Corridor,
        tile => tile,
    });
    let terrain = Terrain::new(Arc::new(level.with_tiles(without)));
    let starts = level
        .spawn
        .into_iter()
        .map(|spawn| (spawn, Keys::default()));
    let times = terrain.times_from(starts, WallCost::Waived);
    [level.core, level.portal]
        .into_iter()
        .flatten()
        .any(|goal| times.least(goal) == NEVER)
}
