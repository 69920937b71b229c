//! One best-first search over the simulation.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Action;
use super::frontier::{Frontier, Place};
use super::guide::{Cost, Guide, Stage};
use super::is_flawless_win;
use super::meter::Meter;
use super::tactics::{Tactics, digest};
use crate::analysis::Progress;
use crate::analysis::proof::{Budget, Exhausted};
use crate::district::Tile;
use crate::sim::{Game, Input, Replay, Tick};

/// The work of setting out.
const START_WORK: usize = 5_000;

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
    meter: &'a mut Meter,
    tactics: Tactics,
    frontier: Frontier<Candidate>,
    history: Vec<Played>,
    /// Added to the distances of each stage, so that reaching a goal never looks like a setback.
    offsets: FxHashMap<Stage, Cost>,
    /// The states met so far, by place, time and where the enemies are.
    seen: FxHashSet<(Place, Tick, u64)>,
    furthest_catch: Option<(Cost, Played)>,
    actions: Vec<Action>,
}

impl<'a, 'maze> Attempt<'a, 'maze> {
    /// A search that has not begun.
    pub fn new(guide: &'a mut Guide<'maze>, meter: &'a mut Meter, tactics: Tactics) -> Self {
        Self {
            frontier: Frontier::new(Cost::from(tactics.revisit_penalty) * guide.step()),
            guide,
            meter,
            tactics,
            history: Vec::new(),
            offsets: FxHashMap::default(),
            seen: FxHashSet::default(),
            furthest_catch: None,
            actions: Vec::new(),
        }
    }

    /// Searches from `start` until it wins, runs out of states or budget, or is cancelled.
    ///
    /// Returns the inputs of the win, or else of the run that was furthest on when it was caught.
    pub fn run(
        mut self,
        start: Game,
        budget: &mut Budget,
        progress: &Progress,
    ) -> Option<Vec<Input>> {
        let last = match self.search(start.clone(), budget, progress) {
            Ok(Some(winning)) => winning,
            Ok(None) | Err(Exhausted) => self.furthest_catch?.1,
        };
        Some(self.inputs(start, last))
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
            budget.spend(self.meter.work(&game, game.time - since))?;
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
        let here = Place {
            stage: bearing.stage,
            pos: game.pip.at,
            keys: game.inventory.keys,
            variety: self.tactics.variety.of(&game),
        };
        let enemies = (game.enemies.iter()).flat_map(|enemy| [enemy.from, enemy.to]);
        if !self.seen.insert((here, game.time, digest(enemies))) {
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
                pos: action.to,
                ..here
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
