//! One best-first search over the simulation.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Action;
use super::frontier::{Frontier, Place};
use super::guide::{Cost, Guide, Stage};
use super::is_flawless_win;
use super::tactics::Tactics;
use crate::analysis::Progress;
use crate::analysis::proof::{Budget, Exhausted};
use crate::district::{Cells, Tile};
use crate::sim::{Game, Input, Inventory, Replay, Tick};

/// The work of setting out, of each state, and of a tick before its enemies are counted.
const START_WORK: usize = 20_000;
const STATE_WORK: usize = 120;
const TICK_WORK: usize = 2;
/// The work of the enemies' paths: of a new table when a way opens, and of a new goal in it.
const TABLE_WORK: usize = 4_000;
const GOAL_WORK: usize = 600;

/// How an attempt ended.
pub enum Ending {
    /// With the inputs of the win.
    Won(Vec<Input>),
    /// With the inputs of the run that was furthest on when an enemy caught it.
    Caught(Vec<Input>),
    GaveUp,
}

/// An action that was played, and the one before it, as an index into the history.
#[derive(Clone, Copy)]
struct Played {
    action: Action,
    previous: Option<usize>,
}

/// An action that has yet to be played. Most never are, so the state is shared.
struct Candidate {
    game: Rc<Game>,
    step: Played,
}

/// The state of one search.
pub struct Attempt<'a, 'maze> {
    guide: &'a mut Guide<'maze>,
    tactics: Tactics,
    frontier: Frontier<Candidate>,
    history: Vec<Played>,
    /// Added to the distances of each stage, so that reaching a goal never looks like a setback.
    offsets: FxHashMap<Stage, Cost>,
    seen: FxHashSet<(Place, Tick, u64)>,
    /// For each inventory, the tiles that the enemies have had to find their way to.
    hunted: FxHashMap<Inventory, Cells>,
    furthest_catch: Option<(Cost, Played)>,
    actions: Vec<Action>,
}

impl<'a, 'maze> Attempt<'a, 'maze> {
    /// A search that has not begun.
    pub fn new(guide: &'a mut Guide<'maze>, tactics: Tactics) -> Self {
        Self {
            frontier: Frontier::new(Cost::from(tactics.revisit_penalty) * guide.step()),
            guide,
            tactics,
            history: Vec::new(),
            offsets: FxHashMap::default(),
            seen: FxHashSet::default(),
            hunted: FxHashMap::default(),
            furthest_catch: None,
            actions: Vec::new(),
        }
    }

    /// Searches from `start` until it wins, runs out of states or budget, or is cancelled.
    pub fn run(mut self, start: Game, budget: &mut Budget, progress: &Progress) -> Ending {
        if let Ok(Some(last)) = self.search(start.clone(), budget, progress) {
            return Ending::Won(self.inputs(start, last));
        }
        match self.furthest_catch {
            Some((_, last)) => Ending::Caught(self.inputs(start, last)),
            None => Ending::GaveUp,
        }
    }

    /// Returns the action that won.
    fn search(
        &mut self,
        start: Game,
        budget: &mut Budget,
        progress: &Progress,
    ) -> Result<Option<Played>, Exhausted> {
        budget.spend(START_WORK)?;
        self.expand(start, None, 0, budget)?;
        while !progress.is_cancelled()
            && let Some((estimate, Candidate { game, step })) = self.frontier.pop()
        {
            let mut game = Rc::unwrap_or_clone(game);
            let since = game.time;
            let inventory = game.inventory;
            let result = step.action.play(&mut game, |_| {});
            if is_flawless_win(&game) {
                return Ok(Some(step));
            }
            if let Err(death) = result
                && matches!(death.cause, Tile::Enemy(_))
                && self.furthest_catch.is_none_or(|(best, _)| estimate < best)
            {
                self.furthest_catch = Some((estimate, step));
            }
            let ticks = (game.time - since) as usize;
            budget.spend(STATE_WORK + ticks * (TICK_WORK + game.enemies.len()))?;
            if game.inventory != inventory {
                budget.spend(TABLE_WORK)?;
            }
            if self
                .hunted
                .entry(game.inventory)
                .or_default()
                .insert(game.pip.at)
            {
                budget.spend(GOAL_WORK)?;
            }
            if result.is_ok() && game.outcome.is_none() && game.time < Replay::LONGEST / 2 {
                self.expand(game, Some(step), estimate, budget)?;
            }
        }
        Ok(None)
    }

    /// Adds what can be done from a state, which `step` led to with this `estimate`.
    fn expand(
        &mut self,
        game: Game,
        step: Option<Played>,
        estimate: Cost,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Some(bearing) = self.guide.bearing(&game, self.tactics.errands, budget)? else {
            return Ok(());
        };
        let place = |pos| Place {
            stage: bearing.stage,
            pos,
            keys: game.inventory.keys,
        };
        if !self
            .seen
            .insert((place(game.pip.at), game.time, enemy_digest(&game)))
        {
            return Ok(());
        }
        let offset = *self
            .offsets
            .entry(bearing.stage)
            .or_insert(estimate - bearing.distance);
        self.history.extend(step);
        let previous = self.history.len().checked_sub(1);
        Action::list(&game, self.tactics.pause(), &mut self.actions);
        let game = Rc::new(game);
        for &action in &self.actions {
            let place = Place {
                stage: bearing.stage,
                pos: action.to,
                keys: game.inventory.keys,
            };
            let estimate = offset + self.guide.distance_after(&game, bearing, action);
            let candidate = Candidate {
                game: Rc::clone(&game),
                step: Played { action, previous },
            };
            self.frontier.push(place, estimate, candidate);
        }
        Ok(())
    }

    /// Plays again the actions that led up to `last`, to have an input for each tick.
    fn inputs(&self, mut game: Game, last: Played) -> Vec<Input> {
        let steps: Vec<Played> =
            std::iter::successors(Some(last), |step| Some(self.history[step.previous?])).collect();
        let mut inputs = Vec::new();
        for step in steps.iter().rev() {
            if step
                .action
                .play(&mut game, |input| inputs.push(input))
                .is_err()
            {
                break;
            }
        }
        inputs
    }
}

/// A hash of the steps that the enemies are taking. The standard hashers differ between machines.
fn enemy_digest(game: &Game) -> u64 {
    game.enemies.iter().fold(0, |digest: u64, enemy| {
        let step = enemy.from.index() << 9 | enemy.to.index();
        digest
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(step as u64)
    })
}
