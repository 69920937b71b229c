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
mod meter;
mod tactics;

use std::sync::Arc;

use self::attempt::Attempt;
use self::blame::{Blame, Loss};
use self::guide::Guide;
use self::meter::Meter;
use self::tactics::Tactics;
use super::Progress;
use super::proof::{Budget, Graph, Terrain};
use crate::sim::{Game, Input, Outcome, Replay, Setup};

pub use blame::Catch;

/// What a search may spend with the enemies on and off, in the units of [`Meter`].
const MAX_WORK: usize = 100_000_000;
const MAX_WORK_WITHOUT_ENEMIES: usize = 20_000_000;

/// What the proof has learnt of a level's maze.
#[derive(Debug)]
pub struct Maze {
    pub terrain: Terrain,
    pub graph: Graph,
    /// Whether the graph holds every way, so that what it lacks is impossible.
    pub is_exact: bool,
}

/// A maze that can be won without its enemies.
#[derive(Debug)]
pub struct SolvedMaze {
    pub maze: Maze,
    /// A run that wins with the enemies off.
    pub solution: Replay,
}

/// Finds a run that wins with the enemies on, or else where the best attempts were caught.
pub fn find_win(solved: &SolvedMaze, progress: &Progress) -> Result<Replay, Option<Catch>> {
    let SolvedMaze { maze, solution } = solved;
    let setup = Setup {
        enemies: true,
        ..solution.setup
    };
    let mut search = Search::new(maze, &solution.district, setup, progress);
    search
        .try_route(&solution.inputs)
        .or_else(|| search.attempts(Some(solution), MAX_WORK))
        .ok_or_else(|| search.blame.commonest())
}

/// Finds a win for a `setup` with the enemies off, in a maze that was too much for the proof.
pub fn find_win_without_enemies(maze: &Maze, name: &str, setup: Setup) -> Option<Replay> {
    Search::new(maze, name, setup, &Progress::default()).attempts(None, MAX_WORK_WITHOUT_ENEMIES)
}

/// What all the tries at one level share.
struct Search<'a> {
    maze: &'a Maze,
    /// The district's name, for the replay.
    name: &'a str,
    setup: Setup,
    progress: &'a Progress,
    blame: Blame,
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, name: &'a str, setup: Setup, progress: &'a Progress) -> Self {
        Self {
            maze,
            name,
            setup,
            progress,
            blame: Blame::default(),
        }
    }

    /// Plays some inputs from the start. Returns them as a replay if they win, or else lays the blame.
    fn try_route(&mut self, inputs: &[Input]) -> Option<Replay> {
        let mut game = self.start()?;
        if let Some(loss) = Loss::in_run(&mut game, inputs) {
            self.blame.add(loss);
        }
        let level = &self.maze.terrain.level;
        is_flawless_win(&game).then(|| Replay::new(self.name, level, self.setup, inputs.to_vec()))
    }

    /// Makes attempts until one wins or `work` is spent. Each gives the enemies another seed.
    fn attempts(&mut self, solution: Option<&Replay>, mut work: usize) -> Option<Replay> {
        let errands = tactics::errands(self.maze, solution);
        let mut guide = Guide::new(self.maze);
        let mut meter = Meter::default();
        let mut number = 0;
        while work > 0 && !self.progress.is_cancelled() {
            self.setup.seed = number;
            let tactics = Tactics::for_attempt(number, &errands);
            let granted = tactics.work.min(work);
            let mut budget = Budget::of(granted);
            let attempt = Attempt::new(&mut guide, &mut meter, tactics);
            if let Some(inputs) = attempt.run(self.start()?, &mut budget, self.progress)
                && let Some(win) = self.try_route(&inputs)
            {
                return Some(win);
            }
            work -= granted - budget.left();
            number += 1;
        }
        None
    }

    fn start(&self) -> Option<Game> {
        Game::new(Arc::clone(&self.maze.terrain.level), self.setup).ok()
    }
}

/// Whether a finished game was won with no life lost.
pub fn is_flawless_win(game: &Game) -> bool {
    game.outcome == Some(Outcome::Won) && game.lives == game.level().rules.lives.steps()
}
