//! The choice of a path.
//!
//! A player heads for its goal by the cheapest way, but takes a step only if it could still get away
//! afterwards. Otherwise it looks for a way round, and failing that takes the best gamble.

use super::map::Edge;
use super::nerve::Nerve;
use super::pathfinder::{Outset, Pathfinder, Taste};
use super::pursuit::Pursuit;
use super::safety::Lookahead;
use crate::analysis::proof::NodeId;

/// What turning back takes off the score of a gamble.
const RELUCTANCE: i32 = 6;

/// There is no way to the goal, even without the enemies.
#[derive(Clone, Copy, Debug)]
pub struct NoWay;

/// Whether the first step of a plan is one that Pip can surely get away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Safe,
    /// It has not been judged, or no safe step leads to the goal.
    Doubtful,
    /// No step is safe, and the plan is a gamble.
    Cornered,
}

/// All that bears on one decision.
pub struct Planner<'a> {
    pub start: NodeId,
    /// Whether the decision before was [`Outlook::Cornered`].
    pub was_cornered: bool,
    pub nerve: &'a Nerve,
    pub lookahead: Lookahead<'a>,
}

impl<'a> Planner<'a> {
    /// Keeps or replaces the path in `finder`. An empty one means that Pip should stand.
    /// `safe` is room for a list of nodes.
    pub fn plan(
        &mut self,
        finder: &mut Pathfinder,
        safe: &mut Vec<NodeId>,
    ) -> Result<Outlook, NoWay> {
        // A cornered player looks for a safe step first, and only then for a way to its goal.
        let mut refused = None;
        if !self.was_cornered || self.lookahead.danger.is_none() {
            if finder.path.is_empty() {
                self.pursue(finder, None);
            }
            let wanted = finder.path.last().ok_or(NoWay)?;
            if self.lookahead.is_safe(wanted) {
                return Ok(Outlook::Safe);
            }
            refused = Some(wanted.to);
        }
        safe.clear();
        for edge in self.choices() {
            if Some(edge.to) != refused && self.lookahead.is_safe(edge) {
                safe.push(edge.to);
            }
        }
        if !safe.is_empty() {
            self.pursue(finder, Some(safe));
            if !finder.path.is_empty() {
                return Ok(Outlook::Safe);
            }
        }
        let gamble = self.gamble(finder.taste);
        finder.path.clear();
        finder.path.extend(gamble);
        Ok(if safe.is_empty() {
            Outlook::Cornered
        } else {
            Outlook::Doubtful
        })
    }

    /// The edges that Pip could set out on.
    fn choices(&self) -> impl Iterator<Item = &'a Edge> + use<'a> {
        let Lookahead { map, goal, .. } = self.lookahead;
        let edges = map.edges(self.start).iter();
        edges.filter(|edge| goal.may_take(map, edge))
    }

    /// The step that scores best, unless it is better to stand.
    fn gamble(&mut self, taste: Taste) -> Option<Edge> {
        let prospect = self.lookahead.prospect;
        let back = prospect.at.step(prospect.game.pip.facing.opposite());
        let mut gamble = None;
        let mut to_beat = (self.lookahead.score_of_standing(), 0);
        for edge in self.choices() {
            let reluctance = if Some(edge.tile) == back {
                RELUCTANCE
            } else {
                0
            };
            let score = self.lookahead.score(edge, to_beat.0 + reluctance - 1) - reluctance;
            let rank = (score, taste.rank(edge.to));
            if rank >= to_beat {
                gamble = Some(*edge);
                to_beat = rank;
            }
        }
        gamble
    }

    fn pursue(&self, finder: &mut Pathfinder, first_steps: Option<&[NodeId]>) {
        let Lookahead {
            map,
            goal,
            prospect,
            ..
        } = self.lookahead;
        let outset = Outset {
            node: self.start,
            facing: prospect.game.pip.facing,
            first_steps,
        };
        let pursuit = Pursuit {
            map,
            goal,
            prospect,
            outset,
        };
        pursuit.find(finder, self.nerve);
    }
}
