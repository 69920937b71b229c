//! Chooses a bot's path.
//!
//! It heads for its goal by the shortest way that no enemy is about to block, but takes a step
//! only if it could still get away afterwards. Failing that, it flees.

use super::danger::Danger;
use super::goal::Goal;
use super::map::{Edge, Map, crossing};
use super::pathfinder::Pathfinder;
use crate::analysis::proof::NodeId;
use crate::district::Cells;
use crate::sim::Game;

/// An enemy further along the path than this many ticks may well have moved on by then.
const NEAR: u32 = 36;

/// The bot sees no way on.
#[derive(Clone, Copy, Debug)]
pub struct Stuck;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Onward,
    Away,
}

pub struct Planner<'a> {
    pub map: &'a Map,
    pub game: &'a Game,
    pub start: NodeId,
    pub danger: &'a Danger<'a>,
}

impl Planner<'_> {
    /// Whether a path, last way first, is still good to follow.
    pub fn holds(&self, path: &[Edge], goal: &Goal) -> bool {
        let near = self.danger.within(NEAR);
        let mut ticks = 0;
        let is_blocked = |edge: &Edge| {
            let is_near = ticks < near.horizon;
            ticks += edge.ticks;
            is_near.then(|| ticks > edge.ticks && !near.allows(edge, ticks))
        };
        path.last().is_some_and(|first| self.can_begin(first, goal))
            && !path.iter().rev().map_while(is_blocked).any(|it| it)
    }

    fn can_begin(&self, edge: &Edge, goal: &Goal) -> bool {
        let may_enter = |node| goal.may_enter(self.map, node);
        let wins = || goal.is_final() && goal.is_met(self.map, edge.to, self.game);
        self.danger.horizon == 0
            || self.first_ticks(edge).is_some_and(|ticks| {
                wins()
                    || self
                        .danger
                        .has_way_out(self.map, edge.to, ticks, &may_enter)
            })
    }

    /// What a way takes if begun now, when Pip can see how its hazards stand. `None` if he would be caught.
    fn first_ticks(&self, edge: &Edge) -> Option<u32> {
        let Self {
            map, game, danger, ..
        } = self;
        let (wait, ticks) = match edge.step {
            Some(_) => (0, edge.ticks),
            None => {
                let route = crossing(
                    &map.terrain,
                    (game.pip.at, game.inventory),
                    game.time,
                    edge.tile,
                )?;
                (
                    (route.moves.first()?.depart - game.time) as u32,
                    route.duration() as u32,
                )
            }
        };
        let can_wait = wait == 0 || danger.is_clear(game.pip.at, wait.min(2 * NEAR));
        (can_wait && danger.is_clear(edge.tile, ticks.min(danger.horizon))).then_some(ticks)
    }

    /// Leaves a path in `finder`; an empty one means that Pip should stand.
    pub fn plan(
        &self,
        finder: &mut Pathfinder,
        goal: &mut Goal,
        tried: Cells,
    ) -> Result<Course, Stuck> {
        let Self {
            map, game, start, ..
        } = *self;
        let near = self.danger.within(NEAR);
        for attempt in 0.. {
            let mut was_barred = false;
            let may_take = |from, edge: &Edge, ticks| {
                goal.may_enter(map, edge.to) && {
                    let is_safe = if from == start {
                        self.can_begin(edge, goal)
                    } else {
                        near.allows(edge, ticks)
                    };
                    was_barred |= !is_safe;
                    is_safe
                }
            };
            if finder
                .find(map, start, may_take, |node, _| goal.is_met(map, node, game))
                .is_some()
            {
                return Ok(Course::Onward);
            }
            if was_barred {
                if !self.flee(finder, goal) {
                    Planner {
                        danger: &self.danger.desperate(),
                        ..*self
                    }
                    .flee(finder, goal);
                }
                return Ok(Course::Away);
            }
            // Standing on the goal, it must step off to arrive again.
            let is_edge_off =
                |edge: &&Edge| goal.is_met(map, start, game) && goal.may_enter(map, edge.to);
            if let Some(&edge) = map.edges(start).iter().find(is_edge_off) {
                finder.path.push(edge);
                return Ok(Course::Onward);
            }
            if attempt == 0 {
                *goal = Goal::choose(map, start, game, tried);
            } else if !goal.relax() {
                break;
            }
        }
        Err(Stuck)
    }

    /// Makes for the nearest open ground beyond the horizon, and returns whether there is any.
    /// If not, it makes for where it will last longest.
    fn flee(&self, finder: &mut Pathfinder, goal: &Goal) -> bool {
        let Self {
            map, start, danger, ..
        } = *self;
        let may_take = |from, edge: &Edge, ticks| {
            goal.may_enter(map, edge.to)
                && if from == start {
                    self.first_ticks(edge).is_some()
                } else {
                    danger.is_clear(edge.tile, ticks)
                }
        };
        let mut last_stand = (danger.ticks_until_threat(self.game.pip.at), start);
        let is_refuge = |node, ticks| {
            let pos = map.graph.pos(node);
            last_stand = last_stand.max((danger.ticks_until_threat(pos), node));
            ticks >= danger.horizon && !map.dead_ends.contains(pos)
        };
        let has_refuge = finder.find(map, start, may_take, is_refuge).is_some();
        if !has_refuge {
            finder.find(map, start, may_take, |node, _| node == last_stand.1);
        }
        has_refuge
    }
}
