//! The search for a run that wins with the enemies on and no life lost.
//!
//! The maze's own winning route is played first. Then come attempts, each a best-first search over
//! the real simulation. The first are so short and greedy that they amount to a bot that can take
//! back a fatal step. Later ones are longer, and vary the enemies' luck, the errands and the timing.
//! All of it is in integers and counts work rather than time, so every machine gives one answer.

mod action;
mod attempt;
mod blame;
mod frontier;
mod guide;
mod tactics;

use std::sync::Arc;

use self::attempt::{Attempt, Ending};
use self::blame::{Blame, Loss};
use self::guide::Guide;
use self::tactics::Tactics;
use super::Progress;
use super::proof::{Budget, Graph, Terrain};
use crate::sim::{Game, Outcome, Replay, Setup};

pub use blame::Catch;

/// What the whole search may spend, in units of about five nanoseconds.
const MAX_WORK: usize = 100_000_000;

/// A maze that can be won without its enemies, and what the proof of that has learnt.
#[derive(Debug)]
pub struct SolvedMaze {
    pub terrain: Terrain,
    pub graph: Graph,
    /// A run that wins with the enemies off.
    pub solution: Replay,
}

/// Finds a run that wins with the enemies on, or else where the best attempts were caught.
pub fn find_win(maze: &SolvedMaze, progress: &Progress) -> Result<Replay, Option<Catch>> {
    let level = &maze.terrain.level;
    let setup = Setup {
        enemies: true,
        ..maze.solution.setup
    };
    let replay = |setup, inputs| Replay::new(&maze.solution.district, level, setup, inputs);
    let start = |setup| Game::new(Arc::clone(level), setup).map_err(|_| None);

    let mut blame = Blame::default();
    match Loss::in_run(start(setup)?, &maze.solution.inputs) {
        Some(loss) => blame.add(loss),
        None => return Ok(replay(setup, maze.solution.inputs.clone())),
    }

    let mut guide = Guide::new(maze);
    let mut work_left = MAX_WORK;
    let mut number = 0;
    while work_left > 0 && !progress.is_cancelled() {
        let tactics = Tactics::for_attempt(number, maze);
        let setup = Setup {
            seed: number,
            ..setup
        };
        let granted = tactics.work.min(work_left);
        let mut budget = Budget::of(granted);
        match Attempt::new(&mut guide, tactics).run(start(setup)?, &mut budget, progress) {
            Ending::Won(inputs) => return Ok(replay(setup, inputs)),
            Ending::Caught(inputs) => {
                if let Some(loss) = Loss::in_run(start(setup)?, &inputs) {
                    blame.add(loss);
                }
            }
            Ending::GaveUp => {}
        }
        work_left -= granted - budget.left();
        number += 1;
    }
    Err(blame.commonest())
}

/// Whether a finished game was won with no life lost.
pub fn is_flawless_win(game: &Game) -> bool {
    game.outcome == Some(Outcome::Won) && game.lives == game.level().rules.lives.steps()
}
