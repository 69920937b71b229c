//! How one attempt differs from the next.
//!
//! No one setting suits every district, and a search that has gone astray seldom recovers. So there
//! are many attempts with settings drawn by lot, most of them short.

use std::sync::Arc;

use oorandom::Rand32;

use super::Maze;
use crate::district::{Cells, Pos, Tile};
use crate::sim::{BEAT, Game, Level, Replay, Tick};

/// The work of the shortest attempts.
const UNIT: usize = 600_000;

/// What tells two states apart, besides Pip's place and how far on he is.
#[derive(Clone, Copy, Debug)]
pub enum Variety {
    Nothing,
    /// What he has taken and broken, in a few classes.
    Trail,
    /// Where the nearest enemy is, if it is close.
    NearestEnemy,
    /// The part of the enemies' cycle of chase and retreat.
    Phase,
}

impl Variety {
    /// The class of a state.
    pub fn of(self, game: &Game) -> u64 {
        const TRAILS: u64 = 4;
        const CLOSE: i32 = 3;
        const PHASES: u64 = 6;
        match self {
            Self::Nothing => 0,
            Self::Trail => (digest((game.taken | game.inventory.broken).iter()) >> 32) % TRAILS,
            Self::NearestEnemy => {
                let distance = |pos: &Pos| pos.manhattan(game.pip.at);
                let nearest = game.enemies.iter().map(|it| it.to).min_by_key(distance);
                digest(nearest.filter(|pos| distance(pos) <= CLOSE).into_iter())
            }
            Self::Phase => {
                let rules = &game.level().rules;
                let cycle = rules.chase.get() + rules.retreat.get();
                game.time % cycle * PHASES / cycle
            }
        }
    }
}

/// The settings of one attempt.
#[derive(Clone, Debug)]
pub struct Tactics {
    /// What it may spend.
    pub work: usize,
    /// What each return to a place costs, in steps. More makes it back out of trouble sooner.
    pub revisit_penalty: u32,
    pub variety: Variety,
    /// Keys to take and walls to break before the core.
    pub errands: Cells,
    /// Whether Pip may stand still for a time that is not whole beats.
    is_tick_exact: bool,
    rng: Rand32,
}

impl Tactics {
    /// The tactics of an attempt, numbered from 0. The first is the plainest.
    pub fn for_attempt(number: u64, errands: &[Cells; 3]) -> Self {
        let mut rng = Rand32::new(number);
        let work = UNIT * luby(number + 1);
        if number == 0 {
            return Self {
                work,
                revisit_penalty: 4,
                variety: Variety::Nothing,
                errands: Cells::NONE,
                is_tick_exact: false,
                rng,
            };
        }
        let varieties = [
            Variety::Nothing,
            Variety::Trail,
            Variety::NearestEnemy,
            Variety::Phase,
        ];
        Self {
            work,
            revisit_penalty: pick(&mut rng, &[1, 1, 2, 4, 8]),
            variety: pick(&mut rng, &varieties),
            errands: errands[(number % 3) as usize],
            is_tick_exact: pick(&mut rng, &[false, false, false, true]),
            rng,
        }
    }

    /// How long Pip stands still, if he does so next.
    pub fn pause(&mut self) -> Tick {
        if self.is_tick_exact {
            self.rng.rand_range(1..3 * BEAT as u32).into()
        } else {
            BEAT * pick(&mut self.rng, &[1, 2, 4])
        }
    }
}

/// The errands that attempts take in turn: none, those of the maze's `solution`, and every key.
pub fn errands(maze: &Maze, solution: Option<&Replay>) -> [Cells; 3] {
    let Maze { terrain, graph, .. } = maze;
    let is_useful = |tile| matches!(tile, Tile::Key(metal) if terrain.useful.has(metal));
    let keys = terrain.level.tiles.find(is_useful) & graph.reached();
    let prepared = solution.map_or(Cells::NONE, |run| before_the_core(run, &terrain.level));
    [Cells::NONE, prepared & (keys | terrain.cracked), keys]
}

/// A hash of a list of tiles. The standard hashers differ from one machine to another.
pub fn digest(tiles: impl Iterator<Item = Pos>) -> u64 {
    tiles.fold(0, |digest, pos| {
        (digest.rotate_left(23) ^ (pos.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

fn pick<T: Copy>(rng: &mut Rand32, options: &[T]) -> T {
    options[rng.rand_range(0..options.len() as u32) as usize]
}

/// What a run has taken or broken by the time that it takes the core.
fn before_the_core(run: &Replay, level: &Arc<Level>) -> Cells {
    let mut prepared = Cells::NONE;
    let played = run.play(Arc::clone(level), |game, _| {
        if game.core_since.is_none() {
            prepared = game.taken | game.inventory.broken;
        }
    });
    played.map_or(Cells::NONE, |_| prepared)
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
