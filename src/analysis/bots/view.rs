//! What a player can see of a level, and the maps of those views that all runs share.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::danger::Pace;
use super::map::Map;
use super::skill::Limits;
use crate::analysis::proof::Terrain;
use crate::district::{Cells, Grid, Pos, Tile};
use crate::sim::{Inventory, Level};

/// All that a map depends on, beside the level and the player's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The tiles that the player has not seen.
    pub hidden: Cells,
    pub start: Pos,
    pub inventory: Inventory,
}

impl View {
    /// The level as it looks: a hidden room is wall, but for plain floor where Pip could step into it.
    pub fn level(&self, level: &Level) -> Level {
        let doorsteps = self.doorsteps(level);
        level.with_tiles(Grid::from_fn(|pos| match level.tiles[pos] {
            tile if !self.hidden.contains(pos) => tile,
            tile @ Tile::Pad(_) if doorsteps.contains(pos) => tile,
            _ if doorsteps.contains(pos) => Tile::Corridor,
            _ => Tile::Wall,
        }))
    }

    /// The tiles worth a visit in a search for hidden rooms. Cracked walls that lead nowhere are
    /// among them, since they look just like those that hide one.
    pub fn leads(&self, level: &Level) -> Cells {
        let is_blind = |wall| {
            Cells::of(wall)
                .border()
                .filter(|pos| self.shows_floor(level, pos))
                .len()
                < 2
        };
        self.doorsteps(level) | level.find(Tile::Cracked).filter(is_blind)
    }

    fn doorsteps(&self, level: &Level) -> Cells {
        self.hidden.filter(|pos| {
            let by_pad = !self.hidden.contains(level.landing(pos));
            let by_step = pos
                .neighbours()
                .any(|(_, next)| self.shows_floor(level, next));
            !level.tiles[pos].is_track() && (by_pad || by_step)
        })
    }

    fn shows_floor(&self, level: &Level, pos: Pos) -> bool {
        !self.hidden.contains(pos) && level.tiles[pos] != Tile::Wall
    }
}

/// What all runs of one skill on one level share, above all their maps. Each map depends only on its view,
/// so runs do not depend on which are kept.
pub struct Maps {
    pub level: Arc<Level>,
    pub limits: Limits,
    /// The tiles that could hurry Pip on.
    pub dynamic: Cells,
    /// The scrap and data.
    pub treasure: Cells,
    pub enemy_pace: Pace,
    /// The latest to be used comes first.
    recent: Mutex<Vec<(View, Arc<Map>)>>,
    terrain: OnceLock<Terrain>,
}

impl Maps {
    /// No maps yet.
    pub fn new(level: Arc<Level>, limits: Limits) -> Self {
        Self {
            enemy_pace: Pace::of(&level),
            dynamic: Pos::all().filter(|&pos| level.is_dynamic(pos)).collect(),
            treasure: level.tiles.find(Tile::is_treasure),
            level,
            limits,
            recent: Mutex::new(Vec::new()),
            terrain: OnceLock::new(),
        }
    }

    /// The map of a view.
    pub fn get(&self, mut view: View) -> Arc<Map> {
        const KEPT: usize = 64;
        let level = &self.level;
        let bears_on_timing = |wall: Pos| wall.neighbours().any(|(_, pos)| level.is_dynamic(pos));
        view.inventory.broken = view.inventory.broken.filter(bears_on_timing);

        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match recent.iter().position(|(known, _)| *known == view) {
            Some(index) => recent.remove(index),
            None => (view, Arc::new(Map::new(level, &view, &self.limits))),
        };
        recent.truncate(KEPT - 1);
        recent.insert(0, entry);
        Arc::clone(&recent[0].1)
    }

    /// The terrain of the whole level, for getting off a hazard that no map has a way from.
    pub fn terrain(&self) -> &Terrain {
        self.terrain
            .get_or_init(|| Terrain::new(Arc::clone(&self.level)))
    }
}
