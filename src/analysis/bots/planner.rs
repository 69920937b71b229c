//! The choice of a path.
//!
//! A player heads for its goal by the cheapest way, but takes a step only if it could still get away
//! afterwards. Otherwise it looks for a way round, and failing that takes the best gamble.

use super::goal::{Goal, Want};
use super::map::{Edge, Map};
use super::nerve::Nerve;
use super::pathfinder::{Pathfinder, Quest};
use super::prospect::Prospect;
use super::safety::Lookahead;
use crate::analysis::proof::NodeId;
use crate::district::Cells;
use crate::sim::{SECOND, Tick};

/// How far out of its way a collector goes, once it has the seeds.
const TREASURE_TICKS: u32 = 6 * SECOND as u32;
/// What turning back takes off the score of a gamble.
const RELUCTANCE: i32 = 6;
/// Where no risk has to be weighed, a path need only bring Pip this many ticks nearer to the core or the portal.
const STRIDE: u32 = 72;

/// There is no way to the goal, even without the enemies.
#[derive(Clone, Copy, Debug)]
pub struct NoWay;

/// Whether the first step of a plan is one that Pip can surely get away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Safe,
    Doubtful,
}

/// All that bears on one decision.
pub struct Planner<'a> {
    pub start: NodeId,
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
        if finder.path.is_empty() {
            self.pursue(finder)?;
        }
        let wanted = *finder.path.last().ok_or(NoWay)?;
        let wanted_score = self.lookahead.score(&wanted);
        let Lookahead {
            map,
            goal,
            prospect,
            caution,
            ..
        } = self.lookahead;
        if wanted_score >= caution.enemy_margin {
            return Ok(Outlook::Safe);
        }

        safe.clear();
        let back = prospect.at.step(prospect.game.pip.facing.opposite());
        let mut gamble = None;
        let mut to_beat = (self.lookahead.score_of_standing(), 0);
        for edge in map
            .edges(self.start)
            .iter()
            .filter(|edge| goal.may_take(map, edge))
        {
            let mut score = if edge.to == wanted.to {
                wanted_score
            } else {
                self.lookahead.score(edge)
            };
            if score >= caution.enemy_margin {
                safe.push(edge.to);
            }
            if Some(edge.tile) == back {
                score -= RELUCTANCE;
            }
            let rank = (score, finder.tie_breaker(edge.to));
            if rank >= to_beat {
                gamble = Some(*edge);
                to_beat = rank;
            }
        }
        let detour = Pursuit {
            first_steps: Some(safe),

            ..self.pursuit()
        };
        if safe.is_empty() || finder.find(map, self.start, &detour).is_none() {
            finder.path.clear();
            finder.path.extend(gamble);
            return Ok(Outlook::Doubtful);
        }
        Ok(Outlook::Safe)
    }

    /// Finds the cheapest path to the goal, whatever the enemies do.
    fn pursue(&self, finder: &mut Pathfinder) -> Result<(), NoWay> {
        let mut pursuit = self.pursuit();
        let map = pursuit.map;
        let ticks = finder.find(map, self.start, &pursuit).ok_or(NoWay)?;
        let is_too_slow = pursuit
            .prospect
            .time_left
            .is_some_and(|left| Tick::from(ticks) > left);
        if pursuit.weighs_risk && is_too_slow {
            pursuit.weighs_risk = false;
            finder.find(map, self.start, &pursuit);
        }
        Ok(())
    }

    fn pursuit(&self) -> Pursuit<'a> {
        let Lookahead {
            map,
            goal,
            prospect,
            ..
        } = self.lookahead;
        let estimates = goal.estimates(map);
        let weighs_risk = map.has_risk || self.nerve.has_dread();
        let near_enough = match estimates {
            Some(estimates) if !weighs_risk => {
                estimates[self.start as usize].saturating_sub(STRIDE)
            }
            _ => 0,
        };
        Pursuit {
            map,
            goal,
            prospect,
            nerve: self.nerve,
            first_steps: None,
            targets: goal.targets(prospect),
            estimates,
            bounds: estimates.or((goal.want == Want::Treasure).then_some(&map.to_treasure)),
            near_enough,
            weighs_risk,
        }
    }
}

/// A search for the goal.
struct Pursuit<'a> {
    map: &'a Map,
    goal: &'a Goal,
    prospect: &'a Prospect<'a>,
    nerve: &'a Nerve,
    /// The only nodes that the first edge may lead to.
    first_steps: Option<&'a [NodeId]>,
    /// The tiles that meet a want for pickups or places.
    targets: Cells,
    estimates: Option<&'a [u32]>,
    /// For each node, no more than is left to pay.
    bounds: Option<&'a [u32]>,
    /// The estimate at which it ends.
    near_enough: u32,
    /// Whether narrow gaps and the places of deaths count against a way.
    weighs_risk: bool,
}

impl Quest for Pursuit<'_> {
    #[inline]
    fn may_begin_with(&self, edge: &Edge) -> bool {
        self.first_steps.is_none_or(|safe| safe.contains(&edge.to))
    }

    #[inline]
    fn cost(&self, edge: &Edge, ticks: u32) -> Option<u32> {
        if !self.goal.may_take(self.map, edge) {
            return None;
        }
        let aversion = if self.weighs_risk {
            self.nerve.aversion(self.map, edge)
        } else {
            0
        };
        let is_too_far = self.goal.want == Want::Treasure
            && (ticks + aversion).saturating_add(self.estimate(edge.to)) > TREASURE_TICKS;
        (!is_too_far).then_some(edge.ticks + aversion)
    }

    #[inline]
    fn ends_with(&self, edge: &Edge) -> bool {
        match self.estimates {
            Some(estimates) => estimates[edge.to as usize] <= self.near_enough,
            None if self.goal.want == Want::BetterGround => {
                self.goal.is_met(self.map, edge.to, self.prospect)
            }
            None => self.targets.contains(edge.landing),
        }
    }

    #[inline]
    fn estimate(&self, node: NodeId) -> u32 {
        self.bounds.map_or(0, |bounds| bounds[node as usize])
    }
}
