//! The search for a path to the goal, whatever the enemies do.

use super::goal::{Goal, Want};
use super::map::{Edge, Map, NO_WAY};
use super::nerve::Nerve;
use super::pathfinder::{Outset, Pathfinder, Quest};
use super::prospect::Prospect;
use crate::sim::{SECOND, Tick};

/// How far out of its way a collector goes, once it has the seeds.
const TREASURE_TICKS: u32 = 6 * SECOND as u32;
/// Where no risk has to be weighed, a path need only bring Pip this many ticks nearer to the core or the portal.
const STRIDE: u32 = 72;

/// One search for the goal.
#[derive(Clone, Copy)]
pub struct Pursuit<'a> {
    pub map: &'a Map,
    pub goal: &'a Goal,
    pub prospect: &'a Prospect<'a>,
    pub outset: Outset<'a>,
}

impl Pursuit<'_> {
    /// Sets the path in `finder` to the cheapest, or empties it. If the timer leaves no time for that one, it
    /// takes the quickest.
    pub fn find(&self, finder: &mut Pathfinder, nerve: &Nerve) {
        let weighs_risk = self.map.has_risk || nerve.has_dread();
        self.search(finder, weighs_risk.then_some(nerve));
        let ticks = finder.path.iter().map(|edge| Tick::from(edge.ticks));
        if weighs_risk
            && self
                .prospect
                .time_left
                .is_some_and(|left| ticks.sum::<Tick>() > left)
        {
            self.search(finder, None);
        }
    }

    fn search(&self, finder: &mut Pathfinder, nerve: Option<&Nerve>) {
        let Self {
            map,
            goal,
            prospect,
            outset,
        } = *self;
        let tolls = Tolls { map, goal, nerve };
        if let Some(estimates) = goal.estimates(map) {
            let near_enough = match nerve {
                Some(_) => 0,
                None => estimates[outset.node as usize].saturating_sub(STRIDE),
            };
            let is_wanted = |edge: &Edge| estimates[edge.to as usize] <= near_enough;
            let quest = Approach {
                tolls,
                estimates,
                limit: u32::MAX,
                is_wanted,
            };
            return finder.find(map, outset, &quest);
        }
        let targets = goal.targets(prospect);
        let is_wanted = |edge: &Edge| targets.contains(edge.landing);
        match goal.want {
            Want::Treasure => {
                let estimates = &map.to_treasure;
                let Some(limit) = TREASURE_TICKS.checked_sub(estimates[outset.node as usize])
                else {
                    return finder.path.clear();
                };
                let quest = Approach {
                    tolls,
                    estimates,
                    limit,
                    is_wanted,
                };
                finder.find(map, outset, &quest);
            }
            Want::BetterGround => {
                let is_wanted = |edge: &Edge| goal.is_met(map, edge.to, prospect);
                finder.find(map, outset, &Nearest { tolls, is_wanted });
            }
            _ => finder.find(map, outset, &Nearest { tolls, is_wanted }),
        }
    }
}

/// What each edge costs a player.
#[derive(Clone, Copy)]
struct Tolls<'a> {
    map: &'a Map,
    goal: &'a Goal,
    /// The player's nerve, if narrow gaps and the places of its deaths count against a way.
    nerve: Option<&'a Nerve>,
}

impl Tolls<'_> {
    /// The cost of an edge in ticks, or `None` if it would spoil the goal.
    #[inline]
    fn of(&self, edge: &Edge) -> Option<u32> {
        let aversion = self.nerve.map_or(0, |nerve| nerve.aversion(self.map, edge));
        (self.goal.may_take(self.map, edge)).then_some(edge.ticks + aversion)
    }
}

/// A search for the nearest of many places.
struct Nearest<'a, F> {
    tolls: Tolls<'a>,
    is_wanted: F,
}

impl<F: Fn(&Edge) -> bool> Quest for Nearest<'_, F> {
    #[inline]
    fn cost(&self, edge: &Edge) -> Option<u32> {
        self.tolls.of(edge)
    }

    fn least_cost(&self) -> u32 {
        self.tolls.map.shortest_edge
    }

    #[inline]
    fn ends_with(&self, edge: &Edge) -> bool {
        (self.is_wanted)(edge)
    }
}

/// A search for a place whose least distance is known. An edge costs what it loses against the quickest way.
struct Approach<'a, F> {
    tolls: Tolls<'a>,
    /// For each node, the least time that is left.
    estimates: &'a [u32],
    /// The most that a path may lose.
    limit: u32,
    is_wanted: F,
}

impl<F: Fn(&Edge) -> bool> Quest for Approach<'_, F> {
    #[inline]
    fn cost(&self, edge: &Edge) -> Option<u32> {
        let [before, after] = [edge.from, edge.to].map(|node| self.estimates[node as usize]);
        let toll = self.tolls.of(edge).filter(|_| after != NO_WAY)?;
        Some(toll + after - before)
    }

    fn least_cost(&self) -> u32 {
        0
    }

    fn limit(&self) -> u32 {
        self.limit
    }

    #[inline]
    fn ends_with(&self, edge: &Edge) -> bool {
        (self.is_wanted)(edge)
    }
}
