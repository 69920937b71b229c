//! The count of work that stands in for a clock.

use rustc_hash::FxHashMap;

use crate::district::{Cells, EnemyKind};
use crate::sim::{Game, Inventory, Tick};

/// The work of keeping a state, and of a tick before its enemies are counted.
const STATE_WORK: usize = 130;
const TICK_WORK: usize = 2;
/// The work of the enemies' paths: a new table when a way opens, and one search in it.
const TABLE_WORK: usize = 3_000;
const PATH_WORK: usize = 300;
/// About as many tables as a level keeps.
const TABLES_KEPT: usize = 32;

/// Estimates what playing an action has cost, in units of about five nanoseconds.
///
/// The level's own cache of paths is not asked, since other threads may be filling it.
#[derive(Debug, Default)]
pub struct Meter {
    /// For each recent inventory, the tiles that the enemies have had to find their way to.
    goals: FxHashMap<Inventory, Cells>,
}

impl Meter {
    /// The work of the last `ticks` of a game.
    pub fn work(&mut self, game: &Game, ticks: Tick) -> usize {
        let mut work = STATE_WORK + ticks as usize * (TICK_WORK + game.enemies.len());
        if self.goals.len() > TABLES_KEPT {
            self.goals.clear();
        }
        let goals = self.goals.entry(game.inventory).or_default();
        if goals.is_empty() {
            work += TABLE_WORK + PATH_WORK * game.enemies.len();
        }
        if goals.insert(game.pip.at) {
            // Drones look for a way to each side of Pip.
            let has_drones = game.enemies.iter().any(|it| it.kind == EnemyKind::Drone);
            work += PATH_WORK * if has_drones { 3 } else { 1 };
        }
        work
    }
}
