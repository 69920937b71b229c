//! The things in a district that might make it hard.

use crate::district::{Cells, EnemyKind, Grid, Pos, Tile, Timer};
use crate::sim::Level;

/// What sort of thing a cause is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CauseKind {
    /// An enemy, with its mirror image if it has one.
    EnemyPair,
    /// Every enemy of a kind of which there is more than a pair.
    EnemyKind,
    /// Vents, lasers and crystals that touch, or a pool of water, with their mirror image.
    Hazards,
    /// Conveyors that touch, with their mirror image.
    Belt,
    /// The extraction timer, which has no tiles.
    Timer,
}

impl CauseKind {
    /// Its name in JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::EnemyPair => "enemy-pair",
            Self::EnemyKind => "enemy-kind",
            Self::Hazards => "hazards",
            Self::Belt => "belt",
            Self::Timer => "timer",
        }
    }
}

/// Something that can be taken out of a level.
pub struct Suspect {
    pub kind: CauseKind,
    pub name: String,
    pub tiles: Cells,
}

impl Suspect {
    /// The level with its tiles turned to corridor or, for the timer, with the longest there is.
    pub fn removed_from(&self, level: &Level) -> Level {
        let without = if self.kind == CauseKind::Timer {
            level.with_difficulty(Timer::MAX, level.enemy_speed)
        } else {
            level.with_tiles(Grid::from_fn(|pos| {
                if self.tiles.contains(pos) {
                    Tile::Corridor
                } else {
                    level.tiles[pos]
                }
            }))
        };
        without.sharing_paths_with(level)
    }
}

/// Every suspect in a level.
pub fn of(level: &Level) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    let placed = |kind, tiles| Suspect {
        kind,
        name: describe(level, tiles),
        tiles,
    };
    for kind in [EnemyKind::Seeker, EnemyKind::Drone, EnemyKind::Warden] {
        let all = level.find(Tile::Enemy(kind));
        let pairs = with_mirror_images(all.iter().map(Cells::of));
        if pairs.len() > 1 {
            suspects.push(Suspect {
                kind: CauseKind::EnemyKind,
                name: format!("All {} {}s", all.len(), Tile::Enemy(kind).info().name),
                tiles: all,
            });
        }
        suspects.extend(
            pairs
                .into_iter()
                .map(|pair| placed(CauseKind::EnemyPair, pair)),
        );
    }
    let belts = level.tiles.find(|tile| matches!(tile, Tile::Conveyor(_)));
    for (kind, tiles) in [
        (CauseKind::Hazards, level.tiles.find(Tile::can_kill)),
        (CauseKind::Hazards, level.find(Tile::Water)),
        (CauseKind::Belt, belts),
    ] {
        let runs = with_mirror_images(tiles.groups());
        suspects.extend(runs.into_iter().map(|run| placed(kind, run)));
    }
    suspects.push(Suspect {
        kind: CauseKind::Timer,
        name: format!("The timer of {} s", level.timer),
        tiles: Cells::NONE,
    });
    suspects
}

/// The groups, each joined to the one that is exactly its mirror image.
fn with_mirror_images(groups: impl Iterator<Item = Cells>) -> Vec<Cells> {
    let mut joined: Vec<Cells> = Vec::new();
    for group in groups {
        let image: Cells = group.iter().map(Pos::twin).collect();
        match joined.iter_mut().find(|known| **known == image) {
            Some(known) => *known |= group,
            None => joined.push(group),
        }
    }
    joined
}

/// A name such as "Wardens at (1, 1) and (19, 1)".
fn describe(level: &Level, tiles: Cells) -> String {
    let noun = |pos: Pos| match level.tiles[pos] {
        Tile::Conveyor(_) => "Belt",
        Tile::Crystal(_) => "Crystal",
        tile => tile.info().name,
    };
    let mut nouns: Vec<&str> = tiles.iter().map(noun).collect();
    nouns.dedup();
    let name = match nouns[..] {
        [only] if tiles.len() == 1 || only == Tile::Water.info().name => only.to_owned(),
        [only] => format!("{only}s"),
        _ => "Hazards".to_owned(),
    };
    let firsts = tiles.groups().filter_map(Cells::first);
    let places: Vec<String> = firsts.map(|pos| pos.to_string()).collect();
    format!("{name} at {}", places.join(" and "))
}
