//! How things will stand when Pip comes to his next tile. A player decides for that moment, so as to press ahead of it.

use crate::district::{Cells, Pos, Tile};
use crate::sim::{Game, Inventory, Motion, Tick};

/// Pip's next arrival, or the present if he is on a centre.
#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub game: &'a Game,
    /// The tile that he will stand on, after any pad has acted.
    pub at: Pos,
    pub time: Tick,
    pub seeds: usize,
    /// The ticks on the timer, if he will be carrying the core.
    pub time_left: Option<Tick>,
}

impl<'a> Prospect<'a> {
    /// The prospect of a run as it stands.
    pub fn of(game: &'a Game) -> Self {
        let level = game.level();
        let mut prospect = Self {
            game,
            at: game.pip.at,
            time: game.time,
            seeds: game.seeds,
            time_left: game.time_left(),
        };
        let (tile, time) = match game.pip.motion {
            Motion::Standing | Motion::Pushing { .. } => return prospect,
            Motion::Stepping(step) => (step.to, step.end()),
            Motion::Riding { to } => (
                to,
                level
                    .cycle(to)
                    .map_or(game.time, |rest| rest.opening(game.time).start),
            ),
        };
        prospect.at = level.landing(tile);
        prospect.time = time;
        prospect.seeds += usize::from(level.seeds.contains(tile) & !game.taken.contains(tile));
        prospect.time_left = match prospect.time_left {
            Some(left) => Some(left.saturating_sub(time - game.time)),
            None if level.tiles[tile] == Tile::Core && prospect.has_the_seeds() => {
                Some(level.timer_ticks())
            }
            None => None,
        };
        prospect
    }

    /// Whether he will be at the portal with the core.
    pub fn is_a_win(&self) -> bool {
        self.time_left.is_some() && self.game.level().portal == Some(self.at)
    }

    /// Whether he will have the seeds that the core needs.
    pub fn has_the_seeds(&self) -> bool {
        self.seeds >= self.game.seeds_required
    }

    /// The pickups that will be gone, and the tile that he will stand on.
    pub fn taken(&self) -> Cells {
        let mut taken = self.game.taken;
        taken.insert(self.at);
        taken
    }

    /// What he will hold.
    pub fn inventory(&self) -> Inventory {
        let now = self.game.inventory;
        Inventory {
            keys: now.keys.after(self.game.level().tiles[self.at]),
            ..now
        }
    }

    /// Whether he will be able to wait there.
    pub fn is_safe(&self) -> bool {
        let unbroken = Inventory {
            keys: self.game.inventory.keys,
            ..Inventory::default()
        };
        self.game.level().can_wait(self.at, &unbroken)
    }
}
