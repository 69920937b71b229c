//! Which enemy ends the attempts, and where.

use std::collections::BTreeMap;

use crate::district::{Pos, Tile};
use crate::sim::{Event, Game, Input};

/// An enemy catching Pip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Catch {
    /// The enemy's spawn.
    pub enemy: Pos,
    /// Where Pip was.
    pub at: Pos,
}

/// How far a run came. More is further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Reach {
    has_core: bool,
    seeds: usize,
}

/// A run that an enemy ended.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    catch: Catch,
    reach: Reach,
}

impl Loss {
    /// Plays `inputs` up to the first lost life, and returns that loss if an enemy caused it.
    pub fn in_run(game: &mut Game, inputs: &[Input]) -> Option<Self> {
        // A lost life sends the enemies home, so the culprit is looked for in the tick before.
        let mut before = game.clone();
        let mut has_core = false;
        for (tick, &input) in inputs.iter().enumerate() {
            if let Some(Event::Died(death)) = game.step(input) {
                for &input in &inputs[..tick] {
                    before.step(input);
                }
                let level = before.level();
                let enemy = (before.enemies.iter())
                    .filter(|enemy| Tile::Enemy(enemy.kind) == death.cause)
                    .min_by_key(|enemy| enemy.at(level, before.time).manhattan(death.at))?;
                return Some(Self {
                    catch: Catch {
                        enemy: enemy.home,
                        at: death.at,
                    },
                    reach: Reach {
                        has_core,
                        seeds: game.seeds.min(game.seeds_required),
                    },
                });
            }
            has_core = game.core_since.is_some();
        }
        None
    }
}

/// A count of the catches that ended the furthest attempts.
#[derive(Debug, Default)]
pub struct Blame {
    furthest: Reach,
    catches: BTreeMap<Catch, usize>,
}

impl Blame {
    /// Counts a loss, unless another run came further.
    pub fn add(&mut self, loss: Loss) {
        if loss.reach > self.furthest {
            self.furthest = loss.reach;
            self.catches.clear();
        }
        if loss.reach == self.furthest {
            *self.catches.entry(loss.catch).or_default() += 1;
        }
    }

    /// The catch that was counted most often.
    pub fn commonest(&self) -> Option<Catch> {
        let (&catch, _) = self.catches.iter().max_by_key(|&(_, &count)| count)?;
        Some(catch)
    }
}
