//! The choice of a path.
//!
//! A player heads for its goal by the cheapest way, but takes a step only if it could still get away
//! afterwards. If no way to the goal begins with such a step, it takes the safest.

use super::goal::{Goal, Want};
use super::map::{Edge, Map};
use super::nerve::Nerve;
use super::pathfinder::{Pathfinder, Quest};
use super::safety::Lookahead;
use crate::analysis::proof::NodeId;
use crate::sim::{SECOND, Tick};

/// How far out of its way a collector goes, once it has the seeds.
const TREASURE_TICKS: u32 = 6 * SECOND as u32;

/// What turning back takes off the score of a gamble.
const RELUCTANCE: i32 = 6;

/// There is no way to the goal, even without the enemies.
#[derive(Clone, Copy, Debug)]
pub struct NoWay;

/// All that bears on one decision.
pub struct Planner<'a> {
    pub start: NodeId,
    pub nerve: &'a Nerve,
    pub lookahead: Lookahead<'a>,
}

/// A set of the first edges from a node, one bit each.
#[derive(Clone, Copy, Default)]
struct EdgeSet(u64);

impl EdgeSet {
    const fn bit(index: usize) -> u64 {
        1 << (index % 64)
    }

    const fn insert(&mut self, index: usize) {
        self.0 |= Self::bit(index);
    }

    const fn contains(self, index: usize) -> bool {
        self.0 & Self::bit(index) != 0
    }
}

impl Planner<'_> {
    /// Keeps or replaces the path in `finder`. An empty one means that Pip should stand.
    pub fn plan(&mut self, finder: &mut Pathfinder) -> Result<(), NoWay> {
        let mut barred = EdgeSet::default();
        if finder.path.is_empty() {
            self.pursue(finder, barred).ok_or(NoWay)?;
        }
        let edges = self.lookahead.map.edges(self.start);
        while let Some(first) = finder.path.last() {
            if self.lookahead.score(self.start, first) >= self.lookahead.caution.enemy_margin {
                return Ok(());
            }
            let index = edges.iter().position(|edge| edge.to == first.to);
            barred.insert(index.expect("a path starts where Pip is"));
            self.pursue(finder, barred);
        }
        finder.path.extend(self.safest());
        Ok(())
    }

    /// The edge with the best score, unless standing is better.
    fn safest(&mut self) -> Option<Edge> {
        let Lookahead {
            map,
            goal,
            prospect,
            ..
        } = self.lookahead;
        let back = prospect.at.step(prospect.game.pip.facing.opposite());
        let mut best = None;
        let mut to_beat = self.lookahead.score_of_standing() - 1;
        for edge in map.edges(self.start) {
            if goal.may_enter(map, edge.to) {
                let reluctance = if Some(edge.tile) == back {
                    RELUCTANCE
                } else {
                    0
                };
                let score = self.lookahead.score(self.start, edge) - reluctance;
                if score > to_beat {
                    best = Some(*edge);
                    to_beat = score;
                }
            }
        }
        best
    }

    /// Looks for a path to the goal that begins with none of the edges `barred`, and returns the ticks that it takes.
    fn pursue(&self, finder: &mut Pathfinder, barred: EdgeSet) -> Option<u32> {
        let Lookahead {
            map,
            goal,
            prospect,
            ..
        } = self.lookahead;
        let mut pursuit = Pursuit {
            planner: self,
            map,
            goal,
            barred,
            estimates: goal.estimates(map),
            avoids_risk: true,
            met_risk: false,
        };
        let ticks = finder.find(map, self.start, &mut pursuit)?;
        if pursuit.met_risk
            && prospect
                .time_left
                .is_some_and(|left| Tick::from(ticks) > left)
        {
            // The safe way is too long for the timer.
            pursuit.avoids_risk = false;
            return finder.find(map, self.start, &mut pursuit);
        }
        Some(ticks)
    }
}

/// The search for the goal.
struct Pursuit<'a> {
    planner: &'a Planner<'a>,
    map: &'a Map,
    goal: &'a Goal,
    barred: EdgeSet,
    estimates: Option<&'a [u32]>,
    /// Whether narrow gaps and the places of deaths count against a way.
    avoids_risk: bool,
    met_risk: bool,
}

impl Quest for Pursuit<'_> {
    #[inline]
    fn cost(&mut self, from: NodeId, index: usize, edge: &Edge, ticks: u32) -> Option<u32> {
        let Self {
            planner, map, goal, ..
        } = *self;
        if (from == planner.start && self.barred.contains(index)) || !goal.may_enter(map, edge.to) {
            return None;
        }
        let aversion = planner.nerve.aversion(map, edge);
        if goal.want == Want::Treasure && ticks + aversion > TREASURE_TICKS {
            return None;
        }
        self.met_risk |= aversion > 0;
        Some(edge.ticks + if self.avoids_risk { aversion } else { 0 })
    }

    fn is_goal(&mut self, node: NodeId, _ticks: u32) -> bool {
        self.goal
            .is_met(self.map, node, self.planner.lookahead.prospect)
    }

    fn estimate(&self, node: NodeId) -> u32 {
        self.estimates
            .map_or(0, |estimates| estimates[node as usize])
    }
}
