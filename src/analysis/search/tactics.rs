//! How one attempt differs from the next.

use std::sync::Arc;

use oorandom::Rand32;

use super::SolvedMaze;
use crate::district::{Cells, Tile};
use crate::sim::{BEAT, Tick};

/// The work of the shortest attempts.
const UNIT: usize = 400_000;

/// The settings of one attempt.
#[derive(Clone, Debug)]
pub struct Tactics {
    /// What it may spend.
    pub work: usize,
    /// What each return to a place costs, in steps. More makes it back out of trouble sooner.
    pub revisit_penalty: u32,
    /// Keys to take and walls to break before the core.
    pub errands: Cells,
    /// Whether Pip may stand still for less than a beat.
    is_tick_exact: bool,
    rng: Rand32,
}

impl Tactics {
    /// The tactics of an attempt, numbered from 0.
    pub fn for_attempt(number: u64, maze: &SolvedMaze) -> Self {
        let level = &maze.terrain.level;
        let keys = maze.graph.reached().filter(
            |pos| matches!(level.tiles[pos], Tile::Key(metal) if maze.terrain.useful.has(metal)),
        );
        let errands = match number % 3 {
            0 => Cells::NONE,
            1 => prepared(maze) & (keys | maze.terrain.cracked),
            _ => keys,
        };
        Self {
            work: UNIT * luby(number + 1),
            revisit_penalty: 4,
            errands,
            is_tick_exact: number % 5 == 4,
            rng: Rand32::new(number),
        }
    }

    /// How long Pip stands still, if he does so next.
    pub fn pause(&mut self) -> Tick {
        if self.is_tick_exact {
            self.rng.rand_range(1..2 * BEAT as u32).into()
        } else {
            BEAT << self.rng.rand_range(0..3)
        }
    }
}

/// What the maze's own solution has taken or broken by the time that it takes the core.
fn prepared(maze: &SolvedMaze) -> Cells {
    let mut prepared = Cells::NONE;
    // It has been played before, so it starts.
    _ = maze
        .solution
        .play(Arc::clone(&maze.terrain.level), |game, _| {
            if game.core_since.is_none() {
                prepared = game.taken | game.inventory.broken;
            }
        });
    prepared
}

/// Luby's sequence of restarts, from 1: 1, 1, 2, 1, 1, 2, 4, 1, ...
fn luby(index: u64) -> usize {
    let power = 1 << index.ilog2();
    if index + 1 == 2 * power {
        power as usize
    } else {
        luby(index + 1 - power)
    }
}
